//! Who has a task: by the plan's own text, by the ledger of claims, or by what other worktrees and branches show.

mod guard;
mod holder;
mod holding;
mod key;
mod lookup;
mod offers;
mod record;
mod recording;
mod sighting;

pub use holder::{Hold, Holder};
pub use key::TaskKey;
pub use lookup::{PlanLedger, RecordCache};
pub use record::{Fact, Record};
pub use recording::LedgerEdit;
pub use sighting::{Mark, MarkChange, Origin, OriginKind, Sighting, Storage};
