//! Which plan system a file belongs to. Each system is a folder that describes and registers itself.

mod ac;
pub mod architext;
mod checklist;
mod conductor;
mod kiro;
pub mod lifecycle;
mod openspec;
pub mod plain_file;
mod planning_with_files;
mod ralphex;
mod shared;
mod spec_kit;
mod spec_workflow;
mod superpowers;
mod tasks_md;
pub mod tracker;
mod turbo;

use std::path::Path;
use std::sync::LazyLock;

use shared::locate::{ends_in, has_extension, lower_name};

use crate::model::{Dialect, Files, Place, RuleInfo};

/// A dialect's folder adds it to [`all`] with `inventory::submit!(Registered(&DIALECT))`.
struct Registered(&'static Dialect);

inventory::collect!(Registered);

/// Every dialect, in the order in which detection tries them.
pub fn all() -> &'static [&'static Dialect] {
    static ALL: LazyLock<Vec<&Dialect>> = LazyLock::new(|| {
        let mut all: Vec<&Dialect> = inventory::iter::<Registered>().map(|registered| registered.0).collect();
        all.sort_by_key(|dialect| (dialect.layout.recognised_by, dialect.name));
        all
    });
    &ALL
}

pub fn by_name(name: &str) -> Option<&'static Dialect> {
    all().iter().copied().find(|dialect| dialect.name == name)
}

/// A cheap test by name, before anything is read. A planls.toml can make a plan of any Markdown or JSON.
pub fn could_be_plan_file(path: &Path) -> bool {
    if has_extension(path, "md") || has_extension(path, "json") {
        return true;
    }
    let name = lower_name(path);
    for glob in all().iter().flat_map(|dialect| dialect.layout.paths) {
        let fixed_end = glob.rsplit(['*', '/']).next().unwrap_or(glob);
        if name.ends_with(fixed_end) {
            return true;
        }
    }
    false
}

/// The plan that a file or folder belongs to.
pub fn detect(path: &Path, files: &dyn Files) -> Option<Place> {
    detect_system(path, files).or_else(|| plain_file::locate(path, files))
}

/// As [`detect`], without the plain files.
fn detect_system(path: &Path, files: &dyn Files) -> Option<Place> {
    all().iter().find_map(|dialect| (dialect.layout.locate)(path, files))
}

/// The plan at `path`, where the configuration names its dialect.
pub fn force(dialect: &'static Dialect, path: &Path, files: &dyn Files) -> Place {
    match detect_system(path, files) {
        Some(place) if place.dialect == dialect => place,
        Some(place) if place.main != path => Place { dialect, ..place },
        _ => Place::file(dialect, path),
    }
}

/// Whether `path` is, or lies in, a folder where some dialect keeps its closed plans.
pub fn is_archived(path: &Path) -> bool {
    path.ancestors().any(is_archive)
}

pub fn is_archive(folder: &Path) -> bool {
    all().iter().filter_map(|dialect| dialect.layout.archive).any(|archive| ends_in(folder, archive))
}

#[derive(Clone)]
pub struct UsedRule {
    pub rule: &'static RuleInfo,
    pub dialects: Vec<&'static str>,
}

/// Every rule, sorted by name. Dialects may each have their own rule of one name.
pub fn rules() -> Vec<UsedRule> {
    let mut used: Vec<UsedRule> = Vec::new();
    for dialect in all() {
        let general =
            crate::rules::GENERAL.iter().chain(crate::rules::COMPARISONS).map(|&rule| rule as &RuleInfo);
        for rule in dialect.all_rules().into_iter().chain(general) {
            match used.iter_mut().find(|known| known.rule.is(rule)) {
                Some(known) if known.dialects.contains(&dialect.name) => {}
                Some(known) => known.dialects.push(dialect.name),
                None => used.push(UsedRule { rule, dialects: vec![dialect.name] }),
            }
        }
    }
    used.sort_by_key(|used| used.rule.name);
    used
}
