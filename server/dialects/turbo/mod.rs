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
    Dialect, DialectCx, FirstStep, Layout, Order, Presentation, Reader, SkeletonRecipe, Symbols, VerbKind,
};
use crate::rules::merge_conflict;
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

impl Symbols for Turbo {}
impl Presentation for Turbo {}
