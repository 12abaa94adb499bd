//! Moving whole items between sections, without losing a line.

use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::Outcome;
use crate::model::edits::delete_lines;
use crate::syntax::{Kind, Node};
use crate::text::{BOM, Edit, Span, coalesce, line_at, line_ending, lines, lines_in};

const PLACEHOLDER: &str = "(none)";

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    /// Behind the last item of this section.
    Section(usize),
    /// The section with this purpose, which is created if missing.
    Purpose(Purpose),
    /// The start of a line, or the end of the text.
    Offset(usize),
}

/// A set of whole-line removals and insertions.
pub struct Relocation<'a> {
    cx: &'a TrackerCx<'a>,
    edits: Vec<Edit>,
    taken: Vec<usize>,
    filled: Vec<usize>,
    refusal: Option<String>,
}

impl<'a> Relocation<'a> {
    pub fn new(cx: &'a TrackerCx<'a>) -> Self {
        Self { cx, edits: Vec::new(), taken: Vec::new(), filled: Vec::new(), refusal: None }
    }

    /// Removes an item, and returns its lines with `changes` made, unindented and each ended.
    pub fn take(&mut self, task: usize, changes: Vec<Edit>) -> String {
        self.taken.push(task);
        self.lift(task, changes, &self.cx.text[self.cx.node(task).indent()])
    }

    /// Removes an item that goes to another place in its own list.
    pub fn take_as_is(&mut self, task: usize) -> String {
        self.lift(task, Vec::new(), "")
    }

    fn lift(&mut self, task: usize, changes: Vec<Edit>, indent: &str) -> String {
        let (cx, span) = (self.cx, block(self.cx, task));
        if cx.doc.outline().within(span).iter().any(is_unclosed) {
            self.refusal = Some(format!(
                "{} holds a fence or comment that is not closed; close it first",
                cx.name(task)
            ));
        }
        self.edits.push(Edit::delete(span));
        let relative = |edit: Edit| {
            Edit::replace(Span::new(edit.span.start - span.start, edit.span.end - span.start), edit.text)
        };
        let changed = crate::text::apply(&cx.text[span], changes.into_iter().map(relative).collect());
        let ending = line_ending(cx.text);
        let unindented = |line: crate::text::Line| {
            let whole = &changed[line.start..line.next];
            [whole.strip_prefix(indent).unwrap_or(whole), if line.next == line.end() { ending } else { "" }]
                .concat()
        };
        lines(&changed).map(unindented).collect()
    }

    /// `lines` are ended with the file's own line ends.
    pub fn put(&mut self, destination: Destination, lines: String) {
        let (cx, ending) = (self.cx, line_ending(self.cx.text));
        let group = match destination {
            Destination::Offset(offset) => return self.insert(offset, lines),
            Destination::Section(group) => group,
            Destination::Purpose(purpose) => match section::find(cx, purpose) {
                Some(group) => group,
                None => return self.create(purpose, &lines),
            },
        };
        self.filled.push(group);
        let nodes = cx.doc.outline().within(cx.plan.groups[group].span);
        if let Some(placeholder) = nodes.iter().find(|node| is_placeholder(cx, node)) {
            self.edits.push(Edit::delete(placeholder.span()));
            return self.insert(placeholder.span().end, self.padded_below(placeholder.span().end, lines));
        }
        let top_level = || nodes.iter().rev().filter(|node| node.depth == 0);
        let is_task = |node: &&Node| node.is_item() && cx.plan.task_at(node.span().start, cx.text).is_some();
        let is_ruler =
            |node: &Node| node.kind == Kind::Prose && !cx.text[node.span()].contains(char::is_alphanumeric);
        match top_level().find(is_task) {
            Some(last) => {
                let indent = &cx.text[last.indent()];
                let indented = crate::text::lines(&lines)
                    .flat_map(|line| {
                        [if line.is_blank() { "" } else { indent }, &lines[line.whole().range()]]
                    })
                    .collect();
                self.insert(last.span().end, indented);
            }
            None => {
                // What stands behind a ruler is a footer.
                let above_ruler =
                    nodes.iter().filter(|node| node.depth == 0).take_while(|node| !is_ruler(node));
                let end = above_ruler.map(|node| node.span().end).max().unwrap_or(nodes[0].span().end);
                self.insert(end, self.padded_below(end, format!("{ending}{lines}")));
            }
        }
    }

    /// Creates a missing section: Progress at the top, others above REPEAT and drafts above Completed too.
    pub fn create(&mut self, purpose: Purpose, lines: &str) {
        let (cx, ending) = (self.cx, line_ending(self.cx.text));
        let comes_after = |other: &section::Section| match purpose {
            Purpose::Progress => other.level > 1,
            Purpose::Completed => other.purpose == Purpose::Repeat,
            _ => matches!(other.purpose, Purpose::Repeat | Purpose::Completed),
        };
        let offset = section::all(cx)
            .iter()
            .position(comes_after)
            .map_or(cx.text.len(), |group| cx.plan.groups[group].span.start);
        let above = if is_blank_above(cx.text, offset) { "" } else { ending };
        self.insert(
            offset,
            self.padded_below(offset, format!("{above}## {}{ending}{ending}{lines}", purpose.heading())),
        );
    }

    fn padded_below(&self, offset: usize, lines: String) -> String {
        let text = self.cx.text;
        let next = lines_in(text, Span::new(offset, text.len())).next();
        if next.is_none_or(|line| line.is_blank()) { lines } else { lines + line_ending(text) }
    }

    fn insert(&mut self, offset: usize, lines: String) {
        let above = self.cx.doc.outline().within(Span::new(0, offset)).last();
        let reaches = |node: &Node| node.span().end > offset || self.cx.doc.nodes().last() == Some(node);
        if let Some(open) = above.filter(|node| is_unclosed(node) && node.depth == 0 && reaches(node)) {
            self.refusal = Some(format!(
                "the fence or comment on line {} is not closed and would hide the item; close it first",
                self.cx.line(open.span().start)
            ));
        }
        self.edits.push(Edit::insert(offset, lines));
    }

    pub fn finish(mut self) -> Outcome {
        self.fill_emptied_progress();
        let text = self.cx.text;
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        let mut edits = coalesce(self.edits);
        for index in 0..edits.len() {
            let (span, limit) =
                (edits[index].span, edits.get(index + 1).map_or(text.len(), |next| next.span.start));
            let below = lines_in(text, Span::new(span.end, limit)).next().filter(|line| line.is_blank());
            if let Some(blank) =
                below.filter(|_| edits[index].text.is_empty() && is_blank_above(text, span.start))
            {
                edits[index].span.end = blank.next;
            }
        }
        let mut edits = coalesce(edits);
        for edit in edits.iter_mut().filter(|edit| would_underline(self.cx, edit)) {
            edit.text.push_str(line_ending(text));
        }
        let is_unended = !text.trim_start_matches(BOM).is_empty() && !text.ends_with(['\n', '\r']);
        if let Some(last) = edits.last_mut().filter(|last| is_unended && last.span.end == text.len()) {
            let lines = last.text.trim_end_matches(['\r', '\n']);
            *last = match (lines.is_empty(), last.span.is_empty()) {
                (true, _) => delete_lines(text, last.span),
                (false, true) => Edit::replace(last.span, [line_ending(text), lines].concat()),
                (false, false) => Edit::replace(last.span, lines),
            };
        }
        Ok(edits)
    }

    fn fill_emptied_progress(&mut self) {
        let cx = self.cx;
        let Some(progress) = section::find(cx, Purpose::Progress)
            .filter(|group| cx.data.schema && !self.filled.contains(group))
        else {
            return;
        };
        self.taken.sort_unstable();
        let is_taken = |node: &Node| {
            cx.plan
                .task_at(node.span().start, cx.text)
                .is_some_and(|task| self.taken.binary_search(&task).is_ok())
        };
        let mut items = cx
            .doc
            .outline()
            .within(section::extent(cx, progress))
            .iter()
            .filter(|node| node.depth == 0 && (node.is_item() || is_placeholder(cx, node)));
        if let Some(first) = items.next().filter(|first| is_taken(first) && items.all(is_taken)) {
            let end = first.span().end;
            // First, since a new section may be inserted at the same place.
            self.edits.insert(0, Edit::insert(end, format!("{PLACEHOLDER}{}", line_ending(cx.text))));
        }
    }
}

/// An item's lines, with the ignore comment that belongs to it.
pub fn block(cx: &TrackerCx, task: usize) -> Span {
    let (span, depth) = (cx.task(task).span, cx.node(task).depth);
    let above = cx.node_index(task).checked_sub(1).map(|index| &cx.doc.nodes()[index]);
    let is_own = |node: &&Node| {
        node.kind == Kind::Comment { closed: true }
            && node.depth == depth
            && node.span().end == span.start
            && cx.text[node.span()].contains("planls:")
    };
    above.filter(is_own).map_or(span, |comment| comment.span().to(span))
}

/// The `(none)` of an empty section.
pub fn is_placeholder(cx: &TrackerCx, node: &Node) -> bool {
    let text =
        cx.text[Span::new(node.body().start, node.span().end)].trim_end().trim_matches(['*', '_', '.']);
    node.depth == 0
        && matches!(node.kind, Kind::Prose | Kind::Item)
        && node.mark == crate::syntax::Mark::None
        && text.eq_ignore_ascii_case(PLACEHOLDER)
}

fn is_unclosed(node: &Node) -> bool {
    matches!(node.kind, Kind::Fence { closed: false } | Kind::Comment { closed: false })
}

/// Whether the edit puts text right above a ruler, which would make a heading of it.
fn would_underline(cx: &TrackerCx, edit: &Edit) -> bool {
    let mut below = lines_in(cx.text, Span::new(edit.span.end, cx.text.len()));
    let is_prose_above = || {
        let above = cx.doc.outline().within(Span::new(0, edit.span.start)).last();
        above.is_some_and(|node| node.kind == Kind::Prose && node.span().end == edit.span.start)
    };
    below
        .next()
        .is_some_and(|line| ["---", "==="].iter().any(|ruler| line.text.trim_start().starts_with(ruler)))
        && lines(&edit.text).last().map_or_else(is_prose_above, |line| line.text == PLACEHOLDER)
}

fn is_blank_above(text: &str, offset: usize) -> bool {
    text[..offset].trim_start_matches(BOM).is_empty()
        || line_at(text, text.floor_char_boundary(offset - 1)).is_blank()
}

/// Moves one item, with `changes` made to it.
pub fn move_item(cx: &TrackerCx, task: usize, changes: Vec<Edit>, destination: Destination) -> Outcome {
    let mut relocation = Relocation::new(cx);
    let lines = relocation.take(task, changes);
    relocation.put(destination, lines);
    relocation.finish()
}

/// Where new and reopened work goes. A `ralph` file gets no Progress heading, which would change its style.
pub fn work_section(cx: &TrackerCx) -> Destination {
    let sections = section::all(cx);
    let is_work = |group: &usize| sections[*group].purpose == Purpose::Work;
    let unfinished = || {
        cx.plan.tasks.iter().filter(|task| task.holds_open()).filter_map(|task| task.group).filter(is_work)
    };
    let any_item = || cx.plan.tasks.iter().filter_map(|task| task.group).rfind(is_work);
    let groups = || (0..sections.len()).filter(is_work);
    let ranked = groups()
        .filter(|&group| sections[group].names_rank)
        .min_by_key(|&group| sections[group].rank.map(|rank| rank.abs_diff(super::item::DEFAULT_PRIORITY)));
    let found = section::find(cx, Purpose::Progress)
        .or(ranked)
        .or_else(|| unfinished().next_back())
        .or_else(any_item);
    match found {
        Some(group) => Destination::Section(group),
        None if cx.data.schema => Destination::Purpose(Purpose::Progress),
        None => match cx.plan.tasks.iter().rfind(|task| task.group.is_none() && task.parent.is_none()) {
            Some(last) => Destination::Offset(last.span.end),
            None => groups().next().map_or(
                Destination::Offset(cx.plan.groups.first().map_or(cx.text.len(), |group| group.span.start)),
                Destination::Section,
            ),
        },
    }
}
