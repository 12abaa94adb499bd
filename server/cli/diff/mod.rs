//! `diff`.

mod markdown;
mod outline;
mod text;

use anyhow::Result;
use clap::{Args, ValueEnum};
use outline::Outline;

use super::{Exit, output};
use crate::commands::{self, Partial};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct DiffArgs {
    /// Compare with the commit at which this branch forked from REV [default: the main branch]
    #[arg(value_name = "REV")]
    revision: Option<String>,
    /// Exit with 1 if work was dropped or deferred, or a criterion or requirement was changed or removed
    #[arg(long)]
    strict: bool,
    #[arg(long, value_enum, default_value_t)]
    format: DiffFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum DiffFormat {
    #[default]
    Text,
    Json,
    /// For the summary of a pull request
    Markdown,
}

pub fn run(workspace: &Workspace, options: &DiffArgs) -> Result<Exit> {
    let Partial { answer: report, errors } = commands::diff(workspace, options.revision.as_deref())?;
    let outline = Outline::of(&report, errors.len());
    match options.format {
        DiffFormat::Text => output::print(&text::of(&outline))?,
        DiffFormat::Json => output::json(&report, false)?,
        DiffFormat::Markdown => output::print(&markdown::of(&outline))?,
    };
    let fails = options.strict && !outline.of_scope.is_empty();
    Ok(output::complain_of(&errors).max(if fails { Exit::Faults } else { Exit::Clean }))
}
