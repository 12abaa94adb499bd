//! A save brings what changed on disk into the buffer first, so that writing over the file loses nothing.

use tower_lsp::lsp_types as lsp;

use super::convert;
use super::session::{Request, Session};
use crate::analysis::incoming;
use crate::rules::changed_on_disk;

/// The answer to `willSaveWaitUntil`. `None` also where the merge needs a person's eye.
pub fn edits_before(session: &mut Session, uri: &lsp::Url) -> Option<Vec<lsp::TextEdit>> {
    if session.baselines.get(&convert::path(uri)?)?.needs_consent() {
        return None;
    }
    session.answer(uri, merge_edits)
}

fn merge_edits(request: &Request) -> Option<Vec<lsp::TextEdit>> {
    let is_reported = request.findings.iter().any(|finding| finding.rule.is(&changed_on_disk::RULE));
    if !is_reported || !incoming::is_harmless(request.cx.incoming?) {
        return None;
    }
    Some(request.convert.text_edits(request.doc(), incoming::action(&request.cx)?.own_edits().to_vec()))
}
