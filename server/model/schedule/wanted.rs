//! Which tasks a worker would take.

use typed_index_collections::TiVec;

use super::ImpliedOrder;
use crate::model::{Cx, TaskIndex};

#[derive(Clone, Debug)]
pub struct Wanted {
    pub implied: ImpliedOrder,
    /// A task must have one of these in its first line or in a heading above it, unless there are none.
    pub matching: Vec<String>,
    pub except: Vec<String>,
}

impl Wanted {
    pub fn has_filter(&self) -> bool {
        !self.matching.is_empty() || !self.except.is_empty()
    }

    /// Drops the tasks that the filter leaves out.
    pub fn among(&self, cx: &Cx, tasks: impl IntoIterator<Item = TaskIndex>) -> Vec<TaskIndex> {
        let mut tasks = Vec::from_iter(tasks);
        if !self.has_filter() {
            return tasks;
        }
        let matched = containing(cx, &self.matching);
        let excepted = containing(cx, &self.except);
        tasks.retain(|&task| (self.matching.is_empty() || matched[task]) && !excepted[task]);
        tasks
    }
}

/// For each task, whether one of `texts` is in its label, id or title, a parent's, or a heading above it.
fn containing(cx: &Cx, texts: &[String]) -> TiVec<TaskIndex, bool> {
    let texts: Vec<String> = texts.iter().map(|text| text.to_lowercase()).collect();
    let has_one = |written: &str| {
        let written = written.replace('\\', "").to_lowercase();
        texts.iter().any(|text| written.contains(text))
    };
    let mut found = TiVec::with_capacity(cx.plan.tasks.len());
    let mut headings = cx.doc.headings().peekable();
    let mut level_with_one = None;
    for (index, &parent) in cx.plan.parents(cx.text).iter_enumerated() {
        let task = cx.task(index);
        while let Some((level, heading)) = headings.next_if(|(_, next)| next.span().start <= task.span.start)
        {
            if level_with_one.is_none_or(|outer| level <= outer) {
                level_with_one = Some(level).filter(|_| level > 1 && has_one(&cx.text[heading.body()]));
            }
        }
        let is_in_line = match task.node {
            Some(_) => has_one(&cx.text[task.span.start..task.wrapped_end.max(task.title.end)]),
            None => has_one(&format!("{} {}", task.id, cx.title(index))),
        };
        found.push(is_in_line || level_with_one.is_some() || parent.is_some_and(|parent| found[parent]));
    }
    found
}
