//! Which repository gh is asked about.

use std::env;

use crate::git::{Remotes, Repository};
use crate::syntax::inline::Ticket;

const GITHUB: &str = "github.com";

/// The value of `--repo`. `None` leaves it to gh, which then has no choice.
pub fn argument(remotes: &Remotes, ticket: &Ticket) -> Result<Option<String>, String> {
    let Some(linked) = ticket.repository.as_deref().and_then(Repository::parse) else {
        return own_argument(remotes);
    };
    // A link in a plan must not make gh call any host that it likes.
    let host = &linked.host;
    let is_own_host = remotes.own_repository().is_some_and(|own| own.host.eq_ignore_ascii_case(host));
    if !is_own_host && !is_github(host) {
        return Err(format!(
            "planls does not ask {host}, which is neither github.com, the host in GH_HOST, nor this repository's host"
        ));
    }
    Ok(Some(spelled(&linked)))
}

/// A bare `PR #4` belongs to the repository that planls links it to.
fn own_argument(remotes: &Remotes) -> Result<Option<String>, String> {
    if let Some(chosen) = variable("GH_REPO") {
        return Ok(Some(chosen));
    }
    match remotes.own_repository() {
        Some(own) if is_github(&own.host) => Ok(Some(spelled(&own))),
        // Only gh knows whether another host is an SSH alias, a GitHub server or neither.
        _ if !remotes.are_ambiguous() => Ok(None),
        _ => Err("it is unclear which remote it belongs to; run `gh repo set-default`".into()),
    }
}

/// Without a host, gh takes `GH_HOST`.
fn spelled(repository: &Repository) -> String {
    if repository.host == GITHUB && variable("GH_HOST").is_none() {
        repository.name.clone()
    } else {
        format!("{}/{}", repository.host, repository.name)
    }
}

fn is_github(host: &str) -> bool {
    host.eq_ignore_ascii_case(GITHUB) || variable("GH_HOST").is_some_and(|own| own.eq_ignore_ascii_case(host))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
