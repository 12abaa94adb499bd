//! Which task is part of which. `1.1` is part of the `1.` above it, even where it is not indented.

use typed_index_collections::TiVec;

use crate::model::{Cx, TaskIndex};
use crate::syntax::inline;
use crate::text::ListIndex;

/// A parent always stands above its children.
pub(super) fn parents(cx: &Cx) -> TiVec<TaskIndex, Option<TaskIndex>> {
    let mut parents: TiVec<TaskIndex, Option<TaskIndex>> = TiVec::with_capacity(cx.plan.tasks.len());
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let mut parent = task.parent;
        if let Some(own) = number(cx, index) {
            let mut candidate = index.previous();
            while let Some(above) = candidate
                && candidate > task.parent
            {
                if number(cx, above).is_some_and(|outer| is_part_of(own, outer)) {
                    parent = candidate;
                    break;
                }
                candidate = parents[above];
            }
        }
        parents.push(parent);
    }
    parents
}

/// The written id, or else the number that the title starts with. The `2` of `2 retries` is none.
fn number<'a>(cx: &Cx<'a>, task: TaskIndex) -> Option<&'a str> {
    if cx.task(task).id_span.is_some() {
        return Some(&cx.task(task).id);
    }
    let title = cx.raw_title(task).trim_start_matches('*');
    let number = inline::dotted_number(title)?;
    let is_punctuated = title[number.len()..].starts_with(['.', ')', ':']);
    if is_punctuated || number.contains('.') { Some(number) } else { None }
}

fn is_part_of(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'))
}
