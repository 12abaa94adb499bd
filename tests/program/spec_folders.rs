//! Where the plans of Spec Kit and OpenSpec are found.

use crate::support::{Project, each};

#[test]
fn plans_are_found_in_hidden_and_ignored_folders() {
    let project = Project::new(&[
        (".gitignore", "openspec/\nspecs/\n.specify/\n"),
        (".specify/specs/001-a/tasks.md", "- [ ] T001 a\n"),
        (".specify/templates/commands/tasks.md", "- [ ] T001 A sample\n"),
        ("specs/002-b/tasks.md", "- [ ] T001 b\n"),
        ("openspec/changes/c/tasks.md", "- [ ] 1.1 c\n"),
    ]);
    let status = project.run("status --format json").exits(0).json();
    let mut paths = each(&status["plans"], "path");
    paths.sort_unstable();
    assert_eq!(paths, [".specify/specs/001-a", "openspec/changes/c", "specs/002-b"]);
}

#[test]
fn a_change_with_two_task_files_is_listed_once() {
    let project = Project::new(&[
        ("openspec/changes/shop/proposal.md", "# Shop\n"),
        ("openspec/changes/shop/api/tasks.md", "- [x] 1.1 Serve the cart\n"),
        ("openspec/changes/shop/web/tasks.md", "- [ ] 1.1 Show the cart\n"),
    ]);
    let status = project.run("status --format json").exits(0).json();
    assert_eq!(each(&status["plans"], "path"), ["openspec/changes/shop"]);
    assert_eq!(each(&status["plans"], "stage"), ["In build"]);
    assert_eq!(status["plans"][0]["counts"]["total"], 2);
    assert!(project.run("next").exits(0).out.contains("Show the cart"));
}
