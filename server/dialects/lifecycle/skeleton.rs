//! A new plan, and the placeholders in it.

use std::path::Path;

use jiff::ZonedDateTime;

use crate::model::{Cx, Skeleton, TaskIndex};
use crate::syntax::{Document, Search, inline};
use crate::text::{Span, SpanOf};

const PHASE_NAME: &str = "<name>";
const TITLE: &str = "<title>";
const CRITERION: &str = "<what can be observed when it is done>";
const PROBLEM: &str = "<who needs this, and why>";
const REQUIREMENT: &str = "<what it must do>";

pub fn skeleton(slug: &str, title: &str, now: &ZonedDateTime) -> Skeleton {
    let root = Path::new("plans").join(slug);
    let tasks = format!(
        "<!-- PRD: plans/{slug}/prd.md -->
<!-- Last Updated: {today} -->
# Tasks: {title}

| Metric | Count |
|---|---|
| Total Tasks | 1 |
| Completed | 0 |

## Phase 1: {PHASE_NAME} (0/1 tasks complete)

- [ ] **1.1 {TITLE}** `[P1]` `[M]`
  - **Depends on**: None
  - **Requirements**: FR-1
  - **Acceptance Criteria**:
    - [ ] {CRITERION}
",
        today = now.date()
    );
    let prd = format!(
        "# PRD: {title}

## Problem

{PROBLEM}

## Requirements

- **FR-1**: {REQUIREMENT}
"
    );
    let files = vec![(root.join("tasks.md"), tasks), (root.join("prd.md"), prd)];
    Skeleton { root, folders: Vec::new(), files, ignored: None }
}

pub fn is_unwritten(cx: &Cx, task: TaskIndex) -> bool {
    cx.raw_title(task) == TITLE
}

/// All that is left of the skeleton in the task list.
pub fn placeholders_in_tasks(cx: &Cx) -> Vec<Span> {
    let mut spans = placeholders_in_prose(cx.doc);
    for group in &cx.plan.groups {
        let heading = &cx.text[group.name];
        let Some((_, rest)) = heading.split_once(": ") else { continue };
        let name = rest.split(" (").next().unwrap_or(rest);
        if name == PHASE_NAME {
            spans.push(cx.text.span_of(name));
        }
    }
    if has_placeholder(cx.doc, TITLE) {
        for task in cx.plan.tasks.keys().filter(|&task| is_unwritten(cx, task)) {
            spans.push(cx.task(task).title);
        }
    }
    spans
}

/// The placeholders that are too long to be anything else, unless they are quoted as code.
pub fn placeholders_in_prose(doc: &Document) -> Vec<Span> {
    let text = doc.as_str();
    let mut spans = Vec::new();
    for placeholder in [CRITERION, PROBLEM, REQUIREMENT] {
        if !has_placeholder(doc, placeholder) {
            continue;
        }
        for node in doc.nodes().iter().filter(|node| !node.kind.is_verbatim()) {
            let line = node.body();
            for at in inline::bare_matches(&text[line], placeholder) {
                spans.push(Span::new(line.start + at, line.start + at + placeholder.len()));
            }
        }
    }
    spans
}

fn has_placeholder(doc: &Document, placeholder: &str) -> bool {
    doc.matches::<AngleBrackets>().starts().iter().any(|&at| doc.as_str()[at..].starts_with(placeholder))
}

struct AngleBrackets;

impl Search for AngleBrackets {
    fn starts(lines: &str) -> Vec<usize> {
        memchr::memchr_iter(b'<', lines.as_bytes()).collect()
    }
}
