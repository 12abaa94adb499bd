//! What another writer did to each task, where the buffer does not show it.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::compare;
use crate::compare::changes::Marking;
use crate::model::{Cx, Earlier, Holder, Incoming, IncomingChange, IncomingKind, Link, TaskIndex};
use crate::text::{Span, any_contains, line_at, lines};

/// One task of one version.
#[derive(Clone, Copy)]
struct Item<'a> {
    cx: &'a Cx<'a>,
    task: TaskIndex,
}

/// Fills in the links and changes of `incoming`. The user too has changed the buffer's `contested` lines.
pub fn link(buffer: &Cx, latest: &Cx, contested: &[Span], incoming: &mut Incoming) {
    let comparison = compare::between(*buffer, latest);
    // Among contested lines, a difference may be the user's own work.
    let base = incoming.base.clone();
    let base_lines = LazyCell::new(|| lines(&base).map(|line| line.text).collect::<FxHashSet<&str>>());
    let is_in_base = |text: &str| lines(text).all(|line| base_lines.contains(line.text));
    for (task, &successor) in comparison.pairs.successors.iter_enumerated() {
        let (old, in_buffer) = (Item { cx: buffer, task }, buffer.task(task).title.start);
        let is_contested = any_contains(contested, in_buffer);
        let kind = match successor.map(|task| Item { cx: latest, task }) {
            Some(new) if is_contested && is_in_base(new.own_text()) => None,
            Some(new) => difference(old, new),
            None if is_contested && !is_in_base(line_at(buffer.text, in_buffer).text) => None,
            None => disappearance(&comparison, task),
        };
        if kind.is_some() || incoming.differences.in_latest(in_buffer).is_none() {
            let change = kind.map(|kind| IncomingChange { name: buffer.name(task), kind });
            let in_latest = successor.map(|new| latest.task(new).title.start);
            incoming.links.push(Link { in_buffer, in_latest, change });
        }
    }
    for task in latest.plan.tasks.keys().filter(|&task| comparison.pairs.predecessors[task].is_none()) {
        if contested.is_empty() || !is_in_base(Item { cx: latest, task }.own_text()) {
            incoming
                .other_changes
                .push(IncomingChange { name: latest.name(task), kind: IncomingKind::Added });
        }
    }
}

/// `None` for a sub-task whose parent speaks for it.
fn disappearance(on_disk: &Earlier, old: TaskIndex) -> Option<IncomingKind> {
    let task = on_disk.cx.task(old);
    let parent_is_gone = task.parent.is_some_and(|parent| on_disk.pairs.successors[parent].is_none());
    if parent_is_gone {
        None
    } else if on_disk.moved_away[old] || task.state.is_finished() {
        Some(IncomingKind::Logged)
    } else {
        Some(IncomingKind::Removed)
    }
}

fn difference(old: Item, new: Item) -> Option<IncomingKind> {
    let (before, after) = (Marking::of(old.cx, old.task), Marking::of(new.cx, new.task));
    let claims = new.claims();
    let is_claimed_anew = !claims.is_empty() && claims != old.claims() && !after.state.is_finished();
    let words = match before.change_to(after) {
        _ if is_claimed_anew => match new.cx.holder(new.task) {
            Some(Holder { owner: Some(owner), .. }) => return Some(IncomingKind::Claimed(owner)),
            _ => "claimed",
        },
        Some(change) => change.name(),
        None if before != after => "released",
        None if old.own_text() != new.own_text() => return Some(IncomingKind::Edited),
        None => return None,
    };
    Some(IncomingKind::Marked(words))
}

impl<'a> Item<'a> {
    fn claims(self) -> Vec<&'a str> {
        let mut claims = Vec::new();
        for tag in self.cx.behaviour.tags(self.cx, self.task) {
            if tag.is_claim {
                claims.push(&self.cx.text[tag.span]);
            }
        }
        claims
    }

    /// Up to its first sub-task.
    fn own_text(self) -> &'a str {
        let span = self.cx.task(self.task).span;
        let subtasks = self.cx.plan.subtasks(self.task);
        let mut end = span.end;
        if !subtasks.is_empty() {
            end = line_at(self.cx.text, self.cx.task(subtasks.start).span.start).start.max(span.start);
        }
        self.cx.text[span.start..end].trim_end()
    }
}
