//! One line of a version, with its place in the tree.

use super::dates;
use crate::model::{Counts, State, TaskIndex};
use crate::syntax;
use crate::text::{Line, ListIndex, Span, indent_of, index_type};

index_type! {
    /// A row's position in its version. The first row is the root, which has no text.
    RowIndex
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Heading(u8),
    Item,
    TableRow,
    /// The first line of a fence, a comment or HTML. The other lines are its children.
    Block,
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Markdown,
    /// The first `---` of the front matter, and all its children.
    FrontMatter,
    /// A line inside a fence.
    Code,
}

/// A line that is not blank.
pub struct Row<'a> {
    pub line: Line<'a>,
    pub blank_above: &'a str,
    pub shape: Shape,
    pub content: Content,
    pub parent: RowIndex,
    pub children: Vec<RowIndex>,
    /// Its position among its parent's children.
    pub place: usize,
    /// Where the text of its last descendant ends.
    pub end: usize,
    pub task: Option<TaskIndex>,
    /// Its box, or the date in place of one. Empty where there is neither.
    pub marker: Span,
    /// The state of a task, a criterion, or a bullet below a finished task.
    pub state: Option<State>,
    /// Its words, folded. They stay the same when it is claimed, ticked or counted anew.
    pub name: String,
    /// Its field name, its first cell or the start of a heading, folded: what may outlast a rewording.
    pub label: String,
    pub has_counter: bool,
    /// Another row has the same words, apart from an id.
    pub has_namesake: bool,
    /// The counts of the tasks below the row.
    pub counts: Counts,
}

impl<'a> Row<'a> {
    pub fn plain(line: Line<'a>, blank_above: &'a str) -> Self {
        Self {
            line,
            blank_above,
            shape: Shape::Text,
            content: Content::Markdown,
            parent: RowIndex::first(),
            children: Vec::new(),
            place: 0,
            end: line.next,
            task: None,
            marker: Span::at(line.start),
            state: None,
            name: String::new(),
            label: String::new(),
            has_counter: false,
            has_namesake: false,
            counts: Counts::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.state.is_some_and(State::is_finished)
    }

    pub fn is_item(&self) -> bool {
        self.shape == Shape::Item
    }

    pub fn is_ruler(&self) -> bool {
        self.content == Content::Markdown
            && self.shape == Shape::Text
            && syntax::is_ruler(self.line.text.trim())
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.shape, Shape::Heading(_))
    }

    /// A heading that is no task, or the root.
    pub fn is_section(&self) -> bool {
        self.is_heading() && self.task.is_none()
    }

    pub fn indent(&self) -> &'a str {
        indent_of(self.line.text)
    }

    /// The date by which it stands in a log. That of an open task is a claim's or a deadline.
    pub fn date(&self) -> Option<&'a str> {
        if self.state.is_some() && !self.is_finished() { None } else { dates::first_in(self.line.text) }
    }
}
