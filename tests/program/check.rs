use serde_json::json;

use crate::support::{Project, Run, each};

const FAULTY: &str = "- [?] a\n";

#[test]
fn findings_as_json_count_characters_from_one() {
    let project = Project::new(&[
        ("tasks.md", "\u{feff}-[ ] 😀\r\n"),
        ("fix_plan.md", "- [ ] [BLOCKED:P1:external] é [CLAIMED:a:2026-03-02T09:15]\n"),
    ]);
    let findings = project.run("check --format json").exits(1).json()["findings"].take();
    assert_eq!([&findings[1]["column"], &findings[1]["end_column"]], [31, 59]);
    let message = "`-[ ]` is not a box to Markdown; write `- [ ]`";
    let expected = json!({ "path": "tasks.md", "line": 1, "column": 1, "end_line": 1, "end_column": 5, "rule": "malformed-marker", "severity": "warning", "message": message, "fixable": true });
    assert_eq!(findings[2], expected);
}

#[test]
fn exit_codes_and_the_excerpt() {
    let project = Project::new(&[("tasks.md", FAULTY)]);
    assert!(project.run("check").exits(0).out.contains(" --> tasks.md:1:3\n  |\n1 | - [?] a\n  |   ^^^"));
    project.run("check --strict").exits(1);
    project.run("check --no-such-flag").exits(2);
    assert!(project.run("check tasks.md absent.md").exits(2).out.contains("unknown-status-marker"));
}

#[test]
fn fix_writes_only_the_safe_fixes() {
    let project = Project::new(&[("tasks.md", "\u{feff}-[x] a\r\n- [?] b")]);
    assert!(project.run("check --fix --dry-run").out.contains("+\u{feff}- [x] a\r\n"));
    assert!(project.read("tasks.md").contains("-[x]"));
    assert_eq!(project.check("--fix"), ["tasks.md:2 unknown-status-marker"]);
    assert_eq!((project.read("tasks.md").as_str(), project.files().len()), ("\u{feff}- [x] a\r\n- [?] b", 1));
}

#[test]
fn a_walk_honours_ignores_but_finds_the_plan_folders() {
    let found =
        [".kiro/specs/k/tasks.md", ".ralph/fix_plan.md", "fix_plan.md", "plans/p/tasks.md", "src/TASKS.md"];
    let passed_over =
        ["vendor/fix_plan.md", "plans/archive/old/tasks.md", ".bak/fix_plan.md", "src/notes.md"];
    let project = Project::new(&[(".gitignore", ".ralph\n.kiro/\nplans/\nfix_plan.md\nvendor\n")]);
    for path in found.iter().chain(&passed_over) {
        project.write(path, FAULTY);
    }
    assert_eq!(project.check(""), found.map(|path| format!("{path}:1 unknown-status-marker")));
    assert_eq!(project.check("vendor plans/archive .bak src/notes.md").len(), 3);
}

#[test]
fn the_nearest_ignore_rule_wins_and_rules_from_above_count() {
    let project = Project::new(&[
        (".git/info/exclude", "excluded\n"),
        (".gitignore", "build\n/a/anchored\nwanted\n"),
        (".ignore", "!wanted\n"),
        ("a/b/.gitignore", "!build\n"),
    ]);
    for folder in ["a/anchored", "a/b/build", "a/build", "a/excluded", "a/wanted"] {
        project.write(&format!("{folder}/tasks.md"), FAULTY);
    }
    let found = ["a/b/build", "a/wanted"].map(|folder| format!("{folder}/tasks.md:1 unknown-status-marker"));
    assert_eq!(project.check(""), found);
    assert_eq!(project.check("a"), found);
}

#[test]
fn the_configuration() {
    let config = "claim-ttl = 100000\nexclude = [\"old\"]\n[rules]\nunknown-status-marker = \"error\"\nmalformed-marker = \"off\"\n[dialects]\n\"docs/*.md\" = \"checklist\"\n";
    let claimed = "-[ ] [CLAIMED:a:2026-01-01T00:00] a\n";
    let project = Project::new(&[
        ("planls.toml", config),
        ("old/a/tasks.md", FAULTY),
        ("docs/todo.md", FAULTY),
        ("sub/fix_plan.md", claimed),
    ]);
    assert_eq!(project.check(""), ["docs/todo.md:1 unknown-status-marker"]);
    project.run("check").exits(1);
    assert_eq!(project.check("sub --claim-ttl 0.001"), ["sub/fix_plan.md:1 stale-claim"]);
    for (broken, names) in [
        ("claim_ttl = 1", "claim_ttl"),
        ("claim-ttl = -1", "above 0"),
        ("[rules]\nstale-clam = \"off\"", "did you mean stale-claim"),
        ("exclude = [\"[\"]", "glob"),
    ] {
        project.write("planls.toml", broken);
        assert!(project.run("check").exits(2).err.contains(names), "{broken}");
    }
}

#[test]
fn annotations_and_sarif_keep_a_title_as_text() {
    let project = Project::new(&[("a,b c/fix_plan.md", "## Progress\n- [ ] 100%0A::error::[x](y) {0}\n")]);
    let annotation = project.run("check --format github").out;
    assert!(
        annotation.starts_with("::warning file=a%2Cb c/fix_plan.md,line=2,endLine=2,col=7,")
            && annotation.contains("100%250A")
            && annotation.lines().count() == 1
    );
    let result = project.run("check --format sarif").json()["runs"][0]["results"][0].take();
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%2Cb%20c/fix_plan.md"
    );
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[x\](y) {{0}}"));
}

#[test]
fn annotations_and_sarif_name_files_from_the_repository_root() {
    let project = Project::new(&[("app/docs/tasks.md", FAULTY)]);
    project.commit();
    let in_app =
        |line: &str| Run::from(project.command(line).current_dir(project.root.join("app")).output().unwrap());
    assert!(in_app("check --format github").out.starts_with("::warning file=app/docs/tasks.md,"));
    let run = in_app("check --format sarif").json()["runs"][0].take();
    assert_eq!(
        each(&run["results"], "locations/0/physicalLocation/artifactLocation/uri"),
        ["app/docs/tasks.md"]
    );
    let help = each(&run["tool"]["driver"]["rules"], "help/text");
    assert!(help[0].ends_with("`planls explain unknown-status-marker` has an example."), "{help:?}");
    assert_eq!(in_app("check --format json").json()["findings"][0]["path"], "docs/tasks.md");
}

#[test]
fn the_hook_speaks_only_about_faults_in_a_plan() {
    let project = Project::new(&[
        ("sub/tasks.md", FAULTY),
        ("sub/fix_plan.md", "- [BLOCKED] only a note\n"),
        ("sub/README.md", FAULTY),
    ]);
    let hook = |file: &str| {
        project.run_with_input("hook", &json!({ "cwd": project.root.join("sub"), "tool_name": "Edit", "tool_input": { "file_path": file } }).to_string())
    };
    assert!(hook("tasks.md").exits(2).err.contains("unknown-status-marker"));
    for quiet in ["fix_plan.md", "README.md", "gone/tasks.md", "main.rs"] {
        let run = hook(quiet).exits(0);
        assert_eq!(run.out + &run.err, "");
    }
    project.run_with_input("hook", "not JSON").exits(1);
}

#[test]
fn git_is_asked_only_inside_a_repository() {
    let project = Project::new(&[
        ("deep/src/a.rs", ""),
        ("fix_plan.md", "## Progress\n- [BLOCKED:P1:selfable] 4f9c2e1 in `src/b.rs`\n"),
    ]);
    assert_eq!(project.check(""), [""; 0]);
    project.commit();
    assert_eq!(project.check(""), ["fix_plan.md:2 unknown-commit", "fix_plan.md:2 missing-path"]);
    project.write(
        "fix_plan.md",
        format!(
            "## Progress\n- [BLOCKED:P1:selfable] commit {} in `src/a.rs`\n",
            &project.git("rev-parse HEAD")[..9]
        ),
    );
    assert_eq!(project.check(""), [""; 0]);
}

#[test]
fn a_plan_is_idle_only_while_other_commits_land() {
    let project = Project::new(&[("plans/p/prd.md", "# P\n")]);
    project.git("init -q");
    project.git("add -A");
    let mut commit = std::process::Command::new("git");
    commit
        .args(["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "plan"])
        .env("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z");
    assert!(commit.current_dir(&project.root).status().unwrap().success());
    let notes = || project.run("status --format json").json()["plans"][0]["notes"].to_string();
    assert_eq!(notes(), "[]");
    project.write("main.rs", "");
    project.commit();
    assert!(notes().contains("Idle for"));
}
