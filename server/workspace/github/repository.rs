//! Which repository gh is asked about.

use std::env;
use std::path::Path;

use crate::syntax::inline::Ticket;
use crate::workspace::git;

const GITHUB: &str = "github.com";

#[derive(Clone)]
pub struct Repository {
    pub host: String,
    /// `owner/name`.
    pub name: String,
}

impl Repository {
    /// Reads `host/owner/name`.
    fn parse(address: &str) -> Option<Self> {
        let (host, name) = address.trim_start_matches("https://").split_once('/')?;
        Some(Self { host: host.to_owned(), name: name.to_owned() })
    }

    /// The value of `--repo`.
    pub fn argument(&self) -> String {
        if self.host == GITHUB && env::var_os("GH_HOST").is_none() {
            self.name.clone()
        } else {
            format!("{}/{}", self.host, self.name)
        }
    }
}

pub struct Repositories {
    /// The one that planls links a bare `PR #4` to.
    own: Option<Repository>,
}

impl Repositories {
    pub fn around(folder: &Path) -> Self {
        Self { own: git::web_address(folder).as_deref().and_then(Repository::parse) }
    }

    /// `None` leaves the choice to gh.
    pub fn of(&self, ticket: &Ticket) -> Result<Option<Repository>, String> {
        let Some(linked) = ticket.repository.as_deref().and_then(Repository::parse) else { return Ok(None) };
        // A link in a plan must not make gh call any host that it likes.
        let host = &linked.host;
        let is_own_host = self.own.as_ref().is_some_and(|own| own.host.eq_ignore_ascii_case(host));
        if !is_own_host && !is_github(host) {
            return Err(format!("{host} is neither github.com, GH_HOST nor the host of this repository"));
        }
        Ok(Some(linked))
    }
}

fn is_github(host: &str) -> bool {
    host.eq_ignore_ascii_case(GITHUB) || env::var("GH_HOST").is_ok_and(|own| own.eq_ignore_ascii_case(host))
}
