//! `check --since` on real repositories.

use std::fs;

use indoc::indoc;

use crate::support::{Project, each};

const BOTH: &str = "- [ ] Order parts\n- [ ] Paint the logo\n";
const ONE: &str = "- [ ] Order parts\n";
const NONE: [&str; 0] = [];

/// `path` is committed with both tasks, and then loses one.
fn with_a_loss_in(path: &str) -> Project {
    let project = Project::new(&[(path, BOTH)]);
    project.commit();
    project.write(path, ONE);
    project
}

/// The path of each finding, which must be that the logo's task has vanished.
#[track_caller]
fn losses(project: &Project, arguments: &str) -> Vec<String> {
    let findings =
        project.run(&format!("check --format json {arguments}")).exits(0).json()["findings"].take();
    assert!(
        each(&findings, "message").iter().all(|message| message.contains("Paint the logo")),
        "{findings}"
    );
    each(&findings, "path").into_iter().map(str::to_owned).collect()
}

fn clone_of(origin: &Project, options: &str) -> Project {
    let clone = Project::new(&[]);
    let path = origin.root.display().to_string().replace('\\', "/");
    clone.git(&format!("clone -q {options} 'file:///{}' .", path.trim_start_matches('/')));
    clone
}

#[test]
fn since_tells_deleted_work_from_moved_and_archived_work() {
    let tracker = indoc! {"
        ## Progress
        - [ ] Retry uploads
        - [ ] Rotate the keys
        - [ ] Translate the manual
        - [ ] Paint the logo
    "};
    let project = Project::new(&[
        ("fix_plan.md", tracker),
        (".gitignore", ".bak\n"),
        ("a/tasks.md", "- [ ] Order parts\n"),
        ("plans/p/tasks.md", "- [ ] Shelved idea\n"),
    ]);
    project.commit();
    project.write("fix_plan.md", "## Progress\n- [BLOCKED:P1:selfable] Retry failed uploads\n");
    project.write(".bak/fix_plan-completed-2026-01.md", "- 2026-01-05 10:00 — Rotate the keys\n");
    project.write("docs/tasks.md", "- [ ] Translate the manual\n");
    project.write("plans/archive/p/tasks.md", "- [ ] Shelved idea\n");
    for folder in ["a", "plans/p"] {
        std::fs::remove_dir_all(project.root.join(folder)).unwrap();
    }
    let findings = project.run("check --since HEAD --format json").exits(0).json()["findings"].take();
    let [first, second] = each(&findings, "message")[..] else { panic!("{findings}") };
    assert!(first.contains("Order parts"), "{first}");
    assert!(second.contains("Paint the logo"), "{second}");
    assert!(project.run("check --since=--output=x").exits(2).err.contains("is not a commit"));
    assert!(Project::new(&[]).run("check --since HEAD").exits(2).err.contains("git repository"));
}

#[test]
fn an_unreadable_path_is_reported_even_where_the_comparison_fails() {
    let project = Project::new(&[("tasks.md", BOTH)]);
    project.commit();
    let reasons = project.run("check tasks.md absent.md --since nonesuch").exits(2).err;
    let (unreadable, comparison) = reasons.split_once('\n').unwrap();
    assert!(unreadable.contains("can't read absent.md"), "{reasons}");
    assert!(comparison.contains("is not a commit"), "{reasons}");
}

#[test]
fn a_branch_that_is_behind_is_compared_with_the_merge_base() {
    let project = Project::new(&[("tasks.md", BOTH)]);
    project.commit();
    project.git("branch -M main");
    project.git("branch topic");
    project.write("tasks.md", format!("{BOTH}- [ ] Added on main\n"));
    project.commit();
    project.git("checkout -q topic");
    assert_eq!(losses(&project, "--since main"), NONE);
    project.write("tasks.md", ONE);
    project.commit();
    for revision in ["main", "main...HEAD", "main...", "main..HEAD"] {
        assert_eq!(losses(&project, &format!("--since {revision}")), ["tasks.md"], "{revision}");
    }
}

#[test]
fn a_renamed_plan_is_compared_with_its_earlier_self() {
    let shared: String = (0..9).map(|number| format!("- [ ] Order part {number}\n")).collect();
    let project = Project::new(&[("a/tasks.md", &format!("{shared}- [ ] Paint the logo\n"))]);
    project.commit();
    project.git("mv a b");
    project.write("b/tasks.md", shared);
    assert_eq!(losses(&project, "--since HEAD"), ["b/tasks.md"]);
}

#[test]
fn a_shallow_clone_is_compared_with_the_commit_itself_and_says_so() {
    let origin = with_a_loss_in("tasks.md");
    origin.git("branch before");
    origin.commit();
    let clone = clone_of(&origin, "--depth 1 --no-single-branch");
    let run = clone.run("check --since origin/before").exits(0);
    assert!(run.out.contains("Paint the logo"), "{}", run.out);
    assert!(run.err.contains("shallow clone"), "{}", run.err);
}

#[test]
fn a_blobless_clone_gives_the_answer_or_the_reason() {
    let origin = with_a_loss_in("tasks.md");
    origin.commit();
    origin.git("config uploadpack.allowFilter true");
    let clone = clone_of(&origin, "--filter=blob:none");
    let run = clone.run("check --since HEAD~");
    // A git that is too old to be told otherwise fetches the text by itself.
    let is_answered = run.code == 0 && run.out.contains("Paint the logo");
    assert!(
        is_answered
            || run.code == 2
                && (run.err.contains("git: ") || run.err.contains("git does not have the object")),
        "{}{}",
        run.out,
        run.err
    );
    clone.git("diff HEAD~...");
    assert_eq!(losses(&clone, "--since HEAD~"), ["tasks.md"]);
}

#[test]
fn a_nested_repository_is_compared_with_its_own_commit() {
    let project = Project::new(&[]);
    project.commit();
    project.git("tag outer-only");
    project.write("inner/tasks.md", BOTH);
    for line in ["init -q", "add -A", "commit -qm plan"] {
        project.git(&format!("-C inner {line}"));
    }
    project.write("inner/tasks.md", ONE);
    assert_eq!(losses(&project, "--since HEAD"), ["inner/tasks.md"]);
    let reason = project.run("check --since outer-only").exits(2).err;
    assert!(reason.contains("is not a commit, branch or tag of the repository in inner"), "{reason}");

    // Once it is recorded as a submodule, the outer commit names the inner one.
    project.commit();
    project.git("tag recorded");
    project.git("-C inner commit -qam loss");
    assert_eq!(losses(&project, "--since recorded"), ["inner/tasks.md"]);
}

#[cfg(unix)]
#[test]
fn a_plan_that_is_a_link_is_compared_at_its_target() {
    use std::os::unix::fs::symlink;
    for target in ["docs/work.md", "docs/TODO"] {
        let project = Project::new(&[(target, BOTH)]);
        symlink(target, project.root.join("fix_plan.md")).unwrap();
        project.commit();
        project.write(target, ONE);
        assert_eq!(losses(&project, "--since HEAD"), ["fix_plan.md"], "{target}");
    }
    let project = with_a_loss_in("docs/work/tasks.md");
    symlink("docs/work", project.root.join("short")).unwrap();
    assert_eq!(losses(&project, "short --since HEAD"), ["short/tasks.md"]);
}

#[cfg(unix)]
#[test]
fn a_git_that_is_missing_or_refuses_is_named_as_the_cause() {
    let project = with_a_loss_in("tasks.md");
    let without_git = project.command("check --since HEAD").env("PATH", &project.root).output().unwrap();
    assert!(crate::support::Run::from(without_git).exits(2).err.contains("can't run git"));
    project.write(".git/config", "[broken");
    let reason = project.run("check --since HEAD").exits(2).err;
    assert!(reason.contains("git: ") && reason.contains(".git/config"), "{reason}");
}

#[cfg(unix)]
#[test]
fn no_filter_of_the_repository_is_run() {
    let project =
        Project::new(&[("tasks.md", BOTH), ("old.md", BOTH), (".gitattributes", "*.md filter=mark\n")]);
    project.commit();
    // To tell whether this is a rename, git reads the new file from the working tree.
    project.git("mv old.md new.md");
    project.write("new.md", format!("{ONE}More\n"));
    project.write("tasks.md", ONE);
    project.git("config filter.mark.clean 'touch filtered; cat'");
    project.git("config filter.mark.required true");
    assert_eq!(losses(&project, "--since HEAD"), ["tasks.md"]);
    assert!(!project.root.join("filtered").exists());
    project.git("diff-index -M HEAD");
    assert!(project.root.join("filtered").exists());
}

#[test]
fn the_commit_hook_reports_a_deleted_plan_and_leaves_untouched_ones_alone() {
    const ENTRY: &str = "check --strict --since HEAD --and-deleted";
    for hook in [include_str!("../../.pre-commit-hooks.yaml"), include_str!("../../docs/ci.md")] {
        assert!(hook.lines().any(|line| line.trim() == format!("entry: planls {ENTRY}")));
        assert!(hook.contains("always_run: true"));
    }
    let project = Project::new(&[("tasks.md", ONE), ("README.md", ""), ("old/tasks.md", "- [?] a\n")]);
    project.git("init -q");
    project.run(&format!("{ENTRY} tasks.md")).exits(0);
    project.commit();
    project.run(ENTRY).exits(0);
    project.run(&format!("{ENTRY} old/tasks.md")).exits(1);
    fs::remove_file(project.root.join("tasks.md")).unwrap();
    for handed_over in ["", "README.md"] {
        assert!(project.run(&format!("{ENTRY} {handed_over}")).exits(1).out.contains("Order parts"));
    }
}
