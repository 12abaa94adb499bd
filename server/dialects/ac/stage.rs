use super::{AcCx, read};
use crate::model::{Rank, Role, State, Status};
use crate::syntax::json;
use crate::text::words::{counted, pattern};

const MOST_REVIEW_PASSES: usize = 5;

pub fn status(cx: &AcCx) -> Status {
    let execute = format!("/ac:execute {}", cx.place.slug());
    let has_steps = read::steps(cx).next().is_some();
    let mut status = if super::is_flat(cx.place) {
        Status::new("Unknown", Rank::Idle, "this plan is older than any format that records progress")
    } else if cx.has("abandoned.md") {
        Status::new("Abandoned", Rank::Idle, "abandoned.md exists")
    } else if cx.has("checkpoint.json") || !(cx.has("plan.md") || cx.views_main() && !cx.text.is_empty()) {
        Status::new("Planning", Rank::Scoped, resumption(cx)).then("/ac:plan")
    } else if has_steps && !cx.plan.is_open() {
        Status::new("Done", Rank::Idle, "every step is ticked")
    } else if cx.plan.counts.of(State::Done) > 0 || cx.has("report.md") {
        Status::new("Executing", Rank::InBuild, next_step(cx)).then(execute)
    } else {
        Status::new("Ready", Rank::Ready, next_step(cx)).then(execute)
    };
    let placeholders =
        if status.stage == "Ready" { super::rules::placeholder::RULE.run(cx).len() } else { 0 };
    status
        .before
        .extend((placeholders > 0).then(|| format!("Fill in {}", counted(placeholders, "placeholder"))));
    let open_checks =
        cx.plan.tasks.iter().filter(|task| task.role == Role::Uncounted && task.state == State::Open).count();
    status.noting(review(cx)).noting(
        (open_checks > 0)
            .then(|| format!("Not counted: {} outside the steps", counted(open_checks, "open check"))),
    )
}

fn next_step(cx: &AcCx) -> String {
    let Some((task, step)) = read::steps(cx).find(|(task, _)| cx.task(*task).holds_open()) else {
        return "no open step can be read".into();
    };
    format!(
        "{}Step {} is next",
        step.wave.map(|wave| format!("{}, ", &cx.text[wave])).unwrap_or_default(),
        cx.name(task)
    )
}

fn review(cx: &AcCx) -> Option<String> {
    let complexity = read::headers(cx).get("Complexity")?.word(cx.text).to_lowercase();
    let review = match complexity.as_str() {
        "simple" => "no review",
        "standard" => "the standard reviewer",
        "complex" => "the deep reviewer",
        _ => return None,
    };
    Some(format!("A {complexity} plan calls for {review}"))
}

fn resumption(cx: &AcCx) -> String {
    let checkpoint = cx.beside("checkpoint.json").map(|file| json::parse(file.doc.as_str()).ok());
    let stage = match checkpoint.as_ref().map(|json| json.as_ref().and_then(|json| json.string("last_stage")))
    {
        None | Some(Some("0")) => "1, research",
        Some(Some("1")) => "2, the deep read",
        Some(Some("2")) => "3, the interview",
        Some(Some("3")) => "3, the interview's next open decision",
        Some(Some("3-complete")) => "3.5, the oracle check",
        Some(Some("3.5")) => "4, preview and lock",
        Some(Some("5-complete" | "5.5")) => {
            return format!("planning resumes at stage 5.5, review{}", review_progress(cx));
        }
        Some(_) => return "checkpoint.json does not say where planning stopped".into(),
    };
    format!("planning resumes at stage {stage}")
}

fn review_progress(cx: &AcCx) -> String {
    let log = cx.beside("interview-log.md");
    let log = log.as_ref().map_or("", |log| log.doc.as_str());
    if log.contains("## Stage 5.5 Review") {
        return "; its one pass has run, so stage 6, delivery, follows".into();
    }
    let numbers = |pattern: &regex::Regex| {
        pattern.captures_iter(log).filter_map(|found| found[1].parse::<usize>().ok()).collect::<Vec<_>>()
    };
    let Some(pass) = numbers(pattern!(r"(?mR)^#+ Stage 5\.5 Iteration ([0-9]+)")).into_iter().max() else {
        return String::new();
    };
    let stalled = match numbers(pattern!(r"(?i-u)issue count[*: ]+([0-9]+)"))[..] {
        [.., before, last] if last >= before && last > 0 => {
            format!("; it has stalled, since the issue count went from {before} to {last}")
        }
        _ => String::new(),
    };
    format!(", after pass {pass} of {MOST_REVIEW_PASSES}{stalled}")
}
