//! The files of a project: discovery, configuration, buffers over the disk, the watcher, locked writes, and
//! what planls itself stores.

mod baseline;
mod boundary;
mod config;
pub mod discover;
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
pub use baseline::Baseline;
pub use boundary::Boundary;
pub use config::{CONFIG_FILE, Config, Overrides, claim_ttl};
pub use ledger::ClaimOptions;
pub use opened::{Opened, now};
use owner::login_as_owner;
pub use owner::resolve_owner;
pub use perform::{ItemSummary, Performed};
pub use scope::PlanKind;
pub use store::Store;
pub use view::View;
pub use write::{Change, diff};

use crate::dialects;
use crate::model::{Files, Place, RecognisedBy, Source, has_extension};

/// An edit that planls declines, as against one that failed.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

#[derive(Clone)]
pub struct Workspace {
    pub store: Arc<Store>,
    pub overrides: Overrides,
    pub owner: String,
    pub claims: ClaimOptions,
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
        Ok(Self { store: Arc::default(), overrides, owner, claims, boundary: Boundary::default(), warn })
    }

    pub fn writer(&self, dry_run: bool) -> write::Writer {
        write::Writer { dry_run, warn: self.warn }
    }

    pub fn view(&self) -> View {
        View::new(self.store.clone(), self.boundary.clone())
    }

    /// `None` for a file that belongs to no plan, or is one that never has findings.
    pub fn open_if_checked(&self, path: &Path) -> Result<Option<Opened>> {
        let view = self.view();
        let (config, _) = Config::find_or_default(path, &view);
        match place(path, &config, &view) {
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
        if let Some(place) = place(path, &config, &view)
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
        let (config, _) = Config::find_or_default(path, &view);
        self.open_as(place.clone(), path, &config, view)
    }

    fn open_as(&self, place: Place, path: &Path, config: &Config, view: View) -> Result<Opened> {
        self.boundary.admit(path)?;
        let is_absent = view.is_folder(path) || (path == place.main && !view.exists(path));
        let doc = if is_absent { Arc::default() } else { view.load(path)? };
        Ok(Opened::new(self, place, Source { path: path.to_owned(), doc }, config, view))
    }
}

fn is_plain_list(place: &Place) -> bool {
    place.dialect.layout.recognised_by == RecognisedBy::Elimination
}

/// The plan that `path` belongs to, as the configuration says or else as detection does.
pub fn place(path: &Path, config: &Config, files: &dyn Files) -> Option<Place> {
    if config.excludes(path) {
        return None;
    }
    if let Some(dialect) = config.dialect_of(path) {
        let is_json_plan = dialect.layout.main_is_json && dialects::could_be_plan_file(path);
        if has_extension(path, "md") || is_json_plan {
            return Some(dialects::force(dialect, path, files));
        }
    }
    dialects::detect(path, files)
}
