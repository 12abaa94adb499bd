use rustc_hash::FxHashSet;

use crate::model::{
    Action, Breakdown, Cx, ExampleFile, Report, Role, Rule, Severity, State, StatedTotal, TaskIndex,
    stated_totals,
};
use crate::syntax::{Kind, Mark, Section};
use crate::text::words::{counted, has_listed_word};
use crate::text::{Edit, Span, indices};

pub static RULE: Rule = Rule {
    name: "wrong-total",
    severity: Severity::Info,
    explanation: "A line such as `Total tasks: 42` disagrees with the list. The total may count every \
        task, only parents or only sub-tasks, with or without those that are optional or set aside, in the \
        whole file or in its own phase. The fix is safe if all those counts are the same, the line has no \
        other number, and no table or list adds up to the old total.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "**Total tasks**: 3\n\n- [x] Index\n- [ ] Rank\n",
    good: "**Total tasks**: 2\n\n- [x] Index\n- [ ] Rank\n",
    check,
};

/// In a file with more totals than this, they count something other than tasks.
const MOST_TOTALS: usize = 40;
/// Under a heading or label with one of these, a total is of tasks that planls can't pick out.
const PART_WORDS: &str = "mvp minimum scope remaining original previous parallel example";
const UNITS: &str = "phase story wave sprint milestone week";

fn check(cx: &Cx, report: &mut Report) {
    // An unread task would explain the difference, and has its own finding.
    if cx.plan.tasks.is_empty() || !cx.plan.hidden.is_empty() || cx.plan.counts.of(State::Unknown) > 0 {
        return;
    }
    let totals = stated_totals(cx);
    let is_range = |id: &str| id.contains("-T");
    if totals.is_empty() || totals.len() > MOST_TOTALS || cx.plan.tasks.iter().any(|task| is_range(&task.id))
    {
        return;
    }
    let whole = Tally::of(cx, Span::new(0, cx.text.len()));
    for total in &totals {
        if !whole.fits(total) {
            check_in_place(cx, total, &whole, report);
        }
    }
}

fn check_in_place(cx: &Cx, total: &StatedTotal, whole: &Tally, report: &mut Report) {
    let offset = total.digits.start;
    let sections = sections_around(cx, offset);
    let tallies: Vec<Tally> = sections.iter().map(|section| Tally::of(cx, section.span)).collect();
    if tallies.iter().any(|tally| tally.all > 0 && tally.fits(total)) {
        return;
    }
    let phase = tallies.iter().find(|tally| 0 < tally.all && tally.all < whole.all);
    let is_below_all = cx.plan.tasks.last().is_some_and(|last| last.span.start < offset);
    let (tally, place) = match phase {
        Some(phase) if !is_below_all => (phase, "this section"),
        None if sections.iter().any(|section| names_part(&cx.text[section.name])) => return,
        _ => (whole, "the plan"),
    };
    if label_above(cx, offset).is_some_and(|label| has_listed_word(label, PART_WORDS)) {
        return;
    }
    let right = tally.nearest(total.number);
    let message =
        format!("The total says {}, but {place} has {}; update it", total.number, counted(right, "task"));
    let finding = report.add(total.digits, message);
    let title = format!("Change the total to {right}");
    let edits = vec![Edit::replace(total.digits, right.to_string())];
    let is_certain = tally.readings.len() == 1
        && phase.is_none()
        && total.other_numbers().is_empty()
        && Breakdown::all(cx, total.number).is_empty();
    if is_certain {
        finding.fix(title, edits);
    } else {
        finding.offer_with(|| [Action::new(title, edits)]);
    }
}

fn names_part(heading: &str) -> bool {
    has_listed_word(heading, PART_WORDS) || has_listed_word(heading, UNITS)
}

/// The first line of the paragraph that the total is in, or that leads its list.
fn label_above<'a>(cx: &Cx<'a>, offset: usize) -> Option<&'a str> {
    let above = cx.doc.outline().within(Span::new(0, offset));
    let block = above.iter().rfind(|node| matches!(node.kind, Kind::Prose | Kind::Heading(_)))?;
    let is_label = block.kind == Kind::Prose && !block.body().contains(offset);
    if is_label { Some(&cx.text[block.body()]) } else { None }
}

/// The sections that hold `offset`, the innermost first, and without the file's title.
fn sections_around(cx: &Cx, offset: usize) -> Vec<Section> {
    let mut sections = Section::all(cx.doc.headings(), cx.text.len());
    if sections.first().is_some_and(|first| first.level == 1) {
        sections.remove(0);
    }
    sections.retain(|section| section.span.contains(offset));
    sections.reverse();
    sections
}

/// The tasks of one part of the file, in each way that people count them.
struct Tally {
    all: usize,
    readings: Vec<usize>,
    /// Those of the readings that leave out no optional or parked task.
    full_readings: Vec<usize>,
    /// All boxes, including those that are no tasks.
    boxes: usize,
}

impl Tally {
    fn of(cx: &Cx, part: Span) -> Self {
        let first_from = |offset| cx.plan.tasks.partition_point(|task| task.span.start < offset);
        let tasks = indices(first_from(part.start)..first_from(part.end));
        let parents = cx.plan.parents(cx.text);
        let with_parts: FxHashSet<TaskIndex> = tasks.clone().filter_map(|task| parents[task]).collect();
        let ranks: [&dyn Fn(TaskIndex) -> bool; 4] =
            [&|_| true, &|task| parents[task].is_none(), &|task| !with_parts.contains(&task), &|task| {
                parents[task].is_some()
            }];
        let is_required = |task| cx.task(task).role == Role::Required;
        let is_in_scope = |task| cx.task(task).parked.is_none() && cx.task(task).state != State::Skipped;
        let kinds: [&dyn Fn(TaskIndex) -> bool; 3] = [&|_| true, &is_required, &is_in_scope];
        let mut readings = Vec::new();
        let mut full_readings = Vec::new();
        for is_of_kind in kinds {
            for is_of_rank in ranks {
                let count = tasks.clone().filter(|&task| is_of_kind(task) && is_of_rank(task)).count();
                if count > 0 && !readings.contains(&count) {
                    readings.push(count);
                }
            }
            if full_readings.is_empty() {
                full_readings.clone_from(&readings);
            }
        }
        let nodes = cx.doc.outline().within(part);
        let boxes = nodes.iter().filter(|node| matches!(node.mark, Mark::Box(_))).count();
        Self { all: tasks.count(), readings, full_readings, boxes }
    }

    /// `12 (3 more since)` and `12 (15 with the optional ones)` are true too.
    fn fits(&self, total: &StatedTotal) -> bool {
        let is_right = |number: usize| self.readings.contains(&number) || number == self.boxes;
        let has_addition = has_listed_word(total.remark, "plus added additional more extra with including")
            || total.remark.contains('+');
        let is_rest = |other: usize| is_right(other) || is_right(total.number.saturating_add(other));
        is_right(total.number) || (has_addition && total.other_numbers().into_iter().any(is_rest))
    }

    fn nearest(&self, written: usize) -> usize {
        self.full_readings.iter().copied().min_by_key(|count| count.abs_diff(written)).unwrap_or(self.all)
    }
}
