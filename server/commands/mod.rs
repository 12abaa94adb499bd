//! What a user can ask: one function and one report for each command. The command line, the MCP tools and the
//! editors call these.
//!
//! A command does no I/O of its own. It asks `workspace`, `git`, `github` and `claims`.

pub mod board;
pub mod check;
pub mod diff;
pub mod edit;
mod explain;
mod graph;
pub mod hook;
pub mod init;
pub mod list;
mod locate;
pub mod log;
mod mending;
mod merge;
mod new;
pub mod next;
mod plans;
pub mod ranking;
mod reconcile;
mod restore;
mod row;
pub mod scripts;
pub mod show;
pub mod status;
pub mod tidy;
pub mod verify;

pub use check::check;
pub use diff::diff;
pub use edit::edit;
pub use explain::explain;
pub use graph::graph;
pub use init::init;
pub use list::list;
pub use log::log;
pub use merge::{merge_marked, merge_versions};
pub use new::new;
pub use next::next;
pub use plans::Partial;
pub use reconcile::reconcile;
pub use restore::restore;
pub use row::TaskRow;
pub use scripts::{metrics, validate};
pub use show::show;
pub use status::status;
pub use tidy::tidy;
pub use verify::verify;
