//! `next` on plans of every kind of order, at one and ten times the size.

use crate::growth::{self, Generator};
use crate::support::Project;
use crate::{median, planls_time};

const SMALL: usize = 1_000;

pub fn tenfold() {
    let cases: [(&str, Generator); _] = [
        ("Spec Kit phases of one task", phases),
        ("parked tasks in parked sections", parked),
        ("Kiro waves of one task", waves),
        ("tasks that wait for a range", ranges),
        ("tasks, ten in each file of one OpenSpec change", task_files),
    ];
    growth::print_cases(SMALL, &cases, |project| median(7, |_| _ = planls_time(project, "next --limit 1")));
}

fn feature(count: usize, task: impl Fn(usize) -> String) -> Project {
    Project::new(&[("specs/001-a/tasks.md", &(1..=count).map(task).collect::<String>())])
}

fn phases(count: usize) -> Project {
    feature(count, |number| format!("## Phase {number}\n- [ ] T{number:05} [P] Handle blocked users\n"))
}

fn parked(count: usize) -> Project {
    feature(count, |number| format!("## Deferred\n- [ ] T{number:05} Pay (BLOCKED - no key)\n"))
}

fn ranges(count: usize) -> Project {
    feature(count, |number| format!("- [ ] T{number:05} Ship (depends on T00001-T{number:05})\n"))
}

fn waves(count: usize) -> Project {
    let tasks: String = (1..=count).map(|number| format!("- [ ] 1.{number} Write\n")).collect();
    let wave = |number| format!(r#"{{"id": {number}, "tasks": ["1.{number}"]}}"#);
    let waves = (1..=count).map(wave).collect::<Vec<_>>().join(",\n");
    let graph = format!("## Task Dependency Graph\n\n```json\n{{\"waves\": [{waves}]}}\n```\n");
    Project::new(&[(".kiro/specs/a/tasks.md", &format!("- [ ] 1. Store\n{tasks}\n{graph}"))])
}

fn task_files(count: usize) -> Project {
    let project = Project::new(&[("openspec/changes/a/proposal.md", "# A\n")]);
    let tasks: String = (1..=10).map(|number| format!("- [ ] 1.{number} Write\n")).collect();
    for part in 0..count / 10 {
        project.write(&format!("openspec/changes/a/part-{part}/tasks.md"), &tasks);
    }
    project
}
