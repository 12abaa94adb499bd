//! Seeded properties. `PROPTEST_CASES` makes a run longer, and `PROPTEST_RNG_SEED` another one.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::fixture::Fixture;
use crate::analysis::{complete, decorate, graph, links, navigate, outline, rename, status};
use crate::model::Verb;
use crate::syntax::Document;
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

/// Where it happens, how much it deletes, whether it moves to the end of its line, and what it types.
type Keystroke = (Index, usize, bool, &'static str);

fn keystrokes(most: usize) -> impl Strategy<Value = Vec<Keystroke>> {
    let deleted = prop_oneof![6 => Just(0), 3 => 1..4usize, 1 => 4..80usize];
    prop::collection::vec((any::<Index>(), deleted, prop::bool::weighted(0.6), select(PIECES)), 0..most)
}

fn target(text: &str, (place, deleted, at_line_end, _): &Keystroke) -> Span {
    let start = text.floor_char_boundary(place.index(text.len() + 1));
    let start = if *at_line_end { crate::text::line_at(text, start).end() } else { start };
    Span::new(start, text.ceil_char_boundary(start + deleted))
}

/// A sample of each dialect or a rule's example, typed into at random.
pub fn damaged_plans() -> impl Strategy<Value = Sample> {
    let examples = crate::dialects::rules()
        .into_iter()
        .map(|used| super::examples::example(used.rule, used.rule.example.bad));
    let starts: Vec<Fixture> = examples.chain((0..6).flat_map(|_| super::variants::samples())).collect();
    (0..starts.len(), keystrokes(12)).prop_map(move |(start, keystrokes)| {
        let mut text = starts[start].text().to_owned();
        keystrokes
            .iter()
            .for_each(|keystroke| text.replace_range(target(&text, keystroke).range(), keystroke.3));
        Sample(starts[start].rewritten(&text))
    })
}

pub struct Sample(pub Fixture);

impl std::fmt::Debug for Sample {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}: {:?}", self.0.path, self.0.text())
    }
}

pub fn config() -> ProptestConfig {
    let default = ProptestConfig::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { default.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..default }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_edited_document_equals_one_freshly_opened(Sample(start) in damaged_plans(), copies in 1..6usize, keystrokes in keystrokes(30)) {
        let mut doc = Document::from_file(start.text().repeat(copies));
        doc.outline();
        for keystroke in &keystrokes {
            doc.edit(target(doc.as_str(), keystroke), keystroke.3);
            let fresh = Document::from_file(doc.as_str());
            let difference = doc.nodes().iter().zip(fresh.nodes()).find(|(edited, fresh)| edited != fresh);
            prop_assert!(doc.nodes() == fresh.nodes(), "{:?}\n{:?}", doc.as_str(), difference);
            prop_assert_eq!(doc.text().line_of(doc.as_str().len()), fresh.text().line_of(doc.as_str().len()));
        }
    }

    #[test]
    fn an_argument_stays_text(pieces in prop::collection::vec(select(PIECES), 1..5)) {
        let (argument, tracker) = (pieces.concat(), &super::variants::samples()[1]);
        let add = Verb::Add { title: argument.clone(), why: argument, how: "h".into() };
        if let Ok(text) = tracker.plan_verb(add) {
            let added = tracker.rewritten(&text);
            prop_assert_eq!(crate::text::lines(added.text()).count(), tracker.text().lines().count() + 3);
            prop_assert_eq!(added.count(), (tracker.count().0, tracker.count().1 + 1));
            prop_assert_eq!((added.findings(), added.next().len()), (tracker.findings(), tracker.next().len() + 1));
        }
    }

    #[test]
    fn every_answer_lies_inside_the_text(Sample(mut plan) in damaged_plans(), place in any::<Index>()) {
        plan.cursor = plan.text().floor_char_boundary(place.index(plan.text().len() + 1));
        let spans = plan.cx(|cx| {
            let mut spans = outline::folds(cx);
            spans.extend(outline::entries(cx).iter().flat_map(|entry| [entry.span, entry.name_span]));
            spans.extend(complete::at(cx, plan.cursor).iter().map(|completion| completion.span));
            spans.extend(decorate::colours(cx).iter().map(|token| token.span));
            spans.extend(decorate::hints(cx, Span::new(0, cx.text.len())).iter().map(|hint| Span::at(hint.offset)));
            spans.extend(decorate::lenses(cx, &status::summary(cx, None)).iter().map(|lens| lens.span));
            spans.extend(links::links(cx).iter().map(|link| link.span));
            let found = navigate::symbol_or_task_at(cx, plan.cursor).into_iter().flat_map(|symbol| navigate::occurrences(cx, symbol, true));
            spans.extend(found.filter(|found| found.source.path == plan.path).map(|found| found.span));
            let renamed = ["7.7", "FR-9"].into_iter().flat_map(|name| rename::rename(cx, plan.cursor, name)).flatten();
            spans.extend(renamed.filter(|file| file.source.path == plan.path).flat_map(|file| crate::text::coalesce(file.edits)).map(|edit| edit.span));
            spans
        });
        prop_assert!(spans.iter().all(|span| plan.text().get(span.range()).is_some()));
        let shown = plan.hover().unwrap_or_default() + &plan.cx(graph::mermaid) + &plan.findings_since(&plan.fixed()).iter().map(|finding| finding.message.as_str()).collect::<String>();
        prop_assert!(!shown.contains(['\0', '\r']), "{:?}", shown);
    }
}

#[test]
fn a_bom_can_be_typed_above_the_first_block() {
    let mut doc = Document::from_file("\n- [ ] a\n");
    doc.outline();
    doc.edit(Span::at(0), crate::text::BOM);
    assert_eq!(doc.nodes(), Document::from_file(doc.as_str()).nodes());
}
