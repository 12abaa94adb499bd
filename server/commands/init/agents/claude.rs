//! Claude Code.

use anyhow::Result;
use jsonc_parser::json;

use super::{SHARED_INSTRUCTIONS, behind_import, existing_or_first};
use crate::commands::init::json::{self, Object};
use crate::commands::init::project::Project;
use crate::commands::init::{Rewrite, hooks, passage};

const SETTINGS: &str = ".claude/settings.json";
/// A shell command that fails may have changed a plan all the same.
const TOOL_EVENTS: &[&str] = &["PreToolUse", "PostToolUse", "PostToolUseFailure"];
const TOOLS: &[&str] = &["Edit", "Write", "MultiEdit", "Bash", "PowerShell", "mcp__planls__done"];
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
    hooks::add(settings, TOOL_EVENTS, TOOLS)?;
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
