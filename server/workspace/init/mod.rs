//! Sets a project up. Each set-up is a file here; it changes only what is missing, and says what that was.

mod git;

use std::path::PathBuf;

pub use git::set_up_git;

use super::Change;

/// Something that a set-up changed, or in a dry run would change.
pub enum Adjustment {
    File { path: PathBuf, change: Change },
    GitSetting { name: &'static str, value: &'static str },
}
