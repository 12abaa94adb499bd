//! Claude Code leaves its MCP servers behind when it, or a sub-agent, moves to another worktree. Only a hook
//! learns where the agent is, so it writes that into each call of planls's tools.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::event::Event;
use crate::git::Checkout;

/// The call's arguments with an absolute `directory`. `None` leaves the call as it is.
pub fn directed_input(event: &Event) -> Option<Value> {
    let mut input = event.own_tool_input()?.clone();
    let current = event.folder();
    let directory = match input.get("directory").unwrap_or(&Value::Null) {
        Value::String(given) if !given.trim().is_empty() => current.join(given),
        Value::String(_) | Value::Null => place_of_work(&current),
        // The server will refuse it by name.
        _ => return None,
    };
    input.insert("directory".into(), directory.to_str()?.into());
    Some(input.into())
}

/// Only a move to another worktree counts. A `cd` into a sub-folder or a submodule must not hide the plans.
fn place_of_work(current: &Path) -> PathBuf {
    let start = std::env::var_os("CLAUDE_PROJECT_DIR").map_or(current.to_owned(), PathBuf::from);
    let Some(first) = Checkout::around(&start) else { return start };
    for checkout in current.ancestors().filter_map(Checkout::at) {
        if checkout.own == first.own {
            return start;
        }
        if checkout.common == first.common {
            return checkout.top;
        }
    }
    // The agent has left the repository, and the server will say so instead of guessing a worktree.
    current.to_owned()
}
