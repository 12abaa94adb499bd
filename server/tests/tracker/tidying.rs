use indoc::indoc;
use jiff::Timestamp;

use super::{NOTHING, tracker};
use crate::dialects::tracker::tidy::sync::TicketState;
use crate::dialects::tracker::tidy::{self, sort, sync};
use crate::syntax::inline;
use crate::text::apply;

fn sorted(text: &str) -> String {
    tracker(text).tracker_cx(|cx| apply(cx.text, sort::sort(cx).0.unwrap()))
}

#[test]
fn sorting_moves_no_item_across_prose() {
    let text = indoc! {"
        Before:

        - [BLOCKED:P2] a

        After:

        - [BLOCKED:P1] b
    "};
    assert_eq!(sorted(text), text);
}

fn is_ticked_when_pr_1_is_merged(title: &str) -> bool {
    let (_, merged) = inline::tickets("PR #1").remove(0);
    let answers = [(merged, TicketState::Finished(Timestamp::UNIX_EPOCH))].into_iter().collect();
    let fixture = tracker(&format!("- [ ] {title}\n"));
    !fixture.tracker_cx(|cx| sync::apply(cx, &answers, &mut Vec::new())).0.is_empty()
}

#[test]
fn sync_leaves_an_item_that_cites_more_than_it_looked_up() {
    assert!(is_ticked_when_pr_1_is_merged("Land PR #1"));
    assert!(!is_ticked_when_pr_1_is_merged("Land PR #1, #9"));
    assert!(!is_ticked_when_pr_1_is_merged("PR #1 and https://github.com/a/b/pull/9"));
    assert!(!is_ticked_when_pr_1_is_merged("Upstream a/b PR #1"));
}

#[test]
fn the_flow_chart_loses_only_finished_nodes() {
    let before = indoc! {r#"
        ## Flow Chart
        ```mermaid
        graph TD
          A["[P2] Alpha"] ~~~ B["[P1] Beta"] ~~~ C["[P0] Unmatched"]
          A --> B --> D["Delta"]
          B --> C
          style B fill:#fff
        ```
        **Node Plan Mappings**
        - **B (Beta)**: `plans/beta.md`
        ## Progress
        - [BLOCKED:P0:selfable] Alpha
        - [x] The second one, see `plans/beta.md`
    "#};
    let chart = indoc! {r#"
        graph TD
          A["[P0] Alpha"] ~~~ C["[P0] Unmatched"]
          D["Delta"]
        ```
    "#};
    let fixed = tracker(before).tracker_cx(|cx| apply(cx.text, tidy::mend_flowchart(cx).edits));
    assert!(fixed.contains(chart), "{fixed}");
    assert_eq!(tracker(&fixed).marked("flowchart-drift"), NOTHING);
}

#[test]
fn sorting_leaves_the_numbers_in_their_places() {
    let before = indoc! {"
        Steps:
        1. [BLOCKED:P2:selfable] a
           - detail
        2. [BLOCKED:P1:selfable] b
    "};
    let expected = indoc! {"
        Steps:
        1. [BLOCKED:P1:selfable] b
        2. [BLOCKED:P2:selfable] a
           - detail
    "};
    assert_eq!(sorted(before), expected);
}
