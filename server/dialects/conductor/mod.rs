//! Conductor: `conductor/tracks/<name>/plan.md`. Only the plan is believed; the track's other files lag.

use std::path::Path;

use super::Registered;
use super::shared::list;
use super::shared::locate::{entry_of, has_extension};
use super::shared::spec_driven::{self, Commands, SpecifyingStep};
use crate::model::{
    Cx, Dialect, Editing, Files, FirstStep, Layout, Marker, Order, Place, Plan, Presentation, Reader, State,
    Status, Symbols, TaskForm, VerbKind, Word, WordKind, Workflow,
};
use crate::rules::{MARKERS, PROGRESS, wrong_total};
use crate::syntax::Document;
use crate::text::SpanOf;
use crate::text::words::pattern;

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        paths: &["conductor/tracks/*/plan.md", "conductor/tracks/*/spec.md"],
        hidden_folders: &["conductor/tracks"],
        outer_folders: &["conductor"],
        archive: Some(ARCHIVE),
        first_steps: &[FirstStep { sign: "conductor/tracks.md", command: NEW_TRACK }],
        ..Layout::PLAIN
    },
    markers: &[Marker::OPEN, Marker { sign: '~', state: State::Active }, Marker::DONE],
    order: Order::InTurn,
    vocabulary: &[Word::new(WordKind::Snippet, "- [ ] Task: ${1:Title}", "task")],
    verbs: VerbKind::WITH_CLAIM,
    form: TaskForm { first_lead: "Task: ", ..TaskForm::PLAIN },
    rules: &[MARKERS, PROGRESS, &[&wrong_total::RULE]],
    ..Dialect::plain("conductor", &Reader { read, rules: &[] })
};

const ARCHIVE: &[&str] = &["conductor", "archive"];
const PLAN: &str = "plan.md";
const NEW_TRACK: &str = "/conductor:conductor-new-track";

struct Conductor;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let track = entry_of(path, &["conductor", "tracks"]).or_else(|| entry_of(path, ARCHIVE))?;
    let is_own_file = path.parent() == Some(&track) && has_extension(path, "md");
    let is_track = [PLAN, "spec.md"].iter().any(|name| files.find(&track, name).is_some());
    let place = Place::folder(&DIALECT, &track, PLAN, files);
    if path == place.main || (is_track && (is_own_file || path == track)) { Some(place) } else { None }
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Conductor) {
    let text = doc.as_str();
    let plan = list::read(doc, DIALECT.markers, |plan, mut task| {
        task.title = text.span_of(bare_title(&text[task.title]));
        plan.push(task);
    });
    (plan.finish(doc), Conductor)
}

/// A title without `Task:` in front, and without the hash of the commit that finished it.
fn bare_title(mut title: &str) -> &str {
    if let Some(label) = pattern!(r"(?i)^\**(?:sub-?)?task\**:\**\s*").find(title) {
        title = &title[label.end()..];
    }
    let hash = pattern!(r"\s+(?:\[(?:commit:\s*)?[0-9a-f]{7,40}\]|\([0-9a-f]{7,40}\)|[0-9a-f]{7})$");
    if let Some(found) = hash.find(title)
        && found.as_str().contains(|c: char| c.is_ascii_digit())
    {
        title = &title[..found.start()];
    }
    title
}

impl Workflow for Conductor {
    fn status(&self, cx: &Cx) -> Status {
        let commands = Commands { build: "/conductor:conductor-implement".into(), finish: None };
        let specifying =
            || SpecifyingStep { command: NEW_TRACK.into(), reason: "the plan has no tasks".into() };
        spec_driven::status(cx, commands, specifying)
    }
}

impl Editing for Conductor {}
impl Symbols for Conductor {}
impl Presentation for Conductor {}
