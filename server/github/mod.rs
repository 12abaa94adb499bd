//! Asks the `gh` command for the state of PRs and issues.

mod answer;
mod gh;
mod repository;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::time::Duration;

use answer::TicketJson;
use futures::StreamExt;
use gh::Gh;
use rustc_hash::FxHashMap;

use crate::dialects::tracker::tidy::sync::TicketState;
use crate::git::Remotes;
use crate::syntax::inline::Ticket;

const CALLS_AT_ONCE: usize = 4;
/// How often a run looks whether it was cancelled.
const CANCEL_POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Lookups {
    pub states: FxHashMap<Ticket, TicketState>,
    pub failures: BTreeMap<Ticket, String>,
}

/// Looks each ticket up once. `progress` hears how many of them are done. A cancelled run returns what it has.
pub fn look_up(
    folder: &Path,
    tickets: &BTreeSet<Ticket>,
    timeout: Duration,
    progress: &dyn Fn(usize, usize),
    is_cancelled: &dyn Fn() -> bool,
) -> io::Result<Lookups> {
    let github = GitHub { gh: Gh::new(folder, timeout), remotes: Remotes::of(folder) };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut lookups = Lookups::default();
    runtime.block_on(async {
        // The calls that are dropped with the other branch kill their gh.
        tokio::select! {
            biased;
            () = cancellation(is_cancelled) => {}
            () = github.look_up_all(tickets, progress, &mut lookups) => return,
        }
        // The pause lets the runtime collect the killed processes.
        tokio::time::sleep(CANCEL_POLL).await;
    });
    Ok(lookups)
}

async fn cancellation(is_cancelled: &dyn Fn() -> bool) {
    while !is_cancelled() {
        tokio::time::sleep(CANCEL_POLL).await;
    }
}

struct GitHub<'a> {
    gh: Gh<'a>,
    remotes: Remotes,
}

impl GitHub<'_> {
    async fn look_up_all(
        &self,
        tickets: &BTreeSet<Ticket>,
        progress: &dyn Fn(usize, usize),
        into: &mut Lookups,
    ) {
        progress(0, tickets.len());
        let mut results = futures::stream::iter(tickets)
            .map(|ticket| async move { (ticket, self.state(ticket).await) })
            .buffer_unordered(CALLS_AT_ONCE);
        while let Some((ticket, result)) = results.next().await {
            match result {
                Ok(state) => {
                    into.states.insert(ticket.clone(), state);
                }
                Err(failure) => {
                    tracing::warn!("can't look up {ticket}: {failure}");
                    into.failures.insert(ticket.clone(), failure);
                }
            }
            progress(into.states.len() + into.failures.len(), tickets.len());
        }
    }

    async fn state(&self, ticket: &Ticket) -> Result<TicketState, String> {
        if ticket.is_pull {
            return self.view_pull(ticket).await?.ticket_state();
        }
        let issue = self.view_issue(ticket).await?;
        if !issue.is_closed_without_reason() {
            return issue.ticket_state();
        }
        // `gh issue view` takes a PR's number too, and then gives no reason for its closing.
        match self.view_pull(ticket).await {
            Ok(pull) => pull.ticket_state(),
            Err(failure) if failure.contains("Could not resolve") => issue.completed().ticket_state(),
            Err(failure) => Err(failure),
        }
    }

    async fn view_issue(&self, ticket: &Ticket) -> Result<TicketJson, String> {
        match self.view(ticket, "issue", "state,closedAt,stateReason").await {
            // gh refuses the field before it calls GitHub.
            Err(failure) if failure.contains("Unknown JSON field") => {
                self.view_issue_with_old_gh(ticket).await
            }
            result => result,
        }
    }

    /// Before 2.50, gh gives the reason for an issue's closing only through `gh api`.
    async fn view_issue_with_old_gh(&self, ticket: &Ticket) -> Result<TicketJson, String> {
        let issue = self.view(ticket, "issue", "state,closedAt,url").await?;
        if !issue.is_closed_without_reason() {
            return Ok(issue);
        }
        let Some(address) = issue.rest_address() else { return self.view_pull(ticket).await };
        Ok(issue.with_reason_of(self.gh.call(&["api", &address.path, "--hostname", &address.host]).await?))
    }

    async fn view_pull(&self, ticket: &Ticket) -> Result<TicketJson, String> {
        self.view(ticket, "pr", "state,mergedAt").await
    }

    async fn view(&self, ticket: &Ticket, noun: &str, fields: &str) -> Result<TicketJson, String> {
        let number = ticket.number.to_string();
        let repository = repository::argument(&self.remotes, ticket)?;
        let mut arguments = vec![noun, "view", &number, "--json", fields];
        if let Some(repository) = &repository {
            arguments.extend(["--repo", repository]);
        }
        self.gh.call(&arguments).await
    }
}
