//! Real public files, in the folder that `PLANLS_CORPUS` names. Only copies are edited.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rayon::prelude::*;
use regex::Regex;
use serde_json::{Value, json};

use crate::support::client::{Client, full_capabilities};
use crate::support::{Project, each};

pub const TESTS: &[(&str, fn())] = &[
    ("corpus::the_scripts_agree_except_where_they_are_wrong", scripts),
    ("corpus::the_upstream_example_is_shipped", shipped),
    ("corpus::every_error_and_warning_is_a_known_true_fault", findings),
    ("corpus::every_plan_has_the_right_dialect_and_counts", counts),
    ("corpus::marking_any_open_task_done_changes_only_it_and_the_counters", mark_done),
    ("corpus::claims_are_undone_and_moves_lose_no_line", trackers),
];

fn root() -> PathBuf {
    std::env::var_os("PLANLS_CORPUS").expect("PLANLS_CORPUS").into()
}

/// The whole corpus, archives included.
fn everything(project: &Project) -> String {
    let archives: BTreeSet<String> = project
        .files()
        .iter()
        .filter_map(|file| Some(format!("{}/archive", file.split_once("/archive/")?.0)))
        .collect();
    archives.into_iter().fold(".".into(), |paths, archive| format!("{paths} '{archive}'"))
}

/// Each plan's status with its main file.
fn plans(project: &Project) -> Vec<(Value, String)> {
    let status = project.run(&format!("status --format json {}", everything(project))).exits(0).json();
    let with_file = |plan: &Value| {
        let path = plan["path"].as_str().unwrap();
        (
            plan.clone(),
            if project.root.join(path).is_dir() { format!("{path}/tasks.md") } else { path.into() },
        )
    };
    status["plans"].as_array().unwrap().iter().map(with_file).collect()
}

fn scripts() {
    let project = Project::copy_of(&root());
    let gates = Regex::new(r"Requirements\*\*:.*(QG-1).{1,3}(QG-[0-9])").unwrap();
    let without_messages = |findings: &Value| {
        findings
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| {
                json!([
                    finding["type"],
                    finding["severity"],
                    finding["task"],
                    finding["title"],
                    finding["line"],
                    finding["tasks"],
                    finding["depends_on"],
                    finding["requirement"]
                ])
            })
            .collect::<Vec<_>>()
    };
    for case in serde_json::from_str::<Vec<Value>>(&project.read("expected/lifecycle.json")).unwrap() {
        let file = case["file"].as_str().unwrap();
        assert_eq!(project.run(&format!("metrics {file}")).exits(0).json(), case["metrics"], "{file}");
        let run = project.run(&format!(
            "validate {file} {}",
            serde_json::from_value::<Vec<String>>(case["validate_args"].clone()).unwrap().join(" ")
        ));
        let (ours, theirs) = (run.json(), &case["validate"]);
        // The scripts read ids behind `None` as dependencies, and keep only the ends of a range.
        let text = project.read(file);
        let is_their_fault = |finding: &Value| match finding[0].as_str().unwrap() {
            "backward-dependency" | "circular-dependency" => text.contains("None (can"),
            "unreferenced-requirement" => gates
                .captures_iter(&text)
                .any(|range| (&range[1]..&range[2]).contains(&finding[7].as_str().unwrap())),
            _ => false,
        };
        let expected: Vec<Value> = without_messages(&theirs["findings"])
            .into_iter()
            .filter(|finding| !is_their_fault(finding))
            .collect();
        assert_eq!(without_messages(&ours["findings"]), expected, "{file}");
        if theirs["summary"]["findings"] == expected.len() {
            assert_eq!(
                [&ours["summary"], &ours["ok"], &json!(run.code)],
                [&theirs["summary"], &theirs["ok"], &case["validate_exit"]],
                "{file}"
            );
        }
    }
}

fn shipped() {
    let project = Project::copy_of(&root().join("lifecycle/pokanop+ai/examples/dark-mode-toggle"));
    std::fs::remove_file(project.root.join("retro.md")).unwrap();
    assert_eq!(each(&project.run("status --format json").json()["plans"], "stage"), ["Shipped"]);
}

/// Model-labelled: each was read against its file. The first seven are in a sample with deliberate mistakes.
fn findings() {
    let project = Project::copy_of(&root());
    let all = project.run(&format!("check --format json {}", everything(&project))).json()["findings"].take();
    let grave = all
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["severity"] == "error" || finding["severity"] == "warning");
    let short = |finding: &Value| {
        format!(
            "{}:{} {}",
            finding["path"].as_str().unwrap().rsplit('/').nth(1).unwrap(),
            finding["line"],
            finding["rule"].as_str().unwrap()
        )
    };
    let expected = [
        "scripts:75 multiple-in-progress",
        "scripts:81 blocked-missing-note",
        "scripts:81 missing-field",
        "scripts:82 backward-dependency",
        "scripts:86 skipped-missing-note",
        "scripts:92 missing-requirements",
        "scripts:114 unreferenced-requirement",
        "interactive-mode:1 missing-prd",
        "interactive-command-history:1 missing-prd",
        "interactive-command-history:7 statistics-drift",
        "interactive-command-history:15 missing-field",
        "interactive-command-history:15 missing-requirements",
    ];
    assert_eq!(grave.map(short).collect::<Vec<_>>(), expected);
}

/// The lines that are tasks by a plain reading: boxes outside fences, in the shape that the dialect asks for.
fn task_lines<'a>(text: &'a str, dialect: &str) -> Vec<(usize, &'a str)> {
    let shape = match dialect {
        "lifecycle" => r"^- \[.\] ",
        "spec-kit" => r"^\s*- \[.\] \**T[0-9]{3}",
        _ => r"^\s*([-*+]|[0-9]+\.) \[.\]",
    };
    let (shape, mut is_fenced) = (Regex::new(shape).unwrap(), false);
    let is_task = |(_, line): &(usize, &str)| {
        is_fenced = if is_fenced { line.trim() != "```" } else { line.trim_start().starts_with("```") };
        !is_fenced && shape.is_match(line)
    };
    text.lines().enumerate().filter(is_task).collect()
}

fn counts() {
    let project = Project::copy_of(&root());
    let plans = plans(&project);
    let is_main = Regex::new(r"(?i)(tasks|fix_plan)\.md$|\.ac/plans/[^.]*\.md$").unwrap();
    let mains: BTreeSet<String> = project.files().into_iter().filter(|file| is_main.is_match(file)).collect();
    assert_eq!(plans.iter().map(|(_, file)| file.clone()).collect::<BTreeSet<_>>(), mains);
    for (plan, file) in plans {
        let dialect = file.split('/').next().unwrap().replace("other", "checklist");
        let text = project.read(&file);
        let tasks = if dialect == "ac" { Vec::new() } else { task_lines(&text, &dialect) };
        let done =
            tasks.iter().filter(|(_, line)| line.split('[').nth(1).unwrap().starts_with(['x', 'X'])).count();
        assert_eq!(
            [&plan["dialect"], &plan["counts"]["total"], &plan["counts"]["completed"]],
            [&json!(dialect), &json!(tasks.len()), &json!(done)],
            "{file}"
        );
    }
}

fn mark_done() {
    let project = Project::copy_of(&root());
    let mut client = Client::start(project.command("lsp"), &project.root, false, full_capabilities());
    let (counter, mut marked) =
        (Regex::new(r"Last Updated|^\| *[A-Z][A-Za-z ()]+\| *[0-9]+|^## .*[0-9]/[0-9]").unwrap(), 0);
    for (plan, file) in plans(&project).into_iter().filter(|(plan, _)| plan["dialect"] != "ac") {
        let text = project.read(&file);
        let lines: Vec<&str> = text.lines().collect();
        client.open(&file, &text);
        let indent = |line: &str| line.len() - line.trim_start().len();
        for (start, first) in task_lines(&text, plan["dialect"].as_str().unwrap())
            .into_iter()
            .filter(|(_, line)| !line.split('[').nth(1).unwrap().starts_with(['x', 'X']))
        {
            let end = start
                + lines[start + 1..]
                    .iter()
                    .take_while(|line| line.trim().is_empty() || indent(line) > indent(first))
                    .count();
            let actions = client.ask("codeAction", &file, (start as u64, 0));
            let action = &actions[each(&actions, "title")
                .iter()
                .position(|title| title.starts_with("Mark done"))
                .unwrap_or_else(|| panic!("{file}:{start}"))];
            for edit in action["edit"]["documentChanges"][0]["edits"].as_array().unwrap() {
                let [line, from, to] = ["/start/line", "/start/character", "/end/character"]
                    .map(|part| edit["range"].pointer(part).unwrap().as_u64().unwrap() as usize);
                let is_tick = (start..=end).contains(&line)
                    && to == from + 3
                    && edit["newText"].as_str().unwrap().eq_ignore_ascii_case("[x]");
                let retires_reason = (start..=end).contains(&line)
                    && edit["newText"] == "Was "
                    && ["Blocked", "Skipped"].iter().any(|field| lines[line][from..].starts_with(field));
                assert!(
                    edit["range"]["end"]["line"] == line
                        && (is_tick || retires_reason || counter.is_match(lines[line])),
                    "{file}:{start} {edit}"
                );
            }
            marked += 1;
        }
    }
    assert!(marked > 1000, "{marked}");
}

fn trackers() {
    let source = root().join("ralph");
    crate::support::files_below(&source).par_iter().for_each(|file| {
        let original = std::fs::read_to_string(source.join(file)).unwrap();
        let project = Project::new(&[(file, &original)]);
        let lines = |text: &str| {
            let mut lines: Vec<String> = text
                .lines()
                .map(|line| line.trim().replace("[ ]", "[x]"))
                .filter(|line| !line.is_empty() && line != "## Completed")
                .collect();
            lines.sort();
            lines
        };
        let tasks = task_lines(&original, "ralph");
        for (index, line) in tasks.iter().step_by(tasks.len().div_ceil(25)) {
            if line.contains("[ ]") {
                project.run(&format!("claim :{}", index + 1)).exits(0);
                assert_ne!(project.read(file), original);
                project.run(&format!("release :{}", index + 1)).exits(0);
                assert_eq!(project.read(file), original);
            }
            project.run(&format!("done :{} --all", index + 1)).exits(0);
            assert_eq!(lines(&project.read(file)), lines(&original), "{file}:{index}");
            project.write(file, &original);
        }
        project.run("tidy --only move").exits(0);
        assert_eq!(lines(&project.read(file)), lines(&original), "{file}");
    });
}
