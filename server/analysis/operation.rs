//! The one path from a verb to its edits, whoever asks.

use std::cell::OnceCell;
use std::path::PathBuf;

use super::listed::{self, ListedIn};
use super::{archive, read_back, renumber, select};
use crate::model::item_state::ItemState;
use crate::model::{
    Asker, Cx, FileEdits, LedgerEdit, Outcome, Schedule, State, TaskIndex, TaskKey, Verb, VerbKind, Wanted,
};
use crate::rules::unreadable_file;
use crate::text::{Edit, coalesce, first_overlap};

#[derive(Clone, Debug)]
pub struct Operation {
    pub selector: Selector,
    pub verb: Verb,
}

/// What a verb acts on.
#[derive(Clone, Debug)]
pub enum Selector {
    Plan,
    /// An id, a line as `:12`, a title or a piece of one.
    Item(String),
    /// An item that was printed for a list, which may be out of date.
    Listed(String, ListedIn),
    /// The first task that can start.
    Next(Wanted),
    /// The task that a record of the ledger is about.
    Recorded(Box<TaskKey>),
}

/// Edits that have passed the guard.
#[derive(Default)]
pub struct Decision {
    /// The task that they are about, unless they add it.
    pub task: Option<TaskIndex>,
    /// Sorted, and joined where they touch.
    pub edits: Vec<Edit>,
    /// What the user should know first, as a phrase that starts with a verb.
    pub caution: Option<String>,
    /// What the user must agree to where they can be asked, as a phrase that starts with a verb.
    pub question: Option<String>,
    pub ledger: LedgerEdit,
    /// The edits to the plan's other files.
    pub companions: Vec<FileEdits>,
    /// Where the whole plan moves.
    pub destination: Option<PathBuf>,
}

impl Decision {
    pub fn is_change(&self) -> bool {
        !self.edits.is_empty() || !self.ledger.is_empty()
    }

    pub(super) fn add_caution(&mut self, further: Option<String>) {
        self.caution = both(further, self.caution.take());
    }

    pub(super) fn add_question(&mut self, further: Option<String>) {
        self.question = both(further, self.question.take());
    }
}

fn both(one: Option<String>, other: Option<String>) -> Option<String> {
    match (one, other) {
        (Some(one), Some(other)) => Some(format!("{one}, and {other}")),
        (one, other) => one.or(other),
    }
}

/// The edits that carry out `operation`, or why it is refused.
pub fn decide(cx: &Cx, operation: &Operation) -> Result<Decision, String> {
    require_readable(cx)?;
    let task = match &operation.selector {
        Selector::Plan => None,
        Selector::Item(query) => Some(select::task(cx, query, |task| suits(cx, task, &operation.verb))?),
        Selector::Listed(item, listed) => Some(listed::find(cx, item, listed)?),
        Selector::Next(wanted) => Some(next_task(cx, wanted)?),
        Selector::Recorded(key) => Some(cx.task_of_key(key).ok_or("the task has just been removed")?),
    };
    let warns_of_order = !matches!(operation.selector, Selector::Next(_));
    let decider = Decider { warns_of_order, ..Decider::new(cx) };
    let mut decision = decider.draft(task, &operation.verb, &[])?;
    confirm(cx, &operation.verb, &mut decision)?;
    Ok(decision)
}

/// Decides any number of verbs on one text, as an editor's menu needs, with at most one schedule.
pub struct Decider<'a> {
    pub cx: Cx<'a>,
    /// False where the schedule itself chose the task.
    warns_of_order: bool,
    /// The schedule of the plan with the changes on disk, which an editor's buffer may lack.
    schedule: OnceCell<Schedule<'a>>,
}

impl<'a> Decider<'a> {
    pub fn new(cx: &Cx<'a>) -> Self {
        Self { cx: *cx, warns_of_order: true, schedule: OnceCell::new() }
    }

    /// The decision, which has yet to pass [`confirm`]. `selected` are the tasks that get the same verb.
    pub fn draft(
        &self,
        task: Option<TaskIndex>,
        verb: &Verb,
        selected: &[TaskIndex],
    ) -> Result<Decision, String> {
        let cx = &self.cx;
        match verb {
            Verb::Renumber => return renumber::decide(cx),
            Verb::Archive => return archive::decide(cx),
            _ => {}
        }
        let Some(task) = task else { return approve(cx, None, cx.apply(None, verb)?) };
        require_current(cx, task)?;
        if *verb == Verb::Unblock {
            if !suits(cx, task, verb) {
                return Err(format!("{} is {}, not blocked", cx.name(task), ItemState::of(cx, task).name()));
            }
            let decision = self.draft(Some(task), &Verb::Reopen, selected)?;
            if !decision.is_change() {
                let name = cx.name(task);
                return Err(format!(
                    "{name} is not marked as blocked itself; unblock the task that holds it up"
                ));
            }
            return Ok(decision);
        }
        let mut decision = approve(cx, Some(task), cx.apply(Some(task), verb)?)?;
        let kind = verb.kind();
        decision.ledger = cx.ledger_edit(task, verb);
        // A person who ticks a task that their own text blocks has its marker or section in front of them.
        let is_plain_to_see =
            kind == VerbKind::Done && cx.facts.asker == Asker::Editor && cx.is_blocked(task);
        if let (VerbKind::Claim | VerbKind::Done, Some(task)) = (kind, cx.latest_task(task)) {
            let latest = cx.latest();
            if self.warns_of_order && !is_plain_to_see {
                let finished_too = if kind == VerbKind::Done { selected } else { &[] };
                let finished_too =
                    Vec::from_iter(finished_too.iter().filter_map(|&other| cx.latest_task(other)));
                let schedule = self.schedule.get_or_init(|| latest.schedule());
                decision.add_caution(schedule.caution(task, kind, &finished_too));
            }
            let holder_caution = latest.holder_caution(task, kind);
            if kind == VerbKind::Done {
                decision.add_question(holder_caution.clone());
            }
            decision.add_caution(holder_caution);
        }
        Ok(decision)
    }
}

/// Reads the plan again to see that the edit does what was asked. A menu leaves that until the user chooses.
pub fn confirm(cx: &Cx, verb: &Verb, decision: &mut Decision) -> Result<(), String> {
    if let Verb::Add(new) = verb
        && read_back::added(cx, new, &decision.edits)? == read_back::Added::Task
    {
        decision.task = None;
    }
    if let (Verb::Reopen | Verb::Unblock, Some(task)) = (verb, decision.task) {
        decision.add_caution(read_back::still_set_aside(cx, task, &decision.edits));
    }
    Ok(())
}

/// Refuses a task whose state or holder on disk is not the one in the editor's buffer.
pub(super) fn require_current(cx: &Cx, task: TaskIndex) -> Result<(), String> {
    if !cx.is_outdated(task) {
        return Ok(());
    }
    let change = cx.change_on_disk(task).map_or("changed".into(), |change| change.words());
    Err(format!("{} is {change} on disk; merge or reload the file first", cx.name(task)))
}

/// Refuses an edit to a file that can't be read whole, one inside a merge conflict, and edits that overlap.
pub fn approve(cx: &Cx, task: Option<TaskIndex>, edits: Vec<Edit>) -> Result<Decision, String> {
    require_readable(cx)?;
    for conflict in &cx.plan.conflicts {
        if edits.iter().any(|edit| edit.span.overlaps(*conflict)) {
            let line = cx.line(conflict.start);
            return Err(format!("this would edit the merge conflict on line {line}; resolve it first"));
        }
    }
    let edits = without_overlap(cx, edits)?;
    let caution = cx.behaviour.caution(cx, &edits);
    Ok(Decision { task, edits, caution, ..Decision::default() })
}

/// The edits sorted and joined, or a refusal where two of them change the same text.
pub fn without_overlap(cx: &Cx, edits: Vec<Edit>) -> Outcome {
    let edits = coalesce(edits);
    let Some(offset) = first_overlap(&edits) else { return Ok(edits) };
    Err(format!("two parts of this edit overlap on line {}; edit that line by hand", cx.line(offset)))
}

pub fn require_readable(cx: &Cx) -> Result<(), String> {
    match unreadable_file::RULE.run(cx).pop() {
        Some(finding) => Err(finding.message),
        None => Ok(()),
    }
}

pub fn require_no_conflict(cx: &Cx) -> Result<(), String> {
    let Some(conflict) = cx.plan.conflicts.first() else { return Ok(()) };
    Err(format!("there is a merge conflict on line {}; resolve it first", cx.line(conflict.start)))
}

/// Of several items that match a query, those that suit the verb are meant.
pub fn suits(cx: &Cx, task: TaskIndex, verb: &Verb) -> bool {
    let state = cx.task(task).state;
    match verb {
        Verb::Reopen => {
            let is_settled_elsewhere = cx.holder(task).is_some_and(|holder| holder.is_settled());
            let seems_done = is_settled_elsewhere || cx.maybe_done(task).is_some();
            state != State::Open || cx.task(task).parked.is_some() || seems_done
        }
        Verb::Unblock => cx.has_block(task),
        Verb::Set { .. } => true,
        _ => !state.is_finished(),
    }
}

fn next_task(cx: &Cx, wanted: &Wanted) -> Result<TaskIndex, String> {
    let free = Schedule::of(cx, wanted.implied).free(wanted);
    free.first().copied().ok_or_else(|| format!("nothing can start now: {}", cx.behaviour.status(cx).reason))
}
