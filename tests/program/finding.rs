//! How commands find their plan and their item.

use std::process::Child;

use crate::support::{Project, Run, each};

const CART: &str = "plans/cart/tasks.md";
const LOGIN: &str = "plans/login/tasks.md";

fn two_plans() -> Project {
    let project = Project::new(&[
        ("plans/cart/prd.md", "# Cart\n"),
        (CART, "## Phase 1\n- [x] Draw the basket\n- [ ] Add the totals\n"),
        ("plans/login/prd.md", "# Login\n"),
        (LOGIN, "## Phase 1\n- [ ] Hash the passwords\n- [ ] Send the reset mail\n- [ ] Lock accounts\n"),
        ("src/deep/main.rs", ""),
    ]);
    project.commit();
    project
}

fn run_in(project: &Project, folder: &str, line: &str) -> Run {
    project.command(line).current_dir(project.root.join(folder)).output().unwrap().into()
}

/// The title of the item that `done` would tick.
#[track_caller]
fn meant(project: &Project, arguments: &str) -> String {
    let answer = project.run(&format!("done {arguments} --dry-run --format json")).exits(0).json();
    answer["item"]["title"].as_str().unwrap().to_owned()
}

#[test]
fn an_item_is_found_in_whichever_plan_has_it() {
    let project = two_plans();
    assert_eq!(meant(&project, "totals"), "Add the totals");
    assert_eq!(meant(&project, "1.3"), "Lock accounts");
    assert_eq!(meant(&project, "1.2 --file login"), "Send the reset mail");
    assert_eq!(meant(&project, "plans/cart/tasks.md:3"), "Add the totals");
    assert!(
        project
            .run("done plans/cart/tasks.md:3 --file login")
            .exits(2)
            .err
            .contains("but the plan that you named is")
    );
}

#[test]
fn an_id_that_two_unfinished_plans_have_is_refused_even_if_it_is_done_in_one() {
    let project = two_plans();
    let refusal = project.run("done 1.1").exits(1).err;
    assert!(refusal.contains("plans/cart/tasks.md:2") && refusal.contains("plans/login/tasks.md:2"));
    assert_eq!(project.git("status --porcelain"), "");
    project.run("done totals").exits(0);
    assert_eq!(meant(&project, "1.1"), "Hash the passwords");
}

#[test]
fn what_is_printed_for_an_item_names_it_even_after_its_line_has_moved() {
    let project = two_plans();
    let listed = project.run("next --file cart").out;
    let claimed = project.run("claim totals").out;
    project.write(CART, "## Phase 1\n\n- [x] Draw the basket\n- [ ] Add the totals\n");
    let first_line = listed.lines().next().unwrap();
    for printed in [first_line, claimed.trim(), "1.2 “Add the totals”", "“Add the to…”", "1.2 Add the totals"]
    {
        assert_eq!(meant(&project, &format!("'{printed}'")), "Add the totals", "{printed}");
    }
    project.write(CART, "## Phase 1\n- [x] Draw the basket\n- [ ] Ship it\n");
    project.run(&format!("done '{first_line}'")).exits(1);
}

#[test]
fn a_title_may_start_with_a_place_in_another_file() {
    let project = Project::new(&[("fix_plan.md", "- [ ] notes.md:1 is wrong\n"), ("notes.md", "Hello\n")]);
    assert_eq!(meant(&project, "notes.md:1"), "notes.md:1 is wrong");
    project.write("fix_plan.md", "- [ ] Bug: tasks.md:1 is wrong\n");
    project.write("tasks.md", "- [ ] What is wrong\n");
    assert_eq!(meant(&project, "'Bug: tasks.md:1 is wrong'"), "Bug: tasks.md:1 is wrong");
    assert_eq!(meant(&project, "'active: tasks.md:1  What is wrong  (ann)'"), "What is wrong");
}

#[test]
fn a_near_miss_gets_a_suggestion_and_changes_nothing() {
    let project = two_plans();
    for arguments in ["'hash pasword'", "'hash pasword' --file login", "'passwords hash'"] {
        let refusal = project.run(&format!("done {arguments}")).exits(1).err;
        assert!(refusal.ends_with(":2  1.1 “Hash the passwords”\n"), "{refusal}");
    }
    assert!(!project.run("done zebra").exits(1).err.contains("did you mean"));
    assert!(project.run("done 1.1 --file logn").exits(2).err.contains("did you mean the plan login?"));
    assert_eq!(project.git("status --porcelain"), "");
}

#[test]
fn a_folder_without_a_plan_looks_up_to_the_root_of_the_repository() {
    let project = two_plans();
    let status = run_in(&project, "src/deep", "status --format json").json();
    assert_eq!(each(&status["plans"], "path"), ["../../plans/cart", "../../plans/login"]);
    assert!(run_in(&project, "src/deep", "check --format json").out.contains("../../plans/cart/tasks.md"));
    run_in(&project, "src/deep", "done plans/login/tasks.md:2").exits(0);
    run_in(&project, "plans/cart", "done 1.2 --file login").exits(0);
    assert_eq!(project.read(LOGIN).matches("[x]").count(), 2);
    project.git("init -q src");
    assert!(run_in(&project, "src/deep", "done totals").exits(2).err.contains("there is no plan"));
}

#[test]
fn racing_claims_spread_over_all_plans() {
    let project =
        Project::new(&[("a/fix_plan.md", "- [ ] One\n"), ("b/fix_plan.md", "- [ ] Two\n- [ ] Three\n")]);
    let first = project.run("next --format json").json()["items"][0]["title"].clone();
    assert_eq!(project.run("claim --next --dry-run --format json").json()["item"]["title"], first);
    let claim = |owner| project.command(&format!("claim --next --format json --as {owner}")).spawn().unwrap();
    let racers: [Child; 3] = ["ann", "bob", "cy"].map(claim);
    let mut titles = Vec::new();
    for racer in racers {
        let answer = Run::from(racer.wait_with_output().unwrap()).exits(0).json();
        titles.push(answer["item"]["title"].as_str().unwrap().to_owned());
    }
    titles.sort();
    assert_eq!(titles, ["One", "Three", "Two"]);
    assert!(project.run("claim --next").exits(1).err.contains("nothing can start"));
}
