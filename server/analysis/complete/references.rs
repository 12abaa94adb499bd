//! Completes task ids and requirement labels.

use typed_index_collections::TiVec;

use super::{Completion, Cursor};
use crate::analysis::other_plans;
use crate::model::{Cx, Declaration, Requirements, Task, TaskIndex, WordKind};
use crate::text::words::{excerpt, is_listed, is_word, strip_word};
use crate::text::{Span, SpanOf};

/// A longer list is cut; the editor asks again as the user types.
const MOST: usize = 500;
/// How many bytes before the cursor a field's name may stand.
const LOOK_BACK: usize = 2000;
/// The words that may stand in front of a reference. `on` ends the name of a field.
const LEADING_WORDS: &str = "task tasks requirement requirements and or on";

/// `None` where the cursor is in no place for a reference.
pub fn at(cx: &Cx, cursor: &Cursor) -> Option<Vec<Completion>> {
    let task = cx.plan.task_at(cursor.offset, cx.text);
    let is_of_plan = task.is_none() && opens_field(&cursor.before.to_lowercase(), "depends on");
    if is_of_plan || is_in_field(cx, cursor, task, WordKind::IdField) {
        return Some(dependencies(cx, cursor, task));
    }
    let is_label_in_task = task.is_some() && starts_label(cx, cursor.word);
    if is_label_in_task || (is_in_field(cx, cursor, task, WordKind::LabelField) && !is_prose(cursor)) {
        return Some(labels(cx, cursor.word.trim_start_matches('_')));
    }
    None
}

fn is_in_field(cx: &Cx, cursor: &Cursor, task: Option<TaskIndex>, kind: WordKind) -> bool {
    let mut fields = cx.place.dialect.vocabulary.iter().filter(|word| word.kind == kind);
    if cx.viewed.is_markdown() {
        let start = cursor.before.floor_char_boundary(cursor.before.len().saturating_sub(LOOK_BACK));
        let head = cursor.before[start..].to_lowercase();
        return fields.any(|field| opens_field(&head, &field.text.to_lowercase()));
    }
    let Some(task) = task else { return false };
    let object = cx.text.get(cx.task(task).span.start..cursor.offset).unwrap_or_default();
    let is_in_string = cursor.before.ends_with(&format!("\"{}", cursor.word));
    is_in_string && fields.any(|field| opens_json_list(object, field.text))
}

/// `*name*`, `name:`, or a `(name …` that is not closed yet.
fn opens_field(head: &str, name: &str) -> bool {
    head.contains(&format!("*{name}*"))
        || head.contains(&format!("{name}:"))
        || head.rsplit_once(&format!("({name} ")).is_some_and(|(_, list)| !list.contains(')'))
}

fn opens_json_list(object: &str, key: &str) -> bool {
    let Some((_, list)) = object.rsplit_once(&format!("\"{key}\"")) else { return false };
    list.contains('[') && !list.contains(']')
}

/// Whether `word` is the letters of a label before a hyphen or a number. Alone, `US` may end a sentence.
fn starts_label(cx: &Cx, word: &str) -> bool {
    let Some((letters, _)) = word.split_once(|c: char| !c.is_alphabetic()) else { return false };
    cx.place.dialect.labels.contains(&letters)
}

/// Whether the typed word goes on with a sentence rather than with a list of references, as in `all of Phase 1`.
fn is_prose(cursor: &Cursor) -> bool {
    let mut words = cursor.before_word().trim_end().rsplit(|c: char| !c.is_alphanumeric());
    let previous = words.next().unwrap_or_default();
    let is_plain_word = !previous.is_empty() && previous.chars().all(char::is_alphabetic);
    !cursor.word.is_empty() && is_plain_word && !is_listed(&previous.to_lowercase(), LEADING_WORDS)
}

fn dependencies(cx: &Cx, cursor: &Cursor, task: Option<TaskIndex>) -> Vec<Completion> {
    let typed = cursor.word;
    let span = cx.text.span_of(typed);
    if let Some(other) = other_plans::named_before(cx, cursor.before_word()) {
        return ids(&other.cx(cx.facts), typed, span, |_| true);
    }
    if is_prose(cursor) {
        return Vec::new();
    }
    let mut completions = Vec::new();
    if let Some(task) = task {
        let excluded = excluded_ids(cx, task, span);
        completions = ids(cx, typed, span, |other| !excluded[other]);
    }
    let is_above_tasks = cx.plan.tasks.first().is_none_or(|first| cursor.offset < first.span.start);
    let is_behind_keyword = cursor.before_word().ends_with("Task ");
    if cx.viewed.is_markdown() && (task.is_some() || is_above_tasks) && !is_behind_keyword {
        completions.append(&mut other_plans::slugs(cx, typed));
    }
    completions
}

/// The task itself, what it already names, and what would close a cycle. `span` is being typed.
fn excluded_ids(cx: &Cx, task: TaskIndex, span: Span) -> TiVec<TaskIndex, bool> {
    let mut excluded = cx.plan.dependents(task);
    for dependency in cx.plan.dependencies_of(task) {
        if !dependency.span.touches(span.end)
            && let Some(named) = dependency.named()
        {
            excluded[named] = true;
        }
    }
    excluded
}

fn ids(cx: &Cx, typed: &str, span: Span, is_wanted: impl Fn(TaskIndex) -> bool) -> Vec<Completion> {
    if cx.plan.graph.find(typed).is_some() {
        return Vec::new();
    }
    let mut completions = Vec::new();
    for (index, other) in cx.plan.tasks.iter_enumerated() {
        if completions.len() == MOST {
            break;
        }
        if is_wanted(index) && can_be_named(other) && strip_word(&other.id, typed).is_some() {
            completions.push(Completion {
                kind: WordKind::IdField,
                label: other.id.to_string(),
                detail: excerpt(&cx.title(index)),
                span,
                text: other.id.to_string(),
            });
        }
    }
    completions
}

/// A task can be named by a written id, or by the number of its position.
fn can_be_named(task: &Task) -> bool {
    !task.id.is_empty() && (task.id_span.is_some() || task.id.starts_with(|c: char| c.is_ascii_digit()))
}

fn labels(cx: &Cx, typed: &str) -> Vec<Completion> {
    let Some(requirements) = cx.behaviour.requirements(cx) else { return Vec::new() };
    let mut completions = Vec::new();
    for declaration in requirements.declared.iter() {
        let label = requirements.spelling(declaration);
        if is_word(&label, typed) {
            return Vec::new();
        }
        if completions.len() < MOST && strip_word(&label, typed).is_some() {
            completions.push(Completion {
                kind: WordKind::LabelField,
                detail: wording(&requirements, declaration, &label),
                span: cx.text.span_of(typed),
                text: label.clone(),
                label,
            });
        }
    }
    completions
}

/// The requirement's text behind its label.
fn wording(requirements: &Requirements, declaration: &Declaration, label: &str) -> String {
    let body = &requirements.source.doc.as_str()[declaration.body];
    excerpt(body.trim_start_matches('*').trim_start_matches(label).trim_start_matches(['*', ':']))
}
