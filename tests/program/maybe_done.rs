//! Tasks that a commit names and that nobody ticked.

use serde_json::{Value, json};

use crate::protocol::editing;
use crate::support::{Project, assert_contains, each};

const CART: &str = "specs/001-cart/tasks.md";
const CART_TASKS: &str =
    "- [ ] T001 [P] Store the basket\n- [ ] T002 [P] Sum the prices\n- [ ] T003 [P] Add a start button\n";
const SEARCH: &str = "specs/002-search/tasks.md";
const SEARCH_TASKS: &str = "- [ ] T001 [P] Index the shop\n- [ ] T002 [P] Rank the hits\n";
const NONE: [&str; 0] = [];

/// A repository with a commit for each plan.
fn with_plans(plans: &[(&str, &str)]) -> Project {
    let project = Project::new(&[]).folder("main");
    project.write("code.txt", "");
    for (path, text) in plans {
        project.write(path, text);
        project.commit();
    }
    project
}

fn cart() -> Project {
    with_plans(&[(CART, CART_TASKS)])
}

/// Commits what has changed, and returns the short hash.
fn commit(project: &Project, subject: &str) -> String {
    project.git("add -A");
    assert!(project.git_command("commit -q -m").arg(subject).status().unwrap().success());
    project.git("rev-parse --short HEAD").trim().to_owned()
}

/// As [`commit`], with a change to the code.
fn work(project: &Project, subject: &str) -> String {
    project.write("code.txt", project.read("code.txt") + "a line\n");
    commit(project, subject)
}

fn replace(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.read(path);
    assert_contains(&text, old);
    project.write(path, text.replace(old, new));
}

/// The titles of the tasks that are maybe done.
fn marked(project: &Project) -> Vec<String> {
    let list = project.run("list --format json").exits(0).json();
    let items = list["items"].as_array().unwrap().iter().filter(|item| item["maybe_done"].is_object());
    items.map(|item| item["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_report_gives_the_commit_and_what_to_do() {
    let project = cart();
    let hash = work(&project, "Keep baskets (T001)");
    let words = format!("commit {hash} “Keep baskets (T001)”");
    for line in ["status", "next", "show T001"] {
        project.run(line).exits(0).prints(&words).prints("If it is done, run `planls done T001`");
    }
    let mark = json!({ "commit": hash, "subject": "Keep baskets (T001)" });
    let offered = project.run("next --format json").json();
    assert_eq!(each(&offered["items"], "id"), ["T001", "T002", "T003"]);
    assert_eq!(
        (&offered["items"][0]["maybe_done"], &offered["items"][1]["maybe_done"]),
        (&mark, &Value::Null)
    );
    assert_eq!(project.run("show T001 --format json").json()["item"]["maybe_done"], mark);
    assert_eq!(project.run("claim T001 --dry-run --format json").json()["item"]["maybe_done"], mark);
    let attention = json!([{
        "kind": "maybe-done", "path": CART, "id": "T001", "command": "planls done T001",
        "message": format!("T001 “Store the basket” is maybe done in {words}"),
    }]);
    assert_eq!(project.run("status --format json").json()["attention"], attention);

    let claim = project.run("claim --next").exits(0).complains(&words);
    assert_eq!(claim.out, format!("Claimed: {CART}:1  T001 Store the basket\n"));
    assert!(!claim.err.contains("reopen"), "that would end the claim: {}", claim.err);
    project.run("done T001").exits(0);
    assert_eq!(project.run("status --format json").json()["attention"], json!([]));
}

#[test]
fn status_shows_only_the_first_few() {
    let tasks: String = (1..=12).map(|number| format!("- [ ] T{number:03} Make page {number}\n")).collect();
    let project = with_plans(&[(CART, &tasks)]);
    work(&project, "T001–011: the pages");
    let status = project.run("status").prints("and 3 more maybe done");
    assert_eq!(status.out.matches("is maybe done").count(), 8);
    assert_eq!(project.run("status --all").out.matches("is maybe done").count(), 11);
}

#[test]
fn the_status_tool_counts_the_marks_beyond_ten() {
    use std::io::{BufRead, BufReader, Write};

    let tasks: String = (10..=21).map(|number| format!("- [ ] T0{number} Make page {number}\n")).collect();
    let project = with_plans(&[(CART, &tasks)]);
    work(&project, "T010..T021: the pages");
    let mut server = project.command("mcp").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let client = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
    for message in [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": { "name": "status" } }),
    ] {
        writeln!(server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }
    let line = BufReader::new(server.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    server.wait().unwrap();
    let answer: Value = serde_json::from_str(&line).unwrap();
    let status: Value = serde_json::from_str(each(&answer["result"]["content"], "text")[0]).unwrap();
    assert_eq!((each(&status["attention"], "kind"), &status["more"]), (vec!["maybe-done"; 10], &json!(2)));
}

#[test]
fn the_command_that_status_gives_finishes_the_task() {
    let other = (SEARCH, SEARCH_TASKS);
    for (path, text, subject) in [
        (CART, CART_TASKS, "T002"),
        (".kiro/specs/cart/tasks.md", "- [ ] 1. Cart\n  - [ ] 1.1 Sum\n- [ ] 2. Pay\n", "Finish task 1"),
        ("openspec/changes/cart/tasks.md", "## 1. Cart\n\n- [ ] 1.1 Sum\n- [ ] 1.2 Pay\n", "Sum up (1.1)"),
        ("fix_plan.md", "- [ ] **CART-7** Sum\n- [ ] **CART-8** Pay\n", "CART-7: totals"),
        (
            "docs/superpowers/plans/2026-01-02-cart.md",
            "# Cart\n\n### Task 1: Sum\n\n- [ ] **Step 1: Add up**\n\n### Task 2: Pay\n\n- [ ] **Step 1: Charge**\n",
            "Totals (Task 1)",
        ),
    ] {
        let project = with_plans(&[other, (path, text)]);
        work(&project, subject);
        let status = project.run("status --format json").json();
        assert_eq!(each(&status["attention"], "path"), [path], "{subject}");
        project.run(each(&status["attention"], "command")[0].strip_prefix("planls ").unwrap()).exits(0);
        assert_eq!(marked(&project), NONE, "{subject}");
    }
}

#[test]
fn a_subject_that_does_not_say_done_marks_nothing() {
    let project = cart();
    for subject in [
        "WIP: T001 store the basket",
        "Prepare for T001",
        "Basket table, part of T001",
        "Claim T001",
        "Start T003",
        "T001 is blocked by the database",
        "Defer T001 and T002",
        "Tidy up before T002 and T001",
        "Basket table (T001, step 1)",
        "test: cover the basket (T001)",
        "Add tests for T002",
        "fix: an overflow in large prices (T002)",
        "Rename two fields after the review (T001)",
        "Tidy up for PR T002",
    ] {
        work(&project, subject);
        assert_eq!(marked(&project), NONE, "{subject}");
    }
    work(&project, "T003: the start button");
    work(&project, "fix: sum the prices (T002)");
    assert_eq!(marked(&project), ["Sum the prices", "Add a start button"]);
}

#[test]
fn a_commit_of_plans_and_notes_does_only_a_task_that_asks_for_documents() {
    let project = with_plans(&[(CART, "- [ ] T001 Store the basket\n- [ ] T002 Write the user guide\n")]);
    project.write("specs/001-cart/spec.md", "# Cart\n");
    commit(&project, "Store the basket, and the guide (T001, T002)");
    assert_eq!(marked(&project), NONE);
    project.write("docs/basket.md", "# Basket\n");
    commit(&project, "Explain the basket (T001, T002)");
    assert_eq!(marked(&project), ["Write the user guide"]);
}

#[test]
fn an_id_belongs_to_the_plan_that_was_current() {
    let both = || with_plans(&[(CART, CART_TASKS), (SEARCH, SEARCH_TASKS)]);
    for (subject, title) in [
        ("Do T001", "Index the shop"),
        ("feat(cart): T001", "Store the basket"),
        ("feat(001): T001", "Store the basket"),
        ("Do T001 in 001-cart", "Store the basket"),
    ] {
        let project = both();
        work(&project, subject);
        assert_eq!(marked(&project), [title], "{subject}");
    }
    let project = both();
    work(&project, "feat(007): T001");
    work(&project, "Do T003");
    assert_eq!(marked(&project), NONE);
    replace(&project, CART, "[ ] T001", "[x] T001");
    work(&project, "Do T002");
    replace(&project, SEARCH, "[ ] T001", "[x] T001");
    project.commit();
    assert_eq!(marked(&project), ["Sum the prices"]);
}

#[test]
fn a_short_spelling_reaches_no_plan_behind_the_current_one() {
    let old = (".kiro/specs/cart/tasks.md", "- [ ] 1. Store the basket\n- [ ] 2. Sum the prices\n");
    let current = (".kiro/specs/search/tasks.md", "- [ ] 1. Index the shop\n- [ ] 2. Rank the hits\n");
    let project = with_plans(&[old, current]);
    work(&project, "Store the words (T1)");
    work(&project, "Rank by age (T2)");
    assert_eq!(marked(&project), ["Rank the hits"]);
}

#[test]
fn a_plan_that_is_finished_or_gone_keeps_its_ids() {
    let project = with_plans(&[(CART, CART_TASKS), (SEARCH, SEARCH_TASKS)]);
    work(&project, "Do T001");
    replace(&project, SEARCH, "[ ]", "[x]");
    project.commit();
    work(&project, "Rank equal hits by age (T002)");
    project.git("rm -rq specs/002-search");
    project.commit();
    assert_eq!(marked(&project), NONE);
    work(&project, "Do T002");
    assert_eq!(marked(&project), ["Sum the prices"]);
}

#[test]
fn only_the_words_tell_apart_plans_that_changed_together() {
    let project = Project::new(&[(CART, CART_TASKS), (SEARCH, SEARCH_TASKS), ("code.txt", "")]);
    project.commit();
    work(&project, "Do T001");
    work(&project, "Rank by age (T002)");
    assert_eq!(marked(&project), ["Rank the hits"]);
}

#[test]
fn beside_an_idle_plan_the_words_must_agree() {
    let project = Project::new(&[]);
    project.import_history(&[&[(CART, CART_TASKS), ("code.txt", "")]]);
    project.git("reset -q --hard");
    work(&project, "Send the newsletter (T001)");
    work(&project, "Round the prices (T002)");
    assert_eq!(marked(&project), ["Sum the prices"]);
}

#[test]
fn a_commit_counts_only_for_the_task_that_had_the_id_then() {
    let project = with_plans(&[("notes.txt", "")]);
    work(&project, "Do T001");
    project.write(CART, CART_TASKS);
    work(&project, "Do T002");
    project.write(CART, format!("{CART_TASKS}- [ ] T004 Print the bill\n"));
    work(&project, "Print the bill (T004)");
    assert_eq!(marked(&project), NONE);

    work(&project, "Do T001 and T002");
    project
        .write(CART, "- [ ] T001 Greet the customer\n- [ ] T002 Send a voucher\n- [ ] T003 Sum the prices\n");
    assert_eq!(marked(&project), ["Sum the prices"]);
}

#[test]
fn a_commit_that_ticks_part_of_a_range_leaves_the_rest_open_on_purpose() {
    let project = cart();
    replace(&project, CART, "[ ] T001", "[x] T001");
    work(&project, "The cart (T001-T003)");
    assert_eq!(marked(&project), NONE);
}

#[test]
fn a_commit_that_renumbers_or_blocks_a_task_has_not_done_it() {
    let project = cart();
    project.write(
        CART,
        "- [ ] T001 Greet the customer\n- [ ] T002 Store the basket\n- [ ] T003 Sum the prices\n",
    );
    work(&project, "Say hello (T001)");
    project.run("block T003 --note 'no rates yet'").exits(0);
    work(&project, "Prices (T003)");
    assert_eq!(marked(&project), NONE);
}

#[test]
fn a_revert_takes_the_mark_off() {
    let project = cart();
    work(&project, "Do T001");
    assert_eq!(marked(&project), ["Store the basket"]);
    project.git("revert --no-edit HEAD");
    assert_eq!(marked(&project), NONE);
    work(&project, "Do T002");
    work(&project, "Revert \"Do T002\" (#9)");
    assert_eq!(marked(&project), NONE);
}

#[test]
fn a_task_that_was_ticked_and_reopened_needs_a_new_commit() {
    let project = cart();
    work(&project, "Do T001");
    replace(&project, CART, "[ ] T001", "[x] T001");
    project.commit();
    replace(&project, CART, "[x] T001", "[ ] T001");
    assert_eq!(marked(&project), NONE);
    project.commit();
    assert_eq!(marked(&project), NONE);
    work(&project, "Do T001 properly");
    assert_eq!(marked(&project), ["Store the basket"]);
}

#[test]
fn reopen_dismisses_the_commits_so_far_in_every_worktree() {
    for (path, text) in [(CART, CART_TASKS), ("fix_plan.md", "- [ ] T001: Store the basket\n")] {
        let project = with_plans(&[(path, text)]);
        work(&project, "Do T001");
        work(&project, "More for the basket (T001)");
        let advice = project.run("next").prints("if not, `planls reopen ").out;
        let command = advice.split('`').nth(3).unwrap().strip_prefix("planls ").unwrap();
        project.run(command).exits(0).prints("Reopened");
        assert_eq!((marked(&project).len(), &*project.read(path)), (0, text));
        project.git("worktree add -q ../other");
        assert_eq!(marked(&project.sibling("other")), NONE);
        work(&project, "Do T001 properly");
        assert_eq!(marked(&project).len(), 1, "{path}");
    }
}

#[test]
fn unblocking_says_nothing_about_the_commits_so_far() {
    for (path, text, block) in [
        (CART, CART_TASKS, "block T001 --note 'no key'"),
        ("fix_plan.md", "- [ ] T001: Store the basket\n", "block T001 --priority P1 --reason external"),
        ("fix_plan.md", "- [ ] T001: Store the basket\n", "block T001 --priority P1 --reason selfable"),
    ] {
        for verb in ["unblock", "reopen"] {
            let project = with_plans(&[(path, text)]);
            work(&project, "Do T001");
            project.run(block).exits(0);
            project.run(&format!("{verb} T001")).exits(0);
            assert_eq!(marked(&project).len(), 1, "{block}; {verb}");
        }
    }
}

#[test]
fn a_commit_on_another_branch_counts_once_it_is_merged() {
    let project = cart();
    project.git("checkout -q -b side");
    work(&project, "Do T001");
    project.git("checkout -q -");
    assert_eq!(marked(&project), NONE);
    project.git("merge -q --no-ff -m 'Merge T002' side");
    assert_eq!(marked(&project), ["Store the basket"]);
}

#[test]
fn a_subject_stays_text_in_the_terminal_and_in_the_hover() {
    let project = cart();
    let mut client = editing(&project, CART, CART_TASKS);
    work(&project, "T001 \u{1b}[2J [a](https://example.com) <b> `x");
    for line in ["status", "next", "show T001"] {
        assert!(!project.run(line).prints("[2J [a]").out.contains('\u{1b}'), "{line}");
    }
    let hover = loop {
        let hover = client.ask("hover", CART, (0, 20))["contents"]["value"].as_str().unwrap().to_owned();
        if hover.contains("Maybe done") {
            break hover;
        }
        client.wait_for_method("workspace/codeLens/refresh");
    };
    assert_contains(&hover, r"\[a\](https\://example.com) \<b\> 'x”");
    assert!(hover.ends_with("If it is done, run `planls done T001`"), "{hover}");
}

/// How often `command` starts git to read commits or blobs.
fn git_readings(project: &Project, mut command: std::process::Command, input: &str) -> usize {
    project.write(".git/trace", "");
    command.env("GIT_TRACE", project.root.join(".git/trace"));
    crate::support::Run::with_input(command, input).exits(0);
    let trace = project.read(".git/trace");
    trace.matches("built-in: git log").count() + trace.matches("built-in: git cat-file").count()
}

#[test]
fn the_search_takes_six_git_processes_for_any_number_of_plans_and_then_none() {
    for count in [2, 12] {
        let project = with_plans(&[]);
        for number in 1..=count {
            let path = format!("specs/{number:03}-part/tasks.md");
            project.write(&path, CART_TASKS);
            project.commit();
            work(&project, "Do T001");
            replace(&project, &path, "[ ] T002", "[x] T002");
            project.commit();
        }
        let readings = || git_readings(&project, project.command("list"), "");
        assert_eq!([readings(), readings()], [6, 0]);
        work(&project, "Tidy up");
        assert_eq!(readings(), 3);
        assert_eq!(marked(&project).len(), count);
    }
}

#[test]
fn the_hook_does_not_search() {
    let event = |project: &Project| json!({ "hook_event_name": "SessionStart", "session_id": "s", "cwd": project.root });
    let project = cart();
    work(&project, "Do T001");
    assert_eq!(git_readings(&project, project.command("hook"), &event(&project).to_string()), 0);
    project.run_with_input("hook", &event(&project).to_string()).prints("T001");
}
