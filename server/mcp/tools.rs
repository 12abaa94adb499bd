//! The tools, named as the commands are. Their list is in every request to a model, so it is kept short.

use anyhow::Result;
use rmcp::model::{JsonObject, ToolAnnotations};
use serde_json::Value;

use super::arguments::Arguments;
use super::parameters::*;
use super::{reading, writing};
use crate::analysis::operation::Operation;
use crate::workspace::Workspace;

pub struct Tool {
    pub name: &'static str,
    description: &'static str,
    pub required: &'static [Parameter],
    optional: &'static [Parameter],
    pub work: Work,
    effect: Effect,
}

/// The most that a tool may do. A client decides by it whether to ask its user.
enum Effect {
    None,
    /// With `fetch` it also pushes the claims that wait.
    Fetches,
    Adds,
    /// It may end another's claim or remove text, and tells the remote.
    ChangesState,
}

pub enum Work {
    Read(fn(&Workspace, &Arguments) -> Result<Value>),
    /// The function says which operation the arguments ask for.
    Edit(fn(&Arguments) -> Result<Operation>),
}

pub static TOOLS: [Tool; 12] = [
    Tool {
        name: "status",
        description: "What needs a person, who works on what, each plan's next step, and the plan to continue.",
        required: &[],
        optional: &[PATHS, FETCH],
        work: Work::Read(reading::status),
        effect: Effect::Fetches,
    },
    Tool {
        name: "next",
        description: "The tasks that can start now, best first.",
        required: &[],
        optional: &[FILE, LIMIT, OUT_OF_TURN, MATCH, EXCEPT, FETCH, AS],
        work: Work::Read(reading::next),
        effect: Effect::Fetches,
    },
    Tool {
        name: "show",
        description: "All that is needed to do one task: its text, criteria, dependencies, requirements, files and context.",
        required: &[ITEM],
        optional: &[FILE],
        work: Work::Read(reading::show),
        effect: Effect::None,
    },
    Tool {
        name: "list",
        description: "The tasks of every plan, with their state and who has claimed them.",
        required: &[],
        optional: &[PATHS, STATE, OWNER, MINE, LIMIT, FETCH],
        work: Work::Read(reading::list),
        effect: Effect::Fetches,
    },
    Tool {
        name: "check",
        description: "Find mistakes in the plans, such as unknown dependencies and wrong counters.",
        required: &[],
        optional: &[PATHS, LIMIT],
        work: Work::Read(reading::check),
        effect: Effect::None,
    },
    Tool {
        name: "claim",
        description: "Take a task before you work on it, so that no other agent does. Give `item` or `next`.",
        required: &[],
        optional: &[ITEM, NEXT, OUT_OF_TURN, MATCH, EXCEPT, TAKE_FROM, LOCAL, FILE, AS, DRY_RUN],
        work: Work::Edit(writing::claim),
        effect: Effect::ChangesState,
    },
    Tool {
        name: "release",
        description: "Give up your claim on an unfinished task.",
        required: &[ITEM],
        optional: &[TAKE_FROM, FILE, AS, DRY_RUN],
        work: Work::Edit(writing::release),
        effect: Effect::ChangesState,
    },
    Tool {
        name: "done",
        description: "Tick a finished task, or one of its criteria. Refused while sub-tasks or criteria are open, or a check has not passed.",
        required: &[ITEM],
        optional: &[CRITERION, WITH_PARTS, DONE_NOTE, UNVERIFIED, FILE, AS, DRY_RUN],
        work: Work::Edit(writing::done),
        effect: Effect::ChangesState,
    },
    Tool {
        name: "block",
        description: "Mark a task as waiting for something.",
        required: &[ITEM],
        optional: &[NOTE, PRIORITY, REASON, TAKE_FROM, FILE, AS, DRY_RUN],
        work: Work::Edit(writing::block),
        effect: Effect::ChangesState,
    },
    Tool {
        name: "skip",
        description: "Mark a task as no longer wanted. Use this instead of deleting it.",
        required: &[ITEM, NOTE],
        optional: &[TAKE_FROM, FILE, AS, DRY_RUN],
        work: Work::Edit(writing::skip),
        effect: Effect::ChangesState,
    },
    Tool {
        name: "reopen",
        description: "Open a done, blocked or skipped task again.",
        required: &[ITEM],
        optional: &[FILE, AS, DRY_RUN],
        work: Work::Edit(writing::reopen),
        effect: Effect::ChangesState,
    },
    Tool {
        name: "add",
        description: "Add a task in the file's own style, with an unused id.",
        required: &[TITLE],
        optional: &[AFTER, UNDER, DEPENDS_ON, WHY, HOW, FILE, DRY_RUN],
        work: Work::Edit(writing::add),
        effect: Effect::Adds,
    },
];

impl Tool {
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.required.iter().chain(self.optional).chain([&DIRECTORY])
    }

    pub fn listing(&self) -> rmcp::model::Tool {
        let hints = ToolAnnotations::new();
        let hints = match self.effect {
            Effect::None => hints.read_only(true).open_world(false),
            Effect::Fetches => hints.read_only(false).destructive(false).open_world(true),
            Effect::Adds => hints.read_only(false).destructive(false).open_world(false),
            Effect::ChangesState => hints.read_only(false).destructive(true).open_world(true),
        };
        rmcp::model::Tool::new(self.name, self.description, self.input_schema()).with_annotations(hints)
    }

    fn input_schema(&self) -> JsonObject {
        let mut properties = JsonObject::new();
        for parameter in self.parameters() {
            properties.insert(parameter.name.into(), parameter.schema());
        }
        let mut schema = JsonObject::new();
        schema.insert("type".into(), "object".into());
        schema.insert("properties".into(), properties.into());
        if !self.required.is_empty() {
            schema.insert("required".into(), self.required.iter().map(|parameter| parameter.name).collect());
        }
        schema
    }
}
