//! Running git, and what analyses ask of it.

mod command;
mod questions;

pub use command::run;
pub use questions::{Git, web_address};
