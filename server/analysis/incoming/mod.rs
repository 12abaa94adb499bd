//! An editor's buffer as a branch: ours is the buffer, and theirs the file on disk.

mod tasks;

use similar::TextMerge;
use typed_index_collections::ti_vec;

use crate::compare;
use crate::compare::changes::{self, ItemChange, Marking};
use crate::merge::{self, Sides};
use crate::model::{Action, ActionId, Cx, Facts, Incoming, IncomingKind, Subject};
use crate::text::words::counted;
use crate::text::{coalesce, diff, has_same_lines, line_ending, with_uniform_line_ends};

/// `base` is the text that the editor last loaded or saved. `None` where the buffer has all that `disk` has.
pub fn of(buffer: &Subject, facts: Facts, base: &str, disk: &str) -> Option<Incoming> {
    let cx = buffer.cx(facts);
    let is_edited = !has_same_lines(base, cx.text);
    let base = if is_edited { as_in_buffer(&cx, base) } else { cx.text.to_owned() };
    let disk = as_in_buffer(&cx, disk);
    let (merged, conflicts) = merge_texts(&cx, Sides { base: &base, ours: cx.text, theirs: &disk });
    if has_same_lines(&merged, cx.text) {
        return None;
    }

    let base = buffer.with_text(base, facts.files);
    let disk = buffer.with_text(disk, facts.files);
    let changes = tasks::changes(Sides { base: base.cx(facts), ours: cx, theirs: disk.cx(facts) });
    let mut change_of_task = ti_vec![None; cx.plan.tasks.len()];
    for (position, change) in changes.iter().enumerate() {
        if let Some(task) = change.task {
            change_of_task[task] = Some(position);
        }
    }
    let latest = if conflicts == 0 { buffer.with_text(merged.clone(), facts.files) } else { disk };
    Some(Incoming {
        changes,
        change_of_task,
        merged,
        conflicts,
        is_edited,
        successors: cx.pair_with(&latest.cx(facts)).successors,
        latest,
    })
}

/// A base for a buffer that was opened with other text than the file's, as after a restart. `None` unless
/// work on disk has gone further; then the difference is taken for unsaved edits.
pub fn presumed_base(buffer: &Subject, facts: Facts, opened: &str, disk: &str) -> Option<String> {
    let cx = buffer.cx(facts);
    let opened = buffer.with_text(as_in_buffer(&cx, opened), facts.files);
    let disk = buffer.with_text(as_in_buffer(&cx, disk), facts.files);
    let (opened, disk) = (opened.cx(facts), disk.cx(facts));
    for changed in changes::of(&compare::between(opened, &disk), &disk).changed {
        let Some(earlier) = changed.earlier else { continue };
        let change = earlier.change_to(Marking::of(&disk, changed.task));
        if matches!(change, Some(ItemChange::Done | ItemChange::Skipped | ItemChange::Started)) {
            return Some(merge::presumed_base_of_buffer(&cx, opened.text, disk.text));
        }
    }
    None
}

/// The edit that brings the changes into the buffer.
pub fn action(cx: &Cx) -> Option<Action> {
    let incoming = cx.incoming?;
    let mut title = "Merge the changes on disk into this buffer".to_owned();
    if incoming.conflicts > 0 {
        title += &format!(", leaving {}", counted(incoming.conflicts, "conflict"));
    }
    let edits = coalesce(diff::changed_runs(cx.text, &incoming.merged));
    Some(Action::new(title, edits).with_id(ActionId::MergeDisk))
}

/// Whether the merge may be made unasked. Someone may save a buffer to bring back what an agent deleted.
pub fn is_harmless(incoming: &Incoming) -> bool {
    incoming.conflicts == 0 && incoming.changes.iter().all(|change| change.kind != IncomingKind::Removed)
}

/// No editor sends the BOM, and one may have converted the line ends.
fn as_in_buffer(cx: &Cx, text: &str) -> String {
    with_uniform_line_ends(text, line_ending(cx.text))
}

/// The text and the number of its conflicts: by item, or where that can't be done by line.
fn merge_texts(cx: &Cx, texts: Sides<&str>) -> (String, usize) {
    if let Some(merged) = merge::merge(cx, texts, Default::default()) {
        return (merged.text, merged.conflicts.len());
    }
    let merged = TextMerge::from_lines(texts.base, texts.ours, texts.theirs);
    (as_in_buffer(cx, &merged.to_string()), merged.conflict_count())
}
