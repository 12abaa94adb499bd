use rustc_hash::FxHashSet;

use super::TASKS;
use super::causes::{ByCause, MOST_SLIPS, RELATED_SHOWN, report_once};
use crate::model::{Action, Cx, Label, Mention, Report, Requirements, Rule, Severity, name_of};
use crate::text::words::{excerpt, folded, listed};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule {
    name: "unknown-requirement",
    severity: Severity::Warning,
    explanation: "A task cites a requirement that the plan's file of requirements lacks. Each label is \
        reported once, and more than five labels are one finding. Where that file \
        declares no label of the same kind, nothing is reported.",
    example_in: TASKS,
    bad: "- [ ] **Index**\n  - **Requirements**: FR-7\n",
    good: "- [ ] **Index**\n  - **Requirements**: FR-1\n",
    check,
};

const FEWEST_SHARED_WORDS: usize = 2;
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
        report_once(report, &places, message).offer_with(|| change_by_wording(cx, &requirements, first));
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

/// Offers the one requirement whose words clearly fit the task's. A similar number says nothing.
fn change_by_wording(cx: &Cx, requirements: &Requirements, unknown: Mention) -> Option<Action> {
    let task = cx.plan.task_at(unknown.span.start, cx.text)?;
    let title = folded(cx.raw_title(task));
    let mut fitting = Vec::new();
    for declaration in requirements.of_kind(unknown.label.kind) {
        let wording = &requirements.source.doc.as_str()[declaration.body];
        if declaration.defined && count_shared_words(&title, &folded(wording)) >= FEWEST_SHARED_WORDS {
            fitting.push(declaration);
        }
    }
    let [declaration] = fitting[..] else { return None };
    let label = requirements.spelling(declaration);
    Some(Action::new(format!("Change to {label}"), vec![Edit::replace(unknown.span, label)]))
}

fn count_shared_words(one: &str, other: &str) -> usize {
    let telling: FxHashSet<&str> =
        one.split(' ').filter(|word| word.len() >= SHORTEST_TELLING_WORD).collect();
    other.split(' ').collect::<FxHashSet<&str>>().intersection(&telling).count()
}
