//! Reads a task list in one pass over its outline.

use compact_str::{CompactString, format_compact};

use super::depends_on::WrittenDependency;
use super::fields::TaskDetails;
use super::phases::{Phase, Phases, phase_number};
use super::written::{WrittenTask, has_tags_or_id};
use super::{Lifecycle, counters};
use crate::dialects::shared::boxes;
use crate::model::{Counts, Hidden, Plan, Task, TaskIndex};
use crate::syntax::{Document, FactCursor, Kind, Mark, Node, NodeIndex};
use crate::text::words::folded;
use crate::text::{ListIndex, Span};

/// Few plans have more citations than this for each task.
const CITATIONS_PER_TASK: usize = 2;

pub fn read(doc: &Document) -> (Plan, Lifecycle) {
    let written = doc.facts::<WrittenTask>();
    let mut reader = TaskListReader::new(doc, written.cursor());
    reader.reserve(written.count());
    let mut index = NodeIndex::first();
    while index < doc.nodes().next_key() {
        index = reader.read_block(index);
    }
    reader.finish()
}

struct TaskListReader<'a> {
    doc: &'a Document,
    text: &'a str,
    written: FactCursor<'a, WrittenTask>,
    plan: Plan,
    data: Lifecycle,
    /// The phase that is being read, if its heading has a number.
    phase: Option<Phase<'a>>,
    earlier_phases: Phases<'a>,
    /// The level of the coverage heading, while inside that section.
    coverage_level: Option<u8>,
    /// The last heading is the file's title, or one such as `Task Statistics`.
    is_in_overview: bool,
    /// The dependencies are resolved last, since they may name a later phase.
    dependencies: Vec<(TaskIndex, &'a Node, WrittenDependency)>,
}

impl<'a> TaskListReader<'a> {
    fn new(doc: &'a Document, written: FactCursor<'a, WrittenTask>) -> Self {
        Self {
            doc,
            text: doc.as_str(),
            written,
            plan: Plan::of(doc),
            data: Lifecycle::default(),
            phase: None,
            earlier_phases: Phases::default(),
            coverage_level: None,
            is_in_overview: true,
            dependencies: Vec::new(),
        }
    }

    /// Growing these would copy megabytes at each keystroke; pages that stay unused cost nothing.
    fn reserve(&mut self, tasks: usize) {
        self.plan.tasks.reserve(tasks);
        self.plan.citations.reserve(tasks * CITATIONS_PER_TASK);
        self.data.tasks.reserve(tasks);
        self.dependencies.reserve(tasks);
    }

    fn finish(mut self) -> (Plan, Lifecycle) {
        self.end_phase();
        drop_tables_of_one_group(&mut self.plan);
        self.plan.dependencies.reserve(self.dependencies.len());
        for (task, node, written) in self.dependencies {
            self.plan.dependencies.extend(written.resolve(self.text, task, node, &self.earlier_phases));
            self.plan.dependency_texts.extend(written.prose(node).map(|span| (task, span)));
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

    fn read_task(&mut self, task: Task, index: NodeIndex) {
        let node = &self.doc.nodes()[index];
        match self.written.advance_to(index) {
            Some(written) => self.add_task(task, node, written),
            None => self.add_task(task, node, &WrittenTask::read(self.doc, index)),
        }
    }

    fn add_task(&mut self, mut task: Task, node: &'a Node, written: &WrittenTask) {
        if let Some(phase) = &mut self.phase {
            phase.add_task();
        }
        task.id_span = written.id.map(|id| node.locate(id));
        task.id = match task.id_span {
            Some(id) => self.text[id].into(),
            None => self.positional_id(node),
        };
        task.title = node.locate(written.title);
        task.priority = written.priority;
        task.criteria = written.criteria;
        task.open_criteria = written.open_criteria;
        let task = self.plan.push(task);

        for &dependency in &written.dependencies {
            self.dependencies.push((task, node, dependency));
        }
        for citation in &written.citations {
            self.plan.citations.push(citation.locate(task, node));
        }
        self.data.tasks.push(TaskDetails {
            tags: written.tags(node),
            off_scale: written.off_scale,
            fields: written.fields,
        });
        self.data.covers_all_gates |= written.cites_all_gates;
    }

    /// The phase's number and the task's position in it; outside a phase, the task's line.
    fn positional_id(&self, node: &Node) -> CompactString {
        match &self.phase {
            Some(phase) => format_compact!("{}.{}", phase.number, phase.task_count),
            None => format_compact!("L{}", self.doc.text().line_of(node.span().start) + 1),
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
