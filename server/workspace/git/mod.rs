//! Running git, and what analyses ask of it.

mod command;
mod questions;

pub use command::{GitFailure, run};
pub use questions::{Git, staged};
