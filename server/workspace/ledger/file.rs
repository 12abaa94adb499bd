//! The ledger on disk. It is replaced whole, so a reader needs no lock and a killed writer leaves it sound.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::contents::{LaterVersion, Ledger};
use super::hash;
use crate::disk::{read_file, shown};
use crate::git::Checkout;
use crate::workspace::Workspace;
use crate::workspace::write::{Turn, Wait, hidden_sibling};

/// Another process holds the lock for too long, as against a ledger that can't be used at all.
#[derive(Debug)]
pub struct Busy;

impl std::fmt::Display for Busy {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("can't lock the ledger of claims")
    }
}

/// The ledger, while no other planls can change it.
pub struct Locked {
    pub ledger: Ledger,
    /// The id of the worktree that locked it.
    pub worktree: String,
    path: PathBuf,
    _turn: Turn,
}

/// What to do with a file that is no ledger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfDamaged {
    Fail,
    /// A remote has the records.
    StartAnew,
}

pub fn read(checkout: &Checkout) -> Result<Ledger> {
    let path = checkout.ledger_path();
    if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(Ledger::default());
    }
    let ledger = read_file(&path).and_then(|text| Ledger::parse(&text));
    ledger.with_context(|| format!("can't read the ledger {}", shown(&path)))
}

impl Workspace {
    /// A plan's lock may be taken while this one is held, and never the other way round.
    pub fn lock_ledger(&self, checkout: &Checkout, if_damaged: IfDamaged) -> Result<Locked> {
        let path = checkout.ledger_path();
        let folder = path.parent().unwrap_or(&path);
        if !folder.is_dir() {
            fs::create_dir_all(folder).with_context(|| format!("can't write {}", shown(folder)))?;
        }
        let turn = Turn::take(&path, &mut Wait::new(&path, self.warn)).context(Busy)?;
        // Another writer may have left the file's time and size as they were.
        self.store.forget(&path);
        let ledger = match read(checkout) {
            Err(error) if if_damaged == IfDamaged::StartAnew && !error.is::<LaterVersion>() => {
                (self.warn)(&format!("the ledger {} is damaged, and is fetched anew", shown(&path)));
                Ledger::default()
            }
            result => result?,
        };
        Ok(Locked { ledger, worktree: checkout.create_id()?, path, _turn: turn })
    }

    pub fn save_ledger(&self, locked: &mut Locked) -> Result<()> {
        locked.ledger.drop_ended(Timestamp::now());
        locked.ledger.epoch.get_or_insert(hash(Timestamp::now()));
        let writing = || format!("can't write the ledger {}", shown(&locked.path));
        // Unlike a plan it is not synced to disk: losing it only frees claims.
        let temporary = hidden_sibling(&locked.path, "planls-tmp");
        _ = fs::remove_file(&temporary);
        fs::write(&temporary, locked.ledger.text()?).with_context(writing)?;
        fs::rename(&temporary, &locked.path).with_context(writing)?;
        self.store.forget(&locked.path);
        Ok(())
    }
}
