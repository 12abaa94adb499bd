//! Seeded sessions of arbitrary requests, edits and cancellations.

use std::cell::RefCell;

use indoc::indoc;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};
use serde_json::json;

use super::serve;
use crate::support::Project;
use crate::support::client::{Client, full_capabilities, range};

const REQUEST_CANCELLED: i64 = -32800;
const INVALID_PARAMS: i64 = -32602;

const REQUESTS: &[&str] = &[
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
];
const TEXTS: &[&str] = &["", "😀", "\n", "\r", "- [ ] 😀", "```", "1.1", "\"", "["];
const MARKDOWN: &[&str] = &["plans/note-search/tasks.md", "fix_plan.md", "plans/note-search/prd.md"];
const ROADMAP: &str = ".architext/global/roadmap.json";
const ROADMAP_TEXT: &str = indoc! {r#"
    {"tasks": [
    {"id": "😀", "status": "done",
    "deps": ["1.1"]}]}
"#};
const UNTITLED: &str = "untitled:Untitled-1";

#[derive(Debug)]
struct Step {
    method: &'static str,
    document: &'static str,
    from: (u64, u64),
    to: (u64, u64),
    text: &'static str,
    is_cancelled: bool,
}

fn position() -> impl Strategy<Value = (u64, u64)> {
    let coordinate = || prop_oneof![8 => 0..40u64, 1 => Just(u64::from(u32::MAX))];
    (coordinate(), coordinate())
}

prop_compose! {
    fn step()(
        method in prop_oneof![7 => select(REQUESTS), 3 => Just("didChange")],
        document in select([MARKDOWN, &[ROADMAP, UNTITLED, "never/opened/tasks.md"]].concat()),
        from in position(),
        to in position(),
        text in select(TEXTS),
        is_cancelled in any::<bool>(),
    ) -> Step {
        Step { method, document, from, to, text, is_cancelled }
    }
}

fn take_step(client: &mut Client, step: &Step) -> TestCaseResult {
    let uri = if step.document == UNTITLED { UNTITLED.into() } else { client.uri(step.document) };
    let method = format!("textDocument/{}", step.method);
    let mut params = client.params("", step.from);
    params["textDocument"] = json!({ "uri": uri, "version": 2 });
    params["range"] = range(step.from, step.to);
    params["newName"] = step.text.into();
    if step.method == "didChange" {
        params["contentChanges"] = json!([{ "range": params["range"], "text": step.text }]);
        client.notify(&method, params);
        return Ok(());
    }
    let id = client.send(&method, params);
    if step.is_cancelled {
        client.notify("$/cancelRequest", json!({ "id": id }));
    }
    let is_expected = match client.response(id)["error"]["code"].as_i64() {
        None => true,
        Some(REQUEST_CANCELLED) => step.is_cancelled,
        Some(INVALID_PARAMS) => matches!(step.method, "prepareRename" | "rename"),
        Some(_) => false,
    };
    prop_assert!(is_expected, "{:?}", step);
    Ok(())
}

#[test]
fn no_position_document_or_cancellation_breaks_the_server() {
    let project = Project::demo();
    let client = RefCell::new(serve(&project, true, full_capabilities()));
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_iters: 0, ..Default::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let session = |steps: Vec<Step>| {
        let client = &mut *client.borrow_mut();
        for path in MARKDOWN {
            client.open(path, &project.read(path).replace("the", "😀é"));
        }
        client.open(ROADMAP, ROADMAP_TEXT);
        for step in &steps {
            take_step(client, step)?;
        }
        client.unread.clear();
        Ok(())
    };
    TestRunner::new(config).run(&proptest::collection::vec(step(), 1..30), session).unwrap();
    assert_eq!(client.borrow_mut().stop(), "");
}
