use crate::model::{Cx, Word, WordKind};
use crate::syntax;
use crate::text::words::{excerpt, is_word, strip_word};
use crate::text::{Span, SpanOf, line_at};

/// A longer list is cut, and asked for again as the user types.
pub const MOST: usize = 500;

pub struct Completion {
    pub kind: WordKind,
    pub label: String,
    pub detail: String,
    /// What it replaces.
    pub span: Span,
    pub text: String,
}

pub fn at(cx: &Cx, offset: usize) -> Vec<Completion> {
    if !cx.views_main() || (cx.viewed.is_markdown() && cx.doc.outline().is_verbatim(offset)) {
        return Vec::new();
    }
    let line = line_at(cx.text, offset);
    let before = &cx.text[line.start.min(offset)..offset];
    let word = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || ".-_".contains(c)).len()..];
    let task = cx.plan.task_at(offset, cx.text);
    let words = cx.place.dialect.vocabulary;
    let head = before[before.floor_char_boundary(before.len().saturating_sub(2000))..].to_lowercase();
    let in_field = |kind: WordKind| {
        words.iter().filter(|word| word.kind == kind).any(|field| {
            let name = field.text.to_lowercase();
            let is_in_brackets =
                head.rsplit_once(&format!("({name} ")).is_some_and(|(_, list)| !list.contains(')'));
            is_in_brackets
                || [format!("*{name}*"), format!("{name}:")].iter().any(|opener| head.contains(opener))
        })
    };
    let in_json_list = || {
        !cx.viewed.is_markdown()
            && before.ends_with(&format!("\"{word}"))
            && task.is_some_and(|task| {
                cx.text[cx.task(task).span.start..offset]
                    .rsplit_once("\"deps\"")
                    .is_some_and(|(_, list)| list.contains('[') && !list.contains(']'))
            })
    };
    if in_field(WordKind::IdField) || in_json_list() {
        return task.map_or_else(Vec::new, |task| ids(cx, task, word));
    } else if in_field(WordKind::LabelField)
        || (task.is_some() && ["US", "FR-", "SC-"].iter().any(|kind| word.starts_with(kind)))
    {
        return labels(cx, word);
    }
    let offer = |kind: WordKind, span: Span, text: fn(&str) -> String| {
        let completion = move |&Word { kind, text: word, meaning: detail }: &Word| Completion {
            kind,
            label: word.trim_matches('`').into(),
            detail: detail.into(),
            span,
            text: text(word),
        };
        words.iter().filter(move |word| word.kind == kind).map(completion)
    };
    let content = before.trim_start();
    let body = syntax::bullet(content).map(|(_, body)| body).filter(|_| content.len() > 1);
    let mut found = Vec::new();
    if content.len() == before.len()
        && body.unwrap_or(content.trim_start_matches('-')).chars().all(char::is_alphabetic)
        && offset == line.end()
    {
        found.extend(offer(WordKind::Snippet, cx.text.span_of(content), str::to_owned).map(|skeleton| {
            Completion { label: skeleton.detail.clone(), detail: "skeleton".into(), ..skeleton }
        }));
    }
    let Some(body) = body else { return found };
    // The editor may have closed the bracket already.
    let through_bracket = |typed: &str| {
        Span::new(
            cx.text.span_of(typed).start,
            offset + usize::from(typed.contains('[') && cx.text[offset..].starts_with(']')),
        )
    };
    let is_nested = content.len() < before.len();
    if body.is_empty() || (body.starts_with('[') && !body.contains(']')) {
        let span = through_bracket(body);
        found.extend(cx.place.dialect.markers.iter().map(|marker| {
            let text = format!("[{}]", marker.sign);
            Completion {
                kind: WordKind::Marker,
                label: text.clone(),
                detail: marker.state.name().into(),
                span,
                text,
            }
        }));
        found.extend(offer(WordKind::Marker, span, str::to_owned));
    } else if let Some(open) = body.rfind('[').filter(|&open| !body[open..].contains([']', ' '])) {
        let has_tick = body[..open].ends_with('`');
        let mut span = through_bracket(&body[open - usize::from(has_tick)..]);
        span.end += usize::from(has_tick && cx.text[span.end..].starts_with('`'));
        found.extend(offer(WordKind::Tag, span, str::to_owned));
    }
    if is_nested && body.trim_start_matches('*').chars().all(|c| c.is_alphabetic() || c == ' ') {
        let closers = cx.text[offset..line.end()].bytes().take_while(|&byte| byte == b'*').count();
        found.extend(offer(
            WordKind::Field,
            Span::new(cx.text.span_of(body).start, offset + closers),
            |name| format!("**{name}**: "),
        ));
    } else if let Some((name, _)) = syntax::field(body).filter(|(_, value)| *value == word) {
        let kind = words
            .iter()
            .map(|word| word.kind)
            .find(|kind| matches!(kind, WordKind::Value(field) if is_word(name, field)));
        found.extend(kind.into_iter().flat_map(|kind| offer(kind, cx.text.span_of(word), str::to_owned)));
    }
    found
}

/// Leaves out the task itself, what it already names, and what would close a cycle.
fn ids(cx: &Cx, task: usize, typed: &str) -> Vec<Completion> {
    let mut excluded = cx.plan.graph.dependents(task, cx.plan.tasks.len(), &cx.plan.dependencies);
    let span = cx.text.span_of(typed);
    cx.plan
        .dependencies_of(task)
        .iter()
        .filter(|on| !on.span.touches(span.end))
        .filter_map(|on| on.named())
        .for_each(|named| excluded[named] = true);
    let can_be_named = |id: &str| {
        !id.is_empty()
            && (!id.starts_with('L') || !cx.viewed.is_markdown())
            && (cx.plan.tasks.len() <= MOST || strip_word(id, typed).is_some())
    };
    let others =
        (0..cx.plan.tasks.len()).filter(|&other| !excluded[other] && can_be_named(&cx.task(other).id));
    let completion = |other: usize| {
        let id = cx.task(other).id.to_string();
        Completion {
            kind: WordKind::IdField,
            label: id.clone(),
            detail: excerpt(cx.raw_title(other)),
            span,
            text: id,
        }
    };
    others.take(MOST).map(completion).collect()
}

fn labels(cx: &Cx, typed: &str) -> Vec<Completion> {
    let Some(requirements) = cx.behaviour.requirements(cx) else { return Vec::new() };
    let typed = typed.trim_start_matches('_');
    let completion = |declaration: &crate::model::Declaration| {
        let (label, body) =
            (requirements.spelling(declaration), &requirements.source.doc.as_str()[declaration.body]);
        let wording = body.trim_start_matches('*').trim_start_matches(&label).trim_start_matches(['*', ':']);
        Completion {
            kind: WordKind::LabelField,
            text: label.clone(),
            label,
            detail: excerpt(wording),
            span: cx.text.span_of(typed),
        }
    };
    let fits = |completion: &Completion| {
        requirements.declared.len() <= MOST || strip_word(&completion.label, typed).is_some()
    };
    requirements.declared.iter().map(completion).filter(fits).take(MOST).collect()
}
