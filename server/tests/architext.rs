use indoc::{formatdoc, indoc};

use super::fixture::{Fixture, file};
use crate::dialects::architext::reconcile::{self, Mode};
use crate::model::{Placement, Verb};

const ROADMAP: &str = ".architext/global/roadmap.json";
const SPEC_OF_A: &str = ".architext/tasks/A_T/spec.md";
const PLAN_OF_A: &str = ".architext/tasks/A_T/plan.json";

/// Task B depends on task A.
fn roadmap(a: &str, b: &str) -> Fixture {
    let text = formatdoc! {r#"
        {{"version": 1, "projectStatus": "active", "lastUpdated": "x", "tasks": [
          {{"id": "A", "phase": "core", "title": "T", "status": "{a}", "deps": []}},
          {{"id": "B", "phase": "core", "title": "T", "status": "{b}", "deps": ["A"]}}]}}
    "#};
    file(ROADMAP, &text)
}

/// Gives a task its spec, and a plan with these items and as many open manual ones.
fn planned(project: Fixture, id: &str, done: &[bool]) -> Fixture {
    let item = |done: &bool| format!(r#"{{"id": "p", "title": "Item", "done": {done}}}"#);
    let work = done.iter().map(item).collect::<Vec<_>>().join(", ");
    let manual = vec![item(&false); done.len()].join(", ");
    let plan = formatdoc! {r#"
        {{"featureId": "{id}", "featureName": "T", "status": "pending", "decisions": [],
          "phases": [{{"name": "Work", "tasks": [{work}]}}, {{"name": "User Manual", "tasks": [{manual}]}}],
          "tests": {{"automated": [], "manual": []}}}}
    "#};
    project
        .with(&format!(".architext/tasks/{id}_T/spec.md"), "# T\n")
        .with(&format!(".architext/tasks/{id}_T/plan.json"), &plan)
}

/// The conclusion, the recommended command and the next step.
fn verdict(project: &Fixture, id: &str, mode: Mode) -> String {
    let report = project.cx(|cx| reconcile::report(Some(cx), id, mode, |path| path.display().to_string()));
    let report = serde_json::to_value(report).unwrap();
    let action = &report["recommended_action"];
    assert_eq!(action["requires_user_confirmation"], report["conclusion"] == "inconclusive");
    let parts = [&report["conclusion"], &action["command"], &report["main_agent_next_step"]];
    parts.map(|part| part.as_str().unwrap()).join("; ")
}

fn is_a_done(project: Fixture) -> String {
    verdict(&project, "A", Mode::DependencyDone)
}

fn is_b_active(project: Fixture) -> String {
    verdict(&project, "B", Mode::TargetActive)
}

#[test]
fn a_dependency_with_evidence_is_done() {
    assert_eq!(
        is_a_done(planned(roadmap("active", "pending"), "A", &[true])),
        "status_stale_done; npx archi task A --status done; run recommended command then re-check"
    );
    assert_eq!(
        is_a_done(planned(roadmap("done", "pending"), "A", &[true])),
        "status_stale_done; none; continue protocol"
    );
}

#[test]
fn a_dependency_without_evidence_is_incomplete() {
    for project in [
        roadmap("done", "pending"),
        planned(roadmap("active", "pending"), "A", &[]),
        planned(roadmap("active", "pending"), "A", &[true, false]),
        planned(roadmap("active", "odd"), "A", &[true]),
    ] {
        assert_eq!(is_a_done(project), "actually_incomplete; none; refuse with evidence");
    }
}

#[test]
fn an_unreadable_file_or_an_unknown_task_settles_nothing() {
    let inconclusive = "inconclusive; none; ask user";
    let broken_plan = planned(roadmap("active", "pending"), "A", &[true]).with(PLAN_OF_A, "{");
    assert_eq!(is_a_done(broken_plan), inconclusive);
    assert_eq!(is_a_done(file(ROADMAP, "{")), inconclusive);
    assert_eq!(verdict(&roadmap("done", "done"), "Z", Mode::DependencyDone), inconclusive);
}

#[test]
fn a_target_is_active_once_planned_and_unblocked() {
    let stale =
        "status_stale_active; npx archi task B --status active; run recommended command then re-check";
    assert_eq!(is_b_active(planned(roadmap("done", "pending"), "B", &[false])), stale);
    let a_lags = planned(roadmap("active", "pending"), "A", &[true]);
    assert_eq!(is_b_active(planned(a_lags, "B", &[false])), stale);
    assert_eq!(
        is_b_active(planned(roadmap("done", "active"), "B", &[false])),
        "status_stale_active; none; continue protocol"
    );
}

#[test]
fn a_target_needs_a_plan_and_its_dependencies() {
    let needs_plan = "needs_plan; none; refuse with evidence";
    assert_eq!(is_b_active(roadmap("done", "pending")), needs_plan);
    assert_eq!(is_b_active(planned(roadmap("done", "pending"), "B", &[])), needs_plan);
    assert_eq!(
        is_b_active(planned(roadmap("active", "pending"), "B", &[false])),
        "blocked; none; refuse with evidence"
    );
}

#[test]
fn the_first_task_that_can_move_gives_the_command() {
    assert_eq!(file("architext.json", "{}").stage(), "Empty → /archi.init");
    assert_eq!(file(ROADMAP, r#"{"architextTemplate": true}"#).stage(), "Empty → /archi.init");
    assert_eq!(file(ROADMAP, r#"{"tasks": []}"#).stage(), "Empty → /archi.plan");
    assert_eq!(roadmap("done", "pending").stage(), "Planning → /archi.plan B");
    assert_eq!(roadmap("blocked", "pending").stage(), "Planning → -");
    assert_eq!(roadmap("active", "pending").stage(), "In build → /archi.plan A");
    let building = planned(roadmap("active", "pending"), "A", &[false]);
    assert_eq!(building.stage(), "In build → /archi.code A");
    assert_eq!(building.with(SPEC_OF_A, "> **Spec-Status**: Stub").stage(), "In build → /archi.change A");
    assert_eq!(roadmap("done", "done").stage(), "Done → /archi.plan");
}

#[test]
fn a_tasks_spec_shows_the_roadmap_as_it_is_now() {
    let spec = planned(roadmap("active", "pending"), "A", &[false]).looking_at(SPEC_OF_A);
    assert!(spec.hover().unwrap().contains("0 of 1 items done"));
    assert!(spec.hover().unwrap().contains("**Next:** `/archi.code A`"));
    let changed = spec.with(ROADMAP, roadmap("blocked", "pending").text());
    let hover = changed.hover().unwrap();
    assert!(hover.contains("· blocked") && !hover.contains("The next command for this task"), "{hover}");
}

#[test]
fn findings_in_a_nested_roadmap_have_exact_ranges() {
    let text = indoc! {r#"
        {"version": 1, "projectStatus": "", "lastUpdated": "", "phases": [{"id": "p", "name": "P", "tasks": [
          {"id": "A", "title": "é", "status": "odd", "deps": ["A", "", "Z"]},
          {"id": "A", "status": "done"},
          {"id": "B", "title": "b", "status": "pending", "deps": ["C"]},
          {"id": "C", "title": "c", "status": "pending", "deps": ["B"]}]}]}
    "#};
    let expected = [
        "invalid-field odd",
        "self-dependency A",
        "unknown-dependency Z",
        "duplicate-task-id A",
        "missing-field A",
        "circular-dependency \"C\"",
    ];
    assert_eq!(file(ROADMAP, text).findings(), expected);
}

#[test]
fn a_tasks_plan_is_checked_against_its_schema() {
    let plan = roadmap("done", "done").with(PLAN_OF_A, r#"{"featureId": 7}"#).looking_at(PLAN_OF_A);
    assert_eq!(plan.findings(), ["missing-field {", "invalid-field 7"]);
}

#[test]
fn malformed_json_is_one_finding() {
    assert_eq!(file(ROADMAP, r#"{"tasks": [1 2]}"#).marked("unreadable-file").len(), 1);
}

#[test]
fn the_fix_for_a_stale_status_frees_the_dependants_too() {
    let before = planned(roadmap("$0pending", "blocked"), "A", &[true]);
    assert_eq!(before.after("Mark done"), roadmap("done", "pending").text());
}

#[test]
fn done_frees_the_tasks_that_waited_only_for_it_and_stamps_the_day() {
    let dated = |a, b, day| roadmap(a, b).text().replace(r#""x""#, day);
    let before = dated("active", "blocked", r#""2026-01-05""#);
    assert_eq!(
        file(ROADMAP, &before).verb("A", Verb::DONE).unwrap(),
        dated("done", "pending", r#""2026-03-02""#)
    );
    for deps in [r#"["A", "Z"]"#, "[]"] {
        let after = file(ROADMAP, &before.replace(r#"["A"]"#, deps)).verb("A", Verb::DONE).unwrap();
        assert!(after.contains("blocked"), "{after}");
    }
}

#[test]
fn a_description_has_at_most_fifty_characters() {
    let with = |fields: String| {
        let text = roadmap("pending", "pending").text().replace(r#""deps": []"#, &fields);
        file(ROADMAP, &text).marked("invalid-field").len()
    };
    assert_eq!(with(format!(r#""description": "{}""#, "é".repeat(50))), 0);
    assert_eq!(with(format!(r#""description": "{}""#, "a".repeat(51))), 1);
    assert_eq!(with(format!(r#""sourceRef": "r", "description": "{}""#, "a".repeat(51))), 0);
}

#[test]
fn done_needs_evidence() {
    let before = roadmap("active", "pending");
    let done = Verb::Done { all: false, placement: Placement::Stay, note: None };
    assert!(before.verb("A", done.clone()).unwrap_err().contains("plan.json is missing"));
    let after = planned(before, "A", &[true]).verb("A", done).unwrap();
    assert_eq!(after, roadmap("done", "pending").text());
}

#[test]
fn an_id_may_be_escaped() {
    let escaped = roadmap("done", "pending").text().replace(r#""A""#, r#""\u529f""#);
    assert!(file(ROADMAP, &escaped).findings().is_empty());
}

#[test]
fn the_configuration_moves_the_files() {
    let settings = r#"{"docDir": "./docs/ai"}"#;
    let moved = file("docs/ai/global/roadmap.json", "{}").with("architext.json", settings);
    assert!(moved.is_plan());
    assert!(!moved.with("web/roadmap.json", "{}").looking_at("web/roadmap.json").is_plan());
    assert!(!file("roadmap.json", "{}").is_plan());
}
