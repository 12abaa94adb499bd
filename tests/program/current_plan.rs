//! Which of several plans is the current one.

use std::time::Duration;

use serde_json::json;

use crate::protocol::serve;
use crate::support::agent::Agent;
use crate::support::client::{Client, full_capabilities};
use crate::support::{Project, assert_contains, each};

const CART: &str = "specs/001-cart/tasks.md";
const SEARCH: &str = "specs/002-search/tasks.md";
const POINTER: &str = ".specify/feature.json";
const AT_CART: &str = r#"{"feature_directory": "specs/001-cart"}"#;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Nine tasks that may all start, of which the first `done` are ticked.
fn tasks(done: usize) -> String {
    (1..=9).map(|n| format!("- [{}] T00{n} [P] Step {n}\n", if n <= done { 'x' } else { ' ' })).collect()
}

/// Commits these files, and all else that has changed, on a day that is long past by the clock.
fn commit_on(project: &Project, day: u64, files: &[(&str, &str)]) {
    for (path, text) in files {
        project.write(path, text);
    }
    project.git("init -q -b main");
    project.git("add -A");
    let time = format!("{} +0000", 1_600_000_000 + day * DAY.as_secs());
    let mut commit = project.git_command("commit -q --allow-empty -m change");
    assert!(commit.env("GIT_COMMITTER_DATE", time).status().unwrap().success());
}

/// The cart is further on, and the search was committed after it, on `day`.
fn cart_then_search(day: u64) -> Project {
    let project = Project::new(&[]).folder("work");
    commit_on(&project, 0, &[(CART, &tasks(6))]);
    commit_on(&project, day, &[(SEARCH, &tasks(3))]);
    project
}

fn recommended(project: &Project) -> String {
    project.run("status --format json").json()["recommended"].as_str().unwrap_or("-").to_owned()
}

/// `file` holds the tasks of the plan that `status`, `next` and `claim --next` must all put first.
#[track_caller]
fn assert_current(project: &Project, file: &str) {
    let plan = recommended(project);
    assert!(file.starts_with(&plan), "status names {plan}");
    assert_eq!(project.run("next --format json").json()["items"][0]["path"], file);
    project.run("claim --next --dry-run").exits(0).prints(file);
}

#[test]
fn todays_plan_comes_before_one_from_ninety_days_ago_also_in_a_fresh_clone() {
    let project = cart_then_search(90);
    assert_current(&project, SEARCH);
    let status = project.run("status --format json").json();
    assert_contains(&status["plans"][0]["notes"].to_string(), "has not changed for 90 days");
    assert_eq!(status["plans"][1]["notes"], json!([]));

    project.git("clone -q . ../clone");
    let clone = project.sibling("clone");
    clone.set_age(SEARCH, 200 * DAY);
    assert_eq!(clone.run("status --format json").json(), status);
}

#[test]
fn a_plan_is_idle_fourteen_days_before_the_last_commit() {
    assert!(!cart_then_search(13).run("status").out.contains("Idle"));
    assert_contains(&cart_then_search(14).run("status").out, "has not changed for 14 days");
}

#[test]
fn the_search_gives_up_after_two_thousand_commits() {
    let project = Project::new(&[]);
    let text = tasks(1);
    let plans = [(CART, text.as_str()), ("specs/002-café/tasks.md", text.as_str())];
    let mut commits = vec![&plans[..1]];
    commits.extend([&plans[1..]; 2001]);
    let ticked = tasks(2);
    let last = [(plans[1].0, ticked.as_str())];
    commits.push(&last);
    project.import_history(&commits);
    project.git("reset -q --hard");
    project.git("switch -q --detach");
    assert_contains(&project.run("status").out, "has not changed for a long time");
    assert_eq!(recommended(&project), "specs/002-café");
}

#[test]
fn of_two_commits_in_one_second_the_later_counts() {
    let project = cart_then_search(0);
    assert_current(&project, SEARCH);
    commit_on(&project, 0, &[("specs/001-cart/spec.md", "# Cart\n")]);
    assert_current(&project, CART);
}

#[test]
fn of_plans_in_one_commit_the_one_that_it_ticked_comes_first_and_else_the_one_further_on() {
    let project = cart_then_search(1);
    commit_on(&project, 2, &[(SEARCH, &tasks(4)), (CART, &(tasks(6) + "\nA note.\n"))]);
    assert_current(&project, SEARCH);
    commit_on(&project, 3, &[(SEARCH, &tasks(5)), (CART, &tasks(7))]);
    assert_current(&project, CART);
}

#[test]
fn the_editors_and_the_briefing_name_the_same_plan_and_follow_a_new_branch() {
    let project = cart_then_search(90);
    let briefing = Agent::new(&project).send("SessionStart", &json!({ "cwd": project.root }));
    briefing.exits(0).prints(SEARCH);
    let mut client = serve(&project, true, full_capabilities());
    let first = |client: &mut Client| client.request("planls/plans", json!({}))["plans"][0]["name"].clone();
    assert_eq!(first(&mut client), "002-search");
    project.git("switch -q -c 001-cart");
    loop {
        client.wait_for_method("planls/plansChanged");
        if first(&mut client) == "001-cart" {
            break;
        }
    }
}

#[test]
fn each_sign_of_work_overrules_the_ones_before() {
    let project = cart_then_search(1);
    project.write(CART, tasks(7));
    assert_current(&project, CART);
    project.git("switch -q -c feature/search");
    assert_current(&project, SEARCH);
    project.write(POINTER, AT_CART);
    assert_current(&project, CART);
    project.run("claim T009 --file 002-search --as ann").exits(0);
    assert_current(&project, CART);
    project.run("claim T008 --file 002-search").exits(0);
    assert_current(&project, SEARCH);
}

#[test]
fn a_branch_names_a_plan_by_whole_words() {
    let project = cart_then_search(1);
    for (branch, file) in [
        ("001-cart", CART),
        ("ann/001-cart-fixes", CART),
        ("add-cart", CART),
        ("cart-wheel", SEARCH),
        ("gocart", SEARCH),
    ] {
        project.git(&format!("switch -q -c {branch}"));
        assert!(file.starts_with(&recommended(&project)), "{branch}");
    }
}

#[test]
fn a_pointer_to_a_finished_feature_leaves_one_answer() {
    let project = cart_then_search(1);
    commit_on(&project, 2, &[(CART, &tasks(9)), (POINTER, AT_CART)]);
    assert_current(&project, SEARCH);
}

#[test]
fn a_committed_pointer_holds_until_another_plan_has_three_later_commits() {
    let project = cart_then_search(1);
    commit_on(&project, 2, &[(POINTER, AT_CART)]);
    for done in 4..=6 {
        assert_current(&project, CART);
        commit_on(&project, 3, &[(SEARCH, &tasks(done))]);
    }
    assert_current(&project, SEARCH);
    commit_on(&project, 4, &[(POINTER, &format!("{AT_CART}\n"))]);
    assert_current(&project, CART);
}

#[test]
fn the_later_stage_wins_among_lifecycle_plans_that_are_not_idle() {
    let project = Project::new(&[("plans/built/prd.md", "# A\n"), ("plans/begun/prd.md", "# B\n")]);
    commit_on(&project, 0, &[("plans/built/tasks.md", "- [x] Index\n")]);
    commit_on(&project, 5, &[("plans/begun/tasks.md", "- [ ] Pay\n")]);
    assert_eq!(recommended(&project), "plans/built");
    commit_on(&project, 15, &[]);
    assert_eq!(recommended(&project), "plans/begun");
}

#[test]
fn a_plan_that_records_no_progress_is_offered_until_it_is_idle_and_then_where_it_is_named() {
    let path = ".kiro/specs/cart/tasks.md";
    let project = Project::new(&[]);
    commit_on(&project, 0, &[(path, "### Task 1.1: Add\n- Files: a\n")]);
    assert_eq!(recommended(&project), ".kiro/specs/cart");
    commit_on(&project, 30, &[]);
    assert_eq!(recommended(&project), "-");
    assert_eq!(project.run("next --format json").json()["items"], json!([]));
    assert_eq!(project.run("next --file cart --format json").json()["items"][0]["path"], path);
}

#[test]
fn of_untracked_plans_of_one_day_only_the_one_committed_last_is_offered() {
    let [first, last] = ["zoom", "cart"].map(|name| format!("docs/superpowers/plans/2026-03-01-{name}.md"));
    let project = Project::new(&[]);
    commit_on(&project, 0, &[(&first, "### Task 1: Zoom\n- [ ] a\n")]);
    commit_on(&project, 0, &[(&last, "### Task 1: Add\n- [ ] a\n")]);
    project.set_age(&last, DAY);
    let offered = || each(&project.run("next --format json").json()["items"], "title").join(" ");
    assert_eq!(offered(), "Add");
    project.git("switch -q -c zoom");
    assert_eq!(offered(), "Zoom Add");
}

#[test]
fn outside_git_the_plan_that_was_saved_last_comes_first() {
    let project = Project::new(&[(CART, &tasks(6)), (SEARCH, &tasks(3))]);
    project.set_age(CART, 90 * DAY);
    assert_eq!(recommended(&project), "specs/002-search");
    project.set_age(SEARCH, 91 * DAY);
    assert_eq!(recommended(&project), "specs/001-cart");
}

#[test]
fn a_plan_that_git_ignores_goes_by_the_time_of_its_file() {
    let project = Project::new(&[(".gitignore", "specs/002-search\n"), (SEARCH, &tasks(1))]);
    commit_on(&project, 0, &[(CART, &tasks(6))]);
    assert_current(&project, SEARCH);
}

#[test]
fn old_copies_and_the_plans_of_tests_are_not_recommended() {
    let steps = "## Stage 1: Draw\n- [ ] Draw the frame\n";
    let project =
        Project::new(&[("docs_old/IMPLEMENTATION_PLAN.md", steps), ("tests/hooks/tasks.md", "- [ ] Run\n")]);
    let status = project.run("status").out;
    assert_contains(&status, "`docs_old` count as samples");
    assert_contains(&status, "`tests` count as samples");
    assert_eq!(recommended(&project), "-");
    project.write("remove-old/tasks.md", "- [ ] Remove\n");
    assert_current(&project, "remove-old/tasks.md");
}

#[test]
fn a_feature_whose_last_task_is_skipped_is_done() {
    let project = Project::new(&[(CART, "- [ ] T001 Add\n- [ ] T002 Pay\n")]);
    project.run("done T001").exits(0);
    project.run("skip T002 --note needless").exits(0);
    let plan = &project.run("status --format json").json()["plans"][0];
    assert_eq!((&plan["stage"], &plan["counts"]["skipped"]), (&json!("Done"), &json!(1)));
    assert_contains(&plan["reason"].to_string(), "1 skipped");
}

/// How often git is started by a first and a second run of `line`, among so many plans and commits.
#[cfg(unix)]
fn git_processes(line: &str, plans: usize, commits: usize) -> [usize; 2] {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new(&[]);
    let files: Vec<(String, String)> = (0..commits)
        .map(|n| (format!("specs/{:03}-part/tasks.md", n % plans), tasks(n / plans % 8)))
        .collect();
    let history: Vec<[(&str, &str); 1]> = files.iter().map(|(path, text)| [(&**path, &**text)]).collect();
    project.import_history(&Vec::from_iter(history.iter().map(|commit| &commit[..])));
    project.git("reset -q --hard");
    let bin = project.root.join(".git/bin");
    project.write(".git/bin/git", "#!/bin/sh\necho \"$*\" >> \"$0.log\"\nPATH=${PATH#*:}\nexec git \"$@\"\n");
    std::fs::set_permissions(bin.join("git"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    [(); 2].map(|()| {
        project.write(".git/bin/git.log", "");
        let output = project.command(line).env("PATH", &path).output().unwrap();
        crate::support::Run::from(output).exits(0).prints(&files[commits - 1].0[..14]);
        // The list of branches is asked for again while its files are only milliseconds old.
        let lists_refs = |call: &&str| call.contains("for-each-ref") || call.contains("worktree list");
        project.read(".git/bin/git.log").lines().filter(|call| !lists_refs(call)).count()
    })
}

#[cfg(unix)]
#[test]
fn a_report_takes_five_git_processes_and_then_two() {
    // Four choose the plan, and one reads the subjects for tasks that are maybe done.
    for line in ["status", "next --limit 1"] {
        assert_eq!(git_processes(line, 3, 10), [5, 2], "{line}");
        assert_eq!(git_processes(line, 60, 600), [5, 2], "{line}");
    }
    let claim = "claim --next --dry-run";
    assert_eq!(git_processes(claim, 60, 600), git_processes(claim, 3, 10));
}

#[test]
fn a_plan_with_only_blocked_or_optional_work_comes_behind_real_work() {
    for left in ["- [!] Pay\n", "- [ ] Docs (Optional)\n", "## Success criteria\n- [ ] It is fast\n"] {
        let project = Project::new(&[("a/tasks.md", "- [ ] Search\n")]);
        project.commit();
        project.write("b/tasks.md", format!("- [x] Begin\n{left}"));
        assert_eq!(project.run("status --format json").json()["recommended"], "a/tasks.md", "{left}");
        assert_eq!(project.run("claim --next --format json").json()["item"]["title"], "Search", "{left}");
    }
}
