//! What `planls new` writes.

use jiff::ZonedDateTime;

use crate::model::Skeleton;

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
