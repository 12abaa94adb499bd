//! The merge of a file that already holds conflict markers.

use rustc_hash::FxHashSet;

use super::encoding::with_line_ending;
use super::presumed_base::{Ours, presumed_base};
use super::{Base, MarkerStyle, Merged, Side, Sides, merge, merge_from};
use crate::model::{Action, Cx, GitMerge};
use crate::syntax::ConflictMarker;
use crate::text::diff;
use crate::text::words::counted;
use crate::text::{BOM, Span, coalesce, has_same_lines, line_ending, lines};

/// The three texts that the markers describe.
#[derive(Default)]
pub struct Marked {
    pub texts: Sides<String>,
    /// Where each conflict's part lies in each text.
    pub parts: Vec<Sides<Span>>,
    style: MarkerStyle,
}

/// Merges the two sides that the file's markers show. `None` where those don't pair up, or [`merge`] gives none.
pub fn resolve(cx: &Cx) -> Option<Merged> {
    let mut marked = Marked::read(cx.text)?;
    match versions_in_git(cx, &marked) {
        Some(versions) if is_as_git_left_it(&marked, &versions) => marked.texts = versions,
        _ if marked.style.shows_base => {}
        Some(versions) => marked.texts.base = base_without_half_moves(&marked, &versions),
        None => {
            marked.texts.base = presumed_base(cx, &marked, Ours::Branch);
            return merge_from(cx, marked.texts.map(String::as_str), Base::Presumed, marked.style);
        }
    }
    merge(cx, marked.texts.map(String::as_str), marked.style)
}

/// A base for an editor's buffer and its file, as if each run of lines in which they differ were a conflict.
pub fn presumed_base_of_buffer(cx: &Cx, buffer: &str, file: &str) -> String {
    presumed_base(cx, &Marked::between(buffer, file), Ours::Buffer)
}

/// Whether `merged` is `ours` again once each of its conflicts is settled our way.
pub fn differs_only_in_conflicts(merged: &str, ours: &str) -> bool {
    Marked::read(merged).is_some_and(|marked| has_same_lines(&marked.texts.ours, ours))
}

/// A merge that is over counts only if the conflicts' lines are from it, since the markers may be from another.
fn versions_in_git(cx: &Cx, marked: &Marked) -> Option<Sides<String>> {
    for GitMerge { base, ours, theirs, is_unresolved } in cx.facts.files.git_merges(&cx.place.main) {
        // Git may have converted the line ends on the way to the working tree.
        let versions = Sides { base, ours, theirs }.map(|text| with_line_ending(text, line_ending(cx.text)));
        if is_unresolved || Side::BRANCHES.into_iter().all(|side| marked.is_from(side, &versions)) {
            return Some(versions);
        }
    }
    None
}

/// `None` where merging by item would resolve nothing.
pub fn quick_fix(cx: &Cx) -> Option<Action> {
    let merged = resolve(cx)?;
    let title = match merged.conflicts.len() {
        0 => "Merge both sides by item".to_owned(),
        _ if merged.text == cx.text => return None,
        left => format!("Merge both sides by item, leaving {}", counted(left, "conflict")),
    };
    Some(Action::new(title, coalesce(diff::difference(cx.text, &merged.text))))
}

impl Marked {
    fn between(ours: &str, theirs: &str) -> Self {
        let mut marked = Self::default();
        let mut copied = 0;
        for edit in diff::changed_runs(ours, theirs) {
            marked.push_common(&ours[copied..edit.span.start]);
            let starts = marked.texts.map(String::len);
            marked.texts.ours += &ours[edit.span];
            marked.texts.theirs += &edit.text;
            marked.parts.push(Sides::from_fn(|side| Span::new(starts[side], marked.texts[side].len())));
            copied = edit.span.end;
        }
        marked.push_common(&ours[copied..]);
        marked
    }

    fn push_common(&mut self, text: &str) {
        for side in Side::ALL {
            self.texts[side] += text;
        }
    }

    /// Whether one side of each conflict has only lines of that side's version.
    fn is_from(&self, side: Side, versions: &Sides<String>) -> bool {
        let own_lines = line_set(&versions[side]);
        let mut parts = self.parts.iter().map(|part| &self.texts[side][part[side].range()]);
        parts.all(|part| line_set(part).is_subset(&own_lines))
    }

    fn read(text: &str) -> Option<Self> {
        let start = if text.starts_with(BOM) { BOM } else { "" };
        let size = lines(text)
            .find_map(|line| ConflictMarker::of(line.text).filter(|marker| marker.sign == '<'))?
            .size;
        let style = MarkerStyle { size, shows_base: true };
        let mut marked = Self { texts: Sides::from_fn(|_| start.to_owned()), parts: Vec::new(), style };
        let mut inside = None;
        for line in lines(text) {
            let marker = ConflictMarker::of(line.text).filter(|marker| marker.size == size);
            match (marker.map(|marker| marker.sign), inside) {
                (Some('<'), None) => {
                    marked.parts.push(marked.texts.map(|text| Span::at(text.len())));
                    inside = Some(Side::Ours);
                }
                (Some('|'), Some(Side::Ours)) => inside = Some(Side::Base),
                (Some('='), Some(side @ (Side::Ours | Side::Base))) => {
                    marked.style.shows_base &= side == Side::Base;
                    inside = Some(Side::Theirs);
                }
                (Some('>'), Some(Side::Theirs)) => inside = None,
                (None | Some('='), None) => marked.push_common(&text[line.whole()]),
                (None, Some(side)) => {
                    marked.texts[side] += &text[line.whole()];
                    marked.parts.last_mut()?[side].end = marked.texts[side].len();
                }
                (Some(_), _) => return None,
            }
        }
        if inside.is_none() { Some(marked) } else { None }
    }
}

/// Whether nobody has added, changed or removed a line since git wrote the markers.
fn is_as_git_left_it(marked: &Marked, staged: &Sides<String>) -> bool {
    let staged = staged.map(|text| line_set(text));
    let mut present = line_set(&marked.texts.ours);
    present.extend(line_set(&marked.texts.theirs));
    for side in Side::BRANCHES {
        for line in &staged[side] {
            let was_removed = staged.base.contains(line) && !staged[side.opposite()].contains(line);
            if !was_removed && !present.contains(line) {
                return false;
            }
        }
    }
    present.iter().all(|line| staged.ours.contains(line) || staged.theirs.contains(line))
}

fn line_set(text: &str) -> FxHashSet<&str> {
    lines(text).filter(|line| !line.is_blank()).map(|line| line.text).collect()
}

/// Git may have made half of a move and left the other half in a conflict, which looks as if one branch had
/// removed the line. A line that the base lacks counts as added, and stays.
fn base_without_half_moves(marked: &Marked, staged: &Sides<String>) -> String {
    let in_index = staged.map(|text| line_set(text));
    let in_file = marked.texts.map(|text| line_set(text));
    let mut base = String::new();
    for line in lines(&staged.base) {
        let only_seems_removed = |&side: &Side| {
            in_index[side].contains(line.text)
                && !in_file[side].contains(line.text)
                && in_file[side.opposite()].contains(line.text)
        };
        if !Side::BRANCHES.iter().any(only_seems_removed) {
            base += &staged.base[line.whole().range()];
        }
    }
    base
}
