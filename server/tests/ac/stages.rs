use indoc::{formatdoc, indoc};

use super::{NONE, PATH, plan, plan_with, step};
use crate::tests::fixture::{Fixture, NOW, file};

#[test]
fn a_delivered_plan_is_ready_then_executing_then_done() {
    assert_eq!(plan(' ', ' ').stage(), "Ready → /ac:execute p");
    assert_eq!(plan(' ', ' ').beside("report.md", "").stage(), "Executing → /ac:execute p");
    assert_eq!(plan('x', ' ').status().reason, "Wave 1, Step 2 “Do it” is next");
    assert_eq!(plan('x', 'X').stage(), "Done → -");
}

#[test]
fn a_plan_with_a_checkpoint_or_without_its_file_is_being_planned() {
    assert_eq!(plan('x', 'x').beside("checkpoint.json", "{}").stage(), "Planning → /ac:plan");
    assert_eq!(file(".ac/plans/p/research/a.md", "").stage(), "Planning → /ac:plan");
}

#[test]
fn abandoning_outranks_everything() {
    let fixture = plan('x', 'x').beside("checkpoint.json", "{}").beside("abandoned.md", "");
    assert_eq!(fixture.stage(), "Abandoned → -");
}

#[test]
fn the_complexity_names_the_review() {
    assert_eq!(plan(' ', ' ').status().notes, ["A standard plan calls for the standard reviewer"]);
}

#[test]
fn a_flat_file_has_no_stage_and_no_findings() {
    let old = file(".ac/plans/p.md", "### Step 1 [mid]: a\n");
    assert_eq!(old.stage(), "Unknown → -");
    assert_eq!(old.findings(), NONE);
    assert!(!file(".ac/plans/p.wisdom.md", "").is_plan());
}

fn checkpoint(last_stage: &str) -> Fixture {
    file(".ac/plans/p/checkpoint.json", &format!(r#"{{"last_stage": "{last_stage}"}}"#))
}

#[test]
fn planning_resumes_where_the_checkpoint_says() {
    for (last_stage, next_stage) in [
        ("0", "1 (research)"),
        ("1", "2 (reading the code in depth)"),
        ("2", "3 (the interview)"),
        ("3", "3 (the interview's next open decision)"),
        ("3-complete", "3.5 (the oracle check)"),
        ("3.5", "4 (preview and lock)"),
        ("5-complete", "5.5 (review)"),
        ("5.5", "5.5 (review)"),
    ] {
        assert_eq!(checkpoint(last_stage).status().reason, format!("planning resumes at stage {next_stage}"));
    }
}

#[test]
fn a_review_has_stalled_when_its_issue_count_does_not_fall() {
    let reason = |issues: usize| {
        let log = formatdoc! {"
            ## Stage 5.5 Iteration 1
            - Issue count: 4
            ## Stage 5.5 Iteration 2
            - **Issue count**: {issues}
        "};
        checkpoint("5.5").beside("interview-log.md", &log).status().reason
    };
    assert!(reason(3).ends_with("pass 2 of 5"));
    assert!(reason(4).ends_with("the review has stalled, since the issue count went from 4 to 4"));
}

#[test]
fn a_malformed_checkpoint_is_reported() {
    assert_eq!(file(".ac/plans/p/checkpoint.json", r#"{"slug": p}"#).marked("unreadable-file").len(), 1);
}

#[test]
fn a_step_without_its_box_or_place_holds_the_plan_open() {
    for restyled in ["  - [ ] **Step 2**: Do it\n", "\n**Step 2**: Do it\n"] {
        let fixture = plan_with(&(step('x', 1, "a.rs") + restyled));
        assert_eq!(fixture.status().stage, "Executing", "{restyled}");
        assert_eq!(fixture.marked("hidden-task"), ["2"]);
        assert_eq!(fixture.fixed(), fixture.text());
    }
}

#[test]
fn steps_written_as_headings_are_named_and_keep_their_count() {
    let fixture = plan_with(indoc! {"
        #### Step 1: Index
        #### Step 2: Rank
    "});
    assert_eq!(fixture.marked("hidden-task"), ["1"]);
    assert_eq!(fixture.fixed(), fixture.text());
}

#[test]
fn a_fresh_skeleton_is_being_planned_and_offers_no_step() {
    let recipe = plan(' ', ' ').cx(|cx| cx.place.dialect.skeleton.as_ref().unwrap());
    let skeleton = (recipe.build)("p", "Search", &NOW.parse().unwrap());
    let (_, text) = &skeleton.files[0];
    let fixture = file(PATH, text);
    assert_eq!(fixture.stage(), "Planning → /ac:plan");
    assert_eq!(fixture.next(), NONE);
    assert!(fixture.marked("placeholder").contains(&"<title>".to_owned()));
}

#[test]
fn a_step_that_the_plan_holds_back_is_not_said_to_be_in_a_conflict() {
    let held_back = plan(' ', ' ').beside("abandoned.md", "");
    let words = held_back.cx(|cx| cx.schedule().describe(cx.plan.tasks.first_key().unwrap()));
    assert_eq!(words, "step 1 “Do it” is not ready to be worked on");
}
