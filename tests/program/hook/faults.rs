//! Each fault is reported once, and the command in its message mends it.

use super::{CART, CHANGE, COUPONS, SEARCH, SPEC, TASKS, shop};
use crate::support::agent::{Agent, rules};
use crate::support::each;

#[test]
fn a_deleted_task_returns_and_the_rest_of_the_edit_stays() {
    let project = shop();
    let agent = Agent::new(&project);
    let report = agent.write(TASKS, &CART.replace(COUPONS, "").replace("# Tasks", "# Work"));
    assert_eq!(rules(&report), ["vanished-task"]);
    assert!(report.contains("T004 “Reject expired coupons”"), "{report}");
    assert_eq!(agent.edit(TASKS, "database", "main database"), "");
    agent.mend(&report);
    assert_eq!(project.read(TASKS), CART.replace("# Tasks", "# Work").replace("database", "main database"));
}

#[test]
fn a_shell_command_need_not_name_the_plan() {
    for script in [
        "sed -i.old /T004/,/UTC/d specs/*/tasks.md",
        "sh clean.sh",
        "sh clean.sh && git commit -qam clean",
        "git checkout -q -b clean && sh clean.sh",
        "planls reopen T001 && sh clean.sh && planls done T001",
        "rm -r specs",
        "cd specs/001-cart && rm tasks.md",
        ": > specs/001-cart/tasks.md",
    ] {
        let project = shop();
        project.write("clean.sh", "sed -i.old /T004/,/UTC/d specs/*/tasks.md");
        let agent = Agent::new(&project);
        let report = agent.shell(script);
        assert!(rules(&report).contains(&"vanished-task"), "{script}: {report}");
        agent.mend(&report);
        assert!(project.read(TASKS).contains(COUPONS), "{script}: {report}");
        assert!(project.root.join(SPEC).exists());
    }
}

#[test]
fn a_plan_that_is_new_to_the_session_is_guarded_too() {
    let project = shop();
    let agent = Agent::new(&project);
    assert_eq!(agent.shell("mkdir specs/002-tax"), "");
    project.write("specs/002-tax/tasks.md", "- [ ] T001 Look up the rate\n");
    assert_eq!(rules(&agent.shell("rm -r specs/002-tax")), ["vanished-task"]);
}

#[test]
fn ticks_that_git_wipes_return() {
    for script in ["git checkout -q -- .", "git checkout -q specs", "git reset -q --hard", "git restore ."] {
        let project = shop();
        let agent = Agent::new(&project);
        assert_eq!(agent.edit(TASKS, "[ ] T004", "[x] T004"), "");
        let report = agent.shell(script);
        assert_eq!(rules(&report), ["lost-tick"], "{script}");
        agent.mend(&report);
        assert_eq!(project.read(TASKS), CART.replace("[ ] T004", "[x] T004"));
    }
}

#[test]
fn ids_that_are_renumbered_under_a_reference() {
    let project = shop();
    let agent = Agent::new(&project);
    let renumbered = CART
        .replace("] T005", "] T006")
        .replace("] T004", "] T005")
        .replace("] T003", "] T003 Draw the logo\n- [ ] T004");
    let report = agent.write(TASKS, &renumbered);
    assert_eq!(rules(&report), ["shifted-dependency"]);
    agent.mend(&report);
    assert_eq!(project.read(TASKS), renumbered.replace("on T003", "on T004"));
}

#[test]
fn a_tick_needs_the_file_that_its_task_creates() {
    let project = shop();
    let agent = Agent::new(&project);
    let report = agent.edit(TASKS, "[ ] T003", "[x] T003");
    assert_eq!(rules(&report), ["unwritten-file"]);
    agent.mend(&report);
    assert_eq!(project.read(TASKS), CART);

    project.write("backend/src/cart.py", "");
    assert_eq!(agent.edit(TASKS, "[ ] T003", "[x] T003"), "");
}

#[test]
fn a_change_to_the_spec_breaks_the_tasks() {
    let project = shop();
    let agent = Agent::new(&project);
    let report = agent.edit(SPEC, "- **FR-001**: Show the total.\n", "");
    assert_eq!(rules(&report), ["unknown-requirement"]);
    agent.mend(&report);
    assert_eq!(project.git("status --short"), "");
}

#[test]
fn only_new_findings_are_reported() {
    let project = shop();
    project.write(TASKS, CART.replace("[x] T001", "[?] T001"));
    let agent = Agent::new(&project);
    assert_eq!(agent.edit(TASKS, "- [?] T001 Choose", "- [ ] T000 Start\n- [?] T001 Pick"), "");
    let before = project.read(TASKS);
    for (old, new, rule) in
        [("[ ] T004", "[?] T004", "unknown-status-marker"), ("[ ] T004", "[] T004", "malformed-marker")]
    {
        let report = agent.edit(TASKS, old, new);
        assert_eq!(rules(&report), [rule]);
        agent.mend(&report);
        assert_eq!(project.read(TASKS), before);
    }
    let report = agent.shell("printf '\\377' >> specs/001-cart/tasks.md");
    assert_eq!(rules(&report), ["unreadable-file"]);
    agent.mend(&report);
    assert_eq!(project.read(TASKS), before);
}

#[test]
fn a_change_that_is_archived_with_open_tasks_is_reported_at_that_moment() {
    const ARCHIVED: &str = "openspec/changes/archive/2026-03-02-search";
    let project = shop();
    let agent = Agent::new(&project);
    project.write(
        "archive.sh",
        format!("mkdir openspec/changes/archive; mv openspec/changes/search {ARCHIVED}"),
    );
    let report = agent.shell("sh archive.sh");
    assert_eq!(rules(&report), ["archived-with-open-tasks"]);
    let finding = format!("{ARCHIVED}/tasks.md:4 archived-with-open-tasks");
    assert_eq!(project.check("--since HEAD openspec"), [finding.as_str()]);
    project.git("add -A");
    assert_eq!(project.check("--since HEAD openspec"), [finding.as_str()]);
    agent.mend(&report);
    assert_eq!(project.check("--since HEAD openspec"), [""; 0]);

    project.write(&format!("{ARCHIVED}/tasks.md"), SEARCH);
    project.commit();
    assert_eq!(agent.edit(&format!("{ARCHIVED}/tasks.md"), "Rank", "Sort"), "");
    assert_eq!(project.check(&format!("--since HEAD openspec {ARCHIVED}")), [""; 0]);
}

#[test]
fn since_has_the_same_rules_and_commands() {
    let project = shop();
    let agent = Agent::new(&project);
    project.write(
        TASKS,
        CART.replace(COUPONS, "").replace("[x] T001", "[ ] T001").replace("[ ] T003", "[x] T003"),
    );
    std::fs::remove_file(project.root.join(CHANGE)).unwrap();
    let findings = project.run("check --since HEAD openspec specs --format json").json()["findings"].take();
    assert_eq!(each(&findings, "rule"), ["vanished-task", "lost-tick", "vanished-task", "unwritten-file"]);
    for message in each(&findings, "message") {
        agent.shell(message.split_once("To fix it: ").unwrap().1);
    }
    assert_eq!(project.git("status --short"), "");
}

#[test]
fn restore_writes_only_plans_and_keeps_what_it_replaces() {
    let project = shop();
    project.write("package.json", "{}");
    project.commit();
    assert!(project.run("restore package.json --from HEAD").exits(1).err.contains("not a file of a plan"));
    assert!(project.run(&format!("restore {TASKS} --from nothing")).exits(2).err.contains("neither"));
    assert!(project.run(&format!("restore {TASKS} --from HEAD --task 2")).exits(1).err.contains("line 2"));
    project.write(TASKS, SEARCH);
    Agent::new(&project).shell(&format!(
        "kept=$(planls restore {TASKS} --from HEAD) && git diff --quiet && planls restore {TASKS} --from ${{kept##* }}"
    ));
    assert_eq!(project.read(TASKS), SEARCH);
}
