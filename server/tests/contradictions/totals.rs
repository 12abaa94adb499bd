use indoc::indoc;

use super::{NONE, kiro, spec_kit};
use crate::model::{NewTask, Verb};

const RULE: &str = "wrong-total";
const FLAT: &str = "## Phase 1\n- [X] T001 Index\n- [ ] T002 Rank\n## Phase 2\n- [ ] T003 Ship\n## Summary\n";

#[test]
fn a_wrong_total_is_corrected() {
    for line in [
        "**Total Tasks**: 7",
        "- **Total tasks:** 7 tasks",
        "**Total: 7 tasks**",
        "| Total tasks | 7 |",
        "| Phase | Tasks |\n|---|---|\n| All | 3 |\n| **Total** | **7** |",
    ] {
        let text = format!("{FLAT}{line}\n");
        assert_eq!(spec_kit(&text).fixed(), text.replace('7', "3"), "{line}");
    }
}

#[test]
fn a_number_that_counts_something_else_is_left() {
    for line in [
        "**Total**: 7 hours",
        "**Total tasks**: ~7",
        "**Total tasks**: 7-9",
        "**Total tasks**: 2 (+1 added later)",
        "**Total**: 2 tasks for the MVP",
        "**Total**: 2 tasks in Phase 1",
        "**Total**: 2 tasks in phase 1",
        "### MVP\n**Total**: 2 tasks",
        "**MVP scope**:\n- **Total**: 2 tasks",
        "```\nTotal tasks: 7\n```",
        "The page shows Total tasks: 7",
    ] {
        assert_eq!(spec_kit(&format!("{FLAT}{line}\n")).marked(RULE), NONE, "{line}");
    }
}

#[test]
fn a_total_may_count_one_phase() {
    let in_phase = |total| spec_kit(&FLAT.replace("1\n", &format!("1\n**Total**: {total} tasks\n")));
    assert_eq!(in_phase(2).marked(RULE), NONE);
    assert_eq!(in_phase(5).messages(RULE), ["The total says 5, but this section has 2 tasks; update it"]);
}

#[test]
fn where_there_are_several_ways_to_count_each_is_right_and_the_fix_is_only_offered() {
    let list = indoc! {"
        - [ ] 1. Store
          - [ ] 1.1 Write
          - [ ] 1.2 Read
        - [ ] 2. Ship
    "};
    let stating = |total| kiro(&format!("Total tasks: $0{total}\n\n{list}"));
    for total in [2, 3, 4] {
        assert_eq!(stating(total).marked(RULE), NONE);
    }
    assert_eq!(stating(6).fixed(), stating(6).text());
    assert_eq!(stating(6).after("Change the total to 4"), stating(4).text());
}

#[test]
fn adding_a_task_keeps_a_true_total_true() {
    let add = Verb::Add(NewTask { title: "Tell".into(), ..NewTask::default() });
    let after = spec_kit("Total tasks: 1\n\n- [ ] T001 Index\n").plan_verb(add);
    assert_eq!(after.unwrap(), "Total tasks: 2\n\n- [ ] T001 Index\n- [ ] T002 Tell\n");
}

const PHASES: &str = "## Phase 1: Setup\n- [X] T001 Index\n## Phase 2: User Story 1 - Find\n- [ ] T002 Rank\n- [ ] T003 Ship\n## Summary\n";

fn summary_after_adding(summary: &str) -> String {
    let add = Verb::Add(NewTask { title: "Tell".into(), ..NewTask::default() });
    let after = spec_kit(&format!("{PHASES}{summary}")).plan_verb(add).unwrap();
    after.split_once("## Summary\n").unwrap().1.to_owned()
}

#[test]
fn a_total_and_the_row_of_the_new_tasks_phase_change_together() {
    for summary in [
        "| Phase | Name | Tasks |\n|---|---|---|\n| 1 | Setup | 1 |\n| 2 | Find | ROW |\n| **Total** | | **ALL** |\n",
        "Total tasks: ALL\n\n| Story | Count |\n|---|---|\n| Setup | 1 |\n| US1 (P1) | ROW |\n",
        "| Phase | Count |\n|---|---|\n| Setup | 1 |\n| Find | ROW |\n| Total | ALL |\n",
        "- **Total tasks**: ALL\n- Phase 1 (Setup): 1 task\n- Phase 2 (Find): ROW tasks\n",
    ] {
        let with = |row, all| summary.replace("ROW", row).replace("ALL", all);
        assert_eq!(summary_after_adding(&with("2", "3")), with("3", "4"));
    }
}

#[test]
fn a_total_stays_where_its_rows_cannot_follow() {
    for summary in [
        "| Kind | Tasks |\n|---|---|\n| Code | 2 |\n| Tests | 1 |\n| Total | 3 |\n",
        "| Phase | Tasks |\n|---|---|\n| 1 | T001 |\n| 2 | T002-T003 |\n| Total | 3 |\n",
        "Total tasks: 3\n\n| Phase | Ids | Count |\n|---|---|---|\n| 1 | T001 | 1 |\n| 2 | T002-T003 | 2 |\n",
        "Total tasks: 3 (1 for setup, 2 for search)\n",
    ] {
        assert_eq!(summary_after_adding(summary), summary);
    }
}

#[test]
fn a_fix_does_not_part_a_total_from_its_rows() {
    let plan =
        spec_kit(&format!("{PHASES}| Phase | Tasks |\n|---|---|\n| 1 | 1 |\n| 2 | 1 |\n| Total | 2 |\n"));
    assert_eq!(plan.marked(RULE), ["2"]);
    assert_eq!(plan.fixed(), plan.text());
}

#[test]
fn a_total_stays_beside_counts_by_phase_that_cannot_follow() {
    for summary in [
        "**Total Tasks**: 2\n**Setup Phase**: 2 tasks (T001-T002)\n",
        "| Count | Value |\n|--|--|\n| Total Tasks | 2 |\n| Setup Tasks | 2 |\n",
    ] {
        let text = format!("## Setup\n- [ ] T001 A\n- [ ] T002 B\n\n## Summary\n{summary}");
        let new = NewTask { title: "C".into(), ..Default::default() };
        let added = spec_kit(&text).plan_verb(Verb::Add(new));
        assert!(added.unwrap().ends_with(summary), "{summary}");
    }
}
