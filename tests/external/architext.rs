//! planls and the real Architext package, on the same roadmaps.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Project, Run};

/// These need `archi` on the PATH.
pub const TESTS: &[(&str, fn())] = &[
    ("architext::a_fresh_project_starts_with_init", a_fresh_project_starts_with_init),
    ("architext::both_write_the_same_roadmap", both_write_the_same_roadmap),
    ("architext::both_refuse_the_same_descriptions", both_refuse_the_same_descriptions),
];

const ROADMAP: &str = ".architext/global/roadmap.json";

pub fn is_installed() -> bool {
    archi_command(&Project::new(&[])).arg("--version").output().is_ok()
}

fn archi_command(home: &Project) -> Command {
    let mut command = Command::new("archi");
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).env("HOME", &home.root);
    command.env("CI", "true");
    command
}

fn archi(project: &Project, line: &str) -> Run {
    let home = Project::new(&[]);
    archi_command(&home).args(line.split(' ')).current_dir(&project.root).output().unwrap().into()
}

fn initialised() -> Project {
    let project = Project::new(&[]);
    archi(
        &project,
        "init --editor cursor --language en --doc .architext --type cli --yes --brief --no-notify",
    )
    .exits(0);
    assert!(project.root.join("architext.json").is_file(), "archi init stopped at a question");
    project
}

fn with_tasks(tasks: &[Value]) -> Project {
    let project = initialised();
    let roadmap =
        json!({"version": 1, "projectStatus": "active", "lastUpdated": "2026-01-05", "tasks": tasks});
    project.write(ROADMAP, format!("{roadmap:#}\n"));
    project
}

fn task(id: &str, status: &str, deps: &[&str]) -> Value {
    json!({"id": id, "phase": "core", "title": format!("Build {id}"), "status": status, "deps": deps})
}

fn a_fresh_project_starts_with_init() {
    let status = initialised().run("status --format json").exits(0).json();
    assert_eq!(status["plans"][0]["next"], "/archi.init");
}

fn both_write_the_same_roadmap() {
    let tasks = [
        task("A-1", "active", &[]),
        task("A-2", "blocked", &["A-1"]),
        task("A-3", "blocked", &["A-1", "A-2"]),
        task("A-4", "blocked", &[]),
    ];
    let (ours, theirs) = (with_tasks(&tasks), with_tasks(&tasks));
    let roadmap = |project: &Project| serde_json::from_str::<Value>(&project.read(ROADMAP)).unwrap();
    for (id, verb, status) in
        [("A-1", "done --all", "done"), ("A-2", "claim", "active"), ("A-2", "done --all", "done")]
    {
        ours.run(&format!("{verb} {id}")).exits(0);
        archi(&theirs, &format!("task {id} --status {status}")).exits(0);
        assert_eq!(roadmap(&ours), roadmap(&theirs), "{verb} {id}");
    }
    // The Markdown that Architext renders is no second plan.
    archi(&ours, "render").exits(0);
    let status = ours.run("status --format json").exits(0).json();
    assert_eq!(crate::support::each(&status["plans"], "next"), ["/archi.plan A-3"]);
}

fn both_refuse_the_same_descriptions() {
    for (description, code) in [("é".repeat(50), 0), ("a".repeat(51), 1), ("🙂".repeat(50), 0)] {
        let mut task = task("A-1", "pending", &[]);
        task["description"] = description.into();
        let project = with_tasks(&[task]);
        archi(&project, "task --check").exits(code);
        project.run("check").exits(code);
    }
}
