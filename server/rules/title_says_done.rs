use super::done_words::{self, CHECK_MARKS, PossibleSigns};
use crate::model::{Cx, ExampleFile, Report, Role, Rule, Severity, State, edits};
use crate::syntax::Node;
use crate::text::SpanOf;
use crate::text::words::{folded, is_listed, quoted};

pub static RULE: Rule = Rule {
    name: "title-says-done",
    severity: Severity::Info,
    explanation: "A box is open, and its text says that the work is done. That is a remark such as \
        `(done)` or `- COMPLETED`, or a closing ✅. Tools go by the box, and would do the work again.",
    example_in: ExampleFile::at("tasks.md"),
    bad: "- [ ] Index the notes (DONE)\n",
    good: "- [x] Index the notes\n",
    check,
};

/// Behind such a verb a check mark is the result to expect.
const CHECKING_VERBS: &str = "verify confirm check ensure expect validate assert test run";

fn check(cx: &Cx, report: &mut Report) {
    let signs = cx.doc.matches::<PossibleSigns>();
    if signs.starts().is_empty() {
        return;
    }
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let is_open = matches!(task.state, State::Open | State::Active) && task.parked.is_none();
        if !is_open || task.role == Role::Uncounted || !signs.any_starts_in(task.span) {
            continue;
        }
        if !task.is_heading()
            && let Some(sign) = sign(cx.text, cx.node(index), task.title.start)
        {
            let finding = report.add(cx.text.span_of(sign), message(&cx.short_name(index), sign));
            finding.offer_with(|| [edits::done_action(cx, index)]);
        }
        for criterion in edits::open_criteria(cx, index) {
            if let Some(sign) = sign(cx.text, criterion, criterion.text().start) {
                let tick = edits::replace_marker(cx.text, criterion.marker(), edits::ticked_box(cx));
                report.add(cx.text.span_of(sign), message("This criterion", sign)).offer("Tick it", tick);
            }
        }
    }
}

fn message(subject: &str, sign: &str) -> String {
    format!("{subject} says {}, and its box is open; tick it if that is so", quoted(sign))
}

/// What says so on the first line of `item`, unless its sentence goes on below.
fn sign<'a>(text: &'a str, item: &Node, title_start: usize) -> Option<&'a str> {
    // A title has lost its bold marks, and a remark may stand behind its tags.
    let start = text[..title_start].trim_end_matches('*').len().clamp(item.text().start, item.text().end);
    let line = &text[start..item.text().end];
    if text[item.text().end..item.wrapped_text().end].trim_start().starts_with(char::is_lowercase) {
        return None;
    }
    match done_words::remark(line) {
        Some(word) if !done_words::may_mean_whole(line, word) => Some(word),
        _ => closing_mark(line),
    }
}

/// One in front is mostly an ornament, and several tick off the parts of a list.
fn closing_mark(line: &str) -> Option<&str> {
    let marked = line.trim_end_matches([' ', '*', '\u{fe0f}']);
    let before = marked.strip_suffix(CHECK_MARKS)?;
    let words = folded(before);
    let is_expected = words.split(' ').next().is_some_and(|verb| is_listed(verb, CHECKING_VERBS))
        || words.split(' ').any(|word| is_listed(word, "should pass passes works icon emoji checkmark"));
    if words.is_empty() || is_expected || before.contains(CHECK_MARKS) || done_words::is_object(before) {
        return None;
    }
    Some(&marked[before.len()..])
}
