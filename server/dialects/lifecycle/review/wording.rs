//! What the words of a review mean.

use crate::syntax::inline;
use crate::text::words::{folded, pattern};

/// The sign of a blocking finding.
pub const RED_DOT: &str = "🔴";
/// The signs of the lesser findings.
const OTHER_DOTS: [char; 2] = ['🟡', '⚪'];

/// `Blocking`, `Blocking issues (2)` or `Blockers`; not `Non-blocking`, nor a title about blocking users.
pub fn names_blocking_section(title: &str) -> bool {
    let heading = pattern!(
        r"(?x) ^ ([0-9]+\ )? ((critical|open|merge)\ )?
          (blocking|blockers) (\ (items|issues|findings|problems|comments))?
          (\ [0-9]+|\ must\ fix.*)? $"
    );
    heading.is_match(&folded(title))
}

/// `Status: Ready to merge`, without a condition.
pub fn says_ready(line: &str) -> bool {
    const LONGEST_STATUS_LINE: usize = 400;
    const CONDITIONS: [&str; 7] = ["once", "if", "after", "when", "needs", "pending", "not"];
    if line.len() >= LONGEST_STATUS_LINE {
        return false;
    }
    let words = folded(line);
    let Some(rest) = words.strip_prefix("status ready to merge") else { return false };
    !rest.split(' ').any(|word| CONDITIONS.contains(&word))
}

/// A red dot that marks its line, as against one in a legend, a count or a sentence about such findings.
pub fn is_own_finding(line: &str) -> bool {
    let Some(dot) = inline::bare_matches(line, RED_DOT).next() else { return false };
    let before = line[..dot].trim_end();
    let after = line[dot + RED_DOT.len()..].trim();
    let is_legend = line.contains(OTHER_DOTS) || before.starts_with('>') || defines_the_dot(after);
    stands_outside_a_sentence(before, after)
        && !is_legend
        && !is_only_a_label(&format!("{before} {after}"))
        && !says_none(after)
}

fn stands_outside_a_sentence(before: &str, after: &str) -> bool {
    !before.contains(char::is_alphabetic)
        || !after.contains(char::is_alphabetic)
        || before.ends_with([':', '`', '|', '—', '-', '*'])
        || after.starts_with("**")
}

/// `**Blocking** = must be fixed`.
fn defines_the_dot(after: &str) -> bool {
    const LONGEST_TERM: usize = 15;
    let behind_term = after.trim_start_matches(|c: char| c.is_alphabetic() || c == '*' || c == ' ');
    behind_term.starts_with('=') && after.len() - behind_term.len() <= LONGEST_TERM
}

/// `2 blocking issues`, `Blocking: none` or `Blocking: must fix before merge`.
fn is_only_a_label(line: &str) -> bool {
    let label = pattern!(
        r"(?x) ^ ([0-9]+\ )? (blocking (\ (issues|items|findings))?)? \ ?
          ([0-9]* | none | must\ (fix|be\ fixed)\ before\ merg[a-z]*) $"
    );
    label.is_match(&folded(line))
}

pub fn says_none(text: &str) -> bool {
    let none = pattern!(
        r"(?x) ^ ( none (\ found)? | n\ a
          | no\ (blocking|blockers) (\ (items|issues|findings))? (\ were)? (\ (found|identified))? ) $"
    );
    none.is_match(&folded(text))
}

/// `**Fixed**`, a closing `(resolved)` or `— fixed`, or struck out; but not `**Fix**` or `must be fixed`.
pub fn is_resolved(finding: &str) -> bool {
    let marked = pattern!(r"(?imR)(\*\*|✅ ?|status[*: ]+|~~ )(fixed|resolved)([.:,*]| in | by | on | *$)");
    let in_closing_bracket = pattern!(r"(?imR)[(\[](fixed|resolved)[^)\]]*[)\]]\.? *$");
    let behind_dash = pattern!(r"(?imR)[—–-] (fixed|resolved)([.:]| in | by | on | *$)");
    marked.is_match(finding) || in_closing_bracket.is_match(finding) || behind_dash.is_match(finding)
}
