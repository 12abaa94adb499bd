//! Each agent's form, and the hook's own faults and files.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{CART, COUPONS, TASKS, shop};
use crate::support::agent::{Agent, rules, send_to};
use crate::support::{Project, Run};

fn context(run: Run, event: &str) -> String {
    let output = run.exits(0).json()["hookSpecificOutput"].take();
    assert_eq!(output["hookEventName"], event);
    output["additionalContext"].as_str().unwrap().to_owned()
}

fn around_a_deletion(before: &str, after: &str, mut call: Value) -> Run {
    let project = shop();
    let agent = Agent::new(&project);
    call["cwd"] = json!(project.root);
    agent.send(before, &call).exits(0);
    project.write(TASKS, CART.replace(COUPONS, ""));
    agent.send(after, &call)
}

#[test]
fn each_agent_is_told_in_its_own_form() {
    let patch = format!("*** Begin Patch\n*** Update File: {TASKS}\n@@\n-- [ ] T004\n*** End Patch\n");
    let codex = json!({ "turn_id": "t", "tool_use_id": "c", "tool_name": "apply_patch", "tool_input": { "command": patch } });
    let told = context(around_a_deletion("PreToolUse", "PostToolUse", codex), "PostToolUse");
    assert_eq!(rules(&told), ["vanished-task"]);

    let gemini = json!({ "tool_name": "replace", "tool_input": { "file_path": TASKS } });
    let told = context(around_a_deletion("BeforeTool", "AfterTool", gemini), "AfterTool");
    assert_eq!(rules(&told), ["vanished-task"]);

    let claude = json!({ "tool_name": "Bash", "tool_input": { "command": "./clean" } });
    let told = around_a_deletion("PreToolUse", "PostToolUseFailure", claude).exits(2).err;
    assert_eq!(rules(&told), ["vanished-task"]);
}

#[test]
fn half_a_surrogate_pair_does_not_keep_a_call_from_being_checked() {
    let project = shop();
    let agent = Agent::new(&project);
    let send = |name: &str| {
        let mut event = agent.call("Bash", json!({ "command": "./clean HALF" }));
        event["hook_event_name"] = name.into();
        event["tool_use_id"] = "1".into();
        let mut hook = agent.hook();
        hook.args(["--format", "json"]);
        Run::with_input(hook, &event.to_string().replace("HALF", r"\ud83d"))
    };
    send("PreToolUse").exits(0).says_nothing();
    project.write(TASKS, CART.replace(COUPONS, ""));
    assert_eq!(rules(&context(send("PostToolUse"), "PostToolUse")), ["vanished-task"]);
}

#[test]
fn a_session_starts_with_the_own_claim_or_the_next_task() {
    let project = Project::new(&[("fix_plan.md", "## Progress\n- [ ] Retry uploads\n- [ ] Log errors\n")]);
    let agent = Agent::new(&project);
    let start = || agent.send("SessionStart", &json!({ "cwd": project.root, "source": "compact" }));
    project.run("claim Retry --as ann").exits(0);
    assert!(context(start(), "SessionStart").contains("next task is fix_plan.md:3 “Log errors”"));
    project.run("claim Log").exits(0);
    assert!(context(start(), "SessionStart").contains("you have claimed fix_plan.md:3 “Log errors”"));
    project.write("fix_plan.md", "- [x] Log errors\n");
    assert_eq!(start().exits(0).out, "");
}

#[test]
fn a_fault_of_the_hook_stops_no_call() {
    let project = shop();
    let agent = Agent::new(&project);
    let call = agent.call("Bash", json!({ "command": "./build" }));
    let odd = json!({ "cwd": 7, "tool_input": [], "tool_name": null });
    for event in ["PreToolUse", "PostToolUse", "Stop"] {
        let mut hook = agent.hook();
        hook.env("XDG_CACHE_HOME", project.root.join(TASKS)).env("PLANLS_OWNER", "no name");
        for run in [send_to(hook, event, &call), agent.send(event, &odd)] {
            assert_eq!((run.code, run.out + &run.err), (0, String::new()));
        }
    }
    project.write(TASKS, CART.replace("[x] T001", "[?] T001"));
    let call = agent.begin("Edit", json!({ "file_path": TASKS }));
    for file in agent.cache.files() {
        agent.cache.write(&file, "{damaged");
    }
    assert_eq!(agent.end(&call), "");
    assert_eq!(agent.edit(TASKS, "database", "store"), "");
    assert_eq!(rules(&agent.shell("rm fix_plan.md")), ["vanished-task"]);
}

#[test]
fn snapshots_are_private_and_are_swept() {
    let project = shop();
    let agent = Agent::new(&project);
    agent.shell("touch a && rm a");
    agent.begin("Edit", json!({ "file_path": TASKS }));
    assert_eq!(project.git("status --short --ignored"), "");
    let mode = fs::metadata(agent.cache.root.join("planls/hook-1")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700);

    let two_days_ago = SystemTime::now() - Duration::from_secs(48 * 60 * 60);
    for file in agent.cache.files() {
        File::open(agent.cache.root.join(file)).unwrap().set_modified(two_days_ago).unwrap();
    }
    agent.write("main.rs", "");
    let files = agent.cache.files();
    assert!(matches!(&files[..], [swept] if swept.ends_with("swept")), "{files:?}");
}

#[test]
fn a_call_that_was_not_seen_to_begin_gets_silence() {
    let project = shop();
    let agent = Agent::new(&project);
    project.write(TASKS, CART.replace("[x] T001", "[?] T001"));
    project.run("check --strict").exits(1).prints("unknown-status-marker");
    for event in ["PostToolUse", "PostToolUseFailure", "AfterTool"] {
        agent.send(event, &agent.call("Edit", json!({ "file_path": TASKS }))).exits(0).says_nothing();
    }
}

#[test]
fn a_wrong_set_up_is_shown_to_the_user_and_stops_no_call() {
    shop().run("hook --as ann").exits(1).complains("unexpected argument '--as'");
    shop().run_with_input("hook", "not JSON").exits(1).complains("expects an agent's event");
}
