//! The headings that say what kind of boxes stand below them.

use regex::Regex;

use crate::text::words::{folded, is_listed, pattern};

/// `future work` for `Phase 4: Future Work (v2)`.
pub fn bare(heading: &str) -> String {
    let name = folded(heading.split('(').next().unwrap_or(heading));
    pattern!(r"^(phase )?([0-9]+ )+").replace(&name, "").into_owned()
}

/// `Future ideas` or `Sharing (later)`. It also judges the label of a single task.
pub fn is_for_later(heading: &str) -> bool {
    let later = pattern!(
        r"^(low priority )?(future|later|someday|icebox|ideas|optional|stretch|nice to haves?|post mvp|未来|后续)"
    );
    let remark = heading.split_once('(').map_or("", |(_, remark)| remark);
    is_named(&bare(heading), later) || matches!(folded(remark).as_str(), "future" | "later" | "post mvp")
}

pub fn is_of_criteria(heading: &str) -> bool {
    let criteria =
        pattern!(r"^((success|acceptance|exit|completion) criteria|success metrics|definition of done)");
    is_named(&bare(heading), criteria)
}

pub fn is_of_finished_work(heading: &str) -> bool {
    is_named(
        &bare(heading),
        pattern!(r"^(recently |already )?(completed?|done|finished|shipped|archived?|changelog|已完成)"),
    )
}

/// Whether `name` is `start` and words that add nothing. `Future dates` is about dates.
fn is_named(name: &str, start: &Regex) -> bool {
    const GENERIC_WORDS: &str = "task tasks item items work phase phases goal goals ideas feature features \
        enhancement enhancements improvement improvements considerations plans maybe so far this week sprint and \
        session loop future optional";
    let Some(found) = start.find(name) else { return false };
    let is_generic = |word: &str| is_listed(word, GENERIC_WORDS) || word.parse::<u32>().is_ok();
    name[found.end()..].split_whitespace().all(is_generic)
}
