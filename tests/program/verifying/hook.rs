//! What the hook says of a tick by hand, and to an agent that stops with a claim.

use serde_json::{Value, json};

use super::{PLAN, TASKS, checked_project, project, runs};
use crate::support::agent::{Agent, rules};
use crate::support::{Run, assert_contains};

fn stop(agent: &Agent, event: Value) -> Run {
    let mut stop = json!({ "session_id": "s", "cwd": agent.project.root });
    stop.as_object_mut().unwrap().extend(event.as_object().unwrap().clone());
    let name = stop["hook_event_name"].as_str().unwrap_or("Stop").to_owned();
    agent.send(&name, &stop)
}

#[test]
fn a_tick_by_hand_needs_a_pass_on_the_present_code() {
    let project = checked_project();
    let agent = Agent::new(&project);
    let tick = || {
        project.write(PLAN, TASKS);
        agent.edit(PLAN, "[ ] T001", "[x] T001")
    };
    let report = tick();
    assert_eq!(rules(&report), ["unverified-tick"]);
    assert_contains(&report, &format!("planls verify T001 --file {PLAN}"));
    project.run("verify").exits(1);
    assert_contains(&tick(), "planls reopen T001");

    project.write("sum.txt", "4\n");
    assert_contains(&tick(), "the code has changed since");
    agent.mend(&tick());
    assert_eq!(tick(), "");
    project.write("sum.txt", "4\n\n");
    project.write(PLAN, TASKS);
    assert_eq!(rules(&agent.shell(&format!("sed -i.old '1s/ ]/x]/' {PLAN}"))), ["unverified-tick"]);
    assert_eq!(runs(&project), 2);
}

#[test]
fn nothing_is_said_without_a_configured_check_or_where_the_rule_is_off() {
    let plain = project(TASKS);
    assert_eq!(Agent::new(&plain).edit(PLAN, "[ ] T002", "[x] T002"), "");
    plain.git("config planls.allow pytest");
    assert_eq!(Agent::new(&plain).edit(PLAN, "[ ] T001", "[x] T001"), "");

    let project = checked_project();
    project.write("planls.toml", "[rules]\nunverified-tick = \"off\"\n");
    assert_eq!(Agent::new(&project).edit(PLAN, "[ ] T001", "[x] T001"), "");
}

#[test]
fn ticks_that_planls_made_or_git_brought_are_not_reported() {
    let project = checked_project();
    let agent = Agent::new(&project);
    project.git("checkout -q -b other");
    project.write(PLAN, TASKS.replace("[ ] T002", "[x] T002"));
    project.commit();
    project.git("checkout -q -");
    assert_eq!(agent.shell("git merge -q other && touch merged"), "");
    assert_eq!(agent.shell("planls done T003 --unverified --note later"), "");
    assert_eq!(agent.shell("echo 4 > sum.txt && planls done T001 && echo next > more.txt"), "");
    assert_eq!(project.check("--since HEAD~1"), [format!("{PLAN}:3 unwritten-file")]);
}

#[test]
fn an_agent_is_reminded_once_of_the_claim_that_it_took() {
    let project = project(TASKS);
    let agent = Agent::new(&project);
    project.run("claim T003").exits(0);
    stop(&agent, json!({})).exits(0).says_nothing();

    agent.shell("cd specs && planls claim T001 --as ann > /dev/null");
    stop(&agent, json!({ "session_id": "other" })).exits(0).says_nothing();
    stop(&agent, json!({ "hook_event_name": "SubagentStop", "agent_id": "a" })).exits(0).says_nothing();
    stop(&agent, json!({ "stop_hook_active": true })).exits(0).says_nothing();
    let reminder = stop(&agent, json!({})).exits(2).complains("T001").complains("take no new task").err;
    assert!(!reminder.contains("T003") && !reminder.contains("T002"), "{reminder}");
    stop(&agent, json!({})).exits(0).says_nothing();
}

#[test]
fn a_claim_that_was_settled_draws_no_reminder() {
    for ending in ["done T001", "release T001", "block T001 --note key", "skip T001 --note no"] {
        let project = project(TASKS);
        let agent = Agent::new(&project);
        agent.shell("planls claim --next");
        agent.shell(&format!("planls {ending}"));
        stop(&agent, json!({})).exits(0).says_nothing();
    }
}

#[test]
fn a_claim_through_a_tool_counts_in_any_worktree_and_dialect() {
    let project = project("");
    project.write("fix_plan.md", "## High Priority\n\n- [ ] Mend the index\n");
    project.write("tasks.md", "- [ ] Rank the hits\n");
    project.commit();
    project.git("worktree add -q ../other");
    let agent = Agent::new(&project);
    let call = agent.begin("mcp__planls__claim", json!({ "directory": "../other" }));
    project.sibling("other").run("claim index").exits(0);
    project.sibling("other").run("claim hits").exits(0);
    assert_eq!(agent.end(&call), "");
    let reply = stop(&agent, json!({ "hook_event_name": "AfterAgent" })).exits(0).json();
    assert_eq!(reply["decision"], "block");
    assert_contains(reply["reason"].as_str().unwrap(), "Mend the index");
    assert_contains(reply["reason"].as_str().unwrap(), "Rank the hits");
}
