//! `log`.

use crate::support::{Project, each};

const PLAN: &str = "plans/cart/tasks.md";

fn commit(project: &Project, path: &str, text: &str) {
    project.write(path, text);
    project.commit();
}

/// Each event as `change title`.
#[track_caller]
fn events(project: &Project, arguments: &str) -> Vec<String> {
    let log = project.run(&format!("log --format json {arguments}")).exits(0).json();
    let changes = each(&log["events"], "change").into_iter();
    changes.zip(each(&log["events"], "title")).map(|(change, title)| format!("{change} {title}")).collect()
}

#[test]
fn each_change_of_an_item_is_an_event() {
    let project = Project::new(&[("plans/cart/prd.md", "# Cart\n")]);
    commit(&project, PLAN, "## Phase 1\n- [ ] Basket\n- [ ] Totals\n- [ ] Coupons\n");
    commit(&project, PLAN, "## Phase 1\n- [~] Basket\n- [!] Totals\n- [-] Coupons\n");
    commit(&project, PLAN, "## Phase 1\n- [x] Basket\n- [ ] Totals\n- [-] Coupons\n");
    commit(&project, PLAN, "## Phase 1\n- [x] Basket\n");
    assert_eq!(events(&project, "").len(), 9);
    assert_eq!(
        events(&project, "--since HEAD~3").join(", "),
        "started Basket, blocked Totals, skipped Coupons, done Basket, reopened Totals, removed Totals"
    );
    assert!(project.run("log --since HEAD~1").out.ends_with("plans/cart/tasks.md\n  removed   1.2 Totals\n"));
}

#[test]
fn a_deferral_is_called_one_in_the_text() {
    let project = Project::new(&[]);
    commit(&project, "tasks.md", "- [ ] Basket\n- [ ] Totals\n");
    commit(&project, "tasks.md", "- [ ] Basket (DEFERRED - next year)\n- [ ] Totals (BLOCKED - no key)\n");
    project.run("log --since HEAD~1").prints("  deferred  Basket").prints("  blocked   Totals");
    let log = project.run("log --since HEAD~1 --format json").json();
    assert_eq!(each(&log["events"], "change"), ["blocked", "blocked"]);
}

#[test]
fn renaming_archiving_and_moving_are_no_events() {
    let project = Project::new(&[("plans/cart/prd.md", "# Cart\n"), ("fix_plan.md", "- [ ] Rotate keys\n")]);
    commit(&project, PLAN, "## Phase 1\n- [x] Draw the basket\n- [ ] Add the totals\n- [ ] Take coupons\n");
    project.write("fix_plan.md", "- [ ] Rotate keys\n- [ ] Take coupons\n");
    commit(&project, PLAN, "## Phase 1\n- [x] Draw the basket\n- [ ] Add the totals\n");
    project.git("mv plans/cart plans/basket");
    project.commit();
    assert_eq!(events(&project, "basket")[0], "added Draw the basket");
    std::fs::create_dir(project.root.join("plans/archive")).unwrap();
    project.git("mv plans/basket plans/archive/basket");
    project.commit();
    assert_eq!(events(&project, "--since HEAD~3"), [""; 0]);
    project.git("rm -rq plans");
    project.commit();
    assert_eq!(events(&project, "--since HEAD~4"), ["removed Add the totals"]);
}

#[test]
fn work_on_a_branch_is_listed_once() {
    let project = Project::new(&[]);
    commit(&project, "fix_plan.md", "- [ ] Retry\n");
    project.git("tag start");
    project.git("checkout -qb side");
    project.run("claim Retry").exits(0);
    project.commit();
    project.run("done Retry").exits(0);
    project.commit();
    project.git("checkout -q -");
    project.git("merge -q --no-ff -m merge side");
    assert_eq!(events(&project, "--since start"), ["started Retry", "done Retry"]);
}

#[test]
fn since_takes_a_date_and_refuses_nonsense() {
    let project = Project::new(&[]);
    assert!(project.run("log").exits(2).err.contains("needs a git repository"));
    project.git("init -q");
    assert_eq!(events(&project, ""), [""; 0]);
    project.import_history(&[&[("fix_plan.md", "- [ ] Retry\n")], &[("fix_plan.md", "- [x] Retry\n")]]);
    assert_eq!(events(&project, "--since 2020-01-01"), ["added Retry", "done Retry"]);
    assert_eq!(events(&project, "--since 2020-01-02"), ["done Retry"]);
    assert_eq!(events(&project, "--since '2 weeks ago'"), [""; 0]);
    assert!(project.run("log --since mian").exits(2).err.contains("neither a commit nor a date"));
    assert!(project.run("log --since 2020-13-01").exits(2).err.contains("is not a valid date"));
}

#[test]
fn a_thousand_commits_take_few_git_processes() {
    let project = Project::new(&[]);
    let states = [[("fix_plan.md", "- [ ] Retry\n")], [("fix_plan.md", "- [x] Retry\n")]];
    let commits: Vec<&[(&str, &str)]> = (0..1000).map(|number| &states[number % 2][..]).collect();
    project.import_history(&commits);
    let trace = project.root.join(".git/trace");
    let output = project.command("log --format json").env("GIT_TRACE", &trace).output().unwrap();
    let log = crate::support::Run::from(output).exits(0).json();
    assert_eq!(each(&log["events"], "change").len(), 1000);
    let processes = project.read(".git/trace").matches("trace: built-in: git").count();
    assert!((1..=10).contains(&processes), "{processes}");
}
