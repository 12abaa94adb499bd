//! Puts the lines of vanished tasks back, beside the neighbours that they had.

use super::Wanted;
use crate::model::{Cx, Earlier, TaskIndex, edits};
use crate::syntax::Kind;
use crate::text::words::folded;
use crate::text::{BOM, Edit, Span, indices, line_at, lines_in};

/// Lines of the earlier version, and where they go.
struct Insertion {
    lines: Span,
    offset: usize,
}

/// From a heading that is no task to the next.
struct Section {
    name: String,
    span: Span,
}

struct Sections(Vec<Section>);

/// Both versions of a plan.
struct Placing<'a> {
    cx: &'a Cx<'a>,
    earlier: &'a Earlier<'a>,
    old_sections: Sections,
    sections: Sections,
}

pub fn edits(cx: &Cx, earlier: &Earlier, wanted: &Wanted) -> Result<Vec<Edit>, String> {
    let old = &earlier.cx;
    let placing = Placing { cx, earlier, old_sections: Sections::of(old), sections: Sections::of(cx) };
    let mut edits = Vec::new();
    let mut copied_to = 0;
    for (index, task) in old.plan.tasks.iter_enumerated() {
        let is_wanted = old.plan.ancestry(Some(index)).any(|task| wanted.contains(&task));
        if !is_wanted || earlier.pairs.successors[index].is_some() || task.span.start < copied_to {
            continue;
        }
        if task.node.is_none() {
            return Err("only tasks in Markdown can be put back one by one; restore the whole file".into());
        }
        let Insertion { lines, offset } = placing.insertion(index);
        let text = &old.text[lines.start.max(copied_to)..lines.end];
        let mut text = text.trim_start_matches(BOM).replace("\r\n", "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        edits.push(edits::insert_lines(cx.text, offset, &text));
        copied_to = lines.end;
    }
    Ok(edits)
}

impl Placing<'_> {
    fn insertion(&self, index: TaskIndex) -> Insertion {
        let (cx, old, successors) = (self.cx, &self.earlier.cx, &self.earlier.pairs.successors);
        let task = old.task(index);
        let own = without_blank_end(old.text, task.span);
        let start_of = |task: TaskIndex| line_at(cx.text, cx.task(task).span.start).start;
        for part in indices(old.plan.subtasks(index)) {
            if let Some(kept) = successors[part] {
                let lines = Span::new(own.start, old.task(part).span.start);
                return Insertion { lines, offset: start_of(kept) };
            }
        }
        let old_section = self.old_sections.at(own.start);
        let section = self.sections.named(&old_section.name);
        // A neighbour that has gone to another section says nothing of this task's place.
        let kept_sibling = |other: TaskIndex| {
            let (then, kept) = (old.task(other), successors[other]?);
            let is_sibling = then.parent == task.parent && old_section.span.contains(then.span.start);
            let has_stayed =
                section.is_none() || self.sections.at(cx.task(kept).span.start).name == old_section.name;
            if is_sibling && has_stayed { Some(kept) } else { None }
        };
        if let Some(above) = old.plan.tasks.keys().take(index.into()).rev().find_map(kept_sibling) {
            return self.behind(cx.task(above).span.end, own);
        }
        if let Some(below) = old.plan.tasks.keys().skip(index.into()).find_map(kept_sibling) {
            return Insertion { lines: with_blank_end(old.text, own), offset: start_of(below) };
        }
        if let Some(parent) = task.parent.and_then(|parent| successors[parent]) {
            return self.behind(cx.task(parent).span.end, own);
        }
        match section {
            Some(section) => self.behind(section.span.end, own),
            None => self.behind(self.start_of_next_section(own), old_section.span.to(own)),
        }
    }

    /// `lines` go behind the last text in front of `end`, with the blank lines that they had above them.
    fn behind(&self, end: usize, lines: Span) -> Insertion {
        let start = without_blank_end(self.earlier.cx.text, Span::new(0, lines.start)).end;
        Insertion {
            lines: Span::new(start, lines.end),
            offset: without_blank_end(self.cx.text, Span::new(0, end)).end,
        }
    }

    /// Where the first section is now that followed `lines` and is still there.
    fn start_of_next_section(&self, lines: Span) -> usize {
        for following in self.old_sections.0.iter().filter(|section| section.span.start >= lines.end) {
            if let Some(section) = self.sections.named(&following.name) {
                return section.span.start;
            }
        }
        self.cx.text.len()
    }
}

impl Sections {
    /// The first has no heading, and no name.
    fn of(cx: &Cx) -> Self {
        let mut sections = Vec::new();
        let mut open = Section { name: String::new(), span: Span::new(0, cx.text.len()) };
        for node in cx.doc.nodes() {
            let start = node.span().start;
            if matches!(node.kind, Kind::Heading(_)) && cx.plan.task_at(start, cx.text).is_none() {
                sections.push(Section { span: Span::new(open.span.start, start), ..open });
                // What follows the name is a counter or a remark.
                let name = folded(cx.text[node.text()].split(['(', '—']).next().unwrap_or_default());
                open = Section { name, span: Span::new(start, cx.text.len()) };
            }
        }
        sections.push(open);
        Self(sections)
    }

    fn at(&self, offset: usize) -> &Section {
        &self.0[self.0.partition_point(|section| section.span.start <= offset) - 1]
    }

    fn named(&self, name: &str) -> Option<&Section> {
        self.0.iter().find(|section| section.name == name)
    }
}

/// The whole lines of `span`, up to the last that holds something.
fn without_blank_end(text: &str, span: Span) -> Span {
    let start = line_at(text, span.start).start;
    match text[span].trim_end().len() {
        0 => Span::at(start),
        length => Span::new(start, line_at(text, span.start + length).next),
    }
}

fn with_blank_end(text: &str, span: Span) -> Span {
    let blanks = lines_in(text, Span::new(span.end, text.len())).take_while(|line| line.is_blank());
    match blanks.last() {
        Some(last) => Span::new(span.start, last.next),
        None => span,
    }
}
