//! Real conflicts: each folder below `PLANLS_MERGES` holds a tracker's `base.md`, `ours.md` and `theirs.md`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::Project;

pub const TESTS: &[(&str, fn())] =
    &[("merges::real_conflicts_merge_with_each_change_of_both_sides", conflicts)];

fn conflicts() {
    let root = PathBuf::from(std::env::var_os("PLANLS_MERGES").expect("PLANLS_MERGES"));
    let project = Project::copy_of(&root);
    let files = project.files();
    let cases: Vec<&str> = files.iter().filter_map(|file| file.strip_suffix("/base.md")).collect();
    assert!(!cases.is_empty(), "no case in {}", root.display());
    for case in cases {
        let [base, ours, theirs] =
            ["base", "ours", "theirs"].map(|name| project.read(&format!("{case}/{name}.md")));
        let expected = changed_on_either_side(&base, &ours, &theirs);
        for (first, second) in [(&ours, &theirs), (&theirs, &ours)] {
            project.write("first", first);
            project.write("second", second);
            project.run(&format!("merge {case}/base.md first second .ralph/fix_plan.md")).exits(0);
            let merged = project.read("first");
            assert_eq!(lines(&merged), expected, "{case}");
            for line in &expected {
                let count = |text: &str| text.lines().filter(|other| other == line).count();
                assert!(count(&merged) <= count(&ours).max(count(&theirs)), "{case} doubles {line}");
            }
        }
    }
}

/// The lines that neither side removed, with those that either added.
fn changed_on_either_side<'a>(base: &'a str, ours: &'a str, theirs: &'a str) -> BTreeSet<&'a str> {
    let [base, ours, theirs] = [base, ours, theirs].map(lines);
    let stays = |line: &&str| !base.contains(line) || (ours.contains(line) && theirs.contains(line));
    ours.union(&theirs).copied().filter(stays).collect()
}

fn lines(text: &str) -> BTreeSet<&str> {
    text.lines().filter(|line| !line.trim().is_empty()).collect()
}
