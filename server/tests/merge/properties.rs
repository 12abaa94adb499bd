//! Seeded properties over random edits on two branches.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::merge_texts;
use crate::model::{Placement, Verb};
use crate::tests::fixture::Fixture;
use crate::tests::samples::samples;
use crate::tests::seeds::seeded;
use crate::text::{self, Span, apply, line_at};

#[derive(Clone, Copy, Debug)]
enum Step {
    Finish,
    Tick,
    Claim,
    Remove,
    Move,
    Reword,
    AddTask,
    AddDetail,
    AddLines(&'static str),
}

/// `NEW` becomes a word that occurs nowhere else.
const STEPS: &[Step] = &[
    Step::Finish,
    Step::Finish,
    Step::Tick,
    Step::Claim,
    Step::Remove,
    Step::Move,
    Step::Reword,
    Step::AddTask,
    Step::AddTask,
    Step::AddDetail,
    Step::AddLines("\nNEW remark\n\n"),
    Step::AddLines("\n## NEW\n\n- [ ] NEW work\n"),
    Step::AddLines("\n```\nNEW\n```\n"),
    Step::AddLines("\n| NEW | b |\n|---|---|\n"),
];

type Branch = Vec<(Step, Index, Index)>;

fn branch() -> impl Strategy<Value = Branch> {
    prop::collection::vec((select(STEPS), any::<Index>(), any::<Index>()), 0..5)
}

fn edited(base: &Fixture, branch: &Branch, name: &str) -> Fixture {
    let mut plan = base.clone();
    for (number, &(step, task, other)) in branch.iter().enumerate() {
        if let Some(text) = take_step(&plan, step, [task, other], &format!("{name}{number}mark"))
            && plan.rewritten(&text).is_plan()
        {
            plan = plan.rewritten(&text);
        }
    }
    plan
}

fn take_step(plan: &Fixture, step: Step, picks: [Index; 2], word: &str) -> Option<String> {
    let tasks = plan.cx(|cx| cx.plan.tasks.raw.clone());
    if tasks.is_empty() {
        return None;
    }
    let [task, other] = picks.map(|pick| pick.get(&tasks));
    let source = plan.text();
    let first_line = line_at(source, task.span.start);
    let indent = " ".repeat(first_line.text.len() - first_line.text.trim_start().len());
    let item = format!(":{}", plan.cx(|cx| cx.line(task.span.start)));
    let edits = match step {
        Step::Finish => {
            return plan.verb(&item, Verb::Done { all: true, placement: Placement::Move, note: None }).ok();
        }
        Step::Tick => {
            return plan.verb(&item, Verb::Done { all: true, placement: Placement::Stay, note: None }).ok();
        }
        Step::Claim => return plan.verb(&item, Verb::Claim).ok(),
        Step::Remove => vec![text::Edit::delete(task.span)],
        Step::Move if task.parent.is_some() || other.parent.is_some() || task.span == other.span => {
            return None;
        }
        Step::Move => {
            vec![text::Edit::delete(task.span), text::Edit::insert(other.span.end, &source[task.span])]
        }
        Step::Reword => vec![text::Edit::replace(Span::at(task.title.end), format!(" {word}"))],
        Step::AddTask if task.heading.is_some() => {
            let start = source[first_line.start..task.title.start].replace(['1', '2'], "9");
            vec![text::Edit::insert(task.span.end, format!("{start}{word}\n- [ ] part\n"))]
        }
        Step::AddTask => vec![text::Edit::insert(task.span.end, format!("{indent}- [ ] {word}\n"))],
        Step::AddDetail => vec![text::Edit::insert(task.span.end, format!("{indent}  - {word}\n"))],
        Step::AddLines(_) if task.parent.is_some() => return None,
        Step::AddLines(lines) => vec![text::Edit::insert(task.span.end, lines.replace("NEW", word))],
    };
    Some(apply(source, edits))
}

/// The base's tasks by a word that each is given, so that they can be followed through any edit.
fn marked_sample(sample: Index) -> Fixture {
    let plan = sample.get(&samples()).clone();
    let edits = plan.cx(|cx| {
        let tasks = cx.plan.tasks.iter().enumerate();
        tasks.map(|(number, task)| text::Edit::insert(task.title.end, format!(" base{number}mark"))).collect()
    });
    plan.rewritten(&apply(plan.text(), edits))
}

fn marks(text: &str) -> Vec<&str> {
    let mut marks: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.ends_with("mark") && word.contains(char::is_numeric))
        .collect();
    marks.sort_unstable();
    marks
}

fn marks_of_tasks(plan: &Fixture, are_finished: bool) -> Vec<String> {
    plan.cx(|cx| {
        let tasks = cx.plan.tasks.iter().filter(|task| task.state.is_finished() == are_finished);
        tasks.flat_map(|task| marks(&cx.text[task.title])).map(str::to_owned).collect()
    })
}

/// Without digits, since positional ids and each section's counters follow from the order.
fn sorted_lines(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<String> = lines.map(|line| line.replace(|c: char| c.is_ascii_digit(), "")).collect();
    lines.sort();
    lines
}

seeded! {
    #[test]
    fn a_merge_keeps_the_work_of_both_branches(sample: Index, ours in branch(), theirs in branch()) {
        let base = marked_sample(sample);
        let (ours, theirs) = (edited(&base, &ours, "ours"), edited(&base, &theirs, "theirs"));
        let merged = merge_texts(&base, ours.text(), theirs.text()).expect("a merge by item");
        let shown = format!("BASE\n{}OURS\n{}THEIRS\n{}MERGED\n{}", base.text(), ours.text(), theirs.text(), merged.text);
        let count = |text: &str, mark: &str| marks(text).iter().filter(|&&other| other == mark).count();

        for (side, other) in [(&ours, &theirs), (&theirs, &ours)] {
            for mark in marks(side.text()) {
                let was_removed = mark.starts_with("base") && count(other.text(), mark) == 0;
                let (before, after) = (count(side.text(), mark), count(&merged.text, mark));
                prop_assert!(was_removed || after >= before, "{mark} is lost:\n{shown}");
                prop_assert!(!merged.conflicts.is_empty() || after <= before, "{mark} is doubled:\n{shown}");
            }
        }
        let swapped = merge_texts(&base, theirs.text(), ours.text()).expect("a merge by item");
        prop_assert_eq!(merged.conflicts.len(), swapped.conflicts.len(), "{}", shown);
        if merged.conflicts.is_empty() {
            prop_assert_eq!(sorted_lines(&merged.text), sorted_lines(&swapped.text), "{}", shown);
            let result = base.rewritten(&merged.text);
            let open = if result.is_plan() { marks_of_tasks(&result, false) } else { Vec::new() };
            for mark in [marks_of_tasks(&ours, true), marks_of_tasks(&theirs, true)].concat() {
                prop_assert!(!open.contains(&mark), "{mark} is open again:\n{shown}");
            }
        }
    }

    #[test]
    fn a_merge_with_an_unchanged_branch_is_the_other(sample: Index, branch in branch()) {
        let base = marked_sample(sample);
        let other = edited(&base, &branch, "ours");
        prop_assert_eq!(merge_texts(&base, base.text(), other.text()).unwrap().text, other.text());
        prop_assert_eq!(merge_texts(&base, other.text(), base.text()).unwrap().text, other.text());

        // That takes a short cut, so try the long way too, with a branch that only adds an empty last line.
        let padded = format!("{}\n", base.text());
        let merged = merge_texts(&base, other.text(), &padded).unwrap().text;
        let without_numbers = |text: &str| text.trim_end().replace(|c: char| c.is_ascii_digit(), "");
        prop_assert_eq!(without_numbers(&merged), without_numbers(other.text()));
    }
}
