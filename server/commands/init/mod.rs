//! Sets a project up. Each set-up lists its [`Rewrite`]s, which add what is missing and upgrade what an earlier
//! release wrote. All are tried before the first is written.

mod agents;
mod hooks;
mod json;
mod merge_driver;
mod passage;
mod project;
mod rewrite;
mod suggested_check;

pub use agents::Agent;
use anyhow::{Result, bail};
use merge_driver::TaskFiles;
use project::Project;
use rewrite::Rewrite;
use serde::Serialize;

use crate::disk::current_folder;
use crate::git;
use crate::model::checks::VERIFY_SETTING;
use crate::workspace::Workspace;
use crate::workspace::scope::repository_root;

/// A request that names nothing sets up git, and the agents that the project shows signs of.
pub struct InitRequest {
    pub git: bool,
    pub agents: Vec<Agent>,
    pub dry_run: bool,
}

/// What was changed, or in a dry run would be.
#[derive(Serialize)]
pub struct InitReport {
    pub changed: bool,
    pub agents: Vec<Agent>,
    pub files: Vec<FileDiff>,
    pub git_config: Vec<GitSetting>,
    pub warnings: Vec<String>,
    /// A value for `planls.verify`, where that is not set.
    pub suggested_check: Option<&'static str>,
}

#[derive(Serialize)]
pub struct FileDiff {
    path: String,
    pub diff: String,
}

#[derive(Serialize)]
pub struct GitSetting {
    pub name: &'static str,
    pub value: &'static str,
}

/// The project is the repository around the current folder, or else that folder.
pub fn init(workspace: &Workspace, request: &InitRequest) -> Result<InitReport> {
    let repository = repository_root();
    if request.git && repository.is_none() {
        bail!("--git needs a git repository, and this folder is not in one; `git init` creates one");
    }
    let names_nothing = !request.git && request.agents.is_empty();
    let wants_git = request.git || (names_nothing && repository.is_some());
    let lacks_check = match &repository {
        Some(root) => git::setting(root, VERIFY_SETTING)?.is_none(),
        None => false,
    };
    let root = repository.unwrap_or_else(current_folder);
    let project = Project { root: root.clone(), view: workspace.view() };
    let mut agents = if names_nothing { Agent::found_in(&project) } else { request.agents.clone() };
    agents.sort();
    agents.dedup();

    let mut rewrites = Vec::new();
    let task_files = if wants_git { Some(TaskFiles::find(workspace, &root)?) } else { None };
    rewrites.extend(task_files.as_ref().map(TaskFiles::attributes));
    if !agents.is_empty() {
        let passage = passage::for_project(workspace, &root);
        for agent in &agents {
            rewrites.extend(agent.rewrites(&project, &passage));
        }
    }
    let files = rewrite::apply_all(workspace, &root, &rewrites, request.dry_run)?;
    let mut setting = None;
    let mut warnings = Vec::new();
    if let Some(task_files) = task_files {
        setting = merge_driver::configure(&root, request.dry_run, &mut warnings)?;
        warnings.extend(task_files.other_drivers(&root)?);
    }
    Ok(InitReport {
        warnings,
        suggested_check: if lacks_check { suggested_check::find(&project) } else { None },
        changed: !files.is_empty() || setting.is_some(),
        agents,
        files,
        git_config: Vec::from_iter(setting),
    })
}
