//! The arguments that tools take, named as the commands' flags are. One description gives the schema and the check.

use anyhow::{Result, bail};
use serde_json::{Value, json};

pub struct Parameter {
    pub name: &'static str,
    kind: Kind,
    description: &'static str,
}

enum Kind {
    Text,
    Texts,
    Flag,
    Count,
    OneOf(&'static [&'static str]),
}

pub const DIRECTORY: Parameter = Parameter::new("directory", Kind::Text, "The git worktree to act in");
pub const ITEM: Parameter = Parameter::new("item", Kind::Text, "The task's id, handle, title or PATH:LINE");
pub const FILE: Parameter = Parameter::new("file", Kind::Text, "The plan's path or name, if several fit");
pub const PATHS: Parameter = Parameter::new("paths", Kind::Texts, "Only these files, folders or plan names");
pub const AS: Parameter = Parameter::new("as", Kind::Text, "Your name, if agents share this server");
pub const DRY_RUN: Parameter = Parameter::new("dry_run", Kind::Flag, "Only return a diff");
pub const LIMIT: Parameter = Parameter::new("limit", Kind::Count, "The most to return");
pub const OUT_OF_TURN: Parameter =
    Parameter::new("all", Kind::Flag, "Ignore the plan's order, but not dependencies");
pub const MATCH: Parameter =
    Parameter::new("match", Kind::Texts, "Only tasks with this in the title or heading");
pub const EXCEPT: Parameter =
    Parameter::new("except", Kind::Texts, "No tasks with this in the title or heading");
pub const STATE: Parameter = Parameter::new(
    "state",
    Kind::OneOf(&["open", "active", "blocked", "done", "skipped"]),
    "Active means started or claimed",
);
pub const OWNER: Parameter = Parameter::new("owner", Kind::Text, "Only tasks claimed by this name");
pub const MINE: Parameter = Parameter::new("mine", Kind::Flag, "Only tasks that you claimed");
pub const NEXT: Parameter = Parameter::new("next", Kind::Flag, "Take the best task that can start");
pub const TAKE_FROM: Parameter =
    Parameter::new("take_from", Kind::Text, "End the claim of this stopped agent");
pub const LOCAL: Parameter = Parameter::new("local", Kind::Flag, "Claim without the git remote");
pub const FETCH: Parameter = Parameter::new("fetch", Kind::Flag, "First fetch the remote's claims");
pub const CRITERION: Parameter =
    Parameter::new("criterion", Kind::Text, "Tick only the criterion with this text");
pub const WITH_PARTS: Parameter = Parameter::new("all", Kind::Flag, "Tick open criteria and sub-tasks too");
pub const NOTE: Parameter = Parameter::new("note", Kind::Text, "Why");
pub const DONE_NOTE: Parameter = Parameter::new("note", Kind::Text, "Written below the task");
pub const UNVERIFIED: Parameter =
    Parameter::new("unverified", Kind::Flag, "Leave out the checks; `note` says why");
pub const PRIORITY: Parameter =
    Parameter::new("priority", Kind::OneOf(&["P0", "P1", "P2", "P3"]), "In a tracker; P0 is the highest");
pub const REASON: Parameter = Parameter::new(
    "reason",
    Kind::OneOf(&["external", "selfable"]),
    "In a tracker: it waits on someone else, or on nobody",
);
pub const TITLE: Parameter = Parameter::new("title", Kind::Text, "One line, without an id");
pub const AFTER: Parameter = Parameter::new("after", Kind::Text, "Put it after this task");
pub const UNDER: Parameter = Parameter::new("under", Kind::Text, "Make it a sub-task of this task");
pub const DEPENDS_ON: Parameter = Parameter::new("depends_on", Kind::Texts, "Ids of tasks that it waits for");
pub const WHY: Parameter = Parameter::new("why", Kind::Text, "In a tracker: what goes wrong without it");
pub const HOW: Parameter = Parameter::new("how", Kind::Text, "In a tracker: the steps to take");

impl Parameter {
    const fn new(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, description }
    }

    /// The schema keeps to what every agent's model accepts: one type, and no references.
    pub fn schema(&self) -> Value {
        let description = self.description;
        match self.kind {
            Kind::Text => json!({ "type": "string", "description": description }),
            Kind::Texts => {
                json!({ "type": "array", "description": description, "items": { "type": "string" } })
            }
            Kind::Flag => json!({ "type": "boolean", "description": description }),
            Kind::Count => json!({ "type": "integer", "description": description, "minimum": 1 }),
            Kind::OneOf(words) => json!({ "type": "string", "description": description, "enum": words }),
        }
    }

    pub fn check(&self, value: &Value) -> Result<()> {
        let name = self.name;
        match self.kind {
            Kind::Text if !value.is_string() => bail!("`{name}` must be a string"),
            Kind::Texts if !value.as_array().is_some_and(|list| list.iter().all(Value::is_string)) => {
                bail!("`{name}` must be an array of strings")
            }
            Kind::Flag if !value.is_boolean() => bail!("`{name}` must be true or false"),
            Kind::Count if value.as_u64().unwrap_or(0) == 0 => {
                bail!("`{name}` must be a whole number that is 1 or more")
            }
            Kind::OneOf(words) if !words.iter().any(|word| value == word) => {
                bail!("`{name}` must be one of {}", words.join(", "))
            }
            _ => Ok(()),
        }
    }
}
