//! Checks: `verify`, `done` behind it, and what the hook, the server and the MCP tools say of them.

mod approval;
mod finishing;
mod hook;
mod processes;
mod reports;
mod since;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Project, Run};

const PLAN: &str = "specs/001-sum/tasks.md";
const TASKS: &str = "\
- [ ] T001 Add up two numbers
- [ ] T002 Run `pytest -q` and confirm it passes
- [ ] T003 Add `tests/sum.py`
";
/// It passes once `sum.txt` holds the right answer.
const CHECK: &str = "echo run >> ../runs; echo comparing; grep -x 4 sum.txt";

/// A repository, in a folder that also holds the programs and the traces of their runs.
fn project(tasks: &str) -> Project {
    let project = Project::new(&[("runs", "")]).folder("code");
    project.write(PLAN, tasks);
    project.write("sum.txt", "5\n");
    project.commit();
    project
}

fn checked_project() -> Project {
    let project = project(TASKS);
    set(&project, "planls.verify", CHECK);
    project
}

fn set(project: &Project, name: &str, value: &str) {
    Run::from(project.git_command("config --add").args([name, value]).output().unwrap()).exits(0);
}

fn runs(project: &Project) -> usize {
    project.read("../runs").lines().count()
}

fn script(project: &Project, path: &str, body: &str) {
    project.write(path, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(project.root.join(path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// planls, with `../bin` on its PATH.
fn command(project: &Project, line: &str) -> Command {
    let mut command = project.command(line);
    let path = format!(".::{}:{}", project.sibling("bin").root.display(), std::env::var("PATH").unwrap());
    command.env("PATH", path);
    command
}

fn run(project: &Project, line: &str) -> Run {
    command(project, line).output().unwrap().into()
}

/// The result of one call of an MCP tool.
fn call_tool(project: &Project, name: &str, arguments: Value) -> Value {
    use std::io::{BufRead, BufReader, Write};
    let client = json!({ "name": "test", "version": "0" });
    let start = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let messages = [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": start }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": { "name": name, "arguments": arguments } }),
    ];
    let mut server = command(project, "mcp").stdin(std::process::Stdio::piped()).spawn().unwrap();
    for message in messages {
        writeln!(server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }
    let answer = BufReader::new(server.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    server.wait().unwrap();
    serde_json::from_str::<Value>(&answer).unwrap()["result"].take()
}

#[track_caller]
fn refusal(result: &Value) -> &str {
    assert_eq!(result["isError"], true, "{result}");
    result["content"][0]["text"].as_str().unwrap()
}
