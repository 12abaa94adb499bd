//! Everything that planls would do to a file: the actions and verbs at a cursor, the fixes, and tidy's steps.

use crate::analysis::operation::{Operation, Selector};
use crate::analysis::{actions, check, fix, operation};
use crate::dialects::tracker::{self, TrackerCx, tidy};
use crate::model::{
    ActionId, Cx, Finding, Leftover, NewTask, Outcome, Placement, Relation, TaskIndex, Verb, VerbKind,
};
use crate::tests::fixture::Fixture;
use crate::text::words::pattern;
use crate::text::{Edit, Span, apply, line_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Action(ActionId),
    SafeFixes,
    Tidy,
}

pub struct Change {
    pub name: String,
    pub cause: Cause,
    pub edits: Vec<Edit>,
    pub after: String,
    /// What it writes to other files.
    pub archived: String,
    /// The text that it is about, and may therefore replace or remove.
    pub subject: Vec<Span>,
    /// The lines of the task at the cursor.
    pub task: Option<Span>,
    /// It marks the task done on the way.
    pub finishes: bool,
    pub drops_details: bool,
}

impl Change {
    fn new(cx: &Cx, name: &str, cause: Cause, edits: Vec<Edit>) -> Self {
        Self {
            name: name.to_owned(),
            cause,
            after: apply(cx.text, edits.clone()),
            edits,
            archived: String::new(),
            subject: Vec::new(),
            task: None,
            finishes: false,
            drops_details: false,
        }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "“{}” gives {:?}", self.name, self.after)
    }
}

pub fn all(plan: &Fixture, cursor: usize) -> Vec<Change> {
    let mut changes = plan.cx(|cx| {
        if !cx.viewed.is_markdown() || !cx.views_main() {
            return Vec::new();
        }
        let findings = check::findings(cx);
        let mut changes = offered(cx, &findings, cursor);
        if let Some(task) = cx.plan.task_at(cursor, cx.text) {
            changes.extend(commanded(cx, task));
        }
        changes.push(safe_fixes(cx, &findings));
        changes
    });
    let can_tidy = |cx: &Cx| tracker::is_tracker(cx.place) && cx.plan.conflicts.is_empty();
    if plan.cx(can_tidy) {
        changes.extend(plan.tracker_cx(tidied));
    }
    changes.retain(|change| !change.edits.is_empty());
    for change in &mut changes {
        change.subject.extend(rewritten_notation(plan.text(), change));
        for edit in &change.edits {
            let is_in_last_run = line_at(plan.text(), edit.span.start).text.contains("last run");
            if is_in_last_run && is_one_value(&plan.text()[edit.span]) {
                change.subject.push(edit.span);
            }
        }
    }
    changes
}

fn offered(cx: &Cx, findings: &[Finding], cursor: usize) -> Vec<Change> {
    let task = cx.plan.task_at(cursor, cx.text);
    let mut changes = Vec::new();
    for mut offer in actions::at(cx, findings, Span::at(cursor)) {
        let action = offer.action.clone();
        let rule = offer.fixes.map(|finding| findings[finding].rule.name);
        // A merge has properties of its own.
        if action.id == ActionId::MergeDisk || rule == Some("merge-conflict") {
            continue;
        }
        let Ok(()) = offer.complete(cx) else { continue };
        let edits = offer.decision.edits;
        let mut change = Change::new(cx, &action.title, Cause::Action(action.id), edits);
        change.task = action.task.or(task).map(|task| cx.task(task).span);
        change.finishes = action.id == ActionId::Move && action.task.is_some();
        change.drops_details = action.argument.as_deref() == Some("Completed as one line");
        if let Some(finding) = offer.fixes {
            change.subject = subject_of(cx, &findings[finding]);
        }
        if let (true, Some(task)) = (change.drops_details, action.task) {
            change.subject.push(Span::new(cx.node(task).wrapped_text().end, cx.task(task).span.end));
        }
        let removes_copy =
            rule == Some(Leftover::RULE) && change.edits.iter().all(|edit| edit.text.is_empty());
        if removes_copy {
            change.subject.extend(change.edits.iter().map(|edit| edit.span));
            change.drops_details = true;
        }
        if let (ActionId::Verb(VerbKind::Reopen), Some(task)) = (action.id, action.task) {
            change.subject.extend(cx.task(task).parked.as_ref().map(|parked| parked.marker));
        }
        // These replace one value, and nothing else on their line.
        if matches!(action.id, ActionId::Verb(VerbKind::Set) | ActionId::Stamp) {
            let replaced = change.edits.iter().map(|edit| edit.span);
            change.subject.extend(replaced.filter(|span| is_one_value(&cx.text[*span])));
        }
        changes.push(change);
    }
    changes
}

/// Adding and renumbering rewrite ids and ranges, and a new state removes the remark that parked a task.
fn rewritten_notation(text: &str, change: &Change) -> Vec<Span> {
    let notation = match change.cause {
        Cause::Action(ActionId::Verb(VerbKind::Add | VerbKind::Renumber)) => {
            pattern!(
                r"^([A-Z]{1,4}[-.]?)?[0-9][\w.'′-]*(\W*(through|thru|to)?\W*((?i)task |step )?T?[0-9][\w.]*)?$"
            )
        }
        Cause::Action(_) => pattern!(r"^ \((BLOCKED|SKIPPED)( - .*)?\)$"),
        _ => return Vec::new(),
    };
    change.edits.iter().map(|edit| edit.span).filter(|&span| notation.is_match(&text[span])).collect()
}

fn is_one_value(text: &str) -> bool {
    text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() <= 1
}

/// What only the command line asks for: verbs with a note, and those that take all parts along.
fn commanded(cx: &Cx, task: TaskIndex) -> Vec<Change> {
    let new = NewTask { title: "Follow up".into(), ..NewTask::default() };
    let verbs = [
        Verb::Done { all: true, placement: Placement::Move },
        Verb::Block { note: Some("no key".into()), priority: None, waits_on: None },
        Verb::Skip { note: "not needed".into() },
        Verb::Priority(1),
        Verb::Add(new.clone()),
        Verb::Add(NewTask { relation: Relation::Under, ..new }),
        Verb::Tick { criterion: format!(":{}", cx.line(cx.task(task).span.end.saturating_sub(1))) },
        Verb::Renumber,
    ];
    let item = format!(":{}", cx.line(cx.task(task).span.start));
    let mut changes = Vec::new();
    for verb in verbs {
        let operation = Operation { selector: Selector::Item(item.clone()), verb: verb.clone() };
        let Ok(decision) = operation::decide(cx, &operation) else { continue };
        let cause = Cause::Action(ActionId::Verb(verb.kind()));
        let mut change = Change::new(cx, verb.kind().name(), cause, decision.edits);
        change.task = Some(cx.task(task).span);
        changes.push(change);
    }
    changes
}

fn safe_fixes(cx: &Cx, findings: &[Finding]) -> Change {
    let mut change = Change::new(cx, "check --fix", Cause::SafeFixes, fix::safe_edits(findings).0);
    for finding in findings.iter().filter(|finding| finding.rule.name == "wrong-total") {
        change.subject.push(finding.span);
    }
    change
}

/// What a finding marks. One on a dependency or a chart's node is about the whole entry.
fn subject_of(cx: &Cx, finding: &Finding) -> Vec<Span> {
    let mut subject = vec![finding.span];
    for dependency in &cx.plan.dependencies {
        if dependency.span.touches(finding.span.start) {
            subject.push(dependency.span);
        }
    }
    match finding.rule.name {
        "flowchart-drift" => subject.extend(chart_lines(cx)),
        "duplicate-item" => {
            subject.extend(cx.plan.task_at(finding.span.start, cx.text).map(|task| cx.task(task).span))
        }
        _ => {}
    }
    subject
}

/// The statements of a flow chart: the lines of its section that define, join or style a node.
fn chart_lines(cx: &Cx) -> Vec<Span> {
    let mut statements = Vec::new();
    for group in &cx.plan.groups {
        if !cx.text[group.name].to_lowercase().contains("chart") {
            continue;
        }
        for line in crate::text::lines_in(cx.text, Span::new(group.span.start, cx.text.len())) {
            if ["[\"", "-->", "~~~", "style "].iter().any(|sign| line.text.contains(sign)) {
                statements.push(line.whole());
            }
        }
    }
    statements
}

fn tidied(cx: &TrackerCx) -> Vec<Change> {
    let step = |name: &str, outcome: Outcome| Change::new(cx, name, Cause::Tidy, outcome.unwrap_or_default());
    let moved = step("tidy: move", tidy::move_to_completed(cx, &tidy::pending(cx), false));
    let sorted = step("tidy: priority", tidy::sort::sort(cx).0);

    let mut charted = step("tidy: flowchart", Ok(tidy::mend_flowchart(cx).edits));
    charted.subject = chart_lines(cx);

    let mut stamped = step("tidy: stamp", tidy::recency::stamp(cx, "pm").map(Vec::from_iter));
    for edit in &stamped.edits {
        let line = line_at(cx.text, edit.span.start).text;
        if line.trim_start_matches(['>', '*', '_', '-', ' ']).to_lowercase().starts_with("last full pipeline")
        {
            stamped.subject.push(edit.span);
        }
    }

    let (archives, edits) = tidy::archive::take(cx).unwrap_or_default();
    let mut archived = step("tidy: archive", Ok(edits));
    for (_, entries) in archives {
        archived.archived += &tidy::archive::merged("", &entries);
    }
    vec![moved, sorted, charted, stamped, archived]
}
