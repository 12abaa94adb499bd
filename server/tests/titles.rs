//! Titles that wrap onto further lines.

use indoc::{formatdoc, indoc};

use super::fixture::file;
use crate::analysis::outline;
use crate::dialects::tracker::tidy::sync;
use crate::model::Verb;

const WHOLE: &str = "Reject blank names and trim the rest";

#[test]
fn every_dialect_reads_the_whole_title() {
    for (path, first_line, second_line) in [
        ("fix_plan.md", "Reject blank names and", "trim the rest"),
        ("openspec/changes/c/tasks.md", "1.1 Reject blank names and", "trim the rest"),
        (".kiro/specs/c/tasks.md", "1. Reject blank names and", "trim the rest"),
        ("specs/001-c/tasks.md", "T001 [P] Reject blank names and", "trim the rest"),
        ("plans/p/tasks.md", "**1.1 Reject blank names and", "trim the rest** `[P0]` `[M]`"),
    ] {
        let text = formatdoc! {"
            ## Phase 1
            - [ ] {first_line}
              {second_line}
        "};
        let companion = if path.starts_with("plans") { "prd.md" } else { "spec.md" };
        assert_eq!(file(path, &text).beside(companion, "").next(), [WHOLE], "{path}");
    }
}

#[test]
fn fields_tags_and_stamps_are_no_part_of_it() {
    for line in [
        "**Why**: it fails",
        "_Requirements: 1.1_",
        "*Owner*: Ann",
        "Depends on 1.2",
        "(depends on T001)",
        "Acceptance criteria: none",
        "`[P0]` `[M]`",
        "[M]",
        "#backend #urgent",
        "(2026-03-01 09:00 completed: ann)",
    ] {
        let text = formatdoc! {"
            - [ ] Reject blank names and
              trim the rest
              {line}
        "};
        assert_eq!(file("fix_plan.md", &text).next(), [WHOLE], "{line}");
    }
}

#[test]
fn a_colon_or_a_link_in_the_sentence_does_not_end_it() {
    let text = indoc! {"
        - [ ] Reject blank names and
          trim the rest: tabs, as in
          [the guide](guide.md)
    "};
    let title = "Reject blank names and trim the rest: tabs, as in [the guide](guide.md)";
    assert_eq!(file("fix_plan.md", text).next(), [title]);
}

#[test]
fn a_remark_below_a_bold_title_or_at_the_margin_is_no_part_of_it() {
    let text = indoc! {"
        - [ ] **Reject blank names**
          They break the index.
        - [ ] Trim the rest
        That is all for now.
    "};
    assert_eq!(file("fix_plan.md", text).next(), ["Reject blank names", "Trim the rest"]);
}

#[test]
fn a_dot_or_dashes_that_start_its_first_word_stay() {
    let text = "- [ ] 1.1 .gitignore\n- [ ] 1.2: --force\n- [ ] 1.3 - Plain\n";
    assert_eq!(file("openspec/changes/c/tasks.md", text).next(), [".gitignore", "--force", "Plain"]);
}

#[test]
fn sync_sees_what_the_second_line_cites() {
    let text = indoc! {"
        - [ ] Land PR #1 and
          then PR #2
    "};
    let cited = file("fix_plan.md", text).tracker_cx(|cx| sync::citing(cx).remove(0).citations.tickets);
    assert_eq!(cited.iter().map(|ticket| ticket.number).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn the_hover_the_outline_and_a_verb_know_the_whole_title() {
    let before = indoc! {"
        - [ ] 1.1 Reject$0 blank names and
          trim the rest
        - [ ] 1.2 Reject blank names and trim the rest again
    "};
    let after = indoc! {"
        - [x] 1.1 Reject blank names and
          trim the rest
        - [ ] 1.2 Reject blank names and trim the rest again
    "};
    let plan = file("openspec/changes/c/tasks.md", before);
    assert!(plan.hover().unwrap().starts_with(&format!("**1.1 {WHOLE}**")));
    assert_eq!(plan.cx(|cx| outline::entries(cx).remove(0).name), format!("1.1 {WHOLE}"));
    assert_eq!(plan.verb(WHOLE, Verb::DONE).unwrap(), after);
}
