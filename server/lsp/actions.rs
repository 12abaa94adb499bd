//! Code actions and completion.

use serde_json::json;
use tower_lsp::lsp_types::{self as lsp, CodeActionKind as Kind, CompletionItemKind};

use super::commands;
use super::session::Request;
use crate::analysis::{Subject, actions, complete, fix};
use crate::model::{ActionId, VerbKind, WordKind};
use crate::text::words::pattern;
use crate::text::{Edit, Span, line_ending};

/// What a client's commands pick an action by.
#[derive(serde::Serialize)]
struct ActionData {
    id: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    argument: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caution: Option<String>,
}

pub fn code_actions(request: &Request, params: &lsp::CodeActionParams) -> lsp::CodeActionResponse {
    let (cx, only) = (&request.cx, params.context.only.as_deref());
    let is_wanted = |kind: &Kind| {
        only.is_none_or(|only| {
            only.iter().any(|wanted| {
                format!("{}.", kind.as_str()).starts_with(&format!("{}.", wanted.as_str()))
                    || wanted.as_str().is_empty()
            })
        })
    };
    let action = |title: String, kind: Kind, edits: Vec<Edit>| lsp::CodeAction {
        title,
        kind: Some(kind),
        edit: Some(request.convert.workspace_edit([(cx.viewed, edits)])),
        ..Default::default()
    };
    let selection = request.convert.span(request.doc(), params.range);
    let offers = actions::at(cx, request.findings, selection).into_iter().map(|offer| {
        let kind = if offer.fixes.is_some() || offer.action.id == ActionId::Verb(VerbKind::Done) {
            Kind::QUICKFIX
        } else {
            Kind::REFACTOR_REWRITE
        };
        let diagnostics =
            offer.fixes.map(|finding| vec![request.convert.diagnostic(cx, &request.findings[finding])]);
        lsp::CodeAction {
            diagnostics,
            data: serde_json::to_value(ActionData {
                id: offer.action.id.name(),
                argument: offer.action.argument,
                caution: offer.caution,
            })
            .ok(),
            is_preferred: offer.is_safe.then_some(true),
            ..action(offer.action.title, kind, offer.action.edits)
        }
    });
    let mut all: Vec<lsp::CodeAction> = offers
        .chain(pipeline_actions(request, selection))
        .filter(|action| action.kind.as_ref().is_some_and(is_wanted))
        .collect();
    // A task's own menu is long enough without it.
    let is_apt = only.is_some()
        || all.iter().any(|action| action.is_preferred.is_some())
        || cx
            .plan
            .task_at(selection.start, cx.text)
            .is_none_or(|task| selection.end > cx.task(task).span.end);
    if is_apt
        && is_wanted(&Kind::SOURCE_FIX_ALL)
        && request.findings.iter().any(|finding| finding.safe_fix.is_some())
    {
        // A menu is asked for at every move of the cursor, so it gets the fixes that are already known.
        let edits = if only.is_none() {
            fix::safe_edits(request.findings).0
        } else {
            let (fixed, _) =
                fix::fix_all(&Subject::new(cx.place.clone(), cx.viewed.clone(), cx.facts.files), cx.facts);
            fix::difference(cx.text, fixed.viewed.doc.as_str())
        };
        all.push(action("Apply all safe fixes".into(), Kind::SOURCE_FIX_ALL, edits));
    }
    let for_client = |action: lsp::CodeAction| match action.command {
        _ if request.convert.features.action_literals => action.into(),
        Some(command) => command.into(),
        None => lsp::Command::new(action.title, commands::APPLY_EDIT.into(), Some(vec![json!(action.edit)]))
            .into(),
    };
    all.into_iter().map(for_client).collect()
}

/// The whole-file commands stand on a tracker's headings, and Archive on its finding too.
fn pipeline_actions(request: &Request, selection: Span) -> Vec<lsp::CodeAction> {
    let cx = &request.cx;
    let line = crate::text::line_at(cx.viewed.doc.as_str(), selection.start).whole();
    let on_heading = cx.plan.groups.binary_search_by_key(&line.start, |group| group.span.start).is_ok();
    let archive_due = request.findings.iter().find(|finding| finding.rule.name == "archive-due");
    let offers = [
        (
            commands::ARCHIVE,
            "Archive old entries",
            archive_due.is_some_and(|finding| on_heading || line.contains(finding.span.start)),
        ),
        (commands::TIDY, "Tidy the tracker", on_heading),
        (
            commands::SYNC,
            "Sync with GitHub",
            on_heading
                && cx.plan.tasks.iter().any(|task| task.holds_open() && cx.text[task.title].contains('#')),
        ),
    ];
    let action = |(command, title, _): (&str, &str, bool)| lsp::CodeAction {
        title: title.into(),
        kind: Some(if command == commands::ARCHIVE { Kind::QUICKFIX } else { Kind::REFACTOR_REWRITE }),
        command: Some(lsp::Command::new(
            title.into(),
            command.into(),
            Some(vec![json!(request.convert.uri(&cx.viewed.path))]),
        )),
        ..Default::default()
    };
    offers
        .into_iter()
        .filter(|(.., applies)| {
            *applies && cx.place.dialect.supports(VerbKind::Tidy) && cx.plan.conflicts.is_empty()
        })
        .map(action)
        .collect()
}

pub fn completion(request: &Request, offset: usize) -> Option<lsp::CompletionResponse> {
    let completions = complete::at(&request.cx, offset);
    let item = |(position, completion): (usize, &complete::Completion)| {
        let is_skeleton = completion.kind == WordKind::Snippet;
        let is_snippet = is_skeleton && request.convert.features.snippets;
        let text = if is_skeleton && !is_snippet {
            pattern!(r"\$\{[0-9]:([^}]*)\}|\$[0-9]").replace_all(&completion.text, "$1")
        } else {
            completion.text.as_str().into()
        };
        // Editors filter by what has been typed of the replaced text, bullet and stars included.
        let typed = &request.cx.text[completion.span.start..offset];
        let lead = &typed[..typed.len() - typed.trim_start_matches(['-', '*', '`', ' ']).len()];
        lsp::CompletionItem {
            label: completion.label.clone(),
            kind: Some(match completion.kind {
                WordKind::Snippet => CompletionItemKind::SNIPPET,
                WordKind::Field => CompletionItemKind::FIELD,
                WordKind::IdField | WordKind::LabelField => CompletionItemKind::REFERENCE,
                WordKind::Marker | WordKind::Tag | WordKind::Value(_) => CompletionItemKind::ENUM_MEMBER,
            }),
            detail: Some(completion.detail.clone()).filter(|detail| !detail.is_empty()),
            sort_text: Some(format!("{position:04}")),
            filter_text: Some(format!("{lead}{}", completion.label)),
            insert_text_format: is_snippet.then_some(lsp::InsertTextFormat::SNIPPET),
            text_edit: Some(
                lsp::TextEdit::new(
                    request.range(completion.span),
                    text.replace('\n', line_ending(request.cx.text)),
                )
                .into(),
            ),
            ..Default::default()
        }
    };
    let list = lsp::CompletionList {
        is_incomplete: completions.len() >= complete::MOST,
        items: completions.iter().enumerate().map(item).collect(),
    };
    (!list.items.is_empty()).then(|| list.into())
}
