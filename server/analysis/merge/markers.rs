//! The merge of a file that already holds conflict markers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::encoding::with_line_ending;
use super::version::{Row, RowIndex, Version};
use super::{Merged, Side, Sides, merge, read};
use crate::analysis::fix;
use crate::model::{Action, Cx, GitQuestion};
use crate::text::words::{counted, folded};
use crate::text::{BOM, Span, coalesce, line_ending, lines};

/// The three texts that the markers describe.
#[derive(Default)]
struct Marked {
    texts: Sides<String>,
    /// Where each conflict's part lies in each text.
    parts: Vec<Sides<Span>>,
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
        Some(staged) => marked.texts.base = staged.base,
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
    Some(Action::new(title, coalesce(fix::difference(cx.text, &merged.text))))
}

impl Marked {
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
                (None | Some('='), None) => {
                    for side in Side::ALL {
                        marked.texts[side] += &text[line.whole()];
                    }
                }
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

/// Without a base, all in a conflict counts as added, except an open task that the other branch finished.
fn presumed_base(cx: &Cx, marked: &Marked) -> String {
    let subjects = marked.texts.map(|text| read(cx, text.clone()));
    let versions = Sides::from_fn(|side| Version::read(subjects[side].cx(cx.facts)));
    let finished = versions.map(finished_tasks);
    let mut base = String::new();
    let mut copied = 0;
    for part in &marked.parts {
        base += &marked.texts.base[copied..part.base.start];
        copied = part.base.end;
        for side in Side::BRANCHES {
            let (version, other) = (&versions[side], &versions[side.opposite()]);
            let first = version.rows.raw.partition_point(|row| row.line.start < part[side].start);
            // The lines of the finished twin, which the open task's details are among if they are old.
            let mut details: FxHashSet<&str> = FxHashSet::default();
            let mut task_end = 0;
            for row in version.rows.raw[first..].iter().take_while(|row| row.line.start < part[side].end) {
                let is_old_detail = row.line.start < task_end && details.contains(row.name.as_str());
                let twin = twin_key(version, row).and_then(|key| finished[side.opposite()].get(&key));
                if is_old_detail && !row.is_finished() {
                    base += &version.cx.text[row.line.whole()];
                } else if let Some(&twin) = twin
                    && !row.is_finished()
                    && other.rows[twin].name.contains(&row.name)
                {
                    base += &version.cx.text[row.line.whole()];
                    let below =
                        other.rows[twin..].iter().take_while(|row| row.line.start < other.rows[twin].end);
                    details = below.map(|row| row.name.as_str()).collect();
                    task_end = row.end;
                }
            }
        }
    }
    base + &marked.texts.base[copied..]
}

fn finished_tasks(version: &Version) -> FxHashMap<String, RowIndex> {
    let mut tasks = FxHashMap::default();
    for &row in version.row_of_task.iter().filter(|&&row| version.rows[row].is_finished()) {
        if let Some(key) = twin_key(version, &version.rows[row]) {
            tasks.insert(key, row);
        }
    }
    tasks
}

/// A task's id, else its title up to any note, with the name of the task that it is part of.
fn twin_key(version: &Version, row: &Row) -> Option<String> {
    let title = version.cx.raw_title(row.task?).split(['(', '—']).next()?;
    let own = if row.label.is_empty() { folded(title) } else { row.label.clone() };
    let parent = &version.rows[row.parent];
    Some(if parent.is_section() { own } else { format!("{}\n{own}", parent.name) })
}
