//! Compares each plan that a call changed with what it was before.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::git_share::Alternatives;
use super::journal::{FileChange, Journal};
use super::moves::Elsewhere;
use super::{Alarm, Start};
use crate::analysis::breakage;
use crate::checks::Checks;
use crate::compare::{self, EarlierFiles, EarlierTexts, FaultKey};
use crate::model::checks::{CheckState, Ending};
use crate::model::{
    Cx, DueCheck, Earlier, Facts, Files, Finding, Mend, Place, Source, Subject, TaskIndex, own_checks,
};
use crate::rules::{lost_tick, unwritten_file};
use crate::syntax::Document;
use crate::workspace::discover::is_checked;
use crate::workspace::snapshots::{Content, Snapshots};
use crate::workspace::{Opened, Workspace};

pub struct Review<'a> {
    pub workspace: &'a Workspace,
    pub snapshots: &'a Snapshots,
    pub journal: &'a Journal,
    pub start: &'a Start,
    /// The other calls that are under way.
    pub parallel: &'a [Start],
    pub changes: &'a [FileChange],
    pub alternatives: &'a Alternatives,
    /// Where the agent would run a command.
    pub folder: &'a Path,
}

/// A file that can have findings, before and after the call.
pub struct Versions<'a> {
    pub old: Cx<'a>,
    /// What messages call `old`.
    old_name: &'static str,
    /// Other texts that the call may have started from. A fault is new only if it is so against each.
    others: Vec<Cx<'a>>,
    pub now: &'a Opened,
    pub elsewhere: Elsewhere<'a>,
    due_check: DueCheck<'a>,
}

impl Review<'_> {
    pub fn alarms(&self) -> Result<Vec<Alarm>> {
        let view = self.workspace.view();
        let mut texts = EarlierTexts::new();
        for change in self.changes {
            texts.insert(change.path.clone(), self.document(change.before)?);
        }
        let then = EarlierFiles { now: &view, texts: &texts };
        let mut targets: BTreeMap<PathBuf, Place> = BTreeMap::new();
        for change in self.changes {
            let config = view.config_of(&change.path);
            let place_in = |files| config.place(&change.path, files).filter(|place| !place.is_plain_file);
            let place = match change.after {
                Content::Absent => place_in(&then),
                _ => place_in(&view).or_else(|| place_in(&then)),
            };
            let Some(place) = place else { continue };
            if is_checked(&change.path, &place) && change.after != Content::Absent {
                targets.insert(change.path.clone(), place.clone());
            }
            targets.insert(place.main.clone(), place);
        }
        let mut alarms = Vec::new();
        for (path, place) in targets {
            alarms.extend(self.review(&path, place, &then)?);
        }
        Ok(alarms)
    }

    pub fn document(&self, content: Content) -> Result<Option<Arc<Document>>> {
        let Content::Text(digest) = content else { return Ok(None) };
        Ok(Some(Arc::new(Document::from_file(self.snapshots.text(digest)?))))
    }

    pub fn change_of(&self, path: &Path) -> Option<&FileChange> {
        self.changes.iter().find(|change| change.path == path)
    }

    fn review(&self, path: &Path, place: Place, then: &EarlierFiles) -> Result<Vec<Alarm>> {
        let change = self.change_of(path);
        let mut others = self.alternatives.get(path).cloned().unwrap_or_default();
        match change {
            Some(change) if change.before == change.after || others.contains(&change.after) => {
                return Ok(Vec::new());
            }
            Some(FileChange { before: Content::Unreadable, .. }) => return Ok(Vec::new()),
            Some(change) if change.after == Content::Unreadable => return Ok(vec![self.unreadable(change)]),
            Some(change) if change.before == Content::Absent && !self.is_written_anew(change) => {
                return Ok(Vec::new());
            }
            None if then.read(path).is_none() => return Ok(Vec::new()),
            _ => {}
        }
        let doc = then.read(path).unwrap_or_default();
        let is_gone = change.is_some_and(|change| change.after == Content::Absent);
        let moved = if is_gone { self.open_moved(&place, &doc) } else { None };
        let now = match moved {
            Some(moved) => moved,
            None => self.workspace.open_file(path, &place)?,
        };
        let facts = Facts { files: then, ..now.facts() };
        let subject = |doc| Subject::new(place.clone(), Source { path: path.to_owned(), doc }, then);
        let old = subject(doc);
        // Going back on a reported change is no fault, though it may take a tick away or shift an id.
        let before_report = change.and_then(|change| self.journal.before_report(change));
        others.extend(before_report.filter(|content| matches!(content, Content::Text(_))));
        let mut other_subjects = Vec::new();
        for content in others {
            other_subjects.push(subject(self.document(content)?.unwrap_or_default()));
        }
        // Only a tick asks, so no other edit starts git.
        let checks = LazyCell::new(|| Checks::around(self.workspace, &place.main).ok());
        // What planls ticks has passed, or says that it has not.
        let is_by_hand = self.start.intent.is_foreign;
        let due_check =
            |cx: &Cx, task| if is_by_hand { self.due_check(checks.as_ref()?, cx, task) } else { None };
        let versions = Versions {
            due_check: &due_check,
            old: old.cx(facts),
            old_name: if self.alternatives.contains_key(path) {
                "the earlier text"
            } else {
                "the text before this call"
            },
            others: other_subjects.iter().map(|other| other.cx(facts)).collect(),
            now: &now,
            elsewhere: Elsewhere::new(self, &now),
        };

        let mut findings = self.findings(&versions);
        if is_gone {
            findings.retain(Finding::is_of_comparison);
        }
        // A merge can bring a fault that neither side had, but it loses nothing that both had.
        if !self.is_start_sure(&place) {
            findings.retain(|finding| matches!(finding.mend, Some(Mend::Restore { .. })));
        }
        Ok(self.with_remedies(&versions, findings))
    }

    fn due_check(&self, checks: &Checks, cx: &Cx, task: TaskIndex) -> Option<CheckState> {
        if !checks.are_configured() {
            return None;
        }
        let mut states = checks.states(&own_checks::of(cx, task)).ok()?;
        // The call may have gone on to change the code after `planls done` had checked it.
        if self.start.intent.finishes {
            states.retain(|state| state.last_run.as_ref().is_none_or(|run| run.ending != Ending::Passed));
        }
        CheckState::first_due(&states).cloned()
    }

    /// Whether the texts that the call started from are known, so that they can be gone back to.
    pub fn is_start_sure(&self, place: &Place) -> bool {
        self.alternatives.iter().all(|(path, others)| others.is_empty() || !path.starts_with(&place.root))
    }

    /// A plan that was moved or copied here, or that a script made from a template, brings its faults along.
    fn is_written_anew(&self, change: &FileChange) -> bool {
        let is_moved = self.changes.iter().any(|other| {
            other.after == Content::Absent
                && (other.before == change.after || other.path.file_name() == change.path.file_name())
        });
        self.start.intent.mentions(&change.path) && !is_moved
    }

    fn findings(&self, versions: &Versions) -> Vec<Finding> {
        let cx = versions.now.cx();
        let mut findings = versions.caused(&cx);
        if self.workspace.store.git.has_pending() {
            self.workspace.store.git.answer_pending();
            findings = versions.caused(&cx);
        }
        findings.retain(|finding| !self.is_excused(&cx, finding));
        findings
    }

    fn is_excused(&self, cx: &Cx, finding: &Finding) -> bool {
        let intent = &self.start.intent;
        if finding.rule.is(&unwritten_file::RULE) && intent.is_foreign {
            let mut being_written = self.parallel.iter().flat_map(|other| &other.intent.named);
            return being_written.any(|path| path.ends_with(&cx.text[finding.span]));
        }
        // What planls does is meant.
        if !intent.is_foreign {
            return true;
        }
        let is_loss = matches!(finding.mend, Some(Mend::Restore { .. }));
        intent.reopens && (finding.rule.is(&lost_tick::RULE) || !is_loss)
    }
}

impl Versions<'_> {
    pub fn caused(&self, cx: &Cx) -> Vec<Finding> {
        let mut findings = self.caused_since(self.old, cx);
        for other in &self.others {
            if findings.is_empty() {
                break;
            }
            let lasting: FxHashSet<FaultKey> =
                self.caused_since(*other, cx).iter().map(|finding| FaultKey::of(finding, other)).collect();
            findings.retain(|finding| lasting.contains(&FaultKey::of(finding, &self.old)));
        }
        findings
    }

    fn caused_since(&self, old: Cx, cx: &Cx) -> Vec<Finding> {
        let earlier = compare::with_moves(old, cx, self.old_name, &|title| self.elsewhere.has(title));
        breakage::caused(cx, &Earlier { due_check: Some(self.due_check), ..earlier })
    }
}
