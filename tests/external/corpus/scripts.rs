//! `metrics` and `validate` against the recorded output of the scripts that they replace.

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use crate::support::Project;

#[derive(Deserialize)]
struct Recorded {
    file: String,
    metrics: Value,
    validate_args: Vec<String>,
    validate: Value,
    validate_exit: i32,
}

pub fn agree() {
    let project = Project::copy_of(&super::root());
    let cases: Vec<Recorded> = serde_json::from_str(&project.read("expected/lifecycle.json")).unwrap();
    for Recorded { file, metrics, validate_args, validate: theirs, validate_exit } in cases {
        assert_eq!(project.run(&format!("metrics {file}")).exits(0).json(), metrics, "{file}");

        let run = project.run(&format!("validate {file} {}", validate_args.join(" ")));
        let ours = run.json();
        let text = project.read(&file);
        let mut expected = without_messages(&theirs["findings"]);
        expected.retain(|finding| !is_their_fault(finding, &text));
        assert_eq!(without_messages(&ours["findings"]), expected, "{file}");

        if theirs["summary"]["findings"] == expected.len() {
            assert_eq!(ours["summary"], theirs["summary"], "{file}");
            assert_eq!(ours["ok"], theirs["ok"], "{file}");
            assert_eq!(run.code, validate_exit, "{file}");
        }
    }
}

fn without_messages(findings: &Value) -> Vec<Value> {
    let keys = ["type", "severity", "task", "title", "line", "tasks", "depends_on", "requirement"];
    let mut compared = Vec::new();
    for finding in findings.as_array().unwrap() {
        compared.push(keys.iter().map(|&key| (key, finding[key].clone())).collect());
    }
    compared
}

/// The scripts read ids behind `None` as dependencies, and keep only the ends of a range.
fn is_their_fault(finding: &Value, text: &str) -> bool {
    match finding["type"].as_str().unwrap() {
        "backward-dependency" | "circular-dependency" => text.contains("None (can"),
        "unreferenced-requirement" => {
            let requirement = finding["requirement"].as_str().unwrap();
            let ranges = Regex::new(r"Requirements\*\*:.*(QG-1).{1,3}(QG-[0-9])").unwrap();
            ranges.captures_iter(text).any(|range| (&range[1]..&range[2]).contains(&requirement))
        }
        _ => false,
    }
}
