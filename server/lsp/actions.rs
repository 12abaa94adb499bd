//! Code actions.
//!
//! An agent may write the file while the menu is open, and VS Code applies an edit whatever its version.
//! So each action says where it came from, and is worked out again when it is chosen.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::lsp_types::{self as lsp, CodeActionKind as Kind};

use super::session::Request;
use super::{claims, commands};
use crate::analysis::actions::{self, Anchor, Choice, Offer};
use crate::analysis::{archive, fix};
use crate::model::{ActionId, Cause, Cx, FileEdits, Subject, Upkeep, UpkeepStep, VerbKind};
use crate::text::{Edit, Span, diff};

pub const KINDS: [Kind; 3] = [Kind::QUICKFIX, Kind::REFACTOR_REWRITE, Kind::SOURCE_FIX_ALL];

const FIX_ALL: &str = "fix-all";

/// An action's `data`. A client's commands pick by id and argument.
#[derive(Default, Serialize)]
struct ActionData {
    id: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    argument: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
}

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
    let mut menu = Menu { request, only, defers_edits, cursor: None, actions: Vec::new() };

    for offer in actions::at(cx, request.findings, selection) {
        menu.add_offer(offer, selection);
    }
    menu.add_leaving_out();
    for upkeep in cx.behaviour.upkeep(cx, request.findings, selection.start) {
        menu.add_upkeep(upkeep);
    }
    if let Some(upkeep) = archive::offer(cx) {
        menu.add_upkeep(upkeep);
    }
    // A task's own menu is long enough without it.
    let has_safe_fix = menu.actions.iter().any(|action| action.is_preferred.is_some());
    if only.is_some() || has_safe_fix || !is_within_task(cx, selection) {
        menu.add_fix_all();
    }

    if request.convert.features.action_literals {
        menu.actions.into_iter().map(Into::into).collect()
    } else {
        menu.actions.into_iter().map(|action| as_command(action).into()).collect()
    }
}

/// The offers for an editor's command, which applies one at once.
pub fn with_edits(request: &Request, offers: Vec<Offer>, selection: Span) -> Vec<lsp::CodeAction> {
    let mut menu = Menu { request, only: None, defers_edits: false, cursor: None, actions: Vec::new() };
    for offer in offers {
        menu.add_offer(offer, selection);
    }
    menu.actions
}

/// The edit of a chosen action, for the text as it is now.
pub fn present_edit(request: &Request, origin: &Origin) -> Option<lsp::WorkspaceEdit> {
    let cx = &request.cx;
    let Some(choice) = &origin.choice else {
        return Some(workspace_edit(request, all_fixes(cx), &[]));
    };
    let is_same_text = origin.version == request.convert.version(&cx.viewed.path);
    let mut offer = actions::find_again(cx, request.findings, choice, is_same_text)?;
    offer.complete(cx).ok()?;
    Some(workspace_edit(request, offer.decision.edits, &offer.decision.companions))
}

/// `edits` are for the file that was asked about.
fn workspace_edit(request: &Request, edits: Vec<Edit>, companions: &[FileEdits]) -> lsp::WorkspaceEdit {
    let mut files = vec![(request.cx.viewed, edits)];
    for file in companions {
        files.push((&file.source, file.edits.clone()));
    }
    request.convert.workspace_edit(files)
}

struct Menu<'a> {
    request: &'a Request<'a>,
    only: Option<&'a [Kind]>,
    defers_edits: bool,
    /// The anchor is made only once it is needed, since that looks at every task.
    cursor: Option<Anchor>,
    actions: Vec<lsp::CodeAction>,
}

impl Menu<'_> {
    fn add_offer(&mut self, mut offer: Offer, selection: Span) {
        let request = self.request;
        let cx = &request.cx;
        let finding = offer.fixes.map(|position| &request.findings[position]);
        let is_quick_fix = finding.is_some()
            || matches!(offer.action.id, ActionId::Verb(VerbKind::Done) | ActionId::MergeDisk);
        let kind = if is_quick_fix { Kind::QUICKFIX } else { Kind::REFACTOR_REWRITE };
        if !self.wants(&kind) {
            return;
        }
        let anchor = match finding {
            Some(finding) => Anchor::at(cx, finding.span.start),
            None => self.cursor.get_or_insert_with(|| Anchor::at(cx, selection.start)).clone(),
        };
        let rule = finding.map(|finding| finding.rule.name.to_owned());
        let choice = Choice { signature: offer.signature(cx), rule, anchor, length: selection.len() };
        let command = claims::record_command(&self.uri(), &offer);
        let has_edits = offer.has_edits();
        let mut edit = None;
        if has_edits && !self.defers_edits {
            if offer.complete(cx).is_err() {
                return;
            }
            edit = Some(workspace_edit(
                request,
                std::mem::take(&mut offer.decision.edits),
                &offer.decision.companions,
            ));
        }
        let title = offer.title();
        let Offer { action, decision, is_safe, .. } = offer;
        let origin = if has_edits { Some(self.origin(&action.title, Some(choice))) } else { None };
        let data = ActionData {
            id: action.id.name(),
            argument: action.argument,
            caution: decision.caution,
            question: decision.question,
            origin,
        };
        self.actions.push(lsp::CodeAction {
            diagnostics: finding.map(|finding| vec![request.convert.diagnostic(cx, finding)]),
            is_preferred: if is_safe { Some(true) } else { None },
            edit,
            command,
            ..new_action(title, kind, data)
        });
    }

    fn add_upkeep(&mut self, upkeep: Upkeep) {
        let command = match upkeep.step {
            UpkeepStep::Archive => commands::ARCHIVE,
            UpkeepStep::Tidy => commands::TIDY,
            UpkeepStep::Sync => commands::SYNC,
        };
        let kind = if upkeep.fixes_finding { Kind::QUICKFIX } else { Kind::REFACTOR_REWRITE };
        if !self.wants(&kind) {
            return;
        }
        let arguments = vec![self.uri().as_str().into()];
        let data = ActionData { id: upkeep.step.name(), ..Default::default() };
        self.actions.push(lsp::CodeAction {
            command: Some(lsp::Command::new(upkeep.title.into(), command.into(), Some(arguments))),
            ..new_action(upkeep.title.into(), kind, data)
        });
    }

    fn add_leaving_out(&mut self) {
        let is_overwritten =
            self.request.cx.incoming.is_some_and(|incoming| incoming.cause == Cause::Overwritten);
        if is_overwritten && self.wants(&Kind::QUICKFIX) {
            let title = "Leave the overwritten work out";
            let arguments = vec![self.uri().as_str().into()];
            self.actions.push(lsp::CodeAction {
                command: Some(lsp::Command::new(title.into(), commands::LEAVE_OUT.into(), Some(arguments))),
                ..new_action(
                    title.into(),
                    Kind::QUICKFIX,
                    ActionData { id: "leave-out", ..Default::default() },
                )
            });
        }
    }

    fn add_fix_all(&mut self) {
        let Request { cx, findings, .. } = self.request;
        if !self.wants(&Kind::SOURCE_FIX_ALL) || findings.iter().all(|finding| finding.safe_fix.is_none()) {
            return;
        }
        // A menu is asked for at every move of the cursor, so it gets the fixes that are already known.
        let edits = || if self.only.is_none() { fix::safe_edits(findings).0 } else { all_fixes(cx) };
        let edit = if self.defers_edits { None } else { Some(workspace_edit(self.request, edits(), &[])) };
        let title = "Apply all safe fixes";
        let data = ActionData { id: FIX_ALL, origin: Some(self.origin(title, None)), ..Default::default() };
        self.actions.push(lsp::CodeAction { edit, ..new_action(title.into(), Kind::SOURCE_FIX_ALL, data) });
    }

    fn wants(&self, kind: &Kind) -> bool {
        self.only.is_none_or(|only| only.iter().any(|wanted| includes(wanted, kind)))
    }

    fn origin(&self, title: &str, choice: Option<Choice>) -> Origin {
        let version = self.request.convert.version(&self.request.cx.viewed.path);
        Origin { uri: self.uri(), title: title.to_owned(), version, choice }
    }

    fn uri(&self) -> lsp::Url {
        self.request.convert.uri(&self.request.cx.viewed.path)
    }
}

fn new_action(title: String, kind: Kind, data: ActionData) -> lsp::CodeAction {
    lsp::CodeAction { title, kind: Some(kind), data: serde_json::to_value(data).ok(), ..Default::default() }
}

/// Kinds form a tree: `source` includes `source.fixAll`, and the empty kind includes all.
fn includes(wanted: &Kind, kind: &Kind) -> bool {
    match kind.as_str().strip_prefix(wanted.as_str()) {
        Some(rest) => wanted.as_str().is_empty() || rest.is_empty() || rest.starts_with('.'),
        None => false,
    }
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
    let record = match action.command {
        Some(command) if Origin::in_data(&data).is_none() => return command,
        Some(command) => command.arguments.unwrap_or_default(),
        None => Vec::new(),
    };
    lsp::Command::new(action.title, commands::APPLY_EDIT.into(), Some([vec![data], record].concat()))
}
