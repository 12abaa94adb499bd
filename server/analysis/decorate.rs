//! What an editor draws around the text: inlay hints, code lenses and colours.

use super::status::{self, Summary};
use crate::model::{Cx, State};
use crate::text::Span;

/// The hints for the tasks in `visible`, each with its offset and whether it stands in front of text.
pub fn hints(cx: &Cx, visible: Span) -> Vec<(usize, String, bool)> {
    const SHOWN: usize = 3;
    let mut hints = Vec::new();
    let shown = cx.plan.tasks.iter().enumerate().filter(|(_, task)| {
        cx.views_main() && task.span.start <= visible.end && visible.start < task.span.end
    });
    for (index, task) in shown {
        if task.id_span.is_none() && task.id.starts_with(|c: char| c.is_ascii_digit()) {
            hints.push((cx.node(index).text().start, task.id.to_string(), true));
        }
        hints.extend(cx.behaviour.remark(cx, index).map(|remark| (remark.offset, remark.text, false)));
        let waits: Vec<String> =
            cx.plan.waits_for(index).take(SHOWN + 1).map(|other| cx.short_name(other)).collect();
        if !waits.is_empty() && !task.state.is_finished() {
            let more = if waits.len() > SHOWN { ", …" } else { "" };
            let end = crate::text::line_at(cx.text, task.title.start).end();
            hints.push((
                end,
                format!("waits for {}{more}", waits[..waits.len().min(SHOWN)].join(", ")),
                false,
            ));
        }
    }
    hints.retain(|(offset, ..)| visible.touches(*offset));
    hints
}

/// The plan's headline on its title, and each phase's progress on its heading.
pub fn lenses(cx: &Cx, summary: &Summary) -> Vec<(Span, String)> {
    let title = cx
        .viewed
        .is_markdown()
        .then(|| cx.viewed.doc.headings().next())
        .flatten()
        .filter(|(level, _)| *level == 1);
    let title = title.map_or(Span::at(0), |(_, node)| node.indent().to(node.body()));
    let has_phases = cx.views_main() && cx.behaviour.shows_group_progress();
    let groups = cx.plan.groups.iter().filter(|group| has_phases && !title.contains(group.name.start));
    let phases = groups.filter_map(|group| {
        Some((Span::new(group.span.start, group.name.end), status::progress(group.counts)?))
    });
    [(title, status::headline(summary))].into_iter().chain(phases).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    State(State),
    Tag,
    Claim,
}

/// In file order, and never overlapping.
pub fn colours(cx: &Cx) -> Vec<(Span, Colour)> {
    let mut colours = Vec::new();
    for (index, task) in cx.plan.tasks.iter().enumerate().filter(|_| cx.views_main()) {
        colours.extend((task.state != State::Unknown).then_some((task.marker, Colour::State(task.state))));
        let tags = cx.behaviour.tags(cx, index).into_iter();
        colours.extend(tags.map(|tag| (tag.span, if tag.is_claim { Colour::Claim } else { Colour::Tag })));
    }
    colours.retain(|(span, _)| !span.is_empty());
    colours.sort_by_key(|(span, _)| *span);
    colours
}
