//! Which repository a bare `PR #4` belongs to, going by git's remotes.

use std::collections::BTreeMap;
use std::path::Path;

use super::run::run;
use crate::text::words::pattern;

#[derive(Clone)]
pub struct Repository {
    pub host: String,
    /// `owner/name`.
    pub name: String,
}

impl Repository {
    /// Reads `host/owner/name`.
    pub fn parse(address: &str) -> Option<Self> {
        let (host, name) = address.split_once('/')?;
        Some(Self { host: host.to_owned(), name: name.to_owned() })
    }

    /// The result leaves out any credentials that the address holds.
    fn of_remote(url: &str) -> Option<Self> {
        let form = pattern!(concat!(
            r"^(?:[a-z+]+://)?(?:[^@/]+@)?(?<host>[A-Za-z0-9-]+\.[A-Za-z0-9.-]+)(?::[0-9]+)?[:/]",
            r"(?<name>[A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+?)(?:\.git)?/?$",
        ));
        let found = form.captures(url)?;
        // GitHub's host for SSH over port 443.
        let host = if &found["host"] == "ssh.github.com" { "github.com" } else { &found["host"] };
        Some(Self { host: host.to_owned(), name: found["name"].to_owned() })
    }
}

#[derive(Default)]
struct RemoteSettings {
    url: String,
    /// `gh repo set-default` sets this to `base` for the remote's own repository, or else to `owner/name`.
    resolved: Option<String>,
}

pub struct Remotes(BTreeMap<String, RemoteSettings>);

impl Remotes {
    pub fn of(folder: &Path) -> Self {
        let arguments = ["config", "--get-regexp", r"^remote\..*\.(url|gh-resolved)$"];
        let mut remotes: BTreeMap<String, RemoteSettings> = BTreeMap::new();
        for line in run(folder, &arguments, "").unwrap_or_default().lines() {
            let Some((key, value)) = line.split_once(' ') else { continue };
            let Some((section, setting)) = key.rsplit_once('.') else { continue };
            let name = section.strip_prefix("remote.").unwrap_or(section);
            let remote = remotes.entry(name.to_owned()).or_default();
            if setting != "url" {
                remote.resolved = Some(value.to_owned());
            } else if remote.url.is_empty() {
                remote.url = value.to_owned();
            }
        }
        Self(remotes)
    }

    /// The default that was set with gh, or else `origin`.
    pub fn own_repository(&self) -> Option<Repository> {
        let remote = self.explicit_default().or(self.0.get("origin"))?;
        let mut repository = Repository::of_remote(&remote.url)?;
        if let Some(name) = &remote.resolved
            && pattern!(r"^[A-Za-z0-9_.-]+/[A-Za-z0-9_.-]+$").is_match(name)
        {
            repository.name = name.clone();
        }
        Some(repository)
    }

    /// Whether gh, left to itself, would pick one of several remotes by its name.
    pub fn are_ambiguous(&self) -> bool {
        self.0.len() > 1 && self.explicit_default().is_none()
    }

    fn explicit_default(&self) -> Option<&RemoteSettings> {
        self.0.values().find(|remote| remote.resolved.is_some())
    }
}
