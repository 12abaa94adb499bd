//! Claims across machines, through a bare repository.

use super::*;

const REF: &str = "refs/planls/claims";

/// A clone on a branch of its own name, which shares claims through `origin`.
pub fn clone(main: &Project, name: &str) -> Project {
    let clone = clone_with(main, name, "");
    clone.git(&format!("switch -q -c {name}"));
    clone
}

pub fn clone_with(main: &Project, name: &str, options: &str) -> Project {
    if !main.root.join("../origin").exists() {
        main.git(&format!("clone -q --bare {options} . ../origin"));
    }
    main.git(&format!("clone -q -c planls.remote=origin {options} ../origin ../{name}"));
    main.sibling(name)
}

fn two_clones(sample: &Sample) -> (Project, Project) {
    let main = repository(&[(sample.path, sample.text)]);
    (clone(&main, "cart"), clone(&main, "pay"))
}

fn go_offline(clone: &Project) {
    clone.git("remote set-url origin ../nowhere");
}

fn go_online(clone: &Project) {
    clone.git("remote set-url origin ../origin");
}

#[test]
fn racing_clones_get_different_items() {
    let text: String = (0..6).map(|number| format!("- [ ] Part {number}\n")).collect();
    let main = repository(&[(TRACKER.path, &text)]);
    let clones: Vec<Project> = (0..6).map(|number| clone(&main, &format!("c{number}"))).collect();
    let racers: Vec<_> = clones.iter().map(|clone| clone.command("claim --next").spawn().unwrap()).collect();
    let mut claims = Vec::new();
    for racer in racers {
        claims.push(Run::from(racer.wait_with_output().unwrap()).exits(0).out);
    }
    claims.sort();
    claims.dedup();
    assert_eq!(claims.len(), 6);
    for clone in &clones {
        assert_eq!(clone.read(TRACKER.path).matches("[CLAIMED:").count(), 1);
    }
}

#[test]
fn a_report_asks_the_remote_only_with_fetch() {
    let (cart, pay) = two_clones(&SPEC_KIT);
    cart.run("claim T001 --as ann").exits(0);
    cart.run("done T002").exits(0);
    assert_eq!(next(&pay), ["Index", "Rank", "Show"]);
    assert_says(&pay.run("list --fetch").exits(0).out, "Index  (active: ann, on branch cart)");
    assert_eq!(next(&pay), ["Show"]);
    assert_says(&pay.run("release T001").exits(1).err, "--take-from ann");
    cart.run("release T001 --as ann").exits(0);
    assert_says(&pay.run("claim --next").exits(0).out, "T001");
}

#[test]
fn an_unreachable_remote_refuses_a_claim_and_names_local() {
    let (cart, pay) = two_clones(&TRACKER);
    go_offline(&cart);
    assert_says(&cart.run("claim --next").exits(1).err, "--local");
    assert_eq!(cart.read(TRACKER.path), TRACKER.text);
    assert_says(&cart.run("next --fetch").exits(0).err, "may be out of date");
    cart.run("claim Index --local").exits(0);
    cart.run("claim Rank --local").exits(0);
    pay.run("claim Index --as bob").exits(0);

    go_online(&cart);
    assert_says(&cart.run("status --fetch").exits(0).err, "me has lost the claim on “Index”");
    assert_says(&pay.run("claim --next").exits(0).out, "Show");
}

#[test]
fn work_that_is_finished_offline_is_pushed_by_the_next_command_that_gets_through() {
    let (cart, pay) = two_clones(&TRACKER);
    cart.run("claim Index").exits(0);
    go_offline(&cart);
    assert_says(&cart.run("done Index").exits(0).err, "origin does not know of this change yet");
    assert_says(&cart.read(TRACKER.path), "[x] Index");
    go_online(&cart);
    cart.run("claim Rank").exits(0);
    assert_says(&pay.run("claim Index").exits(1).err, "finished on branch cart of another clone");
}

#[test]
fn a_claimed_task_that_is_ticked_by_hand_reaches_the_remote() {
    let (cart, pay) = two_clones(&OPENSPEC);
    cart.run("claim --next").exits(0);
    edit(&cart, OPENSPEC.path, "[ ]", "[x]");
    cart.run("claim --next").exits(0);
    assert_says(&pay.run("claim Index").exits(1).err, "finished on branch cart");
}

#[test]
fn a_damaged_ledger_is_mended_and_a_later_one_is_left_alone() {
    let (cart, pay) = two_clones(&OPENSPEC);
    cart.run("claim Index").exits(0);
    pay.write(LEDGER, "[");
    assert_says(&pay.run("claim --next").exits(0).out, "Rank");

    let push = |text: &str| {
        cart.write("blob", text);
        let blob = cart.git("hash-object -w blob");
        cart.git(&format!("push -q -f origin {}:{REF}", blob.trim()));
    };
    push("[");
    assert_says(&pay.run("claim Show").exits(0).err, "the list of claims on the remote origin is damaged");
    push(r#"{"version": 3}"#);
    assert_says(&pay.run("claim Index").exits(1).err, "upgrade planls");
}

#[test]
fn a_block_reaches_other_clones_and_ends_with_its_branch() {
    let (cart, pay) = two_clones(&SPEC_KIT);
    cart.run("block T001 --note 'no key'").exits(0);
    cart.commit();
    pay.run("claim T001").exits(1).complains("blocked on branch cart of another clone (no key)");
    cart.git("switch -q main");
    cart.run("status --fetch").exits(0);
    pay.run("claim T001").exits(1);
    cart.git("branch -q -D cart");
    cart.run("status --fetch").exits(0);
    pay.run("claim T001").exits(0);
}

#[test]
fn work_on_the_remotes_main_branch_asks_for_a_rebase() {
    let (cart, pay) = two_clones(&SPEC_KIT);
    cart.run("done T001").exits(0);
    cart.commit();
    cart.git("push -q origin HEAD:main");
    pay.git("fetch -q");
    pay.run("claim T001").exits(1).complains("finished on origin/main; rebase");
}

#[test]
fn a_claim_reaches_other_clones_under_the_name_that_they_know() {
    let (cart, pay) = two_clones(&SPEC_KIT);
    cart.git("mv specs/001-search specs/001-find");
    cart.commit();
    cart.run("claim --next").exits(0);
    pay.run("claim --next").exits(0).prints("Rank");
}

#[test]
fn a_setting_for_all_repositories_counts_in_those_that_have_the_remote() {
    let (cart, pay) = two_clones(&SPEC_KIT);
    let without_remote = cart.sibling("main");
    cart.git("config --unset planls.remote");
    cart.write("../settings", "[planls]\nremote = origin\n");
    for project in [&cart, &without_remote] {
        let mut claim = project.command("claim T001");
        Run::from(claim.env("GIT_CONFIG_GLOBAL", cart.root.join("../settings")).output().unwrap()).exits(0);
    }
    pay.run("claim T001").exits(1).complains("on branch cart");
}

#[test]
fn without_the_setting_the_remote_is_not_touched() {
    let (cart, _) = two_clones(&TRACKER);
    cart.git("config --unset planls.remote");
    cart.run("claim --next").exits(0);
    assert_eq!(cart.git(&format!("ls-remote origin {REF}")), "");
}
