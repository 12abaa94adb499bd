//! What the client can do, and what the server offers.

use serde_json::Value;
use tower_lsp::lsp_types::{self as lsp, OneOf};

use super::{actions, commands, completion, decorations};
use crate::text::Encoding;

const ENCODINGS: [Encoding; 3] = [Encoding::Utf8, Encoding::Utf16, Encoding::Chars];

/// Those of the client's capabilities that change an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientFeatures {
    pub encoding: Encoding,
    pub prefers_markdown: bool,
    pub snippets: bool,
    pub action_literals: bool,
    /// The client asks for an action's edit once the action is chosen.
    pub resolves_edits: bool,
    pub versioned_edits: bool,
    pub nested_symbols: bool,
    pub progress: bool,
    pub configuration: bool,
    pub refreshes_lenses: bool,
    pub refreshes_hints: bool,
    pub refreshes_colours: bool,
    pub verifies_in_terminal: bool,
    pub moves_cursor: bool,
    /// The client runs the command that an action had in the menu, and not that of the resolved action.
    pub keeps_menu_command: bool,
    /// The client shows the error of a request with the protocol's words around it, or not at all.
    pub garbles_errors: bool,
}

impl ClientFeatures {
    pub fn of(params: &lsp::InitializeParams) -> Self {
        let client = Declared(serde_json::to_value(&params.capabilities).unwrap_or_default());
        // Helix has no plugin that could make up for anything, and it moves its cursor without declaring so.
        let is_helix = params.client_info.as_ref().is_some_and(|info| info.name == "helix");
        let encodings = client.list("/general/positionEncodings");
        let hover_formats = client.list("/textDocument/hover/contentFormat");
        let resolved = client.list("/textDocument/codeAction/resolveSupport/properties");
        Self {
            encoding: encodings.into_iter().find_map(encoding_named).unwrap_or_default(),
            prefers_markdown: hover_formats.first() == Some(&"markdown"),
            snippets: client.has("/textDocument/completion/completionItem/snippetSupport"),
            action_literals: client.has("/textDocument/codeAction/codeActionLiteralSupport"),
            resolves_edits: resolved.contains(&"edit") && client.has("/textDocument/codeAction/dataSupport"),
            versioned_edits: client.has("/workspace/workspaceEdit/documentChanges"),
            nested_symbols: client.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            progress: client.has("/window/workDoneProgress"),
            configuration: client.has("/workspace/configuration"),
            refreshes_lenses: client.has("/workspace/codeLens/refreshSupport"),
            refreshes_hints: client.has("/workspace/inlayHint/refreshSupport"),
            refreshes_colours: client.has("/workspace/semanticTokens/refreshSupport"),
            verifies_in_terminal: client.has("/experimental/planlsVerifyInTerminal"),
            moves_cursor: is_helix || client.has("/window/showDocument/support"),
            keeps_menu_command: is_helix,
            garbles_errors: is_helix,
        }
    }

    /// Diagnostics are only pushed: Neovim would show pulled ones on top.
    pub fn offer(&self) -> lsp::ServerCapabilities {
        lsp::ServerCapabilities {
            position_encoding: Some(encoding_kind(self.encoding)),
            text_document_sync: Some(sync_options().into()),
            hover_provider: Some(true.into()),
            code_action_provider: Some(self.action_options()),
            completion_provider: Some(lsp::CompletionOptions {
                trigger_characters: Some(completion::TRIGGERS.map(String::from).into()),
                ..Default::default()
            }),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(lsp::RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            document_link_provider: Some(lsp::DocumentLinkOptions {
                resolve_provider: None,
                work_done_progress_options: Default::default(),
            }),
            document_symbol_provider: Some(OneOf::Right(lsp::DocumentSymbolOptions {
                label: Some("planls".into()),
                work_done_progress_options: Default::default(),
            })),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            inlay_hint_provider: Some(OneOf::Left(true)),
            code_lens_provider: Some(lsp::CodeLensOptions { resolve_provider: None }),
            semantic_tokens_provider: Some(token_options().into()),
            execute_command_provider: Some(lsp::ExecuteCommandOptions {
                commands: commands::ALL.map(String::from).into(),
                ..Default::default()
            }),
            workspace: Some(workspace_options()),
            experimental: Some(serde_json::json!({ "plans": true, "attention": true })),
            ..Default::default()
        }
    }

    fn action_options(&self) -> lsp::CodeActionProviderCapability {
        if !self.action_literals {
            return true.into();
        }
        let options = lsp::CodeActionOptions {
            code_action_kinds: Some(actions::KINDS.into()),
            resolve_provider: Some(true),
            ..Default::default()
        };
        options.into()
    }
}

/// The capabilities as JSON: a path is shorter than four nested `Option`s, and is the protocol's spelling.
struct Declared(Value);

impl Declared {
    fn has(&self, path: &str) -> bool {
        !matches!(self.0.pointer(path), None | Some(Value::Null | Value::Bool(false)))
    }

    /// The values come in the client's order of preference.
    fn list(&self, path: &str) -> Vec<&str> {
        match self.0.pointer(path) {
            Some(Value::Array(values)) => values.iter().filter_map(Value::as_str).collect(),
            _ => Vec::new(),
        }
    }
}

fn sync_options() -> lsp::TextDocumentSyncOptions {
    lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::INCREMENTAL),
        will_save_wait_until: Some(true),
        save: Some(true.into()),
        ..Default::default()
    }
}

fn token_options() -> lsp::SemanticTokensOptions {
    lsp::SemanticTokensOptions {
        legend: decorations::legend(),
        full: Some(lsp::SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

fn workspace_options() -> lsp::WorkspaceServerCapabilities {
    let folders = lsp::WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    lsp::WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }
}

fn encoding_named(name: &str) -> Option<Encoding> {
    ENCODINGS.into_iter().find(|&encoding| encoding_kind(encoding).as_str() == name)
}

fn encoding_kind(encoding: Encoding) -> lsp::PositionEncodingKind {
    match encoding {
        Encoding::Utf8 => lsp::PositionEncodingKind::UTF8,
        Encoding::Utf16 => lsp::PositionEncodingKind::UTF16,
        Encoding::Chars => lsp::PositionEncodingKind::UTF32,
    }
}
