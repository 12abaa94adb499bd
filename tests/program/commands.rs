use serde_json::json;

use crate::support::{Project, each};

const TASKS: &str = "plans/note-search/tasks.md";

#[test]
fn status_gives_one_table_and_one_recommendation_for_all_systems() {
    let project = Project::demo();
    for dialect in ["ac", "turbo"] {
        project.run(&format!("new 'Trim tags' --dialect {dialect}")).exits(0);
    }
    let task = json!({ "id": "FEAT-01", "phase": "core", "title": "Trim", "status": "pending" });
    project.write(
        ".architext/global/roadmap.json",
        json!({ "version": 1, "projectStatus": "active", "lastUpdated": "", "tasks": [task] }).to_string(),
    );
    project.write(".turbo/plans/broken.md", "---\nstatus: [\n---\n");
    let status = project.run("status --format json").exits(0).json();
    assert_eq!(
        each(&status["plans"], "dialect"),
        ["ac", "architext", "turbo", "turbo", "fix-plan", "lifecycle"]
    );
    assert_eq!(
        each(&status["plans"], "next"),
        [
            "/ac:plan",
            "/archi.plan FEAT-01",
            "-",
            "/implement-plan trim-tags",
            "fix-plan move",
            "tasks-to-code"
        ]
    );
    assert_eq!(status["recommended"], "plans/note-search");
    assert_eq!(
        status["plans"][5]["counts"],
        json!({ "total": 4, "completed": 1, "in_progress": 0, "blocked": 0, "skipped": 0, "not_started": 3, "unknown": 0 })
    );
    let text = project.run("status").out;
    assert_eq!((text.matches("Stage").count(), text.matches("Continue:").count()), (1, 1));
    assert_eq!(
        project.run("reconcile FEAT-01 --mode target_active").exits(0).json()["conclusion"],
        "needs_plan"
    );
    assert_eq!(
        each(&project.run("next --format json").json()["items"], "id"),
        ["1.2", "-", "-", "-", "FEAT-01"]
    );
}

#[test]
fn a_blocked_recommendation_also_names_the_best_plan_that_is_not() {
    let project =
        Project::new(&[("plans/a/prd.md", ""), ("plans/a/tasks.md", "- [!] x\n"), ("plans/b/prd.md", "")]);
    std::fs::create_dir(project.root.join("plans/c")).unwrap();
    let status = project.run("status --format json").json();
    assert_eq!(
        [&status["recommended"], &status["meanwhile"], &status["plans"][2]["stage"]],
        ["plans/a", "plans/b", "Empty"]
    );
}

#[test]
fn turbo_plans_go_by_the_newest_and_by_slug() {
    let project = Project::new(&[]);
    assert!(!project.run("status").out.contains("/turboplan"));
    std::fs::create_dir(project.root.join(".turbo")).unwrap();
    assert!(project.run("status").out.contains("/turboplan"));
    for (age, (slug, status)) in [("c", "done"), ("b", "draft"), ("a", "ready")].into_iter().enumerate() {
        let path = format!(".turbo/plans/{slug}.md");
        project.write(&path, format!("---\nstatus: {status}\n---\n"));
        let modified = std::time::SystemTime::now() - std::time::Duration::from_secs(60 * age as u64);
        std::fs::File::options()
            .write(true)
            .open(project.root.join(path))
            .unwrap()
            .set_modified(modified)
            .unwrap();
    }
    assert_eq!(project.run("status --format json").json()["recommended"], ".turbo/plans/b.md");
    assert_eq!(each(&project.run("status a --format json").json()["plans"], "stage"), ["Ready"]);
    project.run("set status done --file .turbo/plans/a.md").exits(0);
    assert_eq!(project.read(".turbo/plans/a.md"), "---\nstatus: done\n---\n");
}

#[test]
fn a_skeleton_has_only_placeholders_and_never_overwrites() {
    let project = Project::new(&[(".gitignore", "target")]);
    project.commit();
    let new = |dialect: &str| {
        project.run(&format!("new 'Add a retry to the Redis cache <!--\n- [x] b' --dialect {dialect}"))
    };
    let paths = ["ac", "ac", "turbo", "turbo", "lifecycle", "lifecycle", "fix-plan"]
        .map(|dialect| new(dialect).exits(0).out);
    assert_eq!(paths[1], ".ac/plans/redis-cache-add-retry-2/plan.md\n");
    assert_eq!(paths[3], ".turbo/plans/add-a-retry-to-the-redis-cache-x-b-2.md\n");
    assert!(
        paths.iter().all(|path| project.root.join(path.trim()).is_file())
            && project.root.join(".ac/plans/redis-cache-add-retry/evidence").is_dir()
    );
    new("fix-plan").exits(1);
    assert_eq!(project.read(".gitignore"), "target\n.ac/\n");
    let findings = project.check("");
    assert!(
        !findings.is_empty() && findings.iter().all(|finding| finding.ends_with(" placeholder")),
        "{findings:?}"
    );
}

#[test]
fn a_task_goes_through_its_states() {
    let project = Project::demo();
    let run = |line: &str| project.run(&format!("{line} --file {TASKS} --format json"));
    let item =
        json!({ "path": TASKS, "line": 12, "id": "1.2", "title": "Index notes on save", "priority": "P0" });
    assert_eq!(run("claim --next").json(), json!({ "changed": true, "item": item }));
    assert!(
        run("claim 1.2").exits(1).err.contains("already in progress")
            && run("claim --next").exits(1).err.contains("nothing can start")
    );
    assert!(
        run("done 'index NOTES'").exits(1).err.contains("--all")
            && run("block 1.3").exits(1).err.contains("--note")
    );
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
    let parts = [
        "(2/3 tasks",
        "- [!] **Rank the results** `[P2]`",
        "  - **Blocked**: No data\n",
        "- [ ] **Show the matching line** `[P0]` `[L]`",
    ];
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(run("done 1.2").json()["changed"], false);
}

#[test]
fn an_ambiguous_item_lists_the_candidates_and_changes_nothing() {
    let text = "- [ ] Fix login\n- [ ] Fix logout\n- [x] Fix login page\n";
    let project = Project::new(&[("fix_plan.md", text)]);
    assert!(project.run("done 'fix log'").exits(1).err.ends_with(":1  “Fix login”\n  :2  “Fix logout”\n"));
    assert!(project.run("claim logout --dry-run").out.contains("\n+- [ ] [CLAIMED:me:"));
    project.run("done nothing").exits(1);
    project.run("claim logout --as 'a]b'").exits(2);
    assert_eq!(project.read("fix_plan.md"), text);
}

#[test]
fn a_tracker_item_from_add_to_completed() {
    let project = Project::new(&[]);
    project.run("new Work --dialect fix-plan").exits(0);
    let added = project.run("add '[x] Retry\n- [ ] more [CLAIMED:a:2026-03-02T09:15]' --why '- it fails' --how Retry --format json").exits(0).json();
    assert_eq!((&added["item"]["line"], project.read("fix_plan.md").lines().count()), (&json!(5), 9));
    project.run("draft Queue --defer-reason Low --resume-trigger High --deliverable plan").exits(0);
    assert_eq!(project.check(""), [""; 0]);
    project.run("claim --next --as ann").exits(0);
    assert!(project.run("claim Retry").exits(1).err.contains("claimed by ann until"));
    project.run("claim Retry --take-from ann").exits(0);
    assert_eq!(project.run("done Retry --one-line --format json").json()["item"]["line"], 16);
    assert_eq!(project.run("reopen Queue --format json").json()["item"]["line"], 5);
    assert!(project.run("graph").out.starts_with("graph TD\n    t1[\"Queue (open)\"]:::open\n"));
}

#[test]
fn an_edit_that_ends_a_loop_warns() {
    let project = Project::new(&[(".ralph/fix_plan.md", "- [x] a\n- [ ] b\n- [ ] c\n")]);
    assert_eq!(project.run("block b").exits(0).err, "");
    assert!(project.run("block c").exits(0).err.contains("ends a running Ralph loop"));
}

#[test]
fn pointers_are_followed_within_the_repository_and_never_in_a_circle() {
    let pointer = |to: &str| format!("# Fix\n\n## Progress\n\n<!-- The items live in `{to}` -->\n");
    let project = Project::new(&[
        ("repo/fix_plan.md", &pointer("docs/work.md")),
        ("repo/docs/work.md", "## Anything\n- [ ] a\n"),
        ("outside.md", "- [ ] b\n"),
    ]);
    std::fs::create_dir(project.root.join("repo/.git")).unwrap();
    assert_eq!(each(&project.run("next --format json").json()["items"], "path"), ["repo/docs/work.md"]);
    project.run("done a").exits(0);
    assert!(project.read("repo/docs/work.md").contains("- [x] a"));
    for (target, refusal) in [("../fix_plan.md", "circle"), ("../../outside.md", "outside the repository")] {
        project.write("repo/docs/work.md", pointer(target));
        assert!(project.run("tidy").exits(2).err.contains(refusal), "{target}");
    }
}

#[test]
fn the_scripts_read_standard_input() {
    let (project, text) =
        (Project::new(&[]), "## Phase 1\n- [x] A\n- [-] B\n- [ ] C\n  - **Depends on**: Task 1.9\n");
    let metrics = project.run_with_input("metrics --compact", text).exits(0);
    assert_eq!((metrics.out.lines().count(), &metrics.json()["completion_rate_pct"]), (1, &json!(50.0)));
    let validated = project.run_with_input("validate -", text).exits(1).json();
    assert_eq!(
        each(&validated["findings"], "type"),
        [
            "missing-requirements",
            "missing-requirements",
            "skipped-missing-note",
            "missing-requirements",
            "unknown-dependency"
        ]
    );
    assert_eq!([&validated["source"], &validated["findings"][4]["depends_on"]], ["<stdin>", "1.9"]);
    assert!(
        project
            .run_with_input("validate --strict --format text", "- [ ] A\n")
            .exits(1)
            .out
            .contains("warning[missing-requirements]")
    );
    project.run("metrics absent.md").exits(2);
}

#[test]
fn explain_and_completions() {
    let project = Project::new(&[]);
    assert!(
        project.run("explain").out.contains("stale-claim")
            && project.run("explain stale-claim").out.contains("claim-ttl")
    );
    assert!(project.run("explain stale-clam").exits(2).err.contains("did you mean stale-claim"));
    assert!(project.run("completions bash").exits(0).out.contains("--take-from"));
}
