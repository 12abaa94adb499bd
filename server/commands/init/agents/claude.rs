//! Claude Code.

use anyhow::Result;
use jsonc_parser::json;

use super::{SHARED_INSTRUCTIONS, behind_import, existing_or_first};
use crate::commands::init::json::{self, Object};
use crate::commands::init::project::Project;
use crate::commands::init::{Rewrite, hooks, passage};

const SETTINGS: &str = ".claude/settings.json";
const EVENTS: hooks::Events = hooks::Events {
    // A shell command that fails may have changed a plan all the same.
    of_tools: &["PreToolUse", "PostToolUse", "PostToolUseFailure"],
    tools: TOOLS,
    of_session: &["SessionStart", "Stop", "SubagentStop"],
};
/// The hook tells each of planls's tools which worktree the agent is in. They are named one by one, since a
/// wildcard would make the matcher a regular expression, in which `Write` also matches `TodoWrite`.
const TOOLS: &[&str] = &[
    "Edit",
    "Write",
    "MultiEdit",
    "Bash",
    "PowerShell",
    "mcp__planls__done",
    "mcp__planls__status",
    "mcp__planls__next",
    "mcp__planls__show",
    "mcp__planls__list",
    "mcp__planls__check",
    "mcp__planls__claim",
    "mcp__planls__release",
    "mcp__planls__block",
    "mcp__planls__skip",
    "mcp__planls__reopen",
    "mcp__planls__add",
];
pub const PERMISSIONS: [&str; 2] = ["Bash(planls *)", "mcp__planls"];

pub fn rewrites(project: &Project, passage: &str) -> Vec<Rewrite> {
    let instructions = existing_or_first(project, &["CLAUDE.md", ".claude/CLAUDE.md", SHARED_INSTRUCTIONS]);
    vec![
        json::rewrite(SETTINGS, add_settings),
        json::rewrite(".mcp.json", add_server),
        passage::rewrite(behind_import(project, instructions), passage),
    ]
}

fn add_settings(settings: &Object) -> Result<()> {
    hooks::add(settings, hooks::COMMAND, &EVENTS)?;
    let permissions = settings.object("permissions")?;
    for permission in PERMISSIONS {
        permissions.add_to_list("allow", permission)?;
    }
    settings.add_to_list("enabledMcpjsonServers", "planls")
}

fn add_server(settings: &Object) -> Result<()> {
    settings.object("mcpServers")?.add("planls", json!({ "command": "planls", "args": ["mcp"] }))?;
    Ok(())
}
