//! The few inline forms that plans use. Each scanner is linear and returns slices of its input.

use crate::text::{
    SpanOf, lines,
    words::{pattern, split_digits},
};

/// The contents of single-line code spans.
pub fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    lines(text).flat_map(|line| {
        let mut rest = line.text;
        std::iter::from_fn(move || {
            let opened = &rest[rest.find('`')?..];
            let inside = opened.trim_start_matches('`');
            let run = &opened[..opened.len() - inside.len()];
            let (content, after) = inside.split_once(run)?;
            rest = after;
            Some(content)
        })
    })
}

/// The trimmed cells of a table row.
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let inner = row.strip_prefix('|').unwrap_or(row);
    inner.strip_suffix('|').unwrap_or(inner).split('|').map(str::trim)
}

/// Runs of the characters that ids and labels are made of, without closing punctuation.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_')))
        .map(|token| token.trim_matches(['.', '-', '_']))
        .filter(|token| !token.is_empty())
}

/// The dotted number that `text` starts with, such as `2`, `2a.3` or `1.2.3b`.
pub fn dotted_number(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    let is = |at: usize, test: fn(&u8) -> bool| bytes.get(at).is_some_and(test);
    let mut end = 0;
    loop {
        let digits = split_digits(&text[end..]).0.len();
        if digits == 0 {
            return None;
        }
        end += digits;
        end += usize::from(is(end, u8::is_ascii_lowercase));
        if bytes.get(end) != Some(&b'.') || !is(end + 1, u8::is_ascii_digit) {
            return (!is(end, u8::is_ascii_alphanumeric)).then(|| &text[..end]);
        }
        end += 1;
    }
}

/// What follows the dash, dots or word that joins the two ends of a range.
pub fn after_range_sign(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let signs = ["–", "—", "…", "...", "..", "-", "through ", "to "];
    signs.iter().find_map(|sign| text.strip_prefix(sign)).map(str::trim_start)
}

/// A file that a text cites in backticks, perhaps with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CitedPath<'a> {
    pub whole: &'a str,
    pub path: &'a str,
    pub line: Option<usize>,
}

pub fn cited_paths(text: &str) -> impl Iterator<Item = CitedPath<'_>> {
    code_spans(text).filter_map(cited_path)
}

/// The paths among the words of a text, in backticks or not. Brackets inside one, as in `app/[id]/a.tsx`, stay.
pub fn bare_paths(text: &str) -> impl Iterator<Item = CitedPath<'_>> {
    let words =
        text.split(|c: char| c.is_whitespace() || "`,;\"'".contains(c)).flat_map(|word| word.split("]("));
    words.filter_map(|word| {
        cited_path(word.trim_start_matches(['(', '[', '*']).trim_end_matches(['.', ':', ')', ']', '*']))
    })
}

impl CitedPath<'_> {
    /// Without a folder or a line, `a.b` is as likely a field as a file.
    pub fn is_surely_a_file(&self) -> bool {
        const ENDINGS: [&str; 12] =
            [".md", ".rs", ".py", ".ts", ".tsx", ".go", ".sh", ".toml", ".yaml", ".yml", ".rb", ".java"];
        self.path.contains('/') || self.line.is_some() || ENDINGS.iter().any(|end| self.path.ends_with(end))
    }
}

/// Reads `src/a.rs` or `src/a.rs:12-20`. Commands, globs, URLs and placeholders are no paths.
pub fn cited_path(whole: &str) -> Option<CitedPath<'_>> {
    let (path, line) = match whole.split_once(':') {
        Some((path, place)) => (path, split_digits(place).0.parse().ok()),
        None => (whole, None),
    };
    let name = path.rsplit('/').next()?;
    let (stem, extension) = name.rsplit_once('.')?;
    let plain = path.len() < 400
        && path.chars().all(|c| {
            c.is_alphanumeric()
                || "/._-@+".contains(c)
                || (path.contains('/') && "[]()$".contains(c) && !path.contains("$("))
        })
        && !path.starts_with('$')
        && !path.starts_with(['-', '@'])
        && !path.contains("...");
    let is_file = extension.len() <= 10
        && extension.starts_with(|c: char| c.is_ascii_lowercase())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    let is_host =
        path.split_once('/').map_or(["com", "org", "io", "net"].contains(&extension), |(head, _)| {
            head.trim_start_matches('.').contains('.')
        });
    (plain && is_file && !is_host && (path.contains('/') || !stem.is_empty())).then_some(CitedPath {
        whole,
        path,
        line,
    })
}

/// A pull request or issue that a text cites.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ticket {
    pub is_pull: bool,
    pub number: u64,
    /// `host/owner/name` where a link gives it; otherwise the plan's own repository is meant.
    pub repository: Option<String>,
}

impl std::fmt::Display for Ticket {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} #{}", if self.is_pull { "PR" } else { "Issue" }, self.number)
    }
}

/// `PR #4`, `[Issue #7](url)` and `PR [#4](url)`, each with the slice that names it.
pub fn tickets(text: &str) -> Vec<(&str, Ticket)> {
    if !text.contains('#') {
        return Vec::new();
    }
    let cited = pattern!(
        r"(?-u:\b)(?i-u:(PR|issue))[ \u{a0}]?\[?#([0-9]{1,9})(?-u:\b)(?:[^\[\]#\n]{0,80}\]\(([^) ]+))?"
    );
    let link =
        pattern!(r"^https://([A-Za-z0-9][A-Za-z0-9.-]*(?:/[A-Za-z0-9_.-]+){2})/(pull|issues)/([0-9]+)");
    let found = cited.captures_iter(text).filter_map(|found| {
        let number = found.get(2)?;
        let url =
            found.get(3).map(|url| link.captures(url.as_str()).filter(|url| &url[3] == number.as_str()));
        // A link to somewhere else is not this repository's ticket.
        let url = url.map_or(Some(None), |url| url.map(Some))?;
        let ticket = Ticket {
            is_pull: url.as_ref().map_or(found[1].len() == 2, |url| &url[2] == "pull"),
            number: number.as_str().parse().ok()?,
            repository: url.map(|url| url[1].to_owned()),
        };
        Some((&text[found.get(0)?.start()..number.end()], ticket))
    });
    found.collect()
}

/// The places of `needle` in `line` that are neither escaped nor inside a code span.
pub fn bare_matches<'a>(line: &'a str, needle: &'a str) -> impl Iterator<Item = usize> + 'a {
    let mut code = code_spans(line).map(|content| line.span_of(content)).peekable();
    line.match_indices(needle).map(|(at, _)| at).filter(move |&at| {
        while code.next_if(|span| span.end <= at).is_some() {}
        !line[..at].ends_with('\\') && !code.peek().is_some_and(|span| span.contains(at))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_other_code() {
        let found = cited_paths(
            "`src/a.rs:12-20`, ``b.py`` `cargo test` `a/*.rs` `1.2.3` `https://a.b/c.md` `Foo.Bar`",
        );
        let found: Vec<_> = found.map(|cited| (cited.path, cited.line)).collect();
        assert_eq!(found, [("src/a.rs", Some(12)), ("b.py", None)]);
    }

    #[test]
    fn a_link_names_the_repository_of_a_ticket() {
        let text = "PR #4, [Issue #7](https://github.com/a/b/issues/7), [PR #9](https://other.example/9), #5";
        let found: Vec<_> =
            tickets(text).into_iter().map(|(name, ticket)| (name, ticket.repository)).collect();
        assert_eq!(found, [("PR #4", None), ("Issue #7", Some("github.com/a/b".into()))]);
    }
}
