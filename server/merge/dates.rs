//! Dates as plans write them, which sort as text.

use std::borrow::Cow;

use regex::Regex;

use crate::text::words::pattern;

pub const DATE: &str =
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}(?::[0-9]{2})?(?:Z|[+-][0-9]{2}:[0-9]{2})?)?";

fn date() -> &'static Regex {
    pattern!(DATE)
}

pub fn first_in(text: &str) -> Option<&str> {
    date().find(text).map(|found| found.as_str())
}

pub fn differ_only_in_dates(one: &str, other: &str) -> bool {
    one != other && without_dates(one) == without_dates(other)
}

fn without_dates(text: &str) -> Cow<'_, str> {
    date().replace_all(text, "\n")
}
