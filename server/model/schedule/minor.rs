//! Open boxes that are hardly the next thing to do: they are called optional or done, or are criteria.
//!
//! They stay work, so a wrong guess here only changes the order.

use typed_index_collections::TiVec;

use crate::model::done_words::{self, PossibleSigns};
use crate::model::section_name::{is_for_later, is_of_criteria, is_of_finished_work};
use crate::model::{Cx, Role, State, TaskIndex};
use crate::syntax::{Search, Section};
use crate::text::words::{has_listed_word, pattern};
use crate::text::{Span, SpanOf, any_contains};

const DASHES: [&str; 3] = [" - ", "—", "–"];

/// The likelier work sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Minor {
    /// The task's parent is ticked, or its heading says that all is done.
    Overlooked,
    /// The task's own words or its section call it optional, done or a criterion.
    Labelled,
}

pub(super) fn find(cx: &Cx) -> TiVec<TaskIndex, Option<Minor>> {
    let hints = cx.doc.matches::<Hints>();
    let done_signs = cx.doc.matches::<PossibleSigns>();
    let labelled = if hints.starts().is_empty() { Vec::new() } else { sections(cx, is_minor_heading) };
    let finished =
        if done_signs.starts().is_empty() { Vec::new() } else { sections(cx, is_of_finished_work) };
    let mut minor: TiVec<TaskIndex, Option<Minor>> = vec![None; cx.plan.tasks.len()].into();
    for section in done_words::headings::over_open_tasks(cx) {
        for task in section.open_tasks {
            minor[task] = Some(Minor::Overlooked);
        }
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        if task.state.is_finished() || task.node.is_none() {
            continue;
        }
        let says_done = done_signs.any_starts_in(task.span)
            && !task.is_heading()
            && done_words::titles::sign(cx.text, cx.node(index), task.title.start).is_some();
        let title = cx.raw_title(index);
        let is_labelled = says_done
            || any_contains(&labelled, task.span.start)
            || (hints.any_starts_in(cx.text.span_of(title)) && has_label(title));
        let inherited = match cx.plan.certain_parent(cx.text, index) {
            Some(parent) if cx.task(parent).state == State::Done => Some(Minor::Overlooked),
            Some(parent) => minor[parent],
            None if any_contains(&finished, task.span.start) => Some(Minor::Overlooked),
            None => None,
        };
        minor[index] = if is_labelled { Some(Minor::Labelled) } else { minor[index].max(inherited) };
    }
    minor
}

/// For each task, whether its marker, its words, its section or a parent calls it optional or for later.
pub fn optional_tasks(cx: &Cx) -> TiVec<TaskIndex, bool> {
    let for_later = sections(cx, is_optional_heading);
    let mut optional: TiVec<TaskIndex, bool> = TiVec::new();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        optional.push(
            task.role == Role::Optional
                || any_contains(&for_later, task.span.start)
                || has_label(cx.raw_title(index))
                || task.parent.is_some_and(|parent| optional[parent]),
        );
    }
    optional
}

struct Hints;

impl Search for Hints {
    fn starts(lines: &str) -> Vec<usize> {
        let pieces = pattern!(
            r"(?i-u)optional|future|stretch|nice[ -]to|criteria|metrics|definition|later|someday|icebox|ideas|post[ -]mvp|(?u:未来|后续)"
        );
        pieces.find_iter(lines).map(|found| found.start()).collect()
    }
}

/// In file order; none lies inside another.
fn sections(cx: &Cx, is_wanted: fn(&str) -> bool) -> Vec<Span> {
    let mut sections: Vec<Span> = Vec::new();
    for section in Section::all(cx.doc.headings(), cx.text.len()) {
        let is_inside = sections.last().is_some_and(|last| section.span.start < last.end);
        if !is_inside && section.level > 1 && is_wanted(&cx.text[section.name]) {
            sections.push(section.span);
        }
    }
    sections
}

fn is_minor_heading(heading: &str) -> bool {
    is_of_criteria(heading) || is_optional_heading(heading)
}

pub fn is_optional_heading(heading: &str) -> bool {
    // Spec Kit's template calls every story's tests optional, and a plan that has them writes them first.
    let is_of_tests = has_listed_word(heading.split('(').next().unwrap_or(heading), "test tests");
    !is_of_tests && (is_for_later(heading) || has_label(heading))
}

/// Whether a label is set off at the start or the end of `title`. In `Add an optional flag` it is not.
pub fn has_label(title: &str) -> bool {
    let mut rest = title;
    while let Some((before, opened)) = rest.split_once(['(', '[']) {
        let (inside, behind) = opened.split_once([')', ']']).unwrap_or((opened, ""));
        let starts_title = !before.contains(char::is_alphabetic);
        let next = behind.trim_start_matches(['*', '_', ' ']);
        let ends_title =
            !next.contains(char::is_alphanumeric) || next.starts_with(['(', '[', '-', '—', '–', ':']);
        let is_in_capitals = !inside.contains(char::is_lowercase);
        if (starts_title || ends_title || is_in_capitals) && is_for_later(first_part(inside)) {
            return true;
        }
        rest = behind;
    }
    let last_part =
        DASHES.iter().filter_map(|dash| Some(title.rsplit_once(dash)?.1)).min_by_key(|it| it.len());
    let behind_number = title.split_once(':').filter(|(lead, _)| lead.contains(|c: char| c.is_ascii_digit()));
    (first_part(title).len() < title.len() && is_for_later(first_part(title)))
        || last_part.is_some_and(is_for_later)
        || behind_number.is_some_and(|(_, name)| is_for_later(name))
}

/// What stands before the first colon, comma or dash.
fn first_part(text: &str) -> &str {
    let mut part = text.split([':', ',', ';']).next().unwrap_or(text);
    for dash in DASHES {
        part = part.split(dash).next().unwrap_or(part);
    }
    part
}
