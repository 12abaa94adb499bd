//! The merge by line.

use similar::{MergeResolution, TextMerge};

use super::encoding::Encoding;
use super::{Conflict, MarkerStyle, Merged, Side, Sides};
use crate::text::{Edit, Span, SpanOf, lines, with_uniform_line_ends};

/// For texts that can't be merged by item.
pub fn merge_by_line(texts: Sides<&str>) -> Merged {
    let style = MarkerStyle::default();
    let encoding = Encoding::merged(texts);
    let texts = texts.map(|text| encoding.normalise(text));
    let mut merge = TextMerge::from_lines(&texts.base, &texts.ours, &texts.theirs);
    merge.labels("base", "ours", "theirs").conflict_marker_size(style.size);
    let text = with_uniform_line_ends(&merge.to_string(), encoding.line_ending);
    let mut conflicts = conflicts_in(&text, style);
    conflicts.truncate(merge.conflict_count());
    Merged { text: encoding.restore(text), conflicts }
}

/// The conflicts that a merge by line has marked.
pub fn conflicts_in(text: &str, style: MarkerStyle) -> Vec<Conflict> {
    let opener = style.opener(Side::Ours);
    let mut conflicts = Vec::new();
    for (index, line) in lines(text).enumerate() {
        if line.text == opener {
            conflicts.push(Conflict { line: index + 1, title: String::new() });
        }
    }
    conflicts
}

/// A change of theirs, as an edit of our text.
pub struct TheirChange {
    pub edit: Edit,
    /// Ours has changed the same lines.
    pub is_contested: bool,
}

/// The changes that ours lacks. New lines of both at one place count as no conflict.
pub fn their_changes(texts: Sides<&str>) -> Vec<TheirChange> {
    let merge = TextMerge::from_lines(texts.base, texts.ours, texts.theirs);
    let start_of = |side: Side, line: Option<&str>| {
        line.map_or(texts[side].len(), |line| texts[side].span_of(line).start)
    };
    let mut changes = Vec::new();
    for region in merge.regions() {
        if !matches!(region.resolution(), MergeResolution::Theirs | MergeResolution::Conflict) {
            continue;
        }
        let (ours, theirs) = (region.ours_range(), region.theirs_range());
        let [mut start, end] = [ours.start, ours.end].map(|line| start_of(Side::Ours, merge.ours_line(line)));
        let [from, to] =
            [theirs.start, theirs.end].map(|line| start_of(Side::Theirs, merge.theirs_line(line)));
        let (our_text, their_text) = (&texts.ours[start..end], &texts.theirs[from..to]);
        // Ours has made the same change, and added lines beside it.
        let is_contained = our_text.starts_with(their_text) || our_text.ends_with(&format!("\n{their_text}"));
        if region.is_conflict() && is_contained && theirs.len() >= region.base_range().len() {
            continue;
        }
        if region.base_range().is_empty() {
            start = end;
        }
        let edit = Edit::replace(Span::new(start, end), their_text);
        changes.push(TheirChange {
            edit,
            is_contested: region.is_conflict() && !region.base_range().is_empty(),
        });
    }
    changes
}
