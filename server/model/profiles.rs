//! Describes a plan's tasks to [`identity`], with what each stands under.

use typed_index_collections::{TiVec, ti_vec};

use super::{Cx, Plan, TaskIndex};
use crate::identity::{self, Digest, Pairing, Position, Profile};
use crate::syntax::{Document, Kind, Node};
use crate::text::words::{folded, has_listed_word, is_listed};

/// A heading of these words sorts tasks by state or rank, and does not say what they are about.
const SORTING_WORDS: &str = "todo to do in progress open active current next up now later backlog pending \
    remaining reopened critical urgent high highest medium normal low lowest priority p0 p1 p2 p3 tasks items \
    work recently log newest first completed complete done finished hold";
const COMPLETED_WORDS: &str = "completed done finished";

pub(super) type Positions = TiVec<TaskIndex, Position>;

impl<'a> Cx<'a> {
    pub fn position(&self, task: TaskIndex) -> Position {
        let find = || {
            let mut positions = self.plan.unlinked_positions(self.doc, |task| self.raw_title(task));
            identity::link(&mut positions.raw);
            positions
        };
        self.plan.positions.get_or_init(find)[task]
    }

    pub fn profile(&self, task: TaskIndex) -> Profile<'a> {
        self.plan.profile(self.text, task, self.raw_title(task), self.position(task))
    }

    pub fn profiles(&self) -> Vec<Profile<'a>> {
        self.plan.tasks.keys().map(|task| self.profile(task)).collect()
    }

    /// Which task of `new` each task of this version became.
    pub fn pair_with(&self, new: &Cx) -> Pairing<TaskIndex> {
        identity::pair(&self.profiles(), &new.profiles())
    }
}

impl Plan {
    pub(super) fn profile<'a>(
        &self,
        text: &'a str,
        task: TaskIndex,
        title: &'a str,
        position: Position,
    ) -> Profile<'a> {
        let task = &self.tasks[task];
        let id = task.id_span.map(|id| &text[id]);
        let mut profile = Profile::new(id, title, position, task.state.is_finished());
        profile.details = text.get(task.title.end..task.span.end).unwrap_or_default();
        profile
    }

    /// The positions lack their neighbours and namesakes, which [`identity::link`] adds.
    pub(super) fn unlinked_positions<'a>(
        &self,
        doc: &Document,
        title_of: impl Fn(TaskIndex) -> &'a str,
    ) -> Positions {
        let parents = self.parents(doc.as_str());
        let mut positions: Positions = ti_vec![Position::default(); self.tasks.len()];
        for (task, position) in positions.iter_mut_enumerated() {
            position.title = Digest::of(title_of(task));
        }
        let mut tasks = self.tasks.iter_enumerated().peekable();
        let mut walk = Walk::default();
        for (index, node) in doc.nodes().iter_enumerated() {
            walk.close_before(node);
            let mut title = None;
            if let Some((task, own)) = tasks.next_if(|(_, task)| task.node == Some(index)) {
                let mut position = positions[task];
                position.around.scope = Some(walk.scope());
                position.is_in_completed = walk.is_in_completed() && parents[task].is_none();
                if let Some(parent) = parents[task] {
                    let Position { title, around, .. } = positions[parent];
                    position.around.parent = title;
                    if own.parent != Some(parent) {
                        position.around.scope = around.scope.map(|scope| scope.and(title));
                    }
                }
                positions[task] = position;
                title = Some(position.title);
            }
            walk.enter(doc.as_str(), node, title);
        }
        positions
    }
}

struct OpenHeading {
    level: u8,
    subject: Digest,
    is_completed: bool,
}

struct OpenItem {
    end: usize,
    scope: Digest,
}

/// The headings, the paragraph and the items that are above a node.
#[derive(Default)]
struct Walk {
    headings: Vec<OpenHeading>,
    paragraph: Digest,
    items: Vec<OpenItem>,
}

impl Walk {
    fn close_before(&mut self, node: &Node) {
        while self.items.pop_if(|item| item.end <= node.span().start).is_some() {}
        if let Kind::Heading(level) = node.kind {
            self.headings.retain(|heading| heading.level < level);
            self.paragraph = Digest::NONE;
        }
    }

    fn subject(&self) -> Digest {
        self.headings.last().map(|heading| heading.subject).unwrap_or_default()
    }

    fn scope(&self) -> Digest {
        match self.items.last() {
            Some(item) => item.scope,
            None => self.subject().and(self.paragraph),
        }
    }

    fn is_in_completed(&self) -> bool {
        self.items.is_empty() && self.headings.last().is_some_and(|heading| heading.is_completed)
    }

    /// `title` is that of the task at `node`, if it is one.
    fn enter(&mut self, text: &str, node: &Node, title: Option<Digest>) {
        match node.kind {
            Kind::Heading(level) => self.enter_heading(level, without_counter(&text[node.body()]), title),
            Kind::Prose => self.paragraph = Digest::of(&text[node.body()]),
            Kind::Item if node.descendant_count() > 0 => {
                let own = title.unwrap_or_else(|| Digest::of(&text[node.text()]));
                self.items.push(OpenItem { end: node.span().end, scope: self.scope().and(own) });
            }
            _ => {}
        }
    }

    fn enter_heading(&mut self, level: u8, name: &str, title: Option<Digest>) {
        let words = folded(name);
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let only_sorts = words.split(' ').all(|word| is_listed(word, SORTING_WORDS) || is_number(word));
        if !only_sorts {
            let subject = self.subject().and(title.unwrap_or_else(|| Digest::of(name)));
            self.headings.push(OpenHeading { level, subject, is_completed: false });
            return;
        }
        let is_completed = if words.split(' ').all(is_number) {
            self.headings.last().is_some_and(|above| above.is_completed)
        } else {
            // `### Done` under `## Phase 1` is that phase's own business.
            let is_top = self.headings.iter().all(|above| above.level == 1);
            is_top && has_listed_word(name, COMPLETED_WORDS)
        };
        self.headings.push(OpenHeading { level, subject: self.subject(), is_completed });
    }
}

/// A counter such as `(2/5 tasks complete)` changes with the work.
fn without_counter(heading: &str) -> &str {
    match heading.rsplit_once('(') {
        Some((name, remark)) if remark.starts_with(char::is_numeric) && remark.contains(['/', '%']) => name,
        _ => heading,
    }
}
