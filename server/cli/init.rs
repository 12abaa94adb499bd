//! `init`: sets a project up.

use anyhow::Result;
use clap::Args;

use super::arguments::Format;
use super::values::one_of;
use super::{Exit, output};
use crate::commands;
use crate::commands::init::{Agent, GitSetting, InitReport, InitRequest};
use crate::model::checks::VERIFY_SETTING;
use crate::workspace::Workspace;

#[derive(Args)]
pub struct InitArgs {
    /// Have git merge plans with planls, task by task
    #[arg(long)]
    git: bool,
    /// Set up this coding agent: its hooks, MCP server, permissions and instructions [default: the agents whose
    /// files are in the project]
    #[arg(long = "agent", value_name = "AGENT", value_parser = one_of(&Agent::ALL, Agent::name), value_delimiter = ',')]
    agents: Vec<Agent>,
    /// Show the changes instead of making them
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(workspace: &Workspace, options: &InitArgs) -> Result<Exit> {
    let request = InitRequest { git: options.git, agents: options.agents.clone(), dry_run: options.dry_run };
    let report = commands::init(workspace, &request)?;
    for warning in &report.warnings {
        output::warn(warning);
    }
    output::report(options.format, &report, || as_text(&report, &request))
}

fn as_text(report: &InitReport, request: &InitRequest) -> String {
    let mut text = String::new();
    for file in &report.files {
        text += &file.diff;
    }
    for GitSetting { name, value } in &report.git_config {
        let lead = if request.dry_run { "Would run" } else { "Ran" };
        text += &format!("{lead}: git config {name} '{value}'\n");
    }
    if !report.changed {
        text += "Nothing to set up.\n";
    } else if !request.dry_run {
        text += if report.warnings.is_empty() { "\nSet up." } else { "\nPartly set up; see the warning." };
        text += " Commit the changed files, and run `planls init` once in each other clone.\n";
        if !report.git_config.is_empty() {
            text += "Git now merges plans with planls, so `git merge -X ours` and `-X theirs` no longer settle a conflict in a plan.\n";
        }
        for step in report.agents.iter().filter_map(|agent| agent.trust_step()) {
            text += &format!("{step}\n");
        }
    }
    if let Some(check) = report.suggested_check {
        text += &format!(
            "To have `planls done` run your tests before it ticks a task:\n  git config {VERIFY_SETTING} '{check}'\n"
        );
    }
    if report.agents.is_empty() && !request.git && !request.dry_run {
        let names = Agent::ALL.map(Agent::name).join(", ");
        text += &format!(
            "No coding agent's files were found here. To set one up, run `planls init --agent NAME` with one of: {names}.\n"
        );
    }
    text
}
