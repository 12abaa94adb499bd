use std::ops::Range;

use compact_str::format_compact;
use rustc_hash::FxHashMap;

use super::fields::{Field, Sheet};
use super::title::{has_both_tags, read_tags, split_id};
use super::{Lifecycle, counters, depends_on, requirements};
use crate::dialects::shared::boxes;
use crate::model::{Hidden, Plan, Task};
use crate::syntax::{Document, Kind, Mark, Node, inline};
use crate::text::words::{folded, pattern, strip_word};
use crate::text::{Span, SpanOf};

/// The tasks of each numbered phase.
pub type Phases<'a> = FxHashMap<&'a str, Range<usize>>;

pub fn read(doc: &Document) -> (Plan, Lifecycle) {
    let mut reader = Reader {
        doc,
        text: doc.as_str(),
        plan: Plan::of(doc),
        detail: Lifecycle::default(),
        phase: None,
        first_of_phase: 0,
        position: 0,
        positions: FxHashMap::default(),
        phases: Phases::default(),
        depends_on: Vec::new(),
    };
    let nodes = doc.nodes();
    // Growing these would copy megabytes at each keystroke; pages that stay unused cost nothing.
    reader.plan.tasks.reserve(nodes.len() / 4);
    reader.plan.citations.reserve(nodes.len() / 4);
    // The level of the coverage heading, while inside that section.
    let mut coverage_level = None;
    let mut index = 0;
    while let Some(node) = nodes.get(index) {
        let mut step = 1 + node.descendant_count();
        match node.kind {
            Kind::Heading(level) => {
                if coverage_level.take_if(|open| level <= *open).is_some() {
                    reader.detail.coverage.iter_mut().for_each(|section| section.end = node.span().start);
                }
                if reader.detail.coverage.is_none() && is_coverage_heading(&reader.text[node.body()]) {
                    coverage_level = Some(level);
                    reader.detail.coverage = Some(Span::new(node.span().start, reader.text.len()));
                }
                if level == 2 {
                    reader.phase(node);
                }
            }
            Kind::Item if coverage_level.is_none() && node.depth == 0 => {
                match boxes::task(doc, index, boxes::FIVE_STATES) {
                    Some(task) => reader.task(task, index),
                    None => reader.ungrouped_boxes(index),
                }
            }
            Kind::TableRow => {
                let adjoins = |pair: &[Node]| {
                    pair[1].kind == Kind::TableRow && pair[0].span().end == pair[1].span().start
                };
                step = 1 + nodes[index..].raw.windows(2).take_while(|pair| adjoins(pair)).count();
                if reader.phase.is_none() && coverage_level.is_none() {
                    reader
                        .plan
                        .counters
                        .extend(counters::in_table(reader.text, &nodes[index..index + step].raw));
                }
            }
            Kind::Comment { .. } | Kind::Prose | Kind::Quote if reader.plan.tasks.is_empty() => {
                reader.last_updated(node)
            }
            _ => {}
        }
        index += step;
    }
    reader.end_phase();
    let Reader { text, mut plan, detail, phases, depends_on, .. } = reader;
    plan.dependencies.reserve(depends_on.len());
    for (task, value) in depends_on {
        depends_on::read(text, value, task, &phases, &mut plan);
    }
    (plan.finish(text), detail)
}

struct Reader<'a> {
    doc: &'a Document,
    text: &'a str,
    plan: Plan,
    detail: Lifecycle,
    phase: Option<&'a str>,
    first_of_phase: usize,
    position: usize,
    /// How many tasks each phase number has had; two headings may share one.
    positions: FxHashMap<&'a str, usize>,
    phases: Phases<'a>,
    /// Read last, since they may name a later phase.
    depends_on: Vec<(usize, &'a str)>,
}

impl<'a> Reader<'a> {
    fn end_phase(&mut self) {
        let tasks = self.first_of_phase..self.plan.tasks.len();
        if let Some(phase) = self.phase.filter(|_| !tasks.is_empty()) {
            self.phases.entry(phase).or_insert(tasks.clone()).end = tasks.end;
            self.positions.insert(phase, self.position);
        }
    }

    fn phase(&mut self, heading: &Node) {
        let title = &self.text[heading.body()];
        self.plan.open_group(heading.body(), heading.span().start, self.text);
        self.end_phase();
        self.phase = phase_number(title);
        self.position = self.phase.and_then(|phase| self.positions.get(phase).copied()).unwrap_or(0);
        self.first_of_phase = self.plan.tasks.len();
        self.plan
            .counters
            .extend(counters::in_heading(self.text, title, self.plan.groups.len() - 1).into_iter().flatten());
    }

    fn task(&mut self, mut task: Task, index: usize) {
        let (text, number) = (self.text, self.plan.tasks.len());
        let mut sheet = Sheet::default();
        let title = read_tags(text, &self.doc.nodes()[index], &mut sheet);
        let (id, title) = split_id(title);
        task.title = text.span_of(title);
        task.id_span = id.map(|id| text.span_of(id));
        task.priority = sheet.priority.and_then(|tag| text[tag].as_bytes()[2].checked_sub(b'0'));
        let position = self.phase.map(|phase| {
            self.position += 1;
            (phase, self.position)
        });
        task.id = match (id, position) {
            (Some(id), _) => id.into(),
            (None, Some((phase, position))) => format_compact!("{phase}.{position}"),
            (None, None) => format_compact!("L{}", self.doc.text().line_of(task.span.start) + 1),
        };
        let depth = self.doc.nodes()[index].depth + 1;
        for node in self.doc.outline().descendants(index).iter().filter(|node| node.is_item()) {
            if let Mark::Box(_) = node.mark {
                task.criteria += 1;
                task.open_criteria += u32::from(node.mark.is_open());
                sheet.note(Field::Criteria);
            }
            let Some(field) =
                node.field_name().filter(|_| node.depth == depth).and_then(|name| Field::named(&text[name]))
            else {
                continue;
            };
            sheet.note(field);
            match field {
                Field::DependsOn => self.depends_on.push((number, node.field_value(text))),
                Field::Requirements => {
                    self.detail.covers_all_gates |=
                        requirements::cite(text, node.field_value(text), number, &mut self.plan.citations)
                }
                _ => {}
            }
        }
        self.detail.sheets.push(sheet);
        self.plan.push(task);
    }

    /// Boxes under a plain bullet are no task's criteria. One with tags or an id was meant as a task.
    fn ungrouped_boxes(&mut self, parent: usize) {
        let nodes = self.doc.nodes();
        let mut index = parent + 1;
        while index <= parent + nodes[parent].descendant_count() {
            let node = &nodes[index];
            let is_meant =
                |_: &Task| has_both_tags(self.text, node) || split_id(&self.text[node.text()]).0.is_some();
            match boxes::task(self.doc, index, boxes::FIVE_STATES).filter(is_meant) {
                Some(task) => {
                    self.task(task, index);
                    index += node.descendant_count();
                }
                None if node.is_item() && node.mark == Mark::Box(' ') => {
                    self.plan.hidden.push(Hidden::restyled(node.marker()))
                }
                None => {}
            }
            index += 1;
        }
    }

    fn last_updated(&mut self, node: &Node) {
        let dated = pattern!(r"(?imR-u)^[<!> *_-]*last updated[*_: ]+([0-9]{4}-[0-9]{2}-[0-9]{2})");
        let found = self
            .plan
            .last_updated
            .is_none()
            .then(|| dated.captures(self.text[node.span()].trim_start_matches(crate::text::BOM))?.get(1));
        self.plan.last_updated =
            self.plan.last_updated.or(found.flatten().map(|date| self.text.span_of(date.as_str())));
    }
}

fn is_coverage_heading(title: &str) -> bool {
    title.len() < 60
        && memchr::memchr2(b'v', b'V', title.as_bytes()).is_some()
        && ["requirements coverage", "requirement coverage"]
            .iter()
            .any(|name| folded(title).trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(name))
}

/// The `2a` of `Phase 2a`, anywhere in `text`.
pub fn phase_number(text: &str) -> Option<&str> {
    let starts = memchr::memchr2_iter(b'P', b'p', text.as_bytes())
        .filter(|&at| !text[..at].ends_with(char::is_alphanumeric));
    starts.filter_map(|at| inline::dotted_number(strip_word(&text[at..], "phase ")?)).next()
}
