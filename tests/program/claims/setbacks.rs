//! Work that is rejected, reverted or blocked, and agents that stop.

use std::fs;

use super::*;

const ALL: [&str; 3] = ["Index", "Rank", "Show"];

/// `main`, and `cart` with a commit that finishes Index.
fn with_finished_branch(sample: &Sample) -> (Project, Project) {
    let (main, cart) = two_worktrees(sample);
    cart.run("claim Index").exits(0);
    cart.run("done Index").exits(0);
    cart.commit();
    assert_eq!(next(&main), ["Rank", "Show"]);
    (main, cart)
}

fn squash(main: &Project, branch: &str) {
    main.git(&format!("merge -q --squash {branch}"));
    main.commit();
}

#[test]
fn work_whose_worktree_and_branch_are_deleted_can_start() {
    for sample in SAMPLES {
        let (main, _) = with_finished_branch(&sample);
        main.git("worktree remove ../cart");
        assert_says(&active(&main)[0], "finished on branch cart, which is not merged yet");
        main.git("branch -q -D cart");
        assert_eq!(next(&main), ALL);
    }
}

#[test]
fn work_that_is_merged_or_squashed_and_then_taken_back_can_start() {
    for (merge, undo) in
        [("merge", "revert"), ("merge", "untick"), ("squash", "revert"), ("squash", "untick")]
    {
        let (main, _cart) = with_finished_branch(&SPEC_KIT);
        let behind = worktree(&main, "behind");
        if merge == "squash" {
            squash(&main, "cart")
        } else {
            _ = main.git("merge -q --no-ff cart")
        }
        assert_says(&active(&behind)[0], "finished on main; rebase");
        if undo == "untick" {
            main.write(SPEC_KIT.path, SPEC_KIT.text);
            assert_eq!(next(&main), ALL, "{merge}, before the commit");
            main.commit();
        } else {
            main.git("revert --no-edit -m 1 HEAD");
        }
        assert_eq!(
            (next(&main), next(&behind)),
            (ALL.map(String::from).into(), ALL.map(String::from).into())
        );
    }
}

#[test]
fn work_that_is_done_again_after_a_revert_counts() {
    let (main, _cart) = with_finished_branch(&SPEC_KIT);
    squash(&main, "cart");
    main.git("revert --no-edit HEAD");
    let again = worktree(&main, "again");
    again.run("done Index").exits(0);
    again.commit();
    assert_says(&active(&main)[0], "finished on branch again");
}

#[test]
fn a_branch_for_each_task_in_one_checkout() {
    for sample in SAMPLES {
        let main = repository(&[(sample.path, sample.text)]);
        for (branch, title) in [("one", "Index"), ("two", "Rank"), ("three", "Show")] {
            main.git(&format!("switch -q -c {branch} main"));
            assert_says(&main.run("claim --next").exits(0).out, title);
            main.run(&format!("done {title}")).exits(0);
            main.commit();
        }
        assert_says(&active(&main)[0], "Index  (finished on branch one, which is not merged yet)");
    }
}

#[test]
fn a_block_shows_in_other_worktrees_with_its_note() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        cart.run("claim Index").exits(0);
        cart.run("block Index --note 'no key'").exits(0);
        for _ in ["before the commit", "after it"] {
            assert_eq!(next(&main), ["Rank", "Show"]);
            assert_says(&main.run("list --state blocked").out, "Index  (blocked: on branch cart, no key)");
            let row = &main.run("status --format json").json()["plans"][0]["blocked"][0];
            assert_eq!([&row["title"], &row["branch"], &row["note"]], ["Index", "cart", "no key"]);
            main.run("claim Index").exits(1).complains("is blocked on branch cart (no key)");
            cart.commit();
        }
        main.run("unblock Index").exits(0);
        assert_eq!(next(&main), ALL);
        assert_eq!(main.read(sample.path), sample.text);
    }
}

#[test]
fn a_branch_counts_for_two_weeks_and_the_main_branch_for_ever() {
    let main = repository(&[(SPEC_KIT.path, SPEC_KIT.text)]);
    main.git("branch behind");
    for (branch, task) in [("-c old", "T001"), ("main", "T002")] {
        main.git(&format!("switch -q {branch}"));
        main.run(&format!("done {task}")).exits(0);
        let long_ago = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(15 * 24);
        let mut commit = main.git_command("commit -q -a -m work");
        assert!(commit.env("GIT_COMMITTER_DATE", format!("{long_ago:.0}")).status().unwrap().success());
    }
    main.git("switch -q behind");
    assert_eq!(next(&main), ["Index", "Show"]);
}

#[test]
fn a_task_that_the_main_branch_has_finished_and_cleared_away_is_not_offered() {
    let (main, cart) = two_worktrees(&TRACKER);
    main.run("done Index").exits(0);
    main.commit();
    main.write(TRACKER.path, "- [ ] Show\n");
    main.commit();
    assert_eq!(next(&cart), ["Rank", "Show"], "Rank was dropped, and that is no tick");
}

#[test]
fn a_claim_ends_with_its_worktree() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        cart.run("claim Index").exits(0);
        fs::remove_dir_all(&cart.root).unwrap();
        assert_eq!(next(&main), ["Rank", "Show"], "git still lists the worktree");
        main.git("worktree prune");
        assert_eq!(next(&main), ALL);

        main.git("worktree add -q ../cart cart");
        cart.run("claim Index").exits(0);
        main.git("worktree remove --force ../cart");
        main.git("worktree add -q ../cart cart");
        assert_says(&cart.run("claim --next").exits(0).out, "Index");
    }
}

#[test]
fn a_claim_follows_a_renamed_plan() {
    const RENAMED: &str = "specs/001-find/tasks.md";
    for (is_by_holder, commits) in [(false, false), (false, true), (true, false), (true, true)] {
        let (main, cart) = two_worktrees(&SPEC_KIT);
        cart.run("claim Index --as ann").exits(0);
        let renamer = if is_by_holder { &cart } else { &main };
        fs::rename(renamer.root.join("specs/001-search"), renamer.root.join("specs/001-find")).unwrap();
        if commits {
            renamer.commit();
        }
        assert!(renamer.root.join(RENAMED).exists());
        assert_says(&cart.run("list --mine --as ann").out, "Index");
        assert_says(&main.run("claim --next").exits(0).out, "Rank");
        assert_says(&cart.run("claim --next").exits(0).out, "Show");
        cart.run("done Index --as ann").exits(0);
        assert_says(&active(&main)[0], "finished on branch cart");
    }
}

#[test]
fn a_new_plan_from_the_same_template_is_another_plan() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.write("specs/002-pay/tasks.md", SPEC_KIT.text);
    cart.commit();
    cart.run("claim T001 --file 002-pay").exits(0);
    cart.run("done T002 --file 002-pay").exits(0);
    assert_eq!(next(&main), ALL);
}

#[test]
fn claims_stay_ones_own_when_the_repository_is_renamed_and_not_when_it_is_copied() {
    let main = repository(&[(SPEC_KIT.path, SPEC_KIT.text)]);
    main.run("claim Index").exits(0);
    let renamed = main.sibling("renamed");
    fs::rename(&main.root, &renamed.root).unwrap();
    assert_says(&renamed.run("list --mine").out, "Index");
    assert_eq!(Project::copy_of(&renamed.root).run("list --mine").out, "");
}

#[test]
fn a_new_task_gets_an_id_that_no_worktree_or_branch_has() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    let pay = worktree(&main, "pay");
    pay.run("add Refund").exits(0).prints("T004");
    pay.commit();
    main.git("worktree remove ../pay");
    let adders = [&main, &cart].map(|tree| tree.command("add Export --format json").spawn().unwrap());
    let added = adders.map(|adder| Run::from(adder.wait_with_output().unwrap()).exits(0).json());
    let mut ids = added.map(|report| report["item"]["id"].as_str().unwrap().to_owned());
    ids.sort();
    assert_eq!(ids, ["T005", "T006"]);
}

#[test]
fn an_agent_that_the_hook_sees_at_work_keeps_its_claim() {
    for sample in [SPEC_KIT, TRACKER] {
        let (main, cart) = two_worktrees(&sample);
        cart.run("claim Index --as ann").exits(0);
        cart.run("claim Rank --as ann").exits(0);
        let mut ledger: serde_json::Value = serde_json::from_str(&main.read(LEDGER)).unwrap();
        let mut text = cart.read(sample.path);
        for (record, hours) in ledger["records"].as_array_mut().unwrap().iter_mut().zip([3, 5]) {
            let made: jiff::Timestamp = record["time"].as_str().unwrap().parse().unwrap();
            let earlier = made - jiff::SignedDuration::from_hours(hours);
            record["time"] = earlier.to_string().into();
            let tag = |time: jiff::Timestamp| time.strftime("%Y-%m-%dT%H:%M").to_string();
            text = text.replacen(&tag(made), &tag(earlier), 1);
        }
        main.write(LEDGER, ledger.to_string());
        cart.write(sample.path, text);
        let free_after_two_hours = |tree: &Project| {
            each(&tree.run("next --claim-ttl 2 --format json").json()["items"], "title").len()
        };
        assert_eq!(free_after_two_hours(&main), 3);

        let event = serde_json::json!({ "hook_event_name": "PreToolUse", "cwd": cart.root, "session_id": "s",
            "tool_use_id": "t", "tool_name": "Bash", "tool_input": { "command": "cargo test" } });
        cart.run_with_input("hook", &event.to_string()).exits(0);
        assert_eq!(
            (free_after_two_hours(&main), free_after_two_hours(&cart)),
            (2, 2),
            "the lapsed claim stays so"
        );
        assert_eq!(next(&main), ["Rank", "Show"]);
    }
}
