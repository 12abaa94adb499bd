//! What the ledger says of one mark of one task: that somebody has overruled it, or has made it anew.

use jiff::Timestamp;

use crate::model::{Fact, Mark, MarkChange, Origin, OriginKind, Record, Storage};

pub struct Overrules<'a> {
    overrules: Vec<&'a Record>,
    takings_up: Vec<&'a Record>,
    /// The mark is a claim tag, which has a time of its own.
    is_tag: bool,
}

impl<'a> Overrules<'a> {
    pub fn of(records: &[&'a Record], mark: Mark, change: &MarkChange) -> Self {
        let mut found =
            Self { overrules: Vec::new(), takings_up: Vec::new(), is_tag: change.since.is_some() };
        for &record in records {
            let list = match record.fact {
                Fact::TakenUp { .. } => &mut found.takings_up,
                _ if record.overruled_mark() == Some(mark) => &mut found.overrules,
                _ => continue,
            };
            if change.is_about(&record.task) {
                list.push(record);
            }
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.overrules.is_empty()
    }

    /// When a command last took up the task at `origin`, if the ledger knows.
    pub fn taken_up(&self, origin: &Origin) -> Option<Timestamp> {
        self.takings_up.iter().filter(|record| takes_up_at(record, origin)).map(|record| record.time).max()
    }

    /// A mark that was `made` later is new work. Git gives only the second, so the source's name settles a tie.
    pub fn cover(&self, origin: &Origin, made: Timestamp) -> bool {
        let is_main = origin.kind == OriginKind::MainBranch;
        let taken_up = self.taken_up(origin);
        let mut later = self.overrules.iter().filter(|record| Some(record.time) > taken_up);
        later.any(|record| match &record.fact {
            Fact::Overrule { source, is_undated, .. } if source == origin.bare_name() => {
                made <= record.time || (*is_undated && !self.is_tag && !is_main)
            }
            Fact::Reopened { source, .. } if source == origin.bare_name() => made <= record.time,
            // The main branch is not overruled in passing.
            _ if is_main => false,
            _ if origin.storage == Storage::Uncommitted => made < record.time,
            _ => made.as_second() < record.time.as_second(),
        })
    }
}

pub fn takes_up_at(record: &Record, origin: &Origin) -> bool {
    matches!(&record.fact, Fact::TakenUp { source } if source == origin.bare_name())
}
