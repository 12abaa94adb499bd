//! The files that a task says it will write. Where its words leave a doubt, there are none.

use super::{Cx, TaskIndex};
use crate::syntax::inline::{self, CitedPath};
use crate::text::words::{folded, is_any_word, is_word};
use crate::text::{Span, SpanOf, lines_in};

const VERBS: [&str; 8] = ["create", "write", "add", "implement", "build", "define", "generate", "scaffold"];
/// What may stand between the verb and the file itself.
const FILLERS: [&str; 9] = ["a", "an", "the", "new", "empty", "file", "test", "module", "script"];
const REMOVALS: [&str; 12] = [
    "remove",
    "removed",
    "delete",
    "deleted",
    "rename",
    "renamed",
    "move",
    "moved",
    "merge",
    "merged",
    "temporary",
    "split",
];
/// They make a file one choice of several, or say that the task was settled without it.
const DOUBTS: [&str; 12] = [
    "or",
    "if",
    "optional",
    "optionally",
    "instead",
    "skipped",
    "superseded",
    "deferred",
    "unnecessary",
    "needed",
    "obsolete",
    "covered",
];
/// Behind one of these, a path is an example, or something that the finished program handles.
const TURNS: [&str; 14] = [
    "as",
    "like",
    "from",
    "per",
    "see",
    "that",
    "which",
    "when",
    "following",
    "matching",
    "e g",
    "one",
    "pattern",
    "to",
];
/// A program writes such files when it runs.
const DATA_EXTENSIONS: [&str; 9] = ["log", "db", "sqlite", "csv", "lock", "tmp", "txt", "json", "jsonl"];
const NO_FILES: [&str; 5] = ["endpoint", "route", "url", "entry", "support"];
const PLACEHOLDERS: [&str; 9] = ["XX", "xxx", "NNN", "YYYY", "timestamp", "TIMESTAMP", "path/to", "[", "("];
const LIBRARIES: [&str; 8] =
    ["node.js", "next.js", "vue.js", "nuxt.js", "react.js", "three.js", "chart.js", "express.js"];

/// The paths are slices of the plan's text.
pub fn of<'a>(cx: &Cx<'a>, index: TaskIndex) -> Vec<&'a str> {
    let task = cx.task(index);
    let mut paths = Vec::new();
    if task.node.is_none() {
        return paths;
    }
    let title = cx.raw_title(index);
    if has_word(title, &DOUBTS) || speaks_of_removal(title) {
        return paths;
    }
    paths.extend(in_title(title));
    for line in lines_in(cx.text, Span::new(task.wrapped_end.min(task.span.end), task.span.end)) {
        let is_own = cx.plan.task_at(line.start, cx.text) == Some(index);
        if is_own
            && !cx.doc.outline().is_verbatim(line.start)
            && let Some(path) = in_detail(line.text)
            && !paths.contains(&path)
        {
            paths.push(path);
        }
    }
    paths
}

pub fn speaks_of_removal(text: &str) -> bool {
    has_word(text, &REMOVALS)
}

/// `Create src/a.rs`, or `Write the parser in src/a.rs`.
fn in_title(title: &str) -> Option<&str> {
    let verb = title.split_whitespace().find(|word| !word.starts_with('['))?;
    if !is_any_word(&folded(verb), &VERBS) {
        return None;
    }
    let creates = is_word(&folded(verb), "create");
    let rest = &title[title.span_of(verb).end..];
    // Only the first sentence says what to do.
    let rest = rest.split(". ").next()?;
    for cited in inline::bare_paths(rest) {
        let span = rest.span_of(cited.whole);
        let (before, behind) = (&rest[..span.start], &rest[span.end..]);
        let is_in_brackets = before.matches('(').count() > before.matches(')').count();
        let following = folded(behind.split_whitespace().find(|word| *word != "`").unwrap_or_default());
        if is_in_brackets || !is_literal(cited) || is_any_word(&following, &NO_FILES) {
            continue;
        }
        let words = folded(before);
        let is_object = words.split_whitespace().all(|word| FILLERS.contains(&word));
        // `Add a.png to the manifest` writes no `a.png`.
        if is_object && creates && cited.is_surely_a_file() {
            return Some(cited.path);
        }
        if is_place(&words) && cited.path.contains('/') && !is_data(cited.path) {
            return Some(cited.path);
        }
    }
    None
}

/// Whether the folded `words` end as in `the parser in`, and not as in `as described in`.
fn is_place(words: &str) -> bool {
    let Some(what) = words.strip_suffix(" in").or(words.strip_suffix(" at")) else { return false };
    let is_participle = what.ends_with("ed") || what.ends_with("found") || what.ends_with("shown");
    !is_participle && !has_word(what, &TURNS)
}

/// `- Create: src/a.rs`, or `- File: src/a.rs (new)`.
fn in_detail(line: &str) -> Option<&str> {
    let cited = inline::bare_paths(line).next()?;
    let span = line.span_of(cited.whole);
    let (label, remark) = (folded(&line[..span.start]), folded(&line[span.end..]));
    let is_new = is_any_word(&label, &["create", "create file", "new file"])
        || (is_any_word(&label, &["file", "files"]) && is_any_word(&remark, &["new", "new file", "create"]));
    let is_sure = is_literal(cited) && cited.is_surely_a_file();
    if is_new && is_sure && !has_word(&remark, &DOUBTS) && !speaks_of_removal(&remark) {
        return Some(cited.path);
    }
    None
}

/// A path inside the project, written as it will be.
fn is_literal(cited: CitedPath) -> bool {
    let path = cited.path;
    let name = path.rsplit('/').next().unwrap_or(path);
    !path.starts_with('/')
        && !path.contains("..")
        && !PLACEHOLDERS.iter().any(|placeholder| path.contains(placeholder))
        && !is_any_word(name, &LIBRARIES)
}

fn is_data(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| DATA_EXTENSIONS.contains(&extension))
}

fn has_word(text: &str, words: &[&str]) -> bool {
    let text = format!(" {} ", folded(text));
    words.iter().any(|word| text.contains(&format!(" {word} ")))
}
