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
        // A claim was made under the old title, and a tick by hand is known only by the new one.
        let doubt = if is_claimed { "" } else { ", if it is the same task as “Built it all”" };
        assert_eq!(
            active(&main),
            [format!("T001 Index  (active: done on branch cart, not merged here{doubt})")]
        );
    }
}

#[test]
fn a_tick_on_another_branch_of_the_only_worktree_is_its_own_affair() {
    let main = repository(&[(TRACKER.path, TRACKER.text)]);
    main.git("switch -q -c cart");
    edit(&main, TRACKER.path, "[ ]", "[x]");
    main.commit();
    main.git("switch -q main");
    assert_eq!(next(&main), ["Index", "Rank", "Show"]);
    assert!(!main.root.join(".git/planls").exists());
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
    assert_says(&active(&main)[0], "done on branch cart");
    cart.write("TASKS.md", text);
    assert_eq!(next(&main), ["Index", "Rank", "Show", "Ship"]);
}

#[cfg(unix)]
#[test]
fn a_copy_that_was_read_during_a_rebase_frees_nothing() {
    use std::fs;
    use std::io::Write;

    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.run("done T001").exits(0);
    let ticked = cart.read(SPEC_KIT.path);
    cart.write(SPEC_KIT.path, SPEC_KIT.text);
    // A pipe for a reflog holds planls up between reading the copy and judging it.
    let reflog = main.root.join(".git/worktrees/cart/logs/HEAD");
    let entries = fs::read(&reflog).unwrap();
    fs::remove_file(&reflog).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&reflog).status().unwrap().success());
    let offered = std::thread::scope(|scope| {
        let offered = scope.spawn(|| next(&main));
        let mut pipe = fs::File::options().write(true).open(&reflog).unwrap();
        cart.write(SPEC_KIT.path, &ticked);
        fs::remove_file(&reflog).unwrap();
        fs::write(&reflog, &entries).unwrap();
        pipe.write_all(&entries).unwrap();
        drop(pipe);
        offered.join().unwrap()
    });
    assert_eq!(offered, ["Rank", "Show"]);
}
