//! A file as people really save it gives the same result as a clean one, or a finding that names the cause.

use super::fixture::{Fixture, file};
use super::samples::{PLAN, PRD, TRACKER, samples};
use crate::model::Verb;

fn result(fixture: &Fixture) -> impl PartialEq + std::fmt::Debug + use<> {
    let rules: Vec<String> =
        fixture.findings().iter().map(|finding| finding.split(' ').next().unwrap().to_owned()).collect();
    (fixture.dialect(), fixture.count(), fixture.stage(), fixture.next(), rules)
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    type Saver = fn(&str) -> String;
    let savers: [(&str, Saver); 9] = [
        ("CRLF", |text| text.replace('\n', "\r\n")),
        ("CR", |text| text.replace('\n', "\r")),
        ("BOM", |text| format!("\u{feff}{text}")),
        ("tabs", |text| text.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t")),
        ("four spaces", |text| {
            text.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t").replace('\t', "    ")
        }),
        ("stars", |text| text.replace("\n- ", "\n* ").replace("  - ", "  * ")),
        ("trailing spaces", |text| text.replace('\n', "  \n")),
        ("no final newline", |text| text.trim_end().to_owned()),
        ("blank lines", |text| text.replace("\n- ", "\n\n- ")),
    ];
    for clean in &samples() {
        for (name, save) in savers {
            let saved = clean.rewritten(&save(clean.text()));
            assert_eq!(result(&saved), result(clean), "{name} in {:?}", clean.path);
            let expected = with_first_task_done(clean).map(|done| save(&done));
            assert_eq!(with_first_task_done(&saved), expected, "{name} in {:?}", clean.path);
        }
    }
}

fn with_first_task_done(fixture: &Fixture) -> Option<String> {
    fixture.verb(fixture.next().first()?, Verb::DONE).ok()
}

#[test]
fn no_break_spaces_change_nothing_but_a_finding_that_names_them() {
    for clean in samples().iter().filter(|sample| sample.dialect() != "turbo") {
        let saved = clean.rewritten(&clean.text().replace(' ', "\u{a0}"));
        assert!(saved.messages("malformed-marker").iter().all(|message| message.contains("no-break")));
        assert_eq!(
            result(&saved.rewritten(&saved.fixed())),
            result(&clean.rewritten(&clean.fixed())),
            "{:?}",
            clean.path
        );
    }
}

#[test]
fn names_match_in_any_case_and_under_any_path() {
    let loud = file("Мой проект 计划/PLANS/note-search/TASKS.MD", PLAN).beside("PRD.md", PRD);
    assert_eq!(result(&loud), result(&samples()[0]));
    assert_eq!(result(&file("a b/FIX_PLAN.md", TRACKER)), result(&samples()[1]));
}
