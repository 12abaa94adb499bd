//! Which of OpenSpec's workflows a project has installed, and how its agent spells them.

use std::path::{Path, PathBuf};

use crate::dialects::shared::locate::{is_named, lower_name};
use crate::model::{Cx, Files};

/// Where several spellings are installed, the first of this list is named.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    /// `.claude/commands/opsx/apply.md`
    #[default]
    Colon,
    /// `.cursor/commands/opsx-apply.md`
    Hyphen,
    /// `.amazonq/prompts/opsx-apply.md`
    AtSign,
    /// `.agents/skills/openspec-apply-change/`
    CodexSkill,
    /// `.claude/skills/openspec-apply-change/`
    Skill,
}

/// The default is OpenSpec's default profile.
#[derive(Default)]
pub struct Workflows {
    spelling: Spelling,
    /// The names in the folder where they are installed.
    installed: Vec<String>,
}

impl Workflows {
    pub fn of_project(cx: &Cx) -> Self {
        let files = cx.facts.files;
        let openspec = cx.place.root.ancestors().find(|folder| is_named(folder, "openspec"));
        let Some(project) = openspec.and_then(Path::parent) else { return Self::default() };
        let mut found = Vec::new();
        for agent in files.list(project) {
            if lower_name(&agent).starts_with('.') && !is_named(&agent, ".git") {
                found.extend(Self::of_agent(&agent, files));
            }
        }
        found.into_iter().min_by_key(|workflows| workflows.spelling).unwrap_or_default()
    }

    fn of_agent(agent: &Path, files: &dyn Files) -> Vec<Self> {
        let hyphen = if is_named(agent, ".amazonq") { Spelling::AtSign } else { Spelling::Hyphen };
        let is_codex = is_named(agent, ".agents") || is_named(agent, ".codex");
        let skill = if is_codex { Spelling::CodexSkill } else { Spelling::Skill };
        let folders = [
            ("commands/opsx", Spelling::Colon),
            ("commands", hyphen),
            ("command", hyphen),
            ("prompts", hyphen),
            ("workflows", hyphen),
            ("skills", skill),
        ];
        let mut found = Vec::new();
        for (folder, spelling) in folders {
            let entries: Vec<PathBuf> = files.list(&agent.join(folder));
            let workflows =
                Self { spelling, installed: entries.iter().map(|path| lower_name(path)).collect() };
            if workflows.has("apply") {
                found.push(workflows);
            }
        }
        found
    }

    /// Whether `workflow` is installed. Only those that the default profile lacks need asking about.
    pub fn has(&self, workflow: &str) -> bool {
        let name = self.name(workflow);
        self.installed.iter().any(|entry| entry.split('.').next() == Some(&name))
    }

    pub fn command(&self, workflow: &str) -> String {
        let prefix = match self.spelling {
            Spelling::Colon => "/opsx:",
            Spelling::Hyphen | Spelling::Skill => "/",
            Spelling::AtSign => "@",
            Spelling::CodexSkill => "$",
        };
        format!("{prefix}{}", self.name(workflow))
    }

    /// The name of a workflow's file or folder.
    fn name(&self, workflow: &str) -> String {
        match self.spelling {
            Spelling::Colon => workflow.to_owned(),
            Spelling::Hyphen | Spelling::AtSign => format!("opsx-{workflow}"),
            Spelling::CodexSkill | Spelling::Skill => match workflow {
                "propose" => "openspec-propose".into(),
                "sync" => "openspec-sync-specs".into(),
                _ => format!("openspec-{workflow}-change"),
            },
        }
    }
}
