//! The file of claims, which the worktrees of a repository share in git's common folder. `claims` decides what
//! goes into it.
//!
//! The file is replaced whole, so a reader needs no lock and a killed writer leaves it sound.

mod contents;
mod first_format;
mod memory;
mod worktree_id;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
pub use contents::Ledger;
use contents::ParsedLedger;
use jiff::Timestamp;
pub use memory::{EndedRecord, LedgerMemory, Survey};
use worktree_id::create_id;
pub use worktree_id::id_in;

use super::evidence::EvidenceMemory;
pub use super::file_format::LaterVersion;
use super::file_format::version_of;
use super::git_cache::{GitMemory, KnownRefs, Stamps};
use super::owner::resolve_owner;
use super::write::{FolderLock, Wait, replace_unsynced, temporary_for};
use super::{Store, View, Workspace};
use crate::disk::{read_file, relative_to, shown};
use crate::git::{Checkout, Worktree};
use crate::model::{Files, PlanLedger, Record};

const FILE: &str = "planls/claims.json";

/// Another process holds the lock for too long, as against a ledger that can't be used at all.
#[derive(Debug, thiserror::Error)]
#[error("can't lock the list of claims")]
pub struct Busy;

/// The ledger, while no other planls can change it.
pub struct Locked {
    pub ledger: Ledger,
    /// The ids of the worktree that locked it, and of its repository.
    pub worktree: String,
    pub clone: String,
    checkout: Checkout,
    _lock: FolderLock,
}

impl Locked {
    pub fn unlock(self) -> Ledger {
        self.ledger
    }
}

/// What to do with a file that is no ledger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfDamaged {
    Fail,
    /// A remote has the records.
    StartAnew,
}

pub fn read(checkout: &Checkout) -> Result<Ledger> {
    let mut ledger = read_at(&path_in(checkout))?;
    if let Some(path) = path_of_first_format(checkout) {
        ledger.records.extend(read_at(&path)?.records);
    }
    Ok(ledger)
}

fn read_at(path: &Path) -> Result<Ledger> {
    if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(Ledger::default());
    }
    let ledger = read_file(path).and_then(|text| Ledger::parse(&text));
    ledger.with_context(|| format!("can't read the list of claims {}", shown(path)))
}

impl Workspace {
    /// A plan's lock may be taken while this one is held, and never the other way round.
    pub fn lock_ledger(&self, checkout: &Checkout, if_damaged: IfDamaged) -> Result<Locked> {
        let path = path_in(checkout);
        let folder = path.parent().unwrap_or(&path);
        if !folder.is_dir() {
            fs::create_dir_all(folder).with_context(|| format!("can't write {}", shown(folder)))?;
        }
        let lock = FolderLock::take(&path, &mut Wait::new(&path, self.warn)).context(Busy)?;
        // Another writer may have left the file's time and size as they were.
        self.store.forget(&path);
        let ledger = match read(checkout) {
            Err(error) if if_damaged == IfDamaged::StartAnew && !error.is::<LaterVersion>() => {
                (self.warn)(&format!(
                    "the list of claims {} is damaged, so planls fetches it from the remote again",
                    shown(&path)
                ));
                Ledger::default()
            }
            result => result?,
        };
        let (worktree, clone) = (create_id(&checkout.own)?, create_id(&checkout.home)?);
        Ok(Locked { ledger, worktree, clone, checkout: checkout.clone(), _lock: lock })
    }

    pub fn save_ledger(&self, locked: &mut Locked) -> Result<()> {
        locked.ledger.drop_expired(Timestamp::now());
        let path = path_in(&locked.checkout);
        let writing = || format!("can't write the list of claims {}", shown(&path));
        // Unlike a plan, the ledger is not synced to disk: losing it only frees claims.
        replace_unsynced(&path, &temporary_for(&path), &locked.ledger.text()?).with_context(writing)?;
        _ = path_of_first_format(&locked.checkout).map(fs::remove_file);
        self.store.forget(&path);
        Ok(())
    }
}

/// What is known of the plan whose tasks are in `main`. The view notes the ledger, so a watcher follows it.
pub(super) fn of_plan(view: &View, store: &Store, main: &Path) -> Option<PlanLedger> {
    static DEFAULT_OWNER: LazyLock<String> = LazyLock::new(|| resolve_owner(None).unwrap_or_default());
    let checkout = Checkout::at(&view.repository(main)?)?;
    let plan = plan_name(&checkout, main);
    let survey = store.ledgers.survey(main);
    let parsed = view.load(&path_in(&checkout)).unwrap_or_default().derived::<ParsedLedger>();
    let worktree = id_in(&checkout.own).unwrap_or_default();
    let edit = &view.assumed_edit;
    let mut records = Vec::new();
    for record in parsed.0.records.iter().filter(|record| record.is_of_plan(&plan, &survey.other_names)) {
        // The survey has turned what other clones show into sightings.
        if !record.is_shown() && !survey.has_ended(record) && !edit.ends(record) {
            let branch = survey.branches.get(&record.worktree).or(record.branch.as_ref()).cloned();
            records.push(Record { branch, ..record.clone() });
        }
    }
    records.extend(edit.claim().map(|claim| Record { worktree: worktree.clone(), ..claim.clone() }));
    let mut sightings = survey.sightings.clone();
    if !edit.is_empty() {
        sightings = sightings.iter().filter(|seen| !edit.overrules(seen)).cloned().collect();
    }
    Some(PlanLedger {
        plan,
        worktree,
        source: survey.own.as_ref().map(Worktree::name).unwrap_or_default(),
        default_owner: DEFAULT_OWNER.clone(),
        records,
        sightings,
        new_ids: survey.new_ids.clone(),
    })
}

/// How the ledger names a plan.
pub fn plan_name(checkout: &Checkout, main: &Path) -> String {
    relative_to(&checkout.top, main)
}

pub fn path_in(checkout: &Checkout) -> PathBuf {
    checkout.home.join(FILE)
}

/// In the first format, each clone of a submodule had a ledger of its own.
fn path_of_first_format(checkout: &Checkout) -> Option<PathBuf> {
    if checkout.common == checkout.home { None } else { Some(checkout.common.join(FILE)) }
}
