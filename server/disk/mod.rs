//! Paths, and plain reads. This is the first layer that does I/O.

mod paths;
mod read;
mod stamp;

pub use paths::{
    absolute, current_folder, enter_folder, is_home, location, real, relative, relative_to,
    serialize_relative, shown, shown_in_sentence,
};
pub use read::{modified, read_bytes, read_file, read_file_lossily, read_text};
pub use stamp::{Stamp, is_within_clock_tick};
