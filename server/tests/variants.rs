//! A file as people really save it gives the same result as a clean one, or a finding that names the cause.

use super::fixture::{Fixture, file};
use crate::model::Verb;

const PLAN: &str = include_str!("../../docs/demo/plans/note-search/tasks.md");
const PRD: &str = include_str!("../../docs/demo/plans/note-search/prd.md");
const TRACKER: &str = include_str!("../../docs/demo/fix_plan.md");

pub fn samples() -> Vec<Fixture> {
    let kiro =
        "# Plan\n- [ ] 1. A\n  - [-] 1.1 B\n    - _Requirements: 1.1, 4.4_\n  - [ ]* 1.2 C\n- [x] 2. D\n";
    let ac = "# Plan: P\n**Steps**: 2\n**Waves**: 1\n## Steps\n### Wave 1\n- [ ] **Step 1**: A\n  - **Type**: code\n  - **Tier**: mid\n  - **Done when**: b\n";
    vec![
        file("plans/note-search/tasks.md", PLAN).beside("prd.md", PRD),
        file("fix_plan.md", TRACKER),
        file(
            "fix_plan.md",
            "# Fix\n## High Priority\n- [ ] A\n  - [x] B\n## Low Priority\n- [ ] C\n## Completed\n- [x] D\n",
        ),
        file(".kiro/specs/k/tasks.md", kiro).beside("requirements.md", "### Requirement 1\n1. WHEN a\n"),
        file("specs/001-s/tasks.md", "## Phase 1\n- [X] T001 A\n- [ ] T002 [P] B (depends on T001, T007)\n"),
        file("openspec/changes/c/tasks.md", "## 1. G\n- [x] 1.1 A\n  - [ ] 1.1.1 B\n- [ ] 2.1 C\n"),
        file(".ac/plans/p/plan.md", ac),
        file(
            ".turbo/plans/p.md",
            "---\nstatus: ready\n---\n# P\n## Implementation Steps\n1. **A**\n## Context Files\n- `src/a.rs` — b\n",
        ),
        file(
            "docs/superpowers/plans/p.md",
            "# P\n### Task 1: A\n- [x] **Step 1: a**\n### Task 2: B\n- [ ] **Step 1: b**\n\nText\n\n- [ ] c\n",
        ),
        file(
            "docs/plans/p.md",
            "# P\n## Goals\n- [ ] g\n### Task 1: A\n- [x] a\n### Iteration 2: B\n- [ ] b\n",
        ),
        file(
            "task_plan.md",
            "# P\n### Phase 1: A\n- [ ] a\n- **Status:** complete\n### Phase 2: B\n- [ ] b\n- **Status:** pending\n",
        ),
        file(
            "conductor/tracks/t/plan.md",
            "## Phase 1\n- [x] Task: A 1a2b3c4\n- [~] Task: B\n  - [x] C\n  - [ ] D\n- [ ] Task: E\n",
        ),
        file(
            ".spec-workflow/specs/s/tasks.md",
            "- [~] 1. A\n  - _Blocked: no key_\n- [-] 2. B\n- [ ] 3. C\n  - _Requirements: REQ-1_\n",
        )
        .beside("requirements.md", "### REQ-1: A\n"),
        file(
            "TASKS.md",
            "## P0\n- [ ] A (@ann)\n  - **ID**: a\n## P1\n- [ ] B\n  - **Blocked by**: a\n- [ ] C\n  - **Blocked by**: gone\n",
        ),
        file("IMPLEMENTATION_PLAN.md", "# Plan\n## Priority 1\n- [x] A\n- [ ] B\n"),
        file("specs/002-h/tasks.md", "## Phase 1\n### T001: A ✅\n### T002: B\n- [ ] b\n"),
    ]
}

fn result(fixture: &Fixture) -> impl PartialEq + std::fmt::Debug + use<> {
    let rules: Vec<String> =
        fixture.findings().iter().map(|finding| finding.split(' ').next().unwrap().to_owned()).collect();
    (fixture.dialect(), fixture.count(), fixture.stage(), fixture.next(), rules)
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    type Saver = fn(&str) -> String;
    let savers: [(&str, Saver); 9] = [
        ("CRLF", |text| text.replace('\n', "\r\n")),
        ("CR", |text| text.replace('\n', "\r")),
        ("BOM", |text| format!("\u{feff}{text}")),
        ("tabs", |text| text.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t")),
        ("four spaces", |text| {
            text.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t").replace('\t', "    ")
        }),
        ("stars", |text| text.replace("\n- ", "\n* ").replace("  - ", "  * ")),
        ("trailing spaces", |text| text.replace('\n', "  \n")),
        ("no final newline", |text| text.trim_end().to_owned()),
        ("blank lines", |text| text.replace("\n- ", "\n\n- ")),
    ];
    for (clean, (name, save)) in samples().iter().flat_map(|clean| savers.map(|saver| (clean, saver))) {
        let saved = clean.rewritten(&save(clean.text()));
        assert_eq!(result(&saved), result(clean), "{name} in {:?}", clean.path);
        let first_open = |fixture: &Fixture| fixture.verb(fixture.next().first()?, Verb::DONE).ok();
        assert_eq!(
            first_open(&saved),
            first_open(clean).map(|done| save(&done)),
            "{name} in {:?}",
            clean.path
        );
    }
}

#[test]
fn no_break_spaces_change_nothing_but_a_finding_that_names_them() {
    for clean in samples().iter().filter(|sample| sample.dialect() != "turbo") {
        let saved = clean.rewritten(&clean.text().replace(' ', "\u{a0}"));
        assert!(saved.messages("malformed-marker").iter().all(|message| message.contains("no-break")));
        assert_eq!(
            result(&saved.rewritten(&saved.fixed())),
            result(&clean.rewritten(&clean.fixed())),
            "{:?}",
            clean.path
        );
    }
}

#[test]
fn names_match_in_any_case_and_under_any_path() {
    let loud = file("Мой проект 计划/PLANS/note-search/TASKS.MD", PLAN).beside("PRD.md", PRD);
    assert_eq!(result(&loud), result(&samples()[0]));
    assert_eq!(result(&file("a b/FIX_PLAN.md", TRACKER)), result(&samples()[1]));
}
