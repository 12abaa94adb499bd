//! The renames that git does not see: those that are not staged, or that came with many edits.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compare::scope::{Terms, terms_of_blocks};
use crate::model::Files;
use crate::syntax::Document;

/// For each of the `deleted` files that lives on, its path now. `known` are the renames that git has seen.
pub fn find(
    deleted: &BTreeMap<&Path, &Document>,
    candidates: &BTreeSet<PathBuf>,
    known: &[(&Path, &Path)],
    files: &dyn Files,
) -> BTreeMap<PathBuf, PathBuf> {
    let mut renames = by_content(deleted, candidates, files);
    let found = renames.iter().map(|(old, new)| (old.as_path(), new.as_path()));
    let mut moved_folders: FxHashMap<PathBuf, PathBuf> = FxHashMap::default();
    for (old, new) in known.iter().copied().chain(found) {
        if let (Some(from), Some(to)) = (old.parent(), new.parent())
            && from != to
            && old.file_name() == new.file_name()
            && files.list(from).is_empty()
        {
            moved_folders.insert(from.to_owned(), to.to_owned());
        }
    }
    // A file follows the others of its folder, however much it has changed.
    for &old in deleted.keys() {
        let moved = old
            .ancestors()
            .find_map(|from| Some(moved_folders.get(from)?.join(old.strip_prefix(from).ok()?)));
        if let Some(new) = moved.filter(|new| files.exists(new)) {
            renames.entry(old.to_owned()).or_insert(new);
        }
    }
    renames
}

/// A file became the one that holds the most of its paragraphs, if that is more than half.
fn by_content(
    deleted: &BTreeMap<&Path, &Document>,
    candidates: &BTreeSet<PathBuf>,
    files: &dyn Files,
) -> BTreeMap<PathBuf, PathBuf> {
    let mut renames = BTreeMap::new();
    if deleted.is_empty() {
        return renames;
    }
    let mut holders: FxHashMap<Terms, Vec<&PathBuf>> = FxHashMap::default();
    for path in candidates {
        for terms in files.read(path).map(|doc| distinct_terms(&doc)).unwrap_or_default() {
            holders.entry(terms).or_default().push(path);
        }
    }
    let mut taken = FxHashSet::default();
    for (&old, doc) in deleted {
        let terms = distinct_terms(doc);
        let mut shared: BTreeMap<&PathBuf, usize> = BTreeMap::new();
        for &holder in terms.iter().filter_map(|terms| holders.get(terms)).flatten() {
            *shared.entry(holder).or_default() += 1;
        }
        shared.retain(|new, count| 2 * *count > terms.len() && !taken.contains(new));
        let best = shared.into_iter().max_by_key(|(new, count)| (new.file_name() == old.file_name(), *count));
        if let Some((new, _)) = best {
            taken.insert(new);
            renames.insert(old.to_owned(), new.clone());
        }
    }
    renames
}

fn distinct_terms(doc: &Document) -> FxHashSet<Terms> {
    terms_of_blocks(doc).into_iter().collect()
}
