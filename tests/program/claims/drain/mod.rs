//! Eight workers drain one plan. They add tasks, two are killed, and they merge or rebase as they go.

mod plans;
mod worker;

use std::sync::{Condvar, Mutex};
use std::thread;

use plans::Dialect;
use worker::Worker;

use super::{clones, repository, worktree};
use crate::support::{Project, each};

const WORKERS: usize = 8;
/// `PLANLS_DRAIN_TASKS` gives another size.
const USUAL_TASKS: usize = 20;

/// What the workers have in common.
struct Team {
    dialect: Dialect,
    /// Where the branch `trunk` is.
    remote: &'static str,
    /// Held while a worker brings its branch to the trunk, which saves retries.
    trunk: Mutex<()>,
    log: Mutex<Log>,
    on_news: Condvar,
}

#[derive(Default)]
struct Log {
    /// Counts what may let a waiting worker go on.
    news: usize,
    added: Vec<String>,
    finished: Vec<String>,
    killed_branches: Vec<String>,
    has_failed: bool,
}

fn drain(dialect: Dialect, in_clones: bool) {
    let size = match std::env::var("PLANLS_DRAIN_TASKS") {
        Ok(size) => size.parse().unwrap(),
        Err(_) => USUAL_TASKS,
    };
    let main = repository(&[(dialect.path(), &dialect.text(size))]);
    if dialect == Dialect::Lifecycle {
        main.write("plans/parts/prd.md", "# Parts\n");
    }
    main.run("init --git").exits(0);
    main.commit();
    main.git("branch trunk");
    let remote = if in_clones { "origin" } else { "." };
    let team =
        Team { dialect, remote, trunk: Mutex::default(), log: Mutex::default(), on_news: Condvar::new() };
    let places: Vec<Project> = (0..WORKERS).map(|number| workplace(&main, number, in_clones)).collect();
    thread::scope(|scope| {
        for (number, place) in places.iter().enumerate() {
            let team = &team;
            scope.spawn(move || Worker { team, place, number }.run());
        }
    });

    let mut log = team.log.into_inner().unwrap();
    assert_eq!((log.killed_branches.len(), log.added.is_empty()), (2, false));
    let mut expected: Vec<String> = (0..size).map(plans::title).chain(log.added).collect();
    expected.sort();
    log.finished.sort();
    assert_eq!(log.finished, expected, "each task is finished once");

    main.git(&format!("pull -q --ff-only {} trunk", if in_clones { "../origin" } else { "." }));
    let items = &main.run("list --format json").exits(0).json()["items"];
    assert!(each(items, "state").iter().all(|&state| state == "done"), "{}", main.read(dialect.path()));
    let text = main.read(dialect.path());
    for title in expected {
        assert_eq!(text.matches(&title).count(), 1, "{title} in {text}");
    }
    assert!(!text.contains("CLAIMED"), "{text}");
    assert!(!main.check("").iter().any(|finding| finding.ends_with("statistics-drift")), "{text}");
}

fn workplace(main: &Project, number: usize, is_clone: bool) -> Project {
    let name = format!("w{number}");
    if !is_clone {
        return worktree(main, &name);
    }
    let clone = clones::clone(main, &name);
    clone.run("init --git").exits(0);
    clone
}

#[test]
fn a_tracker_in_worktrees() {
    drain(Dialect::Tracker, false);
}

#[test]
fn a_tracker_in_clones() {
    drain(Dialect::Tracker, true);
}

#[test]
fn spec_kit_in_worktrees() {
    drain(Dialect::SpecKit, false);
}

#[test]
fn spec_kit_in_clones() {
    drain(Dialect::SpecKit, true);
}

#[test]
fn openspec_in_worktrees() {
    drain(Dialect::OpenSpec, false);
}

#[test]
fn openspec_in_clones() {
    drain(Dialect::OpenSpec, true);
}

#[test]
fn lifecycle_in_worktrees() {
    drain(Dialect::Lifecycle, false);
}

#[test]
fn lifecycle_in_clones() {
    drain(Dialect::Lifecycle, true);
}
