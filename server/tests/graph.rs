use super::fixture::file;
use crate::analysis::graph::mermaid;

/// The statements for a phase of `size` tasks, and as many more that each depend on `depends_on(number)`.
fn statements(size: usize, depends_on: impl Fn(usize) -> String) -> Vec<String> {
    let mut text = format!("## Phase 1\n{}## Phase 2\n", "- [ ] A\n".repeat(size));
    for number in 1..=size {
        text += &format!("- [ ] B\n  - **Depends on**: {}\n", depends_on(number));
    }
    let graph = file("plans/p/tasks.md", &text).beside("prd.md", "").cx(mermaid);
    graph.lines().map(|line| line.trim().to_owned()).collect()
}

fn arrows(statements: &[String]) -> Vec<&str> {
    statements.iter().map(String::as_str).filter(|line| line.contains("->")).collect()
}

#[test]
fn a_small_phase_is_drawn_as_plain_arrows() {
    let graph = statements(2, |_| "Phase 1".into());
    assert_eq!(arrows(&graph), ["t1 --> t3", "t2 --> t3", "t1 --> t4", "t2 --> t4"]);
}

#[test]
fn a_large_phase_is_one_node_for_all_that_wait_for_it() {
    let graph = statements(100, |_| "Phase 1".into());
    assert!(graph.contains(&r#"r1(["Phase 1 (100 tasks)"])"#.to_owned()), "{graph:?}");
    let into = (1..=100).map(|task| format!("t{task} --> r1"));
    let out_of = (101..=200).map(|task| format!("r1 --> t{task}"));
    assert_eq!(arrows(&graph), into.chain(out_of).collect::<Vec<_>>());
}

#[test]
fn many_different_ranges_take_a_few_arrows_each() {
    let graph = statements(300, |number| format!("Tasks 1.1–1.{number}"));
    assert!(arrows(&graph).len() < 12 * 300);
    assert!(arrows(&graph).ends_with(&["t1 -.-> r292", "t300 -.-> r292", "r292 --> t600"]));
}
