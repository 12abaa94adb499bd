//! Reads `plan.md`: its headers, waves and steps.

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::fields::{AcFields, is_placeholder_title};
use super::{AcCx, DIALECT};
use crate::dialects::shared::boxes;
use crate::dialects::shared::sections::section;
use crate::model::{Counter, Cx, Hidden, Measure, Plan, Role, Task, TaskIndex};
use crate::syntax::{Document, Kind, Mark, Node, NodeIndex, inline};
use crate::text::words::{folded, pattern, strip_word};
use crate::text::{ListIndex, Span, SpanOf, line_at};

#[derive(Default)]
pub struct Ac {
    pub headers: AcFields,
    /// One for each task, though a box outside the steps is none. A flat file has none.
    pub steps: TiVec<TaskIndex, AcStep>,
}

pub struct AcStep {
    pub fields: AcFields,
    /// `Wave 2a` or `Final Wave`, in the heading above it.
    pub wave: Option<Span>,
}

/// The tasks that are steps.
pub fn steps<'a>(cx: &AcCx<'a>) -> impl Iterator<Item = (TaskIndex, &'a AcStep)> + use<'a> {
    let tasks = &cx.plan.tasks;
    cx.data.steps.iter_enumerated().filter(move |(task, _)| tasks[*task].role == Role::Required)
}

/// Whether a step's title is still the template's.
pub fn is_unwritten(cx: &Cx, step: TaskIndex) -> bool {
    is_placeholder_title(cx.raw_title(step))
}

pub fn read(doc: &Document) -> (Plan, Ac) {
    let mut reader = StepReader {
        doc,
        text: doc.as_str(),
        plan: Plan::of(doc),
        data: Ac::default(),
        wave: None,
        wave_headings: Vec::new(),
        is_in_steps: false,
    };
    for (index, node) in doc.nodes().iter_enumerated() {
        if node.depth > 0 {
            continue;
        }
        if let Kind::Heading(level @ 2..) = node.kind {
            reader.read_heading(node, level);
        } else if let Some(task) = boxes::task(doc, index, DIALECT.markers) {
            reader.read_box(task, index);
        }
    }
    reader.find_restyled_steps();
    reader.read_headers();
    (reader.plan.finish(reader.doc), reader.data)
}

struct StepReader<'a> {
    doc: &'a Document,
    text: &'a str,
    plan: Plan,
    data: Ac,
    /// The name of the wave that is being read.
    wave: Option<Span>,
    /// The wave's name in each heading that has one.
    wave_headings: Vec<&'a str>,
    /// The section that is being read is `## Steps`.
    is_in_steps: bool,
}

impl StepReader<'_> {
    fn read_heading(&mut self, heading: &Node, level: u8) {
        let title = self.text[heading.body()].trim_start_matches('*');
        if let Some(name) = wave_name(title)
            && title.starts_with(name)
        {
            self.wave = Some(self.text.span_of(name));
            self.wave_headings.push(name);
        } else if level == 2 {
            self.wave = None;
            self.is_in_steps = folded(title) == "steps";
        } else {
            return;
        }
        self.plan.open_group(heading.body(), heading.span().start, self.text);
    }

    fn read_box(&mut self, mut task: Task, index: NodeIndex) {
        if let Some(id) = step_id(&self.text[task.title]) {
            let id_span = self.text.span_of(id);
            task.id = id.into();
            task.id_span = Some(id_span);
            task.title = self.text.span_of(boxes::bare_title(&self.text[id_span.end..task.title.end]));
        } else if !self.is_in_steps {
            task.role = Role::Uncounted;
        }
        let fields = AcFields::read_step(self.doc, self.lines_below(index));
        self.data.steps.push(AcStep { fields, wave: self.wave });
        self.plan.push(task);
    }

    /// A step runs to the next box or heading at the margin, however its own lines are indented.
    fn lines_below(&self, step: NodeIndex) -> Span {
        let nodes = self.doc.nodes();
        let start = line_at(self.text, nodes[step].span().start).next;
        match nodes[step.plus(1)..].iter().find(|node| ends_step(self.text, node)) {
            Some(next) => Span::new(start, next.span().start),
            None => Span::new(start, self.text.len()),
        }
    }

    /// The steps in the Steps section that have lost their box or their place at the margin.
    fn find_restyled_steps(&mut self) {
        let Some((_, section)) = section(self.doc, |words| words == "steps") else { return };
        let known: FxHashSet<&str> = self.plan.tasks.iter().map(|task| task.id.as_str()).collect();
        for node in self.doc.outline().within(section) {
            let title = &self.text[node.text()];
            let stands_out = title.starts_with("**") || matches!(node.kind, Kind::Heading(_));
            let has_lost_box = node.depth == 0 && stands_out && !node.mark.is_ticked();
            if (node.mark.is_open() || has_lost_box)
                && let Some(id) = step_id(title)
                && !known.contains(id)
            {
                self.plan.hidden.push(Hidden::restyled(self.text.span_of(id)));
            }
        }
    }

    /// The headers stand above the first section and the first step.
    fn read_headers(&mut self) {
        let mut end = self.text.len();
        if let Some(group) = self.plan.groups.first() {
            end = group.span.start;
        }
        if let Some(task) = self.plan.tasks.first() {
            end = end.min(task.span.start);
        }
        self.data.headers = AcFields::read_headers(self.doc, Span::new(0, end));

        let step_count = self.plan.tasks.iter().filter(|task| task.role == Role::Required).count();
        self.add_counter("Steps", step_count, self.plan.tasks.len());
        // Some plans give each wave a heading twice, and some none at all.
        let distinct: FxHashSet<&str> = self.wave_headings.iter().copied().collect();
        if !distinct.is_empty() {
            let numbered = self.wave_headings.iter().filter(|name| has_digit(name)).count();
            self.add_counter("Waves", distinct.len(), numbered);
        }
    }

    /// `ac plan-check` counts in its own way, and a header that agrees with it is left alone.
    fn add_counter(&mut self, name: &'static str, count: usize, count_of_plan_check: usize) {
        let Some(header) = self.data.headers.get(name) else { return };
        let digits = header.word(self.text);
        // `Steps: 3 of them are risky` is a sentence.
        let behind = &self.text[self.text.span_of(digits).end..header.value.end];
        let remark = behind.trim_start_matches(['`', '*', '\\', ' ']);
        if !remark.is_empty() && !remark.starts_with(['(', '<']) {
            return;
        }
        if digits.parse::<usize>().is_ok_and(|written| written != count_of_plan_check) {
            let digits = self.text.span_of(digits);
            self.plan.counters.push(Counter { digits, measure: Measure::Exactly(count), name, group: None });
        }
    }
}

pub fn wave_name(line: &str) -> Option<&str> {
    let name = pattern!(r"(?i-u)wave [0-9]+(\.[0-9]+|[a-z]\b)?|^[a-z]+ wave\b");
    Some(name.find(line.trim_start_matches('*'))?.as_str())
}

fn step_id(title: &str) -> Option<&str> {
    inline::dotted_number(strip_word(title.trim_start_matches('*'), "step ")?)
}

fn ends_step(text: &str, node: &Node) -> bool {
    let has_box = match node.mark {
        Mark::Box(_) => true,
        Mark::Tag => boxes::is_state_word(&text[node.marker()]),
        Mark::None => false,
    };
    node.depth == 0 && (has_box || matches!(node.kind, Kind::Heading(_)))
}

fn has_digit(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
}
