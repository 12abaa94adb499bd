//! `.turbo/plans/<slug>.md`. The plan has one status, in its front matter; its steps have none.

mod edits;
mod front_matter;
mod locate;
mod read;
mod rules;
mod siblings;
mod skeleton;
mod stage;

use super::Registered;
use super::shared::slug::plain_slug;
use crate::model::{
    Action, Cx, Dialect, DialectCx, Editing, FirstStep, Layout, Order, Outcome, Presentation, Reader,
    SkeletonRecipe, Status, Symbols, TaskIndex, Verb, VerbKind, Workflow,
};
use crate::rules::merge_conflict;
use crate::syntax::SyntaxError;
use front_matter::FrontMatter;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate: locate::locate,
        paths: &[".turbo/**/*.md"],
        hidden_folders: &[".turbo"],
        first_steps: &[FirstStep { sign: ".turbo", command: "/turboplan" }],
        ..Layout::PLAIN
    },
    markers: &[],
    order: Order::InTurn,
    verbs: &[VerbKind::Set],
    skeleton: Some(SkeletonRecipe { slug: plain_slug, build: skeleton::build, is_unique: false }),
    rules: &[&[&merge_conflict::RULE]],
    ..Dialect::plain("turbo", &Reader { read: read::read, rules: &[rules::ALL] })
};

pub struct Turbo {
    front_matter: FrontMatter,
    /// A shell is an outline that is yet to be expanded into a plan.
    is_shell: bool,
}

type TurboCx<'a> = DialectCx<'a, Turbo>;

impl Workflow for Turbo {
    fn status(&self, cx: &Cx) -> Status {
        stage::status(&cx.with(self))
    }

    fn offers(&self, cx: &Cx, _ready: Vec<TaskIndex>) -> Vec<TaskIndex> {
        stage::offers(&cx.with(self))
    }

    fn syntax_error(&self, _: &Cx) -> Option<SyntaxError> {
        self.front_matter.error.clone()
    }
}

impl Editing for Turbo {
    /// A step has no state of its own.
    fn apply_to_task(&self, cx: &Cx, _: TaskIndex, verb: &Verb) -> Outcome {
        self.apply_to_plan(cx, verb)
    }

    fn apply_to_plan(&self, cx: &Cx, verb: &Verb) -> Outcome {
        edits::apply(&cx.with(self), verb)
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        edits::actions(cx, offset)
    }
}

impl Symbols for Turbo {}
impl Presentation for Turbo {}
