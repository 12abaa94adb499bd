//! Sends the hook the events that a coding agent sends around its tool calls.

use std::cell::Cell;
use std::process::Command;

use serde_json::{Value, json};

use super::{PLANLS, Project, Run};

const SHELL_PRELUDE: &str = r#"
planls() { "$PLANLS" "$@"; }
git() { command git -c user.name=t -c user.email=t@example.com "$@"; }
"#;

pub struct Agent<'a> {
    pub project: &'a Project,
    pub cache: Project,
    calls: Cell<usize>,
}

impl<'a> Agent<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, cache: Project::new(&[]), calls: Cell::new(0) }
    }

    pub fn hook(&self) -> Command {
        let mut command = self.project.command("hook");
        self.set_cache(&mut command);
        command
    }

    fn set_cache(&self, command: &mut Command) {
        command.env("XDG_CACHE_HOME", &self.cache.root).env("LOCALAPPDATA", &self.cache.root);
    }

    pub fn send(&self, name: &str, call: &Value) -> Run {
        send_to(self.hook(), name, call)
    }

    /// A call as Claude Code describes it.
    pub fn call(&self, tool: &str, input: Value) -> Value {
        let id = self.calls.get();
        self.calls.set(id + 1);
        json!({
            "session_id": "s",
            "tool_use_id": id.to_string(),
            "cwd": self.project.root,
            "tool_name": tool,
            "tool_input": input,
        })
    }

    #[track_caller]
    pub fn begin(&self, tool: &str, input: Value) -> Value {
        let call = self.call(tool, input);
        let run = self.send("PreToolUse", &call).exits(0);
        // Only planls's own tools get a reply, which holds their directory.
        if !tool.contains("planls__") {
            run.says_nothing();
        }
        call
    }

    /// What the model is told; empty for silence.
    #[track_caller]
    pub fn end(&self, call: &Value) -> String {
        let run = self.send("PostToolUse", call);
        assert_eq!(run.out, "");
        let code = if run.err.is_empty() { 0 } else { 2 };
        run.exits(code).err
    }

    #[track_caller]
    pub fn write(&self, path: &str, text: &str) -> String {
        let call = self.begin("Write", json!({ "file_path": self.project.root.join(path) }));
        self.project.write(path, text);
        self.end(&call)
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> String {
        let text = self.project.read(path);
        assert!(text.contains(old), "no {old} in {text}");
        self.write(path, &text.replacen(old, new, 1))
    }

    /// Runs `script` in `sh`, with this planls on the PATH.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let call = self.begin("Bash", json!({ "command": script }));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{SHELL_PRELUDE}{script}")]).current_dir(&self.project.root);
        self.set_cache(shell.envs([("PLANLS", PLANLS), ("PLANLS_OWNER", "me"), ("TZ", "UTC")]));
        Run::from(shell.output().unwrap()).exits(0);
        self.end(&call)
    }

    /// Runs each command that `report` gives. That must draw no report itself.
    #[track_caller]
    pub fn mend(&self, report: &str) {
        let mut count = 0;
        for line in report.lines().filter(|line| line.starts_with("  ")) {
            assert_eq!(self.shell(line.split_once(": ").unwrap().1), "", "{line}");
            count += 1;
        }
        assert!(count > 0, "no command in: {report}");
    }
}

pub fn send_to(hook: Command, name: &str, call: &Value) -> Run {
    let mut event = call.clone();
    event["hook_event_name"] = name.into();
    Run::with_input(hook, &event.to_string())
}

/// The rule of each finding in a report.
pub fn rules(report: &str) -> Vec<&str> {
    let mut rules = Vec::new();
    for line in report.lines() {
        if let Some((head, _message)) = line.split_once("]: ")
            && let Some((_place, rule)) = head.rsplit_once('[')
        {
            rules.push(rule);
        }
    }
    rules
}
