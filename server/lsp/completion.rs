//! Completion. Enter accepts an entry, so no list may open where a person is about to end the line.

use tower_lsp::lsp_types::{self as lsp, CompletionItemKind, CompletionTriggerKind};

use super::session::Request;
use crate::analysis::complete::{self, Completion};
use crate::model::WordKind;
use crate::text::line_ending;
use crate::text::words::pattern;

/// `]` opens nothing. VS Code asks again only at a letter or a trigger, and would keep its list open behind `[M]`.
pub const TRIGGERS: [&str; 5] = ["[", "]", "*", "-", "."];

pub fn list(
    request: &Request,
    offset: usize,
    context: Option<&lsp::CompletionContext>,
) -> Option<lsp::CompletionResponse> {
    let trigger = context.and_then(|context| context.trigger_character.as_deref());
    if trigger == Some(".") && complete::may_end_sentence(&request.cx, offset) {
        return None;
    }
    let mut items = Vec::new();
    for completion in complete::at(&request.cx, offset) {
        if context.is_none_or(|context| suits_trigger(&completion, context)) {
            items.push(item(request, offset, completion, items.len()));
        }
    }
    if items.is_empty() {
        return None;
    }
    // The editor then asks again at each key, and the list closes once the word is whole.
    Some(lsp::CompletionList { is_incomplete: true, items }.into())
}

/// A trigger opens only the list that it begins: `*` also closes emphasis, and `-` starts any bullet.
fn suits_trigger(completion: &Completion, context: &lsp::CompletionContext) -> bool {
    let is_reference = matches!(completion.kind, WordKind::IdField | WordKind::LabelField);
    if context.trigger_kind == CompletionTriggerKind::TRIGGER_FOR_INCOMPLETE_COMPLETIONS {
        // A list that is open for a field's name must not turn into that of its values.
        return !(is_reference && completion.span.is_empty());
    }
    match context.trigger_character.as_deref() {
        Some("[") => matches!(completion.kind, WordKind::Marker | WordKind::Tag),
        Some("*") => completion.kind == WordKind::Field,
        Some("-" | ".") => is_reference,
        Some("]") => false,
        _ => true,
    }
}

fn item(request: &Request, offset: usize, completion: Completion, rank: usize) -> lsp::CompletionItem {
    let mut text = completion.text.replace('\n', line_ending(request.cx.text));
    let mut insert_text_format = None;
    if completion.kind == WordKind::Snippet {
        if request.convert.features.snippets {
            insert_text_format = Some(lsp::InsertTextFormat::SNIPPET);
        } else {
            text = without_placeholders(&text);
        }
    }
    // Editors filter by what has been typed of the replaced text, bullet and stars included.
    let typed = &request.cx.text[completion.span.start..offset];
    let word = typed.trim_start_matches(['-', '*', '`', ' ']);
    let lead = &typed[..typed.len() - word.len()];
    lsp::CompletionItem {
        kind: Some(item_kind(completion.kind)),
        sort_text: Some(format!("{rank:04}")),
        filter_text: Some(format!("{lead}{}", completion.label)),
        insert_text_format,
        text_edit: Some(lsp::TextEdit::new(request.range(completion.span), text).into()),
        label: completion.label,
        detail: Some(completion.detail).filter(|detail| !detail.is_empty()),
        ..Default::default()
    }
}

/// `${1:Title}` becomes `Title`.
fn without_placeholders(snippet: &str) -> String {
    pattern!(r"\$\{[0-9]:([^}]*)\}|\$[0-9]").replace_all(snippet, "$1").into_owned()
}

fn item_kind(kind: WordKind) -> CompletionItemKind {
    match kind {
        WordKind::Snippet => CompletionItemKind::SNIPPET,
        WordKind::Field => CompletionItemKind::FIELD,
        WordKind::IdField | WordKind::LabelField => CompletionItemKind::REFERENCE,
        WordKind::Marker | WordKind::Tag | WordKind::Value => CompletionItemKind::ENUM_MEMBER,
    }
}
