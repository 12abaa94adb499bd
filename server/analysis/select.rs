//! Finding the one item that an argument means.

use crate::model::{Cx, TaskIndex};
use crate::syntax::inline;
use crate::text::words::{is_word, one_line, quoted, strip_word};

const MOST_CANDIDATES: usize = 20;

/// `query` is an id, a line as `:12`, a title or a piece of one. `fits` breaks a tie, such as for open items.
pub fn task(cx: &Cx, query: &str, fits: impl Fn(TaskIndex) -> bool) -> Result<TaskIndex, String> {
    let query = query.trim();
    if let Some(line) = query.strip_prefix(':')
        && let Ok(line) = line.parse::<usize>()
    {
        let task = cx.plan.tasks.position(|task| cx.line(task.span.start) == line);
        return task.ok_or(format!("no item starts on line {line}"));
    }
    let id = strip_word(query, "task ").or(strip_word(query, "step ")).unwrap_or(query);
    let mut candidates = tasks_where(cx, |task| !id.is_empty() && cx.task(task).id.eq_ignore_ascii_case(id));
    if candidates.is_empty() {
        // An id that no task has must not match `1.2` inside some title.
        candidates = by_title(cx, &plain(query), !looks_like_id(cx, id));
        if candidates.iter().any(|&task| fits(task)) {
            candidates.retain(|&task| fits(task));
        }
    }
    match candidates[..] {
        [] => Err(format!("no item matches {}", quoted(query))),
        [only] => Ok(only),
        _ => Err(ambiguity(cx, query, &candidates)),
    }
}

/// The tasks with this title; else those that have it as a piece of their title; else of their text.
fn by_title(cx: &Cx, wanted: &str, may_be_piece: bool) -> Vec<TaskIndex> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let mut found = tasks_where(cx, |task| plain(cx.raw_title(task)) == wanted);
    if found.is_empty() && may_be_piece {
        found = tasks_where(cx, |task| plain(cx.raw_title(task)).contains(wanted));
    }
    if found.is_empty() && may_be_piece {
        found = tasks_where(cx, |task| plain(paragraph(cx, task)).contains(wanted));
    }
    found
}

fn tasks_where(cx: &Cx, test: impl Fn(TaskIndex) -> bool) -> Vec<TaskIndex> {
    cx.plan.tasks.keys().filter(|&task| test(task)).collect()
}

/// The title with the tags around it. Empty for a task in JSON.
fn paragraph<'a>(cx: &Cx<'a>, task: TaskIndex) -> &'a str {
    match cx.task(task).node {
        Some(node) => &cx.text[cx.doc.nodes()[node].wrapped_text()],
        None => "",
    }
}

/// As someone would type it: in lower case, on one line and without markup.
fn plain(text: &str) -> String {
    one_line(&text.replace(['*', '`', '\\'], "")).to_lowercase()
}

/// Whether `query` is a number, bare or behind the letters that this plan's ids start with.
fn looks_like_id(cx: &Cx, query: &str) -> bool {
    let letters = letters_in_front(query);
    let number = query[letters.len()..].trim_end_matches(['.', ')', ':']);
    if inline::dotted_number(number) != Some(number) {
        return false;
    }
    if letters.is_empty() {
        return cx.plan.tasks.iter().any(|task| !task.id.is_empty());
    }
    cx.plan.tasks.iter().any(|task| task.id_span.is_some() && is_word(letters_in_front(&task.id), letters))
}

fn letters_in_front(id: &str) -> &str {
    &id[..id.bytes().take_while(u8::is_ascii_alphabetic).count()]
}

fn ambiguity(cx: &Cx, query: &str, candidates: &[TaskIndex]) -> String {
    let count = candidates.len();
    let mut message =
        format!("{count} items match {}; name one by more of its title, or by its line:", quoted(query));
    for &task in candidates.iter().take(MOST_CANDIDATES) {
        message += &format!("\n  :{}  {}", cx.line(cx.task(task).span.start), cx.name(task));
    }
    message
}
