//! One version of a plan as a tree of its lines.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::dates;
use super::row::{Content, Row, RowIndex, Shape};
use crate::identity::{self, Digest};
use crate::model::{Cx, Marker, Role, State, TaskIndex};
use crate::syntax::{self, Kind, Mark, Node, inline, yaml};
use crate::text::words::folded;
use crate::text::{Line, ListIndex, Span, line_at, lines};

pub struct Version<'a> {
    pub cx: Cx<'a>,
    pub rows: TiVec<RowIndex, Row<'a>>,
    pub row_of_task: TiVec<TaskIndex, RowIndex>,
}

impl<'a> Version<'a> {
    pub fn read(cx: Cx<'a>) -> Self {
        let mut root = Row::plain(Line { text: "", start: 0, next: 0 }, "");
        root.shape = Shape::Heading(0);
        let mut rows = vec![root];
        for line in lines(cx.text).filter(|line| !line.is_blank()) {
            let above = rows[rows.len() - 1].line.next;
            rows.push(Row::plain(line, &cx.text[above..line.start]));
        }
        let mut version = Self { cx, rows: rows.into(), row_of_task: TiVec::new() };
        version.read_blocks();
        version.read_front_matter();
        version.read_tasks();
        version.nest();
        version.count_tasks();
        for row in version.rows.keys() {
            version.rows[row].name = version.name_of(&version.rows[row]);
        }
        for counter in cx.plan.counters.iter().rev() {
            let row = version.row_at(counter.digits.start);
            let row = &mut version.rows[row];
            let (before, counted) = row.line.text.split_at(counter.digits.start - row.line.start);
            row.name = folded(&(before.to_owned() + &counted.replace(char::is_numeric, "")));
            row.has_counter = true;
        }
        version.find_namesakes();
        version
    }

    pub fn row_at(&self, offset: usize) -> RowIndex {
        let following = self.rows.partition_point(|row| row.line.start <= offset);
        following.previous().unwrap_or(following)
    }

    pub fn blank_at_end(&self) -> &'a str {
        &self.cx.text[self.rows.raw[self.rows.len() - 1].line.next..]
    }

    pub fn line_end(&self, row: &Row) -> &'a str {
        &self.cx.text[row.line.end()..row.line.next]
    }

    /// The row with all below it.
    pub fn whole_text(&self, row: RowIndex) -> &'a str {
        &self.cx.text[self.rows[row].line.start..self.rows[row].end]
    }

    /// A text that starts with a row's line. A new number is no change to a task.
    pub fn without_id(&self, row: &Row, text: &str) -> String {
        let text = text.trim_end();
        match row.task.and_then(|task| self.cx.task(task).id_span) {
            Some(id) => text.replacen(&self.cx.text[id], "", 1),
            None => text.to_owned(),
        }
    }

    pub fn sibling_above(&self, row: RowIndex) -> Option<RowIndex> {
        let row = &self.rows[row];
        Some(self.rows[row.parent].children[row.place.checked_sub(1)?])
    }

    pub fn ruler_above(&self, heading: RowIndex) -> Option<RowIndex> {
        heading.previous().filter(|&above| self.rows[heading].is_heading() && self.rows[above].is_ruler())
    }

    /// Whether it is a finished task in a section such as Completed.
    pub fn is_filed_away(&self, row: RowIndex) -> bool {
        let row = &self.rows[row];
        row.is_finished() && row.task.is_some_and(|task| self.cx.position(task).is_in_completed)
    }

    pub fn holds_filed_tasks(&self, section: RowIndex) -> bool {
        let first_task = self.rows[section].children.iter().find(|&&child| self.rows[child].task.is_some());
        first_task.is_some_and(|&task| self.is_filed_away(task))
    }

    /// Whether it is a task that is part of nothing but a section.
    pub fn is_top_task(&self, row: RowIndex) -> bool {
        self.rows[row].task.is_some() && self.rows[self.rows[row].parent].is_section()
    }

    fn read_blocks(&mut self) {
        for node in self.cx.doc.nodes() {
            let index = self.row_at(node.span().start);
            match node.kind {
                _ if self.rows[index].shape != Shape::Text => {}
                Kind::Item => self.read_item(index, node),
                Kind::TableRow => {
                    let row = &mut self.rows[index];
                    row.shape = Shape::TableRow;
                    row.label = folded(inline::cells(row.line.text).next().unwrap_or_default());
                }
                Kind::Fence { .. } | Kind::Comment { .. } | Kind::Html { .. } => {
                    self.rows[index].shape = Shape::Block;
                    self.rows[index].end = node.span().end;
                    if matches!(node.kind, Kind::Fence { .. }) {
                        for row in self.rows_from(index.plus(1), node.span().end) {
                            row.content = Content::Code;
                        }
                    }
                }
                _ => {}
            }
        }
        for (level, node) in self.cx.doc.headings().filter(|(_, node)| node.depth == 0) {
            let index = self.row_at(node.span().start);
            let title = &self.cx.text[node.body()];
            self.rows[index].shape = Shape::Heading(level);
            self.rows[index].label = folded(title.split(['(', ':', '—']).next().unwrap_or_default());
        }
        for row in &mut self.rows {
            if row.shape == Shape::Text
                && let Some((name, _)) = syntax::field(row.line.text.trim_start())
            {
                row.label = folded(name);
            }
        }
    }

    /// Markdown takes it for rulers, headings and lists.
    fn read_front_matter(&mut self) {
        let Some(Ok(inside)) = yaml::front_matter(self.cx.text) else { return };
        let opener = RowIndex::first().plus(1);
        let end = line_at(self.cx.text, inside.end).next;
        let has_key =
            |row: &mut Row| row.line.text.split_once(':').is_some_and(|(key, _)| !key.contains(' '));
        if !self.rows_from(opener.plus(1), inside.end).take(1).any(has_key) {
            return;
        }
        for row in self.rows_from(opener, end) {
            let key = row.line.text.split_once(':').map_or("", |(key, _)| key.trim_start());
            *row = Row {
                content: Content::FrontMatter,
                label: if key.starts_with(['-', '#']) { String::new() } else { folded(key) },
                ..Row::plain(row.line, row.blank_above)
            };
        }
        self.rows[opener].shape = Shape::Block;
        self.rows[opener].end = end;
    }

    fn rows_from(&mut self, first: RowIndex, end: usize) -> impl Iterator<Item = &mut Row<'a>> {
        self.rows.iter_mut().skip(first.position()).take_while(move |row| row.line.start < end)
    }

    fn read_item(&mut self, index: RowIndex, node: &Node) {
        let row = &mut self.rows[index];
        row.shape = Shape::Item;
        row.end = node.span().end;
        row.marker = Span::at(node.marker().start);
        if let Mark::Box(_) = node.mark {
            row.marker = node.marker();
            row.state = Marker::state_of(self.cx.place.dialect.markers, node.mark);
        }
        if let Some(name) = node.field_name() {
            row.label = folded(&self.cx.text[name]);
        }
    }

    fn read_tasks(&mut self) {
        for (index, task) in self.cx.plan.tasks.iter_enumerated() {
            let row = self.row_at(task.span.start);
            self.row_of_task.push(row);
            let row = &mut self.rows[row];
            row.task = Some(index);
            row.state = Some(task.state);
            row.end = row.end.max(task.span.end);
            let is_in_line = |span: Span| row.line.start <= span.start && span.end <= row.line.end();
            if task.marker.is_empty()
                && row.shape == Shape::Item
                && row.marker.end < task.title.start
                && is_in_line(task.title)
            {
                let before_title = Span::new(row.marker.start, task.title.start);
                if dates::first_in(&self.cx.text[before_title]).is_some() {
                    row.marker = before_title;
                }
            }
            // A task that is a heading may have its state on a line below.
            let marked = self.row_at(task.marker.start);
            let marked = &mut self.rows[marked];
            if !task.marker.is_empty() && task.marker.end <= marked.line.end() {
                marked.marker = task.marker;
                marked.state = Some(task.state);
            }
        }
    }

    fn nest(&mut self) {
        let mut open = vec![RowIndex::first()];
        for index in self.rows.keys().skip(1) {
            while let [_, .., last] = open[..]
                && !holds(&self.rows[last], &self.rows[index])
            {
                open.pop();
            }
            let parent = open[open.len() - 1];
            self.rows[index].parent = parent;
            self.rows[index].place = self.rows[parent].children.len();
            self.rows[parent].children.push(index);
            // Sub-items may lose their boxes when their parent is finished.
            if self.rows[parent].is_finished() && self.rows[index].shape == Shape::Item {
                self.rows[index].state.get_or_insert(State::Done);
            }
            open.push(index);
        }
        for index in self.rows.keys().rev() {
            self.rows[index].end = match self.rows[index].children.last() {
                Some(&last) => self.rows[last].end,
                None => self.rows[index].line.next,
            };
        }
    }

    fn count_tasks(&mut self) {
        for (task, &row) in self.cx.plan.tasks.iter().zip(&self.row_of_task) {
            let mut above = row;
            while above != RowIndex::first() && task.role != Role::Uncounted {
                above = self.rows[above].parent;
                self.rows[above].counts.add(task.state);
            }
        }
    }

    fn find_namesakes(&mut self) {
        let mut first_rows = FxHashMap::default();
        for index in self.rows.keys() {
            let row = &self.rows[index];
            let words = match row.task {
                Some(task) => self.cx.position(task).title,
                None => Digest::of(&row.name),
            };
            let first = *first_rows.entry(words).or_insert(index);
            if first != index {
                self.rows[first].has_namesake = true;
                self.rows[index].has_namesake = true;
            }
        }
    }

    /// Whether a row's words tell it from others, wherever it stands.
    pub fn is_telling(&self, row: RowIndex) -> bool {
        let row = &self.rows[row];
        !row.has_namesake && !identity::is_routine(row.task.map_or(&row.name, |task| self.cx.raw_title(task)))
    }

    fn name_of(&self, row: &Row) -> String {
        let parts = super::line::Parts::of(self, row, |span| self.cx.text[span].to_owned());
        if row.shape == Shape::Item { folded(&parts.words) } else { folded(&(parts.lead + &parts.words)) }
    }
}

fn holds(above: &Row, row: &Row) -> bool {
    match (above.shape, row.shape) {
        (Shape::Heading(outer), Shape::Heading(inner)) => outer < inner,
        (Shape::Heading(_), _) => true,
        (_, Shape::Heading(_)) => false,
        (Shape::Text, _) if above.content == Content::FrontMatter && row.content == Content::FrontMatter => {
            let is_entry =
                above.line.text.trim_end().ends_with(':') && row.line.text.trim_start().starts_with("- ");
            row.indent().len() > above.indent().len() || (is_entry && row.indent() == above.indent())
        }
        _ => row.line.start < above.end,
    }
}
