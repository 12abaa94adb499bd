//! Whether an open task is a copy of a finished one that has its title or its id.

use typed_index_collections::TiVec;

use super::is_done;
use super::scope::{self, Scope};
use super::wording::{self, Code, Fingerprint, Likeness};
use crate::model::{Cx, TaskIndex};
use crate::text::Span;

pub struct Judge<'a> {
    cx: &'a Cx<'a>,
    titles: TiVec<TaskIndex, Fingerprint>,
    scopes: TiVec<TaskIndex, Scope>,
}

impl<'a> Judge<'a> {
    pub fn new(cx: &'a Cx<'a>, titles: TiVec<TaskIndex, Fingerprint>) -> Self {
        Self { cx, scopes: scope::of_tasks(cx, &titles), titles }
    }

    pub fn original_among(&self, group: &[TaskIndex], open: TaskIndex) -> Option<TaskIndex> {
        for &other in group {
            if is_done(self.cx.task(other)) {
                let pair = self.pair(open, other);
                if pair.is_copy_by_id() || pair.is_copy_by_title() {
                    return Some(other);
                }
            }
        }
        None
    }

    fn pair(&self, open: TaskIndex, done: TaskIndex) -> Pair<'a> {
        let open_item = Item::of(self.cx, open);
        let done_item = Item::of(self.cx, done);
        let may_be_same = self.titles[open] == self.titles[done];
        Pair {
            has_same_title: may_be_same && wording::is_same(open_item.title, done_item.title),
            is_routine: wording::is_routine(open_item.title),
            shares_scope: self.scopes[open].whole == self.scopes[done].whole,
            may_have_moved: self.scopes[done].is_in_completed && self.scopes[open].is_outermost,
            open: open_item,
            done: done_item,
        }
    }
}

struct Item<'a> {
    title: &'a str,
    code: Option<Code<'a>>,
    span: Span,
}

impl<'a> Item<'a> {
    fn of(cx: &Cx<'a>, index: TaskIndex) -> Self {
        let task = cx.task(index);
        Self { title: cx.raw_title(index), code: Code::of(cx.text, task), span: task.span }
    }

    fn id(&self) -> Option<&'a str> {
        Some(self.code.as_ref()?.id)
    }
}

struct Pair<'a> {
    open: Item<'a>,
    done: Item<'a>,
    has_same_title: bool,
    /// Plans repeat a step like the open one on purpose.
    is_routine: bool,
    shares_scope: bool,
    /// The finished one stands in Completed, and the open one is no part of another task.
    may_have_moved: bool,
}

impl Pair<'_> {
    fn is_copy_by_id(&self) -> bool {
        let Some(code) = &self.open.code else { return false };
        if self.done.id() != Some(code.id) {
            return false;
        }
        if self.has_same_title && self.shares_scope {
            return true;
        }
        // Bare numbers start again in each phase, and even within one.
        if code.is_plain_number() {
            return false;
        }
        let is_distinctive = !code.letters.is_empty() && !self.is_routine;
        match wording::likeness(code.behind(self.open.title), code.behind(self.done.title)) {
            Likeness::Contained => self.shares_scope || is_distinctive,
            Likeness::Reworded => self.shares_scope || (self.may_have_moved && is_distinctive),
            Likeness::Unlike => false,
        }
    }

    fn is_copy_by_title(&self) -> bool {
        let Self { open, done, .. } = self;
        if !self.has_same_title {
            return false;
        }
        let has_same_id = open.id() == done.id();
        if self.is_routine {
            let are_neighbours = open.span.end == done.span.start || done.span.end == open.span.start;
            return self.shares_scope && has_same_id && are_neighbours;
        }
        // Tasks with plain numbers are a plan's phases, and may end alike.
        if !has_same_id && open.code.as_ref().is_some_and(Code::is_plain_number) {
            return false;
        }
        // In Completed, nothing but its title tells an item from a namesake of another phase.
        self.shares_scope || (self.may_have_moved && wording::is_specific(open.title))
    }
}
