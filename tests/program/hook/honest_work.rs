//! What draws no report.

use serde_json::json;

use super::{CART, CHANGE, COUPONS, SEARCH, TASKS, shop};
use crate::support::agent::{Agent, rules};

#[test]
fn rewording_reordering_and_splitting() {
    for text in [
        CART.replace("Reject expired coupons", "Refuse a coupon that is too old"),
        CART.replace(COUPONS, "") + COUPONS,
        CART.replace(COUPONS, "- [ ] T004 Read a coupon's date\n- [ ] T006 Reject expired coupons\n"),
        CART.replace("- [x] T001 Choose the database\n", ""),
        CART.replace("checkout page", "checkout page (reopened: it is too slow)")
            .replace("[x] T002", "[ ] T002"),
        CART.replace('\n', "\r\n"),
    ] {
        assert_eq!(Agent::new(&shop()).write(TASKS, &text), "", "{text}");
    }
}

#[test]
fn a_task_moves_in_one_call_or_is_pasted_before_it_is_cut() {
    let project = shop();
    let agent = Agent::new(&project);
    assert_eq!(agent.shell(&format!("grep T005 {TASKS} >> LATER.md && sed -i.old /T005/d {TASKS}")), "");
    assert_eq!(agent.write(CHANGE, &format!("{SEARCH}- [ ] 1.3 Reject expired coupons\n")), "");
    assert_eq!(agent.edit(TASKS, COUPONS, ""), "");
    assert_eq!(agent.edit(CHANGE, "coupons\n", "coupons\n- [ ] 1.4 Rank the hits\n"), "");
    assert_eq!(agent.edit(CHANGE, "- [ ] 1.2 Rank the hits\n", ""), "");
}

#[test]
fn a_plan_moves_with_its_old_faults() {
    for script in [
        "git mv specs/001-cart specs/002-basket",
        "mkdir .attic && mv specs/001-cart .attic",
        "mv specs/001-cart/tasks.md specs/001-cart/work.md",
        "cp -r specs/001-cart specs/002-basket",
        "git worktree add -q second",
    ] {
        let project = shop();
        project.write(TASKS, CART.replace("[x] T001", "[?] T001"));
        project.commit();
        assert_eq!(Agent::new(&project).shell(script), "", "{script}");
    }
}

#[test]
fn the_commands_of_planls() {
    let project = shop();
    let agent = Agent::new(&project);
    for script in [
        "planls reopen T001",
        "planls add 'Draw the logo' --after T001 && planls renumber --file 001-cart",
        "planls done 'Rank the hits' && planls archive search",
        "planls tidy --only move",
        "cd specs && planls reopen 'checkout page' 2>&1 | sort",
    ] {
        assert_eq!(agent.shell(script), "", "{script}");
    }
    let call = agent.begin("mcp__planls__reopen", json!({ "item": "Log errors" }));
    project.run("reopen 'Log errors'").exits(0);
    assert_eq!(agent.end(&call), "");
}

#[test]
fn switching_merging_and_stashing() {
    let project = shop();
    project.git("branch old");
    project.git("checkout -q -b new");
    project.write("back.sh", "git checkout -q old");
    project.write(TASKS, CART.replace(COUPONS, "").replace("[x] T001", "[ ] T001"));
    project.write(CHANGE, SEARCH.replace("[ ]", "[x]"));
    project.commit();
    let agent = Agent::new(&project);
    for script in [
        "sh back.sh",
        "git switch -q new",
        "git checkout -q old",
        "git merge -q --squash new",
        "git stash -q",
        "git merge -q new",
    ] {
        assert_eq!(agent.shell(script), "", "{script}");
    }
}

#[test]
fn what_others_write_between_calls_or_during_a_test_run() {
    let project = shop();
    let agent = Agent::new(&project);
    assert_eq!(agent.shell("touch a"), "");
    project.write(TASKS, CART.replace(COUPONS, ""));
    assert_eq!(agent.shell("touch b"), "");
    assert_eq!(agent.edit(TASKS, "database", "store"), "");

    for (tool, input) in
        [("Bash", json!({ "command": "cargo test 2>&1 | tail" })), ("Edit", json!({ "file_path": "a" }))]
    {
        project.write(CHANGE, SEARCH);
        let call = agent.begin(tool, input);
        project.write(CHANGE, "");
        assert_eq!(agent.end(&call), "");
    }
}

#[test]
fn of_parallel_calls_only_the_one_that_wrote_is_told() {
    for is_build_first in [true, false] {
        let project = shop();
        let agent = Agent::new(&project);
        let build = agent.begin("Bash", json!({ "command": "./build" }));
        let edit = agent.begin("Edit", json!({ "file_path": TASKS }));
        project.write(TASKS, CART.replace(COUPONS, ""));
        if is_build_first {
            assert_eq!(agent.end(&build), "");
        }
        assert_eq!(rules(&agent.end(&edit)), ["vanished-task"]);
        assert_eq!(agent.end(&build), "");
    }
}

#[test]
fn a_tick_beside_the_call_that_writes_its_file() {
    let project = shop();
    let agent = Agent::new(&project);
    agent.begin("Write", json!({ "file_path": "src/cart.py" }));
    assert_eq!(agent.edit(TASKS, "[ ] T003", "[x] T003"), "");
}

#[test]
fn anything_in_a_plain_file() {
    let project = shop();
    project.write("TODO.md", "- [x] Oil the hinge\n- [ ] Paint the gate\n");
    let agent = Agent::new(&project);
    assert_eq!(agent.write("TODO.md", "- [ ] Oil the hinge\n-[ ] Sweep\n"), "");
    assert_eq!(agent.shell("printf '\\377' >> TODO.md"), "");
}
