//! `.superpowers/sdd/…/progress.md`, where the skill that runs a plan logs each task.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::dialects::shared::locate::is_named;
use crate::model::{Files, Place, State};
use crate::text::lines;
use crate::text::words::{excerpt, pattern};

const FLAT: &str = ".superpowers/sdd/progress.md";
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
        let project = project_of(&place.main, files)?;
        let name = place.slug();
        let own = format!(".superpowers/sdd/{name}/progress.md");
        if let Some(doc) = files.read(&project.join(&own)) {
            return Some(Self::read(own, lines(doc.as_str()).map(|line| line.text)));
        }
        let doc = files.read(&project.join(FLAT))?;
        Some(Self::read(FLAT.into(), lines_about(doc.as_str(), &name)?.into_iter()))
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
            (?: (?: (?<done> completed? | done ) | (?<reopened> reopened )
              | (?<begun> in[\s_-]progress | fix\s+round | started | dispatched | implemented ) ) \b )?"
        );
        let mut states = FxHashMap::default();
        for found in log.filter_map(|line| entry.captures(line)) {
            let id = found["id"].to_lowercase();
            let sign = found.name("box").map(|sign| sign.as_str());
            if matches!(sign, Some("x" | "X")) || (sign.is_none() && found.name("done").is_some()) {
                states.insert(id, State::Done);
            } else if found.name("reopened").is_some() {
                states.insert(id, State::Active);
            } else if sign == Some("~") || found.name("begun").is_some() {
                states.entry(id).or_insert(State::Active);
            }
        }
        Self { path, states }
    }
}

fn project_of(plan: &Path, files: &dyn Files) -> Option<PathBuf> {
    match plan.ancestors().take(FOLDERS_UP_TO_DOCS).find(|folder| is_named(folder, "docs")) {
        Some(docs) => docs.parent().map(Path::to_owned),
        None => files.repository(plan),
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
