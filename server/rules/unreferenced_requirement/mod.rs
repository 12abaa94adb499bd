mod loose;

use rustc_hash::FxHashSet;

use crate::model::{Coverage, Cx, Declaration, ExampleFile, Label, Report, Requirements, Rule, Severity};
use crate::text::words::{folded, has_listed_word, listed, quoted};
use crate::text::{Span, line_at};

pub static RULE: Rule = Rule {
    name: "unreferenced-requirement",
    severity: Severity::Info,
    explanation: "A requirement or a user story is not cited by any task. Citing one of its acceptance \
        criteria is enough, and so is a range, a catch-all such as `_Requirements: All_`, or a note that \
        names it. Nothing is reported for one that is marked as deferred, or if most are not cited. A file \
        gets one finding that lists them all.",
    example_in: ExampleFile::at(".kiro/specs/search/tasks.md").beside(&[(
        ".kiro/specs/search/requirements.md",
        "### Requirement 1\n1. Notes SHALL be found\n### Requirement 2\n1. The best SHALL come first\n",
    )]),
    bad: "# Search\n\n- [ ] 1. Index\n  - _Requirements: 1.1_\n",
    good: "# Search\n\n- [ ] 1. Index\n  - _Requirements: 1.1, 2.1_\n",
    check,
};

/// If the uncited requirements outnumber both this and the cited ones, the list covers only a part on purpose.
const MOST_OVERSIGHTS: usize = 2;
const LONGEST_LEAD: usize = 80;
const SET_ASIDE_WORDS: &str = "deferred postponed future optional removed dropped cancelled canceled descoped \
    obsolete deprecated superseded withdrawn merged moved implemented existing done completed";

fn check(cx: &Cx, report: &mut Report) {
    // Where no task cites anything, or some can't be seen, citations say nothing.
    if cx.plan.citations.is_empty() || !cx.plan.hidden.is_empty() {
        return;
    }
    let Some(requirements) = cx.behaviour.requirements(cx) else { return };
    let kind = if cx.place.dialect.labels.contains(&Label::STORY) { Label::STORY } else { "" };
    let mut coverage = Coverage::default();
    for citation in cx.plan.citations.iter().filter(|citation| citation.first.label.kind == kind) {
        coverage.add(citation.first.label.number, citation.last.label.number);
    }
    let (cited, mut uncited) = coverage.split(wholes(&requirements, kind), |label| label.number);
    if cited.is_empty() || uncited.is_empty() {
        return;
    }
    // A numbered heading of another kind, such as `Phase 4`, is no requirement.
    let leads: FxHashSet<&str> = cited.iter().map(|whole| lead(&requirements, whole)).collect();
    uncited.retain(|whole| leads.contains(lead(&requirements, whole)) && needs_task(&requirements, whole));
    if uncited.is_empty() {
        return;
    }
    let Some(mut loose) = loose::read(cx, !kind.is_empty()) else { return };
    let (_, mut uncited) = loose.numbers.split(uncited, |label| label.number);
    if uncited.len() > MOST_OVERSIGHTS.max(cited.len()) {
        return;
    }
    uncited.retain(|whole| !loose.names(requirements.behind_label(whole)));
    report_uncited(cx, &requirements, &uncited, report);
}

/// Uncited requirements have no place of their own in the list, so they share one finding.
fn report_uncited(cx: &Cx, requirements: &Requirements, uncited: &[&Declaration], report: &mut Report) {
    let advice = match uncited {
        [] => return,
        [_] => "add a task for it, or cite it in one",
        _ => "add tasks for them, or cite them",
    };
    let headings = uncited.iter().map(|whole| quoted(&requirements.source.doc.as_str()[whole.body]));
    let finding =
        report.add(place(cx), format!("No task cites {}; {advice}", listed(headings, uncited.len())));
    for whole in uncited {
        finding.relate_in(requirements.source.path.clone(), whole.mention.span, "It is declared here");
    }
}

/// The requirements or stories that have a heading.
fn wholes<'a>(requirements: &'a Requirements, kind: &'static str) -> Vec<&'a Declaration> {
    let is_heading = |whole: &&Declaration| lead(requirements, whole).starts_with('#');
    requirements
        .of_kind(kind)
        .iter()
        .filter(|found| found.mention.label.part == 0)
        .filter(is_heading)
        .collect()
}

/// What stands in front of its number, such as `### Requirement `.
fn lead<'a>(requirements: &'a Requirements, whole: &Declaration) -> &'a str {
    let text = requirements.source.doc.as_str();
    let start = whole.mention.span.start;
    let near = &text[text.floor_char_boundary(start.saturating_sub(LONGEST_LEAD))..start];
    line_at(near, near.len()).text
}

fn needs_task(requirements: &Requirements, whole: &Declaration) -> bool {
    let is_named =
        !whole.mention.label.kind.is_empty() || lead(requirements, whole).contains(char::is_alphabetic);
    !is_set_aside(requirements.behind_label(whole)) && (is_named || has_criteria(requirements, whole))
}

/// Only a remark sets one aside, since a requirement may be about cancelled orders.
fn is_set_aside(name: &str) -> bool {
    let name = name.trim_start_matches([' ', ':', '-', '–', '—']);
    let start = name.find(['(', '[', '—', '–', '*']).into_iter().chain(name.find(" - ")).min();
    let remarks = &name[start.unwrap_or(name.len())..];
    name.contains(['✅', '~'])
        || has_listed_word(remarks, SET_ASIDE_WORDS)
        || folded(remarks).contains("out of scope")
}

/// Under a bare number, only the wording tells a requirement from an introduction.
fn has_criteria(requirements: &Requirements, whole: &Declaration) -> bool {
    let label = whole.mention.label;
    let criteria = requirements.between(label, Label { part: u32::MAX, ..label });
    criteria.iter().any(|found| requirements.source.doc.as_str()[found.body].to_lowercase().contains("shall"))
}

/// The file's title, or else its first task.
fn place(cx: &Cx) -> Span {
    let first_task = cx.plan.tasks.first().map(|task| task.name_span()).unwrap_or_default();
    match cx.doc.headings().next() {
        Some((_, title)) if !title.body().is_empty() => title.body(),
        _ => first_task,
    }
}
