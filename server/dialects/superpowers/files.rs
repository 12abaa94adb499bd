//! The paths that a task lists under `**Files:**`.

use crate::model::{Cx, TaskIndex};
use crate::syntax::inline;
use crate::text::words::{excerpt, is_word, listed};

const FIELDS: [&str; 4] = ["Create", "Modify", "Delete", "Test"];

/// `Create: src/a.rs, src/b.rs`, for each field that has a path.
pub fn describe(cx: &Cx, task: TaskIndex) -> Vec<String> {
    let mut sentences = Vec::new();
    for field in FIELDS {
        let mut paths = Vec::new();
        for item in cx.doc.outline().within(cx.task(task).span) {
            if item.is_item() && item.field_name().is_some_and(|name| is_word(&cx.text[name], field)) {
                paths.extend(inline::cited_paths(&cx.text[item.text()]).map(|cited| excerpt(cited.path)));
            }
        }
        let count = paths.len();
        if count > 0 {
            sentences.push(format!("{field}: {}", listed(paths, count)));
        }
    }
    sentences
}
