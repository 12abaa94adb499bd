//! Work that is taken up again after it was turned down, and other cases that one comparison can't settle.

use std::fs;

use super::*;

const TASKS_MD: Sample = Sample { path: "TASKS.md", text: "# Tasks\n\n## P0\n\n- [ ] Index\n- [ ] Rank\n" };

fn run_all(project: &Project, commands: &[&str]) {
    for command in commands {
        project.run(command).exits(0);
    }
    project.commit();
}

#[test]
fn reverted_work_that_is_mended_on_its_own_branch_counts() {
    for merge in ["--squash", "--no-ff --no-commit"] {
        let (main, cart) = two_worktrees(&SPEC_KIT);
        run_all(&cart, &["done Index"]);
        main.git(&format!("merge -q {merge} cart"));
        main.commit();
        main.git("revert --no-edit -m 1 HEAD");
        assert_eq!(next(&main).len(), 3);
        let_a_second_pass();
        run_all(&cart, &["reopen Index", "claim Index", "done Index"]);
        assert_eq!(next(&main), ["Rank", "Show"], "{merge}");
    }
}

#[test]
fn rejected_work_that_another_worktree_takes_over_counts() {
    for taking in ["cherry-pick cart", "merge -q cart"] {
        let (main, cart) = two_worktrees(&SPEC_KIT);
        run_all(&cart, &["done Index"]);
        let_a_second_pass();
        main.run("reopen Index").exits(0);
        let pay = worktree(&main, "pay");
        pay.run("claim Index").exits(0);
        pay.git(taking);
        assert_eq!(active(&main), ["T001 Index  (finished on branch pay, which is not merged yet)"]);
    }
}

#[test]
fn a_visit_to_the_rejected_branch_does_not_end_the_next_claim() {
    let main = repository(&[(SPEC_KIT.path, SPEC_KIT.text)]);
    main.git("switch -q -c rejected");
    run_all(&main, &["done Index"]);
    main.git("switch -q -c again main");
    run_all(&main, &["reopen Index", "claim Index"]);
    main.git("switch -q rejected");
    next(&main);
    main.git("switch -q main");
    assert_eq!(next(&main), ["Rank", "Show"]);
}

#[test]
fn freeing_a_stopped_agents_claim_too_late_does_not_undo_finished_work() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    run_all(&cart, &["claim Index --as ann", "done Index --as ann"]);
    main.run("release Index --take-from ann").exits(0).prints("Unchanged");
    assert_eq!(next(&main), ["Rank", "Show"]);
    main.run("release Index --take-from cart").exits(0);
    assert_eq!(next(&main).len(), 3);
}

#[cfg(unix)]
#[test]
fn a_file_that_was_read_during_a_rebase_frees_nothing() {
    let (main, cart) = two_worktrees(&CHECKLIST);
    run_all(&cart, &["claim Index"]);
    cart.write(CHECKLIST.path, CHECKLIST.text);
    next(&main);
    main.commit();
    // planls asks git after it has read the files, so this git stands for a rebase that ends in between.
    let script = format!(
        "#!/bin/sh\nPATH=${{PATH#*:}}\ngit -C '{}' checkout -q .\nexec git \"$@\"\n",
        cart.root.display()
    );
    main.write("../bin/git", script);
    let program = main.root.join("../bin/git");
    fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", program.with_file_name("").display(), std::env::var("PATH").unwrap());
    let offered = Run::from(main.command("next").env("PATH", path).output().unwrap()).exits(0).out;
    assert!(offered.contains("Rank") && !offered.contains("Index"), "{offered}");
}

#[test]
fn a_reopening_that_is_discarded_frees_nothing() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    run_all(&cart, &["done Index"]);
    cart.run("reopen Index").exits(0);
    assert_eq!(next(&main).len(), 3);
    cart.git("checkout -q .");
    assert_eq!(next(&main), ["Rank", "Show"]);
}

#[test]
fn a_task_can_be_blocked_again_after_it_was_unblocked_elsewhere() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    run_all(&cart, &["block Index --note key"]);
    main.run("unblock Index").exits(0);
    run_all(&cart, &["block Index --note bank"]);
    assert_says(&main.run("list --state blocked").out, "on branch cart, bank");
}

#[test]
fn reopening_a_part_frees_it_from_its_finished_parent() {
    let text = "- [ ] 1. Store\n  - [ ] 1.1 Index\n  - [ ] 1.2 Rank\n";
    let (main, cart) = two_worktrees(&Sample { path: ".kiro/specs/search/tasks.md", text });
    run_all(&cart, &["done Store --all"]);
    main.run("reopen Index").exits(0);
    assert_eq!(next(&main), ["Index"]);
    main.run("claim Index").exits(0);
}

#[test]
fn a_branch_that_has_reverted_its_pushed_work_holds_nothing() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    run_all(&cart, &["done Index"]);
    main.git("update-ref refs/remotes/origin/cart cart");
    cart.git("revert --no-edit HEAD");
    assert_eq!(next(&main).len(), 3);
}

#[test]
fn a_marker_that_a_stacked_branch_inherits_ends_with_its_claim() {
    let (main, cart) = two_worktrees(&CHECKLIST);
    run_all(&cart, &["claim Index"]);
    worktree(&cart, "stacked");
    run_all(&cart, &["release Index"]);
    assert_eq!(next(&main).len(), 3);
}

#[test]
fn a_deletion_finishes_a_task_that_no_common_commit_has() {
    let (main, cart) = two_worktrees(&TASKS_MD);
    run_all(&main, &["add Show"]);
    let_a_second_pass();
    cart.git("checkout -q main -- TASKS.md");
    run_all(&cart, &["done Show"]);
    assert_eq!(next(&main), ["Index", "Rank"]);

    let main = repository(&[("README.md", "")]);
    let cart = worktree(&main, "cart");
    main.write(TASKS_MD.path, format!("{}- [ ] Show\n", TASKS_MD.text));
    cart.write(TASKS_MD.path, TASKS_MD.text);
    cart.run("claim Index").exits(0);
    cart.write(TASKS_MD.path, TASKS_MD.text.replace("- [ ] Index\n", ""));
    assert_eq!(next(&main), ["Rank", "Show"]);
}

#[test]
fn a_list_that_is_written_anew_finishes_nothing() {
    let (main, cart) = two_worktrees(&TASKS_MD);
    cart.write(TASKS_MD.path, "# Tasks\n\n## P1\n\n- [ ] Take payments\n");
    assert_eq!(next(&main), ["Index", "Rank"]);
}

#[test]
fn a_shallow_clone_sees_what_a_branch_has_finished() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    run_all(&cart, &["done Index"]);
    main.commit();
    main.git("clone -q --no-local --depth 1 --no-single-branch . ../shallow");
    assert_eq!(next(&main.sibling("shallow")), ["Rank", "Show"]);
}

#[test]
fn a_worktree_that_has_lost_its_repository_claims_nothing() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        main.run("claim Index").exits(0);
        let renamed = main.sibling("renamed");
        fs::rename(&main.root, &renamed.root).unwrap();
        cart.run("claim --next").exits(1).complains("git worktree repair");
        renamed.git("worktree repair");
        cart.run("claim --next").exits(0).prints("Rank");
    }
}
