//! Which pieces of a plan's file are criteria or requirements.

use super::blocks::{self, Block, Shape};
use super::purpose::Purpose;
use super::wording;
use crate::model::{Clause, ClauseKind, Cx, Label, Marker, State, parked_sections};
use crate::syntax::{self, Mark, inline};
use crate::text::words::{has_listed_word, pattern};
use crate::text::{Span, any_contains};

/// Every piece of the viewed file, in order. Those that ask nothing show where the others stand.
pub fn of(cx: &Cx) -> Vec<Clause> {
    if !cx.viewed.is_markdown() {
        return cx.behaviour.clauses_in_json(cx);
    }
    let parked = parked_sections(&cx.viewed.doc);
    let given_up = parked.iter().filter(|section| section.parked.kind.is_out_of_plan());
    let given_up: Vec<Span> = given_up.map(|section| section.span).collect();
    let declared = declared_labels(cx);
    let mut context = Context::default();
    let mut clauses = Vec::new();
    for block in blocks::of(&cx.viewed.doc) {
        context.enter(&block);
        let (own_label, text) = label_and_text(&block);
        let first = declared.partition_point(|(offset, _)| *offset < block.start);
        let declaration = declared.get(first).filter(|(offset, _)| *offset < block.end);
        let is_skipped = Marker::state_of(cx.place.dialect.markers, block.mark) == Some(State::Skipped);
        let mut clause = Clause {
            start: block.start,
            label: own_label.map(str::to_owned).or(declaration.map(|(_, label)| label.clone())),
            text,
            heading: context.heading.clone(),
            kind: None,
            has_box: block.mark != Mark::None,
            is_ticked: block.mark.is_ticked(),
            is_set_aside: is_skipped || context.is_set_aside() || any_contains(&given_up, block.start),
        };
        if says_something(&block, &clause) {
            clause.kind = if cx.views_main() {
                kind_among_tasks(cx, &block, &clause, context.purpose())
            } else {
                kind_in_specification(&block, &clause, context.purpose())
            };
        }
        clauses.push(clause);
    }
    clauses
}

/// The requirements that the dialect finds in the viewed file, by where they stand.
fn declared_labels(cx: &Cx) -> Vec<(usize, String)> {
    let mut labels = Vec::new();
    let Some(requirements) = cx.behaviour.requirements(cx) else { return labels };
    if requirements.source.path == cx.viewed.path && !cx.views_main() {
        for declaration in requirements.declared.iter() {
            if declaration.defined && declaration.mention.label.kind != Label::STORY {
                labels.push((declaration.mention.span.start, requirements.spelling(declaration)));
            }
        }
    }
    labels.sort();
    labels
}

fn label_and_text(block: &Block) -> (Option<&str>, String) {
    let label = pattern!(
        r"^[^\w~]*_*(?:((?:N?FR|REQ|SC|AC|QG)(?:-[A-Z]+)?-?[0-9]+(?:[.-][0-9]+)*[a-z]?)|[0-9]+(?:\.[0-9]+)+ )[*_`\]]*[\s:：.|—–-]*(?:\*\*\s)?"
    );
    let (label, rest) = match label.captures(&block.text) {
        Some(found) => (found.get(1).map(|label| label.as_str()), &block.text[found[0].len()..]),
        None => (None, block.text.as_str()),
    };
    if block.shape != Shape::Row {
        return (label, rest.to_owned());
    }
    let cells = inline::cells(rest).filter(|cell| !wording::is_status(cell));
    (label, cells.collect::<Vec<_>>().join(" | "))
}

/// A name alone, a label with nothing behind it and a template's blank say nothing yet.
fn says_something(block: &Block, clause: &Clause) -> bool {
    let is_name = match block.shape {
        Shape::Heading(_) => true,
        Shape::Step => pattern!("^(Feature|Scenario|Background|Examples)").is_match(&clause.text),
        _ => block.mark == Mark::None && field(&clause.text).is_some_and(|(_, value)| value.is_empty()),
    };
    let has_blank = pattern!(r"(^|\s)\[([A-Za-z][a-z]+,? [a-z]|NEEDS CLARIFICATION)[^\]]*\]($|[^(\[])")
        .is_match(&clause.text);
    (!is_name || wording::has_keyword(&clause.text))
        && !has_blank
        && clause.text.contains(char::is_alphanumeric)
}

fn kind_among_tasks(cx: &Cx, block: &Block, clause: &Clause, purpose: Option<Purpose>) -> Option<ClauseKind> {
    let task = cx.plan.task_at(block.start, cx.text);
    let is_below_task = task.is_some_and(|task| cx.task(task).span.start < block.start);
    match purpose {
        _ if is_below_task && block.mark != Mark::None => Some(ClauseKind::Criterion),
        Some(Purpose::Commentary) => None,
        Some(Purpose::Criteria) => Some(ClauseKind::Criterion),
        Some(Purpose::Requirements) if task.is_none() && block.shape == Shape::Item => {
            Some(ClauseKind::Requirement)
        }
        // A list of tasks also cites labels, to say which task covers each.
        _ if clause.label.is_some() && wording::has_keyword(&clause.text) => Some(kind_by_label(clause)),
        _ if is_below_task && wording::sets_limit(&clause.text) => Some(ClauseKind::Limit),
        _ => None,
    }
}

fn kind_in_specification(block: &Block, clause: &Clause, purpose: Option<Purpose>) -> Option<ClauseKind> {
    let is_scenario =
        block.shape == Shape::Step || pattern!(r"^\W*Given\b(?s:.*)\b[Tt]hen\b").is_match(&clause.text);
    match purpose {
        Some(Purpose::Commentary) => None,
        Some(Purpose::Criteria) => Some(ClauseKind::Criterion),
        _ if clause.label.is_some() => Some(kind_by_label(clause)),
        _ if is_scenario => Some(ClauseKind::Criterion),
        Some(Purpose::Requirements) => Some(ClauseKind::Requirement),
        _ if wording::has_keyword(&clause.text) || wording::obliges(&clause.text) => {
            Some(ClauseKind::Requirement)
        }
        _ => None,
    }
}

fn kind_by_label(clause: &Clause) -> ClauseKind {
    let is_criterion = clause.label.as_ref().is_some_and(|label| pattern!("^(SC|AC|QG)").is_match(label));
    if is_criterion { ClauseKind::Criterion } else { ClauseKind::Requirement }
}

/// A field's name and value. The name may be in any script, and in italics.
fn field(text: &str) -> Option<(&str, &str)> {
    const LONGEST_NAME: usize = 40;
    syntax::field(text).or_else(|| {
        let (name, value) = text.split_once([':', '：'])?;
        if name.len() > LONGEST_NAME { None } else { Some((name, value.trim_start_matches(['*', '_', ' ']))) }
    })
}

/// The headings and the labels above a block.
#[derive(Default)]
struct Context {
    heading: String,
    headings: Vec<OpenHeading>,
    labels: Vec<OpenLabel>,
}

struct OpenHeading {
    level: u8,
    purpose: Option<Purpose>,
    is_about_writing: bool,
}

struct OpenLabel {
    indent: usize,
    /// The label is a paragraph, so a list at its own indentation belongs to it.
    leads_list: bool,
    purpose: Purpose,
}

impl Context {
    fn enter(&mut self, block: &Block) {
        if let Shape::Heading(level) = block.shape {
            self.headings.retain(|heading| heading.level < level);
            // The title of a file names the feature.
            let mut purpose = if level == 1 { None } else { Purpose::of_heading(&block.text) };
            // A review's checklist and a template's guidelines have headings such as `Requirement Completeness`.
            if purpose == Some(Purpose::Requirements)
                && self.headings.iter().any(|above| above.is_about_writing)
            {
                purpose = Some(Purpose::Commentary);
            }
            let is_about_writing = level > 1 && has_listed_word(&block.text, "checklist guidelines");
            self.headings.push(OpenHeading { level, purpose, is_about_writing });
            self.heading = block.text.clone();
            self.labels.clear();
            return;
        }
        let is_in_list = block.shape != Shape::Paragraph;
        self.labels.retain(|label| {
            block.indent > label.indent || (label.leads_list && is_in_list && block.indent == label.indent)
        });
        if let Some((name, value)) = field(&block.text).filter(|_| block.mark == Mark::None)
            && let Some(purpose) = Purpose::of_label(name)
        {
            let leads_list = !is_in_list && value.is_empty();
            self.labels.push(OpenLabel { indent: block.indent, leads_list, purpose });
        }
    }

    /// The nearest label or heading that says anything decides.
    fn purpose(&self) -> Option<Purpose> {
        let of_heading = || self.headings.iter().rev().find_map(|heading| heading.purpose);
        self.labels.last().map(|label| label.purpose).or_else(of_heading)
    }

    fn is_set_aside(&self) -> bool {
        self.headings.iter().any(|heading| heading.purpose == Some(Purpose::SetAside))
    }
}
