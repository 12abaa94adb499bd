//! A check that hangs, floods, is missing or leaves something running.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use super::{PLAN, TASKS, project, run, set};
use crate::support::{PLANLS, Project, Run, assert_contains};

/// It starts a child, and on Linux also one that leaves the process group. Their ids go into a file.
const CHILDREN: &str = "echo $$ >> ../ids; sleep 600 & echo $! >> ../ids; \
    if command -v setsid; then setsid sleep 600 & echo $! >> ../ids; fi; echo started";

fn project_with(check: &str) -> Project {
    let project = project(TASKS);
    set(&project, "planls.verify", check);
    project.run("claim T001").exits(0);
    project
}

/// A process that has ended stays listed until its new parent asks for its exit code.
fn survivors(project: &Project) -> Vec<String> {
    let mut ids = Vec::from_iter(project.read("../ids").lines().map(String::from));
    assert!(ids.len() >= 2);
    ids.retain(|id| match std::fs::read_to_string(format!("/proc/{id}/stat")) {
        Ok(state) => !state.contains(") Z "),
        Err(_) => Run::from(Command::new("sh").args(["-c", "kill -0 $0", id]).output().unwrap()).code == 0,
    });
    ids
}

#[track_caller]
fn assert_all_end(project: &Project) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !survivors(project).is_empty() {
        assert!(Instant::now() < deadline, "still running: {:?}", survivors(project));
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn assert_untouched(project: &Project) {
    assert_eq!(project.read(PLAN), TASKS);
    project.run("list --mine").prints("T001");
}

#[test]
fn a_check_that_passes_leaves_nothing_running() {
    let project = project_with(CHILDREN);
    project.run("done T001").exits(0);
    assert_all_end(&project);
}

#[test]
fn a_check_that_hangs_is_stopped_with_all_that_it_started() {
    let project = project_with(&format!("trap '' TERM INT; {CHILDREN}; wait"));
    set(&project, "planls.verifyTimeout", "2");
    project.run("done T001").exits(1).complains("time limit of 2 s").complains("| started");
    project.run("verify --timeout 1").exits(1).prints("time limit of 1 s");
    assert_all_end(&project);
    assert_untouched(&project);
    project.git("config planls.verifyTimeout soon");
    project.run("done T001").exits(2).complains("a number of seconds");
    project.run("show T001").exits(0).complains("checks can't be shown");
}

#[test]
fn a_long_run_shows_its_output_holds_no_lock_and_ends_when_planls_is_killed() {
    let project = project_with(&format!("{CHILDREN}; wait"));
    let mut done = project.command("done T001").spawn().unwrap();
    let lines = BufReader::new(done.stderr.take().unwrap()).lines().map(Result::unwrap);
    let before_output = Vec::from_iter(lines.take_while(|line| !line.ends_with("| started")));
    assert_contains(&before_output.join("\n"), "has run for");
    project.run("claim T002 --as ann").exits(0);
    assert_eq!(survivors(&project).len(), project.read("../ids").lines().count());
    done.kill().unwrap();
    done.wait().unwrap();
    assert_all_end(&project);
    assert_untouched(&project);
}

#[test]
fn a_check_that_prints_without_end_is_stopped() {
    let project = project_with(&format!("{CHILDREN}; yes"));
    let refusal = project.run("done T001").exits(1).complains("for printing more than 100 MB").err;
    assert!(refusal.len() < 1_000_000, "{}", refusal.len());
    assert_all_end(&project);
    assert_untouched(&project);
}

#[test]
fn a_missing_program_is_a_failure_that_says_so() {
    let project = project_with("no-such-runner");
    project.run("done T001").exits(1).complains("a program was not found");
    project.git("config --unset planls.verify");
    set(&project, "planls.allow", "no-such-runner");
    project.write(PLAN, "- [ ] T001 Run `no-such-runner -q` and confirm it passes\n");
    run(&project, "done T001").exits(1).complains("there is no program `no-such-runner`");
}

#[test]
fn a_check_gets_no_input_and_its_output_steers_no_terminal() {
    let project = project_with(r"cat; printf '\033]0;title\007\033[31mred\033[0m \377\n'; kill -9 $$");
    let refusal = project.run("done T001").exits(1).complains("| red").complains("was ended by signal").err;
    assert!(!refusal.contains(['\u{1b}', '\u{7}']), "{refusal:?}");
}

#[test]
fn a_check_that_calls_planls_verify_does_not_loop() {
    let project = project_with(&format!("'{PLANLS}' verify"));
    project.run("verify").exits(1).prints("would start itself for ever");
}

#[test]
fn a_check_runs_at_the_top_of_the_worktree() {
    let project = project_with("test -f sum.txt");
    project.folder("specs").run("done T001").exits(0);
}
