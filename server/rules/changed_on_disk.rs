use super::{LOADED, ON_DISK};
use crate::model::{Cx, ExampleFile, Incoming, IncomingKind, Report, Rule, Severity};
use crate::text::line_at;
use crate::text::words::listed;

const MOST_RELATED: usize = 20;

pub static RULE: Rule = Rule {
    name: "changed-on-disk",
    severity: Severity::Warning,
    explanation: "The file has changed on disk since the editor loaded or saved it. Writing the buffer \
        over it would erase that work, so the quick-fix merges it into the buffer by item. Only editors \
        show this.",
    example_in: ExampleFile::at("tasks.md")
        .beside(&[(LOADED, "- [ ] Index the notes\n"), (ON_DISK, "- [x] Index the notes\n")]),
    bad: "- [ ] Index the notes\n- [ ] Rank the hits\n",
    good: "- [x] Index the notes\n- [ ] Rank the hits\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(incoming) = cx.incoming else { return };
    let mut places = Vec::new();
    for task in cx.plan.tasks.keys() {
        if let Some(kind) = cx.change_on_disk(task) {
            places.push((cx.task(task).name_span(), kind));
        }
    }
    let span = match places.first() {
        Some(&(span, _)) => span,
        None => line_at(cx.text, 0).span(),
    };
    let advice = if incoming.is_edited {
        "merge that into this buffer before you save"
    } else {
        "reload it, or merge that into this buffer"
    };
    let finding = report.add(span, format!("The file changed on disk: {}; {advice}", summary(incoming)));
    for (span, kind) in places.into_iter().skip(1).take(MOST_RELATED) {
        finding.relate(span, format!("On disk this is {}", kind.words()));
    }
}

/// States and claims come first, since a long list is cut.
fn summary(incoming: &Incoming) -> String {
    if incoming.changes.is_empty() {
        return "text outside the tasks, or their order".into();
    }
    let mut changes: Vec<_> = incoming.changes.iter().collect();
    changes.sort_by_key(|change| !matches!(change.kind, IncomingKind::Marked(_) | IncomingKind::Claimed(_)));
    let clauses = changes.iter().map(|change| format!("{} is {}", change.name, change.kind.words()));
    listed(clauses, changes.len())
}
