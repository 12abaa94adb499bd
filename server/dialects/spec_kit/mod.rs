//! Spec Kit: `specs/<number>-<name>/`, with a spec, a plan and tasks.

use std::path::Path;

use super::Registered;
use super::shared::spec_driven::{self, Commands};
use crate::dialects::shared::boxes;
use crate::dialects::shared::locate::{entry_of, lower_name};
use crate::model::{
    Citation, Cx, Declaration, Declarations, Dependency, Dialect, Editing, Files, FirstStep, Label, Layout,
    Marker, Mention, Place, Plan, Presentation, Reader, RecognisedBy, Requirements, State, Status, Symbols,
    Target, VerbKind, Word, WordKind, Workflow,
};
use crate::syntax::{Derived, Document, Mark, inline, json};
use crate::text::words::{counted, pattern, split_digits};
use crate::text::{Span, SpanOf};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "spec-kit",
    layout: Layout {
        locate,
        recognised_by: RecognisedBy::FolderContents,
        paths: &["specs/*/**/*.md"],
        first_steps: &[
            FirstStep { sign: ".specify/memory/constitution.md", command: "/speckit.specify" },
            FirstStep { sign: ".specify", command: "/speckit.constitution" },
        ],
        ..Layout::PLAIN
    },
    markers: &[Marker::OPEN, Marker { sign: 'X', state: State::Done }],
    labels: KINDS,
    vocabulary: WORDS,
    verbs: &[VerbKind::Release, VerbKind::Done, VerbKind::Reopen],
    skeleton: None,
    rules: &[crate::rules::MARKERS, crate::rules::IDS, spec_driven::RULES],
    companion_rules: &[],
    reader: &Reader { read, rules: &[] },
};

const WORDS: &[Word] = &[
    Word::new(WordKind::Tag, "[P]", "can run beside other tasks"),
    Word::new(WordKind::IdField, "depends on", ""),
    Word::new(WordKind::Snippet, "- [ ] T${1:001} ${2:Title}", "task"),
];

const KINDS: &[&str] = &["FR", "NFR", "SC", "US"];

struct SpecKit {
    /// Open boxes that have no id, and so are no tasks.
    open_checks: usize,
}

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let feature = entry_of(path, &["specs"])?;
    if !is_feature(&feature, files) {
        return None;
    }
    spec_driven::place(&DIALECT, feature, path, files)
}

/// What a `spec.md` declares.
struct SpecRequirements(Declarations);

impl Derived for SpecRequirements {
    fn derive(doc: &Document) -> Self {
        Self(Declarations::new(stories(doc, true).chain(boxes::declarations(doc, KINDS)).collect()))
    }
}

fn is_feature(root: &Path, files: &dyn Files) -> bool {
    let is_numbered = split_digits(&lower_name(root)).0.len() >= 3;
    // A folder with a PRD belongs to the lifecycle, wherever it lies.
    files.find(root, "prd.md").is_none()
        && ((is_numbered && files.find(root, "spec.md").is_some())
            || files.source(root, "tasks.md").is_some_and(|tasks| has_ids(&tasks.doc))
            || (files.resolve(root, ".specify").is_some()
                && (is_numbered
                    || ["spec.md", "tasks.md"].iter().any(|name| files.find(root, name).is_some()))))
}

fn has_ids(doc: &Document) -> bool {
    let text = doc.as_str();
    doc.nodes().iter().any(|node| {
        let has_state = || matches!(node.mark, Mark::Box(_)) || boxes::is_state_word(&text[node.marker()]);
        node.is_item() && has_state() && id(&text[node.text()]).is_some()
    })
}

/// The `T017b` that a task's text starts with, perhaps bold, in brackets, or behind tags and emoji.
fn id(text: &str) -> Option<&str> {
    let mut rest = text;
    for _ in 0..4 {
        let tag = crate::syntax::marker(rest.trim_start()).map_or("", |(_, tag)| tag);
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let word = rest
            [..rest.find(|c: char| !c.is_ascii_alphanumeric() && !".-_".contains(c)).unwrap_or(rest.len())]
            .trim_end_matches(['.', '-', '_']);
        if is_id(word) || word == "TXXX" {
            return Some(word);
        }
        rest = &rest
            [if tag.is_empty() { (word == "Task").then_some(word.len())? } else { rest.find(']')? + 1 }..];
    }
    None
}

fn is_id(word: &str) -> bool {
    word.strip_prefix('T').is_some_and(|number| split_digits(number.trim_start_matches('-')).0.len() >= 3)
}

fn read_dependencies(text: &str, line: &str, task: usize, plan: &mut Plan) {
    let Some(list) =
        pattern!(r"\((?i-u:depends)\s(?i-u:on):?\s([^)]*)\)").captures(line).and_then(|found| found.get(1))
    else {
        return;
    };
    let list = pattern!(r"(?i-u)blocks|parallel|before").split(list.as_str()).next().unwrap_or_default();
    let entry = pattern!(
        r"(?-u:\b)(T-?[0-9]{3,}[a-z]?(?:\.[0-9]+|-[A-SU-Z](?-u:\b))?)(?: ?[-–] ?(T[0-9]{3,}[a-z]?))?"
    );
    for found in entry.captures_iter(list) {
        let [Some(whole), Some(first), last] =
            [0, 1, 2].map(|group| found.get(group).map(|part| text.span_of(part.as_str())))
        else {
            continue;
        };
        plan.dependencies.push(Dependency::new(
            task,
            whole,
            last.map_or(Target::Id(first), |last| Target::Between(first, last)),
        ));
    }
}

/// The number in `User Story 2`. In `spec.md` any words will do before it, if a priority follows.
fn stories(doc: &Document, is_spec: bool) -> impl Iterator<Item = Declaration> {
    doc.headings().filter_map(move |(_, node)| {
        let title = &doc.as_str()[node.body()];
        let named = pattern!(r"(?i-u:story)\s([0-9])").captures(title).and_then(|found| found.get(1));
        let translated =
            || pattern!(r"^[^0-9]*\s([0-9]).*P[0-9]").captures(title)?.get(1).filter(|_| is_spec);
        let number = &title[named.or_else(translated)?.start()..];
        let (label, rest) = Label::read("US", number)?;
        let span = doc.as_str().span_of(&number[..number.len() - rest.len()]);
        Some(Declaration { mention: Mention { label, span }, body: node.body(), defined: true })
    })
}

fn project_file(cx: &Cx, path: &str) -> Option<std::sync::Arc<Document>> {
    cx.facts.files.read(&cx.facts.files.resolve(&cx.place.root, ".specify")?.join(path))
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, SpecKit) {
    let (text, needs_id) = (doc.as_str(), has_ids(doc));
    let mut open_checks = 0usize;
    let plan = boxes::read_nested(doc, DIALECT.markers, |plan, task| {
        let line = task.node.map_or("", |node| &text[doc.nodes()[node].wrapped_text()]);
        match id(&text[task.title]) {
            Some(id) => {
                let span = text.span_of(id);
                (task.id, task.id_span) =
                    if id == "TXXX" { Default::default() } else { (id.into(), Some(span)) };
                let mut title =
                    boxes::bare_title(text[span.end..task.title.end].trim_start_matches([']', '`']));
                while let Some((_, tag)) =
                    crate::syntax::marker(title).filter(|(_, tag)| *tag == "[P]" || tag.starts_with("[US"))
                {
                    title = title[tag.len()..].trim_start();
                }
                task.title = text.span_of(title);
            }
            None if needs_id && task.parent.is_some() => {
                let parent = &mut plan.tasks[task.parent.unwrap_or_default()];
                parent.criteria += 1;
                parent.open_criteria += u32::from(task.state == State::Open);
                return false;
            }
            None if needs_id => {
                open_checks += usize::from(task.state == State::Open);
                return false;
            }
            None => {}
        }
        // A bare `US5` in a sentence may be a region.
        let is_citation = |found: &Mention| {
            found.label.kind != "US"
                || ["[", "per ", ", "].iter().any(|lead| text[..found.span.start].ends_with(lead))
        };
        let number = plan.tasks.len();
        read_dependencies(text, line, number, plan);
        plan.citations.extend(
            Mention::scan(text, text.span_of(line), KINDS).filter(is_citation).map(|first| Citation {
                task: number,
                first,
                last: first,
            }),
        );
        true
    });
    (plan.finish(text), SpecKit { open_checks })
}

impl Workflow for SpecKit {
    fn status(&self, cx: &Cx) -> Status {
        let commands = Commands {
            build: "/speckit.implement".into(),
            before_building: "; /speckit.analyze is optional first",
            finish: Some("/speckit.converge"),
            after_building: "; if converge adds none, open the review",
        };
        let is_project = cx.facts.files.resolve(&cx.place.root, ".specify").is_some();
        let lacks_constitution = is_project
            && project_file(cx, "memory/constitution.md")
                .is_none_or(|doc| doc.as_str().contains("[PROJECT_NAME]"));
        let mut status = spec_driven::status(cx, commands, || match (cx.has("spec.md"), cx.has("plan.md")) {
            (false, _) if lacks_constitution => {
                ("/speckit.constitution".into(), "the project has no constitution yet")
            }
            (false, _) => ("/speckit.specify".into(), "there is no spec.md"),
            (true, false) => {
                ("/speckit.plan".into(), "only spec.md exists; /speckit.clarify is optional first")
            }
            (true, true) => ("/speckit.tasks".into(), "plan.md exists, and no tasks yet"),
        });
        let active = project_file(cx, "feature.json").and_then(|doc| {
            Some(cx.place.root.ends_with(json::parse(doc.as_str()).ok()?.string("feature_directory")?))
        });
        let named = cx
            .facts
            .files
            .variable("SPECIFY_FEATURE_DIRECTORY")
            .map(|folder| cx.place.root.ends_with(folder.trim_start_matches("./")));
        status.precedence = named.or(active).map(i64::from);
        let open_checks = self.open_checks;
        let constitution = lacks_constitution && status.next.as_deref() != Some("/speckit.constitution");
        status
            .noting(
                (open_checks > 0).then(|| {
                    format!("Not counted: {} without a task id", counted(open_checks, "open check"))
                }),
            )
            .noting(
                constitution
                    .then(|| "The constitution is not written; run /speckit.constitution once".into()),
            )
    }
}

impl Editing for SpecKit {}

impl Symbols for SpecKit {
    fn requirements(&self, cx: &Cx) -> Option<Requirements> {
        let source = cx.beside("spec.md")?;
        let declared = source.doc.derived::<SpecRequirements>().0.clone();
        Some(Requirements { source, declared })
    }

    fn mentions(&self, _: &Cx, doc: &Document) -> Vec<Mention> {
        let named = Mention::scan(doc.as_str(), Span::new(0, doc.as_str().len()), KINDS);
        named.chain(stories(doc, false).map(|story| story.mention)).collect()
    }

    fn id_mentions(&self, cx: &Cx) -> Vec<Span> {
        let parts = inline::tokens(cx.text).flat_map(|token| {
            if cx.plan.graph.find(token).is_some() { vec![token] } else { token.split('-').collect() }
        });
        parts
            .filter(|token| cx.plan.graph.find(token).is_some())
            .map(|token| cx.text.span_of(token))
            .collect()
    }
}

impl Presentation for SpecKit {}
