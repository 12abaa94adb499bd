//! Reads a task list in one pass over its outline.

use compact_str::{CompactString, format_compact};

use super::fields::{TaskDetails, TaskField};
use super::phases::{Phase, Phases, phase_number};
use super::tags::Tags;
use super::{Lifecycle, counters, depends_on, requirements};
use crate::dialects::shared::boxes;
use crate::model::{Counts, Hidden, Plan, Task, TaskIndex};
use crate::syntax::{Document, Kind, Mark, Node, NodeIndex, inline};
use crate::text::words::{folded, strip_word};
use crate::text::{ListIndex, Span, SpanOf};

/// A task with its fields and criteria has at least about this many nodes.
const NODES_PER_TASK: usize = 4;

pub fn read(doc: &Document) -> (Plan, Lifecycle) {
    let mut reader = TaskListReader::new(doc);
    let mut index = NodeIndex::first();
    while index < doc.nodes().next_key() {
        index = reader.read_block(index);
    }
    reader.finish()
}

struct TaskListReader<'a> {
    doc: &'a Document,
    text: &'a str,
    plan: Plan,
    data: Lifecycle,
    /// The phase that is being read, if its heading has a number.
    phase: Option<Phase<'a>>,
    earlier_phases: Phases<'a>,
    /// The level of the coverage heading, while inside that section.
    coverage_level: Option<u8>,
    /// The last heading is the file's title, or one such as `Task Statistics`.
    is_in_overview: bool,
    /// Each `Depends on` value. They are read last, since they may name a later phase.
    depends_on: Vec<(TaskIndex, &'a str)>,
}

impl<'a> TaskListReader<'a> {
    fn new(doc: &'a Document) -> Self {
        let mut plan = Plan::of(doc);
        // Growing these would copy megabytes at each keystroke; pages that stay unused cost nothing.
        plan.tasks.reserve(doc.nodes().len() / NODES_PER_TASK);
        plan.citations.reserve(doc.nodes().len() / NODES_PER_TASK);
        Self {
            doc,
            text: doc.as_str(),
            plan,
            data: Lifecycle::default(),
            phase: None,
            earlier_phases: Phases::default(),
            coverage_level: None,
            is_in_overview: true,
            depends_on: Vec::new(),
        }
    }

    fn finish(mut self) -> (Plan, Lifecycle) {
        self.end_phase();
        drop_tables_of_one_group(&mut self.plan);
        self.plan.dependencies.reserve(self.depends_on.len());
        for (task, value) in self.depends_on {
            depends_on::read(self.text, value, task, &self.earlier_phases, &mut self.plan.dependencies);
        }
        (self.plan.finish(self.doc), self.data)
    }

    /// Reads the block at `index` with all that is in it, and returns where the next one starts.
    fn read_block(&mut self, index: NodeIndex) -> NodeIndex {
        let node = &self.doc.nodes()[index];
        match node.kind {
            Kind::Heading(level) => self.read_heading(node, level),
            Kind::Item if self.coverage_level.is_none() && node.depth == 0 => {
                match boxes::task(self.doc, index, boxes::FIVE_STATES) {
                    Some(task) => self.read_task(task, index),
                    None => self.read_plain_bullet(index),
                }
            }
            Kind::TableRow => return self.read_table(index),
            Kind::Comment { .. } | Kind::Prose | Kind::Quote => self.read_last_updated(node),
            _ => {}
        }
        index.plus(1 + node.descendant_count())
    }

    fn read_heading(&mut self, heading: &Node, level: u8) {
        let start = heading.span().start;
        if self.coverage_level.is_some_and(|open| level <= open)
            && let Some(section) = &mut self.data.coverage
        {
            section.end = start;
            self.coverage_level = None;
        }
        if self.data.coverage.is_none() && is_coverage_heading(&self.text[heading.body()]) {
            self.coverage_level = Some(level);
            self.data.coverage = Some(Span::new(start, self.text.len()));
        }
        if level == 2 {
            self.end_phase();
            self.start_phase(heading);
        }
        let is_title = level == 1 && self.plan.groups.is_empty() && self.plan.tasks.is_empty();
        self.is_in_overview = self.phase.is_none()
            && self.coverage_level.is_none()
            && (is_title || counters::is_overview_heading(&self.text[heading.body()]));
    }

    fn start_phase(&mut self, heading: &Node) {
        let title = &self.text[heading.body()];
        let group = self.plan.groups.next_key();
        self.plan.open_group(heading.body(), heading.span().start, self.text);
        if let Some(number) = phase_number(title) {
            self.phase = Some(self.earlier_phases.start(number, self.plan.tasks.next_key()));
        }
        self.plan.counters.extend(counters::in_heading(self.text, title, group));
    }

    fn end_phase(&mut self) {
        if let Some(phase) = self.phase.take() {
            self.earlier_phases.add(phase);
        }
    }

    /// Returns the index behind the table's last row.
    fn read_table(&mut self, first_row: NodeIndex) -> NodeIndex {
        let nodes = &self.doc.nodes()[first_row..].raw;
        let rows = nodes.chunk_by(is_next_row).next().unwrap_or_default();
        if self.is_in_overview {
            self.plan.counters.extend(counters::in_table(self.text, rows));
        }
        first_row.plus(rows.len())
    }

    fn read_task(&mut self, mut task: Task, index: NodeIndex) {
        let node = &self.doc.nodes()[index];
        let tags = Tags::read(self.text, node);
        let (written_id, title) = split_id(tags.strip_from(self.text, node));
        if let Some(phase) = &mut self.phase {
            phase.add_task();
        }
        task.id = match written_id {
            Some(id) => id.into(),
            None => self.positional_id(node),
        };
        task.id_span = written_id.map(|id| self.text.span_of(id));
        task.title = self.text.span_of(title);
        task.priority = tags.priority_number(self.text);

        let mut details = TaskDetails::new(tags);
        for below in self.doc.outline().descendants(index).iter().filter(|below| below.is_item()) {
            if let Mark::Box(_) = below.mark {
                details.add(TaskField::Criteria);
                task.criteria += 1;
                if below.mark.is_open() {
                    task.open_criteria += 1;
                }
            } else if below.depth == node.depth + 1 {
                self.read_field(below, &mut details);
            }
        }
        self.data.tasks.push(details);
        self.plan.push(task);
    }

    /// The phase's number and the task's position in it; outside a phase, the task's line.
    fn positional_id(&self, node: &Node) -> CompactString {
        match &self.phase {
            Some(phase) => format_compact!("{}.{}", phase.number, phase.task_count),
            None => format_compact!("L{}", self.doc.text().line_of(node.span().start) + 1),
        }
    }

    /// Reads a sub-bullet of the task that is about to be added.
    fn read_field(&mut self, node: &Node, details: &mut TaskDetails) {
        let Some(name) = node.field_name() else { return };
        let Some(field) = TaskField::named(&self.text[name]) else { return };
        details.add(field);
        let task = self.plan.tasks.next_key();
        match field {
            TaskField::DependsOn => self.depends_on.push((task, node.field_value(self.text))),
            TaskField::Requirements => {
                let value = node.field_value(self.text);
                requirements::cite(self.text, value, task, &mut self.plan.citations);
                if requirements::cites_all_gates(value) {
                    self.data.covers_all_gates = true;
                }
            }
            _ => {}
        }
    }

    /// Boxes under a plain bullet are no task's criteria. One with tags or an id was meant as a task.
    fn read_plain_bullet(&mut self, bullet: NodeIndex) {
        let nodes = self.doc.nodes();
        let last = bullet.plus(nodes[bullet].descendant_count());
        let mut index = bullet.plus(1);
        while index <= last {
            let node = &nodes[index];
            if let Some(task) = boxes::task(self.doc, index, boxes::FIVE_STATES)
                && has_tags_or_id(self.text, node)
            {
                self.read_task(task, index);
                index = index.plus(node.descendant_count());
            } else if node.is_item() && node.mark == Mark::Box(' ') {
                self.plan.hidden.push(Hidden::restyled(node.marker()));
            }
            index = index.plus(1);
        }
    }

    /// The first such date above the tasks counts.
    fn read_last_updated(&mut self, node: &Node) {
        if self.is_in_overview && self.plan.last_updated.is_none() && self.plan.tasks.is_empty() {
            self.plan.last_updated = counters::last_updated(self.text, node);
        }
    }
}

/// A table in a section that holds some of the tasks may count only those.
fn drop_tables_of_one_group(plan: &mut Plan) {
    let Plan { counters, groups, counts, .. } = plan;
    counters.retain(|counter| {
        let started = groups.raw.partition_point(|group| group.span.start <= counter.digits.start);
        let Some(section) = groups.raw[..started].last() else { return true };
        counter.group.is_some() || section.counts == Counts::default() || section.counts == *counts
    });
}

fn is_next_row(row: &Node, next: &Node) -> bool {
    next.kind == Kind::TableRow && row.span().end == next.span().start
}

/// Splits `**Task 1.2: Title**` and its like into the id and the title.
fn split_id(title: &str) -> (Option<&str>, &str) {
    let title = title.trim_matches('*');
    let behind_keyword = strip_word(title, "task ");
    let numbered = behind_keyword.unwrap_or(title);
    let Some(id) = inline::dotted_number(numbered) else { return (None, title) };
    let rest = &numbered[id.len()..];
    let looks_like_id = id.contains('.') || (behind_keyword.is_some() && rest.starts_with([':', '*', '.']));
    let is_quantity = rest.starts_with(['%', '-', '+']);
    if looks_like_id && !is_quantity { (Some(id), boxes::bare_title(rest)) } else { (None, title) }
}

fn has_tags_or_id(text: &str, node: &Node) -> bool {
    let (id, _) = split_id(&text[node.text()]);
    id.is_some() || Tags::read(text, node).has_both()
}

fn is_coverage_heading(title: &str) -> bool {
    const LONGEST: usize = 60;
    // Folding allocates, and few headings have the `v` of `coverage`.
    if title.len() >= LONGEST || memchr::memchr2(b'v', b'V', title.as_bytes()).is_none() {
        return false;
    }
    let words = folded(title);
    let unnumbered = words.trim_start_matches(|c: char| !c.is_alphabetic());
    unnumbered.starts_with("requirements coverage") || unnumbered.starts_with("requirement coverage")
}
