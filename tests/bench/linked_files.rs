//! Plans whose files refer to each other, at one and ten times the size.

use crate::support::Project;
use crate::{growth, median};

const SMALL: usize = 300;

pub fn tenfold() {
    growth::print_heading();
    rows("Architext task folders", architext);
    rows("Turbo shells (outlines) that each depend on another", turbo);
}

fn rows(what: &str, generate: fn(usize) -> Project) {
    let projects = [generate(SMALL), generate(10 * SMALL)];
    for command in ["check", "status"] {
        let times = projects.each_ref().map(|project| median(5, |_| _ = project.run(command).exits(0)));
        growth::print_row(&format!("{what} (from {SMALL})"), command, times);
    }
}

fn architext(count: usize) -> Project {
    let plan = r#"{"featureId": "F", "featureName": "F", "status": "pending", "decisions": [],
        "phases": [{"name": "Work", "tasks": [{"id": "p", "title": "Item", "done": false}]}],
        "tests": {"automated": [], "manual": []}}"#;
    let project = Project::new(&[]);
    let mut tasks = Vec::new();
    for number in 0..count {
        project.write(&format!(".architext/tasks/F{number}_Feature/spec.md"), "# Feature\n");
        project.write(&format!(".architext/tasks/F{number}_Feature/plan.json"), plan);
        // A task that is done too early has a finding that points into its folder.
        let status = if number % 2 == 0 { "done" } else { "active" };
        tasks.push(format!(r#"{{"id": "F{number}", "phase": "core", "title": "F", "status": "{status}"}}"#));
    }
    let tasks = tasks.join(",\n");
    let roadmap = format!(r#"{{"version": 1, "projectStatus": "", "lastUpdated": "", "tasks": [{tasks}]}}"#);
    project.write(".architext/global/roadmap.json", roadmap);
    project
}

fn turbo(count: usize) -> Project {
    let project = Project::new(&[(".turbo/plans/s0.md", "---\nstatus: done\n---\n")]);
    for number in 1..=count {
        let shell = format!("---\ndepends_on: [s{}]\n---\n# Shell\n", number - 1);
        project.write(&format!(".turbo/shells/s{number}.md"), shell);
    }
    project
}
