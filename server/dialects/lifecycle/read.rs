use std::ops::Range;

use compact_str::format_compact;
use rustc_hash::FxHashMap;

use super::fields::{Detail, Field, Sheet};
use super::{MARKERS, depends_on, requirements};
use crate::dialects::boxes;
use crate::model::{Counter, Hidden, Measure, Plan, State, Task};
use crate::syntax::{Document, Kind, Mark, Node, inline};
use crate::text::words::{folded, pattern, split_digits, strip_word};
use crate::text::{Span, SpanOf};

/// The tasks of each numbered phase.
pub type Phases<'a> = FxHashMap<&'a str, Range<usize>>;

pub fn read(doc: &Document) -> Plan {
    let mut reader = Reader {
        doc,
        text: doc.as_str(),
        plan: Plan::of(doc),
        detail: Detail::default(),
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
                match boxes::task(doc, index, MARKERS) {
                    Some(task) => reader.task(task, index),
                    None => reader.ungrouped_boxes(index),
                }
            }
            Kind::TableRow => {
                let adjoins = |pair: &[Node]| {
                    pair[1].kind == Kind::TableRow && pair[0].span().end == pair[1].span().start
                };
                step = 1 + nodes[index..].windows(2).take_while(|pair| adjoins(pair)).count();
                if reader.phase.is_none() && coverage_level.is_none() {
                    reader.statistics(&nodes[index..index + step]);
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
    plan.finish(text, detail)
}

struct Reader<'a> {
    doc: &'a Document,
    text: &'a str,
    plan: Plan,
    detail: Detail,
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
        let Some((done, total)) = phase_counter(title) else { return };
        let group = Some(self.plan.groups.len() - 1);
        for (digits, measure, name) in
            [(done, Measure::State(State::Done), "The completed count"), (total, Measure::OutOf, "The total")]
        {
            self.plan.counters.push(Counter { digits: self.text.span_of(digits), measure, name, group });
        }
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
            match boxes::task(self.doc, index, MARKERS).filter(is_meant) {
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

    fn statistics(&mut self, rows: &[Node]) {
        let counter = |row: &Node| {
            let mut cells = inline::cells(&self.text[row.body()]);
            let (label, value) = (cells.next()?, cells.next()?);
            let (digits, rest) = split_digits(value.trim_start_matches('*'));
            let is_count =
                !digits.is_empty() && (rest.trim_matches('*').is_empty() || rest.starts_with(" ("));
            let (name, measure) = match folded(label.split('(').next().filter(|_| is_count)?).as_str() {
                "total" | "total tasks" => ("Total", Measure::Total),
                "completed" => ("Completed", Measure::State(State::Done)),
                "in progress" => ("In Progress", Measure::State(State::Active)),
                "blocked" => ("Blocked", Measure::State(State::Blocked)),
                "skipped" => ("Skipped", Measure::State(State::Skipped)),
                "not started" => ("Not Started", Measure::State(State::Open)),
                _ => return None,
            };
            Some(Counter { digits: self.text.span_of(digits), measure, name, group: None })
        };
        let counters: Vec<Counter> = rows.iter().filter_map(counter).collect();
        // A lone `Total` may sum hours or anything else.
        if counters.iter().any(|counter| counter.measure != Measure::Total)
            || rows.iter().any(|row| folded(&self.text[row.body()]).starts_with("total tasks "))
        {
            self.plan.counters.extend(counters);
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

/// The numbers of `8/10 tasks complete`.
fn phase_counter(title: &str) -> Option<(&str, &str)> {
    let (before, after) = title.rsplit_once('/')?;
    let before = before.trim_end();
    let done = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let (total, rest) = split_digits(after.trim_start());
    let rest = [" tasks", " task", ""].iter().find_map(|word| strip_word(rest, word))?;
    let counts_tasks = [" complete", " done"].iter().any(|word| strip_word(rest, word).is_some());
    (counts_tasks && !done.is_empty() && !total.is_empty()).then_some((done, total))
}

pub fn has_both_tags(text: &str, node: &Node) -> bool {
    let mut sheet = Sheet::default();
    read_tags(text, node, &mut sheet);
    sheet.priority.is_some() && sheet.effort.is_some()
}

/// Notes the tags of a task, and returns its title without those at either end.
fn read_tags<'a>(text: &'a str, node: &Node, sheet: &mut Sheet) -> &'a str {
    let (line, bytes) = (node.wrapped_text(), text.as_bytes());
    let mut title = node.text();
    for open in memchr::memchr_iter(b'[', &bytes[line.range()]).map(|at| line.start + at) {
        let Some(length) = bytes[open..line.end].iter().take(6).position(|&byte| byte == b']') else {
            continue;
        };
        let tag = Span::new(open, open + length + 1);
        let slot = match &bytes[open + 1..open + length] {
            _ if bytes.get(tag.end) == Some(&b'(') || bytes[open - 1].is_ascii_alphanumeric() => continue,
            [b'P' | b'p', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                &mut sheet.priority
            }
            [sizes @ .., b'S' | b'M' | b'L' | b's' | b'm' | b'l']
                if sizes.iter().all(|size| size.eq_ignore_ascii_case(&b'x')) =>
            {
                &mut sheet.effort
            }
            _ => continue,
        };
        // The last counts, since an earlier one may be part of the title.
        *slot = Some(tag);
    }
    let mut tags = [sheet.priority, sheet.effort];
    tags.sort_unstable();
    let is_filler = |gap: Span| text[gap].chars().all(|c| c.is_whitespace() || c == '`' || c == '*');
    for tag in tags.into_iter().flatten().filter(|tag| tag.end <= node.text().end) {
        if tag.start < title.end && is_filler(Span::new(title.start, tag.start)) {
            title.start = tag.end + usize::from(text[tag.end..title.end].starts_with('`'));
        } else if tag.start < title.end {
            title.end = tag.start - usize::from(bytes[tag.start - 1] == b'`');
        }
    }
    text[title].trim()
}

/// Splits `**Task 1.2: Title**` and its like into the id and the title.
fn split_id(title: &str) -> (Option<&str>, &str) {
    let title = title.trim_start_matches('*').trim_end_matches('*');
    let labelled = strip_word(title, "task ");
    let numbered = labelled.unwrap_or(title);
    match inline::dotted_number(numbered).map(|id| (id, &numbered[id.len()..])) {
        Some((id, rest))
            if (id.contains('.') || (labelled.is_some() && rest.starts_with([':', '*', '.'])))
                && !rest.starts_with(['%', '-', '+']) =>
        {
            (Some(id), boxes::bare_title(rest))
        }
        _ => (None, title),
    }
}
