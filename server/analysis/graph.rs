//! The dependency graph, or a queue of ranked work, as Mermaid.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::task_label;
use crate::model::item_state::ItemState;
use crate::model::{Cx, Dependency, Merged, Queued, State, Succession, TaskIndex};
use crate::text::ListIndex;
use crate::text::words::{counted, excerpt};

/// A dependency that would take more arrows than this gets a node, which all that wait for it share.
const MOST_DIRECT_ARROWS: usize = 8;
/// This limit keeps the graph in proportion to the plan where many wide ranges overlap.
const RANGE_ARROWS_PER_TASK: usize = 4;
const STATES: [State; 6] =
    [State::Open, State::Active, State::Done, State::Blocked, State::Skipped, State::Unknown];
const TEXT_COLOUR: &str = "#1f2328";
/// The punctuation that means nothing to Mermaid inside a label.
const HARMLESS_SIGNS: &str = ".,-/()'?=+";

pub fn mermaid(cx: &Cx) -> String {
    let mut statements = match cx.behaviour.queue(cx) {
        Some(queue) => queue_statements(cx, &queue),
        None => {
            let mut statements = dependency_statements(cx);
            statements.append(&mut order_statements(cx));
            statements.append(&mut link_statements(cx));
            // A stated dependency may repeat the order.
            let mut seen = FxHashSet::default();
            statements.retain(|statement| seen.insert(statement.clone()));
            statements
        }
    };
    for state in STATES {
        statements.push(format!("classDef {} {},color:{TEXT_COLOUR}", class(state), style(state)));
    }
    format!("graph TD\n    {}\n", statements.join("\n    "))
}

/// Invisible links keep the queue in its order.
fn queue_statements(cx: &Cx, queue: &[Queued]) -> Vec<String> {
    let mut statements = Vec::new();
    for queued in queue {
        let label = format!("{} ({})", excerpt(&cx.title(queued.task)), queued.label);
        statements.push(task_node(queued.task, &label, cx.state(queued.task)));
    }
    for pair in queue.windows(2) {
        statements.push(format!("{} ~~~ {}", node_name(pair[0].task), node_name(pair[1].task)));
    }
    statements
}

/// An arrow leads from a task to those that wait for it. Of a range, what a later member implies is left out.
fn dependency_statements(cx: &Cx) -> Vec<String> {
    let mut statements = Vec::new();
    for index in cx.plan.tasks.keys() {
        statements.push(task_node(index, &task_label(cx, index), cx.state(index)));
    }
    let mut range_nodes = FxHashMap::default();
    let mut spare_arrows = RANGE_ARROWS_PER_TASK * cx.plan.tasks.len();
    for on in &cx.plan.dependencies {
        let waiting = node_name(on.task);
        if let Some(targets) = cx.plan.direct_targets(on, MOST_DIRECT_ARROWS) {
            for target in targets {
                statements.push(format!("{} --> {waiting}", node_name(target)));
            }
            continue;
        }
        let coverage = cx.plan.graph.coverage(on);
        let next_name = format!("r{}", range_nodes.len() + 1);
        if let Entry::Vacant(unseen) = range_nodes.entry(coverage.clone()) {
            statements.append(&mut range_statements(cx, on, &next_name, &mut spare_arrows));
            unseen.insert(next_name);
        }
        statements.push(format!("{} --> {waiting}", range_nodes[&coverage]));
    }
    statements
}

/// The order that the plan implies. Where many tasks wait for many, the arrows meet in a point.
fn order_statements(cx: &Cx) -> Vec<String> {
    let mut statements = Vec::new();
    for (number, Succession { earlier, later }) in cx.schedule().successions().into_iter().enumerate() {
        let mut sources: Vec<String> = earlier.into_iter().map(node_name).collect();
        if sources.len() > 1 && later.len() > 1 && sources.len() * later.len() > MOST_DIRECT_ARROWS {
            let point = format!("j{}", number + 1);
            statements.push(format!("{point}((\" \"))"));
            statements.extend(sources.iter().map(|source| format!("{source} --> {point}")));
            sources = vec![point];
        }
        for source in sources {
            statements.extend(later.iter().map(|&task| format!("{source} --> {}", node_name(task))));
        }
    }
    statements
}

/// A node for each thing that is needed of another plan. What the whole plan needs leads to its first tasks.
fn link_statements(cx: &Cx) -> Vec<String> {
    let mut statements = Vec::new();
    let mut names: FxHashMap<String, String> = FxHashMap::default();
    let mut first_tasks: Vec<TaskIndex> = cx.plan.tasks.keys().collect();
    if !cx.links_of(None).is_empty() {
        let later: FxHashSet<TaskIndex> =
            cx.schedule().successions().into_iter().flat_map(|it| it.later).collect();
        first_tasks.retain(|task| !later.contains(task) && cx.plan.dependencies_of(*task).is_empty());
    }
    for link in &cx.plan.links {
        let label = link.name(cx);
        let next_name = format!("p{}", names.len() + 1);
        let name = names.entry(label.clone()).or_insert(next_name);
        let state = if cx.is_met(link, Merged::Nothing) { State::Done } else { State::Open };
        statements.push(format!("{name}[[\"{}\"]]:::{}", escaped(&label), class(state)));
        let waiting = if link.task.is_some() { link.task.as_slice() } else { &first_tasks };
        statements.extend(waiting.iter().map(|&task| format!("{name} --> {}", node_name(task))));
    }
    statements
}

/// A node for a phase or range, and the arrows from its tasks. Once those run out, dotted ones mark its ends.
fn range_statements(cx: &Cx, on: &Dependency, name: &str, spare_arrows: &mut usize) -> Vec<String> {
    let count = cx.plan.graph.coverage(on).task_count();
    let label = format!("{} ({})", excerpt(&cx.text[on.span]), counted(count, "task"));
    let mut statements = vec![format!("{name}([\"{}\"])", escaped(&label))];
    if let Some(targets) = cx.plan.direct_targets(on, *spare_arrows) {
        *spare_arrows -= targets.len();
        for target in targets {
            statements.push(format!("{} --> {name}", node_name(target)));
        }
    } else {
        *spare_arrows = 0;
        let mut targets = cx.plan.graph.targets(on);
        for end in [targets.next(), targets.next_back()].into_iter().flatten() {
            statements.push(format!("{} -.-> {name}", node_name(end)));
        }
    }
    statements
}

fn task_node(task: TaskIndex, label: &str, state: State) -> String {
    format!("{}[\"{}\"]:::{}", node_name(task), escaped(label.trim()), class(state))
}

fn node_name(task: TaskIndex) -> String {
    format!("t{}", task.position() + 1)
}

fn class(state: State) -> &'static str {
    if state == State::Unknown { "unknown" } else { ItemState::from(state).name() }
}

fn style(state: State) -> &'static str {
    match state {
        State::Open => "fill:#f6f8fa,stroke:#57606a",
        State::Active => "fill:#fff8c5,stroke:#9a6700",
        State::Done => "fill:#dafbe1,stroke:#1a7f37",
        State::Blocked => "fill:#ffebe9,stroke:#cf222e",
        State::Skipped => "fill:#eaeef2,stroke:#8c959f,stroke-dasharray:4",
        State::Unknown => "fill:#fbefff,stroke:#8250df",
    }
}

/// Mermaid reads `#34;` as a character, so nothing in a title can end its label or open markup.
fn escaped(label: &str) -> String {
    if label.is_empty() {
        return " ".into();
    }
    let mut escaped = String::new();
    for c in label.chars() {
        if c.is_ascii_punctuation() && !HARMLESS_SIGNS.contains(c) {
            escaped += &format!("#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
