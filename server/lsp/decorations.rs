//! Inlay hints, code lenses, semantic tokens and the status bar.

use serde::Serialize;
use tower_lsp::lsp_types as lsp;

use super::commands;
use super::session::Request;
use crate::analysis::decorate::{self, Colour};
use crate::analysis::{hints, status};
use crate::model::{State, VerbKind};

/// The editor carries this command out itself, with the plan's URI and the task's handle.
const VERIFY_IN_TERMINAL: &str = "planls.verifyInTerminal";

/// A token names its type by its position here.
const TOKEN_TYPES: [(Colour, &str); 7] = [
    (Colour::State(State::Open), "planOpen"),
    (Colour::State(State::Active), "planActive"),
    (Colour::State(State::Done), "planDone"),
    (Colour::State(State::Blocked), "planBlocked"),
    (Colour::State(State::Skipped), "planSkipped"),
    (Colour::Tag, "planTag"),
    (Colour::Claim, "planClaim"),
];

pub fn hints(request: &Request, range: lsp::Range) -> Vec<lsp::InlayHint> {
    let visible = request.convert.span(request.doc(), range);
    let mut hints = Vec::new();
    for hint in hints::within(&request.cx, visible) {
        hints.push(lsp::InlayHint {
            position: request.convert.position(request.doc(), hint.offset),
            label: hint.text().to_owned().into(),
            kind: None,
            text_edits: None,
            tooltip: hint.longer_text().map(|text| text.to_owned().into()),
            padding_left: Some(!hint.precedes_text),
            padding_right: Some(hint.precedes_text),
            data: None,
        });
    }
    hints
}

pub fn lenses(request: &Request) -> Vec<lsp::CodeLens> {
    let uri = request.uri();
    let mut lenses = Vec::new();
    for lens in decorate::lenses(&request.cx, request.summary()) {
        let arguments = vec![uri.as_str().into()];
        let command = lsp::Command::new(lens.title, commands::SHOW_STATUS.into(), Some(arguments));
        lenses.push(lsp::CodeLens { range: request.range(lens.span), command: Some(command), data: None });
    }
    if request.convert.features.verifies_in_terminal {
        for (span, handle) in decorate::tasks_to_verify(&request.cx) {
            let arguments = vec![uri.as_str().into(), handle.to_string().into()];
            let command = lsp::Command::new("Run checks".into(), VERIFY_IN_TERMINAL.into(), Some(arguments));
            lenses.push(lsp::CodeLens { range: request.range(span), command: Some(command), data: None });
        }
    }
    lenses
}

pub fn legend() -> lsp::SemanticTokensLegend {
    let token_types = TOKEN_TYPES.iter().map(|(_, name)| lsp::SemanticTokenType::new(name)).collect();
    lsp::SemanticTokensLegend { token_types, token_modifiers: Vec::new() }
}

/// Each token's position is given relative to the one before.
pub fn tokens(request: &Request) -> lsp::SemanticTokens {
    let mut data = Vec::new();
    let mut previous = lsp::Position::default();
    for token in decorate::colours(&request.cx) {
        let Some(token_type) = TOKEN_TYPES.iter().position(|(colour, _)| *colour == token.colour) else {
            continue;
        };
        let lsp::Range { start, end } = request.range(token.span);
        let previous_column = if start.line == previous.line { previous.character } else { 0 };
        data.push(lsp::SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - previous_column,
            length: end.character.saturating_sub(start.character),
            token_type: token_type as u32,
            token_modifiers_bitset: 0,
        });
        previous = start;
    }
    lsp::SemanticTokens { result_id: None, data }
}

/// The answer to `planls/status`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StatusAnswer {
    dialect: &'static str,
    stage: String,
    next: Option<String>,
    reason: String,
    done: usize,
    total: usize,
    headline: String,
    next_task: Option<lsp::Location>,
    /// Whether it takes `planls.tidy` and `planls.sync`, and `planls.archive` for its old entries.
    can_tidy: bool,
    /// Whether `planls.archive` moves the whole plan, once it is finished.
    can_archive: bool,
}

pub fn status(request: &Request) -> StatusAnswer {
    let summary = request.summary();
    let (done, total) = summary.counts.progress();
    StatusAnswer {
        dialect: summary.dialect,
        stage: summary.status.stage.to_string(),
        next: summary.status.next.as_deref().map(str::to_owned),
        reason: summary.status.reason.clone(),
        done,
        total,
        headline: status::headline(summary),
        next_task: next_task(request),
        can_tidy: request.cx.place.dialect.supports(VerbKind::Tidy),
        can_archive: request.cx.place.dialect.layout.archive.is_some(),
    }
}

/// The task that is under way, or else the first that can start.
fn next_task(request: &Request) -> Option<lsp::Location> {
    let cx = &request.cx;
    let schedule = cx.latest().schedule();
    let mut candidates = schedule.current_task().into_iter().chain(schedule.startable().iter().copied());
    let task = candidates.find_map(|latest| cx.task_from_latest(latest))?;
    Some(request.convert.task_location(cx, task))
}
