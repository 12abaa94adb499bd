//! The files that a task says it will write. Where its words leave a doubt, there are none.

use super::{Cx, TaskIndex};
use crate::syntax::inline::{self, CitedPath};
use crate::text::words::{folded, has_listed_word, is_any_word, is_listed, pattern};
use crate::text::{Span, SpanOf, lines_in};

const VERBS: &str = "create write add implement build define generate scaffold";
/// What may stand between the verb and the file itself.
const FILLERS: &str = "a an the new empty file test module script";
const REMOVALS: &str = "remove removed delete deleted rename renamed move moved merge merged temporary split";
/// These words make a file one choice of several, or say that the task was settled without it.
const HEDGES: &str =
    "or if optional optionally instead skipped superseded deferred unnecessary needed obsolete covered";
/// Behind one of these, a path is an example, or something that the finished program handles.
const DIGRESSIONS: &str = "as like from per see that which when following matching one pattern to";
/// A program writes such files when it runs.
const DATA_EXTENSIONS: &str = "log db sqlite csv lock tmp txt json jsonl";
/// In front of one of these, a path names something else than a file, as in `the api/cart.json endpoint`.
const OTHER_NOUNS: &str = "endpoint route url entry support";
/// Behind a path, one of these starts to say what the file is like.
const DESCRIPTIONS: &str = "with for that which test tests unit";
/// Behind `to`, one of these says what the file is for, and not which list it joins.
const PURPOSES: &str = "cover verify assert prove check validate ensure confirm exercise hold provide define expose \
    handle describe explain";
/// Unlike `covering`, these are nouns, as in `Add config/a.toml parsing`.
const ACTIVITIES: &str = "parsing loading handling reading writing caching linting logging routing mapping setting \
    processing tracking watching rendering checking during string";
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
    if has_listed_word(title, HEDGES) || speaks_of_removal(title) {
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
    has_listed_word(text, REMOVALS)
}

/// `Create src/a.rs`, or `Write the parser in src/a.rs`.
fn in_title(title: &str) -> Option<&str> {
    let labels = pattern!(r"^(?:[\s*`:—-]|\[[^\]]*\]|[A-Z]{0,4}-?[0-9][\w.]*)*").find(title)?;
    let first_word = title[labels.end()..].split_whitespace().next()?;
    let verb = folded(first_word);
    if !is_listed(&verb, VERBS) {
        return None;
    }
    // Only the first sentence says what to do.
    let sentence = title[title.span_of(first_word).end..].split(". ").next()?;
    for cited in inline::bare_paths(sentence) {
        let span = sentence.span_of(cited.whole);
        let before = &sentence[..span.start];
        if is_in_brackets(before) || starts_with_other_noun(&sentence[span.end..]) || !is_literal(cited) {
            continue;
        }
        let words = folded(before);
        let is_object = words.split_whitespace().all(|word| is_listed(word, FILLERS));
        if is_object && cited.is_surely_a_file() && makes_object(&verb, cited.path, &sentence[span.end..]) {
            return Some(cited.path);
        }
        if is_place(&words) && cited.path.contains('/') && !is_data(cited.path) {
            return Some(cited.path);
        }
    }
    None
}

/// Whether the verb makes the file that follows it. `Add a.png to the manifest` writes no `a.png`.
fn makes_object(verb: &str, path: &str, behind_path: &str) -> bool {
    if verb == "create" {
        return true;
    }
    // A build's product, or what a program writes as it runs, need not be in the checkout.
    if !is_listed(verb, "add write implement") || (verb != "add" && is_data(path)) {
        return false;
    }
    // More files may be listed before the words that say what becomes of all of them.
    let remark = pattern!(
        r"^`?\**(?:(?:,? and|,| \+) (?:`[^`]*`|\S*[./]\w+))*(?: (?:file|module|script)\b)?(?: \([^)]*\))?"
    )
    .replace(behind_path, "");
    let starts_description = pattern!(r"^\s*([.:;(—–]|- |$)").is_match(&remark);
    let words = folded(&remark);
    let first_word = words.split(' ').next().unwrap_or_default();
    if pattern!(r"\bto (\S+ ){0,3}(\S*ignore|manifest|\S*list)\b").is_match(&words) {
        return false;
    }
    let is_next_step = first_word == "and" && !has_listed_word(&words, "to into in");
    if is_next_step || starts_description || is_listed(first_word, DESCRIPTIONS) {
        return true;
    }
    match words.strip_prefix("to ") {
        Some(purpose) => is_purpose(purpose),
        None => first_word.ends_with("ing") && !is_listed(first_word, ACTIVITIES),
    }
}

/// `to test the parser` is a purpose, and `to test fixtures` a place.
fn is_purpose(words: &str) -> bool {
    let first_word = words.split(' ').next().unwrap_or_default();
    is_listed(first_word, PURPOSES) || words.starts_with("test the ") || words.starts_with("test that ")
}

fn is_in_brackets(before: &str) -> bool {
    before.matches('(').count() > before.matches(')').count()
}

fn starts_with_other_noun(behind_path: &str) -> bool {
    let next_word = behind_path.split_whitespace().find(|word| *word != "`");
    next_word.is_some_and(|word| is_listed(&folded(word), OTHER_NOUNS))
}

/// Whether the folded `words` end as in `the parser in`, and not as in `as described in`.
fn is_place(words: &str) -> bool {
    let Some(what) = words.strip_suffix(" in").or(words.strip_suffix(" at")) else { return false };
    let is_participle = what.ends_with("ed") || what.ends_with("found") || what.ends_with("shown");
    let is_example = format!(" {what} ").contains(" e g ");
    !is_participle && !is_example && !has_listed_word(what, DIGRESSIONS)
}

/// `- Create: src/a.rs`, or `- File: src/a.rs (new)`.
fn in_detail(line: &str) -> Option<&str> {
    let cited = inline::bare_paths(line).next()?;
    let span = line.span_of(cited.whole);
    let (label, remark) = (folded(&line[..span.start]), folded(&line[span.end..]));
    let is_new = is_any_word(&label, &["create", "create file", "new file"])
        || (is_any_word(&label, &["file", "files"]) && is_any_word(&remark, &["new", "new file", "create"]));
    let is_sure = is_literal(cited) && cited.is_surely_a_file();
    if is_new && is_sure && !has_listed_word(&remark, HEDGES) && !speaks_of_removal(&remark) {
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
    path.rsplit_once('.').is_some_and(|(_, extension)| is_listed(extension, DATA_EXTENSIONS))
}
