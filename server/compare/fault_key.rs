//! What tells a finding from the others when one text is compared with several earlier versions.

use crate::identity::Digest;
use crate::model::{Cx, Finding, Mend};
use crate::rules::vanished_task;
use crate::text::Span;

#[derive(PartialEq, Eq, Hash)]
pub enum FaultKey {
    /// A task that is gone has no place in the text, so its title stands for it.
    Vanished(Digest),
    Present {
        rule: &'static str,
        span: Span,
    },
}

impl FaultKey {
    /// `old` is the version against which the finding was made.
    pub fn of(finding: &Finding, old: &Cx) -> Self {
        if finding.rule.is(&vanished_task::RULE)
            && let Some(Mend::Restore { line }) = finding.mend
            && let Ok(task) = old.plan.tasks.binary_search_by_key(&line, |task| old.line(task.span.start))
        {
            return Self::Vanished(old.position(task).title);
        }
        Self::Present { rule: finding.rule.name, span: finding.span }
    }
}
