//! What commands in one worktree mean for the others.

use super::*;

#[test]
fn agents_with_one_name_in_three_worktrees_get_three_tasks() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        let pay = worktree(&main, "pay");
        let agents =
            [&main, &cart, &pay].map(|tree| tree.command("claim --next --format json").spawn().unwrap());
        let claims = agents.map(|agent| Run::from(agent.wait_with_output().unwrap()).exits(0).json());
        let mut titles = claims.map(|claim| claim["item"]["title"].as_str().unwrap().to_owned());
        titles.sort();
        assert_eq!(titles, ["Index", "Rank", "Show"], "{}", sample.path);
        assert_says(&main.run("claim --next").exits(1).err, "claimed by me until");
        assert_eq!(cart.run("list --mine").out.lines().count(), 1);
    }
}

#[test]
fn only_an_owner_that_is_named_outright_is_the_same_in_every_worktree() {
    let (main, cart) = two_worktrees(&TRACKER);
    cart.run("claim Index").exits(0);
    cart.run("claim Rank --as ann").exits(0);
    assert_says(&main.run("claim Index").exits(1).err, "on branch cart");
    main.run("release Index").exits(1);
    assert_says(&main.run("list --mine --as ann").out, "Rank");
    main.run("release Rank --as ann").exits(0);
    assert_eq!(next(&main), ["Rank", "Show"]);
}

#[test]
fn every_kind_of_task_is_claimed() {
    let plans = [
        ("TASKS.md", "# Tasks\n\n## P0\n\n- [ ] Index\n"),
        (".kiro/specs/search/tasks.md", "- [ ] 1. Index\n"),
        (SPEC_KIT.path, "## Phase 1\n\n### T001: Index\n\n- [x] Read\n- [ ] Write\n"),
    ];
    for (path, text) in plans {
        let (main, cart) = two_worktrees(&Sample { path, text });
        cart.run("claim Index").exits(0);
        assert_says(&main.run("claim Index").exits(1).err, "on branch cart");
        cart.run("release Index").exits(0);
        assert_eq!(cart.read(path), text);
        main.run("claim Index").exits(0);
    }
}

#[test]
fn a_dry_run_gives_the_row_that_the_ledger_would() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    for (verb, state, owner) in [("claim", "active", Some("ann")), ("release", "open", None)] {
        let free = next(&main);
        for (flag, is_written) in [(" --dry-run", false), ("", true)] {
            let report = cart.run(&format!("{verb} Rank --as ann --format json{flag}")).exits(0).json();
            assert_eq!(report["item"]["state"], state, "{verb}{flag}");
            assert_eq!(report["item"]["owner"].as_str(), owner, "{verb}{flag}");
            assert_eq!(report["item"]["branch"].as_str(), owner.and(Some("cart")), "{verb}{flag}");
            assert_eq!(next(&main) != free, is_written);
        }
    }
}

#[test]
fn a_claim_is_in_the_way_of_others_and_not_of_its_owner() {
    for sample in [SPEC_KIT, OPENSPEC] {
        let (main, cart) = two_worktrees(&sample);
        cart.run("claim Rank").exits(0);
        let obstacle = |project: &Project| project.run("show Rank --format json").json()["obstacle"].take();
        assert!(obstacle(&cart).is_null(), "{}", obstacle(&cart));
        assert_says(obstacle(&main).as_str().unwrap(), "is claimed by me");
    }
}

#[test]
fn a_plan_without_a_marker_is_claimed_and_stays_untouched() {
    for sample in [SPEC_KIT, OPENSPEC] {
        let (main, cart) = two_worktrees(&sample);
        assert_says(&cart.run("claim Rank --dry-run").exits(0).out, "Only the list of claims would change");
        assert_eq!(next(&main), ["Index", "Rank", "Show"]);
        assert_eq!(cart.run("claim Rank --as ann --format json").exits(0).json()["changed"], true);
        assert_eq!(cart.git("status --porcelain"), "");
        assert_eq!(next(&cart), ["Index", "Show"]);

        let held = &main.run("status --format json").json()["plans"][0]["active"];
        assert_eq!(
            [each(held, "title"), each(held, "owner"), each(held, "branch")],
            [["Rank"], ["ann"], ["cart"]]
        );
        assert_says(&main.run("status").out, "Rank (ann, on branch cart, ");
        cart.run("release Rank --as ann").exits(0);
        assert_eq!(next(&main), ["Index", "Rank", "Show"]);
    }
}

#[test]
fn only_the_holder_or_take_from_ends_a_live_claim() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        for command in ["release Index", "block Index --note key", "claim Index", "skip Index --note no"] {
            cart.run("claim Index --as ann").exits(0);
            assert_says(&main.run(command).exits(1).err, "--take-from ann");
            main.run(&format!("{command} --take-from bob")).exits(1);
            main.run(&format!("{command} --take-from ann")).exits(0);
            assert_eq!(main.run("list --owner ann").out, "", "{command} in {}", sample.path);
            main.run("release Index").exits(0);
            main.git("checkout -q .");
            cart.git("checkout -q .");
        }
    }
}

#[test]
fn taking_over_a_lapsed_claim_says_whose_it_was() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        cart.run("claim Index --as ann").exits(0);
        cart.commit();
        main.git("merge -q cart");
        let takeover = main.run("claim --next --claim-ttl 0.0000001").exits(0);
        assert_says(&takeover.out, "Index");
        assert_says(&takeover.err, "lapsed claim: the task was claimed by ann");
        assert_says(&active(&cart)[0], "me, on branch main");
    }
}

#[test]
fn a_claim_holds_in_every_time_zone() {
    let project = Project::new(&[(TRACKER.path, TRACKER.text)]);
    Run::from(project.command("claim Index --as ann").env("TZ", "PST8").output().unwrap()).exits(0);
    if cfg!(unix) {
        assert_says(&project.read(TRACKER.path), "-08:00] Index");
    }
    assert_eq!(next(&project), ["Rank", "Show"]);
}

#[test]
fn what_depends_on_work_done_elsewhere_waits_until_it_is_merged() {
    let text = "- [ ] T001 [P] Index\n- [ ] T002 [P] Rank (depends on T001)\n";
    let (main, cart) = two_worktrees(&Sample { text, ..SPEC_KIT });
    cart.run("done T001").exits(0);
    cart.commit();
    main.git("worktree remove ../cart");
    assert_says(
        &main.run("next").out,
        "T001 “Index” is finished on branch cart, which is not merged yet; 1 more task has to wait",
    );
    assert_says(&main.run("claim T001").exits(1).err, "finished on branch cart, which is not merged yet");
    assert_eq!(active(&main), ["T001 Index  (finished on branch cart, which is not merged yet)"]);
    main.git("merge -q cart");
    assert_says(&main.run("claim --next").exits(0).out, "T002");
}

#[test]
fn reopen_and_take_from_overrule_a_branch_that_lingers() {
    let (main, cart) = two_worktrees(&OPENSPEC);
    for title in ["Index", "Rank", "Show"] {
        cart.run(&format!("done {title}")).exits(0);
    }
    main.run("reopen Index").exits(0);
    main.run("claim Rank --take-from me").exits(0);
    main.run("release Rank").exits(0);
    edit(&cart, OPENSPEC.path, "Search", "Find");
    assert_eq!(next(&main), ["Index", "Rank"], "the old ticks are no news");

    cart.commit();
    assert_eq!(next(&main), ["Index", "Rank"], "nor are they once they are committed");
    let pay = worktree(&main, "pay");
    pay.run("done Index").exits(0);
    pay.commit();
    assert_eq!(next(&main), ["Rank"]);
}

#[test]
fn a_claim_follows_its_worktree_to_a_new_branch() {
    for sample in SAMPLES {
        let (main, cart) = two_worktrees(&sample);
        cart.run("claim Index").exits(0);
        cart.git("switch -q -c index");
        assert_says(&active(&main)[0], "me, on branch index");
    }
}

#[test]
fn tasks_in_progress_are_no_fault_while_different_owners_hold_them() {
    let main = Project::demo();
    main.commit();
    let has_fault = || main.check("").iter().any(|finding| finding.ends_with("multiple-in-progress"));
    main.run("claim 1.2 --as ann").exits(0);
    main.run("claim 1.3 --as bob").exits(0);
    assert!(!has_fault());
    assert!(!main.run("status").out.contains("Finish or reopen all but one"));
    main.run("claim 2.1 --as bob").exits(0);
    assert!(has_fault());
}
