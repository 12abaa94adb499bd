//! Renaming a written id or a label, everywhere in its plan.

mod guarded;
mod label;
mod task;

use super::left_behind::LeftBehind;
use super::navigate::{self, Symbol};
use super::operation;
use crate::model::{ActionId, Cx, FileEdits, Source, TaskIndex};
use crate::text::words::quoted;
use crate::text::{Edit, Span};

#[derive(Debug, Default)]
pub struct Renamed {
    /// In the order of their paths.
    pub files: Vec<FileEdits>,
    /// What the user should know, as a phrase that starts with a verb.
    pub caution: Option<String>,
}

/// The text that a rename at `offset` would replace. `None` where planls leaves that to other tools.
pub fn prepare(cx: &Cx, offset: usize) -> Result<Option<Span>, String> {
    if navigate::symbol_at(cx, offset).is_some() {
        return Ok(Some(target(cx, offset)?.0));
    }
    match guarded::refusal(cx, offset) {
        Some(refusal) => Err(refusal.into()),
        None => Ok(None),
    }
}

fn target(cx: &Cx, offset: usize) -> Result<(Span, Symbol), String> {
    let Some((span, symbol)) = navigate::symbol_at(cx, offset) else {
        let refusal = guarded::refusal(cx, offset);
        return Err(refusal.unwrap_or("Only a written task id or a requirement label can be renamed").into());
    };
    match symbol {
        Symbol::Task(task) if cx.task(task).id_span.is_none() => Err(positional_id(cx, task)),
        Symbol::Task(task) if cx.task(task).node.is_none() => {
            Err("This id can't be renamed, since it is also the name of the task's folder".into())
        }
        Symbol::Label(label) if label.kind.is_empty() => {
            Err("A criterion's number is its position, and can't be renamed".into())
        }
        _ => Ok((span, symbol)),
    }
}

pub fn rename(cx: &Cx, offset: usize, name: &str) -> Result<Renamed, String> {
    let (span, symbol) = target(cx, offset)?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c)) {
        return Err(format!(
            "{} is not a valid name; use only letters, digits, dots, hyphens and underscores",
            quoted(name)
        ));
    }
    let mut left = LeftBehind::default();
    let mut files = match symbol {
        Symbol::Task(old) => task::rename(cx, old, name, &mut left)?,
        Symbol::Label(old) => label::rename(cx, old, name, &mut left)?,
    };
    let viewed = files.iter().find(|file| file.source.path == cx.viewed.path);
    if !viewed.is_some_and(|file| file.edits.iter().any(|edit| edit.span == span)) {
        return Err(
            "This looks like code, a version or a name from another plan; rename it where it is defined"
                .into(),
        );
    }
    files.retain(|file| !file.edits.is_empty());
    files.sort_by(|a, b| a.source.path.cmp(&b.source.path));
    Ok(Renamed { files, caution: left.caution() })
}

fn positional_id(cx: &Cx, task: TaskIndex) -> String {
    let actions = cx.behaviour.actions(cx, cx.task(task).title.start);
    match actions.iter().find(|action| action.id == ActionId::WriteIds) {
        Some(remedy) => format!(
            "This task's id comes from its position; first choose {} in the action menu",
            quoted(&remedy.title)
        ),
        None => "This task's id comes from its position; first write it into the task's title".into(),
    }
}

fn changed_range(cx: &Cx, source: &Source, range: Span) -> String {
    let place = source.place_of(range.start, &cx.viewed.path);
    format!("That would change what the range on {place} covers; replace the range with a list first")
}

fn approved_main_edits(cx: &Cx, files: &[FileEdits]) -> Result<Vec<Edit>, String> {
    let main = files.iter().find(|file| file.source.path == cx.place.main);
    let edits = main.map(|file| file.edits.clone()).unwrap_or_default();
    Ok(operation::approve(cx, None, edits)?.edits)
}
