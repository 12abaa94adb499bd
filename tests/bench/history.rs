//! `check --since` where every plan has changed.

use std::process::Stdio;

use crate::generate::{self, Shape};
use crate::median;
use crate::support::Project;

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
    let [small, large] = [100, 1000].map(|plans| {
        let project = changed(plans);
        median(5, |_| {
            let status = project.command("check --since HEAD").stdout(Stdio::null()).status().unwrap();
            assert!(matches!(status.code(), Some(0 | 1)));
        })
    });
    println!("| Ten times the | Measured | Small | Large | Ratio |\n|---|---|---|---|---|");
    let ratio = large / small;
    println!("| changed plans (from 100) | check --since | {small:.2} ms | {large:.2} ms | {ratio:.1} |");
}
