//! The pull requests and issues that a text cites.

use std::fmt;

use regex::Captures;

use crate::text::words::{is_word, pattern};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ticket {
    pub is_pull: bool,
    pub number: u64,
    /// `host/owner/name` where a link gives it; otherwise the plan's own repository is meant.
    pub repository: Option<String>,
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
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
    cited.captures_iter(text).filter_map(|found| ticket(text, &found)).collect()
}

fn ticket<'a>(text: &'a str, found: &Captures) -> Option<(&'a str, Ticket)> {
    let word = found.get(1)?;
    let digits = found.get(2)?;
    let number = digits.as_str().parse().ok()?;
    let ticket = match found.get(3) {
        Some(address) => linked_ticket(address.as_str()).filter(|linked| linked.number == number)?,
        None => Ticket { is_pull: is_word(word.as_str(), "PR"), number, repository: None },
    };
    Some((&text[word.start()..digits.end()], ticket))
}

/// `None` for a link to anything else.
fn linked_ticket(address: &str) -> Option<Ticket> {
    let link =
        pattern!(r"^https://([A-Za-z0-9][A-Za-z0-9.-]*(?:/[A-Za-z0-9_.-]+){2})/(pull|issues)/([0-9]+)");
    let (_, [repository, list, number]) = link.captures(address)?.extract();
    Some(Ticket {
        is_pull: list == "pull",
        number: number.parse().ok()?,
        repository: Some(repository.into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_names_the_repository_of_a_ticket() {
        let text = "PR #4, [Issue #7](https://github.com/a/b/issues/7), [PR #9](https://other.example/9), #5";
        let found: Vec<_> =
            tickets(text).into_iter().map(|(name, ticket)| (name, ticket.repository)).collect();
        assert_eq!(found, [("PR #4", None), ("Issue #7", Some("github.com/a/b".into()))]);
    }
}
