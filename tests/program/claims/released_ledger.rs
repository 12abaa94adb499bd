//! A ledger that an earlier release wrote still holds its claims.

use super::*;

/// As commit c598041 wrote it for the two plans below, except for the times and the worktree's id.
const WRITTEN: &str = r#"{"version":1,"records":[
{"plan":"tasks.md","item":{"title":"Run the tests","namesake":1},"neighbours":{"above":534417622,"below":2800032680},"state":"claimed","owner":"ann","branch":"cart","worktree":"ID","time":"NOW","is_marked":true,"reflog_length":376},
{"plan":"tasks.md","item":{"title":"重试失败的上传"},"neighbours":{"above":3823166120,"below":0},"state":"claimed","owner":"bob","branch":"cart","worktree":"ID","time":"NOW","is_marked":true,"reflog_length":376},
{"plan":"specs/001-search/tasks.md","item":{"id":"T001","title":"Index the notes"},"neighbours":{"above":0,"below":3898106510},"state":"done","owner":"ann","branch":"cart","worktree":"ID","time":"NOW","is_marked":true,"reflog_length":376},
{"plan":"specs/001-search/tasks.md","item":{"id":"T002","title":"Rank the hits"},"neighbours":{"above":139399405,"below":3697123605},"state":"claimed","owner":"ann","branch":"cart","worktree":"ID","time":"NOW","reflog_length":376}
],"rewrites":[{"worktree":"ID","plan":"tasks.md","from":7247044262296340034,"to":18322949115791328016,"time":1798718288}],"epoch":18407649372373334295}"#;
const LIST: &str = "## Parser\n- [ ] Read the grammar\n- [ ] Run the tests\n\
    ## Printer\n- [ ] Wrap long lines\n- [ ] Run the tests\n- [ ] 重试失败的上传\n";
const SEARCH: &str =
    "- [ ] T001 [P] Index the notes\n- [ ] T002 [P] Rank the hits\n- [ ] T003 [P] Show the results\n";

fn with_released_ledger() -> Project {
    let main = repository(&[("tasks.md", LIST), (SPEC_KIT.path, SEARCH)]);
    let now = jiff::Timestamp::now().to_string();
    main.write(LEDGER, WRITTEN.replace("NOW", &now).replace("ID", "3941bacecefc46a1"));
    main
}

/// Each held task as its line and owner.
fn held(project: &Project) -> Vec<String> {
    let list = project.run("list --state active --format json").exits(0).json();
    let items = list["items"].as_array().unwrap().iter();
    items.map(|item| format!("{} {}", item["line"], item["owner"].as_str().unwrap_or("finished"))).collect()
}

#[test]
fn its_claims_hold_also_once_it_is_written_again() {
    let main = with_released_ledger();
    assert_eq!(held(&main), ["2 ann", "6 ann", "7 bob"], "no branch has the finished task");
    main.run("claim T002 --as cy").exits(1).complains("claimed by ann");
    main.run("claim tasks.md:3 --as cy").exits(0);
    assert_eq!(held(&main), ["2 ann", "3 cy", "6 ann", "7 bob"]);
    main.run("release tasks.md:6 --take-from ann").exits(0);
    assert_eq!(held(&main), ["2 ann", "3 cy", "7 bob"]);
}

#[test]
fn its_claims_follow_their_tasks() {
    let main = with_released_ledger();
    edit(&main, "tasks.md", "## Parser\n", "## Lexer\n- [ ] Run the tests\n## Parser\n");
    edit(&main, "tasks.md", "重试失败的上传", "上传失败时重试三次");
    edit(&main, SPEC_KIT.path, "Rank the hits", "Sort by score");
    assert_eq!(held(&main), ["2 ann", "8 ann", "9 bob"]);
}

#[test]
fn on_a_remote_it_keeps_its_claims_and_its_finished_work() {
    let main = with_released_ledger();
    let (cart, pay) = (clones::clone(&main, "cart2"), clones::clone(&main, "pay"));
    let blob = main.git(&format!("hash-object -w {LEDGER}"));
    main.git(&format!("push -q ../origin {}:refs/planls/claims", blob.trim()));
    cart.run("claim tasks.md:3 --as cy").exits(0);
    assert_says(&main.git("--git-dir=../origin cat-file blob refs/planls/claims"), r#"{"version":2,"#);
    pay.run("status --fetch").exits(0);
    assert_eq!(held(&pay), ["1 finished", "2 ann", "3 cy", "6 ann", "7 bob"]);
}

#[test]
fn a_worktree_still_owns_the_claims_that_it_made() {
    use std::hash::BuildHasher;
    let id_of =
        |random: &str, folder: &str| format!("{:016x}", rustc_hash::FxBuildHasher.hash_one((random, folder)));
    assert_eq!(id_of("1122714430373d4b\n", "/tmp/p/.git"), "1ea9859f650bce3e", "as that release computed it");

    let main = with_released_ledger();
    main.write(".git/planls-worktree", "0123456789abcdef\n");
    let id = id_of("0123456789abcdef\n", main.root.join(".git").to_str().unwrap());
    main.write(LEDGER, main.read(LEDGER).replace("3941bacecefc46a1", &id).replace("ann", "me"));
    main.run("claim T003").exits(0);
    let renamed = main.sibling("renamed");
    std::fs::rename(&main.root, &renamed.root).unwrap();
    assert_eq!(each(&renamed.run("list specs --mine --format json").json()["items"], "id"), ["T002", "T003"]);
}
