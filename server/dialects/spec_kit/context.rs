//! What a task's phase and story say about it: the goal, the test, the checkpoint and the acceptance scenarios.

use std::collections::BTreeSet;

use regex::Regex;

use super::requirements;
use crate::model::{Cx, Label, Passage, Source, TaskIndex};
use crate::syntax::{Document, Section};
use crate::text::words::pattern;
use crate::text::{Span, line_at, lines_in};

pub fn of_task(cx: &Cx, task: TaskIndex) -> Vec<Passage> {
    let start = cx.task(task).span.start;
    let mut around = Section::all(cx.doc.headings(), cx.text.len());
    around.retain(|section| section.span.start < start && section.span.contains(start));
    let phase = phase_among(cx.text, &around);

    let mut passages = Vec::new();
    if let (Some(phase), Some(innermost)) = (phase, around.last()) {
        let tasks = Source { path: cx.place.main.clone(), doc: cx.doc.clone() };
        let mut add = |title, span: Option<Span>| {
            passages.extend(span.and_then(|span| Passage::new(title, &tasks, span)))
        };
        let lead = lead_of(cx, phase);
        let first = |label, span| labelled(cx.doc, span, label).into_iter().next();
        add(
            "Goal",
            first(pattern!("(?i)^(?:story |phase )?goal$"), lead).or(first(pattern!("(?i)^purpose$"), lead)),
        );
        add("Independent test", first(pattern!("(?i)^independent tests?(?: criteri(?:a|on))?$"), lead));
        // A part of the phase may have a checkpoint of its own.
        let behind = |section: &Section| Span::new(start, section.span.end);
        let checkpoint =
            pattern!(r"(?i)^(?:(?:phase|story) \S+ )?checkpoint(?: [a-z]{0,2}[0-9.]+| \(.*\))?$");
        add(
            "Checkpoint",
            first(checkpoint, behind(innermost))
                .or_else(|| labelled(cx.doc, behind(phase), checkpoint).pop()),
        );
    }
    for story in stories(cx, task, phase) {
        passages.extend(scenarios(cx, story));
    }
    passages
}

/// `around` are the sections that hold the task, the outermost first.
fn phase_among<'a>(text: &str, around: &'a [Section]) -> Option<&'a Section> {
    let is_phase =
        |section: &&Section| pattern!(r"(?i)^\W*(?:phase|user story)\b").is_match(&text[section.name]);
    let below_title = || around.iter().find(|section| section.level > 1);
    around.iter().rfind(is_phase).or_else(below_title)
}

/// What a phase says before its first task.
fn lead_of(cx: &Cx, phase: &Section) -> Span {
    let mut starts = cx.plan.tasks.iter().map(|task| task.span.start);
    let first_task = starts.find(|&start| start > phase.span.start).unwrap_or(phase.span.end);
    Span::new(phase.span.start, first_task.min(phase.span.end))
}

/// The stories that the task is tagged with, or else the one that its phase is named after.
fn stories(cx: &Cx, task: TaskIndex, phase: Option<&Section>) -> BTreeSet<Label> {
    let mut stories = BTreeSet::new();
    for citation in &cx.plan.citations {
        if citation.task == task && citation.first.label.kind == Label::STORY {
            stories.insert(citation.first.label);
        }
    }
    if stories.is_empty()
        && let Some(phase) = phase
        && let Some(named) =
            pattern!(r"(?i)^\W*(?:phase \S+\W+)?user story ([0-9].*)").captures(&cx.text[phase.name])
        && let Some((story, _)) = Label::read(Label::STORY, &named[1])
    {
        stories.insert(story);
    }
    stories
}

/// The story's scenarios, or all of it where they have no label that is known here.
fn scenarios(cx: &Cx, story: Label) -> Option<Passage> {
    let requirements = requirements::of_feature(cx)?;
    let declaration = requirements.find(story)?;
    let (spec, name) = (&requirements.source, requirements.spelling(declaration));
    let sections = Section::all(spec.doc.headings(), spec.doc.as_str().len());
    let section = sections.iter().find(|section| section.name == declaration.body)?;
    let label = pattern!("(?i)^acceptance (?:scenarios?|criteria)$");
    match labelled(&spec.doc, section.span, label).first() {
        Some(&span) => Passage::new(format!("Acceptance scenarios of {name}"), spec, span),
        None => {
            let below_heading = line_at(spec.doc.as_str(), section.name.start).end();
            Passage::new(format!("Story {name}"), spec, Span::new(below_heading, section.span.end))
        }
    }
}

/// What follows each `**Label**:` or `### Label` in `span` whose name fits `label`.
fn labelled(doc: &Document, span: Span, label: &Regex) -> Vec<Span> {
    let mut values = Vec::new();
    for line in lines_in(doc.as_str(), span) {
        if let Some((name, length)) = leading_label(line.text)
            && label.is_match(name)
            && !doc.outline().is_verbatim(line.start)
        {
            values.push(value_from(doc, Span::new(line.start + length, span.end)));
        }
    }
    values
}

/// The name in `**Name**:`, `> ✅ Name:` or `### Name`, and how long all that is.
fn leading_label(line: &str) -> Option<(&str, usize)> {
    let found =
        pattern!(r"^[^\w\s\[][^\w\[]*(\w[^*:：]*?)(?:\*\*)?\s*(?:[:：](?:\*\*)?|$)|^(\w[^*:：]*)[:：]")
            .captures(line)?;
    Some((found.get(1).or(found.get(2))?.as_str(), found[0].len()))
}

/// The paragraph at the start of `rest`, with the list or the code below it.
fn value_from(doc: &Document, rest: Span) -> Span {
    let text = doc.as_str();
    let first = line_at(text, rest.start);
    let mut value = Span::new(rest.start, first.end().max(rest.start));
    let mut follows_blank = false;
    for line in lines_in(text, Span::new(first.whole().end.min(rest.end), rest.end)) {
        if line.is_blank() {
            follows_blank = true;
            continue;
        }
        let is_new_paragraph = follows_blank && !text[value].trim().is_empty();
        if !doc.outline().is_verbatim(line.start) && ends_value(line.text, is_new_paragraph) {
            break;
        }
        value.end = line.end();
        follows_blank = false;
    }
    value
}

fn ends_value(line: &str, is_new_paragraph: bool) -> bool {
    let is_task = pattern!(r"^\s*[-*+] \[.\] \W*T-?[0-9]").is_match(line);
    if is_task || line.starts_with('#') || line.starts_with("---") {
        return true;
    }
    let is_step =
        pattern!(r"(?i)^(?:\s|[-*+] |[0-9]+[.)] |\W*(?:given|when|then|and|scenario)\b)").is_match(line);
    let has_label = pattern!(r"^[> ]*\*\*[^*]+(?:\*\*\s*:|:\*\*)").is_match(line);
    !is_step && (is_new_paragraph || has_label)
}
