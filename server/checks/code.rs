//! The code that a check passes on: every file of the working tree that git does not ignore, plans aside.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};

use crate::dialects::could_be_plan_file;
use crate::git::{self, Checkout, TreeFile};
use crate::model::has_extension;
use crate::text::words::is_listed;
use crate::workspace::snapshots::Digest;
use crate::workspace::write::is_own_scratch_file;
use crate::workspace::{View, Workspace};

/// The kinds of file that test runs leave behind: compiled code, reports and logs.
const OUTPUT_EXTENSIONS: &str =
    "pyc class o log out txt json jsonl xml html csv lcov info tmp db sqlite png tsbuildinfo";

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

    /// The files that `later` has changed, gained or lost, apart from what a test run writes itself.
    pub fn edited_in(&self, later: &Self) -> BTreeSet<String> {
        let mut edited = BTreeSet::new();
        for (path, file) in self.files.iter().chain(&later.files) {
            let ids = [self, later].map(|code| code.files.get(path).map(|file| &file.id));
            if ids[0] != ids[1] && (file.is_tracked || !looks_like_output(path)) {
                edited.insert(path.clone());
            }
        }
        edited
    }
}

fn looks_like_output(path: &str) -> bool {
    Path::new(path)
        .extension()
        .is_none_or(|extension| is_listed(&extension.to_string_lossy(), OUTPUT_EXTENSIONS))
}

/// Data and scripts in a plan's folder are code, since a check may read them.
fn is_of_plan(view: &View, path: &Path) -> bool {
    if !could_be_plan_file(path) {
        return is_own_scratch_file(path);
    }
    let Some(place) = view.place_of(path) else { return false };
    place.main == path || has_extension(path, "md") || place.dialect.layout.main_is_json
}
