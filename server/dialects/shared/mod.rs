//! Reading and locating that several dialects share. Nothing here names a dialect.

pub mod boxes;
pub mod declarations;
pub mod dotted_id;
pub mod headings;
pub mod legend;
pub mod list;
pub mod locate;
pub mod placeholders;
pub mod sections;
pub mod slug;
pub mod spec_driven;
pub mod stage;
pub mod tracking;
