//! The verdict on two tasks.

use rustc_hash::FxHashSet;

use super::digest::are_equal;
use super::wording::{Overlap, Rewording};
use super::{Digest, Profile, is_routine, words};

const PERCENT_OF_ANY_WORD: usize = 1;
const PERCENT_BETWEEN_SAME_NEIGHBOURS: usize = 25;
const PERCENT_WITH_ID_OR_NEIGHBOUR: usize = 35;
const PERCENT_BY_WORDS_ALONE: usize = 50;

/// Sorts the surest last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    #[default]
    Different,
    /// One may have become the other, or may have been replaced by it.
    Unsure,
    Reworded,
    /// The task kept its words, though perhaps not its id or its place.
    Same,
}

/// Judges two tasks by themselves. [`pair`](super::pair) also weighs what became of those around them.
pub fn likeness(old: &Profile, new: &Profile) -> Likeness {
    Judge::default().verdict(old, new).likeness
}

/// Sorts the best last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verdict {
    pub likeness: Likeness,
    /// The score chooses among candidates of one likeness.
    score: usize,
}

/// What is known of two versions so far.
#[derive(Default)]
pub struct Judge {
    /// Old titles and scopes, each with one that it became.
    successions: FxHashSet<(Digest, Digest)>,
    old_titles: FxHashSet<Digest>,
    /// The titles that several new tasks have.
    pub repeated_titles: FxHashSet<Digest>,
}

/// What speaks for one task, apart from the words.
struct Signs {
    has_same_id: bool,
    has_same_scope: bool,
    /// How many of the two tasks around it are the same.
    neighbours: usize,
    /// The task kept a neighbour, or stayed the first or the last of the plan.
    is_beside: bool,
    /// What stands above the task and below it is as it was.
    is_between: bool,
}

impl Signs {
    /// Whether the id or the place speaks for one task.
    fn is_anchored(&self) -> bool {
        self.has_same_id || self.is_beside
    }
}

impl Judge {
    pub fn of(old: &[Profile], new: &[Profile]) -> Self {
        let repeated = new.iter().filter(|task| task.position.namesake.is_some());
        Self {
            successions: FxHashSet::default(),
            old_titles: old.iter().map(|task| task.position.title).collect(),
            repeated_titles: repeated.map(|task| task.position.title).collect(),
        }
    }

    pub fn learn(&mut self, old: &Profile, new: &Profile) {
        let (before, after) = (old.position, new.position);
        if before.title != after.title {
            self.successions.insert((before.title, after.title));
        }
        // A task that is sure to be the same shows what its heading is called now.
        if let (Some(old_scope), Some(new_scope)) = (before.around.scope, after.around.scope)
            && old_scope != new_scope
        {
            self.successions.insert((old_scope, new_scope));
        }
    }

    pub fn verdict(&self, old: &Profile, new: &Profile) -> Verdict {
        let signs = self.signs(old, new);
        let is_equal = old.position.title == new.position.title && are_equal(old.title, new.title);
        let (likeness, percent) = if is_equal && has_other_date(old, new) {
            (of_namesakes(old, new, &signs).min(Likeness::Unsure), 100)
        } else if is_equal {
            (of_namesakes(old, new, &signs), 100)
        } else {
            let overlap = old.wording().overlap(new.wording());
            let likeness = of_changed_title(old, new, &signs, &overlap);
            (likeness.min(self.highest(old, new, &overlap)), overlap.percent)
        };
        // The scope outweighs one neighbour, and an id, which a renumbering shifts, does not outweigh two.
        let mut score = percent + 20 * signs.neighbours;
        for (holds, points) in [
            (signs.has_same_scope, 45),
            (signs.has_same_id, 30),
            (signs.is_between, 10),
            (old.is_finished == new.is_finished, 2),
            (old.position.namesake == new.position.namesake, 1),
        ] {
            score += points * usize::from(holds);
        }
        Verdict { likeness, score }
    }

    fn became(&self, old: Digest, new: Digest) -> bool {
        old == new || self.successions.contains(&(old, new))
    }

    fn signs(&self, old: &Profile, new: &Profile) -> Signs {
        let (before, after) = (old.position.around, new.position.around);
        let has_same_scope = match (before.scope, after.scope) {
            (Some(old_scope), Some(new_scope)) => {
                self.became(old_scope, new_scope) || self.successions.contains(&(before.parent, after.parent))
            }
            _ => true,
        };
        let (mut sides, mut neighbours) = (0, 0);
        for (old_neighbour, new_neighbour) in [(before.above, after.above), (before.below, after.below)] {
            // A step that every section has does not show which section this is.
            let is_anywhere = !has_same_scope && self.repeated_titles.contains(&new_neighbour);
            if self.became(old_neighbour, new_neighbour) && !is_anywhere {
                sides += 1;
                neighbours += usize::from(old_neighbour != Digest::NONE);
            }
        }
        Signs {
            has_same_id: old.id().is_some() && old.id() == new.id(),
            has_same_scope,
            neighbours,
            is_beside: neighbours > 0 || (sides > 0 && has_same_scope),
            is_between: neighbours > 0 && sides == 2,
        }
    }

    /// The best verdict that a task with another title can get.
    fn highest(&self, old: &Profile, new: &Profile, overlap: &Overlap) -> Likeness {
        let (around, title) = (old.position.around, new.position.title);
        if [around.above, around.below, around.parent].contains(&title) {
            return Likeness::Different;
        }
        let is_copy_of_another = self.old_titles.contains(&title);
        let has_doubtful_id = match (old.code, new.code) {
            (Some(one), Some(other)) if one.id != other.id => {
                let kept_words = matches!(overlap.rewording, Rewording::None | Rewording::Remarked);
                !(one.is_set_off && other.is_set_off && kept_words)
            }
            _ => false,
        };
        if is_copy_of_another || has_doubtful_id { Likeness::Unsure } else { Likeness::Same }
    }
}

/// What looks like a stamp is part of an open task's title, as in `Send the report (2026-04-01)`.
fn has_other_date(old: &Profile, new: &Profile) -> bool {
    let (old_stamp, new_stamp) = (words::stamp(old.title), words::stamp(new.title));
    !(old.is_finished && new.is_finished)
        && old_stamp.is_some()
        && new_stamp.is_some()
        && old_stamp != new_stamp
}

/// The same words under another heading or parent may be other work.
fn of_namesakes(old: &Profile, new: &Profile, signs: &Signs) -> Likeness {
    let (before, after) = (old.position, new.position);
    let has_moved_to_completed = after.is_in_completed && before.around.parent == Digest::NONE;
    let has_left_completed = before.is_in_completed && !after.is_in_completed;
    if has_moved_to_completed || (signs.has_same_scope && !has_left_completed) {
        return Likeness::Same;
    }
    if after.around.scope.is_some_and(|scope| old.scopes_of_namesakes.contains(&scope)) {
        return Likeness::Different;
    }
    // Bare numbers start again in each phase.
    let has_telling_id = old.code.is_some_and(|code| !code.letters.is_empty()) && !is_routine(old.title);
    if signs.is_between || (signs.has_same_id && (signs.neighbours > 0 || has_telling_id)) {
        return Likeness::Same;
    }
    let has_other_parent = before.around.parent != Digest::NONE
        && after.around.parent != Digest::NONE
        && before.around.parent != after.around.parent;
    let is_repeated = before.namesake.is_some() || after.namesake.is_some();
    if is_repeated || has_other_parent || is_routine(old.title) { Likeness::Unsure } else { Likeness::Same }
}

fn of_changed_title(old: &Profile, new: &Profile, signs: &Signs, overlap: &Overlap) -> Likeness {
    let is_newly_finished = new.is_finished && !old.is_finished;
    let is_anchored = signs.is_anchored();
    let says_the_same = match overlap.rewording {
        Rewording::None if is_anchored => return Likeness::Same,
        Rewording::None | Rewording::Remarked | Rewording::Retold => true,
        // A tick for fewer words may be one for a part of the work.
        Rewording::Unremarked | Rewording::Shortened => !is_newly_finished && (is_anchored || !old.is_alone),
        Rewording::Replaced => false,
    };
    let is_remark = matches!(overlap.rewording, Rewording::Remarked | Rewording::Unremarked);
    let is_follow_up = old.is_finished && !new.is_finished;
    let shares_one_word = overlap.shared_words < 2 && !is_remark && !new.is_finished;
    if !is_anchored && (is_follow_up || shares_one_word) {
        return Likeness::Different;
    }
    if says_the_same {
        let is_close = is_remark || overlap.percent >= PERCENT_BY_WORDS_ALONE;
        if signs.has_same_id || signs.is_between || (is_close && (signs.is_beside || !old.is_alone)) {
            return Likeness::Reworded;
        }
        if is_close || signs.is_beside || !old.is_alone {
            return Likeness::Unsure;
        }
    }
    match percent_that_raises_doubt(old, new, signs, overlap) {
        Some(enough) if overlap.percent >= enough => Likeness::Unsure,
        _ => Likeness::Different,
    }
}

/// The more the id and the place suggest one task, the fewer words the two titles need to share.
fn percent_that_raises_doubt(
    old: &Profile,
    new: &Profile,
    signs: &Signs,
    overlap: &Overlap,
) -> Option<usize> {
    // The id of a list's last task passes to the next one that is added.
    let is_in_its_slot = signs.has_same_id && signs.is_between && !new.position.is_last;
    // A new title that arrives ticked may be other work passed off as this task, unless a record is compared.
    let is_passed_off = new.is_finished && !old.is_finished && !old.is_alone;
    if (is_in_its_slot && !is_passed_off) || (signs.is_anchored() && old.has_details_of(new)) {
        return Some(0);
    }
    let has_id_and_place = signs.has_same_id && (signs.neighbours > 0 || new.position.is_in_completed);
    if has_id_and_place || (signs.is_anchored() && overlap.has_same_start) {
        return Some(PERCENT_OF_ANY_WORD);
    }
    if signs.is_between {
        return Some(PERCENT_BETWEEN_SAME_NEIGHBOURS);
    }
    if signs.is_anchored() {
        return Some(PERCENT_WITH_ID_OR_NEIGHBOUR);
    }
    if old.is_alone { None } else { Some(PERCENT_BY_WORDS_ALONE) }
}
