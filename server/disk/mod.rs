//! Paths, and plain reads. This is the first layer that does I/O.

mod paths;
mod read;

pub use paths::{absolute, relative, relative_to, serialize_relative, shown};
pub use read::{read_file, read_text};
