//! A rule: what it says of itself, and its check.

use super::{Cx, DialectCx, Finding, Report, Severity};

/// By default a rule's check needs nothing but the shared model.
pub struct Rule<Check: ?Sized = fn(&Cx, &mut Report)> {
    pub name: &'static str,
    pub severity: Severity,
    /// The first sentence is the summary.
    pub explanation: &'static str,
    /// The file of which `bad` and `good` are two versions. The tests hold each rule to both.
    pub example_in: ExampleFile,
    pub bad: &'static str,
    pub good: &'static str,
    pub check: Check,
}

/// A rule that needs a dialect's own data, `D`, and so can run on no other dialect.
pub type DialectRule<D> = Rule<fn(&DialectCx<D>, &mut Report)>;

/// A rule of either kind with its check hidden, so that it can be described but not run.
pub type RuleInfo = Rule<dyn Sync>;

impl Rule {
    pub fn run(&'static self, cx: &Cx) -> Vec<Finding> {
        Report::collect(self, &[], |report| (self.check)(cx, report))
    }
}

impl<D> DialectRule<D> {
    pub fn run(&'static self, cx: &DialectCx<D>) -> Vec<Finding> {
        Report::collect(self, &[], |report| (self.check)(cx, report))
    }
}

impl RuleInfo {
    pub fn summary(&self) -> &'static str {
        match self.explanation.find(". ") {
            Some(full_stop) => &self.explanation[..=full_stop],
            None => self.explanation,
        }
    }

    /// Names can't tell, since dialects may each have their own rule of one name.
    pub fn is(&self, other: &RuleInfo) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

/// Where a rule's examples lie.
pub struct ExampleFile {
    pub path: &'static str,
    /// Other files that the examples need, by path.
    pub beside: &'static [(&'static str, &'static str)],
}

impl ExampleFile {
    pub const fn at(path: &'static str) -> Self {
        Self { path, beside: &[] }
    }

    pub const fn beside(self, beside: &'static [(&'static str, &'static str)]) -> Self {
        Self { beside, ..self }
    }
}
