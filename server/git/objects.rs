//! Reading objects, many with one process.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;

use super::run::{TIME_LIMIT, output, run};

pub struct Object {
    is_blob: bool,
    pub text: String,
}

/// The text of each blob, by its name.
pub type BlobTexts<'a> = FxHashMap<&'a str, String>;

/// Fails if a blob is missing.
pub fn read_blobs<'a>(folder: &Path, blobs: impl IntoIterator<Item = &'a str>) -> Result<BlobTexts<'a>> {
    let blobs = BTreeSet::from_iter(blobs);
    let texts = read_present_blobs(folder, blobs.iter().copied())?;
    if let Some(blob) = blobs.into_iter().find(|blob| !texts.contains_key(blob)) {
        bail!("git does not have the object {blob}, which happens in a partial clone; use a full clone");
    }
    Ok(texts)
}

/// A blob that git lacks, as in a partial clone, is left out. This takes one git process, or none for no blobs.
pub fn read_present_blobs<'a>(
    folder: &Path,
    blobs: impl IntoIterator<Item = &'a str>,
) -> Result<BlobTexts<'a>> {
    let blobs = Vec::from_iter(BTreeSet::from_iter(blobs));
    let mut texts = BlobTexts::default();
    if blobs.is_empty() {
        return Ok(texts);
    }
    for (&blob, object) in blobs.iter().zip(read_objects(folder, &blobs)?) {
        if let Some(Object { is_blob: true, text }) = object {
            texts.insert(blob, text);
        }
    }
    Ok(texts)
}

pub fn read_blob(folder: &Path, blob: &str) -> Option<String> {
    read_blobs(folder, [blob]).ok()?.remove(blob)
}

/// For each name, `None` if no object answers to it.
pub fn ids_of(folder: &Path, names: &[impl AsRef<str>]) -> Result<Vec<Option<String>>> {
    let found = run(folder, &["cat-file", "--batch-check=%(objectname)"], &one_on_each_line(names))?;
    Ok(found.lines().map(|line| if line.ends_with(" missing") { None } else { Some(line.into()) }).collect())
}

/// This form of `cat-file` names a missing object in its output, and so logs no failure.
pub fn read_objects(folder: &Path, names: &[&str]) -> Result<Vec<Option<Object>>> {
    read_objects_within(folder, names, TIME_LIMIT)
}

pub fn read_objects_within(
    folder: &Path,
    names: &[&str],
    time_limit: Duration,
) -> Result<Vec<Option<Object>>> {
    let printed = output(folder, &["cat-file", "--batch"], &one_on_each_line(names), time_limit)?;
    let mut rest = printed.as_slice();
    Ok(names.iter().map(|_| take_object(&mut rest)).collect())
}

pub(super) fn one_on_each_line(names: &[impl AsRef<str>]) -> String {
    names.iter().map(|name| format!("{}\n", name.as_ref())).collect()
}

/// Takes `ID TYPE SIZE`, the content and a line break from the front of `rest`, or else `NAME missing`.
fn take_object(rest: &mut &[u8]) -> Option<Object> {
    let header = rest.split_off(..=memchr::memchr(b'\n', rest)?)?;
    let (id_and_type, size) = str::from_utf8(header).ok()?.trim_end().rsplit_once(' ')?;
    let content = rest.split_off(..size.parse().ok()?)?;
    rest.split_off_first()?;
    Some(Object {
        is_blob: id_and_type.ends_with(" blob"),
        text: String::from_utf8_lossy(content).into_owned(),
    })
}
