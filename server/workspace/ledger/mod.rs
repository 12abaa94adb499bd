//! The file of claims and finished tasks, which the worktrees of a repository share in git's common folder.
//! `claims` decides what goes into it.
//!
//! The file is replaced whole, so a reader needs no lock and a killed writer leaves it sound.

mod contents;
pub mod examined;
mod memory;
mod rewrites;
mod worktree_id;

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use contents::ParsedLedger;
pub use contents::{LaterVersion, Ledger};
use jiff::Timestamp;
pub use memory::LedgerMemory;
use rustc_hash::FxBuildHasher;
pub use worktree_id::{create_worktree_id, worktree_id};

use super::owner::{login_as_owner, resolve_owner};
use super::write::{FolderLock, Wait, hidden_sibling};
use super::{Store, View, Workspace};
use crate::disk::{read_file, relative_to, shown};
use crate::git::Checkout;
use crate::model::{Files, PlanLedger};

/// Another process holds the lock for too long, as against a ledger that can't be used at all.
#[derive(Debug, thiserror::Error)]
#[error("can't lock the ledger of claims")]
pub struct Busy;

/// The ledger, while no other planls can change it.
pub struct Locked {
    pub ledger: Ledger,
    /// The id of the worktree that locked it.
    pub worktree: String,
    path: PathBuf,
    _lock: FolderLock,
}

/// What to do with a file that is no ledger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfDamaged {
    Fail,
    /// A remote has the records.
    StartAnew,
}

pub fn read(checkout: &Checkout) -> Result<Ledger> {
    let path = path_in(checkout);
    if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(Ledger::default());
    }
    let ledger = read_file(&path).and_then(|text| Ledger::parse(&text));
    ledger.with_context(|| format!("can't read the ledger {}", shown(&path)))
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
                (self.warn)(&format!("the ledger {} is damaged, and is fetched anew", shown(&path)));
                Ledger::default()
            }
            result => result?,
        };
        Ok(Locked { ledger, worktree: create_worktree_id(checkout)?, path, _lock: lock })
    }

    pub fn save_ledger(&self, locked: &mut Locked) -> Result<()> {
        locked.ledger.drop_ended(Timestamp::now());
        locked.ledger.epoch.get_or_insert(hash(Timestamp::now()));
        let writing = || format!("can't write the ledger {}", shown(&locked.path));
        // Unlike a plan, the ledger is not synced to disk: losing it only frees claims.
        let temporary = hidden_sibling(&locked.path, "planls-tmp");
        _ = fs::remove_file(&temporary);
        fs::write(&temporary, locked.ledger.text()?).with_context(writing)?;
        fs::rename(&temporary, &locked.path).with_context(writing)?;
        self.store.forget(&locked.path);
        Ok(())
    }
}

/// What the ledger says of the plan whose tasks are in `main`. The view notes the file, so a watcher follows it.
pub(super) fn of_plan(view: &View, store: &Store, main: &Path) -> Option<PlanLedger> {
    static LOGIN: LazyLock<String> = LazyLock::new(login_as_owner);
    static DEFAULT_OWNER: LazyLock<String> = LazyLock::new(|| resolve_owner(None).unwrap_or_default());
    let checkout = Checkout::at(&view.repository(main)?)?;
    let plan = plan_name(&checkout, main);
    let records = match (store.ledgers.unsaved.get(main), view.load(&path_in(&checkout))) {
        (Some(records), _) => records.clone(),
        (None, Ok(doc)) => doc.derived::<ParsedLedger>().0.of_plan(&plan),
        (None, Err(_)) => Vec::new(),
    };
    Some(PlanLedger {
        plan,
        worktree: worktree_id(&checkout).unwrap_or_default(),
        login: LOGIN.clone(),
        default_owner: DEFAULT_OWNER.clone(),
        records,
    })
}

/// How the ledger names a plan.
pub fn plan_name(checkout: &Checkout, main: &Path) -> String {
    relative_to(&checkout.top, main)
}

fn path_in(checkout: &Checkout) -> PathBuf {
    checkout.common.join("planls").join("claims.json")
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
