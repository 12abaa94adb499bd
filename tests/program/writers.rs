//! Many processes on one tracker.

use std::collections::BTreeSet;

use crate::support::{Project, Run};

const ROUNDS: usize = 15;

fn tracker(items: usize) -> Project {
    let items: String = (0..items)
        .map(|item| format!("- [ ] Item {item:02}\n  - **Why**: w\n  - **How to apply**: h\n"))
        .collect();
    Project::new(&[("fix_plan.md", &format!("## Progress\n\n{items}"))])
}

fn at_once(project: &Project, count: usize, line: impl Fn(usize) -> String) -> Vec<Run> {
    let children: Vec<_> = (0..count).map(|writer| project.command(&line(writer)).spawn().unwrap()).collect();
    let runs = children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect();
    assert_eq!(project.files(), ["fix_plan.md"]);
    runs
}

#[test]
fn of_sixteen_claims_on_one_item_one_wins_and_the_rest_are_told_who() {
    for _ in 0..ROUNDS {
        let project = tracker(1);
        let runs = at_once(&project, 16, |writer| format!("claim Item --as w{writer}"));
        let winners: Vec<usize> = (0..16).filter(|&writer| runs[writer].code == 0).collect();
        let [winner] = winners[..] else { panic!("winners: {winners:?}") };
        assert_eq!(
            runs.iter()
                .filter(|run| run.code == 1 && run.err.contains(&format!("claimed by w{winner} until")))
                .count(),
            15
        );
        assert!(project.read("fix_plan.md").contains(&format!("[CLAIMED:w{winner}:")));
    }
}

#[test]
fn thirty_two_claims_of_the_next_item_get_thirty_two_items() {
    for _ in 0..ROUNDS {
        let project = tracker(40);
        let runs = at_once(&project, 32, |_| "claim --next --format json".into());
        assert_eq!(
            runs.iter().map(|run| run.json()["item"]["title"].to_string()).collect::<BTreeSet<_>>().len(),
            32
        );
        assert_eq!(project.read("fix_plan.md").matches("[CLAIMED:").count(), 32);
    }
}

#[test]
fn thirty_two_completions_lose_none() {
    for _ in 0..ROUNDS {
        let project = tracker(32);
        for run in at_once(&project, 32, |writer| format!("done 'Item {writer:02}' --as me")) {
            run.exits(0);
        }
        let text = project.read("fix_plan.md");
        assert!(text.starts_with("## Progress\n\n(none)\n"), "{text}");
        for item in 0..32 {
            let entry = format!("— Item {item:02} (completed: me)\n  - **Why**");
            assert_eq!(text.matches(&entry).count(), 1, "{text}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_write_keeps_the_mode_the_link_the_bom_and_the_line_ends() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[
        ("shared/work.md", "\u{feff}- [ ] a\r\n- [ ] b"),
        ("shared/.work.md.planls-tmp", "left by a killed process"),
    ]);
    let real = project.root.join("shared/work.md");
    symlink(&real, project.root.join("fix_plan.md")).unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    project.run("done a --move").exits(0);
    assert_eq!(project.read("shared/work.md"), "\u{feff}- [ ] b\r\n\r\n## Completed\r\n\r\n- [x] a");
    assert!(
        project.root.join("fix_plan.md").is_symlink()
            && real.metadata().unwrap().permissions().mode() & 0o777 == 0o640
    );
    assert_eq!(project.files(), ["fix_plan.md", "shared/work.md"]);
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(project.run("done b").exits(2).err.contains("read-only"));
}

#[test]
fn markdown_that_is_no_tracker_is_ticked_in_place() {
    let before = "# Guide\n\n- [ ] Step 1\n\nRun the installer.\n\n- [ ] Step 2\n";
    for ending in ["", "\n## Done\n\nThat is all.\n"] {
        let project = Project::new(&[("docs/any.md", &format!("{before}{ending}"))]);
        project.run("done 'Step 1' --file docs/any.md").exits(0);
        let after = "# Guide\n\n- [x] Step 1\n\nRun the installer.\n\n- [ ] Step 2\n";
        assert_eq!(project.read("docs/any.md"), format!("{after}{ending}"));
    }
}
