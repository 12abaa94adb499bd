//! One pass over all the plans that a report is about.

use std::path::PathBuf;

use anyhow::Error;
use rustc_hash::FxHashSet;

use super::Workspace;
use crate::analysis::status::Summary;
use crate::model::{Cx, Place};

/// An answer that leaves out the files which can't be read.
pub struct Partial<T> {
    pub answer: T,
    pub errors: Vec<Error>,
}

impl Workspace {
    /// Maps each plan once, behind its pointers. `given` are files, folders or slugs.
    pub fn survey<T: Send>(
        &self,
        given: &[PathBuf],
        reviewed: bool,
        map: impl Fn(&Cx, Summary) -> T + Sync,
    ) -> Partial<Vec<T>> {
        let found = self.plans_in(given);
        let open = |place: &Place| {
            let mut opened = self.follow(self.open_plan(place)?)?;
            opened.reviewed = reviewed;
            Ok(opened)
        };
        let results = self.map_settled(&found.plans(), open, |opened| {
            let cx = opened.cx();
            let mut summary = Summary::of_stage(&cx);
            summary.demote_if_sample(&found.searched);
            (cx.place.main.clone(), map(&cx, summary))
        });
        let mut survey = Partial { answer: Vec::new(), errors: found.errors };
        let mut seen = FxHashSet::default();
        for result in results {
            match result {
                Ok((main, value)) => {
                    if seen.insert(main) {
                        survey.answer.push(value);
                    }
                }
                Err(error) => survey.errors.push(error),
            }
        }
        survey
    }
}
