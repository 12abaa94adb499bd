//! What a file does on purpose, or throughout, gives one finding at most.

use super::{NONE, kiro, spec_kit};

#[test]
fn a_deliberate_marker_is_reported_once_and_not_at_all_with_a_legend() {
    let tasks = "- [~] T001 Index\n- [~] T002 Rank\n";
    assert_eq!(spec_kit(tasks).findings(), ["unknown-status-marker [~]"]);
    for legend in ["`[~]` means half done.", "- [~] = half done", "<!-- [~] half done -->"] {
        assert_eq!(spec_kit(&format!("{legend}\n\n{tasks}")).findings(), NONE, "{legend}");
    }
    assert_eq!(spec_kit(&format!("```\n[~]\n```\n{tasks}")).findings(), ["unknown-status-marker [~]"]);
}

#[test]
fn numbers_in_waves_are_one_finding_with_one_fix() {
    let with_ids = |first: &str, second: &str| {
        let waves = format!(r#"{{"waves":[{{"id":0,"tasks":[{first}]}},{{"id":1,"tasks":[{second}]}}]}}"#);
        kiro(&format!(
            "- [ ] 1. a\n- [ ] 2. b\n- [ ] 3. c\n## Task Dependency Graph\n```json\n{waves}\n```\n"
        ))
    };
    assert_eq!(with_ids("1,2", "3").findings(), ["invalid-field 1"]);
    assert_eq!(with_ids("1,2", "3").fixed(), with_ids(r#""1","2""#, r#""3""#).text());
    assert_eq!(with_ids(r#""4","5","6""#, r#""7","8","9""#).findings(), ["invalid-field 4"]);
}
