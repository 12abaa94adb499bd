//! Spec Kit's stories as lanes.

use indoc::formatdoc;

use super::{NONE, spec_kit};
use crate::tests::fixture::Fixture;

const SIDE_BY_SIDE: &str = "- User stories can then proceed in parallel (if staffed)";
const IN_TURN: [&str; 1] = ["A1"];

/// A finished foundation, three stories of two tasks each, and a closing phase.
fn feature(order: &str) -> Fixture {
    spec_kit(&formatdoc! {"
        ## Phase 1: Foundational
        - [x] T001 Base
        ## Phase 2: User Story 1 - Search (Priority: P1)
        - [ ] T002 [US1] A1
        - [ ] T003 [US1] A2
        ## Phase 3: User Story 2 - Share (Priority: P2)
        - [ ] T004 [US2] B1
        - [ ] T005 [US2] B2
        ## Phase 4: User Story 3 - Print (Priority: P3)
        - [ ] T006 [US3] C1
        - [ ] T007 [US3] C2
        ## Phase 5: Polish
        - [ ] T008 Docs
        ## Dependencies & Execution Order
        {order}
    "})
}

fn changed(plan: &Fixture, old: &str, new: &str) -> Fixture {
    assert!(plan.text().contains(old));
    plan.rewritten(&plan.text().replace(old, new))
}

fn ticked(plan: &Fixture, ids: &[&str]) -> Fixture {
    let mut text = plan.text().to_owned();
    for id in ids {
        text = text.replace(&format!("[ ] {id}"), &format!("[x] {id}"));
    }
    plan.rewritten(&text)
}

#[test]
fn stories_start_together_where_the_plan_says_so() {
    for order in [
        SIDE_BY_SIDE,
        "All user stories are independent.",
        "Each story is independent of the others.",
        "- US1, US2 and US3 can all start in parallel",
        "- **US2**: Can start after Foundational\n- **US3 (Phase 4)**: Depends on Phase 1 only",
        "- User Story 2 (P2): No dependencies on other stories (extends US1)\n- Story 3: INDEPENDENT",
        "- US2 can run in parallel with US1\n- US3: independent of US1, US2",
    ] {
        assert_eq!(feature(order).next(), ["A1", "B1", "C1"], "{order}");
    }
}

#[test]
fn stories_stay_in_turn_where_it_does_not() {
    for order in [
        "",
        "- Each story should be independently testable",
        "- The stories can't run in parallel, so the stories must be done sequentially",
        "- Stories are not independent",
        "- Tests within stories can run in parallel",
        "- US2: T004 and T005 are independent\n- US3: T006 and T007 in parallel",
        "- US2 and US3 can run in parallel",
        "No user stories can run in parallel",
        "User stories can proceed in parallel after US1",
        "User stories could proceed in parallel, but they share one file",
        "~~User stories can proceed in parallel~~",
        "- US1 is a prerequisite for US3",
        "Stories can run in parallel\n```\nUS1\n └ US2\n    └ US3\n```",
    ] {
        assert_eq!(feature(order).next(), IN_TURN, "{order}");
    }
    let waves = changed(&feature(""), "- [ ] T004", "**Wave 1, independent:**\n- [ ] T004");
    assert_eq!(waves.next(), IN_TURN);
}

#[test]
fn each_lane_keeps_its_order_and_the_phases_around_them_hold() {
    let plan = feature(SIDE_BY_SIDE);
    assert_eq!(changed(&plan, "[x] T001", "[ ] T001").next(), ["Base"]);
    assert_eq!(ticked(&plan, &["T004"]).next(), ["A1", "B2", "C1"]);
    assert_eq!(ticked(&plan, &["T004", "T005", "T006", "T007"]).next(), ["A1"]);
    assert_eq!(ticked(&plan, &["T002", "T003", "T004", "T005", "T006", "T007"]).next(), ["Docs"]);
}

#[test]
fn a_stated_need_holds_and_no_other_does() {
    for need in [
        "- **US3**: Depends on US1 (needs its index)",
        "- **US3 (Phase 4)**: after Phase 2",
        "- US1 must be complete before US3",
        "- US1 → US3",
        "- US1 is a prerequisite for US3",
        "- US1 is required by US3",
        "- T006 depends on T003",
        "- **User Story 3**: Can start after Foundational\n  - Requires US1",
        "### User Story 3\nRequires login (US1).",
        "- US2 is independent; US3 requires User Story 1",
    ] {
        let plan = feature(&format!("{SIDE_BY_SIDE}\n{need}"));
        assert_eq!(plan.next(), ["A1", "B1"], "{need}");
        assert_eq!(ticked(&plan, &["T002", "T003"]).next(), ["B1", "C1"], "{need}");
    }
    let in_phase = changed(&feature(SIDE_BY_SIDE), "- [ ] T006", "**Depends on**: US1\n- [ ] T006");
    assert_eq!(ticked(&in_phase, &["T002", "T003"]).next(), ["B1", "C1"]);
    assert_eq!(in_phase.next(), ["A1", "B1"]);
}

#[test]
fn a_hedged_or_unreadable_need_keeps_that_story_in_turn() {
    for need in [
        "- **US3**: Can start after Foundational - May integrate with US1 but should be independently testable",
        "- **US3**: Independent but builds on US1",
        "- **US3**: May depend on US1",
        "- **US3**: Depends on the search page",
        "- **US3**: Can start after all previous stories",
        "| US3 | 2 tasks | US1 |",
        "| Story | Blocks |\n|--|--|\n| US1 | US3 |",
        "- US3: No dependencies on other stories except US1",
        "- US3 has no dependencies other than US1",
        "- US2 does not depend on US1, but US3 does",
    ] {
        let plan = feature(&format!("{SIDE_BY_SIDE}\n{need}"));
        assert_eq!(ticked(&plan, &["T002", "T003"]).next(), ["B1"], "{need}");
        assert_eq!(plan.next(), ["A1", "B1"], "{need}");
    }
    assert_eq!(changed(&feature(SIDE_BY_SIDE), "C2", "C2 with the list of US1").next(), ["A1", "B1"]);
}

#[test]
fn an_order_that_is_not_understood_keeps_all_in_turn() {
    for order in [
        "- All other stories depend on US1",
        "- US1 must be finished first",
        "- US1 unblocks the rest",
        "- US3 must be last",
        "- P3 depends on P1",
        "- Print depends on Search",
    ] {
        assert_eq!(feature(&format!("{SIDE_BY_SIDE}\n{order}")).next(), IN_TURN, "{order}");
    }
    let remark =
        changed(&feature(SIDE_BY_SIDE), "- [ ] T006", "> Start once Phase 2 is merged\n\n- [ ] T006");
    assert_eq!(remark.next(), ["A1", "B1"]);
}

#[test]
fn the_usual_lines_on_the_other_phases_change_nothing() {
    let order = indoc::indoc! {"
        ### Phase Dependencies
        - **Foundational (Phase 1)**: Depends on the setup - BLOCKS all user stories
        - **User Stories (Phase 2+)**: All depend on the Foundational phase
          - User stories can then proceed in parallel (if staffed)
          - Or sequentially in priority order (US1 → US2 → US3)
        - **Polish (Final Phase)**: Depends on US1, US2 and US3
        ### Within Each User Story
        - Services depend on models
        - Story complete before moving to the next priority
    "};
    assert_eq!(feature(order).next(), ["A1", "B1", "C1"]);
}

#[test]
fn a_story_may_need_a_later_one_and_a_circle_keeps_the_files_order() {
    assert_eq!(feature("- US1 depends on US2").next(), ["B1"]);
    assert_eq!(feature("- US1 depends on US2\n- US2 depends on US1").next(), IN_TURN);
}

#[test]
fn a_blocked_task_holds_its_own_lane_and_a_blocked_foundation_all() {
    let plan = changed(&feature(SIDE_BY_SIDE), "B1", "B1 (BLOCKED - no key)");
    assert_eq!(plan.next(), ["A1", "C1"]);
    assert_eq!(ticked(&plan, &["T002", "T003", "T006", "T007"]).next(), NONE);
    assert_eq!(changed(&plan, "[x] T001 Base", "[ ] T001 Base (BLOCKED)").next(), NONE);
}

#[test]
fn the_hover_names_only_what_a_lane_waits_for() {
    let text = feature(SIDE_BY_SIDE).text().replace("B2", "B2$0");
    let hover = spec_kit(&text).hover().unwrap();
    assert!(hover.contains("**Waits for** T004 “B1”\n"), "{hover}");
}
