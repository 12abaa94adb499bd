use indoc::{formatdoc, indoc};

use super::{NONE, openspec, spec_kit};
use crate::analysis::status::Summary;
use crate::model::Rank;
use crate::tests::fixture::{Fixture, file};

/// The first task's marker and what it says, if the task is parked.
fn parked(plan: &Fixture) -> Option<(String, String)> {
    plan.cx(|cx| {
        let parked = cx.plan.tasks.first()?.parked.as_ref()?;
        Some((cx.text[parked.marker].trim().to_owned(), parked.describe(cx.text)))
    })
}

fn titled(title: &str) -> Fixture {
    spec_kit(&format!("- [ ] T001 {title}\n"))
}

#[test]
fn a_word_that_is_set_off_parks_its_task() {
    for (title, marker, meaning) in [
        ("Pay (BLOCKED - no key)", "(BLOCKED - no key)", "blocked (no key)"),
        (
            "Pay `a` (SKIPPED - see f(x) (deferred))",
            "(SKIPPED - see f(x) (deferred))",
            "skipped (see f(x) (deferred))",
        ),
        ("Pay (BLOCKED - no key) in src/pay.rs", "(BLOCKED - no key)", "blocked (no key)"),
        ("**DEFERRED** add a cache", "**DEFERRED**", "deferred"),
        ("[P] Cache **DEFERRED**", "**DEFERRED**", "deferred"),
        ("Cache _on hold: no budget_", "_on hold: no budget_", "on hold (no budget)"),
        ("[US1] [Cancelled] Cache", "[Cancelled]", "cancelled"),
        ("[FUTURE] Cache", "[FUTURE]", "deferred"),
        ("Cache (deferred to v2)", "(deferred to v2)", "deferred (to v2)"),
        ("Cache (out of scope)", "(out of scope)", "out of scope"),
        ("Deferred: Cache", "Deferred:", "deferred"),
        ("Cache - DEFERRED (too slow)", "- DEFERRED (too slow)", "deferred (too slow)"),
        ("Cache ⏸️ DEFERRED", "⏸️ DEFERRED", "deferred"),
        ("Cache; blocked on the vendor", "; blocked on the vendor", "blocked (on the vendor)"),
        ("~~Cache~~", "~~Cache~~", "struck through"),
        ("~~Cache~~ - not needed", "~~Cache~~", "struck through (not needed)"),
    ] {
        assert_eq!(parked(&titled(title)), Some((marker.into(), meaning.into())), "{title}");
        assert_eq!(titled(title).next(), NONE, "{title}");
    }
}

#[test]
fn a_word_in_a_sentence_parks_nothing() {
    for title in [
        "Handle blocked users",
        "Blocked users can't log in",
        "**Blocked users** page",
        "**Blocked** users can't log in",
        "Deferred loading of images",
        "Skipped",
        "Verify that path traversal is blocked",
        "Show the [BLOCKED] tag in red",
        "Set the status to **CANCELLED**",
        "Add the states (blocked, active, done)",
        "Add the states (BLOCKED, DONE)",
        "Add the tests (skipped on Windows)",
        "Parse `(BLOCKED - reason)`",
        "Call mark(skipped)",
        "Read [Deferred](https://example.com)",
        "Send a bad token — blocked by the middleware",
        "Orders - cancelled orders are hidden",
        "Test status: BLOCKED",
        "Add a cache (future)",
        "~~Use Redis~~ Use Postgres",
        "Render ~~struck~~ text",
    ] {
        assert_eq!(parked(&titled(title)), None, "{title}");
    }
}

fn under(heading: &str) -> Vec<String> {
    let text = formatdoc! {"
        ## {heading}
        ### Details
        - [ ] 1.1 A
        ## Next
        - [ ] 1.2 B
    "};
    openspec(&text).next()
}

#[test]
fn a_section_so_titled_parks_all_that_is_in_it() {
    for heading in [
        "Deferred",
        "1. Deferred tasks",
        "⏸️ On hold",
        "Out of Scope (for now)",
        "Deferred to v2",
        "Phase 3: Sharing (DEFERRED)",
        "Phase 3: Future (out of scope for this list)",
        "~~Sharing~~",
    ] {
        assert_eq!(under(heading), ["B"], "{heading}");
    }
    for heading in
        ["Blocked users", "Phase 2: Deferred loading", "In progress / Blocked", "Blocking prerequisites"]
    {
        assert_eq!(under(heading), ["A", "B"], "{heading}");
    }
}

#[test]
fn deferred_work_holds_up_no_turn_and_stays_in_the_counts() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 Pay (DEFERRED - no key)
        - [ ] T002 Refund (depends on T001)
        - [ ] T003 Search
        - [ ] T004 Ship
    "});
    assert_eq!(plan.next(), ["Search"]);
    assert_eq!(plan.count(), (0, 4));
}

#[test]
fn a_dependency_on_work_that_was_given_up_is_met() {
    let plan = spec_kit(indoc! {"
        - [ ] T001 Zip (SKIPPED - small enough)
        - [ ] T002 Upload (depends on T001)
    "});
    assert_eq!(plan.next(), ["Upload (depends on T001)"]);
}

#[test]
fn a_plan_with_only_parked_work_says_so_and_gives_way_to_others() {
    let status = spec_kit(indoc! {"
        - [x] T001 Search
        - [ ] T002 Pay (BLOCKED - no key)
        - [ ] T003 Refund (depends on T002)
    "})
    .cx(|cx| Summary::among_others(cx, None, &[]).status);
    assert_eq!(status.reason, "T002 is blocked (no key); 1 more task has to wait");
    assert_eq!((status.stage, status.rank), ("In build", Rank::Unstarted));
}

#[test]
fn a_tracker_parks_items_in_the_same_words() {
    let tracker = file(
        "fix_plan.md",
        indoc! {"
            ## Now
            - [ ] Cache - DEFERRED
              - [ ] Evict
            - [ ] Search
            ## Blocked
            - [ ] Pay
        "},
    );
    assert_eq!(tracker.next(), ["Search"]);
}

#[test]
fn a_bracket_at_the_end_of_a_wrapped_title_parks_it_and_a_field_does_not() {
    let blocked = spec_kit(indoc! {"
        - [ ] T001 Take payments by card and
          by transfer (BLOCKED - no
          key)
    "});
    assert_eq!(parked(&blocked).unwrap().1, "blocked (no key)");
    let free = spec_kit(indoc! {"
        - [ ] T001 Take payments
          **Blocked**: no
    "});
    assert_eq!(parked(&free), None);
}
