use std::path::PathBuf;

use jiff::Timestamp;

use super::{Cx, Files, Mention, Place, Plan, Requirements, Rule, State, Status, edits};
use crate::syntax::{Document, Mark, SyntaxError};
use crate::text::{Edit, Span};

/// A box that a dialect defines, and what it means there.
#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub sign: char,
    pub state: State,
}

impl Marker {
    pub const OPEN: Self = Self { sign: ' ', state: State::Open };
    pub const DONE: Self = Self { sign: 'x', state: State::Done };

    pub fn state_of(markers: &[Marker], mark: Mark) -> Option<State> {
        let Mark::Box(sign) = mark else { return None };
        let known = markers.iter().find(|marker| marker.sign.eq_ignore_ascii_case(&sign));
        Some(known.map_or(State::Unknown, |marker| marker.state))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Reason {
    /// It can be done now
    Selfable,
    /// It waits on someone else
    External,
}

impl Reason {
    pub fn name(self) -> &'static str {
        if self == Reason::Selfable { "selfable" } else { "external" }
    }
}

/// Where a tracker puts an item that is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Stay,
    Move,
    MoveAsOneLine,
}

/// The edits that both the command line and the editor ask for.
#[derive(Clone, Debug)]
pub enum Verb {
    Claim {
        take_from: Option<String>,
    },
    Release,
    Done {
        all: bool,
        placement: Placement,
    },
    /// An empty note leaves a field to be filled in.
    Block {
        note: Option<String>,
        priority: Option<u8>,
        reason: Option<Reason>,
    },
    Skip {
        note: String,
    },
    Reopen,
    Priority(u8),
}

impl Verb {
    pub const START: Self = Verb::Claim { take_from: None };
    pub const DONE: Self = Verb::Done { all: true, placement: Placement::Stay };
}

/// The edits, or why they are refused.
pub type Outcome = Result<Vec<Edit>, String>;

#[derive(Clone, Debug)]
pub struct Action {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Action {
    pub fn new(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), edits }
    }

    /// `None` where the verb is refused or changes nothing.
    pub fn of_verb(cx: &Cx, title: &str, task: usize, verb: &Verb) -> Option<Self> {
        Self::of_outcome(title, cx.place.dialect.apply(cx, task, verb))
    }

    pub fn of_outcome(title: &str, outcome: Outcome) -> Option<Self> {
        outcome.ok().filter(|edits| !edits.is_empty()).map(|edits| Self::new(title, edits))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// Stands in place of a box.
    Marker,
    /// Stands in a task's first line.
    Tag,
    Field,
    /// A value of the named field.
    Value(&'static str),
    /// A whole task, with `${1:placeholders}`.
    Skeleton,
    /// A field whose value lists task ids.
    IdField,
    /// A field whose value lists requirement labels.
    LabelField,
}

/// Something that completion offers: its kind, its text and what it means.
pub type Word = (WordKind, &'static str, &'static str);

/// One plan system. The defaults suit a Markdown list of boxes.
pub trait Dialect: Sync {
    fn name(&self) -> &'static str;
    fn read(&self, doc: &Document, place: &Place, files: &dyn Files) -> Plan;
    /// The rules for the main file.
    fn rules(&self) -> Vec<&'static Rule>;
    fn status(&self, cx: &Cx) -> Status;

    /// The rules for the plan's other files; they look at [`Cx::viewed`].
    fn companion_rules(&self) -> Vec<&'static Rule> {
        Vec::new()
    }

    /// Why the viewed file, or its front matter, can't be parsed.
    fn syntax_error(&self, _cx: &Cx) -> Option<SyntaxError> {
        None
    }

    fn markers(&self) -> &'static [Marker] {
        &[Marker::OPEN, Marker::DONE]
    }

    /// The work that can start now, best first.
    fn startable(&self, cx: &Cx) -> Vec<usize> {
        cx.plan.startable()
    }

    fn apply(&self, cx: &Cx, task: usize, verb: &Verb) -> Outcome {
        edits::apply_to_box(cx, task, verb)
    }

    /// Sets a named value of the plan or of one task, such as a step's tier.
    fn set(&self, _cx: &Cx, _task: Option<usize>, name: &str, _value: &str) -> Outcome {
        Err(format!("{} plans have no `{name}` to set", self.name()))
    }

    /// What an editor offers at `offset` in the main file.
    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        cx.plan.task_at(offset, cx.text).map_or_else(Vec::new, |task| edits::box_actions(cx, task))
    }

    /// What the user should know before making these edits, as a phrase that starts with a verb.
    fn caution(&self, _cx: &Cx, _edits: &[Edit]) -> Option<String> {
        None
    }

    /// Further sentences for a task's hover.
    fn describe(&self, _cx: &Cx, _task: usize) -> Vec<String> {
        Vec::new()
    }

    /// The task that a companion file is about.
    fn viewed_task(&self, _cx: &Cx) -> Option<usize> {
        None
    }

    fn requirements(&self, _cx: &Cx) -> Option<Requirements> {
        None
    }

    /// The requirement labels in any file of the plan.
    fn mentions(&self, _doc: &Document) -> Vec<Mention> {
        Vec::new()
    }

    /// The task ids in the main file that are neither a task's own nor a dependency.
    fn id_mentions(&self, _cx: &Cx) -> Vec<Span> {
        Vec::new()
    }

    /// The tags of a task's first line, each with whether it is a claim.
    fn tags(&self, _cx: &Cx, _task: usize) -> Vec<(Span, bool)> {
        Vec::new()
    }

    /// A remark to show behind a span of a task's first line.
    fn hint(&self, _cx: &Cx, _task: usize) -> Option<(usize, String)> {
        None
    }

    fn words(&self) -> &'static [Word] {
        &[]
    }

    /// The file that holds the work, where this one only points there.
    fn pointer(&self, _cx: &Cx) -> Option<PathBuf> {
        None
    }

    /// When the findings next change without an edit.
    fn changes_at(&self, _cx: &Cx) -> Option<Timestamp> {
        None
    }
}
