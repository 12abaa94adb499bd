//! A reader follows the tutorial, word for word.
#![cfg(unix)]

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{PLANLS, Project, Run};

const PAGE: &str = include_str!("../../docs/tutorial.md");
const GIT_CONFIG: &str = "[user]\nname = Reader\nemail = reader@example.com\n";

/// One command of the page, and the lines of output that the page shows below it.
struct Step {
    command: String,
    shown: Vec<&'static str>,
}

impl Step {
    fn new(command: &str) -> Self {
        Self { command: command.into(), shown: Vec::new() }
    }
}

/// The steps behind the installation, which `.ci/install` takes from the page.
fn steps() -> Vec<Step> {
    let (_, page) = PAGE.split_once("\n## 2. ").unwrap();
    let mut steps = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        match language {
            "sh" => steps.extend(script_steps(text)),
            "console" => steps.extend(console_steps(text)),
            "diff" => steps.push(editor_step(text)),
            // This is the hover, which `tests/editors` looks at in Neovim.
            "text" => {}
            _ => panic!("no test follows a `{language}` block"),
        }
    }
    steps
}

fn script_steps(text: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for line in text.lines() {
        match steps.last_mut() {
            Some(step) if step.command.contains("<<'EOF'") && !step.command.ends_with("\nEOF") => {
                step.command += &format!("\n{line}");
            }
            _ => steps.push(Step::new(line)),
        }
    }
    steps
}

fn console_steps(text: &'static str) -> Vec<Step> {
    let mut steps = Vec::new();
    for line in text.lines() {
        match line.strip_prefix("$ ") {
            Some(command) => steps.push(Step::new(command)),
            None => steps.last_mut().unwrap().shown.push(line),
        }
    }
    steps
}

/// The reader changes one line of the plan in an editor.
fn editor_step(diff: &str) -> Step {
    let (old, new) = diff.trim_end().strip_prefix('-').unwrap().split_once("\n+").unwrap();
    let plan = "specs/001-search/tasks.md";
    let replace = format!("awk -v old='{old}' -v new='{new}' '$0 == old {{ $0 = new }} 1' {plan}");
    Step::new(&format!("{replace} > ~/edited && ! cmp -s ~/edited {plan} && mv ~/edited {plan}"))
}

/// Whether the page's line stands for the printed one. The time that a claim has left may differ.
fn stands_for(shown: &str, printed: &str) -> bool {
    let time_left = regex::Regex::new(r"\d+ h( \d+ min)? left").unwrap();
    time_left.replace(shown, "") == time_left.replace(printed.trim_end(), "")
}

/// Runs all steps in one shell, so that `cd` lasts. Each leaves its output and its exit code in `results`.
fn run(steps: &[Step]) -> Project {
    let home = Project::new(&[(".gitconfig", GIT_CONFIG)]);
    home.create_folder("results");
    let mut script = String::new();
    for (number, step) in steps.iter().enumerate() {
        let result = format!("~/results/{number}");
        writeln!(script, "{{ {}\n}} > {result} 2>&1; echo $? > {result}.code", step.command).unwrap();
    }
    let path =
        format!("{}:{}", Path::new(PLANLS).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(&home.root).stdin(Stdio::null());
    shell.env_clear().env("PATH", path).env("HOME", &home.root).env("GIT_CONFIG_NOSYSTEM", "1");
    Run::from(shell.output().unwrap()).exits(0);
    home
}

#[test]
fn each_command_works_and_prints_what_the_page_shows() {
    let steps = steps();
    let home = run(&steps);
    let mut faults = Vec::new();
    for (number, Step { command, shown }) in steps.iter().enumerate() {
        let output = home.read(&format!("results/{number}"));
        println!("$ {command}\n{output}");
        let code = home.read(&format!("results/{number}.code"));
        let shows_error = shown.iter().any(|line| line.starts_with("error"));
        if code.trim() != if shows_error { "1" } else { "0" } {
            faults.push(format!("`{command}` exits with {}", code.trim()));
        }
        let mut printed = output.lines();
        if let Some(line) = shown.iter().find(|line| !printed.any(|real| stands_for(line, real))) {
            faults.push(format!("`{command}` does not print, at that place: {line}"));
        }
    }
    assert!(faults.is_empty(), "{}\nThe real output is printed above.", faults.join("\n"));
    let plan = home.read("planls-tutorial/notes/specs/001-search/tasks.md");
    assert_eq!(plan.matches("- [X] ").count(), 3, "{plan}");
}
