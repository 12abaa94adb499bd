//! Where `add` puts a task. Each text is the result; the line of the new task is taken out to make the input.

use super::{kiro, openspec, spec_kit};
use crate::model::{NewTask, Relation, Verb};
use crate::tests::fixture::{Fixture, file};

fn checklist(text: &str) -> Fixture {
    file("tasks.md", text)
}

fn add(relation: Relation) -> Verb {
    Verb::Add(NewTask { title: "New".into(), relation, ..NewTask::default() })
}

fn without_new(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.ends_with("New\n")).collect()
}

#[track_caller]
fn assert_added(plan: fn(&str) -> Fixture, after: &str) {
    assert_eq!(plan(&without_new(after)).plan_verb(add(Relation::default())).unwrap(), after);
}

#[test]
fn a_new_task_stays_out_of_finished_and_later_sections() {
    for last in [
        "## Completed\n- [x] c",
        "## ✅ Done (newest first)\n### March\n- [x] c",
        "## Week 1 ✅\n- [x] c\n- [ ] d",
        "## ✅ Setup\n- [x] c",
        "## Phase 2: Pay - COMPLETE\n- [x] c",
        "## Future Enhancements\n- [ ] c",
        "## Phase 3: Sharing (future)\n- [ ] c",
        "### Nice to have\n- [ ] c",
        "## Success Criteria\n- [ ] c",
        "## Shipping\n- [x] c\n## Later\n- [ ] d",
    ] {
        assert_added(checklist, &format!("# Cart\n\n## Now\n- [ ] a\n- [x] b\n- [ ] New\n\n{last}\n"));
    }
    assert_added(spec_kit, "## Phase 1\n- [ ] T001 a\n- [ ] T003 New\n## Future work\n- [ ] T002 b\n");
    assert_added(openspec, "## 1. Cart\n- [ ] 1.1 a\n- [ ] 1.2 New\n## 2. Pay ✅\n- [x] 2.1 b\n");
    assert_added(kiro, "- [x] 1. a\n- [ ] 3. New\n## Completed\n- [x] 2. b\n");
}

#[test]
fn a_heading_that_only_holds_such_a_word_takes_it() {
    for last in ["## Complete the checkout", "## Future dates", "## ✅ Testing", "## Backlog"] {
        assert_added(checklist, &format!("## Now\n- [ ] a\n{last}\n- [ ] b\n- [ ] New\n"));
    }
    assert_added(checklist, "## Week 1 ✅\n- [x] a\n## Week 2 ✅\n- [x] b\n- [ ] New\n");
}

#[test]
fn a_misnamed_section_with_all_the_open_work_takes_it() {
    for name in ["Completed tasks", "Success criteria"] {
        assert_added(checklist, &format!("## Context\nText.\n## {name}\n- [x] a\n- [ ] b\n- [ ] New\n"));
    }
}

#[test]
fn without_open_work_it_goes_to_an_empty_section_or_above_the_finished_one() {
    for after in [
        "# Cart\n\n## To do\n\n- [ ] New\n\n---\n\n## Completed\n- [x] a\n",
        "# Cart\n\n## To do\n\n- [ ] New\n\n## Completed\n",
        "# Cart\n\n1. [ ] New\n\n## Completed\n1. [x] a\n",
        "## Completed\n- [x] a\n\n## Next\n\n- [ ] New\n",
    ] {
        let before = after.replace("\n- [ ] New\n", "").replace("\n1. [ ] New\n", "");
        assert_eq!(checklist(&before).plan_verb(add(Relation::default())).unwrap(), after);
    }
    assert_added(checklist, "- [ ] New\n## Completed\n- [x] a\n");
}

#[test]
fn a_new_heading_task_stays_out_of_them_too() {
    let before = "## Plan\n### Task 1: a\n- [ ] x\n\n## Future work\n### Task 2: b\n- [ ] y\n";
    let after = file("docs/superpowers/plans/a.md", before).plan_verb(add(Relation::default())).unwrap();
    assert_eq!(after, before.replace("## Future", "### Task 3: New\n\n- [ ] New\n\n## Future"));
}

#[test]
fn a_new_task_goes_behind_the_unindented_fence_of_its_neighbour() {
    for sample in [
        "```sh\nmake\n```\n",
        "\nRun this:\n\n```sh\nmake\n```\n\n~~~\nok\n~~~\n",
        "```sh\nmake\n```\nIt prints nothing.\n",
        "```sh\nmake\n```\n  - Twice\n",
    ] {
        let after = format!("- [ ] a\n{sample}- [ ] New\n- [ ] b\n");
        for path in ["tasks.md", "fix_plan.md"] {
            assert_eq!(file(path, &without_new(&after)).verb(":1", add(Relation::default())).unwrap(), after);
        }
        assert_added(spec_kit, &format!("- [ ] T001 a\n{sample}- [ ] T002 New\n\n**Checkpoint**: done\n"));
    }
    let after = "- [ ] 1. a\n  - [ ] 1.1 b\n```\nx\n```\n  - [ ] 1.2 New\n";
    assert_eq!(kiro(&without_new(after)).verb("1.1", add(Relation::default())).unwrap(), after);
    assert_eq!(kiro(&without_new(after)).verb("1", add(Relation::Under)).unwrap(), after);
}

#[test]
fn a_fence_that_is_about_something_else_stays_below() {
    assert_added(checklist, "- [ ] a\n- [ ] New\n\nThe format is fixed.\n\n```\nx\n```\n");
    assert_added(checklist, "- [ ] a\n- [ ] New\n\n---\n\n```\nx\n```\n");
}
