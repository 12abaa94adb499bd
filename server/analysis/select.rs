//! Finding the one item that an argument means.

use crate::model::Cx;
use crate::text::words::{one_line, quoted, strip_word};

const MOST_CANDIDATES: usize = 20;

/// `query` is an id, a line as `:12`, a title or a piece of one. `fits` breaks a tie, such as for open items.
pub fn task(cx: &Cx, query: &str, fits: impl Fn(usize) -> bool) -> Result<usize, String> {
    let tasks = || 0..cx.plan.tasks.len();
    let query = query.trim();
    if let Some(line) = query.strip_prefix(':').and_then(|line| line.parse::<usize>().ok()) {
        return tasks()
            .find(|&task| cx.line(cx.task(task).span.start) == line)
            .ok_or(format!("no item starts on line {line}"));
    }
    let id = ["task ", "step "].iter().find_map(|word| strip_word(query, word)).unwrap_or(query);
    let plain = |text: &str| one_line(&text.replace(['*', '`', '\\'], "")).to_lowercase();
    let wanted = plain(query);
    let titles: Vec<String> = tasks().map(|task| plain(cx.raw_title(task))).collect();
    // An id that no task has must not match `1.2` inside some title.
    let looks_like_id = crate::syntax::inline::dotted_number(id.trim_start_matches('T'))
        .is_some_and(|number| number.len() + 1 >= id.len())
        && cx.plan.tasks.iter().any(|task| !task.id.is_empty());
    let tests: [&dyn Fn(usize) -> bool; 4] = [
        &|task| cx.task(task).id.eq_ignore_ascii_case(id),
        &|task| titles[task] == wanted,
        &|task| !looks_like_id && titles[task].contains(&wanted),
        &|task| {
            !looks_like_id
                && cx.task(task).node.is_some()
                && plain(&cx.text[cx.node(task).wrapped_text()]).contains(&wanted)
        },
    ];
    let found = tests
        .iter()
        .filter(|_| !wanted.is_empty())
        .map(|test| tasks().filter(|&task| test(task)).collect::<Vec<_>>())
        .enumerate()
        .find(|(_, found)| !found.is_empty());
    let Some((test, mut candidates)) = found else {
        return Err(format!("no item matches {}", quoted(query)));
    };
    if test > 0 && candidates.iter().any(|&task| fits(task)) {
        candidates.retain(|&task| fits(task));
    }
    match candidates[..] {
        [only] => Ok(only),
        _ => {
            let line =
                |&task: &usize| format!("\n  :{}  {}", cx.line(cx.task(task).span.start), cx.name(task));
            let list: String = candidates.iter().take(MOST_CANDIDATES).map(line).collect();
            Err(format!(
                "{} items match {}; name one by more of its title, or by its line:{list}",
                candidates.len(),
                quoted(query)
            ))
        }
    }
}
