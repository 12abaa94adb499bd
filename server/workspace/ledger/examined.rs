//! Which copies of a plan a worktree has been through, so that it parses each only once.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Ledger, hash};
use crate::disk::read_file;
use crate::git::Checkout;

const FOLDER: &str = "planls-examined";
const VERSION: u32 = 1;

/// This file is a cache, so one that can't be read counts as empty.
#[derive(Serialize, Deserialize)]
struct Examined {
    version: u32,
    /// The epoch of the ledger that received the records which these copies called for.
    epoch: Option<u64>,
    copies: Vec<u64>,
}

/// The hashes that stand for the copies.
pub fn read(checkout: &Checkout, plan: &str, ledger: &Ledger) -> Vec<u64> {
    let text = read_file(&path(checkout, plan)).unwrap_or_default();
    match serde_json::from_str::<Examined>(&text) {
        Ok(examined) if examined.version == VERSION && examined.epoch == ledger.epoch => examined.copies,
        _ => Vec::new(),
    }
}

pub fn write(checkout: &Checkout, plan: &str, ledger: &Ledger, copies: Vec<u64>) -> Result<()> {
    fs::create_dir_all(checkout.own.join(FOLDER))?;
    let examined = Examined { version: VERSION, epoch: ledger.epoch, copies };
    Ok(fs::write(path(checkout, plan), serde_json::to_string(&examined)?)?)
}

fn path(checkout: &Checkout, plan: &str) -> PathBuf {
    checkout.own.join(FOLDER).join(format!("{:016x}.json", hash(plan)))
}
