//! The name of a new plan.

use crate::text::words::folded;

/// Lower-case words joined by hyphens, cut at a word to 40 characters.
pub fn plain_slug(topic: &str) -> String {
    const LONGEST: usize = 40;
    let slug = hyphenated(topic);
    let Some((cut, _)) = slug.char_indices().nth(LONGEST) else { return slug };
    let end = if slug[cut..].starts_with('-') { cut } else { slug[..cut].rfind('-').unwrap_or(cut) };
    slug[..end].to_owned()
}

pub fn hyphenated(words: &str) -> String {
    // Lower-casing `İ` would otherwise leave a combining dot that splits the word.
    let slug = folded(&words.replace('İ', "i")).replace(' ', "-");
    if slug.is_empty() { "unnamed-plan".into() } else { slug }
}
