//! The plans that a history has changed, and their versions. A plan that is gone counts too, since a commit's id
//! may be its.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::history::History;
use super::kept::{Kept, KnownDocument};
use crate::dialects;
use crate::disk::relative_to;
use crate::git::{self, BlobTexts};
use crate::model::{Place, has_extension};
use crate::syntax::Document;
use crate::workspace::{Opened, Workspace};

/// A [`Place`] in the form in which it is kept.
#[derive(Serialize, Deserialize)]
pub struct PlanFile {
    dialect: String,
    root: String,
}

pub struct Plans<'a> {
    workspace: &'a Workspace,
    top: &'a Path,
    /// By the path of the main file.
    pub places: BTreeMap<String, Place>,
    /// The main files in each plan's folder.
    by_root: FxHashMap<String, Vec<String>>,
}

impl<'a> Plans<'a> {
    /// Each document is judged by its last text and its name.
    pub fn among(
        workspace: &'a Workspace,
        top: &'a Path,
        history: &History,
        kept: &mut Kept,
    ) -> Result<Self> {
        let mut plans = Self { workspace, top, places: BTreeMap::new(), by_root: FxHashMap::default() };
        let mut last_blobs: BTreeMap<&str, &str> = BTreeMap::new();
        for document in history.steps.iter().flat_map(|step| &step.files.documents) {
            if let Some(blob) = document.new_blob.as_ref().or(document.old_blob.as_ref()) {
                last_blobs.entry(&document.path).or_insert(blob);
            }
        }
        // Few plans are anything but Markdown, and a file of data may be huge.
        let view = workspace.view();
        last_blobs.retain(|path, _| {
            has_extension(Path::new(path), "md") || view.place_of(&top.join(path)).is_some()
        });
        let mut unjudged = last_blobs.clone();
        unjudged.retain(|&path, blob| kept.documents.get(path).is_none_or(|known| known.blob != *blob));
        let texts = plans.read(unjudged.values().copied())?;
        for (path, blob) in unjudged {
            let plan = texts.get(blob).and_then(|text| plans.judge(path, text));
            kept.documents.insert(path.to_owned(), KnownDocument { blob: blob.to_owned(), plan });
        }
        for path in last_blobs.into_keys() {
            if let Some(file) = &kept.documents[path].plan {
                plans.add(path, file);
            }
        }
        Ok(plans)
    }

    fn judge(&self, path: &str, text: &str) -> Option<PlanFile> {
        let opened =
            self.workspace.open_if_main(&self.top.join(path), Arc::new(Document::from_file(text)))?;
        let place = &opened.subject.place;
        Some(PlanFile { dialect: place.dialect.name.into(), root: relative_to(self.top, &place.root) })
    }

    fn add(&mut self, path: &str, file: &PlanFile) {
        let Some(dialect) = dialects::by_name(&file.dialect) else {
            return;
        };
        self.places
            .insert(path.to_owned(), Place::new(dialect, self.top.join(&file.root), self.top.join(path)));
        self.by_root.entry(file.root.clone()).or_default().push(path.to_owned());
    }

    /// The main files of the plans that a document belongs to.
    pub fn owners_of(&self, path: &str) -> &[String] {
        if let Some((main, _)) = self.places.get_key_value(path) {
            return std::slice::from_ref(main);
        }
        let mut folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
        folders.find_map(|folder| self.by_root.get(folder)).map(Vec::as_slice).unwrap_or_default()
    }

    pub fn read<'b>(&self, blobs: impl IntoIterator<Item = &'b str>) -> Result<BlobTexts<'b>> {
        git::read_present_blobs(self.top, blobs)
    }

    pub fn version(&self, plan: &str, text: &str) -> Opened {
        self.workspace.open_unconfigured(self.places[plan].clone(), Arc::new(Document::from_file(text)))
    }
}
