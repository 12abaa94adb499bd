//! The entries of the action menu, and their order.
//!
//! Neovim keeps the server's order. VS Code and Helix put quick fixes first, and among them those with a
//! diagnostic and then the preferred ones. The order here is one that such sorting leaves as it is at the top.

use serde::Serialize;
use serde_json::Value;
use tower_lsp::lsp_types::{self as lsp, CodeActionKind as Kind};

use super::{Origin, all_fixes, complete, workspace_edit};
use crate::analysis::actions::{self, Anchor, Choice, Distance, Offer};
use crate::analysis::fix;
use crate::lsp::session::Request;
use crate::lsp::{after_edit, commands};
use crate::model::{ActionId, Cause, Finding, Severity, Upkeep, UpkeepStep, VerbKind};
use crate::text::Span;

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

/// What an entry does for its finding, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Help {
    SafeFix,
    Other,
    Explanation,
}

struct Entry<'a> {
    action: lsp::CodeAction,
    finding: Option<&'a Finding>,
    help: Help,
}

pub struct Menu<'a> {
    request: &'a Request<'a>,
    selection: Span,
    only: Option<&'a [Kind]>,
    defers_edits: bool,
    /// The anchor is made only once it is needed, since that looks at every task.
    cursor: Option<Anchor>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Menu<'a> {
    pub fn new(request: &'a Request, selection: Span, only: Option<&'a [Kind]>, defers_edits: bool) -> Self {
        Self { request, selection, only, defers_edits, cursor: None, entries: Vec::new() }
    }

    pub fn add_offer(&mut self, mut offer: Offer) {
        let (request, selection) = (self.request, self.selection);
        let cx = &request.cx;
        let finding = offer.fixes.map(|position| &request.findings[position]);
        let id = offer.action.id;
        let is_quick_fix =
            finding.is_some() || matches!(id, ActionId::Verb(VerbKind::Done) | ActionId::MergeDisk);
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
        let has_edits = offer.has_edits();
        let (edit, command) = if has_edits && !self.defers_edits {
            let Ok(resolved) = complete(request, &mut offer) else { return };
            (Some(resolved.edit), resolved.command)
        } else {
            (None, after_edit::command(request, &offer, request.convert.features.keeps_menu_command))
        };
        let title = offer.title();
        let Offer { action, decision, is_safe, .. } = offer;
        let data = ActionData {
            id: id.name(),
            argument: action.argument,
            caution: decision.caution,
            question: decision.question,
            origin: if has_edits { Some(self.origin(&action.title, Some(choice))) } else { None },
        };
        let action = lsp::CodeAction { edit, command, ..new_action(title, kind, data) };
        self.entries.push(Entry { action, finding, help: if is_safe { Help::SafeFix } else { Help::Other } });
        if id == ActionId::MergeDisk
            && cx.incoming.is_some_and(|incoming| incoming.cause == Cause::Overwritten)
        {
            let action =
                self.running(commands::LEAVE_OUT, "leave-out", "Leave the overwritten work out", None);
            self.entries.push(Entry { action, finding, help: Help::Other });
        }
    }

    pub fn add_upkeep(&mut self, upkeep: Upkeep) {
        let command = match upkeep.step {
            UpkeepStep::Archive => commands::ARCHIVE,
            UpkeepStep::Tidy => commands::TIDY,
            UpkeepStep::Sync => commands::SYNC,
        };
        let finding = upkeep.fixes.map(|position| &self.request.findings[position]);
        let kind = if finding.is_some() { Kind::QUICKFIX } else { Kind::REFACTOR_REWRITE };
        if self.wants(&kind) {
            let action = self.running(command, upkeep.step.name(), upkeep.title, None);
            let action = lsp::CodeAction { kind: Some(kind), ..action };
            self.entries.push(Entry { action, finding, help: Help::Other });
        }
    }

    /// An editor preselects the first entry. For a finding without a fix, that must be one that changes nothing.
    pub fn add_explanations(&mut self) {
        let Request { cx, findings, .. } = self.request;
        if !self.wants(&Kind::QUICKFIX) {
            return;
        }
        for position in actions::findings_near(cx, findings, self.selection) {
            let finding = &findings[position];
            let distance = self.distance(finding);
            let is_alike = |other: &Finding| other.rule.is(finding.rule) && self.distance(other) <= distance;
            if distance == Distance::Further
                || self.entries.iter().any(|entry| entry.finding.is_some_and(is_alike))
            {
                continue;
            }
            let level = if finding.severity == Severity::Info { "note" } else { finding.severity.name() };
            let title = format!("Explain this {level} ({})", finding.rule.name);
            let action = self.running(commands::EXPLAIN, "explain", &title, Some(finding.rule.name));
            self.entries.push(Entry { action, finding: Some(finding), help: Help::Explanation });
        }
    }

    pub fn has_safe_fix(&self) -> bool {
        self.entries.iter().any(|entry| entry.help == Help::SafeFix)
    }

    pub fn add_fix_all(&mut self) {
        let Request { cx, findings, .. } = self.request;
        if !self.wants(&Kind::SOURCE_FIX_ALL) || findings.iter().all(|finding| finding.safe_fix.is_none()) {
            return;
        }
        // A menu is asked for at every move of the cursor, so it gets the fixes that are already known.
        let edits = || if self.only.is_none() { fix::safe_edits(findings).0 } else { all_fixes(cx) };
        let edit = if self.defers_edits { None } else { Some(workspace_edit(self.request, edits(), &[])) };
        let title = "Apply all safe fixes";
        let data = ActionData { id: "fix-all", origin: Some(self.origin(title, None)), ..Default::default() };
        let action = lsp::CodeAction { edit, ..new_action(title.into(), Kind::SOURCE_FIX_ALL, data) };
        self.entries.push(Entry { action, finding: None, help: Help::Other });
    }

    /// The answers to the nearest finding first, and the edits that answer none last.
    pub fn in_order(mut self) -> Vec<lsp::CodeAction> {
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_by_key(|entry| {
            (entry.finding.is_none(), entry.finding.map(|it| self.distance(it)), entry.help)
        });
        // A preferred fix further down would overtake those above it.
        let preferred = entries.iter().take_while(|entry| entry.help == Help::SafeFix).count();
        let mut actions = Vec::new();
        for Entry { action, finding, .. } in entries {
            actions.push(lsp::CodeAction {
                diagnostics: finding
                    .map(|finding| vec![self.request.convert.diagnostic(&self.request.cx, finding)]),
                is_preferred: if actions.len() < preferred { Some(true) } else { None },
                ..action
            });
        }
        actions
    }

    fn distance(&self, finding: &Finding) -> Distance {
        Distance::of(&self.request.cx, finding, self.selection)
    }

    /// A quick fix that only runs a command of the server on this document.
    fn running(
        &self,
        command: &str,
        id: &'static str,
        title: &str,
        argument: Option<&str>,
    ) -> lsp::CodeAction {
        let uri = self.request.uri();
        let arguments = [uri.as_str()].into_iter().chain(argument).map(Value::from).collect();
        let data = ActionData { id, argument: argument.map(str::to_owned), ..Default::default() };
        lsp::CodeAction {
            command: Some(lsp::Command::new(title.into(), command.into(), Some(arguments))),
            ..new_action(title.into(), Kind::QUICKFIX, data)
        }
    }

    fn wants(&self, kind: &Kind) -> bool {
        self.only.is_none_or(|only| only.iter().any(|wanted| includes(wanted, kind)))
    }

    fn origin(&self, title: &str, choice: Option<Choice>) -> Origin {
        let version = self.request.convert.version(&self.request.cx.viewed.path);
        Origin { uri: self.request.uri(), title: title.to_owned(), version, choice }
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
