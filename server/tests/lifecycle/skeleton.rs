use indoc::indoc;

use super::{NONE, plan};
use crate::dialects::lifecycle::DIALECT;
use crate::model::Verb;
use crate::tests::fixture::{Fixture, NOW, file};

fn fresh() -> Fixture {
    let skeleton = (DIALECT.skeleton.as_ref().unwrap().build)("p", "Search", &NOW.parse().unwrap());
    let [(_, tasks), (_, prd)] = &skeleton.files[..] else { panic!("a task list and a PRD") };
    file("plans/p/tasks.md", tasks).beside("prd.md", prd)
}

#[test]
fn a_fresh_skeleton_has_only_placeholders() {
    assert_eq!(
        fresh().findings(),
        ["placeholder <name>", "placeholder <title>", "placeholder <what can be observed when it is done>"]
    );
    assert_eq!(
        fresh().looking_at("plans/p/prd.md").findings(),
        ["placeholder <who needs this, and why>", "placeholder <what it must do>"]
    );
}

#[test]
fn a_skeleton_is_not_in_build() {
    assert_eq!(fresh().stage(), "Unscoped → idea-to-prd");
    assert_eq!(fresh().beside("prd.md", "- **FR-1**: Find a note\n").stage(), "Scoped → prd-to-design");
}

#[test]
fn a_placeholder_is_neither_offered_nor_claimed() {
    assert_eq!(fresh().next(), NONE);
    let refusal = "1.1 “<title>” is still a placeholder; write the task first";
    assert_eq!(fresh().verb("1.1", Verb::Claim), Err(refusal.into()));
}

#[test]
fn a_placeholder_behind_finished_work_is_named() {
    let fixture = plan(indoc! {"
        - [x] **1.1 Index**
        - [ ] **1.2 <title>**
    "});
    assert_eq!(fixture.status().reason, "1.2 “<title>” is a placeholder; write the task or remove it");
}

#[test]
fn angle_brackets_in_ordinary_titles_are_no_placeholders() {
    let fixture = plan(indoc! {"
        ## Phase 1: The <name> element
        - [ ] Return Vec<T>
        - [ ] <div>
        - [ ] Set the <title> of each page
        - [ ] `<title>`
    "});
    assert_eq!(fixture.marked("placeholder"), NONE);
    assert_eq!(fixture.next().len(), 4);
}
