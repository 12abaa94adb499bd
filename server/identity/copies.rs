//! Whether an open task only repeats a finished one.

use super::{Digest, Likeness, Profile, Surroundings, is_routine, keeps_every_word, likeness, words};

const FEWEST_SPECIFIC_WORDS: usize = 3;

/// Two tasks that stand side by side are mostly two pieces of work, so being alike is not enough.
pub fn is_copy(open: Profile, done: Profile) -> bool {
    let Surroundings { above, below, .. } = open.position.around;
    let are_neighbours = [above, below].contains(&done.position.title) && !done.position.is_in_completed;
    let (open, done) = (without_neighbours(open), without_neighbours(done));
    let likeness = likeness(&open, &done);
    if likeness < Likeness::Reworded {
        return false;
    }
    let has_same_id = open.id() == done.id();
    let shares_scope = open.position.around.scope == done.position.around.scope;
    let may_have_moved = done.position.is_in_completed && open.position.around.parent == Digest::NONE;
    let is_routine = is_routine(open.title);
    // Bare numbers start again in each phase, and even within one.
    let is_numbered = open.code.is_some_and(|code| code.is_plain_number());
    if has_same_id && let Some(code) = open.code {
        let says_all = keeps_every_word(open.words(), done.words());
        let is_telling = !code.letters.is_empty() && !is_routine && (may_have_moved || says_all);
        if is_telling || (shares_scope && (!is_numbered || likeness == Likeness::Same)) {
            return true;
        }
    }
    if open.position.title != done.position.title || (is_numbered && !has_same_id) {
        return false;
    }
    if is_routine {
        return shares_scope && has_same_id && are_neighbours;
    }
    // In Completed, nothing but its title tells an item from a namesake of another phase.
    shares_scope || (may_have_moved && words::count(open.title) >= FEWEST_SPECIFIC_WORDS)
}

/// A copy does not stand where its original does.
fn without_neighbours(mut profile: Profile) -> Profile {
    (profile.position.around.above, profile.position.around.below) = (Digest::NONE, Digest::NONE);
    profile
}
