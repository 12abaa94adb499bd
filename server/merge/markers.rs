//! The merge of a file that already holds conflict markers.

use rustc_hash::FxHashSet;

use super::encoding::with_line_ending;
use super::presumed_base::presumed_base;
use super::{Merged, Side, Sides, merge};
use crate::model::{Action, Cx, GitQuestion};
use crate::text::diff;
use crate::text::words::counted;
use crate::text::{BOM, Span, coalesce, line_ending, lines};

/// The three texts that the markers describe.
#[derive(Default)]
pub struct Marked {
    pub texts: Sides<String>,
    /// Where each conflict's part lies in each text.
    pub parts: Vec<Sides<Span>>,
    /// Whether each conflict shows its base, as in git's `diff3` style.
    has_base: bool,
}

/// `staged` holds the versions in git's index. `None` where the markers don't pair up, or [`merge`] gives none.
pub fn resolve(cx: &Cx, staged: Option<Sides<String>>) -> Option<Merged> {
    let mut marked = Marked::read(cx.text)?;
    // Git may have converted the line ends on the way to the working tree.
    let staged = staged.map(|staged| staged.map(|text| with_line_ending(text, line_ending(cx.text))));
    match staged {
        Some(staged) if is_as_git_left_it(&marked, &staged) => marked.texts = staged,
        _ if marked.has_base => {}
        Some(staged) => marked.texts.base = base_without_half_moves(&marked, &staged),
        None => marked.texts.base = presumed_base(cx, &marked),
    }
    merge(cx, marked.texts.map(String::as_str))
}

/// Git's stages 1 to 3 of a file in conflict. One that both branches added has no base.
pub fn staged_versions(stage: impl Fn(u8) -> Option<String>) -> Option<Sides<String>> {
    let [base, ours, theirs] = GitQuestion::STAGES.map(stage);
    Some(Sides { base: base.unwrap_or_default(), ours: ours?, theirs: theirs? })
}

/// `None` where merging by item would resolve nothing.
pub fn quick_fix(cx: &Cx) -> Option<Action> {
    let path = &cx.place.main;
    let staged =
        staged_versions(|stage| cx.facts.files.ask_git(path, GitQuestion::Staged(path.clone(), stage)));
    let merged = resolve(cx, staged)?;
    let title = match merged.conflicts.len() {
        0 => "Merge both sides by item".to_owned(),
        _ if merged.text == cx.text => return None,
        left => format!("Merge both sides by item, leaving {}", counted(left, "conflict")),
    };
    Some(Action::new(title, coalesce(diff::difference(cx.text, &merged.text))))
}

impl Marked {
    pub fn between(ours: &str, theirs: &str) -> Self {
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

    fn read(text: &str) -> Option<Self> {
        let start = if text.starts_with(BOM) { BOM } else { "" };
        let mut marked =
            Self { texts: Sides::from_fn(|_| start.to_owned()), parts: Vec::new(), has_base: true };
        let mut inside = None;
        for line in lines(text) {
            match (marker_sign(line.text), inside) {
                (Some('<'), None) => {
                    marked.parts.push(marked.texts.map(|text| Span::at(text.len())));
                    inside = Some(Side::Ours);
                }
                (Some('|'), Some(Side::Ours)) => inside = Some(Side::Base),
                (Some('='), Some(side @ (Side::Ours | Side::Base))) => {
                    marked.has_base &= side == Side::Base;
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

fn marker_sign(line: &str) -> Option<char> {
    let marker = line.split(' ').next()?;
    let is_marker = matches!(marker, "<<<<<<<" | "|||||||" | ">>>>>>>") || line.trim_end() == "=======";
    if is_marker { marker.chars().next() } else { None }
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
