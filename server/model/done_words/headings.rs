//! A heading that says that the work below it is done.

use crate::model::done_words::{self, CHECK_MARKS};
use crate::model::{Cx, State, TaskIndex};
use crate::syntax::{Node, inline};
use crate::text::words::{folded, has_listed_word, is_listed};
use crate::text::{Span, SpanOf};

/// Under these a check mark is an ornament, and "complete" a goal.
const CHECKLIST_WORDS: &str = "checklist checklists checkpoint checkpoints criteria definition milestone \
    milestones goal goals gate gates checks";
/// A sub-heading with one of these says itself that its work is left.
const LEFT_WORDS: &str = "follow followup followups next future later optional remaining pending outstanding \
    todo known open progress incomplete backlog nice stretch enhancements improvements";
const UNITS: &str = "phase step stage wave sprint part task iteration week day story priority";

/// A heading whose section has not ended yet.
struct OpenSection<'a> {
    level: u8,
    heading: &'a Node,
    /// What says that it is done.
    sign: Option<Span>,
    open_tasks: Vec<TaskIndex>,
    has_ticks: bool,
}

pub struct DoneSection {
    pub name: Span,
    /// What says that it is done.
    pub sign: Span,
    pub open_tasks: Vec<TaskIndex>,
}

/// The sections that are marked as done, and have open tasks.
pub fn over_open_tasks(cx: &Cx) -> Vec<DoneSection> {
    let mut found = Vec::new();
    if !cx.doc.headings().any(|(_, heading)| may_be_marked(&cx.text[heading.body()])) {
        return found;
    }
    let has_ticks = cx.plan.counts.of(State::Done) > 0;
    let mut sections: Vec<OpenSection> = Vec::new();
    let mut headings = cx.doc.headings().peekable();
    let mut responsible = None;
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        while let Some((level, heading)) = headings.next_if(|(_, next)| next.span().start <= task.span.start)
        {
            while let Some(ended) = sections.pop_if(|section| section.level >= level) {
                found.extend(as_done(cx, ended));
            }
            let sign = sign(cx.text, heading, &sections, has_ticks);
            sections.push(OpenSection { level, heading, sign, open_tasks: Vec::new(), has_ticks: false });
            responsible = nearest_marked(cx.text, &sections);
        }
        let Some(position) = responsible else { continue };
        let section = &mut sections[position];
        section.has_ticks |= task.state == State::Done;
        if is_plainly_open(cx, index) && section.heading.span().start != task.span.start {
            section.open_tasks.push(index);
        }
    }
    for section in sections {
        found.extend(as_done(cx, section));
    }
    found
}

fn as_done(cx: &Cx, section: OpenSection) -> Option<DoneSection> {
    let (sign, name) = (section.sign?, section.heading.body());
    let may_mean_whole = !section.has_ticks && done_words::may_mean_whole(&cx.text[name], &cx.text[sign]);
    if section.open_tasks.is_empty() || may_mean_whole {
        return None;
    }
    Some(DoneSection { name, sign, open_tasks: section.open_tasks })
}

fn may_be_marked(heading: &str) -> bool {
    heading.contains(CHECK_MARKS) || done_words::may_have_word(heading)
}

fn is_plainly_open(cx: &Cx, task: TaskIndex) -> bool {
    let is_open = matches!(cx.task(task).state, State::Open | State::Active) && cx.task(task).holds_open();
    is_open
        && !done_words::is_excused(cx.raw_title(task))
        && cx.plan.ancestry(Some(task)).all(|outer| cx.task(outer).parked.is_none())
}

/// The position of the section that claims the tasks of the innermost one to be done.
fn nearest_marked(text: &str, sections: &[OpenSection]) -> Option<usize> {
    let marked = sections.iter().rposition(|section| section.sign.is_some())?;
    for section in &sections[marked + 1..] {
        let name = &text[section.heading.body()];
        if has_listed_word(name, LEFT_WORDS)
            || has_listed_word(name, CHECKLIST_WORDS)
            || done_words::has_reservation(name)
        {
            return None;
        }
    }
    Some(marked)
}

fn sign(text: &str, heading: &Node, above: &[OpenSection], has_ticks: bool) -> Option<Span> {
    let name = &text[heading.body()];
    if !may_be_marked(name) {
        return None;
    }
    let remark = done_words::remark(name);
    let found = remark.or_else(|| closing_word(name)).or_else(|| check_mark(name, has_ticks))?;
    if done_words::has_reservation(name) || is_partly_counted(name) {
        return None;
    }
    if remark.is_some() {
        return Some(text.span_of(found));
    }
    let mut outer_names =
        above.iter().filter(|outer| outer.level > 1).map(|outer| &text[outer.heading.body()]);
    if has_listed_word(name, CHECKLIST_WORDS)
        || outer_names.any(|outer| has_listed_word(outer, CHECKLIST_WORDS))
    {
        return None;
    }
    Some(text.span_of(found))
}

/// `(3/5)` and `80%` own up to the rest.
fn is_partly_counted(name: &str) -> bool {
    let is_partial = |token: &str| match token.split_once('/') {
        Some((done, all)) => !done.is_empty() && !all.is_empty() && done != all,
        None => token.ends_with('%') && token != "100%",
    };
    name.split(|c: char| !c.is_ascii_digit() && c != '/' && c != '%').any(is_partial)
}

/// The shouted end of `Phase 1: Setup COMPLETE`.
fn closing_word(name: &str) -> Option<&str> {
    let (before, last) = name.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit_once([' ', '*'])?;
    let is_shouted = ["COMPLETE", "COMPLETED", "DONE"].contains(&last) && !done_words::is_in_capitals(before);
    if !is_shouted || name.ends_with('`') {
        return None;
    }
    let is_goal = has_listed_word(before, "must") || done_words::is_object(before);
    if is_goal { None } else { Some(last) }
}

fn check_mark(name: &str, has_ticks: bool) -> Option<&str> {
    let (offset, mark) = name.rmatch_indices(CHECK_MARKS).next()?;
    let [before, behind] = [&name[..offset], &name[offset + mark.len()..]];
    let is_status = if done_words::has_no_words(before) {
        has_ticks && (is_numbered(behind) || folded(behind).starts_with("completed"))
    } else {
        let ends_name = done_words::has_no_words(behind)
            || behind.trim_start().starts_with(|c: char| c == '(' || c.is_ascii_digit());
        ends_name && !done_words::is_object(before) && !inline::is_in_code(name, offset)
    };
    if is_status { Some(mark) } else { None }
}

fn is_numbered(name: &str) -> bool {
    let words = folded(name);
    let mut words = words.split(' ').skip_while(|word| is_listed(word, UNITS) || *word == "user");
    words.next().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether `heading` says by itself that its work is done.
pub fn says_done(cx: &Cx, heading: &Node) -> bool {
    sign(cx.text, heading, &[], cx.plan.counts.of(State::Done) > 0).is_some()
}
