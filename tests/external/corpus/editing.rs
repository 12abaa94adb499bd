//! What planls does to the corpus.

use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;
use serde_json::{Value, json};
use tower_lsp::lsp_types::TextEdit;

use super::{Plan, plans, root, task_lines};
use crate::support::client::{Client, edited, full_capabilities};
use crate::support::{Project, files_below};

static COUNTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"Last Updated|^\| *[A-Z][A-Za-z ()]+\| *[0-9]+|^## .*[0-9]/[0-9]").unwrap());

pub fn mark_done() {
    let project = Project::copy_of(&root());
    let mut client = Client::start(project.command("lsp"), &project.root, false, full_capabilities());
    let mut marked = 0;
    for Plan { main_file, dialect, .. } in plans(&project) {
        if dialect == "ac" {
            continue;
        }
        let text = project.read(&main_file);
        let lines: Vec<&str> = text.lines().collect();
        client.open(&main_file, &text);
        for task in task_lines(&text, &dialect) {
            if task.is_done() {
                continue;
            }
            let place = format!("{main_file}:{}", task.line + 1);
            let actions = client.ask("codeAction", &main_file, (task.line as u64, 0));
            let own_lines = lines_of_task(&lines, task.line);
            let edits = edits_of_mark_done(&actions).expect(&place);
            if dialect == "ralph" && edits.iter().any(|edit| edit.new_text.contains('\n')) {
                assert_moved(&text, &edited(&text, &json!(edits)), &own_lines, &place);
            } else {
                assert!(edits.iter().all(|edit| is_expected(edit, &lines, &own_lines)), "{place} {edits:?}");
            }
            marked += 1;
        }
    }
    assert!(marked > 1000, "{marked}");
}

/// A tracker may move the task to Completed. No line is lost, and only the task's own boxes are ticked.
fn assert_moved(before: &str, after: &str, own_lines: &Range<usize>, place: &str) {
    assert_eq!(sorted_content(after), sorted_content(before), "{place}");
    let open_lines = |text: &str, except: &Range<usize>| {
        let lines: Vec<&str> = text.lines().collect();
        let open = task_lines(text, "ralph")
            .into_iter()
            .filter(|task| !task.is_done() && !except.contains(&task.line));
        Vec::from_iter(open.map(|task| lines[task.line].to_owned()))
    };
    assert_eq!(open_lines(after, &(0..0)), open_lines(before, own_lines), "{place}");
}

pub fn lines_of_task(lines: &[&str], first: usize) -> Range<usize> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_inside = |line: &str| line.trim().is_empty() || indent(line) > indent(lines[first]);
    let mut end = first + 1;
    while end < lines.len() && is_inside(lines[end]) {
        end += 1;
    }
    first..end
}

fn edits_of_mark_done(actions: &Value) -> Option<Vec<TextEdit>> {
    for action in actions.as_array()? {
        if action["title"].as_str()?.starts_with("Mark done") {
            return serde_json::from_value(action["edit"]["documentChanges"][0]["edits"].clone()).ok();
        }
    }
    None
}

/// An edit may tick a box of the task, retire its reason, or change a counter.
fn is_expected(edit: &TextEdit, lines: &[&str], own_lines: &Range<usize>) -> bool {
    let (start, end) = (edit.range.start, edit.range.end);
    if start.line != end.line {
        return false;
    }
    let line = lines[start.line as usize];
    if COUNTER.is_match(line) {
        return true;
    }
    if !own_lines.contains(&(start.line as usize)) {
        return false;
    }
    if edit.new_text == "Was " {
        let field = &line[start.character as usize..];
        return field.starts_with("Blocked") || field.starts_with("Skipped");
    }
    edit.new_text.eq_ignore_ascii_case("[x]") && end.character - start.character == "[ ]".len() as u32
}

pub fn trackers() {
    let source = root().join("ralph");
    files_below(&source).par_iter().for_each(|file| {
        edit_tracker(file, &std::fs::read_to_string(source.join(file)).unwrap());
    });
}

fn edit_tracker(file: &str, original: &str) {
    const ITEMS_TRIED: usize = 25;
    let project = Project::new(&[(file, original)]);
    let tasks = task_lines(original, "ralph");
    for task in tasks.iter().step_by(tasks.len().div_ceil(ITEMS_TRIED)) {
        let item = format!(":{}", task.line + 1);
        if task.sign == ' ' {
            project.run(&format!("claim {item}")).exits(0);
            assert_ne!(project.read(file), original);
            project.run(&format!("release {item}")).exits(0);
            assert_eq!(project.read(file), original);
        }
        project.run(&format!("done {item} --all")).exits(0);
        assert_eq!(sorted_content(&project.read(file)), sorted_content(original), "{file}{item}");
        project.write(file, original);
    }
    project.run("tidy --only move").exits(0);
    assert_eq!(sorted_content(&project.read(file)), sorted_content(original), "{file}");
}

/// The lines, whatever their place and whether or not they are ticked.
fn sorted_content(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines().map(str::trim) {
        if !line.is_empty() && line != "## Completed" {
            lines.push(line.replace("[ ]", "[x]"));
        }
    }
    lines.sort();
    lines
}
