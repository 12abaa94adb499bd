//! The disk, open buffers, configuration, git and gh. This is the first layer that does I/O.

mod config;
pub mod discover;
mod git;
mod github;
pub mod history;
mod opened;
mod perform;
pub mod scaffold;
mod store;
pub mod tidy;
mod view;
pub mod watch;
mod write;

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
pub use config::{CONFIG_FILE, Config, Overrides, claim_ttl};
pub use opened::{Change, Opened};
pub use perform::ItemSummary;
use rayon::prelude::*;
pub use store::{Store, read_text};
pub use view::View;

use crate::dialects::{self, tracker};
use crate::model::{Files, Place, RecognisedBy, Source};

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
    /// Tells the user something while a command goes on.
    pub warn: fn(&str),
}

impl Workspace {
    pub fn new(overrides: Overrides, owner: Option<&str>) -> Result<Self> {
        let warn = |message: &str| tracing::warn!("{message}");
        Ok(Self { store: Arc::default(), overrides, owner: resolve_owner(owner)?, warn })
    }

    fn writer(&self, dry_run: bool) -> write::Writer {
        write::Writer { dry_run, warn: self.warn }
    }

    pub fn view(&self) -> View {
        View::new(self.store.clone())
    }

    /// `None` for a file that belongs to no plan, or is one that never has findings.
    pub fn open_if_checked(&self, path: &Path) -> Result<Option<Opened>> {
        let view = self.view();
        let (config, _) = Config::find_or_default(path, &view);
        let place = place(path, &config, &view).filter(|place| discover::is_checked(path, place));
        place.map(|place| self.open_as(place, path, &config, view)).transpose()
    }

    /// An editor's document, with any fault of the configuration; or else the view that found it to be no plan.
    pub fn open_buffer(&self, path: &Path) -> Result<(Opened, Option<anyhow::Error>), Box<View>> {
        let view = self.view();
        let (config, problem) = Config::find_or_default(path, &view);
        match place(path, &config, &view)
            .filter(|_| dialects::could_be_plan_file(path))
            .and_then(|place| Some((place, view.read(path)?)))
        {
            Some((place, doc)) => {
                Ok((Opened::new(self, place, Source { path: path.to_owned(), doc }, &config, view), problem))
            }
            None => Err(Box::new(view)),
        }
    }

    /// Opens a plan that was found before, at its main file where it has one.
    pub fn open_plan(&self, place: &Place) -> Result<Opened> {
        self.open_file(
            if place.main.exists() || place.root == place.main { &place.main } else { &place.root },
            place,
        )
    }

    pub fn open_file(&self, path: &Path, place: &Place) -> Result<Opened> {
        let view = self.view();
        self.open_as(place.clone(), path, &Config::find_or_default(path, &view).0, view)
    }

    fn open_as(&self, place: Place, path: &Path, config: &Config, view: View) -> Result<Opened> {
        let is_absent = view.is_folder(path) || (path == place.main && !view.exists(path));
        let doc = if is_absent { Arc::default() } else { view.load(path)? };
        Ok(Opened::new(self, place, Source { path: path.to_owned(), doc }, config, view))
    }

    /// The tracker that holds the work, however many pointers lead to it.
    pub fn follow(&self, mut opened: Opened) -> Result<Opened> {
        let start = opened.subject.place.main.clone();
        let home = start.parent().map(|folder| {
            if folder.ends_with(".ralph") { folder.parent().unwrap_or(folder) } else { folder }
        });
        let bound = opened.view.repository(&start).or(home.map(Path::to_owned)).unwrap_or_default();
        let mut seen = Vec::new();
        while let Some(target) = opened.cx().behaviour.pointer(&opened.cx()) {
            seen.push(dunce::canonicalize(&opened.subject.place.main)?);
            let real =
                dunce::canonicalize(&target).with_context(|| format!("can't read {}", shown(&target)))?;
            if !real.starts_with(dunce::canonicalize(&bound)?) {
                bail!("{} points to {}, which is outside the repository", shown(&start), shown(&target));
            } else if seen.contains(&real) {
                bail!("{} points to other trackers in a circle", shown(&start));
            }
            opened = self.open_plan(&pointed_place(&absolute(&target), &opened.view))?;
        }
        Ok(opened)
    }

    /// Maps in parallel. What asked git a question is done again once all questions are answered in one batch.
    pub fn map_settled<I: Sync, T: Send>(
        &self,
        inputs: &[I],
        open: impl Fn(&I) -> Result<Opened> + Sync,
        map: impl Fn(&Opened) -> T + Sync,
    ) -> Vec<Result<T>> {
        let attempt = |input: &I| {
            let work = std::panic::AssertUnwindSafe(|| {
                open(input).map(|opened| (map(&opened), opened.view.awaits_git()))
            });
            std::panic::catch_unwind(work).unwrap_or_else(|_| {
                bail!("planls failed on one file; please report this with the message above")
            })
        };
        let first: Vec<_> = inputs.par_iter().map(attempt).collect();
        self.store.git.answer_pending();
        let settle = |(first, input): (Result<(T, bool)>, &I)| {
            Ok(if let Ok((_, true)) = first { attempt(input)?.0 } else { first?.0 })
        };
        first.into_par_iter().zip(inputs).map(settle).collect()
    }
}

/// What a pointer names is a tracker, unless it is the task list of another system.
fn pointed_place(target: &Path, view: &View) -> Place {
    let (config, _) = Config::find_or_default(target, view);
    match place(target, &config, view) {
        Some(place) if place.main == target && !is_plain_list(&place) => place,
        _ => tracker::place(target, view),
    }
}

fn is_plain_list(place: &Place) -> bool {
    place.dialect.layout.recognised_by == RecognisedBy::Elimination
}

fn place(path: &Path, config: &Config, files: &dyn Files) -> Option<Place> {
    match config.dialect_of(path) {
        _ if config.excludes(path) => None,
        Some(dialect)
            if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("md"))
                || dialect.layout.main_is_json && dialects::could_be_plan_file(path) =>
        {
            Some(dialects::force(dialect, path, files))
        }
        _ => dialects::detect(path, files),
    }
}

/// The given name, else `PLANLS_OWNER`, else the login name.
pub fn resolve_owner(given: Option<&str>) -> Result<String> {
    match given
        .map(str::to_owned)
        .or_else(|| std::env::var("PLANLS_OWNER").ok().filter(|name| !name.is_empty()))
    {
        Some(name) if tracker::is_owner(&name) => Ok(name),
        Some(name) => bail!(
            "the owner {} may hold only letters, digits, `-`, `_` and `.`",
            crate::text::words::quoted(&name)
        ),
        None => {
            let login = whoami::username()
                .unwrap_or_default()
                .replace(|c: char| !tracker::is_owner(&c.to_string()), "-");
            Ok(if tracker::is_owner(&login) { login } else { "user".into() })
        }
    }
}

/// Without `.` and `..`. Links are not followed, since a file's name decides its dialect.
pub fn absolute(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

/// Relative to the current folder, with forward slashes.
pub fn relative(path: &Path) -> String {
    static CURRENT: std::sync::LazyLock<PathBuf> = std::sync::LazyLock::new(|| absolute(Path::new(".")));
    let path = pathdiff::diff_paths(path, &*CURRENT).unwrap_or_else(|| path.to_owned());
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".into() } else { text }
}

fn serialize_relative<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&relative(path))
}

/// A path for a message.
pub fn shown(path: &Path) -> String {
    crate::text::words::printable(&relative(path)).into_owned()
}
