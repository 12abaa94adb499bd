use indoc::indoc;

use super::fixture::{Fixture, file};
use crate::analysis::{complete, graph, rename};
use crate::model::Verb;
use crate::text::apply;

fn plan(tasks: &str) -> Fixture {
    file("plans/p/tasks.md", tasks)
        .beside("prd.md", "- **FR-1**: One\n- **FR-2**: Two\n- **FR-3**: Three\n- **QG-1**: Gate\n")
}

/// The ids that the last task waits for.
fn waits(value: &str) -> String {
    let fixture = plan(&format!(
        "## Phase 1\n- [ ] A\n- [ ] B\n- [ ] C\n## Phase 2\n- [ ] D\n- [ ] E\n  - **Depends on**: {value}\n"
    ));
    assert_eq!(fixture.marked("unknown-dependency"), [""; 0], "{value}");
    fixture.cx(|cx| cx.plan.waits_for(4).map(|task| cx.short_name(task)).collect::<Vec<_>>().join(" "))
}

#[test]
fn dependencies_as_people_write_them() {
    for (value, ids) in [
        ("Task 1.2, Task 1.3", "1.2 1.3"),
        ("Tasks 1.1, 1.3 and 2.1", "1.1 1.3 2.1"),
        ("Tasks 1.2–2.1", "1.2 1.3 2.1"),
        ("1.1-1.2", "1.1 1.2"),
        ("Task 1.1 through Task 1.3", "1.1 1.2 1.3"),
        ("All prior tasks", "1.1 1.2 1.3 2.1"),
        ("All prior tasks in Phase 1", "1.1 1.2 1.3"),
        ("All prior Phase 2 tasks", "2.1"),
        ("Phase 1 complete", "1.1 1.2 1.3"),
        ("Phase 1 complete (Task 1.3)", "1.3"),
        ("Task 1.3 (needs TLS 1.9; see 7.7)", "1.3"),
        ("Task 1.1, Python 3.11", "1.1"),
        ("Phases 1 and 2", "1.1 1.2 1.3 2.1"),
        ("Phase 1–2", "1.1 1.2 1.3 2.1"),
        ("Task 1.1 and Phase 2", "1.1 2.1"),
        ("Task 1.1; can run in parallel with Task 1.3", "1.1"),
        ("Task 1.1 — blocks Task 3.6", "1.1"),
        ("Task 1.1; Task 1.2 if not skipped", "1.1 1.2"),
        ("Task 1.1,\n    Task 1.2", "1.1 1.2"),
        ("None (can integrate in 1.10)", ""),
    ] {
        assert_eq!(waits(value), ids, "{value}");
    }
}

#[test]
fn a_range_follows_the_ids_and_not_their_places() {
    let text = "- [ ] **1.1 A**\n- [ ] **1.9 B**\n  - **Depends on**: Task 1.3\n- [ ] **1.2 C**\n- [ ] **1.3 D**\n  - **Depends on**: Tasks 1.1–1.2\n";
    assert_eq!(plan(text).marked("circular-dependency"), [""; 0]);
    assert_eq!(
        plan("- [ ] **1.1 A**\n- [ ] **1.2 B**\n  - **Depends on**: Tasks 1.1–1.4000000000\n")
            .marked("unknown-dependency"),
        ["1.4000000000"]
    );
}

#[test]
fn a_cycle_is_one_finding_that_names_its_path() {
    let fixture = plan(
        "## Phase 1\n- [ ] A\n  - **Depends on**: Task 1.3\n- [ ] B\n- [ ] C\n  - **Depends on**: All prior tasks\n",
    );
    assert_eq!(
        fixture.messages("circular-dependency"),
        ["Circular dependency: 1.1 → 1.3 → 1.1; remove one link"]
    );
    assert_eq!(fixture.marked("backward-dependency"), [""; 0]);
}

#[test]
fn ids_are_written_or_positional() {
    let fixture = plan(
        "## Phase 2a: X\n- [ ] **3.1 A**\n- [ ] **3.2** B\n- [ ] **Task 3.3: C**\n- [ ] 2 factor login\n## Risks\n- [ ] D\n",
    );
    let names: Vec<String> = fixture.cx(|cx| (0..5).map(|task| cx.name(task)).collect());
    assert_eq!(names, ["3.1 “A”", "3.2 “B”", "3.3 “C”", "2a.4 “2 factor login”", "L7 “D”"]);
}

#[test]
fn what_is_no_task() {
    let text = "Legend:\n- [~] in progress\n- [x] = done\n\n## Phase 1\n- [a](b)\n- [2026-01-29] note\n- [x] A\n  - [x] criterion\n\n```\n- [ ] example\n```\n\n> - [ ] quoted\n\n## Requirements Coverage\n- [ ] FR-1\n";
    assert_eq!(plan(text).count(), (1, 1));
}

#[test]
fn requirements_are_covered_by_ranges_phrases_and_reasons() {
    let missing = |value: &str, rest: &str| {
        plan(&format!("- [ ] A\n  - **Requirements**: {value}\n{rest}"))
            .messages("unreferenced-requirement")
            .iter()
            .map(|message| message[14..18].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(missing("FR-1–FR-3, all QG-N gates", ""), [""; 0]);
    assert_eq!(missing("FR-1–2", ""), ["FR-3", "QG-1"]);
    assert_eq!(
        missing(
            "FR-1, QG-1",
            "## Requirements Coverage\n| FR-2 | — | Deferred to the next release |\n| FR-3 | — | Not covered |\n"
        ),
        ["FR-3"]
    );
    assert_eq!(
        plan("- [ ] A\n  - **Requirements**: FR-01, FR-9, RISK-4, US-1\n").marked("unknown-requirement"),
        ["FR-9"]
    );
}

#[test]
fn a_field_that_every_task_lacks_is_reported_once() {
    let fixture =
        plan("- [ ] A `[P0]` `[S]`\n  - [ ] c\n- [ ] B `[P0]`\n  - [ ] c\n- [ ] C `[P0]` `[S]`\n  - [ ] c\n");
    assert_eq!(fixture.marked("missing-field"), ["A", "B"]);
    assert_eq!(fixture.marked("missing-requirements"), ["A"]);
}

const COUNTED: &str = indoc! {"
    <!-- Last Updated: 2026-01-01 -->
    | Total Tasks | 2 |
    | Completed | 0 |
    | Skipped (deferred) | 0 |
    | Not started | 2 |

    ## Phase 1: A — 0/2 complete
    - [ ] **A** `[P0]` `[S]`$0
      - **Acceptance Criteria**:
        - [ ] one
        - [ ] two
    - [ ] **B**
"};

#[test]
fn a_state_change_keeps_the_statistics_true_in_the_same_edit() {
    let fixture = plan(COUNTED);
    let expected = fixture.text().replace("2026-01-01", "2026-03-02").replace("started | 2", "started | 1");
    let done =
        expected.replace("Completed | 0", "Completed | 1").replace("0/2", "1/2").replacen("[ ]", "[x]", 3);
    assert_eq!(fixture.after("Mark done, ticking 2 open criteria"), done);
    let skipped = expected
        .replace("(deferred) | 0", "(deferred) | 1")
        .replacen("[ ]", "[-]", 1)
        .replace("two\n", "two\n  - **Skipped**: \n");
    assert_eq!(fixture.after("Skip"), skipped);
    for (title, text) in fixture.actions() {
        assert_eq!(fixture.rewritten(&text).marked("statistics-drift"), [""; 0], "{title}");
    }
}

#[test]
fn a_percentage_follows_its_count() {
    let counted =
        |cell: &str| plan(&format!("| Completed | {cell} |\n\n- [x] A\n- [ ] B$0\n- [ ] C\n- [-] D\n"));
    for (before, after) in [
        ("1 (33%)", "2 (67%)"),
        ("1 (34%)", "2 (67%)"),
        ("**1** (25%)", "**2** (50%)"),
        ("1 (80% of the effort)", "2 (80% of the effort)"),
    ] {
        assert_eq!(counted(before).marked("statistics-drift"), [""; 0], "{before}");
        assert!(
            counted(before).after("Mark done").starts_with(&format!("| Completed | {after} |")),
            "{before}"
        );
    }
    assert!(counted("0 (0%)").fixed().starts_with("| Completed | 1 (33%) |"));
}

#[test]
fn a_criterion_that_is_begun_or_blocked_is_open() {
    assert!(
        plan("- [ ] A$0\n  - [~] b\n  - [!] c\n  - [-] d\n")
            .after("Mark done, ticking 2")
            .ends_with("[x] b\n  - [x] c\n  - [-] d\n")
    );
    assert_eq!(
        plan("- [-] A\n  - **Skipped** — out of scope\n- [!] B\n  - ⚠️ **Blocked**: no key\n")
            .status()
            .before,
        [""; 0]
    );
}

#[test]
fn tags_criteria_and_ids() {
    let fixture = plan("## Phase 1\n- [ ] **A** `[M]`$0\n  - [ ] one\n");
    assert!(fixture.after("Set priority P1").contains("**A** `[P1]` `[M]`\n"));
    assert!(fixture.after("Set effort XL").contains("**A** `[XL]`\n"));
    assert!(fixture.after("Write ids").contains("**1.1 A** `[M]`\n"));
    assert_eq!(
        plan("- [ ] A\n  - [ ] o$0ne\n  - [ ] two\n").after("Tick criterion"),
        "- [ ] A\n  - [x] one\n  - [ ] two\n"
    );
    assert_eq!(plan("- [!] A$0\n  - **Blocked**: ").after("Reopen"), "- [ ] A");
    assert_eq!(
        plan("- [!] A$0\n  - **Blocked**: No key\n").after("Reopen"),
        "- [ ] A\n  - **Blocked**: No key\n"
    );
}

#[test]
fn quick_fixes_for_dependencies_and_ids() {
    let fixture = plan(
        "- [ ] **1.1 A**\n- [ ] **1.2 B**\n- [ ] **1.3 C**\n  - **Depends on**: Task 1.1, Task 1.22$0\n",
    );
    assert!(fixture.after("Change to 1.2").ends_with("Task 1.1, Task 1.2\n"));
    assert!(fixture.after("Remove the dependency").ends_with(": Task 1.1\n"));
    assert!(
        plan("- [ ] **1.1 A**\n  - **Depends on**: Task 1.1$0\n")
            .after("Remove the dependency")
            .ends_with(": None\n")
    );
    assert!(
        plan("- [ ] **1.1 A**\n- [ ] **1.2 B**\n- [ ] **1.1$0 C**\n")
            .after("Change the id")
            .ends_with("**1.3 C**\n")
    );
}

#[test]
fn nothing_is_edited_inside_a_conflict() {
    let fixture = plan("- [ ] A\n<<<<<<< ours\n- [ ] B$0\n=======\n- [x] B\n>>>>>>> theirs\n");
    assert_eq!(fixture.findings(), ["merge-conflict <<<<<<< ours"]);
    assert_eq!(fixture.titles(), [""; 0]);
    assert!(fixture.verb(":3", Verb::DONE).unwrap_err().contains("merge conflict"));
    assert!(fixture.verb("A", Verb::DONE).unwrap().starts_with("- [x] A\n<<<<<<<"));
}

#[test]
fn ignore_comments_silence_the_next_item_or_the_file() {
    let marked = |text: &str| {
        file("tasks.md", &text.replace("IGNORE", "<!-- planls: ignore unknown-status-marker -->"))
            .marked("unknown-status-marker")
    };
    assert_eq!(marked("# T\nIGNORE\n- [?] a\n- [/] b\n"), ["[/]"]);
    assert_eq!(marked("# T\n- [?] a\nIGNORE\n- [/] b\n"), ["[?]"]);
    assert_eq!(marked("# T\n- [?] a IGNORE\n- [/] b\n"), ["[/]"]);
    assert_eq!(marked("IGNORE\n# T\n- [?] a\n- [/] b\n"), [""; 0]);
    assert_eq!(marked("```\nIGNORE\n```\n# T\n- [?] a `IGNORE`\n"), ["[?]"]);
}

#[test]
fn a_title_stays_text_in_a_hover_and_a_graph() {
    let fixture =
        plan("- [ ] $0[x](command:run) <img src=a> \"]; click t1 https://a.example `[b](c)` \u{1b}[2J\n");
    let hover = fixture.hover().unwrap();
    assert!(
        hover.contains(r#"\[x\](command:run) \<img src=a\> "\]; click t1 https\://a.example \`\[b\](c)\`"#)
            && !hover.contains('\u{1b}'),
        "{hover}"
    );
    let node = fixture.cx(graph::mermaid).lines().nth(1).unwrap().to_owned();
    assert_eq!((node.matches('"').count(), node.contains(['<', '`', '\u{1b}'])), (2, false), "{node}");
}

#[test]
fn a_graph_of_all_prior_tasks_stays_a_chain() {
    let text = format!("## Phase 1\n{}", "- [ ] A\n  - **Depends on**: All prior tasks\n".repeat(50));
    assert!(plan(&text).cx(graph::mermaid).matches("-->").count() <= 50);
}

#[test]
fn a_rename_that_would_change_a_range_is_refused() {
    let fixture = plan(
        "- [ ] **1.1 A**\n- [ ] **1.2$0 B**\n- [ ] **1.3 C**\n- [ ] **2.1 D**\n  - **Depends on**: Tasks 1.1–1.3\n  - **Notes**: After Task 1.2, with TLS 1.2\n",
    );
    let renamed = |name| {
        fixture.cx(|cx| {
            rename::rename(cx, fixture.cursor, name).map(|mut files| apply(cx.text, files.remove(0).edits))
        })
    };
    assert_eq!(renamed("1.2a").unwrap(), fixture.text().replacen("1.2", "1.2a", 2));
    for (name, refusal) in [
        ("1.7", "range on line 5"),
        ("1.3", "Another task"),
        ("soon", "not a task id"),
        ("1.2\n- [x]", "not a valid name"),
    ] {
        assert!(renamed(name).unwrap_err().contains(refusal), "{name}");
    }
}

#[test]
fn completion_fits_the_place() {
    let first = |text: &str| {
        let fixture = plan(text);
        fixture.cx(|cx| {
            complete::at(cx, fixture.cursor)
                .first()
                .map(|found| apply(cx.text, vec![crate::text::Edit::replace(found.span, &found.text)]))
        })
    };
    assert_eq!(first("- [$0]").unwrap(), "- [ ]");
    assert_eq!(first("- [ ] A `[P$0]`").unwrap(), "- [ ] A `[P0]`");
    assert_eq!(first("- [ ] A\n  - **De$0").unwrap(), "- [ ] A\n  - **Depends on**: ");
    assert_eq!(first("- [ ] A\n  - **Requirements**: F$0").unwrap(), "- [ ] A\n  - **Requirements**: FR-1");
    assert_eq!(first("- [ ] A plain title$0"), None);
    assert_eq!(first("```\n- [$0\n```\n"), None);
}

#[test]
fn a_legend_is_no_task_even_while_it_is_typed() {
    assert_eq!(plan("- [~] = in progress\n- [!] =\n- [ ] => arrows\n").count(), (0, 1));
}
