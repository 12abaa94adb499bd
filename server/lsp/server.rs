//! The handlers. Each queues its work before its first await, so that the worker gets it in order.

use std::sync::OnceLock;

use serde_json::Value;
use tower_lsp::jsonrpc::{ErrorCode, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::capabilities::ClientFeatures;
use super::choices::{self, Choices, ChoicesParams};
use super::commands::{Commands, notice};
use super::decorations::StatusAnswer;
use super::ending::Ending;
use super::plans::{self, EditAnswer, EditParams, PlansAnswer, PlansParams};
use super::session::{Cursor, Request, Session};
use super::tidy_runs::Runs;
use super::transport::Backlog;
use super::worker::Worker;
use super::{
    actions, after_edit, completion, convert, decorations, hover, navigation, outbox, rename, searches,
    symbols,
};
use crate::analysis::check;
use crate::workspace::{Baseline, Workspace, stopped_edit_warning};

pub struct Server {
    client: Client,
    features: OnceLock<ClientFeatures>,
    worker: Worker,
    commands: Commands,
}

impl Server {
    pub fn start(client: Client, workspace: Workspace, backlog: Backlog, ending: Ending) -> Self {
        let worker = Worker::spawn(workspace, check::findings, outbox::spawn(client.clone()), backlog);
        let commands = Commands { client: client.clone(), worker: worker.clone(), runs: Runs::new(ending) };
        Self { client, features: OnceLock::new(), worker, commands }
    }

    pub async fn status(&self, params: CodeLensParams) -> Result<Option<StatusAnswer>> {
        self.answer(params.text_document, |request| Some(decorations::status(request))).await
    }

    pub async fn plans(&self, params: PlansParams) -> Result<PlansAnswer> {
        plans::plans(&self.worker, params).await
    }

    pub async fn edit(&self, params: EditParams) -> Result<EditAnswer> {
        plans::edit(&self.worker, params).await
    }

    pub async fn choices(&self, params: ChoicesParams) -> Result<Choices> {
        let document = params.text_document.clone();
        let choices = self.answer(document, move |request| Some(choices::answer(request, &params))).await?;
        Ok(choices.unwrap_or_else(|| Choices::refused("this file is not part of a plan")))
    }

    pub async fn cursor(&self, cursor: Cursor) {
        self.worker.tell(|session| session.on_cursor(cursor));
    }

    pub async fn undo(&self, params: CodeLensParams) {
        self.worker
            .tell(move |session| session.change_baseline(&params.text_document.uri, Baseline::confirm_undo));
    }

    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.commands.runs.cancel(&params.token);
    }

    fn features(&self) -> ClientFeatures {
        self.features.get().copied().unwrap_or_default()
    }

    async fn answer<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        handler: impl FnOnce(&Request) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.worker.ask(move |session| session.answer(&document.uri, handler)).await
    }

    async fn answer_at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        handler: impl FnOnce(&Request, usize) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.answer(place.text_document, move |request| handler(request, request.offset(place.position)))
            .await
    }

    /// A client that garbles errors gets a refusal as a message, and `nothing` for an answer.
    async fn refusing_plainly<T>(&self, answer: Result<T>, nothing: T) -> Result<T> {
        match answer {
            Err(refusal) if self.features().garbles_errors && refusal.code == ErrorCode::InvalidParams => {
                let words = refusal.message.trim_start_matches("planls: ");
                self.client.show_message(MessageType::WARNING, notice(words)).await;
                Ok(nothing)
            }
            answer => answer,
        }
    }

    fn guess_cursor(&self, document: &TextDocumentIdentifier, position: Position) {
        let uri = document.uri.clone();
        self.worker.tell(move |session| session.guess_cursor(&uri, position));
    }

    fn pull_settings(&self) {
        if self.features().configuration {
            tokio::spawn(pull_settings(self.client.clone(), self.worker.clone()));
        }
    }
}

async fn pull_settings(client: Client, worker: Worker) {
    let section = ConfigurationItem { scope_uri: None, section: Some("planls".into()) };
    for settings in client.configuration(vec![section]).await.unwrap_or_default() {
        worker.tell(move |session| session.configure(&settings));
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let features = *self.features.get_or_init(|| ClientFeatures::of(&params));
        self.worker.tell(move |session| session.initialize(features, params));
        let info = ServerInfo { name: "planls".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: features.offer(), server_info: Some(info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.worker.tell(|session| session.scan_roots());
        self.pull_settings();
    }

    async fn shutdown(&self) -> Result<()> {
        // A client that leaves closes no document.
        self.worker.tell(Session::close_baselines);
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let path = convert::path(&params.text_document.uri);
        self.worker.edit(move |session| {
            session.open(params.text_document);
            if let Some(warning) = path.as_deref().and_then(stopped_edit_warning) {
                session.publisher.warn(warning);
            }
        });
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.worker.edit(|session| session.change(params));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.worker.edit(move |session| session.close(&params.text_document.uri));
    }

    async fn will_save(&self, params: WillSaveTextDocumentParams) {
        self.worker.tell(move |session| session.note_reason_of_save(params.reason));
    }

    async fn will_save_wait_until(
        &self,
        params: WillSaveTextDocumentParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.worker.tell(move |session| session.note_reason_of_save(params.reason));
        self.worker.ask(move |session| session.edits_before_save(&params.text_document.uri)).await
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.worker.tell(move |session| session.saved(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        for change in params.changes {
            self.worker.tell(move |session| session.changed_on_disk(&change.uri));
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.worker.tell(move |session| session.change_roots(&params.event));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        // Some clients send no settings and expect to be asked.
        if params.settings.is_null() {
            self.pull_settings();
        } else {
            self.worker.tell(move |session| session.configure(&params.settings));
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        match self.answer_at(params.text_document_position_params, hover::draft).await? {
            Some(draft) => Ok(Some(hover::finish(&self.worker, draft).await?)),
            None => Ok(None),
        }
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.guess_cursor(&params.text_document, params.range.start);
        let document = params.text_document.clone();
        self.answer(document, move |request| Some(actions::code_actions(request, &params))).await
    }

    async fn code_action_resolve(&self, mut action: CodeAction) -> Result<CodeAction> {
        if let Some(origin) = action.data.as_ref().and_then(actions::Origin::in_data) {
            (action.edit, action.command) = match self.commands.resolve(origin).await? {
                Some(resolved) => (Some(resolved.edit), resolved.command),
                // VS Code keeps its command unless it gets another.
                None => (None, action.command.map(after_edit::without_steps)),
            };
        }
        Ok(action)
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let context = params.context;
        let handler = move |request: &Request, offset| completion::list(request, offset, context.as_ref());
        self.answer_at(params.text_document_position, handler).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.answer_at(params.text_document_position_params, navigation::definition).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_definition = params.context.include_declaration;
        let handler =
            move |request: &Request, offset| navigation::references(request, offset, with_definition);
        self.answer_at(params.text_document_position, handler).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let place = params.text_document_position_params;
        self.guess_cursor(&place.text_document, place.position);
        self.answer_at(place, navigation::highlights).await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let range = self.worker.ask(move |session| rename::prepare(session, &params)).await?;
        match range {
            // Such a client would put its own words over a message, so the rename itself says why not.
            Ok(None) | Err(_) if self.features().garbles_errors => {
                Ok(Some(PrepareRenameResponse::DefaultBehavior { default_behavior: true }))
            }
            range => Ok(range?.map(PrepareRenameResponse::Range)),
        }
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let edit = self.worker.ask(move |session| rename::rename(session, &params)).await?;
        self.refusing_plainly(edit, Some(WorkspaceEdit::default())).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        searches::links(&self.worker, params.text_document.uri).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.answer(params.text_document, |request| Some(symbols::outline(request))).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<Vec<SymbolInformation>>> {
        searches::workspace_symbols(&self.worker, params.query).await.map(Some)
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.answer(params.text_document, |request| Some(symbols::folds(request))).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.answer(params.text_document, move |request| Some(decorations::hints(request, params.range)))
            .await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.answer(params.text_document, |request| Some(decorations::lenses(request))).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.answer(params.text_document, |request| Some(decorations::tokens(request).into())).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.refusing_plainly(self.commands.execute(params).await, None).await
    }
}
