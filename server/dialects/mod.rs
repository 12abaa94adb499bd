//! Which plan system a file belongs to. Each system is a folder that maps onto the shared model.

mod ac;
pub mod architext;
mod boxes;
mod checklist;
pub mod lifecycle;
mod locate;
mod skeleton;
mod spec_driven;
pub mod tracker;
mod turbo;

use std::path::Path;

pub use locate::{HIDDEN_FOLDERS, could_be_plan_file, is_archived};
pub use skeleton::{NewDialect, Skeleton};

use crate::model::{Dialect, Files, Place, Rule};

pub static ALL: &[&dyn Dialect] = &[
    &lifecycle::Lifecycle,
    &tracker::FIX_PLAN,
    &tracker::RALPH,
    &checklist::Checklist,
    &ac::Ac,
    &turbo::Turbo,
    &architext::Architext,
    &spec_driven::SpecKit,
    &spec_driven::Kiro,
    &spec_driven::OpenSpec,
];

/// The plan that a file or folder belongs to. Systems with folders of their own go first.
pub fn detect(path: &Path, files: &dyn Files) -> Option<Place> {
    let systems = [
        tracker::locate,
        architext::locate,
        ac::locate,
        turbo::locate,
        spec_driven::locate,
        lifecycle::locate,
    ];
    systems.iter().find_map(|locate| locate(path, files))
}

/// The plan at `path`, where the configuration names its dialect.
pub fn force(dialect: &'static dyn Dialect, path: &Path, files: &dyn Files) -> Place {
    match detect(path, files) {
        Some(place) if place.dialect.name() == dialect.name() => place,
        Some(place) if place.main != path => Place { dialect, ..place },
        _ => Place::file(dialect, path),
    }
}

pub fn by_name(name: &str) -> Option<&'static dyn Dialect> {
    ALL.iter().copied().find(|dialect| dialect.name() == name)
}

/// Every rule by name, with the dialects that use it. Dialects may each have their own rule of one name.
pub fn rules() -> Vec<(&'static Rule, Vec<&'static str>)> {
    let mut found: Vec<(&Rule, Vec<&str>)> = Vec::new();
    for dialect in ALL {
        for rule in [dialect.rules(), dialect.companion_rules(), crate::rules::GENERAL.to_vec()].concat() {
            match found.iter_mut().find(|(known, _)| std::ptr::eq(*known, rule)) {
                Some((_, users)) if users.contains(&dialect.name()) => {}
                Some((_, users)) => users.push(dialect.name()),
                None => found.push((rule, vec![dialect.name()])),
            }
        }
    }
    found.sort_by_key(|(rule, _)| rule.name);
    found
}
