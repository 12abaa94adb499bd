//! The flags that configure the workspace. A command takes only those that can change what it does.

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, Command};
use jiff::SignedDuration;

use super::values::one_of;
use crate::model::ArchivePeriod;
use crate::workspace::{CLAIM_HOURS, ClaimOptions, Overrides, Workspace, claim_ttl};

const OWNER: &str = "as";
const CLAIM_TTL: &str = "claim-ttl";
const ARCHIVE_PERIOD: &str = "completed-archive-period";
pub const TAKE_FROM: &str = "take-from";
const LOCAL: &str = "local";

pub fn add_flags(command: Command) -> Command {
    let name = command.get_name();
    let can_take_claim = matches!(name, "claim" | "release" | "block" | "skip" | "reopen" | "unblock");
    let writes_claims = can_take_claim || name == "done";
    let runs_rules = matches!(name, "check" | "lsp" | "mcp");
    let has_owner =
        writes_claims || runs_rules || matches!(name, "status" | "next" | "show" | "list" | "verify");

    let mut flags = Vec::new();
    if has_owner {
        let help = "Your name in claims [default: the variable PLANLS_OWNER, or else your login name]";
        flags.push(flag(OWNER, help).value_name("OWNER"));
    }
    if can_take_claim {
        flags.push(
            flag(
                TAKE_FROM,
                "Take over or end the claim of this person or agent, who has stopped working on the task",
            )
            .value_name("OWNER"),
        );
    }
    if writes_claims {
        flags.push(
            flag(LOCAL, "Work offline: do not share this now with the remote in git's setting planls.remote")
                .action(ArgAction::SetTrue),
        );
    }
    if has_owner || matches!(name, "graph" | "tidy") {
        let help = "Hours until a claim lapses and others may take the task [default: 4]";
        flags.push(flag(CLAIM_TTL, help).value_name("HOURS").value_parser(hours));
    }
    if runs_rules || name == "tidy" {
        let help = "Whether a tracker's Completed section keeps this month's items or this week's [default: monthly]";
        let periods = one_of(&[ArchivePeriod::Monthly, ArchivePeriod::Weekly], |period| match period {
            ArchivePeriod::Monthly => "monthly",
            ArchivePeriod::Weekly => "weekly",
        });
        flags.push(flag(ARCHIVE_PERIOD, help).value_name("PERIOD").value_parser(periods));
    }
    command.args(flags)
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).help_heading("Settings")
}

fn hours(text: &str) -> Result<SignedDuration> {
    text.parse().ok().and_then(claim_ttl).with_context(|| format!("give {CLAIM_HOURS}, such as 4 or 0.5"))
}

/// `given` holds the arguments of one command.
pub fn workspace(given: &ArgMatches) -> Result<Workspace> {
    let completed_archive_period = value(given, ARCHIVE_PERIOD);
    let overrides = Overrides { claim_ttl: value(given, CLAIM_TTL), completed_archive_period };
    let mut workspace = Workspace::new(overrides, value::<String>(given, OWNER).as_deref())?;
    workspace.claims = ClaimOptions {
        take_from: value(given, TAKE_FROM),
        is_local: value(given, LOCAL) == Some(true),
        local_option: Some("--local"),
    };
    Ok(workspace)
}

/// `None` also where the command has no such flag.
fn value<T: Clone + Send + Sync + 'static>(given: &ArgMatches, name: &str) -> Option<T> {
    given.try_get_one(name).ok()?.cloned()
}
