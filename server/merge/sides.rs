//! One of something for each version in a merge.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Base,
    Ours,
    Theirs,
}

impl Side {
    pub const ALL: [Side; 3] = [Side::Ours, Side::Theirs, Side::Base];
    pub const BRANCHES: [Side; 2] = [Side::Ours, Side::Theirs];

    /// The other branch.
    pub fn opposite(self) -> Side {
        if self == Side::Ours { Side::Theirs } else { Side::Ours }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sides<T> {
    pub base: T,
    pub ours: T,
    pub theirs: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { base: make(Side::Base), ours: make(Side::Ours), theirs: make(Side::Theirs) }
    }

    pub fn map<'a, U>(&'a self, mut convert: impl FnMut(&'a T) -> U) -> Sides<U> {
        Sides::from_fn(|side| convert(&self[side]))
    }
}

impl<T: PartialEq> Sides<T> {
    /// The merged value, unless the branches changed it in different ways.
    pub fn agreed(self) -> Option<T> {
        if self.ours == self.base {
            Some(self.theirs)
        } else if self.theirs == self.base || self.theirs == self.ours {
            Some(self.ours)
        } else {
            None
        }
    }

    /// The merged value of something not worth a conflict.
    pub fn agreed_or_ours(self) -> T {
        if self.ours == self.base { self.theirs } else { self.ours }
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Base => &self.base,
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Base => &mut self.base,
            Side::Ours => &mut self.ours,
            Side::Theirs => &mut self.theirs,
        }
    }
}
