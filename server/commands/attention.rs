//! What `status` asks a person to look at.

use std::path::PathBuf;

use serde::Serialize;

use crate::analysis::maybe_done::MaybeDone;
use crate::disk::{relative, serialize_relative};
use crate::model::Cx;
use crate::text::words::shell_word;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttentionKind {
    MaybeDone,
}

#[derive(Serialize)]
pub struct Attention {
    pub kind: AttentionKind,
    /// The file that holds the task.
    #[serde(serialize_with = "serialize_relative")]
    pub path: PathBuf,
    pub id: Option<String>,
    pub message: String,
    /// The command that settles it, once the person agrees.
    pub command: String,
}

impl Attention {
    /// In the order of the plan's tasks.
    pub fn of_plan(cx: &Cx) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, task) in cx.plan.tasks.iter_enumerated() {
            if let Some(maybe_done) = MaybeDone::of(cx, index) {
                all.push(Self {
                    kind: AttentionKind::MaybeDone,
                    path: cx.place.main.clone(),
                    id: if task.id.is_empty() { None } else { Some(task.id.to_string()) },
                    message: format!("{} is maybe done in {}", cx.name(index), maybe_done.source()),
                    command: maybe_done.command(),
                });
            }
        }
        all
    }

    /// Makes the command name the task's file.
    pub fn aim_command(&mut self) {
        self.command += &format!(" --file {}", shell_word(&relative(&self.path)));
    }
}
