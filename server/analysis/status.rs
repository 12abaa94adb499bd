//! A plan's stage with what must be fixed first, and which of several plans to continue.

use std::cmp::Ordering;
use std::path::PathBuf;

use jiff::SignedDuration;
use rustc_hash::FxHashMap;

use super::{check, sample};
use crate::model::{Counts, Cx, Finding, GitQuestion, Rank, Severity, Source, State, Status, TaskIndex};
use crate::text::words::{counted, duration};

const MOST_ERRORS: usize = 5;
const IDLE_AFTER: SignedDuration = SignedDuration::from_hours(14 * 24);

#[derive(Clone)]
pub struct Summary {
    pub root: PathBuf,
    pub dialect: &'static str,
    pub status: Status,
    pub counts: Counts,
}

impl Summary {
    /// This summary is enough to rank a plan, and takes neither a rule nor git.
    pub fn of_stage(cx: &Cx) -> Self {
        Self::with_stage(cx, None)
    }

    /// `known` is the dialect's answer, where the caller has it.
    pub fn with_stage(cx: &Cx, known: Option<&Status>) -> Self {
        let main = main_file(cx);
        let mut status = match &main {
            Some(main) if main.excess().is_some() => unknown("the file is past a limit"),
            None if cx.facts.files.exists(&cx.place.main) => unknown("the file can't be read"),
            _ => known.cloned().unwrap_or_else(|| cx.behaviour.status(cx)),
        };
        let has_parked_work = cx.plan.tasks.iter().any(|task| task.parked.is_some());
        if has_parked_work && cx.schedule().has_only_parked_work() {
            status.rank = status.rank.min(Rank::Unstarted);
        }
        let counts = status.whole_counts.unwrap_or(cx.plan.counts);
        Self { root: cx.place.root.clone(), dialect: cx.place.dialect.name, status, counts }
    }

    /// Adds the errors to fix first, and whether the plan lies idle.
    pub fn add_checks(&mut self, cx: &Cx, findings: Option<&[Finding]>) {
        let status = &mut self.status;
        if let Some(main) = main_file(cx)
            && !status.is_archived()
        {
            let mut steps = match findings {
                Some(findings) => errors_to_fix(&main, findings),
                None => errors_to_fix(&main, &check::findings(&Cx { viewed: &main, ..*cx })),
            };
            steps.append(&mut status.before);
            status.before = steps;
        }
        if !status.is_archived() {
            status.notes.append(&mut cx.behaviour.notes(cx));
        }
        if status.rank != Rank::Idle {
            status.notes.extend(idle_note(cx));
        }
    }

    /// Keeps a template, an example or an untracked plan from being recommended, unless a search began there.
    pub fn demote_if_sample(&mut self, searched: &[PathBuf]) {
        if self.status.needs_naming && !searched.contains(&self.root) {
            self.status.rank = Rank::Idle;
        }
        if self.status.rank != Rank::Idle
            && let Some(name) = sample::holding(&self.root, searched)
        {
            self.status
                .notes
                .push(format!("Not recommended, since `{name}` marks it as a sample or an old copy"));
            self.status.rank = Rank::Idle;
        }
    }
}

/// `findings` are those of the main file, where the caller has them.
pub fn summary(cx: &Cx, findings: Option<&[Finding]>) -> Summary {
    let mut summary = Summary::of_stage(&cx.latest());
    summary.add_checks(cx, findings);
    summary
}

/// The planls command for a plan's next step.
pub fn step_command(cx: &Cx, status: &Status) -> Option<&'static str> {
    let lacks_step = status.next.is_none() && status.rank != Rank::Idle;
    if lacks_step && !cx.schedule().startable().is_empty() { Some("planls next") } else { status.command }
}

/// For a plan that was last committed long ago, where later commits touched other files.
fn idle_note(cx: &Cx) -> Option<String> {
    let question = GitQuestion::IdleSince(cx.place.root.clone());
    let last_commit: i64 = cx.facts.files.ask_git(&cx.place.main, question)?.parse().ok()?;
    let seconds = cx.facts.now.timestamp().as_second() - last_commit;
    if seconds < IDLE_AFTER.as_secs() {
        return None;
    }
    Some(format!("Idle for {} while other commits landed; check that it still holds", duration(seconds)))
}

/// `None` where it does not exist yet, or can't be read.
fn main_file(cx: &Cx) -> Option<Source> {
    let path = &cx.place.main;
    let doc = if cx.views_main() { cx.viewed.doc.clone() } else { cx.facts.files.read(path)? };
    if doc.as_str().is_empty() && !cx.facts.files.exists(path) {
        return None;
    }
    Some(Source { path: path.clone(), doc })
}

fn unknown(reason: &str) -> Status {
    Status::new("Unknown", Rank::Idle, reason)
}

fn errors_to_fix(main: &Source, findings: &[Finding]) -> Vec<String> {
    let errors: Vec<&Finding> =
        findings.iter().filter(|finding| finding.severity == Severity::Error).collect();
    let mut steps = Vec::new();
    for error in errors.iter().take(MOST_ERRORS) {
        let line = main.doc.text().line_of(error.span.start) + 1;
        steps.push(format!("Fix {} on line {line}: {}", error.rule.name, error.message));
    }
    if errors.len() > MOST_ERRORS {
        steps.push(format!("Fix {}", counted(errors.len() - MOST_ERRORS, "more error")));
    }
    steps
}

/// The plans that have work left, in the order of [`ranked`].
pub fn best_first<T>(plans: Vec<T>, summary: impl Fn(&T) -> &Summary) -> Vec<T> {
    let order = ranked(&plans.iter().map(|plan| summary(plan).clone()).collect::<Vec<_>>());
    let mut plans: Vec<Option<T>> = plans.into_iter().map(Some).collect();
    order.into_iter().filter_map(|position| plans[position].take()).collect()
}

/// The positions of the plans that have work left, nearest to shipping first.
pub fn ranked(plans: &[Summary]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut highest_precedence = FxHashMap::default();
    for (position, plan) in plans.iter().enumerate() {
        if plan.status.rank != Rank::Idle {
            order.push(position);
            let highest = highest_precedence.entry(plan.dialect).or_insert(None);
            *highest = plan.status.precedence.max(*highest);
        }
    }
    // A plan that its own system would pass over comes behind all that are not.
    let is_passed_over = |plan: &Summary| plan.status.precedence != highest_precedence[plan.dialect];
    order.sort_by(|&a, &b| {
        let (a, b) = (&plans[a], &plans[b]);
        match is_passed_over(a).cmp(&is_passed_over(b)) {
            Ordering::Equal => furthest_first(a, b),
            unequal => unequal,
        }
    });
    order
}

fn furthest_first(a: &Summary, b: &Summary) -> Ordering {
    let completion = |plan: &Summary| plan.counts.completion().unwrap_or(0.0);
    if a.status.rank == b.status.rank {
        completion(b).total_cmp(&completion(a))
    } else {
        b.status.rank.cmp(&a.status.rank)
    }
}

/// `3/8 done`, and what else is notable. `counts` go by the markers, and `tasks` are those that they count.
pub fn progress(cx: &Cx, counts: Counts, tasks: impl Iterator<Item = TaskIndex>) -> Option<String> {
    if counts == Counts::default() {
        return None;
    }
    let mut progress = done_of_all(counts);
    let counts = cx.recount(counts, tasks);
    for state in [State::Active, State::Blocked, State::Skipped] {
        if counts.of(state) > 0 {
            progress += &format!(", {} {}", counts.of(state), state.name());
        }
    }
    Some(progress)
}

/// `In build · 3/8 done · next: /opsx:apply`.
pub fn headline(summary: &Summary) -> String {
    let mut parts = vec![summary.status.stage.to_owned()];
    if summary.counts.all_work() > 0 {
        parts.push(done_of_all(summary.counts));
    }
    let status = &summary.status;
    if let Some(next) = &status.next {
        parts.push(match status.next_meaning {
            Some(meaning) => format!("next: {meaning} ({next})"),
            None => format!("next: {}", status.command.unwrap_or(next)),
        });
    }
    parts.join(" · ")
}

fn done_of_all(counts: Counts) -> String {
    format!("{}/{} done", counts.of(State::Done), counts.all_work())
}
