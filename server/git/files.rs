//! Which files git tracks, and which it ignores.

use std::path::Path;

use anyhow::Result;

use super::run::run;

/// The paths from `top`.
pub fn tracked_files(top: &Path) -> Result<Vec<String>> {
    paths(top, &["ls-files", "-z"], "")
}

/// The paths from `top` of the files that are tracked, or that git would add.
pub fn project_files(top: &Path) -> Result<Vec<String>> {
    paths(top, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"], "")
}

/// Those of `candidates` that git ignores. They need not exist.
pub fn ignored_among<'a>(top: &Path, candidates: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let input: String = candidates.into_iter().map(|path| format!("{path}\0")).collect();
    // The command fails where none is ignored.
    paths(top, &["--no-literal-pathspecs", "check-ignore", "-z", "--stdin"], &input).unwrap_or_default()
}

pub fn is_ignored(top: &Path, path: &Path) -> bool {
    !ignored_among(top, [&*path.to_string_lossy()]).is_empty()
}

pub fn is_tracked(top: &Path, path: &Path) -> Result<bool> {
    Ok(!paths(top, &["ls-files", "-z", "--", &path.to_string_lossy()], "")?.is_empty())
}

fn paths(top: &Path, arguments: &[&str], input: &str) -> Result<Vec<String>> {
    Ok(run(top, arguments, input)?.split_terminator('\0').map(str::to_owned).collect())
}
