//! Who has a task: by the plan's own text, or by the ledger that all worktrees of a repository share.

mod guard;
mod holder;
mod holding;
mod lookup;
mod offers;
mod record;
mod recording;
mod reopened;

pub use holder::{Hold, Holder};
pub use lookup::{PlanLedger, RecordCache};
pub use record::{ItemKey, Record, RecordState};
