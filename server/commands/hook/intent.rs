//! What a tool call says of itself. A shell command is only skimmed: the disk shows what it did.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::dialects::could_be_plan_file;
use crate::disk::absolute;
use crate::model::Files;
use crate::workspace::Workspace;

const MOST_PATHS: usize = 64;
const PATCH_HEADERS: [&str; 4] =
    ["*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: "];
const HARMLESS_REDIRECTIONS: [&str; 4] = ["2>&1", "2>/dev/null", ">/dev/null", "> /dev/null"];
/// These words run the command that follows them.
const WRAPPERS: [&str; 11] =
    ["env", "time", "nice", "command", "uvx", "do", "then", "else", "if", "while", "until"];
/// Commands that write no plan. What changes while they run is somebody else's work.
const BYSTANDERS: [&str; 26] = [
    "ls",
    "cat",
    "head",
    "tail",
    "grep",
    "rg",
    "wc",
    "diff",
    "sleep",
    "pwd",
    "echo",
    "pytest",
    "tsc",
    "cargo test",
    "cargo build",
    "cargo check",
    "cargo clippy",
    "go test",
    "go build",
    "npm test",
    "npm run test",
    "npm run build",
    "pnpm test",
    "yarn test",
    "make test",
    "python -m pytest",
];
const GIT_BYSTANDERS: [&str; 9] =
    ["status", "diff", "log", "show", "add", "commit", "push", "fetch", "branch"];
const GIT_SWITCHES: [&str; 3] = ["checkout", "switch", "bisect"];
const GIT_MERGES: [&str; 6] = ["merge", "rebase", "pull", "cherry-pick", "revert", "am"];
const OWN_BYSTANDERS: [&str; 8] = ["status", "next", "show", "list", "log", "graph", "explain", "metrics"];

#[derive(Default, Serialize, Deserialize)]
pub struct Intent {
    /// The files that the call may write by name.
    pub named: Vec<PathBuf>,
    /// The call may write files that it does not name.
    pub is_open_ended: bool,
    /// Where the call may move a file or a folder.
    pub destinations: Vec<PathBuf>,
    /// The call runs something besides planls that may write.
    pub is_foreign: bool,
    pub reopens: bool,
    /// The call runs `planls done`.
    pub finishes: bool,
    /// The folder in which the call runs `planls claim`.
    pub claims_in: Option<PathBuf>,
    /// The call has planls restore or merge a file, whose faults are then not new.
    pub restores: bool,
    pub git: GitWords,
}

/// What the call's own words have git do.
#[derive(Default, Serialize, Deserialize)]
pub struct GitWords {
    /// Git brings another version of the files, in one of the ways below or by a switch.
    pub changes_files: bool,
    pub merges: bool,
    pub stashes: bool,
    pub applies_stash: bool,
}

impl Intent {
    pub fn of_edit(path: &Path) -> Self {
        Self { named: vec![absolute(path)], is_foreign: true, ..Self::default() }
    }

    /// A tool that names neither a file nor a command, such as one of an MCP server.
    pub fn of_tool(name: &str, folder: &Path) -> Self {
        let mut intent = Self { is_open_ended: true, ..Self::default() };
        match name.split_once("planls_") {
            Some((_, command)) => {
                let arguments = [command.rsplit('_').next().unwrap_or_default()];
                intent.note_claim_or_tick(&arguments, folder);
                intent.note_own(&arguments);
            }
            None => intent.is_foreign = true,
        }
        intent
    }

    /// A shell command, or a patch in the form of Codex. Its paths start from `folder`.
    pub fn of_command(command: &str, folder: &Path) -> Self {
        let mut intent = Self::default();
        for line in command.lines() {
            if let Some(path) = PATCH_HEADERS.iter().find_map(|header| line.strip_prefix(header)) {
                intent.named.push(absolute(&folder.join(path.trim())));
                intent.is_foreign = true;
            }
        }
        if command.trim_start().starts_with("*** Begin Patch") {
            return intent;
        }
        let mut script = command.replace("\\\n", " ");
        for redirection in HARMLESS_REDIRECTIONS {
            script = script.replace(redirection, "");
        }
        let mut folder = folder.to_owned();
        for part in script.split([';', '&', '|', '\n', '(', ')']) {
            intent.note(part, &mut folder);
        }
        intent
    }

    /// A glob or a variable may hide the folder, so the file's name is enough.
    pub fn mentions(&self, path: &Path) -> bool {
        if !self.is_open_ended {
            return self.named.iter().any(|named| named == path);
        }
        self.named.iter().any(|named| named.file_name() == path.file_name())
    }

    /// Whether a change to `path` is this call's, as far as its words tell.
    pub fn accounts_for(&self, path: &Path) -> bool {
        self.mentions(path) || (self.is_open_ended && !self.is_foreign) || self.restores
    }

    /// Whether the call does nothing to the files but bring another version of them.
    pub fn only_changes_version(&self) -> bool {
        self.restores || (self.git.changes_files && !self.is_foreign)
    }

    fn note(&mut self, part: &str, folder: &mut PathBuf) {
        let is_separator = |c: char| c.is_whitespace() || "<>\"'`,".contains(c);
        let words = part.split(is_separator).filter(|word| !word.is_empty());
        let words: Vec<&str> =
            words.skip_while(|word| word.contains('=') || WRAPPERS.contains(word)).collect();
        let Some((program, arguments)) = words.split_first() else { return };
        let program = Path::new(program).file_stem().unwrap_or_default().to_str().unwrap_or_default();
        let is_redirected = part.contains('>');
        if program == "planls" {
            self.note_claim_or_tick(arguments, folder);
        }
        match program {
            "cd" => return folder.extend(arguments.first()),
            "planls" if !is_redirected => return self.note_own(arguments),
            "git" if !is_redirected && self.note_git(arguments, folder) => return,
            _ if !is_redirected && is_bystander(&words) => return,
            _ => {}
        }
        self.is_foreign = true;
        self.is_open_ended = true;
        for word in &words {
            if could_be_plan_file(Path::new(word)) && self.named.len() < MOST_PATHS {
                self.named.push(absolute(&folder.join(word)));
            }
        }
        if words.contains(&"mv") && self.destinations.len() < MOST_PATHS {
            self.destinations.extend(words.last().map(|last| absolute(&folder.join(last))));
        }
    }

    fn note_claim_or_tick(&mut self, arguments: &[&str], folder: &Path) {
        match arguments.first() {
            Some(&"claim" | &"start") => self.claims_in = Some(absolute(folder)),
            Some(&"done") => self.finishes = true,
            _ => {}
        }
    }

    fn note_own(&mut self, arguments: &[&str]) {
        if arguments.first().is_some_and(|command| OWN_BYSTANDERS.contains(command)) {
            return;
        }
        self.is_open_ended = true;
        self.reopens |= arguments.contains(&"reopen");
        self.restores |= matches!(arguments.first(), Some(&"restore" | &"merge"));
    }

    /// False for a command that overwrites or removes files, as any other program may.
    fn note_git(&mut self, mut arguments: &[&str], folder: &Path) -> bool {
        loop {
            arguments = match arguments {
                ["-C" | "-c", _, rest @ ..] => rest,
                [option, rest @ ..] if option.starts_with('-') => rest,
                _ => break,
            };
        }
        let is_path =
            |word: &&str| *word == "--" || Workspace::from_environment().view().exists(&folder.join(word));
        match arguments {
            // A new branch at the same commit.
            ["checkout" | "switch", .., "-b" | "-B" | "-c" | "-C", _] => return true,
            ["checkout", rest @ ..] if rest.iter().any(is_path) => return false,
            ["stash", "list" | "show" | "drop" | "clear" | "create" | "store", ..] | [] => return true,
            ["stash", "pop" | "apply" | "branch", ..] => self.git.applies_stash = true,
            ["stash", ..] => self.git.stashes = true,
            [command, ..] if GIT_MERGES.contains(command) => self.git.merges = true,
            [command, ..] if GIT_SWITCHES.contains(command) => {}
            [command, ..] => return GIT_BYSTANDERS.contains(command),
        }
        self.is_open_ended = true;
        self.git.changes_files = true;
        true
    }
}

fn is_bystander(words: &[&str]) -> bool {
    BYSTANDERS.iter().any(|command| words.starts_with(&command.split(' ').collect::<Vec<_>>()))
}
