//! What the client can do, and what the server offers.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{ClientCapabilities, ServerCapabilities};

use super::{commands, decorations};
use crate::text::Encoding;

#[derive(Clone, Copy, Debug, Default)]
pub struct ClientFeatures {
    pub encoding: Encoding,
    pub markdown: bool,
    pub snippets: bool,
    pub action_literals: bool,
    pub versioned_edits: bool,
    pub nested_symbols: bool,
    pub progress: bool,
    pub configuration: bool,
    pub refreshes_lenses: bool,
    pub refreshes_hints: bool,
    pub refreshes_colours: bool,
}

impl ClientFeatures {
    pub fn of(client: &ClientCapabilities) -> Self {
        let client = serde_json::to_value(client).unwrap_or_default();
        let has = |path: &str| client.pointer(path).is_some_and(|value| !value.is_null() && *value != false);
        let list = |path: &str| {
            client.pointer(path).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
        };
        let encoding = |name: &str| {
            [Encoding::Utf8, Encoding::Utf16, Encoding::Chars]
                .into_iter()
                .find(|&known| encoding_name(known) == name)
        };
        Self {
            encoding: list("/general/positionEncodings").find_map(encoding).unwrap_or_default(),
            markdown: list("/textDocument/hover/contentFormat").any(|format| format == "markdown"),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            action_literals: has("/textDocument/codeAction/codeActionLiteralSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            progress: has("/window/workDoneProgress"),
            configuration: has("/workspace/configuration"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_colours: has("/workspace/semanticTokens/refreshSupport"),
        }
    }

    /// Diagnostics are only pushed: Neovim would show pulled ones on top.
    pub fn offer(&self) -> ServerCapabilities {
        let offer = json!({
            "positionEncoding": encoding_name(self.encoding),
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "hoverProvider": true,
            "codeActionProvider": if self.action_literals { json!({ "codeActionKinds": ["quickfix", "refactor.rewrite", "source.fixAll"] }) } else { json!(true) },
            "completionProvider": { "triggerCharacters": ["[", "*", "-", "."] },
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentLinkProvider": {},
            "documentSymbolProvider": { "label": "planls" },
            "workspaceSymbolProvider": true,
            "foldingRangeProvider": true,
            "inlayHintProvider": true,
            "codeLensProvider": {},
            "semanticTokensProvider": { "legend": { "tokenTypes": decorations::TOKEN_TYPES, "tokenModifiers": [] }, "full": true },
            "executeCommandProvider": { "commands": commands::ALL },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        });
        serde_json::from_value(offer).expect("valid capabilities")
    }
}

fn encoding_name(encoding: Encoding) -> &'static str {
    match encoding {
        Encoding::Utf8 => "utf-8",
        Encoding::Utf16 => "utf-16",
        Encoding::Chars => "utf-32",
    }
}
