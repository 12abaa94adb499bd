use super::{LOOP_TRACKER, items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Report, Severity, State};
use crate::syntax::Node;
use crate::text::{BOM, Edit, Span, lines_in};

pub static RULE: DialectRule<Tracker> = DialectRule {
    name: "invisible-to-loop",
    severity: Severity::Warning,
    explanation: "An open checkbox is written in a way that a Ralph loop does not count, so the loop may \
        stop with this item undone. The loop counts only `- [ ]`, and misses even that on a first line \
        that starts with a byte order mark. The fix rewrites the bullet, and is safe. The rule applies in \
        `.ralph/` and to `@fix_plan.md`.",
    example_in: LOOP_TRACKER,
    bad: "* [ ] Retry uploads\n",
    good: "- [ ] Retry uploads\n",
    check,
};

fn check(cx: &TrackerCx, report: &mut Report) {
    if !cx.data.ralph_loop.reads_it {
        return;
    }
    for (task, _) in items(cx) {
        if cx.task(task).state != State::Open || !cx.task(task).holds_open() {
            continue;
        }
        let node = cx.node(task);
        let span = node.bullet().to(node.marker());
        let written = &cx.text[span];
        if is_behind_bom(cx, cx.task(task).span.start) {
            let message = "The Ralph loop can't count a checkbox right after the file's byte order mark; put a \
                    heading above it";
            report.add(span, message);
        } else if written != "- [ ]" && !node.is_malformed {
            let message =
                format!("The Ralph loop counts only `- [ ]`, so it can't see `{written}`; write `- [ ]`");
            report.add(span, message).fix("Write - [ ]", respell(cx, node));
        }
    }
}

/// In a fence or HTML, indentation is content, so there the item's lines follow its shorter bullet.
fn respell(cx: &TrackerCx, item: &Node) -> Vec<Edit> {
    let mut edits = vec![Edit::replace(item.bullet(), "- ")];
    let surplus = item.bullet().len().saturating_sub("- ".len());
    let has_literal_block = lines_in(cx.text, item.span())
        .any(|line| ["<", "```", "~~~"].iter().any(|opener| line.text.trim_start().starts_with(opener)));
    if surplus == 0 || !has_literal_block {
        return edits;
    }
    let content_indent = " ".repeat(item.indent().len() + item.bullet().len());
    for line in lines_in(cx.text, item.span()).skip(1) {
        if line.text.starts_with(&content_indent) {
            edits.push(Edit::delete(Span::new(line.start, line.start + surplus)));
        }
    }
    edits
}

fn is_behind_bom(cx: &TrackerCx, offset: usize) -> bool {
    if offset > 0 {
        return &cx.text[..offset] == BOM;
    }
    // No editor sends the mark, so ask the disk.
    cx.facts.files.saved(&cx.place.main).is_some_and(|saved| saved.as_str().starts_with(BOM))
}
