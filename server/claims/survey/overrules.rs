//! Whether somebody has decided, with `reopen` or `--take-from`, that a mark no longer counts.

use jiff::Timestamp;

use crate::model::{Fact, Mark, MarkChange, Origin, OriginKind, Record};

/// The records that overrule one mark of one task.
pub struct Overrules<'a> {
    records: Vec<&'a Record>,
    /// The mark is a claim tag with this time.
    tagged: Option<Timestamp>,
}

impl<'a> Overrules<'a> {
    pub fn of(records: &[&'a Record], mark: Mark, change: &MarkChange) -> Self {
        let mut records = records.to_vec();
        records.retain(|record| {
            matches!(record.fact, Fact::Overrule { mark: overruled, .. } if overruled == mark)
                && change.is_about(&record.task)
        });
        Self { records, tagged: change.since }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// A mark that was `made` later is new work. Git gives only the second, so the source's name settles a tie.
    pub fn cover(&self, origin: &Origin, made: Timestamp) -> bool {
        let is_main = origin.kind == OriginKind::MainBranch;
        self.records.iter().any(|record| match &record.fact {
            Fact::Overrule { source, is_undated, .. } if source == origin.bare_name() => {
                made <= record.time || (*is_undated && self.tagged.is_none() && !is_main)
            }
            // The main branch is not overruled in passing.
            _ => !is_main && made.as_second() < record.time.as_second(),
        })
    }
}
