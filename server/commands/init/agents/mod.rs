//! What each coding agent needs: hooks, the MCP server, permissions and a file for the instructions.

mod claude;
mod codex;
mod gemini;
mod opencode;
mod ralph;

use super::Rewrite;
use super::project::Project;
use crate::disk::is_home;

/// The file of instructions that most agents read.
const SHARED_INSTRUCTIONS: &str = "AGENTS.md";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    OpenCode,
    Ralph,
}

impl Agent {
    pub const ALL: [Self; 5] = [Self::Claude, Self::Codex, Self::Gemini, Self::OpenCode, Self::Ralph];

    /// The name that `--agent` takes.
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
            Self::Codex => {
                Some("Codex: trust the project when it asks, then type /hooks and trust the hooks.")
            }
            Self::Gemini => Some("Gemini CLI: trust the folder when it asks."),
            Self::OpenCode | Self::Ralph => None,
        }
    }

    pub(super) fn found_in(project: &Project) -> Vec<Self> {
        // In the home folder, `.claude` and its like hold the user's settings for all projects.
        if is_home(&project.root) {
            return Vec::new();
        }
        Self::ALL.into_iter().filter(|agent| agent.shows_in(project)).collect()
    }

    fn shows_in(self, project: &Project) -> bool {
        let has_folder = |name| project.has_folder(name);
        let has_file = |name| project.has_file(name);
        match self {
            Self::Claude => has_folder(".claude") || has_file("CLAUDE.md"),
            Self::Codex => {
                has_folder(".codex") || (has_file(SHARED_INSTRUCTIONS) && !Self::OpenCode.shows_in(project))
            }
            Self::Gemini => has_folder(".gemini") || has_file("GEMINI.md"),
            Self::OpenCode => {
                has_folder(".opencode") || has_file("opencode.json") || has_file("opencode.jsonc")
            }
            Self::Ralph => has_folder(".ralph") || has_file(".ralphrc"),
        }
    }

    pub(super) fn rewrites(self, project: &Project, passage: &str) -> Vec<Rewrite> {
        match self {
            Self::Claude => claude::rewrites(project, passage),
            Self::Codex => codex::rewrites(passage),
            Self::Gemini => gemini::rewrites(project, passage),
            Self::OpenCode => opencode::rewrites(project, passage),
            Self::Ralph => ralph::rewrites(project, passage),
        }
    }
}

/// The first of `names` that the project has, or else the first. An agent that reads only one of them would
/// no longer see the user's if another were created.
fn existing_or_first<'a>(project: &Project, names: &[&'a str]) -> &'a str {
    names.iter().find(|name| project.has(name)).unwrap_or(&names[0])
}

/// The shared file of instructions if `name` imports it, so that the agent reads the passage once.
fn behind_import<'a>(project: &Project, name: &'a str) -> &'a str {
    let text = project.text_of(name).unwrap_or_default();
    let imports = text.split_whitespace().any(|word| matches!(word, "@AGENTS.md" | "@./AGENTS.md"));
    if imports && project.has_file(SHARED_INSTRUCTIONS) { SHARED_INSTRUCTIONS } else { name }
}
