//! What every dialect speaks: tasks, dependencies, requirements, findings, actions and stages.

mod context;
mod counter;
mod dependency;
mod dialect;
pub mod edits;
mod finding;
mod hidden;
mod plan;
mod requirement;
mod status;
mod task;

pub use context::{ArchivePeriod, Cx, Earlier, Facts, Files, GitQuestion, Place, Settings, Source};
pub use counter::{Counter, Measure};
pub use dependency::{Dependency, Graph, Target, id_order};
pub use dialect::{Action, Dialect, Marker, Outcome, Placement, Reason, Verb, Word, WordKind};
pub use finding::{Example, Finding, Report, Rule, Severity};
pub use hidden::{Hidden, Hider};
pub use plan::Plan;
pub use requirement::{Citation, Declaration, Label, Mention, Requirements};
pub use status::{Rank, Status};
pub use task::{Counts, Role, State, Task};
