//! Running git, and what analyses ask of it.

mod command;
mod questions;

pub use command::{GitCommand, GitFailure, run};
pub use questions::{Git, staged};
