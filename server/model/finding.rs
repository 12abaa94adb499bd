//! What a rule reports.

use std::path::PathBuf;

use super::{Action, RuleInfo, TaskIndex, Verb};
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
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "info",
            Severity::Hint => "hint",
        }
    }
}

pub struct Related {
    /// Another file, or else the finding's own.
    pub path: Option<PathBuf>,
    pub span: Span,
    pub message: String,
}

/// The command that mends what a comparison with an earlier version found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mend {
    /// The task that starts on this line of the earlier version gets back what it had.
    Restore {
        line: usize,
    },
    Reopen(TaskIndex),
    Skip(TaskIndex),
    Verify(TaskIndex),
}

pub struct SafeFix {
    pub title: String,
    pub edits: Vec<Edit>,
}

pub struct Finding {
    pub rule: &'static RuleInfo,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<Related>,
    /// A fix that changes no task's state, so that it can be applied unseen.
    pub safe_fix: Option<SafeFix>,
    /// The other remedies. Some take a search, so they are `None` unless an editor asked for them.
    pub offers: Option<Vec<Action>>,
    pub mend: Option<Mend>,
}

impl Finding {
    pub fn is_of_comparison(&self) -> bool {
        self.mend.is_some()
    }

    pub fn fix(&mut self, title: impl Into<String>, edits: Vec<Edit>) -> &mut Self {
        self.safe_fix = Some(SafeFix { title: title.into(), edits });
        self
    }

    pub fn offer(&mut self, title: impl Into<String>, edit: Edit) -> &mut Self {
        self.offer_with(|| [Action::new(title, vec![edit])])
    }

    pub fn offer_verb(&mut self, title: impl Into<String>, task: TaskIndex, verb: Verb) -> &mut Self {
        self.offer_with(|| [Action::of_verb(title, task, verb)])
    }

    /// `search` runs only if the remedies of this finding were asked for.
    pub fn offer_with<I: IntoIterator<Item = Action>>(&mut self, search: impl FnOnce() -> I) -> &mut Self {
        if let Some(offers) = &mut self.offers {
            offers.extend(search());
        }
        self
    }

    pub fn relate(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.related.push(Related { path: None, span, message: as_sentence(message.into()) });
        self
    }

    pub fn relate_in(&mut self, path: PathBuf, span: Span, message: impl Into<String>) -> &mut Self {
        self.related.push(Related { path: Some(path), span, message: as_sentence(message.into()) });
        self
    }
}

/// Where one rule puts its findings.
pub struct Report<'a> {
    rule: &'static RuleInfo,
    offers_at: &'a [Span],
    findings: Vec<Finding>,
}

impl Report<'_> {
    /// The findings of `check`. Those at one of `offers_at` come with their remedies.
    pub fn collect(
        rule: &'static RuleInfo,
        offers_at: &[Span],
        check: impl FnOnce(&mut Report),
    ) -> Vec<Finding> {
        let mut report = Report { rule, offers_at, findings: Vec::new() };
        check(&mut report);
        report.findings
    }

    pub fn add(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        let offers = if self.offers_at.contains(&span) { Some(Vec::new()) } else { None };
        self.findings.push_mut(Finding {
            rule: self.rule,
            severity: self.rule.severity,
            span,
            message: as_sentence(message.into()),
            related: Vec::new(),
            safe_fix: None,
            offers,
            mend: None,
        })
    }
}

/// A message that opens with a name such as `task 3` gets its capital. An id or a title keeps its own spelling.
fn as_sentence(mut message: String) -> String {
    if let Some(("task" | "step", rest)) = message.split_once(' ')
        && rest.starts_with(|c: char| c.is_ascii_digit())
    {
        message[..1].make_ascii_uppercase();
    }
    message
}
