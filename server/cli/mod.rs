//! The command line.

mod arguments;
mod check;
mod choice;
mod diff;
mod edit;
mod edit_arguments;
pub mod explain;
mod fetch;
mod help;
mod hook;
mod init;
mod log;
mod logging;
mod merge;
mod next;
mod output;
mod read;
mod render;
mod restore;
mod scripts;
mod settings;
mod status;
mod tidy;
mod values;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use arguments::{Arguments, Command, Format};
use clap::{ArgMatches, FromArgMatches};

use crate::disk::{current_folder, shown};
use crate::workspace::{Refusal, SeveralPlans, Workspace};
use crate::{commands, lsp, mcp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    /// Errors were found, or an edit was refused.
    Faults = 1,
    /// Bad usage, or a file that can't be read or written.
    Trouble = 2,
    /// These tell why `claim --next --wait` took nothing.
    Finished = 3,
    Behind = 4,
    Stuck = 5,
}

pub fn run() -> ExitCode {
    logging::start();
    // The hook runs twice for each tool call, and building the grammar would be most of its cost.
    for (arguments, format) in [(&["hook"][..], Format::Text), (&["hook", "--format", "json"], Format::Json)]
    {
        if std::env::args_os().skip(1).eq(arguments.iter().copied()) {
            return ExitCode::from(hook::run(format) as u8);
        }
    }
    let matches = match help::command().try_get_matches() {
        Ok(matches) => matches,
        // Exit code 2 would make an agent refuse every tool call.
        Err(error) if error.use_stderr() && std::env::args_os().nth(1).is_some_and(|name| name == "hook") => {
            output::to_stderr(&error.to_string());
            return ExitCode::from(Exit::Faults as u8);
        }
        Err(error) => error.exit(),
    };
    let exit = dispatch(&matches).unwrap_or_else(|error| {
        output::complain(&error);
        if error.is::<SeveralPlans>() {
            let way = if matches.subcommand_name() == Some("graph") {
                "`planls graph PATH`"
            } else {
                "--file PATH"
            };
            output::to_stderr(&format!("Choose one with {way}.\n"));
        }
        if error.is::<Refusal>() { Exit::Faults } else { Exit::Trouble }
    });
    ExitCode::from(exit as u8)
}

fn dispatch(matches: &ArgMatches) -> Result<Exit> {
    let arguments = Arguments::from_arg_matches(matches)?;
    let mut workspace = settings::workspace(matches.subcommand().map_or(matches, |(_, given)| given))?;
    workspace.warn = output::warn;
    let outcome = run_command(&workspace, arguments.command);
    for warning in workspace.stopped_edits() {
        output::warn(&warning);
    }
    outcome
}

fn run_command(workspace: &Workspace, command: Command) -> Result<Exit> {
    match command {
        Command::Lsp { client_process, .. } => {
            let is_orderly = lsp::serve(workspace.clone(), client_process)?;
            Ok(if is_orderly { Exit::Clean } else { Exit::Faults })
        }
        Command::Mcp => {
            mcp::serve(workspace.clone())?;
            Ok(Exit::Clean)
        }
        Command::Check(options) => check::run(workspace, &options),
        Command::Status(options) => status::run(workspace, &options),
        Command::Show(options) => read::show(workspace, &options),
        Command::List(options) => read::list(workspace, options),
        Command::Log(options) => log::run(workspace, options),
        Command::Diff(options) => diff::run(workspace, &options),
        Command::Next(options) => next::run(workspace, &options),
        Command::Edit(command) => edit::run(workspace, command),
        Command::Verify(options) => verify::run(workspace, &options),
        Command::Tidy(options) => tidy::run(workspace, options),
        Command::Metrics(options) => scripts::metrics(workspace, &options),
        Command::Validate(options) => scripts::validate(workspace, &options),
        Command::Reconcile { id, mode } => output::json(&commands::reconcile(workspace, &id, mode), false),
        Command::New { topic, dialect, dry_run, format } => {
            let report = commands::new(workspace, &current_folder(), dialect, &topic, dry_run)?;
            output::report(format, &report, || {
                if dry_run { report.diff.clone() } else { shown(&report.path) + "\n" }
            })
        }
        Command::Graph { path, format } => {
            let report = commands::graph(workspace, path.as_deref())?;
            output::report(format, &report, || report.mermaid.clone())
        }
        Command::Merge(options) => merge::run(workspace, &options),
        Command::Init(options) => init::run(workspace, &options),
        Command::Restore(options) => restore::run(workspace, &options),
        Command::Hook { format } => Ok(hook::run(format)),
        Command::Explain { rule, format } => explain::run(rule.as_deref(), format),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(), "planls", &mut script);
            output::print(&String::from_utf8(script)?)
        }
    }
}
