//! Where planning resumes, by `checkpoint.json` and the interview log.

use regex::Regex;

use crate::model::Cx;
use crate::syntax::json;
use crate::text::words::pattern;

const MOST_REVIEW_PASSES: usize = 5;
/// The `last_stage` of a plan that has no checkpoint yet.
const NO_STAGE: &str = "0";

pub fn resumption(cx: &Cx) -> String {
    let stage = match last_stage(cx).as_deref() {
        Some(NO_STAGE) => "1 (research)",
        Some("1") => "2 (reading the code in depth)",
        Some("2") => "3 (the interview)",
        Some("3") => "3 (the interview's next open decision)",
        Some("3-complete") => "3.5 (the oracle check)",
        Some("3.5") => "4 (preview and lock)",
        Some("5-complete" | "5.5") => &format!("5.5 (review){}", review_progress(cx)),
        _ => return "checkpoint.json does not say where planning stopped".into(),
    };
    format!("planning resumes at stage {stage}")
}

fn last_stage(cx: &Cx) -> Option<String> {
    let Some(file) = cx.beside("checkpoint.json") else { return Some(NO_STAGE.into()) };
    let checkpoint = json::parse(file.doc.as_str()).ok()?;
    checkpoint.string("last_stage").map(str::to_owned)
}

/// How far the review has come, as the end of a sentence.
fn review_progress(cx: &Cx) -> String {
    let Some(file) = cx.beside("interview-log.md") else { return String::new() };
    let log = file.doc.as_str();
    if log.contains("## Stage 5.5 Review") {
        return ", which has run once, so stage 6 (delivery) follows".into();
    }
    let passes = numbers(log, pattern!(r"(?mR)^#+ Stage 5\.5 Iteration ([0-9]+)"));
    let Some(pass) = passes.into_iter().max() else { return String::new() };
    let mut progress = format!(", after pass {pass} of {MOST_REVIEW_PASSES}");
    let issue_counts = numbers(log, pattern!(r"(?i-u)issue count[*: ]+([0-9]+)"));
    if let [.., before, last] = issue_counts[..]
        && last >= before
        && last > 0
    {
        progress += &format!("; the review has stalled, since the issue count went from {before} to {last}");
    }
    progress
}

/// The number that each match captures.
fn numbers(log: &str, pattern: &Regex) -> Vec<usize> {
    pattern.captures_iter(log).filter_map(|found| found[1].parse().ok()).collect()
}
