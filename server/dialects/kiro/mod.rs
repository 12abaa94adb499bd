//! Kiro: `.kiro/specs/<name>/`, with requirements, a design and tasks.

mod rules;

use std::path::Path;

use super::Registered;
use super::shared::locate::entry_of;
use super::shared::spec_driven::{self, Commands, split_id};
use crate::dialects::shared::boxes;
use crate::model::{
    Citation, Cx, Declaration, Declarations, Dependency, Dialect, Editing, Files, FirstStep, Label, Layout,
    Marker, Mention, Place, Plan, Presentation, Reader, Requirements, Role, State, Status, Symbols, Target,
    VerbKind, Word, WordKind, Workflow,
};
use crate::syntax::{Derived, Document, Kind, inline};
use crate::text::words::{pattern, split_digits, strip_word};
use crate::text::{Span, SpanOf};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "kiro",
    layout: Layout {
        locate,
        paths: &[".kiro/specs/**/*.md"],
        hidden_folders: &[".kiro"],
        first_steps: &[FirstStep { sign: ".kiro", command: "/spec new <name>" }],
        ..Layout::PLAIN
    },
    markers: MARKERS,
    labels: &[],
    vocabulary: WORDS,
    verbs: &[VerbKind::Claim, VerbKind::Release, VerbKind::Done, VerbKind::Reopen],
    skeleton: None,
    rules: &[crate::rules::MARKERS, crate::rules::IDS, spec_driven::RULES, &[&rules::invalid_field::RULE]],
    companion_rules: &[],
    reader: &Reader { read, rules: &[] },
};

/// `[~]` is queued, which is not begun.
const MARKERS: &[Marker] = &[
    Marker::OPEN,
    Marker { sign: '-', state: State::Active },
    Marker::DONE,
    Marker { sign: '~', state: State::Open },
];

const WORDS: &[Word] = &[
    Word::new(WordKind::LabelField, "Requirements", ""),
    Word::new(WordKind::IdField, "Depends", ""),
    Word::new(WordKind::Snippet, "- [ ] ${1:1.1} ${2:Title}\n  - _Requirements: ${3:1.1}_", "task"),
];

struct Kiro;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    spec_driven::place(&DIALECT, entry_of(path, &[".kiro", "specs"])?, path, files)
}

/// What a `requirements.md` or `bugfix.md` declares.
struct KiroRequirements(Declarations);

impl Derived for KiroRequirements {
    fn derive(doc: &Document) -> Self {
        Self(Declarations::new(declarations(doc)))
    }
}

/// The entries of each `_Requirements: 1.2, 3.1-3.4_` or `**Validates: Requirements 1.2**`, as first and last.
fn references(doc: &Document) -> impl Iterator<Item = (Mention, Mention)> {
    let text = doc.as_str();
    let field = pattern!(
        r"(?mR)^[ \t\u{a0}]*(?:[-*+][ \t\u{a0}]+)?[_*]+(?:(?i-u:validates)[*: ]+(?i-u:requirements?)|(?i-u:requirements?)[*_]*:|(?:需求|要件)[:：])([^\r\n]*)"
    );
    let lists = field
        .captures_iter(text)
        .filter_map(|found| found.get(1))
        .filter(|list| !doc.outline().is_verbatim(list.start()));
    lists.flat_map(|list| list.as_str().split([',', '、', '，'])).filter_map(move |entry| {
        let mention = |number: &'_ str| {
            let (label, rest) = Label::read("", number)?;
            Some(Mention { label, span: Span::new(text.span_of(number).start, text.span_of(rest).start) })
        };
        let entry = entry.trim_start_matches(|c: char| c.is_whitespace() || "*_:".contains(c));
        let first = mention(strip_word(entry, "requirement ").unwrap_or(entry))?;
        let rest = &text[first.span.end..text.span_of(entry).end];
        // `3 retries` is prose.
        let is_reference = first.label.part > 0 || !rest.trim_start().starts_with(char::is_alphabetic);
        is_reference.then(|| (first, inline::after_range_sign(rest).and_then(mention).unwrap_or(first)))
    })
}

/// Numbered criteria under a heading with a number, and lines that start with `1.2` as `bugfix.md` has them.
fn declarations(doc: &Document) -> Vec<Declaration> {
    let text = doc.as_str();
    let mut found = Vec::new();
    let mut declare =
        |label, span, body| found.push(Declaration { mention: Mention { label, span }, body, defined: true });
    let mut current: Option<(u8, Label)> = None;
    for node in doc.nodes().iter().filter(|node| node.depth == 0) {
        let body = &text[node.body()];
        if let Kind::Heading(level @ 2..) = node.kind {
            let number = body
                .find(|c: char| c.is_ascii_digit())
                .filter(|&at| body[..at].split_whitespace().count() <= 3)
                .map(|at| &body[at..]);
            current.take_if(|(open, _)| level <= *open || (*open == 2 && number.is_some()));
            if let Some((number, (label, rest))) =
                number.and_then(|number| Some((number, Label::read("", number)?)))
            {
                declare(label, text.span_of(&number[..number.len() - rest.len()]), node.body());
                current = current.or(Some((level, label.whole())));
            }
        } else if let (Some((_, label)), Ok(written)) =
            (&mut current, split_digits(&text[node.bullet()]).0.parse::<u32>())
        {
            // A list may number every item `1.`, so the position counts too.
            label.part = written.max(label.part.saturating_add(1));
            [label.part, written].into_iter().for_each(|part| {
                declare(
                    Label { part, ..*label },
                    text.span_of(text[node.bullet()].trim_end()),
                    node.wrapped_text(),
                )
            });
        }
    }
    for line in crate::text::lines(text) {
        let number = line.text.trim_start_matches([' ', '-', '*']);
        if let Some((label, rest)) = Label::read("", number).filter(|(label, _)| label.part > 0) {
            declare(label, text.span_of(&number[..number.len() - rest.len()]), text.span_of(line.text));
        }
    }
    found
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Kiro) {
    let text = doc.as_str();
    let mut plan = boxes::read_nested(doc, DIALECT.markers, |plan, task| {
        let starred = ["*", "\\*"]
            .iter()
            .find_map(|star| text[task.marker.end..task.title.end].strip_prefix(star))
            .filter(|rest| !rest.starts_with('*'));
        if starred.is_some() || task.parent.is_some_and(|parent| plan.tasks[parent].role == Role::Optional) {
            task.role = Role::Optional;
        }
        task.title = starred.map_or(task.title, |rest| text.span_of(rest.trim_start()));
        if let Some((id, title)) = split_id(&text[task.title]) {
            (task.id, task.id_span, task.title) = (id.into(), Some(text.span_of(id)), text.span_of(title));
        }
        true
    });
    let citations = references(doc).filter_map(|(first, last)| {
        Some(Citation { task: plan.task_at(first.span.start, text)?, first, last })
    });
    plan.citations = citations.collect();
    for list in pattern!(r"_Depends:([^\r\n]*)").captures_iter(text).filter_map(|found| found.get(1)) {
        let Some(task) =
            plan.task_at(list.start(), text).filter(|_| !doc.outline().is_verbatim(list.start()))
        else {
            continue;
        };
        let ids = list
            .as_str()
            .split(',')
            .filter_map(|entry| inline::dotted_number(entry.trim_start_matches([' ', '_'])))
            .map(|id| text.span_of(id));
        plan.dependencies.extend(ids.map(|id| Dependency::new(task, id, Target::Id(id))));
    }
    plan.dependencies.sort_by_key(|on| on.task);
    (plan.finish(text), Kiro)
}

impl Workflow for Kiro {
    fn status(&self, cx: &Cx) -> Status {
        let name = cx.place.slug();
        let commands = Commands {
            build: format!("/spec run {name}"),
            before_building: "",
            finish: None,
            after_building: "",
        };
        spec_driven::status(cx, commands, || {
            let reason = match (cx.has("requirements.md") || cx.has("bugfix.md"), cx.has("design.md")) {
                (false, _) => "the requirements come next",
                (true, false) => "the design comes next",
                (true, true) => "the tasks come next",
            };
            (format!("/spec {name}"), reason)
        })
    }
}

impl Editing for Kiro {}

impl Symbols for Kiro {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        let source = cx.beside("requirements.md").or_else(|| cx.beside("bugfix.md"))?;
        let declared = source.doc.derived::<KiroRequirements>().0.clone();
        Some(Requirements { source, declared })
    }

    fn mentions(&self, _: &Cx, doc: &Document) -> Vec<Mention> {
        references(doc).flat_map(|(first, last)| Citation { task: 0, first, last }.ends()).collect()
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        let graph = rules::invalid_field::graph(cx).and_then(Result::ok);
        graph
            .iter()
            .flat_map(|graph| graph.list("waves"))
            .flat_map(|wave| wave.list("tasks"))
            .map(|id| id.focus())
            .collect()
    }
}

impl Presentation for Kiro {}
