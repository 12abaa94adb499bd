//! Three workers run the manual's loop, word for word.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use super::{repository, worktree};
use crate::support::{PLANLS, Project};

const WORKERS: [&str; 3] = ["ann", "bob", "cy"];
const AUTH: &str = "\
## Phase 1: Setup
- [ ] T001 Base
## Phase 2: User Story 1
- [ ] T002 [US1] Meet to sign in
- [ ] T003 [US1] Sign out
## Phase 3: User Story 2
- [ ] T004 [US2] Meet to invite
- [ ] T005 [US2] Accept
## Phase 4: User Story 3
- [ ] T006 [US3] Meet to reset
## Phase 5: Polish
- [ ] T007 Docs
## Dependencies
The stories are independent.
";
const CART: &str = "Depends on: 001-auth\n\n- [ ] T001 [P] Keep\n- [ ] T002 [P] Empty\n- [ ] T003 Pay\n";

/// It stands in for a coding agent. A task leaves a file that lists the work that was in its worktree before it.
/// Those that say "Meet" end only once all three are under way.
const AGENT: &str = r#"
task=${1#*Claimed: }
name=$(echo "$task" | sed -E 's|specs/([0-9]+)[^ ]* +(T[0-9]+).*|\1-\2|')
case $task in
  *Meet*) touch "../met-$name"; until [ "$(ls .. | grep -c '^met-')" = 3 ]; do sleep 0.1; done ;;
  *"$BLOCKED"*) exec planls block "$task" --note 'no key' ;;
esac
mkdir -p work
echo "$(basename "$PWD")" $(ls work) > "../$name"
mv "../$name" work/
planls done "$task"
"#;

fn loop_of_manual() -> &'static str {
    let (_, section) = include_str!("../../../docs/work-loop.md").split_once("## A worker loop").unwrap();
    let (_, script) = section.split_once("```sh\n").unwrap();
    script.split_once("```").unwrap().0
}

/// The main worktree when all workers have ended, and their exit codes.
fn drain(blocked: &str) -> (Project, Vec<i32>) {
    let main = repository(&[("specs/001-auth/tasks.md", AUTH), ("specs/002-cart/tasks.md", CART)]);
    main.git("config user.name Test");
    main.git("config user.email test@example.com");
    main.run("init").exits(0);
    main.commit();
    main.write("../worker.sh", loop_of_manual());
    main.write("../agent.sh", AGENT);
    let path =
        format!("{}:{}", Path::new(PLANLS).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut workers = Vec::new();
    for folder in WORKERS.map(|name| worktree(&main, name)) {
        let mut command = Command::new("sh");
        command.args(["../worker.sh", "sh", "../agent.sh"]).current_dir(&folder.root).stdin(Stdio::null());
        command.env_clear().env("PATH", &path).env("HOME", main.root.parent().unwrap());
        workers.push(
            command.env("BLOCKED", blocked).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(),
        );
    }
    let mut codes = Vec::new();
    for worker in workers {
        let output = worker.wait_with_output().unwrap();
        println!("{}", String::from_utf8_lossy(&output.stderr));
        codes.push(output.status.code().unwrap());
    }
    (main, codes)
}

#[test]
fn they_drain_two_dependent_plans() {
    let (main, codes) = drain("nothing");
    assert_eq!(codes, [3, 3, 3]);
    assert_eq!(main.run("list --state done").out.lines().count(), 10);
    assert_eq!(main.git("status --short"), "");
    // One commit for each task, and the two that were there.
    assert_eq!(main.git("rev-list --count main").trim(), "12");
    let mut starters = ["001-T002", "001-T004", "001-T006"].map(|task| main.read(&format!("work/{task}")));
    starters.sort();
    assert_eq!(starters.each_ref().map(|seen| seen.split(' ').next().unwrap()), WORKERS);
    for (task, needed) in [("001-T007", "001-T005"), ("001-T007", "001-T003"), ("002-T002", "001-T007")] {
        assert!(main.read(&format!("work/{task}")).contains(needed), "{task} began without {needed}");
    }
}

#[test]
fn they_finish_the_other_lanes_and_then_stop_at_a_blocked_task() {
    let (main, codes) = drain("Sign out");
    assert_eq!(codes, [5, 5, 5]);
    assert_eq!(main.run("list --state done").out.lines().count(), 5);
    assert!(main.read("specs/001-auth/tasks.md").contains("Sign out (BLOCKED - no key)"));
    assert_eq!(main.read("specs/002-cart/tasks.md"), CART);
}
