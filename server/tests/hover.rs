//! The order of a hover's lines, and that they agree with each other.

use indoc::indoc;

use super::fixture::{Fixture, file};
use super::samples::samples;

fn lines(fixture: &Fixture) -> Vec<String> {
    fixture.hover().unwrap().split("\n\n").filter(|&line| line != "---").map(String::from).collect()
}

const TASKS: &str = indoc! {"
    ## Phase 1
    - [x] **Draw**
    - [ ] **Sum**
    - [ ] **Ship**
      - **Depends on**: Task 1.2
"};
const BLOCKED_TASK: &str = "- [!] **Pay**\n  - **Blocked**: no key\n";

fn lifecycle(tasks: &str, on: &str) -> Fixture {
    file("plans/cart/tasks.md", &tasks.replace(on, &format!("$0{on}"))).beside("prd.md", "# Cart\n")
}

#[test]
fn the_task_comes_first_then_what_it_waits_for_then_the_stage_and_the_next_skill() {
    assert_eq!(
        lines(&lifecycle(TASKS, "Ship")),
        [
            "**1.3 Ship** · not started",
            "**Waits for** 1.2 “Sum”",
            "**Stage: In build** · 1/3 done",
            "**Next:** `tasks-to-code`, a skill to do the tasks",
        ]
    );
}

#[test]
fn a_blocked_task_says_so_once_with_its_reason_and_the_way_on() {
    let tasks = format!("{TASKS}{BLOCKED_TASK}");
    assert_eq!(
        lines(&lifecycle(&tasks, "Sum")).last().unwrap(),
        "**Next:** `planls claim 1.2`, to start “Sum” while other work is blocked"
    );
    assert_eq!(
        lines(&lifecycle(&tasks, "Pay")),
        [
            "**1.4 Pay** · blocked",
            "**Reason:** no key",
            "**Stage: Blocked** · 1/4 done, 1 blocked",
            "**Next:** When it can go on, run `planls unblock 1.4`",
        ]
    );
    for blocked in [
        file("specs/001-a/tasks.md", "- [ ] T001 Pay$0 (BLOCKED - no key)\n"),
        file("fix_plan.md", "- [BLOCKED:P1:external] Pay$0\n"),
        file("fix_plan.md", "## Hold\n- [ ] Pay$0\n"),
    ] {
        let lines = lines(&blocked);
        assert!(lines[0].ends_with("Pay** · blocked"), "{lines:?}");
        assert!(lines[1].starts_with("**Reason:**") && lines[2].starts_with("**Stage: "), "{lines:?}");
    }
}

#[test]
fn an_item_that_waits_for_nobody_is_not_called_blocked() {
    let lines = lines(&file("fix_plan.md", "- [BLOCKED:P1:selfable] Pay$0\n"));
    assert_eq!(lines[..2], ["**Pay** · not started", "It is the next task to start"]);
    assert!(lines.last().unwrap().starts_with("**Next:** `planls claim task-"), "{lines:?}");
}

#[test]
fn a_bare_number_is_not_taken_for_an_amount() {
    let tasks = "### Task 1: Make a CA\n- [ ] Go\n### Task 2: Trust it$0\n- [ ] Go\n";
    let lines = lines(&file("docs/superpowers/plans/2026-01-01-ca.md", tasks));
    assert!(lines[0].starts_with("**Task 2: Trust it** · not started"), "{lines:?}");
    assert_eq!(lines[1], "**Waits for** task 1 “Make a CA”");
}

#[test]
fn in_every_dialect_a_task_has_one_stage_and_nothing_follows_the_next_step() {
    let mut with_next = 0;
    for mut sample in samples() {
        let starts: Vec<usize> = sample.cx(|cx| cx.plan.tasks.iter().map(|task| task.title.start).collect());
        for start in starts {
            sample.cursor = start;
            let lines = lines(&sample);
            let count = |lead: &str| lines.iter().filter(|line| line.starts_with(lead)).count();
            assert_eq!((count("**Stage: "), count("**Why:")), (1, 0), "{lines:?}");
            assert_eq!(
                count("**Next:"),
                usize::from(lines.last().unwrap().starts_with("**Next:")),
                "{lines:?}"
            );
            with_next += count("**Next:");
        }
    }
    assert!(with_next > samples().len());
}
