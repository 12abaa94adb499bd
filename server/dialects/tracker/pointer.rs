//! A tracker whose work lives in another file.

use super::section::{self, Purpose};
use crate::model::Cx;
use crate::syntax::Kind;
use crate::text::words::pattern;

/// The path on the only line of a work section.
pub fn path<'a>(cx: &Cx<'a>) -> Option<&'a str> {
    let purpose =
        |task: &crate::model::Task| task.group.map_or(Purpose::Work, |group| section::all(cx)[group].purpose);
    if cx.plan.tasks.iter().any(|task| purpose(task).is_active()) {
        return None;
    }
    let points = pattern!(
        r#"(?i-u:lives? in|moved to):? +(?:\[[^\]\n]*\]\(([^)\n]+)\)|`([^`\n]+)`|"?([^ "\n]+\.(?i-u:md)))"#
    );
    let active =
        cx.plan.groups.iter().zip(section::all(cx)).filter(|(_, section)| section.purpose.is_active());
    let bodies = active
        .map(|(group, _)| &cx.doc.outline().within(group.span)[1..])
        .chain(cx.plan.groups.is_empty().then(|| cx.doc.nodes()));
    bodies.into_iter().find_map(|nodes| {
        let mut content = nodes
            .iter()
            .filter(|node| !super::edits::is_placeholder(cx, node) && node.kind != Kind::TableRow);
        let only = content.next().filter(|_| content.next().is_none())?;
        Some(points.captures(&cx.text[only.span()])?.iter().skip(1).flatten().next()?.as_str())
    })
}
