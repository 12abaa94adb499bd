//! A ledger that can't be read or written costs no plan text.

use std::fs;

use super::*;

#[test]
fn a_damaged_or_later_ledger_is_left_alone_and_the_claim_is_not_shared() {
    let later = r#"{"version": 3, "claims": {}}"#;
    for (text, advice) in
        [("{\"version\": 1, \"rec", "you can delete it, which ends all claims"), (later, "upgrade planls")]
    {
        let (main, cart) = two_worktrees(&TRACKER);
        main.write(LEDGER, text);
        let warning = cart.run("claim Index").exits(0).err;
        assert_says(
            &warning,
            "the claim is in the plan's file, but could not be added to the list of claims",
        );
        assert_says(&warning, advice);
        assert_says(&cart.read(TRACKER.path), "[CLAIMED:me:");
        assert_says(&main.run("status").exits(0).err, "claims are not shared");
        cart.run("done Index").exits(0);
        assert_eq!(cart.read(TRACKER.path), "- [x] Index\n- [ ] Rank\n- [ ] Show\n");
        assert_eq!(main.read(LEDGER), text);
    }
}

#[test]
fn deleting_the_ledger_only_frees_claims() {
    let (main, cart) = two_worktrees(&OPENSPEC);
    cart.run("claim Index").exits(0);
    cart.run("done Rank").exits(0);
    assert_eq!(next(&main), ["Show"]);
    fs::remove_dir_all(main.root.join(".git/planls")).unwrap();
    assert_eq!(next(&main), ["Index", "Show"]);
}

/// A folder in the place of the temporary file stops every write, also for a user whom no permission stops.
#[test]
fn a_ledger_that_cannot_be_written_is_still_obeyed() {
    let (main, cart) = two_worktrees(&CHECKLIST);
    main.run("claim Index").exits(0);
    main.write(".git/planls/.claims.json.planls-tmp/obstacle", "");
    edit(&main, CHECKLIST.path, "[ ] Rank", "[x] Rank");
    let claim = cart.run("claim --next").exits(0);
    assert_says(&claim.err, "that worktrees share: can't write the list of claims");
    assert_eq!(cart.read(CHECKLIST.path), "- [ ] Index\n- [ ] Rank\n- [~] Show\n");
}

#[test]
fn a_claim_that_can_be_stored_nowhere_is_refused() {
    let obstacles = [
        (".git/planls/.claims.json.planls-tmp/obstacle", "", "use planls's MCP tools"),
        (".git/planls", "", "allow writing to .git"),
        (LEDGER, "{\"version\": 2, \"rec", "you can delete it, which ends all claims"),
    ];
    for (path, text, advice) in obstacles {
        let main = repository(&[(SPEC_KIT.path, SPEC_KIT.text), ("specs/002-pay/tasks.md", SPEC_KIT.text)]);
        main.write(path, text);
        let claim = main.run("claim --next").exits(1);
        assert_eq!(claim.out, "");
        assert_says(&claim.err, "nothing is claimed");
        assert_says(&claim.err, advice);
        assert_eq!(main.run("done T001 --file 001-search").exits(0).err, "");
    }
}

#[test]
fn what_a_killed_command_left_behind_is_no_obstacle() {
    let (main, cart) = two_worktrees(&TRACKER);
    cart.run("claim Index").exits(0);
    let ledger = main.read(LEDGER);
    cart.run("done Index").exits(0);
    cart.run("claim Rank").exits(0);
    main.write(LEDGER, &ledger);
    main.write(".git/planls/.claims.json.planls-tmp", &ledger[..20]);
    let claim = main.run("claim --next").exits(0);
    assert_eq!((&*claim.out, &*claim.err), ("Claimed: fix_plan.md:3  Show\n", ""));
}

#[test]
fn outside_git_a_plan_without_a_marker_cannot_be_claimed() {
    let project = Project::new(&[(SPEC_KIT.path, SPEC_KIT.text)]);
    assert_says(&project.run("claim T001").exits(1).err, "needs a git repository");
}
