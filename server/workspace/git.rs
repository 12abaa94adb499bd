//! Questions for git are collected during an analysis and answered afterwards, a batch for each repository.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use dashmap::{DashMap, DashSet};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::model::GitQuestion;
use crate::text::words::pattern;

#[derive(Default)]
pub struct Git {
    answers: DashMap<(PathBuf, GitQuestion), Option<String>>,
    pending: DashSet<(PathBuf, GitQuestion)>,
    /// Held while answering, so that whoever waits for it has all answers afterwards.
    answering: std::sync::Mutex<()>,
}

impl Git {
    /// `None` until [`Self::answer_pending`] has run.
    pub fn ask(&self, repository: PathBuf, question: GitQuestion) -> Option<Option<String>> {
        let key = (repository, question);
        let answer = self.answers.get(&key).map(|answer| answer.clone());
        if answer.is_none() {
            self.pending.insert(key);
        }
        answer
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Asks everything again. The old answers stand until the new ones arrive.
    pub fn invalidate(&self) {
        const MOST_KEPT: usize = 10_000;
        if self.answers.len() > MOST_KEPT {
            self.answers.clear();
        }
        self.answers.iter().for_each(|known| _ = self.pending.insert(known.key().clone()));
    }

    pub fn answer_pending(&self) {
        let _turn = self.answering.lock();
        let mut batches: BTreeMap<PathBuf, Vec<GitQuestion>> = BTreeMap::new();
        self.pending
            .iter()
            .for_each(|asked| batches.entry(asked.0.clone()).or_default().push(asked.1.clone()));
        for (repository, questions) in batches {
            let commits = lacking_commits(&repository, &questions).unwrap_or_default();
            let wants_paths = questions.iter().any(|question| matches!(question, GitQuestion::LacksPath(_)));
            let tracked = wants_paths
                .then(|| run(&repository, &["ls-files", "-z"], "").ok())
                .flatten()
                .unwrap_or_default();
            let tails: FxHashSet<&str> = tracked
                .split('\0')
                .flat_map(|path| path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]))
                .collect();
            let wants_history =
                questions.iter().any(|question| matches!(question, GitQuestion::IdleSince(_)));
            let head = wants_history.then(|| run(&repository, &["rev-parse", "HEAD"], "").ok()).flatten();
            questions.into_par_iter().for_each(|question| {
                let answer = match &question {
                    GitQuestion::LacksCommit(hash) => commits.contains(hash).then(|| hash.clone()),
                    GitQuestion::LacksPath(path) => {
                        (!tails.contains(path.trim_start_matches("./"))).then(|| path.clone())
                    }
                    GitQuestion::IdleSince(path) => {
                        head.as_deref().and_then(|head| idle_since(&repository, path, head.trim()))
                    }
                    GitQuestion::WebAddress => web_address(&repository),
                };
                let key = (repository.clone(), question);
                self.answers.insert(key.clone(), answer);
                self.pending.remove(&key);
            });
        }
    }
}

/// Runs git without any program that a repository's own configuration could name.
pub fn run(folder: &Path, arguments: &[&str], input: &str) -> Result<String> {
    let mut child = Command::new("git")
        .args(["-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--literal-pathspecs"])
        .args(arguments)
        .current_dir(folder)
        .envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("GIT_TERMINAL_PROMPT", "0")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("can't run git")?;
    let mut stdin = child.stdin.take().context("git has no input")?;
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output()
    })?;
    if !output.status.success() {
        bail!("git: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn lacking_commits(repository: &Path, questions: &[GitQuestion]) -> Result<FxHashSet<String>> {
    let hashes: String = questions
        .iter()
        .filter_map(|question| {
            if let GitQuestion::LacksCommit(hash) = question { Some(format!("{hash}\n")) } else { None }
        })
        .collect();
    // A shallow clone lacks most commits, and that is nobody's fault.
    if hashes.is_empty() || run(repository, &["rev-parse", "--is-shallow-repository"], "")?.trim() == "true" {
        return Ok(FxHashSet::default());
    }
    let found = run(repository, &["cat-file", "--batch-check"], &hashes)?;
    Ok(found.lines().filter_map(|line| line.strip_suffix(" missing")).map(str::to_owned).collect())
}

fn idle_since(repository: &Path, path: &Path, head: &str) -> Option<String> {
    let last = run(repository, &["log", "-1", "--format=%H %ct", "--", path.to_str()?], "").ok()?;
    last.trim().split_once(' ').filter(|(hash, _)| *hash != head).map(|(_, time)| time.to_owned())
}

/// `https://host/owner/name`, without any credentials that the remote's address holds.
pub fn web_address(repository: &Path) -> Option<String> {
    let remote = run(repository, &["config", "--get", "remote.origin.url"], "").ok()?;
    let form = pattern!(
        r"^(?:[a-z+]+://)?(?:[^@/]+@)?([A-Za-z0-9-]+\.[A-Za-z0-9.-]+)(?::[0-9]+)?[:/]([A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+?)(?:\.git)?/?$"
    );
    form.captures(remote.trim()).map(|found| format!("https://{}/{}", &found[1], &found[2]))
}
