//! A coding agent's tool calls: the plans are remembered before each, and compared after it.

mod briefing;
mod git_share;
mod intent;
mod journal;
mod moves;
mod open_claims;
mod remedies;
mod review;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
pub use briefing::{Briefing, briefing};
use git_share::{Alternatives, GitShare};
pub use intent::Intent;
use journal::{FileChange, Journal};
use open_claims::HeldTask;
pub use open_claims::left_open;
pub use remedies::{Alarm, Remedy};
use review::Review;
use serde::{Deserialize, Serialize};

use crate::claims;
use crate::dialects::could_be_plan_file;
use crate::git::repository_holding;
use crate::model::has_extension;
use crate::workspace::Workspace;
use crate::workspace::plan_index::PlanIndex;
use crate::workspace::snapshots::{Content, Digest, Shelf, Snapshots};

/// A call that was refused never ends, so an older one is not taken to be under way.
const LONGEST_PARALLEL_CALL: Duration = Duration::from_secs(60);

pub struct ToolCall {
    /// The key is the same before and after the call.
    pub key: Digest,
    /// It is the same for all calls of one session or sub-agent.
    pub agent: Digest,
    /// The agent's current folder.
    pub folder: PathBuf,
}

/// What was so when a call began.
#[derive(Serialize, Deserialize)]
struct Start {
    time: SystemTime,
    root: PathBuf,
    intent: Intent,
    named: BTreeMap<PathBuf, Content>,
    index: Option<PlanIndex>,
    /// Only where the call says that it applies one.
    stashes: Vec<String>,
    /// Only where the call claims.
    held: Vec<HeldTask>,
}

pub fn before(call: &ToolCall, intent: Intent) -> Result<()> {
    let snapshots = Snapshots::of_user()?;
    snapshots.sweep_if_due()?;
    let time = SystemTime::now();
    let root = project_root(&call.folder);
    if let Err(error) = claims::renew_claims(&root) {
        tracing::warn!("can't renew the claims: {error:#}");
    }
    let mut named = BTreeMap::new();
    for path in intent.named.iter().filter(|path| may_hold_tasks(path)) {
        named.insert(path.clone(), Content::keep(&snapshots, path)?);
    }
    let index = if intent.is_open_ended { Some(PlanIndex::current(&snapshots, &root)?) } else { None };
    let mut stashes = Vec::new();
    if let (true, Some(index)) = (intent.git.applies_stash && intent.is_foreign, &index) {
        stashes = git_share::stashes_around(index.files.iter().map(|file| &file.path).chain(named.keys()));
    }
    let held = intent.claims_in.as_deref().map(open_claims::held_in).unwrap_or_default();
    snapshots.write(Shelf::CALLS, call.key, &Start { time, root, intent, named, index, stashes, held })
}

/// What the call broke. Without the text from before it, old faults can't be told from new, so none is reported.
pub fn after(call: &ToolCall) -> Result<Vec<Alarm>> {
    let snapshots = Snapshots::of_user()?;
    let Some(mut start) = snapshots.take::<Start>(Shelf::CALLS, call.key) else {
        tracing::warn!("the hook did not run before this call, so nothing is checked; run `planls init`");
        return Ok(Vec::new());
    };
    if let Some(folder) = &start.intent.claims_in {
        open_claims::remember(&snapshots, call.agent, folder, &start.held)?;
    }
    let mut changes = start.changes(&snapshots)?;
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    let journal = Journal::read(&snapshots, &start.root);
    let mut parallel: Vec<Start> = snapshots.recent(Shelf::CALLS, LONGEST_PARALLEL_CALL);
    parallel.retain(|other| other.root == start.root);
    for change in &mut changes {
        journal.leave_out_others(change, start.time);
    }
    changes.retain(|change| change.before != change.after && !start.leaves_to(&parallel, &change.path));

    let mut alarms = Vec::new();
    if !start.intent.only_changes_version() {
        let review = Review {
            workspace: &Workspace::from_environment(),
            snapshots: &snapshots,
            journal: &journal,
            start: &start,
            parallel: &parallel,
            changes: &changes,
            alternatives: &Alternatives::new(),
            folder: &call.folder,
        };
        alarms = alarms_apart_from_git(review)?;
    }
    Journal::record(&snapshots, &start.root, &changes, !alarms.is_empty())?;
    Ok(alarms)
}

/// Git is asked only if the call names it or a plan looks broken, so an ordinary edit does not read its history.
fn alarms_apart_from_git(review: Review) -> Result<Vec<Alarm>> {
    let names_git = review.start.intent.git.changes_files;
    let alarms = review.alarms()?;
    if alarms.is_empty() && !names_git {
        return Ok(alarms);
    }
    match GitShare::of(review.snapshots, review.start, review.changes) {
        Ok(Some(share)) => {
            Review { changes: &share.changes, alternatives: &share.alternatives, ..review }.alarms()
        }
        Ok(None) => Ok(alarms),
        Err(error) => {
            tracing::warn!("can't tell what git changed: {error:#}");
            Ok(if names_git { Vec::new() } else { alarms })
        }
    }
}

impl Start {
    fn changes(&mut self, snapshots: &Snapshots) -> Result<Vec<FileChange>> {
        let mut before = self.named.clone();
        let mut after = BTreeMap::new();
        if let Some(mut index) = self.index.take() {
            let files_before = index.files.clone();
            if index.refresh(snapshots)? {
                before.extend(files_before.into_iter().map(|file| (file.path, file.content)));
                after.extend(index.files.into_iter().map(|file| (file.path, file.content)));
            }
        }
        for path in before.keys() {
            if !after.contains_key(path) {
                after.insert(path.clone(), Content::keep(snapshots, path)?);
            }
        }
        let mut changes = Vec::new();
        for (path, after) in after {
            let before = before.get(&path).copied().unwrap_or(Content::Absent);
            if before != after {
                changes.push(FileChange { path, before, after });
            }
        }
        Ok(changes)
    }

    /// Whether a change that this call does not account for is better explained by one that runs beside it.
    fn leaves_to(&self, parallel: &[Start], path: &Path) -> bool {
        let explains = |call: &Start| call.intent.accounts_for(path) || call.intent.git.changes_files;
        !explains(self) && parallel.iter().any(explains)
    }
}

/// Any Markdown may take in a task that leaves a plan. Other files count only as parts of one.
fn may_hold_tasks(path: &Path) -> bool {
    has_extension(path, "md")
        || (could_be_plan_file(path) && Workspace::from_environment().view().place_of(path).is_some())
}

fn project_root(folder: &Path) -> PathBuf {
    repository_holding(folder).unwrap_or(folder).to_owned()
}
