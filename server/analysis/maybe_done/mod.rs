//! Which tasks a commit's subject says that it did. `docs/reference/maybe-done.md` states the rules.

mod advice;
mod choice;
mod hedges;
mod mentions;
mod subject;

pub use advice::MaybeDone;
pub use choice::{Circumstances, Contender, did};
pub use subject::CommitSubject;
