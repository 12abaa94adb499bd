//! What `planls new` writes.

use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;

use super::{ac, lifecycle, tracker, turbo};
use crate::model::edits::inert;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum NewDialect {
    Ac,
    Turbo,
    Lifecycle,
    FixPlan,
}

/// Paths are relative to the project's folder.
pub struct Skeleton {
    /// The folder or file whose existence means that the name is taken.
    pub root: PathBuf,
    pub folders: Vec<PathBuf>,
    /// The first is the plan itself.
    pub files: Vec<(PathBuf, String)>,
    /// A line that the repository's `.gitignore` should have.
    pub ignored: Option<&'static str>,
}

impl Skeleton {
    pub(super) fn file(path: impl AsRef<Path>, text: String) -> Self {
        let path = path.as_ref().to_owned();
        Self { root: path.clone(), folders: Vec::new(), files: vec![(path, text)], ignored: None }
    }
}

impl NewDialect {
    /// The skeleton under its first name, then under `-2`, `-3` and so on. A tracker has one name only.
    pub fn skeletons(self, topic: &str, now: &ZonedDateTime) -> impl Iterator<Item = Skeleton> {
        let slug = if matches!(self, Self::Ac) { ac::slug(topic) } else { plain_slug(topic) };
        let title = Some(inert(topic)).filter(|title| !title.is_empty()).unwrap_or(slug.clone());
        (1..).map_while(move |attempt| {
            let slug = if attempt == 1 { slug.clone() } else { format!("{slug}-{attempt}") };
            match self {
                Self::Ac => Some(ac::skeleton(&slug, &title, now)),
                Self::Turbo => Some(turbo::skeleton(&slug, &title)),
                Self::Lifecycle => Some(lifecycle::skeleton(&slug, &title, now)),
                Self::FixPlan => (attempt == 1).then(|| tracker::skeleton(&title)),
            }
        })
    }
}

/// Lower-case words joined by hyphens, cut at a word to 40 characters.
fn plain_slug(topic: &str) -> String {
    const LONGEST: usize = 40;
    let slug = hyphenated(topic);
    let Some((cut, _)) = slug.char_indices().nth(LONGEST) else { return slug };
    let end = if slug[cut..].starts_with('-') { cut } else { slug[..cut].rfind('-').unwrap_or(cut) };
    slug[..end].to_owned()
}

pub(super) fn hyphenated(words: &str) -> String {
    // Lower-casing `İ` would otherwise leave a combining dot that splits the word.
    let slug = crate::text::words::folded(&words.replace('İ', "i")).replace(' ', "-");
    if slug.is_empty() { "unnamed-plan".into() } else { slug }
}
