//! The lines of git's own merge. Among repeated lines diffs differ, so this uses a port of git's.

use std::collections::VecDeque;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};

use super::{Side, Sides};
use crate::text::{Line, lines};

/// One line of a clean merge, in each version that has it.
pub type Origins<'a> = Sides<Option<Line<'a>>>;

/// `None` where git has a conflict, as it has for changes that only touch.
pub fn clean_lines<'a>(texts: Sides<&'a str>) -> Option<Vec<Origins<'a>>> {
    let lines = texts.map(|text| lines(text).collect::<Vec<Line>>());
    let mut hunks = Sides::<VecDeque<Hunk>>::default();
    for side in Side::BRANCHES {
        hunks[side] = hunks_of(&lines.base, &lines[side]);
    }
    let new_lines = |side: Side, hunk: &Hunk| lines[side][range(&hunk.after)].iter().map(|line| line.text);
    let mut merge = Merge { lines: &lines, next: Sides::default(), merged: Vec::new() };
    loop {
        let sides: &[Side] = match (hunks.ours.front(), hunks.theirs.front()) {
            (None, None) => break,
            (Some(_), None) => &[Side::Ours],
            (None, Some(_)) => &[Side::Theirs],
            (Some(ours), Some(theirs)) if ours.before.end < theirs.before.start => &[Side::Ours],
            (Some(ours), Some(theirs)) if theirs.before.end < ours.before.start => &[Side::Theirs],
            (Some(ours), Some(theirs))
                if ours.before == theirs.before
                    && new_lines(Side::Ours, ours).eq(new_lines(Side::Theirs, theirs)) =>
            {
                &Side::BRANCHES
            }
            (Some(_), Some(_)) => return None,
        };
        let hunk = hunks[sides[0]].front()?.clone();
        for &side in sides {
            hunks[side].pop_front();
        }
        let old = range(&hunk.before);
        merge.take(&Side::ALL, old.start - merge.next.base);
        merge.take(sides, hunk.after.len());
        for side in Side::ALL.into_iter().filter(|side| !sides.contains(side)) {
            merge.next[side] += old.len();
        }
    }
    merge.take(&Side::ALL, lines.base.len() - merge.next.base);
    Some(merge.merged)
}

struct Merge<'a, 'b> {
    lines: &'b Sides<Vec<Line<'a>>>,
    /// The first line of each version that has not been passed.
    next: Sides<usize>,
    merged: Vec<Origins<'a>>,
}

impl Merge<'_, '_> {
    /// Adds the next `count` lines, which are the same on all of `sides`.
    fn take(&mut self, sides: &[Side], count: usize) {
        for _ in 0..count {
            let mut origins = Origins::default();
            for &side in sides {
                origins[side] = Some(self.lines[side][self.next[side]]);
                self.next[side] += 1;
            }
            self.merged.push(origins);
        }
    }
}

fn hunks_of(old: &[Line], new: &[Line]) -> VecDeque<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().map(|line| line.text));
    input.update_after(new.iter().map(|line| line.text));
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    diff.hunks().collect()
}

fn range(lines: &Range<u32>) -> Range<usize> {
    lines.start as usize..lines.end as usize
}
