//! What happened to each task on disk, where the buffer does not show it yet.

use crate::compare;
use crate::compare::changes::Marking;
use crate::identity::Likeness;
use crate::merge::Sides;
use crate::model::{Cx, Earlier, Holder, IncomingChange, IncomingKind, TaskIndex};
use crate::text::line_at;

/// One task of one version.
#[derive(Clone, Copy)]
struct Item<'a> {
    cx: &'a Cx<'a>,
    task: TaskIndex,
}

/// `ours` is the buffer and `theirs` the file.
pub fn changes(versions: Sides<Cx>) -> Vec<IncomingChange> {
    let Sides { base, ours: buffer, theirs: disk } = &versions;
    let in_buffer = base.pair_with(buffer).successors;
    let on_disk = compare::between(*base, disk);
    let mut changes = Vec::new();
    for (old, &successor) in on_disk.pairs.successors.iter_enumerated() {
        let task = in_buffer[old];
        let Some(new) = successor else {
            if let (Some(task), Some(kind)) = (task, disappearance(&on_disk, old)) {
                changes.push(IncomingChange { task: Some(task), name: buffer.name(task), kind });
            }
            continue;
        };
        let new = Item { cx: disk, task: new };
        let Some(kind) = difference(Item { cx: base, task: old }, new) else { continue };
        let name = match task {
            Some(task) if difference(Item { cx: buffer, task }, new).is_none() => continue,
            Some(task) => buffer.name(task),
            None => disk.name(new.task),
        };
        changes.push(IncomingChange { task, name, kind });
    }

    // The buffer may have gained the same new tasks, as by an earlier merge.
    let mut twins = None;
    for new in disk.plan.tasks.keys().filter(|&task| on_disk.pairs.predecessors[task].is_none()) {
        let twin = twins.get_or_insert_with(|| buffer.pair_with(disk)).predecessor(new, Likeness::Same);
        let kind = match twin {
            Some(twin) => difference(Item { cx: buffer, task: twin }, Item { cx: disk, task: new }),
            None => Some(IncomingKind::Added),
        };
        if let Some(kind) = kind {
            changes.push(IncomingChange { task: twin, name: disk.name(new), kind });
        }
    }
    changes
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
