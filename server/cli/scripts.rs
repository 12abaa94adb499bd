//! `metrics` and `validate`, with the flags and exit codes of the scripts that they replace.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::arguments::{Format, ScriptArgs};
use super::{Exit, output};
use crate::dialects::lifecycle::{self, scripts};
use crate::model::{Place, Source};
use crate::syntax::Document;
use crate::text::words::printable;
use crate::workspace::{Config, Opened, Workspace, absolute, read_text};

/// Any file is read as a lifecycle task list, and no configuration applies.
fn open(workspace: &Workspace, script: &ScriptArgs) -> Result<(Opened, String)> {
    let view = workspace.view();
    let (name, doc) = match script.file.as_deref().filter(|file| *file != Path::new("-")) {
        Some(file) => (file.to_string_lossy().into_owned(), view.load(&absolute(file))?),
        None => (
            "<stdin>".into(),
            Arc::new(Document::from_file(read_text(std::io::stdin()).context("can't read standard input")?)),
        ),
    };
    if let Some((_, limit)) = doc.excess() {
        bail!("can't read {name}: {limit}");
    }
    let path = absolute(Path::new(&name));
    Ok((
        Opened::new(
            workspace,
            Place::file(&lifecycle::DIALECT, &path),
            Source { path, doc },
            &Config::default(),
            view,
        ),
        name,
    ))
}

pub fn metrics(workspace: &Workspace, script: &ScriptArgs) -> Result<Exit> {
    let (opened, name) = open(workspace, script)?;
    let metrics = scripts::metrics(&opened.read_with(&lifecycle::READER).cx(opened.facts()), &name);
    if script.format == Format::Json {
        return output::json(&metrics, script.compact);
    }
    let line = |name: &str, counts: &Value, rate: &Value| {
        let states = ["completed", "in_progress", "blocked", "skipped", "not_started"]
            .map(|state| format!("{} {}", counts[state], state.replace('_', " ")));
        let rate = rate.as_f64().map_or("nothing in scope".into(), |rate| format!("{rate}% complete"));
        format!("{}: {} tasks, {rate} ({})\n", printable(name), counts["total"], states.join(", "))
    };
    let phases = metrics["phases"].as_array().into_iter().flatten().map(|phase| {
        format!(
            "  {}",
            line(phase["name"].as_str().unwrap_or_default(), phase, &phase["completion_rate_pct"])
        )
    });
    output::print(
        &(line(&name, &metrics["totals"], &metrics["completion_rate_pct"]) + &phases.collect::<String>()),
    )
}

pub fn validate(
    workspace: &Workspace,
    script: &ScriptArgs,
    prd: Option<&Path>,
    strict: bool,
) -> Result<Exit> {
    let (opened, name) = open(workspace, script)?;
    let prd =
        prd.map(absolute).map(|path| opened.view.load(&path).map(|doc| Source { path, doc })).transpose()?;
    let result = scripts::validate(&opened.read_with(&lifecycle::READER).cx(opened.facts()), &name, prd);
    let summary = &result["summary"];
    if script.format == Format::Json {
        output::json(&result, script.compact)?;
    } else {
        let mut text = format!(
            "{}: {} tasks, {} errors, {} warnings\n",
            printable(&name),
            summary["tasks"],
            summary["errors"],
            summary["warnings"]
        );
        for finding in result["findings"].as_array().into_iter().flatten() {
            let [severity, rule, message] = ["severity", "type", "message"]
                .map(|key| printable(finding[key].as_str().unwrap_or_default()));
            _ = writeln!(text, "  {severity}[{rule}]: {message}");
        }
        output::print(&text)?;
    }
    Ok(if summary["errors"] != 0 || (strict && summary["warnings"] != 0) {
        Exit::Faults
    } else {
        Exit::Clean
    })
}
