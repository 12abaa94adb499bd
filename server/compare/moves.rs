//! Where a plan or a task may have gone that is no longer in its file.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::identity::Digest;
use crate::model::{Files, Place, name_of};
use crate::syntax::{Document, Mark};
use crate::text::words::pattern;

/// The main files in the archive that may once have been that of `place`, the newest last.
pub fn archived_copies(place: &Place, files: &dyn Files) -> Vec<PathBuf> {
    let mut copies = Vec::new();
    let (Some(archive), Some(name)) = (place.dialect.layout.archive, place.root.file_name()) else {
        return copies;
    };
    let Some(base) = place.root.ancestors().find(|folder| folder.ends_with(archive[0])) else {
        return copies;
    };
    let name = name.to_string_lossy();
    for entry in files.list(&base.join(archive[1..].join("/"))) {
        let entry_name = name_of(&entry);
        let Some(date) = entry_name.strip_suffix(&*name) else { continue };
        let main = match place.main.strip_prefix(&place.root) {
            Ok(inside) if place.main != place.root => entry.join(inside),
            _ => entry.clone(),
        };
        if !date.contains(char::is_alphabetic) && files.exists(&main) {
            copies.push(main);
        }
    }
    copies
}

/// A task that one plan has lost or gained.
pub struct TitleIn<'a> {
    pub plan: &'a Path,
    pub title: Digest,
}

/// For each of `gone`, the position of the one of `arrived` that has its title in another plan.
pub fn pair_moved(gone: &[TitleIn], arrived: &[TitleIn]) -> Vec<Option<usize>> {
    let mut by_title: FxHashMap<Digest, Vec<usize>> = FxHashMap::default();
    for (position, task) in arrived.iter().enumerate().rev() {
        by_title.entry(task.title).or_default().push(position);
    }
    let mut take =
        |task: &TitleIn| by_title.get_mut(&task.title)?.pop_if(|at| arrived[*at].plan != task.plan);
    gone.iter().map(&mut take).collect()
}

/// The titles that a file has more often than it had `before`.
pub fn gained(before: Option<&Document>, after: &Document) -> Vec<Digest> {
    let known = before.map(entries).unwrap_or_default();
    let mut titles = entries(after);
    titles.retain(|title, count| Some(&*count) > known.get(title));
    titles.into_keys().collect()
}

/// How often any Markdown text has each title. A box or a dated entry may be called by its whole line, or by
/// that without a date, tags or a note.
fn entries(doc: &Document) -> FxHashMap<Digest, usize> {
    let lead = pattern!(r"^([0-9-]{10} [0-9:]{5} — |\[[^\]]*\] |\*\*|Task |Step |T?[0-9][0-9a-z.]*[:*]* )*");
    let tail = pattern!(r"( `?\[[A-Z0-9]+\]`?| \([0-9-]{10}[^)]*\))*$");
    let dated = pattern!(r"^[0-9-]{10} [0-9:]{5} — ");
    let mut counts = FxHashMap::default();
    for node in doc.nodes() {
        if !node.is_item() {
            continue;
        }
        let line = &doc.as_str()[node.text()];
        if node.mark != Mark::None || dated.is_match(line) {
            let bare = tail.replace(&lead.replace(line, ""), "").into_owned();
            for title in [line, &dated.replace(line, ""), &bare] {
                *counts.entry(Digest::of(title)).or_default() += 1;
            }
        }
    }
    counts
}
