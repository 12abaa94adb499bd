use rustc_hash::FxHashMap;

use super::PLAN;
use crate::dialects::ac::read;
use crate::model::{Cx, Example, Report, Rule, Severity};
use crate::text::words::pattern;
use crate::text::{Span, SpanOf};

pub static RULE: Rule = Rule {
    name: "wave-file-overlap",
    severity: Severity::Warning,
    explanation: "Two steps of one wave change the same file. They run at the same time, so one overwrites the \
        other. A wave that is declared ordered or sequential is exempt, as are verification steps.",
    example: Example::new(
        PLAN,
        "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n- [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
        "### Wave 1\n- [ ] **Step 1**: Index\n    - **Files**: src/find.rs\n### Wave 2\n- [ ] **Step 2**: Rank\n    - **Files**: src/find.rs\n",
    ),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let mut owners: FxHashMap<(u32, &str), (usize, Span)> = FxHashMap::default();
    let mut ordered = FxHashMap::default();
    for (task, step) in read::steps(cx).filter(|(_, step)| !step.is_verification(cx.text)) {
        let (Some(wave), Some(files)) = (step.wave, step.get("Files")) else { continue };
        for cited in files.paths(cx.text) {
            let span = cx.text.span_of(cited.path);
            let (other, other_span) =
                *owners.entry((wave, cited.path.trim_start_matches("./"))).or_insert((task, span));
            let matters = other != task && (cx.task(task).holds_open() || cx.task(other).holds_open());
            if matters && !*ordered.entry(wave).or_insert_with(|| is_ordered(cx, wave, other)) {
                let (own, first) = (cx.short_name(task), cx.short_name(other));
                let message = format!(
                    "Steps {first} and {own} of wave {wave} both change `{}`; move one to a later wave",
                    cited.path
                );
                report.add(span, message).relate(other_span, format!("Step {first} changes it too"));
            }
        }
    }
}

/// Said in the wave's heading or introduction, or on any line that names the wave.
fn is_ordered(cx: &Cx, wave: u32, member: usize) -> bool {
    let says_so = |text: &str| {
        pattern!(r"(?i-u)\b(ordered|sequential|in sequence|runs? in order|serial(ly)?\b)").is_match(text)
    };
    let group = cx.task(member).group.map_or(Span::default(), |group| cx.plan.groups[group].span);
    let first_step =
        cx.plan.tasks[cx.plan.tasks.partition_point(|task| task.span.start < group.start)].span.start;
    let name = format!("Wave {wave}");
    let mut mentions = cx
        .text
        .match_indices(&name)
        .filter(|(at, _)| !cx.text[at + name.len()..].starts_with(|c: char| c.is_ascii_digit()));
    says_so(&cx.text[group.start..first_step])
        || mentions.any(|(at, _)| says_so(crate::text::line_at(cx.text, at).text))
}
