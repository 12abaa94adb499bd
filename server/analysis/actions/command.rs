//! An editor's command, such as "Block": its edits for a selection, or why there are none.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Menu, Offer, further, selected_lines, selection};
use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::renumber;
use crate::model::item_state::ItemState;
use crate::model::{Action, ActionId, Cx, Facts, NewTask, Relation, TaskIndex, Verb, VerbKind, edits};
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

type Found = Result<Vec<Action>, String>;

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
    let actions = match (command, &tasks[..]) {
        (Command::Renumber, _) => vec![renumbering(cx)?],
        (Command::Add | Command::AddUnder, _) => vec![addition(cx, tasks.last().copied(), command, text)?],
        (Command::Set, []) => plan_settings(cx, lines.start, text)?,
        (_, []) => return Err("there is no task at the cursor".into()),
        (Command::Criterion, &[task]) if text.is_none() => criteria(cx, task, lines)?,
        (Command::Criterion, [_, _, ..]) => return Err("select the criteria of one task".into()),
        (_, &[task]) => on_task(cx, task, command, text)?,
        _ => on_several(cx, &tasks, command, text)?,
    };
    let mut menu = Menu { cx, task: actions[0].task, offers: Vec::new() };
    for action in actions {
        operation::approve(cx, action.task, action.edits.clone())?;
        if action.parts.is_empty() {
            menu.add(Offer::of(action));
        } else {
            menu.add_for_several(action);
        }
    }
    if menu.offers.is_empty() {
        return Err("this task has changed on disk; merge or reload the file first".into());
    }
    Ok(menu.offers)
}

fn on_several(cx: &Cx, tasks: &[TaskIndex], command: Command, text: Option<&str>) -> Found {
    if tasks.len() > selection::MOST_TASKS {
        return Err(format!("select at most {} tasks at once", selection::MOST_TASKS));
    }
    let list = |cx: &Cx, task| on_task(cx, task, command, text).unwrap_or_default();
    let mut actions = selection::actions(cx, tasks, &list);
    if actions.is_empty() {
        let refusal = on_task(cx, tasks[0], command, text).err().unwrap_or_default();
        return Err(format!("none of the {} tasks takes this: {refusal}", tasks.len()));
    }
    for action in &mut actions {
        action.edits = selection::combine(cx, &action.parts, &list)?;
    }
    Ok(actions)
}

fn on_task(cx: &Cx, task: TaskIndex, command: Command, text: Option<&str>) -> Found {
    let name = cx.name(task);
    if let Some(change) = cx.change_on_disk(task)
        && cx.is_outdated(task)
    {
        return Err(format!("{name} is {} on disk; merge or reload the file first", change.words()));
    }
    if command == Command::Unblock && !operation::is_blocked(cx, task) {
        return Err(format!("{name} is {}, not blocked", ItemState::of(cx, task).name()));
    }
    let mut offered = further::of_task(cx, task);
    offered.retain(|action| command.takes(action.id));
    let offered = matching(offered, text);
    if !offered.is_empty() {
        return Ok(offered);
    }
    let Some((title, verb)) = command.verb(text)? else {
        cx.behaviour.moves(cx, task)?;
        return Err(match text {
            Some(text) => format!("no other section for open work starts with {}", quoted(text)),
            None => format!("there is no other section for {name}"),
        });
    };
    // An action is found again by its title, so one with a text must not read like the menu's.
    let title = match (command, text) {
        (Command::Block | Command::Skip | Command::Criterion, Some(text)) => {
            format!("{title}: {}", quoted(text))
        }
        _ => title,
    };
    if let Some(action) = Action::of_verb(cx, &title, task, &verb) {
        return Ok(vec![action]);
    }
    cx.apply(Some(task), &verb)?;
    Err(match command {
        Command::Release => format!("{name} is not claimed"),
        Command::Priority | Command::Set => format!("{name} has that value already"),
        Command::Criterion => "that criterion is ticked already".into(),
        _ => format!("{name} is already {}", ItemState::of(cx, task).name()),
    })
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
    fn takes(self, id: ActionId) -> bool {
        let verb = match id {
            ActionId::Verb(verb) => verb,
            ActionId::Stamp => VerbKind::Done,
            ActionId::TakeOver => VerbKind::Claim,
            ActionId::Move => return self == Command::Move,
            _ => return false,
        };
        matches!(self.verb(None), Ok(Some((_, own))) if own.kind() == verb)
    }

    /// What the command line would be asked, with a title. `None` where it has no such command for one task.
    fn verb(self, text: Option<&str>) -> Result<Option<(String, Verb)>, String> {
        let words = text.unwrap_or_default().to_owned();
        let (title, verb) = match self {
            Command::Done => ("Mark done".into(), Verb::DONE),
            Command::Criterion => ("Tick criterion".into(), Verb::Tick { criterion: words }),
            Command::Claim => ("Claim".into(), Verb::START),
            Command::Release => ("Release claim".into(), Verb::Release),
            Command::Block => {
                ("Block".into(), Verb::Block { note: Some(words), priority: None, waits_on: None })
            }
            Command::Skip => ("Skip".into(), Verb::Skip { note: words }),
            Command::Unblock | Command::Reopen => ("Reopen".into(), Verb::Reopen),
            Command::Priority => {
                let priority = priority(text.unwrap_or("P0"))?;
                (format!("Set priority P{priority}"), Verb::Priority(priority))
            }
            Command::Set => {
                let (name, value) = words.split_once(' ').unwrap_or((&words, ""));
                (format!("Set {words}"), Verb::set(name, value))
            }
            Command::Move | Command::Add | Command::AddUnder | Command::Renumber => return Ok(None),
        };
        Ok(Some((title, verb)))
    }
}

fn priority(text: &str) -> Result<u8, String> {
    match strip_word(text, "p").unwrap_or(text).parse() {
        Ok(priority @ 0..=3) => Ok(priority),
        _ => Err(format!("{} is no priority; use P0, P1, P2 or P3", quoted(text))),
    }
}

fn plan_settings(cx: &Cx, offset: usize, text: Option<&str>) -> Found {
    let mut actions = matching(cx.behaviour.actions(cx, offset), text);
    actions.retain(|action| Command::Set.takes(action.id));
    if actions.is_empty() {
        return Err("there is no task at the cursor, and the plan has no such value to set".into());
    }
    Ok(actions)
}

/// The selected criteria, or the one at the cursor, or else each open one to choose from.
fn criteria(cx: &Cx, task: TaskIndex, lines: Span) -> Found {
    let selected = selection::tick_criteria(cx, task, lines).or(edits::criterion_action(cx, task, lines.end));
    let mut actions = Vec::from_iter(selected);
    if actions.is_empty() {
        for criterion in edits::open_criteria(cx, task) {
            let verb = Verb::Tick { criterion: format!(":{}", cx.line(criterion.span().start)) };
            let title = format!("Tick {}", quoted(&cx.text[criterion.wrapped_text()]));
            actions.extend(Action::of_verb(cx, &title, task, &verb));
        }
    }
    if actions.is_empty() {
        return Err(format!("{} has no open criterion", cx.name(task)));
    }
    Ok(actions)
}

fn renumbering(cx: &Cx) -> Result<Action, String> {
    if let Some(action) = renumber::action(cx) {
        return Ok(action);
    }
    renumber::decide(cx)?;
    Err("the ids are in order already".into())
}

/// The fields that a command line would have to give are left to be filled in.
fn addition(
    cx: &Cx,
    task: Option<TaskIndex>,
    command: Command,
    title: Option<&str>,
) -> Result<Action, String> {
    let relation = if command == Command::AddUnder { Relation::Under } else { Relation::After };
    let selector = match task {
        Some(task) => Selector::Item(format!(":{}", cx.line_of(task))),
        None if relation == Relation::Under => return Err("there is no task at the cursor".into()),
        None => Selector::Plan,
    };
    let title = title.unwrap_or(edits::UNWRITTEN_TITLE).to_owned();
    let summary = format!("Add {}", quoted(&title));
    let verb = Verb::Add(NewTask { title, relation, is_unwritten: true, ..NewTask::default() });
    let decision = operation::decide(cx, &Operation { selector, verb })?;
    Ok(Action::new(summary, decision.edits).with_id(ActionId::Verb(VerbKind::Add)))
}
