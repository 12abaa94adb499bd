//! A rule: what it says of itself, and its check.

use super::{Cx, DialectCx, Finding, Report, Severity};

/// A rule that needs nothing but the shared model.
pub struct Rule {
    pub info: RuleInfo,
    pub check: fn(&Cx, &mut Report),
}

impl Rule {
    pub fn run(&'static self, cx: &Cx) -> Vec<Finding> {
        Report::collect(&self.info, &[], |report| (self.check)(cx, report))
    }
}

/// A rule that needs a dialect's own data, `D`, and so can run on no other dialect.
pub struct DialectRule<D> {
    pub info: RuleInfo,
    pub check: fn(&DialectCx<D>, &mut Report),
}

impl<D> DialectRule<D> {
    pub fn run(&'static self, cx: &DialectCx<D>) -> Vec<Finding> {
        Report::collect(&self.info, &[], |report| (self.check)(cx, report))
    }
}

pub struct RuleInfo {
    pub name: &'static str,
    pub severity: Severity,
    /// Its first sentence is the summary.
    pub explanation: &'static str,
    pub example: Example,
}

impl RuleInfo {
    pub fn summary(&self) -> &'static str {
        match self.explanation.find(". ") {
            Some(full_stop) => &self.explanation[..=full_stop],
            None => self.explanation,
        }
    }

    /// Dialects may each have their own rule of one name.
    pub fn is(&self, other: &RuleInfo) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Two versions of the file at `path`. The tests hold each rule to its example.
pub struct Example {
    pub path: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
    /// Other files that both need, by path.
    pub beside: &'static [(&'static str, &'static str)],
}

impl Example {
    pub const fn new(path: &'static str, bad: &'static str, good: &'static str) -> Self {
        Self { path, bad, good, beside: &[] }
    }

    pub const fn beside(self, beside: &'static [(&'static str, &'static str)]) -> Self {
        Self { beside, ..self }
    }

    pub fn text_beside(&self, path: &str) -> Option<&'static str> {
        let (_, text) = self.beside.iter().find(|(other, _)| *other == path)?;
        Some(text)
    }
}
