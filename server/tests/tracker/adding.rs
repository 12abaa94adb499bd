//! Where a new item goes when no place is named.

use super::tracker;
use crate::model::{NewTask, Verb};

/// The heading that the new item stands under.
fn section_of_new_item(text: &str) -> String {
    let new =
        NewTask { title: "New".into(), why: Some("w".into()), how: Some("h".into()), ..NewTask::default() };
    let after = tracker(text).plan_verb(Verb::Add(new)).unwrap();
    let above = &after[..after.find("[ ] New").unwrap()];
    above.lines().rfind(|line| line.starts_with('#')).unwrap_or_default().to_owned()
}

#[test]
fn not_under_a_heading_for_finished_or_later_work() {
    for closing in [
        "## Completed\n- [x] b\n",
        "## Completed This Session\n- [x] b\n",
        "## Completed (Loop 9)\n### Parser\n- [x] b\n",
        "## Week 2 ✅\n- [x] b\n",
        "## Medium Priority ✅\n- [x] b\n",
        "## Deferred\n- [ ] b\n",
        "## Future ideas\n- [ ] b\n",
        "## Low Priority / Future\n- [ ] b\n",
        "## Phase 4: Future Work\n- [ ] b\n",
    ] {
        for work in ["- [ ] a\n", "- [x] a\n", ""] {
            assert_eq!(
                section_of_new_item(&format!("# Plan\n## Tasks\n{work}{closing}")),
                "## Tasks",
                "{work}{closing}"
            );
        }
        assert_eq!(section_of_new_item(&format!("# Plan\n{closing}")), "# Plan", "{closing}");
    }
}

#[test]
fn a_check_mark_over_open_items_is_an_ornament() {
    assert_eq!(section_of_new_item("## Setup\n- [x] a\n## ✅ Checklist\n- [ ] b\n"), "## ✅ Checklist");
}

#[test]
fn the_schemas_priority_tasks_come_before_progress() {
    assert_eq!(section_of_new_item("## Priority Tasks\n\n## Progress\n- [ ] a\n"), "## Priority Tasks");
}

#[test]
fn behind_the_fence_of_the_last_item() {
    for heading in ["", "## Tasks\n"] {
        let text = format!("{heading}- [ ] Run it:\n```sh\nmake\n```\n");
        let after =
            tracker(&text).plan_verb(Verb::Add(NewTask { title: "New".into(), ..NewTask::default() }));
        assert_eq!(after.unwrap(), format!("{text}- [ ] New\n"));
    }
}
