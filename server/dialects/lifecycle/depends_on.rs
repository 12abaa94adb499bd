//! The `Depends on` field, which people write as prose.

use std::ops::Range;

use super::LifecycleCx;
use super::fields::{self, Field};
use super::read::Phases;
use crate::dialects::shared::boxes;
use crate::model::{Dependency, Plan, Target};
use crate::syntax::{Kind, inline};
use crate::text::words::{pattern, strip_word};
use crate::text::{Span, SpanOf};

/// A clause with one of these words says what runs beside or after the task.
const NO_DEPENDENCY: [&str; 8] =
    ["parallel", "blocks", "unblocks", "before", "independent", "alongside", "not", "enables"];

pub fn read(text: &str, value: &str, task: usize, phases: &Phases, plan: &mut Plan) {
    let value = value.trim_start_matches(['*', '_', '`']);
    let says =
        |word: &&str| strip_word(value, word).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    if ["none", "n/a", "nothing"].iter().any(says) {
        return;
    }
    // Within its own phase a task can only mean those above it.
    let run = |span: Span, tasks: Range<usize>| {
        Dependency::new(
            task,
            span,
            Target::Tasks(tasks.start..if tasks.contains(&task) { task } else { tasks.end }),
        )
    };
    // Whether a number here would go on a list, as against being a version in a remark.
    let (mut expects_id, mut lists_phases, mut names_phase) = (true, false, false);
    let mut keyword: Option<&str> = None;
    let mut rest = value;
    while let Some(start) =
        rest.find(|c: char| c.is_alphanumeric() || matches!(c, '(' | ')' | '\n' | ',' | ';'))
    {
        rest = &rest[start..];
        if let Some(id) =
            inline::dotted_number(rest).filter(|id| id.contains('.') || keyword.is_some() || lists_phases)
        {
            let other_end = inline::after_range_sign(&rest[id.len()..])
                .map(|end| ["task ", "phase "].iter().find_map(|word| strip_word(end, word)).unwrap_or(end));
            let last = other_end
                .and_then(inline::dotted_number)
                .filter(|last| last.contains('.') == id.contains('.'));
            let (first, end) = (text.span_of(id), text.span_of(last.unwrap_or(id)));
            let span = keyword
                .take()
                .filter(|word| !word.ends_with(['s', 'S']))
                .map_or(first, |word| text.span_of(word))
                .to(end);
            rest = &text[end.end..text.span_of(value).end];
            if lists_phases && !id.contains('.') {
                names_phase = true;
                // `Phase 1 complete (Task 1.9)` names the task that stands for the phase.
                let clause =
                    rest[..rest.floor_char_boundary(200)].split([',', ';']).next().unwrap_or_default();
                let ends = phases
                    .get(id)
                    .zip(phases.get(last.unwrap_or(id)))
                    .filter(|_| !clause.split_once('(').is_some_and(|(_, remark)| is_only_ids(remark)));
                plan.dependencies.extend(ends.map(|(from, to)| run(span, from.start..to.end.max(from.end))));
            } else if expects_id {
                plan.dependencies.push(Dependency::new(
                    task,
                    span,
                    if last.is_some() { Target::Between(first, end) } else { Target::Id(first) },
                ));
            }
            continue;
        }
        let (word, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(1));
        let is = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let skip_to = |ends: &[char]| after.split_once(ends).map_or(&after[after.len()..], |(_, rest)| rest);
        keyword = is(&["task", "tasks", "phase", "phases"]).then_some(word);
        lists_phases = is(&["phase", "phases"]) || (lists_phases && is(&[",", "and"]));
        expects_id = keyword.is_some() || is(&["(", ")", "\n", ",", ";", "and", "or", "after"]);
        rest = match word {
            "(" if !is_only_ids(after) => skip_to(&[')']),
            _ if is(&NO_DEPENDENCY) => skip_to(&[';', '\n']),
            _ => after,
        };
    }
    let is_prior = |rest: &str| {
        ["prior", "previous", "preceding", "earlier", "above"]
            .iter()
            .any(|word| strip_word(rest, word).is_some())
    };
    if !names_phase && strip_word(value, "all ").is_some_and(is_prior) {
        let own_phase = value
            .contains("this phase")
            .then(|| phases.values().find(|tasks| tasks.contains(&task)))
            .flatten();
        plan.dependencies.push(run(text.span_of(value), own_phase.cloned().unwrap_or(0..task)));
    }
}

fn is_only_ids(remark: &str) -> bool {
    let remark = remark[..remark.floor_char_boundary(200)].split(')').next().unwrap_or_default();
    inline::tokens(remark).all(|token| {
        inline::dotted_number(token).is_some()
            || crate::text::words::is_any_word(token, &["task", "tasks", "and"])
    }) && strip_word(remark, "task").is_some()
}

/// Ids in the coverage table and in a drawn graph, in lists such as `Tasks 1.2, 1.3`, and behind `None`.
pub fn other_mentions(cx: &LifecycleCx) -> Vec<Span> {
    let is_known = |id: &&str| id.contains('.') && cx.plan.graph.find(id).is_some();
    let ids = |part| {
        inline::tokens(part).flat_map(|token| token.split('-')).filter(is_known).map(|id| cx.text.span_of(id))
    };
    let lists = pattern!(
        r"(?-u:\b)[Tt]asks?[ \u{a0}][0-9][0-9a-z.]*((, | and |, and |[–-])[0-9]+[a-z]?\.[0-9a-z.]+)*"
    );
    let mut found: Vec<Span> = lists.find_iter(cx.text).flat_map(|list| ids(list.as_str())).collect();
    let coverage = cx.data.coverage.unwrap_or_default();
    for row in cx.doc.outline().within(coverage).iter().filter(|node| node.kind == Kind::TableRow) {
        found.extend(inline::cells(&cx.text[row.body()]).nth(1).into_iter().flat_map(ids));
    }
    let graph = boxes::section(cx.doc, |words| words.contains("dependency graph"));
    found.extend(graph.into_iter().flat_map(|(_, section)| ids(&cx.text[section])));
    // `None (can run beside 1.2)` still names the task; `None (needs Python 3.1)` does not.
    let follows_a_name = |id: &Span| {
        cx.text[..id.start]
            .trim_end()
            .rsplit([' ', '('])
            .next()
            .is_some_and(|word| word.starts_with(char::is_uppercase))
    };
    let values = (0..cx.plan.tasks.len())
        .filter_map(|task| fields::find(cx, task, Field::DependsOn))
        .map(|node| node.field_value(cx.text));
    found.extend(
        values
            .filter(|value| strip_word(value, "none").is_some())
            .flat_map(ids)
            .filter(|id| !follows_a_name(id)),
    );
    found
}
