use indoc::indoc;

use super::fixture::{Fixture, NOW, file};

const PATH: &str = ".turbo/plans/p.md";
const NO_FINDINGS: [&str; 0] = [];

const BODY: &str = indoc! {"
    # P
    ## context
    ## Implementation steps
    1. **First**
       1. inner
    ## Verification
    ## Context files
    - `src/a.rs`, `src/gone.rs` - see `self.rs`
"};

fn plan(matter: &str) -> Fixture {
    file(PATH, &format!("---\n{matter}\n---\n{BODY}")).with("src/a.rs", "")
}

#[test]
fn the_status_gives_the_stage() {
    assert_eq!(plan("status: 'ready'").stage(), "Ready → /implement-plan p");
    assert_eq!(plan("status: ready").next(), ["First"]);
    assert_eq!(plan("status: done").stage(), "Done → -");
    assert_eq!(plan("status: odd").stage(), "Unknown → -");
    assert_eq!(plan("status: odd").marked("invalid-field"), ["odd"]);
}

#[test]
fn a_draft_is_sent_to_a_command_that_advances_it() {
    let draft = plan("status: draft");
    assert_eq!(draft.stage(), "Draft → /implement-plan p");
    assert_eq!(draft.status().reason, "the plan is a draft, which can be implemented as it is");
    assert!(draft.status().notes[0].ends_with("with `/refine-plan p`"));
}

#[test]
fn other_words_for_ready_are_no_fault() {
    for word in ["approved", "pending", "in-progress"] {
        let plan = plan(&format!("status: {word}")).with("src/gone.rs", "");
        assert_eq!(plan.stage(), "Ready → /implement-plan p");
        assert_eq!(plan.findings(), NO_FINDINGS);
    }
}

#[test]
fn a_file_without_front_matter_is_not_turbos() {
    assert_eq!(file(PATH, BODY).stage(), "Unknown → -");
    assert_eq!(file(PATH, BODY).findings(), NO_FINDINGS);
    assert_eq!(file(PATH, "- [ ] a\n").dialect(), "checklist");
}

#[test]
fn a_shell_is_expanded_first() {
    assert_eq!(file(".turbo/shells/s.md", "---\ndepends_on: []\n---\n").stage(), "Draft → /pick-next-shell");
}

#[test]
fn the_single_plan_of_early_versions_counts_until_there_is_a_folder() {
    let legacy = file(".turbo/plan.md", BODY);
    assert!(legacy.is_plan());
    assert!(!legacy.with(PATH, "").is_plan());
}

#[test]
fn only_an_open_plan_needs_its_context_files() {
    assert_eq!(plan("status: ready").findings(), ["missing-path src/gone.rs"]);
    assert_eq!(plan("status: done").findings(), NO_FINDINGS);
}

#[test]
fn setting_the_status_changes_one_word() {
    let before = indoc! {r#"
        ---
        date: 2026-03-02
        status: "draft" # for now
        ---
    "#};
    let after = indoc! {r#"
        ---
        date: 2026-03-02
        status: "ready" # for now
        ---
    "#};
    assert_eq!(file(PATH, before).after("Set status ready"), after);
    assert_eq!(file(PATH, "---\nstatus:\n---\n").after("Set status done"), "---\nstatus: done\n---\n");
    let remarked = file(PATH, "---\nstatus: draft (ask Ann)\n---\n").after("Set status done");
    assert_eq!(remarked, "---\nstatus: done # was: draft (ask Ann)\n---\n");
}

#[test]
fn malformed_front_matter_is_one_finding() {
    let plan = plan("status: [draft");
    assert_eq!(plan.findings().len(), 1);
    assert_eq!(plan.marked("unreadable-file").len(), 1);
}

#[test]
fn every_blank_of_a_fresh_skeleton_is_a_placeholder() {
    let recipe = crate::dialects::by_name("turbo").unwrap().skeleton.as_ref().unwrap();
    let skeleton = (recipe.build)("p", "Search", &NOW.parse().unwrap());
    let text = &skeleton.files[0].1;
    let fresh = file(PATH, text);
    assert_eq!(fresh.marked("placeholder").len(), text.matches('<').count());
    assert_eq!(fresh.status().before, ["Fill in 9 placeholders"]);
}

#[test]
fn angle_brackets_of_the_authors_own_are_no_placeholders() {
    let text = indoc! {"
        ---
        status: draft
        ---
        Set the <title> of the page, and return `<respond>` as a Vec<String>.
    "};
    assert_eq!(file(PATH, text).marked("placeholder"), NO_FINDINGS);
}

/// How many of `count` shells get `circular-dependency`, where each depends on the one that `next` gives.
fn shells_in_cycle(count: usize, next: impl Fn(usize) -> usize) -> usize {
    let path = |number| format!(".turbo/shells/s{number}.md");
    let mut project = plan("status: done");
    for number in 0..count {
        project = project.with(&path(number), &format!("---\ndepends_on: [s{}]\n---\n", next(number)));
    }
    let findings = |number| project.clone().looking_at(&path(number)).marked("circular-dependency");
    (0..count).map(|number| findings(number).len()).sum()
}

#[test]
fn a_short_cycle_is_reported_in_each_shell_and_a_long_one_in_some() {
    assert_eq!(shells_in_cycle(16, |number| (number + 1) % 16), 16);
    assert!(shells_in_cycle(40, |number| (number + 1) % 40) > 0);
    assert_eq!(shells_in_cycle(40, |number| number + 1), 0);
}
