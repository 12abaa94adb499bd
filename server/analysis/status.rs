//! A plan's stage with what must be fixed first.

use std::path::PathBuf;

use super::{check, sample, select};
use crate::model::{Counts, Cx, Finding, Offered, Rank, Role, Severity, Source, State, Status, TaskIndex};
use crate::text::words::counted;

const MOST_ERRORS: usize = 5;

#[derive(Clone)]
pub struct Summary {
    pub root: PathBuf,
    pub main: PathBuf,
    pub slug: String,
    pub dialect: &'static str,
    pub status: Status,
    pub counts: Counts,
    /// The caller has claimed one of its tasks. Only [`Self::among_others`] finds this out.
    pub holds_claim: bool,
    /// The status says the same, but here a plan that the command names is always offered.
    pub offered: Offered,
    /// Its stage is one in which the tasks are being done.
    pub is_being_built: bool,
    /// It is a template, an example or an old copy.
    pub is_sample: bool,
    /// How long it has not changed while other work went on, if that is long. Only the ranking finds this out.
    pub idle_for: Option<String>,
    has_work_left: bool,
}

impl Summary {
    /// This summary takes neither a rule nor git.
    pub fn of_stage(cx: &Cx) -> Self {
        Self::with_stage(cx, None)
    }

    /// The summary by which a plan is ranked. `known` is the dialect's answer, where the caller has it.
    pub fn among_others(cx: &Cx, known: Option<&Status>, searched: &[PathBuf]) -> Self {
        let mut summary = Self::with_stage(cx, known);
        summary.demote_if_sample(searched);
        let rank = summary.status.rank;
        if rank > Rank::Unstarted && rank != Rank::Blocked && cx.schedule().has_only_work_set_aside() {
            summary.status.rank = Rank::Unstarted;
        }
        summary.holds_claim = summary.has_work() && own_claims(cx).next().is_some();
        summary
    }

    fn with_stage(cx: &Cx, known: Option<&Status>) -> Self {
        let main = main_file(cx);
        let status = match &main {
            Some(main) if main.excess().is_some() => {
                unknown("the file is too large or too deeply nested to be read")
            }
            None if cx.facts.files.exists(&cx.place.main) => unknown("the file can't be read"),
            _ => known.cloned().unwrap_or_else(|| cx.behaviour.status(cx)),
        };
        let counts = status.whole_counts.unwrap_or(cx.plan.counts);
        Self {
            root: cx.place.root.clone(),
            main: cx.place.main.clone(),
            slug: cx.place.slug(),
            dialect: cx.place.dialect.name,
            counts,
            holds_claim: false,
            offered: Offered::Always,
            is_being_built: (Rank::Ready..=Rank::InBuild).contains(&status.rank) && cx.plan.has_work_left(),
            is_sample: false,
            idle_for: None,
            has_work_left: cx.plan.has_work_left(),
            status,
        }
    }

    /// False for a plan that `next` leaves out, such as a finished one or a sample.
    pub fn has_work(&self) -> bool {
        self.status.rank != Rank::Idle
    }

    /// At most a last step is left, such as archiving the plan.
    pub fn is_finished(&self) -> bool {
        let is_built = self.counts.all_work() > 0 && !self.has_work_left;
        self.status.is_archived() || (is_built && self.status.rank <= Rank::Closing)
    }

    /// Adds the errors to fix first, and the dialect's notes.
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
    }

    /// Keeps a template, an example or an untracked plan from being recommended, unless a search began there.
    pub fn demote_if_sample(&mut self, searched: &[PathBuf]) {
        if !searched.contains(&self.root) {
            self.offered = self.status.offered;
        }
        if self.offered == Offered::WhereNamed {
            self.status.rank = Rank::Idle;
        }
        let Some(name) = sample::holding(&self.root, searched) else { return };
        self.is_sample = true;
        if self.has_work() {
            self.status.notes.push(format!(
                "planls does not pick this plan by itself, since plans in a folder `{name}` count as samples or old copies"
            ));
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

/// The tasks that the caller holds.
pub fn own_claims(cx: &Cx) -> impl Iterator<Item = TaskIndex> {
    cx.plan.tasks.keys().filter(|&task| select::is_held(cx, task))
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
        steps.push(format!("Fix line {line}: {} ({})", error.message, error.rule.name));
    }
    if errors.len() > MOST_ERRORS {
        steps.push(format!("Fix {}", counted(errors.len() - MOST_ERRORS, "more error")));
    }
    steps
}

/// `3/8 done`, and what else is notable. `counts` go by the markers, and `tasks` are those that they count.
pub fn progress(cx: &Cx, counts: Counts, tasks: impl Iterator<Item = TaskIndex> + Clone) -> Option<String> {
    if counts == Counts::default() {
        return None;
    }
    let mut progress = done_of_all(counts);
    let mut counts = cx.recount(counts, tasks.clone());
    let mut unmerged = 0;
    if counts.of(State::Active) > 0 {
        for task in tasks {
            let is_counted = cx.task(task).role != Role::Uncounted && cx.state(task) == State::Active;
            if is_counted && cx.holder(task).is_some_and(|holder| holder.has_finished()) {
                counts.remove(State::Active);
                unmerged += 1;
            }
        }
    }
    if unmerged > 0 {
        progress += &format!(", {unmerged} waiting to be merged");
    }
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
    if let Some(next) = &summary.status.next {
        parts.push(format!("next: {next}"));
    }
    parts.join(" · ")
}

fn done_of_all(counts: Counts) -> String {
    format!("{}/{} done", counts.of(State::Done), counts.all_work())
}
