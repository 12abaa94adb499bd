//! The waves of a plan. Their steps run side by side, unless the wave is said to be ordered.

use rustc_hash::FxHashSet;

use super::read;
use crate::model::{Cx, Role, TaskIndex};
use crate::text::words::pattern;
use crate::text::{Span, lines};

/// The steps that start together, in turn.
pub fn steps(cx: &Cx) -> Vec<Vec<TaskIndex>> {
    let ordered = ordered(cx);
    let mut waves: Vec<Vec<TaskIndex>> = Vec::new();
    let mut last_group = None;
    for (index, step) in cx.plan.tasks.iter_enumerated() {
        let Some(group) = step.group else { continue };
        let Some(name) = read::wave_name(&cx.text[cx.plan.groups[group].name]) else { continue };
        if step.role != Role::Required {
            continue;
        }
        match waves.last_mut() {
            Some(wave) if last_group == Some(group) && !ordered.contains(name) => wave.push(index),
            _ => waves.push(vec![index]),
        }
        last_group = Some(group);
    }
    waves
}

/// Said in the wave's heading or introduction, or on any line that names the wave.
pub fn ordered<'a>(cx: &Cx<'a>) -> FxHashSet<&'a str> {
    let mut naming_lines = Vec::new();
    let tasks = &cx.plan.tasks;
    for group in &cx.plan.groups {
        let first_step = tasks.partition_point(|task| task.span.start < group.span.start);
        let Some(first_step) = tasks.get(first_step) else { break };
        let introduction = Span::new(group.span.start, first_step.span.start.min(group.span.end));
        if says_ordered(&cx.text[introduction]) {
            naming_lines.push(&cx.text[group.name]);
        }
    }
    for line in lines(cx.text) {
        if line.text.contains("Wave ") && says_ordered(line.text) {
            naming_lines.push(line.text);
        }
    }
    naming_lines.into_iter().filter_map(read::wave_name).collect()
}

fn says_ordered(text: &str) -> bool {
    let words =
        pattern!(r"(?i-u)(?<not>not |non-)?\b(ordered|sequential|in sequence|runs? in order|serial(ly)?\b)");
    words.captures_iter(text).any(|found| found.name("not").is_none())
}
