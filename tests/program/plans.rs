//! `planls/plans`, `planls/edit` and workspace symbols by state.

use indoc::indoc;
use serde_json::{Value, json};

use crate::protocol::serve;
use crate::support::client::{Client, full_capabilities, range};
use crate::support::{Project, each};

const CART: &str = "plans/cart/tasks.md";
const CART_TASKS: &str = indoc! {"
    ## Phase 1
    - [x] Draw the basket
    - [~] Add the totals
    - [ ] Take coupons
      - **Acceptance Criteria**:
        - [ ] An old one is refused
    - [!] Call the bank
      - **Blocked**: no key
    - [ ] Send the receipt
      - **Depends on**: Task 1.4
"};
const TRACKER: &str = "- [ ] Rotate keys\n- [BLOCKED:P0:external] Renew the certificate\n";

fn shop() -> (Project, Client) {
    let project = Project::new(&[
        ("plans/cart/prd.md", "# Cart\n"),
        (CART, CART_TASKS),
        ("fix_plan.md", TRACKER),
        ("plans/search/prd.md", "# Search\n"),
        ("examples/tasks.md", "- [ ] Say hello\n"),
    ]);
    let client = serve(&project, true, full_capabilities());
    (project, client)
}

fn plan(answer: &Value, name: &str) -> Value {
    let found = answer["plans"].as_array().unwrap().iter().find(|plan| plan["name"] == name);
    found.cloned().unwrap_or_default()
}

fn ask(client: &mut Client, name: &str) -> Value {
    plan(&client.request("planls/plans", json!({})), name)
}

fn titles<'a>(plan: &'a Value, list: &str) -> Vec<&'a str> {
    each(&plan[list]["tasks"], "title")
}

/// Asks again only when told to, as an editor does.
#[track_caller]
fn told_until(client: &mut Client, name: &str, holds: impl Fn(&Value) -> bool) {
    loop {
        client.wait_for_method("planls/plansChanged");
        if holds(&ask(client, name)) {
            return;
        }
    }
}

fn edit(client: &mut Client, task: &Value, verb: &str) -> Value {
    let mut params = json!({ "uri": task["location"]["uri"], "item": task["item"], "verb": verb });
    params["listedIn"] = task["listedIn"].clone();
    let id = client.send("planls/edit", params);
    client.response(id)
}

#[test]
fn the_plans_are_those_of_status_and_what_is_ready_is_that_of_next() {
    let (project, mut client) = shop();
    let answer = client.request("planls/plans", json!({}));
    let status = project.run("status --format json").json();
    assert_eq!(answer["plans"][0]["path"], status["recommended"]);
    let mut paths = each(&answer["plans"], "path");
    assert_eq!(paths.last(), Some(&"examples/tasks.md"));
    paths.sort_unstable();
    assert_eq!(paths, each(&status["plans"], "path"));
    let ready = answer["plans"].as_array().unwrap().iter().flat_map(|plan| titles(plan, "ready"));
    let next = project.run("next --format json").json();
    assert_eq!(ready.collect::<Vec<_>>(), each(&next["items"], "title"));
    assert_eq!(plan(&answer, "search")["uri"], client.uri("plans/search/prd.md"));
}

#[test]
fn a_plan_says_who_has_what_and_why_work_is_held_up() {
    let (project, mut client) = shop();
    project.run("claim Rotate --as ann").exits(0);
    let tracker = ask(&mut client, "fix_plan.md");
    assert_eq!(each(&tracker["active"]["tasks"], "owner"), ["ann"]);
    assert_eq!(each(&tracker["blocked"]["tasks"], "remark"), ["waits on someone else"]);
    let cart = ask(&mut client, "cart");
    assert_eq!([&cart["done"], &cart["total"]], [1, 5]);
    assert_eq!(titles(&cart, "active"), ["Add the totals"]);
    assert_eq!(each(&cart["ready"]["tasks"], "openParts"), ["1 open criterion"]);
    assert_eq!(each(&cart["blocked"]["tasks"], "remark"), ["no key"]);
    assert_eq!(each(&cart["waiting"]["tasks"], "remark"), ["waits for 1.4 “Call the bank”"]);
    let command = cart["ready"]["tasks"][0]["command"].as_str().unwrap();
    project.run(command.strip_prefix("planls ").unwrap()).exits(0);
    assert!(project.read(CART).contains("[~] Take coupons"));
}

#[test]
fn long_lists_are_capped_across_the_files_of_a_plan() {
    let tasks = "- [ ] 1.1 a\n- [ ] 1.2 b\n";
    let project = Project::new(&[
        ("openspec/changes/shop/proposal.md", "# Shop\n"),
        ("openspec/changes/shop/api/tasks.md", tasks),
        ("openspec/changes/shop/web/tasks.md", tasks),
    ]);
    let answer = serve(&project, true, full_capabilities()).request("planls/plans", json!({ "limit": 3 }));
    assert_eq!(each(&answer["plans"], "name"), ["shop"]);
    assert_eq!(titles(&answer["plans"][0], "ready"), ["a", "b", "a"]);
    assert_eq!(answer["plans"][0]["ready"]["more"], 1);
}

#[test]
fn the_client_is_told_of_writes_keystrokes_and_plans_that_come_and_go() {
    let (project, mut client) = shop();
    ask(&mut client, "cart");
    project.run("done totals").exits(0);
    told_until(&mut client, "cart", |cart| cart["done"] == 2);

    client.open(CART, &project.read(CART));
    client.change(CART, 2, range((1, 3), (1, 4)), " ");
    told_until(&mut client, "cart", |cart| cart["done"] == 1);

    project.write("plans/wishes/prd.md", "# Wishes\n");
    told_until(&mut client, "wishes", Value::is_object);
    let stage = ask(&mut client, "wishes")["stage"].clone();
    project.write("plans/wishes/design.md", "# Design\n");
    told_until(&mut client, "wishes", |wishes| wishes["stage"] != stage);
    std::fs::remove_dir_all(project.root.join("plans/wishes")).unwrap();
    told_until(&mut client, "wishes", Value::is_null);
}

#[test]
fn a_buffer_that_is_behind_the_disk_does_not_hide_an_agents_work() {
    let (project, mut client) = shop();
    client.open("fix_plan.md", TRACKER);
    client.change("fix_plan.md", 2, range((0, 0), (0, 0)), "# Fixes\n\n");
    ask(&mut client, "fix_plan.md");
    project.run("claim Rotate --as ann").exits(0);
    told_until(&mut client, "fix_plan.md", |tracker| titles(tracker, "active") == ["Rotate keys"]);
    let tracker = ask(&mut client, "fix_plan.md");
    assert_eq!(tracker["active"]["tasks"][0]["location"]["range"]["start"]["line"], 2);
}

#[test]
fn work_in_another_worktree_shows_with_its_branch() {
    let path = "specs/001-a/tasks.md";
    let main = Project::new(&[]).folder("main");
    main.write(path, "- [ ] T001 [P] Index\n- [ ] T002 [P] Rank\n");
    main.git("init -q -b main");
    main.commit();
    main.git("worktree add -q -b cart ../cart");
    let cart = main.sibling("cart");
    let mut client = serve(&main, true, full_capabilities());
    ask(&mut client, "001-a");

    cart.run("claim T001 --as ann").exits(0);
    told_until(&mut client, "001-a", |plan| plan["active"]["tasks"][0]["owner"] == "ann");
    assert_eq!(each(&ask(&mut client, "001-a")["active"]["tasks"], "branch"), ["cart"]);
    cart.run("release T001 --as ann").exits(0);
    told_until(&mut client, "001-a", |plan| titles(plan, "active").is_empty());

    cart.write(path, "- [ ] T001 [P] Index\n- [x] T002 [P] Rank\n");
    let unmerged = "finished on branch cart, but not committed and not merged yet";
    told_until(&mut client, "001-a", |plan| plan["active"]["tasks"][0]["remark"] == unmerged);
}

#[test]
fn a_claim_that_can_not_be_shared_says_so() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    project.commit();
    project.write(".git/planls", "a file where the ledger's folder would be");
    let mut client = serve(&project, true, full_capabilities());
    let task = ask(&mut client, "fix_plan.md")["ready"]["tasks"][0].clone();
    let answer = edit(&mut client, &task, "claim");
    assert!(
        answer["result"]["warnings"].to_string().contains("could not be added to the list of claims"),
        "{answer}"
    );
}

#[test]
fn the_words_that_park_a_task_are_its_remark() {
    let project = Project::new(&[("specs/001-a/tasks.md", "- [ ] T001 Call the bank (BLOCKED - no key)\n")]);
    let feature = ask(&mut serve(&project, true, full_capabilities()), "001-a");
    assert_eq!(titles(&feature, "blocked"), ["Call the bank"]);
    assert_eq!(each(&feature["blocked"]["tasks"], "remark"), ["no key"]);
}

#[test]
fn without_a_folder_the_plans_are_those_that_are_open() {
    let project = Project::new(&[("fix_plan.md", TRACKER)]);
    let mut client = serve(&project, false, full_capabilities());
    assert!(ask(&mut client, "fix_plan.md").is_null());
    client.open("fix_plan.md", TRACKER);
    told_until(&mut client, "fix_plan.md", Value::is_object);
    client.notify("textDocument/didClose", client.params("fix_plan.md", (0, 0)));
    told_until(&mut client, "fix_plan.md", Value::is_null);
}

#[test]
fn an_edit_finds_its_task_after_other_writes_and_never_takes_another() {
    let (project, mut client) = shop();
    let task = ask(&mut client, "fix_plan.md")["ready"]["tasks"][0].clone();
    project.write("fix_plan.md", "- [ ] Rotate keys daily\n");
    assert!(edit(&mut client, &task, "done")["error"].is_object());

    project.write("fix_plan.md", format!("- [ ] Rotate keys daily\n{TRACKER}"));
    project.run("claim :2 --file fix_plan.md --as ann").exits(0);
    assert!(edit(&mut client, &task, "claim")["error"]["message"].as_str().unwrap().contains("ann"));

    project.write("fix_plan.md", format!("- [ ] Rotate keys daily\n{TRACKER}"));
    assert!(edit(&mut client, &task, "done")["result"].is_object());
    assert!(project.read("fix_plan.md").starts_with("- [ ] Rotate keys daily\n- [x] Rotate keys"));
}

const NAMESAKES: &str = "## Parser\n- [ ] Run the tests\n## Printer\n- [ ] Run the tests\n";

#[test]
fn beside_unsaved_lines_an_edit_takes_the_task_of_its_row() {
    let project = Project::new(&[("fix_plan.md", NAMESAKES)]);
    let mut client = serve(&project, true, full_capabilities());
    client.open("fix_plan.md", NAMESAKES);
    // The parser's task is now on the line that the printer's has on disk.
    client.change("fix_plan.md", 2, range((0, 0), (0, 0)), "## Lexer\n- [ ] Run the tests\n");
    let tasks = ask(&mut client, "fix_plan.md")["ready"]["tasks"].clone();

    assert!(
        edit(&mut client, &tasks[0], "done")["error"]["message"].as_str().unwrap().contains("save it first")
    );
    assert_eq!(each(&tasks, "command")[..2], ["-", "planls claim 'fix_plan.md:2  “Run the tests”'"]);
    assert!(edit(&mut client, &tasks[1], "done")["result"].is_object());
    assert_eq!(project.read("fix_plan.md"), NAMESAKES.replacen("[ ]", "[x]", 1));
}

#[test]
fn a_row_that_is_out_of_date_never_edits_a_namesake() {
    let project = Project::new(&[("fix_plan.md", NAMESAKES)]);
    let mut client = serve(&project, true, full_capabilities());
    let printers = ask(&mut client, "fix_plan.md")["ready"]["tasks"][1].clone();
    for text in [format!("# Fixes\n\n{NAMESAKES}"), "## Parser\n- [ ] Run the tests\n".into()] {
        project.write("fix_plan.md", &text);
        assert!(edit(&mut client, &printers, "done")["error"].is_object());
        assert_eq!(project.read("fix_plan.md"), text);
    }
}

#[test]
fn a_symbol_query_that_starts_with_a_state_lists_its_tasks() {
    let (_project, mut client) = shop();
    let mut names = |query: &str| {
        each(&client.request("workspace/symbol", json!({ "query": query })), "name").join(" | ")
    };
    assert_eq!(names("ready"), "ready: Rotate keys | ready: 1.3 Take coupons");
    assert_eq!(names("Blocked key"), "blocked: 1.4 Call the bank (no key)");
    assert_eq!(names("done cart"), "done: 1.1 Draw the basket");
    assert_eq!(names("basket"), "1.1 Draw the basket");
}
