//! `fix_plan.md`, in the schema (`fix-plan`) or as plain boxes (`ralph`), and `IMPLEMENTATION_PLAN.md`.

pub mod edits;
mod flowchart;
mod item;
mod pointer;
mod presentation;
mod ralph_loop;
mod read;
mod repeat;
mod rules;
mod section;
mod stage;
mod style;
pub mod tidy;
pub mod triage;
mod upkeep;

use std::path::Path;

use jiff::ZonedDateTime;

pub use item::is_owner;
pub use read::Tracker;
pub use style::is_kept_as_tracker;

use super::shared::locate::is_named;
use super::shared::slug;
use super::{Registered, checklist};
use crate::model::{
    Dialect, DialectCx, Files, Layout, Marker, Order, Place, Plan, Reader, RecognisedBy, Skeleton,
    SkeletonRecipe, State, Symbols, VerbKind, Word, WordKind,
};
use crate::rules::{MARKERS as MARKER_RULES, PROGRESS, already_done, title_says_done};
use crate::syntax::{Derived, Document};
use edits::add::DELIVERABLES;

inventory::submit!(Registered(&FIX_PLAN));

static FIX_PLAN: Dialect = Dialect {
    layout: Layout {
        locate: locate_fix_plan,
        recognised_by: RecognisedBy::FileName,
        paths: SCHEMA_NAMES,
        outer_folders: &[".agents"],
        hidden_files: SCHEMA_NAMES,
        ..Layout::PLAIN
    },
    markers: MARKERS,
    order: Order::Ranking,
    vocabulary: WORDS,
    verbs: VERBS,
    form: edits::add::SCHEMA_FORM,
    skeleton: Some(SkeletonRecipe { slug: slug::plain_slug, build: skeleton, is_unique: true }),
    rules: &[MARKER_RULES, &[&already_done::RULE, &title_says_done::RULE]],
    ..Dialect::plain("fix-plan", &FIX_PLAN_READER)
};

inventory::submit!(Registered(&RALPH));

static RALPH: Dialect = Dialect {
    layout: Layout {
        locate: locate_ralph,
        recognised_by: RecognisedBy::FileName,
        paths: NAMES,
        hidden_folders: &[".ralph"],
        hidden_files: NAMES,
        ..Layout::PLAIN
    },
    markers: MARKERS,
    order: Order::Ranking,
    vocabulary: WORDS.split_at(FIRST_PLAIN_WORD).1,
    verbs: VERBS,
    form: edits::add::PLAIN_FORM,
    rules: &[MARKER_RULES, PROGRESS],
    ..Dialect::plain("ralph", &RALPH_READER)
};

const VERBS: &[VerbKind] = &[
    VerbKind::Claim,
    VerbKind::Release,
    VerbKind::Done,
    VerbKind::Block,
    VerbKind::Skip,
    VerbKind::Reopen,
    VerbKind::Priority,
    VerbKind::Add,
    VerbKind::Defer,
    VerbKind::Tidy,
];

/// The Ralph playbook's tracker. No loop counts it, and finished items are deleted from it.
pub const PLAYBOOK: &str = "IMPLEMENTATION_PLAN.md";
const NAMES: &[&str] = &["fix_plan.md", "@fix_plan.md", PLAYBOOK];
/// A `checklist.md` is a tracker only if it follows the schema.
const SCHEMA_NAMES: &[&str] = &["fix_plan.md", "@fix_plan.md", "checklist.md"];

const MARKERS: &[Marker] = &[Marker::OPEN, Marker::DONE, Marker { sign: '-', state: State::Skipped }];

const WORDS: &[Word] = &[
    Word::new(
        WordKind::Snippet,
        "- [ ] ${1:Title}\n  - **Why**: ${2:Reason}\n  - **How to apply**: ${3:Steps}",
        "item",
    ),
    Word::new(WordKind::Field, "Why", "what goes wrong without it"),
    Word::new(WordKind::Field, "How to apply", "the steps to take"),
    Word::new(WordKind::Field, "Defer reason", "why a draft waits"),
    Word::new(WordKind::Field, "Resume trigger", "what ends the wait"),
    Word::new(WordKind::Field, "Expected deliverable", "research, plan or checklist")
        .with_values(&DELIVERABLES),
    Word::new(WordKind::Marker, "[REPEAT]", "a recurring chore"),
    Word::new(WordKind::Marker, "[BLOCKED:P0:selfable]", "waits on nobody, so it can start"),
    Word::new(WordKind::Marker, "[BLOCKED:P1:selfable]", "waits on nobody, so it can start"),
    Word::new(WordKind::Marker, "[BLOCKED:P2:selfable]", "waits on nobody, so it can start"),
    Word::new(WordKind::Marker, "[BLOCKED:P3:selfable]", "waits on nobody, so it can start"),
    Word::new(WordKind::Marker, "[BLOCKED:P0:external]", "waits on someone else"),
    Word::new(WordKind::Marker, "[BLOCKED:P1:external]", "waits on someone else"),
    Word::new(WordKind::Marker, "[BLOCKED:P2:external]", "waits on someone else"),
    Word::new(WordKind::Marker, "[BLOCKED:P3:external]", "waits on someone else"),
    Word::new(WordKind::Snippet, "- [ ] ${1:Title}", "box"),
];
/// The words from here on leave a `ralph` file in its style.
const FIRST_PLAIN_WORD: usize = 7;

pub type TrackerCx<'a> = DialectCx<'a, Tracker>;

static FIX_PLAN_READER: Reader<Tracker> = Reader { read, rules: &[rules::ANY_STYLE, rules::SCHEMA] };
static RALPH_READER: Reader<Tracker> = Reader { read, rules: &[rules::ANY_STYLE] };

impl Symbols for Tracker {}

fn locate_fix_plan(path: &Path, files: &dyn Files) -> Option<Place> {
    if !SCHEMA_NAMES.iter().any(|name| is_named(path, name)) || holds_headings(path, files) {
        return None;
    }
    let place = place(path, files);
    if place.dialect == &FIX_PLAN { Some(place) } else { None }
}

fn locate_ralph(path: &Path, files: &dyn Files) -> Option<Place> {
    if has_own_name(path) && !holds_headings(path, files) { Some(Place::file(&RALPH, path)) } else { None }
}

pub fn has_own_name(path: &Path) -> bool {
    NAMES.iter().any(|name| is_named(path, name))
}

/// A tracker's edits move and tag list items, so a file whose tasks are headings is left to the checklist.
fn holds_headings(path: &Path, files: &dyn Files) -> bool {
    files.read(path).is_some_and(|doc| doc.derived::<HoldsHeadings>().0)
}

/// Both dialects ask, and the answer takes a pass over the file.
struct HoldsHeadings(bool);

impl Derived for HoldsHeadings {
    fn derive(doc: &Document) -> Self {
        Self(checklist::has_marked_headings(doc))
    }
}

/// The tracker at `path`, whatever its name.
pub fn place(path: &Path, files: &dyn Files) -> Place {
    let is_schema = files.read(path).is_some_and(|doc| style::is_schema(&doc));
    Place::file(if is_schema { &FIX_PLAN } else { &RALPH }, path)
}

/// Any Markdown as a list of items, for a command that names the file.
pub fn place_of_any_file(path: &Path, files: &dyn Files) -> Place {
    let is_schema = files.read(path).is_some_and(|doc| style::is_surely_schema(&doc));
    Place::file(if is_schema { &FIX_PLAN } else { &RALPH }, path)
}

/// `None` for a plan that is no tracker.
pub fn reader_of(place: &Place) -> Option<&'static Reader<Tracker>> {
    if place.dialect == &FIX_PLAN {
        Some(&FIX_PLAN_READER)
    } else if place.dialect == &RALPH {
        Some(&RALPH_READER)
    } else {
        None
    }
}

pub fn is_tracker(place: &Place) -> bool {
    reader_of(place).is_some()
}

fn skeleton(_slug: &str, title: &str, _: &ZonedDateTime) -> Skeleton {
    Skeleton::file("fix_plan.md", format!("# Fix Plan: {title}\n\n## Progress\n\n(none)\n\n## Completed\n"))
}

fn read(doc: &Document, place: &Place, files: &dyn Files) -> (Plan, Tracker) {
    read::read(doc, place.dialect == &FIX_PLAN, ralph_loop::Loop::of(&place.main, files))
}
