//! A tracker whose work lives in another file.

use std::path::PathBuf;

use super::TrackerCx;
use super::edits::is_placeholder;
use super::section::{self, Purpose};
use crate::model::GroupIndex;
use crate::syntax::{Kind, Node};
use crate::text::words::{folded, pattern};

/// The file that a tracker points to, whether or not it exists.
pub fn target(cx: &TrackerCx) -> Option<PathBuf> {
    let path = path(cx)?;
    if path.contains("://") {
        return None;
    }
    let existing = cx.facts.files.resolve(&cx.place.main, path);
    Some(existing.unwrap_or_else(|| cx.place.home().join(path)))
}

/// The path on the only line of a work section, as it is written.
pub fn path<'a>(cx: &TrackerCx<'a>) -> Option<&'a str> {
    if cx.plan.tasks.keys().any(|task| section::of(cx, task).purpose.is_active()) {
        return None;
    }
    let sentence = &cx.text[only_block(cx)?.span()];
    let points = pattern!(concat!(
        r"(?i-u:lives? in|moved to):? +",
        r"(?:\[[^\]\n]*\]\((?<link>[^)\n]+)\)",
        r"|`(?<code>[^`\n]+)`",
        r#"|"?(?<bare>[^ "\n]+\.(?i-u:md)))"#,
    ));
    let found = points.captures(sentence)?;
    let subject = &sentence[..found.get(0)?.start()];
    if !names_the_work(subject) {
        return None;
    }
    let path = found.name("link").or(found.name("code")).or(found.name("bare"))?;
    Some(path.as_str())
}

fn names_the_work(subject: &str) -> bool {
    pattern!(r"^$|item|task|work|track|plan|backlog|everything|todo|progress|entries|list|this|^all|^now$")
        .is_match(&folded(subject))
}

/// Only the work section points; `docs moved to …` in a log further down is a remark.
fn only_block<'a>(cx: &TrackerCx<'a>) -> Option<&'a Node> {
    let nodes = match first_work_section(cx) {
        Some(group) => &section::nodes(cx, group)[1..],
        None => cx.doc.outline().nodes(),
    };
    let mut blocks = nodes.iter().filter(|node| !is_placeholder(cx, node) && node.kind != Kind::TableRow);
    let first = blocks.next()?;
    if blocks.next().is_none() { Some(first) } else { None }
}

fn first_work_section(cx: &TrackerCx) -> Option<GroupIndex> {
    if let Some(progress) = section::find(cx, Purpose::Progress) {
        return Some(progress);
    }
    let sections = section::all(cx);
    sections.position(|section| section.purpose.is_active() && (!section.is_title() || sections.len() == 1))
}
