//! `show`, `list` and what `status` says of items.

use indoc::indoc;
use serde_json::json;

use crate::support::{Project, each};

const PRD: &str = "# Search\n\n- **FR-1**: Notes are indexed on save.\n- **FR-2**: Results are ranked.\n";
const TRACKER: &str = indoc! {"
    ## Progress
    - [ ] Retry uploads
    - [ ] Rotate the keys
    - [BLOCKED:P1:external] Publish the app
      - **Blocked**: no store account
    - [x] Log errors
"};

fn plan(tasks: &str) -> Project {
    Project::new(&[("plans/search/prd.md", PRD), ("plans/search/tasks.md", tasks)])
}

#[test]
fn show_gives_all_that_a_task_needs() {
    let tasks = indoc! {"
        ## Phase 1
        - [ ] **Add the table** `[P0]`
        - [ ] **Index notes** `[P1]` in `src/index.rs`
          - **Depends on**: Task 1.1
          - **Requirements**: FR-1
          - **Acceptance Criteria**:
            - [x] A saved note is found
            - [ ] A deleted note is not
    "};
    let shown = plan(tasks).run("show 1.2 --format json").exits(0).json();
    assert_eq!(
        shown["criteria"],
        json!([
            { "line": 7, "text": "A saved note is found", "done": true },
            { "line": 8, "text": "A deleted note is not", "done": false },
        ])
    );
    let table = json!({
        "path": "plans/search/tasks.md", "line": 2, "id": "1.1", "title": "Add the table", "priority": "P0",
        "handle": "task-c20714dd", "state": "open", "owner": null, "note": null,
    });
    assert_eq!(shown["depends_on"], json!([table]));
    assert_eq!(shown["requirements"], json!([{ "label": "FR-1", "text": "Notes are indexed on save." }]));
    assert_eq!(shown["files"], json!(["src/index.rs"]));
    assert_eq!(shown["obstacle"], "It waits for 1.1 “Add the table”");
    let saved_on_windows = plan(&format!("\u{feff}{}", tasks.replace('\n', "\r\n")));
    assert_eq!(saved_on_windows.run("show 1.2 --format json").json(), shown);
}

#[test]
fn next_and_show_stay_under_two_kilobytes_in_a_plan_of_any_size() {
    let mut tasks = String::from("## Phase 1\n");
    for number in 1..=1000 {
        let mark = if number < 900 { 'x' } else { ' ' };
        tasks += &indoc::formatdoc! {"
            - [{mark}] **Index the notes of kind {number}** `[P1]` `[M]`
              - **Depends on**: All prior tasks
              - **Requirements**: FR-1, FR-2
              - **Acceptance Criteria**:
                - [{mark}] A saved note is found by `src/index.rs`
                - [{mark}] A deleted note is not found any more
        "};
    }
    let project = plan(&tasks);
    for format in ["text", "json"] {
        let next = project.run(&format!("next --limit 1 --format {format}")).exits(0).out;
        assert!(next.contains("kind 900"), "{next}");
        for id in ["1.900", "1.1000"] {
            let shown = project.run(&format!("show {id} --format {format}")).exits(0).out;
            assert!(shown.contains("Results are ranked") && next.len() + shown.len() < 2000, "{shown}");
        }
    }
    assert_eq!(project.run("show 1.900 --format json").json()["more_dependencies"], 899);
}

#[test]
fn list_goes_by_state_and_owner_and_its_lines_are_items() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    project.run("start uploads --as ann").exits(0);
    project.run("claim keys").exits(0);
    let titles = |flags: &str| {
        let list = project.run(&format!("list --format json {flags}")).exits(0).json();
        each(&list["items"], "title").join(", ")
    };
    assert_eq!(titles("--state active"), "Retry uploads, Rotate the keys");
    assert_eq!(titles("--state blocked,done"), "Publish the app, Log errors");
    assert_eq!(titles("--owner ann"), "Retry uploads");
    assert_eq!(titles("--mine"), "Rotate the keys");
    let line = project.run("list --state blocked").out;
    assert_eq!(line, "fix_plan.md:4  P1 Publish the app  (blocked: no store account)\n");
    assert_eq!(project.run(&format!("show '{line}' --format json")).json()["item"]["line"], 4);
}

#[test]
fn parked_work_is_listed_as_blocked_or_skipped_with_its_reason() {
    let tasks = indoc! {"
        ## Phase 1: Setup
        - [ ] T001 Call the bank (BLOCKED - no key)
        - [ ] T002 ~~Send a fax~~
        - [ ] T003 Draw the basket

        ## Deferred
        - [ ] T004 Take coupons
    "};
    let project = Project::new(&[("specs/001-cart/spec.md", "# Cart\n"), ("specs/001-cart/tasks.md", tasks)]);
    let list = project.run("list --format json").exits(0).json();
    assert_eq!(each(&list["items"], "state"), ["blocked", "skipped", "open", "blocked"]);
    assert_eq!(each(&list["items"], "note"), ["no key", "struck through", "-", "its section is deferred"]);
    project.run("unblock T001").exits(0);
    assert!(project.read("specs/001-cart/tasks.md").contains("- [ ] T001 Call the bank\n"));
}

#[test]
fn status_says_who_holds_what_and_why_work_is_blocked() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    project.run("claim uploads --as ann").exits(0);
    let text = project.run("status").out;
    assert!(text.contains("In progress\n  Retry uploads (ann"), "{text}");
    assert!(text.contains("“Publish the app” is blocked (no store account)"), "{text}");
}

#[test]
fn the_step_that_status_names_can_be_run() {
    let project = Project::demo();
    let status = project.run("status --format json").json();
    assert_eq!(each(&status["plans"], "next"), ["fix-plan move", "tasks-to-code"]);
    assert!(!project.run("status").out.contains("fix-plan move"));
    for command in each(&status["plans"], "command") {
        project.run(command.strip_prefix("planls ").unwrap()).exits(0);
    }
    assert!(project.run("status --format json").json()["plans"][0]["next"].is_null());
}

#[test]
fn unblock_reopens_only_what_is_blocked() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    assert!(project.run("unblock errors").exits(1).err.contains("is done, not blocked"));
    assert_eq!(project.read("fix_plan.md"), TRACKER);
    project.run("unblock Publish").exits(0);
    assert!(project.read("fix_plan.md").contains("- [ ] Publish the app"));
}

#[test]
fn an_unfinished_plan_of_any_dialect_can_lie_idle() {
    let project = Project::new(&[("a/fix_plan.md", "- [ ] Retry\n"), ("b/fix_plan.md", "- [x] Log\n")]);
    project.import_history(&[&[("a/fix_plan.md", "- [ ] Retry\n"), ("b/fix_plan.md", "- [x] Log\n")]]);
    project.write("main.rs", "");
    project.commit();
    let status = project.run("status --format json").json();
    let is_idle = |plan: usize| status["plans"][plan]["notes"].to_string().contains("has not changed for");
    assert!(is_idle(0) && !is_idle(1), "{status}");
}
