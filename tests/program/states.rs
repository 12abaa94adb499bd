//! Every report gives a task the same state, and none calls blocked what `next` offers.

use indoc::indoc;
use serde_json::{Value, json};

use crate::protocol::editing;
use crate::support::{Project, assert_contains, each};

struct Case {
    path: &'static str,
    text: &'static str,
    /// In the order of the file: the word that starts a task's title, its state, and its note.
    tasks: &'static [(&'static str, &'static str, Option<&'static str>)],
    /// The words of what `next` offers.
    offered: &'static [&'static str],
}

const CASES: [Case; 5] = [
    Case {
        path: "fix_plan.md",
        text: indoc! {"
            ## Progress
            - [BLOCKED:P1:selfable] Rotate the keys
            - [BLOCKED:P1:external] Renew the certificate
            - [BLOCKED] Sign the contract
            - [ ] Cache the totals (deferred - after launch)
            - [ ] Index the notes

            ## Hold
            - [ ] Translate the manual
            - [BLOCKED:P0:selfable] Repaint the logo

            ## Plan Drafts
            - [BLOCKED:P2:selfable] Shard the database
        "},
        tasks: &[
            ("Rotate", "open", None),
            ("Renew", "blocked", Some("waits on someone else")),
            ("Sign", "blocked", Some("waits on someone else")),
            ("Cache", "blocked", Some("after launch")),
            ("Index", "open", None),
            ("Translate", "blocked", Some("on hold")),
            ("Repaint", "blocked", Some("on hold")),
            ("Shard", "blocked", Some("a draft for later")),
        ],
        offered: &["Rotate", "Index"],
    },
    Case {
        path: "plans/cart/tasks.md",
        text: indoc! {"
            <!-- PRD: prd.md -->
            ## Phase 1
            - [x] Draw the basket
            - [!] Call the bank
              - **Blocked**: no key
            - [ ] Send the receipt
              - **Depends on**: Task 1.2
            - [ ] Cache the totals - on hold
            - [ ] Index the notes
        "},
        tasks: &[
            ("Draw", "done", None),
            ("Call", "blocked", Some("no key")),
            ("Send", "open", None),
            ("Cache", "blocked", Some("on hold")),
            ("Index", "open", None),
        ],
        offered: &["Index"],
    },
    Case {
        path: "specs/001-cart/tasks.md",
        text: indoc! {"
            ## Phase 1: Setup
            - [ ] T001 Index the notes
            - [ ] T002 Call the bank (BLOCKED - no key)
            - [ ] T003 Cache the totals (DEFERRED)
            - [ ] T004 Print the invoice (cancelled)
        "},
        tasks: &[
            ("Index", "open", None),
            ("Call", "blocked", Some("no key")),
            ("Cache", "blocked", Some("deferred")),
            ("Print", "skipped", Some("cancelled")),
        ],
        offered: &["Index"],
    },
    Case {
        path: ".spec-workflow/specs/cart/tasks.md",
        text: "- [~] 1. Call the bank\n- [ ] 2. Index the notes\n",
        tasks: &[("Call", "blocked", None), ("Index", "open", None)],
        offered: &["Index"],
    },
    Case {
        path: "TASKS.md",
        text: "# Tasks\n\n## P1\n\n- [ ] Call the bank\n  - **Blocked**: no key\n- [ ] Cache it (DEFERRED)\n- [ ] Index the notes\n",
        tasks: &[
            ("Call", "blocked", Some("no key")),
            ("Cache", "blocked", Some("deferred")),
            ("Index", "open", None),
        ],
        offered: &["Index"],
    },
];

impl Case {
    fn project(&self) -> Project {
        Project::new(&[(self.path, self.text)])
    }

    fn in_state(&self, wanted: &str) -> Vec<&str> {
        self.tasks.iter().filter(|(_, state, _)| *state == wanted).map(|(word, ..)| *word).collect()
    }
}

fn report(project: &Project, command: &str) -> Value {
    project.run(&format!("{command} --format json")).exits(0).json()
}

fn words(rows: &Value) -> Vec<&str> {
    each(rows, "title").into_iter().map(|title| title.split(' ').next().unwrap()).collect()
}

#[test]
fn list_status_next_and_show_agree() {
    for case in &CASES {
        let (project, path) = (case.project(), case.path);
        let plan = &report(&project, "status")["plans"][0];
        let keys =
            [("open", "not_started"), ("blocked", "blocked"), ("done", "completed"), ("skipped", "skipped")];
        for (state, key) in keys {
            let listed = report(&project, &format!("list --state {state}"));
            assert_eq!(words(&listed["items"]), case.in_state(state), "{path}: {state}");
            assert_eq!(plan["counts"][key], case.in_state(state).len(), "{path}: {key}");
        }
        assert_eq!(plan["blocked"], report(&project, "list --state blocked")["items"], "{path}");

        let next = report(&project, "next");
        assert_eq!(words(&next["items"]), case.offered, "{path}");
        assert_eq!(each(&next["items"], "state"), vec!["open"; case.offered.len()], "{path}");

        for (word, state, note) in case.tasks {
            let shown = report(&project, &format!("show {word}"));
            assert_eq!(
                (&shown["item"]["state"], &shown["item"]["note"]),
                (&json!(state), &json!(note)),
                "{word}"
            );
            assert_eq!(
                shown["obstacle"].is_null(),
                case.offered.contains(word) || *state == "done",
                "{word}"
            );
        }
    }
}

#[test]
fn unblock_opens_what_is_blocked_and_refuses_the_rest() {
    for case in &CASES {
        for (word, state, _) in case.tasks {
            let run = case.project().run(&format!("unblock {word} --format json"));
            let has_selfable_tag = case.text.contains(&format!("selfable] {word}"));
            if *state == "blocked" || has_selfable_tag {
                assert_eq!(run.exits(0).json()["item"]["state"], "open", "{}: {word}", case.path);
            } else {
                run.exits(1).complains(&format!("is {state}, not blocked"));
            }
        }
    }
}

#[test]
fn a_part_of_an_item_on_hold_is_unblocked_only_with_it() {
    let project =
        Project::new(&[("fix_plan.md", "## Progress\n\n## Hold\n- [ ] Translate\n  - [ ] Proofread\n")]);
    project.run("unblock Proofread").exits(1).complains("reopen that one");
    project.run("unblock Translate").exits(0);
    assert_eq!(report(&project, "show Proofread")["item"]["state"], "open");
}

#[test]
fn the_log_and_the_graph_agree() {
    for case in &CASES {
        let project = case.project();
        project.commit();
        let mut events = report(&project, "log")["events"].take();
        events.as_array_mut().unwrap().retain(|event| event["change"] == "blocked");
        assert_eq!(words(&events), case.in_state("blocked"), "{}", case.path);

        let graph = project.run("graph").exits(0).out;
        // A tracker's picture is its triage, which leaves out the drafts.
        for (word, state, _) in case.tasks.iter().filter(|(word, ..)| *word != "Shard") {
            let node = graph.lines().find(|line| line.contains(word)).unwrap();
            assert!(node.ends_with(&format!(":::{state}")), "{}: {node}", case.path);
        }
    }
}

#[test]
fn the_hover_and_the_plans_view_agree() {
    for case in &CASES {
        let project = case.project();
        let mut client = editing(&project, case.path, case.text);
        let plan = &client.request("planls/plans", json!({}))["plans"][0];
        assert_eq!(words(&plan["blocked"]["tasks"]), case.in_state("blocked"), "{}", case.path);
        assert_eq!(words(&plan["ready"]["tasks"]), case.offered, "{}", case.path);

        for (word, state, _) in case.tasks {
            let (line, text) = case.text.lines().enumerate().find(|(_, line)| line.contains(word)).unwrap();
            let at = (line as u64, text.find(word).unwrap() as u64);
            let hover = client.ask("hover", case.path, at)["contents"]["value"].to_string();
            let name = match *state {
                "open" => "not started",
                "done" => "completed",
                other => other,
            };
            assert_contains(&hover, &format!("· {name}"));
            assert_contains(&hover, &format!("done, {} blocked", case.in_state("blocked").len()));
        }
    }
}

#[test]
fn a_marker_has_the_colour_of_its_tasks_state() {
    for case in &CASES {
        let project = case.project();
        let mut client = editing(&project, case.path, case.text);
        let tokens = client.ask("semanticTokens/full", case.path, (0, 0));
        let types = &client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
        let mut colours = Vec::new();
        // The fourth of a token's five numbers is its type.
        for token in tokens["data"].as_array().unwrap().chunks(5) {
            let name = types[token[3].as_u64().unwrap() as usize].as_str().unwrap();
            if !["planTag", "planClaim"].contains(&name) {
                colours.push(name.trim_start_matches("plan").to_lowercase());
            }
        }
        let states: Vec<&str> = case.tasks.iter().map(|(_, state, _)| *state).collect();
        assert_eq!(colours, states, "{}", case.path);
    }
}

#[test]
fn an_edits_row_is_the_one_that_list_then_gives() {
    for case in &CASES {
        let project = case.project();
        project.commit();
        for (command, state) in [("claim Index", "active"), ("release Index", "open")] {
            let row = report(&project, command)["item"].take();
            assert_eq!(row["state"], state, "{}: {command}", case.path);
            assert_eq!(row, report(&project, "show Index")["item"], "{}: {command}", case.path);
            let counts = &report(&project, "status")["plans"][0]["counts"];
            assert_eq!(counts["in_progress"], usize::from(state == "active"), "{}: {command}", case.path);
        }
        assert_eq!(report(&project, "done Index")["item"]["state"], "done", "{}", case.path);
    }
}

#[test]
fn the_counts_of_a_plan_take_in_all_its_files() {
    let project = Project::new(&[
        ("openspec/changes/cart/proposal.md", "# Cart\n"),
        ("openspec/changes/cart/tasks/api/tasks.md", "- [ ] 1.1 Call the bank (BLOCKED - no key)\n"),
        ("openspec/changes/cart/tasks/web/tasks.md", "- [ ] 1.1 Cache it (DEFERRED)\n- [ ] 1.2 Index it\n"),
    ]);
    let plan = &report(&project, "status")["plans"][0];
    assert_eq!(words(&plan["blocked"]), ["Call", "Cache"]);
    assert_eq!((&plan["counts"]["blocked"], &plan["counts"]["not_started"]), (&json!(2), &json!(1)));
}

#[test]
fn metrics_counts_markers_as_its_script_does() {
    let case = &CASES[1];
    let totals = &report(&case.project(), &format!("metrics {}", case.path))["totals"];
    assert_eq!((&totals["blocked"], &totals["not_started"]), (&json!(1), &json!(3)));
}
