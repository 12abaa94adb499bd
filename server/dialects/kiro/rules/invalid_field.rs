use crate::dialects::shared::boxes;
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::syntax::json::{self, Json, Value};
use crate::syntax::{Kind, SyntaxError};
use crate::text::words::excerpt;
use crate::text::{Span, line_at};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "invalid-field",
        severity: Severity::Warning,
        explanation: "The JSON under Task Dependency Graph is not what Kiro reads. `waves` is a list of objects, each \
        with a numeric `id` and a `tasks` list of the ids of existing tasks.",
        example: Example::new(
            ".kiro/specs/search/tasks.md",
            "- [ ] 1. Index\n\n## Task Dependency Graph\n\n```json\n{ \"waves\": [[\"1\"]] }\n```\n",
            "- [ ] 1. Index\n\n## Task Dependency Graph\n\n```json\n{ \"waves\": [{ \"id\": 0, \"tasks\": [\"1\"] }] }\n```\n",
        ),
    },
    check,
};

/// `None` where the graph is absent, or is drawn some other way.
pub fn graph(cx: &Cx) -> Option<Result<Json, SyntaxError>> {
    let (_, section) = boxes::section(cx.doc, |words| words.ends_with("dependency graph"))?;
    cx.doc.outline().within(section).iter().filter(|node| node.kind == Kind::Fence { closed: true }).find_map(
        |fence| {
            let last_line = line_at(cx.text, cx.text.floor_char_boundary(fence.span().end - 1));
            let inside = Span::new(line_at(cx.text, fence.span().start).next, last_line.start);
            cx.text[inside].trim_start().starts_with('{').then(|| json::parse_in(cx.text, inside))
        },
    )
}

fn check(cx: &Cx, report: &mut Report) {
    let waves = match graph(cx) {
        Some(Ok(graph)) => graph.get("waves").cloned(),
        Some(Err(error)) => {
            report.add(
                error.span,
                format!("The dependency graph is not valid JSON: {}", excerpt(&error.message)),
            );
            None
        }
        None => None,
    };
    let Some(waves) = waves else { return };
    let is_list = |json: &Json| matches!(json.value, Value::Array(_));
    let is_wave = |wave: &&Json| {
        wave.get("id").or(wave.get("wave")).is_some_and(|id| matches!(id.value, Value::Number))
            && wave.get("tasks").is_some_and(is_list)
    };
    if let Some(wrong) =
        if is_list(&waves) { waves.elements().iter().find(|wave| !is_wave(wave)) } else { Some(&waves) }
    {
        report.add(
            wrong.focus(),
            r#"Kiro can't read this; write `waves` as a list of `{ "id": 0, "tasks": ["1.1"] }`"#,
        );
    }
    for id in waves.elements().iter().filter(is_wave).flat_map(|wave| wave.list("tasks")) {
        match id.as_str() {
            Some(name) if cx.plan.graph.find(name).is_some() => {}
            Some(name) => {
                _ = report
                    .add(id.focus(), format!("No task has the id {}; correct or remove it", excerpt(name)))
            }
            None => _ = report.add(id.focus(), "A task's id is a string here; put it in quotes"),
        }
    }
}
