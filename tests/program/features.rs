//! Each feature of the server, on the demo workspace.

use serde_json::{Value, json};

use crate::protocol::serve;
use crate::support::client::{Client, edited, full_capabilities, range};
use crate::support::{Project, assert_contains, each};

const TASKS: &str = "plans/note-search/tasks.md";
const PRD: &str = "plans/note-search/prd.md";
const TRACKER: &str = "fix_plan.md";
const HEADLINE: &str = "In build · 1/4 done · next: tasks-to-code";

/// A line and a character, both from 0.
type Position = (u64, u64);

const TOP: Position = (0, 0);
/// The first heading of the task list, and of the PRD.
const HEADING: Position = (2, 4);
/// Task 1.1 cites `FR-1` here.
const FR_1_IN_TASKS: Position = (8, 24);
const FR_1_IN_PRD: Position = (10, 5);
const TASK_1_2: Position = (11, 12);
const DEPENDENCY_ON_1_1: Position = (12, 26);
const DETAIL_OF_1_2: Position = (13, 0);
const TASK_1_3: Position = (16, 10);
const DEPENDENCY_ON_1_2: Position = (17, 26);
const PROGRESS_HEADING: Position = (2, 0);
const UNCLAIMED_ITEM: Position = (4, 0);

fn demo() -> (Project, Client) {
    let project = Project::demo();
    let mut client = serve(&project, true, full_capabilities());
    for path in [TASKS, TRACKER] {
        client.open(path, &project.read(path));
    }
    (project, client)
}

fn hover(client: &mut Client, path: &str, at: Position) -> String {
    let hover = client.ask("hover", path, at);
    hover["contents"]["value"].as_str().unwrap().to_owned()
}

/// Applies the action whose title starts with `title` to an open document, and returns the new text.
fn apply_action(client: &mut Client, path: &str, text: &str, at: Position, title: &str) -> String {
    let actions = client.ask("codeAction", path, at);
    let titles = each(&actions, "title");
    let Some(chosen) = titles.iter().position(|offered| offered.starts_with(title)) else {
        panic!("no {title} among {titles:?}")
    };
    let text = edited(text, &actions[chosen]["edit"]["documentChanges"][0]["edits"]);
    client.change(path, 2, Value::Null, &text);
    text
}

/// The line on which the range of each entry starts.
fn lines(list: &Value) -> Vec<u64> {
    let mut lines = Vec::new();
    for entry in list.as_array().unwrap() {
        lines.push(entry["range"]["start"]["line"].as_u64().unwrap());
    }
    lines
}

fn error_of(response: &Value) -> &str {
    response["error"]["message"].as_str().unwrap()
}

#[test]
fn hover_gives_the_stage_the_task_and_the_requirement() {
    let (project, mut client) = demo();
    let on_task = hover(&mut client, TASKS, TASK_1_3);
    assert_contains(&on_task, "**1.3 Rank the results**");
    assert_contains(&on_task, "**Waits for** 1.2");
    assert_contains(&on_task, "**Stage: In build** · 1/4 done");
    assert_contains(&on_task, "`tasks-to-code`");
    assert!(hover(&mut client, TASKS, HEADING).starts_with("**Stage: In build**"));
    assert!(hover(&mut client, TASKS, FR_1_IN_TASKS).starts_with("**FR-1** Every saved note"));

    client.open(PRD, &project.read(PRD));
    assert_contains(&hover(&mut client, PRD, HEADING), "`tasks-to-code`");
    let status = client.request("planls/status", client.params(PRD, TOP));
    assert_eq!(status["headline"], HEADLINE);
    assert_eq!(status["nextTask"]["range"]["start"]["line"], TASK_1_2.0);
}

#[test]
fn mark_done_is_a_quick_fix_for_the_documents_version() {
    let (project, mut client) = demo();
    let actions = client.ask("codeAction", TASKS, DETAIL_OF_1_2);
    assert_eq!(actions[0]["kind"], "quickfix");
    assert_eq!(actions[0]["edit"]["documentChanges"][0]["textDocument"]["version"], 1);

    let text = apply_action(&mut client, TASKS, &project.read(TASKS), DETAIL_OF_1_2, "Mark done");
    assert_contains(&text, "(2/3 tasks complete)");
    assert_contains(&text, "- [x] **Index notes");
}

#[test]
fn fix_all_mends_what_one_fix_uncovers() {
    let before = "*[ ] a\n- [x] b\n-[] c";
    let after = "- [ ] a\n- [x] b\n- [ ] c";
    let (_project, mut client) = demo();
    client.open(".ralph/fix_plan.md", before);
    let mut params = client.params(".ralph/fix_plan.md", (1, 0));
    params["context"]["only"] = json!(["source.fixAll"]);
    let actions = client.request("textDocument/codeAction", params);
    assert_eq!(each(&actions, "kind"), ["source.fixAll"]);
    assert_eq!(edited(before, &actions[0]["edit"]["documentChanges"][0]["edits"]), after);
}

#[test]
fn an_open_prd_counts_as_it_stands_in_the_buffer() {
    let (project, mut client) = demo();
    client.expect_rules(TASKS, &["unknown-requirement", "statistics-drift"]);

    client.open(PRD, &(project.read(PRD) + "- **FR-7**: Seven\n- **FR-8**: Eight\n"));
    let published = client.published(TASKS, |params| {
        each(&params["diagnostics"], "code") == ["unreferenced-requirement", "statistics-drift"]
    });
    let fr_8 = json!({ "uri": client.uri(PRD), "range": range((15, 4), (15, 8)) });
    assert_eq!(published["diagnostics"][0]["relatedInformation"][0]["location"], fr_8);

    client.notify("textDocument/didClose", client.params(PRD, TOP));
    client.expect_rules(TASKS, &["unknown-requirement", "statistics-drift"]);
}

#[test]
fn definitions_references_and_highlights() {
    let (project, mut client) = demo();
    let task = client.ask("definition", TASKS, DEPENDENCY_ON_1_2);
    assert_eq!(task["range"]["start"]["line"], TASK_1_2.0);
    let requirement = client.ask("definition", TASKS, FR_1_IN_TASKS);
    assert_eq!(requirement, json!({ "uri": client.uri(PRD), "range": range((10, 4), (10, 8)) }));

    assert_eq!(lines(&client.ask("references", TASKS, TASK_1_2)), [11, 17, 25]);
    assert_eq!(lines(&client.ask("documentHighlight", TASKS, FR_1_IN_TASKS)), [8, 13]);
    client.open(PRD, &project.read(PRD));
    assert_eq!(lines(&client.ask("references", PRD, FR_1_IN_PRD)), [10, 8, 13]);
}

fn rename(client: &mut Client, at: Position, name: &str) -> Value {
    let mut params = client.params(TASKS, at);
    params["newName"] = name.into();
    client.try_request("textDocument/rename", params)
}

#[test]
fn ids_are_written_into_the_titles_and_can_then_be_renamed() {
    let (project, mut client) = demo();
    let refused = rename(&mut client, DEPENDENCY_ON_1_1, "1.7");
    assert_contains(error_of(&refused), "Write ids");

    let text = apply_action(&mut client, TASKS, &project.read(TASKS), TASK_1_2, "Write ids");
    assert_eq!(client.ask("prepareRename", TASKS, DEPENDENCY_ON_1_1), range((12, 25), (12, 28)));
    let renamed = rename(&mut client, DEPENDENCY_ON_1_1, "1.0");
    let in_tasks = &renamed["result"]["documentChanges"][0];
    assert_eq!(edited(&text, &in_tasks["edits"]), text.replace("1.1", "1.0"));
}

#[test]
fn a_label_is_renamed_in_a_file_that_is_not_open() {
    let (project, mut client) = demo();
    let renamed = rename(&mut client, FR_1_IN_TASKS, "FR-10");
    let in_prd = &renamed["result"]["documentChanges"][0];
    let in_tasks = &renamed["result"]["documentChanges"][1];
    let prd = project.read(PRD);
    assert_eq!(edited(&prd, &in_prd["edits"]), prd.replace("FR-1", "FR-10"));
    assert_eq!(in_prd["textDocument"].get("version"), Some(&Value::Null));
    assert_eq!(lines(&in_tasks["edits"]), [8, 13]);
}

fn completions(client: &mut Client, path: &str, at: Position) -> Value {
    client.ask("completion", path, at)["items"].take()
}

#[test]
fn completion_leaves_out_ids_that_would_close_a_cycle() {
    let (_project, mut client) = demo();
    let dependencies_of_1_3 = (17, 20);
    client.change(TASKS, 2, range(dependencies_of_1_3, (17, 99)), "");
    let ids = completions(&mut client, TASKS, dependencies_of_1_3);
    assert_eq!(each(&ids, "label"), ["1.1", "1.2"]);
    assert_eq!(each(&ids, "detail"), ["Choose the tokenizer", "Index notes on save"]);
}

#[test]
fn completion_offers_what_fits_the_place() {
    let (_project, mut client) = demo();
    let in_requirements = completions(&mut client, TASKS, (8, 22));
    assert_eq!(each(&in_requirements, "label"), ["FR-1", "FR-2", "FR-3", "QG-1", "US-1"]);
    let in_marker = completions(&mut client, TRACKER, (4, 3));
    assert!(each(&in_marker, "label").contains(&"[BLOCKED:P0:selfable]"));
    let in_field_name = completions(&mut client, TASKS, (7, 6));
    assert!(each(&in_field_name, "label").contains(&"Acceptance Criteria"));
    let in_tag = completions(&mut client, TASKS, (6, 33));
    assert!(each(&in_tag, "label").contains(&"[XL]"));

    const SNIPPET: u64 = 2;
    let on_empty_line = completions(&mut client, TASKS, (21, 0));
    assert_eq!(on_empty_line[0]["insertTextFormat"], SNIPPET);
}

#[test]
fn the_outline_and_the_folds_follow_phases_and_tasks() {
    let (_project, mut client) = demo();
    let outline = client.ask("documentSymbol", TASKS, TOP);
    let phases = &outline[0]["children"];
    assert_eq!(each(phases, "detail"), ["1/3 done", "0/1 done"]);
    assert_eq!(each(&phases[1]["children"], "name"), ["2.1 Show the matching line"]);

    let folds = client.ask("foldingRange", TASKS, TOP);
    assert_eq!(folds[1], json!({ "startLine": 4, "endLine": 20 }));
    assert_eq!(folds[2], json!({ "startLine": 6, "endLine": 10 }));
}

#[test]
fn workspace_symbols_include_a_plan_that_is_new_on_disk() {
    let (project, mut client) = demo();
    project.write("other/tasks.md", "- [?] Rank the shelves\n");
    client.expect_rules("other/tasks.md", &["unknown-status-marker"]);
    let symbols = client.request("workspace/symbol", json!({ "query": "the RANK" }));
    assert_eq!(each(&symbols, "name"), ["Rank the shelves", "1.3 Rank the results"]);
}

fn hints(client: &mut Client, path: &str) -> Value {
    let params = json!({ "textDocument": { "uri": client.uri(path) }, "range": range(TOP, (99, 0)) });
    client.request("textDocument/inlayHint", params)
}

#[test]
fn hints_give_ids_and_what_a_task_waits_for() {
    let (_project, mut client) = demo();
    let hints = hints(&mut client, TASKS);
    assert_eq!(each(&hints, "label"), ["1.1", "1.2", "1.3", "waits for 1.2", "2.1", "waits for 1.2, 1.3"]);
}

#[test]
fn hints_give_the_time_that_a_claim_has_left() {
    let (project, mut client) = demo();
    apply_action(&mut client, TRACKER, &project.read(TRACKER), UNCLAIMED_ITEM, "Claim as me");
    let hints = hints(&mut client, TRACKER);
    let [fresh, old] = each(&hints, "label")[..] else { panic!("{hints}") };
    assert!(fresh == "(4 h left)" || fresh.starts_with("(3 h 5"), "{fresh}");
    assert_eq!(old, "(lapsed)");
}

#[test]
fn lenses_give_the_stage_and_the_count_of_each_phase_that_has_none_of_its_own() {
    let (project, mut client) = demo();
    client.open(TASKS, &project.read(TASKS).replace(" (1/3 tasks complete)", ""));
    let lenses = client.ask("codeLens", TASKS, TOP);
    assert_eq!(each(&lenses, "command/title"), [HEADLINE, "1/3 done"]);
}

#[test]
fn tokens_colour_markers_and_tags() {
    let (_project, mut client) = demo();
    let tokens = client.ask("semanticTokens/full", TASKS, TOP);
    let numbers = tokens["data"].as_array().unwrap();
    // Lines and characters from the token before, length, type and modifiers.
    let done_box = [6, 2, 3, 2, 0];
    let priority_tag = [0, 30, 4, 5, 0];
    assert_eq!(numbers[..5], done_box);
    assert_eq!(numbers[5..10], priority_tag);
    assert_eq!(client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][2], "planDone");
}

#[test]
fn links_lead_to_files_and_to_the_repositorys_tickets() {
    let project = Project::new(&[("src/a.rs", "")]);
    project.commit();
    project.git("remote add origin https://secret@git.example.com/team/notes.git");
    let mut client = serve(&project, true, full_capabilities());
    client.open(TRACKER, "- [ ] `src/a.rs:12`, `src/b.rs` and PR #4\n");
    let links = client.ask("documentLink", TRACKER, TOP);
    let file = client.uri("src/a.rs") + "#L12";
    assert_eq!(each(&links, "target"), [file.as_str(), "https://git.example.com/team/notes/pull/4"]);
}

#[test]
fn the_owner_setting_applies_at_once() {
    let (_project, mut client) = demo();
    let change = json!({ "settings": { "planls": { "owner": "ann" } } });
    client.notify("workspace/didChangeConfiguration", change);
    let actions = client.ask("codeAction", TRACKER, UNCLAIMED_ITEM);
    assert!(each(&actions, "title").contains(&"Claim as ann"));
}

fn execute(client: &mut Client, command: &str) -> Value {
    let params = json!({ "command": command, "arguments": [client.uri(TRACKER)] });
    client.try_request("workspace/executeCommand", params)
}

#[test]
fn the_pipeline_commands_write_a_saved_tracker_only() {
    let (project, mut client) = demo();
    let actions = client.ask("codeAction", TRACKER, PROGRESS_HEADING);
    assert_eq!(each(&actions, "data/id"), ["archive", "add", "tidy"]);
    assert_eq!(execute(&mut client, "planls.sync")["result"]["changes"], json!([]));

    execute(&mut client, "planls.archive");
    assert_contains(&project.read(".bak/fix_plan-completed-2026-03.md"), "empty title");
    assert_contains(&project.read(TRACKER), "- [x]");

    // The buffer still holds the text from before the archiving.
    let refused = execute(&mut client, "planls.tidy");
    assert_contains(error_of(&refused), "save or reload");
    client.change(TRACKER, 2, Value::Null, &project.read(TRACKER));
    let tidied = execute(&mut client, "planls.tidy");
    assert_eq!(tidied["result"]["moved"][0]["title"], "Remember the window size");
}
