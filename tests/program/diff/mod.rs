//! `diff`.

mod bases;
mod clauses;
mod output;
mod plans;
mod tasks;

use crate::support::{Project, each};

const NOTHING: [&str; 0] = [];

/// A project on a branch that has just parted from `main`.
fn branched(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.git("init -q -b main");
    project.commit();
    project.git("checkout -qb work");
    project
}

#[track_caller]
fn replace(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.read(path);
    assert!(text.contains(old), "no {old:?} in {path}");
    project.write(path, text.replace(old, new));
}

/// Each change as `change title`.
#[track_caller]
fn changes(project: &Project) -> Vec<String> {
    let report = project.run("diff --format json").exits(0).json();
    let kinds = each(&report["changes"], "change").into_iter();
    kinds.zip(each(&report["changes"], "title")).map(|(kind, title)| format!("{kind} {title}")).collect()
}

/// The kind of each change of scope. `--strict` must fail just where there is one.
#[track_caller]
fn of_scope(project: &Project) -> Vec<String> {
    let run = project.run("diff --strict --format json");
    let mut kinds = Vec::new();
    for change in run.json()["changes"].as_array().unwrap() {
        if change["is_of_scope"] == true {
            kinds.push(change["change"].as_str().unwrap().to_owned());
        }
    }
    run.exits(i32::from(!kinds.is_empty()));
    kinds
}

/// The changes of scope that one replacement makes. The file is put back.
#[track_caller]
fn after(project: &Project, path: &str, old: &str, new: &str) -> Vec<String> {
    let text = project.read(path);
    replace(project, path, old, new);
    let kinds = of_scope(project);
    project.write(path, text);
    kinds
}
