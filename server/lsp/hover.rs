//! The hover. What it says of a task's checks needs git, so that part is added aside and not waited for long.

use std::time::Duration;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use super::session::Request;
use super::worker::Worker;
use crate::analysis::hover::{self, Hover};
use crate::checks::Checks;

const MOST_WAIT_FOR_GIT: Duration = Duration::from_millis(700);

pub struct Draft {
    hover: Hover,
    range: lsp::Range,
    prefers_markdown: bool,
}

pub fn draft(request: &Request, offset: usize) -> Option<Draft> {
    let hover = hover::at(&request.cx, offset, || request.summary().clone())?;
    let prefers_markdown = request.convert.features.prefers_markdown;
    Some(Draft { range: request.range(hover.span), hover, prefers_markdown })
}

pub async fn finish(worker: &Worker, draft: Draft) -> Result<lsp::Hover> {
    let Draft { mut hover, range, prefers_markdown } = draft;
    if let Some(task) = hover.checked_task.take() {
        let workspace = worker.ask(|session| session.workspace.clone()).await?;
        let states =
            worker.run_aside(move || Checks::around(&workspace, &task.plan)?.states(&task.own_checks));
        if let Ok(Ok(Ok(states))) = tokio::time::timeout(MOST_WAIT_FOR_GIT, states).await {
            hover.add_checks(&states, jiff::Timestamp::now());
        }
    }
    let contents = if prefers_markdown {
        lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: hover.markdown() }
    } else {
        lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: hover.plain() }
    };
    Ok(lsp::Hover { contents: lsp::HoverContents::Markup(contents), range: Some(range) })
}
