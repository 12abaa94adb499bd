//! Checks, fixes, hovers and navigation, written once for all dialects: text and facts in, values out.

pub mod actions;
pub mod check;
pub mod complete;
pub mod decorate;
pub mod fix;
pub mod graph;
pub mod hover;
mod ignore;
pub mod links;
pub mod navigate;
pub mod outline;
pub mod rename;
pub mod select;
pub mod since;
pub mod status;

use std::sync::Arc;

use crate::model::{Cx, Facts, Files, Place, Plan, Source};
use crate::syntax::Document;

/// One file of a plan, with the reading of that plan's main file.
#[derive(Clone)]
pub struct Subject {
    pub place: Place,
    pub viewed: Source,
    doc: Arc<Document>,
    plan: Arc<Plan>,
}

impl Subject {
    pub fn new(place: Place, viewed: Source, files: &dyn Files) -> Self {
        let doc = if viewed.path == place.main {
            viewed.doc.clone()
        } else {
            files.read(&place.main).unwrap_or_default()
        };
        let main = Source { path: place.main.clone(), doc };
        // Half a reading would give wrong counts and unsafe edits.
        let doc = if main.excess().is_some() { Arc::default() } else { main.doc };
        let plan = Arc::new(place.dialect.read(&doc, &place, files));
        Self { place, viewed, doc, plan }
    }

    /// The same plan with another text in its main file.
    pub fn with_text(&self, text: String, files: &dyn Files) -> Self {
        let source = Source { path: self.place.main.clone(), doc: Arc::new(Document::from_file(text)) };
        Self::new(self.place.clone(), source, files)
    }

    pub fn cx<'a>(&'a self, facts: Facts<'a>) -> Cx<'a> {
        let (place, viewed, doc) = (&self.place, &self.viewed, &self.doc);
        Cx { place, viewed, doc, text: doc.as_str(), plan: &self.plan, facts, earlier: None }
    }
}
