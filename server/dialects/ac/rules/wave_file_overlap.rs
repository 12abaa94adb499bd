use rustc_hash::FxHashMap;

use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, read, waves};
use crate::model::{Cx, DialectRule, Report, Severity, TaskIndex};
use crate::rules::causes::{ByCause, report_once};
use crate::text::words::excerpt;
use crate::text::{Span, SpanOf};

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "wave-file-overlap",
    severity: Severity::Warning,
    explanation: "Two steps of one wave change the same file. They run at the same time, so one \
        overwrites the other. A wave that is declared ordered or sequential is exempt, as are \
        verification steps.",
    example_in: PLAN,
    bad: "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n\
        - [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
    good: "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n### Wave 2\n\
        - [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
    check,
};

/// A step's mention of a file that it changes.
#[derive(Clone, Copy)]
struct ChangedFile {
    step: TaskIndex,
    path: Span,
}

/// A file that an earlier step of the wave changes too.
struct Overlap<'a> {
    wave: &'a str,
    first: ChangedFile,
    second: ChangedFile,
}

fn check(cx: &AcCx, report: &mut Report) {
    let ordered = waves::ordered(cx);
    let mut first_by_wave_and_path = FxHashMap::default();
    let mut by_first = ByCause::new();
    for (task, step) in read::steps(cx) {
        let Some(wave) = step.wave else { continue };
        let wave = &cx.text[wave];
        if ordered.contains(&waves::wave_key(wave)) || step.fields.is_verification(cx.text) {
            continue;
        }
        for path in step.fields.changed_files(cx.text) {
            let own = ChangedFile { step: task, path: cx.text.span_of(path) };
            let first = *first_by_wave_and_path.entry((wave, path.trim_start_matches("./"))).or_insert(own);
            if first.step != task && (cx.task(task).holds_open() || cx.task(first.step).holds_open()) {
                by_first.add(first.path, Overlap { wave, first, second: own });
            }
        }
    }
    for overlaps in by_first.habits_and_slips() {
        report_overlaps(cx, overlaps, report);
    }
}

fn report_overlaps(cx: &Cx, overlaps: &[Overlap], report: &mut Report) {
    let Overlap { wave, first, second } = overlaps[0];
    let first_name = cx.id_or_title(first.step);
    let message = format!(
        "Steps {first_name} and {} of {} run at the same time and both change `{}`; move one to a later wave",
        cx.id_or_title(second.step),
        excerpt(wave),
        &cx.text[second.path]
    );
    let places: Vec<Span> = overlaps.iter().map(|overlap| overlap.second.path).collect();
    report_once(report, &places, message).relate(first.path, format!("Step {first_name} changes it too"));
}
