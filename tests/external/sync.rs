//! Sync through the real `gh`, which is configured to post to a socket of the test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::{Project, Run, each};

pub const TESTS: &[(&str, fn())] = &[
    ("sync::each_state_of_a_pr_or_issue", states),
    ("sync::a_fork_asks_origin_or_the_default_set_with_gh", fork),
    ("sync::a_rate_limit_stops_further_calls", rate_limit),
    ("sync::repeated_silence_stops_further_calls", repeated_silence),
    ("sync::not_logged_in", not_logged_in),
    ("sync::no_answer_holds_no_lock", no_answer),
];

const SILENT: u64 = 99;
const FIRST_RATE_LIMITED: u64 = 200;

struct GitHub {
    project: Project,
    /// Each request's owner, kind and number.
    asked: Arc<Mutex<Vec<String>>>,
}

fn closed_issue(reason: &str) -> Value {
    json!({
        "__typename": "Issue",
        "state": "CLOSED",
        "stateReason": reason,
        "closedAt": "2026-02-03T04:05:06Z",
    })
}

fn error(kind: &str, message: &str) -> Value {
    json!({ "errors": [{ "type": kind, "message": message }] })
}

fn answer(is_pull: bool, number: u64) -> Value {
    let mut ticket = match (is_pull, number) {
        (true, 1) => json!({ "state": "MERGED", "mergedAt": "2026-01-02T03:04:05Z" }),
        (true, 2) => json!({ "state": "OPEN", "mergedAt": null }),
        (true, 3) => json!({ "state": "CLOSED", "mergedAt": null }),
        (false, 3) => {
            json!({ "__typename": "PullRequest", "state": "CLOSED", "closedAt": "2026-02-03T04:05:06Z" })
        }
        (false, 4) => closed_issue("COMPLETED"),
        (false, 5) => closed_issue("NOT_PLANNED"),
        (_, FIRST_RATE_LIMITED..) => return error("RATE_LIMITED", "API rate limit exceeded for user ID 1."),
        _ => {
            let message = format!("Could not resolve to a PullRequest with the number of {number}.");
            return error("NOT_FOUND", &message);
        }
    };
    ticket["number"] = number.into();
    let list = if is_pull || ticket["__typename"] == "PullRequest" { "pull" } else { "issues" };
    ticket["url"] = format!("https://github.com/team/notes/{list}/{number}").into();
    let repository = if is_pull {
        json!({ "pullRequest": ticket })
    } else {
        json!({ "hasIssuesEnabled": true, "issue": ticket })
    };
    json!({ "data": { "repository": repository } })
}

fn serve(stream: &UnixStream, asked: &Mutex<Vec<String>>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let headers: Vec<String> =
            (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        // Only a gh without `stateReason`, such as Debian 12's, asks the REST API.
        if let Some(request) = headers.first()?.strip_prefix("GET /repos/team/notes/issues/") {
            let reason = if request.starts_with("4 ") { "completed" } else { "not_planned" };
            respond(stream, &json!({ "state_reason": reason }))?;
            continue;
        }
        let mut body =
            vec![0; headers.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())?];
        reader.read_exact(&mut body).ok()?;
        let variables = serde_json::from_slice::<Value>(&body).ok()?["variables"].take();
        let is_pull = variables.get("pr_number").is_some();
        let reply = match variables.get("pr_number").or(variables.get("number")).and_then(Value::as_u64) {
            Some(number) => {
                asked.lock().unwrap().push(format!(
                    "{} {} {number}",
                    variables["owner"].as_str()?,
                    if is_pull { "pr" } else { "issue" }
                ));
                if (SILENT..FIRST_RATE_LIMITED).contains(&number) {
                    continue;
                }
                answer(is_pull, number)
            }
            None => json!({ "data": {} }),
        };
        respond(stream, &reply)?;
    }
}

fn respond(mut stream: &UnixStream, reply: &Value) -> Option<()> {
    let body = reply.to_string();
    let head = "HTTP/1.1 200 OK\r\nContent-Type: application/json";
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).ok()
}

impl GitHub {
    fn new(items: &str) -> Self {
        let project = Project::new(&[("fix_plan.md", &format!("## Progress\n{items}"))]);
        project.commit();
        project.git("remote add origin https://github.com/team/notes.git");
        let socket = project.root.join("mock.sock");
        project.write(".gh/config.yml", format!("version: \"1\"\nhttp_unix_socket: {}\n", socket.display()));
        let (listener, asked) = (UnixListener::bind(socket).unwrap(), Arc::new(Mutex::new(Vec::new())));
        let log = asked.clone();
        std::thread::spawn(move || {
            for (stream, log) in listener.incoming().flatten().zip(std::iter::repeat(log)) {
                std::thread::spawn(move || serve(&stream, &log));
            }
        });
        Self { project, asked }
    }

    fn tidy(&self, arguments: &str) -> std::process::Command {
        let mut command = self.project.command(&format!("tidy --format json {arguments}"));
        for variable in ["GITHUB_TOKEN", "GH_HOST", "GH_REPO", "HTTPS_PROXY", "https_proxy"] {
            command.env_remove(variable);
        }
        command.env("GH_CONFIG_DIR", self.project.root.join(".gh")).env("HOME", &self.project.root);
        command.envs([
            ("GH_TOKEN", "placeholder"),
            ("GH_TELEMETRY", "false"),
            ("DO_NOT_TRACK", "1"),
            ("TZ", "<+02>-2"),
        ]);
        command
    }
}

fn states() {
    let github = GitHub::new(indoc::indoc! {"
        - [ ] [CLAIMED:me:2026-01-01T00:00] Merged PR #1
        - [BLOCKED:P0:external] Both [PR #1](https://github.com/other/lib/pull/1) and Issue #4
        - [ ] Half PR #1 and PR #2
        - [BLOCKED:P0:selfable] Unmerged PR #3
        - [ ] Unplanned Issue #5
        - [ ] A pull as Issue #3
        - [ ] Unknown PR #1 and PR #7
        - [ ] Foreign [PR #1](https://example.com/a/b/pull/1)
        - [ ] Only below
          - PR #8
    "});
    let report = Run::from(github.tidy("--only sync").output().unwrap()).exits(0).json();
    let expected = indoc::indoc! {"
        ## Progress
        - [x] Merged PR #1 (2026-01-02 05:04 completed: sync)
        - [x] Both [PR #1](https://github.com/other/lib/pull/1) and Issue #4 (2026-02-03 06:05 completed: sync)
        - [ ] Half PR #1 and PR #2
        - [BLOCKED:P2:external] Unmerged PR #3
          - **Sync**: PR #3 was closed without merging
        - [BLOCKED:P2:external] Unplanned Issue #5
          - **Sync**: Issue #5 was closed as not planned
        - [BLOCKED:P2:external] A pull as Issue #3
          - **Sync**: Issue #3 was closed as not planned
        - [ ] Unknown PR #1 and PR #7
        - [ ] Foreign [PR #1](https://example.com/a/b/pull/1)
        - [ ] Only below
          - PR #8
    "};
    assert_eq!(github.project.read("fix_plan.md"), expected, "{report}");
    let failures = report["failures"].to_string();
    assert!(
        failures.contains("does not ask example.com") && failures.contains("Could not resolve"),
        "{failures}"
    );
    let asked = github.asked.lock().unwrap().clone();
    assert_eq!(
        ["team pr 1", "other pr 1", "team pr 8"]
            .map(|request| asked.iter().filter(|other| *other == request).count()),
        [1, 1, 0]
    );
    assert_eq!(Run::from(github.tidy("--only sync").output().unwrap()).json()["changed"], false);
}

fn fork() {
    let github = GitHub::new("- [ ] Land PR #2\n");
    github.project.git("remote add upstream https://github.com/parent/notes.git");
    Run::from(github.tidy("--only sync").output().unwrap()).exits(0);
    github.project.git("config remote.upstream.gh-resolved base");
    Run::from(github.tidy("--only sync").output().unwrap()).exits(0);
    Run::from(github.tidy("--only sync").env("GH_REPO", "chosen/notes").output().unwrap()).exits(0);
    assert_eq!(*github.asked.lock().unwrap(), ["team pr 2", "parent pr 2", "chosen pr 2"]);
}

fn twenty_items_from(first: u64) -> String {
    (first..first + 20).map(|number| format!("- [ ] PR #{number}\n")).collect()
}

fn rate_limit() {
    let github = GitHub::new(&twenty_items_from(FIRST_RATE_LIMITED));
    let report = Run::from(github.tidy("--only sync").output().unwrap()).exits(0).json();
    assert_eq!(report["failures"].to_string().matches("rate limit is reached").count(), 20);
    assert!(github.asked.lock().unwrap().len() <= 4);
}

fn repeated_silence() {
    let github = GitHub::new(&twenty_items_from(SILENT));
    let report = Run::from(github.tidy("--only sync --sync-timeout 1").output().unwrap()).exits(0).json();
    assert!(report["failures"].to_string().matches("several times in a row").count() >= 12, "{report}");
}

fn not_logged_in() {
    let github = GitHub::new("- [ ] PR #1\n- [x] Finished\n");
    let report = Run::from(github.tidy("").env_remove("GH_TOKEN").output().unwrap()).exits(0).json();
    assert_eq!(report["failures"], json!(["PR #1 was not synced: gh is not logged in; run `gh auth login`"]));
    assert_eq!(each(&report["moved"], "title"), ["Finished"]);
}

fn no_answer() {
    let github = GitHub::new(&format!("- [ ] PR #{SILENT}\n- [ ] Other\n"));
    let mut tidy = github.tidy("--sync-timeout 10").spawn().unwrap();
    while github.asked.lock().unwrap().is_empty() {
        assert!(tidy.try_wait().unwrap().is_none(), "gh never asked");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    github.project.run("claim Other").exits(0);
    assert!(tidy.try_wait().unwrap().is_none(), "the claim waited for the sync");
    assert_eq!(
        Run::from(tidy.wait_with_output().unwrap()).exits(0).json()["failures"],
        json!(["PR #99 was not synced: gh gave no answer within 10 s"])
    );
    assert!(github.project.read("fix_plan.md").starts_with("## Progress\n- [ ] PR #99\n- [ ] [CLAIMED:me:"));
}
