//! Where `done` leaves an item.

use crate::support::Project;

const TICKS_IN_PLACE: &str = "## Phase 1\n- [x] a\n- [ ] b\n";
const MOVES: &str = "## Tasks\n- [ ] b\n## Completed\n- [x] a\n";

fn after(text: &str, command: &str) -> String {
    let project = Project::new(&[("fix_plan.md", text)]);
    project.run(command).exits(0);
    project.read("fix_plan.md")
}

#[test]
fn done_follows_the_habit_of_the_file() {
    assert_eq!(after(TICKS_IN_PLACE, "done b"), "## Phase 1\n- [x] a\n- [x] b\n");
    assert_eq!(after(MOVES, "done b"), "## Tasks\n## Completed\n- [x] a\n- [x] b\n");
}

#[test]
fn move_and_stay_overrule_the_habit() {
    assert_eq!(after(TICKS_IN_PLACE, "done b --move"), "## Phase 1\n- [x] a\n\n## Completed\n\n- [x] b\n");
    assert_eq!(after(MOVES, "done b --stay"), "## Tasks\n- [x] b\n## Completed\n- [x] a\n");
}

#[test]
fn stay_excludes_the_flags_that_move() {
    let project = Project::new(&[("fix_plan.md", MOVES)]);
    project.run("done b --stay --move").exits(2);
    project.run("done b --stay --one-line").exits(2);
    assert_eq!(project.read("fix_plan.md"), MOVES);
}

#[test]
fn markdown_that_is_no_tracker_is_ticked_in_place() {
    let project = Project::new(&[("docs/any.md", "# Guide\n\n- [ ] Step 1\n\nIts text.\n")]);
    project.run("done 'Step 1' --file docs/any.md").exits(0);
    assert_eq!(project.read("docs/any.md"), "# Guide\n\n- [x] Step 1\n\nIts text.\n");
}

#[test]
fn a_progress_heading_alone_makes_no_tracker_of_other_markdown() {
    let notes = "# Notes\n\n## Progress\n\n- [ ] Step 1\n- [ ] Step 2\n";
    let project = Project::new(&[("notes.md", notes), ("backlog.md", &format!("{notes}\n## Completed\n"))]);
    project.run("done 'Step 1' --file notes.md").exits(0);
    assert_eq!(project.read("notes.md"), notes.replace("[ ] Step 1", "[x] Step 1"));
    project.run("done 'Step 1' --file backlog.md").exits(0);
    assert!(project.read("backlog.md").ends_with("— Step 1 (completed: me)\n"));
}
