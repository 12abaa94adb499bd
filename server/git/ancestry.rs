//! How many commits stand to one: where each parted from it, and what each has that it lacks.

use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::commits::{Commit, log_with_files, merge_base};
use super::objects::one_on_each_line;
use super::run::run;

/// The commits that some tips have and `HEAD` lacks.
#[derive(Default)]
pub struct Ahead {
    parents: FxHashMap<String, Vec<String>>,
    partings: FxHashMap<String, Parting>,
}

/// The last commit that a tip has in common with `HEAD`.
#[derive(Clone)]
pub struct Parting {
    pub commit: String,
    /// In seconds since 1970.
    pub time: i64,
    /// Another commit that they have in common is of the same second.
    is_tied: bool,
}

impl Ahead {
    /// One process answers for all tips. A tip that this repository lacks is passed over.
    pub fn ask(top: &Path, head: &str, tips: &[&str]) -> Result<Self> {
        let arguments = [
            "rev-list",
            "--topo-order",
            "--parents",
            "--timestamp",
            "--boundary",
            "--ignore-missing",
            "--stdin",
        ];
        let listing = run(top, &arguments, &format!("^{head}\n{}", one_on_each_line(tips)))?;
        let mut ahead = Self::default();
        // From the end, the common commits come first, and each other commit follows its parents.
        for line in listing.lines().rev() {
            let mut words = line.split(' ');
            let (Some(time), Some(commit)) = (words.next(), words.next()) else { continue };
            match commit.strip_prefix('-') {
                Some(common) => {
                    let parting = Parting { commit: common.into(), time: time.parse()?, is_tied: false };
                    ahead.partings.insert(common.into(), parting);
                }
                None => ahead.add(commit, words.map(str::to_owned).collect()),
            }
        }
        for tip in tips {
            if let Some(parting) = ahead.partings.get_mut(*tip).filter(|parting| parting.is_tied) {
                parting.commit = merge_base(top, head, tip)?.context("git knows no common commit")?;
                parting.is_tied = false;
            }
        }
        Ok(ahead)
    }

    fn add(&mut self, commit: &str, parents: Vec<String>) {
        let mut latest: Option<Parting> = None;
        for parting in parents.iter().filter_map(|parent| self.partings.get(parent)) {
            match &mut latest {
                Some(latest) if latest.time > parting.time => {}
                Some(latest) if latest.time == parting.time => {
                    latest.is_tied |= parting.is_tied || latest.commit != parting.commit;
                }
                _ => latest = Some(parting.clone()),
            }
        }
        self.partings.extend(latest.map(|parting| (commit.to_owned(), parting)));
        self.parents.insert(commit.to_owned(), parents);
    }

    /// Whether `HEAD` lacks the commit.
    pub fn holds(&self, commit: &str) -> bool {
        self.parents.contains_key(commit)
    }

    /// `None` for a tip that has no history in common with `HEAD`, or nothing else.
    pub fn parting(&self, tip: &str) -> Option<&Parting> {
        if self.holds(tip) { self.partings.get(tip) } else { None }
    }

    /// The commits of `tip` that `HEAD` lacks.
    pub fn commits_of(&self, tip: &str) -> FxHashSet<&str> {
        let mut commits = FxHashSet::default();
        let mut waiting = vec![tip];
        while let Some(commit) = waiting.pop() {
            if let Some((commit, parents)) = self.parents.get_key_value(commit)
                && commits.insert(commit.as_str())
            {
                waiting.extend(parents.iter().map(String::as_str));
            }
        }
        commits
    }
}

/// `commit`, and the commits between it and any of `tips` that have it in their history.
pub fn descendants(top: &Path, commit: &str, tips: &[&str]) -> Result<FxHashSet<String>> {
    let arguments = ["rev-list", "--ancestry-path", "--ignore-missing", "--stdin"];
    let listing = run(top, &arguments, &format!("^{commit}\n{}", one_on_each_line(tips)))?;
    Ok(listing.lines().chain([commit]).map(str::to_owned).collect())
}

/// The commits of `tips` since a time that changed one of `paths`, each with all its files. Merges are left out.
pub fn commits_changing(top: &Path, tips: &[&str], paths: &[String], since: i64) -> Result<Vec<Commit>> {
    let since = format!("--max-age={}", since.max(0));
    let mut options = vec!["--no-renames", "--no-follow", "--full-diff", "--no-merges", "--full-history"];
    options.extend([since.as_str(), "--ignore-missing", "--stdin", "--"]);
    options.extend(paths.iter().map(String::as_str));
    log_with_files(top, &["log"], &options, &one_on_each_line(tips))
}
