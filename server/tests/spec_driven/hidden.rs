//! A plan is never called done or empty in silence.

use indoc::indoc;

use super::{NO_FINDINGS, kiro, openspec, spec_kit};
use crate::tests::fixture::{Fixture, file};

#[track_caller]
fn assert_held_open(plan: &Fixture, marked: &str, cause: &str) {
    assert_eq!(plan.status().stage, "In build");
    assert_eq!(plan.findings(), [format!("hidden-task {marked}")]);
    let message = &plan.messages("hidden-task")[0];
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_task_that_is_swallowed_or_restyled_holds_the_plan_open() {
    for rest in [
        "- [?] 1.2 b",
        "```\n- [ ] 1.2 b",
        "\n<details>\n- [ ] 1.2 b",
        "<!--\n- [ ] 1.2 b",
        "- [WIP] 1.2 b",
        "- [BLOCKED:P1] b",
        "- 1.2 [ ] b",
        "- **[ ] 1.2 b**",
        "[ ] 1.2 b",
        "\n1.2 [ ] b",
        "- - [ ] b",
        "### 1. [ ] b",
        "### 1.2 [~] b",
        "### Task 1.2 Do it [ ]",
    ] {
        let plan = openspec(&format!("- [x] 1.1 a\n{rest}\n"));
        assert_eq!(plan.status().stage, "In build", "{rest}");
        assert_eq!(plan.findings().len(), 1, "{rest}");
    }
}

#[test]
fn a_box_that_only_looks_like_one_is_named() {
    for marker in ["［ ］", "［　］", "【 】", "☐"] {
        assert_held_open(&kiro(&format!("- [x] 1. a\n- {marker} 2. b\n")), marker, "plain brackets");
    }
}

#[test]
fn an_item_that_carries_on_the_ids_lacks_its_box() {
    assert_held_open(&openspec("- [x] 1.1 a\n- 1.2 b\n"), "1.2", "it has no checkbox");
    assert_held_open(&spec_kit("- [x] T001 a\n- T002 b\n"), "T002", "it has no checkbox");
    assert_held_open(&kiro("1. [x] a\n2. b\n"), "2", "it has no checkbox");
}

#[test]
fn a_drawn_or_escaped_box_holds_the_plan_open() {
    for title in ["1.2 b", "b", "Tests: write them", "**b**"] {
        for drawn in ["⬜", "□", "🔲"] {
            assert_held_open(&openspec(&format!("- [x] 1.1 a\n- {drawn} {title}\n")), drawn, "or a symbol");
        }
        for escaped in [r"\[ \]", r"\[ ]"] {
            assert_held_open(&openspec(&format!("- [x] 1.1 a\n- {escaped} {title}\n")), escaped, "backslash");
        }
    }
    assert_held_open(&openspec("- [x] 1.1 a\n- ( ) 1.2 b\n"), "1.2", "it has no checkbox");
}

#[test]
fn a_drawn_box_in_a_legend_a_bar_or_a_sentence_is_no_task() {
    for line in [
        "- ⬜ Not started",
        "- ⬜ = waiting",
        "- ⬜ Pending - nobody has it",
        "⬜ waiting, ✅ shipped",
        "🟩⬜⬜ a third",
        "⬜⬜⬜ nothing yet",
        "- An empty cell shows ⬜ there",
        r"- Write \[ \] for a box",
    ] {
        assert_eq!(openspec(&format!("- [x] 1.1 a\n\n{line}\n")).findings(), NO_FINDINGS, "{line}");
    }
}

#[test]
fn a_faulty_box_under_a_heading_task_is_reported() {
    let phase = |line: &str| file("task_plan.md", &format!("### Phase 1: Add\n- [x] a\n{line}\n"));
    assert_eq!(phase("-[ ] b").findings(), ["malformed-marker -[ ]"]);
    assert_eq!(phase("-[ ] b").fixed(), phase("- [ ] b").text());
    assert_held_open(&phase("- ⬜ b"), "⬜", "or a symbol");
    assert_held_open(&phase(r"- \[ \] b"), r"\[ \]", "backslash");
}

const NESTED: &str =
    "- [x] 1.1 a\n\n$0```markdown\n# Usage\n```sh\nmake\n```\nThat is all.\n```\n\n- [ ] 1.2 b\n";

#[test]
fn a_fence_that_holds_another_is_blamed_for_what_its_last_line_hides() {
    for rest in ["", "\n```sh\nls\n```\n", "\n```\n- [ ] A sample\n```\n"] {
        let plan = openspec(&format!("{NESTED}{rest}"));
        assert_held_open(&plan, "```", "hides 1 task; use four backticks here and on line 9");
        let mended = plan.after("Use four backticks");
        assert_eq!(mended, plan.text().replace("```m", "````m").replace("all.\n", "all.\n`"));
        assert_eq!(openspec(&mended).findings(), NO_FINDINGS);
        assert_eq!(openspec(&mended).count(), (1, 2));
    }
}

#[test]
fn a_fence_that_holds_another_is_reported_only_where_it_changes_the_tasks() {
    let last = NESTED.replace("- [ ] 1.2 b\n", "");
    assert_eq!(openspec(&last).findings(), NO_FINDINGS);
    let messages = openspec(&last.replace("That is", "- [ ] That is")).messages("hidden-task");
    assert!(messages[0].contains("its example checkboxes are read as tasks"), "{messages:?}");
}

#[test]
fn a_fence_without_its_last_line_is_still_called_unclosed() {
    let plan = openspec("- [x] 1.1 a\n\n```js\nrun()\n\n- [ ] 1.2 b\n\n```sh\nls\n```\n");
    assert_held_open(&plan, "```js", "close it");
}

#[test]
fn a_numbered_list_that_explains_something_is_no_list_of_tasks() {
    let under = |lead: &str| file("tasks.md", &format!("# Keys\n\n{lead}\n1. The flag\n2. The file\n"));
    for lead in [
        "## 5.5 Where the key comes from",
        "## 2. Lookup order",
        "# Appendix",
        "## How a task is stored",
        "## Implementation notes",
        "The key comes from:",
    ] {
        assert_eq!(under(lead).findings(), NO_FINDINGS, "{lead}");
    }
    for lead in ["## 3. Open tasks", "## Phase 2: Keys", "## High Priority (this week)", "Tasks:"] {
        assert_eq!(under(lead).findings(), ["hidden-task 1"], "{lead}");
    }
    assert_eq!(openspec("## 2. Keys\n- 2.1 Read the flag\n").findings(), ["hidden-task 2.1"]);
}

#[test]
fn numbered_remarks_and_details_are_no_tasks() {
    let plan = openspec(indoc! {"
        ## 1. Export
        - [x] 1.1 Write the encoder
          1. Open the file
          2. Write the rows
        - 3 retries are enough

        ## Notes
        - 1.1 took longer than planned
        1. Run the tests
        2. Ship

        ## Delivery
        1. ✅ The encoder
        2. A demo
    "});
    assert_eq!(plan.findings(), NO_FINDINGS);
    assert_eq!(plan.status().stage, "Done");
}

#[test]
fn an_open_box_in_a_table_is_named() {
    let plan = openspec(indoc! {"
        - [x] 1.1 a

        | Done | Task |
        |---|---|
        | [ ] | 1.2 b |
    "});
    assert_held_open(&plan, "[ ]", "table cell");
}

#[test]
fn a_legend_or_a_summary_in_a_table_is_no_task() {
    let plan = openspec(indoc! {"
        | Mark | Meaning |
        |---|---|
        | [ ] | Not started |

        - [ ] 1.1 Write the encoder

        | Task | Done |
        |---|---|
        | 1.1 | [ ] |
    "});
    assert_eq!(plan.findings(), NO_FINDINGS);
}

#[test]
fn a_numbered_list_without_boxes_explains_an_empty_plan() {
    let list = indoc! {"
        1. Write the encoder
        2. Test it
    "};
    for plan in [openspec(list), kiro(list), spec_kit(list), file("tasks.md", list)] {
        assert_eq!(plan.findings(), ["hidden-task 1"]);
        let reason = plan.status().reason;
        assert!(reason.contains("the list has no checkboxes"), "{reason}");
    }
}

#[test]
fn each_cause_has_its_own_finding() {
    let plan = openspec(indoc! {"
        - [x] 1.1 a
        - 1.2 b
        - 1.3 c
        - ［ ］ 1.4 d
    "});
    assert_eq!(plan.marked("hidden-task"), ["1.2", "［ ］"]);
}
