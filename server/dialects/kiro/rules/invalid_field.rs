use crate::dialects::kiro::waves;
use crate::model::{Cx, ExampleFile, Report, Rule, Severity};
use crate::syntax::json::{Json, Value};
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    name: "invalid-field",
    severity: Severity::Warning,
    explanation: "The JSON under Task Dependency Graph is not what Kiro reads. `waves` is a list of \
    objects, each with a numeric `id` and a `tasks` list of the ids of existing tasks.",
    example_in: ExampleFile::at(".kiro/specs/search/tasks.md"),
    bad: "- [ ] 1. Index\n\n## Task Dependency Graph\n\n```json\n{ \"waves\": [[\"1\"]] }\n```\n",
    good: "- [ ] 1. Index\n\n## Task Dependency Graph\n\n```json\n\
        { \"waves\": [{ \"id\": 0, \"tasks\": [\"1\"] }] }\n```\n",
    check,
};

const WRONG_SHAPE: &str =
    r#"Kiro can't read this; write `waves` as a list of `{ "id": 0, "tasks": ["1.1"] }`"#;

fn check(cx: &Cx, report: &mut Report) {
    match waves::graph(cx) {
        Some(Ok(graph)) => check_graph(cx, &graph, report),
        Some(Err(error)) => {
            let message = format!("The dependency graph is not valid JSON: {}", excerpt(&error.message));
            report.add(error.span, message);
        }
        None => {}
    }
}

fn check_graph(cx: &Cx, graph: &Json, report: &mut Report) {
    let Some(waves) = graph.get("waves") else { return };
    if !is_list(waves) {
        report.add(waves.focus(), WRONG_SHAPE);
    }
    if let Some(wrong) = waves.elements().iter().find(|wave| !is_wave(wave)) {
        report.add(wrong.focus(), WRONG_SHAPE);
    }
    for wave in waves.elements().iter().filter(|wave| is_wave(wave)) {
        for id in wave.list("tasks") {
            check_id(cx, id, report);
        }
    }
}

fn check_id(cx: &Cx, id: &Json, report: &mut Report) {
    let Some(name) = id.as_str() else {
        report.add(id.focus(), "A task's id is a string here; put it in quotes");
        return;
    };
    if cx.plan.graph.find(name).is_none() {
        report.add(id.focus(), format!("No task has the id {}; correct or remove it", excerpt(name)));
    }
}

fn is_wave(wave: &Json) -> bool {
    let id = wave.get("id").or(wave.get("wave"));
    id.is_some_and(|id| matches!(id.value, Value::Number)) && wave.get("tasks").is_some_and(is_list)
}

fn is_list(json: &Json) -> bool {
    matches!(json.value, Value::Array(_))
}
