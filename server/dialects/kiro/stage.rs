//! Where a spec stands, and the command that comes next.

use crate::dialects::shared::spec_driven::{self, Commands, Step};
use crate::model::{Cx, Status};

pub fn status(cx: &Cx) -> Status {
    let commands = Commands { build: format!("/spec run {}", cx.place.slug()), ..Commands::default() };
    spec_driven::status(cx, commands, || specifying(cx))
}

fn specifying(cx: &Cx) -> Step {
    Step { command: format!("/spec {}", cx.place.slug()), reason: next_document(cx).into() }
}

pub fn next_document(cx: &Cx) -> &'static str {
    if !cx.has("requirements.md") && !cx.has("bugfix.md") {
        "the requirements come next"
    } else if !cx.has("design.md") {
        "the design comes next"
    } else {
        "the tasks come next"
    }
}
