//! The keys of a plan's front matter that Turbo reads.

use crate::syntax::yaml::{self, Entry, Scalar};
use crate::syntax::{Derived, Document, SyntaxError};
use crate::text::Span;

/// The statuses that edits write.
pub const STATUSES: [&str; 3] = ["draft", "ready", "done"];

/// What earlier versions of Turbo, and people, write for `ready`.
const OTHER_WORDS_FOR_READY: [&str; 3] = ["in-progress", "pending", "approved"];

#[derive(Default)]
pub struct FrontMatter {
    pub status: Option<Scalar>,
    pub depends_on: Vec<Scalar>,
    /// The file says `type: shell`, as shells did while they lay among the plans.
    pub has_shell_type: bool,
    pub error: Option<SyntaxError>,
}

impl Derived for FrontMatter {
    fn derive(doc: &Document) -> Self {
        let text = doc.as_str();
        match entries(text) {
            Ok(entries) => Self::of_entries(text, entries),
            Err(error) => Self { error: Some(error), ..Self::default() },
        }
    }
}

impl FrontMatter {
    /// The status in Turbo's present words, or else as it is written.
    pub fn status(&self) -> Option<&str> {
        let written = self.status.as_ref()?.text.as_str();
        Some(if OTHER_WORDS_FOR_READY.contains(&written) { "ready" } else { written })
    }

    fn of_entries(text: &str, entries: Vec<Entry>) -> Self {
        let mut matter = Self::default();
        for entry in entries {
            match entry.key.text.as_str() {
                "status" => matter.status = read_status(text, &entry),
                "depends_on" => matter.depends_on = entry.values.into_iter().filter(is_given).collect(),
                "type" => matter.has_shell_type = entry.values.iter().any(|value| value.text == "shell"),
                _ => {}
            }
        }
        matter
    }
}

fn entries(text: &str) -> Result<Vec<Entry>, SyntaxError> {
    match yaml::front_matter(text) {
        Some(part) => yaml::parse(text, part?),
        None => Ok(Vec::new()),
    }
}

/// An empty status stands right behind its colon.
fn read_status(text: &str, entry: &Entry) -> Option<Scalar> {
    let mut status = entry.values.first()?.clone();
    if status.text.is_empty() {
        let key_end = entry.key.span.end;
        let colon = key_end + text[key_end..].find(':')?;
        status.span = Span::at(colon + 1);
    }
    Some(status)
}

fn is_given(value: &Scalar) -> bool {
    !matches!(value.text.as_str(), "" | "~" | "null")
}
