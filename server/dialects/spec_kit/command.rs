//! How a project's agent spells Spec Kit's commands.

use std::sync::Arc;

use crate::model::Cx;
use crate::syntax::Document;
use crate::syntax::json::{self, Json, Value};

/// What stands in front of a command's name.
pub struct Spelling(&'static str);

impl Spelling {
    pub fn of_project(cx: &Cx) -> Self {
        let agent = integration(cx).or_else(|| first_agent(cx));
        Self(match agent {
            Some(Agent { name, uses_skills: true }) => match name.as_str() {
                "codex" | "zcode" | "command-code" => "$speckit-",
                "kimi" => "/skill:speckit-",
                _ => "/speckit-",
            },
            _ => "/speckit.",
        })
    }

    pub fn command(&self, name: &str) -> String {
        format!("{}{name}", self.0)
    }
}

struct Agent {
    name: String,
    uses_skills: bool,
}

fn integration(cx: &Cx) -> Option<Agent> {
    let state = project_json(cx, "integration.json")?;
    let name = state.string("default_integration").or(state.string("integration"))?;
    let separator = state.get("integration_settings")?.get(name)?.string("invoke_separator")?;
    Some(Agent { name: name.to_owned(), uses_skills: separator == "-" })
}

/// Earlier versions recorded only the options of `specify init`.
fn first_agent(cx: &Cx) -> Option<Agent> {
    let options = project_json(cx, "init-options.json")?;
    let uses_skills = matches!(options.get("ai_skills")?.value, Value::Bool(true));
    Some(Agent { name: options.string("ai")?.to_owned(), uses_skills })
}

fn project_json(cx: &Cx, path: &str) -> Option<Json> {
    json::parse(project_file(cx, path)?.as_str()).ok()
}

/// A file of the project's `.specify` folder.
pub fn project_file(cx: &Cx, path: &str) -> Option<Arc<Document>> {
    let folder = cx.facts.files.resolve(&cx.place.root, ".specify")?;
    cx.facts.files.read(&folder.join(path))
}
