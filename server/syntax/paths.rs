//! The files that a text cites.

use super::inline::code_spans;
use crate::text::words::split_digits;

const LONGEST_PATH: usize = 399;
const LONGEST_EXTENSION: usize = 10;
const COMMON_EXTENSIONS: [&str; 12] =
    [".md", ".rs", ".py", ".ts", ".tsx", ".go", ".sh", ".toml", ".yaml", ".yml", ".rb", ".java"];
const TOP_LEVEL_DOMAINS: [&str; 4] = ["com", "org", "io", "net"];

/// A file that a text cites, perhaps with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CitedPath<'a> {
    pub whole: &'a str,
    pub path: &'a str,
    pub line: Option<usize>,
}

impl CitedPath<'_> {
    /// Without a folder or a line, `a.b` is as likely a field as a file.
    pub fn is_surely_a_file(&self) -> bool {
        self.path.contains('/')
            || self.line.is_some()
            || COMMON_EXTENSIONS.iter().any(|extension| self.path.ends_with(extension))
    }
}

/// The paths in backticks.
pub fn cited_paths(text: &str) -> impl Iterator<Item = CitedPath<'_>> {
    code_spans(text).filter_map(cited_path)
}

/// The paths among the words of a text, in backticks or not.
pub fn bare_paths(text: &str) -> impl Iterator<Item = CitedPath<'_>> {
    let words = text.split(|c: char| c.is_whitespace() || "`,;\"'".contains(c));
    words.flat_map(|word| word.split("](")).map(without_punctuation).filter_map(cited_path)
}

/// Brackets inside a word, as in `app/[id]/a.tsx`, stay.
fn without_punctuation(word: &str) -> &str {
    word.trim_start_matches(['(', '[', '*']).trim_end_matches(['.', ':', ')', ']', '*'])
}

/// Reads `src/a.rs` or `src/a.rs:12-20`. Commands, globs, URLs and placeholders are no paths.
fn cited_path(whole: &str) -> Option<CitedPath<'_>> {
    let (path, place) = whole.split_once(':').unwrap_or((whole, ""));
    let name = path.rsplit('/').next()?;
    let (stem, extension) = name.rsplit_once('.')?;
    let is_only_extension = stem.is_empty() && name == path;
    if is_only_extension || !is_extension(extension) || !is_plain(path) || is_address(path, extension) {
        return None;
    }
    let (line, _) = split_digits(place);
    Some(CitedPath { whole, path, line: line.parse().ok() })
}

fn is_extension(text: &str) -> bool {
    text.len() <= LONGEST_EXTENSION
        && text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Not a variable, an option, a package or an abbreviation.
fn is_plain(path: &str) -> bool {
    if path.len() > LONGEST_PATH || path.starts_with(['$', '-', '@']) || path.contains("...") {
        return false;
    }
    // Web frameworks name folders `[id]`, `(group)` and `$id`.
    let may_be_route = path.contains('/') && !path.contains("$(");
    let signs = if may_be_route { "/._-@+[]()$" } else { "/._-@+" };
    path.chars().all(|c| c.is_alphanumeric() || signs.contains(c))
}

fn is_address(path: &str, extension: &str) -> bool {
    match path.split_once('/') {
        Some((first_folder, _)) => first_folder.trim_start_matches('.').contains('.'),
        None => TOP_LEVEL_DOMAINS.contains(&extension),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_other_code() {
        let text = "`src/a.rs:12-20`, ``b.py`` `cargo test` `a/*.rs` `1.2.3` `https://a.b/c.md` `Foo.Bar`";
        let found: Vec<_> = cited_paths(text).map(|cited| (cited.path, cited.line)).collect();
        assert_eq!(found, [("src/a.rs", Some(12)), ("b.py", None)]);
    }
}
