//! `.superpowers/sdd/…/progress.md`, where the skill that runs a plan logs each task.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::dialects::shared::locate::is_named;
use crate::model::{Files, Place, State, name_of};
use crate::text::lines;
use crate::text::words::{excerpt, pattern};

const FOLDER: &str = ".superpowers/sdd";
const FILE: &str = "progress.md";
/// A plan lies at most as deep as `docs/superpowers/plans/NAME.md`.
const FOLDERS_UP_TO_DOCS: usize = 4;

pub struct ProgressLog {
    /// The path starts at the project's folder.
    path: String,
    /// Each task's state, by its id in lower case.
    states: FxHashMap<String, State>,
}

impl ProgressLog {
    pub fn of(place: &Place, files: &dyn Files) -> Option<Self> {
        roots(&place.main, files).iter().find_map(|root| Self::below(root, place, files))
    }

    fn below(root: &Path, place: &Place, files: &dyn Files) -> Option<Self> {
        for workspace in workspaces_like(root, place, files) {
            if let Some(doc) = files.read(&workspace.join(FILE))
                && is_of_plan(root, &workspace, doc.as_str(), place, files)
            {
                let path = format!("{FOLDER}/{}/{FILE}", name_of(&workspace));
                return Some(Self::read(path, lines(doc.as_str()).map(|line| line.text)));
            }
        }
        let flat = format!("{FOLDER}/{FILE}");
        let doc = files.read(&root.join(&flat))?;
        Some(Self::read(flat, lines_about(doc.as_str(), &place.slug())?.into_iter()))
    }

    pub fn state_of(&self, id: &str) -> Option<State> {
        self.states.get(&id.to_lowercase()).copied()
    }

    pub fn describe(&self, id: &str) -> Option<String> {
        let state = self.state_of(id)?;
        Some(format!("{} says that Task {} is {}", self.path, excerpt(id), state.name()))
    }

    /// Remarks on a task go on after it is complete, so only `reopened` takes that back.
    fn read<'a>(path: String, log: impl Iterator<Item = &'a str>) -> Self {
        let entry = pattern!(
            r"(?xi-u) ^ [-*\#\s]* (?: \[ (?<box> [\ x~] ) \] \s+ \** )? task \s+
            (?<id> [0-9a-z]+ (?: [.-][0-9a-z]+ )* ) (?u: \s* \( [^()]* \) )? \** : (?u: [*\s✅]* )
            (?: (?: (?<done> completed? | done ) | (?<reopened> reopened ) | (?<blocked> blocked )
              | (?<begun> in[\s_-]progress | fix\s+round | started | dispatched | implemented ) ) \b )?"
        );
        let mut states = FxHashMap::default();
        for found in log.filter_map(|line| entry.captures(line)) {
            let id = found["id"].to_lowercase();
            let is_done = states.get(&id) == Some(&State::Done);
            let sign = found.name("box").map(|sign| sign.as_str());
            if matches!(sign, Some("x" | "X")) || (sign.is_none() && found.name("done").is_some()) {
                states.insert(id, State::Done);
            } else if found.name("reopened").is_some() {
                states.insert(id, State::Active);
            } else if !is_done && found.name("blocked").is_some() {
                states.insert(id, State::Blocked);
            } else if !is_done && (sign == Some("~") || found.name("begun").is_some()) {
                states.insert(id, State::Active);
            }
        }
        Self { path, states }
    }
}

/// Whether a ledger may have been deleted since the plan was last saved, as the skill does when it is finished.
/// That leaves no trace but the time of the folder that held it.
pub fn may_be_deleted(place: &Place, files: &dyn Files) -> bool {
    let Some(saved) = files.modified(&place.main) else { return false };
    roots(&place.main, files).iter().any(|root| {
        let folder = root.join(FOLDER);
        files.modified(&folder).is_some_and(|changed| changed > saved)
            && !files.exists(&folder.join(FILE))
            && workspaces_like(root, place, files).is_empty()
    })
}

/// The skill writes at the top of the repository. A project inside one, or without git, may have its own ledgers.
fn roots(plan: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let docs = plan.ancestors().take(FOLDERS_UP_TO_DOCS).find(|folder| is_named(folder, "docs"));
    let mut roots = Vec::from_iter(files.repository(plan));
    roots.extend(docs.and_then(Path::parent).map(Path::to_owned));
    roots.dedup();
    roots
}

/// A plan's folder is called `NAME`, or `NAME-PARENT` where another plan had that name first.
fn workspaces_like(root: &Path, place: &Place, files: &dyn Files) -> Vec<PathBuf> {
    let name = place.slug();
    let mut folders = files.list(&root.join(FOLDER));
    folders.retain(|folder| {
        name_of(folder).strip_prefix(&name).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    });
    folders
}

/// A ledger names its plan in a file `plan-path` or in its first line. Without either, its folder's name decides.
fn is_of_plan(root: &Path, workspace: &Path, log: &str, place: &Place, files: &dyn Files) -> bool {
    let marker = files.read(&workspace.join("plan-path"));
    let heading = pattern!(r"^[^\n]*?(?i-u:\bplan)\**:[*`\s]*(?<path>[^`\n]+\.md)");
    let written = match &marker {
        Some(doc) => Some(doc.as_str().trim()),
        None => heading.captures(log).and_then(|found| found.name("path")).map(|path| path.as_str()),
    };
    match written.map(|path| root.join(path)) {
        Some(named) if files.exists(&named) => named == place.main,
        // The plan has moved, or its path starts at another folder.
        Some(named) => named.file_name() == place.main.file_name(),
        None => [place.slug(), format!("{}-{}", place.slug(), name_of(place.home()))]
            .contains(&name_of(workspace).into()),
    }
}

/// The lines of a flat ledger that are about the plan `name`. One plan's log may follow another's.
fn lines_about<'a>(ledger: &'a str, name: &str) -> Option<Vec<&'a str>> {
    let opens_log = pattern!(r"^(?:#.*|[^0-9A-Za-z]*)(?i-u:\bplan\b).*\.md(?-u:\b)");
    let mut own = Vec::new();
    let mut is_own = true;
    let mut is_named = false;
    for line in lines(ledger).map(|line| line.text) {
        let names_plan = names(line, name);
        if opens_log.is_match(line) {
            is_own = names_plan;
        } else if names_plan && line.starts_with('#') {
            is_own = true;
        }
        if is_own {
            is_named |= names_plan;
            own.push(line);
        }
    }
    if is_named { Some(own) } else { None }
}

/// `search` is not named by `search-design.md`.
fn names(line: &str, name: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    line.match_indices(name).any(|(start, _)| {
        !line[..start].ends_with(is_in_name) && !line[start + name.len()..].starts_with(is_in_name)
    })
}
