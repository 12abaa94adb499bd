//! Reading and locating that several dialects share. Nothing here names a dialect.

pub mod boxes;
pub mod locate;
pub mod slug;
pub mod spec_driven;
