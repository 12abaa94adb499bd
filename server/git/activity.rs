//! When some files and folders last changed. The number of git processes does not depend on how many they are.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::objects::{ids_of, one_on_each_line};
use super::run::{read_fields, run};
use super::unfiltered::Unfiltered;
use crate::model::has_extension;

/// The search goes no further back, so that one forgotten plan does not cost a walk through all history.
const MOST_COMMITS: usize = 2000;
/// Git tries each pathspec on each file, so many paths are asked for by the folders above them.
const MOST_PATHSPECS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub struct LastCommits {
    /// When the commit at which the search began was made, in seconds since 1970.
    pub head_time: i64,
    /// It lacks the paths that are not in that commit.
    pub by_path: FxHashMap<String, PathHistory>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct PathHistory {
    /// When it was last changed, in seconds since 1970, or else how far back the search went.
    pub time: i64,
    /// How many commits ago it was changed, the latest first, as far as the search went. Empty where the search gave up.
    pub commits_ago: Vec<usize>,
    /// Its last commit is also another path's last, and changed a ticked line in this one.
    pub has_tick: bool,
}

/// The last commits up to `head` that changed each of `paths`, which count from `top`.
pub fn last_commits(top: &Path, head: &str, paths: &[String]) -> Result<LastCommits> {
    let mut search = Search { paths: paths.iter().map(String::as_str).collect(), ..Search::default() };
    let names: Vec<String> = paths.iter().map(|path| format!("{head}:{path}")).collect();
    for (path, id) in paths.iter().zip(ids_of(top, &names)?) {
        if id.is_some() {
            search.unseen.insert(path);
        }
    }
    let limit = format!("--max-count={MOST_COMMITS}");
    // With `--sparse` git lists every commit, so the first is `head`, and the limit counts them all.
    let arguments = log_arguments(&[&limit, "--sparse", "--full-history", "--root", head], paths);
    read_fields(top, &arguments, |field| search.take(LogField::read(field)))?;
    ensure!(search.commits > 0, "git's log is empty");
    for path in &search.unseen {
        search
            .found
            .by_path
            .insert((*path).to_owned(), PathHistory { time: search.time, ..PathHistory::default() });
    }
    // A partial clone may lack the texts, and the commits are of use without them.
    if let Err(error) = search.find_ticks(top, paths) {
        tracing::debug!("can't tell which plan a commit ticked: {error:#}");
    }
    Ok(search.found)
}

fn log_arguments<'a>(selection: &[&'a str], paths: &'a [String]) -> Vec<&'a str> {
    let mut arguments = vec!["log", "--format=tformat:/%ct %H", "--name-only", "-z", "--no-renames"];
    arguments.extend(["--no-follow", "--no-color", "--no-textconv", "--encoding=UTF-8"]);
    arguments.extend(selection);
    arguments.push("--");
    arguments.extend(pathspecs(paths));
    arguments
}

enum LogField<'a> {
    Commit { time: i64, hash: &'a str },
    File(&'a str),
}

impl<'a> LogField<'a> {
    /// No path starts with a slash.
    fn read(field: &'a str) -> Self {
        let field = field.trim_start_matches('\n');
        match field.strip_prefix('/').and_then(|commit| commit.split_once(' ')) {
            Some((time, hash)) => Self::Commit { time: time.parse().unwrap_or(0), hash },
            None => Self::File(field),
        }
    }
}

/// A walk through the log, which stops when it has seen every path.
#[derive(Default)]
struct Search<'a> {
    paths: FxHashSet<&'a str>,
    unseen: FxHashSet<&'a str>,
    /// How many commits have been read. `time` and `hash` are those of the last.
    commits: usize,
    time: i64,
    hash: String,
    /// By hash, the paths whose last commit it is.
    last_of: FxHashMap<String, FxHashSet<&'a str>>,
    found: LastCommits,
}

impl<'a> Search<'a> {
    fn take(&mut self, field: LogField) -> ControlFlow<()> {
        match field {
            LogField::Commit { time, hash } => self.begin_commit(time, hash),
            LogField::File(file) => {
                if let Some(path) = owner_of(file, &self.paths) {
                    self.note_change(path);
                }
            }
        }
        if self.unseen.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn begin_commit(&mut self, time: i64, hash: &str) {
        if self.commits == 0 {
            (self.found.head_time, self.time) = (time, time);
        }
        // A clock that was wrong must not put a commit after its child.
        self.time = self.time.min(time);
        self.hash = hash.to_owned();
        self.commits += 1;
    }

    fn note_change(&mut self, path: &'a str) {
        if self.unseen.remove(path) {
            self.last_of.entry(self.hash.clone()).or_default().insert(path);
            self.found
                .by_path
                .insert(path.to_owned(), PathHistory { time: self.time, ..PathHistory::default() });
        }
        let ago = self.commits.saturating_sub(1);
        if let Some(history) = self.found.by_path.get_mut(path)
            && history.commits_ago.last() != Some(&ago)
        {
            history.commits_ago.push(ago);
        }
    }

    /// This reads texts, so it looks only at the commits that leave a tie.
    fn find_ticks(&mut self, top: &Path, paths: &[String]) -> Result<()> {
        self.last_of.retain(|_, paths| paths.len() > 1);
        if self.last_of.is_empty() {
            return Ok(());
        }
        let arguments = log_arguments(&["--no-walk", "--stdin", "--diff-filter=M", r"-G\[[xX]\]"], paths);
        let log = run(top, &arguments, &one_on_each_line(&Vec::from_iter(self.last_of.keys())))?;
        let mut tied = None;
        for field in log.split_terminator('\0') {
            match LogField::read(field) {
                LogField::Commit { hash, .. } => tied = self.last_of.get(hash),
                LogField::File(file) => {
                    if let Some(path) = owner_of(file, &self.paths)
                        && tied.is_some_and(|tied| tied.contains(path))
                        && let Some(history) = self.found.by_path.get_mut(path)
                    {
                        history.has_tick = true;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Those of `paths` that differ from the last commit, or that git would add.
pub fn uncommitted<'a>(top: &Path, paths: &'a [String]) -> Result<FxHashSet<&'a str>> {
    let mut arguments = vec!["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
    arguments.extend(["--ignore-submodules", "--"]);
    arguments.extend(pathspecs(paths));
    let all = paths.iter().map(String::as_str).collect();
    let listing = Unfiltered::at(top)?.run(&arguments, "")?;
    // Two letters and a space stand before each path.
    Ok(listing.split_terminator('\0').filter_map(|entry| owner_of(entry.get(3..)?, &all)).collect())
}

/// The path that is `file`, or else the nearest folder above it. Only Markdown counts there, since code may lie beside it.
fn owner_of<'a>(file: &str, paths: &FxHashSet<&'a str>) -> Option<&'a str> {
    if let Some(path) = paths.get(file) {
        return Some(path);
    }
    if !has_extension(Path::new(file), "md") {
        return None;
    }
    file.rmatch_indices('/').find_map(|(slash, _)| paths.get(&file[..slash]).copied())
}

/// A few pathspecs that cover all `paths`. None at all covers everything.
fn pathspecs(paths: &[String]) -> BTreeSet<&str> {
    let mut specs: BTreeSet<&str> = paths.iter().map(String::as_str).collect();
    let depth = |path: &str| path.matches('/').count();
    while specs.len() > MOST_PATHSPECS {
        let deepest = specs.iter().map(|spec| depth(spec)).max().unwrap_or(0);
        if deepest == 0 {
            return BTreeSet::new();
        }
        let mut shorter = BTreeSet::new();
        for spec in specs {
            shorter.insert(match spec.rsplit_once('/') {
                Some((folder, _)) if depth(spec) == deepest => folder,
                _ => spec,
            });
        }
        specs = shorter;
    }
    specs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_stops_when_the_last_path_is_seen() {
        let paths = FxHashSet::from_iter(["specs/a", "tasks.md"]);
        let mut search = Search { unseen: paths.clone(), paths, ..Search::default() };
        let log = "/90 c1,specs/a/x.md,specs/a/y.md,/80 c2,specs/a/x.rs,/95 c3,specs/a/x.md,tasks.md,/60 c4";
        assert!(log.split(',').any(|field| search.take(LogField::read(field)).is_break()));
        assert_eq!(search.commits, 3);
        let found = &search.found.by_path;
        assert_eq!((found["specs/a"].time, &found["specs/a"].commits_ago[..]), (90, &[0, 2][..]));
        assert_eq!((found["tasks.md"].time, &found["tasks.md"].commits_ago[..]), (80, &[2][..]));
    }

    #[test]
    fn many_paths_are_asked_for_by_their_folders() {
        let mut paths: Vec<String> = (0..40).map(|number| format!("docs/specs/{number}")).collect();
        paths.push("tasks.md".into());
        assert_eq!(Vec::from_iter(pathspecs(&paths)), ["docs/specs", "tasks.md"]);
        assert_eq!(pathspecs(&paths[..2]).len(), 2);
        assert!(pathspecs(&Vec::from_iter((0..40).map(|number| format!("{number}/tasks.md")))).is_empty());
    }
}
