//! Questions for git are collected during an analysis and answered afterwards, a batch for each repository.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use dashmap::{DashMap, DashSet};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::commits::is_shallow;
use super::config::setting;
use super::files::{ignored_among, project_files, tracked_files};
use super::objects::ids_of;
use super::remotes::Remotes;
use crate::model::GitQuestion;
use crate::model::checks::VERIFY_SETTING;

const MOST_ANSWERS_KEPT: usize = 10_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Asked {
    repository: PathBuf,
    question: GitQuestion,
}

#[derive(Default)]
pub struct Answers {
    answers: DashMap<Asked, Option<String>>,
    pending: DashSet<Asked>,
    /// This lock is held while answering, so that whoever waits for it has all answers afterwards.
    answering: Mutex<()>,
    invalidations: AtomicUsize,
    /// An answer has come or changed since [`Self::take_news`], whichever thread asked git.
    has_news: AtomicBool,
}

impl Answers {
    /// `None` until [`Self::answer_pending`] has run.
    pub fn ask(&self, repository: PathBuf, question: GitQuestion) -> Option<Option<String>> {
        let asked = Asked { repository, question };
        if let Some(answer) = self.answers.get(&asked) {
            return Some(answer.clone());
        }
        self.pending.insert(asked);
        None
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn has_news(&self) -> bool {
        self.has_news.load(Ordering::SeqCst)
    }

    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::SeqCst)
    }

    /// Asks everything again. The old answers stand until the new ones arrive.
    pub fn invalidate(&self) {
        self.invalidations.fetch_add(1, Ordering::SeqCst);
        if self.answers.len() > MOST_ANSWERS_KEPT {
            self.answers.clear();
        }
        for known in &self.answers {
            self.pending.insert(known.key().clone());
        }
    }

    pub fn answer_pending(&self) {
        self.answer_with(|repository, questions| {
            let batch = Batch::prepare(repository, questions);
            questions.par_iter().map(|question| batch.answer(question)).collect()
        });
    }

    fn answer_with(&self, ask_git: impl Fn(&Path, &[GitQuestion]) -> Vec<Option<String>>) {
        let _turn = self.answering.lock();
        let invalidations = self.invalidations.load(Ordering::SeqCst);
        let mut batches: BTreeMap<PathBuf, Vec<GitQuestion>> = BTreeMap::new();
        for asked in self.pending.iter() {
            batches.entry(asked.repository.clone()).or_default().push(asked.question.clone());
        }
        for (repository, questions) in batches {
            let answers = ask_git(&repository, &questions);
            for (question, answer) in questions.into_iter().zip(answers) {
                let asked = Asked { repository: repository.clone(), question };
                if self.answers.insert(asked.clone(), answer.clone()) != Some(answer) {
                    self.has_news.store(true, Ordering::SeqCst);
                }
                self.pending.remove(&asked);
                // The repository has changed while git was at work, so the answer may be out of date already.
                if self.invalidations.load(Ordering::SeqCst) != invalidations {
                    self.pending.insert(asked);
                }
            }
        }
    }
}

/// What many questions about one repository share. Where git fails, nothing is found lacking.
struct Batch<'a> {
    repository: &'a Path,
    lacking_commits: FxHashSet<String>,
    lacking_paths: FxHashSet<&'a str>,
    unwritten_paths: FxHashSet<&'a str>,
}

impl<'a> Batch<'a> {
    fn prepare(repository: &'a Path, questions: &'a [GitQuestion]) -> Self {
        let mut hashes = Vec::new();
        let mut paths = FxHashSet::default();
        let mut promised = FxHashSet::default();
        for question in questions {
            match question {
                GitQuestion::LacksCommit(hash) => hashes.push(hash.as_str()),
                GitQuestion::LacksPath(path) => _ = paths.insert(path.trim_start_matches("./")),
                GitQuestion::NeverWritten(path) => _ = promised.insert(path.trim_start_matches("./")),
                GitQuestion::WebAddress | GitQuestion::ProjectCheck => {}
            }
        }
        Self {
            repository,
            lacking_commits: lacking_commits(repository, &hashes).unwrap_or_default(),
            lacking_paths: lacking_paths(repository, paths, tracked_files).unwrap_or_default(),
            unwritten_paths: unwritten_paths(repository, promised).unwrap_or_default(),
        }
    }

    fn answer(&self, question: &GitQuestion) -> Option<String> {
        let if_among = |paths: &FxHashSet<&str>, path: &str| {
            if paths.contains(path.trim_start_matches("./")) { Some(path.to_owned()) } else { None }
        };
        match question {
            GitQuestion::LacksCommit(hash) => self.lacking_commits.get(hash).cloned(),
            GitQuestion::LacksPath(path) => if_among(&self.lacking_paths, path),
            GitQuestion::NeverWritten(path) => if_among(&self.unwritten_paths, path),
            GitQuestion::WebAddress => web_address(self.repository),
            GitQuestion::ProjectCheck => {
                setting(self.repository, VERIFY_SETTING).ok()?.filter(|it| !it.is_empty())
            }
        }
    }
}

fn lacking_commits(repository: &Path, hashes: &[&str]) -> Result<FxHashSet<String>> {
    let mut lacking = FxHashSet::default();
    // A shallow clone lacks most commits, and that is nobody's fault.
    if hashes.is_empty() || is_shallow(repository)? {
        return Ok(lacking);
    }
    for (hash, id) in hashes.iter().zip(ids_of(repository, hashes)?) {
        if id.is_none() {
            lacking.insert(hash.to_string());
        }
    }
    Ok(lacking)
}

fn unwritten_paths<'a>(repository: &Path, paths: FxHashSet<&'a str>) -> Result<FxHashSet<&'a str>> {
    let mut paths = lacking_paths(repository, paths, project_files)?;
    if !paths.is_empty() {
        for path in ignored_among(repository, paths.iter().copied()) {
            paths.remove(path.as_str());
        }
    }
    Ok(paths)
}

/// Those of `paths` with which no path that `list` gives ends.
fn lacking_paths<'a>(
    repository: &Path,
    mut paths: FxHashSet<&'a str>,
    list: fn(&Path) -> Result<Vec<String>>,
) -> Result<FxHashSet<&'a str>> {
    if paths.is_empty() {
        return Ok(paths);
    }
    for listed in list(repository)? {
        paths.remove(listed.as_str());
        for (slash, _) in listed.match_indices('/') {
            paths.remove(&listed[slash + 1..]);
        }
    }
    Ok(paths)
}

/// `https://host/owner/name`, without any credentials that the remote's address holds.
fn web_address(repository: &Path) -> Option<String> {
    let own = Remotes::of(repository).own_repository()?;
    Some(format!("https://{}/{}", own.host, own.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_while_git_is_at_work_asks_again() {
        let answers = Answers::default();
        let ask = || answers.ask("/repository".into(), GitQuestion::WebAddress);
        assert_eq!(ask(), None);
        answers.answer_with(|_, _| {
            answers.invalidate();
            vec![Some("old".into())]
        });
        answers.answer_with(|_, _| vec![Some("new".into())]);
        assert_eq!(ask(), Some(Some("new".into())));
        assert!(answers.take_news());
        assert!(!answers.has_pending());
    }
}
