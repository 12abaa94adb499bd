use rustc_hash::FxHashMap;

use super::EARLIER;
use crate::model::{
    Cx, Earlier, Example, Mend, Report, Role, Rule, RuleInfo, Severity, State, TaskIndex, edits,
};
use crate::syntax::Node;
use crate::text::words::{counted, folded, quoted, shared_percent};

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "lost-tick",
        severity: Severity::Warning,
        explanation: "A task or a criterion that was ticked is open again. Writing an old copy over a plan \
            does that. It is reported by `check --since REV` and by the hook. A task that has gained open \
            parts, or whose text now says that it was reopened, is not reported.",
        example: Example::new(
            "tasks.md",
            "- [ ] Index the notes\n- [x] Rank the hits\n",
            "- [x] Index the notes\n- [x] Rank the hits\n",
        )
        .beside(&[(EARLIER, "- [x] Index the notes\n- [ ] Rank the hits\n")]),
    },
    check,
};

/// Below this, a task under an old id is new work.
const LEAST_SHARED_PERCENT: usize = 60;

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
                let message =
                    format!("{name} has lost {lost} that it had in {}, first {text}", earlier.revision);
                report.add(first.marker(), message)
            }
            _ => {
                let state = cx.task(loss.task).state.name();
                let message = format!("{name} was done in {}, and is now {state}", earlier.revision);
                report.add(cx.task(loss.task).name_span(), message)
            }
        };
        finding.mend = Some(Mend::Restore { line: earlier.line_of(loss.old) });
    }
}

pub fn losses<'a>(cx: &Cx<'a>, earlier: &Earlier) -> Vec<Loss<'a>> {
    let before = &earlier.cx;
    let mut losses = Vec::new();
    for (old, &successor) in earlier.successors.iter_enumerated() {
        let Some(task) = successor else { continue };
        let (then, now) = (before.task(old), cx.task(task));
        if now.role == Role::Uncounted || now.is_settled() || now.state == State::Unknown {
            continue;
        }
        let was_done = then.state == State::Done;
        if (!was_done && now.open_criteria <= then.open_criteria)
            || !is_same_work(before, old, cx, task)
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
    if !losses.is_empty() {
        // Tasks of one title are paired by their order, which a new one upsets.
        let (then, now) = (ticks_by_title(before), ticks_by_title(cx));
        losses.retain(|loss| {
            let title = folded(before.raw_title(loss.old));
            now.get(&title) < then.get(&title)
        });
    }
    losses
}

/// Stricter than the matching, which takes a follow-up for the rewording of a task that was cleared away.
fn is_same_work(before: &Cx, old: TaskIndex, cx: &Cx, task: TaskIndex) -> bool {
    let (then, now) = (folded(before.raw_title(old)), folded(cx.raw_title(task)));
    // A remark that was added with the tick goes with it.
    if then.starts_with(&now) {
        return true;
    }
    let has_same_id = cx.task(task).id_span.is_some() && cx.task(task).id == before.task(old).id;
    has_same_id && shared_percent(&then, &now) >= LEAST_SHARED_PERCENT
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
    let mut missing: FxHashMap<String, usize> = FxHashMap::default();
    for node in edits::own_criteria(before, old) {
        if node.mark.is_ticked() {
            *missing.entry(folded(&before.text[node.text()])).or_default() += 1;
        }
    }
    let mut criteria = edits::own_criteria(cx, task);
    criteria.sort_by_key(|node| !node.mark.is_ticked());
    let mut unticked = Vec::new();
    for node in criteria {
        if let Some(count @ 1..) = missing.get_mut(&folded(&cx.text[node.text()])) {
            *count -= 1;
            if node.mark.is_open() {
                unticked.push(node);
            }
        }
    }
    unticked
}

fn ticks_by_title(cx: &Cx) -> FxHashMap<String, u32> {
    let mut ticks = FxHashMap::default();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let own = u32::from(task.state == State::Done);
        *ticks.entry(folded(cx.raw_title(index))).or_default() += own + task.criteria - task.open_criteria;
    }
    ticks
}
