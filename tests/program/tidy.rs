use std::time::Instant;

use indoc::indoc;
use serde_json::json;

use crate::support::{Project, each};

const TRACKER: &str = indoc! {r#"
    # Fix Plan

    > Read this first.

    ## Flow Chart

        graph TD
        A["[P3] Urgent"] --> B["[P1] Finished"]

    ## Progress

    - [BLOCKED:P2:selfable] Later, see `plans/later.md`
    -[x] Finished
      - [x] A part
    - [ ] [BLOCKED:P0:selfable] Urgent

    ## Issue Drafts

    - [DONE] `crash.md` is https://example.com/a/b/issues/4
    - [x] `idea.md` is not published

    ## Completed

    - 2020-12-31 10:00 — Old
      - A detail
    - 2021-01-04 10:00 — Less old

    ## REPEAT

    - [REPEAT] Rotate logs
      - period: daily
      - last run: 2020-01-01
"#};

fn project() -> Project {
    Project::new(&[
        ("fix_plan.md", TRACKER),
        ("issue-drafts/crash.md", "Crash"),
        ("issue-drafts/idea.md", "Idea"),
    ])
}

fn without_times(text: &str) -> String {
    regex::Regex::new(&format!("{}-..-.. ..:..", jiff::Timestamp::now().strftime("%Y")))
        .unwrap()
        .replace_all(text, "NOW")
        .into_owned()
}

#[test]
fn the_whole_pipeline_and_then_nothing_more() {
    let project = project();
    assert!(project.run("tidy --dry-run").exits(0).out.contains("+- 2020-12-31 10:00 — Old"));
    assert_eq!((project.read("fix_plan.md").as_str(), project.files().len()), (TRACKER, 3));
    let report = project.run("tidy --format json").exits(0).json();
    let expected = indoc! {r#"
        # Fix Plan

        > Read this first.
        > last full pipeline run: NOW (pm)

        ## Flow Chart

            graph TD
            A["[P0] Urgent"]

        ## Progress

        - [BLOCKED:P0:selfable] Urgent
        - [BLOCKED:P2:selfable] Later, see `plans/later.md`

        ## Issue Drafts

        - [x] `idea.md` is not published

        ## Completed

        - NOW — Finished
          - ✓ A part

        ## REPEAT
    "#};
    assert_eq!(without_times(&project.read("fix_plan.md"))[..expected.len()], *expected);
    let files = [
        ".bak/fix_plan-completed-2020-12.md",
        ".bak/fix_plan-completed-2021-01.md",
        "fix_plan.md",
        "issue-drafts/.bak/crash.md",
        "issue-drafts/idea.md",
    ];
    assert_eq!(project.files(), files);
    assert_eq!(project.read(files[0]), "# Completed\n\n- 2020-12-31 10:00 — Old\n  - A detail\n");
    assert_eq!(report["moved"][0]["text"], "- [x] Finished\n  - [x] A part\n");
    assert_eq!(
        [each(&report["selfable"], "title"), each(&report["repeats_due"], "title")],
        [["Urgent"], ["Rotate logs"]]
    );
    assert_eq!(each(&report["uncharted"], "label"), ["P2 selfable"]);

    let once = files.map(|file| without_times(&project.read(file)));
    let second = project.run("tidy --format json").json();
    assert_eq!(files.map(|file| without_times(&project.read(file))), once);
    // A new minute may have begun.
    assert!(
        second["changes"] == json!([])
            || second["changes"] == json!(["Recorded the time of this run in the tracker"])
    );
    assert!(second["seconds_since_full_run"].is_i64());
}

#[test]
fn a_stamp_is_reported() {
    let project = Project::new(&[("fix_plan.md", "> last full pipeline run: never\n\n- [ ] a\n")]);
    assert_eq!(
        project.run("tidy").exits(0).out,
        "fix_plan.md\n  Recorded the time of this run in the tracker\n"
    );
}

#[cfg(unix)]
#[test]
fn a_pipe_as_the_archive_is_refused_and_the_other_archive_is_reported() {
    let project = project();
    std::fs::create_dir(project.root.join(".bak")).unwrap();
    let pipe = project.root.join(".bak/fix_plan-completed-2021-01.md");
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    let run = project.run("tidy").exits(2);
    assert!(run.err.contains("not a regular file"), "{}", run.err);
    assert!(run.out.contains("Copied 1 entry to .bak/fix_plan-completed-2020-12.md"), "{}", run.out);
    assert!(project.read("fix_plan.md").contains("— Less old"));
}

#[test]
fn optional_sections_in_the_environment_override_ralphrc() {
    let project = Project::new(&[
        (".ralph/fix_plan.md", "## Later\n- [ ] Paint\n## Ideas\n- [ ] Polish\n"),
        (".ralphrc", "OPTIONAL_SECTIONS=Later\n"),
    ]);
    let output = project.command("next").env("OPTIONAL_SECTIONS", "Ideas").output().unwrap();
    let next = crate::support::Run::from(output).exits(0).out;
    assert!(next.contains("Paint") && !next.contains("Polish"), "{next}");
}

#[test]
fn a_role_names_the_steps_that_it_skips() {
    let project = project();
    let report = project.run("tidy --role impl --format json").exits(0).json();
    let skipped = json!([
        { "step": "move", "backlog": 4 },
        { "step": "format", "backlog": 2 },
        { "step": "flowchart", "backlog": 2 },
    ]);
    assert_eq!(report["skipped"], skipped);
    assert_eq!(each(&report["selfable"], "label"), ["P0 selfable", "P2 selfable"]);
    assert!(!project.read("fix_plan.md").contains("pipeline run") && project.files().len() == 3);
    assert_eq!(project.run("tidy --role deep --format json").json()["repeats_due"], json!([]));
}

#[test]
fn weekly_archives_go_by_iso_week() {
    let project = project();
    project.run("tidy --only move --completed-archive-period weekly").exits(0);
    assert_eq!(
        project.files()[..2],
        [".bak/fix_plan-completed-2020-W53.md", ".bak/fix_plan-completed-2021-W01.md"]
    );
}

#[test]
fn an_archive_that_can_not_be_written_loses_nothing_and_repeats_nothing() {
    let project = project();
    let blocker = project.root.join(".bak/fix_plan-completed-2021-01.md");
    std::fs::create_dir_all(&blocker).unwrap();
    assert!(project.run("tidy").exits(2).err.contains("stay in the tracker"));
    assert!(
        ["— Old\n", "— Less old\n", "— Finished\n"]
            .iter()
            .all(|entry| project.read("fix_plan.md").contains(entry))
    );
    std::fs::remove_dir(blocker).unwrap();
    project.run("tidy").exits(0);
    assert_eq!(
        project.files().iter().map(|file| project.read(file)).collect::<String>().matches("— Old\n").count(),
        1
    );
}

#[test]
fn a_kill_at_any_moment_loses_no_entry_and_a_second_run_repeats_none() {
    const KILLS: u32 = 60;
    let entries: String =
        (0..120).map(|entry| format!("- 2020-{:02}-01 10:00 — Entry {entry}.\n", entry / 10 + 1)).collect();
    let start = || {
        Project::new(&[(
            "fix_plan.md",
            &format!("## Progress\n\n- [x] Entry 120.\n\n## Completed\n\n{entries}"),
        )])
    };
    let copies = |project: &Project| {
        let all: String = project
            .files()
            .iter()
            .filter(|file| file.ends_with(".md"))
            .map(|file| project.read(file))
            .collect();
        (0..=120).map(|entry| all.matches(&format!(" Entry {entry}.")).count()).collect::<Vec<_>>()
    };
    // The time of a whole run only spreads the kills over it.
    let (whole, began) = (start(), Instant::now());
    whole.run("tidy").exits(0);
    let length = began.elapsed();
    for kill in 0..KILLS {
        let project = start();
        let mut child = project.command("tidy").spawn().unwrap();
        std::thread::sleep(length * kill / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(!copies(&project).contains(&0));
        project.run("tidy").exits(0);
        assert_eq!((copies(&project), project.files()), (vec![1; 121], whole.files()));
    }
}

#[test]
fn without_gh_the_other_steps_run() {
    let project = Project::new(&[("fix_plan.md", "- [ ] Merge PR #4\n- [x] Done\n")]);
    let run = crate::support::Run::from(project.command("tidy").env("PATH", &project.root).output().unwrap())
        .exits(0);
    assert!(run.err.contains("PR #4 was not synced: gh is not installed"));
    assert_eq!(project.read("fix_plan.md"), "- [ ] Merge PR #4\n\n## Completed\n\n- [x] Done\n");
}
