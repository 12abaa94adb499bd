use super::TurboCx;
use crate::model::Source;
use crate::syntax::yaml::{self, Scalar};
use crate::syntax::{Derived, Document, SyntaxError};
use crate::text::Span;

/// Those that edits write. `in-progress` is still read.
pub const STATUSES: [&str; 3] = ["draft", "ready", "done"];

#[derive(Default)]
pub struct FrontMatter {
    pub status: Option<Scalar>,
    pub depends_on: Vec<Scalar>,
    pub is_shell: bool,
    pub error: Option<SyntaxError>,
}

impl Derived for FrontMatter {
    fn derive(doc: &Document) -> Self {
        Self::read(doc.as_str())
    }
}

impl FrontMatter {
    pub fn read(text: &str) -> Self {
        let entries = match yaml::front_matter(text).map(|part| yaml::parse(text, part?)) {
            Some(Ok(entries)) => entries,
            Some(Err(error)) => return Self { error: Some(error), ..Self::default() },
            None => return Self::default(),
        };
        let entry = |key: &str| entries.iter().find(|entry| entry.key.text == key);
        let status = entry("status").and_then(|entry| match &entry.values[..] {
            [value] if value.text.is_empty() => Some(Scalar {
                text: String::new(),
                span: Span::at(entry.key.span.end + text[entry.key.span.end..].find(':')? + 1),
            }),
            values => values.first().cloned(),
        });
        let is_slug = |value: &&Scalar| !matches!(value.text.as_str(), "" | "~" | "null");
        Self {
            status,
            depends_on: entry("depends_on")
                .iter()
                .flat_map(|entry| &entry.values)
                .filter(is_slug)
                .cloned()
                .collect(),
            is_shell: entry("type")
                .is_some_and(|entry| entry.values.iter().any(|value| value.text == "shell")),
            error: None,
        }
    }

    pub fn status(&self) -> Option<&str> {
        self.status.as_ref().map(|status| status.text.as_str())
    }
}

/// The plan with this slug, or else the shell.
pub fn find(cx: &TurboCx, slug: &str) -> Option<(Source, std::sync::Arc<FrontMatter>)> {
    let turbo = cx
        .place
        .main
        .ancestors()
        .find(|folder| crate::dialects::shared::locate::is_named(folder, ".turbo"))
        .or(cx.place.home().parent())?;
    let folders = [turbo.join("plans"), turbo.join("shells"), cx.place.home().to_owned()];
    let source = folders.iter().find_map(|folder| cx.facts.files.source(folder, &format!("{slug}.md")))?;
    let matter = source.doc.derived::<FrontMatter>();
    Some((source, matter))
}

pub fn is_done(cx: &TurboCx, slug: &str) -> bool {
    find(cx, slug).is_some_and(|(_, matter)| matter.status() == Some("done"))
}
