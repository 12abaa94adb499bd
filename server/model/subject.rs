//! A file together with the reading of its plan.

use std::sync::{Arc, OnceLock};

use super::{Behaviour, Cx, DialectCx, Facts, Files, Incoming, Place, Reader, Reading, RecordCache, Source};
use crate::syntax::{Derived, Document};

/// One file of a plan, with the reading of that plan's main file.
#[derive(Clone)]
pub struct Subject {
    pub place: Place,
    pub viewed: Source,
    pub incoming: Option<Arc<Incoming>>,
    doc: Arc<Document>,
    reading: Arc<Reading>,
    records: RecordCache,
}

impl Subject {
    pub fn new(place: Place, viewed: Source, files: &dyn Files) -> Self {
        let doc = main_document(&place, &viewed, files);
        let read = || Arc::new(place.dialect.reader.read(&doc, &place, files));
        let reading = if place.dialect.layout.shares_reading {
            doc.derived::<SharedReading>().0.get_or_init(read).clone()
        } else {
            read()
        };
        Self { records: RecordCache::default(), place, viewed, incoming: None, doc, reading }
    }

    /// The plan at `place`, viewed at its main file, whose text is `doc`.
    pub fn of_main(place: Place, doc: Arc<Document>, files: &dyn Files) -> Self {
        let main = Source { path: place.main.clone(), doc };
        Self::new(place, main, files)
    }

    /// The same plan with another text in its main file.
    pub fn with_text(&self, text: String, files: &dyn Files) -> Self {
        Self::of_main(self.place.clone(), Arc::new(Document::from_file(text)), files)
    }

    pub fn cx<'a>(&'a self, facts: Facts<'a>) -> Cx<'a> {
        Cx {
            place: &self.place,
            viewed: &self.viewed,
            doc: &self.doc,
            text: self.doc.as_str(),
            plan: &self.reading.plan,
            behaviour: &*self.reading.behaviour,
            rules: &self.reading.rules,
            facts,
            earlier: None,
            incoming: self.incoming.as_deref(),
            records: &self.records,
        }
    }
}

/// The reading is kept with the main file's text. Otherwise each of a plan's many files would read it again.
struct SharedReading(OnceLock<Arc<Reading>>);

impl Derived for SharedReading {
    fn derive(_: &Document) -> Self {
        Self(OnceLock::new())
    }
}

/// A [`Subject`] for a caller that knows its dialect, and needs that dialect's data.
pub struct DialectSubject<D: 'static> {
    pub subject: Subject,
    reader: &'static Reader<D>,
    data: Arc<D>,
}

impl<D: Behaviour> DialectSubject<D> {
    pub fn new(reader: &'static Reader<D>, place: Place, viewed: Source, files: &dyn Files) -> Self {
        let doc = main_document(&place, &viewed, files);
        let (reading, data) = reader.read_with_data(&doc, &place, files);
        let records = RecordCache::default();
        Self {
            subject: Subject { place, viewed, incoming: None, records, doc, reading: Arc::new(reading) },
            reader,
            data,
        }
    }

    /// The same plan with another text in its main file.
    pub fn with_text(&self, text: String, files: &dyn Files) -> Self {
        let place = self.subject.place.clone();
        let main = Source { path: place.main.clone(), doc: Arc::new(Document::from_file(text)) };
        Self::new(self.reader, place, main, files)
    }

    pub fn cx<'a>(&'a self, facts: Facts<'a>) -> DialectCx<'a, D> {
        self.subject.cx(facts).with(&*self.data)
    }
}

/// Empty for a file that is past a limit: half a reading would give wrong counts and unsafe edits.
fn main_document(place: &Place, viewed: &Source, files: &dyn Files) -> Arc<Document> {
    let doc = if viewed.path == place.main {
        viewed.doc.clone()
    } else {
        files.read(&place.main).unwrap_or_default()
    };
    let main = Source { path: place.main.clone(), doc };
    if main.excess().is_some() { Arc::default() } else { main.doc }
}
