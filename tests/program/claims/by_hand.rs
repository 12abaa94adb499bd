//! What people and agents write into a plan without planls.

use super::*;

#[test]
fn a_tick_counts_until_it_is_taken_back() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        edit(&cart, sample.path, "[ ]", "[x]");
        assert_eq!(next(&main), ["Rank", "Show"], "{}", sample.path);
        edit(&cart, sample.path, "[x]", "[ ]");
        assert_eq!(next(&main), ["Index", "Rank", "Show"], "{}", sample.path);
    }
}

#[test]
fn a_committed_tick_is_found_after_its_worktree_is_removed() {
    for is_claimed in [false, true] {
        let (main, cart) = two_worktrees(&SPEC_KIT);
        if is_claimed {
            cart.run("claim T001").exits(0);
        }
        edit(&cart, SPEC_KIT.path, "[ ] T001 [P] Index", "[x] T001 [P] Built it all");
        cart.commit();
        main.git("worktree remove ../cart");
        let place = "finished on branch cart, which is not merged yet";
        assert_eq!(
            active(&main),
            [format!("T001 Index  ({place}, if it is the same task as “Built it all”)")]
        );
    }
}

#[test]
fn a_tag_or_a_start_marker_counts_while_it_is_there() {
    let tag = jiff::Timestamp::now().strftime("[ ] [CLAIMED:ann:%Y-%m-%dT%H:%M]").to_string();
    for (sample, mark) in [(TRACKER, &*tag), (CHECKLIST, "[~]")] {
        let (main, cart) = two_worktrees(&sample);
        edit(&cart, sample.path, "[ ]", mark);
        assert_says(&active(&main)[0], "on branch cart");
        cart.write(sample.path, sample.text);
        assert_eq!(next(&main), ["Index", "Rank", "Show"]);
    }
}

#[test]
fn a_stash_frees_nothing_and_discarded_work_is_free() {
    let (main, cart) = two_worktrees(&TRACKER);
    cart.run("done Index").exits(0);
    cart.git("checkout -q .");
    assert_eq!(next(&main), ["Index", "Rank", "Show"]);
    cart.run("claim Index").exits(0);
    cart.run("done Rank").exits(0);
    cart.git("stash -q");
    assert_eq!(next(&main), ["Show"]);
}

#[test]
fn a_task_that_was_reopened_here_is_not_done_elsewhere() {
    let (main, cart) = two_worktrees(&Sample { text: "- [x] Index\n- [ ] Rank\n", ..CHECKLIST });
    edit(&main, CHECKLIST.path, "[x]", "[ ]");
    assert_eq!(next(&main), ["Index", "Rank"]);
    assert_eq!(next(&cart), ["Rank"]);
}

#[test]
fn another_plan_under_the_same_name_says_nothing_of_this_one() {
    let (main, cart) = two_worktrees(&OPENSPEC);
    cart.write(OPENSPEC.path, "- [x] 1.1 Pay\n- [ ] 1.2 Refund\n- [x] 1.3 Show\n- [ ] 1.4 Ship\n");
    assert_eq!(next(&main), ["Index", "Rank", "Show"]);
}

#[test]
fn where_finished_tasks_are_deleted_a_deletion_finishes_one() {
    let text = "# Tasks\n\n## P0\n\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n";
    let (main, cart) = two_worktrees(&Sample { path: "TASKS.md", text });
    main.write("TASKS.md", format!("{text}- [ ] Ship\n"));
    cart.run("claim Index --as ann").exits(0);
    edit(&cart, "TASKS.md", "- [ ] Index (@ann)\n- [ ] Rank\n", "");
    assert_eq!(next(&main), ["Show", "Ship"]);
    assert_says(&active(&main)[0], "finished on branch cart");
    cart.write("TASKS.md", text);
    assert_eq!(next(&main), ["Index", "Rank", "Show", "Ship"]);
}

#[test]
fn a_rebase_that_has_stopped_half_way_frees_nothing() {
    let (main, cart) = two_worktrees(&TRACKER);
    for tree in [&main, &cart] {
        tree.write("code.txt", tree.root.to_str().unwrap());
        tree.commit();
    }
    cart.run("done Index").exits(0);
    cart.commit();
    cart.run("claim Rank").exits(0);
    assert!(!cart.git_command("rebase --autostash main").output().unwrap().status.success());
    assert_eq!(cart.read(TRACKER.path), TRACKER.text);
    assert_eq!(next(&main), ["Show"]);
}

#[test]
fn a_claim_ends_when_its_tag_is_removed() {
    let (main, cart) = two_worktrees(&TRACKER);
    cart.run("claim Index").exits(0);
    cart.commit();
    cart.write(TRACKER.path, TRACKER.text);
    assert_eq!((next(&main).len(), next(&cart).len()), (3, 3));
}
