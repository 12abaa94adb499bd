//! `show`: all that is needed to do one task. Its size does not depend on the plan's.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::TaskRow;
use super::locate::open_item;
use super::verify::CheckRow;
use crate::analysis::hover;
use crate::checks::Checks;
use crate::claims::mark_unticked_work;
use crate::disk::relative;
use crate::model::{Cx, Passage, Standing, TaskIndex, edits, own_checks};
use crate::syntax::inline;
use crate::text::BOM;
use crate::text::words::{excerpt, one_line};
use crate::workspace::Workspace;

/// Of a dependency on more tasks than this, such as on a phase, only the first unfinished ones are listed.
const MOST_OF_ONE_DEPENDENCY: usize = 4;
/// The context is cut so that the report stays within this many bytes of JSON.
const MOST_BYTES: usize = 3800;
/// The context gets this much even beside a long task.
const FEWEST_CONTEXT_BYTES: usize = 600;

#[derive(Serialize)]
pub struct ItemDetails {
    pub item: TaskRow,
    /// The task's lines as the file has them, with criteria and sub-tasks.
    pub text: String,
    pub criteria: Vec<Criterion>,
    /// The project's checks and the task's own, each with its last result.
    pub checks: Vec<CheckRow>,
    pub depends_on: Vec<TaskRow>,
    /// How many further tasks it depends on.
    pub more_dependencies: usize,
    pub requirements: Vec<CitedRequirement>,
    /// The paths that the task names, as it writes them. The files need not exist yet.
    pub files: Vec<String>,
    /// What is in the task's way, in words.
    pub obstacle: Option<String>,
    /// What the plan's documents say about the task, the most needed first.
    pub context: Vec<ContextRow>,
}

#[derive(Serialize)]
pub struct ContextRow {
    pub title: String,
    pub path: String,
    pub line: usize,
    pub text: String,
    /// The file has more of it.
    pub is_cut: bool,
}

#[derive(Serialize)]
pub struct Criterion {
    pub line: usize,
    pub text: String,
    pub done: bool,
}

#[derive(Serialize)]
pub struct CitedRequirement {
    pub label: String,
    pub text: String,
}

/// `file` is a file, a folder or a slug; without it every plan around is searched.
pub fn show(workspace: &Workspace, file: Option<&Path>, query: &str) -> Result<ItemDetails> {
    let (opened, task) = open_item(workspace, file, query)?;
    let cx = opened.cx();
    mark_unticked_work(workspace, &cx);
    let states = Checks::around(workspace, &cx.place.main)
        .and_then(|checks| checks.states(&own_checks::of(&cx, task)));
    let states = states.unwrap_or_else(|error| {
        (workspace.warn)(&format!("the task's checks can't be shown: {error:#}"));
        Vec::new()
    });
    Ok(ItemDetails::new(&cx, task, states.iter().map(CheckRow::of_state).collect()))
}

impl ItemDetails {
    pub fn new(cx: &Cx, task: TaskIndex, checks: Vec<CheckRow>) -> Self {
        let text = cx.text[cx.task(task).span].trim_start_matches(BOM).trim_end();
        let (depends_on, more_dependencies) = prerequisites(cx, task);
        let mut details = Self {
            item: TaskRow::new(cx, task),
            text: text.replace("\r\n", "\n"),
            criteria: criteria(cx, task),
            checks,
            depends_on,
            more_dependencies,
            requirements: requirements(cx, task),
            files: files(text),
            obstacle: obstacle(cx, task),
            context: Vec::new(),
        };
        let room = MOST_BYTES.saturating_sub(json_bytes(&details)).max(FEWEST_CONTEXT_BYTES);
        details.context = fitted(cx.behaviour.context(cx, task), room);
        details
    }
}

/// Short passages stay whole, and the long ones share the rest of `room`. The last go if there are too many.
fn fitted(passages: Vec<Passage>, mut room: usize) -> Vec<ContextRow> {
    const FEWEST_TEXT_BYTES: usize = 100;
    let mut rows = Vec::new();
    for Passage { title, path, line, text } in passages {
        let row = ContextRow { title, path: relative(&path), line, text: String::new(), is_cut: false };
        let frame = json_bytes(&row) + 1;
        if room < frame + FEWEST_TEXT_BYTES * (rows.len() + 1) {
            break;
        }
        room -= frame;
        rows.push(ContextRow { text, ..row });
    }
    let mut shortest_first: Vec<&mut ContextRow> = rows.iter_mut().collect();
    shortest_first.sort_by_key(|row| row.text.len());
    let count = shortest_first.len();
    for (position, row) in shortest_first.into_iter().enumerate() {
        row.cut_to(room / (count - position));
        room = room.saturating_sub(json_bytes(&row.text));
    }
    rows
}

impl ContextRow {
    /// Cuts at the end of a line, unless that would lose most of what fits.
    fn cut_to(&mut self, bytes: usize) {
        while json_bytes(&self.text) > bytes && !self.text.is_empty() {
            // Escapes make JSON longer than the text.
            let fitting = self.text.len() * bytes / json_bytes(&self.text);
            let start = &self.text[..self.text.floor_char_boundary(fitting)];
            let end = start.rfind('\n').filter(|&end| end > start.len() / 2).or(start.rfind(' '));
            self.text.truncate(start[..end.unwrap_or(start.len())].trim_end().len());
            self.is_cut = true;
        }
    }
}

fn json_bytes(value: &impl Serialize) -> usize {
    serde_json::to_string(value).unwrap_or_default().len()
}

fn criteria(cx: &Cx, task: TaskIndex) -> Vec<Criterion> {
    let mut criteria = Vec::new();
    if cx.task(task).criteria == 0 {
        return criteria;
    }
    for node in edits::own_criteria(cx, task) {
        let text = one_line(&edits::unescaped(&cx.text[node.wrapped_text()]));
        criteria.push(Criterion { line: cx.line(node.span().start), text, done: node.mark.is_ticked() });
    }
    criteria
}

/// The prerequisites that are listed, and how many are not.
fn prerequisites(cx: &Cx, task: TaskIndex) -> (Vec<TaskRow>, usize) {
    let graph = &cx.plan.graph;
    let mut all = FxHashSet::default();
    let mut chosen = BTreeSet::new();
    for dependency in cx.plan.dependencies_of(task) {
        all.extend(graph.targets(dependency));
        if graph.width(dependency) <= MOST_OF_ONE_DEPENDENCY {
            chosen.extend(graph.targets(dependency));
        } else {
            chosen.extend(graph.unfinished(dependency).take(MOST_OF_ONE_DEPENDENCY));
        }
    }
    let mut listed = Vec::new();
    for &other in &chosen {
        let row = TaskRow::new(cx, other);
        listed.push(TaskRow { title: excerpt(&row.title), note: row.note.as_deref().map(excerpt), ..row });
    }
    (listed, all.len() - chosen.len())
}

fn requirements(cx: &Cx, task: TaskIndex) -> Vec<CitedRequirement> {
    let mut cited = Vec::new();
    let Some(requirements) = cx.behaviour.requirements(cx) else { return cited };
    let mut seen = FxHashSet::default();
    for citation in cx.plan.citations.iter().filter(|citation| citation.task == task) {
        let mut declarations = Vec::from_iter(requirements.find(citation.first.label));
        declarations.extend(requirements.between(citation.first.label, citation.last.label));
        for declaration in declarations {
            if seen.insert(declaration.mention.label) {
                let label = requirements.spelling(declaration);
                let text = hover::wording(&requirements.source.doc.as_str()[declaration.body], &label);
                cited.push(CitedRequirement { label, text });
            }
        }
    }
    cited
}

fn files(text: &str) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let mut files = Vec::new();
    for cited in inline::bare_paths(text) {
        if cited.is_surely_a_file() && seen.insert(cited.path) {
            files.push(cited.path.to_owned());
        }
    }
    files
}

fn obstacle(cx: &Cx, task: TaskIndex) -> Option<String> {
    let schedule = cx.schedule();
    match schedule.standing(task) {
        Standing::Finished => return None,
        // The user's own claim is not in the user's way.
        Standing::Taken(held) if !cx.holder(held).is_some_and(|holder| holder.is_user(cx)) => {
            return Some(schedule.describe(held));
        }
        _ => {}
    }
    if let Some(words) = schedule.why_set_aside(task) {
        return Some(format!("It is {words}"));
    }
    Some(format!("It waits for {}", schedule.awaited_names(task)?))
}
