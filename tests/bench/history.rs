//! `check --since` where every plan has changed.

use crate::generate::{self, Shape};
use crate::support::Project;
use crate::{growth, median_with_faults};

/// Each plan swaps its last task for one that no other has.
fn changed(plans: usize) -> Project {
    let project = Project::new(&[]);
    let shared = generate::plan(20, Shape::Phases);
    let write_all = |verb: &str| {
        for plan in 0..plans {
            let text = format!("{shared}- [ ] {verb} part {plan}\n");
            generate::add_plan(&project, &format!("plans/{plan}"), &text);
        }
    };
    write_all("Order");
    project.commit();
    write_all("Inspect");
    project
}

pub fn tenfold() {
    let times = [100, 1000].map(|plans| median_with_faults(5, &changed(plans), "check --since HEAD"));
    growth::print_heading();
    growth::print_row("changed plans (from 100)", "check --since", times);
}
