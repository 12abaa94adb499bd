//! `next` and `claim --next` in a repository of many worktrees and branches, against a folder outside git.

use std::thread::sleep;
use std::time::Duration;

use crate::generate::{self, Shape};
use crate::serving::serve;
use crate::support::{Project, Run};
use crate::typist::processor_ticks;
use crate::{median_of, planls_time};

const WORKTREES: usize = 30;
const BRANCHES: usize = 500;
const TASKS: usize = 100;
/// Each branch finishes one of this many tasks.
const FINISHED_TASKS: usize = 20;

struct Team {
    main: Project,
    worktrees: Vec<Project>,
}

pub fn against_plain_folder() {
    let tracker: String =
        (0..TASKS).map(|task| format!("- [ ] Build part {task} of the importer\n")).collect();
    let spec_kit: String =
        (1..=TASKS).map(|task| format!("- [ ] T{task:03} [P] Build part {task}\n")).collect();
    let lifecycle = generate::plan(TASKS, Shape::OneList).replace("Depends on", "Follows");
    println!(
        "| Plan | Command | Plain folder | {BRANCHES} branches | Ratio | Ten times the branches | Growth |"
    );
    println!("|---|---|---|---|---|---|---|");
    compare("Tracker", "fix_plan.md", &tracker, "fix_plan.md");
    compare("Lifecycle", "plans/a/tasks.md", &lifecycle, "plans/a/tasks.md");
    // Outside git Spec Kit has no claim, so the same text is claimed as a plain list.
    compare("Spec Kit", "specs/001-a/tasks.md", &spec_kit, "tasks.md");
    idle_server("specs/001-a/tasks.md", &spec_kit);
}

fn compare(name: &str, path: &str, text: &str, plain_path: &str) {
    let plain = Project::new(&[(plain_path, text)]);
    let teams = [BRANCHES, 10 * BRANCHES].map(|branches| Team::new(path, text, branches));
    let report = |command: &str, plain: f64, [few, many]: [f64; 2]| {
        let (ratio, growth) = (few / plain, many / few);
        println!(
            "| {name} | {command} | {plain:.1} ms | {few:.1} ms | {ratio:.1} | {many:.1} ms | {growth:.1} |"
        );
    };
    let first = teams.each_ref().map(|team| planls_time(&team.main, "next"));
    // Each worktree claims twice in turn. The second round is timed, so every copy has changed since the last look.
    take_turns(&plain, &teams, "claim --next");
    let (plain_claim, claim) = take_turns(&plain, &teams, "claim --next");
    let (plain_next, next) = take_turns(&plain, &teams, "next");
    report("`next`", plain_next, next);
    report("`claim --next`", plain_claim, claim);
    let after_commit = |team: &Team| {
        let commit_and_ask = |worktree: &Project| {
            worktree.commit();
            planls_time(worktree, "next")
        };
        median_of(team.worktrees[..5].iter().map(commit_and_ask).collect())
    };
    report("`next` after a commit", plain_next, teams.each_ref().map(after_commit));
    report("The very first `next`", plain_next, first);
}

fn take_turns(plain: &Project, teams: &[Team; 2], command: &str) -> (f64, [f64; 2]) {
    let mut times = [Vec::new(), Vec::new(), Vec::new()];
    for number in 0..WORKTREES {
        times[0].push(planls_time(plain, command));
        times[1].push(planls_time(&teams[0].worktrees[number], command));
        times[2].push(planls_time(&teams[1].worktrees[number], command));
    }
    let [plain, few, many] = times.map(median_of);
    (plain, [few, many])
}

impl Team {
    /// No two branches have the same text, and their refs are not packed.
    fn new(path: &str, text: &str, branches: usize) -> Self {
        let main = Project::new(&[]).folder("main");
        main.write(path, text);
        main.commit();
        let (base, now) = (main.git("rev-parse HEAD"), jiff::Timestamp::now().as_second());
        let boxes: Vec<usize> = text.match_indices("\n- [ ]").map(|(offset, _)| offset).collect();
        let mut stream = String::new();
        for branch in 0..branches {
            let (above, below) = text.split_at(boxes[branch % FINISHED_TASKS]);
            let text = format!("{above}{}\nNote {branch}.\n", below.replacen("[ ]", "[x]", 1));
            stream +=
                &format!("commit refs/heads/b{branch}\ncommitter a <a@example.com> {now} +0000\ndata 0\n");
            stream += &format!("from {base}M 100644 inline {path}\ndata {}\n{text}\n", text.len());
        }
        Run::with_input(main.git_command("fast-import --quiet"), &stream).exits(0);
        let mut worktrees = Vec::new();
        for number in 0..WORKTREES {
            main.git(&format!("worktree add -q ../w{number} b{number}"));
            worktrees.push(main.sibling(&format!("w{number}")));
        }
        main.git("config gc.auto 0");
        Self { main, worktrees }
    }
}

fn idle_server(path: &str, text: &str) {
    const SECONDS: u64 = 30;
    let team = Team::new(path, text, BRANCHES);
    for worktree in &team.worktrees {
        planls_time(worktree, "claim --next");
    }
    let mut client = serve(&team.main);
    client.open(path, text);
    client.wait_for_method("workspace/codeLens/refresh");
    client.request("planls/plans", serde_json::json!({}));
    sleep(Duration::from_secs(3));
    let before = processor_ticks(&client);
    sleep(Duration::from_secs(SECONDS));
    let percent = (processor_ticks(&client) - before) as f64 / SECONDS as f64;
    println!(
        "\nThe idle server, among {WORKTREES} worktrees and {BRANCHES} branches, uses {percent:.2}% of a core."
    );
}
