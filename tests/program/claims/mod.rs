//! Claims among worktrees and clones, under real git.

mod by_hand;
mod clones;
mod drain;
mod editors;
mod faults;
mod identity;
mod released_ledger;
mod repositories;
mod second_tries;
mod setbacks;
mod simulation;
mod waiting;
mod worker_loop;
mod worktrees;

use crate::support::{Project, Run, each};

const LEDGER: &str = ".git/planls/claims.json";

/// A plan with the open tasks Index, Rank and Show, which may all start.
struct Sample {
    path: &'static str,
    text: &'static str,
}

const TRACKER: Sample = Sample { path: "fix_plan.md", text: "- [ ] Index\n- [ ] Rank\n- [ ] Show\n" };
const CHECKLIST: Sample = Sample { path: "tasks.md", ..TRACKER };
const SPEC_KIT: Sample = Sample {
    path: "specs/001-search/tasks.md",
    text: "- [ ] T001 [P] Index\n- [ ] T002 [P] Rank\n- [ ] T003 [P] Show\n",
};
const OPENSPEC: Sample = Sample {
    path: "openspec/changes/search/tasks.md",
    text: "## 1. Search\n\n- [ ] 1.1 Index\n- [ ] 1.2 Rank\n- [ ] 1.3 Show\n",
};
const SAMPLES: [Sample; 4] = [TRACKER, CHECKLIST, SPEC_KIT, OPENSPEC];

/// The folder `main`, a repository whose branch `main` holds the files.
fn repository(files: &[(&str, &str)]) -> Project {
    let main = Project::new(&[]).folder("main");
    for (path, text) in files {
        main.write(path, text);
    }
    main.git("init -q -b main");
    main.commit();
    main
}

fn worktree(main: &Project, branch: &str) -> Project {
    main.git(&format!("worktree add -q -b {branch} ../{branch}"));
    main.sibling(branch)
}

/// The main worktree, and one on the branch `cart`.
fn two_worktrees(sample: &Sample) -> (Project, Project) {
    let main = repository(&[(sample.path, sample.text)]);
    let cart = worktree(&main, "cart");
    (main, cart)
}

fn next(project: &Project) -> Vec<String> {
    let answer = project.run("next --format json").exits(0).json();
    each(&answer["items"], "title").into_iter().map(str::to_owned).collect()
}

/// Each active item as `list` prints it, without its path.
fn active(project: &Project) -> Vec<String> {
    let listing = project.run("list --state active").exits(0).out;
    listing.lines().map(|line| line.split_once("  ").unwrap().1.to_owned()).collect()
}

/// Git dates a commit by the second, and people do not redo work within one.
fn let_a_second_pass() {
    let milliseconds = 1010 - jiff::Timestamp::now().subsec_millisecond().unsigned_abs();
    std::thread::sleep(std::time::Duration::from_millis(milliseconds.into()));
}

#[track_caller]
fn edit(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.read(path);
    assert!(text.contains(old), "{text}");
    project.write(path, text.replacen(old, new, 1));
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in {text:?}");
}
