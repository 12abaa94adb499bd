//! The merge of one line that both branches changed: its box, claims, words and stamp, each by itself.

use super::dates::Stamp;
use super::row::{Row, Shape};
use super::version::Version;
use super::words::{self, Ties};
use super::{Side, Sides, dates};
use crate::model::State;
use crate::text::{Span, SpanOf};

#[derive(Default)]
pub struct Parts {
    /// All before the marker: for an item, its indentation and bullet.
    pub lead: String,
    /// With the space behind it.
    pub marker: String,
    pub claims: Vec<String>,
    pub words: String,
    /// A claim behind the words, with the space before it.
    pub closing_claim: String,
    /// The dialect's note of when the task was finished.
    pub stamp: String,
    pub state: Option<State>,
}

impl Parts {
    /// `text_of` gives the text that stands for a span of the version.
    pub fn of(version: &Version, row: &Row, text_of: impl Fn(Span) -> String) -> Self {
        let cx = &version.cx;
        let mut end = row.line.end();
        let behind_spaces =
            |offset: usize| cx.text.span_of(cx.text[offset..row.line.end()].trim_start()).start;
        let mut start = if row.marker.is_empty() { row.marker.end } else { behind_spaces(row.marker.end) };
        let mut parts = Self {
            lead: text_of(Span::new(row.line.start, row.marker.start)),
            marker: text_of(Span::new(row.marker.start, start)),
            state: row.state,
            ..Self::default()
        };
        if let Some(task) = row.task {
            for tag in cx.behaviour.tags(cx, task) {
                if tag.is_claim && tag.span.start > cx.task(task).title.start && tag.span.end == end {
                    let words_end = cx.text[..tag.span.start].trim_end().len().max(start);
                    parts.closing_claim = cx.text[words_end..end].to_owned();
                    end = words_end;
                } else if tag.is_claim && start <= tag.span.start && tag.span.end <= end {
                    parts.words += &text_of(Span::new(start, tag.span.start));
                    parts.claims.push(cx.text[tag.span].to_owned());
                    start = behind_spaces(tag.span.end);
                }
            }
            let title_end = cx.task(task).title.end;
            if row.is_finished() && (start..end).contains(&title_end) && is_stamp(&cx.text[title_end..end]) {
                parts.stamp = cx.text[title_end..end].to_owned();
                end = title_end;
            }
        }
        parts.words += &text_of(Span::new(start, end));
        parts
    }

    fn is_finished(&self) -> bool {
        self.state.is_some_and(State::is_finished)
    }
}

fn is_stamp(behind_title: &str) -> bool {
    let Some(inside) = behind_title.trim().strip_prefix('(') else { return false };
    dates::first_in(inside).is_some_and(|date| inside.starts_with(date)) && inside.ends_with(')')
}

/// `row` is the line in one of the branches. `None` for a conflict.
pub fn merge(parts: &Sides<Parts>, row: &Row, numbers_are_recounted: bool) -> Option<String> {
    let marked = &parts[marker_side(parts)?];
    let is_finished = marked.is_finished();
    let stamp = match row.state {
        None => Some(Stamp::Updated),
        Some(_) if parts.ours.is_finished() && parts.theirs.is_finished() && !parts.base.is_finished() => {
            Some(Stamp::Finished)
        }
        Some(_) => None,
    };
    let ties = Ties { stamp, numbers_are_recounted };
    let leads = parts.map(|parts| parts.lead.as_str());
    let mut line = match row.shape {
        Shape::Item => leads.agreed_or_ours().to_owned(),
        _ => words::merge(leads, ties)?,
    };
    line += &marked.marker;
    if !is_finished {
        for claim in merged_claims(parts) {
            line += claim;
            line += " ";
        }
    }
    line += &words::merge(parts.map(|parts| parts.words.as_str()), ties)?;
    let claims = parts.map(|parts| parts.closing_claim.as_str());
    // Of two holders, the one who finished the task stays.
    line += match claims.agreed() {
        Some(claim) => claim,
        None if is_finished => &marked.closing_claim,
        None => return None,
    };
    if is_finished && dates::first_in(&marked.marker).is_none() {
        let stamps = parts.map(|parts| parts.stamp.as_str());
        line += stamps.agreed().unwrap_or(earlier(stamps.ours, stamps.theirs));
    }
    if line.trim().is_empty() { None } else { Some(line) }
}

/// The branch whose marker holds.
fn marker_side(parts: &Sides<Parts>) -> Option<Side> {
    let Sides { base, ours, theirs } = parts;
    if ours.marker == theirs.marker {
        // The state may be written elsewhere in the line.
        return Some(if ours.state == base.state { Side::Theirs } else { Side::Ours });
    }
    for side in Side::BRANCHES {
        if parts[side.opposite()].marker == base.marker {
            return Some(side);
        }
    }
    for side in Side::BRANCHES {
        // A new stamp or rank does not outweigh the other's reopening or unblocking.
        let is_new_state = parts[side].state != base.state;
        if is_new_state && !base.is_finished() && gives_way(parts[side.opposite()].state?, parts[side].state?)
        {
            return Some(side);
        }
    }
    if ours.state != Some(State::Done) || theirs.state != Some(State::Done) {
        return None;
    }
    // Where one is a box and the other none, the item has moved to a log and takes that form.
    let rank = |marker: &str| (marker.starts_with('['), marker.to_owned());
    Some(if rank(&ours.marker) <= rank(&theirs.marker) { Side::Ours } else { Side::Theirs })
}

/// Opening or starting a task says less than any other change of its state.
fn gives_way(state: State, other: State) -> bool {
    state != other && (state == State::Open || (state == State::Active && other != State::Open))
}

fn earlier<'a>(one: &'a str, other: &'a str) -> &'a str {
    if one.is_empty() || other.is_empty() { one.max(other) } else { one.min(other) }
}

/// The claims that neither branch ended. Where both refreshed one, the later counts.
fn merged_claims(parts: &Sides<Parts>) -> Vec<&str> {
    let mut claims: Vec<&str> = Vec::new();
    for side in Side::BRANCHES {
        for claim in &parts[side].claims {
            if parts.base.claims.contains(claim) && !parts[side.opposite()].claims.contains(claim) {
                continue;
            }
            match claims
                .iter_mut()
                .find(|known| **known == claim || dates::differ_only_in_dates(known, claim))
            {
                Some(known) => *known = (*known).max(claim),
                None => claims.push(claim),
            }
        }
    }
    claims.sort_unstable();
    claims
}
