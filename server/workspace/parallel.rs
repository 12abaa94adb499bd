//! Analysing many files at once, with one batch of questions to git for them all.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::{Opened, Workspace};
use crate::model::{Cx, Place};

struct Attempt<T> {
    value: T,
    /// The analysis asked git a question that has no answer yet.
    awaits_git: bool,
}

impl Workspace {
    /// Opens and maps each input. One that asked git a question is mapped again once git has answered.
    pub fn map_settled<I: Sync, T: Send>(
        &self,
        inputs: &[I],
        open: impl Fn(&I) -> Result<Opened> + Sync,
        map: impl Fn(&Opened) -> T + Sync,
    ) -> Vec<Result<T>> {
        let attempt = |input: &I| {
            catching_panics(|| {
                let opened = open(input)?;
                let value = map(&opened);
                Ok(Attempt { value, awaits_git: opened.view.awaits_git() })
            })
        };
        let first_round: Vec<_> = inputs.par_iter().map(attempt).collect();
        // In the server, the pending questions may be those of other analyses, which wait for the git thread.
        if first_round.iter().flatten().any(|first| first.awaits_git) {
            self.store.git.answer_pending();
        }
        let settle = |first: Attempt<T>, input: &I| {
            let settled = if first.awaits_git { attempt(input)? } else { first };
            Ok(settled.value)
        };
        first_round.into_par_iter().zip(inputs).map(|(first, input)| settle(first?, input)).collect()
    }

    /// Warns of each plan that can't be read, and goes on with the others.
    pub fn map_readable<T: Send>(&self, places: &[Place], map: impl Fn(&Cx) -> T + Sync) -> Vec<T> {
        let mut values = Vec::new();
        for result in self.map_settled(places, |place| self.open_plan(place), |opened| map(&opened.cx())) {
            match result {
                Ok(value) => values.push(value),
                Err(error) => (self.warn)(&format!("{error:#}")),
            }
        }
        values
    }
}

fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result,
        Err(_) => bail!("planls failed on one file; please report this with the message above"),
    }
}
