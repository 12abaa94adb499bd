//! `claim --next` in a repository of many worktrees, against a folder outside git.

use std::process::Stdio;

use crate::generate::{self, Shape};
use crate::support::Project;
use crate::{median_of, milliseconds};

const WORKTREES: usize = 30;
const TASKS: usize = 100;

pub fn against_plain_folder() {
    let tracker: String =
        (0..TASKS).map(|task| format!("- [ ] Build part {task} of the importer\n")).collect();
    let spec_kit: String =
        (1..=TASKS).map(|task| format!("- [ ] T{task:03} [P] Build part {task}\n")).collect();
    let lifecycle = generate::plan(TASKS, Shape::OneList).replace("Depends on", "Follows");
    println!(
        "| Claim among {TASKS} tasks | Plain folder | {WORKTREES} worktrees | Ratio |\n|---|---|---|---|"
    );
    let [plain, shared] = time_claims("fix_plan.md", &tracker, "fix_plan.md");
    println!("| Tracker | {plain:.2} ms | {shared:.2} ms | {:.1} |", shared / plain);
    let [plain, shared] = time_claims("plans/a/tasks.md", &lifecycle, "plans/a/tasks.md");
    println!("| Lifecycle | {plain:.2} ms | {shared:.2} ms | {:.1} |", shared / plain);
    // Outside git Spec Kit has no claim, so the same text is claimed as a plain list.
    let [plain, shared] = time_claims("specs/001-a/tasks.md", &spec_kit, "tasks.md");
    println!("| Spec Kit | {plain:.2} ms | {shared:.2} ms | {:.1} |", shared / plain);
}

/// Each worktree claims twice in turn. The second round is timed, so every copy has changed since the last look.
fn time_claims(path: &str, text: &str, plain_path: &str) -> [f64; 2] {
    let plain = Project::new(&[(plain_path, text)]);
    let main = Project::new(&[]).folder("main");
    main.write(path, text);
    main.commit();
    let mut worktrees = Vec::new();
    for number in 0..WORKTREES {
        main.git(&format!("worktree add -q ../w{number}"));
        worktrees.push(main.sibling(&format!("w{number}")));
    }
    for worktree in &worktrees {
        claim(&plain);
        claim(worktree);
    }
    let mut times = [Vec::new(), Vec::new()];
    for worktree in &worktrees {
        times[0].push(milliseconds(|| claim(&plain)));
        times[1].push(milliseconds(|| claim(worktree)));
    }
    times.map(median_of)
}

fn claim(project: &Project) {
    assert!(project.command("claim --next").stdout(Stdio::null()).status().unwrap().success());
}
