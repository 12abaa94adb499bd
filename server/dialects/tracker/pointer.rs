//! A tracker whose work lives in another file.

use super::TrackerCx;
use super::section::{self, Purpose};
use crate::syntax::Kind;
use crate::text::words::{folded, pattern};

/// The path on the only line of a work section.
pub fn path<'a>(cx: &TrackerCx<'a>) -> Option<&'a str> {
    let purpose =
        |task: &crate::model::Task| task.group.map_or(Purpose::Work, |group| section::all(cx)[group].purpose);
    if cx.plan.tasks.iter().any(|task| purpose(task).is_active()) {
        return None;
    }
    let points = pattern!(
        r#"(?i-u:lives? in|moved to):? +(?:\[[^\]\n]*\]\(([^)\n]+)\)|`([^`\n]+)`|"?([^ "\n]+\.(?i-u:md)))"#
    );
    // Only the work section points; `docs moved to …` in a log further down is a remark.
    let is_work = |group: &usize| {
        section::all(cx)[*group].purpose.is_active()
            && (section::all(cx)[*group].level > 1 || cx.plan.groups.len() == 1)
    };
    let work = section::find(cx, Purpose::Progress).or_else(|| (0..cx.plan.groups.len()).find(is_work));
    let nodes = work
        .map_or(cx.doc.outline().nodes(), |group| &cx.doc.outline().within(cx.plan.groups[group].span)[1..]);
    let mut content =
        nodes.iter().filter(|node| !super::edits::is_placeholder(cx, node) && node.kind != Kind::TableRow);
    let only = &cx.text[content.next().filter(|_| content.next().is_none())?.span()];
    let found = points.captures(only)?;
    let subject = folded(&only[..found.get(0)?.start()]);
    let is_work = pattern!(
        r"^$|item|task|work|track|plan|backlog|everything|todo|progress|entries|list|this|^all|^now$"
    );
    Some(found.iter().skip(1).flatten().next().filter(|_| is_work.is_match(&subject))?.as_str())
}
