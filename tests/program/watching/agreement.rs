//! After any change on disk, the server comes to say what `check` says.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;

use super::FAULTY;
use crate::protocol::serve;
use crate::support::Project;
use crate::support::client::Client;

/// An editor's list of problems.
struct Problems<'a> {
    project: &'a Project,
    client: Client,
    /// By file, each as `path:line rule`.
    shown: BTreeMap<String, Vec<String>>,
}

impl<'a> Problems<'a> {
    fn of(project: &'a Project) -> Self {
        Self { project, client: serve(project, true, json!({})), shown: BTreeMap::new() }
    }

    /// Asserts what `check` finds, and waits until the server shows the same.
    #[track_caller]
    fn become_these(&mut self, expected: &[&str]) {
        assert_eq!(self.project.check(""), expected);
        self.wait_for(expected);
    }

    #[track_caller]
    fn wait_for(&mut self, expected: &[&str]) {
        let root = self.client.uri("") + "/";
        while !self.shown.values().flatten().eq(expected) {
            let params = self.client.wait_for_method("textDocument/publishDiagnostics")["params"].take();
            let path = params["uri"].as_str().unwrap().strip_prefix(&root).unwrap();
            let mut findings = Vec::new();
            for diagnostic in params["diagnostics"].as_array().unwrap() {
                let line = diagnostic["range"]["start"]["line"].as_u64().unwrap() + 1;
                findings.push(format!("{path}:{line} {}", diagnostic["code"].as_str().unwrap()));
            }
            self.shown.insert(path.to_owned(), findings);
        }
    }
}

const IN_A: &str = "a/tasks.md:1 unknown-status-marker";
const IN_B: &str = "b/tasks.md:1 unknown-status-marker";

#[test]
fn each_kind_of_ignore_file_applies_at_once() {
    let project = Project::new(&[("a/tasks.md", FAULTY), ("b/tasks.md", FAULTY)]);
    project.git("init -q");
    let mut problems = Problems::of(&project);
    for ignore_file in [".gitignore", ".ignore", "b/.ignore", ".git/info/exclude"] {
        problems.become_these(&[IN_A, IN_B]);
        project.write(ignore_file, "/b/tasks.md\n/tasks.md\n");
        problems.become_these(&[IN_A]);
        fs::remove_file(project.root.join(ignore_file)).unwrap();
    }
    problems.become_these(&[IN_A, IN_B]);
}

#[test]
fn a_linked_worktree_follows_the_excludes_of_its_repository() {
    let repository = Project::new(&[("a/tasks.md", FAULTY), ("b/tasks.md", FAULTY)]);
    repository.commit();
    let worktree = Project::new(&[]);
    repository.git(&format!("worktree add -q '{}'", worktree.root.display()));
    let mut problems = Problems::of(&worktree);
    problems.become_these(&[IN_A, IN_B]);
    repository.write(".git/info/exclude", "b\n");
    problems.become_these(&[IN_A]);
}

#[cfg(unix)]
#[test]
fn the_root_is_deleted_and_made_again() {
    let project = Project::new(&[("a/tasks.md", FAULTY)]);
    let mut problems = Problems::of(&project);
    problems.become_these(&[IN_A]);

    fs::remove_dir_all(&project.root).unwrap();
    problems.wait_for(&[]);
    project.write("b/tasks.md", FAULTY);
    problems.become_these(&[IN_B]);

    fs::remove_dir_all(&project.root).unwrap();
    project.write("a/tasks.md", FAULTY);
    problems.become_these(&[IN_A]);
    project.write("b/tasks.md", FAULTY);
    problems.become_these(&[IN_A, IN_B]);
}

#[test]
fn a_new_folder_makes_a_plan_of_the_file_beside_it() {
    let project = Project::new(&[("a/tasks.md", FAULTY), ("roadmap.json", "{")]);
    let mut problems = Problems::of(&project);
    problems.become_these(&[IN_A]);
    project.write(".architext/notes.txt", "");
    problems.become_these(&[IN_A, "roadmap.json:1 unreadable-file"]);
}

#[test]
fn a_pointers_target_changes() {
    let pointer = "## Progress\n\nThe items live in docs/fix_plan.md\n";
    let project = Project::new(&[(".ralph/fix_plan.md", pointer), ("docs/fix_plan.md", FAULTY)]);
    let mut problems = Problems::of(&project);
    problems.become_these(&["docs/fix_plan.md:1 unknown-status-marker"]);
    project.write("docs/fix_plan.md", "- [ ] a\n");
    problems.become_these(&[]);
}

#[cfg(unix)]
mod links {
    use super::*;

    const LINK: &str = ".ralph/fix_plan.md";

    fn link_to(project: &Project, target: &str) {
        fs::create_dir_all(project.root.join(".ralph")).unwrap();
        std::os::unix::fs::symlink(target, project.root.join("new-link")).unwrap();
        fs::rename(project.root.join("new-link"), project.root.join(LINK)).unwrap();
    }

    #[test]
    fn a_link_and_its_target_are_reported_once() {
        let project = Project::new(&[("fix_plan.md", FAULTY)]);
        link_to(&project, "../fix_plan.md");
        let mut problems = Problems::of(&project);
        problems.become_these(&[".ralph/fix_plan.md:1 unknown-status-marker"]);

        project.write("fix_plan.md", "\n- [?] a\n");
        problems.become_these(&[".ralph/fix_plan.md:2 unknown-status-marker"]);

        fs::remove_file(project.root.join(LINK)).unwrap();
        problems.become_these(&["fix_plan.md:2 unknown-status-marker"]);

        link_to(&project, "../fix_plan.md");
        problems.become_these(&[".ralph/fix_plan.md:2 unknown-status-marker"]);
    }

    #[test]
    fn a_link_may_be_made_before_its_target() {
        let project = Project::new(&[("a/tasks.md", FAULTY)]);
        link_to(&project, "../.notes/one.md");
        let mut problems = Problems::of(&project);
        problems.become_these(&[IN_A]);
        project.write(".notes/one.md", FAULTY);
        problems.become_these(&[".ralph/fix_plan.md:1 unknown-status-marker", IN_A]);
    }

    #[test]
    fn a_target_in_a_folder_that_is_not_scanned_is_followed() {
        let project = Project::new(&[(".notes/one.md", FAULTY), (".other/two.md", "\n\n- [?] a\n")]);
        link_to(&project, "../.notes/one.md");
        let mut problems = Problems::of(&project);
        problems.become_these(&[".ralph/fix_plan.md:1 unknown-status-marker"]);

        project.write(".notes/one.md", "\n- [?] a\n");
        problems.become_these(&[".ralph/fix_plan.md:2 unknown-status-marker"]);

        link_to(&project, "../.other/two.md");
        problems.become_these(&[".ralph/fix_plan.md:3 unknown-status-marker"]);

        fs::remove_file(project.root.join(".other/two.md")).unwrap();
        problems.wait_for(&[]);
        project.write(".other/two.md", FAULTY);
        problems.become_these(&[".ralph/fix_plan.md:1 unknown-status-marker"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn changes_that_the_watcher_dropped_are_found() {
    use std::io::Write;

    let project = Project::new(&[("a/tasks.md", FAULTY), ("b/notes.txt", "")]);
    let mut problems = Problems::of(&project);
    problems.become_these(&[IN_A]);
    let server = problems.client.server.id();
    let signal = |name: &str| {
        let kill = std::process::Command::new("sh").args(["-c", &format!("kill -{name} {server}")]).status();
        assert!(kill.unwrap().success());
    };

    signal("STOP");
    // The system merges equal events that follow each other, so two files take turns.
    let mut logs = ["one.log", "two.log"].map(|name| fs::File::create(project.root.join(name)).unwrap());
    let queue_length = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    for _ in 0..queue_length.trim().parse().unwrap() {
        for log in &mut logs {
            log.write_all(b".").unwrap();
        }
    }
    project.write("a/tasks.md", "- [ ] a\n");
    fs::remove_dir_all(project.root.join("b")).unwrap();
    project.write("b/tasks.md", FAULTY);
    signal("CONT");
    problems.become_these(&[IN_B]);

    project.write("b/tasks.md", "- [ ] a\n");
    problems.become_these(&[]);
}
