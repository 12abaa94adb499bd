//! The `hooks` table, which Claude Code, Codex and Gemini CLI write alike: events, each with groups of a
//! matcher and its commands.

use std::sync::LazyLock;

use anyhow::Result;
use jsonc_parser::json;
use regex::Regex;

use super::json::Object;

/// Gemini CLI and Copilot CLI refuse a call whose hook fails, as it does for a teammate without planls. The
/// command must be valid in PowerShell too.
pub const COMMAND: &str = "planls hook --format json; exit 0";
/// What 0.1.0 wrote.
const EARLIER_COMMAND: &str = "planls hook";

/// People who write the command by hand may give it a path, quotes or flags.
static ANY_SPELLING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(^|[\s/\\"'])planls(\.exe)?["']?\s+(--\S+\s+(\S+\s+)?)*hook\b"#).unwrap());

/// What one agent calls the moments at which the hook runs.
pub struct Events {
    /// The hook runs at these for each of `tools`.
    pub of_tools: &'static [&'static str],
    pub tools: &'static [&'static str],
    /// The start of a session, and the agent's stop.
    pub of_session: &'static [&'static str],
}

pub fn add(settings: &Object, command: &str, events: &Events) -> Result<()> {
    let hooks = settings.object("hooks")?;
    for event in events.of_tools {
        upgrade(&hooks, event, command)?;
        add_for_tools(&hooks, event, command, events.tools)?;
    }
    // An event that a later release adds gets the command as the user has spelled it.
    let spelled = events
        .of_tools
        .iter()
        .flat_map(|event| groups_with_planls(&hooks, event))
        .find_map(|group| planls_command(&group));
    for event in events.of_session {
        upgrade(&hooks, event, command)?;
        let command = spelled.as_deref().unwrap_or(command);
        let groups = hooks.array(event)?;
        if groups_with_planls(&hooks, event).is_empty() {
            groups.append(json!({ "hooks": [{ "type": "command", "command": command }] }));
        }
    }
    Ok(())
}

/// Any other spelling is the user's own.
fn upgrade(hooks: &Object, event: &str, command: &str) -> Result<()> {
    for group in groups_with_planls(hooks, event) {
        for hook in group.get_elements("hooks").iter().filter_map(Object::of) {
            if hook.get_text("command").as_deref() == Some(EARLIER_COMMAND) {
                hook.set_text("command", command)?;
            }
        }
    }
    Ok(())
}

/// No tool gets the hook twice, and another command never comes to run for more tools.
fn add_for_tools(hooks: &Object, event: &str, command: &str, tools: &[&str]) -> Result<()> {
    let all_groups = hooks.array(event)?;
    let groups = groups_with_planls(hooks, event);
    let mut missing = tools.to_vec();
    missing.retain(|tool| !groups.iter().any(|group| matches_tool(group, tool)));
    if missing.is_empty() {
        return Ok(());
    }
    let missing = missing.join("|");
    for group in &groups {
        if group.get_elements("hooks").len() == 1
            && let Some(matcher) = group.get_text("matcher")
            && Regex::new(&matcher).is_ok()
        {
            return group.set_text("matcher", &format!("{matcher}|{missing}"));
        }
    }
    all_groups.append(json!({ "matcher": missing, "hooks": [{ "type": "command", "command": command }] }));
    Ok(())
}

fn groups_with_planls(hooks: &Object, event: &str) -> Vec<Object> {
    let mut groups: Vec<Object> = hooks.get_elements(event).iter().filter_map(Object::of).collect();
    groups.retain(|group| planls_command(group).is_some());
    groups
}

fn planls_command(group: &Object) -> Option<String> {
    let hooks = group.get_elements("hooks");
    let mut commands = hooks.iter().filter_map(|hook| Object::of(hook)?.get_text("command"));
    commands.find(|command| ANY_SPELLING.is_match(command))
}

fn matches_tool(group: &Object, tool: &str) -> bool {
    let matcher = group.get_text("matcher").unwrap_or_default();
    if matcher.is_empty() || matcher == "*" {
        return true;
    }
    Regex::new(&format!("^(?:{matcher})$")).is_ok_and(|pattern| pattern.is_match(tool))
}
