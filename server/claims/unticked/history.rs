//! The latest commits of a checkout, each with the documents that it changed.

use std::path::Path;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::kept::Kept;
use crate::dialects::could_be_plan_file;
use crate::disk::relative_to;
use crate::git::{self, Message};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ChangedFiles {
    /// The files that could be a plan's, by their names.
    pub documents: Vec<ChangedDocument>,
    pub has_others: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ChangedDocument {
    /// It counts from the top of the worktree.
    pub path: String,
    pub old_blob: Option<String>,
    pub new_blob: Option<String>,
}

pub struct Step<'a> {
    pub message: &'a Message,
    pub files: ChangedFiles,
}

pub struct History<'a> {
    /// Newest first.
    pub steps: Vec<Step<'a>>,
    positions: FxHashMap<&'a str, usize>,
}

impl<'a> History<'a> {
    /// Git is asked only about the commits that are not kept.
    pub fn read(top: &Path, messages: &'a [Message], kept: &mut Kept) -> Result<Self> {
        let hashes = messages.iter().map(|message| message.hash.as_str());
        let new = Vec::from_iter(hashes.clone().filter(|&hash| !kept.files.contains_key(hash)));
        for commit in git::commits_with_files(top, &new)? {
            let mut files = ChangedFiles::default();
            for file in commit.files {
                if could_be_plan_file(&file.path) {
                    let path = relative_to(top, &file.path);
                    files.documents.push(ChangedDocument {
                        path,
                        old_blob: file.old_blob,
                        new_blob: file.new_blob,
                    });
                } else {
                    files.has_others = true;
                }
            }
            kept.files.insert(commit.hash, files);
        }
        let mut steps = Vec::new();
        for message in messages {
            steps.push(Step { message, files: kept.files.get(&message.hash).cloned().unwrap_or_default() });
        }
        Ok(Self { steps, positions: hashes.zip(0..).collect() })
    }

    pub fn has(&self, hash: &str) -> bool {
        self.positions.contains_key(hash)
    }

    /// A step, its first parent, and so on. Each one's files are those that differ from the next one's.
    pub fn line_from<'s>(&'s self, step: &'s Step<'a>) -> impl Iterator<Item = &'s Step<'a>> {
        let parent =
            |step: &&Step| Some(&self.steps[*self.positions.get(step.message.parents.first()?.as_str())?]);
        std::iter::successors(Some(step), parent)
    }
}

impl Step<'_> {
    pub fn is_merge(&self) -> bool {
        self.message.parents.len() > 1
    }

    pub fn change_of(&self, path: &str) -> Option<&ChangedDocument> {
        self.files.documents.iter().find(|document| document.path == path)
    }
}
