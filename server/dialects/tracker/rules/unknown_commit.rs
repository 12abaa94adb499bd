use super::{TRACKER, open_items};
use crate::dialects::tracker::{Tracker, TrackerCx};
use crate::model::{DialectRule, Example, GitQuestion, Report, RuleInfo, Severity};
use crate::text::{SpanOf, words::is_any_word};

pub static RULE: DialectRule<Tracker> = DialectRule {
    info: RuleInfo {
        name: "unknown-commit",
        severity: Severity::Info,
        explanation: "An open item cites a commit that the repository lacks. It was rebased away, or never pushed. Dates, \
        versions and UUIDs are not taken for commits, and a shallow clone is never asked.",
        example: Example::new(
            TRACKER,
            "## Progress\n- [ ] Revert commit 4f9c2e1\n",
            "## Progress\n- [ ] Revert the change to the size limit\n",
        ),
    },
    check,
};

const NOT_A_COMMIT: [&str; 9] =
    ["session", "id", "owner", "completed", "token", "key", "checksum", "container", "by"];

fn check(cx: &TrackerCx, report: &mut Report) {
    for task in open_items(cx) {
        let text = &cx.text[cx.task(task).title.start..cx.task(task).span.end];
        let mut before = "";
        for word in text
            .split_ascii_whitespace()
            .map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation() && !"#/-_".contains(c)))
        {
            let is_hex = matches!(word.len(), 7..=12 | 40)
                && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
            let is_mixed = || {
                word.bytes().any(|byte| byte.is_ascii_digit())
                    && word.bytes().any(|byte| byte.is_ascii_alphabetic())
                    && word != "ed25519"
            };
            let is_cited = is_hex
                && (is_any_word(before, &["commit", "sha"])
                    || (is_mixed() && !is_any_word(before, &NOT_A_COMMIT)));
            if is_cited
                && cx.facts.files.ask_git(&cx.place.main, GitQuestion::LacksCommit(word.to_owned())).is_some()
            {
                report.add(
                    cx.text.span_of(word),
                    format!("The repository has no commit `{word}`; fetch it or correct the hash"),
                );
            }
            before = word;
        }
    }
}
