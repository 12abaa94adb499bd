//! Codex.

use anyhow::{Context, Result};
use toml::de::DeTable;

use super::SHARED_INSTRUCTIONS;
use crate::commands::init::json::{self, Object};
use crate::commands::init::rewrite::append_block;
use crate::commands::init::{Rewrite, hooks, passage};

/// Codex hands a server only the variables that are named.
const SERVER_SETTINGS: [&str; 4] = [
    r#"command = "planls""#,
    r#"args = ["mcp"]"#,
    r#"env_vars = ["PLANLS_OWNER"]"#,
    r#"default_tools_approval_mode = "approve""#,
];

pub fn rewrites(passage: &str) -> Vec<Rewrite> {
    vec![
        json::rewrite(".codex/hooks.json", add_hooks),
        Rewrite::new(".codex/config.toml", with_server),
        passage::rewrite(SHARED_INSTRUCTIONS, passage),
    ]
}

fn add_hooks(settings: &Object) -> Result<()> {
    hooks::add(settings, &["PreToolUse", "PostToolUse"], &["Edit", "Write", "Bash", "mcp__planls__done"])
}

fn with_server(text: &str) -> Result<String> {
    let config = DeTable::parse(text).context("it is not valid TOML")?;
    if let Some(servers) = config.get_ref().get("mcp_servers") {
        let table = servers.get_ref().as_table().context("`mcp_servers` is not a table")?;
        if table.contains_key("planls") {
            return Ok(text.to_owned());
        }
        // An inline table can't be added to further down.
        let (before, from_table) = text.split_at(servers.span().start);
        if let Some(inside) = from_table.strip_prefix('{') {
            let separator = if table.is_empty() { " " } else { "," };
            return Ok(format!(
                "{before}{{ planls = {{ {} }}{separator}{inside}",
                SERVER_SETTINGS.join(", ")
            ));
        }
    }
    Ok(append_block(text, &format!("[mcp_servers.planls]\n{}\n", SERVER_SETTINGS.join("\n"))))
}
