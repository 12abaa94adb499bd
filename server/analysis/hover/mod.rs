//! What a hover says about a task, a requirement or the plan.

mod plan;
mod task;
mod text;

use std::path::PathBuf;

use jiff::Timestamp;
use text::{Paragraph, Passage};

use super::navigate::{self, Symbol};
use super::other_plans;
use super::overview::Overview;
use super::status::{self, Summary};
use crate::model::checks::CheckState;
use crate::model::{Cx, Label, TaskIndex, edits, own_checks};
use crate::syntax::Kind;
use crate::text::words::{counted, one_line};
use crate::text::{Span, line_at};

/// A requirement's wording is cut after this many bytes.
const LONGEST_WORDING: usize = 600;
const MOST_CHECKS: usize = 4;

pub struct Hover {
    pub span: Span,
    sections: Vec<Passage>,
    /// The task whose checks the caller should add.
    pub checked_task: Option<CheckedTask>,
}

pub struct CheckedTask {
    pub plan: PathBuf,
    pub own_checks: Vec<String>,
}

pub fn at(cx: &Cx, offset: usize, summary: impl FnOnce() -> Summary) -> Option<Hover> {
    let text = cx.viewed.doc.as_str();
    let task = if cx.views_main() { cx.plan.task_at(offset, text) } else { cx.behaviour.viewed_task(cx) };
    if let Some(hover) = on_link(cx, offset).or_else(|| on_symbol(cx, offset, task)) {
        return Some(hover);
    }
    // A pop-up over every word would be in the way.
    if task.is_none() && is_plain_prose(cx, offset) {
        return None;
    }
    let overview = Overview::of(cx);
    let mut sections = Vec::from_iter(task.map(|task| task::about_latest(&overview, task)));
    sections.push(plan::about(&overview, &summary(), task.and_then(|task| cx.latest_task(task))));
    let line = line_at(text, offset);
    let span = Span::new(line.end() - line.text.trim_start().len(), line.end());
    let unfinished = task.filter(|&task| !cx.task(task).state.is_finished());
    let checked_task = unfinished
        .map(|task| CheckedTask { plan: cx.place.main.clone(), own_checks: own_checks::of(cx, task) });
    Some(Hover { span, sections, checked_task })
}

/// The hover for a dependency on another plan.
fn on_link(cx: &Cx, offset: usize) -> Option<Hover> {
    let link = cx.link_at(offset)?;
    let (other, task) = other_plans::target(cx, link)?;
    let plan =
        Paragraph::new(other.place.slug(), format!("· {}", status::headline(&Summary::of_stage(&other))));
    let mut sections = Vec::from_iter(task.map(|task| task::about(&Overview::of(&other), task)));
    sections.push(vec![plan]);
    Some(Hover { span: link.span, sections, checked_task: None })
}

/// The hover for a label, or for the id of a task other than the one that the cursor is in.
fn on_symbol(cx: &Cx, offset: usize, enclosing: Option<TaskIndex>) -> Option<Hover> {
    let (span, symbol) = navigate::symbol_at(cx, offset)?;
    let section = match symbol {
        Symbol::Label(label) => about_requirement(cx, label)?,
        Symbol::Task(task) if Some(task) == enclosing => return None,
        Symbol::Task(task) => task::about_latest(&Overview::of(cx), task),
    };
    Some(Hover { span, sections: vec![section], checked_task: None })
}

/// Whether `offset` is in the main file, below its first heading and on no heading.
fn is_plain_prose(cx: &Cx, offset: usize) -> bool {
    if !cx.views_main() || !cx.viewed.is_markdown() {
        return false;
    }
    let Some((_, first_heading)) = cx.doc.headings().next() else { return false };
    let on_line = cx.doc.outline().within(line_at(cx.text, offset).whole());
    let is_heading = on_line.iter().any(|node| matches!(node.kind, Kind::Heading(_)));
    offset >= first_heading.span().start && !is_heading
}

fn about_requirement(cx: &Cx, label: Label) -> Option<Passage> {
    let requirements = cx.behaviour.requirements(cx)?;
    let declaration = requirements.find(label)?;
    let name = requirements.spelling(declaration);
    let wording = wording(&requirements.source.doc.as_str()[declaration.body], &name);
    let mut section = vec![Paragraph::new(name, wording)];

    let citations = cx.plan.citations.iter().filter(|cited| cited.covers(label));
    let mut tasks: Vec<TaskIndex> = citations.map(|cited| cited.task).collect();
    tasks.dedup();
    if !tasks.is_empty() {
        section.push(Paragraph::new("Tasks:", edits::names(cx, &tasks)));
    }
    Some(section)
}

/// A requirement's text on one line, without the markup and the name in front.
pub fn wording(body: &str, name: &str) -> String {
    let body = body.trim_start_matches(['*', '|', ' ', '#', '-']);
    let body = body.strip_prefix(name).unwrap_or(body).replace("**", "");
    let shown = &body[..body.floor_char_boundary(LONGEST_WORDING)];
    let mut wording = one_line(shown.trim_start_matches([':', '|', ' ']));
    if shown.len() < body.len() {
        wording.push('…');
    }
    wording
}

impl Hover {
    /// The checks end the first section, which is about the task.
    pub fn add_checks(&mut self, states: &[CheckState], now: Timestamp) {
        let section = &mut self.sections[0];
        for state in states.iter().take(MOST_CHECKS) {
            section.push(Paragraph::new("Check:", state.sentence(now)));
        }
        if states.len() > MOST_CHECKS {
            section.push(Paragraph::bare(format!(
                "It has {}",
                counted(states.len() - MOST_CHECKS, "more check")
            )));
        }
    }

    pub fn plain(&self) -> String {
        self.sections(Paragraph::plain, "\n").join("\n\n")
    }

    pub fn markdown(&self) -> String {
        self.sections(Paragraph::markdown, "\n\n").join("\n\n---\n\n")
    }

    fn sections(&self, render: fn(&Paragraph) -> String, between_paragraphs: &str) -> Vec<String> {
        let mut rendered = Vec::new();
        for section in &self.sections {
            let paragraphs: Vec<String> = section.iter().map(render).collect();
            rendered.push(paragraphs.join(between_paragraphs));
        }
        rendered
    }
}
