//! Where a plan or a task went that is no longer in its place.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::review::Review;
use crate::compare;
use crate::identity::{Digest, shared_percent};
use crate::model::{Files, Place};
use crate::syntax::Document;
use crate::workspace::Opened;
use crate::workspace::snapshots::Content;

/// A file counts as another one moved if they share this much of their words.
const LEAST_SHARED_PERCENT: usize = 60;

impl Review<'_> {
    /// The plan whose main file was `old`, if it is now somewhere else in the project.
    pub fn open_moved(&self, place: &Place, old: &Document) -> Option<Opened> {
        let view = self.workspace.view();
        let mut candidates = compare::archived_copies(place, &view);
        for change in self.changes.iter().filter(|change| change.before == Content::Absent) {
            candidates.push(change.path.clone());
        }
        for destination in &self.start.intent.destinations {
            if destination.starts_with(&self.start.root) {
                candidates.extend(paths_after_move(&place.main, destination));
            }
        }

        let mut best = None;
        let mut best_percent = LEAST_SHARED_PERCENT;
        for path in candidates {
            let Some(doc) = view.read(&path) else { continue };
            let percent = shared_percent(old.as_str(), doc.as_str());
            if percent >= best_percent {
                best = Some(path);
                best_percent = percent;
            }
        }
        let path = best?;
        match self.workspace.open_if_checked(&path) {
            Ok(Some(opened)) if opened.subject.place.dialect == place.dialect && opened.cx().views_main() => {
                Some(opened)
            }
            _ => self.workspace.open_file(&path, &Place::file(place.dialect, &path)).ok(),
        }
    }
}

/// Where `file` is if it, or a folder above it, became `destination` or went into it.
fn paths_after_move(file: &Path, destination: &Path) -> Vec<PathBuf> {
    let mut paths = vec![destination.to_owned()];
    for folder in file.ancestors().skip(1) {
        paths.extend(file.strip_prefix(folder).map(|inside| destination.join(inside)));
    }
    paths
}

/// The titles that have a new place, by this call or one shortly before. They are sought only if asked for.
pub struct Elsewhere<'a> {
    review: &'a Review<'a>,
    plan: &'a Opened,
    titles: OnceCell<FxHashSet<Digest>>,
}

impl<'a> Elsewhere<'a> {
    pub fn new(review: &'a Review<'a>, plan: &'a Opened) -> Self {
        Self { review, plan, titles: OnceCell::new() }
    }

    pub fn has(&self, title: Digest) -> bool {
        self.titles.get_or_init(|| self.gather()).contains(&title)
    }

    fn gather(&self) -> FxHashSet<Digest> {
        let (view, place) = (&self.plan.view, &self.plan.subject.place);
        let mut oldest: BTreeMap<PathBuf, Content> = BTreeMap::new();
        for change in self.review.journal.changes().chain(self.review.changes) {
            oldest.entry(change.path.clone()).or_insert(change.before);
        }
        for archive in view.list(&place.home().join(".bak")) {
            oldest.insert(archive, Content::Absent);
        }
        let mut titles = FxHashSet::default();
        for (path, content) in oldest {
            let Some(doc) = view.read(&path) else { continue };
            let at_first = self.review.document(content).ok().flatten().unwrap_or_default();
            if path != place.main {
                titles.extend(compare::gained(Some(&at_first), &doc));
            } else if let Some(change) = self.review.change_of(&path)
                && let Ok(Some(pasted)) = self.review.document(change.before)
            {
                // Here a copy was pasted first, and this call has taken the original away.
                let lost = FxHashSet::from_iter(compare::gained(Some(&doc), &at_first));
                let copies = compare::gained(Some(&at_first), &pasted);
                titles.extend(copies.into_iter().filter(|title| !lost.contains(title)));
            }
        }
        titles
    }
}
