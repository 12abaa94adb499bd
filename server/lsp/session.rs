//! The open documents, and the newest analysis of each.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, mpsc};

use jiff::{Timestamp, ZonedDateTime};
use rustc_hash::{FxHashMap, FxHashSet};
use tower_lsp::lsp_types as lsp;

use super::abilities::Abilities;
use super::convert::{self, Convert, Identity};
use super::indexer::Job;
use crate::analysis::check;
use crate::analysis::status::{self, Summary};
use crate::model::{Cx, Finding};
use crate::syntax::Document;
use crate::text::Text;
use crate::workspace::{Opened, Workspace};

struct Analysis {
    opened: Opened,
    findings: Vec<Finding>,
    summary: OnceLock<Summary>,
    changes_at: Option<Timestamp>,
}

/// What a handler has to answer with.
pub struct Request<'a> {
    pub cx: Cx<'a>,
    pub findings: &'a [Finding],
    pub convert: Convert<'a>,
    summary: &'a OnceLock<Summary>,
}

impl Request<'_> {
    pub fn doc(&self) -> &Document {
        &self.cx.viewed.doc
    }

    pub fn offset(&self, position: lsp::Position) -> usize {
        self.convert.offset(self.doc(), position)
    }

    pub fn range(&self, span: crate::text::Span) -> lsp::Range {
        self.convert.range(self.doc(), span)
    }

    pub fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| status::summary(&self.cx, self.cx.views_main().then_some(self.findings)))
    }
}

pub struct Session {
    pub workspace: Workspace,
    pub abilities: Abilities,
    pub roots: Vec<PathBuf>,
    pub open: FxHashMap<PathBuf, Identity>,
    /// The file last asked about, for a command that names none.
    pub latest: Option<PathBuf>,
    /// Open files whose diagnostics are out of date.
    pub unpublished: FxHashSet<PathBuf>,
    pub closed: Vec<(PathBuf, lsp::Url)>,
    /// Messages for the user that are yet to be shown.
    pub problems: Vec<String>,
    pub jobs: mpsc::Sender<Job>,
    analyses: FxHashMap<PathBuf, Analysis>,
    /// For an open file that is no plan, the view that decided so.
    others: FxHashMap<PathBuf, crate::workspace::View>,
    watched: FxHashSet<PathBuf>,
}

impl Session {
    pub fn new(workspace: Workspace, jobs: mpsc::Sender<Job>) -> Self {
        Self {
            workspace,
            jobs,
            abilities: Abilities::default(),
            roots: Vec::new(),
            open: FxHashMap::default(),
            latest: None,
            unpublished: FxHashSet::default(),
            closed: Vec::new(),
            problems: Vec::new(),
            analyses: FxHashMap::default(),
            others: FxHashMap::default(),
            watched: FxHashSet::default(),
        }
    }

    pub fn open(&mut self, item: lsp::TextDocumentItem) {
        let Some(path) = convert::path(&item.uri) else { return };
        self.workspace
            .store
            .buffers
            .insert(path.clone(), Arc::new(Document::new(Text::from_editor(item.text))));
        self.open.insert(path.clone(), Identity { uri: item.uri, version: item.version });
        self.touch(&path);
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let Some(path) = convert::path(&params.text_document.uri) else { return };
        let Some(identity) = self.open.get_mut(&path) else { return };
        identity.version = params.text_document.version;
        // With the analyses gone nothing else holds the document, so it is edited in place.
        self.touch(&path);
        let convert = Convert { abilities: self.abilities, open: &self.open };
        let Some(mut doc) = self.workspace.store.buffers.get_mut(&path) else { return };
        for change in params.content_changes {
            match change.range.map(|range| convert.span(&doc, range)) {
                Some(span) => Arc::make_mut(&mut doc).edit(span, &change.text),
                None => Arc::make_mut(&mut doc).set_text(&change.text),
            }
        }
    }

    pub fn close(&mut self, uri: &lsp::Url) {
        let Some((path, identity)) = convert::path(uri).and_then(|path| self.open.remove_entry(&path)) else {
            return;
        };
        self.workspace.store.buffers.remove(&path);
        self.touch(&path);
        self.closed.push((path, identity.uri));
    }

    /// Drops each analysis that looked at `path`, and says whether there was one.
    pub fn touch(&mut self, path: &Path) -> bool {
        self.analyses.remove(path);
        self.others.remove(path);
        self.unpublished.extend(self.open.contains_key(path).then(|| path.to_owned()));
        self.invalidate(|view, _| view.has_looked_at(path))
    }

    pub fn invalidate(
        &mut self,
        is_stale: impl Fn(&crate::workspace::View, Option<Timestamp>) -> bool,
    ) -> bool {
        let plans = self
            .analyses
            .extract_if(|_, analysis| is_stale(&analysis.opened.view, analysis.changes_at))
            .map(|(path, _)| path);
        let stale: Vec<PathBuf> = plans
            .chain(self.others.extract_if(|_, view| is_stale(view, None)).map(|(path, _)| path))
            .collect();
        self.unpublished.extend(stale.iter().cloned());
        !stale.is_empty()
    }

    pub fn next_change(&self) -> Option<Timestamp> {
        self.analyses.values().filter_map(|analysis| analysis.changes_at).min()
    }

    /// `None` for a document that is not open, or belongs to no plan.
    pub fn answer<T>(&mut self, uri: &lsp::Url, answer: impl FnOnce(&Request) -> Option<T>) -> Option<T> {
        let path = convert::path(uri).filter(|path| self.open.contains_key(path))?;
        // The watcher may be a moment behind, or missing altogether.
        if self.analyses.get(&path).is_some_and(|analysis| !analysis.opened.view.is_current()) {
            self.analyses.remove(&path);
            self.unpublished.insert(path.clone());
        }
        let result = self.answer_at(&path, answer);
        self.latest = self.analyses.contains_key(&path).then_some(path).or(self.latest.take());
        result
    }

    pub fn answer_at<T>(&mut self, path: &Path, answer: impl FnOnce(&Request) -> Option<T>) -> Option<T> {
        if !self.analyses.contains_key(path) && !self.others.contains_key(path) {
            self.analyse(path);
        }
        let (analysis, now) = (self.analyses.get(path)?, ZonedDateTime::now());
        let result = answer(&Request {
            cx: analysis.opened.subject.cx(analysis.opened.facts_at(&now)),
            findings: &analysis.findings,
            convert: Convert { abilities: self.abilities, open: &self.open },
            summary: &analysis.summary,
        });
        for folder in analysis
            .opened
            .view
            .folders_read(path)
            .into_iter()
            .filter(|folder| self.watched.insert(folder.clone()))
        {
            _ = self.jobs.send(Job::Watch(folder));
        }
        if self.workspace.store.git.has_pending() {
            _ = self.jobs.send(Job::AskGit);
        }
        result
    }

    fn analyse(&mut self, path: &Path) {
        match self.workspace.open_buffer(path) {
            Ok((opened, problem)) => {
                self.problems.extend(problem.map(|problem| format!("{problem:#}; planls uses its defaults")));
                let cx = opened.cx();
                let (findings, changes_at) = (check::findings(&cx), cx.behaviour.changes_at(&cx));
                self.analyses.insert(
                    path.to_owned(),
                    Analysis { opened, findings, summary: OnceLock::new(), changes_at },
                );
            }
            Err(view) => _ = self.others.insert(path.to_owned(), *view),
        }
    }

    /// Reads `owner` from initialization options or settings, with or without a `planls` section.
    pub fn configure(&mut self, settings: &serde_json::Value) {
        let Some(owner) = settings.get("planls").unwrap_or(settings).get("owner") else { return };
        match crate::workspace::resolve_owner(owner.as_str().filter(|owner| !owner.is_empty())) {
            Ok(owner) => self.workspace.owner = owner,
            Err(problem) => self.problems.push(problem.to_string()),
        }
        self.invalidate(|_, _| true);
    }
}
