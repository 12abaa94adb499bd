//! Reading each version of each plan, in the order of the commits.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::burn_up::BurnUp;
use super::events::{CommitItems, Events};
use super::{LogReport, Plans};
use crate::analysis::operation::require_readable;
use crate::git::{BlobTexts, Commit};
use crate::model::Place;
use crate::syntax::Document;
use crate::text::BOM;
use crate::workspace::{Opened, Workspace};

pub struct Replay<'a> {
    workspace: &'a Workspace,
    plans: &'a Plans,
    /// Each plan's version that was read last. The next commit usually starts from it.
    latest: FxHashMap<PathBuf, Version>,
    events: Events,
    burn_up: BurnUp,
}

struct Version {
    /// `None` where the file is absent.
    blob: Option<String>,
    opened: Opened,
}

impl<'a> Replay<'a> {
    pub fn new(workspace: &'a Workspace, plans: &'a Plans) -> Self {
        let latest = FxHashMap::default();
        Self { workspace, plans, latest, events: Events::default(), burn_up: BurnUp::default() }
    }

    /// `texts` has the commit's blobs.
    pub fn add(&mut self, commit: &Commit, texts: &BlobTexts) {
        let mut items = CommitItems::default();
        for file in &commit.files {
            let place = &self.plans[&file.path];
            let old = match self.latest.remove(&place.main) {
                Some(latest) if latest.blob == file.old_blob => latest,
                latest => self.read(place, &file.old_blob, texts, latest.as_ref()),
            };
            let mut new = self.read(place, &file.new_blob, texts, Some(&old));
            if new.blob.is_some() && require_readable(&new.opened.cx()).is_err() {
                // A version that can't be read is passed over, so the last that could stands in for it.
                new.opened = old.opened;
            } else {
                items.add(&old.opened.cx(), &new.opened.cx());
                self.burn_up.change(&place.main, old.opened.cx().plan.counts, new.opened.cx().plan.counts);
            }
            self.latest.insert(place.main.clone(), new);
        }
        let archived = self.events.add(commit, items);
        self.burn_up.close_commit(commit, archived);
    }

    pub fn finish(self) -> LogReport {
        LogReport { events: self.events.events, progress: self.burn_up.points }
    }

    /// Only what differs from the `similar` version is parsed.
    fn read(
        &self,
        place: &Place,
        blob: &Option<String>,
        texts: &BlobTexts,
        similar: Option<&Version>,
    ) -> Version {
        let mut doc = match similar {
            Some(version) => Document::clone(&version.opened.subject.viewed.doc),
            None => Document::default(),
        };
        let text = match blob {
            Some(blob) => &texts[blob.as_str()],
            None => "",
        };
        doc.set_text(text.trim_start_matches(BOM));
        let opened = self.workspace.open_unconfigured(place.clone(), Arc::new(doc));
        Version { blob: blob.clone(), opened }
    }
}
