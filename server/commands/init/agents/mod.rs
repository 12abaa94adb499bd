//! What each coding agent needs: hooks, the MCP server, permissions and a file for the instructions.

mod claude;
mod codex;
mod gemini;
mod opencode;
mod ralph;

use std::path::Path;

use super::Rewrite;
use crate::disk::read_file;

/// The file of instructions that most agents read.
const SHARED_INSTRUCTIONS: &str = "AGENTS.md";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    OpenCode,
    Ralph,
}

impl Agent {
    pub const ALL: [Self; 5] = [Self::Claude, Self::Codex, Self::Gemini, Self::OpenCode, Self::Ralph];

    /// As `--agent` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::OpenCode => "opencode",
            Self::Ralph => "ralph",
        }
    }

    /// What the user must allow once, since an agent does not let a project's files grant it.
    pub fn trust_step(self) -> Option<&'static str> {
        match self {
            Self::Claude => Some("Claude Code: trust the folder when it asks."),
            Self::Codex => Some("Codex: trust the project when it asks, and then the hooks, in /hooks."),
            Self::Gemini => Some("Gemini CLI: trust the folder when it asks."),
            Self::OpenCode | Self::Ralph => None,
        }
    }

    pub(super) fn found_in(root: &Path) -> Vec<Self> {
        // There, `.claude` and its like hold the user's settings for all projects.
        if std::env::home_dir().is_some_and(|home| same_file::is_same_file(home, root).unwrap_or(false)) {
            return Vec::new();
        }
        Self::ALL.into_iter().filter(|agent| agent.shows_in(root)).collect()
    }

    fn shows_in(self, root: &Path) -> bool {
        let has_folder = |name| root.join(name).is_dir();
        let has_file = |name| root.join(name).is_file();
        match self {
            Self::Claude => has_folder(".claude") || has_file("CLAUDE.md"),
            Self::Codex => {
                has_folder(".codex") || (has_file(SHARED_INSTRUCTIONS) && !Self::OpenCode.shows_in(root))
            }
            Self::Gemini => has_folder(".gemini") || has_file("GEMINI.md"),
            Self::OpenCode => {
                has_folder(".opencode") || has_file("opencode.json") || has_file("opencode.jsonc")
            }
            Self::Ralph => has_folder(".ralph") || has_file(".ralphrc"),
        }
    }

    pub(super) fn rewrites(self, root: &Path, passage: &str) -> Vec<Rewrite> {
        match self {
            Self::Claude => claude::rewrites(root, passage),
            Self::Codex => codex::rewrites(passage),
            Self::Gemini => gemini::rewrites(root, passage),
            Self::OpenCode => opencode::rewrites(root, passage),
            Self::Ralph => ralph::rewrites(root, passage),
        }
    }
}

/// The first of `names` that the project has, or else the first. An agent that reads only one of them would
/// no longer see the user's if another were created.
fn existing_or_first<'a>(root: &Path, names: &[&'a str]) -> &'a str {
    names.iter().find(|name| root.join(name).exists()).unwrap_or(&names[0])
}

/// The shared file of instructions if `name` imports it, so that the agent reads the passage once.
fn behind_import<'a>(root: &Path, name: &'a str) -> &'a str {
    let text = read_file(&root.join(name)).unwrap_or_default();
    let imports = text.split_whitespace().any(|word| matches!(word, "@AGENTS.md" | "@./AGENTS.md"));
    if imports && root.join(SHARED_INSTRUCTIONS).is_file() { SHARED_INSTRUCTIONS } else { name }
}
