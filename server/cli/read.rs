//! `show` and `list`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::arguments::Format;
use super::fetch::FetchFlag;
use super::output::{self, BOLD, DIM, YELLOW, section};
use super::values::one_of;
use crate::commands::list::ListFilter;
use crate::commands::show::ItemDetails;
use crate::commands::{self, TaskRow};
use crate::model::item_state::ItemState;
use crate::text::words::{counted, printable};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct ShowArgs {
    /// The task: its id, some words of its title, or PATH:LINE
    #[arg(value_name = "ITEM")]
    query: String,
    /// The plan's file, folder or name; needed only if several plans match
    #[arg(long)]
    file: Option<PathBuf>,
    #[command(flatten)]
    fetch: FetchFlag,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Args)]
pub struct ListArgs {
    /// Files, folders or names of plans [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only tasks in these states. `active` includes claimed tasks and those finished on an unmerged branch,
    /// `blocked` includes deferred tasks, and `skipped` includes cancelled ones
    #[arg(long, value_delimiter = ',', value_parser = one_of(&ItemState::ALL, ItemState::name))]
    state: Vec<ItemState>,
    /// Only tasks that this person or agent has claimed
    #[arg(long = "owner", value_name = "NAME")]
    held_by: Option<String>,
    /// Only tasks that you have claimed
    #[arg(long, conflicts_with = "held_by")]
    mine: bool,
    #[command(flatten)]
    fetch: FetchFlag,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn show(workspace: &Workspace, options: &ShowArgs) -> Result<Exit> {
    options.fetch.run(workspace, options.file.as_slice());
    let details = commands::show(workspace, options.file.as_deref(), &options.query)?;
    match options.format {
        // An agent pays for each byte, and has no use for indentation.
        Format::Json => output::json(&details, !std::io::stdout().is_terminal()),
        Format::Text => output::print(&details_text(&details)),
    }
}

pub fn list(workspace: &Workspace, options: ListArgs) -> Result<Exit> {
    options.fetch.run(workspace, &options.paths);
    let filter = ListFilter { states: options.state, owner: options.held_by, mine: options.mine };
    let list = commands::list(workspace, &options.paths, &filter);
    let exit = output::complain_of(&list.errors);
    let items = &list.answer.items;
    match options.format {
        Format::Json => _ = output::json(&list.answer, false)?,
        // Standard output holds items alone, so that its lines can be counted.
        Format::Text if items.is_empty() => output::to_stderr("No tasks found.\n"),
        Format::Text => _ = output::print(&items.iter().map(listed_line).collect::<String>())?,
    }
    Ok(exit)
}

/// `tasks.md:12  1.2 Index the notes  (blocked: no key)`.
fn listed_line(item: &TaskRow) -> String {
    let state = match output::remark(item) {
        // Such a task counts as active, which would contradict the remark that it is finished.
        Some(remark) if item.is_unmerged => remark,
        Some(remark) => format!("{}: {remark}", item.state.name()),
        None => item.state.name().to_owned(),
    };
    format!("{}  {DIM}({state}){DIM:#}\n", output::item_line(item))
}

fn details_text(details: &ItemDetails) -> String {
    let mut text = listed_line(&details.item) + &output::maybe_done_line(&details.item);
    if let Some(obstacle) = &details.obstacle {
        text += &format!("{YELLOW}{}{YELLOW:#}\n", printable(obstacle));
    }
    text += &format!("\n{}", output::printable_lines(&details.text));

    let mut dependencies = Vec::new();
    for task in &details.depends_on {
        let name = format!("{} {}", task.id.as_deref().unwrap_or_default(), task.title);
        dependencies.push(format!("{}  ({})", name.trim_start(), task.state.name()));
    }
    if details.more_dependencies > 0 {
        let noun = if dependencies.is_empty() { "finished task" } else { "more task" };
        dependencies.push(counted(details.more_dependencies, noun));
    }
    let requirements = details.requirements.iter().map(|cited| format!("{}: {}", cited.label, cited.text));
    text += &section(
        "Checks",
        details.checks.iter().flat_map(|row| row.text().lines().map(String::from).collect::<Vec<_>>()),
    );
    text += &section("Depends on", dependencies);
    text += &section("Requirements", requirements);
    text += &section("Files", details.files.clone());
    for passage in &details.context {
        let heading = format!("{} ({}:{})", passage.title, passage.path, passage.line);
        text +=
            &format!("\n{BOLD}{}{BOLD:#}\n{}", printable(&heading), output::printable_lines(&passage.text));
        if passage.is_cut {
            text += &format!("{DIM}The rest is in the file.{DIM:#}\n");
        }
    }
    text
}
