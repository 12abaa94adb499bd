//! Where a task goes when the user names no place. Sections for finished or later work take none.

use regex::Regex;

use crate::model::done_words::{CHECK_MARKS, headings};
use crate::model::{Cx, Numbering, TaskIndex};
use crate::syntax::{Node, Section};
use crate::text::words::{folded, is_listed, pattern};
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
    let stretch = |span: Span, name: String, used_for: Use| {
        let above_end =
            &candidates[..candidates.partition_point(|&task| cx.task(task).span.start < span.end)];
        let last_task = above_end.last().copied().filter(|&task| span.contains(cx.task(task).span.start));
        Stretch { span, name, used_for, last_task, has_open_work: has_open_work(cx, span) }
    };
    let mut stretches = vec![stretch(Span::new(0, start_of(0)), String::new(), Use::Work)];
    let mut around: Vec<(u8, Use)> = Vec::new();
    for (position, (section, &(level, heading))) in sections.iter().zip(&headings).enumerate() {
        around.retain(|&(outer, _)| outer < level);
        let name = bare_name(&cx.text[section.name]);
        let inherited = around.last().map_or(Use::Work, |&(_, used_for)| used_for);
        let used_for = use_of(cx, heading, &name, section.span).max(inherited);
        around.push((level, used_for));
        stretches.push(stretch(Span::new(section.span.start, start_of(position + 1)), name, used_for));
    }
    stretches
}

fn use_of(cx: &Cx, heading: &Node, name: &str, section: Span) -> Use {
    let remark = cx.text[heading.body()].split_once('(').map_or("", |(_, remark)| remark);
    let later =
        pattern!(r"^(future|later|someday|icebox|ideas|optional|stretch|nice to haves?|post mvp|未来|后续)");
    if is_named(name, later) || matches!(folded(remark).as_str(), "future" | "later" | "post mvp") {
        return Use::Collection;
    }
    let finished = pattern!(r"^(recently |already )?(completed?|done|finished|shipped|archived?|已完成)");
    let has_open_work = has_open_work(cx, section);
    if is_named(name, finished) {
        return if has_open_work { Use::LastResort } else { Use::Collection };
    }
    let criteria = pattern!(r"^((success|acceptance|exit|completion) criteria|definition of done)");
    // A check mark over open tasks may be an ornament, and `says_done` knows when.
    let has_mark = cx.text[heading.body()].contains(CHECK_MARKS) && !has_open_work;
    if has_mark || is_named(name, criteria) || headings::says_done(cx, heading) {
        Use::LastResort
    } else {
        Use::Work
    }
}

/// Whether `name` is `start` and words that add nothing. `Future dates` is about dates.
fn is_named(name: &str, start: &Regex) -> bool {
    const GENERIC_WORDS: &str = "tasks items work phase phases goals ideas features enhancements improvements \
        considerations plans maybe so far this week sprint and future optional";
    let Some(found) = start.find(name) else { return false };
    let is_generic = |word: &str| is_listed(word, GENERIC_WORDS) || word.parse::<u32>().is_ok();
    name[found.end()..].split_whitespace().all(is_generic)
}

/// `future work` for `Phase 4: Future Work (v2)`.
fn bare_name(heading: &str) -> String {
    let name = folded(heading.split('(').next().unwrap_or(heading));
    pattern!(r"^(phase )?([0-9]+ )+").replace(&name, "").into_owned()
}

fn has_open_work(cx: &Cx, span: Span) -> bool {
    let first_from = |offset| cx.plan.tasks.partition_point(|task| task.span.start < offset);
    indices(first_from(span.start)..first_from(span.end)).any(|task| cx.task(task).is_work_left())
}
