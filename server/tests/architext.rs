use serde_json::{Value, json};

use super::fixture::{Fixture, file};
use crate::dialects::architext::reconcile::{self, Mode};

const ROADMAP: &str = ".architext/global/roadmap.json";

/// Task B depends on task A.
fn roadmap(a: &str, b: &str) -> Fixture {
    let task = |id, status, deps: &[&str]| json!({ "id": id, "phase": "core", "title": "T", "status": status, "deps": deps });
    file(
        ROADMAP,
        &format!(
            "{:#}",
            json!({ "version": 1, "projectStatus": "active", "lastUpdated": "x", "tasks": [task("A", a, &[]), task("B", b, &["A"])] })
        ),
    )
}

fn planned(fixture: Fixture, id: &str, done: &[bool]) -> Fixture {
    let item = |done: &bool| json!({ "id": "p", "title": "Item", "done": done });
    let phases = json!([{ "name": "Work", "tasks": done.iter().map(item).collect::<Value>() }, { "name": "User Manual", "tasks": done.iter().map(|_| item(&false)).collect::<Value>() }]);
    let plan = json!({ "featureId": id, "featureName": "T", "status": "pending", "decisions": [], "phases": phases, "tests": { "automated": [], "manual": [] } });
    fixture
        .with(&format!(".architext/tasks/{id}_T/spec.md"), "# T\n")
        .with(&format!(".architext/tasks/{id}_T/plan.json"), &plan.to_string())
}

fn verdict(fixture: &Fixture, id: &str, mode: Mode) -> String {
    let report = fixture.cx(|cx| reconcile::report(Some(cx), id, mode, |path| path.display().to_string()));
    let report = serde_json::to_value(report).unwrap();
    assert_eq!(
        report["recommended_action"]["requires_user_confirmation"],
        report["conclusion"] == "inconclusive"
    );
    [&report["conclusion"], &report["recommended_action"]["command"], &report["main_agent_next_step"]]
        .map(|part| part.as_str().unwrap())
        .join("; ")
}

#[test]
fn a_dependency_is_done_only_with_evidence() {
    let done = |fixture: Fixture| verdict(&fixture, "A", Mode::DependencyDone);
    assert_eq!(
        done(planned(roadmap("active", "pending"), "A", &[true])),
        "status_stale_done; npx archi task A --status done; run recommended command then re-check"
    );
    assert_eq!(
        done(planned(roadmap("done", "pending"), "A", &[true])),
        "status_stale_done; none; continue protocol"
    );
    for incomplete in [
        roadmap("done", "pending"),
        planned(roadmap("active", "pending"), "A", &[]),
        planned(roadmap("active", "pending"), "A", &[true, false]),
        planned(roadmap("active", "odd"), "A", &[true]),
    ] {
        assert_eq!(done(incomplete), "actually_incomplete; none; refuse with evidence");
    }
    assert_eq!(
        done(planned(roadmap("active", "pending"), "A", &[true]).with(".architext/tasks/A_T/plan.json", "{")),
        "inconclusive; none; ask user"
    );
    assert_eq!(done(file(ROADMAP, "{")), "inconclusive; none; ask user");
    assert_eq!(verdict(&roadmap("done", "done"), "Z", Mode::DependencyDone), "inconclusive; none; ask user");
}

#[test]
fn a_target_is_active_once_planned_and_unblocked() {
    let active = |fixture: Fixture| verdict(&fixture, "B", Mode::TargetActive);
    let stale =
        "status_stale_active; npx archi task B --status active; run recommended command then re-check";
    assert_eq!(active(planned(roadmap("done", "pending"), "B", &[false])), stale);
    assert_eq!(active(planned(planned(roadmap("active", "pending"), "A", &[true]), "B", &[false])), stale);
    assert_eq!(
        active(planned(roadmap("done", "active"), "B", &[false])),
        "status_stale_active; none; continue protocol"
    );
    assert_eq!(active(roadmap("done", "pending")), "needs_plan; none; refuse with evidence");
    assert_eq!(
        active(planned(roadmap("done", "pending"), "B", &[])),
        "needs_plan; none; refuse with evidence"
    );
    assert_eq!(
        active(planned(roadmap("active", "pending"), "B", &[false])),
        "blocked; none; refuse with evidence"
    );
}

#[test]
fn stages() {
    assert_eq!(file("architext.json", "{}").stage(), "Empty → /archi.init");
    assert_eq!(file(ROADMAP, r#"{"architextTemplate": true}"#).stage(), "Empty → /archi.plan");
    assert_eq!(roadmap("done", "pending").stage(), "Planning → /archi.plan B");
    assert_eq!(roadmap("blocked", "pending").stage(), "Planning → -");
    assert_eq!(roadmap("active", "pending").stage(), "In build → /archi.plan A");
    let building = planned(roadmap("active", "pending"), "A", &[false]);
    assert_eq!(building.stage(), "In build → /archi.code A");
    assert!(
        building
            .clone()
            .looking_at(".architext/tasks/A_T/spec.md")
            .hover()
            .unwrap()
            .contains("0 of 1 counted items done")
    );
    assert_eq!(
        building.with(".architext/tasks/A_T/spec.md", "> **Spec-Status**: Stub").stage(),
        "In build → /archi.change A"
    );
    assert_eq!(roadmap("done", "done").stage(), "Done → /archi.plan");
}

#[test]
fn findings_have_exact_ranges_in_both_shapes() {
    let tasks = r#"[{"id": "A", "title": "é", "status": "odd", "deps": ["A", "", "Z"]}, {"id": "A", "status": "done"},
        {"id": "B", "title": "b", "status": "pending", "deps": ["C"]}, {"id": "C", "title": "c", "status": "pending", "deps": ["B"]}]"#;
    let nested = file(
        ROADMAP,
        &format!(
            r#"{{"version": 1, "projectStatus": "", "lastUpdated": "", "phases": [{{"id": "p", "name": "P", "tasks": {tasks}}}]}}"#
        ),
    );
    let expected = [
        "invalid-field odd",
        "self-dependency A",
        "unknown-dependency Z",
        "duplicate-task-id A",
        "missing-field A",
        "circular-dependency \"C\"",
    ];
    assert_eq!(nested.findings(), expected);
    let plan = roadmap("done", "done")
        .with(".architext/tasks/A_T/plan.json", r#"{"featureId": 7}"#)
        .looking_at(".architext/tasks/A_T/plan.json");
    assert_eq!(plan.findings(), ["missing-field {", "invalid-field 7"]);
    assert_eq!(file(ROADMAP, "{\"tasks\": [1 2]}").marked("unreadable-file").len(), 1);
}

#[test]
fn the_fix_for_a_stale_status_changes_one_value() {
    let mut fixture = planned(roadmap("pending", "blocked"), "A", &[true]);
    fixture.cursor = fixture.text().find("pending").unwrap();
    assert_eq!(fixture.after("Mark done"), fixture.text().replace("pending", "done"));
}

#[test]
fn done_needs_evidence_and_ids_may_be_escaped() {
    let done = crate::model::Verb::Done { all: false, placement: crate::model::Placement::Stay };
    assert!(
        roadmap("active", "pending").verb("A", done.clone()).unwrap_err().contains("plan.json is missing")
    );
    assert!(planned(roadmap("active", "pending"), "A", &[true]).verb("A", done).is_ok());
    let fixture = roadmap("done", "pending");
    assert_eq!(fixture.rewritten(&fixture.text().replace("\"A\"", "\"\\u529f\"")).findings(), [""; 0]);
}

#[test]
fn the_configuration_moves_the_files() {
    let moved =
        file("docs/ai/global/roadmap.json", "{}").with("architext.json", r#"{"docDir": "./docs/ai"}"#);
    assert!(
        moved.is_plan() && !moved.with("web/roadmap.json", "{}").looking_at("web/roadmap.json").is_plan()
    );
    assert!(!file("roadmap.json", "{}").is_plan());
}
