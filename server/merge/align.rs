//! Which row of a branch each row of the base became. The surest signs go first, and each pass is linear.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiVec, ti_vec};

use super::row::{Row, RowIndex, Shape};
use super::version::Version;
use crate::identity::{Pairing, shared_percent};
use crate::model::TaskIndex;
use crate::text::ListIndex;

/// How many new lines at its place a reworded line is compared with.
const REACH: usize = 8;
const LEAST_SHARED_PERCENT: usize = 50;
/// A shorter line, such as `None yet.`, is replaced and not reworded.
const SENTENCE_WORDS: usize = 4;

/// What tells a row from others. An empty key tells nothing.
type Key = fn(&Version, &Row) -> String;

/// For each row of `new`, the row of `old` that it was. `tasks` alone decides that for two tasks.
pub fn origins(
    old: &Version,
    new: &Version,
    tasks: &Pairing<TaskIndex>,
) -> TiVec<RowIndex, Option<RowIndex>> {
    let mut alignment = Alignment {
        old,
        new,
        tasks,
        successors: ti_vec![None; old.rows.len()],
        origins: ti_vec![None; new.rows.len()],
    };
    alignment.pair(RowIndex::first(), RowIndex::first());
    for key in [text, name, label] {
        alignment.pair_headings(key);
    }
    alignment.pair_tasks();
    alignment.pair_sections_by_content();
    alignment.pair_text_across_sections();
    for parent in old.rows.keys() {
        alignment.pair_reworded_children(parent);
    }
    alignment.origins
}

struct Alignment<'a> {
    old: &'a Version<'a>,
    new: &'a Version<'a>,
    tasks: &'a Pairing<TaskIndex>,
    successors: TiVec<RowIndex, Option<RowIndex>>,
    origins: TiVec<RowIndex, Option<RowIndex>>,
}

/// The unpaired rows that have one key.
#[derive(Default)]
struct Namesakes {
    old: Vec<RowIndex>,
    new: VecDeque<RowIndex>,
}

impl Alignment<'_> {
    fn can_pair(&self, old: RowIndex, new: RowIndex) -> bool {
        let (before, after) = (&self.old.rows[old], &self.new.rows[new]);
        let is_alike = before.shape == after.shape || (before.is_heading() && after.is_heading());
        let is_other_task = match (before.task, after.task) {
            (Some(task), Some(_)) => self.tasks.successors[task] != after.task,
            (Some(task), None) => self.tasks.successors[task].is_some(),
            (None, Some(task)) => self.tasks.predecessors[task].is_some(),
            (None, None) => false,
        };
        let is_now_completed = before.is_section()
            && before.name != after.name
            && self.new.holds_filed_tasks(new)
            && !self.old.holds_filed_tasks(old);
        is_alike
            && !is_other_task
            && !is_now_completed
            && self.successors[old].is_none()
            && self.origins[new].is_none()
    }

    /// Pairs two free rows, and then those of their children that kept their words.
    fn pair(&mut self, old: RowIndex, new: RowIndex) {
        if !self.can_pair(old, new) {
            return;
        }
        self.successors[old] = Some(new);
        self.origins[new] = Some(old);
        let (before, after) = (&self.old.rows[old].children, &self.new.rows[new].children);
        if before.is_empty() || after.is_empty() {
            return;
        }
        self.pair_unique(before, after, name);
        self.pair_unique(before, after, text);
        self.pair_neighbours(before, after);
        for key in [text, name] {
            for namesakes in self.namesakes(before, after, key) {
                for (old, new) in namesakes.old.into_iter().zip(namesakes.new) {
                    self.pair(old, new);
                }
            }
        }
    }

    /// In the order of their first old rows.
    fn namesakes(&self, old: &[RowIndex], new: &[RowIndex], key_of: Key) -> Vec<Namesakes> {
        let mut groups: Vec<Namesakes> = Vec::new();
        let mut positions = FxHashMap::default();
        for &row in old.iter().filter(|&&row| self.successors[row].is_none()) {
            let key = key_of(self.old, &self.old.rows[row]);
            if key.is_empty() {
                continue;
            }
            let position = *positions.entry(key).or_insert(groups.len());
            if position == groups.len() {
                groups.push(Namesakes::default());
            }
            groups[position].old.push(row);
        }
        for &row in new.iter().filter(|&&row| self.origins[row].is_none()) {
            if let Some(&position) = positions.get(&key_of(self.new, &self.new.rows[row])) {
                groups[position].new.push_back(row);
            }
        }
        groups
    }

    fn pair_unique(&mut self, old: &[RowIndex], new: &[RowIndex], key: Key) {
        for namesakes in self.namesakes(old, new, key) {
            if namesakes.old.len() == 1 && namesakes.new.len() == 1 {
                self.pair(namesakes.old[0], namesakes.new[0]);
            }
        }
    }

    /// A repeated line, such as a ruler, is known by the line above it or below it.
    fn pair_neighbours(&mut self, old: &[RowIndex], new: &[RowIndex]) {
        let mut place = 0;
        for &row in old {
            if let Some(&candidate) = new.get(place) {
                self.pair_if_same(row, candidate);
            }
            if let Some(successor) = self.successors[row] {
                place = self.new.rows[successor].place + 1;
            }
        }
        let mut place = new.len();
        for &row in old.iter().rev() {
            if let Some(&candidate) = new[..place.min(new.len())].last() {
                self.pair_if_same(row, candidate);
            }
            if let Some(successor) = self.successors[row] {
                place = self.new.rows[successor].place;
            }
        }
    }

    fn pair_if_same(&mut self, old: RowIndex, new: RowIndex) {
        let (before, after) = (&self.old.rows[old], &self.new.rows[new]);
        if before.line.text == after.line.text || (!before.name.is_empty() && before.name == after.name) {
            self.pair(old, new);
        }
    }

    /// Pairs headings across the whole file. Of several new rows, the first is taken.
    fn pair_headings(&mut self, key: Key) {
        let [old, new] = [self.old, self.new].map(|version| {
            let can_move = |&row: &RowIndex| version.rows[row].is_heading();
            version.rows.keys().filter(can_move).collect::<Vec<RowIndex>>()
        });
        for namesakes in self.namesakes(&old, &new, key) {
            for (old, new) in namesakes.old.into_iter().zip(namesakes.new) {
                self.pair(old, new);
            }
        }
    }

    fn pair_tasks(&mut self) {
        for (task, &successor) in self.tasks.successors.iter_enumerated() {
            let Some(successor) = successor else { continue };
            let (old, new) = (self.old.row_of_task[task], self.new.row_of_task[successor]);
            // The parts of a removed task are not those of a new one, however alike they are.
            let (old_parent, new_parent) = (self.old.rows[old].parent, self.new.rows[new].parent);
            let is_removed =
                self.old.rows[old_parent].task.is_some() && self.successors[old_parent].is_none();
            let is_new = self.new.rows[new_parent].task.is_some() && self.origins[new_parent].is_none();
            if !(is_removed && is_new) {
                self.pair(old, new);
            }
        }
    }

    /// A new heading over the tasks of one that is gone is that one, renamed.
    fn pair_sections_by_content(&mut self) {
        for old in self.old.rows.keys().rev() {
            let Some(new) = self.successors[old] else { continue };
            let (before, after) = (self.old.rows[old].parent, self.new.rows[new].parent);
            let kept_state = self.old.rows[old].is_finished() == self.new.rows[new].is_finished();
            if kept_state && self.old.rows[before].is_section() && self.new.rows[after].is_section() {
                self.pair(before, after);
            }
        }
    }

    /// A new heading takes the text below it, such as a footer, into its section.
    fn pair_text_across_sections(&mut self) {
        let [old, new] = [self.old, self.new].map(section_lines);
        self.pair_unique(&old, &new, telling_text);
        for pair in old.windows(2).rev() {
            if let Some(below) = self.successors[pair[1]]
                && let Some(above) = self.new.sibling_above(below)
                && self.old.sibling_above(pair[1]) == Some(pair[0])
            {
                self.pair_if_same(pair[0], above);
            }
        }
    }

    fn pair_reworded_children(&mut self, parent: RowIndex) {
        let Some(successor) = self.successors[parent] else { return };
        let (old, new) = (&self.old.rows[parent].children, &self.new.rows[successor].children);
        self.pair_unique(old, new, label);
        let mut place = 0;
        for (position, &row) in old.iter().enumerate() {
            if self.successors[row].is_none() {
                let next_kept = old.get(position + 1).map(|&next| self.successors[next]);
                let is_alone = next_kept == new.get(place + 1).map(|&next| Some(next));
                if let Some(best) = self.most_alike(row, &new[place..], is_alone) {
                    self.pair(row, best);
                }
            }
            if let Some(now) = self.successors[row]
                && self.new.rows[now].parent == successor
            {
                place = self.new.rows[now].place + 1;
            }
        }
    }

    /// `is_alone` where just one line went and one came, between two that stayed.
    fn most_alike(&self, old: RowIndex, following: &[RowIndex], is_alone: bool) -> Option<RowIndex> {
        let before = &self.old.rows[old];
        let is_sentence = before.shape == Shape::Text && before.name.split(' ').count() >= SENTENCE_WORDS;
        if is_alone && (is_sentence || before.is_section()) {
            return following.first().copied();
        }
        let mut best = None;
        let mut enough = LEAST_SHARED_PERCENT;
        for &new in following.iter().take(REACH).take_while(|&&new| self.origins[new].is_none()) {
            let after = &self.new.rows[new];
            if !self.can_pair(old, new) {
                continue;
            }
            let shared = shared_percent(&before.name, &after.name);
            if shared >= enough {
                best = Some(new);
                enough = shared + 1;
            }
        }
        best
    }
}

/// The rows that stand directly in a section.
fn section_lines(version: &Version) -> Vec<RowIndex> {
    version.rows.keys().filter(|&row| version.rows[version.rows[row].parent].is_section()).collect()
}

/// A ruler or the first line of a fence is the same everywhere.
fn telling_text(version: &Version, row: &Row) -> String {
    match row.shape {
        Shape::Block => version.cx.text[row.line.start..row.end].to_owned(),
        _ if row.name.is_empty() => String::new(),
        _ => text(version, row),
    }
}

fn text(_: &Version, row: &Row) -> String {
    row.line.text.to_owned()
}

fn name(_: &Version, row: &Row) -> String {
    row.name.clone()
}

fn label(_: &Version, row: &Row) -> String {
    row.label.clone()
}
