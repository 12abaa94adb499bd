//! An editor's command, such as "Block": its edits for a selection, or why there are none.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Offer, menu, selected_lines, selection};
use crate::analysis::operation::{self, Decider};
use crate::analysis::renumber;
use crate::model::item_state::ItemState;
use crate::model::{Action, ActionId, Cx, Facts, Relation, TaskIndex, Verb, edits};
use crate::text::Span;
use crate::text::words::{quoted, strip_word};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Done,
    Criterion,
    Claim,
    Release,
    Block,
    Unblock,
    Skip,
    Reopen,
    Priority,
    Set,
    Move,
    Add,
    AddUnder,
    Renumber,
}

/// The offers to choose from; there is at least one. `text` is a note, a title, the holder to take a
/// claim from, or the start of an action's argument.
pub fn offers(
    cx: &Cx,
    selections: &[Span],
    command: Command,
    text: Option<&str>,
) -> Result<Vec<Offer>, String> {
    if !cx.views_main() {
        let main = cx.place.main.file_name().unwrap_or_default();
        return Err(format!("this file holds no tasks; they are in {}", main.display()));
    }
    if matches!(command, Command::Claim | Command::Release) && text.is_some() {
        let taking = Cx { facts: Facts { take_from: text, ..cx.facts }, ..*cx };
        return offers(&taking, selections, command, None);
    }
    operation::require_readable(cx)?;
    let lines = selected_lines(cx.text, *selections.first().ok_or("nothing is selected")?);
    let mut tasks = BTreeSet::new();
    for &selection in selections {
        tasks.extend(selection::tasks(cx, selected_lines(cx.text, selection)));
    }
    let tasks = Vec::from_iter(tasks);
    let mut offers = match tasks[..] {
        [_, _, ..] if command.takes_several_tasks() => on_several(cx, &tasks, command, text)?,
        [_, _, ..] if command == Command::Criterion => return Err("select the criteria of one task".into()),
        _ => on_one(cx, tasks.last().copied(), lines, command, text)?,
    };
    for offer in &mut offers {
        offer.complete(cx)?;
    }
    Ok(offers)
}

/// The actions that are allowed and change something, or else the first refusal.
fn on_one(
    cx: &Cx,
    task: Option<TaskIndex>,
    lines: Span,
    command: Command,
    text: Option<&str>,
) -> Result<Vec<Offer>, String> {
    let decider = Decider::new(cx);
    let mut offers = Vec::new();
    let mut refusal = None;
    for action in actions(cx, task, lines, command, text)? {
        match Offer::decide(&decider, action, &[]) {
            Ok(offer) if offer.decision.is_change() => offers.push(offer),
            Ok(_) => {}
            Err(reason) => refusal = refusal.or(Some(reason)),
        }
    }
    if offers.is_empty() {
        return Err(refusal.unwrap_or_else(|| why_unchanged(cx, task, command)));
    }
    Ok(offers)
}

fn on_several(
    cx: &Cx,
    tasks: &[TaskIndex],
    command: Command,
    text: Option<&str>,
) -> Result<Vec<Offer>, String> {
    if tasks.len() > selection::MOST_TASKS {
        return Err(format!("select at most {} tasks at once", selection::MOST_TASKS));
    }
    let actions = tasks.iter().flat_map(|&task| task_actions(cx, task, command, text).unwrap_or_default());
    let offers = selection::offers(&Decider::new(cx), tasks, actions);
    if offers.is_empty() {
        let refusal =
            on_one(cx, Some(tasks[0]), cx.task(tasks[0]).span, command, text).err().unwrap_or_default();
        return Err(format!("none of the {} tasks takes this: {refusal}", tasks.len()));
    }
    Ok(offers)
}

/// What the command may mean on `lines`, where `task` is.
fn actions(
    cx: &Cx,
    task: Option<TaskIndex>,
    lines: Span,
    command: Command,
    text: Option<&str>,
) -> Result<Vec<Action>, String> {
    match (command, task) {
        (Command::Renumber, _) => Ok(vec![renumber::action()]),
        (Command::Add, _) => Ok(vec![addition(task, Relation::After, text)]),
        (Command::AddUnder, Some(_)) => Ok(vec![addition(task, Relation::Under, text)]),
        (Command::Set, None) => Ok(matching(cx.behaviour.actions(cx, lines.start), text)),
        (Command::Criterion, Some(task)) if text.is_none() => criteria(cx, task, lines),
        (_, Some(task)) => task_actions(cx, task, command, text),
        (_, None) => Err("there is no task at the cursor".into()),
    }
}

/// The menu's actions for the command's verb, or else that verb as the command line would ask for it.
fn task_actions(
    cx: &Cx,
    task: TaskIndex,
    command: Command,
    text: Option<&str>,
) -> Result<Vec<Action>, String> {
    let words = text.unwrap_or_default().to_owned();
    let noted = |title: &str| match text {
        Some(text) => format!("{title}: {}", quoted(text)),
        None => title.to_owned(),
    };
    let action = |title: String, verb| Action::of_verb(title, task, verb);
    let own = match command {
        Command::Done => edits::done_action(cx, task),
        Command::Criterion => action(noted("Tick criterion"), Verb::Tick { criterion: words }),
        Command::Claim => action("Claim".into(), Verb::Claim),
        Command::Release => action("Release claim".into(), Verb::Release),
        Command::Block => {
            action(noted("Block"), Verb::Block { note: Some(words), priority: None, waits_on: None })
        }
        Command::Skip => action(noted("Skip"), Verb::Skip { note: words }),
        Command::Unblock => {
            operation::require_blocked(cx, task)?;
            action("Unblock".into(), Verb::Reopen)
        }
        Command::Reopen => action("Reopen".into(), Verb::Reopen),
        Command::Priority => {
            let priority = priority(text.unwrap_or("P0"))?;
            action(format!("Set priority P{priority}"), Verb::Priority(priority))
        }
        Command::Set => {
            let (name, value) = words.split_once(' ').unwrap_or((&words, ""));
            action(format!("Set {words}"), Verb::set(name, value))
        }
        Command::Move => return moves(cx, task, text),
        Command::Add | Command::AddUnder | Command::Renumber => return Ok(Vec::new()),
    };
    let mut listed = menu::all_actions(cx, task);
    listed.retain(|action| match own.verb() {
        // The other ways to finish a task have titles of their own.
        Some(Verb::Done { .. }) => action.verb() == own.verb(),
        verb => action.verb().map(Verb::kind) == verb.map(Verb::kind),
    });
    let listed = matching(listed, text);
    Ok(if listed.is_empty() { vec![own] } else { listed })
}

fn moves(cx: &Cx, task: TaskIndex, text: Option<&str>) -> Result<Vec<Action>, String> {
    let mut moves = menu::all_actions(cx, task);
    moves.retain(|action| action.id == ActionId::Move);
    let moves = matching(moves, text);
    if !moves.is_empty() {
        return Ok(moves);
    }
    // A task that can't move at all says why.
    cx.apply(Some(task), &Verb::Move(None))?;
    Err(match text {
        Some(text) => format!("no other section for open work starts with {}", quoted(text)),
        None => format!("there is no other section for {}", cx.name(task)),
    })
}

fn why_unchanged(cx: &Cx, task: Option<TaskIndex>, command: Command) -> String {
    let task = match (command, task) {
        (Command::Renumber, _) => return "the ids are in order already".into(),
        (_, None) => return "there is no task at the cursor, and the plan has no such value to set".into(),
        (_, Some(task)) => task,
    };
    let name = cx.name(task);
    match command {
        Command::Release => format!("{name} is not claimed"),
        Command::Priority | Command::Set => format!("{name} has that value already"),
        Command::Criterion => "that criterion is ticked already".into(),
        _ => format!("{name} is already {}", ItemState::of(cx, task).name()),
    }
}

/// Those whose argument is `text`, or else starts with it.
fn matching(mut actions: Vec<Action>, text: Option<&str>) -> Vec<Action> {
    let Some(text) = text else { return actions };
    let wanted = text.to_lowercase();
    let argument = |action: &Action| action.argument.as_deref().unwrap_or_default().to_lowercase();
    actions.retain(|action| argument(action).starts_with(&wanted));
    if actions.iter().any(|action| argument(action) == wanted) {
        actions.retain(|action| argument(action) == wanted);
    }
    actions
}

impl Command {
    fn takes_several_tasks(self) -> bool {
        !matches!(self, Command::Criterion | Command::Add | Command::AddUnder | Command::Renumber)
    }
}

fn priority(text: &str) -> Result<u8, String> {
    match strip_word(text, "p").unwrap_or(text).parse() {
        Ok(priority @ 0..=3) => Ok(priority),
        _ => Err(format!("{} is no priority; use P0, P1, P2 or P3", quoted(text))),
    }
}

/// The selected criteria, or the one at the cursor, or else each open one to choose from.
fn criteria(cx: &Cx, task: TaskIndex, lines: Span) -> Result<Vec<Action>, String> {
    let selected = selection::tick_criteria(cx, task, lines).or(edits::criterion_action(cx, task, lines.end));
    let mut actions = Vec::from_iter(selected);
    if actions.is_empty() {
        for criterion in edits::open_criteria(cx, task) {
            let title = format!("Tick {}", quoted(&cx.text[criterion.wrapped_text()]));
            actions.push(edits::tick_action(cx, &title, task, criterion));
        }
    }
    if actions.is_empty() {
        return Err(format!("{} has no open criterion", cx.name(task)));
    }
    Ok(actions)
}

fn addition(task: Option<TaskIndex>, relation: Relation, title: Option<&str>) -> Action {
    let title = title.unwrap_or(menu::UNWRITTEN_TITLE);
    Action::of_verb(format!("Add {}", quoted(title)), task, menu::new_task(title, relation))
}
