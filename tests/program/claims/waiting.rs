//! Why `claim --next` takes nothing, and how it waits.

use std::io::{BufRead, BufReader};
use std::process::Child;

use super::{assert_says, edit, repository, worktree};
use crate::support::{Project, Run};

const PLAN: &str = "specs/001-search/tasks.md";
const IN_TURN: &str = "- [ ] T001 Index\n- [ ] T002 Rank\n";

/// The outcome, and the exit code with `--wait`. Without it the code is always 1.
#[track_caller]
fn outcome(project: &Project, flags: &str) -> (String, i32) {
    let plain = project.run(&format!("claim --next --format json {flags}")).exits(1).json();
    let waiting = project.command(&format!("claim --next --wait --timeout 0 --format json {flags}")).output();
    let waiting = waiting.unwrap();
    let code = waiting.status.code().unwrap();
    assert_eq!(Run::from(waiting).json(), plain);
    assert!(plain["reason"].as_str().unwrap().starts_with("nothing can start now"));
    (plain["outcome"].as_str().unwrap().to_owned(), code)
}

/// Returns once the command has said that it waits.
fn start_waiting(project: &Project) -> Child {
    let mut child = project.command("claim --next --wait --timeout 120 --format json").spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_says(&line, "Waiting");
    child
}

#[test]
fn the_outcome_follows_a_task_from_its_claim_to_the_main_branch() {
    let main = repository(&[(PLAN, IN_TURN)]);
    let (ann, bob) = (worktree(&main, "ann"), worktree(&main, "bob"));
    assert_eq!(ann.run("claim --next --format json").exits(0).json()["outcome"], "claimed");
    assert_eq!(outcome(&bob, ""), ("waiting".into(), 1));
    ann.run("done T001").exits(0);
    ann.commit();
    assert_eq!(outcome(&bob, ""), ("waiting".into(), 1));
    main.git("merge -q ann");
    assert_eq!(outcome(&bob, ""), ("behind".into(), 4));
    bob.git("rebase -q main");
    bob.run("claim --next --wait").exits(0);
    bob.run("block T002 --note 'no data'").exits(0);
    assert_eq!(outcome(&ann, ""), ("stuck".into(), 5));
    bob.run("unblock T002").exits(0);
    bob.run("done T002").exits(0);
    assert_eq!(outcome(&ann, ""), ("finished".into(), 3));
    assert_eq!(outcome(&bob, ""), ("finished".into(), 3));
}

#[test]
fn work_in_the_plan_that_is_waited_for_counts() {
    let cart = "Depends on: 001-search\n\n- [ ] T001 Keep\n";
    let main = repository(&[(PLAN, "- [ ] T001 Index\n"), ("specs/002-cart/tasks.md", cart)]);
    let (ann, bob) = (worktree(&main, "ann"), worktree(&main, "bob"));
    ann.run("claim 001-search/T001").exits(0);
    assert_eq!(outcome(&bob, "--file 002-cart"), ("waiting".into(), 1));
    ann.run("done 001-search/T001").exits(0);
    ann.commit();
    main.git("merge -q ann");
    assert_eq!(outcome(&bob, "--file 002-cart"), ("behind".into(), 4));
    assert_eq!(outcome(&bob, ""), ("behind".into(), 4));
}

#[test]
fn an_agent_is_kept_off_manual_work_and_told_when_that_is_in_its_way() {
    let main =
        repository(&[(PLAN, "- [ ] T001 [MANUAL] Get a key\n- [ ] T002 Rank\n- [ ] T003 [Manual] Ship\n")]);
    assert_eq!(outcome(&main, "--except manual"), ("stuck".into(), 5));
    assert_says(&main.run("claim --next --except manual").err, "T001");
    main.run("done T001").exits(0);
    assert_says(&main.run("next --match rank --match other").out, "T002");
    main.run("claim --next --except manual").exits(0);
    main.run("done T002").exits(0);
    assert_eq!(outcome(&main, "--except manual"), ("finished".into(), 3));
}

#[test]
fn a_worker_does_not_wait_for_itself() {
    let ann = worktree(&repository(&[(PLAN, IN_TURN)]), "ann");
    ann.run("claim --next").exits(0);
    assert_says(&ann.run("claim --next --wait").exits(1).err, "finish or release your own task");
}

#[test]
fn a_waiting_claim_wakes_at_a_release_a_landing_an_edit_and_a_lapse() {
    let main = repository(&[(PLAN, IN_TURN)]);
    let (ann, bob) = (worktree(&main, "ann"), worktree(&main, "bob"));
    let ended = |child: Child| Run::from(child.wait_with_output().unwrap());
    ann.run("claim T001").exits(0);
    let waiting = start_waiting(&bob);
    ann.run("release T001").exits(0);
    assert_eq!(ended(waiting).exits(0).json()["item"]["id"], "T001");

    let waiting = start_waiting(&ann);
    bob.run("done T001").exits(0);
    bob.commit();
    main.git("merge -q bob");
    assert_eq!(ended(waiting).exits(4).json()["outcome"], "behind");

    ann.git("rebase -q main");
    ann.run("claim T002").exits(0);
    let waiting = start_waiting(&bob);
    edit(&bob, PLAN, "T002 Rank\n", "T002 [P] Rank\n- [ ] T003 [P] Show\n");
    assert_eq!(ended(waiting).exits(0).json()["item"]["id"], "T003");

    bob.run("done T003").exits(0);
    bob.write("planls.toml", "claim-ttl = 0.001\n");
    assert_eq!(
        bob.run("claim --next --wait --timeout 120 --format json").exits(0).json()["item"]["id"],
        "T002"
    );
}

#[test]
fn a_worktree_is_behind_where_the_main_branch_has_added_or_unblocked_work() {
    let main = repository(&[(PLAN, "- [ ] T001 Index (BLOCKED - no data)\n")]);
    let ann = worktree(&main, "ann");
    assert_eq!(outcome(&ann, ""), ("stuck".into(), 5));
    main.run("unblock T001").exits(0);
    main.commit();
    assert_eq!(outcome(&ann, ""), ("behind".into(), 4));
    main.run("done T001").exits(0);
    main.commit();
    assert_eq!(outcome(&ann, ""), ("finished".into(), 3));
    main.write("specs/002-cart/tasks.md", "- [ ] T001 Keep\n");
    main.commit();
    assert_eq!(outcome(&ann, ""), ("behind".into(), 4));
    assert_eq!(outcome(&ann, "--file 001-search"), ("finished".into(), 3));
}

#[test]
fn a_plan_that_waits_for_another_is_not_the_current_one() {
    let main = repository(&[(PLAN, IN_TURN)]);
    main.write("specs/002-cart/tasks.md", "Depends on: 001-search\n\n- [ ] T001 Keep\n");
    assert_eq!(main.run("status --format json").json()["recommended"], "specs/001-search");
}
