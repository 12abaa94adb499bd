//! Where a task goes when the user names no other task. Sections for finished or later work take none unasked.

use crate::model::done_words::{CHECK_MARKS, headings};
use crate::model::{Cx, Numbering, TaskIndex, section_name};
use crate::syntax::{Node, Section};
use crate::text::words::pattern;
use crate::text::{Span, indices};

pub enum Destination {
    Behind(TaskIndex),
    /// At the end of a section without tasks. The next heading starts at this offset, or the text ends there.
    Above(usize),
    EndOfFile,
}

/// In the order of how unfit they are for new work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Work,
    /// A phase with a ✅, or `Success criteria`. Some files have all their work under such a heading.
    LastResort,
    /// `Completed` or `Future ideas`.
    Collection,
}

/// From one heading to the next of any level.
struct Stretch {
    span: Span,
    /// Where its last subsection ends.
    end_of_section: usize,
    /// The heading's words, without a number or a remark.
    name: String,
    used_for: Use,
    last_task: Option<TaskIndex>,
    has_open_work: bool,
}

/// `candidates` are the tasks that a new one may follow, in file order.
pub fn find(cx: &Cx, candidates: &[TaskIndex]) -> Destination {
    let stretches = stretches(cx, candidates);
    let behind_last = |fits: &dyn Fn(&Stretch) -> bool| {
        stretches.iter().rev().filter(|stretch| fits(stretch)).find_map(|stretch| stretch.last_task)
    };
    let last = candidates.last().copied();
    let last_of_work = behind_last(&|stretch| stretch.used_for == Use::Work);
    let otherwise = last.map_or(Destination::EndOfFile, Destination::Behind);
    let is_all_for_work = stretches.iter().all(|stretch| stretch.used_for == Use::Work);
    if is_all_for_work || (last.is_some() && last == last_of_work) {
        return otherwise;
    }
    if let Some(task) = behind_last(&|stretch| stretch.used_for == Use::Work && stretch.has_open_work) {
        return Destination::Behind(task);
    }
    // An id that holds its group's number is only right beside a task of that group.
    let can_stand_alone = last.is_none() || cx.place.dialect.form.numbering != Numbering::ByGroup;
    if can_stand_alone && let Some(empty) = stretches.iter().find(|stretch| awaits_work(stretch)) {
        return Destination::Above(empty.span.end);
    }
    if let Some(task) = last_of_work.or(behind_last(&|stretch| stretch.used_for == Use::LastResort)) {
        return Destination::Behind(task);
    }
    match stretches.iter().find(|stretch| stretch.used_for == Use::Collection) {
        Some(first) if can_stand_alone => Destination::Above(first.span.start),
        _ => otherwise,
    }
}

/// Behind the section's last task above `offset`, or else at its end. `None` for a collection of finished work,
/// and for an introduction without tasks.
pub fn in_section_at(cx: &Cx, candidates: &[TaskIndex], offset: usize) -> Option<Destination> {
    let stretches = stretches(cx, candidates);
    let position = stretches.iter().rposition(|stretch| stretch.span.start <= offset)?;
    let own = &stretches[position];
    if own.used_for == Use::Collection && section_name::is_of_finished_work(&own.name) {
        return None;
    }
    let last_before = |end: usize| {
        let within = Span::new(own.span.start, end);
        candidates.iter().copied().rfind(|&task| within.contains(cx.task(task).span.start))
    };
    match last_before(offset).or(own.last_task).or_else(|| last_before(own.end_of_section)) {
        Some(task) => Some(Destination::Behind(task)),
        None if position == 0 => None,
        None => Some(Destination::Above(own.span.end)),
    }
}

/// Where each heading starts that takes no new work, in file order.
pub fn starts_of_closed_sections(cx: &Cx) -> Vec<usize> {
    let closed = stretches(cx, &[]).into_iter().filter(|stretch| stretch.used_for != Use::Work);
    closed.map(|stretch| stretch.span.start).collect()
}

fn awaits_work(stretch: &Stretch) -> bool {
    let name =
        pattern!(r"^(to ?do|backlog|open|pending|active|current|next|up next|now|tasks)( tasks| work)?$");
    stretch.used_for == Use::Work && stretch.last_task.is_none() && name.is_match(&stretch.name)
}

fn stretches(cx: &Cx, candidates: &[TaskIndex]) -> Vec<Stretch> {
    let mut headings: Vec<(u8, &Node)> = cx.doc.headings().collect();
    headings.retain(|(_, heading)| cx.plan.task_at(heading.span().start, cx.text).is_none());
    // The title is about the whole file.
    if headings.first().is_some_and(|&(level, _)| level == 1) {
        headings.remove(0);
    }
    let sections = Section::all(headings.iter().copied(), cx.text.len());
    let start_of = |position: usize| sections.get(position).map_or(cx.text.len(), |next| next.span.start);
    let stretch = |span: Span, end_of_section: usize, name: String, used_for: Use| {
        let above_end =
            &candidates[..candidates.partition_point(|&task| cx.task(task).span.start < span.end)];
        let last_task = above_end.last().copied().filter(|&task| span.contains(cx.task(task).span.start));
        Stretch { span, end_of_section, name, used_for, last_task, has_open_work: has_open_work(cx, span) }
    };
    let mut stretches = vec![stretch(Span::new(0, start_of(0)), start_of(0), String::new(), Use::Work)];
    let mut around: Vec<(u8, Use)> = Vec::new();
    for (position, (section, &(level, heading))) in sections.iter().zip(&headings).enumerate() {
        around.retain(|&(outer, _)| outer < level);
        let name = section_name::bare(&cx.text[section.name]);
        let inherited = around.last().map_or(Use::Work, |&(_, used_for)| used_for);
        let used_for = use_of(cx, heading, section.span).max(inherited);
        around.push((level, used_for));
        let span = Span::new(section.span.start, start_of(position + 1));
        stretches.push(stretch(span, section.span.end, name, used_for));
    }
    stretches
}

fn use_of(cx: &Cx, heading: &Node, section: Span) -> Use {
    let name = &cx.text[heading.body()];
    if section_name::is_for_later(name) {
        return Use::Collection;
    }
    let has_open_work = has_open_work(cx, section);
    if section_name::is_of_finished_work(name) {
        return if has_open_work { Use::LastResort } else { Use::Collection };
    }
    // A check mark over open tasks may be an ornament, and `says_done` knows when.
    let has_mark = name.contains(CHECK_MARKS) && !has_open_work;
    if has_mark || section_name::is_of_criteria(name) || headings::says_done(cx, heading) {
        Use::LastResort
    } else {
        Use::Work
    }
}

fn has_open_work(cx: &Cx, span: Span) -> bool {
    let first_from = |offset| cx.plan.tasks.partition_point(|task| task.span.start < offset);
    indices(first_from(span.start)..first_from(span.end)).any(|task| cx.task(task).is_work_left())
}
