//! What a user can ask: one function and one report for each command. The command line, the MCP tools and the
//! editors call these.
//!
//! A command does no I/O of its own. It asks `workspace`, `git`, `github` and `claims`.

pub mod check;
pub mod edit;
pub mod hook;
pub mod init;
pub mod list;
mod locate;
pub mod log;
mod mending;
pub mod merge;
pub mod new;
pub mod next;
mod plans;
pub mod ranking;
pub mod restore;
pub mod show;
pub mod status;
pub mod tidy;

pub use plans::Partial;
