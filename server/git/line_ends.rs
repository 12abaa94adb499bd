//! The line ends that git gives a file in the working tree.

use std::path::Path;

use super::checkout::repository_holding;
use super::unfiltered::Unfiltered;
use crate::disk::relative_to;
use crate::text::line_ending;

/// The line end that a checkout of the blob `object` to `path` would write, by git's attributes and settings.
pub fn checkout_line_ending(folder: &Path, object: &str, path: &Path) -> Option<&'static str> {
    // Git looks up the attributes of this path from the top, whichever folder it runs in.
    let path = format!("--path={}", relative_to(repository_holding(folder)?, path));
    let git = Unfiltered::at(folder).ok()?;
    Some(line_ending(&git.run(&["cat-file", "--filters", &path, "--", object], "").ok()?))
}
