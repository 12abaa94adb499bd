//! An editor's buffer as a branch: ours is the buffer, and theirs another writer's text.

mod tasks;

use std::sync::{Arc, OnceLock};

use crate::compare;
use crate::compare::changes::{self, ItemChange, Marking};
use crate::merge::{self, MarkerStyle, Sides};
use crate::model::{
    Action, ActionId, Cause, Cx, Differences, Facts, Incoming, MergedBuffer, Source, Subject,
};
use crate::syntax::Document;
use crate::text::{
    BOM, Edit, Span, apply, coalesce, diff, has_same_lines, line_ending, with_uniform_line_ends,
};

/// An editor waits about a second before it saves without the merge, and a merge by item may take that for a
/// larger plan. So there a clean merge by line stands.
const MOST_BYTES_FOR_A_QUICK_MERGE: usize = 512 * 1024;

/// The work that turned `base` into `theirs`. `None` where the buffer has it all.
pub fn of(cx: &Cx, cause: Cause, base: &Arc<str>, theirs: &Arc<str>) -> Option<Incoming> {
    let buffer = cx.viewed.doc.as_str();
    let texts = versions(buffer, base, theirs);
    let changes = merge::their_changes(texts.map(String::as_str));
    let edits: Vec<Edit> = changes.iter().map(|change| change.edit.clone()).collect();
    let differences = Differences::of(&edits);
    let latest = Arc::new(Document::from_file(apply(buffer, edits)));
    if has_same_lines(latest.as_str(), buffer) {
        return None;
    }
    let mut incoming = Incoming {
        cause,
        is_edited: !has_same_lines(base, buffer),
        base: base.clone(),
        theirs: theirs.clone(),
        latest: latest.clone(),
        differences,
        links: Vec::new(),
        other_changes: Vec::new(),
        reading: OnceLock::new(),
        merged: OnceLock::new(),
    };
    drop(texts);
    if cx.views_main() {
        let contested = changes.iter().filter(|change| change.is_contested);
        let contested: Vec<Span> = contested.map(|change| change.edit.span).collect();
        let latest = Subject::new(
            cx.place.clone(),
            Source { path: cx.place.main.clone(), doc: latest },
            cx.facts.files,
        );
        tasks::link(cx, &latest.cx(cx.facts), &contested, &mut incoming);
        // The user may have made the same changes, among others.
        let may_have_all = !contested.is_empty() && incoming.changes().next().is_none();
        if may_have_all && has_same_lines(&merge_into(buffer, Some(cx), base, theirs).text, buffer) {
            return None;
        }
    }
    Some(incoming)
}

/// A base for a buffer that was opened with other text than the file's, where none was stored. `None` unless
/// work on disk has gone further; then the difference is taken for unsaved edits.
pub fn presumed_base(buffer: &Subject, facts: Facts, opened: &str, disk: &str) -> Option<String> {
    if !buffer.cx(facts).views_main() {
        return None;
    }
    let cx = buffer.cx(facts);
    let opened = buffer.with_text(as_in(cx.text, opened), facts.files);
    let disk = buffer.with_text(as_in(cx.text, disk), facts.files);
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

/// The action that brings the work into the buffer. It gets its edits from [`edits`] once it is chosen.
pub fn action(cx: &Cx) -> Option<Action> {
    let title = match cx.incoming?.cause {
        Cause::ChangedOnDisk => "Merge the changes on disk into this buffer",
        Cause::Overwritten => "Bring back the overwritten work",
    };
    Some(Action::new(title, Vec::new()).with_id(ActionId::MergeDisk))
}

pub fn edits(cx: &Cx, merged: &MergedBuffer) -> Vec<Edit> {
    coalesce(diff::changed_runs(cx.viewed.doc.as_str(), &merged.text))
}

/// The buffer with the work.
pub fn merged<'a>(cx: &Cx<'a>) -> Option<&'a MergedBuffer> {
    let incoming = cx.incoming?;
    let merge = || merge_into(cx.viewed.doc.as_str(), Some(cx), &incoming.base, &incoming.theirs);
    Some(incoming.merged.get_or_init(merge))
}

/// Merges by item where `text` is the main file of `plan`, and otherwise or where that can't be done by line.
pub fn merge_into(text: &str, plan: Option<&Cx>, base: &str, theirs: &str) -> MergedBuffer {
    let texts = versions(text, base, theirs);
    let (texts, style) = (texts.map(String::as_str), MarkerStyle::default());
    let mut merged = merge::merge_by_line(texts);
    if let Some(cx) = plan.filter(|cx| cx.views_main())
        && (text.len() <= MOST_BYTES_FOR_A_QUICK_MERGE || !merged.conflicts.is_empty())
    {
        merged = merge::merge_keeping_markers(cx, texts, style).unwrap_or(merged);
    }
    MergedBuffer { text: merged.text, conflicts: merged.conflicts.len() }
}

fn versions(buffer: &str, base: &str, theirs: &str) -> Sides<String> {
    let base = if has_same_lines(base, buffer) { buffer.to_owned() } else { as_in(buffer, base) };
    Sides { base, ours: buffer.to_owned(), theirs: as_in(buffer, theirs) }
}

/// No editor sends the BOM, and one may have converted the line ends.
fn as_in(buffer: &str, text: &str) -> String {
    let start = if buffer.starts_with(BOM) { BOM } else { "" };
    start.to_owned() + &with_uniform_line_ends(text, line_ending(buffer))
}
