//! Dependencies on other plans.

use super::NONE;
use crate::analysis::{complete, other_plans};
use crate::model::{NewTask, Verb};
use crate::tests::fixture::{Fixture, file};

const AUTH: &str = "specs/001-auth/tasks.md";
const OPEN: &str = "- [x] T001 Users\n- [ ] T002 Sign in\n- [ ] T003 Sign out\n";

fn cart(text: &str, auth: &str) -> Fixture {
    file("specs/002-cart/tasks.md", text).with(AUTH, auth)
}

/// This plan's own T002 is done, so a dependency that is bound to it would be met.
fn waiting_for(dependency: &str, auth: &str) -> Fixture {
    cart(&format!("- [x] T001 A\n- [x] T002 B\n- [ ] T003 Keep (depends on {dependency})\n"), auth)
}

fn can_start(plan: &Fixture) -> bool {
    !plan.next().is_empty()
}

#[test]
fn a_task_waits_for_a_task_of_another_plan_however_that_is_named() {
    for name in [
        "001-auth T002",
        "001-auth/T002",
        "`001-auth` T002",
        "auth T002",
        "T002 from feature 001",
        "feature 001 T002",
        "T002 in 001-auth",
        "T001, 001-auth T002",
        "001-auth T001-T002",
        "specs/001-auth/tasks.md T002",
        "specs/001-auth/tasks.md#T002",
        "specs/001-auth/T002",
    ] {
        let plan = waiting_for(name, OPEN);
        assert_eq!((plan.next(), plan.findings()), (vec![], vec![]), "{name}");
        assert!(can_start(&waiting_for(name, &OPEN.replace("[ ] T002", "[x] T002"))), "{name}");
    }
    let reason = waiting_for("T002 from feature 001", OPEN).status().reason;
    assert!(reason.ends_with("waits for 001-auth/T002"), "{reason}");
}

#[test]
fn a_bare_id_beside_it_is_this_plans_where_that_can_be_meant() {
    let auth = OPEN.replace("[ ] T002", "[x] T002");
    assert!(!can_start(&waiting_for("001-auth T002, T003", &auth)));
    assert_eq!(waiting_for("001-auth T002, T003", &auth).findings(), NONE);
    assert!(can_start(&waiting_for("001-auth T001, T002", OPEN)));
    assert!(can_start(&waiting_for("002-cart T002", OPEN)));
}

#[test]
fn other_dialects_name_other_plans_too() {
    let lifecycle = |field: &str, auth: &str| {
        let text = format!("- [x] **1.1 A**\n- [ ] **1.2 B**\n  - **Depends on**: {field}\n");
        file("plans/cart/tasks.md", &text)
            .beside("prd.md", "")
            .with("plans/auth/tasks.md", auth)
            .with("plans/auth/prd.md", "")
    };
    for field in ["auth/1.1", "auth Task 1.1", "Task 1.1 of plan auth", "Task 1.1, the auth plan"] {
        assert!(!can_start(&lifecycle(field, "- [ ] **1.1 In**\n")), "{field}");
        assert!(can_start(&lifecycle(field, "- [x] **1.1 In**\n")), "{field}");
    }
    for prose in
        ["Task 1.1 (auth middleware)", "react-dom 18.2", "HTTP/1.1 support", "Task 1.1, 500-row data"]
    {
        let plan = lifecycle(prose, "- [ ] **1.1 In**\n");
        assert!(can_start(&plan) && plan.marked("unknown-dependency").is_empty(), "{prose}");
    }
    let change =
        file("openspec/changes/cart/tasks.md", "- [x] 1.1 A\n- [ ] 1.2 B (depends on add-auth 1.1)\n");
    assert!(!can_start(&change.with("openspec/changes/add-auth/tasks.md", "- [ ] 1.1 In\n")));
}

#[test]
fn a_whole_plan_waits_until_the_other_is_finished() {
    for line in [
        "Depends on: 001-auth",
        "**Depends on**: `001-auth` (its sessions)",
        "- **Depends on:** feature 001",
        "Depends on:\n\n- 001-auth",
        "Depends on: [sign-in](specs/001-auth/tasks.md)",
    ] {
        let text = format!("# Cart\n\n{line}\n\n- [ ] T001 Keep\n");
        assert_eq!(cart(&text, OPEN).next(), NONE, "{line}");
        assert!(cart(&text, OPEN).status().reason.starts_with("the whole plan waits for the plan 001-auth"));
        assert!(can_start(&cart(&text, "- [x] T001 Users\n- [ ] T002 Sign in (DEFERRED)\n")), "{line}");
    }
    for line in [
        "Depends on: none",
        "Depends on: better-sqlite3",
        "Depends on: PostgreSQL 15, the design review",
        "Depends on: spec.md, plan.md",
        "Depends on: the review, (2)01-auth",
    ] {
        let plan = cart(&format!("{line}\n\n- [ ] T001 Keep\n"), OPEN).beside("spec.md", "");
        assert!(can_start(&plan) && plan.findings().is_empty(), "{line}");
    }
}

#[test]
fn an_openspec_change_waits_for_what_its_settings_name_until_that_is_archived() {
    for settings in ["depends_on: [add-auth]\n", "dependsOn:\n  - add-auth\n"] {
        let change =
            || file("openspec/changes/cart/tasks.md", "- [ ] 1.1 A\n").beside(".openspec.yaml", settings);
        assert!(!can_start(&change().with("openspec/changes/add-auth/tasks.md", "- [ ] 1.1 In\n")));
        assert!(!can_start(&change().with("openspec/changes/add-auth/proposal.md", "")));
        let archived = "openspec/changes/archive/2026-03-01-add-auth/tasks.md";
        assert!(can_start(&change().with(archived, "- [ ] 1.1 In\n")));
        let unknown = change().looking_at("openspec/changes/cart/.openspec.yaml");
        assert_eq!(unknown.marked("unknown-dependency"), ["add-auth"]);
    }
}

#[test]
fn a_target_that_does_not_exist_is_a_finding_and_holds_the_task() {
    let slip = waiting_for("001-auht T002", OPEN);
    assert_eq!(slip.marked("unknown-dependency"), ["001-auht T002"]);
    assert!(!can_start(&slip));
    assert_eq!(
        waiting_for("T002 of the billing spec", OPEN).marked("unknown-dependency"),
        ["T002 of the billing"]
    );
    for own in ["T002 of this plan", "T002 from spec review", "T002 in the implementation plan"] {
        assert!(can_start(&waiting_for(own, OPEN)), "{own}");
    }
    assert_eq!(
        waiting_for("001-auth T009", OPEN).messages("unknown-dependency"),
        ["T003 depends on T009 of 001-auth, which has no such task; correct or remove the dependency"]
    );
    assert!(waiting_for("001-auht$0 T002", OPEN).after("Change to 001-auth").contains("on 001-auth T002"));
    assert_eq!(
        cart("Depends on: no-such-plan\n\n- [ ] T001 A\n", OPEN).marked("unknown-dependency"),
        ["no-such-plan"]
    );
    assert_eq!(cart("- [x] T001 A (depends on 009-gone T002)\n", OPEN).findings(), NONE);
}

#[test]
fn a_circle_through_plans_is_a_finding() {
    let whole = cart("Depends on: 001-auth\n\n- [ ] T001 A\n", "Depends on: 002-cart\n\n- [ ] T001 In\n");
    assert_eq!(
        whole.messages("circular-dependency"),
        [
            "Circular dependency: This plan → the plan 001-auth → the plan 002-cart; remove one of these dependencies"
        ]
    );
    let auth = "- [ ] T001 Users (depends on 002-cart T003)\n- [ ] T002 In (depends on T001)\n";
    assert_eq!(waiting_for("001-auth T002", auth).marked("circular-dependency"), ["001-auth T002"]);
    let no_circle = auth.replace("002-cart T003", "002-cart T001");
    assert_eq!(waiting_for("001-auth T002", &no_circle).findings(), NONE);
}

#[test]
fn hover_and_definition_follow_it() {
    let plan = waiting_for("001-auth T0$002", OPEN);
    let hover = plan.hover().unwrap();
    assert!(hover.contains("T002 Sign in") && hover.contains("**001-auth** · In build"), "{hover}");
    let offset = plan.text().rfind("T002").unwrap();
    let target = plan.cx(|cx| other_plans::definition(cx, offset)).unwrap();
    assert!(target.source.path.ends_with(AUTH));
    assert_eq!(target.span.start, OPEN.find("T002").unwrap());
}

#[test]
fn completion_offers_other_plans_and_then_their_tasks() {
    let labels = |text: &str| {
        let plan = cart(&format!("{text}\n\n- [ ] T009 Last\n"), OPEN);
        plan.cx(|cx| Vec::from_iter(complete::at(cx, text.len()).into_iter().map(|item| item.label)))
    };
    assert_eq!(labels("- [ ] T001 A (depends on 00"), ["001-auth"]);
    assert_eq!(labels("- [ ] T001 A (depends on 001-auth/"), ["T001", "T002", "T003"]);
    assert_eq!(labels("- [ ] T001 A (depends on 001-auth T00"), ["T001", "T002", "T003"]);
    assert_eq!(labels("Depends on: "), ["001-auth"]);
    assert_eq!(labels("Depends on: 001-auth"), NONE);
}

#[test]
fn renumbering_this_plan_leaves_the_other_plans_id_alone() {
    let plan = cart("- [ ] T002 A\n- [ ] T005 B (depends on 001-auth T002, T002)\n", OPEN);
    let renumbered = plan.plan_verb(Verb::Renumber).unwrap();
    assert_eq!(renumbered, "- [ ] T001 A\n- [ ] T002 B (depends on 001-auth T002, T001)\n");
}

#[test]
fn add_writes_a_dependency_on_another_plan_that_exists() {
    let add = |names: &[&str]| {
        let depends_on = names.iter().map(ToString::to_string).collect();
        let new = NewTask { title: "Pay".into(), depends_on, ..NewTask::default() };
        cart("- [ ] T001 A\n", OPEN).plan_verb(Verb::Add(new))
    };
    assert!(
        add(&["001-auth/T002", "T001"]).unwrap().ends_with("T002 Pay (depends on 001-auth/T002, T001)\n")
    );
    for wrong in ["001-auth/T009", "009-none/T001", "a/b", "001-auth/T002) [x"] {
        assert!(add(&[wrong]).is_err(), "{wrong}");
    }
}

#[test]
fn a_package_is_no_missing_plan_among_plans_without_numbers() {
    let change = |name: &str| {
        file("openspec/changes/cart/tasks.md", &format!("Depends on: {name}\n\n- [ ] 1.1 A\n"))
            .with("openspec/changes/user-accounts/tasks.md", "- [ ] 1.1 In\n")
    };
    for package in ["react-router", "`better-sqlite3`", "date-fns, create-react-app"] {
        assert!(can_start(&change(package)) && change(package).findings().is_empty(), "{package}");
    }
    for missing in ["add-search", "user-acounts", "2026-03-01-search", "search-plan"] {
        assert_eq!(change(missing).marked("unknown-dependency"), [missing]);
    }
    assert_eq!(change("the change full-text").marked("unknown-dependency"), ["full-text"]);
    assert!(!can_start(&change("user-accounts")));
}
