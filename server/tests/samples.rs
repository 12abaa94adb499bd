//! A small plan of each dialect.

use indoc::indoc;

use super::fixture::{Fixture, file};

pub const PLAN: &str = include_str!("../../docs/demo/plans/note-search/tasks.md");
pub const PRD: &str = include_str!("../../docs/demo/plans/note-search/prd.md");
pub const TRACKER: &str = include_str!("../../docs/demo/fix_plan.md");

pub fn samples() -> Vec<Fixture> {
    vec![
        file("plans/note-search/tasks.md", PLAN).beside("prd.md", PRD),
        file("fix_plan.md", TRACKER),
        file("fix_plan.md", RALPH),
        file(".kiro/specs/k/tasks.md", KIRO).beside("requirements.md", "### Requirement 1\n1. WHEN a\n"),
        file("specs/001-s/tasks.md", SPEC_KIT),
        file("openspec/changes/c/tasks.md", OPENSPEC),
        file(".ac/plans/p/plan.md", AC),
        file(".turbo/plans/p.md", TURBO),
        file("docs/superpowers/plans/p.md", SUPERPOWERS),
        file("docs/plans/p.md", RALPHEX),
        file("task_plan.md", PLANNING_WITH_FILES),
        file("conductor/tracks/t/plan.md", CONDUCTOR),
        file(".spec-workflow/specs/s/tasks.md", SPEC_WORKFLOW).beside("requirements.md", "### REQ-1: A\n"),
        file("TASKS.md", TASKS_MD),
        file("IMPLEMENTATION_PLAN.md", IMPLEMENTATION_PLAN),
        file("specs/002-h/tasks.md", SPEC_KIT_HEADINGS),
    ]
}

const KIRO: &str = indoc! {"
    # Plan
    - [ ] 1. A
      - [-] 1.1 B
        - _Requirements: 1.1, 4.4_
      - [ ]* 1.2 C
    - [x] 2. D
"};

const AC: &str = indoc! {"
    # Plan: P
    **Steps**: 2
    **Waves**: 1
    ## Steps
    ### Wave 1
    - [ ] **Step 1**: A
      - **Type**: code
      - **Tier**: mid
      - **Done when**: b
"};

const RALPH: &str = indoc! {"
    # Fix
    ## High Priority
    - [ ] A
      - [x] B
    ## Low Priority
    - [ ] C
    ## Completed
    - [x] D
"};

const SPEC_KIT: &str = indoc! {"
    ## Phase 1
    - [X] T001 A
    - [ ] T002 [P] B (depends on T001, T007)
"};

const OPENSPEC: &str = indoc! {"
    ## 1. G
    - [x] 1.1 A
      - [ ] 1.1.1 B
    - [ ] 2.1 C
"};

const TURBO: &str = indoc! {"
    ---
    status: ready
    ---
    # P
    ## Implementation Steps
    1. **A**
    ## Context Files
    - `src/a.rs` — b
"};

const SUPERPOWERS: &str = indoc! {"
    # P
    ### Task 1: A
    - [x] **Step 1: a**
    ### Task 2: B
    - [ ] **Step 1: b**

    Text

    - [ ] c
"};

const RALPHEX: &str = indoc! {"
    # P
    ## Goals
    - [ ] g
    ### Task 1: A
    - [x] a
    ### Iteration 2: B
    - [ ] b
"};

const PLANNING_WITH_FILES: &str = indoc! {"
    # P
    ### Phase 1: A
    - [ ] a
    - **Status:** complete
    ### Phase 2: B
    - [ ] b
    - **Status:** pending
"};

const CONDUCTOR: &str = indoc! {"
    ## Phase 1
    - [x] Task: A 1a2b3c4
    - [~] Task: B
      - [x] C
      - [ ] D
    - [ ] Task: E
"};

const SPEC_WORKFLOW: &str = indoc! {"
    - [~] 1. A
      - _Blocked: no key_
    - [-] 2. B
    - [ ] 3. C
      - _Requirements: REQ-1_
"};

const TASKS_MD: &str = indoc! {"
    ## P0
    - [ ] A (@ann)
      - **ID**: a
    ## P1
    - [ ] B
      - **Blocked by**: a
    - [ ] C
      - **Blocked by**: gone
"};

const IMPLEMENTATION_PLAN: &str = indoc! {"
    # Plan
    ## Priority 1
    - [x] A
    - [ ] B
"};

const SPEC_KIT_HEADINGS: &str = indoc! {"
    ## Phase 1
    ### T001: A ✅
    ### T002: B
    - [ ] b
"};
