//! One table of pairs is put to everything that asks whether two tasks are the same.

mod faults;
mod pairs;

use pairs::{Answer, Pair};
use serde_json::Value;

use crate::protocol::editing;
use crate::support::{Project, each};

/// A pair, with the plan that it is tried in.
struct Case {
    path: String,
    pair: Pair,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (number, pair) in pairs::all().into_iter().enumerate() {
        let folder = if pair.has_ids { "specs" } else { "lists" };
        cases.push(Case { path: format!("{folder}/{number:03}-pair/tasks.md"), pair });
    }
    cases
}

fn open(plan: &str) -> String {
    plan.replace("[?]", "[ ]")
}

fn ticked(plan: &str) -> String {
    plan.replace("[?]", "[x]")
}

/// The line of the task in question, from 1.
fn line(plan: &str) -> usize {
    plan.lines().position(|line| line.contains("[?]")).unwrap() + 1
}

/// The title of the task in question as reports give it.
fn title(plan: &str) -> String {
    let (_, rest) = plan.split_once("[?] ").unwrap();
    let title = rest.lines().next().unwrap().replace("**", "");
    if title.starts_with("T00") { title["T001 ".len()..].to_owned() } else { title }
}

/// Fails with every pair for which `is_so` does not say what the answer calls for.
#[track_caller]
fn assert_agrees(what: &str, expected: impl Fn(Answer) -> bool, is_so: impl Fn(&Case) -> bool) {
    let mut wrong = Vec::new();
    for case in cases() {
        let Pair { answer, old, new, .. } = &case.pair;
        if is_so(&case) != expected(*answer) {
            wrong.push(format!("{answer:?}: {old:?} to {new:?}"));
        }
    }
    assert!(wrong.is_empty(), "wrong about whether {what}:\n{}", wrong.join("\n"));
}

fn write_all(project: &Project, text_of: impl Fn(&Pair) -> String) {
    for case in cases() {
        project.write(&case.path, text_of(&case.pair));
    }
}

/// A repository whose commit has each old plan as `old` makes it, and whose files have the new ones.
fn changed(old: fn(&str) -> String) -> Project {
    let project = Project::new(&[]);
    write_all(&project, |pair| old(&pair.old));
    project.commit();
    write_all(&project, |pair| open(&pair.new));
    project
}

fn of_case<'a>(list: &'a Value, case: &Case) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().filter(|entry| entry["path"] == case.path).collect()
}

/// Whether the task in question is among those that `vanished-task` names.
fn has_vanished(report: &str, case: &Case) -> bool {
    report.contains(&format!("(line {} in ", line(&case.pair.old)))
}

#[test]
fn the_table_is_large_and_has_every_answer() {
    let pairs = pairs::all();
    assert!(pairs.len() >= 60);
    for answer in [Answer::Different, Answer::Unsure, Answer::Reworded, Answer::Kept] {
        assert!(pairs.iter().filter(|pair| pair.answer == answer).count() >= 8, "{answer:?}");
    }
}

#[test]
fn only_a_different_task_makes_the_old_one_vanish() {
    let project = changed(open);
    let report = project.run("check --since HEAD --format json").json();
    let is_reported = |case: &Case| {
        let findings = of_case(&report["findings"], case);
        findings.iter().any(|finding| has_vanished(finding["message"].as_str().unwrap(), case))
    };
    assert_agrees("--since says that it vanished", |answer| answer == Answer::Different, is_reported);

    project.commit();
    let log = project.run("log --since HEAD~1 --format json").json();
    let is_removed = |case: &Case| {
        let events = of_case(&log["events"], case);
        events.iter().any(|event| event["change"] == "removed" && event["title"] == title(&case.pair.old))
    };
    assert_agrees("log says that it was removed", |answer| answer == Answer::Different, is_removed);
}

#[test]
fn only_the_same_task_can_lose_its_tick() {
    let project = changed(ticked);
    let report = project.run("check --since HEAD --format json").json();
    let is_lost =
        |case: &Case| of_case(&report["findings"], case).iter().any(|finding| finding["rule"] == "lost-tick");
    assert_agrees("--since says that a tick is lost", |answer| answer >= Answer::Reworded, is_lost);

    project.commit();
    let log = project.run("log --since HEAD~1 --format json").json();
    let is_reopened =
        |case: &Case| of_case(&log["events"], case).iter().any(|event| event["change"] == "reopened");
    assert_agrees("log says that it was reopened", |answer| answer >= Answer::Reworded, is_reopened);
}

#[cfg(unix)]
#[test]
fn the_hook_says_what_since_says() {
    let told = |case: &Case, old: String| {
        let project = Project::new(&[(&case.path, &old)]);
        crate::support::agent::Agent::new(&project).write(&case.path, &open(&case.pair.new))
    };
    let vanishes = |case: &Case| has_vanished(&told(case, open(&case.pair.old)), case);
    assert_agrees("the hook says that it vanished", |answer| answer == Answer::Different, vanishes);
    let loses_tick = |case: &Case| told(case, ticked(&case.pair.old)).contains("[lost-tick]");
    assert_agrees("the hook says that a tick is lost", |answer| answer >= Answer::Reworded, loses_tick);
}

#[test]
fn a_buffer_says_what_since_says() {
    let is_removed = |case: &Case| {
        let (path, old) = (&case.path, open(&case.pair.old));
        let project = Project::new(&[(path, &old)]);
        let mut client = editing(&project, path, &old);
        client.change(path, 2, Value::Null, &format!("{old}\nAn unsaved note.\n"));
        client.diagnostics(path, 2);
        project.write(path, open(&case.pair.new));
        client.published(path, |params| each(&params["diagnostics"], "code").contains(&"changed-on-disk"));
        let hover = client.ask("hover", path, (line(&case.pair.old) as u64 - 1, 8));
        hover["contents"]["value"].as_str().unwrap().contains("On disk it is removed")
    };
    assert_agrees("a buffer says that it was removed", |answer| answer == Answer::Different, is_removed);
}

/// The text of a clean merge, in which ours is the new plan.
fn merged(case: &Case, theirs: &str) -> Option<String> {
    let (base, ours) = (open(&case.pair.old), open(&case.pair.new));
    let project = Project::new(&[("base", &base), ("ours", &ours), ("theirs", theirs)]);
    let report = project.run(&format!("merge base ours theirs {} --format json", case.path)).json();
    if report["clean"] == true { Some(project.read("ours")) } else { None }
}

#[test]
fn a_merge_carries_a_tick_only_to_the_words_that_it_saw() {
    let carries_tick = |case: &Case| {
        let merged = merged(case, &ticked(&case.pair.old));
        assert!(merged.as_ref().is_none_or(|text| *text == ticked(&case.pair.new)), "{merged:?}");
        merged.is_some()
    };
    assert_agrees("a tick merges", |answer| answer == Answer::Kept, carries_tick);
}

#[test]
fn a_merge_carries_a_detail_only_to_the_same_task() {
    let with_detail = |plan: &str| {
        let own = plan.lines().nth(line(plan) - 1).unwrap();
        let indent = own.split('-').next().unwrap();
        open(&plan.replace(own, &format!("{own}\n{indent}  - Ask for a quote")))
    };
    let carries_detail = |case: &Case| {
        let merged = merged(case, &with_detail(&case.pair.old));
        assert!(merged.as_ref().is_none_or(|text| *text == with_detail(&case.pair.new)), "{merged:?}");
        merged.is_some()
    };
    assert_agrees("a detail merges", |answer| answer >= Answer::Reworded, carries_detail);
}

#[test]
fn a_claim_holds_unless_the_task_is_different_and_says_when_that_is_unsure() {
    let main = Project::new(&[]).folder("main");
    write_all(&main, |pair| open(&pair.old));
    main.commit();
    main.git("worktree add -q -b cart ../cart");
    for case in cases() {
        let claim = format!("claim :{} --file {} --as ann", line(&case.pair.old), case.path);
        main.sibling("cart").run(&claim).exits(0);
    }
    write_all(&main, |pair| open(&pair.new));
    let list = main.run("list --format json").json();
    let held = |case: &Case| {
        let mut held = of_case(&list["items"], case);
        held.retain(|item| item["owner"] == "ann");
        assert!(held.iter().all(|item| item["line"] == line(&case.pair.new)), "{held:?}");
        held.pop()
    };
    assert_agrees("the claim holds", |answer| answer >= Answer::Unsure, |case| held(case).is_some());
    let is_doubted = |case: &Case| {
        held(case).is_some_and(|item| item["note"].as_str().is_some_and(|note| note.contains("same task as")))
    };
    assert_agrees("a doubt is shown", |answer| answer == Answer::Unsure, is_doubted);
}

#[test]
fn conflict_markers_count_one_task_once() {
    let project = Project::new(&[]);
    let mut cases = cases();
    cases.retain(|case| case.pair.titles.is_some());
    for Case { path, pair } in &cases {
        let [old, new] = [&pair.old, &pair.new].map(|plan| plan.lines().nth(1).unwrap());
        let marked = pair.old.replace(old, &format!("<<<<<<< HEAD\n{old}\n=======\n{new}\n>>>>>>> cart"));
        project.write(path, open(&marked));
    }
    let status = project.run("status --format json").json();
    for Case { path, pair } in &cases {
        let is_own = |plan: &&Value| path.starts_with(plan["path"].as_str().unwrap());
        let plan = status["plans"].as_array().unwrap().iter().find(is_own).unwrap();
        let total = if pair.answer == Answer::Different { 4 } else { 3 };
        assert_eq!(plan["counts"]["total"], total, "{:?}", pair.titles);
    }
}

#[test]
fn an_open_item_is_already_done_only_if_the_finished_one_says_as_much() {
    let project = Project::new(&[]);
    let mut cases = cases();
    cases.retain(|case| case.pair.titles.is_some() && !case.pair.has_ids);
    for Case { path, pair } in &cases {
        let (old, new) = pair.titles.unwrap();
        project.write(path, format!("## Next\n- [ ] **K7** {old}\n## Completed\n- [x] **K7** {new}\n"));
    }
    let report = project.run("check --format json").json();
    // A tick for fewer words may be one for a part of the work.
    let is_shortened = ["Export the orders (as CSV)"];
    for case in &cases {
        let (old, _) = case.pair.titles.unwrap();
        let is_reported =
            of_case(&report["findings"], case).iter().any(|finding| finding["rule"] == "already-done");
        let expected = case.pair.answer >= Answer::Reworded && !is_shortened.contains(&old);
        assert_eq!(is_reported, expected, "{:?}", case.pair.titles);
    }
}
