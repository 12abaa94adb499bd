//! The files of a project: discovery, configuration, buffers over the disk, the watcher, locked writes, and
//! what planls itself stores.

mod activity;
mod baseline;
mod boundary;
mod companions;
mod config;
mod config_file;
pub mod discover;
pub mod evidence;
mod file_format;
pub mod git_cache;
pub mod ledger;
mod opened;
mod owner;
mod parallel;
mod perform;
pub mod plan_index;
mod pointer;
pub mod scope;
pub mod snapshots;
mod store;
mod view;
pub mod watch;
pub mod write;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
pub use baseline::{Baseline, Step};
pub use boundary::Boundary;
pub use companions::stopped_edit_warning;
pub use config::{CONFIG_FILE, Config, Overrides};
pub use config_file::{CLAIM_HOURS, claim_ttl, rules_named};
pub use opened::{Opened, now};
pub use owner::{login_as_owner, resolve_owner};
pub use perform::{EditedTask, Performed};
pub use scope::{PlanKind, SeveralPlans};
pub use store::Store;
pub use view::View;
pub use write::Change;

use crate::dialects;
use crate::model::{Asker, Files, Place, RecognisedBy, Source};
use crate::syntax::Document;

/// An edit that planls declines, as against one that failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// How a command treats other people's claims.
#[derive(Clone, Default)]
pub struct ClaimOptions {
    /// The owner whose claims may be taken or ended.
    pub take_from: Option<String>,
    /// The remote is not asked.
    pub is_local: bool,
    /// What the user types to set `is_local`. An editor has no such option.
    pub local_option: Option<&'static str>,
}

#[derive(Clone)]
pub struct Workspace {
    pub store: Arc<Store>,
    pub overrides: Overrides,
    pub owner: String,
    pub claims: ClaimOptions,
    pub asker: Asker,
    /// No plan is read or written outside it.
    pub boundary: Boundary,
    /// Tells the user something while a command goes on.
    pub warn: fn(&str),
}

impl Workspace {
    pub fn new(overrides: Overrides, owner: Option<&str>) -> Result<Self> {
        let warn = |message: &str| tracing::warn!("{message}");
        let owner = resolve_owner(owner)?;
        let claims = ClaimOptions::default();
        let (asker, boundary) = (Asker::Terminal, Boundary::default());
        Ok(Self { store: Arc::default(), overrides, owner, claims, asker, boundary, warn })
    }

    /// A workspace for a caller without flags. A bad `PLANLS_OWNER` is left for the other commands to report.
    pub fn from_environment() -> Self {
        let named = |owner| Self::new(Overrides::default(), owner);
        named(None).or_else(|_| named(Some("user"))).expect("a valid owner")
    }

    /// A workspace in which `path` holds `doc`. Its store is its own, so no other buffer counts in it.
    fn assuming(&self, path: &Path, doc: Arc<Document>) -> Self {
        let mut store = Store::default();
        store.ledgers = self.store.ledgers.clone();
        store.buffers.insert(path.to_owned(), doc);
        Self { store: Arc::new(store), ..self.clone() }
    }

    pub fn writer(&self, dry_run: bool) -> write::Writer {
        write::Writer { dry_run, warn: self.warn }
    }

    pub fn view(&self) -> View {
        View::new(self.store.clone(), self.boundary.clone())
    }

    /// The plan whose main file `path` would be if it held `doc`.
    pub fn open_if_main(&self, path: &Path, doc: Arc<Document>) -> Option<Opened> {
        let opened = self.assuming(path, doc).open_if_checked(path).ok()??;
        if opened.subject.place.main == path { Some(opened) } else { None }
    }

    /// `None` for a file that belongs to no plan, or is one that never has findings.
    pub fn open_if_checked(&self, path: &Path) -> Result<Option<Opened>> {
        let view = self.view();
        let config = view.config_of(path);
        match config.place(path, &view) {
            Some(place) if discover::is_checked(path, &place) => {
                Ok(Some(self.open_as(place, path, &config, view)?))
            }
            _ => Ok(None),
        }
    }

    /// An editor's document, with any fault of the configuration; or else the view that found it to be no plan.
    pub fn open_buffer(&self, path: &Path) -> Result<(Opened, Option<anyhow::Error>), Box<View>> {
        let view = self.view();
        let (config, problem) = Config::find_or_default(path, &view);
        if let Some(place) = config.place(path, &view)
            && dialects::could_be_plan_file(path)
            && let Some(doc) = view.read(path)
        {
            let source = Source { path: path.to_owned(), doc };
            return Ok((Opened::new(self, place, source, &config, view), problem));
        }
        Err(Box::new(view))
    }

    /// Opens a plan that was found before, at its main file where it has one.
    pub fn open_plan(&self, place: &Place) -> Result<Opened> {
        let path = if place.main.exists() { &place.main } else { &place.root };
        self.open_file(path, place)
    }

    pub fn open_file(&self, path: &Path, place: &Place) -> Result<Opened> {
        let view = self.view();
        let config = view.config_of(path);
        self.open_as(place.clone(), path, &config, view)
    }

    fn open_as(&self, place: Place, path: &Path, config: &Config, view: View) -> Result<Opened> {
        self.boundary.admit(path)?;
        self.note_stopped_edit(&place);
        let is_absent = view.is_folder(path) || (path == place.main && !view.exists(path));
        let doc = if is_absent { Arc::default() } else { view.load(path)? };
        Ok(Opened::new(self, place, Source { path: path.to_owned(), doc }, config, view))
    }
}

fn is_plain_list(place: &Place) -> bool {
    place.is_plain_file || place.dialect.layout.recognised_by == RecognisedBy::Elimination
}
