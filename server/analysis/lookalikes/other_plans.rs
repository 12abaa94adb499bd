//! The words around a mention that say which plan it is from.

use super::{Context, Meaning};
use crate::text::words::{folded, is_listed, pattern};

/// `the implementation plan` is the one at hand.
const WORDS_FOR_THIS_PLAN: &str = "the this our my current present same whole implementation task tasks";
/// `the original plan` may be this one or another.
const VAGUE_WORDS: &str = "a an that its their each every any original main overall master new old revised \
    updated above following test work execution project full first next one single";
/// `task 3 of phase 2` names a part of the plan.
const PARTS_OF_A_PLAN: &str = "this our phase wave section group story user list";

pub fn meaning(context: &Context, slug: &str) -> Meaning {
    let behind = behind_further_ids(context.after);
    let in_front = before_further_ids(context.before);
    if let Some(name) = exact_name_behind(behind).or(exact_name_in_front(in_front)) {
        return if slug.starts_with(name) { Meaning::Own } else { Meaning::Other };
    }
    if let Some(name) = name_behind(behind).or(name_in_front(in_front)) {
        return meaning_of_name(name, slug);
    }
    match possible_name(in_front, behind) {
        Some(name) if !is_part_of_plan(name) => meaning_of_name(name, slug).min(Meaning::Unsure),
        _ => Meaning::Own,
    }
}

/// Skips `, T013 and T014` and the marks that close a mention.
fn behind_further_ids(after: &str) -> &str {
    let ids =
        pattern!(r"^(?:(?:, | and |, and | through | to | ?[–/-] ?)[A-Z-]*[0-9][0-9a-z.]*)*[`*\]]*\s+\(?");
    ids.find(after).map_or("", |found| &after[found.end()..])
}

/// Drops `T010, T011 and `.
fn before_further_ids(before: &str) -> &str {
    let ids = pattern!(r"(?:[A-Z-]*[0-9][0-9a-z.]*(?:, | and |[–-]))*$");
    ids.find(before).map_or(before, |found| &before[..found.start()])
}

/// The start of a plan's slug, as in `from feature 001` and `in specs/001-login`.
fn exact_name_behind(text: &str) -> Option<&str> {
    let form = pattern!(concat!(
        r"^(?:from|of|in) (?:the )?",
        r"(?:(?i-u:feature|spec|plan|change) (?:`([^`]+)`|([0-9][0-9a-z-]*))",
        r"|`?(?:[a-z.]+/)*([0-9]{3}-[a-z][0-9a-z-]*))",
    ));
    first_group(form, text)
}

/// The start of a plan's slug, as in `feature 001's task ` and `001-login/`.
fn exact_name_in_front(text: &str) -> Option<&str> {
    let form = pattern!(concat!(
        r"(?:^|[ (`\[/])(?:(?i-u:feature|spec|plan|change) `?([0-9][0-9a-z-]*)|([0-9]{3}-[a-z][0-9a-z-]*))",
        r"(?:/[a-z]+\.md)?`?(?:['’]s)?[ /#:]+(?i-u:tasks? )?$",
    ));
    first_group(form, text)
}

/// `of the billing spec` or `in ../billing/tasks.md`.
fn name_behind(text: &str) -> Option<&str> {
    let form = pattern!(concat!(
        r"^(?:from|of|in)\s+(?:",
        r"[`\[]?(?:[0-9A-Za-z._-]+/)*([0-9A-Za-z_-]+)/(?:tasks|plan)\.md",
        r#"|((?:[`*"“]*[0-9A-Za-z-]+[`*"”]*\s+){1,4}?)(?i-u:spec|specification|plan|feature|change|track|epic)(?-u:\b)"#,
        r")",
    ));
    let name = first_group(form, text)?;
    // In `T003 in parallel with the search feature` the words are a sentence.
    let is_sentence =
        name.split_whitespace().skip(1).any(|word| is_listed(word, "the a an to with for and of per"));
    if is_sentence { None } else { Some(name) }
}

/// `the billing spec's task ` or `billing/tasks.md `.
fn name_in_front(text: &str) -> Option<&str> {
    let form = pattern!(concat!(
        r"(?:([0-9A-Za-z-]+)`? (?:spec|plan|feature|change|track)['’]s",
        r"|([0-9A-Za-z_-]+)/(?:tasks|plan)\.md`?,?)[ #:]+(?i-u:tasks? )?$",
    ));
    first_group(form, text)
}

/// A word that may name another plan. Each of these forms has other readings, as `T003 from spec review` has.
fn possible_name<'a>(in_front: &'a str, behind: &'a str) -> Option<&'a str> {
    let form_behind = pattern!(concat!(
        r"^(?:of (?:the )?`?([0-9A-Za-z-]+)",
        r"|(?:from|in) (?:spec|feature|change|track) ([a-z][0-9a-z-]*)",
        r"|(?:from|in) (?:the )?`?([0-9A-Za-z-]+)`? (?:repo|project)",
        r"|([0-9A-Za-z-]+) (?:spec|plan|feature)\))",
    ));
    // `billing spec task 3`, `billing's task 3` and `billing#T003`.
    let form_in_front =
        pattern!(r"([0-9A-Za-z-]+)(?:(?: (?:spec|plan|feature|track)|`?['’]s) (?i-u:tasks? )?|#)$");
    first_group(form_behind, behind).or(first_group(form_in_front, in_front))
}

/// People name a plan freely, so only a name that shares no word with the slug is surely another's.
fn meaning_of_name(name: &str, slug: &str) -> Meaning {
    let (name, slug) = (folded(name), folded(slug));
    let words: Vec<&str> = name.split(' ').filter(|word| !is_listed(word, WORDS_FOR_THIS_PLAN)).collect();
    let own_name = slug.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    if words.is_empty() || words.join(" ") == own_name || name == slug {
        Meaning::Own
    } else if words.iter().any(|word| is_listed(word, &slug) || is_listed(word, VAGUE_WORDS)) {
        Meaning::Unsure
    } else {
        Meaning::Other
    }
}

fn is_part_of_plan(word: &str) -> bool {
    is_listed(&word.to_lowercase(), PARTS_OF_A_PLAN) || pattern!(r"^US[0-9]").is_match(word)
}

fn first_group<'a>(form: &regex::Regex, text: &'a str) -> Option<&'a str> {
    Some(form.captures(text)?.iter().skip(1).flatten().next()?.as_str())
}
