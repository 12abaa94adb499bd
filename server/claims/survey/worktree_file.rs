//! What the plan's file in one worktree shows beyond that worktree's commit.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Surveyor;
use super::changes::{self, Changes, Older};
use super::committed::{Committed, CommittedFile};
use super::names::uncommitted_name;
use crate::disk::{self, read_file};
use crate::git::Worktree;
use crate::model::{Cx, Fact, Mark, Record};
use crate::workspace::git_cache::{Slot, Stamps};

/// A claim tag gives only the minute.
const TAG_PRECISION: SignedDuration = SignedDuration::from_mins(1);

pub struct WorktreeFile {
    pub path: PathBuf,
    pub text: String,
    pub modified: Timestamp,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Uncommitted {
    pub changes: Changes,
    /// What the file shows of each claim that the worktree holds, in their order.
    pub claims: Vec<ClaimInFile>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum ClaimInFile {
    Holds,
    Finished(Mark),
    /// The mark that came with the claim is gone, or is another's by now.
    Unmarked,
}

impl WorktreeFile {
    pub fn read(path: PathBuf, stamps: &mut Stamps) -> Option<Self> {
        let modified = stamps.add(path.clone())?;
        Some(Self { text: read_file(&path).ok()?, modified: modified.try_into().ok()?, path })
    }

    /// The file of a worktree that has the plan under another name, perhaps one that it has not committed.
    pub fn find_renamed(
        surveyor: &Surveyor,
        worktree: &Worktree,
        committed: &Committed,
        stamps: &mut Stamps,
    ) -> Result<Option<Self>> {
        let top = &worktree.checkout.top;
        if let Some(file) = committed.other_names.iter().find_map(|name| Self::read(top.join(name), stamps)) {
            return Ok(Some(file));
        }
        let Some(old) = file_in_commit(worktree, committed).filter(|_| top.is_dir()) else { return Ok(None) };
        let slot = Slot::new(&worktree.checkout, ("renamed", &worktree.checkout.own, &old.name));
        let is_there = |name: &Option<String>| name.as_ref().is_none_or(|name| top.join(name).exists());
        // A file is deleted a moment before its successor is written, so its folder's time counts too.
        let basis = (&worktree.commit, top.join(&old.name).ancestors().find_map(disk::modified));
        let name = match slot.get(basis).filter(is_there) {
            Some(name) => name,
            None => {
                let name = uncommitted_name(&surveyor.versions, &worktree.checkout, &old.name)?;
                slot.put(basis, &name);
                name
            }
        };
        Ok(name.and_then(|name| Self::read(top.join(name), stamps)))
    }

    /// `own_text` is the plan in the worktree that asks.
    pub fn examine(
        &self,
        surveyor: &Surveyor,
        worktree: &Worktree,
        committed: &Committed,
        claims: &[&Record],
        own_text: &str,
    ) -> Result<Uncommitted> {
        let versions = &surveyor.versions;
        let blob = file_in_commit(worktree, committed).map(|file| file.blob.as_str());
        let fingerprints: Vec<String> = claims.iter().map(|claim| claim.fingerprint()).collect();
        let basis = (blob.unwrap_or(own_text), &self.text, fingerprints, versions.place.dialect.name);
        Slot::new(&worktree.checkout, ("uncommitted", &self.path)).get_or_make(basis, || {
            let version = versions.read(self.text.clone())?;
            let cx = versions.cx(&version)?;
            let in_commit = versions.read_blobs(BTreeSet::from_iter(blob))?.into_values().next();
            let changes = match in_commit {
                Some(old) => changes::between(&versions.cx(&old)?, &cx, Older::Ancestor),
                None if own_text == self.text => Changes::default(),
                None => {
                    changes::between(&versions.cx(&versions.read(own_text.into())?)?, &cx, Older::StandIn)
                }
            };
            Ok(Uncommitted {
                changes,
                claims: claims.iter().map(|claim| claim_in_file(&cx, claim)).collect(),
            })
        })
    }
}

fn file_in_commit<'a>(worktree: &Worktree, committed: &'a Committed) -> Option<&'a CommittedFile> {
    committed.files.get(worktree.commit.as_ref()?)
}

fn claim_in_file(cx: &Cx, claim: &Record) -> ClaimInFile {
    let task = cx.task_of_key(&claim.task);
    let mark = match task {
        Some(task) => cx.mark(task),
        None => changes::mark_of_absent(cx),
    };
    if let Some(mark) = mark.filter(|mark| mark.is_finished()) {
        return ClaimInFile::Finished(mark);
    }
    let Some(task) = task.filter(|_| claim.fact == Fact::Claim { is_marked: true }) else {
        return ClaimInFile::Holds;
    };
    let tagged = cx.behaviour.written_holder(cx, task).and_then(|holder| holder.since());
    let is_other_tag = tagged.is_some_and(|time| time.duration_since(claim.time).abs() > TAG_PRECISION);
    if cx.is_marked(task) && !is_other_tag { ClaimInFile::Holds } else { ClaimInFile::Unmarked }
}
