//! The newest analysis of each open file: when it is made, dropped and published.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use tower_lsp::lsp_types as lsp;

use super::Session;
use crate::analysis::held_back::HeldBack;
use crate::lsp::analysed::{Analysed, Request, Snapshot};
use crate::lsp::convert::{self, Convert};
use crate::lsp::indexer::Job;
use crate::lsp::outbox::Outgoing;
use crate::lsp::panics::{self, Panic};
use crate::model::Subject;
use crate::workspace::View;

#[derive(Default)]
pub struct OpenFile {
    state: State,
    /// The paths that the indexer watches for this file.
    watched: FxHashSet<PathBuf>,
    /// How many paths the analysis had looked at when they were last compared with `watched`.
    compared: usize,
    pub held_back: HeldBack,
}

#[derive(Default)]
enum State {
    #[default]
    Unanalysed,
    Plan(Arc<Analysed>),
    /// The view is the one that found the file to be no plan.
    NoPlan(Box<View>),
    Failed(Panic),
    /// An edit could not be applied, so the text is unknown until the file is opened again.
    TextLost(Panic),
}

impl OpenFile {
    pub fn asked_git(&self) -> bool {
        self.view().is_some_and(View::asked_git)
    }

    fn view(&self) -> Option<&View> {
        match &self.state {
            State::Plan(analysed) => Some(&analysed.opened.view),
            State::NoPlan(view) => Some(view),
            State::Unanalysed | State::Failed(_) | State::TextLost(_) => None,
        }
    }

    fn changes_at(&self) -> Option<Timestamp> {
        match &self.state {
            State::Plan(analysed) => analysed.changes_at,
            _ => None,
        }
    }

    /// An analysis that failed may have failed on any file.
    fn depends_on(&self, path: &Path) -> bool {
        matches!(self.state, State::Failed(_)) || self.view().is_some_and(|view| view.has_looked_at(path))
    }

    fn invalidate(&mut self) {
        if !matches!(self.state, State::TextLost(_)) {
            self.state = State::Unanalysed;
            self.compared = 0;
        }
    }
}

impl Session {
    /// `None` for a document that is not open, or belongs to no plan.
    pub fn answer<T>(&mut self, uri: &lsp::Url, handler: impl FnOnce(&Request) -> Option<T>) -> Option<T> {
        let path = convert::path(uri)?;
        let analysed = self.plan_for_request(&path)?;
        let answer = analysed.answer(&analysed.opened.view, self.convert(), handler);
        self.follow_dependencies(&path);
        answer
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { workspace: self.workspace.clone(), features: self.features, open: self.open.clone() }
    }

    pub fn buffers_behind_disk(&mut self) -> Vec<Subject> {
        let mut behind = Vec::new();
        for path in Vec::from_iter(self.files.keys().cloned()) {
            if let Some(analysed) = self.current_plan(&path)
                && analysed.opened.subject.incoming.is_some()
                && analysed.opened.cx().views_main()
            {
                behind.push(analysed.opened.subject.clone());
            }
        }
        behind
    }

    pub fn has_unpublished(&self) -> bool {
        self.needs_refresh || !self.unpublished.is_empty()
    }

    /// Does one step of publishing, so that messages which arrive meanwhile are not kept waiting.
    pub fn publish_next(&mut self) {
        // The typed file comes first, since it tells whether the findings of the others still wait.
        let typed = self.typed_file().filter(|path| self.unpublished.contains(*path));
        if let Some(path) = typed.or(self.unpublished.iter().next()).cloned() {
            self.unpublished.remove(&path);
            self.publish(&path);
        } else if self.needs_refresh {
            self.needs_refresh = false;
            self.publisher.send(Outgoing::Refresh(self.features));
        }
    }

    /// When the passing of time next changes a finding.
    pub fn next_expiry(&self) -> Option<Timestamp> {
        self.files.values().filter_map(OpenFile::changes_at).min()
    }

    pub fn invalidate_expired(&mut self) {
        let now = Timestamp::now();
        self.invalidate_where(|file| file.changes_at().is_some_and(|at| at <= now));
    }

    /// Another worktree or branch shows something new of the plan whose tasks are in `main`.
    pub fn on_survey(&mut self, main: &Path) {
        self.invalidate_where(|file| file.depends_on(main));
        self.tell_indexer(Job::Edited(main.to_owned()));
    }

    /// The editor did not make this change, so it must also be told to refresh.
    pub(super) fn invalidate_where(&mut self, is_stale: impl Fn(&OpenFile) -> bool) {
        let stale = self.invalidate(|_, file| is_stale(file));
        self.needs_refresh |= !stale.is_empty();
    }

    pub(super) fn invalidate_from_disk(&mut self, path: &Path) {
        let Some(file) = self.files.get_mut(path) else { return };
        self.needs_refresh |= matches!(file.state, State::Plan(_));
        file.invalidate();
        // The same paths may lead to other folders now.
        file.watched.clear();
        if let Some(baseline) = self.baselines.get_mut(path) {
            baseline.distrust_disk();
        }
        self.unpublished.insert(path.to_owned());
    }

    /// Returns the files that it has invalidated.
    pub(super) fn invalidate_with_dependents(&mut self, edited: &Path) -> Vec<PathBuf> {
        self.invalidate(|path, file| path == edited || file.depends_on(edited))
    }

    fn invalidate(&mut self, is_stale: impl Fn(&Path, &OpenFile) -> bool) -> Vec<PathBuf> {
        let mut stale = Vec::new();
        for (path, file) in &mut self.files {
            if is_stale(path, file) {
                file.invalidate();
                self.unpublished.insert(path.clone());
                stale.push(path.clone());
            }
        }
        stale
    }

    pub(super) fn lose_text(&mut self, path: &Path, panic: Panic) {
        self.workspace.store.buffers.remove(path);
        if let Some(file) = self.files.get_mut(path) {
            file.state = State::TextLost(panic);
        }
    }

    fn convert(&self) -> Convert<'_> {
        Convert { features: self.features, open: &self.open }
    }

    pub fn plan_for_request(&mut self, path: &Path) -> Option<Arc<Analysed>> {
        let analysed = self.current_plan(path)?;
        self.latest = Some(path.to_owned());
        Some(analysed)
    }

    fn current_plan(&mut self, path: &Path) -> Option<Arc<Analysed>> {
        // The watcher may be a moment behind, or missing altogether.
        if self.files.get(path)?.view().is_some_and(|view| !view.first_reads_are_current()) {
            self.invalidate_from_disk(path);
        }
        self.analyse(path);
        let State::Plan(analysed) = &self.files.get(path)?.state else { return None };
        Some(analysed.clone())
    }

    fn analyse(&mut self, path: &Path) {
        if !self.files.get(path).is_some_and(|file| matches!(file.state, State::Unanalysed)) {
            return;
        }
        let _span = tracing::debug_span!("analysis", file = %path.display()).entered();
        let state = panics::catch(|| self.read_and_check(path)).unwrap_or_else(State::Failed);
        if let Some(file) = self.files.get_mut(path) {
            file.state = state;
        }
    }

    fn read_and_check(&mut self, path: &Path) -> State {
        match self.workspace.open_buffer(path) {
            Ok((mut opened, config_problem)) => {
                self.add_incoming(path, &mut opened);
                if let Some(problem) = config_problem {
                    self.warn_of_config(&format!("{problem:#}"));
                }
                State::Plan(Arc::new(Analysed::new(opened, self.check)))
            }
            Err(view) => State::NoPlan(view),
        }
    }

    pub(super) fn publish(&mut self, path: &Path) {
        self.analyse(path);
        let Some(identity) = self.open.get(path).cloned() else { return };
        match self.diagnostics(path) {
            Ok(Some(diagnostics)) => self.publisher.publish_open(path, &identity, diagnostics),
            Ok(None) => self.publisher.clear(path, identity.uri, Some(identity.version)),
            Err(panic) => {
                self.publisher.publish_open(path, &identity, vec![panic.diagnostic()]);
                self.publisher.show_panic(&panic);
            }
        }
        self.follow_dependencies(path);
        self.tell_indexer(Job::Edited(path.to_owned()));
    }

    /// `None` for a file that is no plan.
    fn diagnostics(&mut self, path: &Path) -> Result<Option<Vec<lsp::Diagnostic>>, Panic> {
        let analysed = match self.files.get(path).map(|file| &file.state) {
            Some(State::Plan(analysed)) => analysed.clone(),
            Some(State::Failed(panic) | State::TextLost(panic)) => return Err(panic.clone()),
            Some(State::NoPlan(_) | State::Unanalysed) | None => return Ok(None),
        };
        panics::catch(|| {
            let typed = self.look_at_typing(&analysed.opened.cx());
            let held_back = &mut self.files.get_mut(path)?.held_back;
            let convert = Convert { features: self.features, open: &self.open };
            let shown = |request: &Request| {
                convert.diagnostics(&request.cx, held_back.sift(request.findings, &typed))
            };
            Some(analysed.answer(&analysed.opened.view, convert, shown))
        })
    }

    /// Has git answer what the analysis has asked, and the indexer watch what it has looked at.
    fn follow_dependencies(&mut self, path: &Path) {
        self.git.wake_if_asked();
        let Some(file) = self.files.get_mut(path) else { return };
        let Some(view) = file.view() else { return };
        let count = view.observation_count();
        if count != file.compared && !view.has_looked_only_at(&file.watched) {
            let observations = view.observations();
            file.watched = observations.iter().map(|observation| observation.path.clone()).collect();
            _ = self.indexer.send(Job::WatchFor(path.to_owned(), observations));
        }
        file.compared = count;
    }
}
