//! Real public files of the further conventions, in the folder `conventions` beside the corpus.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;
use regex::Regex;

use crate::corpus::{self, task_lines};
use crate::support::Project;

pub const TESTS: &[(&str, fn())] = &[
    ("conventions::every_plan_has_the_right_dialect_and_counts", counts),
    ("conventions::marking_any_open_task_done_changes_only_its_markers", mark_done),
];

pub fn root() -> PathBuf {
    corpus::root().with_file_name("conventions")
}

/// A task by a plain reading of the lines. They are counted from 0.
struct PlainTask {
    lines: std::ops::Range<usize>,
    is_done: bool,
    has_marker: bool,
}

struct PlainPlan {
    dialect: &'static str,
    tasks: Vec<PlainTask>,
}

/// By their files. The folder has one of its own for each convention.
fn plain_plans(project: &Project) -> BTreeMap<String, PlainPlan> {
    let main_file = Regex::new(r"/plans/.*\.md$|/(plan|tasks|task_plan|IMPLEMENTATION_PLAN)\.md$").unwrap();
    let mut plans = BTreeMap::new();
    for file in project.files().into_iter().filter(|file| main_file.is_match(file)) {
        let (dialect, heading) = match file.split('/').next().unwrap() {
            "superpowers" => ("superpowers", Some(r"^(#+) Task [0-9]")),
            "ralphex" => ("ralphex", Some(r"^(###) (Task [0-9]|[0-9]+\.)")),
            "planning-with-files" => ("planning-with-files", Some(r"^(###) (Phase|阶段) ")),
            "spec-workflow" => ("spec-workflow", Some(r"^(####) Task [0-9]")),
            "conductor" => ("conductor", None),
            "playbook" => ("ralph", None),
            other => panic!("no reading for {other}"),
        };
        let text = project.read(&file);
        let mut tasks = heading.map(|shape| heading_tasks(&text, shape)).unwrap_or_default();
        if tasks.is_empty() {
            tasks = box_tasks(&text);
        }
        plans.insert(file, PlainPlan { dialect, tasks });
    }
    plans
}

fn box_tasks(text: &str) -> Vec<PlainTask> {
    let lines: Vec<&str> = text.lines().collect();
    let mut tasks = Vec::new();
    for task in task_lines(text, "checklist") {
        let lines = corpus::lines_of_task(&lines, task.line);
        tasks.push(PlainTask { lines, is_done: task.is_done(), has_marker: true });
    }
    tasks
}

/// The first group of `shape` is the heading's hashes.
fn heading_tasks(text: &str, shape: &str) -> Vec<PlainTask> {
    let shape = Regex::new(shape).unwrap();
    let status_line = Regex::new(r"^(?:- \*\*)?Status:(?:\*\*)? (\w+)").unwrap();
    let lines = without_fences(text);
    let mut tasks = Vec::new();
    for (first, line) in lines.iter().enumerate() {
        let Some(found) = shape.captures(line) else { continue };
        let ends_task =
            |line: &&str| (1..=found[1].len()).any(|level| line.starts_with(&("#".repeat(level) + " ")));
        let below: Vec<&str> =
            lines[first + 1..].iter().copied().take_while(|line| !ends_task(line)).collect();
        let boxes = task_lines(&below.join("\n"), "checklist");
        let status = below.iter().find_map(|line| status_line.captures(line));
        let is_done = match &status {
            Some(status) => &status[1] == "complete",
            None => !boxes.is_empty() && boxes.iter().all(|criterion| criterion.is_done()),
        };
        let has_marker = status.is_some() || !boxes.is_empty();
        tasks.push(PlainTask { lines: first..first + 1 + below.len(), is_done, has_marker });
    }
    tasks
}

/// The lines, with those of fences left empty.
fn without_fences(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut open_backticks = 0;
    for line in text.lines() {
        let content = line.trim();
        let backticks = content.len() - content.trim_start_matches('`').len();
        lines.push(if open_backticks == 0 && backticks < 3 { line } else { "" });
        if open_backticks == 0 && backticks >= 3 {
            open_backticks = backticks;
        } else if backticks >= open_backticks && backticks == content.len() {
            open_backticks = 0;
        }
    }
    lines
}

fn counts() {
    let project = Project::copy_of(&root());
    let plans = plain_plans(&project);
    assert!(plans.len() > 30, "{}", plans.len());
    for (file, plan) in &plans {
        let report = project.run(&format!("status --format json '{file}'")).exits(0).json();
        let status = &report["plans"][0];
        assert_eq!(status["dialect"], plan.dialect, "{file}");
        assert_eq!(status["counts"]["total"], plan.tasks.len(), "{file}");
        let done = plan.tasks.iter().filter(|task| task.is_done).count();
        assert_eq!(status["counts"]["completed"], done, "{file}");
    }
    let walked = project.run("status --format json").exits(0).json();
    let unarchived = plans.keys().filter(|file| !file.contains("/completed/")).count();
    assert_eq!(walked["plans"].as_array().unwrap().len(), unarchived);
}

fn mark_done() {
    let all = Project::copy_of(&root());
    let plans = plain_plans(&all);
    let marked: usize =
        plans.par_iter().map(|(file, plan)| mark_each_done(file, &all.read(file), plan)).sum();
    assert!(marked > 150, "{marked}");
}

/// Returns how many tasks were marked.
fn mark_each_done(file: &str, original: &str, plan: &PlainPlan) -> usize {
    let project = Project::new(&[(file, original)]);
    let mut marked = 0;
    for task in plan.tasks.iter().filter(|task| !task.is_done) {
        let item = format!("{file}:{}", task.lines.start + 1);
        project.run_with_files_written(&format!("done '{item}' --all")).exits(0);
        let expected = if task.has_marker { finished(original, task) } else { check_marked(original, task) };
        assert_eq!(project.read(file), expected, "{item}");
        marked += 1;
        project.write(file, original);
    }
    marked
}

/// The text with the task's boxes ticked and its status line complete.
fn finished(original: &str, task: &PlainTask) -> String {
    let open_box = Regex::new(r"^(\s*(?:[-*]|[0-9]+\.) )\[[ ~-]\]").unwrap();
    let open_status = Regex::new(r"(Status:\** )(pending|in_progress)").unwrap();
    let visible = without_fences(original);
    let mut text = String::new();
    for (number, line) in original.split_inclusive('\n').enumerate() {
        if task.lines.contains(&number) && !visible[number].is_empty() {
            text += &open_status.replace(&open_box.replace(line, "$1[x]"), "${1}complete");
        } else {
            text += line;
        }
    }
    text
}

/// The text with a check mark behind the task's heading.
fn check_marked(original: &str, task: &PlainTask) -> String {
    let mut lines: Vec<String> = original.split_inclusive('\n').map(str::to_owned).collect();
    let heading = &mut lines[task.lines.start];
    heading.insert_str(heading.trim_end().len(), " ✅");
    lines.concat()
}
