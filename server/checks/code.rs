//! The code that a check passes on: every file of the working tree that git does not ignore, plans aside.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};

use crate::dialects::could_be_plan_file;
use crate::git::{self, Checkout, TreeFile};
use crate::model::has_extension;
use crate::workspace::snapshots::Digest;
use crate::workspace::write::is_own_scratch_file;
use crate::workspace::{View, Workspace};

pub struct Code {
    files: BTreeMap<String, TreeFile>,
}

impl Code {
    pub fn read(workspace: &Workspace, checkout: &Checkout) -> Result<Self> {
        let mut files =
            git::working_tree(&checkout.top).context("can't tell whether the code has changed")?;
        let view = workspace.view();
        files.retain(|path, _| !is_of_plan(&view, &checkout.top.join(path)));
        Ok(Self { files })
    }

    pub fn digest(&self) -> Digest {
        Digest::of(Vec::from_iter(self.files.iter().map(|(path, file)| (path, &file.id))))
    }

    /// The files of this code that `later` has changed or lacks. What `later` has gained is not among them.
    pub fn changed_in(&self, later: &Self) -> BTreeSet<String> {
        let mut changed = BTreeSet::new();
        for (path, file) in &self.files {
            if later.files.get(path).is_none_or(|now| now.id != file.id) {
                changed.insert(path.clone());
            }
        }
        changed
    }

    pub fn is_tracked(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.is_tracked)
    }
}

/// Data and scripts in a plan's folder are code, since a check may read them.
fn is_of_plan(view: &View, path: &Path) -> bool {
    if !could_be_plan_file(path) {
        return is_own_scratch_file(path);
    }
    let Some(place) = view.place_of(path) else { return false };
    place.main == path || has_extension(path, "md") || place.dialect.layout.main_is_json
}
