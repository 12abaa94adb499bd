//! Calls in which git changes the plan, and another program may too.

use crate::support::Project;
use crate::support::agent::{Agent, rules};

const PLAN: &str = "\
- [x] 1.1 Choose the database
- [ ] 1.2 Sketch the checkout page
- [ ] 1.3 Reject expired coupons
- [ ] 1.4 Mail the receipt
- [ ] 1.5 Translate the manual
- [ ] 1.6 Rotate the keys
- [ ] 1.7 Paint the logo
";
const COUPONS: &str = "- [ ] 1.3 Reject expired coupons\n";
const DELETE: &str = "sed -i.old /1.3/d tasks.md";
const TICK: &str = r"sed -i.old 's/ ] 1.7/x] 1.7/' tasks.md";

/// The branch `other` has lost a tick and a task, and has a new task and a fault. `clash` conflicts with it.
/// The stash has lost another task.
fn repository(ref_format: &str) -> Option<Project> {
    let project = Project::new(&[("tasks.md", PLAN), (".gitignore", "*.old\nbuilt\n*.sh\n")]);
    let option = if ref_format.is_empty() { String::new() } else { format!("--ref-format={ref_format}") };
    if !project.git_command(&format!("init -q -b main {option}")).output().unwrap().status.success() {
        eprintln!("this git is too old for {ref_format}");
        return None;
    }
    project.commit();
    let other =
        PLAN.replace("[x]", "[ ]").replace("- [ ] 1.2 Sketch the checkout page", "- [?] 1.8 Ask the bank");
    for (branch, text) in
        [("other", format!("- [ ] 1.0 Hire a cook\n{other}")), ("clash", PLAN.replace("database", "store"))]
    {
        project.git(&format!("switch -q -c {branch} main"));
        project.write("tasks.md", text);
        project.commit();
    }
    project.git("switch -q main");
    project.write("tasks.md", PLAN.replace("- [ ] 1.5 Translate the manual\n", ""));
    project.git("stash -q");
    // The hook's first call may begin within the second in which the branches were made.
    project.git("reflog expire --expire=all HEAD");
    project.git("commit -q --allow-empty -m start");
    Some(project)
}

fn in_both_formats(check: impl Fn(&Project)) {
    for project in ["", "reftable"].into_iter().filter_map(repository) {
        check(&project);
    }
}

#[test]
fn what_another_program_deletes_beside_git_is_reported_and_mended() {
    for script in [
        "git switch -q -c n && DELETE",
        "git switch -qc n && DELETE && git commit -qam n",
        "git stash list; DELETE",
        "git switch -q other && DELETE",
        "git checkout -q -b n other && DELETE && git commit -qam n",
        "git merge -q --no-edit other && DELETE",
        "git merge -q --squash other && DELETE",
        "git rebase -q other && DELETE",
        "git reset -q --hard other && DELETE",
        "git stash pop -q && DELETE",
        "TICK && git stash -q && DELETE",
        "echo git checkout -q other > go.sh && sh go.sh && DELETE",
    ] {
        in_both_formats(|project| {
            let agent = Agent::new(project);
            let report = agent.shell(&script.replace("DELETE", DELETE).replace("TICK", TICK));
            assert_eq!(rules(&report), ["vanished-task"], "{script}: {report}");
            let broken = project.read("tasks.md");
            agent.mend(&report);
            let mended = project.read("tasks.md");
            assert!(mended.contains(COUPONS), "{script}: {report}");
            assert_eq!(mended.replace(COUPONS, ""), broken, "{script}");
        });
    }
}

#[test]
fn after_a_switch_the_call_is_judged_against_the_other_branch() {
    for (edit, rule) in [("/cook/d", "vanished-task"), ("s/. ] 1.4/[] 1.4/", "malformed-marker")] {
        let project = repository("").unwrap();
        project.git("config core.autocrlf true");
        project.write("tasks.md", PLAN.replace('\n', "\r\n"));
        project.git("add tasks.md");
        let agent = Agent::new(&project);
        let report = agent.shell(&format!("git switch -q other && sed -i.old '{edit}' tasks.md"));
        assert_eq!(rules(&report), [rule]);
        agent.mend(&report);
        assert_eq!(project.read("tasks.md"), project.git("show other:tasks.md").replace('\n', "\r\n"));
    }
}

#[test]
fn what_git_itself_brings_draws_no_report_beside_another_program() {
    for (earlier, script) in [
        ("", "git checkout -q other"),
        ("", "git merge -q --no-edit other"),
        ("", "git merge -q --no-commit other"),
        ("", "git merge -q --squash other && git commit -qm n"),
        ("", "git cherry-pick -n other"),
        ("", "git pull -q --rebase . other"),
        ("", "git reset -q --hard other"),
        ("", "git switch -q other && git stash pop -q"),
        (
            "",
            "git switch -q other && git rm -q tasks.md && git commit -qm n && git switch -q main && git switch -q -",
        ),
        ("git config core.logAllRefUpdates false && rm -rf .git/logs", "git switch -q other"),
        ("git switch -q other", "git reset -q main && TICK"),
        ("git switch -q clash", "git merge -q other"),
        ("git switch -q clash", "git rebase -q other"),
        ("git switch -q clash", "git merge -q other; git checkout -q --theirs . && git commit -qam n"),
        ("git switch -q clash", "echo git rebase -q other > go.sh && sh go.sh"),
        ("TICK", "git stash -q"),
        ("TICK", "git stash -q && git merge -q --no-edit other && git stash pop -q"),
        ("TICK", "git rebase -q --autostash other"),
        ("sed -i.old /1.6/d tasks.md", "git checkout -q -m other"),
        ("sed -i.old s/database/store/ tasks.md", "git checkout -q -m other"),
        ("echo '- [ ] Sweep' > fix_plan.md", "git stash -q -u"),
    ] {
        in_both_formats(|project| {
            // A script that the hook can't read runs git too.
            project.git("config user.name t");
            project.git("config user.email t@example.com");
            let agent = Agent::new(project);
            agent.shell(&earlier.replace("TICK", TICK));
            let before = project.read("tasks.md") + &project.git("status --short");
            assert_eq!(
                agent.shell(&format!("{}; touch built", script.replace("TICK", TICK))),
                "",
                "{script}"
            );
            let after = std::fs::read_to_string(project.root.join("tasks.md")).unwrap_or_default();
            assert_ne!(after + &project.git("status --short"), before, "{script}");
        });
    }
}

#[test]
fn a_switch_in_a_nested_clone_or_another_worktree_draws_no_report() {
    let project = repository("").unwrap();
    project.git("worktree add -q --detach second");
    project.git("clone -q . library");
    let agent = Agent::new(&project);
    project.write("go.sh", "cd $1 && git checkout -q --detach $2");
    assert_eq!(agent.shell("sh go.sh library origin/other"), "");
    assert_eq!(agent.shell("sh go.sh second other && touch second/tasks.md"), "");
}

#[test]
fn an_edit_that_breaks_nothing_starts_no_git_and_a_tick_only_asks_for_the_checks() {
    let project = repository("").unwrap();
    let agent = Agent::new(&project);
    let edit = |text: String| {
        let call = agent.call("Edit", serde_json::json!({ "file_path": "tasks.md" }));
        project.write("trace", "");
        for event in ["PreToolUse", "PostToolUse"] {
            let mut hook = agent.hook();
            hook.env("GIT_TRACE", project.root.join("trace"));
            crate::support::agent::send_to(hook, event, &call).exits(0);
            project.write("tasks.md", &text);
        }
        project.read("trace")
    };
    assert_eq!(edit(format!("{PLAN}\nA remark.\n")), "");
    let trace = edit(PLAN.replace("[ ] 1.2", "[x] 1.2"));
    assert!(trace.lines().count() == 1 && trace.contains("git config"), "{trace}");
}

#[test]
fn a_false_tick_is_reported_in_the_second_in_which_its_worktree_was_made() {
    const PLAN: &str = "specs/001-a/tasks.md";
    let project = Project::new(&[]).folder("main");
    project.write(PLAN, "- [ ] T001 Rank\n- [ ] T002 Create the exporter in src/export.js\n");
    project.commit();
    // A later date keeps the log's entry in the time of the call, however slow the test is.
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(1);
    let mut adding = project.git_command("worktree add -q ../cart");
    assert!(adding.env("GIT_COMMITTER_DATE", format!("{soon:.0}")).status().unwrap().success());
    let cart = project.sibling("cart");
    cart.run("done T001").exits(0);
    let agent = Agent::new(&cart);
    assert!(agent.edit(PLAN, "[ ] T002", "[x] T002").contains("unwritten-file"));
}
