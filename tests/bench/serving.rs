//! What one request or one change on disk costs the server afterwards.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use serde_json::json;

use crate::median;
use crate::support::Project;
use crate::support::client::{Client, full_capabilities};

pub fn serve(project: &Project) -> Client {
    let mut command = project.command("lsp");
    command.stderr(Stdio::null());
    Client::start(command, &project.root, true, full_capabilities())
}

pub fn hover_after_links() {
    let plan: String = (0..2000).map(|task| format!("- [ ] Port `src/part{task}/main.rs`\n")).collect();
    let project = Project::new(&[("tasks.md", &plan)]);
    let mut client = serve(&project);
    client.open("tasks.md", &plan);
    client.diagnostics("tasks.md", 1);
    let hover = |client: &mut Client| median(501, |_| drop(client.ask("hover", "tasks.md", (0, 7))));
    let before = hover(&mut client);
    client.ask("documentLink", "tasks.md", (0, 0));
    let after = hover(&mut client);
    println!(
        "Hover in a plan that cites 2,000 paths: {before:.3} ms before `documentLink`, {after:.3} ms after, \
         a ratio of {:.2}.",
        after / before
    );
}

pub fn deleted_tree() {
    let small = time_deletion(1000);
    let large = time_deletion(10_000);
    println!(
        "From deleting a tree to the server's last word: {small:.0} ms for 1,000 folders, {large:.0} ms for \
         10,000, a ratio of {:.1}.",
        large / small
    );
}

/// Every tenth folder holds a plan.
fn time_deletion(folders: usize) -> f64 {
    let project = Project::new(&[]);
    for folder in 0..folders {
        let name = if folder % 10 == 0 { "tasks.md" } else { "notes.txt" };
        project.write(&format!("tree/{folder}/{name}"), "- [ ] a\n");
    }
    let mut client = serve(&project);
    // It is answered once the scan is over.
    client.request("workspace/symbol", json!({ "query": "nothing" }));
    let start = Instant::now();
    fs::remove_dir_all(project.root.join("tree")).unwrap();
    project.write("last/tasks.md", "- [?] a\n");
    client.expect_rules("last/tasks.md", &["unknown-status-marker"]);
    start.elapsed().as_secs_f64() * 1000.0
}
