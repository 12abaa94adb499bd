//! Running git, and what analyses ask of it.

mod command;
mod questions;
pub mod reflog;
pub mod remotes;
mod worktree;

pub use command::{GitCommand, GitFailure, run};
pub use questions::{Git, staged};
pub use worktree::{Checkout, git_folders, is_repository, repository_holding};
