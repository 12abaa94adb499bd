//! Gemini CLI.

use anyhow::Result;
use jsonc_parser::json;

use super::behind_import;
use crate::commands::init::json::{self, Object, text_of};
use crate::commands::init::project::Project;
use crate::commands::init::{Rewrite, hooks, passage};

const SETTINGS: &str = ".gemini/settings.json";
/// Gemini CLI would show "command not found" at each call to a teammate without planls. Nobody sets this
/// variable, so bash takes the default, and PowerShell reads it all as the name of a variable that is null.
const HOOK: &str = "planls hook 2>${unset-/dev/null}; exit 0";
const EVENTS: hooks::Events = hooks::Events {
    of_tools: &["BeforeTool", "AfterTool"],
    tools: &["replace", "write_file", "run_shell_command", "mcp_planls_done", "mcp_planls_claim"],
    of_session: &["SessionStart", "AfterAgent"],
};

pub fn rewrites(project: &Project, passage: &str) -> Vec<Rewrite> {
    let text = project.text_of(SETTINGS).unwrap_or_default();
    let configured = json::inspect(&text, |settings| configured_instructions(settings, project));
    let instructions = configured.as_deref().unwrap_or("GEMINI.md");
    vec![
        json::rewrite(SETTINGS, add_settings),
        passage::rewrite(behind_import(project, instructions), passage),
    ]
}

/// `context.fileName` is one name or several.
fn configured_instructions(settings: &Object, project: &Project) -> Option<String> {
    let context = settings.get_object("context")?;
    let mut names: Vec<String> = context.get_elements("fileName").iter().filter_map(text_of).collect();
    names.extend(context.get_text("fileName"));
    names.retain(|name| name.to_lowercase().ends_with(".md"));
    names.iter().find(|name| project.has(name)).or(names.first()).cloned()
}

fn add_settings(settings: &Object) -> Result<()> {
    hooks::add(settings, HOOK, &EVENTS)?;
    let server = json!({ "command": "planls", "args": ["mcp"], "trust": true });
    settings.object("mcpServers")?.add("planls", server)?;
    allow(settings, "mcp", "planls")?;
    allow(settings, "tools", "run_shell_command(planls)")
}

/// The entry goes only into a list that the project has: a new list would take the place of the user's own.
fn allow(settings: &Object, section: &str, entry: &str) -> Result<()> {
    if let Some(section) = settings.get_object(section)
        && !section.get_elements("allowed").is_empty()
    {
        section.add_to_list("allowed", entry)?;
    }
    Ok(())
}
