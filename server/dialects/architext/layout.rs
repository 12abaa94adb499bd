//! Where an Architext project keeps its roadmap and its task folders.

use std::path::{Path, PathBuf};

use super::{DIALECT, parsed};
use crate::dialects::shared::locate::{ends_in, is_named, lower_name};
use crate::model::{Files, Place};

pub struct ProjectPaths {
    pub roadmap: PathBuf,
    pub tasks: PathBuf,
}

impl ProjectPaths {
    /// That of the nearest project above `path`.
    pub fn above(path: &Path, files: &dyn Files) -> Option<Self> {
        let is_project = |folder: &&Path| {
            ["architext.json", ".architext"].iter().any(|name| files.exists(&folder.join(name)))
        };
        let root = path.ancestors().skip(1).find(is_project)?;
        let config = files.read(&root.join("architext.json")).map(|doc| parsed(&doc));
        let configured = |key| {
            Some(root.join(config.as_deref()?.as_ref().ok()?.string(key)?).components().collect::<PathBuf>())
        };
        let docs = configured("docDir")
            .filter(|docs| files.is_folder(docs))
            .unwrap_or_else(|| root.join(".architext"));
        let folders =
            [docs.join("global"), root.join(".architext/global"), root.join("global"), root.to_owned()];
        let found = configured("roadmap")
            .filter(|path| files.exists(path))
            .or_else(|| folders.iter().find_map(|folder| files.find(folder, "roadmap.json")));
        Some(Self {
            roadmap: found.unwrap_or_else(|| folders[0].join("roadmap.json")),
            tasks: docs.join("tasks"),
        })
    }
}

pub fn project_above(path: &Path, files: &dyn Files) -> Option<Place> {
    ProjectPaths::above(path, files).map(|layout| Place::file(&DIALECT, &layout.roadmap))
}

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let name = lower_name(path);
    let tasks = path
        .ancestors()
        .nth(2)
        .filter(|folder| matches!(name.as_str(), "plan.json" | "spec.md") && is_named(folder, "tasks"));
    if tasks.is_none() && !name.ends_with(".json") {
        return None;
    }
    let layout = ProjectPaths::above(path, files)?;
    let is_config = name == "architext.json" && !ends_in(path.parent()?, &[".architext"]);
    (is_config || path == layout.roadmap || tasks == Some(&layout.tasks))
        .then(|| Place::file(&DIALECT, &layout.roadmap))
}
