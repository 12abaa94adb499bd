//! An agent ticks every task of every real plan by hand, and the hook has nothing to say.

use std::cmp::Reverse;

use rayon::prelude::*;
use regex::Regex;

use super::{Plan, plans, root};
use crate::support::Project;
use crate::support::agent::Agent;

/// That sample has a task depend on a later one, on purpose.
const TRUE_REPORT: &str = "sample-tasks.md:82: warning[done-before-dependency]";

struct Task {
    /// Counted from 0.
    line: usize,
    /// Its indentation, and the parts of its id.
    depth: (usize, usize),
}

pub fn through_the_hook() {
    let corpus = Project::copy_of(&root());
    let ticks: usize = plans(&corpus).par_iter().map(|plan| tick_all(&corpus, plan)).sum();
    println!("{ticks} ticks");
    assert!(ticks > 1000, "only {ticks} ticks");
}

fn tick_all(corpus: &Project, plan: &Plan) -> usize {
    // The corpus keeps each repository under its kind and its name.
    let [kind, name, file] = plan.main_file.splitn(3, '/').collect::<Vec<_>>()[..] else { return 0 };
    let project = Project::copy_of(&corpus.root.join(kind).join(name));
    if !project.root.join(file).is_file() {
        return 0;
    }
    let marked = Regex::new(r"(?m)^(\s*(?:[-*+]|[0-9]+\.) )\[[xX~!-]\]").unwrap();
    let text = marked.replace_all(&project.read(file), "$1[ ]").into_owned();
    project.write(file, &text);
    project.git("init -q");
    write_named_files(&project, &text);

    let agent = Agent::new(&project);
    let open = Regex::new(r"^(\s*(?:[-*+]|[0-9]+\.) )\[ \]").unwrap();
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let tasks = tasks(&project, file, &lines);
    let mut ticks = 0;
    for position in parts_first(&tasks) {
        let end = tasks.get(position + 1).map_or(lines.len(), |next| next.line);
        for line in &mut lines[tasks[position].line..end] {
            *line = open.replace(line, "$1[x]").into_owned();
        }
        if lines.concat() != project.read(file) {
            let report = agent.write(file, &lines.concat());
            assert!(report.is_empty() || report.contains(TRUE_REPORT), "{}: {report}", plan.main_file);
            ticks += 1;
        }
    }
    ticks
}

/// Every word that looks like a file's path becomes an empty file.
fn write_named_files(project: &Project, text: &str) {
    let word = Regex::new(r"[\w.@+-][\w.@+$/-]*\.[a-z][a-z0-9]*\b").unwrap();
    let mut names: Vec<&str> = word.find_iter(text).map(|found| found.as_str()).collect();
    // A name may be another's folder.
    names.sort_by_key(|name| Reverse(name.len()));
    for name in names.into_iter().filter(|name| !name.contains("..")) {
        let path = project.root.join(name);
        if !path.exists() && std::fs::create_dir_all(path.parent().unwrap()).is_ok() {
            std::fs::write(path, "").unwrap();
        }
    }
}

fn tasks(project: &Project, file: &str, lines: &[String]) -> Vec<Task> {
    let mut tasks = Vec::new();
    for item in project.run(&format!("list '{file}' --format json")).json()["items"].as_array().unwrap() {
        // A tracker that points to another lists that one's items.
        if item["path"] == file {
            let line = item["line"].as_u64().unwrap() as usize - 1;
            let indentation = lines[line].len() - lines[line].trim_start().len();
            let id_parts = item["id"].as_str().unwrap_or_default().split('.').count();
            tasks.push(Task { line, depth: (indentation, id_parts) });
        }
    }
    tasks
}

/// The positions in file order, but each parent behind its parts.
fn parts_first(tasks: &[Task]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut parents: Vec<usize> = Vec::new();
    for (position, task) in tasks.iter().enumerate() {
        while let Some(finished) = parents.pop_if(|last| tasks[*last].depth >= task.depth) {
            order.push(finished);
        }
        parents.push(position);
    }
    order.extend(parents.into_iter().rev());
    order
}
