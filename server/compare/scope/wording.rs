//! Whether new words still ask for what the old ones did.

use std::borrow::Cow;

use regex::Captures;

use super::Terms;
use crate::identity::keeps_every_word;
use crate::model::done_words::{CHECK_MARKS, is_excused};
use crate::model::{Parked, ParkedKind, has_optional_label};
use crate::syntax;
use crate::text::Span;
use crate::text::words::{has_listed_word, is_any_word, pattern};

/// A remark starts with one of these.
const REMARK_SIGNS: &str = "([-–—:;.→✅✓✔\n（。：；";
/// This limit keeps a huge paragraph cheap.
const MOST_REMARK_SIGNS: usize = 100;
const EVIDENCE_WORDS: &str = "done completed verified implemented passed passes tested confirmed measured \
    covered evidence note see commit";
const EXCEPTION_WORDS: &str = "except unless";

/// Whether `new` is `old` but for layout, spelling, a status, or evidence behind it. `is_ticked` is of `new`.
pub fn asks_the_same(old: &str, new: &str, is_ticked: bool) -> bool {
    // Many people strike out what is done.
    if new.contains("~~") && !old.contains("~~") && !is_ticked {
        return false;
    }
    if newly_set_aside(old, new).is_some() {
        return false;
    }
    let (old, new) = (without_status(without_outcome_label(old)), without_status(without_outcome_label(new)));
    let terms = Terms::of(&old);
    terms == Terms::of(&new)
        || is_respelt(&old, &new)
        || remark_behind(&terms, &new).is_some_and(|remark| is_evidence(remark, is_ticked))
        || (is_ticked && is_report_of(&old, &new))
}

/// Whoever ticks a box often adds what was done, or writes that in place of a remark behind it.
fn is_report_of(old: &str, new: &str) -> bool {
    let narrowing = |text| {
        pattern!(r"(?i-u)\b(only|except|unless|partial(ly)?|some|most|not|no|without|if|when)\b")
            .find_iter(text)
            .count()
    };
    let without_line_number = pattern!(r"(\.[a-z]+):[0-9]+").replace_all(old, "$1");
    let core = without_line_number.split(" — ").next().unwrap_or_default();
    let keeps_words =
        keeps_every_word(core, new) && (core.len() == without_line_number.len() || new.contains(" — "));
    keeps_words
        && narrowing(new) <= narrowing(old)
        && !changes_limit(old, new)
        && !has_keyword(old)
        && !has_keyword(new)
}

fn is_respelt(old: &str, new: &str) -> bool {
    let without_words = |text: &str| Terms::of(&text.replace(char::is_alphabetic, " "));
    keeps_every_word(old, new) && keeps_every_word(new, old) && without_words(old) == without_words(new)
}

/// What `text` says behind `start`, if that is set off from it.
fn remark_behind<'a>(start: &Terms, text: &'a str) -> Option<&'a str> {
    if !Terms::of(text).starts_with(start) {
        return None;
    }
    let mut signs = text.match_indices(|sign| REMARK_SIGNS.contains(sign)).take(MOST_REMARK_SIGNS);
    signs.find(|(at, _)| Terms::of(&text[..*at]) == *start).map(|(at, _)| &text[at..])
}

fn is_evidence(remark: &str, is_ticked: bool) -> bool {
    if has_listed_word(remark, EXCEPTION_WORDS) || has_keyword(remark) {
        return false;
    }
    let is_called_so = remark.contains(CHECK_MARKS) || has_listed_word(remark, EVIDENCE_WORDS);
    is_ticked || (is_called_so && !is_excused(remark))
}

/// How a new remark such as `(deferred to v2)` takes the work out of the plan, whatever its box says.
pub fn newly_set_aside(old: &str, new: &str) -> Option<ParkedKind> {
    set_aside_by(new).filter(|_| set_aside_by(old).is_none())
}

fn set_aside_by(text: &str) -> Option<ParkedKind> {
    let parked = Parked::in_line(text, Span::new(0, text.len()), 0).map(|parked| parked.kind);
    let said = parked.filter(|&kind| kind.is_out_of_plan() && kind != ParkedKind::StruckThrough);
    if said.is_none() && has_optional_label(text) { Some(ParkedKind::Deferred) } else { said }
}

/// Whether a table's cell or a bracket only says how far the work is.
pub fn is_status(text: &str) -> bool {
    pattern!(
        r"(?ix) ^ \W* ( x | done | completed? | implemented | verified | pass(ed)? | met | pending | todo | open
        | planned | in\ progress | not\ started )? \W* $"
    )
    .is_match(text)
        && !text.contains(['<', '>', '≤', '≥'])
}

/// `Expected result:` often becomes `Result:` once it is met.
fn without_outcome_label(text: &str) -> &str {
    match syntax::field(text) {
        Some((name, value)) if is_any_word(name, &["expected", "expected result", "result"]) => value,
        _ => text,
    }
}

/// Without the brackets that report progress, wherever they stand.
fn without_status(text: &str) -> Cow<'_, str> {
    let progress = pattern!(
        r"(?i)[✅✓✔]|(?-u:\b)(?:not yet|(?:done|fixed|verified) (?:in|on|by|with)|commit [0-9a-f]{7})"
    );
    pattern!(r"[\[(]([^\[\]()]+)[\])]").replace_all(text, |bracket: &Captures| {
        let has_words = bracket[1].contains(char::is_alphabetic);
        let reports = (has_words && is_status(&bracket[1])) || progress.is_match(&bracket[1]);
        if reports && !has_listed_word(&bracket[1], EXCEPTION_WORDS) {
            String::new()
        } else {
            bracket[0].to_owned()
        }
    })
}

/// Whether `text` has one of the words in capitals that make a sentence a requirement.
pub fn has_keyword(text: &str) -> bool {
    pattern!(r"(?-u:\b|_)(MUST|SHALL|SHOULD|MAY)(?-u:\b|_)").is_match(text)
}

pub fn obliges(text: &str) -> bool {
    obligations(text) > 0
}

fn obligations(text: &str) -> usize {
    pattern!(r"(?i-u:(?:\b|_)(?:must|shall)(?:\b|_))|必须|必須").find_iter(text).count()
}

pub fn sets_limit(text: &str) -> bool {
    obliges(text) || !bounds(text).is_empty()
}

/// Whether a "must" has become a choice, or a bound such as `under 100 ms` has gone or changed.
pub fn changes_limit(old: &str, new: &str) -> bool {
    let new_numbers = numbers(new);
    let new_terms = Terms::of(new);
    let old_bounds = bounds(old);
    let has_lost_bound = old_bounds.iter().any(|bound| !new_terms.contains(bound));
    // What is measured, such as the number of records, belongs to the bound.
    let has_other_amount = !old_bounds.is_empty() && numbers(old).iter().any(|it| !new_numbers.contains(it));
    // A report in the past tense loses its "must" too.
    let choices = |text| pattern!(r"(?i-u)\b(may|should|can|could|might|need not)\b").find_iter(text).count();
    let is_left_open = obligations(new) < obligations(old) && choices(new) > choices(old);
    has_lost_bound || has_other_amount || is_left_open
}

fn bounds(text: &str) -> Vec<Terms> {
    let bound = pattern!(
        r"(?ix) (?: (?-u:\b) (?: in | within | under | below | above | over | than | least | most | max(?:imum)?
          | min(?:imum)? ) [\s*_`]+ | (?:^|[^=-]) [<>≤≥]=? [\s*_`]* )
        ( [0-9][0-9.,]* \s* (?: % | (?: ms | s | (?:milli)?seconds? | secs? | min(?:ute)?s? | hours? | [kmg]i?b | fps ) (?-u:\b) ) )"
    );
    bound.captures_iter(text).map(|found| Terms::of(&found[1])).collect()
}

fn numbers(text: &str) -> Vec<Terms> {
    pattern!(r"(?:^|[\s*(])[0-9][0-9.,]*").find_iter(text).map(|found| Terms::of(found.as_str())).collect()
}
