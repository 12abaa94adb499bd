//! All that a task is known by.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::wording::Wording;
use super::{Code, Digest};

/// Fewer bytes of details than this may be boilerplate that many tasks share.
const TELLING_DETAILS: usize = 80;

/// What stands around a task. The ledger stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Surroundings {
    /// The titles of the tasks above and below it.
    pub above: Digest,
    pub below: Digest,
    /// The title of the task that it is part of.
    pub parent: Digest,
    /// The task's headings, the label above its list and all its parents. An old record of the ledger lacks them.
    pub scope: Option<Digest>,
}

/// Where a task stands in its version of a plan.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub title: Digest,
    pub around: Surroundings,
    /// How many tasks of the same title stand above it, if the plan has several.
    pub namesake: Option<usize>,
    /// The task stands by itself in a section of finished items, which does not say where it came from.
    pub is_in_completed: bool,
    /// No task follows it in its scope.
    pub is_last: bool,
}

/// Gives each of a version's tasks its neighbours and its namesakes.
pub fn link(positions: &mut [Position]) {
    let mut namesakes: FxHashMap<Digest, usize> = FxHashMap::default();
    let mut last_in_scope = FxHashMap::default();
    let mut above = Digest::NONE;
    for (index, position) in positions.iter_mut().enumerate() {
        let count = namesakes.entry(position.title).or_default();
        position.namesake = Some(*count);
        *count += 1;
        position.around.above = std::mem::replace(&mut above, position.title);
        last_in_scope.insert(position.around.scope, index);
    }
    let mut below = Digest::NONE;
    for (index, position) in positions.iter_mut().enumerate().rev() {
        position.namesake = position.namesake.filter(|_| namesakes[&position.title] > 1);
        position.around.below = std::mem::replace(&mut below, position.title);
        position.is_last = last_in_scope[&position.around.scope] == index;
    }
}

#[derive(Clone)]
pub struct Profile<'a> {
    pub title: &'a str,
    pub code: Option<Code<'a>>,
    pub position: Position,
    pub is_finished: bool,
    /// The lines below the title.
    pub details: &'a str,
    /// The task is compared without the rest of its version, as a record is, so a similar task may not be new.
    pub is_alone: bool,
    /// For a task that is alone: the scopes in which its version had other tasks of this title.
    pub scopes_of_namesakes: &'a [Digest],
    /// Most tasks keep their titles, and then neither of these is needed.
    wording: OnceCell<Box<Wording>>,
    details_digest: OnceCell<Digest>,
}

impl<'a> Profile<'a> {
    /// A positional id is no `written_id`, since it passes to another task when one is inserted.
    pub fn new(written_id: Option<&'a str>, title: &'a str, position: Position, is_finished: bool) -> Self {
        Self {
            title,
            code: Code::of(written_id, title),
            position,
            is_finished,
            details: "",
            is_alone: false,
            scopes_of_namesakes: &[],
            wording: OnceCell::new(),
            details_digest: OnceCell::new(),
        }
    }

    pub fn alone(self, scopes_of_namesakes: &'a [Digest]) -> Self {
        Self { is_alone: true, scopes_of_namesakes, ..self }
    }

    pub fn id(&self) -> Option<&'a str> {
        Some(self.code?.id)
    }

    /// The title without a code in front of it.
    pub fn words(&self) -> &'a str {
        match self.code {
            Some(code) => code.behind(self.title),
            None => self.title,
        }
    }

    pub(super) fn wording(&self) -> &Wording {
        self.wording.get_or_init(|| Box::new(Wording::of(self.words())))
    }

    pub(super) fn has_details_of(&self, other: &Self) -> bool {
        let digest = |own: &Self| *own.details_digest.get_or_init(|| Digest::of(own.details));
        self.details.len().min(other.details.len()) > TELLING_DETAILS && digest(self) == digest(other)
    }
}
