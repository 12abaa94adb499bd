//! Growth on inputs that are wide in one way: a huge phase, a huge line, a huge gap.

use crate::support::Project;
use crate::{growth, median_with_faults};

const RUNS: usize = 5;

struct Case {
    what: &'static str,
    command: &'static str,
    path: &'static str,
    small: usize,
    text: fn(usize) -> String,
}

const CASES: [Case; 4] = [
    Case {
        what: "tasks that wait for a phase",
        command: "graph",
        path: "tasks.md",
        small: 250,
        text: two_phases,
    },
    Case { what: "blank lines", command: "status", path: "fix_plan.md", small: 1_500_000, text: blank_lines },
    Case {
        what: "PRs on one line",
        command: "check",
        path: "fix_plan.md",
        small: 10_000,
        text: pull_requests,
    },
    Case {
        what: "ignore comments",
        command: "check",
        path: "fix_plan.md",
        small: 2000,
        text: ignore_comments,
    },
];

fn two_phases(count: usize) -> String {
    let waiting = "- [ ] **B** `[P1]` `[M]`\n  - **Depends on**: Phase 1\n";
    format!("## Phase 1\n{}## Phase 2\n{}", "- [ ] **A** `[P1]` `[M]`\n".repeat(count), waiting.repeat(count))
}

fn blank_lines(count: usize) -> String {
    format!("- [ ] First\n{}- [ ] Last\n", "\n".repeat(count))
}

fn pull_requests(count: usize) -> String {
    format!("- [ ] Merge {}\n", "PR #3 ".repeat(count))
}

fn ignore_comments(count: usize) -> String {
    format!("# Plan\n{}-[ ] Task\n", "<!-- planls: ignore malformed-marker -->\n".repeat(count))
}

fn time(case: &Case, size: usize) -> f64 {
    let project = Project::new(&[]);
    project.write(case.path, (case.text)(size));
    median_with_faults(RUNS, &project, &format!("{} {}", case.command, case.path))
}

pub fn tenfold() {
    growth::print_heading();
    for case in &CASES {
        let times = [case.small, 10 * case.small].map(|size| time(case, size));
        growth::print_row(&format!("{} (from {})", case.what, case.small), case.command, times);
    }
}
