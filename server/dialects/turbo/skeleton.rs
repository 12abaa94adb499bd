//! What `planls new` writes.

use jiff::ZonedDateTime;

use crate::model::Skeleton;
use crate::syntax::{Document, inline};
use crate::text::{Span, lines};

const PLACEHOLDERS: [&str; 9] = [
    "<why this is needed>",
    "<something happens>",
    "<respond>",
    "<similar code, and what to reuse>",
    "**<title>**",
    "<what changes, in which file>",
    "<a check and its expected result>",
    "<a path in backticks>",
    "<why to read it>",
];

/// What is left of the skeleton, outside code.
pub fn placeholders(doc: &Document) -> Vec<Span> {
    let mut spans = Vec::new();
    for line in lines(doc.as_str()) {
        if !line.text.contains('<') || doc.outline().is_verbatim(line.start) {
            continue;
        }
        for placeholder in PLACEHOLDERS {
            for column in inline::bare_matches(line.text, placeholder) {
                let start = line.start + column;
                spans.push(Span::new(start, start + placeholder.len()));
            }
        }
    }
    spans
}

pub fn build(slug: &str, title: &str, _: &ZonedDateTime) -> Skeleton {
    let text = format!(
        "---
status: draft
---

# Plan: {title}

## Context

<why this is needed>

## Acceptance Criteria

- When <something happens>, the system shall <respond>.

## Pattern Survey

<similar code, and what to reuse>

## Implementation Steps

1. **<title>**
   - <what changes, in which file>

## Verification

- <a check and its expected result>

## Context Files

- <a path in backticks> — <why to read it>
"
    );
    Skeleton::file(format!(".turbo/plans/{slug}.md"), text)
}
