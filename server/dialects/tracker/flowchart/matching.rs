//! Which item a node of the chart stands for.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::ChartNode;
use crate::dialects::tracker::TrackerCx;
use crate::dialects::tracker::section::{self, Purpose};
use crate::model::TaskIndex;
use crate::syntax::inline;
use crate::text::Span;
use crate::text::words::folded;

#[derive(Default)]
pub struct Matcher<'a> {
    by_title: FxHashMap<String, TaskIndex>,
    /// The items that the list `Node Plan Mappings` gives to nodes.
    by_node_id: FxHashMap<&'a str, TaskIndex>,
}

impl<'a> Matcher<'a> {
    pub fn new(cx: &TrackerCx<'a>, chart_section: Span) -> Self {
        let mut matcher = Self::default();
        let mut by_path = FxHashMap::default();
        for task in cx.plan.tasks.keys() {
            let is_finished = cx.task(task).state.is_finished();
            // A finished part or note that shares a node's words does not finish that node.
            if is_finished && (cx.node(task).depth > 0 || section::of(cx, task).purpose == Purpose::Notes) {
                continue;
            }
            let title = &cx.text[cx.task(task).title];
            // Nor does `Docs: fix a typo` finish `Docs`.
            let separators: &[&str] = if is_finished { &[" (", " — "] } else { &[" (", " — ", ": "] };
            remember(cx, &mut matcher.by_title, folded(title), task);
            remember(cx, &mut matcher.by_title, folded(before_any(title, separators)), task);
            for path in plan_files(&cx.text[cx.task(task).span]) {
                remember(cx, &mut by_path, path, task);
            }
        }
        for bullet in cx.doc.outline().within(chart_section).iter().filter(|node| node.is_item()) {
            let mapping = &cx.text[bullet.wrapped_text()];
            let Some(id) = inline::tokens(mapping).next() else { continue };
            let tasks = plan_files(mapping).filter_map(|path| by_path.get(path).copied());
            if let Some(task) = tasks.min_by_key(|&task| cx.task(task).state.is_finished()) {
                matcher.by_node_id.insert(id, task);
            }
        }
        matcher
    }

    pub fn item_of(&self, cx: &TrackerCx, node: &ChartNode) -> Option<TaskIndex> {
        let candidates = [self.by_title.get(&folded(node.label)), self.by_node_id.get(node.id)];
        candidates.into_iter().flatten().copied().min_by_key(|&task| cx.task(task).state.is_finished())
    }
}

/// Open work wins over a finished item with the same key.
fn remember<K: Eq + Hash + AsRef<str>>(
    cx: &TrackerCx,
    items: &mut FxHashMap<K, TaskIndex>,
    key: K,
    task: TaskIndex,
) {
    if key.as_ref().is_empty() {
        return;
    }
    let known = items.entry(key).or_insert(task);
    if cx.task(*known).state.is_finished() {
        *known = task;
    }
}

fn before_any<'a>(text: &'a str, separators: &[&str]) -> &'a str {
    let end = separators.iter().filter_map(|separator| text.find(separator)).min();
    &text[..end.unwrap_or(text.len())]
}

/// The Markdown files that a text names.
pub fn plan_files(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "`()[]<>,;\"".contains(c))
        .map(|word| word.trim_end_matches('.').trim_start_matches("./"))
        .filter(|word| word.ends_with(".md") && *word != ".md")
}
