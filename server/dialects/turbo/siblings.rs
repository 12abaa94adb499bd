//! The other plans and shells of a project, which `depends_on` names by slug.

use std::path::Path;
use std::sync::Arc;

use super::front_matter::FrontMatter;
use crate::dialects::shared::locate::is_named;
use crate::model::{Cx, Place};

/// The front matter of the plan with this slug, or else of the shell.
pub fn front_matter_of(cx: &Cx, slug: &str) -> Option<Arc<FrontMatter>> {
    let turbo = turbo_folder(cx.place)?;
    let name = format!("{slug}.md");
    let folders = [turbo.join("plans"), turbo.join("shells"), cx.place.home().to_owned()];
    let source = folders.iter().find_map(|folder| cx.facts.files.source(folder, &name))?;
    Some(source.doc.derived::<FrontMatter>())
}

pub fn is_done(cx: &Cx, slug: &str) -> bool {
    front_matter_of(cx, slug).is_some_and(|matter| matter.status() == Some("done"))
}

/// The configuration can make a file outside `.turbo` a Turbo plan.
fn turbo_folder(place: &Place) -> Option<&Path> {
    place.main.ancestors().find(|folder| is_named(folder, ".turbo")).or(place.home().parent())
}
