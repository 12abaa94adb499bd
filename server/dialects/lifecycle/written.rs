//! What a task's own lines say. It is kept through edits of other tasks, so its spans count from its node.

use super::depends_on::{self, WrittenDependency};
use super::fields::{TaskField, TaskFields};
use super::requirements;
use super::tags::{OffScale, Tags};
use crate::dialects::shared::boxes;
use crate::model::{Citation, Label, Mention, TaskIndex};
use crate::syntax::{Document, Mark, Node, NodeFact, NodeIndex, RelativeSpan, inline};
use crate::text::SpanOf;
use crate::text::words::strip_word;

pub struct WrittenTask {
    pub id: Option<RelativeSpan>,
    pub title: RelativeSpan,
    priority_tag: Option<RelativeSpan>,
    effort_tag: Option<RelativeSpan>,
    pub off_scale: OffScale,
    pub priority: Option<u8>,
    pub fields: TaskFields,
    pub criteria: u32,
    pub open_criteria: u32,
    pub dependencies: Box<[WrittenDependency]>,
    pub citations: Box<[WrittenCitation]>,
    /// It lists `all QG-N gates`.
    pub cites_all_gates: bool,
}

/// A nested task is rare, and is not kept.
impl NodeFact for WrittenTask {
    fn of(doc: &Document, index: NodeIndex, node: &Node) -> Option<Self> {
        let may_be_task = node.depth == 0 && node.is_item() && node.mark != Mark::None;
        if may_be_task { Some(Self::read(doc, index)) } else { None }
    }
}

impl WrittenTask {
    pub fn read(doc: &Document, index: NodeIndex) -> Self {
        let text = doc.as_str();
        let node = &doc.nodes()[index];
        let tags = Tags::read(text, node);
        let (id, title) = split_id(tags.strip_from(text, node));
        let mut task = Self {
            id: id.map(|id| node.relative(text.span_of(id))),
            title: node.relative(text.span_of(title)),
            priority_tag: tags.priority.map(|tag| node.relative(tag)),
            effort_tag: tags.effort.map(|tag| node.relative(tag)),
            off_scale: tags.off_scale(text),
            priority: tags.priority_number(text),
            fields: TaskFields::default(),
            criteria: 0,
            open_criteria: 0,
            dependencies: Box::default(),
            citations: Box::default(),
            cites_all_gates: false,
        };
        task.read_sub_bullets(text, node, doc.outline().descendants(index));
        task
    }

    pub fn tags(&self, node: &Node) -> Tags {
        Tags {
            priority: self.priority_tag.map(|tag| node.locate(tag)),
            effort: self.effort_tag.map(|tag| node.locate(tag)),
        }
    }

    fn read_sub_bullets(&mut self, text: &str, node: &Node, descendants: &[Node]) {
        let mut dependencies = Vec::new();
        let mut citations = Vec::new();
        for below in descendants.iter().filter(|below| below.is_item()) {
            if let Mark::Box(_) = below.mark {
                self.add_criterion(below);
            } else if below.depth == node.depth + 1
                && let Some(name) = below.field_name()
                && let Some(field) = TaskField::named(&text[name])
            {
                self.fields.add(field);
                if field == TaskField::DependsOn {
                    depends_on::read(text, below.field_value(text), node, &mut dependencies);
                } else if field == TaskField::Requirements {
                    let value = below.field_value(text);
                    requirements::cite(text, value, TaskIndex::default(), &mut citations);
                    self.cites_all_gates |= requirements::cites_all_gates(value);
                }
            }
        }
        // A copy has no spare room, and leaves no gaps in the heap as shrinking would.
        self.dependencies = dependencies.as_slice().into();
        self.citations = citations.iter().map(|citation| WrittenCitation::of(citation, node)).collect();
    }

    fn add_criterion(&mut self, criterion: &Node) {
        self.fields.add(TaskField::Criteria);
        self.criteria += 1;
        if criterion.mark.is_open() {
            self.open_criteria += 1;
        }
    }
}

/// The first and the last label of a [`Citation`].
pub struct WrittenCitation([(Label, RelativeSpan); 2]);

impl WrittenCitation {
    fn of(citation: &Citation, node: &Node) -> Self {
        Self([citation.first, citation.last].map(|end| (end.label, node.relative(end.span))))
    }

    pub fn locate(&self, task: TaskIndex, node: &Node) -> Citation {
        let [first, last] = self.0.map(|(label, span)| Mention { label, span: node.locate(span) });
        Citation { task, first, last }
    }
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

pub fn has_tags_or_id(text: &str, node: &Node) -> bool {
    let (id, _) = split_id(&text[node.text()]);
    id.is_some() || Tags::read(text, node).has_both()
}
