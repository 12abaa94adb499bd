//! A repository's plans as they were at a commit, for `check --since`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Opened, Workspace, git, shown};
use crate::analysis::{Subject, check, since};
use crate::dialects::could_be_plan_file;
use crate::model::{Cx, Files, Finding, Place, Source};
use crate::syntax::Document;

pub struct History {
    revision: String,
    /// The earlier text of each changed file, by its path today.
    earlier: FxHashMap<PathBuf, Arc<Document>>,
    /// The titles that each changed or new file has gained.
    gained: Vec<(PathBuf, FxHashSet<String>)>,
}

impl History {
    pub fn read(workspace: &Workspace, repository: &Path, revision: &str) -> Result<Self> {
        let git = |arguments: &[&str]| git::run(repository, arguments, "");
        let commit =
            git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]).ok();
        let commit = commit.with_context(|| {
            format!(
                "{} is no commit of the repository in {}",
                crate::text::words::quoted(revision),
                shown(repository)
            )
        })?;
        let commit = commit.trim();

        let changes = git(&[
            "diff-index",
            "--name-status",
            "-z",
            "-M",
            "--no-ext-diff",
            "--no-textconv",
            commit,
            "--",
        ])?;
        let (mut fields, mut earlier, mut changed) = (changes.split('\0'), FxHashMap::default(), Vec::new());
        while let (Some(status), Some(old)) = (fields.next(), fields.next()) {
            let path = repository.join(if status.starts_with(['R', 'C']) {
                fields.next().unwrap_or(old)
            } else {
                old
            });
            if could_be_plan_file(&path) && !status.starts_with('A') {
                earlier.extend(
                    git(&["cat-file", "blob", &format!("{commit}:{old}")])
                        .ok()
                        .map(|text| (path.clone(), Arc::new(Document::from_file(text)))),
                );
            }
            changed.push(path);
        }
        changed.extend(
            git(&["ls-files", "-z", "--others", "--exclude-standard"])?
                .split('\0')
                .map(|path| repository.join(path)),
        );
        let view = workspace.view();
        // Archives are often ignored.
        changed.extend(
            earlier
                .keys()
                .filter_map(|path| path.parent())
                .flat_map(|folder| view.list(&folder.join(".bak"))),
        );
        let gains = |path: PathBuf| {
            let doc = view.read(&path)?;
            let mut titles: FxHashSet<String> = since::titles(&doc).collect();
            earlier
                .get(&path)
                .into_iter()
                .flat_map(|doc| since::titles(doc))
                .for_each(|title| _ = titles.remove(&title));
            Some((path, titles))
        };
        let gained = changed
            .into_iter()
            .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("md")))
            .filter_map(gains)
            .collect();
        Ok(Self { revision: crate::text::words::excerpt(revision), earlier, gained })
    }

    /// The main files below `paths` that have been deleted since.
    pub fn deleted(&self, workspace: &Workspace, paths: &[PathBuf]) -> Vec<(PathBuf, Place)> {
        let gone = self.earlier.iter().filter(|(path, _)| {
            !path.exists()
                && paths.iter().any(|folder| path.starts_with(folder))
                && !crate::dialects::is_archived(path)
        });
        let place = |(path, doc): (&PathBuf, &Arc<Document>)| {
            let then = Workspace { store: Arc::default(), ..workspace.clone() };
            then.store.buffers.insert(path.clone(), doc.clone());
            Some((path.clone(), then.open_if_checked(path).ok()??.subject.place))
                .filter(|(path, place)| *path == place.main)
        };
        gone.filter_map(place).collect()
    }

    /// The usual findings, and those of the comparison.
    pub fn findings(&self, opened: &Opened) -> Vec<Finding> {
        let cx = opened.cx();
        let Some(doc) = self.earlier.get(&cx.viewed.path).filter(|_| cx.views_main()) else {
            return check::findings(&cx);
        };
        let old = Subject::new(
            cx.place.clone(),
            Source { path: cx.viewed.path.clone(), doc: doc.clone() },
            &opened.view,
        );
        let elsewhere = self
            .gained
            .iter()
            .filter(|(path, _)| *path != cx.viewed.path)
            .flat_map(|(_, titles)| titles.iter().cloned())
            .collect();
        let earlier = since::compare(old.cx(cx.facts), &cx, &self.revision, &elsewhere);
        let cx = Cx { earlier: Some(&earlier), ..cx };
        if opened.view.exists(&cx.viewed.path) {
            check::findings(&cx)
        } else {
            check::only(&cx, &crate::rules::vanished_task::RULE)
        }
    }
}
