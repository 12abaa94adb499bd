//! Checks, fixes, hovers and navigation, written once for all dialects: text and facts in, values out.

pub mod actions;
pub mod archive;
pub mod calm;
pub mod changes;
pub mod check;
pub mod complete;
pub mod decorate;
pub mod fix;
pub mod graph;
pub mod hover;
mod id_range;
mod ignore;
pub mod incoming;
pub mod item_state;
pub mod links;
mod lookalikes;
mod markdown;
pub mod matching;
pub mod merge;
pub mod navigate;
pub mod near_miss;
pub mod operation;
pub mod outline;
pub mod overview;
mod prose_ids;
mod read_back;
mod references;
pub mod rename;
mod renumber;
pub mod sample;
pub mod select;
pub mod since;
pub mod status;
mod subject;

pub use subject::{DialectSubject, Subject};
