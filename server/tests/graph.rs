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
fn the_implied_order_is_drawn_with_its_lanes_and_other_plans() {
    let text = indoc::indoc! {"
        ## Phase 1: Setup
        - [x] T001 A
        - [ ] T002 Later (DEFERRED)
        ## Phase 2: User Story 1
        - [ ] T003 [P] B (depends on T001)
        - [ ] T004 [P] C
        ## Phase 3: User Story 2
        - [ ] T005 D (depends on 001-auth T001)
        ## Phase 4: Polish
        - [ ] T006 E
        ## Dependencies
        The stories can run in parallel.
    "};
    let plan = file("specs/002-cart/tasks.md", text).with("specs/001-auth/tasks.md", "- [ ] T001 In\n");
    let graph: Vec<String> = plan.cx(mermaid).lines().map(|line| line.trim().to_owned()).collect();
    let expected = [
        "t1 --> t3",
        "t1 --> t2",
        "t1 --> t4",
        "t1 --> t5",
        "t3 --> t6",
        "t4 --> t6",
        "t5 --> t6",
        "p1 --> t5",
    ];
    assert_eq!(arrows(&graph), expected);
    assert!(graph.contains(&r#"p1[["001-auth/T001"]]:::open"#.to_owned()), "{graph:?}");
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
