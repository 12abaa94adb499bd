//! Which changed files belong to plans, and the two versions of each.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::renames;
use crate::analysis::operation::{require_no_conflict, require_readable};
use crate::analysis::sample;
use crate::commands::Partial;
use crate::commands::check::history::RepositoryHistory;
use crate::commands::plans::successes;
use crate::compare::scope::{Gains, Versions};
use crate::compare::{self, EarlierTexts};
use crate::dialects::is_archived;
use crate::disk::{absolute, shown};
use crate::model::{Facts, Files, Place, Source, Subject, has_extension, name_of};
use crate::syntax::Document;
use crate::text::words::is_any_word;
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, View, Workspace};

/// The files beside a list of tasks that say what is wanted. The others, such as a design, say how or why.
const SPECIFICATIONS: [&str; 5] = ["spec.md", "requirements.md", "prd.md", "bugfix.md", "plan.json"];

/// A list of tasks or a specification. Either version is empty where the file does not exist.
pub struct ChangedFile {
    pub now: Opened,
    pub earlier: Subject,
    pub is_new: bool,
    pub is_deleted: bool,
}

impl ChangedFile {
    pub fn versions<'a>(&'a self, earlier_files: &'a dyn Files) -> Versions<'a> {
        let old = self.earlier.cx(Facts { files: earlier_files, ..self.now.facts() });
        Versions { old, new: self.now.cx(), is_deleted: self.is_deleted }
    }
}

/// Every changed file of a repository, plan or not.
pub struct ChangedPaths<'a> {
    workspace: &'a Workspace,
    view: View,
    root: PathBuf,
    found: &'a Discovery,
    /// The earlier version of each file, by its path now.
    earlier: BTreeMap<PathBuf, Option<Source>>,
    /// For each file of requirements, a plan that takes its own from there.
    citing_plans: OnceCell<FxHashMap<PathBuf, Place>>,
}

impl<'a> ChangedPaths<'a> {
    pub fn new(
        workspace: &'a Workspace,
        root: &Path,
        history: &RepositoryHistory,
        found: &'a Discovery,
    ) -> Self {
        let mut earlier: BTreeMap<_, _> = history.added.iter().map(|path| (path.clone(), None)).collect();
        for (path, file) in &history.earlier {
            earlier.insert(path.clone(), Some(Source { path: file.path.clone(), doc: file.doc.clone() }));
        }
        let mut paths = Self {
            workspace,
            view: workspace.view(),
            root: root.to_owned(),
            found,
            earlier,
            citing_plans: OnceCell::new(),
        };
        for (old, new) in paths.unseen_renames(&history.added) {
            if !matches!(paths.earlier.get(&new), Some(Some(_))) {
                let source = paths.earlier.remove(&old).flatten();
                paths.earlier.insert(new, source);
            }
        }
        paths
    }

    fn unseen_renames(&self, added: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, PathBuf> {
        let (mut deleted, mut known) = (BTreeMap::new(), Vec::new());
        let mut candidates = added.clone();
        for (path, source) in &self.earlier {
            let Some(source) = source else { continue };
            if self.view.exists(path) {
                known.push((source.path.as_path(), path.as_path()));
                continue;
            }
            deleted.insert(path.as_path(), &*source.doc);
            // Git may be told to ignore an archive.
            if let Some(opened) = self.workspace.open_if_main(path, source.doc.clone()) {
                candidates.extend(compare::archived_copies(&opened.subject.place, &self.view));
            }
        }
        renames::find(&deleted, &candidates, &known, &self.view)
    }

    pub fn earlier_texts(&self) -> EarlierTexts {
        let mut texts: EarlierTexts = self.earlier.keys().map(|path| (path.clone(), None)).collect();
        for source in self.earlier.values().flatten() {
            texts.insert(source.path.clone(), Some(source.doc.clone()));
        }
        texts
    }

    pub fn gains(&self) -> Gains {
        let mut gains = Gains::default();
        for (path, earlier) in self.earlier.iter().filter(|(path, _)| has_extension(path, "md")) {
            if let Some(doc) = self.view.read(path) {
                gains.add(
                    earlier.as_ref().map(|source| &*source.doc),
                    &doc,
                    self.view.place_of(path).is_some(),
                );
            }
        }
        gains
    }

    pub fn open(&self, earlier_files: &dyn Files) -> Partial<Vec<ChangedFile>> {
        let mut results = Vec::new();
        for (path, earlier) in &self.earlier {
            let opened = self.open_file(path, earlier.as_ref(), earlier_files);
            results.extend(opened.with_context(|| format!("can't compare {}", shown(path))).transpose());
        }
        let mut errors = Vec::new();
        let mut files = successes(results, &mut errors);
        // The tasks of a deleted plan speak for its specification.
        let lists = files.iter().filter(|file| file.is_deleted && file.now.cx().views_main());
        let deleted: FxHashSet<PathBuf> = lists.map(|file| file.earlier.place.main.clone()).collect();
        files.retain(|file| {
            !file.is_deleted || file.now.cx().views_main() || !deleted.contains(&file.earlier.place.main)
        });
        Partial { answer: files, errors }
    }

    fn open_file(
        &self,
        path: &Path,
        earlier: Option<&Source>,
        files: &dyn Files,
    ) -> Result<Option<ChangedFile>> {
        let config = self.view.config_of(path);
        let old_place = earlier.and_then(|source| self.plan_of(&source.path, files));
        let is_deleted = !self.view.exists(path);
        let new_place = if is_deleted { None } else { self.plan_of(path, &self.view) };
        let (old_place, new_place) = match (old_place, new_place, earlier) {
            (Some(old), new, Some(source)) if self.is_live(&old) => {
                let is_list = old.main == source.path;
                let new = new.filter(|new| (new.main == path) == is_list);
                let carried =
                    if is_list { Place { main: path.to_owned(), ..old.clone() } } else { old.clone() };
                (old, new.unwrap_or(carried))
            }
            (None, Some(new), _) if new.main == path && self.is_new_list(&new) => (new.clone(), new),
            _ => return Ok(None),
        };
        let doc = if is_deleted { Arc::default() } else { self.load(path)? };
        let source = Source { path: path.to_owned(), doc };
        let now = Opened::new(self.workspace, new_place, source, &config, self.workspace.view());
        let old_source = match earlier {
            Some(source) if source.path == old_place.main || !now.cx().views_main() => source.clone(),
            _ => Source { path: path.to_owned(), doc: earlier.map(|it| it.doc.clone()).unwrap_or_default() },
        };
        let earlier_subject = Subject::new(old_place, old_source, files);
        let file = ChangedFile { now, earlier: earlier_subject, is_new: earlier.is_none(), is_deleted };
        let Versions { old, new, .. } = file.versions(files);
        if !is_deleted {
            require_readable(&new).map_err(Error::msg)?;
        }
        if new.views_main() {
            require_no_conflict(&new).map_err(Error::msg)?;
        }
        if !file.is_new && require_readable(&old).is_err() {
            (self.workspace.warn)(&format!(
                "the earlier version of {} can't be read, so it is left out",
                shown(path)
            ));
            return Ok(None);
        }
        Ok(Some(file))
    }

    fn load(&self, path: &Path) -> Result<Arc<Document>> {
        self.workspace.boundary.admit(path)?;
        self.view.load(path)
    }

    /// The plan of which `path` is the list of tasks or a specification.
    fn plan_of(&self, path: &Path, files: &dyn Files) -> Option<Place> {
        let config = self.view.config_of(path);
        // Spec Kit's `checklists/requirements.md` is a review of the requirements.
        let is_review = path.parent().is_some_and(|folder| folder.ends_with("checklists"));
        let is_specification = is_any_word(&name_of(path), &SPECIFICATIONS) && !is_review;
        match config.place(path, files) {
            Some(place) => {
                let is_delta = has_extension(path, "md") && path.starts_with(place.root.join("specs"));
                if place.main == path || is_specification || is_delta { Some(place) } else { None }
            }
            None if config.excludes(path) => None,
            None => {
                let is_beside = |place: &&Place| is_specification && path.parent() == Some(place.home());
                let mut plans = self.found.members.iter().map(|(_, place)| place);
                plans.find(is_beside).or_else(|| self.citing_plans().get(path)).cloned()
            }
        }
    }

    fn citing_plans(&self) -> &FxHashMap<PathBuf, Place> {
        let cited_by = |place: Place| {
            let opened = self.workspace.open_plan(&place).ok()?;
            let requirements = opened.cx().behaviour.requirements(&opened.cx())?;
            Some((absolute(&requirements.source.path), place))
        };
        self.citing_plans.get_or_init(|| self.found.plans().into_iter().filter_map(cited_by).collect())
    }

    /// Templates, fixtures and closed plans are nobody's work.
    fn is_live(&self, place: &Place) -> bool {
        !is_archived(&place.root) && sample::holding(&place.root, std::slice::from_ref(&self.root)).is_none()
    }

    /// A branch may write a plan, finish it and archive it.
    fn is_new_list(&self, place: &Place) -> bool {
        let is_found = self.found.members.binary_search_by(|(member, _)| member.cmp(&place.main)).is_ok();
        is_found && (self.is_live(place) || is_archived(&place.root))
    }
}
