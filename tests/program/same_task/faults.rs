//! Everyday work in which one task used to be taken for another.

use crate::support::{Project, each};

const CHANGE: &str = "openspec/changes/keys/tasks.md";
const THREE: &str = "## 1. Keys\n\n- [ ] 1.1 Index\n- [ ] 1.2 Rank\n- [ ] 1.3 Show\n";
const NAMESAKES: &str =
    "# Fix plan\n\n## Parser\n- [ ] Run the tests\n\n## Printer\n- [ ] Run the tests\n\n## Completed\n";

/// The main worktree, which merges by item, and one on the branch `cart`.
fn two_worktrees(path: &str, text: &str) -> (Project, Project) {
    let main = Project::new(&[]).folder("main");
    main.write(path, text);
    main.git("init -q -b main");
    main.run("init --git").exits(0);
    main.commit();
    main.git("worktree add -q -b cart ../cart");
    let cart = main.sibling("cart");
    (main, cart)
}

fn next_lines(project: &Project) -> Vec<u64> {
    let answer = project.run("next --format json").json();
    answer["items"].as_array().unwrap().iter().map(|item| item["line"].as_u64().unwrap()).collect()
}

#[cfg(unix)]
#[test]
fn a_tick_does_not_pass_to_the_task_that_got_its_id() {
    let fails_in_conflict = |main: &Project, command: &str| {
        let programs = std::path::Path::new(env!("CARGO_BIN_EXE_planls")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        assert!(!main.git_command(command).env("PATH", path).output().unwrap().status.success());
        assert!(main.read(CHANGE).contains("<<<<<<< ours\n=======\n- [x] 1."), "{}", main.read(CHANGE));
        assert!(main.read(CHANGE).contains(" Rotate the keys\n"));
        assert_eq!(main.read(CHANGE).matches("[x]").count(), 1);
    };
    let (main, cart) = two_worktrees(CHANGE, THREE);
    for command in ["add 'Write the guide'", "done 1.4"] {
        cart.run(command).exits(0);
        cart.commit();
    }
    main.write(CHANGE, format!("{THREE}- [ ] 1.4 Rotate the keys\n"));
    main.commit();
    assert_eq!(next_lines(&main), [3, 4, 5, 6]);
    fails_in_conflict(&main, "cherry-pick cart");

    let (main, cart) = two_worktrees(CHANGE, THREE);
    cart.run("done 1.3").exits(0);
    cart.commit();
    main.write(CHANGE, THREE.replace("- [ ] 1.3 Show\n", ""));
    main.run("add 'Rotate the keys'").exits(0).prints("1.3 Rotate");
    main.commit();
    fails_in_conflict(&main, "merge cart");
}

#[test]
fn restore_brings_a_replaced_task_back_or_says_that_it_can_not_tell() {
    let path = "specs/001-search/tasks.md";
    let old = "- [ ] T001 Index the notes\n- [ ] T002 Rank the hits\n- [ ] T003 Add the cart model\n";
    let project = Project::new(&[(path, old)]);
    project.commit();
    let new = "- [ ] T001 Take payments\n- [ ] T002 Refund orders\n- [ ] T003 Mail receipts\n";
    project.write(path, new);
    assert_eq!(project.check("--since HEAD").len(), 3);
    project.run(&format!("restore {path} --from HEAD --task 1,2,3")).exits(0);
    assert_eq!(project.read(path), format!("{new}{old}"));

    project.write(path, old.replace("cart", "order"));
    project
        .run(&format!("restore {path} --from HEAD --task 3"))
        .exits(1)
        .complains("can't tell whether T003");
    assert_eq!(project.read(path), old.replace("cart", "order"));
}

#[test]
fn a_namesake_stays_held_when_the_other_moves_to_completed() {
    let (main, cart) = two_worktrees("fix_plan.md", NAMESAKES);
    cart.run("done :4 --move --as ann").exits(0);
    assert_eq!(next_lines(&main), [7]);
    cart.run("claim --next --as ann").exits(0);
    assert_eq!(next_lines(&main), [0; 0]);
    let list = main.run("list --format json").json();
    assert_eq!((&list["items"][0]["unmerged"], &list["items"][1]["unmerged"]), (&true.into(), &().into()));

    main.write("fix_plan.md", NAMESAKES.replace("## Parser", "## Lexer\n- [ ] Run the tests\n\n## Parser"));
    assert_eq!(next_lines(&main), [4]);
}

#[test]
fn a_printed_line_that_has_moved_to_a_namesake_does_not_tick_it() {
    let text = "## Parser\n- [ ] Run the tests\n\n## Printer\n- [ ] Run the tests\n";
    let (main, _) = two_worktrees("fix_plan.md", text);
    main.run("claim :5 --as ann").exits(0).prints("fix_plan.md:5  Run the tests");
    let claimed = main.read("fix_plan.md");
    let done = "done 'fix_plan.md:5  Run the tests' --as ann";
    main.write("fix_plan.md", claimed.replace("## Parser\n", "## Parser\n- [ ] A\n- [ ] B\n- [ ] C\n"));
    main.run(done).exits(1).complains(":8 for yours, or :5 for the other");
    assert!(!main.read("fix_plan.md").contains("[x]"));

    main.write("fix_plan.md", claimed.replace("## Parser\n", "## Parser\n- [ ] A\n"));
    main.run(done).exits(0);
    let open = main.run("list --state open --format json").json();
    assert_eq!(each(&open["items"], "title"), ["A", "Run the tests"]);
    assert_eq!(open["items"][1]["line"], 3);
}

#[test]
fn an_item_that_was_retold_in_completed_is_not_offered() {
    let text = "## Next\n- [ ] **K7** Add the retry queue\n- [ ] **K8** Log errors\n\n\
        ## Completed\n- [x] **K7** queue.ts now retries three times\n";
    let project = Project::new(&[("fix_plan.md", text)]);
    assert_eq!(project.check(""), ["fix_plan.md:2 already-done"]);
    assert_eq!(next_lines(&project), [3]);
}

#[test]
fn finishing_what_may_be_another_task_leaves_the_claim_on_the_first() {
    let text = "- [ ] Draw the logo\n- [ ] Add the cart model\n- [ ] Paint the fence\n";
    let (main, cart) = two_worktrees("tasks.md", text);
    cart.run("claim cart --as ann").exits(0);
    main.write("tasks.md", text.replace("cart", "order"));
    main.run("list").prints("if it is the same task as “Add the cart model”");
    main.run("claim order --as bob").exits(1).complains("if it is the same task as “Add the cart model”");
    main.run("done order --as bob").exits(0);
    cart.run("list --mine --as ann").prints("Add the cart model");
}

#[cfg(unix)]
#[test]
fn the_hook_is_brief_about_a_huge_loss() {
    let text: String = (1..=20_000).map(|number| format!("- [ ] Migrate table {number}\n")).collect();
    let project = Project::new(&[("tasks.md", &text)]);
    let agent = crate::support::agent::Agent::new(&project);
    let report = agent.write("tasks.md", "- [ ] Migrate table 1\n");
    assert!(report.len() < 5000, "{} bytes", report.len());
    assert!(report.contains("And 19979 more"), "{report}");
    agent.mend(&report);
    assert_eq!(project.read("tasks.md"), text);
}

#[test]
fn a_repeated_step_stays_held_when_its_parent_is_reworded_and_holds_no_other_once_it_is_gone() {
    let text = "- [ ] Build import\n  - [ ] Run the tests\n- [ ] Build export\n  - [ ] Run the tests\n";
    let (main, cart) = two_worktrees("tasks.md", text);
    cart.run("claim :4 --as ann").exits(0);
    main.write("tasks.md", text.replace("export", "the CSV export"));
    main.run("claim :4 --as bob").exits(1).complains("under another heading or parent");
    main.write("tasks.md", "- [ ] Build import\n  - [ ] Run the tests\n");
    assert_eq!(next_lines(&main), [2]);
}
