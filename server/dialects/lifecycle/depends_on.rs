//! The `Depends on` field, which people write as prose.

use super::fields::Detail;
use super::read::{Phases, phase_number};
use crate::model::{Cx, Dependency, Plan, Target};
use crate::syntax::{Kind, inline};
use crate::text::words::{pattern, strip_word};
use crate::text::{Span, SpanOf};

pub fn read(text: &str, value: &str, task: usize, phases: &Phases, plan: &mut Plan) {
    let value = value.trim_start_matches(['*', '_', '`']);
    let is_none = ["none", "n/a", "nothing"]
        .iter()
        .any(|word| strip_word(value, word).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)));
    if is_none {
        return;
    }
    let first = plan.dependencies.len();
    // Whether a number here would go on a list of ids, as against being a version in a remark.
    let mut expects_id = true;
    let mut keyword: Option<&str> = None;
    let mut rest = value;
    while let Some(start) =
        rest.find(|c: char| c.is_alphanumeric() || matches!(c, '(' | ')' | '\n' | ',' | ';'))
    {
        rest = &rest[start..];
        if let Some(id) = inline::dotted_number(rest).filter(|id| id.contains('.') || keyword.is_some()) {
            let last = inline::after_range_sign(&rest[id.len()..])
                .and_then(|end| inline::dotted_number(strip_word(end, "task ").unwrap_or(end)))
                .filter(|last| last.contains('.') == id.contains('.'));
            let (id_span, end) = (text.span_of(id), text.span_of(last.unwrap_or(id)));
            if expects_id {
                let target = if last.is_some() { Target::Between(id_span, end) } else { Target::Id(id_span) };
                let from = keyword
                    .filter(|word| word.len() == "task".len())
                    .map_or(id_span, |word| text.span_of(word));
                plan.dependencies.push(Dependency::new(task, from.to(end), target));
            }
            rest = &text[end.end..text.span_of(value).end];
            keyword = None;
            continue;
        }
        let length = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(1);
        let (word, after) = rest.split_at(length);
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        keyword = (is("task") || is("tasks")).then_some(word);
        rest = after;
        match word {
            // A remark in brackets explains; only `Phase 1 complete (Task 1.9)` names a task in them.
            "(" if !is_only_ids(after) => {
                rest = after.split_once(')').map_or(&after[after.len()..], |(_, rest)| rest)
            }
            "(" | ")" | "\n" | "," | ";" => expects_id = true,
            _ => expects_id = keyword.is_some() || is("and") || is("or") || is("after"),
        }
    }
    let names_tasks = plan.dependencies.len() > first;
    if let Some(target) = described(value, task, phases, names_tasks) {
        plan.dependencies.push(Dependency::new(task, text.span_of(value), Target::Tasks(target)));
    }
}

fn is_only_ids(remark: &str) -> bool {
    let remark = remark[..remark.floor_char_boundary(200)].split(')').next().unwrap_or_default();
    inline::tokens(remark).all(|token| {
        inline::dotted_number(token).is_some()
            || crate::text::words::is_any_word(token, &["task", "tasks", "and"])
    }) && strip_word(remark, "task").is_some()
}

/// `All prior tasks`, `All prior Phase 1 tasks` or `Phase 1 complete`.
fn described(value: &str, task: usize, phases: &Phases, names_tasks: bool) -> Option<std::ops::Range<usize>> {
    let clause = value.split('(').next()?;
    let all = strip_word(clause, "all ");
    let is_prior = all.is_some_and(|rest| {
        ["prior", "previous", "preceding", "earlier", "above"]
            .iter()
            .any(|word| strip_word(rest, word).is_some())
    });
    if all.is_none() && (names_tasks || strip_word(clause, "phase ").is_none()) {
        return None;
    }
    let range = match phase_number(clause) {
        Some(phase) => phases.get(phase)?.clone(),
        None if is_prior && clause.contains("this phase") => {
            phases.values().find(|tasks| tasks.contains(&task))?.clone()
        }
        None if is_prior => 0..task,
        None => return None,
    };
    // Within its own phase a task can only mean those above it.
    Some(range.start..if range.contains(&task) { task } else { range.end })
}

/// Ids in the coverage table, and `Task 1.2` in notes, graphs and other prose.
pub fn other_mentions(cx: &Cx) -> Vec<Span> {
    let is_known = |id: &&str| id.contains('.') && cx.plan.graph.find(id).is_some();
    let ids = |part| {
        inline::tokens(part).flat_map(|token| token.split('-')).filter(is_known).map(|id| cx.text.span_of(id))
    };
    let lists = pattern!(
        r"(?-u:\b)[Tt]asks?[ \u{a0}][0-9][0-9a-z.]*((, | and |, and |[–-])[0-9]+[a-z]?\.[0-9a-z.]+)*"
    );
    let mut found: Vec<Span> = lists.find_iter(cx.text).flat_map(|list| ids(list.as_str())).collect();
    let coverage = cx.plan.detail::<Detail>().coverage.unwrap_or_default();
    for row in cx.doc.outline().within(coverage).iter().filter(|node| node.kind == Kind::TableRow) {
        found.extend(inline::cells(&cx.text[row.body()]).nth(1).into_iter().flat_map(ids));
    }
    // `None (can run beside 1.2)` is no dependency, yet still names the task.
    for task in 0..cx.plan.tasks.len() {
        let value = super::fields::find(cx, task, super::fields::Field::DependsOn)
            .map(|node| node.field_value(cx.text));
        found.extend(value.filter(|value| strip_word(value, "none").is_some()).into_iter().flat_map(ids));
    }
    found
}
