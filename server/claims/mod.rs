//! Who holds which task, and what other worktrees and clones have done.
//!
//! A command writes its record to the ledger with its edit (`transaction`, `exchange`). What was done by hand
//! is found by whoever looks next (`scan`).

mod comparison;
mod copies;
mod exchange;
mod inference;
mod pending;
mod record;
mod scan;
mod transaction;

pub use exchange::{Unreachable, fetch};
pub use pending::{PendingRecord, record_pending};
pub use scan::{open_with_claims, update_ledgers_of_buffers};
pub use transaction::perform;
