//! `planls hook` around an agent's tool calls.
#![cfg(unix)]

mod directory;
mod events;
mod faults;
mod honest_work;
mod with_git;

use crate::support::Project;

const TASKS: &str = "specs/001-cart/tasks.md";
const SPEC: &str = "specs/001-cart/spec.md";
const CART: &str = "\
# Tasks

## Phase 1: Setup

- [x] T001 Choose the database
- [x] T002 Sketch the checkout page

## Phase 2: Cart

- [ ] T003 Create src/cart.py with the totals (FR-001)
- [ ] T004 Reject expired coupons
  - Compare in UTC
- [ ] T005 Mail the receipt (depends on T003)
";
const COUPONS: &str = "- [ ] T004 Reject expired coupons\n  - Compare in UTC\n";
const CHANGE: &str = "openspec/changes/search/tasks.md";
const SEARCH: &str = "## 1. Search\n\n- [x] 1.1 Index the notes\n- [ ] 1.2 Rank the hits\n";

fn shop() -> Project {
    let project = Project::new(&[
        (TASKS, CART),
        (SPEC, "- **FR-001**: Show the total.\n- **FR-002**: Take coupons.\n"),
        (CHANGE, SEARCH),
        ("openspec/changes/search/proposal.md", "## Why\n"),
        ("fix_plan.md", "## Progress\n- [x] Log errors\n- [ ] Retry uploads\n\n## Completed\n"),
    ]);
    project.commit();
    project
}
