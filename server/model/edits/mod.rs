//! Edits that any list of boxes shares, and the plumbing for adding and removing lines.

mod actions;
mod add;
mod boxes;
mod children;
mod counters;
mod criteria;
mod escape;
mod heading;
mod letter;
mod lines;
mod note;
mod parking;

pub use actions::*;
pub use add::*;
pub use boxes::*;
pub use children::*;
pub use criteria::*;
pub use escape::*;
pub use letter::*;
pub use lines::*;
pub use note::*;
pub use parking::*;
