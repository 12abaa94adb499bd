//! The ways in which a heading or a title says that its work is done.
//!
//! Most uses of these words say nothing of the kind, so a word counts only where it is set off as a remark.

pub mod headings;
pub mod titles;

use crate::syntax::{Search, inline};
use crate::text::SpanOf;
use crate::text::words::{folded, has_listed_word, is_any_word, is_listed, pattern};

pub const CHECK_MARKS: [char; 4] = ['✅', '✓', '✔', '☑'];
const WORDS: [&str; 3] = ["done", "complete", "completed"];
/// With one of these, a remark says that something is still to do.
const RESERVATIONS: &str = "not no but except partial partially partly mostly almost nearly half pending \
    remaining remains left needs need todo when once if until before after awaiting only progress or";
/// This limit keeps a huge line cheap.
const LONGEST_LINE: usize = 2000;

pub fn has_no_words(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
}

pub fn has_reservation(text: &str) -> bool {
    text.contains(['?', '⏳', '🚧', '❌', '⚠', '🔄']) || has_listed_word(text, RESERVATIONS)
}

/// Whether an open box under a finished heading or task says why it stays open.
pub fn is_excused(text: &str) -> bool {
    let excuse = pattern!(
        r"(?x) (^|\ ) (
            deferred | postponed | skipped | cancell?ed | descoped | superseded | out\ of\ scope
          | optional | opcional | optionnel | follow\ ?ups? | nice\ to\ have | stretch\ goals?
          | not\ (needed|required) | if\ (needed|time\ permits) | post\ (mvp|launch)
          | future\ (work|enhancements?|improvements?|release) | (for|until)\ later
        ) (\ |$) | (^|\ ) (future|later) $ | 可选 | 后续"
    );
    excuse.is_match(&folded(text))
}

/// The word of a remark such as `(done)`, `- COMPLETED 2026-03-02`, `✅ Complete` or a leading `[DONE]`.
pub fn remark(line: &str) -> Option<&str> {
    if line.len() > LONGEST_LINE || !may_have_word(line) {
        return None;
    }
    for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| is_any_word(word, &WORDS)) {
        let span = line.span_of(word);
        let [before, behind] = [&line[..span.start], &line[span.end..]];
        if is_remark(before, word, behind)
            && !has_reservation(behind)
            && !inline::is_in_code(line, span.start)
        {
            return Some(word);
        }
    }
    None
}

/// All such words and check marks. One search of a plan is far quicker than one of each title.
pub struct PossibleSigns;

impl Search for PossibleSigns {
    fn starts(lines: &str) -> Vec<usize> {
        let signs = pattern!(r"[Dd]one|DONE|[Cc]omplete|COMPLETE|✅|✓|✔|☑");
        signs.find_iter(lines).map(|found| found.start()).collect()
    }
}

pub fn may_have_word(line: &str) -> bool {
    let bytes = line.as_bytes();
    memchr::memchr2_iter(b'o', b'O', bytes).any(|at| {
        let rest = &bytes[at + 1..];
        rest.get(..2).is_some_and(|next| next.eq_ignore_ascii_case(b"ne") || next.eq_ignore_ascii_case(b"mp"))
    })
}

/// `Audio (complete)` often means all of it.
pub fn may_mean_whole(line: &str, word: &str) -> bool {
    matches!(word, "complete" | "Complete") && !line.contains(CHECK_MARKS)
}

pub fn is_in_capitals(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}

fn is_remark(before: &str, word: &str, behind: &str) -> bool {
    let lead = before.trim_end_matches([' ', '*', '_', '\u{fe0f}']);
    let is_loud = is_in_capitals(word);
    if lead.ends_with(CHECK_MARKS) {
        // `Show ✅ Done` is a label, and `✅ Complete the form` an order.
        let is_shown = is_object(lead.trim_end_matches(CHECK_MARKS));
        return !is_shown && ends_remark(behind, true);
    }
    if let Some(outside) = lead.strip_suffix(['(', '[']) {
        // `Badge (Completed)` names a state, and `finish(done)` is code.
        let is_name = !is_loud && names_states(outside);
        let is_glued = outside.ends_with(char::is_alphanumeric) && outside.is_ascii();
        let is_link = behind.starts_with("](");
        return !is_name && !is_glued && !is_link && ends_remark(behind, is_loud);
    }
    if has_no_words(lead) {
        let is_bold = before.ends_with("**") && behind.starts_with("**");
        return is_loud
            && word != "COMPLETE"
            && (is_bold || behind.starts_with(':') || behind.starts_with(" - "));
    }
    if let Some(outside) = [" -", " --", "—", "–"].iter().find_map(|dash| lead.strip_suffix(dash)) {
        return (is_loud || !names_states(outside)) && ends_remark(behind, is_loud);
    }
    let is_bold = before.ends_with(" **") && behind.starts_with("**");
    is_loud && is_bold && !is_object(lead) && ends_remark(behind, true)
}

/// Whether the remark ends behind its word, or goes on with when or where. A loud one may add an account.
fn ends_remark(behind: &str, is_loud: bool) -> bool {
    let rest = behind.trim_start_matches([' ', '*', '_']);
    if has_no_words(rest) || starts_with_date(rest.trim_start_matches([' ', ':', ',', '('])) {
        return true;
    }
    if let Some(place) = rest.strip_prefix("in ").or(rest.strip_prefix("on ")) {
        let first_word = place.split(' ').next().unwrap_or(place);
        let is_reference =
            first_word.contains(|c: char| c.is_ascii_digit()) && !first_word.ends_with(['s', ')']);
        return is_reference
            || place.starts_with(['T', '#'])
            || place.starts_with("PR")
            || place.starts_with("commit");
    }
    is_loud && (rest.starts_with([')', ']', '(', ':', '—', '–']) || rest.starts_with("- "))
}

fn starts_with_date(text: &str) -> bool {
    matches!(text.as_bytes(), [b'2', b'0', _, _, b'-' | b'/', ..])
}

/// Whether the sentence that `before` starts needs what follows, as in `Set the status to`.
pub fn is_object(before: &str) -> bool {
    const LINKS: &str = "a an the as to in en is are be with and or of for show shows showing display displays \
        print prints return returns use add status mark marked state get gets all";
    let before = before.trim_end_matches([' ', '*']);
    let last_word = before.rsplit(' ').next().unwrap_or(before);
    before.ends_with(['→', '>', '=', '/', '"', '\'', '“', ',']) || is_listed(&last_word.to_lowercase(), LINKS)
}

/// A task about states is likely to name this one.
fn names_states(text: &str) -> bool {
    const WORDS: &str =
        "status statuses state states badge label column tab filter button icon todo doing pending";
    has_listed_word(text, WORDS)
}
