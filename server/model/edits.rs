//! Edits that any list of boxes shares, and the plumbing for adding and removing lines.

use super::{Action, Cx, Outcome, State, Task, TaskIndex, Verb};
use crate::syntax::{Node, NodeIndex, inline};
use crate::text::words::{counted, listed, one_line};
use crate::text::{Edit, Span, line_at, line_ending};

/// Sets boxes, and keeps the counters and the date of the last update true.
pub fn set_states(cx: &Cx, tasks: &[TaskIndex], state: State) -> Outcome {
    let dialect = cx.place.dialect;
    let Some(marker) = dialect.markers.iter().find(|marker| marker.state == state) else {
        return Err(format!("{} plans have no marker for a task that is {}", dialect.name, state.name()));
    };
    let changed: Vec<_> =
        tasks.iter().map(|&task| cx.task(task)).filter(|task| task.state != state).collect();
    let Some(first) = changed.first() else { return Ok(Vec::new()) };
    let mut edits: Vec<_> = changed
        .iter()
        .map(|task| replace_marker(cx.text, task.marker, &format!("[{}]", marker.sign)))
        .collect();
    edits.extend(changed.iter().filter_map(|task| keep_remark(cx.text, task)));
    // With tasks out of sight the numbers in the file may be truer than ours.
    let counters =
        cx.plan.counters.iter().filter(|_| cx.plan.hidden.is_empty() && cx.plan.conflicts.is_empty());
    for counter in counters.filter(|counter| counter.group.is_none() || counter.group == first.group) {
        let before = counter.counts(cx.plan);
        let after = changed
            .iter()
            .filter(|task| task.role != super::Role::Uncounted)
            .fold(before, |counts, task| counts.moved(task.state, state));
        if after.of(State::Unknown) == 0 || counter.measure == super::Measure::State(state) {
            edits.extend(counter.correction(cx.text, before, after));
        }
    }
    let today = cx.facts.now.date().to_string();
    let outdated =
        cx.plan.last_updated.filter(|date| cx.text[*date] != today && cx.plan.conflicts.is_empty());
    edits.extend(outdated.map(|date| Edit::replace(date, today)));
    Ok(edits)
}

/// A title that is glued to its box gets a space, or `[x](a)` would become a link.
pub fn replace_marker(text: &str, old: Span, new: &str) -> Edit {
    let is_glued = text[old.end..].starts_with(|c: char| !c.is_whitespace() && !matches!(c, '*' | '\\'));
    Edit::replace(
        old,
        if is_glued && !new.is_empty() && !old.is_empty() { format!("{new} ") } else { new.into() },
    )
}

/// Puts the words of a marker such as `[WIP: ask Bob]` behind the title, since the marker is about to go.
pub fn keep_remark(text: &str, task: &Task) -> Option<Edit> {
    let remark = text[task.marker].strip_suffix(']')?.split_once(':')?.1.trim();
    (task.state == State::Unknown && !remark.is_empty()).then(|| append_remark(task, remark))
}

pub fn append_remark(task: &Task, remark: &str) -> Edit {
    Edit::insert(task.title.end, format!(" ({remark})"))
}

/// The open boxes below a task that are not tasks themselves.
pub fn open_criteria<'a>(cx: &Cx<'a>, task: TaskIndex) -> impl Iterator<Item = &'a Node> {
    let below =
        if cx.task(task).open_criteria > 0 { cx.doc.outline().descendants(cx.node_index(task)) } else { &[] };
    let tasks = &cx.plan.tasks;
    let is_task =
        |node: &Node| tasks.binary_search_by_key(&node.span().start, |task| task.span.start).is_ok();
    below.iter().filter(move |node| node.is_item() && node.mark.is_open() && !is_task(node))
}

/// What must be ticked along with a task, in words.
pub fn open_parts(cx: &Cx, task: TaskIndex) -> Option<String> {
    match (cx.task(task).open_criteria as usize, cx.plan.open_subtasks(task).count()) {
        (0, 0) => None,
        (0, subtasks) => Some(counted(subtasks, "open sub-task")),
        (criteria, _) => Some(counted(criteria, "open criterion")),
    }
}

pub fn refuse_open_parts(cx: &Cx, task: TaskIndex, all: bool) -> Result<(), String> {
    let Some(parts) = open_parts(cx, task).filter(|_| !all) else { return Ok(()) };
    Err(format!("{} has {parts}; finish what is open, or pass --all to tick it too", cx.name(task)))
}

pub fn mark_done(cx: &Cx, task: TaskIndex, all: bool) -> Outcome {
    refuse_open_parts(cx, task, all)?;
    let tasks: Vec<TaskIndex> = std::iter::once(task).chain(cx.plan.open_subtasks(task)).collect();
    let mut edits = set_states(cx, &tasks, State::Done)?;
    edits.extend(open_criteria(cx, task).map(|node| replace_marker(cx.text, node.marker(), "[x]")));
    Ok(edits)
}

pub fn done_title(cx: &Cx, task: TaskIndex) -> String {
    open_parts(cx, task).map_or("Mark done".into(), |parts| format!("Mark done, ticking {parts}"))
}

pub fn apply_to_box(cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
    let state = cx.task(task).state;
    let set = |state| set_states(cx, &[task], state);
    match verb {
        Verb::Done { all, .. } => mark_done(cx, task, *all),
        Verb::Claim { .. } if matches!(state, State::Active | State::Done | State::Skipped) => {
            Err(format!("{} is already {}", cx.name(task), state.name()))
        }
        Verb::Claim { .. } => set(State::Active),
        Verb::Release if state != State::Active => Ok(Vec::new()),
        Verb::Release | Verb::Reopen => set(State::Open),
        Verb::Block { .. } => set(State::Blocked),
        Verb::Skip { .. } => set(State::Skipped),
        _ => Err(cx.unsupported(verb)),
    }
}

/// Mark done, start and reopen, where each applies.
pub fn box_actions(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    let is_done = cx.task(task).state == State::Done;
    let done = (!is_done).then(|| (done_title(cx, task), Verb::DONE));
    let verbs = done.into_iter().chain([("Start task".into(), Verb::START), ("Reopen".into(), Verb::Reopen)]);
    verbs.filter_map(|(title, verb)| Action::of_verb(cx, &title, task, &verb)).collect()
}

/// `1.2, 1.3 and 4 more`.
pub fn names(cx: &Cx, tasks: &[TaskIndex]) -> String {
    listed(tasks.iter().map(|&task| cx.short_name(task)), tasks.len())
}

/// Text from an argument, made one line that opens no marker, comment or other block, nor a tag
/// that starts as one of `reserved_tags`.
pub fn escape_argument(argument: &str, reserved_tags: &[&str]) -> String {
    let line = one_line(argument);
    let mut escapes: Vec<usize> = inline::bare_matches(&line, "<!--").collect();
    let is_tag = |at: &usize| {
        reserved_tags.iter().any(|tag| crate::text::words::strip_word(&line[*at..], tag).is_some())
    };
    escapes.extend(inline::bare_matches(&line, "[").filter(is_tag));
    let opens_block =
        ["[", "=", "`[", "```", "~~~", "--", "**-", "___"].iter().any(|opener| line.starts_with(opener));
    let is_link = line.starts_with('[') && crate::syntax::marker(&line).is_none();
    let is_ruler = !line.is_empty() && line.chars().all(|c| matches!(c, '-' | '*' | ' '));
    escapes.extend((is_ruler || (opens_block && !is_link)).then_some(0));
    escapes.sort_unstable();
    escapes.dedup();
    crate::text::apply(&line, escapes.into_iter().map(|at| Edit::insert(at, "\\")).collect())
}

/// Inserts whole lines, each given with `\n`, at the start of a line or the end of the text.
pub fn insert_lines(text: &str, offset: usize, lines: &str) -> Edit {
    let ending = line_ending(text);
    let lines = if ending == "\n" { lines.to_owned() } else { lines.replace('\n', ending) };
    let before = text[..offset].trim_start_matches(crate::text::BOM);
    if before.is_empty() || before.ends_with(['\n', '\r']) {
        Edit::insert(offset, lines)
    } else {
        Edit::insert(offset, format!("{ending}{}", lines.strip_suffix(ending).unwrap_or(&lines)))
    }
}

/// Deletes whole lines. A text without a final line end stays without.
pub fn delete_lines(text: &str, lines: Span) -> Edit {
    let unended = lines.end == text.len()
        && !text.ends_with(['\n', '\r'])
        && text[..lines.start].ends_with(['\n', '\r']);
    Edit::delete(if unended { Span::new(line_at(text, lines.start - 1).end(), lines.end) } else { lines })
}

/// The indentation and bullet for a new line below the item at `index`, like those it has.
pub fn child_prefix(cx: &Cx, index: NodeIndex) -> String {
    let node = &cx.doc.nodes()[index];
    let sign = |node: &Node| {
        cx.text[node.bullet()].chars().next().filter(|sign| "-*+".contains(*sign)).unwrap_or('-')
    };
    match cx.doc.outline().children(index).next() {
        Some(child) => format!("{}{} ", &cx.text[child.indent()], sign(child)),
        None => {
            format!("{}{}{} ", &cx.text[node.indent()], " ".repeat(node.bullet().len().max(2)), sign(node))
        }
    }
}

/// Adds `lines` as the last sub-bullets of a task.
pub fn append_children(cx: &Cx, task: TaskIndex, lines: &[String]) -> Edit {
    let prefix = child_prefix(cx, cx.node_index(task));
    let lines: String = lines.iter().map(|line| format!("{prefix}{line}\n")).collect();
    insert_lines(cx.text, cx.task(task).span.end, &lines)
}

/// The sub-bullet of a task that has one of these field names.
pub fn field<'a>(cx: &Cx<'a>, task: TaskIndex, names: &[&str]) -> Option<&'a Node> {
    let named = |node: &&Node| {
        node.field_name().is_some_and(|name| crate::text::words::is_any_word(&cx.text[name], names))
    };
    cx.doc.outline().children(cx.node_index(task)).find(named)
}
