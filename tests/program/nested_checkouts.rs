//! Worktrees, clones and submodules that lie inside a project.

use crate::protocol::serve;
use crate::support::client::full_capabilities;
use crate::support::{Project, each};

const PLAN: &str = "- [ ] Order parts\n- [ ] Paint the logo\n";
const FAULTY: &str = "- [?] a\n";
const FAULT: &[&str] = &["unknown-status-marker"];

fn committed(text: &str) -> Project {
    let project = Project::new(&[]).folder("project");
    project.write("tasks.md", text);
    project.commit();
    project
}

fn with_worktree(project: &Project, path: &str) -> Project {
    project.git(&format!("worktree add -q --detach {path}"));
    project.folder(path)
}

fn plans(project: &Project, arguments: &str) -> Vec<String> {
    let status = project.run(&format!("status --format json {arguments}")).json();
    let mut paths: Vec<String> = each(&status["plans"], "path").into_iter().map(str::to_owned).collect();
    paths.sort();
    paths
}

#[test]
fn ignore_rules_start_anew_in_a_worktree() {
    for (file, rule) in
        [(".worktrees/.gitignore", "*"), (".worktrees/.ignore", "*"), ("../.gitignore", "*.md")]
    {
        let project = committed(FAULTY);
        project.write(file, rule);
        let worktree = with_worktree(&project, ".worktrees/a");
        worktree.write(".gitignore", "build\n");
        worktree.write("build/tasks.md", FAULTY);
        assert_eq!(plans(&worktree, ""), ["tasks.md"], "{file}");
        assert_eq!(plans(&project, ".worktrees/a"), [".worktrees/a/tasks.md"], "{file}");

        let mut client = serve(&worktree, true, full_capabilities());
        client.expect_rules("tasks.md", FAULT);
        worktree.write("docs/tasks.md", FAULTY);
        client.expect_rules("docs/tasks.md", FAULT);
    }
}

#[test]
fn a_nested_clone_has_only_its_own_ignore_rules() {
    let project = committed(PLAN);
    project.write(".gitignore", "docs\n");
    for clone in ["library", "specs/shared"] {
        project.git(&format!("init -q {clone}"));
        project.write(&format!("{clone}/.gitignore"), "build\n");
        project.write(&format!("{clone}/build/tasks.md"), PLAN);
        project.write(&format!("{clone}/docs/tasks.md"), PLAN);
    }
    assert_eq!(plans(&project, ""), ["library/docs/tasks.md", "specs/shared/docs/tasks.md", "tasks.md"]);
}

#[test]
fn a_worktree_in_a_visible_folder_is_searched_only_from_inside_or_by_name() {
    for path in ["second", "trees/a", "specs"] {
        let project = committed(PLAN);
        let worktree = with_worktree(&project, path);
        assert_eq!(plans(&project, ""), ["tasks.md"], "{path}");
        assert_eq!(plans(&worktree, ""), ["tasks.md"], "{path}");
        assert_eq!(plans(&project, path), [format!("{path}/tasks.md")]);
        project.run(&format!("done logo --file {path}")).exits(0);
        assert_eq!(project.read("tasks.md"), PLAN);
        assert_eq!(worktree.read("tasks.md"), PLAN.replace("[ ] Paint", "[x] Paint"));

        let moved = project.sibling("moved");
        std::fs::rename(&project.root, &moved.root).unwrap();
        assert_eq!(plans(&moved, ""), ["tasks.md"], "{path}");
    }
}

#[test]
fn submodules_and_the_worktrees_of_other_or_bare_repositories_are_searched() {
    let project = committed(PLAN);
    project.git("clone -q . ../library");
    project.git("-c protocol.file.allow=always submodule add -q ../library worktrees/library");
    with_worktree(&project.sibling("library"), "../project/borrowed");
    assert_eq!(plans(&project, ""), ["borrowed/tasks.md", "tasks.md", "worktrees/library/tasks.md"]);

    project.git("clone -q --bare . ../bare/.git");
    with_worktree(&project.sibling("bare"), "main");
    assert_eq!(plans(&project.sibling("bare"), ""), ["main/tasks.md"]);
}

#[test]
fn the_server_leaves_out_a_worktree_that_is_there_or_arrives() {
    let project = committed(FAULTY);
    with_worktree(&project, "early");
    let mut client = serve(&project, true, full_capabilities());
    client.expect_rules("tasks.md", FAULT);
    with_worktree(&project, "late");
    project.write("last/tasks.md", FAULTY);
    client.expect_rules("last/tasks.md", FAULT);
    assert_eq!(client.stop(), "");
    assert!(!client.unread_methods().contains(&"textDocument/publishDiagnostics"), "{:?}", client.unread);
}

#[cfg(unix)]
#[test]
fn the_hook_guards_a_worktree_from_inside_or_by_name_and_lets_it_be_removed() {
    use crate::support::agent::{Agent, rules};

    for path in ["second", ".worktrees/a"] {
        let project = committed(PLAN);
        project.write(".worktrees/.gitignore", "*");
        let worktree = with_worktree(&project, path);
        let (outside, inside) = (Agent::new(&project), Agent::new(&worktree));
        assert_eq!(rules(&inside.shell("sed -i.old /logo/d *.md")), ["vanished-task"], "{path}");
        let report = outside.shell(&format!("sed -i.old /parts/d {path}/tasks.md"));
        assert_eq!(rules(&report), ["vanished-task"], "{path}");
        worktree.write("tasks.md", PLAN);
        assert_eq!(outside.shell(&format!("git worktree remove --force {path}")), "", "{path}");
    }
}
