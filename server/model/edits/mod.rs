//! Edits that any list of boxes shares, and the plumbing for adding and removing lines.

mod boxes;
mod children;
mod escape;
mod letter;
mod lines;

pub use boxes::*;
pub use children::*;
pub use escape::*;
pub use letter::*;
pub use lines::*;
