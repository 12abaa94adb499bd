//! The one way to ask git. No other folder builds git's arguments or reads git's own files.
//!
//! `checkout` reads the few files that say where a worktree is, since the hook can't afford a process.

mod activity;
mod ancestry;
mod checkout;
mod commits;
mod config;
mod conflicts;
mod diff;
mod files;
mod head_log;
mod line_ends;
mod merge_file;
mod messages;
mod nested_worktree;
mod objects;
mod questions;
mod refs;
mod remote_blob;
mod remotes;
mod reverts;
mod run;
mod stored_texts;
mod unattended;
mod unfiltered;
mod working_tree;

pub use activity::{LastCommits, last_commits, uncommitted};
pub use ancestry::{Ahead, commits_changing, descendants};
pub use checkout::{
    Checkout, exclude_file, holds_excludes, is_in_broken_worktree, is_repository, repository_for,
    repository_holding, watched_folders,
};
pub use commits::{Commit, LogStart, commit_named, is_shallow, log, merge_base, submodule_commit};
pub use config::{ConfigEntry, claims_remote, config_entries, is_own_file, set_setting, setting};
pub use conflicts::{attribute, marker_style, merges_of};
pub use diff::{DiffEntry, changed_between, changed_files};
pub use files::{is_ignored, is_tracked, project_files};
pub use head_log::head_log_since;
pub use line_ends::checkout_line_ending;
pub use merge_file::{LineMerge, merge_file};
pub use messages::{Message, commits_with_files, messages};
pub use nested_worktree::is_nested_worktree;
pub use objects::{BlobTexts, ids_of, read_blob, read_blobs, read_present_blobs};
pub use questions::Answers;
pub use refs::{Branch, BranchKind, Refs, Worktree};
pub use remote_blob::RemoteBlob;
pub use remotes::{Remotes, Repository};
pub use reverts::reverted_files;
pub use run::GitFailure;
pub use stored_texts::{STAGED, StoredTexts, stashes, stored_texts};
pub use working_tree::{TreeFile, working_tree};
