//! However git stores its refs, and wherever the plans lie, the answers are the same.

use super::*;

const ALLOW_LOCAL: &str = "-c protocol.file.allow=always";

/// In each checkout an agent claims the next task at the same moment.
fn race(checkouts: &[&Project]) -> Vec<String> {
    let agents: Vec<_> =
        checkouts.iter().map(|it| it.command("claim --next --format json").spawn().unwrap()).collect();
    let mut titles = Vec::new();
    for agent in agents {
        let claim = Run::from(agent.wait_with_output().unwrap()).exits(0).json();
        titles.push(claim["item"]["title"].as_str().unwrap().to_owned());
    }
    titles.sort();
    titles
}

#[test]
fn a_tick_on_a_branch_counts_after_gc_and_in_a_reftable() {
    for format in ["files", "reftable"] {
        let main = Project::new(&[]).folder("main");
        main.write(SPEC_KIT.path, SPEC_KIT.text);
        main.git(&format!("init -q -b main --ref-format={format}"));
        main.commit();
        let (cart, pay) = (worktree(&main, "cart"), worktree(&main, "pay"));
        assert_eq!(next(&main), ["Index", "Rank", "Show"]);
        edit(&cart, SPEC_KIT.path, "[ ]", "[x]");
        cart.commit();
        main.git("worktree remove ../cart");
        main.git("gc -q");
        assert_eq!(race(&[&main, &pay]), ["Rank", "Show"], "{format}");
        main.git("branch -q -D cart");
        assert_eq!(next(&pay), ["Index"], "{format}");
    }
}

/// A project whose plans are a submodule at `plans`.
fn project_with_submodule() -> Project {
    let plans = repository(&[(SPEC_KIT.path, SPEC_KIT.text)]);
    let project = plans.sibling("project");
    project.write("README.md", "");
    project.commit();
    project.git(&format!("{ALLOW_LOCAL} submodule add -q ../main plans"));
    project.commit();
    project
}

#[test]
fn the_worktrees_of_a_project_share_the_plans_of_its_submodule() {
    let project = project_with_submodule();
    let (cart, pay) = (worktree(&project, "cart"), worktree(&project, "pay"));
    for tree in [&cart, &pay] {
        tree.git(&format!("{ALLOW_LOCAL} submodule update -q --init"));
    }
    edit(&cart.folder("plans"), SPEC_KIT.path, "[ ]", "[x]");
    assert_eq!(next(&project), ["Rank", "Show"]);
    cart.folder("plans").commit();
    assert_eq!(race(&[&project, &pay]), ["Rank", "Show"]);
    assert_eq!(next(&cart), [""; 0]);
    project.git("worktree remove --force ../cart");
    assert_eq!(next(&pay), ["Index"]);
}

#[test]
fn a_submodule_and_a_worktree_of_it_see_each_other() {
    let plans = project_with_submodule().folder("plans");
    plans.git("worktree add -q -b cart ../../cart");
    let cart = plans.folder("../../cart");
    edit(&plans, SPEC_KIT.path, "[ ]", "[x]");
    assert_eq!(race(&[&plans, &cart]), ["Rank", "Show"]);
    assert_says(&active(&cart)[0], "finished on branch main");
}

#[test]
fn the_worktrees_of_a_bare_repository_see_each_other() {
    let first = repository(&[(SPEC_KIT.path, SPEC_KIT.text)]);
    first.git("clone -q --bare . ../bare");
    let (cart, pay) = (worktree(&first.sibling("bare"), "cart"), worktree(&first.sibling("bare"), "pay"));
    cart.run("done Index").exits(0);
    assert_eq!(race(&[&cart, &pay]), ["Rank", "Show"]);
    first.sibling("bare").git("worktree remove --force ../cart");
    assert_eq!(next(&pay).len(), 2);
}

#[cfg(unix)]
#[test]
fn a_second_look_at_an_unchanged_repository_starts_no_git() {
    let (main, cart) = two_worktrees(&SPEC_KIT);
    cart.run("done Index").exits(0);
    cart.commit();
    cart.run("done Rank").exits(0);
    // Refs that have only just changed are asked for again.
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert_eq!(next(&main), ["Show"]);
    let without_git = |line: &str| Run::from(main.command(line).env("PATH", "").output().unwrap());
    let answer = without_git("next").exits(0);
    assert_eq!((answer.out.contains("Index"), answer.out.contains("Rank"), &*answer.err), (false, false, ""));

    cart.commit();
    assert_says(&without_git("next").exits(0).err, "can't find out what other branches have done");
}
