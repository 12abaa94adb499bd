//! Where an Architext project keeps its roadmap and its task folders.

use std::path::{Path, PathBuf};

use super::DIALECT;
use super::read::parsed;
use crate::dialects::shared::locate::{is_named, lower_name};
use crate::model::{Cx, Files, Place, TaskIndex};

pub struct ProjectPaths {
    pub roadmap: PathBuf,
    pub tasks: PathBuf,
}

impl ProjectPaths {
    /// The paths of the nearest project above `path`.
    pub fn above(path: &Path, files: &dyn Files) -> Option<Self> {
        let root = path.ancestors().skip(1).find(|folder| is_project(folder, files))?;
        let docs = match configured_path(root, "docDir", files) {
            Some(docs) if files.is_folder(&docs) => docs,
            _ => root.join(".architext"),
        };
        let roadmap = match configured_path(root, "roadmap", files) {
            Some(roadmap) if files.exists(&roadmap) => roadmap,
            _ => usual_roadmap(root, &docs, files),
        };
        Some(Self { roadmap, tasks: docs.join("tasks") })
    }
}

fn is_project(folder: &Path, files: &dyn Files) -> bool {
    files.exists(&folder.join("architext.json")) || files.exists(&folder.join(".architext"))
}

fn configured_path(root: &Path, key: &str, files: &dyn Files) -> Option<PathBuf> {
    let doc = files.read(&root.join("architext.json"))?;
    let settings = parsed(&doc);
    let path = root.join(settings.json.as_ref().ok()?.string(key)?);
    // This drops the `.` of `./docs`.
    Some(path.components().collect())
}

/// The first roadmap that exists, or else where a new one would go.
fn usual_roadmap(root: &Path, docs: &Path, files: &dyn Files) -> PathBuf {
    let folders = [docs.join("global"), root.join(".architext/global"), root.join("global"), root.to_owned()];
    let found = folders.iter().find_map(|folder| files.find(folder, "roadmap.json"));
    found.unwrap_or_else(|| docs.join("global").join("roadmap.json"))
}

pub fn project_above(path: &Path, files: &dyn Files) -> Option<Place> {
    ProjectPaths::above(path, files).map(|project| Place::file(&DIALECT, &project.roadmap))
}

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let name = lower_name(path);
    let tasks_folder = tasks_folder_above(path);
    if tasks_folder.is_none() && !name.ends_with(".json") {
        return None;
    }
    let project = ProjectPaths::above(path, files)?;
    let is_settings = name == "architext.json" && !is_named(path.parent()?, ".architext");
    if is_settings || path == project.roadmap || tasks_folder == Some(&project.tasks) {
        Some(Place::file(&DIALECT, &project.roadmap))
    } else {
        None
    }
}

/// The `tasks` of `tasks/<folder>/plan.json` or `tasks/<folder>/spec.md`.
fn tasks_folder_above(path: &Path) -> Option<&Path> {
    let folder = path.parent()?.parent()?;
    let is_task_file = is_named(path, "plan.json") || is_named(path, "spec.md");
    if is_task_file && is_named(folder, "tasks") { Some(folder) } else { None }
}

/// The folder is named `<ID>_<Slug>`, and both may have underscores.
pub fn task_of_folder(cx: &Cx, folder: &Path) -> Option<TaskIndex> {
    let name = folder.file_name()?.to_str()?;
    name.match_indices('_').find_map(|(end, _)| cx.plan.graph.find(&name[..end]))
}
