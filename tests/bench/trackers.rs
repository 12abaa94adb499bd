//! How the work on a tracker grows with its size.

use std::process::Stdio;

use crate::median;
use crate::support::Project;
use crate::support::client::{Client, full_capabilities};

const TRACKER: &str = "fix_plan.md";
const RANKS: [&str; 3] = ["High", "Medium", "Low"];

pub fn ranked_headings() {
    let small = time_code_actions(1000);
    let large = time_code_actions(10_000);
    println!("| Ten times the | Measured | Small | Large | Ratio |\n|---|---|---|---|---|");
    println!(
        "| ranked `###` headings (from 1,000) | code actions | {small:.2} ms | {large:.2} ms | {:.1} |",
        large / small
    );
}

/// On the last item, which has every heading above it.
fn time_code_actions(headings: usize) -> f64 {
    let mut text = String::from("## Work\n");
    for number in 0..headings {
        let rank = RANKS[number % RANKS.len()];
        text += &format!("### {rank} Priority {number:05}\n- [ ] Port part {number}\n");
    }
    let project = Project::new(&[(TRACKER, &text)]);
    let mut command = project.command("lsp");
    command.stderr(Stdio::null());
    let mut client = Client::start(command, &project.root, true, full_capabilities());
    client.open(TRACKER, &text);
    client.diagnostics(TRACKER, 1);
    let last_item = (2 * headings as u64, 8);
    median(21, |_| {
        let actions = client.ask("codeAction", TRACKER, last_item);
        assert!(actions.to_string().contains("Set priority"));
    })
}
