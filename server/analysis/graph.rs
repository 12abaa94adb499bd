//! The dependency graph, or a queue of ranked work, as Mermaid.

use std::fmt::Write;

use crate::model::{Cx, State};
use crate::text::words::excerpt;

const CLASSES: [(State, &str, &str); 6] = [
    (State::Open, "open", "fill:#f6f8fa,stroke:#57606a"),
    (State::Active, "active", "fill:#fff8c5,stroke:#9a6700"),
    (State::Done, "done", "fill:#dafbe1,stroke:#1a7f37"),
    (State::Blocked, "blocked", "fill:#ffebe9,stroke:#cf222e"),
    (State::Skipped, "skipped", "fill:#eaeef2,stroke:#8c959f,stroke-dasharray:4"),
    (State::Unknown, "unknown", "fill:#fbefff,stroke:#8250df"),
];

pub fn mermaid(cx: &Cx) -> String {
    let mut graph = String::from("graph TD\n");
    let mut node = |task: usize, label: String, state: State| {
        let class = CLASSES.iter().find(|class| class.0 == state).map_or("", |class| class.1);
        _ = writeln!(graph, "    t{}[\"{}\"]:::{class}", task + 1, escaped(label.trim()));
    };
    if let Some(queue) = cx.behaviour.queue(cx) {
        for queued in &queue {
            node(
                queued.task,
                format!("{} ({})", excerpt(cx.raw_title(queued.task)), queued.label),
                queued.state,
            );
        }
        for pair in queue.windows(2) {
            _ = writeln!(graph, "    t{} ~~~ t{}", pair[0].task + 1, pair[1].task + 1);
        }
    } else {
        cx.plan.tasks.iter().enumerate().for_each(|(index, task)| {
            node(index, format!("{} {}", excerpt(&task.id), excerpt(cx.raw_title(index))), task.state)
        });
        edges(cx, &mut graph);
    }
    CLASSES
        .iter()
        .for_each(|(_, class, style)| _ = writeln!(graph, "    classDef {class} {style},color:#1f2328"));
    graph
}

/// An arrow leads from a task to those that wait for it. Of a range, only what no later member implies is drawn.
fn edges(cx: &Cx, graph: &mut String) {
    for on in &cx.plan.dependencies {
        for target in cx.plan.graph.direct_targets(on, |member| cx.plan.dependencies_of(member)) {
            _ = writeln!(graph, "    t{} --> t{}", target + 1, on.task + 1);
        }
    }
}

/// Mermaid reads `#34;` as a character, so nothing in a title can end its label or open markup.
fn escaped(label: &str) -> String {
    let escape = |c: char| {
        if c.is_ascii_punctuation() && !".,-/()'?=+".contains(c) {
            format!("#{};", u32::from(c))
        } else {
            c.into()
        }
    };
    if label.is_empty() { " ".into() } else { label.chars().map(escape).collect() }
}
