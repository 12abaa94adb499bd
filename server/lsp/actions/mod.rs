//! Code actions.
//!
//! An agent may write the file while the menu is open, and VS Code applies an edit whatever its version.
//! So each action says where it came from, and is worked out again when it is chosen.

mod menu;

use menu::Menu;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::lsp_types::{self as lsp, CodeActionKind as Kind};

use super::session::Request;
use super::{after_edit, commands};
use crate::analysis::actions::{self, Choice, Offer};
use crate::analysis::{archive, fix};
use crate::model::{Cx, FileEdits, Subject};
use crate::text::{Edit, Span, diff};

pub const KINDS: [Kind; 3] = [Kind::QUICKFIX, Kind::REFACTOR_REWRITE, Kind::SOURCE_FIX_ALL];

/// What it takes to work out an action's edit again.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub uri: lsp::Url,
    /// The title goes into the message that says that the action was not applied.
    pub title: String,
    version: Option<i32>,
    /// `None` for the action that fixes the whole file.
    choice: Option<Choice>,
}

impl Origin {
    /// `None` for an action that runs a command.
    pub fn in_data(data: &Value) -> Option<Self> {
        Self::deserialize(data.get("origin")?).ok()
    }
}

pub fn code_actions(request: &Request, params: &lsp::CodeActionParams) -> lsp::CodeActionResponse {
    let cx = &request.cx;
    let selection = request.convert.span(request.doc(), params.range);
    let only = params.context.only.as_deref();
    // A request without a trigger comes from a script, which may read the edit without resolving it.
    let resolves = request.convert.features.resolves_edits && params.context.trigger_kind.is_some();
    let defers_edits = resolves || !request.convert.features.action_literals;
    let mut menu = Menu::new(request, selection, only, defers_edits);

    for offer in actions::at(cx, request.findings, selection) {
        menu.add_offer(offer);
    }
    let upkeep = cx.behaviour.upkeep(cx, request.findings, selection.start);
    for upkeep in upkeep.into_iter().chain(archive::offer(cx)) {
        menu.add_upkeep(upkeep);
    }
    menu.add_explanations();
    // A task's own menu is long enough without it.
    if only.is_some() || menu.has_safe_fix() || !is_within_task(cx, selection) {
        menu.add_fix_all();
    }

    let actions = menu.in_order().into_iter();
    if request.convert.features.action_literals {
        actions.map(Into::into).collect()
    } else {
        actions.map(|action| as_command(action).into()).collect()
    }
}

/// The offers for an editor's command, which applies one at once.
pub fn with_edits(request: &Request, offers: Vec<Offer>, selection: Span) -> Vec<lsp::CodeAction> {
    let mut menu = Menu::new(request, selection, None, false);
    for offer in offers {
        menu.add_offer(offer);
    }
    menu.in_order()
}

/// What a chosen action does to the text as it is now.
pub struct Resolved {
    pub edit: lsp::WorkspaceEdit,
    pub command: Option<lsp::Command>,
}

/// `None` where the action no longer applies, and an error where it turns out to be refused.
pub fn resolve(request: &Request, origin: &Origin) -> Option<Result<Resolved, String>> {
    let cx = &request.cx;
    let Some(choice) = &origin.choice else {
        return Some(Ok(Resolved { edit: workspace_edit(request, all_fixes(cx), &[]), command: None }));
    };
    let is_same_text = origin.version == request.convert.version(&cx.viewed.path);
    let mut offer = actions::find_again(cx, request.findings, choice, is_same_text)?;
    Some(complete(request, &mut offer))
}

fn complete(request: &Request, offer: &mut Offer) -> Result<Resolved, String> {
    offer.complete(&request.cx)?;
    let command = after_edit::command(request, offer, true);
    let edit = workspace_edit(request, offer.decision.edits.clone(), &offer.decision.companions);
    Ok(Resolved { edit, command })
}

/// `edits` are for the file that was asked about.
fn workspace_edit(request: &Request, edits: Vec<Edit>, companions: &[FileEdits]) -> lsp::WorkspaceEdit {
    let mut files = vec![(request.cx.viewed, edits)];
    for file in companions {
        files.push((&file.source, file.edits.clone()));
    }
    request.convert.workspace_edit(files)
}

fn is_within_task(cx: &Cx, selection: Span) -> bool {
    cx.plan.task_at(selection.start, cx.text).is_some_and(|task| selection.end <= cx.task(task).span.end)
}

/// The safe fixes, with those that they uncover.
fn all_fixes(cx: &Cx) -> Vec<Edit> {
    let subject = Subject::new(cx.place.clone(), cx.viewed.clone(), cx.facts.files);
    let (fixed, _) = fix::fix_all(&subject, cx.facts);
    diff::difference(cx.viewed.doc.as_str(), fixed.viewed.doc.as_str())
}

/// A client that knows no action literals gets each action as a command.
fn as_command(action: lsp::CodeAction) -> lsp::Command {
    let data = action.data.unwrap_or_default();
    match action.command {
        Some(command) if Origin::in_data(&data).is_none() => command,
        _ => lsp::Command::new(action.title, commands::APPLY_EDIT.into(), Some(vec![data])),
    }
}
