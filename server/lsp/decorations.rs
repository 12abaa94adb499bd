//! Hover, inlay hints, code lenses, semantic tokens and the status bar.

use serde_json::{Value, json};
use tower_lsp::lsp_types as lsp;

use super::commands;
use super::session::Request;
use crate::analysis::decorate::{self, Colour};
use crate::analysis::{hover, status};
use crate::model::{Source, State};

/// The first five are in the order of [`State`].
pub const TOKEN_TYPES: [&str; 7] =
    ["planOpen", "planActive", "planDone", "planBlocked", "planSkipped", "planTag", "planClaim"];

pub fn hover(request: &Request, offset: usize) -> Option<lsp::Hover> {
    let hover = hover::at(&request.cx, offset, || request.summary().clone())?;
    let (kind, value) = if request.convert.features.markdown {
        (lsp::MarkupKind::Markdown, hover.markdown())
    } else {
        (lsp::MarkupKind::PlainText, hover.plain())
    };
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(lsp::MarkupContent { kind, value }),
        range: Some(request.range(hover.span)),
    })
}

pub fn hints(request: &Request, range: lsp::Range) -> Vec<lsp::InlayHint> {
    let hint = |decorate::Hint { offset, text, precedes_text: leads }| lsp::InlayHint {
        position: request.convert.position(request.doc(), offset),
        label: text.into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(!leads),
        padding_right: Some(leads),
        data: None,
    };
    decorate::hints(&request.cx, request.convert.span(request.doc(), range)).into_iter().map(hint).collect()
}

pub fn lenses(request: &Request) -> Vec<lsp::CodeLens> {
    let uri = json!(request.convert.uri(&request.cx.viewed.path));
    let lens = |decorate::Lens { span, title }| {
        let command = Some(lsp::Command::new(title, commands::SHOW_STATUS.into(), Some(vec![uri.clone()])));
        lsp::CodeLens { range: request.range(span), command, data: None }
    };
    decorate::lenses(&request.cx, request.summary()).into_iter().map(lens).collect()
}

pub fn tokens(request: &Request) -> lsp::SemanticTokens {
    let mut last = lsp::Position::default();
    let token = |decorate::Token { span, colour }| {
        let lsp::Range { start, end } = request.range(span);
        let previous = std::mem::replace(&mut last, start);
        lsp::SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - if start.line == previous.line { previous.character } else { 0 },
            length: end.character.saturating_sub(start.character),
            token_type: match colour {
                Colour::State(state) => state as u32,
                Colour::Tag => State::Unknown as u32,
                Colour::Claim => State::Unknown as u32 + 1,
            },
            token_modifiers_bitset: 0,
        }
    };
    lsp::SemanticTokens {
        result_id: None,
        data: decorate::colours(&request.cx).into_iter().map(token).collect(),
    }
}

/// The answer to `planls/status`.
pub fn status(request: &Request) -> Value {
    let (cx, summary) = (&request.cx, request.summary());
    let main = Source { path: cx.place.main.clone(), doc: cx.doc.clone() };
    let next_task =
        cx.plan.in_state(State::Active).next().or_else(|| cx.behaviour.startable(cx).first().copied());
    let (done, total) = summary.counts.progress();
    json!({
        "dialect": summary.dialect, "stage": summary.status.stage, "next": summary.status.next, "reason": summary.status.reason,
        "done": done, "total": total, "headline": status::headline(summary),
        "nextTask": next_task.map(|task| request.convert.location(&main, cx.task(task).name_span())),
    })
}
