//! Ids in dependencies and counts in text stand as blanks while lines are merged, and are filled in last.
//! So a dependency keeps its task, however both branches shifted that task's id.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::counters::Tally;
use super::units::{UnitIndex, Units};
use super::{Side, Sides};
use crate::model::{Dependency, Task};
use crate::text::{ListIndex, Span};

/// A noncharacter, which Unicode keeps for such use. A blank is a word between two of them.
pub const FENCE: char = '\u{fdd0}';
const ID: &str = "id";
const COUNT: &str = "count";

pub enum Blank {
    /// The id of a task.
    Id(UnitIndex),
    Count(Tally),
}

#[derive(Default)]
pub struct Blanks {
    /// Where each version names a task, in the order of the text.
    references: Sides<Vec<Reference>>,
    tallies: Vec<Tally>,
    /// The tasks that one branch has begun to name, while the other removed them and gave their ids to others.
    named_in_vain: FxHashSet<UnitIndex>,
    /// False where the text itself holds a [`FENCE`].
    are_usable: bool,
}

struct Reference {
    span: Span,
    task: UnitIndex,
}

impl Blanks {
    pub fn of(units: &Units) -> Self {
        if units.has_folded_conflicts {
            return Self::default();
        }
        let references = Sides::from_fn(|side| references(units, side));
        Self {
            named_in_vain: named_in_vain(units, &references),
            references,
            tallies: Vec::new(),
            are_usable: true,
        }
    }

    pub fn is_named_in_vain(&self, task: UnitIndex) -> bool {
        self.named_in_vain.contains(&task)
    }

    /// A span of one version, with a blank for each id in it.
    pub fn text_of(&self, units: &Units, side: Side, span: Span) -> String {
        let source = units.versions[side].cx.text;
        let references = &self.references[side];
        let first = references.partition_point(|reference| reference.span.start < span.start);
        let mut text = String::new();
        let mut copied = span.start;
        for reference in references[first..].iter().take_while(|reference| reference.span.end <= span.end) {
            text += &source[copied..reference.span.start];
            text += &format!("{FENCE}{ID}{}{FENCE}", reference.task.position());
            copied = reference.span.end;
        }
        text + &source[copied..span.end]
    }

    pub fn add_count(&mut self, tally: Tally) -> Option<String> {
        if !self.are_usable {
            return None;
        }
        self.tallies.push(tally);
        Some(format!("{FENCE}{COUNT}{}{FENCE}", self.tallies.len() - 1))
    }

    pub fn fill(&self, text: &mut String, value_of: impl Fn(Blank) -> String) {
        if !self.are_usable || !text.contains(FENCE) {
            return;
        }
        let mut filled = String::new();
        for (position, piece) in text.split(FENCE).enumerate() {
            match self.read(piece) {
                Some(blank) if position % 2 == 1 => filled += &value_of(blank),
                _ => filled += piece,
            }
        }
        *text = filled;
    }

    fn read(&self, word: &str) -> Option<Blank> {
        if let Some(position) = word.strip_prefix(ID) {
            return Some(Blank::Id(UnitIndex::from(position.parse::<usize>().ok()?)));
        }
        let position: usize = word.strip_prefix(COUNT)?.parse().ok()?;
        Some(Blank::Count(*self.tallies.get(position)?))
    }
}

fn references(units: &Units, side: Side) -> Vec<Reference> {
    let cx = &units.versions[side].cx;
    let mut spans: Vec<Span> = cx.plan.dependencies.iter().flat_map(Dependency::written_ids).collect();
    spans.extend(cx.behaviour.id_mentions(cx));
    let own_ids: FxHashSet<Span> = cx.plan.tasks.iter().filter_map(|task| task.id_span).collect();
    spans.retain(|span| !own_ids.contains(span));
    spans.sort_unstable();
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    let holders = Sides::from_fn(|side| holders(units, side));
    let mut references = Vec::new();
    for span in spans {
        let row = units.versions[side].row_at(span.start);
        let line = units.row(units.of_row[side][row], Side::Base).map(|row| row.line.text);
        // A line that a branch left alone still means the same task, even if that branch shifted positional ids.
        let is_untouched = line == Some(units.versions[side].rows[row].line.text);
        let task = match holders.base.get(&cx.text[span]) {
            Some(holder) if is_untouched && !has_new_written_id(units, holder, side) => holder.task,
            None if is_untouched => continue,
            _ => match holders[side].get(&cx.text[span]) {
                Some(holder) => holder.task,
                None => continue,
            },
        };
        references.push(Reference { span, task });
    }
    references
}

fn named_in_vain(units: &Units, references: &Sides<Vec<Reference>>) -> FxHashSet<UnitIndex> {
    let mut named = FxHashSet::default();
    for side in Side::BRANCHES {
        let is_removed = |task: UnitIndex| {
            units.row(task, Side::Base).is_some() && units.row(task, side.opposite()).is_none()
        };
        let line_of = |side: Side, reference: &Reference| {
            units.of_row[side][units.versions[side].row_at(reference.span.start)]
        };
        let old = references.base.iter().filter(|reference| is_removed(reference.task));
        let old: FxHashSet<_> =
            old.map(|reference| (line_of(Side::Base, reference), reference.task)).collect();
        let ids_of_remover = LazyCell::new(|| holders(units, side.opposite()));
        for reference in references[side].iter().filter(|reference| is_removed(reference.task)) {
            let is_new = !old.contains(&(line_of(side, reference), reference.task));
            if is_new && ids_of_remover.contains_key(&units.versions[side].cx.text[reference.span]) {
                named.insert(reference.task);
            }
        }
    }
    named
}

struct Holder {
    task: UnitIndex,
    is_positional: bool,
}

fn has_new_written_id(units: &Units, holder: &Holder, side: Side) -> bool {
    let id = |side: Side| Some(&units.versions[side].cx.task(units.row(holder.task, side)?.task?).id);
    !holder.is_positional && id(side).is_some_and(|now| Some(now) != id(Side::Base))
}

/// A written id outranks the position of a task that has none.
fn holders<'a>(units: &Units<'a>, side: Side) -> FxHashMap<&'a str, Holder> {
    let version = &units.versions[side];
    let mut holders = FxHashMap::default();
    for (index, task) in version.cx.plan.tasks.iter_enumerated() {
        if let Some(id) = lasting_id(task) {
            let unit = units.of_row[side][version.row_of_task[index]];
            let is_positional = task.id_span.is_none();
            if holders.get(id).is_none_or(|known: &Holder| known.is_positional && !is_positional) {
                holders.insert(id, Holder { task: unit, is_positional });
            }
        }
    }
    holders
}

/// An id that is written or is a position in a list. One that a dialect makes of a line number is neither.
pub fn lasting_id(task: &Task) -> Option<&str> {
    let is_position = task.id.starts_with(|c: char| c.is_ascii_digit());
    if task.id_span.is_some() || is_position { Some(&task.id) } else { None }
}
