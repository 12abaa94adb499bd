use super::LifecycleCx;
use super::fields::{self, Field};
use crate::model::edits::{self, append_children, delete_lines, escape_argument, set_states};
use crate::model::{Action, ActionId, Outcome, State, Verb};
use crate::syntax::Mark;
use crate::text::{Edit, Span, SpanOf};

pub const EFFORTS: [&str; 4] = ["S", "M", "L", "XL"];

pub fn apply(cx: &LifecycleCx, task: usize, verb: &Verb) -> Outcome {
    let mut changes = match verb {
        Verb::Set { name, .. } if name != "effort" => return Err(super::ONLY_EFFORT.into()),
        Verb::Set { value, .. } if EFFORTS.contains(&value.as_str()) => {
            return Ok(set_effort(cx, task, value));
        }
        Verb::Set { .. } => return Err(format!("the effort is one of {}", EFFORTS.join(", "))),
        Verb::Priority(priority @ 0..=2) => return Ok(set_priority(cx, task, *priority)),
        Verb::Priority(_) | Verb::Block { priority: Some(3..), .. } => {
            return Err("priorities in a task list run from P0 to P2".into());
        }
        Verb::Block { waits_on: Some(_), .. } => {
            return Err("--reason is for trackers; give the cause with --note".into());
        }
        Verb::Block { note, priority, .. } => {
            let priority = priority.iter().flat_map(|&priority| set_priority(cx, task, priority));
            priority.chain(explain(cx, task, State::Blocked, note.as_deref())?).collect()
        }
        Verb::Skip { note } => explain(cx, task, State::Skipped, Some(note))?,
        _ => edits::apply_to_box(cx, task, verb)?,
    };
    let state = cx.task(task).state;
    let leaves_state = changes.iter().any(|edit| edit.span == cx.task(task).marker);
    // A reason that was written stays as history; one that was never filled in goes.
    let unfilled = Field::explaining(state)
        .and_then(|field| fields::find(cx, task, field))
        .filter(|node| leaves_state && node.field_value(cx.text).is_empty());
    if let Some(node) = unfilled {
        let appends = changes.iter().any(|edit| edit.span == Span::at(node.span().end));
        changes.push(if appends && cx.text[node.span()].ends_with(['\n', '\r']) {
            Edit::delete(node.span())
        } else {
            delete_lines(cx.text, node.span())
        });
    }
    Ok(changes)
}

/// Sets a state that needs a reason. An empty `note` leaves the field to be filled in.
fn explain(cx: &LifecycleCx, task: usize, state: State, note: Option<&str>) -> Outcome {
    let field = if state == State::Blocked { Field::Blocked } else { Field::Skipped };
    let mut changes = set_states(cx, &[task], state)?;
    let written = fields::find(cx, task, field).map(|node| (node, node.field_value(cx.text)));
    match (written, note.map(|note| escape_argument(note, &[]))) {
        (None | Some((_, "")), None) => {
            return Err(format!("a task that is {} needs a reason; give it with --note", state.name()));
        }
        (None, Some(note)) => changes.push(add_field(cx, task, field, &note)),
        (Some((node, "")), Some(note)) if !note.is_empty() => {
            changes.push(Edit::insert(node.text().end, format!(" {note}")))
        }
        (Some((node, old)), Some(note)) if !old.contains(&note) => {
            let end =
                if node.descendant_count() == 0 { cx.text.span_of(old).end } else { node.wrapped_text().end };
            changes.push(Edit::insert(end, format!("; {note}")));
        }
        _ => {}
    }
    Ok(changes)
}

pub fn add_field(cx: &LifecycleCx, task: usize, field: Field, value: &str) -> Edit {
    append_children(cx, task, &[format!("**{}**: {value}", field.names()[0])])
}

pub fn set_priority(cx: &LifecycleCx, task: usize, priority: u8) -> Vec<Edit> {
    let sheet = fields::sheet(cx, task);
    match (sheet.priority, sheet.effort) {
        (None, Some(effort)) => {
            let ticks = if cx.text[..effort.start].ends_with('`') { "`" } else { "" };
            vec![Edit::insert(effort.start, format!("[P{priority}]{ticks} {ticks}"))]
        }
        (old, _) => set_tag(cx, task, old, &format!("P{priority}")),
    }
}

pub fn set_effort(cx: &LifecycleCx, task: usize, effort: &str) -> Vec<Edit> {
    set_tag(cx, task, fields::sheet(cx, task).effort, effort)
}

fn set_tag(cx: &LifecycleCx, task: usize, old: Option<Span>, tag: &str) -> Vec<Edit> {
    match (old, format!("[{tag}]")) {
        (Some(old), tag) if cx.text[old] == tag => Vec::new(),
        (Some(old), tag) => vec![Edit::replace(old, tag)],
        (None, tag) => vec![Edit::insert(cx.node(task).wrapped_text().end, format!(" `{tag}`"))],
    }
}

pub fn priority_actions(cx: &LifecycleCx, task: usize) -> impl Iterator<Item = Action> {
    (0..=2).filter_map(move |priority| {
        Action::of_verb(cx, &format!("Set priority P{priority}"), task, &Verb::Priority(priority))
    })
}

pub fn effort_actions(cx: &LifecycleCx, task: usize) -> impl Iterator<Item = Action> {
    EFFORTS.iter().filter_map(move |effort| {
        Action::of_verb(cx, &format!("Set effort {effort}"), task, &Verb::set("effort", effort))
    })
}

pub fn actions(cx: &LifecycleCx, offset: usize) -> Vec<Action> {
    let Some(task) = cx.plan.task_at(offset, cx.text) else { return Vec::new() };
    let mut actions: Vec<Action> =
        criterion_action(cx, task, offset).into_iter().chain(edits::box_actions(cx, task)).collect();
    let state = cx.task(task).state;
    if !state.is_finished() {
        let block = Verb::Block { note: Some(String::new()), priority: None, waits_on: None };
        actions.extend(Action::of_verb(cx, "Block", task, &block));
        actions.extend(Action::of_verb(cx, "Skip", task, &Verb::Skip { note: String::new() }));
        actions.extend(priority_actions(cx, task));
    }
    // The rarer edits stand only on the task's own line, to keep the menu short.
    let is_on_title = offset <= cx.node(task).text().end;
    actions.extend(effort_actions(cx, task).filter(|_| is_on_title && !state.is_finished()));
    if cx.task(task).id_span.is_none() && is_on_title {
        actions.extend(
            Action::of_outcome("Write ids into all titles", Ok(write_ids(cx)))
                .map(|action| action.with_id(ActionId::WriteIds)),
        );
    }
    actions
}

fn criterion_action(cx: &LifecycleCx, task: usize, offset: usize) -> Option<Action> {
    let below = cx.doc.outline().descendants(cx.node_index(task));
    let node = below.iter().rfind(|node| {
        node.is_item()
            && node.mark != Mark::None
            && node.span().start <= offset
            && offset <= node.wrapped_text().end
    })?;
    let (title, marker) = match node.mark {
        mark if mark.is_open() => ("Tick criterion", "[x]"),
        mark if mark.is_ticked() => ("Untick criterion", "[ ]"),
        _ => return None,
    };
    Some(
        Action::new(title, vec![edits::replace_marker(cx.text, node.marker(), marker)])
            .with_id(ActionId::Criterion),
    )
}

/// Writes each positional id into its title, so that inserting a task shifts no dependency.
fn write_ids(cx: &LifecycleCx) -> Vec<Edit> {
    let positional = cx
        .plan
        .tasks
        .iter()
        .filter(|task| task.id_span.is_none() && !task.id.starts_with('L') && !task.title.is_empty());
    positional.map(|task| Edit::insert(task.title.start, format!("{} ", task.id))).collect()
}
