//! A code action, an editor's command and the command line decide the same about a task.

use super::fixture::{Fixture, file};
use super::samples::samples;
use crate::analysis::actions::command::{self, Command};
use crate::analysis::actions::{self, Offer};
use crate::analysis::operation::{self, Decision, Operation, Selector};
use crate::model::{
    ActionId, Cx, Fact, Facts, LedgerEdit, NewTask, Placement, PlanLedger, Relation, TaskIndex, Verb, edits,
};
use crate::text::{Span, apply, line_at};

const ROADMAP: &str = r#"{"version": 1, "projectStatus": "active", "lastUpdated": "x", "tasks": [
  {"id": "A", "phase": "core", "title": "Store", "status": "active", "deps": []},
  {"id": "B", "phase": "core", "title": "Search", "status": "pending", "deps": ["A"]}]}
"#;

fn roadmap() -> Fixture {
    file(".architext/global/roadmap.json", ROADMAP)
}

/// What a user gets.
#[derive(Debug, PartialEq)]
enum Answer {
    Change { text: String, caution: Option<String>, ledger: LedgerEdit },
    NoChange,
    Refusal(String),
}

impl Answer {
    fn of(cx: &Cx, decision: Decision) -> Self {
        if !decision.is_change() {
            return Answer::NoChange;
        }
        let Decision { edits, caution, ledger, .. } = decision;
        Answer::Change { text: apply(cx.text, edits), caution, ledger }
    }
}

/// An editor's command with its text, and the verb that the command line would be given.
fn requests(cx: &Cx, task: TaskIndex) -> Vec<(Command, Option<&'static str>, Verb)> {
    let all = edits::open_parts(cx, task).is_some();
    let new = |relation| {
        Verb::Add(NewTask { title: "New task".into(), relation, is_unwritten: true, ..NewTask::default() })
    };
    vec![
        (Command::Done, None, Verb::Done { all, placement: Placement::ByHabit, note: None }),
        (Command::Claim, None, Verb::Claim),
        (Command::Release, None, Verb::Release),
        (Command::Reopen, None, Verb::Reopen),
        (Command::Unblock, None, Verb::Unblock),
        (
            Command::Block,
            Some("no key"),
            Verb::Block { note: Some("no key".into()), priority: None, waits_on: None },
        ),
        (Command::Skip, None, Verb::Skip { note: String::new() }),
        (Command::Skip, Some("dropped"), Verb::Skip { note: "dropped".into() }),
        (Command::Priority, Some("P1"), Verb::Priority(1)),
        (Command::Set, Some("effort L"), Verb::set("effort", "L")),
        (Command::Set, Some("tier senior"), Verb::set("tier", "senior")),
        (Command::Criterion, Some("b"), Verb::Tick { criterion: "b".into() }),
        (Command::Add, None, new(Relation::After)),
        (Command::AddUnder, None, new(Relation::Under)),
        (Command::Renumber, None, Verb::Renumber),
    ]
}

fn on_command_line(cx: &Cx, task: TaskIndex, verb: Verb) -> Answer {
    let selector = Selector::Item(format!(":{}", cx.line_of(task)));
    match operation::decide(cx, &Operation { selector, verb }) {
        Ok(decision) => Answer::of(cx, decision),
        Err(refusal) => Answer::Refusal(refusal),
    }
}

/// The task's first line, whose selection gives the menu with all edits.
fn first_line(cx: &Cx, task: TaskIndex) -> Span {
    let start = cx.task(task).span.start;
    let line = line_at(cx.text, start);
    Span::new(if cx.viewed.is_markdown() { line.start } else { start }, line.end())
}

fn by_command(cx: &Cx, task: TaskIndex, command: Command, text: Option<&str>) -> Answer {
    match command::offers(cx, &[first_line(cx, task)], command, text) {
        // Instead of refusing, it lets the user overrule the holder, as the command line's flag does.
        Ok(offers) if command == Command::Release && offers[0].action.id == ActionId::TakeOver => {
            let refusal = on_command_line(cx, task, Verb::Release);
            assert!(
                matches!(&refusal, Answer::Refusal(words) if words.contains("--take-from")),
                "{refusal:?}"
            );
            refusal
        }
        Ok(mut offers) => {
            assert_eq!(offers.len(), 1);
            Answer::of(cx, offers.remove(0).decision)
        }
        Err(refusal) => Answer::Refusal(refusal),
    }
}

/// The entry that a client would pick for `verb` by its id and argument.
fn from_menu(cx: &Cx, task: TaskIndex, verb: &Verb) -> Option<Answer> {
    let argument = match verb {
        Verb::Priority(priority) => Some(format!("P{priority}")),
        Verb::Set { name, value } => Some(format!("{name} {value}")),
        Verb::Add(new) if new.relation == Relation::Under => Some("under".into()),
        _ => None,
    };
    let is_stamp = |offer: &Offer| offer.action.id == ActionId::Stamp && matches!(verb, Verb::Done { .. });
    let is_wanted = |offer: &Offer| {
        (offer.action.id == ActionId::Verb(verb.kind()) || is_stamp(offer))
            && offer.action.argument == argument
    };
    let mut offer = actions::at(cx, &[], first_line(cx, task)).into_iter().find(is_wanted)?;
    offer.complete(cx).ok()?;
    Some(Answer::of(cx, offer.decision))
}

/// The plan in a repository where `owner` has claimed `task` in the worktree of that name.
fn claimed(plan: &Fixture, task: TaskIndex, owner: &str) -> Fixture {
    let mut plan = plan.clone();
    plan.ledger = Some(PlanLedger { worktree: owner.into(), ..PlanLedger::default() });
    let record = plan.cx(|cx| {
        let cx = Cx { facts: Facts { owner, ..cx.facts }, ..*cx };
        cx.new_record(cx.key(task), Fact::Claim { is_marked: false })
    });
    plan.ledger = Some(PlanLedger { worktree: "me".into(), records: vec![record], ..PlanLedger::default() });
    plan
}

/// How many answers of each kind were compared.
#[derive(Debug, Default)]
struct Compared {
    cautions: usize,
    refusals: usize,
    menu_entries: usize,
}

fn compare_answers(cx: &Cx, task: TaskIndex, compared: &mut Compared) {
    for (command, text, verb) in requests(cx, task) {
        let case = format!("{verb:?} on line {} of {}", cx.line_of(task), cx.place.main.display());
        let expected = on_command_line(cx, task, verb.clone());
        let commanded = by_command(cx, task, command, text);
        match expected {
            // A command says that there is nothing to do.
            Answer::NoChange => assert!(matches!(commanded, Answer::Refusal(_)), "{case}"),
            _ => assert_eq!(commanded, expected, "{case}"),
        }
        compared.cautions += usize::from(matches!(expected, Answer::Change { caution: Some(_), .. }));
        compared.refusals += usize::from(matches!(expected, Answer::Refusal(_)));

        // The menu takes no note, and has one entry for reopening and unblocking.
        if matches!((command, text), (Command::Unblock, _) | (Command::Block | Command::Skip, Some(_))) {
            continue;
        }
        if let Some(chosen) = from_menu(cx, task, &verb) {
            assert_eq!(chosen, expected, "{case}");
            compared.menu_entries += 1;
        } else if command == Command::Done && !cx.task(task).state.is_finished() {
            assert!(!matches!(expected, Answer::Change { .. }), "the menu lacks {case}");
        }
    }
}

#[test]
fn every_verb_on_every_task_gives_one_answer() {
    let mut compared = Compared::default();
    for sample in samples().into_iter().chain([roadmap()]) {
        for task in sample.cx(|cx| Vec::from_iter(cx.plan.tasks.keys())) {
            for plan in [sample.clone(), claimed(&sample, task, "me"), claimed(&sample, task, "ann")] {
                plan.cx(|cx| compare_answers(cx, task, &mut compared));
            }
        }
    }
    assert!(compared.cautions > 50 && compared.refusals > 500 && compared.menu_entries > 500, "{compared:?}");
}

#[test]
fn finishing_a_task_that_another_holds_warns() {
    let plan = file("fix_plan.md", "- [ ] [CLAIMED:ann:2026-03-02T09:00] Index$0\n- [ ] Rank\n");
    let title = "Mark done (finishes a task that is claimed by ann until 2026-03-02 13:00)";
    assert_eq!(plan.after(title), "- [x] Index\n- [ ] Rank\n");
}

#[test]
fn finishing_a_task_out_of_order_warns_unless_the_earlier_ones_are_selected_too() {
    let text = "- [ ] T001 Index\n- [ ] T002 Rank$0\n- [ ] T003 Show\n";
    let plan = file("specs/001-a/tasks.md", text);
    assert_eq!(plan.titles()[0], "Mark done (finishes a task that waits for T001 “Index”)");
    plan.cx(|cx| {
        let from = |start| Span::new(start, cx.text.len());
        let in_menu = |start| actions::at(cx, &[], from(start))[0].title();
        let by_command = |start| command::offers(cx, &[from(start)], Command::Done, None).unwrap()[0].title();
        assert_eq!([in_menu(0), by_command(0)], ["Mark done (3 tasks)"; 2]);
        let warned = "Mark done (2 tasks) (finishes a task that waits for T001 “Index”)";
        assert_eq!([in_menu(plan.cursor), by_command(plan.cursor)], [warned; 2]);
    });
}

#[test]
fn mark_done_follows_the_habit_of_a_tracker() {
    let moving = file("fix_plan.md", "## Now\n- [ ] a$0\n- [ ] b\n## Completed\n- [x] c\n");
    assert_eq!(moving.after("Mark done"), "## Now\n- [ ] b\n## Completed\n- [x] c\n- [x] a\n");
    let ticking = file("fix_plan.md", "## Now\n- [ ] a$0\n- [x] b\n## Completed\n");
    assert_eq!(ticking.after("Mark done"), "## Now\n- [x] a\n- [x] b\n## Completed\n");
}

#[test]
fn a_roadmap_task_without_evidence_is_finished_only_by_an_action_that_says_so() {
    let plan = file(".architext/global/roadmap.json", &ROADMAP.replace("Store", "Store$0"));
    let refusal = plan.cx(|cx| command::offers(cx, &[Span::at(plan.cursor)], Command::Done, None).err());
    assert!(refusal.unwrap().starts_with("the evidence does not show A “Store” done"));
    assert!(!plan.titles().contains(&"Mark done".into()));
    assert_eq!(
        plan.after("Mark done without evidence"),
        ROADMAP.replace(r#""status": "active""#, r#""status": "done""#)
    );
}
