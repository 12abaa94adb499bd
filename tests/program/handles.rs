//! The word that `claim` prints, by which an agent names its task later.

use crate::support::{Project, each};

const TASKS: &str = "specs/001-search/tasks.md";
const SEARCH: &str = "# Tasks: Search\n\n## Phase 1: Setup\n\n- [ ] T001 Index the user's notes\n";

fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.commit();
    project
}

fn claim(project: &Project, arguments: &str) -> String {
    let claim = project.run(&format!("claim {arguments} --format json")).exits(0).json();
    let handle = claim["item"]["handle"].as_str().unwrap();
    assert!(handle.len() == 13 && handle.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'), "{claim}");
    handle.to_owned()
}

#[test]
fn a_handle_names_its_task_after_lines_have_moved() {
    let project = repository(&[("fix_plan.md", "## Progress\n- [ ] Mend the user's \"$HOME\"\n- [ ] Log\n")]);
    let handle = claim(&project, "--next");
    project.write("fix_plan.md", project.read("fix_plan.md").replace("Progress\n", "Progress\n- [ ] New\n"));
    project.run("list --mine --format json").exits(0).prints(&handle);
    project.run(&format!("done {handle}")).exits(0).prints("Mend the user's");
    assert_eq!(
        each(&project.run("list --state open --format json").json()["items"], "title"),
        ["New", "Log"]
    );
}

#[test]
fn a_handle_lasts_through_every_state() {
    for plan in [
        (TASKS, SEARCH),
        (".kiro/specs/cart/tasks.md", "# Implementation Plan\n\n- [ ] 1. Add the cart (with\n  its total)\n"),
        ("openspec/changes/cart/tasks.md", "## 1. Cart\n\n- [ ] 1.1 **Add** the `cart`\n"),
        ("fix_plan.md", "## Progress\n- [ ] Retry uploads\n\n## Completed\n"),
    ] {
        let project = repository(&[plan]);
        let handle = claim(&project, "--next");
        for verb in ["release", "block --note wait", "reopen", "skip --note no", "reopen", "done", "show"] {
            let report = project.run(&format!("{verb} {handle} --format json")).exits(0).json();
            assert_eq!(report["item"]["handle"], handle, "{verb} in {}", plan.0);
        }
    }
}

#[test]
fn a_handle_tells_plans_apart_and_holds_in_another_worktree() {
    let other = "specs/002-export/tasks.md";
    let project = repository(&[(TASKS, SEARCH), (other, SEARCH), (".gitignore", "/cart\n")]);
    let handle = claim(&project, "--next --file 002-export");
    project.run(&format!("release {handle}")).exits(0);
    project.git("worktree add -q cart");
    let cart = project.folder("cart");
    cart.run(&format!("done {handle}")).exits(0);
    assert_eq!(cart.read(other).to_lowercase(), SEARCH.replace("[ ]", "[x]").to_lowercase());
    assert_eq!(cart.read(TASKS), SEARCH);
}

#[test]
fn of_namesakes_a_handle_means_the_held_one_and_never_the_next() {
    let list = "## Cart\n- [ ] Write tests\n\n## Search\n- [ ] Write tests\n";
    let project = repository(&[("tasks.md", list)]);
    let handle = claim(&project, ":5");
    project.write("tasks.md", format!("# Tasks\n\n\n{}", project.read("tasks.md")));
    project.run(&format!("done {handle}")).exits(0);
    project.run(&format!("done {handle}")).exits(1).complains("2 tasks match");
    assert_eq!(
        project.read("tasks.md"),
        "# Tasks\n\n\n## Cart\n- [ ] Write tests\n\n## Search\n- [x] Write tests\n"
    );
}

#[test]
fn a_step_that_each_task_repeats_has_a_handle_in_each() {
    let list = "## 1. Work\n\n- [ ] Cart\n  - [ ] Test it\n- [ ] Search\n  - [ ] Test it\n";
    let project = repository(&[("openspec/changes/shop/tasks.md", list)]);
    let rows = project.run("list --format json").exits(0).json();
    let handles = each(&rows["items"], "handle");
    project.run(&format!("block {} --note wait", handles[2])).exits(0);
    project.run(&format!("show {}", handles[1])).exits(0).prints("tasks.md:4");
    project.run(&format!("show {}", handles[3])).exits(0).prints("tasks.md:6");
}

#[test]
fn a_handle_is_refused_once_its_id_is_another_tasks() {
    let project = repository(&[(TASKS, SEARCH)]);
    let handle = claim(&project, "--next");
    let replaced = SEARCH.replace("Index the user's notes", &format!("Review {handle}"));
    project.write(TASKS, &replaced);
    project.run(&format!("done {handle}")).exits(1).complains("no task matches");
    assert_eq!(project.read(TASKS), replaced);
}
