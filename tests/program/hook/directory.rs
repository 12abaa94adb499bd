//! The hook tells planls's MCP tools in which worktree Claude Code is.

use std::path::Path;

use serde_json::{Value, json};

use super::shop;
use crate::support::agent::{Agent, send_to};
use crate::support::{Project, Run};

fn before(project: &Project, start: &Path, call: &Value) -> Run {
    let agent = Agent::new(project);
    let mut hook = agent.hook();
    hook.env("CLAUDE_PROJECT_DIR", start);
    send_to(hook, "PreToolUse", call).exits(0)
}

#[test]
fn a_call_gets_the_agents_worktree_and_no_permission() {
    let project = shop();
    project.git("worktree add -q .claude/worktrees/cart");
    project.git("init -q .claude/worktrees/cart/vendor");
    let elsewhere = shop();
    let (top, specs) = (&project.root, &project.root.join("specs"));
    let cart = &top.join(".claude/worktrees/cart");
    for (start, current, given, directory) in [
        (top, top, json!(null), top),
        (top, specs, json!(null), top),
        (specs, top, json!(null), specs),
        (top, cart, json!(""), cart),
        (top, &cart.join("vendor"), json!(null), cart),
        (cart, specs, json!(null), top),
        (top, &elsewhere.root, json!(null), &elsewhere.root),
        (top, cart, json!(top), top),
        (top, cart, json!("specs"), &cart.join("specs")),
    ] {
        for tool in ["mcp__planls__claim", "mcp__plugin_planls_planls__status"] {
            let input = json!({ "as": "ann", "directory": given });
            let call = json!({ "cwd": current, "tool_name": tool, "tool_input": input });
            let updated = json!({ "as": "ann", "directory": directory });
            assert_eq!(
                before(&project, start, &call).json(),
                json!({ "hookSpecificOutput": { "hookEventName": "PreToolUse", "updatedInput": updated } })
            );
        }
    }
}

#[test]
fn the_calls_of_codex_and_of_other_servers_stay_as_they_are() {
    let project = shop();
    for call in [
        json!({ "tool_name": "mcp__planls__done", "tool_input": {}, "turn_id": "t" }),
        json!({ "tool_name": "mcp__my_planls__done", "tool_input": {} }),
    ] {
        before(&project, &project.root, &call).says_nothing();
    }
}
