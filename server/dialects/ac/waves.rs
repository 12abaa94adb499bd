//! The waves of a plan. Their steps run side by side, unless the wave is said to be ordered.

use rustc_hash::FxHashSet;

use super::read;
use crate::model::{Cx, GroupIndex, Role, TaskIndex};
use crate::syntax::{Kind, inline};
use crate::text::words::{is_any_word, is_word, pattern};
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
            Some(wave) if last_group == Some(group) && !ordered.contains(&wave_key(name)) => wave.push(index),
            _ => waves.push(vec![index]),
        }
        last_group = Some(group);
    }
    waves
}

/// `2a` for `Wave 2a`.
pub fn wave_key(name: &str) -> String {
    name.to_lowercase().replace("wave ", "")
}

/// The keys of the waves whose steps run in turn. That is said in the wave's heading or introduction, on any
/// line that names the wave, or by a table in which one of its steps needs another.
pub fn ordered(cx: &Cx) -> FxHashSet<String> {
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
    let mut keys = FxHashSet::default();
    for line in lines(cx.text).filter(|line| line.text.contains("Wave")) {
        if line.text.contains("Wave ") && says_ordered(line.text) {
            naming_lines.push(line.text);
        }
        let several =
            pattern!(r"(?-u)Waves ((?:[0-9]+[a-z]?,? (?:and )?)+)are (?:all )?(?:ordered|sequential)");
        if let Some(found) = several.captures(line.text) {
            keys.extend(inline::tokens(&found[1]).map(str::to_owned));
        }
    }
    naming_lines.append(&mut with_inner_need(cx));
    keys.extend(naming_lines.into_iter().filter_map(read::wave_name).map(wave_key));
    keys
}

/// The headings of the waves in which a table with the columns `Step` and `Needs` has one step wait for another.
fn with_inner_need<'a>(cx: &Cx<'a>) -> Vec<&'a str> {
    let waves_of = |cell: &str| -> FxHashSet<GroupIndex> {
        inline::tokens(cell).filter_map(|id| cx.task(cx.plan.graph.find(id)?).group).collect()
    };
    let mut headings = Vec::new();
    let mut is_in_table = false;
    for node in cx.doc.nodes() {
        if node.kind != Kind::TableRow {
            is_in_table = false;
            continue;
        }
        let mut cells = inline::cells(&cx.text[node.body()]);
        let (Some(steps), Some(needs)) = (cells.next(), cells.next()) else { continue };
        if is_word(steps, "step") {
            is_in_table = is_any_word(needs, &["needs", "depends on"]);
        } else if is_in_table && needs.starts_with(|c: char| c.is_ascii_digit()) {
            for &wave in waves_of(steps).intersection(&waves_of(needs)) {
                headings.push(&cx.text[cx.plan.groups[wave].name]);
            }
        }
    }
    headings
}

fn says_ordered(text: &str) -> bool {
    let words =
        pattern!(r"(?i-u)(?<not>not |non-)?\b(ordered|sequential|in sequence|runs? in order|serial(ly)?\b)");
    words.captures_iter(text).any(|found| found.name("not").is_none())
}
