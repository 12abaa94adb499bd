//! The parts of a change's proposal, design and specs that a task is about.

use super::change;
use super::likeness::{Likeness, Topic, Wording};
use crate::dialects::shared::sections::section;
use crate::model::{Cx, Passage, Source, TaskIndex};
use crate::syntax::Section;
use crate::text::words::{excerpt, folded, has_listed_word, is_listed};
use crate::text::{Span, line_at};

/// A task that fits more parts of one kind equally well is about none of them.
const MOST_OF_A_KIND: usize = 2;

/// A piece of a document that a task may be about.
struct Part<'a> {
    source: &'a Source,
    title: String,
    span: Span,
    topic: Topic<'a>,
}

/// The parts that fit come first, and then the reason for the whole change.
pub fn of_task(cx: &Cx, task: TaskIndex) -> Vec<Passage> {
    let (files, root) = (cx.facts.files, &cx.place.root);
    let heading = cx.task(task).group.map(|group| &cx.text[cx.plan.groups[group].name]);
    let own_text = &cx.text[Span::new(cx.task(task).title.start, cx.task(task).span.end)];
    let wording = Wording::new(own_text, heading.unwrap_or_default());
    let specs = change::specs(root, files);
    let (design, proposal) = (files.source(root, "design.md"), files.source(root, "proposal.md"));

    let requirements: Vec<Part> = specs.iter().flat_map(requirements).collect();
    let mut passages = match &requirements[..] {
        // All work on a change serves its only requirement.
        [only] => Vec::from_iter(only.passage()),
        _ => best(&wording, &requirements),
    };
    if let Some(design) = &design {
        passages.extend(best(&wording, &decisions(design)));
    }
    if let Some(proposal) = &proposal {
        passages.extend(best(&wording, &items_under(proposal, "what changes", "What changes")));
        if let Some((_, why)) =
            section(&proposal.doc, |name| is_listed(name, "why problem motivation summary"))
        {
            passages.extend(Passage::new("Why", proposal, why));
        }
    }
    passages
}

fn best(wording: &Wording, parts: &[Part]) -> Vec<Passage> {
    let likenesses = wording.likenesses(&Vec::from_iter(parts.iter().map(|part| &part.topic)));
    let Some(highest) = likenesses.iter().flatten().max() else { return Vec::new() };
    let mut chosen = Vec::new();
    for (part, likeness) in parts.iter().zip(&likenesses) {
        if likeness.as_ref() == Some(highest) {
            chosen.push(part);
        }
    }
    if chosen.len() > MOST_OF_A_KIND && *highest != Likeness::Cited {
        return Vec::new();
    }
    chosen.into_iter().filter_map(Part::passage).collect()
}

impl<'a> Part<'a> {
    fn of_section(source: &'a Source, section: &Section, title: String, names: Vec<&'a str>) -> Self {
        let text = source.doc.as_str();
        let span = Span::new(line_at(text, section.name.start).end().min(section.span.end), section.span.end);
        Self { source, title, span, topic: Topic { names, text: &text[section.span] } }
    }

    fn passage(&self) -> Option<Passage> {
        Passage::new(&self.title, self.source, self.span)
    }
}

fn sections(source: &Source) -> Vec<Section> {
    Section::all(source.doc.headings(), source.doc.as_str().len())
}

/// Each `### Requirement:`, which also goes by the names of its scenarios.
fn requirements(spec: &Source) -> Vec<Part<'_>> {
    let text = spec.doc.as_str();
    let mut parts: Vec<Part> = Vec::new();
    let mut is_removed = false;
    for section in sections(spec) {
        let heading = &text[section.name];
        if section.level <= 2 {
            is_removed = folded(heading).starts_with("removed");
        }
        if let Some(name) = heading.strip_prefix("Requirement:") {
            let kind = if is_removed { "Removed requirement" } else { "Requirement" };
            parts.push(Part::of_section(spec, &section, format!("{kind}: {}", excerpt(name)), vec![name]));
        } else if let Some(name) = heading.strip_prefix("Scenario:")
            && let Some(last) = parts.last_mut().filter(|last| last.span.contains(section.span.start))
        {
            last.topic.names.push(name);
        }
    }
    parts
}

/// The design's third-level sections, or else its list of decisions. What was turned down or is open is left out.
fn decisions(design: &Source) -> Vec<Part<'_>> {
    const UNDECIDED: &str = "alternative alternatives rejected risk risks questions goals";
    let text = design.doc.as_str();
    let mut parts = Vec::new();
    let mut is_under_undecided = false;
    for section in sections(design) {
        let heading = &text[section.name];
        if section.level <= 2 {
            is_under_undecided = has_listed_word(heading, UNDECIDED);
        }
        let is_decision =
            section.level == 3 || (section.level == 2 && folded(heading).starts_with("decision "));
        if is_decision && !is_under_undecided && !has_listed_word(heading, UNDECIDED) {
            parts.push(Part::of_section(
                design,
                &section,
                format!("Design: {}", excerpt(heading)),
                vec![heading],
            ));
        }
    }
    if parts.is_empty() { items_under(design, "decisions", "Design") } else { parts }
}

/// The outermost items under the heading whose folded words are `heading`.
fn items_under<'a>(source: &'a Source, heading: &str, title: &str) -> Vec<Part<'a>> {
    let Some((_, list)) = section(&source.doc, |name| name == heading) else { return Vec::new() };
    let text = source.doc.as_str();
    let mut parts: Vec<Part> = Vec::new();
    let mut end_of_last = 0;
    for item in source.doc.outline().within(list).iter().filter(|node| node.is_item()) {
        let span = item.span();
        let is_turned_down = folded(&text[item.text()]).starts_with("alternative");
        if span.start >= end_of_last && !is_turned_down {
            let topic = Topic { names: vec![&text[item.wrapped_text()]], text: &text[span] };
            parts.push(Part { source, title: title.into(), span, topic });
        }
        end_of_last = end_of_last.max(span.end);
    }
    parts
}
