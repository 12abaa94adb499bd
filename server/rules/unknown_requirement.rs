use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::causes::{ByCause, MOST_SLIPS, RELATED_SHOWN, report_once};
use super::{PRD, TASKS};
use crate::model::{Action, Cx, Label, Mention, Report, Requirements, Rule, Severity, name_of};
use crate::text::words::{excerpt, folded, listed, quoted};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    name: "unknown-requirement",
    severity: Severity::Warning,
    explanation: "A task cites a requirement that the plan's file of requirements lacks. Each label is \
        reported once, and more than five labels are one finding. Where that file \
        declares no label of the same kind, nothing is reported.",
    example_in: TASKS.beside(&[PRD]),
    bad: "- [ ] **Index**\n  - **Requirements**: FR-7\n",
    good: "- [ ] **Index**\n  - **Requirements**: FR-1\n",
    check,
};

const MOST_LABELS_OFFERED: usize = 8;
const BEFORE_WORDING: [char; 10] = [' ', '*', '`', ':', '.', '|', '-', '–', '—', ']'];
/// Shorter ones, such as `the` and `with`, are in every sentence.
const SHORTEST_TELLING_WORD: usize = 5;

fn check(cx: &Cx, report: &mut Report) {
    let Some(requirements) = cx.behaviour.requirements(cx) else { return };
    if requirements.source.path == cx.place.main {
        return;
    }
    let file = excerpt(&name_of(&requirements.source.path));
    let unknown = unknown_labels(cx, &requirements);
    if unknown.groups().len() > MOST_SLIPS {
        report_all(cx, &file, unknown.groups(), report);
        return;
    }
    for mentions in unknown.groups() {
        let first = mentions[0];
        let written = excerpt(&cx.text[first.span]);
        let message = format!("{file} has no requirement {written}; correct the label or declare it there");
        let places: Vec<Span> = mentions.iter().map(|mention| mention.span).collect();
        report_once(report, &places, message).offer_with(|| other_labels(cx, &requirements, first));
    }
}

/// So many labels are wrong for one reason: the tasks were written for other requirements.
fn report_all(cx: &Cx, file: &str, labels: &[Vec<Mention>], report: &mut Report) {
    let places: Vec<Span> = labels.iter().map(|mentions| mentions[0].span).collect();
    let names = listed(places.iter().map(|&place| excerpt(&cx.text[place])), places.len());
    let message = format!(
        "{file} lacks {} requirements that tasks cite: {names}; if it was renumbered, correct the labels",
        places.len()
    );
    let finding = report.add(places[0], message);
    for &place in places[1..].iter().take(RELATED_SHOWN) {
        finding.relate(place, "Also missing");
    }
}

fn unknown_labels(cx: &Cx, requirements: &Requirements) -> ByCause<Label, Mention> {
    let defined = requirements.declared.iter().filter(|declaration| declaration.defined);
    let defined_kinds: FxHashSet<&str> = defined.map(|declaration| declaration.mention.label.kind).collect();
    let is_unknown = |label: Label| {
        defined_kinds.contains(label.kind)
            && cx.behaviour.needs_declaring(label)
            && requirements.find(label).is_none()
    };
    let cited = cx.plan.cited_ranges().iter().flat_map(|&(first, last)| [first, last]);
    let labels: FxHashSet<Label> = cited.filter(|&label| is_unknown(label)).collect();
    let mut unknown = ByCause::new();
    if labels.is_empty() {
        return unknown;
    }
    for mention in cx.plan.citations.iter().flat_map(|citation| citation.ends()) {
        if labels.contains(&mention.label) {
            unknown.add(mention.label, mention);
        }
    }
    unknown
}

/// The declared labels of the same kind. First come those whose words fit the task's, and then those that no
/// task cites. A similar number says nothing.
fn other_labels(cx: &Cx, requirements: &Requirements, unknown: Mention) -> Vec<Action> {
    let task = cx.plan.task_at(unknown.span.start, cx.text);
    let title = task.map(|task| folded(cx.raw_title(task))).unwrap_or_default();
    let cited = cx.plan.cited_ranges();
    let mut declared =
        Vec::from_iter(requirements.of_kind(unknown.label.kind).iter().filter(|it| it.defined));
    declared.sort_by_cached_key(|declaration| {
        let wording = folded(&requirements.source.doc.as_str()[declaration.body]);
        let is_cited = cited.iter().any(|&(first, last)| (first..=last).contains(&declaration.mention.label));
        (Reverse(count_shared_words(&title, &wording)), is_cited)
    });
    let mut actions = Vec::new();
    for declaration in declared.into_iter().take(MOST_LABELS_OFFERED) {
        let label = requirements.spelling(declaration);
        let title = match requirements.behind_label(declaration).trim_start_matches(BEFORE_WORDING) {
            "" => format!("Change to {label}"),
            wording => format!("Change to {label} {}", quoted(wording)),
        };
        actions.push(Action::new(title, vec![Edit::replace(unknown.span, label)]));
    }
    actions
}

fn count_shared_words(one: &str, other: &str) -> usize {
    let telling: FxHashSet<&str> =
        one.split(' ').filter(|word| word.len() >= SHORTEST_TELLING_WORD).collect();
    other.split(' ').collect::<FxHashSet<&str>>().intersection(&telling).count()
}
