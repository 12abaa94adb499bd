use rustc_hash::FxHashMap;

use super::EARLIER;
use crate::identity::{Digest, Likeness};
use crate::model::{Cx, Earlier, ExampleFile, Mend, Report, Role, Rule, Severity, State, TaskIndex, edits};
use crate::syntax::Node;
use crate::text::words::{counted, quoted};

pub static RULE: Rule = Rule {
    name: "lost-tick",
    severity: Severity::Warning,
    explanation: "A task or an acceptance criterion that was ticked is open again. That happens when an \
        old copy is written over a plan. It is reported by `check --since REV` and by the agents' hook. A \
        task that has gained open sub-tasks or criteria, or whose text now says that it was reopened, is \
        not reported. Nor does `--since` report one that `planls reopen` or a revert has opened.",
    example_in: ExampleFile::at("tasks.md")
        .beside(&[(EARLIER, "- [x] Index the notes\n- [ ] Rank the hits\n")]),
    bad: "- [ ] Index the notes\n- [x] Rank the hits\n",
    good: "- [x] Index the notes\n- [x] Rank the hits\n",
    check,
};

/// What a task has lost.
pub struct Loss<'a> {
    pub old: TaskIndex,
    pub task: TaskIndex,
    pub is_own_tick: bool,
    pub criteria: Vec<&'a Node>,
}

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    for loss in losses(cx, earlier) {
        let name = cx.name(loss.task);
        let finding = match &loss.criteria[..] {
            [first, ..] if !loss.is_own_tick => {
                let lost = counted(loss.criteria.len(), "tick");
                let text = quoted(&cx.text[first.text()]);
                let message = format!(
                    "{name} has lost {lost} that it had in {}, starting with {text}",
                    earlier.revision
                );
                report.add(first.marker(), message)
            }
            _ => {
                let state = cx.task(loss.task).state.name();
                let message = format!("{name} was done in {}, but is now {state}", earlier.revision);
                report.add(cx.task(loss.task).name_span(), message)
            }
        };
        finding.mend = Some(Mend::Restore { line: earlier.line_of(loss.old) });
    }
}

pub fn losses<'a>(cx: &Cx<'a>, earlier: &Earlier) -> Vec<Loss<'a>> {
    let before = &earlier.cx;
    let mut losses = Vec::new();
    for old in before.plan.tasks.keys() {
        let Some(task) = earlier.pairs.successor(old, Likeness::Reworded) else { continue };
        let (then, now) = (before.task(old), cx.task(task));
        if now.role == Role::Uncounted || now.is_settled() || now.state == State::Unknown {
            continue;
        }
        let was_done = then.state == State::Done;
        if (!was_done && now.open_criteria <= then.open_criteria)
            || says_reopened(cx, task) > says_reopened(before, old)
        {
            continue;
        }
        let is_own_tick = was_done && !has_gained_parts(before, old, cx, task);
        let criteria = unticked_criteria(before, old, cx, task);
        if is_own_tick || !criteria.is_empty() {
            losses.push(Loss { old, task, is_own_tick, criteria });
        }
    }
    losses
}

fn says_reopened(cx: &Cx, task: TaskIndex) -> usize {
    cx.text[cx.task(task).span].to_lowercase().replace("re-open", "reopen").matches("reopen").count()
}

fn has_gained_parts(before: &Cx, old: TaskIndex, cx: &Cx, task: TaskIndex) -> bool {
    let count = edits::boxes_below(cx, task).len();
    // An entry of a log has lost the boxes that its item had.
    let then = before.task(old);
    let is_entry = !then.is_heading() && !before.text[then.marker].starts_with('[');
    !is_entry && count > edits::boxes_below(before, old).len()
}

fn unticked_criteria<'a>(before: &Cx, old: TaskIndex, cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a Node> {
    let mut missing: FxHashMap<Digest, usize> = FxHashMap::default();
    for node in edits::own_criteria(before, old) {
        if node.mark.is_ticked() {
            *missing.entry(Digest::of(&before.text[node.text()])).or_default() += 1;
        }
    }
    let mut criteria = edits::own_criteria(cx, task);
    criteria.sort_by_key(|node| !node.mark.is_ticked());
    let mut unticked = Vec::new();
    for node in criteria {
        if let Some(count @ 1..) = missing.get_mut(&Digest::of(&cx.text[node.text()])) {
            *count -= 1;
            if node.mark.is_open() {
                unticked.push(node);
            }
        }
    }
    unticked
}
