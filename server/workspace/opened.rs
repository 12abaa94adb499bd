//! A plan that is ready for analysis, and the one way in which it is written.

use std::sync::Arc;

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Change, Config, View, Workspace};
use crate::dialects::tracker::is_tracker;
use crate::model::{
    Asker, Behaviour, Cx, DialectSubject, Facts, Now, Place, Reader, Settings, Source, Subject,
};
use crate::syntax::Document;

/// A file of a plan, with all that its analysis needs.
pub struct Opened {
    pub subject: Subject,
    pub view: View,
    pub reviewed: bool,
    settings: Settings,
    owner: String,
    take_from: Option<String>,
    asker: Asker,
    now: Now,
}

pub fn now() -> Now {
    Now::new(Timestamp::now(), TimeZone::system)
}

impl Opened {
    pub fn new(workspace: &Workspace, place: Place, viewed: Source, config: &Config, view: View) -> Self {
        Self {
            subject: Subject::new(place, viewed, &view),
            view,
            reviewed: false,
            settings: config.settings(&workspace.overrides),
            owner: workspace.owner.clone(),
            take_from: workspace.claims.take_from.clone(),
            asker: workspace.asker,
            now: now(),
        }
    }

    /// Another version of the plan, with the same settings and owner.
    pub fn with_subject(&self, subject: Subject, view: View) -> Self {
        let (settings, owner, take_from) =
            (self.settings.clone(), self.owner.clone(), self.take_from.clone());
        Self {
            subject,
            view,
            reviewed: self.reviewed,
            settings,
            owner,
            take_from,
            asker: self.asker,
            now: now(),
        }
    }

    pub fn facts(&self) -> Facts<'_> {
        self.facts_at(&self.now)
    }

    /// The facts at another time, for a reading that is kept while time goes on.
    pub fn facts_at<'a>(&'a self, now: &'a Now) -> Facts<'a> {
        Facts {
            now,
            owner: &self.owner,
            take_from: self.take_from.as_deref(),
            settings: &self.settings,
            files: &self.view,
            reviewed: self.reviewed,
            asker: self.asker,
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
        self.boundary.admit(&place.main)?;
        let result = self.writer(dry_run).update(&place.main, |text| decide(&self.open_text(place, text)?));
        self.store.forget(&place.main);
        result
    }

    /// The plan with `doc` as its main file, for a text that no configuration speaks of, such as an old version.
    pub fn open_unconfigured(&self, place: Place, doc: Arc<Document>) -> Opened {
        let source = Source { path: place.main.clone(), doc };
        Opened::new(self, place, source, &Config::default(), self.view())
    }

    /// The plan with `text` in its main file. The dialect too is decided on this text.
    pub fn open_text(&self, place: &Place, text: &str) -> Result<Opened> {
        let source = Source { path: place.main.clone(), doc: Arc::new(Document::from_file(text)) };
        let workspace = self.assuming(&source.path, source.doc.clone());
        let view = workspace.view();
        let config = Config::find(&source.path, &view)?;
        let place = match config.place(&source.path, &view) {
            Some(found) if supersedes(&found, place) => found,
            _ => place.clone(),
        };
        Ok(Opened::new(&workspace, place, source, &config, view))
    }
}

/// What a pointer made a tracker stays one, though by itself it would be a plain list.
fn supersedes(found: &Place, known: &Place) -> bool {
    found.main == known.main && !(is_tracker(known) && super::is_plain_list(found))
}
