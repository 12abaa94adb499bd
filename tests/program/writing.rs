//! The commands that write several files, or move one.

use crate::support::Project;

const SPEC_KIT: [(&str, &str); 3] = [
    ("specs/001-cart/tasks.md", "- [ ] T002 Add\n- [ ] T001 Pay\n"),
    ("specs/001-cart/spec.md", "# Cart\n"),
    ("specs/001-cart/plan.md", "Start with T002.\n"),
];

#[test]
fn renumber_changes_every_file_of_the_plan_and_a_dry_run_none() {
    let project = Project::new(&SPEC_KIT);
    let dry = project.run("renumber --dry-run --format json").exits(0).json();
    assert!(dry["diff"].as_str().unwrap().contains("+Start with T001."), "{dry}");
    assert_eq!(project.read("specs/001-cart/plan.md"), "Start with T002.\n");

    project.run("renumber").exits(0);
    assert_eq!(project.read("specs/001-cart/tasks.md"), "- [ ] T001 Add\n- [ ] T002 Pay\n");
    assert_eq!(project.read("specs/001-cart/plan.md"), "Start with T001.\n");
    assert_eq!(project.run("renumber --format json").exits(0).json()["changed"], false);
}

#[test]
fn add_reports_the_new_task() {
    let project = Project::new(&SPEC_KIT);
    let item =
        &project.run("add Count --after T002 --depends-on T002,T001 --format json").exits(0).json()["item"];
    assert_eq!((item["id"].as_str(), item["line"].as_u64()), (Some("T003"), Some(2)));
    project.run("add Count --after T002 --under T001").exits(2);
}

#[test]
fn add_says_where_a_box_became_a_criterion() {
    let project =
        Project::new(&[("plans/cart/prd.md", ""), ("plans/cart/tasks.md", "## Phase 1\n- [ ] **Add**\n")]);
    let report = project.run("add Counts --under 1.1").exits(0).out;
    assert!(report.starts_with("Added a criterion to: plans/cart/tasks.md:2"), "{report}");
}

#[test]
fn archive_moves_a_finished_plan_and_no_other() {
    let project =
        Project::new(&[("plans/cart/prd.md", ""), ("plans/cart/tasks.md", "## Phase 1\n- [ ] **Add**\n")]);
    assert!(project.run("archive plans/cart").exits(1).err.contains("1 open task"));
    project.run("done 1.1").exits(0);
    let dry = project.run("archive cart --dry-run --format json").exits(0).json();
    assert_eq!(dry["moved_to"], "plans/archive/cart");
    assert_eq!(project.files(), ["plans/cart/prd.md", "plans/cart/tasks.md"]);

    assert!(project.run("archive cart").exits(0).err.contains("plan-retrospective"));
    assert_eq!(project.files(), ["plans/archive/cart/prd.md", "plans/archive/cart/tasks.md"]);
    assert!(project.run("archive plans/archive/cart").exits(1).err.contains("already archived"));

    project.write("plans/cart/prd.md", "");
    project.write("plans/cart/tasks.md", "## Phase 1\n- [x] **Again**\n");
    assert!(project.run("archive plans/cart").exits(1).err.contains("already holds cart"));
}

#[test]
fn a_change_with_specs_to_merge_is_left_to_openspec() {
    let project = Project::new(&[
        ("openspec/changes/cart/tasks.md", "- [x] 1.1 Add\n"),
        ("openspec/changes/cart/specs/cart/spec.md", "## ADDED Requirements\n"),
        ("openspec/changes/tidy/tasks.md", "- [x] 1.1 Sweep\n- [ ] 1.2 Dust (SKIPPED - clean)\n"),
    ]);
    assert!(project.run("archive cart").exits(1).err.contains("`openspec archive cart`"));
    project.run("archive tidy").exits(0);
    let today = jiff::Timestamp::now().strftime("%Y-").to_string();
    let archived = project.files().remove(0);
    assert!(archived.starts_with(&format!("openspec/changes/archive/{today}")), "{archived}");
    assert!(archived.ends_with("-tidy/tasks.md"), "{archived}");
}

#[test]
fn a_convention_without_an_archive_says_so() {
    assert!(Project::new(&SPEC_KIT).run("archive specs/001-cart").exits(1).err.contains("no archive folder"));
}
