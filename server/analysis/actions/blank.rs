//! The place that an action leaves for the user to fill in.

use super::Offer;
use crate::model::{ActionId, Cx, Verb};
use crate::text::{Span, Text, apply, inserted_spans, lines_in};

/// The title of a task that is added without one.
pub const PLACEHOLDER: &str = "New task";

/// The text after a complete offer, and the placeholder or the first empty field that the offer put there.
pub fn left_by(cx: &Cx, offer: &Offer) -> Option<(Text, Span)> {
    let has_placeholder = match offer.action.verb() {
        Some(Verb::Add(new)) if new.title == PLACEHOLDER => true,
        Some(Verb::Block { .. } | Verb::Skip { .. }) => false,
        None if offer.action.id == ActionId::Fix => false,
        _ => return None,
    };
    let edits = &offer.decision.edits;
    if !has_placeholder && !edits.iter().any(|edit| edit.text.lines().any(is_empty_field)) {
        return None;
    }
    let text = apply(cx.viewed.doc.as_str(), edits.clone());
    let blank = inserted_spans(edits).into_iter().find_map(|inserted| {
        if has_placeholder {
            let start = inserted.start + text.as_str()[inserted].find(PLACEHOLDER)?;
            return Some(Span::new(start, start + PLACEHOLDER.len()));
        }
        lines_in(&text, inserted).find(|line| is_empty_field(line.text)).map(|line| Span::at(line.end()))
    })?;
    Some((Text::from_editor(text), blank))
}

fn is_empty_field(line: &str) -> bool {
    line.ends_with(": ") || line.ends_with(":** ")
}
