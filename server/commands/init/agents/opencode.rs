//! OpenCode. It has plugins in place of hooks.

use anyhow::{Result, bail};
use jsonc_parser::json;

use super::{SHARED_INSTRUCTIONS, existing_or_first};
use crate::commands::init::json::{self, Object};
use crate::commands::init::project::Project;
use crate::commands::init::{Rewrite, passage};

const SETTINGS: &[&str] =
    &["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"];
const PLUGIN: &str = include_str!("opencode_plugin.js");
/// How every version of the plugin starts.
const PLUGIN_MARK: &str = "// Written by `planls init`";

pub fn rewrites(project: &Project, passage: &str) -> Vec<Rewrite> {
    vec![
        json::rewrite(existing_or_first(project, SETTINGS), add_settings),
        Rewrite::new(".opencode/plugins/planls.js", plugin),
        passage::rewrite(existing_or_first(project, &[SHARED_INSTRUCTIONS, "CLAUDE.md"]), passage),
    ]
}

fn add_settings(settings: &Object) -> Result<()> {
    if settings.is_empty() {
        // OpenCode would write this line itself, after the file is committed.
        settings.add("$schema", "https://opencode.ai/config.json".into())?;
    }
    settings.object("mcp")?.add("planls", json!({ "type": "local", "command": ["planls", "mcp"] }))?;
    // All is allowed unless there are rules, of which the last that matches counts.
    if let Some(permission) = settings.get_object("permission") {
        permission.add("planls_*", "allow".into())?;
        if let Some(commands) = permission.get_object("bash") {
            commands.add("planls *", "allow".into())?;
        }
    }
    Ok(())
}

fn plugin(text: &str) -> Result<String> {
    if text.lines().eq(PLUGIN.lines()) {
        return Ok(text.to_owned());
    }
    if !text.is_empty() && !text.starts_with(PLUGIN_MARK) {
        bail!("a file that planls did not write has that name; rename the file");
    }
    Ok(PLUGIN.to_owned())
}
