//! Naming a listed task so that a later edit of the file on disk finds it, and never a namesake.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::select::{self, NamedBy};
use crate::identity::{Likeness, Pairing};
use crate::model::{Cx, Source, Subject, TaskIndex};

/// What was known of the file when a task was listed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedIn {
    /// A digest of the text. It is a string, since JavaScript and Lua would round the number.
    text: String,
    has_namesake: bool,
}

/// The tasks of a plan as its file on disk has them, where a list may show an editor's unsaved text.
pub struct SavedTasks<'a> {
    shown: Cx<'a>,
    /// The file and what each shown task is in it, if the two texts differ.
    saved: Option<(Subject, Pairing<TaskIndex>)>,
    digest: String,
}

impl<'a> SavedTasks<'a> {
    pub fn of(shown: &Cx<'a>) -> Self {
        let (path, files) = (&shown.place.main, shown.facts.files);
        let Some(doc) = files.saved(path).filter(|doc| doc.as_str() != shown.text) else {
            return Self { shown: *shown, saved: None, digest: digest(shown.text) };
        };
        let subject = Subject::new(shown.place.clone(), Source { path: path.clone(), doc }, files);
        let saved = subject.cx(shown.facts);
        let (pairs, digest) = (shown.pair_with(&saved), digest(saved.text));
        Self { shown: *shown, saved: Some((subject, pairs)), digest }
    }

    /// The ITEM that names a shown task in the file. `None` for a task that is not saved yet.
    pub fn item(&self, shown: TaskIndex) -> Option<(String, ListedIn)> {
        let (cx, task) = match &self.saved {
            Some((subject, pairs)) => {
                (subject.cx(self.shown.facts), pairs.successor(shown, Likeness::Reworded)?)
            }
            None => (self.shown, shown),
        };
        let has_namesake = cx.position(task).namesake.is_some();
        Some((select::with_line(&cx, task), ListedIn { text: self.digest.clone(), has_namesake }))
    }
}

/// The task that `item` named. Once the file has changed, its line no longer tells it from a namesake.
pub fn find(cx: &Cx, item: &str, listed: &ListedIn) -> Result<TaskIndex, String> {
    let is_same_text = listed.text == digest(cx.text);
    if let Some(select::Matches { named_by, tasks }) = select::matches(cx, item)
        && let [task] = tasks[..]
        && named_by >= NamedBy::Title
        && (is_same_text || (!listed.has_namesake && cx.position(task).namesake.is_none()))
    {
        return Ok(task);
    }
    Err("the file has changed since this task was listed; try again".into())
}

fn digest(text: &str) -> String {
    FxBuildHasher.hash_one(text).to_string()
}
