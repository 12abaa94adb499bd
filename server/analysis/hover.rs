//! What a hover says about a task, a requirement or the plan.

use std::path::PathBuf;

use jiff::Timestamp;

use super::markdown::escaped;
use super::maybe_done::MaybeDone;
use super::navigate::{self, Symbol};
use super::other_plans;
use super::outline::task_label;
use super::status::{self, Summary};
use crate::model::checks::CheckState;
use crate::model::{Cx, Label, Standing, Status, TaskIndex, edits, own_checks};
use crate::syntax::Kind;
use crate::text::words::{counted, one_line};
use crate::text::{Span, line_at};

/// A requirement's wording is cut after this many bytes.
const LONGEST_WORDING: usize = 600;
const MOST_FIRST_STEPS: usize = 2;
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

type Passage = Vec<Paragraph>;

/// Plain text, in which backticks mark code.
struct Paragraph {
    /// The lead is shown in bold, and may be empty.
    lead: String,
    text: String,
}

pub fn at(cx: &Cx, offset: usize, summary: impl FnOnce() -> Summary) -> Option<Hover> {
    let text = cx.viewed.doc.as_str();
    let task = if cx.views_main() { cx.plan.task_at(offset, text) } else { cx.behaviour.viewed_task(cx) };
    if let Some(hover) = on_link(cx, offset).or_else(|| on_symbol(cx, offset, task)) {
        return Some(hover);
    }
    let mut sections = Vec::new();
    match task {
        Some(task) => sections.push(about_latest_task(cx, task)),
        // A pop-up over every word would be in the way.
        None if is_plain_prose(cx, offset) => return None,
        None => {}
    }
    sections.push(about_plan(&cx.latest(), &summary()));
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
    let mut sections = Vec::from_iter(task.map(|task| about_task(&other, task)));
    sections.push(vec![plan]);
    Some(Hover { span: link.span, sections, checked_task: None })
}

/// The hover for a label, or for the id of a task other than the one that the cursor is in.
fn on_symbol(cx: &Cx, offset: usize, enclosing: Option<TaskIndex>) -> Option<Hover> {
    let (span, symbol) = navigate::symbol_at(cx, offset)?;
    let section = match symbol {
        Symbol::Label(label) => about_requirement(cx, label)?,
        Symbol::Task(task) if Some(task) == enclosing => return None,
        Symbol::Task(task) => about_latest_task(cx, task),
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

/// An editor's buffer may lag behind the file.
fn about_latest_task(cx: &Cx, task: TaskIndex) -> Passage {
    let mut section = match cx.latest_task(task) {
        Some(latest) => about_task(&cx.latest(), latest),
        None => vec![Paragraph::new(task_label(cx, task), "")],
    };
    if let Some(change) = cx.change_on_disk(task) {
        section.push(Paragraph::new("", format!("On disk it is {}; this buffer is behind", change.words())));
    }
    section
}

fn about_task(cx: &Cx, index: TaskIndex) -> Passage {
    let task = cx.task(index);
    let mut state = format!("· {}", cx.state(index).name());
    if task.criteria > 0 {
        state += &format!(", {}/{} criteria", task.criteria - task.open_criteria, task.criteria);
    }
    let mut section = vec![Paragraph::new(task_label(cx, index), state)];
    if !task.state.is_finished() {
        section.extend(about_order(cx, index));
    }
    section.extend(MaybeDone::of(cx, index).map(|mark| Paragraph::new("", mark.sentences())));
    for sentence in cx.behaviour.describe(cx, index) {
        section.push(Paragraph::new("", sentence));
    }
    if let Some(holder) = cx.last_holder(index) {
        section.push(Paragraph::new("", holder.sentence(cx)));
    }
    section
}

/// Whether an unfinished task can start, or what is in its way.
fn about_order(cx: &Cx, task: TaskIndex) -> Passage {
    let schedule = cx.schedule();
    let mut section = Vec::new();
    // The first line says that the task is blocked. Words that park it say more.
    if (cx.task(task).parked.is_some() || !cx.is_blocked(task))
        && let Some(words) = schedule.why_set_aside(task)
    {
        section.push(Paragraph::new("", format!("It is {words}")));
    }
    if let Some(names) = schedule.awaited_names(task) {
        section.push(Paragraph::new("Waits for", names));
    }
    let sentence = match schedule.standing(task) {
        Standing::MovedPast => "The plan has moved past it, so it holds nothing up",
        Standing::ReadyToTick => "It has no open sub-task left, so tick it",
        _ => return section,
    };
    section.push(Paragraph::new("", sentence));
    section
}

fn about_plan(cx: &Cx, summary: &Summary) -> Passage {
    let status = &summary.status;
    let progress =
        status::progress(cx, summary.counts, cx.plan.tasks.keys()).map(|progress| format!("· {progress}"));
    let mut section = vec![Paragraph::new(format!("Stage: {}", status.stage), progress.unwrap_or_default())];
    section.push(match status.command.or(status.next.as_deref()) {
        Some(next) => Paragraph::new("Next:", format!("`{}` — {}", next.replace('`', "'"), status.reason)),
        None => Paragraph::new("Why:", &status.reason),
    });
    if let (Some(name), Some(meaning)) = (&status.next, status.next_meaning) {
        section.push(Paragraph::new("", Status::explain_skill(name, meaning)));
    }
    for step in status.before.iter().take(MOST_FIRST_STEPS) {
        section.push(Paragraph::new("First:", step));
    }
    if status.before.len() > MOST_FIRST_STEPS {
        section.push(Paragraph::new("", "`planls status` lists the rest."));
    }
    for note in &status.notes {
        section.push(Paragraph::new("Note:", note));
    }
    section
}

impl Hover {
    /// The checks end the first section, which is about the task.
    pub fn add_checks(&mut self, states: &[CheckState], now: Timestamp) {
        let section = &mut self.sections[0];
        for state in states.iter().take(MOST_CHECKS) {
            section.push(Paragraph::new("Check:", state.sentence(now)));
        }
        if states.len() > MOST_CHECKS {
            section.push(Paragraph::new(
                "",
                format!("It has {}", counted(states.len() - MOST_CHECKS, "more check")),
            ));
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

impl Paragraph {
    fn new(lead: impl Into<String>, text: impl Into<String>) -> Self {
        Self { lead: lead.into(), text: text.into() }
    }

    fn plain(&self) -> String {
        format!("{} {}", self.lead, self.text).trim().to_owned()
    }

    fn markdown(&self) -> String {
        let mut markdown = escaped(&self.text);
        if !self.lead.is_empty() {
            markdown = format!("**{}** {markdown}", escaped(&self.lead));
        }
        markdown.trim().to_owned()
    }
}
