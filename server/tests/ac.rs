use super::fixture::{Fixture, file};

const HEADERS: &str = "# Plan: P\n**Steps**: 2 | **Waves**: 1\n**Generated**: 2026-03-02\n**Codebase State**: legacy\n**Complexity**: Standard\n## Steps\n### Wave 1\n";

fn step(mark: char, number: u32, files: &str) -> String {
    format!(
        "- [{mark}] **Step {number}**: Do it\n    - **Type**: code\n    - **Tier**: junior-high\n    - **Why this tier**: rule-none: small\n    - **Files**:\n      - {files}\n    \
         - **Description**: First\n      ```\n      Tier: none\n      ```\n    - **References**: none\n    - **Done when**: a\n    - **QA**: b\n    - **Must NOT**:\n"
    )
}

fn plan(first: char, second: char) -> Fixture {
    file(
        ".ac/plans/p/plan.md",
        &format!("{HEADERS}{}{}", step(first, 1, "`src/a.rs`"), step(second, 2, "src/b.rs (new)")),
    )
}

fn edited(from: &str, to: &str) -> Fixture {
    file(".ac/plans/p/plan.md", &plan(' ', ' ').text().replacen(from, to, 1))
}

#[test]
fn stages() {
    assert_eq!(plan(' ', ' ').stage(), "Ready → /ac:execute p");
    assert_eq!(plan(' ', ' ').beside("report.md", "").stage(), "Executing → /ac:execute p");
    assert_eq!(plan('x', ' ').status().reason, "Wave 1, Step 2 “Do it” is next");
    assert_eq!(plan('x', 'X').stage(), "Done → -");
    assert_eq!(plan('x', 'x').beside("checkpoint.json", "{}").stage(), "Planning → /ac:plan");
    assert_eq!(
        plan('x', 'x').beside("checkpoint.json", "{}").beside("abandoned.md", "").stage(),
        "Abandoned → -"
    );
    assert_eq!(file(".ac/plans/p/research/a.md", "").stage(), "Planning → /ac:plan");
    assert_eq!(plan(' ', ' ').status().notes, ["A standard plan calls for the standard reviewer"]);
    let old = file(".ac/plans/p.md", "### Step 1 [mid]: a\n");
    assert_eq!((old.stage(), old.findings()), ("Unknown → -".into(), vec![]));
    assert!(!file(".ac/plans/p.wisdom.md", "").is_plan());
}

#[test]
fn planning_resumes_where_the_checkpoint_says() {
    let at = |stage: &str| file(".ac/plans/p/checkpoint.json", &format!(r#"{{"last_stage": "{stage}"}}"#));
    for (stage, resumes) in [
        ("0", "1,"),
        ("1", "2,"),
        ("2", "3,"),
        ("3", "3,"),
        ("3-complete", "3.5"),
        ("3.5", "4,"),
        ("5-complete", "5.5"),
        ("5.5", "5.5"),
    ] {
        assert!(at(stage).status().reason.contains(&format!("stage {resumes}")), "{stage}");
    }
    let review = |last| {
        at("5.5").beside("interview-log.md", &format!("## Stage 5.5 Iteration 1\n- Issue count: 4\n## Stage 5.5 Iteration 2\n- **Issue count**: {last}\n")).status().reason
    };
    assert!(review(3).ends_with("pass 2 of 5") && review(4).contains("stalled"));
    assert_eq!(file(".ac/plans/p/checkpoint.json", "{\"slug\": p}").marked("unreadable-file").len(), 1);
}

#[test]
fn a_sound_plan_has_no_fault_and_each_slip_has_one() {
    assert_eq!(plan(' ', ' ').findings(), ["missing-section Plan: P"]);
    for (from, to, finding) in [
        ("**: 2 |", "**: 3 |", "statistics-drift 3"),
        ("**: 2 |", "**: two |", "invalid-field two"),
        ("junior-high", "mid", "invalid-field mid"),
        ("junior-high", "<tier>", "placeholder <tier>"),
        ("    - **QA**: b\n", "", "missing-field 1"),
        ("Step 2", "Step 1", "duplicate-task-id 1"),
        ("src/b.rs", "./src/a.rs", "wave-file-overlap ./src/a.rs"),
        ("**: none", "**: `src/c.rs:4`", "missing-path src/c.rs"),
        ("## Steps", "- **TDD**: none\n## Steps", "open-question none"),
    ] {
        assert_eq!(edited(from, to).findings()[1..], [finding], "{to}");
    }
    let ordered = edited("Wave 1", "Wave 1 (ordered track)");
    assert_eq!(
        ordered.rewritten(&ordered.text().replace("b.rs", "a.rs")).marked("wave-file-overlap"),
        [""; 0]
    );
}

#[test]
fn only_files_of_one_wave_overlap() {
    let overlaps = |first: &str, between: &str, second: &str| {
        let text = format!("{HEADERS}{}{between}{}", step(' ', 1, first), step(' ', 2, second));
        !file(".ac/plans/p/plan.md", &text).marked("wave-file-overlap").is_empty()
    };
    assert!(
        overlaps("Makefile", "", "`Makefile` (new)")
            && overlaps("`app/[id]/page.tsx`", "", "a.ts, app/[id]/page.tsx")
    );
    assert!(
        !overlaps("app/[id]/page.tsx", "", "app/(shop)/page.tsx")
            && !overlaps("a.ts (Node.js, e.g. b.ts)", "", "b.ts (Node.js)")
    );
    assert!(!overlaps("a.ts", "### Wave 1b\n", "a.ts") && !overlaps("a.ts", "### Final Wave\n", "a.ts"));
}

#[test]
fn a_step_without_its_box_or_place_holds_the_plan_open() {
    for restyled in ["  - [ ] **Step 2**", "\n**Step 2**"] {
        let fixture = plan('x', ' ');
        let fixture = fixture.rewritten(&fixture.text().replace("- [ ] **Step 2**", restyled));
        assert_eq!(
            (fixture.status().stage, fixture.marked("hidden-task"), fixture.fixed()),
            ("Executing", vec!["2".into()], fixture.text().into())
        );
    }
}

#[test]
fn edits() {
    let fixture = edited("Do it", "Do it$0");
    assert_eq!(fixture.after("Mark done"), plan('x', ' ').text());
    assert_eq!(fixture.after("Set tier senior"), fixture.text().replacen("junior-high", "senior", 1));
}
