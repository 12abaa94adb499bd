//! `check`: which files it finds, how it is configured, and what it prints.

use indoc::indoc;
use serde_json::json;

use crate::support::{NO_FINDINGS, Project, assert_contains, each};

/// Draws one warning, `unknown-status-marker`.
const FAULTY: &str = "- [?] a\n";

/// What `Project::check` gives for a file that holds [`FAULTY`].
fn fault_in(path: &str) -> String {
    format!("{path}:1 unknown-status-marker")
}

#[test]
fn findings_as_json_count_characters_from_one() {
    let project = Project::new(&[
        ("tasks.md", "\u{feff}-[ ] 😀\r\n"),
        ("fix_plan.md", "- [ ] [BLOCKED:P1:external] é [CLAIMED:a:2026-03-02T09:15]\n"),
    ]);
    let report = project.run("check --format json").exits(1).json();
    let on_claim = &report["findings"][1];
    assert_eq!(on_claim["column"], 31);
    assert_eq!(on_claim["end_column"], 59);
    let on_marker = json!({
        "path": "tasks.md",
        "line": 1,
        "column": 1,
        "end_line": 1,
        "end_column": 5,
        "rule": "malformed-marker",
        "severity": "warning",
        "message": "Markdown does not show `-[ ]` as a checkbox; write `- [ ]`",
        "fixable": true,
    });
    assert_eq!(report["findings"][2], on_marker);
}

#[test]
fn exit_codes_and_the_excerpt() {
    let project = Project::new(&[("tasks.md", FAULTY)]);
    let excerpt = indoc! {"
         --> tasks.md:1:3
          |
        1 | - [?] a
          |   ^^^"};
    project.run("check").exits(0).prints(excerpt);
    project.run("check --strict").exits(1);
    project.run("check --no-such-flag").exits(2);
    project.run("check tasks.md absent.md").exits(2).prints("unknown-status-marker");
}

#[test]
fn fix_writes_only_the_safe_fixes() {
    let before = "\u{feff}-[x] a\r\n- [?] b";
    let after = "\u{feff}- [x] a\r\n- [?] b";
    let project = Project::new(&[("tasks.md", before)]);
    project.run("check --fix --dry-run").prints("+\u{feff}- [x] a\r\n");
    assert_eq!(project.read("tasks.md"), before);

    assert_eq!(project.check("--fix"), ["tasks.md:2 unknown-status-marker"]);
    assert_eq!(project.read("tasks.md"), after);
    assert_eq!(project.files(), ["tasks.md"]);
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
    assert_eq!(project.check(""), found.map(fault_in));
    assert_eq!(project.check("vendor plans/archive .bak src/notes.md").len(), 3);
}

#[test]
fn a_walk_enters_the_folders_that_hold_plans_among_other_things() {
    let found = [
        ".agents/fix_plan.md",
        ".claude/specs/a/tasks.md",
        "conductor/tracks/a/plan.md",
        "docs/a/tasks.md",
        "docs/plans/a/tasks.md",
    ];
    let passed_over = [
        ".agents/skills/a/fix_plan.md",
        ".claude/commands/tasks.md",
        "build/docs/tasks.md",
        "docs/node_modules/a/tasks.md",
        "docs/target/tasks.md",
        "target/docs/tasks.md",
    ];
    let project = Project::new(&[(".gitignore", ".agents\n.claude/\nconductor/\ndocs/\ntarget/\nbuild/*\n")]);
    for path in found.iter().chain(&passed_over) {
        project.write(path, FAULTY);
    }
    assert_eq!(project.check(""), found.map(fault_in));
    assert_eq!(project.check(".claude").len(), 2);
    project.write(".gitignore", "conductor/**\n");
    assert_eq!(project.check("conductor"), [fault_in(found[2])]);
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
    let findings = [fault_in("a/b/build/tasks.md"), fault_in("a/wanted/tasks.md")];
    assert_eq!(project.check(""), findings);
    assert_eq!(project.check("a"), findings);
}

#[test]
fn the_configuration_applies_and_a_flag_overrides_it() {
    let config = indoc! {r#"
        claim-ttl = 100000
        exclude = ["old"]

        [rules]
        unknown-status-marker = "error"
        malformed-marker = "off"

        [dialects]
        "docs/*.md" = "checklist"
    "#};
    let project = Project::new(&[
        ("planls.toml", config),
        ("old/a/tasks.md", FAULTY),
        ("docs/todo.md", FAULTY),
        ("sub/fix_plan.md", "-[ ] [CLAIMED:a:2026-01-01T00:00] a\n"),
    ]);
    assert_eq!(project.check(""), [fault_in("docs/todo.md")]);
    project.run("check").exits(1);
    assert_eq!(project.check("sub --claim-ttl 0.001"), ["sub/fix_plan.md:1 stale-claim"]);
}

#[test]
fn a_broken_configuration_names_its_fault() {
    let project = Project::new(&[("tasks.md", FAULTY)]);
    for (config, complaint) in [
        ("claim_ttl = 1", "“claim_ttl”; did you mean claim-ttl?"),
        ("verify = 'make'", "use one of claim-ttl, "),
        ("claim-ttl = '4'", "as in `claim-ttl = 4`, without quotes"),
        ("claim-ttl = nan", "as in `claim-ttl = 4`"),
        ("completed-archive-period = 'daily'", "must be monthly or weekly, as in `"),
        ("exclude = 'old'", "as in `exclude = [\""),
        ("exclude = [1]", "as in `exclude = [\""),
        ("rules = 'off'", "such as `stale-claim = \"off\"`"),
        ("[rules]\nstale-claim = false", "such as `stale-claim = \"off\"`"),
        ("[rules]\nstale-claim = 'no'", "as in `stale-claim = \"off\"`"),
        ("[rules]\nclaim-ttl = 4", "`claim-ttl` is below the line `[rules]`"),
        ("[dialects]\nTODO.md = 'checklist'", "such as `\"docs/*.md\" = \"checklist\"`"),
        ("[dialects]\n'TODO.md' = 'mine'", "there is no dialect “mine”; "),
        ("exclude = []\nclaim-ttl = four", "line 2 can't be read as TOML"),
        ("claim-ttl = 1\nclaim-ttl = 2", "line 2 repeats a setting"),
        ("claim-ttl = -1", "above 0"),
        ("[rules]\nstale-clam = 'off'", "did you mean stale-claim"),
        ("exclude = ['[']", "glob"),
    ] {
        project.write("planls.toml", config);
        project.run("check").exits(2).complains(complaint);
    }
}

#[test]
fn a_wrong_number_in_a_flag_is_explained() {
    let project = Project::new(&[("tasks.md", FAULTY)]);
    for (line, advice) in [
        ("next --claim-ttl soon", "give a number of hours"),
        ("next --limit 0", "give a whole number that is 1 or more"),
        ("verify --timeout 0", "give a whole number that is 1 or more"),
        ("claim --next --wait --timeout 5m", "give a whole number, such as"),
    ] {
        project.run(line).exits(2).complains(advice);
    }
}

#[test]
fn each_command_says_its_own_way_to_choose_among_plans() {
    let project = Project::new(&[("a/tasks.md", "- [ ] a\n"), ("b/tasks.md", "- [ ] b\n")]);
    project.run("add c").exits(2).complains("a/tasks.md\n  b/tasks.md\nChoose one with --file PATH.");
    project.run("graph").exits(2).complains("Choose one with `planls graph PATH`.");
}

#[test]
fn annotations_and_sarif_keep_a_title_as_text() {
    let project = Project::new(&[("a,b c/fix_plan.md", "## Progress\n- [ ] 100%0A::error::[x](y) {0}\n")]);
    let annotation = project.run("check --format github").prints("100%250A").out;
    assert!(annotation.starts_with("::warning file=a%2Cb c/fix_plan.md,line=2,endLine=2,col=7,"));
    assert_eq!(annotation.lines().count(), 1);

    let sarif = project.run("check --format sarif").json();
    let result = &sarif["runs"][0]["results"][0];
    let file = &result["locations"][0]["physicalLocation"]["artifactLocation"];
    assert_eq!(file["uri"], "a%2Cb%20c/fix_plan.md");
    assert_contains(result["message"]["text"].as_str().unwrap(), r"\[x\](y) {{0}}");
}

#[test]
fn annotations_and_sarif_name_files_from_the_repository_root() {
    let project = Project::new(&[("app/docs/tasks.md", FAULTY)]);
    project.commit();
    let app = project.folder("app");
    assert!(app.run("check --format github").out.starts_with("::warning file=app/docs/tasks.md,"));

    let sarif = app.run("check --format sarif").json();
    let run = &sarif["runs"][0];
    let files = each(&run["results"], "locations/0/physicalLocation/artifactLocation/uri");
    assert_eq!(files, ["app/docs/tasks.md"]);
    let help = each(&run["tool"]["driver"]["rules"], "help/text")[0];
    assert!(help.ends_with("`planls explain unknown-status-marker` has an example."), "{help}");

    // JSON names them from the current folder.
    assert_eq!(app.check(""), [fault_in("docs/tasks.md")]);
}

#[test]
fn git_is_asked_only_inside_a_repository() {
    let project = Project::new(&[
        ("deep/src/a.rs", ""),
        ("fix_plan.md", "## Progress\n- [BLOCKED:P1:selfable] 4f9c2e1 in `src/b.rs`\n"),
    ]);
    assert_eq!(project.check(""), NO_FINDINGS);
    project.commit();
    assert_eq!(project.check(""), ["fix_plan.md:2 unknown-commit", "fix_plan.md:2 missing-path"]);

    let head = project.git("rev-parse --short=9 HEAD");
    let mended = format!("## Progress\n- [BLOCKED:P1:selfable] commit {} in `src/a.rs`\n", head.trim());
    project.write("fix_plan.md", mended);
    assert_eq!(project.check(""), NO_FINDINGS);
}

#[test]
fn a_plan_is_idle_only_while_other_commits_land() {
    let project = Project::new(&[("plans/p/prd.md", "# P\n"), ("plans/p/design.md", "# D\n")]);
    project.git("init -q");
    project.git("add -A");
    let mut old_commit = project.git_command("commit -q -m plan");
    old_commit.env("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z");
    assert!(old_commit.status().unwrap().success());
    let notes = || project.run("status --format json").json()["plans"][0]["notes"].to_string();
    assert_eq!(notes(), "[]");

    project.write("main.rs", "");
    project.commit();
    assert_contains(&notes(), "has not changed for");
}
