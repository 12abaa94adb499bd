//! Git's share in what a call changed. What a switch, a merge or a stash brought is no fault of the call,
//! but what another program then did to it is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Start;
use super::journal::FileChange;
use crate::disk::real;
use crate::git::{self, StoredTexts, repository_holding};
use crate::text::{has_same_lines, line_ending, with_uniform_line_ends};
use crate::workspace::snapshots::{Content, Snapshots};

/// For each file, what else git may have made of it. A fault must be new against each of these too.
pub type Alternatives = BTreeMap<PathBuf, Vec<Content>>;

#[derive(Default)]
pub struct GitShare {
    /// Each starts from the text that git wrote, where that is known for sure.
    pub changes: Vec<FileChange>,
    pub alternatives: Alternatives,
}

impl GitShare {
    /// `None` where git has no share.
    pub fn of(snapshots: &Snapshots, start: &Start, changes: &[FileChange]) -> Result<Option<Self>> {
        let mut by_repository: BTreeMap<PathBuf, Vec<&Path>> = BTreeMap::new();
        for change in changes {
            if let Some(top) = repository_of(&change.path) {
                by_repository.entry(top).or_default().push(&change.path);
            }
        }
        let mut share = Self { changes: changes.to_vec(), ..Self::default() };
        for (top, paths) in by_repository {
            let Some(stored) = Stored::read(&top, start, &paths)? else { continue };
            for change in share.changes.iter_mut().filter(|change| paths.contains(&&*change.path)) {
                let alternatives = stored.account_for(snapshots, change)?;
                share.alternatives.insert(change.path.clone(), alternatives);
            }
        }
        Ok(if share.alternatives.is_empty() { None } else { Some(share) })
    }
}

/// The stashes of the repositories that hold these files. One that a call pops is gone when it ends.
pub fn stashes_around<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Vec<String> {
    let repositories: BTreeSet<PathBuf> = files.filter_map(|file| repository_of(file)).collect();
    repositories.iter().flat_map(|top| git::stashes(top).unwrap_or_default()).collect()
}

fn repository_of(file: &Path) -> Option<PathBuf> {
    repository_holding(&real(file)).map(Path::to_owned)
}

/// What one repository holds of the changed files.
struct Stored {
    /// The commit that `HEAD` left during the call.
    left: StoredTexts,
    /// The commit from which git surely wrote each file that had no edits of its own.
    checked_out: Option<StoredTexts>,
    head: StoredTexts,
    staged: StoredTexts,
    /// Whatever git may have written the files from.
    sources: Vec<StoredTexts>,
}

impl Stored {
    /// `None` if neither the call's words nor git's log tell of anything that changes files.
    fn read(top: &Path, start: &Start, paths: &[&Path]) -> Result<Option<Self>> {
        let words = &start.intent.git;
        let log = git::head_log_since(top, start.time)?;
        if log.reached.is_none() && !words.changes_files {
            return Ok(None);
        }
        let read = |revision: &str| git::stored_texts(top, revision, paths);
        let (head, staged) = (read("HEAD")?, read(git::STAGED)?);
        let left = log.left.as_deref().map(read).transpose()?.unwrap_or_default();
        let reached = log.reached.as_deref().map(read).transpose()?;

        let mut sources = Vec::from_iter(reached.clone());
        if words.stashes || !log.has_entries {
            sources.push(head.clone());
        }
        // The result of a merge may be only staged, and a script may have merged without saying so.
        if words.merges || !words.changes_files {
            sources.push(staged.clone());
        }
        for stash in &start.stashes {
            sources.push(read(stash)?);
        }
        let checked_out = reached.filter(|_| !log.may_have_kept_files);
        Ok(Some(Self { left, checked_out, head, staged, sources }))
    }

    /// Moves the start of `change` to the text that git surely wrote, and returns its alternatives.
    fn account_for(&self, snapshots: &Snapshots, change: &mut FileChange) -> Result<Vec<Content>> {
        let path = &change.path;
        let file = OnDisk::read(snapshots, change)?;
        let was_unedited = file.content_of(self.left.get(path))? == change.before;
        if let (true, Some(checked_out)) = (was_unedited, &self.checked_out) {
            change.before = file.content_of(checked_out.get(path))?;
        }
        let was_tracked = self.left.contains_key(path) || self.head.contains_key(path);
        let is_in_conflict = was_tracked && !self.staged.contains_key(path);
        if is_in_conflict || change.before == Content::Absent || change.after == Content::Unreadable {
            return Ok(vec![change.after]);
        }
        let mut alternatives = Vec::new();
        for source in &self.sources {
            let content = file.content_of(source.get(path))?;
            // A source that lacks the file explains only its removal.
            let is_relevant = content != Content::Absent || change.after == Content::Absent;
            if is_relevant && content != change.before && !alternatives.contains(&content) {
                alternatives.push(content);
            }
        }
        Ok(alternatives)
    }
}

/// A file's texts before and after the call. Git may store it with other line ends.
struct OnDisk<'a> {
    snapshots: &'a Snapshots,
    texts: Vec<(Content, String)>,
}

impl<'a> OnDisk<'a> {
    fn read(snapshots: &'a Snapshots, change: &FileChange) -> Result<Self> {
        let mut texts = Vec::new();
        for content in [change.before, change.after] {
            if let Content::Text(digest) = content {
                texts.push((content, snapshots.text(digest)?));
            }
        }
        Ok(Self { snapshots, texts })
    }

    /// What the file holds once git has written `stored` to it.
    fn content_of(&self, stored: Option<&String>) -> Result<Content> {
        let Some(stored) = stored else { return Ok(Content::Absent) };
        if let Some((content, _)) = self.texts.iter().find(|(_, text)| has_same_lines(text, stored)) {
            return Ok(*content);
        }
        let digest = match self.texts.first().map(|(_, text)| line_ending(text)) {
            Some(ending) if ending != line_ending(stored) => {
                self.snapshots.keep_text(&with_uniform_line_ends(stored, ending))?
            }
            _ => self.snapshots.keep_text(stored)?,
        };
        Ok(Content::Text(digest))
    }
}
