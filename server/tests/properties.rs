//! Seeded properties of reading, and the damaged plans that they are tried on.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::fixture::Fixture;
use super::seeds::seeded;
use crate::analysis::{check, complete, decorate, graph, links, navigate, outline, rename, status};
use crate::model::{Cx, NewTask, Verb};
use crate::syntax::{Document, Node, NodeFact, NodeIndex, Search};
use crate::text::Span;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "\u{a0}", "\u{feff}", "\0", "é", "😀", "计划", "word", "-", "*", "**", "`", "[", "]", "(", ")", ":", ",", "|", "\"", "{", "}", "\\",
    "\n- [ ] alpha", "\n- [x] beta", "\n  - [ ] gamma", "\n  - [x] delta PR #4", "\n- [~] ", "\n- [!] ", "\n- [-] ", "\n-[ ]", "\n* [] ", "\n1. [ ] ", "\n- [?] ", "\n- [WIP] ", "\n- [WIP: why] ", "\n- [REPEAT] ",
    "\n- [BLOCKED:P1:selfable] ", "[BLOCKED]", " [CLAIMED:me:2026-03-02T09:15]", "[CLAIMED:x:2020-01-01T00:00]", " (2026-01-05 10:00 completed: me)", "\n- 2026-01-05 10:00 — old", "(none)",
    "\n## Progress\n", "\n## Completed\n", "\n## Hold\n", "\n## Notes\n", "\n## Plan Drafts\n", "\n## High Priority\n", "\n## Phase 2 (0/9 tasks complete)\n", "\n### Wave 2\n", "\n# ", "\n## Requirements Coverage\n",
    "\n## Flow Chart\n    A[\"[P1] beta\"] --> B", "\n  - **Depends on**: ", "\n  - **Requirements**: ", "\n  - **Blocked**: ", "\n  - **Why**: w\n  - **How to apply**: h", "\n  - period: 3d, last run: ",
    "Task 1.1", "1.2", "–", "All prior tasks", "FR-1", "T001", " `[P0]`", "[XL]", "\n| Completed | 7 |", "\n```\n", "\n~~~", "\n<!--", "-->", "\n<details>\n", "\n  <details>\n", "\n> ", "\n---\n", "\n===\n",
    "\n<<<<<<< a\n", "\n=======\n", "\n>>>>>>> b\n", "\n<!-- planls: ignore missing-field -->\n", "\n> last full pipeline run: ",
];

/// What the readings that are kept through edits look for.
#[rustfmt::skip]
const PIECES_OF_PLANS: &[&str] = &[
    "\n", "\r\n", "", "  ", "a", "\n```\n", "\n<<<<<<< a\n", "\n## Phase 1\n", "\n## Deferred\n", "\n## Setup (done)\n",
    "\n- [ ] **1.2 alpha** `[P1]` `[M]`", "\n- [x] **1.2 alpha** `[P7]`", "\n- [ ] alpha", "\n- [x] alpha", "\n  - [x] beta", "\n-[ ] a",
    "\n  - **Depends on**: Task 1.1, 1.2–2.1", "\n  - **Depends on**: Phase 1", "\n  - **Depends on**: All prior in this phase",
    "\n  - **Requirements**: FR-1–3, FR-9, all QG-N gates", " (DEFERRED)", " (done)", "\n- [ ] ~~gamma~~", "\n- [ ] <title>",
    "\n- 1.3 delta", "\n[ ] delta", "\n\n| [ ] | delta |",
];

#[derive(Clone, Debug)]
struct Keystroke {
    place: Index,
    moves_to_line_end: bool,
    deleted_bytes: usize,
    typed: &'static str,
}

impl Keystroke {
    fn span_in(&self, text: &str) -> Span {
        let mut start = text.floor_char_boundary(self.place.index(text.len() + 1));
        if self.moves_to_line_end {
            start = crate::text::line_at(text, start).end();
        }
        Span::new(start, text.ceil_char_boundary(start + self.deleted_bytes))
    }
}

fn keystrokes(most: usize) -> impl Strategy<Value = Vec<Keystroke>> {
    keystrokes_of(PIECES, most)
}

/// The document is read behind each burst, and not within one.
fn bursts(pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<Vec<Keystroke>>> {
    prop::collection::vec(keystrokes_of(pieces, 4), 2..6)
}

fn keystrokes_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = Vec<Keystroke>> {
    let deleted_bytes = prop_oneof![6 => Just(0), 3 => 1..4usize, 1 => 4..80usize];
    let parts = (any::<Index>(), deleted_bytes, prop::bool::weighted(0.6), select(pieces));
    let keystroke = parts.prop_map(|(place, deleted_bytes, moves_to_line_end, typed)| Keystroke {
        place,
        moves_to_line_end,
        deleted_bytes,
        typed,
    });
    prop::collection::vec(keystroke, 0..most)
}

/// The samples are whole plans, so each is picked this many times as often as a rule's example.
const WEIGHT_OF_SAMPLES: usize = 6;

/// A sample of each dialect or a rule's example, typed into at random.
pub fn damaged_plans() -> impl Strategy<Value = Sample> {
    let mut starts = Vec::new();
    for used in crate::dialects::rules() {
        starts.push(super::examples::example(used.rule, used.rule.bad));
    }
    for _ in 0..WEIGHT_OF_SAMPLES {
        starts.extend(super::samples::samples());
    }
    let typed_into = (0..starts.len(), keystrokes(12)).prop_map(move |(start, keystrokes)| {
        let mut text = starts[start].text().to_owned();
        for keystroke in keystrokes {
            text.replace_range(keystroke.span_in(&text).range(), keystroke.typed);
        }
        Sample(starts[start].rewritten(&text))
    });
    typed_into.prop_filter("some dialects are known by their text", |Sample(plan)| plan.is_plan())
}

pub struct Sample(pub Fixture);

impl std::fmt::Debug for Sample {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}: {:?}", self.0.path, self.0.text())
    }
}

seeded! {
    #[test]
    fn an_edited_document_equals_one_freshly_opened(Sample(start) in damaged_plans(), copies in 1..6usize, keystrokes in keystrokes(30)) {
        let mut doc = Document::from_file(start.text().repeat(copies));
        doc.outline();
        for keystroke in &keystrokes {
            doc.edit(keystroke.span_in(doc.as_str()), keystroke.typed);
            let fresh = Document::from_file(doc.as_str());
            let difference = doc.nodes().iter().zip(fresh.nodes()).find(|(edited, fresh)| edited != fresh);
            prop_assert!(doc.nodes() == fresh.nodes(), "{:?}\n{:?}", doc.as_str(), difference);
            prop_assert_eq!(doc.text().line_of(doc.as_str().len()), fresh.text().line_of(doc.as_str().len()));
        }
    }

    #[test]
    fn facts_and_matches_follow_edits(Sample(start) in damaged_plans(), bursts in bursts(PIECES)) {
        let mut doc = Document::from_file(start.text().repeat(2));
        for burst in &bursts {
            for keystroke in burst {
                doc.edit(keystroke.span_in(doc.as_str()), keystroke.typed);
            }
            let fresh = Document::from_file(doc.as_str());
            let [kept, found] = [&doc, &fresh].map(|doc| doc.matches::<Words>());
            prop_assert_eq!(kept.starts(), found.starts());
            let [kept, read] = [&doc, &fresh].map(|doc| doc.facts::<ItemText>());
            let [mut kept, mut read] = [kept.cursor(), read.cursor()];
            for node in doc.nodes().keys() {
                prop_assert_eq!(kept.advance_to(node), read.advance_to(node));
            }
        }
    }

    #[test]
    fn an_edited_plan_reads_as_one_freshly_opened(Sample(mut plan) in damaged_plans(), bursts in bursts(PIECES_OF_PLANS)) {
        for burst in &bursts {
            for keystroke in burst {
                plan.edit(keystroke.span_in(plan.text()), keystroke.typed);
            }
            if plan.is_plan() {
                prop_assert_eq!(plan.cx(whole_reading), plan.rewritten(plan.text()).cx(whole_reading));
            }
        }
    }

    #[test]
    fn an_argument_stays_text(pieces in prop::collection::vec(select(PIECES), 1..5)) {
        let (argument, tracker) = (pieces.concat(), &super::samples::samples()[1]);
        let add = Verb::Add(NewTask { title: argument.clone(), why: Some(argument), how: Some("h".into()), ..NewTask::default() });
        if let Ok(text) = tracker.plan_verb(add) {
            let added = tracker.rewritten(&text);
            prop_assert_eq!(crate::text::lines(added.text()).count(), tracker.text().lines().count() + 3);
            prop_assert_eq!(added.count(), (tracker.count().0, tracker.count().1 + 1));
            // A title such as `Blocked: a` parks its item, whoever writes it.
            let parked = added.cx(|cx| cx.plan.tasks.iter().filter(|task| task.parked.is_some()).count());
            prop_assert_eq!(added.findings(), tracker.findings());
            prop_assert_eq!(added.next().len() + parked, tracker.next().len() + 1);
        }
    }

    #[test]
    fn every_answer_lies_inside_the_text(Sample(mut plan) in damaged_plans(), place in any::<Index>()) {
        plan.cursor = plan.text().floor_char_boundary(place.index(plan.text().len() + 1));
        for span in plan.cx(|cx| spans_of_all_answers(cx, plan.cursor)) {
            prop_assert!(plan.text().get(span.range()).is_some());
        }
        let mut shown = plan.hover().unwrap_or_default() + &plan.cx(graph::mermaid);
        for finding in plan.findings_since(&plan.fixed()) {
            shown += &finding.message;
        }
        prop_assert!(!shown.contains(['\0', '\r']), "{:?}", shown);
    }
}

#[derive(Debug, PartialEq)]
struct ItemText(String);

impl NodeFact for ItemText {
    fn of(doc: &Document, _: NodeIndex, node: &Node) -> Option<Self> {
        if node.is_item() { Some(Self(doc.as_str()[node.span()].to_owned())) } else { None }
    }
}

struct Words;

impl Search for Words {
    fn starts(lines: &str) -> Vec<usize> {
        crate::text::words::pattern!("[a-z]+").find_iter(lines).map(|word| word.start()).collect()
    }
}

fn whole_reading(cx: &Cx) -> Vec<String> {
    let plan = cx.plan;
    let mut lines =
        vec![format!("{:?}", (&plan.dependencies, &plan.citations, &plan.hidden, &plan.conflicts))];
    for (index, task) in plan.tasks.iter_enumerated() {
        let tags: Vec<Span> = cx.behaviour.tags(cx, index).iter().map(|tag| tag.span).collect();
        lines.push(format!("{task:?} {tags:?}"));
    }
    for finding in check::findings(cx) {
        lines.push(format!("{:?} {}", finding.span, finding.message));
    }
    lines
}

/// Each span in the viewed file that some editor feature answers with.
fn spans_of_all_answers(cx: &Cx, cursor: usize) -> Vec<Span> {
    let mut spans = outline::folds(cx);
    for entry in outline::entries(cx) {
        spans.extend([entry.span, entry.name_span]);
    }
    spans.extend(complete::at(cx, cursor).iter().map(|completion| completion.span));
    spans.extend(decorate::colours(cx).iter().map(|token| token.span));
    spans.extend(
        crate::analysis::hints::within(cx, Span::new(0, cx.text.len()))
            .iter()
            .map(|hint| Span::at(hint.offset)),
    );
    spans.extend(decorate::lenses(cx, &status::summary(cx, None)).iter().map(|lens| lens.span));
    for task in cx.plan.tasks.keys() {
        for passage in cx.behaviour.context(cx, task).iter().filter(|passage| passage.path == cx.place.main) {
            assert!(cx.text.replace("\r\n", "\n").contains(&passage.text));
        }
    }
    spans.extend(links::links(cx).iter().map(|link| link.span));
    if let Some(symbol) = navigate::symbol_or_task_at(cx, cursor) {
        for found in navigate::occurrences(cx, symbol, true) {
            if found.source.path == cx.viewed.path {
                spans.push(found.span);
            }
        }
    }
    for name in ["7.7", "FR-9"] {
        for file in rename::rename(cx, cursor, name).unwrap_or_default().files {
            if file.source.path == cx.viewed.path {
                spans.extend(file.edits.iter().map(|edit| edit.span));
            }
        }
    }
    spans
}

#[test]
fn a_bom_can_be_typed_above_the_first_block() {
    let mut doc = Document::from_file("\n- [ ] a\n");
    doc.outline();
    doc.edit(Span::at(0), crate::text::BOM);
    assert_eq!(doc.nodes(), Document::from_file(doc.as_str()).nodes());
}
