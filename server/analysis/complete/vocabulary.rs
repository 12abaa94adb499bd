//! Completes a dialect's own words: skeletons, markers, tags, fields and their values.

use super::{Completion, Cursor};
use crate::model::{Cx, Word, WordKind};
use crate::syntax;
use crate::text::words::is_word;
use crate::text::{Span, SpanOf};

pub fn at(cx: &Cx, cursor: &Cursor) -> Vec<Completion> {
    let content = cursor.before.trim_start();
    let is_nested = content.len() < cursor.before.len();
    // What follows the bullet. A lone `-` has no room for that yet.
    let body = match syntax::bullet(content) {
        Some((_, body)) if content.len() > 1 => Some(body),
        _ => None,
    };

    let mut found = Vec::new();
    let letters = body.unwrap_or(content.strip_prefix('-').unwrap_or(content));
    if !is_nested && cursor.after.is_empty() && letters.chars().all(char::is_alphabetic) {
        found.extend(skeletons(cx, cx.text.span_of(content)));
    }
    let Some(body) = body else { return found };
    if body.is_empty() || (body.starts_with('[') && !body.contains(']')) {
        found.extend(markers(cx, through_bracket(cx, cursor, body)));
    } else {
        found.extend(tags(cx, cursor, body));
    }
    if is_nested && body.trim_start_matches('*').chars().all(|c| c.is_alphabetic() || c == ' ') {
        found.extend(fields(cx, cursor, body));
    } else {
        found.extend(values(cx, cursor, body));
    }
    found
}

fn words(cx: &Cx, kind: WordKind, span: Span) -> Vec<Completion> {
    let of_kind = cx.place.dialect.vocabulary.iter().filter(|word| word.kind == kind);
    of_kind.map(|word| completion(word, span)).collect()
}

fn completion(word: &Word, span: Span) -> Completion {
    let label = word.text.trim_matches('`').into();
    Completion { kind: word.kind, label, detail: word.meaning.into(), span, text: word.text.into() }
}

/// A skeleton is listed by what it is, since its text has many lines.
fn skeletons(cx: &Cx, span: Span) -> Vec<Completion> {
    let mut skeletons = words(cx, WordKind::Snippet, span);
    for skeleton in &mut skeletons {
        skeleton.label = std::mem::replace(&mut skeleton.detail, "template".into());
    }
    skeletons
}

fn markers(cx: &Cx, span: Span) -> Vec<Completion> {
    let mut completions = Vec::new();
    for marker in cx.place.dialect.markers {
        let text = format!("[{}]", marker.sign);
        let detail = marker.state.name().into();
        completions.push(Completion { kind: WordKind::Marker, label: text.clone(), detail, span, text });
    }
    completions.extend(words(cx, WordKind::Marker, span));
    completions
}

/// The tags, where `body` ends in an open bracket. Backticks around it are replaced too.
fn tags(cx: &Cx, cursor: &Cursor, body: &str) -> Vec<Completion> {
    let Some(open) = body.rfind('[') else { return Vec::new() };
    if body[open..].contains([']', ' ']) {
        return Vec::new();
    }
    let mut span = through_bracket(cx, cursor, &body[open..]);
    if body[..open].ends_with('`') {
        span.start -= 1;
        if cx.text[span.end..].starts_with('`') {
            span.end += 1;
        }
    }
    words(cx, WordKind::Tag, span)
}

/// The span of `typed`, with the closing bracket that the editor may have added behind the cursor.
fn through_bracket(cx: &Cx, cursor: &Cursor, typed: &str) -> Span {
    let is_closed = typed.contains('[') && cursor.after.starts_with(']');
    let end = if is_closed { cursor.offset + 1 } else { cursor.offset };
    Span::new(cx.text.span_of(typed).start, end)
}

fn fields(cx: &Cx, cursor: &Cursor, body: &str) -> Vec<Completion> {
    let closing_stars = cursor.after.bytes().take_while(|&byte| byte == b'*').count();
    let span = Span::new(cx.text.span_of(body).start, cursor.offset + closing_stars);
    let mut fields = words(cx, WordKind::Field, span);
    for field in &mut fields {
        field.text = format!("**{}**: ", field.text);
    }
    fields
}

fn values(cx: &Cx, cursor: &Cursor, body: &str) -> Vec<Completion> {
    let Some((name, value)) = syntax::field(body) else { return Vec::new() };
    let Some(field) = cx.place.dialect.vocabulary.iter().find(|word| is_word(name, word.text)) else {
        return Vec::new();
    };
    if value != cursor.word || field.values.contains(&value) {
        return Vec::new();
    }
    let span = cx.text.span_of(cursor.word);
    field.values.iter().map(|known| completion(&Word::new(WordKind::Value, known, ""), span)).collect()
}
