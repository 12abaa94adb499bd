//! How conflict markers are written.

use super::Side;
use crate::syntax::ConflictMarker;

#[derive(Clone, Copy)]
pub struct MarkerStyle {
    /// How many signs a marker has.
    pub size: usize,
    /// The base stands between ours and theirs, as in git's `diff3` style.
    pub shows_base: bool,
}

impl Default for MarkerStyle {
    fn default() -> Self {
        Self { size: ConflictMarker::USUAL_SIZE, shows_base: false }
    }
}

impl MarkerStyle {
    /// The parts of a conflict, in their order.
    pub fn sides(self) -> &'static [Side] {
        if self.shows_base { &[Side::Ours, Side::Base, Side::Theirs] } else { &Side::BRANCHES }
    }

    /// The line above one part of a conflict.
    pub fn opener(self, side: Side) -> String {
        match side {
            Side::Ours => "<".repeat(self.size) + " ours",
            Side::Base => "|".repeat(self.size) + " base",
            Side::Theirs => "=".repeat(self.size),
        }
    }

    pub fn closer(self) -> String {
        ">".repeat(self.size) + " theirs"
    }
}
