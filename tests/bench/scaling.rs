use std::path::Path;
use std::process::{Command, Stdio};

use crate::editing::Typist;
use crate::generate::{self, Shape};
use crate::support::{PLANLS, Project, files_below};
use crate::{is_installed, median};

fn time(project: &Project, program: &str, arguments: &[&str]) -> f64 {
    median(7, |_| {
        let status = Command::new(program)
            .args(arguments)
            .current_dir(&project.root)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(matches!(status.unwrap().code(), Some(0 | 1)));
    })
}

pub fn cold_check() {
    let (Some(corpus), true) = (std::env::var_os("PLANLS_CORPUS"), is_installed("rumdl")) else {
        return println!("Skipped: it needs rumdl and PLANLS_CORPUS.");
    };
    let (source, project) = (Path::new(&corpus).join("ralph"), Project::new(&[]));
    let trackers = files_below(&source);
    for (number, tracker) in trackers.iter().cycle().take(100).enumerate() {
        project.write(&format!("{number}/fix_plan.md"), std::fs::read(source.join(tracker)).unwrap());
    }
    let (ours, theirs) =
        (time(&project, PLANLS, &["check"]), time(&project, "rumdl", &["check", "--no-cache", "."]));
    println!(
        "100 trackers ({} different ones): planls {ours:.0} ms, rumdl {theirs:.0} ms, {:.1} times faster.",
        trackers.len().min(100),
        theirs / ours
    );
}

fn crowded(plans: usize, unrelated: usize) -> Project {
    let project = generate::project(1000, Shape::Phases);
    for plan in 0..plans {
        generate::add_plan(&project, &format!("plans/{plan}"), &generate::plan(20, Shape::Phases));
    }
    for file in 0..unrelated {
        project.write(&format!("src/{}/{file}.{}", file / 50, ["md", "rs", "json"][file % 3]), "text\n");
    }
    project
}

pub fn tenfold() {
    println!("| Ten times the | Measured | Small | Large | Ratio |\n|---|---|---|---|---|");
    let row = |what: &str, projects: [Project; 2], measures: &[&str]| {
        for measure in measures {
            let [small, large] = projects.each_ref().map(|project| match *measure {
                "edit" => {
                    let mut typist = Typist::start(PLANLS, project);
                    median(401, |_| typist.edit())
                }
                command => time(project, PLANLS, &[command]),
            });
            println!("| {what} | {measure} | {small:.2} ms | {large:.2} ms | {:.1} |", large / small);
        }
    };
    for shape in Shape::ALL {
        row(
            &format!("tasks, {} (from 1,000)", shape.name()),
            [1000, 10_000].map(|tasks| generate::project(tasks, shape)),
            &["edit", "check"],
        );
    }
    row("plans (from 200)", [200, 2000].map(|plans| crowded(plans, 0)), &["edit", "status"]);
    row(
        "unrelated files (from 10,000)",
        [10_000, 100_000].map(|files| crowded(0, files)),
        &["edit", "check"],
    );
}
