use std::path::PathBuf;

use super::{Action, Cx, Verb};
use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "info", "hint"][self as usize]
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
}

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    /// Its first sentence is the summary.
    pub explanation: &'static str,
    pub example: Example,
    pub check: fn(&Cx, &mut Report),
}

/// Built only when an editor asks, since some take a search.
type Suggest = Box<dyn Fn(&Cx) -> Vec<Action> + Send + Sync>;

pub struct Related {
    /// Another file, or else the finding's own.
    pub path: Option<PathBuf>,
    pub span: Span,
    pub message: String,
}

pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<Related>,
    /// A fix that changes no task's state, so that it can be applied unseen.
    pub safe_fix: Option<Action>,
    suggestions: Vec<Suggest>,
}

impl Finding {
    pub fn fix(&mut self, title: impl Into<String>, edits: Vec<Edit>) -> &mut Self {
        self.safe_fix = Some(Action::new(title, edits));
        self
    }

    pub fn offer(&mut self, title: impl Into<String>, edit: Edit) -> &mut Self {
        let action = Action::new(title, vec![edit]);
        self.offer_with(move |_| [action.clone()])
    }

    pub fn offer_verb(&mut self, title: impl Into<String>, task: usize, verb: Verb) -> &mut Self {
        let title = title.into();
        self.offer_with(move |cx| Action::of_verb(cx, &title, task, &verb))
    }

    pub fn offer_with<I: IntoIterator<Item = Action>>(
        &mut self,
        suggest: impl Fn(&Cx) -> I + Send + Sync + 'static,
    ) -> &mut Self {
        self.suggestions.push(Box::new(move |cx| suggest(cx).into_iter().collect()));
        self
    }

    pub fn relate(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.related.push(Related { path: None, span, message: message.into() });
        self
    }

    pub fn relate_in(&mut self, path: PathBuf, span: Span, message: impl Into<String>) -> &mut Self {
        self.related.push(Related { path: Some(path), span, message: message.into() });
        self
    }

    pub fn actions(&self, cx: &Cx) -> Vec<Action> {
        self.safe_fix.iter().cloned().chain(self.suggestions.iter().flat_map(|suggest| suggest(cx))).collect()
    }
}

pub struct Report {
    rule: &'static Rule,
    findings: Vec<Finding>,
}

impl Report {
    pub fn add(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        self.findings.push_mut(Finding {
            rule: self.rule,
            severity: self.rule.severity,
            span,
            message: message.into(),
            related: Vec::new(),
            safe_fix: None,
            suggestions: Vec::new(),
        })
    }
}

impl Rule {
    pub fn run(&'static self, cx: &Cx) -> Vec<Finding> {
        self.reporting(|report| (self.check)(cx, report))
    }

    /// For a rule whose facts come from elsewhere than the plan.
    pub fn reporting(&'static self, check: impl FnOnce(&mut Report)) -> Vec<Finding> {
        let mut report = Report { rule: self, findings: Vec::new() };
        check(&mut report);
        report.findings
    }

    pub fn summary(&self) -> &'static str {
        self.explanation.find(". ").map_or(self.explanation, |end| &self.explanation[..=end])
    }
}
