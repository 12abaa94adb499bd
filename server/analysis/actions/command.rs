//! An editor's command, such as "Block": its edits for a selection, or why there are none.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Offer, menu, selected_lines, selection, steps};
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
    let mut tasks = Vec::from_iter(tasks);
    if matches!(command, Command::Add | Command::AddUnder | Command::Renumber) {
        tasks = Vec::from_iter(tasks.pop());
    }
    let asked = Asked { command, text, lines };
    let mut offers = match tasks[..] {
        [task] if command == Command::Done => finishing(cx, task, selections, &asked)?,
        [task] if command == Command::Release => releasing(cx, task, &asked)?,
        [] | [_] => allowed(&Decider::new(cx), tasks.first().copied(), &[], &asked)?,
        _ => on_several(cx, &tasks, selections, &asked)?,
    };
    for offer in &mut offers {
        offer.complete(cx)?;
    }
    Ok(offers)
}

struct Asked<'a> {
    command: Command,
    text: Option<&'a str>,
    lines: Span,
}

/// Ticks the steps that are selected, or else finishes the task.
fn finishing(cx: &Cx, task: TaskIndex, selections: &[Span], asked: &Asked) -> Result<Vec<Offer>, String> {
    let decider = Decider::new(cx);
    let steps = steps::selected(cx, task, selections);
    if !steps.is_empty() {
        operation::require_current(cx, task)?;
        return Ok(vec![Offer::decide(&decider, steps::action(cx, task, &steps)?, &[])?]);
    }
    let mut offers = allowed(&decider, Some(task), &[], asked)?;
    for offer in &mut offers {
        offer.decision.add_question(steps::question(cx, task, asked.lines));
    }
    Ok(offers)
}

/// Where the claim is another's, the user gets the choice to overrule them.
fn releasing(cx: &Cx, task: TaskIndex, asked: &Asked) -> Result<Vec<Offer>, String> {
    allowed(&Decider::new(cx), Some(task), &[], asked).or_else(|refusal| {
        let offers = menu::overruling_holder(cx, task);
        // A client applies a single offer without asking, unless it takes the task over.
        if offers.iter().any(|offer| offer.action.id == ActionId::TakeOver) {
            Ok(offers)
        } else {
            Err(refusal)
        }
    })
}

fn on_several(
    cx: &Cx,
    tasks: &[TaskIndex],
    selections: &[Span],
    asked: &Asked,
) -> Result<Vec<Offer>, String> {
    if tasks.len() > selection::MOST_TASKS {
        return Err(format!("select at most {} tasks at once", selection::MOST_TASKS));
    }
    let is_on_step = |&selection: &Span| match selection::tasks(cx, selected_lines(cx.text, selection))[..] {
        [task] => !steps::selected(cx, task, &[selection]).is_empty(),
        _ => false,
    };
    if asked.command == Command::Criterion
        || (asked.command == Command::Done && selections.iter().any(is_on_step))
    {
        return Err("select the criteria of one task".into());
    }
    let decider = Decider::new(cx);
    let on_task = |task| allowed(&decider, Some(task), tasks, asked);
    let single = tasks.iter().flat_map(|&task| on_task(task).unwrap_or_default());
    let offers = selection::join(cx, single.collect(), tasks.len());
    if offers.is_empty() {
        let refusal = on_task(tasks[0]).err().unwrap_or_default();
        return Err(format!("this applies to none of the {} tasks: {refusal}", tasks.len()));
    }
    Ok(offers)
}

/// The actions that are allowed and change something, or else the first refusal.
fn allowed(
    decider: &Decider,
    task: Option<TaskIndex>,
    selected: &[TaskIndex],
    asked: &Asked,
) -> Result<Vec<Offer>, String> {
    let cx = &decider.cx;
    let mut offers = Vec::new();
    let mut refusal = None;
    for action in actions(cx, task, asked)? {
        match Offer::decide(decider, action, selected) {
            Ok(offer) if offer.decision.is_change() => offers.push(offer),
            Ok(_) => {}
            Err(reason) => refusal = refusal.or(Some(reason)),
        }
    }
    if offers.is_empty() {
        return Err(refusal.unwrap_or_else(|| why_unchanged(cx, task, asked.command)));
    }
    Ok(offers)
}

/// The menu's actions for the command's verb, or else that verb as the command line would ask for it.
fn actions(cx: &Cx, task: Option<TaskIndex>, asked: &Asked) -> Result<Vec<Action>, String> {
    let Asked { command, text, lines } = *asked;
    let words = text.unwrap_or_default().to_owned();
    let own = |title: &str, verb| match text {
        Some(text) => Action::of_verb(format!("{title}: {}", quoted(text)), task, verb),
        None => Action::of_verb(title, task, verb),
    };
    let own = match (command, task) {
        (Command::Renumber, _) => return Ok(vec![renumber::action()]),
        (Command::Add, None) => return Ok(vec![own("Add", menu::new_task(text, Relation::At(lines.start)))]),
        (Command::Add, _) => return Ok(vec![own("Add", menu::new_task(text, Relation::After))]),
        (Command::Set, None) => return Ok(matching(cx.behaviour.actions(cx, lines.start), text)),
        (_, None) => return Err("there is no task at the cursor".into()),
        (Command::AddUnder, _) => return Ok(vec![own("Add", menu::new_task(text, Relation::Under))]),
        (Command::Move, Some(task)) => return moves(cx, task, text),
        (Command::Criterion, Some(task)) if text.is_none() => return criteria(cx, task, lines),
        (Command::Criterion, _) => own("Tick criterion", Verb::Tick { criterion: words }),
        (Command::Done, Some(task)) => edits::done_action(cx, task),
        (Command::Claim, _) => own("Claim", Verb::Claim),
        (Command::Release, _) => own("Release claim", Verb::Release),
        (Command::Block, _) => {
            own("Block", Verb::Block { note: Some(words), priority: None, waits_on: None })
        }
        (Command::Unblock, _) => return Ok(vec![own("Unblock", Verb::Unblock)]),
        (Command::Skip, _) => own("Skip", Verb::Skip { note: words }),
        (Command::Reopen, _) => own("Reopen", Verb::Reopen),
        (Command::Priority, _) => own("Set priority", Verb::Priority(priority(text.unwrap_or("P0"))?)),
        (Command::Set, _) => {
            let (name, value) = words.split_once(' ').unwrap_or((&words, ""));
            own("Set", Verb::set(name, value))
        }
    };
    let mut listed = Vec::from_iter(task.into_iter().flat_map(|task| menu::all_actions(cx, task)));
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

fn priority(text: &str) -> Result<u8, String> {
    match strip_word(text, "p").unwrap_or(text).parse() {
        Ok(priority @ 0..=3) => Ok(priority),
        _ => Err(format!("{} is not a priority; use P0, P1, P2 or P3", quoted(text))),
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
