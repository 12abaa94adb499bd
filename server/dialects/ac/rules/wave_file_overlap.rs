use rustc_hash::{FxHashMap, FxHashSet};

use super::PLAN;
use crate::dialects::ac::{Ac, AcCx, read};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::{excerpt, pattern};
use crate::text::{Span, SpanOf, lines};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "wave-file-overlap",
        severity: Severity::Warning,
        explanation: "Two steps of one wave change the same file. They run at the same time, so one overwrites the \
        other. A wave that is declared ordered or sequential is exempt, as are verification steps.",
        example: Example::new(
            PLAN,
            "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n- [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
            "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n### Wave 2\n- [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
        ),
    },
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    let mut owners: FxHashMap<(&str, &str), (usize, Span)> = FxHashMap::default();
    let ordered = ordered_waves(cx);
    for (task, step) in read::steps(cx).filter(|(_, step)| !step.is_verification(cx.text)) {
        let Some(wave) = step.wave.map(|wave| &cx.text[wave]).filter(|wave| !ordered.contains(wave)) else {
            continue;
        };
        for path in step.files(cx.text) {
            let span = cx.text.span_of(path);
            let (other, other_span) =
                *owners.entry((wave, path.trim_start_matches("./"))).or_insert((task, span));
            if other != task && (cx.task(task).holds_open() || cx.task(other).holds_open()) {
                let (own, first) = (cx.short_name(task), cx.short_name(other));
                let message = format!(
                    "Steps {first} and {own} of {} both change `{path}`; move one to a later wave",
                    excerpt(wave)
                );
                report.add(span, message).relate(other_span, format!("Step {first} changes it too"));
            }
        }
    }
}

/// Said in the wave's heading or introduction, or on any line that names the wave.
fn ordered_waves<'a>(cx: &AcCx<'a>) -> FxHashSet<&'a str> {
    let says_so = |text: &str| {
        let words =
            pattern!(r"(?i-u)(not |non-)?\b(ordered|sequential|in sequence|runs? in order|serial(ly)?\b)");
        words.captures_iter(text).any(|found| found.get(1).is_none())
    };
    let introductions = cx.plan.groups.iter().filter_map(|group| {
        let first_step =
            cx.plan.tasks.get(cx.plan.tasks.partition_point(|task| task.span.start < group.span.start))?;
        says_so(&cx.text[group.span.start..first_step.span.start.min(group.span.end)])
            .then(|| &cx.text[group.name])
    });
    let lines = lines(cx.text).map(|line| line.text).filter(|line| line.contains("Wave ") && says_so(line));
    introductions.chain(lines).filter_map(read::wave_name).collect()
}
