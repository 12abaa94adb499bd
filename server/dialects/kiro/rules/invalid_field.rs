use crate::dialects::kiro::waves;
use crate::model::{Cx, ExampleFile, Report, Rule, Severity};
use crate::rules::causes::{ByCause, report_once};
use crate::syntax::json::{Json, Value};
use crate::text::words::excerpt;
use crate::text::{Edit, Span};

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
    let mut unquoted = Vec::new();
    let mut unknown = ByCause::new();
    for id in waves.elements().iter().filter(|wave| is_wave(wave)).flat_map(|wave| wave.list("tasks")) {
        match id.as_str() {
            None => unquoted.push(id),
            Some(name) if cx.plan.graph.find(name).is_none() => unknown.add((), id.focus()),
            Some(_) => {}
        }
    }
    report_unquoted(&unquoted, report);
    for ids in unknown.habits_and_slips() {
        let message = format!("No task has the id {}; correct or remove it", excerpt(&cx.text[ids[0]]));
        report_once(report, ids, message);
    }
}

fn report_unquoted(ids: &[&Json], report: &mut Report) {
    if ids.is_empty() {
        return;
    }
    let places: Vec<Span> = ids.iter().map(|id| id.focus()).collect();
    let finding =
        report_once(report, &places, "Kiro expects each task id here as a string; put it in quotes".into());
    if ids.iter().all(|id| matches!(id.value, Value::Number)) {
        let quotes = places.iter().flat_map(|id| [Edit::insert(id.start, "\""), Edit::insert(id.end, "\"")]);
        finding.fix("Put the ids in quotes", quotes.collect());
    }
}

fn is_wave(wave: &Json) -> bool {
    let id = wave.get("id").or(wave.get("wave"));
    id.is_some_and(|id| matches!(id.value, Value::Number)) && wave.get("tasks").is_some_and(is_list)
}

fn is_list(json: &Json) -> bool {
    matches!(json.value, Value::Array(_))
}
