//! A plan's stage with what must be mended first, and which of several plans to continue.

use std::path::PathBuf;

use crate::model::{Counts, Cx, Finding, Rank, Severity, Source, Status};
use crate::text::words::counted;

#[derive(Clone)]
pub struct Summary {
    pub root: PathBuf,
    pub dialect: &'static str,
    pub status: Status,
    pub counts: Counts,
}

/// `findings` are those of the main file, where the caller has them.
pub fn summary(cx: &Cx, findings: Option<&[Finding]>) -> Summary {
    const SHOWN: usize = 5;
    let doc = if cx.views_main() { Some(cx.viewed.doc.clone()) } else { cx.facts.files.read(&cx.place.main) };
    let main = doc
        .filter(|doc| !doc.as_str().is_empty() || cx.facts.files.exists(&cx.place.main))
        .map(|doc| Source { path: cx.place.main.clone(), doc });
    let mut status = match &main {
        Some(main) if main.excess().is_some() => {
            Status::new("Unknown", Rank::Idle, "the file is past a limit")
        }
        None if cx.facts.files.exists(&cx.place.main) => {
            Status::new("Unknown", Rank::Idle, "the file can't be read")
        }
        _ => cx.behaviour.status(cx),
    };
    if let Some(main) = main.filter(|_| status.stage != "Archived") {
        let own = findings.is_none().then(|| super::check::findings(&Cx { viewed: &main, ..*cx }));
        let errors: Vec<&Finding> = findings
            .or(own.as_deref())
            .into_iter()
            .flatten()
            .filter(|finding| finding.severity == Severity::Error)
            .collect();
        let shown = errors.iter().take(SHOWN).map(|error| {
            format!(
                "Fix {} on line {}: {}",
                error.rule.name,
                main.doc.text().line_of(error.span.start) + 1,
                error.message
            )
        });
        let more =
            (errors.len() > SHOWN).then(|| format!("Fix {}", counted(errors.len() - SHOWN, "more error")));
        status.before.splice(0..0, shown.chain(more));
    }
    Summary { root: cx.place.root.clone(), dialect: cx.place.dialect.name, status, counts: cx.plan.counts }
}

/// The plans that have work left, nearest to shipping first.
pub fn ranked(plans: &[Summary]) -> Vec<usize> {
    let mut order: Vec<usize> =
        (0..plans.len()).filter(|&plan| plans[plan].status.rank != Rank::Idle).collect();
    let mut best = rustc_hash::FxHashMap::default();
    for plan in order.iter().map(|&plan| &plans[plan]) {
        let known = best.entry(plan.dialect).or_insert(None);
        *known = plan.status.precedence.max(*known);
    }
    let key = |plan: &Summary| (plan.status.precedence == best[plan.dialect], plan.status.rank);
    let completion = |plan: &Summary| plan.counts.completion().unwrap_or(0.0);
    order.sort_by(|&a, &b| {
        key(&plans[b]).cmp(&key(&plans[a])).then(completion(&plans[b]).total_cmp(&completion(&plans[a])))
    });
    order
}

/// `3/8 done`, and what else is notable.
pub fn progress(counts: Counts) -> Option<String> {
    use crate::model::State::{Active, Blocked, Skipped};
    let (done, all) = counts.progress();
    let others = [Active, Blocked, Skipped].into_iter().filter(|&state| counts.of(state) > 0);
    let others: String = others.map(|state| format!(", {} {}", counts.of(state), state.name())).collect();
    (counts != Counts::default()).then(|| format!("{done}/{all} done{others}"))
}

/// `In build · 3/8 done · next: tasks-to-code`.
pub fn headline(summary: &Summary) -> String {
    let next = summary.status.next.as_ref().map(|next| format!("next: {next}"));
    let (done, all) = summary.counts.progress();
    let parts =
        [Some(summary.status.stage.to_owned()), (all > 0).then(|| format!("{done}/{all} done")), next];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
