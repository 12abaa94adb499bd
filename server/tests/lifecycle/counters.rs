use indoc::{formatdoc, indoc};

use super::{NONE, plan};
use crate::model::Verb;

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
fn marking_done_updates_the_statistics_in_the_same_edit() {
    let after = indoc! {"
        <!-- Last Updated: 2026-03-02 -->
        | Total Tasks | 2 |
        | Completed | 1 |
        | Skipped (deferred) | 0 |
        | Not started | 1 |

        ## Phase 1: A — 1/2 complete
        - [x] **A** `[P0]` `[S]`
          - **Acceptance Criteria**:
            - [x] one
            - [x] two
        - [ ] **B**
    "};
    assert_eq!(plan(COUNTED).after("Mark done, ticking 2 open criteria"), after);
}

#[test]
fn skipping_updates_the_statistics_and_leaves_a_reason_to_fill_in() {
    let after = indoc! {"
        <!-- Last Updated: 2026-03-02 -->
        | Total Tasks | 2 |
        | Completed | 0 |
        | Skipped (deferred) | 1 |
        | Not started | 1 |

        ## Phase 1: A — 0/2 complete
        - [-] **A** `[P0]` `[S]`
          - **Acceptance Criteria**:
            - [ ] one
            - [ ] two
          - **Skipped**:\x20
        - [ ] **B**
    "};
    assert_eq!(plan(COUNTED).after("Skip"), after);
}

#[test]
fn no_action_makes_the_statistics_drift() {
    for (title, after) in plan(COUNTED).actions() {
        assert_eq!(plan(&after).marked("statistics-drift"), NONE, "{title}");
    }
}

fn with_completed(cell: &str, second_marker: char) -> String {
    formatdoc! {"
        | Completed | {cell} |

        - [x] A
        - [{second_marker}] B
        - [ ] C
        - [-] D
    "}
}

#[test]
fn a_percentage_follows_its_count_and_keeps_its_total() {
    for (before, after) in [
        ("1 (33%)", "2 (67%)"),
        ("1 (34%)", "2 (67%)"),
        ("**1** (25%)", "**2** (50%)"),
        ("1 (80% of the effort)", "2 (80% of the effort)"),
    ] {
        let fixture = plan(&with_completed(before, ' '));
        assert_eq!(fixture.marked("statistics-drift"), NONE, "{before}");
        assert_eq!(fixture.verb("B", Verb::DONE), Ok(with_completed(after, 'x')));
    }
}

#[test]
fn a_percentage_is_fixed_with_its_count() {
    assert_eq!(plan(&with_completed("0 (0%)", ' ')).fixed(), with_completed("1 (33%)", ' '));
}
