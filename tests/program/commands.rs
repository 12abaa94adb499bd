//! The commands that report on plans, create them and take an item through its states.

use std::time::Duration;

use indoc::{formatdoc, indoc};
use serde_json::json;

use crate::support::{NO_FINDINGS, Project, assert_contains, each};

const TASKS: &str = "plans/note-search/tasks.md";

/// The demo, with a plan of three more systems and one that can't be read.
fn mixed_project() -> Project {
    let project = Project::demo();
    project.run("new 'Trim tags' --dialect ac").exits(0);
    project.run("new 'Trim tags' --dialect turbo").exits(0);
    let roadmap = json!({
        "version": 1,
        "projectStatus": "active",
        "lastUpdated": "",
        "tasks": [{ "id": "FEAT-01", "phase": "core", "title": "Trim", "status": "pending" }],
    });
    project.write(".architext/global/roadmap.json", roadmap.to_string());
    project.write(".turbo/plans/broken.md", "---\nstatus: [\n---\n");
    project
}

#[test]
fn status_gives_one_table_and_one_recommendation_for_all_systems() {
    let project = mixed_project();
    let status = project.run("status --format json").exits(0).json();
    let plans = &status["plans"];
    assert_eq!(each(plans, "dialect"), ["ac", "architext", "turbo", "turbo", "fix-plan", "lifecycle"]);
    let next_steps = [
        "/ac:plan",
        "/archi.plan FEAT-01",
        "-",
        "/implement-plan trim-tags",
        "fix-plan move",
        "tasks-to-code",
    ];
    assert_eq!(each(plans, "next"), next_steps);
    assert_eq!(status["recommended"], "plans/note-search");
    let counts = json!({
        "total": 4,
        "completed": 1,
        "in_progress": 0,
        "blocked": 0,
        "skipped": 0,
        "not_started": 3,
        "unknown": 0,
    });
    assert_eq!(plans[5]["counts"], counts);

    let table = project.run("status").out;
    assert_eq!(table.matches("Stage").count(), 1);
    assert_eq!(table.matches("\nContinue ").count(), 1);
}

#[test]
fn next_and_reconcile_find_their_plans_among_all_systems() {
    let project = mixed_project();
    let next = project.run("next --format json").json();
    assert_eq!(each(&next["items"], "id"), ["1.2", "-", "-", "-", "FEAT-01"]);
    let verdict = project.run("reconcile FEAT-01 --mode target_active").exits(0).json();
    assert_eq!(verdict["conclusion"], "needs_plan");
}

#[test]
fn a_blocked_recommendation_also_names_the_best_plan_that_is_not() {
    let project =
        Project::new(&[("plans/a/prd.md", ""), ("plans/a/tasks.md", "- [!] x\n"), ("plans/b/prd.md", "")]);
    project.create_folder("plans/c");
    let status = project.run("status --format json").json();
    assert_eq!(status["recommended"], "plans/a");
    assert_eq!(status["meanwhile"], "plans/b");
    assert_eq!(status["plans"][2]["stage"], "Empty");
}

#[test]
fn an_empty_turbo_folder_suggests_its_first_step() {
    let project = Project::new(&[]);
    assert!(!project.run("status").out.contains("/turboplan"));
    project.create_folder(".turbo");
    project.run("status").prints("/turboplan");
}

#[test]
fn turbo_plans_go_by_the_newest_and_by_slug() {
    let project = Project::new(&[
        (".turbo/plans/a.md", "---\nstatus: ready\n---\n"),
        (".turbo/plans/b.md", "---\nstatus: draft\n---\n"),
        (".turbo/plans/c.md", "---\nstatus: done\n---\n"),
    ]);
    project.set_age(".turbo/plans/a.md", Duration::from_mins(2));
    project.set_age(".turbo/plans/b.md", Duration::from_mins(1));
    assert_eq!(project.run("status --format json").json()["recommended"], ".turbo/plans/b.md");

    let by_slug = project.run("status a --format json").json();
    assert_eq!(each(&by_slug["plans"], "stage"), ["Ready"]);

    project.run("set status done --file .turbo/plans/a.md").exits(0);
    assert_eq!(project.read(".turbo/plans/a.md"), "---\nstatus: done\n---\n");
}

#[test]
fn a_skeleton_has_only_placeholders_and_never_overwrites() {
    const NEW: &str = "new 'Add a retry to the Redis cache <!--\n- [x] b' --dialect";
    let project = Project::new(&[(".gitignore", "target")]);
    project.commit();
    let create = |dialect: &str| {
        let printed = project.run(&format!("{NEW} {dialect}")).exits(0).out;
        assert!(project.root.join(printed.trim()).is_file(), "{printed}");
        printed
    };

    create("ac");
    assert!(project.root.join(".ac/plans/redis-cache-add-retry/evidence").is_dir());
    assert_eq!(create("ac"), ".ac/plans/redis-cache-add-retry-2/plan.md\n");
    create("turbo");
    assert_eq!(create("turbo"), ".turbo/plans/add-a-retry-to-the-redis-cache-x-b-2.md\n");
    create("lifecycle");
    create("lifecycle");
    create("fix-plan");
    project.run(&format!("{NEW} fix-plan")).exits(1);

    assert_eq!(project.read(".gitignore"), "target\n.ac/\n");
    let findings = project.check("");
    assert!(!findings.is_empty());
    for finding in findings {
        assert!(finding.ends_with(" placeholder"), "{finding}");
    }
}

#[test]
fn a_task_goes_through_its_states() {
    let project = Project::demo();
    let run = |line: &str| project.run(&format!("{line} --file {TASKS} --format json"));
    let claimed = json!({
        "outcome": "claimed",
        "changed": true,
        "item": { "path": TASKS, "line": 12, "id": "1.2", "title": "Index notes on save", "priority": "P0",
            "handle": "task-d357ca75", "state": "active", "owner": null, "note": null },
    });
    assert_eq!(run("claim --next").json(), claimed);

    run("claim 1.2").exits(1).complains("already in progress");
    run("claim --next").exits(1).complains("nothing can start");
    run("done 'index NOTES'").exits(1).complains("--all");
    run("block 1.3").exits(1).complains("--note");

    for line in [
        "release 1.2",
        "done 1.2 --all",
        "block 1.3 --note 'No data' --priority P2",
        "skip 2.1 --note Later",
        "reopen 2.1",
        "priority 2.1 P0",
        "set effort L --item 2.1",
    ] {
        assert_eq!(run(line).exits(0).json()["changed"], true, "{line}");
    }
    let text = project.read(TASKS);
    assert_contains(&text, "(2/3 tasks");
    assert_contains(&text, "- [!] **Rank the results** `[P2]`");
    assert_contains(&text, "  - **Blocked**: No data\n");
    assert_contains(&text, "- [ ] **Show the matching line** `[P0]` `[L]`");
    assert_eq!(run("done 1.2").json()["changed"], false);
}

#[test]
fn an_ambiguous_item_lists_the_candidates_and_changes_nothing() {
    let text = indoc! {"
        - [ ] Fix login
        - [ ] Fix logout
        - [x] Fix login page
    "};
    let project = Project::new(&[("fix_plan.md", text)]);
    let refusal = project.run("done 'fix log'").exits(1).err;
    assert!(refusal.ends_with(":1  “Fix login”\n  :2  “Fix logout”\n"), "{refusal}");
    project.run("claim logout --dry-run").prints("\n+- [ ] [CLAIMED:me:");
    project.run("done nothing").exits(1);
    project.run("claim logout --as 'a]b'").exits(2);
    assert_eq!(project.read("fix_plan.md"), text);
}

#[test]
fn a_tracker_item_from_add_to_completed() {
    let project = Project::new(&[]);
    let line_after = |command: &str| {
        let report = project.run(&format!("{command} --format json")).exits(0).json();
        report["item"]["line"].as_u64().unwrap()
    };
    project.run("new Work --dialect fix-plan").exits(0);

    let title_with_markup = "[x] Retry\n- [ ] more [CLAIMED:a:2026-03-02T09:15]";
    assert_eq!(line_after(&format!("add '{title_with_markup}' --why '- it fails' --how Retry")), 5);
    assert_eq!(project.read("fix_plan.md").lines().count(), 9);
    project.run("draft Queue --defer-reason Low --resume-trigger High --deliverable plan").exits(0);
    assert_eq!(project.check(""), NO_FINDINGS);

    project.run("claim --next --as ann").exits(0);
    project.run("claim Retry").exits(1).complains("claimed by ann until");
    project.run("claim Retry --take-from ann").exits(0);

    assert_eq!(line_after("done Retry --one-line"), 16);
    assert_eq!(line_after("reopen Queue"), 5);
    let graph = project.run("graph").out;
    assert!(graph.starts_with("graph TD\n    t1[\"Queue (open)\"]:::open\n"), "{graph}");
}

#[test]
fn an_edit_that_ends_a_loop_warns() {
    let project = Project::new(&[(".ralph/fix_plan.md", "- [x] a\n- [ ] b\n- [ ] c\n")]);
    assert_eq!(project.run("block b").exits(0).err, "");
    project.run("block c").exits(0).complains("ends a running Ralph loop");
}

fn pointer_to(path: &str) -> String {
    formatdoc! {"
        # Fix

        ## Progress

        <!-- The items live in `{path}` -->
    "}
}

#[test]
fn pointers_are_followed_within_the_repository_and_never_in_a_circle() {
    let project = Project::new(&[
        ("repo/fix_plan.md", &pointer_to("docs/work.md")),
        ("repo/docs/work.md", "## Anything\n- [ ] a\n"),
        ("outside.md", "- [ ] b\n"),
    ]);
    project.create_folder("repo/.git");
    let next = project.run("next --format json").json();
    assert_eq!(each(&next["items"], "path"), ["repo/docs/work.md"]);
    project.run("done a").exits(0);
    assert_contains(&project.read("repo/docs/work.md"), "- [x] a");

    project.write("repo/docs/work.md", pointer_to("../fix_plan.md"));
    project.run("tidy").exits(2).complains("circle");
    project.write("repo/docs/work.md", pointer_to("../../outside.md"));
    project.run("tidy").exits(2).complains("outside the repository");
}

const PIPED_PLAN: &str = indoc! {"
    ## Phase 1
    - [x] A
    - [-] B
    - [ ] C
      - **Depends on**: Task 1.9
"};

#[test]
fn metrics_reads_standard_input() {
    let project = Project::new(&[]);
    let metrics = project.run_with_input("metrics --compact", PIPED_PLAN).exits(0);
    assert_eq!(metrics.out.lines().count(), 1);
    assert_eq!(metrics.json()["completion_rate_pct"], json!(50.0));
    project.run("metrics absent.md").exits(2);
}

#[test]
fn validate_reads_standard_input() {
    let project = Project::new(&[]);
    let report = project.run_with_input("validate -", PIPED_PLAN).exits(1).json();
    let types = [
        "missing-requirements",
        "missing-requirements",
        "skipped-missing-note",
        "missing-requirements",
        "unknown-dependency",
    ];
    assert_eq!(each(&report["findings"], "type"), types);
    assert_eq!(report["source"], "<stdin>");
    assert_eq!(report["findings"][4]["depends_on"], "1.9");

    let strict = project.run_with_input("validate --strict --format text", "- [ ] A\n");
    strict.exits(1).prints("warning[missing-requirements]");
}

#[test]
fn explain_lists_the_rules_and_describes_one() {
    let project = Project::new(&[]);
    project.run("explain").prints("stale-claim");
    project.run("explain stale-claim").prints("claim-ttl");
    project.run("explain stale-clam").exits(2).complains("did you mean stale-claim");
}

#[test]
fn completions_know_the_flags() {
    Project::new(&[]).run("completions bash").exits(0).prints("--take-from");
}
