//! The session itself: sync, encodings, odd clients and the end.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::client::{Client, framed, full_capabilities, range};
use crate::support::{Project, each};

pub fn serve(project: &Project, has_root: bool, capabilities: Value) -> Client {
    Client::start(project.command("lsp --stdio"), &project.root, has_root, capabilities)
}

#[test]
fn a_fault_appears_and_goes_as_it_is_typed_without_a_workspace() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("README.md", "- [?] no plan\n");
    client.open("tasks.md", "- [ ] a\n");
    assert_eq!(client.diagnostics("tasks.md", 1), json!([]));
    client.change("tasks.md", 2, range((0, 3), (0, 4)), "?");
    let diagnostic = client.diagnostics("tasks.md", 2)[0].take();
    assert_eq!(
        [&diagnostic["code"], &diagnostic["source"], &diagnostic["range"]],
        [&json!("unknown-status-marker"), &json!("planls"), &range((0, 2), (0, 5))]
    );
    client.change("tasks.md", 3, Value::Null, "- [x] a\n");
    assert_eq!(client.diagnostics("tasks.md", 3), json!([]));
    assert_eq!(client.ask("hover", "README.md", (0, 7)), Value::Null);
    assert_eq!((client.stop(), client.unread.len()), (String::new(), 0));
}

#[test]
fn columns_are_in_the_negotiated_encoding() {
    for (offered, chosen, column) in [
        (json!(null), "utf-16", 9),
        (json!(["utf-8", "utf-16"]), "utf-8", 11),
        (json!(["utf-32"]), "utf-32", 8),
    ] {
        let project = Project::new(&[]);
        let mut client = serve(&project, false, json!({ "general": { "positionEncodings": offered } }));
        client.open("fix_plan.md", "- [x] 😀 \r\n");
        client.change("fix_plan.md", 2, range((0, column), (0, column)), "[CLAIMED:a:2026-03-02T09:15]");
        assert_eq!(client.diagnostics("fix_plan.md", 2)[0]["range"], range((0, column), (0, column + 28)));
        assert_eq!(client.capabilities["positionEncoding"], chosen);
    }
}

#[test]
fn a_burst_applies_in_order_and_is_analysed_once() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("tasks.md", "");
    client.diagnostics("tasks.md", 1);
    // Small enough for the pipe to deliver in one piece.
    let typed = "- [?] a".char_indices().map(|(at, c)| {
        client.change_message(
            "tasks.md",
            2 + at as i64,
            range((0, at as u64), (0, at as u64)),
            &c.to_string(),
        )
    });
    client.send_raw(&typed.collect::<String>());
    let first = client.published("tasks.md", |_| true);
    assert_eq!(
        (&first["version"], each(&first["diagnostics"], "code")),
        (&json!(8), vec!["unknown-status-marker"])
    );
    let lines = (0..1000).map(|line| {
        client.change_message(
            "tasks.md",
            9 + line as i64,
            range((line, 9999), (line, 9999)),
            &format!("\n- [ ] {line}"),
        )
    });
    client.send_raw(&lines.collect::<String>());
    assert_eq!(
        each(&client.ask("documentSymbol", "tasks.md", (0, 0)), "name")[1..],
        (0..1000).map(|line| line.to_string()).collect::<Vec<_>>()
    );
}

#[test]
fn a_client_with_almost_no_capabilities_gets_plain_answers() {
    let project = Project::demo();
    let (mut client, path) = (serve(&project, false, json!({})), "plans/note-search/tasks.md");
    client.open(path, &(project.read(path) + "ta"));
    let hover = client.ask("hover", path, (11, 10))["contents"].take();
    assert!(hover["kind"] == "plaintext" && hover["value"].as_str().unwrap().contains("\nStage: In build"));
    assert!(client.ask("documentSymbol", path, (0, 0))[0]["location"].is_object());
    let skeleton = client.ask("completion", path, (29, 2))["items"][0].take();
    assert!(
        skeleton["insertTextFormat"].is_null()
            && skeleton["textEdit"]["newText"].as_str().unwrap().starts_with("- [ ] **Title**")
    );
    let command = client.ask("codeAction", path, (11, 0))[0].take();
    client.request("workspace/executeCommand", command);
    let edit = client.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert!(each(&edit["params"]["edit"]["changes"][client.uri(path)], "newText").contains(&"[x]"));
    assert!(client.unread.iter().all(|message| message["method"] == "textDocument/publishDiagnostics"));
}

#[test]
fn one_file_has_many_spellings_and_is_answered_in_the_clients_own() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    let spelled = client.uri("é [a]/tasks.md").replace("tasks", "t%61sks");
    client.notify(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": spelled, "languageId": "markdown", "version": 1, "text": "" } }),
    );
    client.change("é [a]/tasks.md", 2, range((0, 0), (0, 0)), "- [?] a");
    assert_eq!(client.wait_for(|message| message["params"]["version"] == 2)["params"]["uri"], spelled);
}

#[test]
fn undecodable_messages_do_not_end_the_session() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.send_raw(&(framed("{ not JSON") + &framed("[]")));
    client.open("tasks.md", "- [ ] ");
    let half_a_pair =
        client.change_message("tasks.md", 2, range((0, 6), (0, 6)), "HALVED").replace("HALVED", "\\ud83d");
    client.send_raw(&half_a_pair);
    assert_eq!(client.ask("documentSymbol", "tasks.md", (0, 0))[0]["range"], range((0, 0), (0, 7)));
}

#[test]
fn exit_without_shutdown_fails_though_the_input_stays_open() {
    let project = Project::new(&[]);
    let mut client = serve(&project, true, json!({}));
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn too_many_findings_are_cut_and_say_so() {
    let project = Project::new(&[]);
    let mut client = serve(&project, false, full_capabilities());
    client.open("tasks.md", &"- [?] a\n".repeat(50_000));
    assert!(each(&client.diagnostics("tasks.md", 1), "message")[999].contains("49000 more findings"));
}

/// The method, the document, the ends of a range, a text, and whether the request is cancelled.
type Step = (usize, usize, (u64, u64), (u64, u64), &'static str, bool);

const METHODS: [&str; 15] = [
    "hover",
    "codeAction",
    "completion",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentLink",
    "documentSymbol",
    "foldingRange",
    "inlayHint",
    "codeLens",
    "semanticTokens/full",
    "didChange",
];

#[test]
fn no_position_document_or_cancellation_breaks_the_server() {
    let project = Project::demo();
    let client = std::cell::RefCell::new(serve(&project, true, full_capabilities()));
    let paths = [
        "plans/note-search/tasks.md",
        "fix_plan.md",
        "plans/note-search/prd.md",
        ".architext/global/roadmap.json",
    ];
    let coordinate = || prop_oneof![8 => 0..40u64, 1 => Just(u64::from(u32::MAX))];
    let place = || (coordinate(), coordinate());
    let step = (
        0..METHODS.len() + 5,
        0..paths.len() + 2,
        place(),
        place(),
        proptest::sample::select(&["", "😀", "\n", "\r", "- [ ] 😀", "```", "1.1", "\"", "["][..]),
        any::<bool>(),
    );
    let default = ProptestConfig::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { default.rng_seed };
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..default
    });
    let session = |steps: Vec<Step>| {
        let client = &mut *client.borrow_mut();
        paths[..3].iter().for_each(|path| client.open(path, &project.read(path).replace("the", "😀é")));
        client
            .open(paths[3], "{\"tasks\": [\n{\"id\": \"😀\", \"status\": \"done\",\n\"deps\": [\"1.1\"]}]}");
        for (method, document, from, to, text, cancels) in steps {
            let uri = paths.get(document).map_or(
                if cancels { "untitled:Untitled-1".into() } else { client.uri("never/opened/tasks.md") },
                |path| client.uri(path),
            );
            let mut params = client.params("", from);
            (params["textDocument"], params["range"], params["newName"]) =
                (json!({ "uri": uri, "version": 2 }), range(from, to), text.into());
            let method = METHODS[method.min(METHODS.len() - 1)];
            if method == "didChange" {
                params["contentChanges"] = json!([{ "range": range(from, to), "text": text }]);
                client.notify("textDocument/didChange", params);
                continue;
            }
            let id = client.send(&format!("textDocument/{method}"), params);
            if cancels {
                client.notify("$/cancelRequest", json!({ "id": id }));
            }
            let error = client.response(id)["error"]["code"].take();
            prop_assert!(
                error.is_null()
                    || (cancels && error == -32800)
                    || (method.ends_with("ename") && error == -32602),
                "{}: {}",
                method,
                error
            );
        }
        client.unread.clear();
        Ok(())
    };
    runner.run(&proptest::collection::vec(step, 1..30), session).unwrap();
    assert_eq!(client.borrow_mut().stop(), "");
}
