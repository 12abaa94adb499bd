//! `init`: sets a project up.

use std::path::Path;

use anyhow::Result;
use clap::Args;

use super::arguments::Format;
use super::{Exit, output};
use crate::workspace::init::{self, Adjustment};
use crate::workspace::{Workspace, absolute, relative};

#[derive(Args)]
pub struct InitArgs {
    /// Make planls git's merge driver for plans [default in a repository]
    #[arg(long)]
    git: bool,
    /// Show the changes instead of making them
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Default, serde::Serialize)]
struct InitJson {
    changed: bool,
    files: Vec<FileJson>,
    git_config: Vec<SettingJson>,
}

#[derive(serde::Serialize)]
struct FileJson {
    path: String,
    diff: String,
}

#[derive(serde::Serialize)]
struct SettingJson {
    name: &'static str,
    value: &'static str,
}

pub fn run(workspace: &Workspace, options: &InitArgs) -> Result<Exit> {
    let folder = absolute(Path::new("."));
    let mut adjustments = Vec::new();
    if options.git || is_in_repository(&folder) {
        adjustments.extend(init::set_up_git(workspace, &folder, options.dry_run)?);
    }
    match options.format {
        Format::Json => output::json(&as_json(&adjustments), false),
        Format::Text => output::print(&as_text(&adjustments, options.dry_run)),
    }
}

fn is_in_repository(folder: &Path) -> bool {
    folder.ancestors().any(|folder| folder.join(".git").exists())
}

fn as_text(adjustments: &[Adjustment], dry_run: bool) -> String {
    if adjustments.is_empty() {
        return "Nothing to set up.\n".into();
    }
    let mut text = String::new();
    for adjustment in adjustments {
        text += &match adjustment {
            Adjustment::File { path, change } => output::diff(path, change),
            Adjustment::GitSetting { name, value } => format!("git config {name} '{value}'\n"),
        };
    }
    if dry_run {
        return text;
    }
    text + "Set up. Commit the changed files, and run `planls init` once in each other clone.\n"
}

fn as_json(adjustments: &[Adjustment]) -> InitJson {
    let mut json = InitJson { changed: !adjustments.is_empty(), ..InitJson::default() };
    for adjustment in adjustments {
        match *adjustment {
            Adjustment::File { ref path, ref change } => {
                json.files.push(FileJson { path: relative(path), diff: output::diff(path, change) });
            }
            Adjustment::GitSetting { name, value } => json.git_config.push(SettingJson { name, value }),
        }
    }
    json
}
