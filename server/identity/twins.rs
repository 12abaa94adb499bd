//! The tasks that both sides of conflict markers show.

use rustc_hash::FxHashSet;

use super::{Likeness, Pairing, Profile, pair};
use crate::text::ListIndex;

/// A task of one side's version of a file in conflict.
pub struct MarkedTask<'a, I> {
    pub task: I,
    pub profile: Profile<'a>,
    pub is_in_conflict: bool,
}

pub struct Twins<I> {
    pub ours: I,
    pub theirs: I,
    /// False where they may also be two tasks, or the finished one may lack words of the open one.
    pub are_sure: bool,
}

/// Which tasks of a side take part in a search.
#[derive(Clone, Copy)]
enum Among {
    InConflict,
    Open,
    /// Git may have merged half of a move by itself, so those in Completed count outside the conflicts too.
    Finished,
}

struct Side<'a, I> {
    tasks: Vec<MarkedTask<'a, I>>,
    paired: FxHashSet<usize>,
}

/// Neither side is the earlier one, but work goes from open to finished, so each is tried as the earlier.
pub fn twins<'a, I: ListIndex>(
    ours: Vec<MarkedTask<'a, I>>,
    theirs: Vec<MarkedTask<'a, I>>,
) -> Vec<Twins<I>> {
    let [mut ours, mut theirs] = [ours, theirs].map(|tasks| Side { tasks, paired: FxHashSet::default() });
    let mut twins = search(&mut ours, &mut theirs, [Among::InConflict; 2], Likeness::Same);
    twins.extend(search(&mut ours, &mut theirs, [Among::Open, Among::Finished], Likeness::Reworded));
    for twin in search(&mut theirs, &mut ours, [Among::Open, Among::Finished], Likeness::Reworded) {
        twins.push(Twins { ours: twin.theirs, theirs: twin.ours, ..twin });
    }
    twins.extend(search(&mut ours, &mut theirs, [Among::InConflict; 2], Likeness::Unsure));
    twins
}

fn search<I: ListIndex>(
    old: &mut Side<I>,
    new: &mut Side<I>,
    among: [Among; 2],
    least: Likeness,
) -> Vec<Twins<I>> {
    let (old_places, old_profiles) = old.free(among[0]);
    let (new_places, new_profiles) = new.free(among[1]);
    let pairing: Pairing<I> = pair(&old_profiles, &new_profiles);
    let mut twins = Vec::new();
    for (candidate, old_place) in pairing.successors.keys().zip(old_places) {
        let Some(successor) = pairing.successor(candidate, least) else { continue };
        let new_place = new_places[successor.position()];
        old.paired.insert(old_place);
        new.paired.insert(new_place);
        let are_sure = least > Likeness::Unsure;
        twins.push(Twins { ours: old.tasks[old_place].task, theirs: new.tasks[new_place].task, are_sure });
    }
    twins
}

impl<'a, I> Side<'a, I> {
    /// The tasks that have no twin yet, by their places in the side and by their profiles.
    fn free(&self, among: Among) -> (Vec<usize>, Vec<Profile<'a>>) {
        let (mut places, mut profiles) = (Vec::new(), Vec::new());
        for (place, MarkedTask { profile, is_in_conflict, .. }) in self.tasks.iter().enumerate() {
            let takes_part = match among {
                Among::InConflict => *is_in_conflict,
                Among::Open => *is_in_conflict && !profile.is_finished,
                Among::Finished => {
                    profile.is_finished && (*is_in_conflict || profile.position.is_in_completed)
                }
            };
            if takes_part && !self.paired.contains(&place) {
                places.push(place);
                profiles.push(profile.clone());
            }
        }
        (places, profiles)
    }
}
