//! What a task stands under. The same words under other headings, labels or parents are other work.

use typed_index_collections::TiVec;

use super::Fingerprint;
use crate::model::{Cx, TaskIndex};
use crate::syntax::{Kind, Node};
use crate::text::words::{folded, is_listed};

/// A heading of these words sorts tasks by state or rank, and does not say what they are about.
const SORTING_WORDS: &str = "todo to do in progress open active current next up now later backlog pending \
    remaining reopened critical urgent high highest medium normal low lowest priority p0 p1 p2 p3 tasks items \
    work recently log newest first completed complete done finished";
const COMPLETED_WORDS: &str = "completed done finished";

#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// Of its headings, the paragraph above its list, and its parents.
    pub whole: Fingerprint,
    /// It is part of no other item.
    pub is_outermost: bool,
    /// It stands by itself in a section of finished items, which no longer says where it came from.
    pub is_in_completed: bool,
}

struct OpenHeading {
    level: u8,
    subject: Fingerprint,
    is_completed: bool,
}

struct OpenItem {
    end: usize,
    scope: Fingerprint,
}

#[derive(Default)]
struct Walk {
    headings: Vec<OpenHeading>,
    paragraph: Fingerprint,
    items: Vec<OpenItem>,
}

pub fn of_tasks(cx: &Cx, titles: &TiVec<TaskIndex, Fingerprint>) -> TiVec<TaskIndex, Scope> {
    let parents = cx.plan.parents(cx.text);
    let mut scopes: TiVec<TaskIndex, Scope> = vec![Scope::default(); titles.len()].into();
    let mut tasks = cx.plan.tasks.iter_enumerated().peekable();
    let mut walk = Walk::default();
    for (index, node) in cx.doc.nodes().iter_enumerated() {
        walk.close_before(node);
        let mut title = None;
        if let Some((task, own)) = tasks.next_if(|(_, task)| task.node == Some(index)) {
            scopes[task] = walk.scope();
            if let Some(parent) = parents[task]
                && own.parent != Some(parent)
            {
                scopes[task] = Scope { whole: scopes[parent].whole.and(titles[parent]), ..Scope::default() };
            }
            title = Some(titles[task]);
        }
        walk.enter(cx.text, node, title);
    }
    scopes
}

impl Walk {
    fn close_before(&mut self, node: &Node) {
        while self.items.pop_if(|item| item.end <= node.span().start).is_some() {}
        if let Kind::Heading(level) = node.kind {
            self.headings.retain(|heading| heading.level < level);
            self.paragraph = Fingerprint::default();
        }
    }

    fn subject(&self) -> Fingerprint {
        self.headings.last().map(|heading| heading.subject).unwrap_or_default()
    }

    fn scope(&self) -> Scope {
        match self.items.last() {
            Some(item) => Scope { whole: item.scope, ..Scope::default() },
            None => Scope {
                whole: self.subject().and(self.paragraph),
                is_outermost: true,
                is_in_completed: self.headings.last().is_some_and(|heading| heading.is_completed),
            },
        }
    }

    fn enter(&mut self, text: &str, node: &Node, title: Option<Fingerprint>) {
        match node.kind {
            Kind::Heading(level) => self.enter_heading(level, &text[node.body()]),
            Kind::Prose => self.paragraph = Fingerprint::of(&text[node.body()]),
            Kind::Item if node.descendant_count() > 0 => {
                let own = title.unwrap_or_else(|| Fingerprint::of(&text[node.text()]));
                self.items.push(OpenItem { end: node.span().end, scope: self.scope().whole.and(own) });
            }
            _ => {}
        }
    }

    fn enter_heading(&mut self, level: u8, name: &str) {
        let words = folded(name);
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let only_sorts = words.split(' ').all(|word| is_listed(word, SORTING_WORDS) || is_number(word));
        if !only_sorts {
            let subject = self.subject().and(Fingerprint::of(name));
            self.headings.push(OpenHeading { level, subject, is_completed: false });
            return;
        }
        let is_completed = if words.split(' ').all(is_number) {
            self.headings.last().is_some_and(|above| above.is_completed)
        } else {
            // `### Done` under `## Phase 1` is that phase's own business.
            let is_top = self.headings.iter().all(|above| above.level == 1);
            is_top && words.split(' ').any(|word| is_listed(word, COMPLETED_WORDS))
        };
        self.headings.push(OpenHeading { level, subject: self.subject(), is_completed });
    }
}
