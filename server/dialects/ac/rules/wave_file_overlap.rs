use rustc_hash::{FxHashMap, FxHashSet};

use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, read};
use crate::model::{Cx, DialectRule, Example, Report, RuleInfo, Severity, TaskIndex};
use crate::rules::causes::{ByCause, report_once};
use crate::text::words::{excerpt, pattern};
use crate::text::{Span, SpanOf, lines};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "wave-file-overlap",
        severity: Severity::Warning,
        explanation: "Two steps of one wave change the same file. They run at the same time, so one \
            overwrites the other. A wave that is declared ordered or sequential is exempt, as are \
            verification steps.",
        example: Example::new(
            PLAN,
            "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n\
            - [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
            "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n### Wave 2\n\
            - [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
        ),
    },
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
    let ordered = ordered_waves(cx);
    let mut first_by_wave_and_path = FxHashMap::default();
    let mut by_first = ByCause::new();
    for (task, step) in read::steps(cx) {
        let Some(wave) = step.wave else { continue };
        let wave = &cx.text[wave];
        if ordered.contains(wave) || step.fields.is_verification(cx.text) {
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
    let first_name = cx.short_name(first.step);
    let message = format!(
        "Steps {first_name} and {} of {} both change `{}`; move one to a later wave",
        cx.short_name(second.step),
        excerpt(wave),
        &cx.text[second.path]
    );
    let places: Vec<Span> = overlaps.iter().map(|overlap| overlap.second.path).collect();
    report_once(report, &places, message).relate(first.path, format!("Step {first_name} changes it too"));
}

/// Said in the wave's heading or introduction, or on any line that names the wave.
fn ordered_waves<'a>(cx: &Cx<'a>) -> FxHashSet<&'a str> {
    let mut naming_lines = Vec::new();
    let tasks = &cx.plan.tasks;
    for group in &cx.plan.groups {
        let first_step = tasks.partition_point(|task| task.span.start < group.span.start);
        let Some(first_step) = tasks.get(first_step) else { break };
        let introduction = Span::new(group.span.start, first_step.span.start.min(group.span.end));
        if says_ordered(&cx.text[introduction]) {
            naming_lines.push(&cx.text[group.name]);
        }
    }
    for line in lines(cx.text) {
        if line.text.contains("Wave ") && says_ordered(line.text) {
            naming_lines.push(line.text);
        }
    }
    naming_lines.into_iter().filter_map(read::wave_name).collect()
}

fn says_ordered(text: &str) -> bool {
    let words =
        pattern!(r"(?i-u)(?<not>not |non-)?\b(ordered|sequential|in sequence|runs? in order|serial(ly)?\b)");
    words.captures_iter(text).any(|found| found.name("not").is_none())
}
