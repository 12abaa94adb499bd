//! The shapes of Architext's JSON files. Unknown keys pass.

use super::read::parsed;
use crate::dialects::shared::locate::is_named;
use crate::model::Cx;
use crate::syntax::json::{Json, Value};
use crate::text::Span;

pub enum Shape {
    Text,
    /// Text that is not empty.
    Name,
    /// Text that is no longer than [`LONGEST_SUMMARY`].
    Summary,
    Number,
    Flag,
    OneOf(&'static [&'static str]),
    List(&'static Shape),
    /// A key that ends in `?` is optional.
    Object(&'static [(&'static str, Shape)]),
}
use Shape::{Flag, List, Name, Number, Object, OneOf, Summary, Text};

const LONGEST_SUMMARY: usize = 50;

const STATUS: Shape = OneOf(&["pending", "active", "done", "blocked"]);

const NESTED_TASK: Shape = Object(&[
    ("id", Name),
    ("title", Name),
    ("status", STATUS),
    ("goal?", Text),
    ("deps?", List(&Text)),
    ("tag?", Text),
    ("slug?", Text),
]);

const FLAT_TASK: Shape = Object(&[
    ("id", Name),
    ("title", Name),
    ("status", STATUS),
    ("phase", OneOf(&["infra", "core", "polish", "platform"])),
    ("goal?", Text),
    ("deps?", List(&Text)),
    ("tag?", Text),
    ("slug?", Text),
    ("description?", Summary),
    ("screens?", List(&Text)),
    ("sourceRef?", Text),
]);

const NESTED_ROADMAP: Shape = Object(&[
    ("version", Number),
    ("projectStatus", Text),
    ("lastUpdated", Text),
    ("phases", List(&Object(&[("id", Name), ("name", Name), ("tasks", List(&NESTED_TASK))]))),
]);

const FLAT_ROADMAP: Shape = Object(&[
    ("version", Number),
    ("projectStatus", Text),
    ("lastUpdated", Text),
    ("tasks", List(&FLAT_TASK)),
    ("nfr?", List(&Object(&[("taskId", Name), ("constraint", Name), ("impact", List(&Text))]))),
]);

const ITEMS: Shape = List(&Object(&[("id", Text), ("title", Name), ("done", Flag), ("notes?", Text)]));

pub const PLAN: Shape = Object(&[
    ("featureId", Name),
    ("featureName", Name),
    ("status", Text),
    ("decisions", List(&Object(&[("category", Text), ("choice", Text), ("rationale?", Text)]))),
    ("phases", List(&Object(&[("name", Name), ("tasks", ITEMS)]))),
    ("tests", Object(&[("automated", ITEMS), ("manual", ITEMS)])),
]);

/// Both shapes say `version: 1`, so they are told apart by key.
pub fn is_nested(roadmap: &Json) -> bool {
    roadmap.get("phases").is_some() && roadmap.list("tasks").is_empty()
}

pub enum Violation {
    Missing { object: Span, keys: Vec<&'static str> },
    Invalid { span: Span, key: &'static str, shape: &'static Shape },
}

impl Shape {
    pub fn describe(&self) -> String {
        match self {
            Text => "a string".into(),
            Name => "a string that is not empty".into(),
            Summary => format!("a string of at most {LONGEST_SUMMARY} characters"),
            Number => "a number".into(),
            Flag => "true or false".into(),
            OneOf(values) => format!("one of {}", values.join(", ")),
            List(_) => "a list".into(),
            Object(_) => "an object".into(),
        }
    }

    pub fn violations(&'static self, json: &Json) -> Vec<Violation> {
        let mut found = Vec::new();
        self.check(json, "", &mut found);
        found
    }

    fn check(&'static self, json: &Json, key: &'static str, found: &mut Vec<Violation>) {
        match (self, &json.value) {
            (Text, Value::String(_)) | (Number, Value::Number) | (Flag, Value::Bool(_)) => {}
            (Name, Value::String(text)) if !text.is_empty() => {}
            (Summary, Value::String(text)) if text.chars().count() <= LONGEST_SUMMARY => {}
            (OneOf(values), Value::String(text)) if values.contains(&text.as_str()) => {}
            (List(shape), Value::Array(elements)) => {
                for element in elements {
                    shape.check(element, key, found);
                }
            }
            (Object(members), Value::Object(_)) => check_members(members, json, found),
            _ => found.push(Violation::Invalid { span: json.focus(), key, shape: self }),
        }
    }
}

fn check_members(members: &'static [(&str, Shape)], object: &Json, found: &mut Vec<Violation>) {
    let required = members.iter().map(|(key, _)| *key).filter(|key| !key.ends_with('?'));
    let missing: Vec<&str> = required.filter(|key| object.get(key).is_none()).collect();
    if !missing.is_empty() {
        let name = object.get("id").unwrap_or(object).focus();
        found.push(Violation::Missing { object: name, keys: missing });
    }
    for (key, shape) in members {
        let key = key.trim_end_matches('?');
        if let Some(value) = object.get(key) {
            shape.check(value, key, found);
        }
    }
}

/// Whether the roadmap is as `archi init` wrote it.
pub fn is_seed(roadmap: &Json) -> bool {
    roadmap.get("architextTemplate").is_some()
        && roadmap.list("tasks").is_empty()
        && roadmap.list("phases").is_empty()
}

pub fn of_roadmap(roadmap: &Json) -> Vec<Violation> {
    // The seed may lack its list of tasks.
    if is_seed(roadmap) {
        return Vec::new();
    }
    if is_nested(roadmap) {
        return NESTED_ROADMAP.violations(roadmap);
    }
    let mut violations = FLAT_ROADMAP.violations(roadmap);
    // The version after 0.0.7 that brought `sourceRef` has no limit on a description.
    if roadmap.list("tasks").iter().any(|task| task.get("sourceRef").is_some()) {
        violations.retain(|violation| !matches!(violation, Violation::Invalid { shape: Summary, .. }));
    }
    violations
}

pub fn of_viewed(cx: &Cx) -> Vec<Violation> {
    if cx.viewed.is_markdown() {
        return Vec::new();
    }
    match &parsed(&cx.viewed.doc).json {
        Ok(roadmap) if cx.views_main() => of_roadmap(roadmap),
        Ok(plan) if is_named(&cx.viewed.path, "plan.json") => PLAN.violations(plan),
        _ => Vec::new(),
    }
}
