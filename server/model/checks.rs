//! The commands that must pass before a task is done, and which of them the user has approved.
//!
//! A plan is untrusted text. A [`Program`] is the only thing that is ever run, and only this file makes one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::text::words::{duration, excerpt};

/// The names in git's configuration.
pub const VERIFY_SETTING: &str = "planls.verify";
pub const ALLOW_SETTING: &str = "planls.allow";

/// Outside quotes, a shell gives these a meaning.
const SHELL_SIGNS: &str = "|&;<>()$`*?{}\n\r";

/// What the user has approved.
#[derive(Clone, Debug, Default)]
pub struct Approvals {
    /// The project's checks.
    pub verify: Vec<String>,
    /// The words with which a plan's command may start.
    pub allow: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub command: String,
    pub is_of_project: bool,
    /// What to run, or why nothing is.
    pub program: Result<Program, Unapproved>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unapproved {
    NotAllowed,
    NeedsShell,
}

/// How a run of a check ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Passed,
    /// The words follow "it" in a sentence, as `exited with code 1` does.
    Failed(String),
}

/// A check with its last run in this worktree.
#[derive(Clone, Debug)]
pub struct CheckState {
    pub check: Check,
    pub last_run: Option<LastRun>,
}

#[derive(Clone, Debug)]
pub struct LastRun {
    pub ending: Ending,
    pub time: Timestamp,
    /// The code has not changed since.
    pub is_current: bool,
}

impl Approvals {
    pub fn is_empty(&self) -> bool {
        self.verify.is_empty() && self.allow.is_empty()
    }

    /// The project's checks, and then `own`, which are commands from a plan.
    pub fn checks(&self, own: &[String]) -> Vec<Check> {
        let mut checks = Vec::new();
        for command in &self.verify {
            let program = Ok(Program::in_shell(command));
            checks.push(Check { command: command.clone(), is_of_project: true, program });
        }
        for command in own {
            if checks.iter().all(|check| check.command != *command) {
                let program = self.approve(command);
                checks.push(Check { command: command.clone(), is_of_project: false, program });
            }
        }
        checks
    }

    fn approve(&self, command: &str) -> Result<Program, Unapproved> {
        let words = plain_words(command).ok_or(Unapproved::NeedsShell)?;
        for allowed in &self.allow {
            if plain_words(allowed).is_some_and(|start| words.starts_with(&start)) {
                return Ok(Program { words });
            }
        }
        Err(Unapproved::NotAllowed)
    }
}

impl Program {
    /// The project's check is the user's own text, so it may use a shell as git's aliases do.
    fn in_shell(script: &str) -> Self {
        let shell = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        Self { words: vec![shell[0].into(), shell[1].into(), script.into()] }
    }

    pub fn name(&self) -> &str {
        &self.words[0]
    }

    pub fn arguments(&self) -> &[String] {
        &self.words[1..]
    }
}

/// The program and its arguments. `None` for an empty command, and for one that a shell would do more with.
fn plain_words(command: &str) -> Option<Vec<String>> {
    let mut quote = None;
    let mut is_escaped = false;
    let mut starts_word = true;
    for sign in command.chars() {
        match quote {
            _ if is_escaped => is_escaped = false,
            Some(opening) if sign == opening => quote = None,
            Some('\'') => {}
            _ if sign == '\\' => is_escaped = true,
            Some(_) if matches!(sign, '$' | '`') => return None,
            Some(_) => {}
            None if matches!(sign, '\'' | '"') => quote = Some(sign),
            None if SHELL_SIGNS.contains(sign) || (starts_word && sign == '~') => return None,
            None => {}
        }
        starts_word = sign.is_whitespace();
    }
    let words = shlex::split(command)?;
    let sets_variable = words.first()?.contains('=');
    if sets_variable { None } else { Some(words) }
}

impl Check {
    /// The command line that lets this check run. It names the whole command, since a shorter start would allow more.
    pub fn allowing_line(&self) -> Option<String> {
        if self.program != Err(Unapproved::NotAllowed) {
            return None;
        }
        Some(format!("git config --add {ALLOW_SETTING} '{}'", self.command.replace('\'', r"'\''")))
    }

    /// The command for a sentence.
    pub fn name(&self) -> String {
        format!("`{}`", excerpt(&self.command.replace('`', "'")))
    }
}

impl CheckState {
    /// An approved check that has not passed on the code as it is.
    pub fn is_due(&self) -> bool {
        let has_passed = |run: &LastRun| run.is_current && run.ending == Ending::Passed;
        self.check.program.is_ok() && !self.last_run.as_ref().is_some_and(has_passed)
    }

    pub fn has_failed_on_this_code(&self) -> bool {
        self.is_due() && self.last_run.as_ref().is_some_and(|run| run.is_current)
    }

    /// The check that is most in the way: one that has failed, or else the first that has yet to run.
    pub fn first_due(states: &[Self]) -> Option<&Self> {
        let failed = states.iter().find(|state| state.has_failed_on_this_code());
        failed.or(states.iter().find(|state| state.is_due()))
    }

    pub fn sentence(&self, now: Timestamp) -> String {
        format!("{} {}", self.check.name(), self.describe(now))
    }

    fn describe(&self, now: Timestamp) -> String {
        match self.check.program {
            Err(Unapproved::NotAllowed) => return "is not run, since you have not allowed it".into(),
            Err(Unapproved::NeedsShell) => {
                return "is not run, since it needs a shell (as `&&`, `|` and `$` do); put it in a script, and name the script in the task".into();
            }
            Ok(_) => {}
        }
        let Some(run) = &self.last_run else { return "has not been run by planls yet".into() };
        let when = match run.time.duration_until(now).as_secs() {
            ..60 => "just now".to_owned(),
            seconds => format!("{} ago", duration(seconds)),
        };
        let words = match &run.ending {
            Ending::Passed => format!("passed {when}"),
            Ending::Failed(cause) => format!("failed {when} (it {cause})"),
        };
        if run.is_current {
            words
        } else {
            format!("must be run again: it {words}, but the code has changed since")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn approved(command: &str) -> Result<Vec<String>, Unapproved> {
        let allow = ["pytest", "npm test", "", "  ", "rm;"].map(String::from).to_vec();
        Approvals { verify: Vec::new(), allow }.approve(command).map(|program| program.words)
    }

    #[test]
    fn a_command_is_split_as_a_shell_would_split_it() {
        assert_eq!(approved("npm  test").unwrap(), ["npm", "test"]);
        assert_eq!(
            approved(r#"pytest -k "a or b" x.py::t[1]"#).unwrap(),
            ["pytest", "-k", "a or b", "x.py::t[1]"]
        );
        assert_eq!(approved(r"pytest '$(a); b' a\;b a~1").unwrap(), ["pytest", "$(a); b", "a;b", "a~1"]);
    }

    #[test]
    fn only_whole_words_are_allowed() {
        for command in
            ["pytest2", "pytest-evil", "./pytest", "/tmp/pytest", "Pytest", "pуtest", "npm", "npm tester"]
        {
            assert_eq!(approved(command), Err(Unapproved::NotAllowed), "{command}");
        }
        for command in ["npm exec test", "env pytest", "sh -c pytest", "'npm test'", "pytest\u{a0}x", "rm x"]
        {
            assert_eq!(approved(command), Err(Unapproved::NotAllowed), "{command}");
        }
    }

    #[test]
    fn nothing_that_needs_a_shell_is_approved() {
        let tails =
            ["; x", "&& x", "| x", "> x", "< x", "& x", "$(x)", "`x`", "$X", "\"$X\"", "\"`x`\"", "\nx"];
        for tail in tails.into_iter().chain(["*.py", "{a,b}", "~/x", "'open", "<(x)", r"\\; x"]) {
            assert_eq!(approved(&format!("pytest {tail}")), Err(Unapproved::NeedsShell), "{tail}");
        }
        for command in ["A=1 pytest", "PATH=. pytest", "", "# pytest"] {
            assert_eq!(approved(command), Err(Unapproved::NeedsShell), "{command}");
        }
    }

    #[test]
    fn the_allowing_line_keeps_the_command_one_word() {
        let command = r#"grep -q 'a; b' "it's""#;
        let check = Approvals::default().checks(&[command.into()]).remove(0);
        let words = plain_words(&check.allowing_line().unwrap()).unwrap();
        assert_eq!(words, ["git", "config", "--add", "planls.allow", command]);
    }
}
