//! Is this the same task? Every part of planls asks here, and keeps only its own policy.
//!
//! A task is known by its id, its words and its place. No one of the three is enough.

mod code;
mod copies;
mod digest;
mod judge;
mod pairing;
mod profile;
mod report;
mod routine;
mod twins;
mod wording;
mod words;

pub use code::{Code, numbering_of};
pub use copies::is_copy;
pub use digest::{Digest, is_same_title};
pub use judge::{Likeness, likeness};
pub use pairing::{Pairing, pair};
pub use profile::{Position, Profile, Surroundings, link};
pub use report::Report;
pub use routine::is_routine;
pub use twins::{MarkedTask, twins};
pub use wording::{keeps_every_word, shared_percent};
