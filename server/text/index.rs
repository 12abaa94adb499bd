//! Positions in a list, each kind with a type of its own so that one can't be taken for another.

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl From<usize> for $name {
            fn from(position: usize) -> Self {
                // A file has at most 16 MiB, and so fewer than 2³² of anything.
                Self(position as u32)
            }
        }

        impl From<$name> for usize {
            fn from(index: $name) -> Self {
                index.0 as usize
            }
        }

        impl $crate::text::ListIndex for $name {}
    };
}
pub(crate) use index_type;

pub trait ListIndex: Copy + From<usize> + Into<usize> {
    fn first() -> Self {
        Self::from(0)
    }

    /// Positions count from 0.
    fn position(self) -> usize {
        self.into()
    }

    /// The index `count` places further on.
    fn plus(self, count: usize) -> Self {
        Self::from(self.position() + count)
    }

    fn previous(self) -> Option<Self> {
        self.position().checked_sub(1).map(Self::from)
    }
}

/// Each index of `range`, in order.
pub fn indices<I: ListIndex>(range: std::ops::Range<I>) -> impl DoubleEndedIterator<Item = I> + Clone {
    (range.start.position()..range.end.position()).map(I::from)
}
