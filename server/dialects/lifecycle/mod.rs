//! `plans/<name>/tasks.md` with its `prd.md`, review and release checklist.

mod counters;
mod depends_on;
mod edits;
mod fields;
mod locate;
mod read;
mod requirements;
mod review;
mod rules;
pub mod scripts;
mod skeleton;
mod stage;
mod title;

pub(super) use locate::locate;
pub(super) use skeleton::skeleton;

use crate::model::{
    Action, Cx, Dialect, Files, Marker, Mention, Outcome, Place, Plan, Requirements, Rule, State, Status,
    Verb, Word, WordKind,
};
use crate::syntax::Document;
use crate::text::Span;

pub const MARKERS: &[Marker] = &[
    Marker::OPEN,
    Marker { sign: '~', state: State::Active },
    Marker::DONE,
    Marker { sign: '!', state: State::Blocked },
    Marker { sign: '-', state: State::Skipped },
];

const WORDS: &[Word] = &[
    (WordKind::Tag, "`[P0]`", "must ship"),
    (WordKind::Tag, "`[P1]`", "should ship"),
    (WordKind::Tag, "`[P2]`", "nice to have"),
    (WordKind::Tag, "`[S]`", "small effort"),
    (WordKind::Tag, "`[M]`", "medium effort"),
    (WordKind::Tag, "`[L]`", "large effort"),
    (WordKind::Tag, "`[XL]`", "too large; split it"),
    (WordKind::Field, "Depends on", "tasks that must be finished first"),
    (WordKind::Field, "Requirements", "labels from prd.md"),
    (WordKind::Field, "Acceptance Criteria", "boxes that say when it is done"),
    (WordKind::Field, "Risk", "the risk that it mitigates"),
    (WordKind::Field, "Blocked", "why it can't go on"),
    (WordKind::Field, "Skipped", "why it is out of scope"),
    (WordKind::Field, "Notes", "anything else"),
    (WordKind::IdField, "Depends on", ""),
    (WordKind::IdField, "Dependencies", ""),
    (WordKind::LabelField, "Requirements", ""),
    (WordKind::LabelField, "Requirement", ""),
    (
        WordKind::Skeleton,
        "- [ ] **${1:Title}** `[P1]` `[M]`\n  - **Depends on**: ${2:None}\n  - **Requirements**: ${3:FR-1}\n  \
         - **Acceptance Criteria**:\n    - [ ] ${4:Criterion}",
        "task",
    ),
];

pub struct Lifecycle;

impl Dialect for Lifecycle {
    fn name(&self) -> &'static str {
        "lifecycle"
    }

    fn markers(&self) -> &'static [Marker] {
        MARKERS
    }

    fn read(&self, doc: &Document, _: &Place, _: &dyn Files) -> Plan {
        read::read(doc)
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [crate::rules::MARKERS, crate::rules::IDS, rules::ALL].concat()
    }

    fn status(&self, cx: &Cx) -> Status {
        stage::status(cx)
    }

    fn apply(&self, cx: &Cx, task: usize, verb: &Verb) -> Outcome {
        edits::apply(cx, task, verb)
    }

    fn set(&self, cx: &Cx, task: Option<usize>, name: &str, value: &str) -> Outcome {
        match task.filter(|_| name == "effort") {
            Some(task) if edits::EFFORTS.contains(&value) => Ok(edits::set_effort(cx, task, value)),
            Some(_) => Err(format!("the effort is one of {}", edits::EFFORTS.join(", "))),
            None => {
                Err("a lifecycle plan has only a task's `effort` to set; name the task with --item".into())
            }
        }
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        edits::actions(cx, offset)
    }

    fn describe(&self, cx: &Cx, task: usize) -> Vec<String> {
        let note = fields::note(cx, task).filter(|note| !note.is_empty());
        note.map(|note| format!("Reason: {}", crate::text::words::quoted(note))).into_iter().collect()
    }

    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        requirements::declared(cx)
    }

    fn mentions(&self, doc: &Document) -> Vec<Mention> {
        Mention::scan(doc.as_str(), Span::new(0, doc.as_str().len()), requirements::KINDS).collect()
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        depends_on::other_mentions(cx)
    }

    fn tags(&self, cx: &Cx, task: usize) -> Vec<(Span, bool)> {
        let sheet = fields::sheet(cx, task);
        [sheet.priority, sheet.effort].into_iter().flatten().map(|tag| (tag, false)).collect()
    }

    fn words(&self) -> &'static [Word] {
        WORDS
    }
}
