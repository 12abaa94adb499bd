//! What `status` and the editors' lists tell a lead: what needs them, who is at work, and the room for agents.

use std::io::{BufRead, BufReader};

use indoc::indoc;
use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::protocol::serve;
use crate::support::client::{Client, full_capabilities};
use crate::support::{Project, each};

const CART: &str = "specs/001-cart/tasks.md";
const CART_TASKS: &str = indoc! {"
    - [ ] T001 [P] Store the basket
    - [ ] T002 [P] Sum the prices
    - [ ] T003 [P] Call the bank (BLOCKED - no key)
    - [ ] T004 [P] Print the receipt
    - [ ] T005 [P] Take coupons
    - [ ] T006 [P] Send the parcel
"};
const CONFLICT: &str = indoc! {"
    - [x] Draw
    <<<<<<< HEAD
    - [ ] Fill
    ||||||| base
    - [ ] Fill
    =======
    - [x] Fill
    >>>>>>> ann
    - [ ] Pay
"};
const KINDS: [&str; 5] = ["blocked", "conflict", "lapsed-claim", "unmerged", "maybe-done"];

/// A repository with the worktree `ann`.
fn shop(files: &[(&str, &str)]) -> Project {
    let main = Project::new(&[]).folder("main");
    for (path, text) in files {
        main.write(path, text);
    }
    main.git("init -q -b main");
    main.commit();
    main.git("worktree add -q ../ann");
    main
}

/// One thing of each kind needs the lead, and Ann is at work.
fn after_a_night() -> Project {
    let tracker = "- [ ] [CLAIMED:cy:2020-01-01T09:00Z] Rotate keys\n- [ ] Renew it\n";
    let main = shop(&[(CART, CART_TASKS), ("fix_plan.md", tracker), ("tools/tasks.md", CONFLICT)]);
    let ann = main.sibling("ann");
    ann.run(&format!("done T001 --file {CART} --as ann")).exits(0);
    ann.commit();
    ann.run(&format!("claim T002 --file {CART} --as ann")).exits(0);
    main.write("code.txt", "a line\n");
    main.git("add code.txt");
    main.git("commit -q -m 'Print receipts (T004)'");
    main
}

fn status(project: &Project) -> Value {
    project.run("status --format json").json()
}

#[test]
fn each_thing_that_needs_a_person_goes_away_with_its_command() {
    let project = after_a_night();
    for settled in 0..KINDS.len() {
        let attention = &status(&project)["attention"];
        assert_eq!(each(attention, "kind"), KINDS[settled..]);
        let command = attention[0]["command"].as_str().unwrap();
        match command.split_once(' ').unwrap() {
            ("planls", arguments) => _ = project.run(arguments).exits(0),
            (_, arguments) => _ = project.git(&format!("{arguments} --no-edit")),
        }
        project.commit();
    }
    assert_eq!(status(&project)["attention"], json!([]));
}

#[test]
fn the_text_has_what_needs_a_person_then_who_is_at_work_then_the_plans() {
    let text = after_a_night().run("status").out;
    let mut rest = text.strip_prefix("Needs you\n").expect(&text);
    for part in [
        "T003 “Call the bank” is blocked (no key)",
        "`planls unblock T003 --file specs/001-cart/tasks.md`",
        "is in a merge conflict on line 2",
        "“Rotate keys” is claimed by cy, but the claim lapsed",
        "T001 “Store the basket” is finished on branch ann",
        "`git merge ann`",
        "T004 “Print the receipt” is maybe done",
        "\nIn progress\n",
        "T002 Sum the prices (ann, on branch ann",
        "\nPlan ",
        "Room for",
        "\nContinue ",
    ] {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("`{part}` is missing or out of order: {text}")).1;
    }
}

#[test]
fn an_editor_gets_the_same_things_in_the_same_order() {
    let project = after_a_night();
    let answer = serve(&project, true, full_capabilities()).request("planls/plans", json!({}));
    let report = status(&project);
    for key in ["kind", "message", "command"] {
        assert_eq!(each(&answer["attention"]["entries"], key), each(&report["attention"], key));
    }
    assert_eq!(each(&answer["atWork"]["entries"], "who"), ["ann, on branch ann"]);
    let text = project.run("status").out;
    let table = text.lines().skip_while(|line| !line.starts_with("Plan ")).skip(1);
    let rows = table.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with([' ', 'N']));
    let paths: Vec<&str> = rows.map(|row| row.split(' ').next().unwrap()).collect();
    assert_eq!(each(&answer["plans"], "path"), paths);
}

#[test]
fn the_room_is_how_many_agents_get_a_task() {
    let in_order = "## Phase 1\n- [ ] T001 Draw\n- [ ] T002 Fill\n";
    let one_file = "- [ ] T001 [P] Draw in src/a.rs\n- [ ] T002 [P] Fill in src/a.rs\n- [ ] T003 [P] Pay\n";
    let nested = "- [ ] Draw\n  - [ ] Lines\n  - [ ] Dots\n- [ ] Fill\n- [BLOCKED:P1:external] Pay\n";
    let started = "## Phase 1\n- [~] **Draw**\n- [ ] **Fill**\n  - **Depends on**: None\n";
    for (path, text) in [
        (CART, CART_TASKS),
        (CART, in_order),
        (CART, one_file),
        ("fix_plan.md", nested),
        ("tasks.md", nested),
        ("plans/cart/tasks.md", started),
    ] {
        let project = shop(&[(path, text)]);
        let room = status(&project)["plans"][0]["room"].as_u64().unwrap();
        let mut served = 0;
        while project.run(&format!("claim --next --as agent{served}")).code == 0 {
            served += 1;
        }
        assert_eq!(room, served, "{path}: {text}");
        assert_eq!(status(&project)["plans"][0]["room"], 0, "{path}: {text}");
    }
}

#[test]
fn a_plan_is_being_built_while_another_worktree_holds_a_task() {
    let workflow = (".spec-workflow/specs/logo/tasks.md", "- [ ] 1. Draw\n- [ ] 2. Fill\n", "Draw");
    for (file, tasks, item) in [(CART, CART_TASKS, "T001"), workflow] {
        let main = shop(&[(file, tasks)]);
        let stage = || status(&main)["plans"][0]["stage"].clone();
        let ann = main.sibling("ann");
        assert_eq!(stage(), "Ready");
        ann.run(&format!("claim {item} --as ann")).exits(0);
        assert_eq!(stage(), "In build");
        ann.run(&format!("release {item} --as ann")).exits(0);
        assert_eq!(stage(), "Ready");
    }
}

#[test]
fn mark_done_warns_of_a_block_that_the_buffer_does_not_show() {
    let main = shop(&[(CART, CART_TASKS)]);
    main.sibling("ann").run("block T001 --note later --as ann").exits(0);
    let mut client = serve(&main, true, full_capabilities());
    client.open(CART, CART_TASKS);
    while !client.ask("hover", CART, (0, 16)).to_string().contains("branch ann") {
        client.wait_for_method("workspace/codeLens/refresh");
    }
    let mut title = |line| client.ask("codeAction", CART, (line, 8))[0]["title"].clone();
    assert_eq!(title(0), "Mark done (finishes a task that is blocked on branch ann (later))");
    assert_eq!(title(2), "Mark done");
}

#[test]
fn the_hover_does_not_count_work_that_waits_for_a_merge_as_in_progress() {
    let main = shop(&[(CART, CART_TASKS)]);
    let ann = main.sibling("ann");
    ann.run("done T001 --as ann").exits(0);
    ann.run("claim T002 --as ann").exits(0);
    let mut client = serve(&main, true, full_capabilities());
    client.open(CART, CART_TASKS);
    while !client.ask("hover", CART, (0, 16)).to_string().contains("branch ann") {
        client.wait_for_method("workspace/codeLens/refresh");
    }
    let hover = client.ask("hover", CART, (0, 16)).to_string();
    assert!(hover.contains("0/6 done, 1 waiting to be merged, 1 in progress, 1 blocked"), "{hover}");
}

#[test]
fn a_conflict_is_named_once() {
    let text = shop(&[("tasks.md", CONFLICT)]).run("status").out;
    assert_eq!(text.matches("merge conflict").count(), 1, "{text}");
}

#[test]
fn what_a_sample_or_a_later_version_says_needs_nobody() {
    let later = "- [ ] T001 Store it\n- [ ] T002 Sync it (DEFERRED - version 2)\n";
    let project = shop(&[(CART, later), ("examples/fix_plan.md", "- [BLOCKED:P1:external] Pay\n")]);
    assert_eq!(status(&project)["attention"], json!([]));
}

#[test]
fn watch_reports_again_when_another_worktree_changes() {
    let project = shop(&[(CART, CART_TASKS)]);
    let mut watch = project.command("status --watch").spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut sees = |part: &str| lines.any(|line| line.unwrap().contains(part));
    assert!(sees("Continue "));
    project.sibling("ann").run("claim T002 --as ann").exits(0);
    assert!(sees("T002 Sum the prices (ann"));
    project.sibling("ann").run("done T002 --as ann").exits(0);
    assert!(sees("T002 “Sum the prices” is finished on branch ann"));
    watch.kill().unwrap();
    watch.wait().unwrap();
}

#[test]
fn with_two_folders_each_plan_is_named_and_its_command_reaches_it() {
    let web = Project::new(&[]).folder("web");
    let api = web.sibling("api");
    let mut folders = Vec::new();
    for (name, folder) in [("web", &web), ("api", &api)] {
        folder.write("fix_plan.md", "- [ ] Rotate keys\n");
        folders.push(json!({ "uri": Url::from_file_path(&folder.root).unwrap(), "name": name }));
    }
    let mut client = Client::spawn(web.command("lsp --stdio"), &web.root);
    client.initialize(json!({ "capabilities": full_capabilities(), "workspaceFolders": folders }));
    let answer = client.request("planls/plans", json!({}));
    assert_eq!(each(&answer["plans"], "name"), ["api › fix_plan.md", "web › fix_plan.md"]);

    let command = answer["plans"][0]["ready"]["tasks"][0]["command"].as_str().unwrap();
    web.run(command.strip_prefix("planls ").unwrap()).exits(0);
    assert!(api.read("fix_plan.md").contains("CLAIMED") && !web.read("fix_plan.md").contains("CLAIMED"));
}

#[test]
fn a_tick_in_another_worktree_shows_in_the_last_of_many_plans() {
    const TASKS: &str = "- [ ] T001 [P] Index\n- [ ] T002 [P] Rank\n";
    let paths: Vec<String> = (1..=60).map(|number| format!("specs/{number:03}-a/tasks.md")).collect();
    let project = shop(&paths.iter().map(|path| (path.as_str(), TASKS)).collect::<Vec<_>>());
    let mut client = serve(&project, true, full_capabilities());
    let last = client.request("planls/plans", json!({}))["plans"][59].clone();
    let path = format!("{}/tasks.md", last["path"].as_str().unwrap());
    project.sibling("ann").write(&path, TASKS.replacen("[ ]", "[x]", 1));
    loop {
        client.wait_for_method("planls/plansChanged");
        let answer = client.request("planls/plans", json!({}));
        if answer["attention"]["entries"][0]["plan"] == last["name"] {
            break;
        }
    }
}
