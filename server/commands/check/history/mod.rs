//! Plans as they were at a commit, for `check --since`. Each is compared in the repository that holds its text.

mod base;
mod repository;
mod reverts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result};
pub use base::Base;
pub use repository::{EarlierFile, RepositoryHistory};
use reverts::Compared;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::check;
use crate::commands::mending;
use crate::compare::{self, FaultKey};
use crate::dialects::is_archived;
use crate::disk::{location, real, shown, shown_in_sentence};
use crate::git::{self, is_repository, repository_holding};
use crate::model::{Cx, Files, Finding, Mend, Place, Source, Subject};
use crate::rules::{lost_tick, vanished_task};
use crate::syntax::Document;
use crate::text::words::excerpt;
use crate::workspace::discover::Discovery;
use crate::workspace::{Opened, Workspace};

/// A command for the user names a blob by this many digits.
const BLOB_DIGITS: usize = 12;

pub struct History {
    revision: String,
    /// The repositories, by their real roots.
    repositories: BTreeMap<PathBuf, RepositoryHistory>,
    /// Why some plans can't be compared.
    pub errors: Vec<Error>,
}

/// What is wanted of one repository.
#[derive(Default)]
struct Wanted {
    /// The repository holds a path that the user gave, so the command can't go on without it.
    is_named: bool,
    plans: BTreeSet<PathBuf>,
}

impl History {
    /// `found` is what a search of `paths` found.
    pub fn read(workspace: &Workspace, revision: &str, paths: &[PathBuf], found: &Discovery) -> Result<Self> {
        let mut history =
            Self { revision: excerpt(revision), repositories: BTreeMap::new(), errors: Vec::new() };
        let mut wanted: BTreeMap<PathBuf, Wanted> = BTreeMap::new();
        for path in paths {
            wanted.entry(git::repository_for("--since", &real(path))?).or_default().is_named = true;
        }
        let view = workspace.view();
        // Even a nested repository without a plan may have had one.
        for folder in found.folders.iter().filter(|folder| is_repository(folder)) {
            wanted.entry(real(folder)).or_default();
        }
        for plan in found.plans().iter().filter(|plan| view.is_file(&plan.main)) {
            let main = real(&plan.main);
            match git::repository_for("--since", &main) {
                Ok(root) => _ = wanted.entry(root).or_default().plans.insert(main),
                Err(error) => history.errors.push(error),
            }
        }
        // An outer repository comes before those in it.
        for (root, Wanted { is_named, plans }) in wanted {
            let read = history.read_repository(workspace, &root, revision, &plans);
            match read.with_context(|| {
                format!("can't compare {} with {}", shown_in_sentence(&root), history.revision)
            }) {
                Ok(repository) => _ = history.repositories.insert(root, repository),
                Err(error) if is_named => return Err(error),
                Err(error) if plans.is_empty() => tracing::warn!("{error:#}"),
                Err(error) => history.errors.push(error),
            }
        }
        Ok(history)
    }

    fn read_repository(
        &self,
        workspace: &Workspace,
        root: &Path,
        revision: &str,
        plans: &BTreeSet<PathBuf>,
    ) -> Result<RepositoryHistory> {
        let base = match self.submodule_base(root) {
            Some(commit) => Some(commit),
            None => base::find(root, revision, workspace.warn)?,
        };
        match base {
            Some(base) => RepositoryHistory::read(workspace, root, base, plans),
            None => Ok(RepositoryHistory::default()),
        }
    }

    fn submodule_base(&self, root: &Path) -> Option<String> {
        let outer = repository_holding(root.parent()?)?;
        git::submodule_commit(outer, self.repositories.get(outer)?.base.as_ref()?, root)
    }

    /// The main files below `paths` that a walk no longer finds: they have been deleted or archived since.
    pub fn deleted(&self, workspace: &Workspace, paths: &[PathBuf]) -> Vec<(PathBuf, Place)> {
        let spellings: FxHashMap<PathBuf, &PathBuf> = paths.iter().map(|path| (real(path), path)).collect();
        let as_given = |path: &Path| {
            let (folder, given) = path.ancestors().find_map(|folder| spellings.get_key_value(folder))?;
            Some(given.join(path.strip_prefix(folder).ok()?))
        };
        let view = workspace.view();
        let mut deleted = Vec::new();
        for (real_path, earlier) in self.repositories.values().flat_map(|repository| &repository.earlier) {
            let is_deleted = !view.exists(real_path) && !is_archived(real_path);
            if (is_deleted || earlier.is_newly_archived)
                && let Some(path) = as_given(real_path)
                && let Some(opened) = workspace.open_if_main(&path, earlier.doc.clone())
            {
                deleted.push((path, opened.subject.place));
            }
        }
        deleted
    }

    /// The usual findings, and those of the comparison.
    pub fn findings(&self, opened: &Opened) -> Vec<Finding> {
        let cx = opened.cx();
        let path = &cx.viewed.path;
        let real_path = real(path);
        // A plan that has become a link is compared with the file that had its name.
        let former = self.former(&location(path)).or_else(|| self.former(&real_path));
        let (Some((repository, file)), true) = (former, cx.views_main()) else { return check::findings(&cx) };
        let exists = opened.view.exists(path);
        let against = |doc: &Arc<Document>| -> Compared {
            let source = Source { path: path.clone(), doc: doc.clone() };
            let old = Subject::new(cx.place.clone(), source, &opened.view);
            let is_elsewhere = |title| repository.is_gained_elsewhere(title, &real_path);
            let mut earlier = compare::with_moves(old.cx(cx.facts), &cx, &self.revision, &is_elsewhere);
            earlier.is_newly_archived = file.is_newly_archived;
            let cx = Cx { earlier: Some(&earlier), ..cx };
            let findings = if exists { check::findings(&cx) } else { check::only(&cx, &vanished_task::RULE) };
            findings.into_iter().map(|finding| (FaultKey::of(&finding, &earlier.cx), finding)).collect()
        };
        let all = against(&file.doc);
        let mut reverted = FxHashSet::default();
        if all.iter().any(|(_, finding)| finding.is_of_comparison()) {
            reverted = reverts::faults_of(&file.reverts, &against);
        }
        let mut findings = Vec::new();
        for (key, finding) in all {
            if !reverted.contains(&key) && !is_of_reopening(&cx, &finding) {
                findings.push(finding);
            }
        }
        let version = &file.blob[..BLOB_DIGITS];
        for finding in &mut findings {
            let command = match finding.mend {
                Some(Mend::Restore { .. }) if !exists => mending::restore(&shown(path), &[], version),
                Some(mend) => mending::command(&cx, mend, &shown(path), version),
                None => continue,
            };
            finding.message += &format!(". To fix it: {command}");
        }
        findings
    }

    fn former(&self, path: &Path) -> Option<(&RepositoryHistory, &EarlierFile)> {
        let repository = path.ancestors().find_map(|folder| self.repositories.get(folder))?;
        Some((repository, repository.earlier.get(path)?))
    }
}

fn is_of_reopening(cx: &Cx, finding: &Finding) -> bool {
    finding.rule.is(&lost_tick::RULE)
        && cx.plan.task_at(finding.span.start, cx.text).is_some_and(|task| cx.was_reopened(task))
}
