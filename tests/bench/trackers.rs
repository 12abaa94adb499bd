//! How the work on a tracker grows with its size.

use crate::serving::serve;
use crate::support::Project;
use crate::{growth, median};

const TRACKER: &str = "fix_plan.md";
const RANKS: [&str; 3] = ["High", "Medium", "Low"];

pub fn ranked_headings() {
    let times = [1000, 10_000].map(time_code_actions);
    growth::print_heading();
    growth::print_row(
        "priority headings in a tracker, such as `### High Priority` (from 1,000)",
        "code actions",
        times,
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
    let mut client = serve(&project);
    client.open(TRACKER, &text);
    client.diagnostics(TRACKER, 1);
    let last_item = (2 * headings as u64, 8);
    median(21, |_| {
        let actions = client.ask("codeAction", TRACKER, last_item);
        assert!(actions.to_string().contains("Set priority"));
    })
}
