//! The Mermaid graph under `Flow Chart`, and where it has drifted from the items.

use rustc_hash::{FxHashMap, FxHashSet};

use super::section::{self, Purpose};
use super::{TrackerCx, item, triage};
use crate::model::State;
use crate::syntax::inline;
use crate::text::words::{folded, pattern};
use crate::text::{Edit, Span, SpanOf, line_ending, lines_in};

pub struct ChartNode<'a> {
    pub id: &'a str,
    pub priority: Option<&'a str>,
    pub label: &'a str,
    pub task: Option<usize>,
}

pub enum Drift {
    Priority(u8),
    Finished,
}

fn chart(cx: &TrackerCx) -> Option<Span> {
    section::find(cx, Purpose::FlowChart).map(|group| section::extent(cx, group))
}

pub fn nodes<'a>(cx: &TrackerCx<'a>) -> Vec<ChartNode<'a>> {
    let Some(chart) = chart(cx) else { return Vec::new() };
    // Open work wins over an earlier item of the same name.
    let mut by_title = FxHashMap::default();
    let mut by_path = FxHashMap::default();
    for (index, task) in cx.plan.tasks.iter().enumerate() {
        let title = &cx.text[task.title];
        let head = [" (", " — ", ": "].iter().fold(title, |head, cut| head.split(cut).next().unwrap_or(head));
        let prefer =
            |known: &mut usize| *known = if cx.task(*known).state.is_finished() { index } else { *known };
        [title, head]
            .into_iter()
            .for_each(|name| _ = by_title.entry(folded(name)).and_modify(prefer).or_insert(index));
        plan_files(&cx.text[task.span])
            .for_each(|path| _ = by_path.entry(path).and_modify(prefer).or_insert(index));
    }
    let mut mapped = FxHashMap::default();
    for node in cx.doc.outline().within(chart).iter().filter(|node| node.is_item()) {
        let line = &cx.text[node.wrapped_text()];
        let tasks = plan_files(line).filter_map(|path| by_path.get(path).copied());
        mapped.extend(
            inline::tokens(line).next().zip(tasks.min_by_key(|&task| cx.task(task).state.is_finished())),
        );
    }
    let defined = pattern!(r#"([A-Za-z0-9_]+(?:-[A-Za-z0-9_]+)*)\["(?:\[(P[0-9])\] ?)?([^"\n]*)"\]"#);
    let lines = lines_in(cx.text, chart).filter(|line| {
        !line.text.trim_start().starts_with("%%") && !line.text.trim_start().starts_with("subgraph")
    });
    let found = lines.flat_map(|line| defined.captures_iter(line.text)).filter_map(|found| {
        let (id, label) = (found.get(1)?.as_str(), found.get(3)?.as_str());
        let task =
            by_title.get(&folded(label)).filter(|_| !folded(label).is_empty()).or(mapped.get(id)).copied();
        Some(ChartNode { id, priority: found.get(2).map(|tag| tag.as_str()), label, task })
    });
    found.collect()
}

/// The Markdown files that a text names.
fn plan_files(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "`()[]<>,;\"".contains(c))
        .map(|word| word.trim_end_matches('.').trim_start_matches("./"))
        .filter(|word| word.len() > 3 && word.ends_with(".md"))
}

pub fn drift(cx: &TrackerCx, node: &ChartNode) -> Option<Drift> {
    let task = node.task?;
    if cx.task(task).state.is_finished() {
        return Some(Drift::Finished);
    }
    let (priority, _) = triage::key(cx, task)?;
    (node.priority? != format!("P{priority}")).then_some(Drift::Priority(priority))
}

/// Relabels or removes the drifted nodes that `wanted` picks by id.
pub fn mend(cx: &TrackerCx, wanted: impl Fn(&str) -> bool) -> Vec<Edit> {
    let nodes = nodes(cx);
    let (mut relabels, mut gone) = (Vec::new(), FxHashSet::default());
    for node in nodes.iter().filter(|node| wanted(node.id)) {
        match drift(cx, node) {
            Some(Drift::Priority(priority)) => relabels
                .extend(node.priority.map(|old| Edit::replace(cx.text.span_of(old), format!("P{priority}")))),
            Some(Drift::Finished) => _ = gone.insert(node.id),
            None => {}
        }
    }
    let defined: FxHashSet<&str> = nodes.iter().map(|node| node.id).collect();
    let mut edits = Vec::new();
    for line in lines_in(cx.text, chart(cx).unwrap_or_default()) {
        let (here, later): (Vec<Edit>, Vec<Edit>) =
            relabels.into_iter().partition(|edit| line.whole().contains(edit.span.start));
        relabels = later;
        let shifted = here.iter().map(|edit| {
            Edit::replace(Span::new(edit.span.start - line.start, edit.span.end - line.start), &edit.text)
        });
        let relabelled = crate::text::apply(line.text, shifted.collect());
        let statement = relabelled.trim();
        match without(statement, &gone, &defined) {
            None => edits.extend(here),
            Some(rest) if rest.is_empty() => edits.push(Edit::delete(line.whole())),
            Some(rest) => {
                let indent = &line.text[..line.text.len() - line.text.trim_start().len()];
                edits.push(Edit::replace(
                    cx.text.span_of(line.text.trim()),
                    rest.join(&format!("{}{indent}", line_ending(cx.text))),
                ));
            }
        }
    }
    edits
}

/// What is left of one Mermaid statement without the nodes in `gone`; `None` if it names none.
fn without(statement: &str, gone: &FxHashSet<&str>, defined: &FxHashSet<&str>) -> Option<Vec<String>> {
    let mut words = statement.trim_end_matches(';').split_whitespace();
    if let (Some(keyword @ ("style" | "click" | "class")), Some(ids)) = (words.next(), words.next()) {
        let kept: Vec<&str> = ids.split(',').filter(|id| !gone.contains(id)).collect();
        let rest = (!kept.is_empty())
            .then(|| format!("{keyword} {} {}", kept.join(","), words.collect::<Vec<_>>().join(" ")));
        return (kept.len() < ids.split(',').count()).then(|| rest.into_iter().collect());
    }
    let node = pattern!(
        r#"^([A-Za-z0-9_]+(?:-[A-Za-z0-9_]+)*)(\["[^"]*"\]|\[[^\]]*\]|\([^)]*\)+|\{[^}]*\}+)?(:::[A-Za-z0-9_]+)? *"#
    );
    let joint = pattern!(r"^(&|~~~+|-- [^>]*-->|[-=.]{2,}>?( *\|[^|]*\|)?) *");
    // Each step is the edge that leads to it and the nodes that `&` joins.
    let mut steps: Vec<(&str, Vec<&str>)> = vec![("", Vec::new())];
    let (mut rest, mut touched) = (statement.trim_end_matches(';'), false);
    loop {
        let found = node.captures(rest)?;
        let is_gone = gone.contains(&found[1]);
        touched |= is_gone;
        steps.last_mut()?.1.extend((!is_gone).then(|| rest[..found[0].len()].trim_end()));
        rest = &rest[found[0].len()..];
        if rest.is_empty() {
            break;
        }
        let edge = joint.find(rest)?.as_str();
        steps.extend((!edge.starts_with('&')).then(|| (edge.trim_end(), Vec::new())));
        rest = &rest[edge.len()..];
    }
    let mut chains: Vec<String> = Vec::new();
    // A dependency ends with its node, while a chain of `~~~` closes up and keeps the layout.
    let (mut joins, mut skipped) = (false, false);
    for (edge, nodes) in steps {
        joins &= edge.starts_with('~') || !(skipped || nodes.is_empty());
        skipped = nodes.is_empty();
        match chains.last_mut() {
            _ if skipped => continue,
            Some(chain) if joins => chain.push_str(&format!(" {edge} {}", nodes.join(" & "))),
            _ => chains.push(nodes.join(" & ")),
        }
        joins = true;
    }
    chains.retain(|chain| !defined.contains(chain.as_str()));
    touched.then_some(chains)
}

/// Blocked items that cite a plan file and have no node.
pub fn uncharted(cx: &TrackerCx) -> Vec<usize> {
    let charted: FxHashSet<usize> = nodes(cx).iter().filter_map(|node| node.task).collect();
    let lacks_node = |task: &usize| {
        !charted.contains(task)
            && !item::is_draft(cx, *task)
            && plan_files(&cx.text[cx.task(*task).span]).next().is_some()
    };
    cx.plan.in_state(State::Blocked).filter(|_| chart(cx).is_some()).filter(lacks_node).collect()
}
