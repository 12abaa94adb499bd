use indoc::indoc;

use super::{NONE, kiro, spec_kit};

const RULE: &str = "unreferenced-requirement";
const REQUIREMENTS: &str = indoc! {"
    ### Requirement 1
    1. Notes SHALL be found
    2. Titles SHALL be found
    ### Requirement 2: Performance
    1. It SHALL be quick
    ### Requirement 3
    1. The best SHALL come first
    ### Requirement 4: Sharing (deferred)
    1. Notes SHALL be shared
    ## Phase 5 ideas
"};
const STORIES: &str = "### User Story 1 - Find (Priority: P1)\n### User Story 2 - Rank (Priority: P2)\n";

fn citing(list: &str) -> Vec<String> {
    let tasks =
        format!("- [ ] 1. Index\n  - _Requirements: 1.1_\n- [ ] 2. Rank\n  - _Requirements: {list}_\n");
    kiro(&tasks).beside("requirements.md", REQUIREMENTS).messages(RULE)
}

fn with_stories(rest: &str) -> Vec<String> {
    spec_kit(&format!("- [ ] T001 [US1] Index\n{rest}\n")).beside("spec.md", STORIES).messages(RULE)
}

#[test]
fn a_whole_requirement_that_no_task_cites() {
    assert_eq!(
        citing("3.1"),
        ["No task cites “Requirement 2: Performance”; add a task for it, or cite it in one"]
    );
}

#[test]
fn a_range_a_catch_all_or_another_spelling_covers_it() {
    for list in [
        "1.2-3.1",
        "2, 3",
        "All",
        "All requirements validation",
        "全て",
        "2.1 and 3.1",
        "Req 2.1; Req 3.1",
        "REQ-1.2 through REQ-3.1",
        "2.1,\n    3.1",
        "3.1, NFR Performance",
    ] {
        assert_eq!(citing(list), NONE, "{list}");
    }
}

#[test]
fn a_story_that_no_task_cites() {
    assert_eq!(with_stories("- [ ] T002 Ship\n\nSetup blocks all user stories.").len(), 1);
    for rest in [
        "- [ ] T002 [US1/US2] Rank",
        "- [ ] T002 [US1-US3] Rank",
        "- [ ] T002 [ALL] Rank",
        "## User Stories 1 & 2\n- [ ] T002 Rank",
        "\nUS2 needs no work.",
    ] {
        assert_eq!(with_stories(rest), NONE, "{rest}");
    }
}

#[test]
fn a_list_that_cites_nothing_or_only_a_small_part_is_left_alone() {
    assert_eq!(kiro("- [ ] 1. Index\n").beside("requirements.md", REQUIREMENTS).findings(), NONE);
    let many: String = (1..9).map(|number| format!("### Requirement {number}\n1. It SHALL\n")).collect();
    let plan = kiro("- [ ] 9. Index\n  - _Requirements: 8.1_\n").beside("requirements.md", &many);
    assert_eq!(plan.findings(), NONE);
}

fn declaring(count: usize) -> String {
    (1..=count).map(|number| format!("### Requirement {number}\n1. It SHALL\n")).collect()
}

#[test]
fn all_uncited_requirements_share_one_finding() {
    let plan =
        kiro("- [ ] 1. Index\n  - _Requirements: 1.1, 2.1_\n").beside("requirements.md", &declaring(4));
    assert_eq!(
        plan.messages(RULE),
        ["No task cites “Requirement 3”, “Requirement 4”; add tasks for them, or cite them"]
    );
}

#[test]
fn many_missing_labels_share_one_finding() {
    let citing = |list: &str| {
        kiro(&format!("- [ ] 1. Index\n  - _Requirements: {list}_\n"))
            .beside("requirements.md", &declaring(1))
    };
    assert_eq!(citing("1.2, 1.3").marked("unknown-requirement"), ["1.2", "1.3"]);
    let messages = citing("1.2, 1.3, 1.4, 2.1, 2.2, 3.1, 1.2").messages("unknown-requirement");
    assert_eq!(messages.len(), 1);
    let start = "requirements.md lacks 6 requirements that tasks cite: 1.2, 1.3, 1.4, 2.1, 2.2 and 1 more;";
    assert!(messages[0].starts_with(start), "{messages:?}");
}
