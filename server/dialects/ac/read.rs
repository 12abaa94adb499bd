use rustc_hash::FxHashSet;

use super::AcCx;
use crate::dialects::shared::boxes;
use crate::model::{Counter, Hidden, Marker, Measure, Plan, Role};
use crate::syntax::{self, Document, Kind, inline};
use crate::text::words::{folded, is_word, pattern, strip_word};
use crate::text::{Span, SpanOf, lines_in};

pub const TIERS: [&str; 4] = ["quick", "junior", "junior-high", "senior"];
const HEADERS: [&str; 7] = ["Steps", "Waves", "Generated", "Codebase State", "Complexity", "Auto mode", "QA"];
const STEP_FIELDS: [&str; 12] = [
    "Type",
    "Tier",
    "Why this tier",
    "Files",
    "Description",
    "References",
    "Done when",
    "QA",
    "Must NOT",
    "Commands",
    "Evidence",
    "Verify",
];

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    /// With the lines that it continues on.
    pub value: Span,
}

impl Field {
    /// The value of a field that holds one word, without any remark behind it.
    pub fn word<'a>(&self, text: &'a str) -> &'a str {
        let value = text[self.value].trim_start_matches(['`', '*']);
        if self.is_placeholder(text) {
            &text[self.value]
        } else {
            value
                .split(|c: char| c.is_whitespace() || "`*,;(".contains(c))
                .next()
                .unwrap_or(value)
                .trim_end_matches('.')
        }
    }

    pub fn is_placeholder(&self, text: &str) -> bool {
        is_placeholder(&text[self.value])
    }

    /// The files that the value names, in backticks or not.
    pub fn paths<'a>(&self, text: &'a str) -> impl Iterator<Item = inline::CitedPath<'a>> + use<'a> {
        inline::bare_paths(&text[self.value])
    }
}

pub fn is_placeholder(value: &str) -> bool {
    value.starts_with('<')
        && value.ends_with('>')
        && value.matches('>').count() == 1
        && !value.contains("://")
        && !value.contains("</")
        && !value.starts_with("<!--")
}

/// The plan's headers, or one step's fields.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    pub all: Vec<Field>,
    /// `Wave 2a` or `Final Wave`, in the heading above a step.
    pub wave: Option<Span>,
}

impl Fields {
    /// A field may lack its bullet, and several headers may share a line.
    fn read(doc: &Document, span: Span, names: &[&'static str]) -> Self {
        let text = doc.as_str();
        let (mut all, mut field_indent) = (Vec::<Field>::new(), usize::MAX);
        let is_header = names.contains(&"Steps");
        for line in lines_in(text, span).filter(|line| !line.is_blank()) {
            let content = line.text.trim();
            let indent = text.span_of(content).start - line.start;
            let body = syntax::bullet(content).map_or(content, |(_, body)| body);
            let parts = body.splitn(if is_header { HEADERS.len() } else { 1 }, '|').map(str::trim);
            let found = parts.filter_map(syntax::field).filter_map(|(name, value)| {
                Some(Field {
                    name: names.iter().find(|known| is_word(name, known))?,
                    value: text.span_of(value),
                })
            });
            let before = all.len();
            if indent <= field_indent && !doc.outline().is_verbatim(line.start) {
                all.extend(found);
            }
            let is_new = all.len() > before;
            match all.last_mut() {
                _ if is_new => field_indent = if is_header { usize::MAX } else { indent },
                Some(last) if !is_header && (indent > field_indent || (indent > 0 && body == content)) => {
                    last.value = if last.value.is_empty() {
                        text.span_of(body)
                    } else {
                        last.value.to(text.span_of(content))
                    };
                }
                _ => {}
            }
        }
        Self { all, wave: None }
    }

    pub fn get(&self, name: &str) -> Option<Field> {
        self.all.iter().find(|field| field.name == name).copied()
    }

    /// The first word of each entry of `Files`; the rest of an entry is a remark.
    pub fn files<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let value = self.get("Files").map_or("", |field| &text[field.value]);
        let unremarked = pattern!(r"\s\([^)]*\)|\s[—–].*").split(value);
        let entries = unremarked.flat_map(|part| part.split(['\n', ',', ';']));
        let file = |entry: &'a str| {
            let known = || {
                inline::tokens(entry)
                    .next()
                    .filter(|name| matches!(*name, "Makefile" | "Dockerfile" | "Gemfile"))
            };
            inline::bare_paths(entry).next().map(|cited| cited.path).or_else(known)
        };
        entries.filter_map(file).collect()
    }

    pub fn is_verification(&self, text: &str) -> bool {
        self.get("Type").is_some_and(|kind| is_word(kind.word(text), "verification"))
    }
}

#[derive(Default)]
pub struct Ac {
    pub headers: Fields,
    /// One for each task.
    pub steps: Vec<Fields>,
}

pub fn wave_name(line: &str) -> Option<&str> {
    pattern!(r"(?i-u)wave [0-9]+(\.[0-9]+|[a-z]\b)?|^[a-z]+ wave\b")
        .find(line.trim_start_matches('*'))
        .map(|name| name.as_str())
}

fn step_id(title: &str) -> Option<&str> {
    strip_word(title.trim_start_matches('*'), "step ").and_then(inline::dotted_number)
}

/// The steps in the Steps section that have lost their box or their place at the margin.
fn restyled_steps(doc: &Document, plan: &Plan) -> Vec<Hidden> {
    let text = doc.as_str();
    let known: FxHashSet<&str> = plan.tasks.iter().map(|task| task.id.as_str()).collect();
    let section = boxes::section(doc, |words| words == "steps").map(|(_, span)| span).unwrap_or_default();
    let is_styled = |node: &&syntax::Node| {
        !node.mark.is_ticked()
            && (node.mark.is_open() || (node.depth == 0 && text[node.text()].starts_with("**")))
    };
    let ids =
        doc.outline().within(section).iter().filter(is_styled).filter_map(|node| step_id(&text[node.text()]));
    ids.filter(|id| !known.contains(id)).map(|id| Hidden::restyled(text.span_of(id))).collect()
}

pub fn read(doc: &Document) -> (Plan, Ac) {
    let text = doc.as_str();
    let (mut plan, mut steps) = (Plan::of(doc), Vec::new());
    let (mut wave, mut waves, mut in_steps) = (None, Vec::new(), false);
    let nodes = doc.nodes();
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.depth == 0) {
        if let Kind::Heading(level @ 2..) = node.kind {
            let title = text[node.body()].trim_start_matches('*');
            let number = wave_name(title).filter(|name| title.starts_with(name));
            if number.is_some() || level == 2 {
                plan.open_group(node.body(), node.span().start, text);
                in_steps = if number.is_some() { in_steps } else { folded(&text[node.body()]) == "steps" };
                wave = number.map(|name| text.span_of(name));
                waves.extend(number);
            }
        } else if let Some(mut task) = boxes::task(doc, index, &[Marker::OPEN, Marker::DONE]) {
            let numbered = step_id(&text[task.title]).map(|id| text.span_of(id));
            if let Some(id) = numbered {
                (task.id, task.id_span) = (text[id].into(), Some(id));
                task.title = text.span_of(boxes::bare_title(&text[id.end..task.title.end]));
            }
            task.role = if numbered.is_some() || in_steps { Role::Required } else { Role::Uncounted };
            let is_end = |next: &&syntax::Node| {
                next.depth == 0
                    && (matches!(next.kind, Kind::Heading(_)) || matches!(next.mark, syntax::Mark::Box(_)))
            };
            let end = nodes[index + 1..].iter().find(is_end).map_or(text.len(), |next| next.span().start);
            let below = Span::new(crate::text::line_at(text, node.span().start).next, end);
            steps.push(Fields { wave, ..Fields::read(doc, below, &STEP_FIELDS) });
            plan.push(task);
        }
    }
    let restyled = restyled_steps(doc, &plan);
    plan.hidden.extend(restyled);
    let numbered_waves = waves.iter().filter(|name| name.contains(|c: char| c.is_ascii_digit())).count();
    let preamble_end = plan
        .groups
        .first()
        .map(|group| group.span.start)
        .into_iter()
        .chain(plan.tasks.first().map(|task| task.span.start))
        .min();
    let headers = Fields::read(doc, Span::new(0, preamble_end.unwrap_or(text.len())), &HEADERS);
    let step_count = plan.tasks.iter().filter(|task| task.role == Role::Required).count();
    // Some plans give each wave a heading twice, and some none at all.
    let wave_count = waves.iter().collect::<FxHashSet<_>>().len();
    for (name, right, also_right) in [
        ("Steps", Some(step_count), plan.tasks.len()),
        ("Waves", (wave_count > 0).then_some(wave_count), numbered_waves),
    ] {
        let digits = headers
            .get(name)
            .map(|header| header.word(text))
            .filter(|word| word.parse::<usize>().is_ok_and(|written| written != also_right));
        plan.counters.extend(digits.zip(right).map(|(digits, right)| Counter {
            digits: text.span_of(digits),
            measure: Measure::Exactly(right),
            name,
            group: None,
        }));
    }
    (plan.finish(text), Ac { headers, steps })
}

pub fn headers<'a>(cx: &AcCx<'a>) -> &'a Fields {
    &cx.data.headers
}

pub fn step<'a>(cx: &AcCx<'a>, task: usize) -> &'a Fields {
    &cx.data.steps[task]
}

/// The tasks that are steps, with their fields.
pub fn steps<'a>(cx: &'a AcCx<'a>) -> impl Iterator<Item = (usize, &'a Fields)> {
    cx.data.steps.iter().enumerate().filter(|(task, _)| cx.task(*task).role == Role::Required)
}
