//! Seeded properties. `PROPTEST_CASES` makes a run longer, and `PROPTEST_RNG_SEED` another one.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::fixture::Fixture;
use crate::analysis::{complete, decorate, graph, links, navigate, outline, rename, status};
use crate::dialects::tracker::{self, edits::add, tidy};
use crate::model::{State, Verb};
use crate::syntax::Document;
use crate::text::{Span, apply};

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
fn plans() -> impl Strategy<Value = Typed> {
    let examples = crate::dialects::rules()
        .into_iter()
        .map(|used| super::examples::example(used.rule, used.rule.example.bad));
    let starts: Vec<Fixture> = examples.chain((0..6).flat_map(|_| super::variants::samples())).collect();
    (0..starts.len(), keystrokes(12)).prop_map(move |(start, keystrokes)| {
        let mut text = starts[start].text().to_owned();
        keystrokes
            .iter()
            .for_each(|keystroke| text.replace_range(target(&text, keystroke).range(), keystroke.3));
        Typed(starts[start].rewritten(&text))
    })
}

struct Typed(Fixture);

impl std::fmt::Debug for Typed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}: {:?}", self.0.path, self.0.text())
    }
}

fn states(fixture: &Fixture) -> Vec<State> {
    fixture.cx(|cx| cx.plan.tasks.iter().map(|task| task.state).collect())
}

/// The words of `before` that `after` has fewer of, apart from the notation that edits are about.
fn lost_words(before: &str, after: &str) -> Vec<String> {
    let notation = crate::text::words::pattern!(
        r"(?i)\[(CLAIMED|BLOCKED)[^\]\n]*\]|\[\s*(.|WIP|DONE|X*[SML]|P[0-9]+)\s*\]|\([0-9: -]+ completed: \w+\)|\[WIP:|\(none\)|\*\*(Blocked|Skipped)\*\*"
    );
    let letters = |text: &str| {
        let mut letters: Vec<char> = text.chars().filter(|c| c.is_alphabetic()).collect();
        letters.sort_unstable();
        letters
    };
    let mut left = letters(after).into_iter().peekable();
    let lost = letters(&notation.replace_all(before, "")).into_iter().filter(|letter| {
        while left.next_if(|other| other < letter).is_some() {}
        left.next_if_eq(letter).is_none()
    });
    lost.map(String::from).collect()
}

pub fn config() -> ProptestConfig {
    let default = ProptestConfig::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { default.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..default }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_edited_document_equals_one_freshly_opened(Typed(start) in plans(), copies in 1..6usize, keystrokes in keystrokes(30)) {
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
    fn fixing_twice_equals_fixing_once_and_changes_no_state(Typed(plan) in plans()) {
        let fixed = plan.rewritten(&plan.fixed());
        prop_assert_eq!(fixed.fixed(), fixed.text());
        prop_assert_eq!(states(&fixed), states(&plan));
        prop_assert_eq!(lost_words(plan.text(), fixed.text()), [""; 0]);
    }

    #[test]
    fn no_action_loses_text_that_it_did_not_announce(Typed(mut plan) in plans(), place in any::<Index>()) {
        plan.cursor = plan.text().floor_char_boundary(place.index(plan.text().len() + 1));
        for (title, text) in plan.actions() {
            let announces = ["Remove", "Change", "Set status", "Set tier", "Stamp", "dropping"].iter().any(|word| title.contains(word));
            if !announces && plan.cx(|cx| cx.viewed.is_markdown()) {
                prop_assert_eq!(lost_words(plan.text(), &text), [""; 0], "{}: {:?}", title, text);
                let after = plan.rewritten(&text);
                let unfinished = |plan: &Fixture| states(plan).iter().filter(|state| !state.is_finished()).count();
                let finishes = ["Mark done", "Move to Completed", "Skip", "Tick", "Complete"].iter().any(|word| title.starts_with(word));
                prop_assert!(finishes || unfinished(&after) >= unfinished(&plan), "{}: {:?}", title, text);
                prop_assert!(title.starts_with("Add") || tracker_style(&after) == tracker_style(&plan), "{}: {:?}", title, text);
            }
        }
    }

    #[test]
    fn claim_then_release_restores_the_bytes(Typed(plan) in plans()) {
        for line in plan.cx(|cx| cx.behaviour.startable(cx).into_iter().filter(|&task| tracker::is_tracker(cx.place) && cx.behaviour.tags(cx, task).is_empty()).map(|task| cx.line(cx.task(task).span.start)).collect::<Vec<_>>()) {
            if let Ok(claimed) = plan.verb(&format!(":{line}"), Verb::START) {
                prop_assert_eq!(plan.rewritten(&claimed).verb(&format!(":{line}"), Verb::Release), Ok(plan.text().to_owned()));
            }
        }
    }

    #[test]
    fn an_argument_stays_text(pieces in prop::collection::vec(select(PIECES), 1..5)) {
        let (argument, tracker) = (pieces.concat(), &super::variants::samples()[1]);
        if let Ok(edits) = tracker.tracker_cx(|cx| add::item(cx, &argument, &argument, "h")) {
            let added = tracker.rewritten(&apply(tracker.text(), edits));
            prop_assert_eq!(crate::text::lines(added.text()).count(), tracker.text().lines().count() + 3);
            prop_assert_eq!(added.count(), (tracker.count().0, tracker.count().1 + 1));
            prop_assert_eq!((added.findings(), added.next().len()), (tracker.findings(), tracker.next().len() + 1));
        }
    }

    #[test]
    fn the_steps_of_tidy_keep_every_unfinished_item(Typed(plan) in plans()) {
        let steps: [fn(&tracker::TrackerCx) -> crate::model::Outcome; 5] = [
            |cx| tidy::move_to_completed(cx, &tidy::pending(cx), false),
            |cx| tidy::sort::sort(cx).0,
            |cx| tidy::archive::take(cx).map(|(_, edits)| edits),
            |cx| Ok(tidy::mend_flowchart(cx).0),
            |cx| Ok(tidy::recency::stamp(cx, "pm").into_iter().collect()),
        ];
        let unfinished = |plan: &Fixture| states(plan).iter().filter(|state| !state.is_finished()).count();
        for (number, step) in steps.iter().enumerate().filter(|_| tracker_style(&plan).is_some() && plan.marked("merge-conflict").is_empty()) {
            let after = plan.rewritten(&apply(plan.text(), plan.tracker_cx(step).unwrap_or_default()));
            prop_assert!(unfinished(&after) >= unfinished(&plan), "step {}: {:?}", number, after.text());
            prop_assert!(number > 1 || lost_words(plan.text(), after.text()).is_empty(), "step {}: {:?}", number, after.text());
        }
    }

    #[test]
    fn every_answer_lies_inside_the_text(Typed(mut plan) in plans(), place in any::<Index>()) {
        plan.cursor = plan.text().floor_char_boundary(place.index(plan.text().len() + 1));
        let spans = plan.cx(|cx| {
            let mut spans = outline::folds(cx);
            spans.extend(outline::entries(cx).iter().flat_map(|entry| [entry.span, entry.name_span]));
            spans.extend(complete::at(cx, plan.cursor).iter().map(|completion| completion.span));
            spans.extend(decorate::colours(cx).iter().map(|(span, _)| *span));
            spans.extend(decorate::hints(cx, Span::new(0, cx.text.len())).iter().map(|(offset, ..)| Span::at(*offset)));
            spans.extend(decorate::lenses(cx, &status::summary(cx, None)).iter().map(|(span, _)| *span));
            spans.extend(links::links(cx).iter().map(|(span, _)| *span));
            let found = navigate::symbol_or_task_at(cx, plan.cursor).into_iter().flat_map(|symbol| navigate::occurrences(cx, symbol, true));
            spans.extend(found.filter(|found| found.source.path == plan.path).map(|found| found.span));
            let renamed = ["7.7", "FR-9"].into_iter().flat_map(|name| rename::rename(cx, plan.cursor, name)).flatten();
            spans.extend(renamed.filter(|(source, _)| source.path == plan.path).flat_map(|(_, edits)| crate::text::coalesce(edits)).map(|edit| edit.span));
            spans
        });
        prop_assert!(spans.iter().all(|span| plan.text().get(span.range()).is_some()));
        let shown = plan.hover().unwrap_or_default() + &plan.cx(graph::mermaid) + &plan.findings_since(&plan.fixed()).iter().map(|finding| finding.message.as_str()).collect::<String>();
        prop_assert!(!shown.contains(['\0', '\r']), "{:?}", shown);
    }
}

fn tracker_style(plan: &Fixture) -> Option<&'static str> {
    plan.cx(|cx| tracker::is_tracker(cx.place).then(|| cx.place.dialect.name))
}

#[test]
fn a_bom_can_be_typed_above_the_first_block() {
    let mut doc = Document::from_file("\n- [ ] a\n");
    doc.outline();
    doc.edit(Span::at(0), crate::text::BOM);
    assert_eq!(doc.nodes(), Document::from_file(doc.as_str()).nodes());
}
