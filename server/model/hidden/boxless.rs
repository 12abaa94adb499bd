//! Items that are numbered as tasks are, and have no box.

use rustc_hash::FxHashSet;

use super::lookalike::DRAWN_BOXES;
use super::{Hidden, has_markers};
use crate::syntax::{Document, Kind, Mark, Node, NodeIndex, NodeTest};
use crate::text::words::{folded, pattern, split_digits};
use crate::text::{Span, SpanOf};

/// Emphasis, and round brackets in place of an open box.
const BEFORE_ID: [char; 6] = ['*', ' ', '(', ')', '（', '）'];

pub fn scan(doc: &Document, hidden: &mut Vec<Hidden>) {
    // Most files have no such item, and are spared the rest.
    if doc.nodes_where::<IsNumberedWithoutMarker>().next().is_none() {
        return;
    }
    let items = numbered_items(doc);
    if has_markers(doc) {
        scan_among_boxes(doc, &items, hidden);
    } else if hidden.is_empty() {
        scan_list_without_boxes(&items, hidden);
    }
}

struct IsNumberedWithoutMarker;

impl NodeTest for IsNumberedWithoutMarker {
    fn holds(text: &str, node: &Node) -> bool {
        node.mark == Mark::None && may_be_numbered(text, node) && Number::of(text, node).is_some()
    }
}

/// A quick test, for every field of every task: no word stands before the first digit.
fn may_be_numbered(text: &str, node: &Node) -> bool {
    let bytes = text.as_bytes();
    let mut title = bytes[node.text().range()].iter();
    let first = title.find(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase());
    first.is_some_and(u8::is_ascii_digit) || bytes.get(node.bullet().start).is_some_and(u8::is_ascii_digit)
}

/// An item is taken for a task if its number carries on those of tasks, and no task has it.
fn scan_among_boxes(doc: &Document, items: &[NumberedItem], hidden: &mut Vec<Hidden>) {
    let mut taken: FxHashSet<Number> = FxHashSet::default();
    let mut tasks: FxHashSet<ListPlace> = FxHashSet::default();
    for item in items {
        if matches!(doc.nodes()[item.node].mark, Mark::Box(_)) {
            taken.insert(item.position.number);
            tasks.insert(item.position);
        }
    }
    let uses_dotted_ids = taken.iter().any(|number| number.stem.ends_with('.'));
    for item in items.iter().filter(|item| !item.has_marker) {
        let number = item.position.number;
        let is_remark_on_task = !number.is_bullet && taken.contains(&number);
        if is_remark_on_task || heads_boxes(doc, item.node) {
            continue;
        }
        let has_neighbour = [-1, 1].iter().any(|&step| tasks.contains(&item.position.moved(step)));
        if has_neighbour || (uses_dotted_ids && item.opens_numbered_section()) {
            tasks.insert(item.position);
            hidden.push(Hidden::with_advice(item.span, "it has no checkbox, so put `[ ]` after its bullet"));
        }
    }
}

/// Nothing says whether items without boxes are done, so they explain an empty plan and do not hold it open.
fn scan_list_without_boxes(items: &[NumberedItem], hidden: &mut Vec<Hidden>) {
    let advice = "the list has no checkboxes, so put `[ ]` after each bullet or number";
    for item in items {
        if item.position.depth == 0 && (item.section.is_none_or(names_work) || item.has_sections_number()) {
            hidden.push(Hidden { open: 0, ..Hidden::with_advice(item.span, advice) });
        }
    }
}

/// Whether a heading is about work, as `Open tasks` is and `How a task is stored` is not.
fn names_work(heading: &str) -> bool {
    let work = pattern!(
        r"(?x) ^ [0-9\ ]* (
            (phase|tasks|to\ ?do|backlog) (\ .*)?
          | (task|priority) \ p?[0-9] .*
          | (\S+\ ){0,2} (tasks?|to\ ?do|phase|priority|progress|implementation|backlog)
            (\ (list|plan|steps|items|fixes|breakdown|[0-9]+))?
        ) $"
    );
    let name = heading.split(['(', ':', '—']).next().unwrap_or(heading);
    work.is_match(&folded(name)) || work.is_match(&folded(&heading[name.len()..]))
}

fn heads_boxes(doc: &Document, item: NodeIndex) -> bool {
    doc.outline().descendants(item).iter().any(|node| node.mark != Mark::None)
}

struct NumberedItem<'a> {
    node: NodeIndex,
    /// Where the item's number stands.
    span: Span,
    has_marker: bool,
    position: ListPlace<'a>,
    /// The heading above it. Under the file's title, it is a sentence that leads into the list.
    section: Option<&'a str>,
}

impl NumberedItem<'_> {
    /// Whether the item starts its section's numbers, as `- 2.1 Title` does under `## 2. Export`.
    fn opens_numbered_section(&self) -> bool {
        self.position.depth == 0 && self.position.number.last == 1 && self.has_sections_number()
    }

    fn has_sections_number(&self) -> bool {
        let stem = self.position.number.stem;
        stem.ends_with('.') && self.section.is_some_and(|heading| heading.starts_with(stem))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ListPlace<'a> {
    /// Where the heading, paragraph or parent item starts that its list stands under.
    list: usize,
    depth: u8,
    number: Number<'a>,
}

impl ListPlace<'_> {
    fn moved(mut self, step: i64) -> Self {
        self.number.last += step;
        self
    }
}

/// `1.2` is the stem `1.` and 2; `T014` is the stem `T` and 14.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Number<'a> {
    stem: &'a str,
    last: i64,
    /// The number is the bullet of an ordered list, and no id.
    is_bullet: bool,
}

impl<'a> Number<'a> {
    /// The id that an item's text starts with, or else the number of its bullet; and where that stands.
    fn of(text: &'a str, item: &Node) -> Option<(Self, Span)> {
        if !item.is_item() {
            return None;
        }
        let (bullet, _) = split_digits(&text[item.bullet()]);
        let id = leading_id(text[item.text()].trim_start_matches(BEFORE_ID));
        let written = id.unwrap_or(bullet);
        let stem = written.trim_end_matches(|c: char| c.is_ascii_digit());
        let last: u32 = written[stem.len()..].parse().ok()?;
        Some((Self { stem, last: last.into(), is_bullet: id.is_none() }, text.span_of(written)))
    }
}

/// `1.2`, `2.` or `T014`, but not the number in `3 retries`, `1.5x` or a date.
fn leading_id(title: &str) -> Option<&str> {
    let behind_letter = title.strip_prefix(|c: char| c.is_ascii_uppercase()).unwrap_or(title);
    if !behind_letter.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let id = pattern!(r"^(?:[0-9]+(?:\.[0-9]+)+[.:]?|[0-9]+\.|[A-Z][0-9]{3,}[.:]?)[ \t*]").find(title)?;
    Some(id.as_str().trim_end_matches(|c: char| !c.is_ascii_digit()))
}

fn numbered_items(doc: &Document) -> Vec<NumberedItem<'_>> {
    let text = doc.as_str();
    let mut items = Vec::new();
    let title = doc.headings().next().filter(|&(level, _)| level == 1).map(|(_, title)| title.span());
    let mut heading = None;
    let mut section = None;
    // For each depth, the `list` of an item there.
    let mut lists = vec![0];
    for (index, node) in doc.nodes().iter_enumerated() {
        let depth = usize::from(node.depth);
        if matches!(node.kind, Kind::Heading(_)) && Some(node.span()) != title {
            heading = Some(&text[node.body()]);
        }
        if !node.is_item() {
            if depth == 0 {
                lists[0] = node.span().start;
                section = heading.or(lead_in(text, node));
            }
            continue;
        }
        lists.resize(depth + 1, 0);
        if let Some((number, span)) = Number::of(text, node) {
            let position = ListPlace { list: lists[depth], depth: node.depth, number };
            let has_marker = node.mark != Mark::None || has_stray_box(&text[node.text()]);
            items.push(NumberedItem { node: index, span, has_marker, position, section });
        }
        lists.push(node.span().start);
    }
    items
}

/// A paragraph that ends in a colon says what the list below it is.
fn lead_in<'a>(text: &'a str, node: &Node) -> Option<&'a str> {
    if node.kind != Kind::Prose {
        return None;
    }
    text[node.span()].trim_end().trim_end_matches('*').strip_suffix([':', '：'])
}

/// A box behind the number, or a sign in place of one, is not a missing box.
fn has_stray_box(title: &str) -> bool {
    pattern!(r"[\[［【]\s*[xX~]?\s*[\]］】]|[☑✅✓✔]|~~").is_match(title) || title.contains(DRAWN_BOXES)
}
