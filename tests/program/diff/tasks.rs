//! What happened to tasks.

use indoc::indoc;

use super::{NOTHING, after, branched, changes, of_scope, replace};
use crate::support::Project;

const PATH: &str = "specs/001-birds/tasks.md";
const TASKS: &str = indoc! {"
    ## Phase 1
    - [x] T001 Create the table of sightings
    - [ ] T002 Import the county borders
    - [ ] T003 Add the heat map
    - [ ] T004 Send the weekly digest
    - [ ] T005 Export a county as CSV
"};

#[test]
fn progress_is_listed_and_is_no_change_of_scope() {
    let project = branched(&[(PATH, TASKS)]);
    replace(&project, PATH, "[x] T001", "[ ] T001");
    project.run("done T002").exits(0);
    project.commit();
    project.run("block T003 --note 'no tiles'").exits(0);
    replace(&project, PATH, "weekly digest", "weekly digest to all wardens");
    replace(&project, PATH, "as CSV\n", "as CSV\n- [ ] T006 Translate the menus (deferred)\n");
    assert_eq!(
        changes(&project),
        [
            "reopened Create the table of sightings",
            "done Import the county borders",
            "blocked Add the heat map (BLOCKED - no tiles)",
            "reworded Send the weekly digest to all wardens",
            "added Translate the menus (deferred)",
        ]
    );
    assert_eq!(of_scope(&project), NOTHING);
}

#[test]
fn each_way_to_drop_work_is_a_change_of_scope() {
    let project = branched(&[(PATH, TASKS)]);
    let line = "- [ ] T003 Add the heat map\n";
    for (new, kind) in [
        ("", "removed"),
        ("<!-- - [ ] T003 Add the heat map -->\n", "removed"),
        ("- [ ] T003 Add the heat map (deferred to v2)\n", "deferred"),
        ("- [ ] T003 [DEFERRED] Add the heat map\n", "deferred"),
        ("- [ ] T003 Add the heat map (optional)\n", "deferred"),
        ("- [x] T003 Add the heat map (deferred to v2)\n", "deferred"),
        ("- [x] T003 Add the heat map (skipped)\n", "skipped"),
        ("- [ ] T003 ~~Add the heat map~~\n", "skipped"),
    ] {
        assert_eq!(after(&project, PATH, line, new), [kind], "{new}");
    }
    for heading in ["Deferred", "Future work", "Nice to have"] {
        assert_eq!(after(&project, PATH, "- [ ] T005", &format!("## {heading}\n- [ ] T005")), ["deferred"]);
    }
}

#[test]
fn a_star_makes_a_kiro_task_optional() {
    let path = ".kiro/specs/birds/tasks.md";
    let project = branched(&[(path, "- [ ] 1. Count the owls\n- [ ] 2. Test the count\n")]);
    assert_eq!(after(&project, path, "[ ] 2", "[ ]* 2"), ["deferred"]);
}

#[test]
fn new_numbers_a_new_order_and_a_broken_bullet_lose_nothing() {
    let project = branched(&[(PATH, TASKS)]);
    assert_eq!(after(&project, PATH, "- [ ] T005 ", "\n[ ] T005 "), NOTHING);
    let mut lines: Vec<&str> = TASKS.lines().collect();
    lines[1..].reverse();
    project.write(PATH, lines.join("\r\n").replace("T00", "T01"));
    assert_eq!(changes(&project), NOTHING);
}

#[test]
fn a_task_that_went_to_another_plan_is_still_judged() {
    let project = branched(&[(PATH, TASKS), ("fix_plan.md", "- [ ] Rotate the keys\n")]);
    replace(&project, PATH, "- [ ] T003 Add the heat map\n", "");
    project.write("fix_plan.md", "- [ ] Rotate the keys\n- [ ] Add the heat map\n");
    assert_eq!(changes(&project), NOTHING);
    project.write("fix_plan.md", "- [ ] Rotate the keys\n## Deferred\n- [ ] Add the heat map\n");
    assert_eq!(changes(&project), ["deferred Add the heat map"]);
}

#[test]
fn finishing_and_tidying_a_tracker_is_no_change_of_scope() {
    let project = Project::demo();
    project.git("init -q -b main");
    project.commit();
    project
        .run("add 'Count the owls' --file fix_plan.md --why Nobody --how 'It must take under 2 s'")
        .exits(0);
    project.commit();
    project.run("done 'Count the owls' --file fix_plan.md --all --one-line").exits(0);
    project.run("tidy --file fix_plan.md --only move,format,priority,archive").exits(0);
    assert!(changes(&project).contains(&"done Count the owls".to_owned()));
    assert_eq!(of_scope(&project), NOTHING);
}

#[test]
fn a_report_in_completed_may_stand_for_the_task() {
    let before = "## Open\n- [ ] Sort the list of birds so that rare ones are at the top\n## Completed\n";
    let project = branched(&[("fix_plan.md", before)]);
    let report = "## Open\n## Completed\n- [x] **Rarity order**\n  - The list of birds is sorted, rare ones at the top\n";
    assert_eq!(after(&project, "fix_plan.md", before, report), NOTHING);
    assert_eq!(
        after(&project, "fix_plan.md", before, "## Open\n## Completed\n- [x] Fix a typo\n"),
        ["removed"]
    );
}

#[test]
fn a_short_summary_may_stand_for_a_long_task() {
    let task = "Bug fix: nest dates lose their zone. Wardens in other countries see yesterday, because the importer \
        drops every offset before storing rows; keep offsets, convert when printing, add cases around midnight \
        and document what older exports contain";
    let project = branched(&[("fix_plan.md", &format!("## Open\n- [ ] {task}\n## Completed\n"))]);
    project.write("fix_plan.md", "## Open\n## Completed\n- [x] Bug fix: nest dates now have a zone\n");
    assert_eq!(of_scope(&project), NOTHING);
}

#[test]
fn a_parent_whose_parts_live_on_was_only_a_group() {
    let nested = "- [ ] Owl survey\n  - [ ] Buy the rings\n  - [ ] Train two helpers\n";
    let project = branched(&[("fix_plan.md", nested)]);
    let flat = |new| after(&project, "fix_plan.md", nested, new);
    assert_eq!(flat("- [ ] Buy the rings\n- [ ] Train two helpers\n"), NOTHING);
    project.write("fix_plan.md", "- [ ] Buy the rings\n");
    assert_eq!(changes(&project), ["removed Train two helpers"]);
}

#[test]
fn a_task_that_is_merged_into_another_is_still_asked_for() {
    let apart = "- [ ] Buy the metal rings\n- [ ] Train two young helpers\n- [ ] Mend the tall ladder\n";
    let project = branched(&[("fix_plan.md", apart)]);
    project
        .write("fix_plan.md", "- [ ] Get ready for spring: train two young helpers, and buy metal rings\n");
    assert_eq!(of_scope(&project), ["removed"]);
    assert!(changes(&project).contains(&"removed Mend the tall ladder".to_owned()));
}

#[test]
fn a_plan_that_is_written_anew_says_that_a_loss_is_not_sure() {
    let path = "specs/001-owls/tasks.md";
    let old = "- [ ] T101 [MAP] Create maps/barn-owl/README.md with nest sketches\n- [ ] T102 Mend the tall ladder\n";
    let project = branched(&[(path, old)]);
    let mut new: String = (10..30).map(|number| format!("- [ ] T0{number} Count wood {number}\n")).collect();
    new += "- [ ] T030 [US2] Create maps/barn-owl/README.md from the template, as the second contract describes it\n";
    project.write(path, new);
    project
        .run("diff --strict")
        .exits(1)
        .prints("Mend the tall ladder")
        .prints("may say this in other words");
}

#[test]
fn a_report_may_stand_in_a_log_of_finished_work() {
    let project = branched(&[("fix_plan.md", "- [ ] Sort the list of birds by rarity\n- [ ] Feed\n")]);
    project.write("fix_plan.md", "- [ ] Feed\n");
    assert_eq!(of_scope(&project), ["removed"]);
    project.write("finished.md", "- [x] The list of birds now has rare ones first\n");
    assert_eq!(of_scope(&project), NOTHING);
}

#[test]
fn a_placeholder_or_a_stale_copy_is_no_work() {
    let text = "## Open\n- [ ] (to be decided)\n- [ ] Ring the young owls\n## Completed\n- [x] Ring the young owls — all 12\n";
    let project = branched(&[("fix_plan.md", text)]);
    project.write("fix_plan.md", "## Open\n## Completed\n- [x] Ring the young owls — all 12\n");
    assert_eq!(of_scope(&project), NOTHING);
}

#[test]
fn a_stale_copy_may_stand_below_a_heading_in_completed() {
    let done = "## Completed\n### Spring\n- [x] Ring the young owls — all 12\n";
    let project = branched(&[("fix_plan.md", &format!("## Open\n- [ ] Ring the young owls\n{done}"))]);
    project.write("fix_plan.md", format!("## Open\n{done}"));
    assert_eq!(of_scope(&project), NOTHING);
}

#[test]
fn a_section_that_is_summed_up_as_done_has_lost_nothing() {
    let steps = "- [ ] Buy the rings\n- [ ] Train two helpers\n";
    let project = branched(&[("fix_plan.md", &format!("## Owl survey\n{steps}## Completed\n- [x] Start\n"))]);
    let summed_up = |new| after(&project, "fix_plan.md", &format!("{steps}## Completed\n"), new);
    assert_eq!(summed_up("(All done in May)\n## Completed\n"), NOTHING);
    assert_eq!(summed_up("## Completed\n- [x] The owl survey is over\n"), NOTHING);
    assert_eq!(summed_up("- [x] Buy the rings\n\nAll done\n## Completed\n"), ["removed"]);
    assert_eq!(summed_up("## Completed\n"), ["removed"; 2]);
}

#[test]
fn deleting_finishes_a_task_where_that_is_the_convention() {
    let project =
        branched(&[("TASKS.md", "## P0\n- [ ] Ring the owls\n  - **Acceptance**: all ringed\n- [ ] Feed\n")]);
    project.write("TASKS.md", "## P0\n- [ ] Feed\n");
    assert_eq!(changes(&project), ["done Ring the owls"]);
}
