//! Codex.

use anyhow::{Context, Result};
use toml::de::{DeTable, DeValue};

use super::SHARED_INSTRUCTIONS;
use crate::commands::init::json::{self, Object};
use crate::commands::init::rewrite::append_block;
use crate::commands::init::{Rewrite, hooks, passage};
use crate::text::line_ending;

/// Codex hands a server only the variables that are named: planls's own, and those with which git finds its
/// settings and reaches a remote. No token is among them.
const VARIABLES: &str = r#"[
  "PLANLS_OWNER", "PLANLS_LOG", "SPECIFY_FEATURE_DIRECTORY", "OPTIONAL_SECTIONS",
  "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH",
  "SSH_AUTH_SOCK", "GIT_SSH", "GIT_SSH_COMMAND", "GIT_SSH_VARIANT",
  "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "GIT_SSL_CAINFO", "SSL_CERT_FILE",
  "http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY",
]"#;
/// What 0.1.0 wrote.
const EARLIER_VARIABLES: &str = r#"["PLANLS_OWNER"]"#;

pub fn rewrites(passage: &str) -> Vec<Rewrite> {
    vec![
        json::rewrite(".codex/hooks.json", add_hooks),
        Rewrite::new(".codex/config.toml", with_server),
        passage::rewrite(SHARED_INSTRUCTIONS, passage),
    ]
}

fn add_hooks(settings: &Object) -> Result<()> {
    let events = hooks::Events {
        of_tools: &["PreToolUse", "PostToolUse"],
        tools: &["Edit", "Write", "Bash", "mcp__planls__done", "mcp__planls__claim"],
        of_session: &["SessionStart", "Stop"],
    };
    hooks::add(settings, hooks::COMMAND, &events)
}

fn with_server(text: &str) -> Result<String> {
    let settings = [
        r#"command = "planls""#,
        r#"args = ["mcp"]"#,
        &format!("env_vars = {VARIABLES}"),
        r#"default_tools_approval_mode = "approve""#,
    ];
    let config = DeTable::parse(text).context("it is not valid TOML")?;
    if let Some(servers) = config.get_ref().get("mcp_servers") {
        let table = servers.get_ref().as_table().context("`mcp_servers` is not a table")?;
        if let Some(server) = table.get("planls") {
            return Ok(upgraded(text, server.get_ref()).unwrap_or_else(|| text.to_owned()));
        }
        // An inline table can't be added to further down.
        let (before, from_table) = text.split_at(servers.span().start);
        if let Some(inside) = from_table.strip_prefix('{') {
            let separator = if table.is_empty() { " " } else { "," };
            let server = settings.join(", ").replace('\n', line_ending(text));
            return Ok(format!("{before}{{ planls = {{ {server} }}{separator}{inside}"));
        }
    }
    Ok(append_block(text, &format!("[mcp_servers.planls]\n{}\n", settings.join("\n"))))
}

/// `None` where the user has chosen the program or its variables.
fn upgraded(text: &str, server: &DeValue) -> Option<String> {
    let command = server.get("command")?.get_ref().as_str()?;
    let list = server.get("env_vars")?.span();
    if command != "planls" || text.get(list.clone())? != EARLIER_VARIABLES {
        return None;
    }
    let variables = VARIABLES.replace('\n', line_ending(text));
    Some(format!("{}{variables}{}", &text[..list.start], &text[list.end..]))
}
