//! Real plans are taken to done by commands alone.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{Project, Run, each};

pub const TESTS: &[(&str, fn())] = &[
    ("work_loop::a_spec_kit_plan", spec_kit),
    ("work_loop::a_kiro_plan", kiro),
    ("work_loop::a_lifecycle_plan", lifecycle),
    ("work_loop::a_tracker", tracker),
    ("work_loop::three_agents_stay_busy_on_independent_stories", three_agents),
];
/// These also need `openspec` on the PATH.
pub const OPENSPEC_TESTS: &[(&str, fn())] =
    &[("work_loop::an_openspec_change_that_openspec_counts_alike", openspec)];

const NEW_TITLE: &str = "Write up the follow-up";
const MOST_STEPS: usize = 200;

struct RealPlan {
    project: Project,
    file: &'static str,
}

impl RealPlan {
    fn new(repository: &str, file: &'static str) -> Self {
        let corpus = PathBuf::from(std::env::var_os("PLANLS_CORPUS").expect("PLANLS_CORPUS"));
        Self { project: Project::copy_of(&corpus.join(repository)), file }
    }

    fn run(&self, command: &str) -> Value {
        self.project
            .run_with_files_written(&format!("{command} --file {} --format json", self.file))
            .exits(0)
            .json()
    }

    fn status(&self) -> Value {
        self.project.run(&format!("status {} --format json", self.file)).exits(0).json()["plans"][0].take()
    }

    fn offers_new_task(&self) -> bool {
        each(&self.run("next --all")["items"], "title").iter().any(|title| title.starts_with(NEW_TITLE))
    }

    /// The rule of each error and warning.
    fn faults(&self) -> Vec<String> {
        let report = self.project.run(&format!("check {} --format json", self.file)).json();
        let findings =
            each(&report["findings"], "rule").into_iter().zip(each(&report["findings"], "severity"));
        findings
            .filter(|(_, severity)| ["error", "warning"].contains(severity))
            .map(|(rule, _)| rule.into())
            .collect()
    }

    /// Adds a task, blocks and unblocks it, and finishes whatever `next` names. `observe` runs at each stage.
    fn work(&self, observe: impl Fn()) {
        let total = self.status()["counts"]["total"].as_u64().unwrap();
        let faults = self.faults();
        let first = self.run("next")["items"][0].take();
        self.run(&format!("add '{NEW_TITLE}' --after :{}", first["line"]));
        assert_eq!(self.faults(), faults);
        assert!(self.offers_new_task());
        observe();

        self.run(&format!("block '{NEW_TITLE}' --note 'no reviewer yet'"));
        assert!(!self.offers_new_task());
        observe();
        self.run(&format!("reopen '{NEW_TITLE}'"));
        assert!(self.offers_new_task());

        for _ in 0..MOST_STEPS {
            let next = self.run("next");
            let Some(line) = next["items"][0]["line"].as_u64().or(next["to_tick"][0]["line"].as_u64()) else {
                break;
            };
            assert_eq!(self.run(&format!("done :{line} --all"))["changed"], true);
        }
        let counts = self.status()["counts"].take();
        assert_eq!((&counts["total"], &counts["completed"]), (&(total + 1).into(), &(total + 1).into()));
        assert!(self.faults().iter().all(|fault| faults.contains(fault)), "{:?}", self.faults());
        observe();
    }
}

fn spec_kit() {
    RealPlan::new("spec-kit/11me+light-session", "specs/001-lightsession-chatgpt/tasks.md").work(|| {});
}

fn kiro() {
    RealPlan::new("kiro/108yen+task-orchestrator-mcp", ".kiro/specs/task-management-mcp-server/tasks.md")
        .work(|| {});
}

fn lifecycle() {
    let file = "evals/scenarios/design-to-tasks/basic-prd/sample_output/tasks.md";
    RealPlan::new("lifecycle/pokanop+ai", file).work(|| {});
}

fn tracker() {
    RealPlan::new("ralph/1623658271+SecretWarehouse", ".ralph/fix_plan.md").work(|| {});
}

fn openspec() {
    let file = "openspec/changes/add-category-spending-chart/tasks.md";
    let plan = RealPlan::new("openspec/7174Andy+expense-tracker", file);
    let home = Project::new(&[]);
    plan.work(|| {
        let listed =
            openspec_command(&home).args(["list", "--json"]).current_dir(&plan.project.root).output();
        let changes = Run::from(listed.unwrap()).exits(0).json()["changes"].take();
        let is_ours = |change: &&Value| change["name"] == "add-category-spending-chart";
        let theirs = changes.as_array().unwrap().iter().find(is_ours).unwrap();
        let ours = plan.status()["counts"].take();
        assert_eq!((&theirs["completedTasks"], &theirs["totalTasks"]), (&ours["completed"], &ours["total"]));
    });
}

pub fn has_openspec() -> bool {
    openspec_command(&Project::new(&[])).arg("--version").output().is_ok()
}

fn openspec_command(home: &Project) -> Command {
    let mut command = Command::new("openspec");
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).env("HOME", &home.root);
    command.env("OPENSPEC_TELEMETRY", "0").env("CI", "true");
    command
}

/// Each task takes one round, in which every agent claims and then all finish.
fn three_agents() {
    let plan = RealPlan::new("spec-kit/joshuafuller+beacon", "specs/002-mdns-querier/tasks.md");
    let ticked = plan.project.read(plan.file);
    plan.project.write(plan.file, ticked.replace("- [X] T", "- [ ] T"));
    plan.project.git("init -q -b main");
    plan.project.commit();
    let (mut rounds, mut finished) = (0, 0);
    loop {
        let mut claimed = Vec::new();
        for agent in ["ann", "bob", "cy"] {
            let claim = format!("claim --next --as {agent} --file {} --format json", plan.file);
            if let Some(id) = plan.project.run(&claim).json()["item"]["id"].as_str() {
                claimed.push(format!("done {id} --all --as {agent}"));
            }
        }
        if claimed.is_empty() {
            break;
        }
        rounds += 1;
        for done in claimed {
            plan.run(&done);
            finished += 1;
        }
    }
    assert_eq!(finished, 107);
    let busy = f64::from(finished) / f64::from(rounds);
    println!("{finished} tasks in {rounds} rounds: {busy:.2} agents busy");
    assert!(busy >= 1.7, "{busy}");
}
