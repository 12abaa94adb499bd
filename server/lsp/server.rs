//! The handlers. Each does its work before its first await, so that changes apply in order.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use tokio::sync::Notify;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::abilities::Abilities;
use super::indexer::{self, Job};
use super::session::{Request, Session};
use super::transport::Backlog;
use super::{actions, commands, convert, decorations, navigation, publisher};
use crate::workspace::Workspace;
use crate::workspace::watch::Event;

pub struct Shared {
    pub client: Client,
    /// Tells the publisher that something is unpublished.
    pub wake: Notify,
    /// Counts the updates, so that the publisher can tell when a burst has ended.
    pub edits: AtomicUsize,
    session: Mutex<Session>,
}

impl Shared {
    pub fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Session)) {
        self.edits.fetch_add(1, Ordering::Relaxed);
        self.wake.notify_one();
        change(&mut self.session());
    }
}

pub struct Server(Arc<Shared>);

impl Server {
    pub fn start(client: Client, workspace: Workspace, backlog: Backlog) -> Self {
        let (sender, news) = tokio::sync::mpsc::unbounded_channel();
        let session = Mutex::new(Session::new(workspace.clone(), indexer::spawn(workspace, sender)));
        let shared = Arc::new(Shared { client, wake: Notify::new(), edits: AtomicUsize::new(0), session });
        tokio::spawn(publisher::run(shared.clone(), news, backlog));
        Self(shared)
    }

    fn answer<T>(
        &self,
        document: &TextDocumentIdentifier,
        answer: impl FnOnce(&Request) -> Option<T>,
    ) -> Result<Option<T>> {
        let mut session = self.0.session();
        let result = session.answer(&document.uri, answer);
        if !session.unpublished.is_empty() {
            self.0.wake.notify_one();
        }
        Ok(result)
    }

    fn answer_at<T>(
        &self,
        place: &TextDocumentPositionParams,
        answer: impl FnOnce(&Request, usize) -> Option<T>,
    ) -> Result<Option<T>> {
        self.answer(&place.text_document, |request| answer(request, request.offset(place.position)))
    }

    pub async fn status(&self, params: CodeLensParams) -> Result<Option<Value>> {
        self.answer(&params.text_document, |request| Some(decorations::status(request)))
    }

    fn set_roots(&self, change: impl FnOnce(&mut Vec<std::path::PathBuf>)) {
        let mut session = self.0.session();
        change(&mut session.roots);
        _ = session.jobs.send(Job::Roots(session.roots.clone(), session.abilities));
    }

    fn changed_on_disk(&self, uri: &Url) {
        let event = convert::path(uri).map(|path| Job::Disk(Event::Changed { path, is_structural: true }));
        event.into_iter().for_each(|event| _ = self.0.session().jobs.send(event));
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut session = self.0.session();
        session.abilities = Abilities::of(&params.capabilities);
        let folders =
            params.workspace_folders.map(|folders| folders.into_iter().map(|folder| folder.uri).collect());
        session.roots =
            folders.unwrap_or(Vec::from_iter(params.root_uri)).iter().filter_map(convert::path).collect();
        session.configure(&params.initialization_options.unwrap_or_default());
        let server_info =
            Some(ServerInfo { name: "planls".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities: session.abilities.offer(), server_info })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.set_roots(|_| {});
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.0.update(|session| session.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.0.update(|session| session.change(params));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.0.update(|session| session.close(&params.text_document.uri));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.changed_on_disk(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        params.changes.iter().for_each(|change| self.changed_on_disk(&change.uri));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let paths = |folders: &[WorkspaceFolder]| {
            folders.iter().filter_map(|folder| convert::path(&folder.uri)).collect::<Vec<_>>()
        };
        let removed = paths(&params.event.removed);
        self.set_roots(|roots| {
            roots.retain(|root| !removed.contains(root));
            roots.extend(paths(&params.event.added));
        });
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.0.update(|session| session.configure(&params.settings));
        // Some clients send no settings and expect to be asked. Awaiting that here could deadlock.
        if params.settings.is_null() && self.0.session().abilities.configuration {
            let shared = self.0.clone();
            tokio::spawn(async move {
                let section = ConfigurationItem { scope_uri: None, section: Some("planls".into()) };
                let settings = shared.client.configuration(vec![section]).await.unwrap_or_default();
                settings.iter().for_each(|settings| shared.update(|session| session.configure(settings)));
            });
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.answer_at(&params.text_document_position_params, decorations::hover)
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.answer(&params.text_document, |request| Some(actions::code_actions(request, &params)))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.answer_at(&params.text_document_position, actions::completion)
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.answer_at(&params.text_document_position_params, navigation::definition)
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.answer_at(&params.text_document_position, |request, offset| {
            navigation::references(request, offset, params.context.include_declaration)
        })
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.answer_at(&params.text_document_position_params, navigation::highlights)
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.answer_at(&params, navigation::prepare_rename)?.transpose().map_err(Error::invalid_params)
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let renamed = self.answer_at(&params.text_document_position, |request, offset| {
            Some(navigation::rename(request, offset, &params.new_name))
        });
        renamed?.transpose().map_err(Error::invalid_params)
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        let links = || self.answer(&params.text_document, |request| Some(navigation::links(request)));
        let (first, store) = (links(), self.0.session().workspace.store.clone());
        // The protocol can't ask for links to be refreshed, so git's answer is awaited, off this thread.
        if store.git.has_pending() {
            _ = tokio::task::spawn_blocking(move || store.git.answer_pending()).await;
            return links();
        }
        first
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.answer(&params.text_document, |request| Some(navigation::outline(request)))
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<Vec<SymbolInformation>>> {
        let (reply, files) = tokio::sync::oneshot::channel();
        let (workspace, abilities, open) = {
            let session = self.0.session();
            _ = session.jobs.send(Job::ListFiles(reply));
            (session.workspace.clone(), session.abilities, session.open.clone())
        };
        let files = files.await.unwrap_or_default();
        let search = move || {
            navigation::workspace_symbols(
                &workspace,
                convert::Convert { abilities, open: &open },
                files,
                &params.query,
            )
        };
        Ok(tokio::task::spawn_blocking(search).await.ok())
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.answer(&params.text_document, |request| Some(navigation::folds(request)))
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.answer(&params.text_document, |request| Some(decorations::hints(request, params.range)))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.answer(&params.text_document, |request| Some(decorations::lenses(request)))
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.answer(&params.text_document, |request| Some(decorations::tokens(request).into()))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(&self.0, params).await
    }
}
