use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use jiff::ZonedDateTime;

use super::{Config, View, Workspace, write};
use crate::analysis::{DialectSubject, Subject};
use crate::dialects::tracker::is_tracker;
use crate::model::{Behaviour, Cx, Facts, Place, Reader, Settings, Source};
use crate::syntax::Document;

/// A file of a plan, with all that its analysis needs.
pub struct Opened {
    pub subject: Subject,
    pub view: View,
    pub reviewed: bool,
    settings: Settings,
    owner: String,
    now: ZonedDateTime,
}

/// A file's text before and after a command.
pub struct Change {
    pub old: String,
    pub new: String,
}

impl Opened {
    pub fn new(workspace: &Workspace, place: Place, viewed: Source, config: &Config, view: View) -> Self {
        let (settings, owner) = (config.settings(&workspace.overrides), workspace.owner.clone());
        Self {
            subject: Subject::new(place, viewed, &view),
            view,
            reviewed: false,
            settings,
            owner,
            now: ZonedDateTime::now(),
        }
    }

    pub fn facts(&self) -> Facts<'_> {
        self.facts_at(&self.now)
    }

    /// For a reading that is kept while time goes on.
    pub fn facts_at<'a>(&'a self, now: &'a ZonedDateTime) -> Facts<'a> {
        Facts {
            now,
            owner: &self.owner,
            settings: &self.settings,
            files: &self.view,
            reviewed: self.reviewed,
        }
    }

    pub fn cx(&self) -> Cx<'_> {
        self.subject.cx(self.facts())
    }

    /// Reads the plan again, for a caller that needs the data of `reader`'s dialect.
    pub fn read_with<D: Behaviour>(&self, reader: &'static Reader<D>) -> DialectSubject<D> {
        DialectSubject::new(reader, self.subject.place.clone(), self.subject.viewed.clone(), &self.view)
    }
}

impl Workspace {
    /// The one way in which a plan is written. `decide` gets the text as it is under the lock and returns
    /// the new one; it is called again if a writer that ignores the lock changes the file meanwhile.
    pub fn update<T>(
        &self,
        place: &Place,
        dry_run: bool,
        mut decide: impl FnMut(&Opened) -> Result<(String, T)>,
    ) -> Result<(Change, T)> {
        let path: &Path = &place.main;
        let decide = |text: &str| {
            // A store of its own holds only this text, so the dialect too is decided on it.
            let own = Workspace { store: Arc::default(), ..self.clone() };
            let doc = Arc::new(Document::from_file(text));
            own.store.buffers.insert(path.to_owned(), doc.clone());
            let view = own.view();
            let config = Config::find(path, &view)?;
            let place = super::place(path, &config, &view)
                .filter(|found| found.main == path && !(is_tracker(place) && super::is_plain_list(found)))
                .unwrap_or_else(|| place.clone());
            decide(&Opened::new(&own, place, Source { path: path.to_owned(), doc }, &config, view))
        };
        let result = write::update(path, dry_run, decide);
        self.store.forget(path);
        result
    }
}
