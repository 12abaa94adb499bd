//! The events of Claude Code, Codex and Gemini CLI, as far as the hook reads them.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::commands::hook::{Intent, ToolCall};
use crate::disk::absolute;
use crate::workspace::snapshots::Digest;

const FILE_KEYS: [&str; 3] = ["file_path", "filePath", "notebook_path"];
const COMMAND_KEYS: [&str; 4] = ["command", "cmd", "patchText", "input"];
const FOLDER_KEYS: [&str; 2] = ["workdir", "dir_path"];
/// As `init` registers the server, and as the plugin does.
const OWN_TOOL_PREFIXES: [&str; 2] = ["mcp__planls__", "mcp__plugin_planls_planls__"];

/// Fields of an unexpected type count as absent.
pub struct Event(pub Value);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    BeforeCall,
    AfterCall,
    AfterFailedCall,
    SessionStart,
    Stop,
    Other,
}

impl Event {
    pub fn name(&self) -> &str {
        self.0["hook_event_name"].as_str().unwrap_or_default()
    }

    pub fn moment(&self) -> Moment {
        match self.name() {
            "PreToolUse" | "BeforeTool" => Moment::BeforeCall,
            "PostToolUse" | "AfterTool" => Moment::AfterCall,
            "PostToolUseFailure" => Moment::AfterFailedCall,
            "SessionStart" => Moment::SessionStart,
            // An agent that a hook has already kept from stopping is not kept again.
            "Stop" | "SubagentStop" | "AfterAgent" if self.0["stop_hook_active"] != true => Moment::Stop,
            _ => Moment::Other,
        }
    }

    /// On exit code 2, Gemini CLI and Codex would show the report in place of the tool's result.
    pub fn wants_json(&self) -> bool {
        matches!(self.name(), "AfterTool" | "AfterAgent") || self.is_from_codex()
    }

    fn is_from_codex(&self) -> bool {
        self.0.get("turn_id").is_some()
    }

    /// The arguments, if Claude Code is calling one of planls's MCP tools.
    pub fn own_tool_input(&self) -> Option<&Map<String, Value>> {
        // Codex has the same names. It stays in one folder, and takes new arguments only with an approval.
        if self.is_from_codex() || !OWN_TOOL_PREFIXES.iter().any(|prefix| self.tool().starts_with(prefix)) {
            return None;
        }
        self.0["tool_input"].as_object()
    }

    pub fn folder(&self) -> PathBuf {
        absolute(Path::new(self.0["cwd"].as_str().unwrap_or(".")))
    }

    pub fn call(&self) -> ToolCall {
        let session = self.0["session_id"].as_str();
        let key = match self.0["tool_use_id"].as_str() {
            Some(id) => Digest::of((session, id)),
            None => Digest::of((session, self.tool(), self.folder(), self.0["tool_input"].to_string())),
        };
        ToolCall { key, agent: self.agent(), folder: self.folder() }
    }

    pub fn agent(&self) -> Digest {
        Digest::of((self.0["session_id"].as_str(), self.0["agent_id"].as_str()))
    }

    pub fn intent(&self) -> Intent {
        let mut folder = self.folder();
        folder.extend(self.input(&FOLDER_KEYS));
        if let Some(file) = self.input(&FILE_KEYS) {
            return Intent::of_edit(&folder.join(file));
        }
        // As in `["bash", "-lc", SCRIPT]`.
        let script = self.0["tool_input"]["command"].as_array().and_then(|words| words.last()?.as_str());
        match self.input(&COMMAND_KEYS).or(script) {
            Some(command) => Intent::of_command(command, &folder),
            None => {
                Intent::of_tool(self.tool(), &folder.join(self.input(&["directory"]).unwrap_or_default()))
            }
        }
    }

    fn tool(&self) -> &str {
        self.0["tool_name"].as_str().unwrap_or_default()
    }

    fn input(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.0["tool_input"][key].as_str())
    }
}
