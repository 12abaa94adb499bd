//! Who holds which task, and what other worktrees, branches and clones have done.
//!
//! The ledger holds the claims (`transaction`, `exchange`). What is finished, skipped or blocked is never
//! remembered: it is read from git and from the worktrees' files (`survey`). So is work that was committed and
//! never ticked (`unticked`).

mod exchange;
mod following;
mod main_branch;
mod pending;
mod renewal;
mod sharing;
mod site;
mod survey;
mod transaction;
mod unticked;

pub use exchange::fetch;
pub use following::{Follower, are_surveys_current, open_with_claims};
pub use main_branch::freed_on_main;
pub use pending::record_pending;
pub use renewal::renew_claims;
pub use transaction::{NotStored, perform};
pub use unticked::mark_unticked_work;
