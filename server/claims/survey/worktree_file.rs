//! What the plan's file in one worktree shows beyond that worktree's commit.

use std::path::PathBuf;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Surveyor;
use super::changes::{self, Changes};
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
    /// Git has no version of the plan for that worktree, so the file was compared with this worktree's.
    pub has_stand_in: bool,
    /// What the file shows of each claim and reopening that the worktree has made, in their order.
    pub records: Vec<RecordInFile>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum RecordInFile {
    Holds,
    /// The claimed task is finished, or the reopened one has its mark again.
    Outdone(Mark),
    /// The mark that came with the claim is gone, or is another's by now.
    Unmarked,
}

impl WorktreeFile {
    pub fn read(path: PathBuf, stamps: &mut Stamps) -> Option<Self> {
        let modified = stamps.add(path.clone())?;
        Some(Self { text: read_file(&path).ok()?, modified: modified.try_into().ok()?, path })
    }

    pub fn is_unchanged(&self) -> bool {
        disk::modified(&self.path) == Some(self.modified)
            && read_file(&self.path).is_ok_and(|text| text == self.text)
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
        records: &[&Record],
        own_text: &str,
    ) -> Result<Uncommitted> {
        let versions = &surveyor.versions;
        let blob = file_in_commit(worktree, committed).map(|file| file.blob.as_str());
        let fingerprints: Vec<String> = records.iter().map(|record| record.fingerprint()).collect();
        let basis = (blob.unwrap_or(own_text), &self.text, fingerprints, versions.place.dialect.name);
        Slot::new(&worktree.checkout, ("uncommitted", &self.path)).get_or_make(basis, || {
            let version = versions.read(self.text.clone())?;
            let cx = versions.cx(&version)?;
            let in_commit = match blob {
                Some(blob) => versions.read_kept_blob(blob, &self.path)?,
                None => None,
            };
            let has_stand_in = in_commit.is_none();
            let old = match in_commit {
                Some(old) => old,
                None => versions.read(own_text.into())?,
            };
            let changes = changes::between(&versions.cx(&old)?, &cx);
            let records = records.iter().map(|record| record_in_file(&cx, record)).collect();
            Ok(Uncommitted { changes, has_stand_in, records })
        })
    }
}

fn file_in_commit<'a>(worktree: &Worktree, committed: &'a Committed) -> Option<&'a CommittedFile> {
    committed.files.get(worktree.commit.as_ref()?)
}

fn record_in_file(cx: &Cx, record: &Record) -> RecordInFile {
    let task = cx.task_of_key(&record.task);
    let mark = match task {
        Some(task) => cx.mark(task),
        None => changes::mark_of_absent(cx),
    };
    let is_outdone = |mark: &Mark| {
        if record.is_claim() { mark.is_finished() } else { record.overruled_mark() == Some(*mark) }
    };
    if let Some(mark) = mark.filter(is_outdone) {
        return RecordInFile::Outdone(mark);
    }
    let Some(task) = task.filter(|_| record.fact == Fact::Claim { is_marked: true }) else {
        return RecordInFile::Holds;
    };
    let tagged = cx.behaviour.written_holder(cx, task).and_then(|holder| holder.since());
    let is_other_tag = tagged.is_some_and(|time| time.duration_since(record.time).abs() > TAG_PRECISION);
    if cx.is_marked(task) && !is_other_tag { RecordInFile::Holds } else { RecordInFile::Unmarked }
}
