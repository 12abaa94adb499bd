//! The texts at which a buffer may be about to arrive, and what each would mean.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fingerprint::{Fingerprint, PresentText};
use crate::merge;
use crate::model::{Cause, Incoming};

const MOST_ARRIVALS: usize = 16;
/// An expected merge holds two whole texts, so few are kept.
const MOST_MERGES: usize = 3;

/// The oldest arrival is first.
#[derive(Default)]
pub struct Arrivals(VecDeque<Arrival>);

struct Arrival {
    text: Fingerprint,
    by: Route,
}

impl Arrival {
    fn is_merge(&self) -> bool {
        !matches!(self.by, Route::Reload)
    }
}

pub enum Route {
    Reload,
    /// The buffer had the text `from` and has taken in the work of the file as `disk`.
    Merge {
        /// `None` where the merge brought only conflicts, since settling those may lead back to that text.
        from: Option<Arc<str>>,
        disk: Arc<str>,
        /// A save or an action has made the merge, so it is no reload that looks like one.
        is_undo_sure: bool,
    },
    /// The buffer has got back the work that an undo or a save took away.
    Restoration,
}

impl Arrivals {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn expect_reload(&mut self, disk: &str) {
        self.expect(disk, Route::Reload);
    }

    /// The editor may apply a merge that a save or an action was given, even once the file has changed again.
    pub fn expect_merge(&mut self, incoming: &Incoming, buffer: &str) {
        let text = incoming.merged.get().map_or(incoming.latest.as_str(), |merged| &merged.text);
        let route = match incoming.cause {
            Cause::ChangedOnDisk => Route::Merge {
                from: if merge::differs_only_in_conflicts(text, buffer) { None } else { Some(buffer.into()) },
                disk: incoming.theirs.clone(),
                is_undo_sure: incoming.merged.get().is_some(),
            },
            Cause::Overwritten => Route::Restoration,
        };
        if self.0.iter().filter(|arrival| arrival.is_merge()).count() == MOST_MERGES
            && let Some(oldest) = self.0.iter().position(Arrival::is_merge)
        {
            self.0.remove(oldest);
        }
        self.expect(text, route);
    }

    /// How the buffer came by its text, if that was expected. The texts before it are expected no longer.
    pub fn take(&mut self, text: &mut PresentText) -> Option<Route> {
        // A merge that was saved at once is also the file's text, and must not be taken for a reload.
        let merge = self.0.iter().rposition(|arrival| arrival.is_merge() && text.is(arrival.text));
        let position = merge.or_else(|| self.0.iter().rposition(|arrival| text.is(arrival.text)))?;
        let arrival = self.0.remove(position)?;
        // A merge is noted only once the file's next text has been, and that may still be reloaded.
        let last_reload = self.0.drain(..position).rfind(|passed| !passed.is_merge());
        if let Some(reload) = last_reload.filter(|_| arrival.is_merge()) {
            self.0.push_front(reload);
        }
        Some(arrival.by)
    }

    fn expect(&mut self, text: &str, by: Route) {
        if self.0.len() == MOST_ARRIVALS {
            self.0.pop_front();
        }
        self.0.push_back(Arrival { text: Fingerprint::of(text), by });
    }
}
