//! In an editor no message names a flag of the command line.

use regex::Regex;

use super::layers::sources;
use super::samples::samples;
use crate::analysis::actions::command::{self, Command};
use crate::model::Asker;
use crate::text::Span;

/// Their flags are data, or part of a whole command that is copied to a terminal.
const WITH_COMMANDS: [&str; 7] = [
    "model/own_checks/",
    "model/checks.rs",
    "model/verb.rs",
    "dialects/architext/reconcile.rs",
    "analysis/attention.rs",
    "analysis/maybe_done/advice.rs",
    "lsp/plans/",
];

fn flag() -> Regex {
    Regex::new(r#"["` ]--[a-z]{2}"#).unwrap()
}

/// The lines of code with a flag that is not in the first argument of `advice`.
fn stray_flags(code: &str) -> Vec<String> {
    let code = code.split("#[cfg(test)]").next().unwrap();
    let harmless = r#"(?m)^\s*//.*|advice\(\s*(format!\()?"[^"]*"|explanation: "([^"\\]|\\(?s:.))*""#;
    let rest = Regex::new(harmless).unwrap().replace_all(code, "");
    let flag = flag();
    rest.lines().filter(|line| flag.is_match(line)).map(str::to_owned).collect()
}

#[test]
fn a_flag_stands_only_in_advice_for_the_terminal() {
    assert_eq!(stray_flags(r#"Err("pass --all"); cx.advice("pass --all", "tick it")"#).len(), 1);
    assert_eq!(stray_flags(r#"cx.advice("pass --all", "pass --all")"#).len(), 1);
    for folder in ["model", "rules", "dialects", "merge", "analysis", "claims", "lsp"] {
        for file in sources(&format!("server/{folder}")) {
            if !WITH_COMMANDS.iter().any(|path| file.path.contains(path)) {
                assert_eq!(stray_flags(&file.text), [""; 0], "{} needs `cx.advice`", file.path);
            }
        }
    }
}

/// What the commands with a text say on each task of each sample.
fn refusals_with_a_flag(asker: Asker) -> Vec<String> {
    let requests = [
        (Command::Criterion, "a"),
        (Command::Criterion, "**"),
        (Command::Set, "colour red"),
        (Command::Add, "Pay (depends on T001)"),
        (Command::AddUnder, "Pay"),
    ];
    let mut refusals = Vec::new();
    for mut sample in samples() {
        sample.asker = asker;
        sample.cx(|cx| {
            for task in &cx.plan.tasks {
                for (command, text) in requests {
                    refusals.extend(
                        command::offers(cx, &[Span::at(task.title.start)], command, Some(text)).err(),
                    );
                }
            }
        });
    }
    let flag = flag();
    refusals.retain(|refusal| flag.is_match(refusal));
    refusals
}

#[test]
fn only_the_terminal_is_advised_to_pass_a_flag() {
    assert!(refusals_with_a_flag(Asker::Terminal).len() > 20);
    assert_eq!(refusals_with_a_flag(Asker::Editor), [""; 0]);
}
