//! What is left unsettled around a feature's tasks.

use std::ops::RangeInclusive;

use crate::dialects::shared::locate::has_extension;
use crate::model::{Cx, name_of};
use crate::syntax::{Derived, Document, inline};
use crate::text::lines;
use crate::text::words::{counted, excerpt, has_listed_word, listed, split_digits};

const MARKER: &str = "[NEEDS CLARIFICATION";

pub fn of_feature(cx: &Cx) -> Vec<String> {
    let mut notes = Vec::new();
    if !cx.plan.tasks.is_empty() {
        notes.extend(["spec.md", "plan.md", "tasks.md"].iter().filter_map(|name| open_questions(cx, name)));
        notes.extend(open_checklists(cx));
    }
    notes.extend(shared_number(cx));
    notes
}

fn open_questions(cx: &Cx, name: &str) -> Option<String> {
    let questions = cx.beside(name)?.doc.derived::<Questions>();
    let first = questions.lines.first()?;
    let markers = counted(questions.lines.len(), "[NEEDS CLARIFICATION] marker");
    Some(format!("{name} still has {markers}, starting on line {first}; answer the open questions"))
}

struct Questions {
    lines: Vec<usize>,
}

impl Derived for Questions {
    fn derive(doc: &Document) -> Self {
        let mut found = Vec::new();
        if doc.as_str().contains(MARKER) {
            for (position, line) in lines(doc.as_str()).enumerate() {
                if asks(line.text) && !doc.outline().is_verbatim(line.end().saturating_sub(1)) {
                    found.push(position + 1);
                }
            }
        }
        Self { lines: found }
    }
}

/// The templates speak of the marker, and an answered question is often kept.
fn asks(line: &str) -> bool {
    const SPEAKING_OF_IT: &str = "marker markers mark marked no any all none zero items tag tags remain";
    const NO_QUESTIONS: [&str; 5] = [
        "specific question",
        "question]",
        "auth method not specified - email",
        "retention period not specified]",
        "none",
    ];
    const SETTLED: &str = "resolved answered clarified decided";
    let Some(start) = inline::bare_matches(line, MARKER).next() else { return false };
    let question = line[start + MARKER.len()..].trim_start_matches([':', ' ']);
    let is_bare = question.starts_with(']');
    let is_template = NO_QUESTIONS.iter().any(|words| question.starts_with(words))
        || (is_bare && has_listed_word(line, SPEAKING_OF_IT));
    !is_template && !line[..start].contains("~~") && !has_listed_word(line, SETTLED)
}

fn open_checklists(cx: &Cx) -> Option<String> {
    let files = cx.facts.files;
    let mut open = Vec::new();
    for path in files.list(&files.find(cx.place.home(), "checklists")?) {
        if has_extension(&path, "md")
            && let Some(doc) = files.read(&path)
        {
            let count = doc.nodes().iter().filter(|node| node.is_item() && node.mark.is_open()).count();
            if count > 0 {
                open.push(format!("{count} in checklists/{}", excerpt(&name_of(&path))));
            }
        }
    }
    let count = open.len();
    if count == 0 {
        None
    } else {
        Some(format!("The feature's checklists have unticked items: {}", listed(open, count)))
    }
}

/// Two branches that each start a feature take the same number.
fn shared_number(cx: &Cx) -> Option<String> {
    let own = &cx.place.root;
    let name = name_of(own);
    let number = feature_number(&name)?;
    let files = cx.facts.files;
    let mut others = Vec::new();
    for path in files.list(own.parent()?) {
        let other = name_of(&path);
        if other != name && feature_number(&other) == Some(number) && files.find(&path, "spec.md").is_some() {
            others.push(excerpt(&other));
        }
    }
    let count = others.len();
    if count == 0 {
        return None;
    }
    Some(format!(
        "This feature shares its number {number} with {}; give one of them an unused number",
        listed(others, count)
    ))
}

/// The `004` of `004-cart`. A date, and the parts `004a` or `004-1` of one feature, are none.
fn feature_number(name: &str) -> Option<&str> {
    const DIGITS: RangeInclusive<usize> = 3..=4;
    let (number, rest) = split_digits(name);
    let (part, behind_part) = split_digits(rest.strip_prefix('-')?);
    let is_part = !part.is_empty() && behind_part.starts_with('-');
    if DIGITS.contains(&number.len()) && !is_part { Some(number) } else { None }
}
