//! The merges that may have put conflict markers into a file, and how git is set to write such markers.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::config::setting;
use super::objects::read_objects_within;
use super::run::{run, run_within};
use crate::merge::MarkerStyle;
use crate::model::GitMerge;

/// An editor waits for these answers, since one that was kept could be about an earlier conflict.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// The likeliest comes first.
pub fn merges_of(path: &Path) -> Vec<GitMerge> {
    let mut merges = Vec::new();
    if let (Some(folder), Some(name)) = (path.parent(), path.file_name().and_then(|name| name.to_str())) {
        // A failure is logged, and what was found before it still counts.
        _ = File { folder, name }.find_merges(&mut merges);
    }
    merges
}

struct File<'a> {
    folder: &'a Path,
    name: &'a str,
}

impl File<'_> {
    fn find_merges(&self, merges: &mut Vec<GitMerge>) -> Result<()> {
        if let Some(merge) = self.versions([":1", ":2", ":3"].map(|stage| self.at(stage)))? {
            merges.push(GitMerge { is_unresolved: true, ..merge });
            return Ok(());
        }
        merges.extend(self.resolved_in_index()?);
        let under_way =
            self.ask(&["rev-list", "--no-walk=unsorted", "--ignore-missing", "HEAD", "MERGE_HEAD", "--"])?;
        merges.extend(self.merge_of_commits(&under_way)?);
        let last_merge =
            self.ask(&["log", "-1", "--merges", "--format=%P", "--no-follow", "--", self.name])?;
        merges.extend(self.merge_of_commits(&last_merge)?);
        Ok(())
    }

    /// The index remembers the three versions after `git add`.
    fn resolved_in_index(&self) -> Result<Option<GitMerge>> {
        let mut blobs = [":1", ":2", ":3"].map(|stage| self.at(stage));
        for entry in self.ask(&["ls-files", "--resolve-undo", "--", self.name])?.lines() {
            let words: Vec<&str> = entry.split_whitespace().collect();
            if let [_mode, blob, stage, ..] = words[..]
                && let Some(position) = ["1", "2", "3"].iter().position(|&known| known == stage)
            {
                blobs[position] = blob.to_owned();
            }
        }
        self.versions(blobs)
    }

    fn merge_of_commits(&self, commits: &str) -> Result<Option<GitMerge>> {
        let [ours, theirs] = commits.split_whitespace().collect::<Vec<&str>>()[..] else { return Ok(None) };
        let bases = self.ask(&["merge-base", "--all", ours, theirs])?;
        // Git makes one base of several, and keeps it nowhere.
        let [base] = bases.split_whitespace().collect::<Vec<&str>>()[..] else { return Ok(None) };
        self.versions([base, ours, theirs].map(|commit| self.at(commit)))
    }

    /// A file that both branches added has no base.
    fn versions(&self, names: [String; 3]) -> Result<Option<GitMerge>> {
        let objects = read_objects_within(self.folder, &names.each_ref().map(String::as_str), TIME_LIMIT)?;
        let mut texts = objects.into_iter().map(|object| object.map(|object| object.text));
        let [base, ours, theirs] = std::array::from_fn(|_| texts.next().flatten());
        let (Some(ours), Some(theirs)) = (ours, theirs) else { return Ok(None) };
        Ok(Some(GitMerge { base: base.unwrap_or_default(), ours, theirs, is_unresolved: false }))
    }

    fn at(&self, revision: &str) -> String {
        format!("{revision}:./{}", self.name)
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        run_within(self.folder, arguments, "", TIME_LIMIT)
    }
}

/// What `merge.conflictStyle` and the attribute `conflict-marker-size` say. `path` starts from `folder`.
pub fn marker_style(folder: &Path, path: &str) -> MarkerStyle {
    let mut style = MarkerStyle::default();
    if let Ok(Some(name)) = setting(folder, "merge.conflictStyle") {
        style.shows_base = name.ends_with("diff3");
    }
    if let Ok(sizes) = attribute(folder, "conflict-marker-size", &[path])
        && let Ok(size @ 1..) = sizes[0].parse::<u8>()
    {
        style.size = size.into();
    }
    style
}

/// An attribute's value for each path: `unspecified`, `set`, `unset`, or its own text.
pub fn attribute(folder: &Path, name: &str, paths: &[&str]) -> Result<Vec<String>> {
    let input: String = paths.iter().map(|path| format!("{path}\0")).collect();
    let printed = run(folder, &["check-attr", "-z", "--stdin", name], &input)?;
    let values: Vec<String> = printed.split_terminator('\0').skip(2).step_by(3).map(str::to_owned).collect();
    ensure!(values.len() == paths.len(), "git's list of attributes is malformed");
    Ok(values)
}
