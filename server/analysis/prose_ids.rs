//! The task ids in running text.

use crate::model::Cx;
use crate::syntax::inline;
use crate::text::words::pattern;
use crate::text::{Span, SpanOf};

/// Numbers behind "task", and long ones behind a capital. Not all of them need be ids of this plan.
pub fn find(cx: &Cx, text: &str) -> Vec<Span> {
    let mut ids = Vec::new();
    let steps_are_tasks = calls_tasks_steps(cx);
    for word in pattern!(r"(?-u:\b)(?i-u:(task|step)(s?))[ \u{a0}]").captures_iter(text) {
        let (whole, [noun, plural]) = word.extract();
        if steps_are_tasks || noun.eq_ignore_ascii_case("task") {
            add_numbers(&mut ids, text, &text[text.span_of(whole).end..], !plural.is_empty());
        }
    }
    for id in pattern!(r"(?-u:\b)[A-Z][0-9]{3,}[a-z]?(?:\.[0-9]+)*(?-u:\b)").find_iter(text) {
        ids.push(Span::new(id.start(), id.end()));
    }
    ids
}

/// Adds the number that `rest` starts with, or all of a list such as `1, 2 and 4–6`.
fn add_numbers<'a>(ids: &mut Vec<Span>, text: &'a str, mut rest: &'a str, is_list: bool) {
    while let Some(number) = inline::dotted_number(rest) {
        ids.push(text.span_of(number));
        rest = &rest[number.len()..];
        match after_separator(rest) {
            Some(next) if is_list || rest.starts_with(['-', '–']) => rest = next,
            _ => return,
        }
    }
}

fn after_separator(text: &str) -> Option<&str> {
    let in_list = [", and ", ", ", " and ", " or ", " & "].iter().find_map(|sign| text.strip_prefix(sign));
    let next = in_list.or(inline::after_range_sign(text))?;
    // A dash on the next line is a bullet.
    if text[..text.len() - next.len()].contains(['\n', '\r']) { None } else { Some(next) }
}

/// Whether the first task, or the heading above it, says "step". Elsewhere a step is part of some procedure.
fn calls_tasks_steps(cx: &Cx) -> bool {
    let Some(task) = cx.plan.tasks.first() else { return false };
    let says_step = |span: Span| cx.text[span].to_lowercase().contains("step");
    let above = cx.doc.headings().take_while(|(_, heading)| heading.span().start < task.span.start).last();
    says_step(Span::new(task.span.start, task.title.start.max(task.span.start)))
        || above.is_some_and(|(_, heading)| says_step(heading.body()))
}
