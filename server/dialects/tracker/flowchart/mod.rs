//! The Mermaid graph under `Flow Chart`, and where it has drifted from the items.

mod graphs;
mod matching;
mod statement;

use rustc_hash::FxHashSet;

use super::section::{self, Purpose};
use super::{TrackerCx, item, triage};
use crate::model::{State, TaskIndex};
use crate::text::words::pattern;
use crate::text::{Edit, Line, Span, SpanOf, apply_within, line_ending, lines_in};
use matching::{Matcher, plan_files};

/// `Id["[P1] Label"]`.
pub struct ChartNode<'a> {
    pub id: &'a str,
    pub priority: Option<&'a str>,
    pub label: &'a str,
    pub task: Option<TaskIndex>,
    /// Each graph has its own ids.
    pub graph: Span,
}

#[derive(Default)]
pub struct ChartFix {
    pub edits: Vec<Edit>,
    pub fixed_ids: Vec<String>,
    /// The nodes of finished items that can't be taken out without harm to the graph.
    pub kept_ids: Vec<String>,
}

pub enum Drift {
    /// The item has this priority.
    Priority(u8),
    Finished,
}

fn chart_section(cx: &TrackerCx) -> Option<Span> {
    section::find(cx, Purpose::FlowChart).map(|group| section::extent(cx, group))
}

pub fn nodes<'a>(cx: &TrackerCx<'a>) -> Vec<ChartNode<'a>> {
    let Some(section) = chart_section(cx) else { return Vec::new() };
    let matcher = Matcher::new(cx, section);
    let mut nodes = Vec::new();
    for graph in graphs::within(cx, section) {
        for line in lines_in(cx.text, graph) {
            nodes.extend(nodes_on(cx, line.text, graph, &matcher));
        }
    }
    nodes
}

fn nodes_on<'a>(cx: &TrackerCx, line: &'a str, graph: Span, matcher: &Matcher) -> Vec<ChartNode<'a>> {
    let mut nodes = Vec::new();
    if line.trim_start().starts_with("%%") || line.trim_start().starts_with("subgraph") {
        return nodes;
    }
    let definition = pattern!(concat!(
        r"(?<id>[A-Za-z0-9_]+(-[A-Za-z0-9_]+)*)",
        r#"\["(\[(?<priority>P[0-9])\] ?)?(?<label>[^"\n]*)"\]"#,
    ));
    for found in definition.captures_iter(line) {
        let [id, priority, label] = ["id", "priority", "label"].map(|name| found.name(name));
        let (Some(id), Some(label)) = (id, label) else { continue };
        let priority = priority.map(|priority| priority.as_str());
        let mut node = ChartNode { id: id.as_str(), priority, label: label.as_str(), task: None, graph };
        node.task = matcher.item_of(cx, &node);
        nodes.push(node);
    }
    nodes
}

pub fn drift(cx: &TrackerCx, node: &ChartNode) -> Option<Drift> {
    let task = node.task?;
    if cx.task(task).state.is_finished() {
        return Some(Drift::Finished);
    }
    let (priority, _) = triage::key(cx, task)?;
    if node.priority? == format!("P{priority}") { None } else { Some(Drift::Priority(priority)) }
}

pub fn drifted_node_ids(cx: &TrackerCx) -> Vec<String> {
    nodes(cx).iter().filter(|node| drift(cx, node).is_some()).map(|node| node.id.to_owned()).collect()
}

/// Relabels or removes the drifted nodes that are `wanted`.
pub fn fix(cx: &TrackerCx, wanted: impl Fn(&ChartNode) -> bool) -> ChartFix {
    let mut fix = ChartFix::default();
    for graph_nodes in nodes(cx).chunk_by(|upper, lower| upper.graph == lower.graph) {
        fix_graph(cx, graph_nodes, &wanted, &mut fix);
    }
    fix
}

/// `nodes` are all those of one graph.
fn fix_graph(cx: &TrackerCx, nodes: &[ChartNode], wanted: &dyn Fn(&ChartNode) -> bool, fix: &mut ChartFix) {
    let Some(graph) = nodes.first().map(|node| node.graph) else { return };
    let unremovable = statement::unremovable_ids(&cx.text[graph]);
    let mut relabels = Vec::new();
    let mut removed = FxHashSet::default();
    for node in nodes.iter().filter(|node| wanted(node)) {
        match (drift(cx, node), node.priority) {
            (Some(Drift::Finished), _) if unremovable.contains(node.id) => {
                fix.kept_ids.push(node.id.to_owned());
                continue;
            }
            (Some(Drift::Finished), _) => {
                removed.insert(node.id);
            }
            (Some(Drift::Priority(right)), Some(wrong)) => {
                relabels.push(Edit::replace(cx.text.span_of(wrong), format!("P{right}")));
            }
            _ => continue,
        }
        fix.fixed_ids.push(node.id.to_owned());
    }

    let defined: FxHashSet<&str> = nodes.iter().map(|node| node.id).collect();
    let mut relabels_below = &relabels[..];
    for line in lines_in(cx.text, graph) {
        let count = relabels_below.partition_point(|edit| edit.span.start < line.next);
        let (relabels_here, below) = relabels_below.split_at(count);
        relabels_below = below;
        let relabelled = apply_within(cx.text, line.span(), relabels_here.to_vec());
        match statement::without(relabelled.trim(), &removed, &defined) {
            Some(statements) => fix.edits.push(replace_line(cx, line, &statements)),
            None => fix.edits.extend_from_slice(relabels_here),
        }
    }
}

/// Writes each statement on a line of its own, indented as `line` is.
fn replace_line(cx: &TrackerCx, line: Line, statements: &[String]) -> Edit {
    if statements.is_empty() {
        return Edit::delete(line.whole());
    }
    let old = cx.text.span_of(line.text.trim());
    let indent = &cx.text[line.start..old.start];
    Edit::replace(old, statements.join(&format!("{}{indent}", line_ending(cx.text))))
}

/// Blocked items that cite a plan file and have no node.
pub fn uncharted(cx: &TrackerCx) -> Vec<TaskIndex> {
    let mut uncharted = Vec::new();
    if chart_section(cx).is_none() {
        return uncharted;
    }
    let charted: FxHashSet<TaskIndex> = nodes(cx).iter().filter_map(|node| node.task).collect();
    for task in cx.plan.in_state(State::Blocked) {
        let cites_plan = plan_files(&cx.text[cx.task(task).span]).next().is_some();
        if cites_plan && !charted.contains(&task) && !item::is_draft(cx, task) {
            uncharted.push(task);
        }
    }
    uncharted
}
