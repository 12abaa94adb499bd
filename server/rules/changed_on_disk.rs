use super::{LOADED, ON_DISK};
use crate::model::{Cause, Cx, ExampleFile, Incoming, IncomingKind, Report, Rule, Severity};
use crate::text::line_at;
use crate::text::words::listed;

const MOST_RELATED: usize = 20;

pub static RULE: Rule = Rule {
    name: "changed-on-disk",
    severity: Severity::Warning,
    explanation: "The file has changed on disk since the editor loaded or saved it. The quick-fix merges \
        those changes into your text, task by task. A save in VS Code or Neovim does so too, even if this \
        rule is off. Only editors show this.",
    example_in: ExampleFile::at("tasks.md")
        .beside(&[(LOADED, "- [ ] Index the notes\n"), (ON_DISK, "- [x] Index the notes\n")]),
    bad: "- [ ] Index the notes\n- [ ] Rank the hits\n",
    good: "- [x] Index the notes\n- [ ] Rank the hits\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(incoming) = cx.incoming.filter(|incoming| incoming.cause == Cause::ChangedOnDisk) else {
        return;
    };
    let advice = if incoming.is_edited {
        "merge those changes into your text before you save"
    } else {
        "reload the file, or merge those changes into your text"
    };
    let message = format!("The file changed on disk: {}; {advice}", summary(incoming));
    report_at_tasks(cx, incoming, message, "On disk this is", report);
}

/// One finding at the first task that has changed, which points to the others.
pub(super) fn report_at_tasks(
    cx: &Cx,
    incoming: &Incoming,
    message: String,
    remark: &str,
    report: &mut Report,
) {
    let mut places = Vec::new();
    for link in &incoming.links {
        if let (Some(change), Some(task)) = (&link.change, cx.task_titled_at(link.in_buffer)) {
            places.push((cx.task(task).name_span(), &change.kind));
        }
        if places.len() > MOST_RELATED {
            break;
        }
    }
    let span = match places.first() {
        Some(&(span, _)) => span,
        None => line_at(cx.text, 0).span(),
    };
    let finding = report.add(span, message);
    for (span, kind) in places.into_iter().skip(1) {
        finding.relate(span, format!("{remark} {}", kind.words()));
    }
}

/// States and claims come first, since a long list is cut.
pub fn summary(incoming: &Incoming) -> String {
    let mut changes: Vec<_> = incoming.changes().collect();
    if changes.is_empty() {
        return "the tasks were reordered, or other text was edited".into();
    }
    changes.sort_by_key(|change| !matches!(change.kind, IncomingKind::Marked(_) | IncomingKind::Claimed(_)));
    let clauses = changes.iter().map(|change| format!("{} is {}", change.name, change.kind.words()));
    listed(clauses, changes.len())
}
