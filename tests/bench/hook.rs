//! What an agent waits for `planls hook`, against `planls --version`. The two take turns.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::generate::{self, Shape};
use crate::support::Project;
use crate::support::agent::Agent;
use crate::{median_of, milliseconds};

const ROUNDS: usize = 101;
const REAL_PROJECT: &str = "spec-kit/11me+light-session";
const REAL_PLAN: &str = "specs/001-lightsession-chatgpt/tasks.md";

pub fn against_version() {
    println!("| Call | `--version` | Before the call | After it |\n|---|---|---|---|");
    let project = large_repository();
    let write_source = |round: usize| project.write("src/0/0.rs", round.to_string());
    let edit = json!({ "file_path": "src/0/0.rs" });
    measure(
        "An edit of a file that is not a plan, among 10,000 files and 50 plans",
        &project,
        "Edit",
        edit,
        write_source,
    );
    measure(
        "A shell command, in the same project",
        &project,
        "Bash",
        json!({ "command": "./build" }),
        write_source,
    );

    let Some(corpus) = std::env::var_os("PLANLS_CORPUS") else {
        return println!("\nThe real plan is skipped: it needs PLANLS_CORPUS.");
    };
    let project = Project::copy_of(&Path::new(&corpus).join(REAL_PROJECT));
    project.commit();
    let text = project.read(REAL_PLAN);
    let tasks = project.run("status --format json").json()["plans"][0]["counts"]["total"].take();
    // Every text is new to the hook, and ticks a task that the one before has open.
    let call = |round: usize| {
        project.write(REAL_PLAN, format!("{}{round}\n", text.replacen("[ ] T006", "[x] T006", 1)))
    };
    project.write("extension/manifest.json", "{}");
    let agent = Agent::new(&project);
    let mut times = Times::default();
    for round in 0..ROUNDS {
        project.write(REAL_PLAN, format!("{text}{round}\n"));
        times.add(&agent, &agent.call("Edit", json!({ "file_path": REAL_PLAN })), || call(round));
    }
    times.print(&format!("A tick in a real plan of {tasks} tasks"));
}

fn large_repository() -> Project {
    let project = Project::new(&[]);
    for plan in 0..50 {
        generate::add_plan(&project, &format!("plans/{plan}"), &generate::plan(20, Shape::Phases));
    }
    for folder in 0..500 {
        let folder = project.root.join(format!("src/{folder}"));
        fs::create_dir_all(&folder).unwrap();
        for file in 0..20 {
            fs::write(folder.join(format!("{file}.rs")), "").unwrap();
        }
    }
    project.commit();
    project
}

fn measure(what: &str, project: &Project, tool: &str, input: Value, act: impl Fn(usize)) {
    let agent = Agent::new(project);
    let mut times = Times::default();
    for round in 0..ROUNDS {
        times.add(&agent, &agent.call(tool, input.clone()), || act(round));
    }
    times.print(what);
}

#[derive(Default)]
struct Times {
    version: Vec<f64>,
    before: Vec<f64>,
    after: Vec<f64>,
}

impl Times {
    fn add(&mut self, agent: &Agent, call: &Value, act: impl FnOnce()) {
        self.version.push(milliseconds(|| _ = agent.project.run("--version").exits(0)));
        self.before.push(milliseconds(|| _ = agent.send("PreToolUse", call).exits(0)));
        act();
        self.after.push(milliseconds(|| _ = agent.send("PostToolUse", call).exits(0)));
    }

    fn print(self, what: &str) {
        let [version, before, after] = [self.version, self.before, self.after].map(median_of);
        println!(
            "| {what} | {version:.2} ms | {:.1} times | {:.1} times |",
            before / version,
            after / version
        );
    }
}
