//! Asks the `gh` command for the state of PRs and issues.

use std::path::Path;
use std::process::Stdio;
use std::sync::OnceLock;
use std::time::Duration;

use futures::StreamExt;
use serde_json::Value;

use super::git;
use crate::dialects::tracker::tidy::sync::TicketState;
use crate::syntax::inline::Ticket;
use crate::text::words::excerpt;

const AT_ONCE: usize = 4;
const NOT_LOGGED_IN: i32 = 4;

struct Gh<'a> {
    folder: &'a Path,
    timeout: Duration,
    /// A link in a plan must not make gh call any host that it likes.
    hosts: Vec<String>,
    /// A failure that every further lookup would meet too.
    dead_end: OnceLock<String>,
}

/// Looks each ticket up once, and calls `done` after each.
pub fn look_up(
    folder: &Path,
    tickets: &[Ticket],
    timeout: Duration,
    done: &dyn Fn(),
) -> std::io::Result<Vec<Result<TicketState, String>>> {
    let origin = git::web_address(folder).and_then(|address| Some(address.split('/').nth(2)?.to_owned()));
    let hosts = ["github.com".to_owned()].into_iter().chain(std::env::var("GH_HOST")).chain(origin).collect();
    let gh = Gh { folder, timeout, hosts, dead_end: OnceLock::new() };
    let lookups =
        futures::stream::iter(tickets).map(|ticket| gh.state(ticket)).buffered(AT_ONCE).inspect(|_| done());
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(lookups.collect()))
}

impl Gh<'_> {
    async fn state(&self, ticket: &Ticket) -> Result<TicketState, String> {
        let mut answer = self.view(ticket, ticket.is_pull).await?;
        // `gh issue view` takes a PR's number too, and then gives no reason for its closing.
        if !ticket.is_pull
            && answer["state"] == "CLOSED"
            && answer["stateReason"].as_str().is_none_or(str::is_empty)
        {
            match self.view(ticket, true).await {
                Ok(pull) => answer = pull,
                Err(error) if error.contains("Could not resolve") => {
                    answer["stateReason"] = "COMPLETED".into()
                }
                Err(error) => return Err(error),
            }
        }
        let time = ["mergedAt", "closedAt"].iter().find_map(|key| answer[key].as_str()?.parse().ok());
        match (answer["state"].as_str(), answer["stateReason"].as_str(), time) {
            (Some("OPEN"), ..) => Ok(TicketState::Open),
            (Some("MERGED"), _, Some(time)) | (Some("CLOSED"), Some("COMPLETED"), Some(time)) => {
                Ok(TicketState::Finished(time))
            }
            (Some("CLOSED"), None | Some("NOT_PLANNED" | "DUPLICATE"), _) => Ok(TicketState::Abandoned),
            _ => {
                Err(format!("gh gave an answer that planls does not know: {}", excerpt(&answer.to_string())))
            }
        }
    }

    async fn view(&self, ticket: &Ticket, as_pull: bool) -> Result<Value, String> {
        if let Some(failure) = self.dead_end.get() {
            return Err(failure.clone());
        }
        let (noun, fields) =
            if as_pull { ("pr", "state,mergedAt") } else { ("issue", "state,closedAt,stateReason") };
        let mut command = tokio::process::Command::new("gh");
        command.args([noun, "view", &ticket.number.to_string(), "--json", fields]);
        if let Some((host, name)) =
            ticket.repository.as_ref().and_then(|repository| repository.split_once('/'))
        {
            if !self.hosts.iter().any(|known| known.eq_ignore_ascii_case(host)) {
                return Err(format!("{host} is neither github.com, GH_HOST nor the host of this repository"));
            }
            let is_default = host == "github.com" && std::env::var_os("GH_HOST").is_none();
            command.args(["--repo", &if is_default { name.to_owned() } else { format!("{host}/{name}") }]);
        }
        command.current_dir(self.folder).envs([
            ("GH_PROMPT_DISABLED", "1"),
            ("GH_NO_UPDATE_NOTIFIER", "1"),
            ("NO_COLOR", "1"),
        ]);
        command
            .env_remove("CLICOLOR_FORCE")
            .env_remove("GH_FORCE_TTY")
            .stdin(Stdio::null())
            .kill_on_drop(true);
        let give_up = |failure: String| Err(self.dead_end.get_or_init(|| failure).clone());
        match tokio::time::timeout(self.timeout, command.output()).await {
            Err(_) => Err(format!("gh gave no answer within {} s", self.timeout.as_secs())),
            Ok(Err(error)) if error.kind() == std::io::ErrorKind::NotFound => {
                give_up("gh is not installed".into())
            }
            Ok(Err(error)) => give_up(format!("can't run gh: {error}")),
            Ok(Ok(output)) if output.status.code() == Some(NOT_LOGGED_IN) => {
                give_up("gh is not logged in; run `gh auth login`".into())
            }
            Ok(Ok(output)) if !output.status.success() => {
                Err(excerpt(&String::from_utf8_lossy(&output.stderr)))
            }
            Ok(Ok(output)) => serde_json::from_slice::<serde_json::Map<_, _>>(&output.stdout)
                .map(Value::Object)
                .map_err(|error| format!("gh gave no JSON object: {error}")),
        }
    }
}
