//! The tools, named as the commands are. Their list is in every request to a model, so it is kept short.

use anyhow::Result;
use rmcp::model::{JsonObject, ToolAnnotations};
use serde_json::Value;

use super::arguments::Arguments;
use super::parameters::*;
use super::{reading, writing};
use crate::workspace::Workspace;

pub struct Tool {
    pub name: &'static str,
    description: &'static str,
    is_read_only: bool,
    pub required: &'static [Parameter],
    optional: &'static [Parameter],
    pub run: fn(&Workspace, &Arguments) -> Result<Value>,
}

pub static TOOLS: [Tool; 12] = [
    Tool {
        name: "status",
        description: "Each plan's stage, progress and next step, who holds what, and the plan to continue.",
        is_read_only: true,
        required: &[],
        optional: &[PATHS, FETCH],
        run: reading::status,
    },
    Tool {
        name: "next",
        description: "The work that can start now, best first.",
        is_read_only: true,
        required: &[],
        optional: &[FILE, LIMIT, OUT_OF_TURN, FETCH, AS],
        run: reading::next,
    },
    Tool {
        name: "show",
        description: "All that is needed to do one task: its text, criteria, dependencies, requirements and files.",
        is_read_only: true,
        required: &[ITEM],
        optional: &[FILE],
        run: reading::show,
    },
    Tool {
        name: "list",
        description: "The items of every plan, by state or owner.",
        is_read_only: true,
        required: &[],
        optional: &[PATHS, STATE, OWNER, MINE, LIMIT, FETCH],
        run: reading::list,
    },
    Tool {
        name: "check",
        description: "The faults in the plans, such as unknown dependencies and wrong counters.",
        is_read_only: true,
        required: &[],
        optional: &[PATHS, LIMIT],
        run: reading::check,
    },
    Tool {
        name: "claim",
        description: "Take a task before you work on it, so that no other agent does. Give `item` or `next`.",
        is_read_only: false,
        required: &[],
        optional: &[ITEM, NEXT, OUT_OF_TURN, TAKE_FROM, LOCAL, FILE, AS, DRY_RUN],
        run: writing::claim,
    },
    Tool {
        name: "release",
        description: "Give up your claim on an unfinished task.",
        is_read_only: false,
        required: &[ITEM],
        optional: &[TAKE_FROM, FILE, AS, DRY_RUN],
        run: writing::release,
    },
    Tool {
        name: "done",
        description: "Tick a finished task, or one of its criteria. Refused while criteria or sub-tasks are open.",
        is_read_only: false,
        required: &[ITEM],
        optional: &[CRITERION, WITH_PARTS, FILE, AS, DRY_RUN],
        run: writing::done,
    },
    Tool {
        name: "block",
        description: "Mark a task as waiting for something.",
        is_read_only: false,
        required: &[ITEM],
        optional: &[NOTE, PRIORITY, REASON, TAKE_FROM, FILE, AS, DRY_RUN],
        run: writing::block,
    },
    Tool {
        name: "skip",
        description: "Drop a task from the plan's scope. Use this instead of deleting it.",
        is_read_only: false,
        required: &[ITEM, NOTE],
        optional: &[TAKE_FROM, FILE, AS, DRY_RUN],
        run: writing::skip,
    },
    Tool {
        name: "reopen",
        description: "Open a done, blocked or skipped task again.",
        is_read_only: false,
        required: &[ITEM],
        optional: &[FILE, AS, DRY_RUN],
        run: writing::reopen,
    },
    Tool {
        name: "add",
        description: "Add a task in the file's own style, with a free id.",
        is_read_only: false,
        required: &[TITLE],
        optional: &[AFTER, UNDER, DEPENDS_ON, WHY, HOW, FILE, DRY_RUN],
        run: writing::add,
    },
];

impl Tool {
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.required.iter().chain(self.optional)
    }

    pub fn listing(&self) -> rmcp::model::Tool {
        let mut hints = ToolAnnotations::new().read_only(self.is_read_only).open_world(false);
        if !self.is_read_only {
            // Each changes a state that another tool sets back, or adds text.
            hints = hints.destructive(false);
        }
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
