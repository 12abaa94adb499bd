//! A new plan.

use std::path::Path;

use jiff::ZonedDateTime;

use crate::model::Skeleton;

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

## Phase 1: <name> (0/1 tasks complete)

- [ ] **1.1 <title>** `[P1]` `[M]`
  - **Depends on**: None
  - **Requirements**: FR-1
  - **Acceptance Criteria**:
    - [ ] <what can be observed when it is done>
",
        today = now.date()
    );
    let prd = format!(
        "# PRD: {title}

## Problem

<who needs this, and why>

## Requirements

- **FR-1**: <what it must do>
"
    );
    let files = vec![(root.join("tasks.md"), tasks), (root.join("prd.md"), prd)];
    Skeleton { root, folders: Vec::new(), files, ignored: None }
}
