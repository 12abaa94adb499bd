//! Where a change stands, and the command that comes next.

use super::settings;
use crate::dialects::shared::spec_driven::{self, Commands, Step};
use crate::model::{Cx, Status};

pub fn status(cx: &Cx) -> Status {
    let commands = Commands {
        build: "/opsx:apply".into(),
        before_building: String::new(),
        finish: Some("/opsx:archive".into()),
        after_building: "; /opsx:verify and /opsx:sync are optional first".into(),
    };
    spec_driven::status(cx, commands, || specifying(cx))
}

fn specifying(cx: &Cx) -> Step {
    let reason = if cx.has("tasks.md") {
        "tasks.md holds no task with a box"
    } else if !cx.has("proposal.md") {
        "proposal.md is missing; in the default profile use /opsx:propose"
    } else if !cx.has("specs") && !settings::skips_specs(cx) {
        "the specs are missing; in the default profile use /opsx:propose"
    } else {
        "tasks.md is missing; in the default profile use /opsx:propose"
    };
    Step { command: "/opsx:continue".into(), reason: reason.into() }
}
