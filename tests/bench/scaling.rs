//! What ten times as many tasks, plans or other files cost.

use crate::generate::{self, Shape};
use crate::support::{PLANLS, Project};
use crate::typist::Typist;
use crate::{command_time, growth, median};

pub fn tenfold() {
    growth::print_heading();
    for shape in Shape::ALL {
        let what = format!("tasks, {} (from 1,000)", shape.name());
        print_rows(&what, "check", generate::project(1000, shape), generate::project(10_000, shape));
    }
    print_rows("plans (from 200)", "status", crowded(200, 0), crowded(2000, 0));
    print_rows("unrelated files (from 10,000)", "check", crowded(0, 10_000), crowded(0, 100_000));
}

fn print_rows(what: &str, command: &str, small: Project, large: Project) {
    growth::print_row(what, "edit", [&small, &large].map(edit_time));
    growth::print_row(
        what,
        command,
        [&small, &large].map(|project| command_time(project, PLANLS, &[command])),
    );
}

fn edit_time(project: &Project) -> f64 {
    let mut typist = Typist::start(PLANLS, project);
    median(401, |_| typist.edit())
}

fn crowded(plans: usize, unrelated: usize) -> Project {
    let project = generate::project(1000, Shape::Phases);
    for plan in 0..plans {
        generate::add_plan(&project, &format!("plans/{plan}"), &generate::plan(20, Shape::Phases));
    }
    for file in 0..unrelated {
        let extension = ["md", "rs", "json"][file % 3];
        project.write(&format!("src/{}/{file}.{extension}", file / 50), "text\n");
    }
    project
}
