//! The words by which a subject names a task without saying that it is done.

use super::mentions::{Mention, NOUNS, joins_list};
use crate::text::words::{folded, has_listed_word, is_listed, pattern};

/// Each line has the forms of one word. A task may be about such a thing, as `Add a start button` is.
const HEDGES: [&str; 17] = [
    "wip unfinished incomplete checkpoint",
    "progress",
    "partial partially partly part half",
    "prepare prepares prepared preparing preparation prep groundwork",
    "start starts started starting begin begins began",
    "claim claims claimed",
    "block blocks blocked blocker",
    "defer defers deferred postpone postponed",
    "skip skips skipped",
    "plan plans planned planning",
    "draft",
    "todo pending remaining",
    "stub stubs scaffold scaffolding skeleton placeholder",
    "attempt try",
    "revert reverts reverted undo rollback",
    "reopen reopens reopened untick uncheck",
    "failing",
];
/// Right before an id, these words point at a task that is not this commit's, or not wholly.
const POINTERS: &str = "before after until toward towards unblock unblocks needs see next except without not \
    from of on per ref refs re start begin claim block defer skip plan prepare revert reopen wip";
/// An id behind one of these words is that thing's, as in `PR C2`.
const OTHER_NOUNS: &str = "pr issue phase wave milestone";

/// Whether the subject has a hedge that `own_words`, those of the task and of its plan's name, do not explain.
pub fn is_hedged(subject: &str, own_words: &str) -> bool {
    let has_hedge = |forms: &&str| has_listed_word(subject, forms) && !has_listed_word(own_words, forms);
    let only_tests =
        pattern!(r"^(?i-u:tests?[(:]|(?:[a-z]+(?:\([ -(*-~]*\))?: )?(?:add|write) (?:[a-z]+ )?tests? for )");
    let asks_for_tests =
        pattern!(r"(?i-u:(?:\b|_)(?:test|verif|validat|cover|check|benchmark|e2e|assert))|Test|测试|テスト");
    HEDGES.iter().any(has_hedge) || (only_tests.is_match(subject) && !asks_for_tests.is_match(own_words))
}

/// Whether the subject speaks of mending something, though the task does not. Another commit then did the task.
pub fn is_follow_up(subject: &str, title: &str) -> bool {
    let mends = pattern!(r"(?i-u:^(?:fix|fixup|hotfix|refactor|style)\b|\breview\b|\bfollow-? ?up\b)");
    let asks_for_mending = pattern!(r"(?i-u:\b(?:fix|bug|repair|correct|resolve|refactor|review|clean))|修");
    mends.is_match(subject) && !asks_for_mending.is_match(title)
}

/// Whether a commit that changes only Markdown could have done the task.
pub fn asks_for_documents(title: &str) -> bool {
    pattern!(r"(?i-u:\bdoc|readme|guide|changelog|\.md\b)|文档|ドキュメント").is_match(title)
}

/// Drops the ids that the words around them set aside. What is said of a list's first id holds for all of it.
pub fn drop_asides(subject: &str, mentions: &mut Vec<Mention>) {
    let mut end_of_aside = None;
    mentions.retain(|&Mention { span, .. }| {
        let continues_aside = end_of_aside.is_some_and(|end| joins_list(&subject[end..span.start]));
        let is_aside = continues_aside || points_elsewhere(&subject[..span.start]);
        end_of_aside = if is_aside { Some(span.end) } else { None };
        !is_aside && !names_a_part(&subject[span.end..])
    });
}

/// `behind` is the subject from the end of an id, which may go on as in `T003 (1/2)` and `Task 3, step 1`.
fn names_a_part(behind: &str) -> bool {
    pattern!(r"^(?:,? \(?(?i-u:steps?) [0-9]| [(\[][0-9]+/[0-9]+[)\]])").is_match(behind)
}

/// `before` is the subject up to an id.
fn points_elsewhere(before: &str) -> bool {
    // A bracket sets the id off from the sentence, as in `Turn the cache on (T003)`.
    if before.trim_end().ends_with(['(', '[']) {
        return false;
    }
    let words = folded(before);
    let last = words.rsplit(' ').find(|word| !is_listed(word, NOUNS));
    last.is_some_and(|word| is_listed(word, POINTERS) || is_listed(word, OTHER_NOUNS))
}
