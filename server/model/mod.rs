//! What every dialect speaks: tasks, dependencies, requirements, findings, actions and stages.

mod action;
mod asker;
mod behaviour;
mod breakdown;
pub mod checks;
mod claims;
mod clause;
mod context;
mod counter;
mod cycles;
mod dependency;
mod dialect;
pub mod done_words;
pub mod edits;
mod family;
mod files;
mod finding;
mod form;
mod graph;
mod heading;
mod hidden;
mod id;
mod incoming;
pub mod item_state;
mod leftovers;
mod links;
mod maybe_done;
pub mod missing_files;
mod now;
pub mod own_checks;
mod parked;
mod passage;
mod place;
mod plan;
mod profiles;
pub mod promised_files;
mod reader;
mod requirement;
mod rule;
mod schedule;
mod section_name;
mod status;
mod subject;
mod task;
mod title;
mod title_digests;
mod totals;
mod twins;
mod verb;

pub use action::{Action, ActionId, Effect, FileEdits, Upkeep, UpkeepStep};
pub use asker::Asker;
pub use behaviour::{Behaviour, Editing, Presentation, Queued, Remark, Symbols, Tag, Workflow};
pub use breakdown::Breakdown;
pub use claims::{
    Fact, Hold, Holder, LedgerEdit, Mark, MarkChange, Origin, OriginKind, PlanLedger, Record, RecordCache,
    Sighting, Storage, TaskKey,
};
pub use clause::{Clause, ClauseKind};
pub use context::{ArchivePeriod, Cx, DialectCx, DueCheck, Earlier, Facts, Settings};
pub use counter::{Counter, Measure};
pub use dependency::{Dependency, Target};
pub use dialect::{
    Dialect, FirstStep, Layout, Marker, OwnArchiveCommand, RecognisedBy, Skeleton, SkeletonRecipe, Word,
    WordKind,
};
pub use files::{Files, GitMerge, GitQuestion, Source, has_extension, name_of};
pub use finding::{Finding, Mend, Related, Report, SafeFix, Severity};
pub use form::{DependencyForm, FieldContent, FieldForm, NestedBoxes, Numbering, TaskForm};
pub use graph::Graph;
pub use heading::{Sign, SignKind, TaskHeading};
pub use hidden::{Hidden, Hider};
pub use id::{IdParts, id_order, id_run};
pub use incoming::{Cause, Differences, Incoming, IncomingChange, IncomingKind, Link, MergedBuffer};
pub use leftovers::Leftover;
pub use links::{PlanLink, shelf};
pub use maybe_done::Evidence;
pub use now::Now;
pub use parked::{Parked, ParkedKind, sections as parked_sections};
pub use passage::Passage;
pub use place::Place;
pub use plan::{GroupIndex, Plan};
pub use reader::{AnyReader, BoundRule, Reader, Reading};
pub use requirement::{Citation, Coverage, Declaration, Declarations, Label, Mention, Requirements};
pub use rule::{DialectRule, ExampleFile, Rule, RuleInfo};
pub use schedule::{
    ImpliedOrder, Merged, Order, Phase, PhaseOrder, Prospect, Schedule, Standing, Succession, Wanted,
    has_optional_label, is_optional_heading, optional_tasks,
};
pub use section_name::is_of_finished_work;
pub use status::{Offered, Pointer, Rank, Status};
pub use subject::{DialectSubject, Subject};
pub use task::{Counts, Role, State, Task, TaskIndex};
pub use totals::{StatedTotal, stated_totals};
pub use verb::{NewTask, Note, Outcome, Placement, Relation, Verb, VerbKind, WaitsOn};
