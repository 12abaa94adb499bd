//! Dates as plans write them, which sort as text.

use std::borrow::Cow;

use regex::Regex;

use crate::text::words::pattern;

pub const DATE: &str =
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}(?::[0-9]{2})?(?:Z|[+-][0-9]{2}:[0-9]{2})?)?";

/// A date that only records when something happened. Any other date, such as a deadline, is a decision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stamp {
    /// When the text was last touched, so the later of two is true.
    Updated,
    /// When the work was finished, so the earlier of two is true.
    Finished,
}

impl Stamp {
    /// Whether a date behind `lead`, the start of its line, is such a stamp.
    fn follows(self, lead: &str) -> bool {
        let form = match self {
            Stamp::Updated => pattern!(
                r#"(?ix) (^ [^\p{L}]* | [(|·—–] [^\p{L}\p{N}]*)
                   ( last [\ _-]? (updated? | modified | changed | edited | reviewed | checked | verified | synced | run
                                  | activity)
                   | updated | modified | ((status | progress) \ )? as\ of | 最后更新 | 更新时间 | 更新日期 | 最終更新 )
                   ([\ _] (at | on))? [*_:："'|\s]* $"#
            ),
            Stamp::Finished => pattern!(
                r"(?ix) ( \b (done | completed? | finished | closed | fixed | merged) (\ (at | on))? | [(\[—–✅-] )
                  [*_:,\s]* $"
            ),
        };
        form.is_match(lead)
    }

    /// Whether the first date in `line` is such a stamp.
    pub fn is_in(self, line: &str) -> bool {
        date().find(line).is_some_and(|found| self.follows(&line[..found.start()]))
    }

    /// The true one of two texts behind `lead`, if they differ only in such stamps.
    pub fn choose<'a>(self, lead: &str, one: &'a str, other: &'a str) -> Option<&'a str> {
        if !differ_only_in_dates(one, other) {
            return None;
        }
        for (own, others) in date().find_iter(one).zip(date().find_iter(other)) {
            if own.as_str() != others.as_str() && !self.follows(&format!("{lead}{}", &one[..own.start()])) {
                return None;
            }
        }
        Some(if self == Stamp::Updated { one.max(other) } else { one.min(other) })
    }
}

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
