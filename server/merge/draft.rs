//! The merged lines in their order, and their text.

use rustc_hash::FxHashMap;
use typed_index_collections::{TiVec, ti_vec};

use super::decision::{Decisions, Fate, Wording};
use super::git_order::GitOrder;
use super::interleave::Slot;
use super::order;
use super::placers::Placer;
use super::references::{self, Blank, Blanks};
use super::row::{RowIndex, Shape};
use super::spacing::Spacing;
use super::units::{UnitIndex, Units};
use super::version::Version;
use super::{Conflict, MarkerStyle, Merged, Side};
use crate::text::words::excerpt;
use crate::text::{Edit, ListIndex, Span, indent_of, lines};

struct DraftLine<'a> {
    unit: UnitIndex,
    blank_above: String,
    text: String,
    ending: &'a str,
    dispute: Option<Dispute>,
}

/// The conflict that a line is in, and its half.
#[derive(Clone, Copy)]
struct Dispute {
    about: Option<UnitIndex>,
    side: Side,
}

pub struct Draft<'a> {
    units: &'a Units<'a>,
    decisions: &'a Decisions,
    lines: Vec<DraftLine<'a>>,
    blank_at_end: String,
    is_placed: TiVec<UnitIndex, bool>,
}

impl<'a> Draft<'a> {
    fn new(units: &'a Units<'a>, decisions: &'a Decisions, blank_at_end: String) -> Self {
        Self { units, decisions, lines: Vec::new(), blank_at_end, is_placed: ti_vec![false; units.all.len()] }
    }

    pub fn in_git_order(units: &'a Units<'a>, decisions: &'a Decisions, order: GitOrder) -> Self {
        let mut draft = Self::new(units, decisions, order.blank_at_end);
        for line in order.lines {
            let Slot { unit, side } = line.slot;
            let row = line.slot.row(units);
            let text = match &decisions[unit].wording {
                Wording::Agreed(text) if !row.name.is_empty() => text.clone(),
                _ => row.line.text.to_owned(),
            };
            let ending = units.versions[side].line_end(row);
            draft.lines.push(DraftLine { unit, blank_above: line.blank_above, text, ending, dispute: None });
        }
        draft
    }

    /// `None` if a unit that should stay has found no place.
    pub fn by_item(units: &'a Units<'a>, decisions: &'a Decisions) -> Option<Self> {
        let blank_at_end = units.versions.map(Version::blank_at_end).agreed_or_ours();
        let mut draft = Self::new(units, decisions, blank_at_end.to_owned());
        draft.add_children(UnitIndex::first(), "", None);
        for (unit, decision) in decisions.iter_enumerated().skip(1) {
            let is_placeholder = order::is_placeholder(units.any_row(unit));
            if decision.fate != Fate::Removed && !draft.is_placed[unit] && !is_placeholder {
                return None;
            }
        }
        let spacing = Spacing::of(units);
        let mut above = UnitIndex::first();
        for line in &mut draft.lines {
            if line.unit != above {
                line.blank_above = spacing.between(above, line.unit).to_owned();
            }
            above = line.unit;
        }
        Some(draft)
    }

    /// `indent` is that of `parent` as merged.
    fn add_children(&mut self, parent: UnitIndex, indent: &str, dispute: Option<Dispute>) {
        let shows_removed =
            dispute.is_some() && matches!(self.decisions[parent].fate, Fate::KeptOnlyBy(_) | Fate::Removed);
        for slot in order::children(self.units, self.decisions, parent, shows_removed) {
            let decision = &self.decisions[slot.unit];
            let is_contested = self.units.all[slot.unit].is_contested;
            let own_dispute = match decision.fate {
                Fate::Removed if dispute.is_none_or(|dispute| dispute.side != slot.side) => continue,
                // What the branches added at one place makes one conflict, which is about no line of the base.
                Fate::KeptOnlyBy(side) if is_contested => Some(Dispute { about: None, side }),
                Fate::KeptOnlyBy(side) => Some(Dispute { about: Some(slot.unit), side }),
                _ if decision.placer == Placer::Disputed => {
                    Some(Dispute { about: Some(slot.unit), side: slot.side })
                }
                _ => None,
            };
            // A line that both branches have must not go when a person drops the new line above it.
            let is_shared = decision.fate == Fate::Kept && dispute.is_some_and(|outer| outer.about.is_none());
            let dispute = if is_shared { own_dispute } else { dispute.or(own_dispute) };
            if let Some(ruler) = decision.ruler {
                self.add(Slot { unit: ruler, side: self.units.first_side(ruler) }, indent, dispute);
            }
            self.add(slot, indent, dispute);
        }
    }

    fn add(&mut self, slot: Slot, parent_indent: &str, dispute: Option<Dispute>) {
        let unit = slot.unit;
        self.is_placed[unit] = true;
        match (&self.decisions[unit].wording, dispute) {
            (Wording::Agreed(text), _) => self.push(slot, text, parent_indent, dispute),
            (Wording::Both(texts), _) => {
                for text in texts {
                    self.push(slot, text, parent_indent, dispute);
                }
            }
            (Wording::Disputed(texts), Some(outer)) => {
                self.push(slot, &texts[outer.side], parent_indent, dispute)
            }
            (Wording::Disputed(texts), None) => {
                for side in Side::BRANCHES {
                    self.push(slot, &texts[side], parent_indent, Some(Dispute { about: Some(unit), side }));
                }
            }
        }
        let indent = indent_of(&self.lines[self.lines.len() - 1].text).to_owned();
        self.add_children(unit, &indent, dispute);
    }

    fn push(&mut self, slot: Slot, text: &str, parent_indent: &str, dispute: Option<Dispute>) {
        let version = &self.units.versions[slot.side];
        let row = self.units.row(slot.unit, slot.side).expect("the side has the row");
        let parent = &version.rows[row.parent];
        let mut text = text.to_owned();
        // A line that one branch put into an item follows it to the depth that the other gave it.
        let is_placed_by_branch = self.decisions[slot.unit].placer != Placer::Base;
        if is_placed_by_branch && parent.shape == Shape::Item && text.starts_with(parent.indent()) {
            text.replace_range(..parent.indent().len(), parent_indent);
        }
        let ending = version.line_end(row);
        self.lines.push(DraftLine { unit: slot.unit, blank_above: String::new(), text, ending, dispute });
    }

    /// The text with each conflict resolved our way. Its rows are what [`Self::our_lines`] gives.
    pub fn as_ours(&mut self) -> String {
        let mut text = String::new();
        for line in self.our_lines() {
            text.extend([&line.blank_above, &line.text, line.ending]);
        }
        text
    }

    fn our_lines(&mut self) -> Vec<&mut DraftLine<'a>> {
        self.lines
            .iter_mut()
            .filter(|line| line.dispute.is_none_or(|dispute| dispute.side == Side::Ours))
            .collect()
    }

    /// `edits` are of `drafted`, the reading of [`Self::as_ours`], and each lies within a line.
    pub fn edit(&mut self, drafted: &Version, mut edits: Vec<Edit>) {
        let mut lines = self.our_lines();
        edits.sort_by_key(|edit| edit.span);
        for edit in edits.into_iter().rev() {
            let row = drafted.row_at(edit.span.start);
            let start = drafted.rows[row].line.start;
            let span = Span::new(edit.span.start - start, edit.span.end - start);
            lines[row.position() - 1].text.replace_range(span.range(), &edit.text);
        }
    }

    pub fn fill(&mut self, blanks: &Blanks, drafted: &Version) {
        let mut rows: FxHashMap<UnitIndex, RowIndex> = FxHashMap::default();
        rows.insert(UnitIndex::first(), RowIndex::first());
        for (line, row) in self.our_lines().into_iter().zip(drafted.rows.keys().skip(1)) {
            rows.insert(line.unit, row);
        }
        let units = self.units;
        let value_of = |blank| match blank {
            Blank::Count(tally) => match rows.get(&tally.section) {
                Some(&section) => tally.count(drafted, section).to_string(),
                None => "0".into(),
            },
            Blank::Id(unit) => {
                let merged_id = rows.get(&unit).and_then(|&row| id_of(drafted, row));
                let old_id = |side| id_of(&units.versions[side], units.all[unit].rows[side]?);
                merged_id.or_else(|| Side::ALL.into_iter().find_map(old_id)).unwrap_or_default()
            }
        };
        for line in &mut self.lines {
            blanks.fill(&mut line.text, value_of);
        }
    }

    pub fn render(&self, style: MarkerStyle, ending: &str) -> Merged {
        let mut merged = Merged { text: String::new(), conflicts: Vec::new() };
        let about = |line: &DraftLine| line.dispute.map(|dispute| dispute.about);
        let mut line_number = 1;
        for run in self.lines.chunk_by(|one, next| about(one) == about(next)) {
            let mut text = run[0].blank_above.clone();
            if run[0].dispute.is_none() {
                write(run.iter(), &mut text);
            } else {
                let line = line_number + lines(&text).count();
                merged.conflicts.push(Conflict { line, title: excerpt(&run[0].text) });
                for &side in style.sides() {
                    text.extend([&style.opener(side), ending]);
                    if side == Side::Base {
                        text += self.base_text(about(&run[0]).flatten());
                    }
                    write(
                        run.iter().filter(|line| line.dispute.is_some_and(|half| half.side == side)),
                        &mut text,
                    );
                }
                text.extend([&style.closer(), ending]);
            }
            line_number += lines(&text).count();
            merged.text += &text;
        }
        merged.text += &self.blank_at_end;
        merged
    }

    /// What a conflict is about, as the base has it.
    fn base_text(&self, about: Option<UnitIndex>) -> &str {
        let base = &self.units.versions.base;
        let Some((unit, row)) = about.and_then(|unit| Some((unit, self.units.all[unit].rows.base?))) else {
            return "";
        };
        match &self.decisions[unit] {
            decision if decision.placer == Placer::Disputed => "",
            decision if decision.fate == Fate::Kept => &base.cx.text[base.rows[row].line.whole()],
            _ => base.whole_text(row),
        }
    }
}

/// Leaves out the blank lines above the first.
fn write<'a>(lines: impl Iterator<Item = &'a DraftLine<'a>>, text: &mut String) {
    for (position, line) in lines.enumerate() {
        if position > 0 {
            text.push_str(&line.blank_above);
        }
        text.extend([&line.text, line.ending]);
    }
}

fn id_of(version: &Version, row: RowIndex) -> Option<String> {
    references::lasting_id(version.cx.task(version.rows[row].task?)).map(str::to_owned)
}
