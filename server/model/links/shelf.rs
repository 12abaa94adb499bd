//! The plans that lie beside a plan or in its archive, and which of them a name means.

use std::path::{Path, PathBuf};

use crate::model::{Files, Place, has_extension, name_of};
use crate::text::words::{is_word, pattern, split_digits, strip_word};

const USUAL_ARCHIVE: &str = "archive";

/// `name` is a slug, a feature's number, or the path of a plan's folder or main file.
pub fn find(from: &Place, name: &str, files: &dyn Files) -> Option<Place> {
    if !name.contains('/') {
        return by_slug(from, name.trim_end_matches(".md"), files);
    }
    if let Some(path) = files.resolve(&from.main, name.trim_start_matches('/')) {
        let place = plan_in(&path, from, files)?;
        let is_document = !files.is_folder(&path) && name_of(&path) != name_of(&place.main);
        return if is_document { None } else { Some(place) };
    }
    // The plan may have gone to the archive since.
    let path = Path::new(name);
    let root = if name_of(path) == name_of(&from.main) { path.parent()? } else { path };
    by_slug(from, &slug_of(root), files).filter(is_archived)
}

/// The slugs of the other plans in its folder.
pub fn slugs_beside(from: &Place, files: &dyn Files) -> Vec<String> {
    let mut slugs = Vec::new();
    for entry in from.root.parent().map(|shelf| files.list(shelf)).unwrap_or_default() {
        if entry != from.root && plan_in(&entry, from, files).is_some() {
            slugs.push(slug_of(&entry));
        }
    }
    slugs
}

pub fn is_archived(place: &Place) -> bool {
    let Some(shelf) = place.root.parent() else { return false };
    let own_archive = place.dialect.layout.archive.unwrap_or(&[USUAL_ARCHIVE]);
    shelf.ends_with(own_archive.join("/"))
}

/// Of two features with one number, neither is meant.
fn by_slug(from: &Place, slug: &str, files: &dyn Files) -> Option<Place> {
    for shelf in shelves(from, files) {
        let mut entries = files.list(&shelf);
        entries.retain(|entry| answers_to(&slug_of(entry), slug));
        // The newest of a slug's dated plans is the last.
        let mut plans = entries.iter().rev().filter_map(|entry| plan_in(entry, from, files));
        if let Some(found) = plans.next() {
            let is_number = split_digits(slug).1.is_empty();
            return if is_number && plans.next().is_some() { None } else { Some(found) };
        }
    }
    None
}

fn shelves(from: &Place, files: &dyn Files) -> Vec<PathBuf> {
    let Some(shelf) = from.root.parent() else { return Vec::new() };
    let archive = match from.dialect.layout.archive {
        Some(names) => files.resolve(&from.root, &names.join("/")),
        None => Some(shelf.join(USUAL_ARCHIVE)),
    };
    [Some(shelf.to_owned()), archive].into_iter().flatten().collect()
}

fn answers_to(own: &str, slug: &str) -> bool {
    let undated = match pattern!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}-").find(own) {
        Some(date) => &own[date.end()..],
        None => own,
    };
    let is_number = split_digits(slug).1.is_empty();
    is_word(own, slug)
        || is_word(undated, slug)
        || undated
            .split_once('-')
            .is_some_and(|(number, name)| split_digits(number).1.is_empty() && is_word(name, slug))
        || (is_number && strip_word(undated, slug).is_some_and(|rest| rest.starts_with(['-', '_'])))
}

fn plan_in(entry: &Path, from: &Place, files: &dyn Files) -> Option<Place> {
    if !files.is_folder(entry) {
        return files.plan_at(entry).filter(|place| name_of(&place.main) == name_of(entry));
    }
    let main = files.find(entry, &name_of(&from.main));
    let place = files.plan_at(main.as_deref().unwrap_or(entry))?;
    if name_of(&place.root) == name_of(entry) || main.is_some() { Some(place) } else { None }
}

fn slug_of(entry: &Path) -> String {
    let name = if has_extension(entry, "md") { entry.file_stem() } else { entry.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
