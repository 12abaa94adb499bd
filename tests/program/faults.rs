//! Bad and huge input. On Linux each run has a cap on memory and processor time.

use std::process::Command;

use crate::support::{PLANLS, Project, Run};

fn capped(project: &Project, arguments: &str) -> Run {
    if !cfg!(target_os = "linux") {
        return project.run(arguments);
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -d 1000000; ulimit -t 60; exec \"$0\" {arguments}"), PLANLS]);
    shell.current_dir(&project.root).env("RAYON_NUM_THREADS", "2").output().unwrap().into()
}

fn plan(tasks: &str) -> Project {
    Project::new(&[("plans/p/prd.md", "- FR-1\n"), ("plans/p/tasks.md", tasks)])
}

#[test]
fn input_past_a_limit_is_refused() {
    let huge = Project::new(&[("tasks.md", "")]);
    std::fs::File::options().write(true).open(huge.root.join("tasks.md")).unwrap().set_len(1 << 33).unwrap();
    for command in ["check", "status", "done a", "metrics tasks.md"] {
        assert!(capped(&huge, command).exits(2).err.contains("limit of 16 MiB"), "{command}");
    }
    let nested = |levels: usize| {
        Project::new(&[(
            "tasks.md",
            &(0..levels).map(|level| format!("{}- [ ] a\n", "  ".repeat(level))).collect::<String>(),
        )])
    };
    assert_eq!(capped(&nested(100), "status --format json").json()["plans"][0]["counts"]["total"], 100);
    for levels in [101, 3000] {
        assert!(capped(&nested(levels), "check").exits(1).out.contains("limit of 100 levels"));
        assert!(capped(&nested(levels), "done :1 --all").exits(1).err.contains("limit of 100 levels"));
    }
    let deep_json = Project::new(&[(".architext/global/roadmap.json", &"[".repeat(1_000_000))]);
    assert!(capped(&deep_json, "check").exits(1).out.contains("unreadable-file"));
}

#[test]
fn a_huge_range_and_a_long_cycle_are_answered() {
    let range = plan(
        "## Phase 1\n- [ ] a\n- [ ] b\n  - **Depends on**: Tasks 1.1–1.4000000000\n  - **Requirements**: FR-1–FR-4000000000\n",
    );
    assert!(capped(&range, "check").exits(1).out.contains("depends on 1.4000000000"));
    let ring: String = (1..=10_000)
        .map(|task| format!("- [ ] a\n  - **Depends on**: Task 1.{}\n", task % 10_000 + 1))
        .collect();
    let ring = plan(&format!("## Phase 1\n{ring}"));
    assert_eq!(capped(&ring, "check").exits(1).out.matches("Circular dependency: 1.1 → 1.2").count(), 1);
    capped(&ring, "validate plans/p/tasks.md").exits(1);
    let all_prior = plan(&format!(
        "## Phase 1\n- [ ] a\n  - **Depends on**: 1.10001\n{}",
        "- [x] a\n  - **Depends on**: All prior tasks\n".repeat(10_000)
    ));
    assert!(
        capped(&all_prior, "check").exits(1).out.contains("circular-dependency")
            && capped(&all_prior, "graph").out.matches("-->").count() < 10_010
    );
}

#[test]
fn a_megabyte_on_one_line_is_answered() {
    for piece in [
        "a",
        "*a ",
        "[",
        "`",
        "(",
        "FR-1 ",
        "1.1, ",
        "[CLAIMED:",
        "<!--",
        "PR #1 ",
        "`a/b.rs` ",
        "|",
        "é",
        "> ",
        "- ",
    ] {
        let line = piece.repeat(1_000_000 / piece.len());
        let text = format!("## Progress\n- [ ] {line}\n  - **Depends on**: {line}\n\n{line}\n");
        let project =
            Project::new(&[("plans/p/prd.md", &line), ("plans/p/tasks.md", &text), ("fix_plan.md", &text)]);
        assert!(capped(&project, "status").exits(0).out.contains("0/1"), "{piece}");
    }
}

#[test]
fn fifty_thousand_findings_are_listed_and_fixed() {
    let project = Project::new(&[("tasks.md", &"-[ ] a\n".repeat(50_000))]);
    assert!(capped(&project, "check").out.contains("50000 warnings"));
    assert!(capped(&project, "check --fix").out.starts_with("Fixed 50000 findings. No findings"));
}

#[test]
fn a_file_that_is_not_utf8_is_named_and_the_others_are_checked() {
    let project = Project::new(&[("tasks.md", "- [?] a\n")]);
    project.write("fix_plan.md", b"-[ ] caf\xe9\n");
    let run = project.run("check --fix").exits(2);
    assert!(
        run.err.contains("fix_plan.md: it is not UTF-8") && run.out.contains("tasks.md:1:3"),
        "{}",
        run.err
    );
    assert_eq!(std::fs::read(project.root.join("fix_plan.md")).unwrap(), b"-[ ] caf\xe9\n");
}

#[cfg(unix)]
#[test]
fn link_loops_dangling_links_and_pipes_give_a_message_or_nothing() {
    use std::os::unix::fs::symlink;
    let project = Project::new(&[("a/tasks.md", "- [?] a\n")]);
    for (target, link) in
        [("..", "a/up"), (".", "plans"), ("nowhere", "fix_plan.md"), ("tasks.md", "tasks.md")]
    {
        symlink(target, project.root.join(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(project.root.join("a/fix_plan.md")).status().unwrap().success());
    assert_eq!(project.check(""), ["a/tasks.md:1 unknown-status-marker"]);
    for named in ["fix_plan.md", "tasks.md", "a/fix_plan.md"] {
        assert!(project.run(&format!("check {named}")).exits(2).err.contains("can't read"), "{named}");
    }
}

#[cfg(unix)]
#[test]
fn an_ignore_file_that_is_a_pipe_is_passed_over() {
    let project = Project::new(&[
        ("a/tasks.md", "- [?] a\n"),
        ("a/b/.gitignore", "vendor\n"),
        ("a/b/vendor/tasks.md", "- [?] a\n"),
        (".git/info/other", ""),
    ]);
    for pipe in [".gitignore", ".git/info/exclude", "a/.gitignore", "a/.ignore"] {
        assert!(Command::new("mkfifo").arg(project.root.join(pipe)).status().unwrap().success());
    }
    assert_eq!(project.check(""), ["a/tasks.md:1 unknown-status-marker"]);
    assert_eq!(project.check("a/b"), [""; 0]);
    let refusal = project.run("new topic --dialect ac").exits(2).err;
    assert!(refusal.contains(".gitignore: it is not a regular file"), "{refusal}");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    for command in ["check", "status --format json", "explain", "completions zsh"] {
        assert_eq!(
            Run::from(Project::demo().command(command).stdout(writer.try_clone().unwrap()).output().unwrap())
                .exits(0)
                .err,
            ""
        );
    }
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let nasty = "\u{1b}]0;x\u{7}\u{9b}2J\u{202e}";
    let text =
        format!("## Progress\n- [ ] a{nasty}\n- [x] b{nasty}\n- [\u{7}] c\n## Phase {nasty}\n- [ ] d\n");
    let project = Project::new(&[(&format!("{nasty}/fix_plan.md"), &text)]);
    let metrics = format!("metrics '{nasty}/fix_plan.md'");
    let commands = [
        "check",
        "check --format github",
        "check --format json",
        "status",
        "next",
        "graph",
        "tidy --dry-run",
        "tidy --format json --dry-run",
        "claim :2",
        "done x",
        &metrics,
    ];
    for command in commands {
        let run = Run::from(
            project.command(command).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap(),
        );
        let shown = run.out + &run.err;
        assert!(
            !shown.is_empty() && !shown.contains(['\u{7}', '\u{9b}']) && !shown.contains("\u{1b}]"),
            "{command}: {shown:?}"
        );
    }
}
