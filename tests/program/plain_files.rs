//! Markdown with boxes that belongs to no plan system.

use crate::support::{NO_FINDINGS, Project, each};

const LIST: &str = "# Chores\n\n- [x] Oil the hinge\n- [ ] Paint the gate\n";
const FAULTY: &str = "- [ ] Paint the gate\n- [?] Oil the hinge\n-[ ] Sweep\n";
const PLAN: (&str, &str) = ("work/tasks.md", "- [ ] Ship the cart\n");

fn offered(project: &Project, arguments: &str) -> Vec<String> {
    let next = project.run(&format!("next --format json {arguments}")).json();
    each(&next["items"], "title").into_iter().map(str::to_owned).collect()
}

#[test]
fn three_names_are_found_if_they_have_boxes() {
    let found = ["TODO.md", "docs/Roadmap.md", "web/plan.md"];
    let project = Project::new(&[
        ("docs/todo.md", "# Later\n\n- [1] A source\n\n```\n- [ ] A sample\n```\n"),
        ("docs/gate-plan.md", LIST),
        ("rendered/plan.md", LIST),
        ("rendered/plan.json", "{}"),
    ]);
    for path in found {
        project.write(path, LIST);
    }
    let status = project.run("status --format json").exits(0).json();
    assert_eq!(each(&status["plans"], "path"), found);
    assert_eq!(each(&status["plans"], "dialect"), ["checklist"; 3]);
}

#[test]
fn any_file_with_boxes_is_a_checklist_where_it_is_named() {
    let project = Project::new(&[PLAN, ("docs/gate.md", LIST)]);
    let status = project.run("status docs/gate.md --format json").exits(0).json();
    assert_eq!(each(&status["plans"], "dialect"), ["checklist"]);
    assert_eq!(offered(&project, "docs/gate.md"), ["Paint the gate"]);
    assert_eq!(offered(&project, "--file docs/gate.md"), ["Paint the gate"]);
    project.run("show docs/gate.md:4").exits(0).prints("Paint the gate");
    project.run("claim gate --file docs/gate.md").exits(0);
    assert_eq!(project.read("docs/gate.md"), LIST.replace("[ ]", "[~]"));
    project.run("done docs/gate.md:4").exits(0);
    assert_eq!(project.read("docs/gate.md"), LIST.replace("[ ]", "[x]"));
}

#[test]
fn its_items_are_offered_only_without_another_plan() {
    let project = Project::new(&[("docs/TODO.md", LIST), ("examples/tasks.md", PLAN.1)]);
    project.create_folder(".git");
    assert_eq!(offered(&project, ""), ["Paint the gate"]);
    project.write(PLAN.0, PLAN.1);
    assert_eq!(offered(&project, ""), ["Ship the cart"]);
    assert_eq!(offered(&project.folder("docs"), ""), ["Ship the cart"]);
    assert_eq!(offered(&project, "docs/TODO.md work"), ["Paint the gate", "Ship the cart"]);
    project.run("status").prints("looks at this one only when you give its path");
}

#[test]
fn commands_still_mean_the_real_plan() {
    let project = Project::new(&[PLAN, ("TODO.md", "- [ ] Ship the cart\n- [ ] Paint the gate\n")]);
    project.run("add 'Test the cart'").exits(0);
    project.run("done 'Ship the cart'").exits(0);
    project.run("done 'Ship the cart'");
    project.run("claim --next").exits(0);
    project.run("claim --next").exits(1);
    assert_eq!(project.read(PLAN.0), "- [x] Ship the cart\n- [~] Test the cart\n");
    project.run("done Paint").exits(0);
    assert_eq!(project.read("TODO.md"), "- [ ] Ship the cart\n- [x] Paint the gate\n");
}

#[test]
fn the_file_that_a_tracker_points_to_stays_a_tracker() {
    let project =
        Project::new(&[("fix_plan.md", "## Progress\n\nThe items live in TODO.md\n"), ("TODO.md", LIST)]);
    let status = project.run("status --format json").exits(0).json();
    assert_eq!(each(&status["plans"], "dialect"), ["ralph"]);
    assert_eq!(offered(&project, ""), ["Paint the gate"]);
}

#[test]
fn only_a_trackers_tags_make_it_one() {
    let project = Project::new(&[("TODO.md", "## Open\n- [ ] b\n## Done\n- [x] a\n")]);
    let dialect = || project.run("status --format json").json()["plans"][0]["dialect"].take();
    assert_eq!(dialect(), "checklist");
    project.write("TODO.md", "## Open\n- [ ] [P1] b\n## Done\n- [x] a\n");
    assert_eq!(dialect(), "ralph");
}

#[test]
fn its_items_can_be_ranked() {
    let project = Project::new(&[("notes.md", "- [ ] Oil the hinge\n- [ ] Paint the gate\n")]);
    project.run("priority gate P0 --file notes.md").exits(0);
    assert_eq!(offered(&project, "notes.md"), ["Paint the gate", "Oil the hinge"]);
}

#[test]
fn nothing_above_info_is_reported_unless_the_configuration_makes_it_a_plan() {
    let project = Project::new(&[("TODO.md", FAULTY), ("notes.md", FAULTY)]);
    project.write("planls.toml", "[rules]\nmalformed-marker = \"error\"\n");
    let report = project.run("check --strict --format json . notes.md").exits(0).json();
    assert_eq!(each(&report["findings"], "severity"), ["info"; 4]);
    project.write("planls.toml", "exclude = [\"notes.md\"]\n[dialects]\n\"TODO.md\" = \"checklist\"\n");
    project.run("check --strict").exits(1);
    assert_eq!(project.check("notes.md"), NO_FINDINGS);
}

#[test]
fn commits_and_merges_are_as_they_were() {
    let project = Project::new(&[PLAN, ("TODO.md", LIST), ("README.md", FAULTY)]);
    project.git("init -q");
    project.commit();
    project.write("TODO.md", "- [ ] Oil the hinge\n");
    project.run("check --strict --since HEAD --and-deleted TODO.md").exits(0);
    assert_eq!(project.check("--since HEAD --and-deleted README.md"), NO_FINDINGS);
    project.run("init --git").exits(0);
    assert_eq!(project.read(".gitattributes"), "tasks.md merge=planls\n");
    for side in ["base", "ours", "theirs"] {
        project.write(side, LIST);
    }
    assert_eq!(project.run("merge base ours theirs TODO.md --format json").exits(0).json()["by_item"], false);
}

#[test]
fn without_a_plan_status_names_the_files_that_it_passed_over() {
    let project = Project::new(&[("docs/gate-plan.md", LIST), ("README.md", "# Gate\n")]);
    project.run("status").exits(0).prints("`planls next FILE`:\n  docs/gate-plan.md\n");
    assert_eq!(
        project.run("status --format json").json()["passed_over"],
        serde_json::json!(["docs/gate-plan.md"])
    );
}
