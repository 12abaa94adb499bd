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
