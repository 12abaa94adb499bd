//! Files that are named like trackers, and whose tasks are headings.

use super::{file, tasks};
use crate::model::{NewTask, Verb};

const PLAYBOOK: &str = "IMPLEMENTATION_PLAN.md";

#[test]
fn a_numbered_heading_with_a_status_is_a_task() {
    let text = "## Phase 1\nStatus: In Progress\n### 1.1 Pick the fonts\n- Status: Complete\n\
        ### 1.2 Draw the shell\n- Status: In Progress\n### 1.3 Add the menu\n";
    let plan = file(PLAYBOOK, text);
    assert_eq!(
        tasks(&plan),
        ["1.1|Pick the fonts|Done", "1.2|Draw the shell|Active", "1.3|Add the menu|Open"]
    );
    assert_eq!(
        plan.verb("1.2", Verb::DONE).unwrap(),
        text.replace("- Status: In Progress", "- Status: Complete")
    );
}

#[test]
fn so_is_a_stage_or_a_story() {
    for (first, second) in [("Stage 1", "Stage 2"), ("US-001", "US-002")] {
        let text =
            format!("## {first}: Read\n**Status**: Complete\n## {second}: Write\n**Status**: Not Started\n");
        assert_eq!(file(PLAYBOOK, &text).next(), ["Write"], "{text}");
    }
}

#[test]
fn a_heading_with_a_box_is_a_task() {
    let text = "## High\n### 1. [ ] Send letters\n### TD-1. [x] Drop the stub\n## Completed\n- [x] Search\n";
    let plan = file("fix_plan.md", text);
    assert_eq!(tasks(&plan), ["1|Send letters|Open", "TD-1|Drop the stub|Done"]);
    assert_eq!(plan.verb("1", Verb::DONE).unwrap(), text.replace("[ ]", "[x]"));
    assert!(plan.findings().is_empty());
}

#[test]
fn a_tracker_of_boxes_stays_one_whatever_its_headings_say() {
    for text in [
        "## Phase 1: Read\nStatus: Complete\n- [x] a\n## Phase 2: Write\nStatus: Pending\n- [ ] b\n",
        "## 1. Review\nStatus: Complete\n## Tasks\n- [ ] a\n- [ ] b\n",
        "## Task 1: Read\n## Task 2: Write\n",
    ] {
        assert_eq!(file("fix_plan.md", text).dialect(), "ralph", "{text}");
    }
}

#[test]
fn the_boxes_below_a_task_with_a_status_are_its_criteria() {
    let plan = file(PLAYBOOK, "### 1.1 Draw the shell\n- Status: In Progress\n- [x] It resizes\n");
    assert_eq!(plan.count(), (0, 1));
}

#[test]
fn a_new_task_has_its_state_where_its_neighbour_does() {
    for (before, added) in [
        ("### 1. [x] Send\n", "\n### 2. [ ] Print\n"),
        ("### [x] 1. Send\n", "\n### [ ] 2. Print\n"),
        ("### 1.1 Send\n- Status: Complete\n", "\n### 1.2 Print\n- Status: Pending\n"),
    ] {
        let add = Verb::Add(NewTask { title: "Print".into(), ..NewTask::default() });
        assert_eq!(file("fix_plan.md", before).plan_verb(add).unwrap(), format!("{before}{added}"));
    }
}
