//! Sets a project up. Each set-up lists its [`Rewrite`]s, which add only what is missing. All are tried before
//! the first is written.

mod agents;
mod git;
mod hooks;
mod json;
mod passage;
mod rewrite;

use std::path::{Path, PathBuf};

pub use agents::Agent;
use anyhow::{Result, bail};
use rewrite::Rewrite;

use crate::disk::absolute;
use crate::workspace::scope::repository_root;
use crate::workspace::{Change, Workspace};

/// With nothing named, it is git and the agents that the project shows signs of.
pub struct Request {
    pub git: bool,
    pub agents: Vec<Agent>,
    pub dry_run: bool,
}

pub struct Report {
    pub agents: Vec<Agent>,
    pub adjustments: Vec<Adjustment>,
}

/// Something that a set-up changed, or in a dry run would change.
pub enum Adjustment {
    File { path: PathBuf, change: Change },
    GitSetting { name: &'static str, value: &'static str },
}

/// The project is the repository around the current folder, or else that folder.
pub fn set_up(workspace: &Workspace, request: &Request) -> Result<Report> {
    let repository = repository_root();
    if request.git && repository.is_none() {
        bail!("the merge driver needs a repository; `git init` makes one");
    }
    let names_nothing = !request.git && request.agents.is_empty();
    let wants_git = request.git || (names_nothing && repository.is_some());
    let root = repository.unwrap_or_else(|| absolute(Path::new(".")));
    let mut agents = if names_nothing { Agent::found_in(&root) } else { request.agents.clone() };
    agents.sort();
    agents.dedup();

    let mut rewrites = Vec::new();
    if wants_git {
        rewrites.push(git::attributes(workspace, &root)?);
    }
    if !agents.is_empty() {
        let passage = passage::for_project(workspace, &root);
        for agent in &agents {
            rewrites.extend(agent.rewrites(&root, &passage));
        }
    }
    let mut adjustments = rewrite::apply_all(workspace, &root, &rewrites, request.dry_run)?;
    if wants_git {
        adjustments.extend(git::set_driver(&root, request.dry_run)?);
    }
    Ok(Report { agents, adjustments })
}
