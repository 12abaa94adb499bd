//! Values that are computed from a document and kept with it, so that a keystroke in one file re-reads no other.

use std::any::{Any, TypeId};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Document;

/// A value that depends on nothing but a text. A type has one such computation, so the type is its key.
pub trait Derived: Any + Send + Sync + Sized {
    fn derive(doc: &Document) -> Self;

    /// Makes the value of an earlier text equal to what [`Self::derive`] gives for `doc`.
    fn update(&mut self, doc: &Document, _untouched: Untouched) {
        *self = Self::derive(doc);
    }
}

/// What some edits have left as it was, although it may have moved.
#[derive(Clone, Copy)]
pub struct Untouched {
    pub(super) bytes: Ends,
    /// These are whole top-level blocks, with their text.
    pub(super) nodes: Ends,
}

/// How many elements at the start of a list, and how many at its end.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    pub head: usize,
    pub tail: usize,
}

impl Ends {
    pub fn around(middle: Range<usize>, length: usize) -> Self {
        Self { head: middle.start, tail: length - middle.end }
    }

    /// What lies between the ends of a list of this length.
    pub fn middle(self, length: usize) -> Range<usize> {
        self.head..length - self.tail
    }

    fn shared_with(self, other: Self) -> Self {
        Self { head: self.head.min(other.head), tail: self.tail.min(other.tail) }
    }
}

/// A value is updated only when it is next asked for, so a burst of edits costs one update.
#[derive(Default)]
pub(super) struct DerivedValues(Mutex<FxHashMap<TypeId, Kept>>);

struct Kept {
    value: Arc<dyn Any + Send + Sync>,
    /// `None` while the value is current.
    untouched: Option<Untouched>,
}

impl DerivedValues {
    pub fn get<T: Derived>(&self, doc: &Document) -> Arc<T> {
        let key = TypeId::of::<T>();
        let mut values = self.lock();
        if let Some(Kept { value, untouched: None }) = values.get(&key)
            && let Ok(current) = value.clone().downcast()
        {
            return current;
        }
        let outdated = values.remove(&key);
        // One value may be derived from another.
        drop(values);
        let value = Arc::new(outdated.and_then(|kept| kept.updated(doc)).unwrap_or_else(|| T::derive(doc)));
        self.lock().insert(key, Kept { value: value.clone(), untouched: None });
        value
    }

    pub fn note_edit(&mut self, by_edit: Untouched) {
        for kept in self.lock().values_mut() {
            let so_far = kept.untouched.unwrap_or(by_edit);
            kept.untouched = Some(Untouched {
                bytes: so_far.bytes.shared_with(by_edit.bytes),
                nodes: so_far.nodes.shared_with(by_edit.nodes),
            });
        }
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<TypeId, Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Kept {
    /// `None` if somebody still holds the old value.
    fn updated<T: Derived>(self, doc: &Document) -> Option<T> {
        let mut value: T = Arc::into_inner(self.value.downcast().ok()?)?;
        value.update(doc, self.untouched?);
        Some(value)
    }
}
