//! The command for each finding. One that restores tasks is tried first, and offered only if it works.

use std::collections::BTreeSet;
use std::path::Path;

use super::journal::FileChange;
use super::review::{Review, Versions};
use crate::analysis::restore;
use crate::commands::mending;
use crate::disk::relative_to;
use crate::model::{Files, Finding, Mend, Severity};
use crate::rules::unreadable_file;
use crate::text::words::shell_word;
use crate::workspace::snapshots::Content;

/// A command that names more tasks than this would flood the agent, so the whole call is undone instead.
const MOST_RESTORED_TASKS: usize = 50;

/// One thing that a call broke.
pub struct Alarm {
    /// The path starts from the agent's folder.
    pub path: String,
    pub line: usize,
    pub severity: Severity,
    pub rule: &'static str,
    pub message: String,
    pub remedy: Remedy,
    /// The call does not name the file, so somebody else may have changed it meanwhile.
    pub may_be_foreign: bool,
}

/// Each remedy holds a command line.
#[derive(Clone, PartialEq, Eq)]
pub enum Remedy {
    Mend(String),
    /// An undo also takes back what the call did right in these files.
    Undo(String),
    Explain(String),
}

impl Review<'_> {
    pub fn with_remedies(&self, versions: &Versions, findings: Vec<Finding>) -> Vec<Alarm> {
        let cx = versions.now.cx();
        let path = relative_to(self.folder, &cx.viewed.path);
        let restoration = self.restoration(versions, &findings, &path);
        let of_plan: Vec<&FileChange> =
            self.changes.iter().filter(|change| change.path.starts_with(&versions.old.place.root)).collect();
        let is_accounted_for = |change: &&FileChange| self.start.intent.accounts_for(&change.path);
        let may_be_foreign = !of_plan.iter().any(is_accounted_for);
        let place = versions.old.place;
        let undo = if self.is_start_sure(place) { self.undo(&of_plan, &place.main) } else { None };
        let mut alarms = Vec::new();
        for finding in findings {
            let remedy = match (finding.mend, &restoration, &undo) {
                (Some(mend @ (Mend::Reopen(_) | Mend::Skip(_) | Mend::Verify(_))), ..) => {
                    Remedy::Mend(mending::command(&cx, mend, &path, ""))
                }
                (_, Some(restoration), _) if !restoration.lasting.contains(finding.rule.name) => {
                    Remedy::Mend(restoration.command.clone())
                }
                _ if finding.safe_fix.is_some() => {
                    Remedy::Mend(format!("planls check --fix {}", shell_word(&path)))
                }
                (.., Some(undo)) => Remedy::Undo(undo.clone()),
                _ => Remedy::Explain(format!("planls explain {}", finding.rule.name)),
            };
            alarms.push(Alarm {
                path: path.clone(),
                line: cx.viewed.doc.text().line_of(finding.span.start) + 1,
                severity: finding.severity,
                rule: finding.rule.name,
                message: finding.message,
                remedy,
                may_be_foreign,
            });
        }
        alarms
    }

    pub fn unreadable(&self, change: &FileChange) -> Alarm {
        let path = relative_to(self.folder, &change.path);
        let rule = unreadable_file::RULE.name;
        let remedy = match self.undo(&[change], &change.path) {
            Some(undo) => Remedy::Undo(format!("rm {} && {undo}", shell_word(&path))),
            None => Remedy::Explain(format!("planls explain {rule}")),
        };
        let failure = self.workspace.view().saved_text(&change.path).err();
        let cause = failure.map(|error| error.to_string()).unwrap_or_default();
        Alarm {
            path,
            line: 1,
            severity: Severity::Error,
            rule,
            message: format!("The plan can't be read: {cause}"),
            remedy,
            may_be_foreign: !self.start.intent.accounts_for(&change.path),
        }
    }

    fn restoration(&self, versions: &Versions, findings: &[Finding], path: &str) -> Option<Restoration> {
        let mut lines = BTreeSet::new();
        for finding in findings {
            if let Some(Mend::Restore { line }) = finding.mend {
                lines.insert(line);
            }
        }
        let now = versions.now;
        let Content::Text(version) = self.change_of(&versions.old.place.main)?.before else { return None };
        if lines.is_empty() || lines.len() > MOST_RESTORED_TASKS || !now.view.exists(&now.subject.place.main)
        {
            return None;
        }
        let lines = Vec::from_iter(lines);
        let restored = restore::tasks(&now.subject, versions.old, &lines).ok()?;
        let mut lasting = BTreeSet::new();
        for left in versions.caused(&restored.cx(now.facts())) {
            let is_known = findings.iter().any(|finding| finding.rule.is(left.rule));
            if !is_known || matches!(left.mend, Some(Mend::Restore { .. })) {
                return None;
            }
            lasting.insert(left.rule.name);
        }
        Some(Restoration { command: mending::restore(path, &lines, &version.to_string()), lasting })
    }

    /// The main file comes first, since it makes the others parts of a plan.
    fn undo(&self, changes: &[&FileChange], main: &Path) -> Option<String> {
        let mut commands = Vec::new();
        for change in changes {
            let Content::Text(version) = change.before else { continue };
            let command =
                mending::restore(&relative_to(self.folder, &change.path), &[], &version.to_string());
            commands.insert(if change.path == main { 0 } else { commands.len() }, command);
        }
        if commands.is_empty() { None } else { Some(commands.join(" && ")) }
    }
}

struct Restoration {
    command: String,
    /// The rules that still have a finding afterwards.
    lasting: BTreeSet<&'static str>,
}
