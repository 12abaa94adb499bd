//! The id at the start of a title.

use crate::dialects::shared::boxes;
use crate::syntax::inline;
use crate::text::words::strip_word;

/// Splits `**Task 1.2: Title**` and its like into the id and the title.
pub fn split_id(title: &str) -> (Option<&str>, &str) {
    let title = title.trim_matches('*');
    let behind_keyword = strip_word(title, "task ");
    let numbered = behind_keyword.unwrap_or(title);
    let Some(id) = inline::dotted_number(numbered) else { return (None, title) };
    let rest = &numbered[id.len()..];
    let looks_like_id = id.contains('.') || (behind_keyword.is_some() && rest.starts_with([':', '*', '.']));
    let is_quantity = rest.starts_with(['%', '-', '+']);
    if looks_like_id && !is_quantity { (Some(id), boxes::bare_title(rest)) } else { (None, title) }
}
