//! A record stays with its task while the plan changes.

use super::*;

#[test]
fn a_claim_outlives_a_renumbering() {
    let text = "- [ ] T003 [P] Index\n- [ ] T001 [P] Rank\n- [ ] T002 [P] Show\n";
    let (main, cart) = two_worktrees(&Sample { text, ..SPEC_KIT });
    cart.run("claim T001").exits(0);
    main.run("renumber").exits(0);
    assert_eq!(active(&main), ["T002 Rank  (active: me, on branch cart)"]);
    cart.run("done T001").exits(0);
    assert_eq!(next(&main), ["Index", "Show"]);
}

#[test]
fn a_claim_outlives_a_rewording() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.run("claim T002").exits(0);
    edit(&main, SPEC_KIT.path, "Rank", "Sort the hits");
    assert_eq!(next(&main), ["Index", "Show"]);

    let (main, cart) = two_worktrees(&Sample { text: "- [ ] Index the notes\n- [ ] Rank\n", ..CHECKLIST });
    cart.run("claim Index").exits(0);
    edit(&main, CHECKLIST.path, "the notes", "all the notes");
    assert_eq!(next(&main), ["Rank"]);
}

#[test]
fn a_task_that_is_reworded_as_it_is_finished_is_not_offered() {
    let (main, cart) = two_worktrees(&Sample { text: "- [ ] Index the old notes\n- [ ] Rank\n", ..TRACKER });
    cart.run("claim Index").exits(0);
    edit(&cart, TRACKER.path, "Index the old notes", "Indexed the old notes and their images");
    cart.run("done Index").exits(0);
    assert_eq!(
        active(&main),
        ["Index the old notes  (finished on branch cart, but not committed and not merged yet)"]
    );
}

#[test]
fn two_new_tasks_with_one_id_are_two_tasks() {
    let (main, cart) = two_worktrees(&OPENSPEC);
    main.write(OPENSPEC.path, format!("{}- [ ] 1.4 Cache the totals\n", OPENSPEC.text));
    cart.write(OPENSPEC.path, format!("{}- [ ] 1.4 Cache the prices\n", OPENSPEC.text));
    cart.run("done 1.4").exits(0);
    assert_eq!(next(&main), ["Index", "Rank", "Show", "Cache the totals"]);
}

#[test]
fn a_plan_that_is_written_anew_does_not_inherit_records_by_id() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.run("done T001").exits(0);
    main.write(SPEC_KIT.path, "- [ ] T001 [P] Pay\n- [ ] T002 [P] Refund\n");
    assert_eq!(next(&main), ["Pay", "Refund"]);
}

#[test]
fn finished_work_stays_finished_when_its_plan_is_archived() {
    let (main, cart) = two_worktrees(&OPENSPEC);
    for title in ["Index", "Rank", "Show"] {
        cart.run(&format!("done {title}")).exits(0);
    }
    cart.run("archive search").exits(0);
    assert_eq!(next(&main), [""; 0]);
    cart.commit();
    main.git("worktree remove ../cart");
    assert_eq!(next(&main), [""; 0]);
}

#[test]
fn work_that_is_added_again_under_its_old_title_is_free() {
    let (main, cart) = two_worktrees(&CHECKLIST);
    cart.run("done Index").exits(0);
    cart.commit();
    main.git("merge -q --squash cart");
    main.commit();
    edit(&main, CHECKLIST.path, "- [x] Index\n", "");
    main.commit();
    main.run("add Index").exits(0);
    assert_eq!(next(&main), ["Rank", "Show", "Index"]);
}
