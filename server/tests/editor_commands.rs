//! What an editor's commands and its menu do with a selection, which runs from `«` to `»`.

use indoc::indoc;

use super::fixture::{Fixture, file};
use crate::analysis::actions::command::{self, Command};
use crate::analysis::{actions, check};
use crate::text::{Span, apply};

struct Selected {
    fixture: Fixture,
    span: Span,
}

fn selected(path: &str, marked: &str) -> Selected {
    let start = marked.find('«').unwrap();
    let end = marked.find('»').unwrap() - '«'.len_utf8();
    Selected { fixture: file(path, &marked.replace(['«', '»'], "")), span: Span::new(start, end) }
}

fn tracker(marked: &str) -> Selected {
    selected("fix_plan.md", marked)
}

fn lifecycle(marked: &str) -> Selected {
    let Selected { fixture, span } = selected("plans/p/tasks.md", marked);
    Selected { fixture: fixture.beside("prd.md", "# PRD\n"), span }
}

impl Selected {
    fn menu(&self) -> Vec<String> {
        self.fixture.cx(|cx| {
            let offers = actions::at(cx, &check::findings(cx), self.span);
            offers.into_iter().map(|offer| offer.title()).collect()
        })
    }

    #[track_caller]
    fn after_action(&self, title: &str) -> String {
        let after = self.fixture.cx(|cx| {
            let mut offer =
                actions::at(cx, &[], self.span).into_iter().find(|offer| offer.title() == title)?;
            offer.complete(cx).unwrap();
            Some(apply(cx.text, offer.decision.edits))
        });
        after.unwrap_or_else(|| panic!("no {title} among {:?}", self.menu()))
    }

    fn choices(&self, command: Command) -> Vec<String> {
        let offers = self.fixture.cx(|cx| command::offers(cx, &[self.span], command, None)).unwrap();
        offers.into_iter().map(|offer| offer.title()).collect()
    }

    /// The text after a command that leaves no choice, or its refusal.
    #[track_caller]
    fn run(&self, command: Command, text: &str) -> String {
        let text = if text.is_empty() { None } else { Some(text) };
        match self.fixture.cx(|cx| command::offers(cx, &[self.span], command, text)) {
            Ok(mut offers) => {
                assert_eq!(offers.len(), 1);
                apply(self.fixture.text(), offers.remove(0).decision.edits)
            }
            Err(refusal) => refusal,
        }
    }
}

#[test]
fn every_selected_task_is_ticked_and_the_counter_follows() {
    let plan = lifecycle(indoc! {"
        ## Phase 1 (1/4 tasks complete)
        - [ ] **A**
          - **Acceptance« Criteria**:
            - [ ] Works
        - [x] **B**
        - [ ] **C**
        »- [ ] **D**
    "});
    let expected = indoc! {"
        ## Phase 1 (3/4 tasks complete)
        - [x] **A**
          - **Acceptance Criteria**:
            - [x] Works
        - [x] **B**
        - [x] **C**
        - [ ] **D**
    "};
    assert_eq!(plan.after_action("Mark done, ticking all parts (2 of 3 tasks)"), expected);
    assert_eq!(plan.run(Command::Done, ""), expected);
}

#[test]
fn selected_items_move_in_their_order_with_their_parts() {
    let items = tracker("## Progress\n\n«- [ ] a\n  - [ ] part\n- [ ] b»\n- [ ] c\n");
    let held = "## Progress\n\n- [ ] c\n\n## Hold\n\n- [ ] a\n  - [ ] part\n- [ ] b\n";
    assert_eq!(items.after_action("Move to Hold (2 of 3 tasks)"), held);
    assert_eq!(items.run(Command::Move, "hold"), held);
    let upward = tracker("## Hold\r\n- [ ] x\r\n## Progress\r\n«- [ ] a\r\n- [ ] b»\r\n- [ ] c\r\n");
    assert_eq!(
        upward.run(Command::Move, "hold"),
        "## Hold\r\n- [ ] x\r\n- [ ] a\r\n- [ ] b\r\n## Progress\r\n- [ ] c\r\n"
    );
}

#[test]
fn a_note_goes_to_each_selected_task() {
    let plan = selected("specs/001-a/tasks.md", "«- [ ] T001 a\n- [ ] T002 b»\n");
    let expected = "- [ ] T001 a (BLOCKED - no key)\n- [ ] T002 b (BLOCKED - no key)\n";
    assert_eq!(plan.run(Command::Block, "no key"), expected);
    assert_eq!(tracker("- [ ] a«»\n").run(Command::Skip, "dropped"), "- [-] a\n  - Skipped: dropped\n");
    assert_eq!(tracker("- [ ] a«»\n").run(Command::Block, "selfable"), "- [BLOCKED:P2:selfable] a\n");
}

#[test]
fn a_selection_that_would_end_the_loop_says_so() {
    let menu = selected(".ralph/fix_plan.md", "- [x] a\n«- [ ] b\n- [ ] c»\n").menu();
    assert!(menu.iter().any(|title| title.starts_with("Skip (2 tasks) (ends a running")), "{menu:?}");
}

#[test]
fn too_many_tasks_are_refused() {
    let plan = tracker(&format!("«{}»", "- [ ] a\n".repeat(101)));
    assert_eq!(plan.run(Command::Done, ""), "select at most 100 tasks at once");
    assert!(!plan.menu().iter().any(|title| title.starts_with("Mark done")));
}

#[test]
fn move_lists_every_section_and_a_new_hold() {
    let sections = "## Phase 1\n### Docs\n## Phase 2\n### Docs\n## Completed\n## Notes\n";
    let moves = ["Completed", "Phase 1", "Docs (Phase 1)", "Phase 2", "Docs (Phase 2)", "Hold"];
    let moves = moves.map(|name| format!("Move to {name}"));
    let at_cursor = tracker(&format!("## Now\n- [ ] a«»\n{sections}"));
    assert_eq!(at_cursor.choices(Command::Move), moves);
    assert!(!at_cursor.menu().contains(&moves[1]));
    let whole_line = tracker(&format!("## Now\n«- [ ] a\n»{sections}")).menu();
    assert!(moves.iter().all(|title| whole_line.contains(title)), "{whole_line:?}");
}

#[test]
fn criteria_are_ticked_by_selection_by_choice_or_by_text() {
    let task = "- [ ] **A**\n  - **Acceptance Criteria**:\n    - [ ] One\n    - [ ] Two\n    - [ ] Three\n";
    let several = lifecycle(&task.replace("One", "«One").replace("Two", "Two»"));
    let expected = task.replace("[ ] One", "[x] One").replace("[ ] Two", "[x] Two");
    assert_eq!(several.after_action("Tick 2 criteria"), expected);
    assert_eq!(several.run(Command::Criterion, ""), expected);
    let on_title = lifecycle(&format!("«»{task}"));
    assert_eq!(on_title.choices(Command::Criterion), ["Tick “One”", "Tick “Two”", "Tick “Three”"]);
    assert_eq!(on_title.run(Command::Criterion, "three"), task.replace("[ ] Three", "[x] Three"));
}

#[test]
fn tasks_are_added_renumbered_and_released() {
    let plan = selected(".kiro/specs/a/tasks.md", "- [-] 2. a«»\n- [ ] 1. b\n");
    assert_eq!(plan.run(Command::AddUnder, "c"), "- [-] 2. a\n  - [ ] 2.1 c\n- [ ] 1. b\n");
    assert_eq!(plan.run(Command::Add, "c"), "- [-] 2. a\n- [ ] 3. c\n- [ ] 1. b\n");
    assert_eq!(plan.run(Command::Renumber, ""), "- [-] 1. a\n- [ ] 2. b\n");
    assert_eq!(plan.run(Command::Release, ""), "- [ ] 2. a\n- [ ] 1. b\n");
}

#[test]
fn a_live_claim_is_taken_only_by_naming_its_holder() {
    let item = tracker("«- [ ] [CLAIMED:ann:2026-03-02T09:00] a»\n");
    assert!(item.run(Command::Claim, "").contains("claimed by ann"));
    assert!(item.run(Command::Claim, "ann").starts_with("- [ ] [CLAIMED:me:"));
    assert!(item.menu().iter().any(|title| title.starts_with("Take over from ann (claimed by ann until")));
}

#[test]
fn releasing_the_claim_of_another_offers_to_take_it_over() {
    let item = tracker("- [ ] [CLAIMED:ann:2026-03-02T09:00] a«»\n");
    let choices = ["Take over from ann (claimed by ann until 2026-03-02 13:00)", "Release the claim of ann"];
    assert_eq!(item.choices(Command::Release), choices);
    assert_eq!(item.run(Command::Release, "ann"), "- [ ] a\n");
    let lapsed = tracker("«- [ ] [CLAIMED:ann:2020-03-02T09:00] a»\n").menu().join("\n");
    assert_eq!(lapsed.to_lowercase().matches(" over ").count(), 1, "{lapsed}");
}

#[test]
fn a_task_that_is_added_outside_any_task_lands_in_the_section_at_the_cursor() {
    // `+` stands where the new line is expected.
    let cases = [
        (
            "specs/001-a/tasks.md",
            "## Phase 1«»\n\n- [ ] T001 a\n+\n## Phase 2\n\n- [ ] T002 b\n",
            "- [ ] T003 c\n",
        ),
        (
            "specs/001-a/tasks.md",
            "## Phase 1\n\n- [ ] T001 a\n+\nText\n«»\n## Phase 2\n- [ ] T002 b\n",
            "- [ ] T003 c\n",
        ),
        (
            "specs/001-a/tasks.md",
            "## Phase 1«»\n### Tests\n- [ ] T001 a\n+## Phase 2\n- [ ] T002 b\n",
            "- [ ] T003 c\n",
        ),
        (
            "specs/001-a/tasks.md",
            "# Tasks«»\n## Phase 1\n- [ ] T001 a\n## Phase 2\n- [ ] T002 b\n+",
            "- [ ] T003 c\n",
        ),
        (
            "openspec/changes/a/tasks.md",
            "## 1. A\n\n- [ ] 1.1 a\n\n## 2. B«»\n+\n## 3. C\n\n- [ ] 3.1 b\n",
            "\n- [ ] 2.1 c\n",
        ),
        ("plans/p/tasks.md", "## Phase 1: A\n\n- [ ] **a**\n\n## Phase 2: B«»\n+", "\n- [ ] **c**\n"),
        ("fix_plan.md", "## Now\n«»\n- [ ] a\n+\n## Next\n\n- [ ] b\n", "- [ ] c\n"),
        ("fix_plan.md", "## Now\n- [ ] a\n+## Completed«»\n- [x] b\n", "- [ ] c\n"),
        ("TODO.md", "## Now\n- [ ] a\n+## Done«»\n- [x] b\n", "- [ ] c\n"),
    ];
    for (path, marked, line) in cases {
        let plan = selected(path, &marked.replace('+', ""));
        assert_eq!(plan.run(Command::Add, "c"), marked.replace("«»", "").replace('+', line), "{marked}");
    }
}

#[test]
fn unblock_frees_a_task_or_says_why_not() {
    let unblocked = |title: &str| {
        selected("specs/001-a/tasks.md", &format!("- [ ] T001 {title}«»\n")).run(Command::Unblock, "")
    };
    for title in ["[FUTURE] Pay", "Deferred: Pay", "Pay (BLOCKED - no key)", "Pay - DEFERRED"] {
        assert_eq!(unblocked(title), "- [ ] T001 Pay\n");
    }
    let left_alone = [
        "Pay; blocked on environment",
        "[FUTURE] Pay - deferred to M2",
        "Deferred: Pay - blocked on keys",
        "BLOCKED on vendor: Pay",
        "**DEFERRED** to M2 - Pay",
    ];
    for title in left_alone {
        assert!(unblocked(title).ends_with("remove those words by hand"), "{}", unblocked(title));
    }
    let twice = lifecycle("- [!] **Pay**; blocked on environment«»\n").choices(Command::Unblock);
    assert!(twice[0].contains("leaves the task set aside by “; blocked on environment”"), "{twice:?}");
}

#[test]
fn a_refusal_gives_the_real_reason() {
    let cases = [
        ("- [x] a«»\n", Command::Done, "", "“a” is already done"),
        ("- [x] a«»\n", Command::Priority, "", "“a” is already completed; reopen it first"),
        ("- [ ] a«»\n", Command::Priority, "P7", "“P7” is not a priority; use P0, P1, P2 or P3"),
        ("- [ ] a«»\n", Command::Release, "", "“a” is not claimed"),
        ("- [ ] a«»\n", Command::Unblock, "", "“a” is open, not blocked"),
        ("- [ ] a«»\n", Command::Move, "x", "no other section for open work starts with “x”"),
        ("- [ ] a\n  - [ ] b«»\n", Command::Move, "", "“b” is a sub-item, so it moves only with its parent"),
        ("- [ ] a«»\n", Command::Renumber, "", "no task in this plan has a written id"),
        ("«»# Title\n- [ ] a\n", Command::Done, "", "there is no task at the cursor"),
        (
            "«- [x] a\n- [x] b»\n",
            Command::Skip,
            "",
            "this applies to none of the 2 tasks: “a” is already completed; reopen it first",
        ),
    ];
    for (text, command, argument, reason) in cases {
        assert_eq!(tracker(text).run(command, argument), reason);
    }
    let task = lifecycle("- [ ] **A**«»\n");
    assert_eq!(task.run(Command::Priority, "P3"), "priorities in this plan run from P0 to P2");
    assert_eq!(task.run(Command::Move, ""), "planls can't move a task to another section in lifecycle plans");
}

const STEPS: &str = indoc! {"
    ## Task 1: Filter
    - [x] Read
    - [ ] Write
      the test
    - [ ] Run

    ```sh
    make
    ```

    - [ ] Commit
    ## Task 2: Sort
    - [ ] Order
"};

fn steps(from: &str, to: &str) -> Selected {
    selected("docs/superpowers/plans/a.md", &STEPS.replacen(from, to, 1))
}

impl Selected {
    fn question(&self) -> Option<String> {
        let offers = self.fixture.cx(|cx| command::offers(cx, &[self.span], Command::Done, None));
        offers.unwrap().remove(0).decision.question
    }
}

#[test]
fn mark_done_on_a_step_or_a_criterion_ticks_only_that() {
    let written = STEPS.replace("[ ] Write", "[x] Write");
    for (from, to) in [("Write", "Wr«»ite"), ("- [ ] Write", "«»- [ ] Write"), ("the test", "the test«»")]
    {
        assert_eq!(steps(from, to).run(Command::Done, ""), written, "{to}");
    }
    let two = steps("the test\n- [ ] Run", "the «test\n- [ ] Ru»n");
    assert_eq!(two.run(Command::Done, ""), written.replace("[ ] Run", "[x] Run"));
    assert!(steps("Read", "Read«»").run(Command::Done, "").starts_with("“Read” is not open"));

    let task = "- [ ] **A**\n  - **Acceptance Criteria**:\n    - [ ] One\n";
    let on_criterion = lifecycle(&task.replace("    - [ ]", "«»    - [ ]"));
    assert_eq!(on_criterion.run(Command::Done, ""), task.replace("[ ] One", "[x] One"));
}

#[test]
fn cursors_on_the_steps_of_two_tasks_finish_neither() {
    let cursors = ["Write", "Order"].map(|word| Span::at(STEPS.find(word).unwrap()));
    let plan = steps("", "«»").fixture;
    let refusal = plan.cx(|cx| command::offers(cx, &cursors, Command::Done, None).err());
    assert_eq!(refusal.unwrap(), "select the criteria of one task");
}

#[test]
fn mark_done_between_steps_asks_and_on_the_heading_does_not() {
    let on_heading = steps("Filter", "Fil«»ter");
    assert_eq!(on_heading.run(Command::Done, ""), STEPS.replacen("[ ]", "[x]", 3));
    assert_eq!(on_heading.question(), None);
    let question = steps("make", "ma«»ke").question().unwrap();
    assert_eq!(question, "finishes all of task 1 “Filter”, ticking 3 open criteria");
}

#[test]
fn mark_done_asks_before_it_ends_the_claim_of_another() {
    let held = "[CLAIMED:ann:2026-03-02T09:00]";
    for text in [
        format!("- [ ] {held} a«»\n"),
        format!("«- [ ] a\n- [ ] {held} b»\n"),
        format!("- [ ] a«»\n  - [ ] {held} b\n"),
    ] {
        let question = tracker(&text).question().unwrap_or_default();
        assert!(question.starts_with("finishes a task that is claimed by ann"), "{text}");
    }
    assert_eq!(tracker("- [ ] [CLAIMED:me:2026-03-02T09:00] a«»\n").question(), None);
    assert_eq!(tracker("- [ ] [CLAIMED:ann:2020-03-02T09:00] a«»\n").question(), None);
}
