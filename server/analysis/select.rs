//! Finding the one item that an argument means.

use super::handle::Handle;
use super::near_miss;
use crate::model::{Cx, TaskIndex};
use crate::syntax::inline;
use crate::text::words::{is_word, pattern, plain, quoted, strip_word};

pub const MOST_CANDIDATES: usize = 20;

/// How a query names a task. Of several ways the last counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NamedBy {
    PieceOfText,
    PieceOfTitle,
    Title,
    Handle,
    Id,
    Line,
}

/// The tasks that a query names best. There is at least one.
pub struct Matches {
    pub named_by: NamedBy,
    pub tasks: Vec<TaskIndex>,
}

/// `query` is an id, a handle, a line as `:12`, a title, a piece of one, or what planls prints for a task.
/// `fits` breaks a tie between titles, such as for open items.
pub fn task(cx: &Cx, query: &str, fits: impl Fn(TaskIndex) -> bool) -> Result<TaskIndex, String> {
    let query = query.trim();
    let Some(Matches { named_by, mut tasks }) = matches(cx, query) else { return Err(no_match(cx, query)) };
    if named_by < NamedBy::Handle && tasks.iter().any(|&task| fits(task)) {
        tasks.retain(|&task| fits(task));
    }
    if named_by == NamedBy::Handle && tasks.iter().any(|&task| is_held(cx, task)) {
        tasks.retain(|&task| is_held(cx, task));
    }
    if let Some(held) = held_namesake(cx, query) {
        match tasks[..] {
            [other] if other != held => return Err(moved_line(cx, held, other)),
            _ => return Ok(held),
        }
    }
    match tasks[..] {
        [only] => Ok(only),
        _ => Err(ambiguity(cx, query, &tasks)),
    }
}

/// Of several tasks that a printed line names, the only one that the user holds.
fn held_namesake(cx: &Cx, query: &str) -> Option<TaskIndex> {
    let Matches { named_by, mut tasks } = by_name(cx, LineQuery::read(query)?.name)?;
    if named_by < NamedBy::Title || tasks.len() == 1 {
        return None;
    }
    tasks.retain(|&task| is_held(cx, task));
    if let [only] = tasks[..] { Some(only) } else { None }
}

/// Whether the user holds the task.
pub fn is_held(cx: &Cx, task: TaskIndex) -> bool {
    cx.holder(task).is_some_and(|holder| cx.may_end(&holder))
}

fn moved_line(cx: &Cx, held: TaskIndex, other: TaskIndex) -> String {
    let (held_line, other_line) = (cx.line_of(held), cx.line_of(other));
    format!(
        "you hold {} on line {held_line}, and line {other_line} has another task of that name. Lines may have \
         moved, so give the line alone: :{held_line} for yours, or :{other_line} for the other",
        cx.name(held)
    )
}

pub fn matches(cx: &Cx, query: &str) -> Option<Matches> {
    let query = query.trim();
    match LineQuery::read(query) {
        Some(line_query) => by_line(cx, &line_query),
        None => by_name(cx, query),
    }
}

/// `:12`, perhaps with the rest of the line that planls printed.
struct LineQuery<'a> {
    line: usize,
    name: &'a str,
}

impl<'a> LineQuery<'a> {
    fn read(query: &'a str) -> Option<Self> {
        let found = pattern!(r"^:([0-9]+)(?::[0-9]+)?(\s|$)").captures(query)?;
        // Remarks follow two spaces, which no printed title holds.
        let name = query[found[0].len()..].trim().split("  ").next()?;
        Some(Self { line: found[1].parse().ok()?, name })
    }
}

/// Lines move as others edit the file, so a name outranks the line in front of it.
fn by_line(cx: &Cx, query: &LineQuery) -> Option<Matches> {
    let on_line = cx.plan.tasks.position(|task| cx.line(task.span.start) == query.line);
    if query.name.is_empty() {
        return Some(Matches { named_by: NamedBy::Line, tasks: vec![on_line?] });
    }
    let mut found = by_name(cx, query.name)?;
    if let Some(task) = on_line
        && found.tasks.contains(&task)
    {
        found = Matches { named_by: NamedBy::Line, tasks: vec![task] };
    }
    Some(found)
}

fn by_name(cx: &Cx, query: &str) -> Option<Matches> {
    let id = strip_word(query, "task ").or(strip_word(query, "step ")).unwrap_or(query);
    let wanted = plain(query);
    if wanted.is_empty() {
        return None;
    }
    let handle = Handle::read(query);
    // An id that no task has must not match `1.2` inside some title.
    let may_be_piece = handle.is_none() && !looks_like_id(cx, id);
    for named_by in
        [NamedBy::Id, NamedBy::Handle, NamedBy::Title, NamedBy::PieceOfTitle, NamedBy::PieceOfText]
    {
        let tasks = tasks_where(cx, |task| match named_by {
            NamedBy::Id => !id.is_empty() && cx.task(task).id.eq_ignore_ascii_case(id),
            NamedBy::Handle => handle.is_some_and(|handle| handle == Handle::of(cx, task)),
            NamedBy::Title => is_whole_name(cx, task, &wanted),
            NamedBy::PieceOfTitle => may_be_piece && plain(&cx.unescaped_title(task)).contains(&wanted),
            _ => may_be_piece && plain(paragraph(cx, task)).contains(&wanted),
        });
        if !tasks.is_empty() {
            return Some(Matches { named_by, tasks });
        }
    }
    None
}

/// Whether `wanted` is the title, bare or as it is printed: `1.2 P0 Title`, `task 3 “Title”`, `“A long ti…”`.
fn is_whole_name(cx: &Cx, task: TaskIndex, wanted: &str) -> bool {
    let title = plain(&cx.unescaped_title(task));
    if title == wanted {
        return true;
    }
    let (noun, id) = (cx.place.dialect.task_noun, &cx.task(task).id);
    let behind_id = strip_word(wanted, &format!("{noun} {id} ")).or(strip_word(wanted, &format!("{id} ")));
    let mut rest = behind_id.unwrap_or(wanted);
    if let Some(priority) = cx.task(task).priority {
        rest = strip_word(rest, &format!("P{priority} ")).unwrap_or(rest);
    }
    rest = rest.strip_prefix('“').and_then(|inner| inner.strip_suffix('”')).unwrap_or(rest);
    match rest.strip_suffix('…') {
        Some(start) if !start.is_empty() => title.starts_with(start),
        _ => title == rest,
    }
}

fn no_match(cx: &Cx, query: &str) -> String {
    let mut message = format!("no task matches {}", quoted(query));
    let mut suggestion = near_miss::find(cx, query).map(|miss| miss.task);
    if let Some(LineQuery { line, name: "" }) = LineQuery::read(query) {
        message = format!("no task starts on line {line}");
        suggestion = cx.plan.tasks.keys().rfind(|&task| cx.line_of(task) < line);
    }
    if let Some(task) = suggestion {
        message += &format!("; did you mean this one?\n  {}", with_line(cx, task));
    }
    message
}

/// `:12  1.2 “Add the table”`, which can be passed back as a query.
pub fn with_line(cx: &Cx, task: TaskIndex) -> String {
    format!(":{}  {}", cx.line_of(task), cx.id_and_title(task))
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
        format!("{count} tasks match {}; name one by more of its title, or by its line:", quoted(query));
    for &task in candidates.iter().take(MOST_CANDIDATES) {
        message += &format!("\n  {}", with_line(cx, task));
    }
    message
}
