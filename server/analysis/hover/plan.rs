//! How a hover ends: with the plan's stage, and then the next skill or command.

use super::text::{Paragraph, Passage};
use crate::analysis::attention::{Aim, Concern, Remedy};
use crate::analysis::handle::ItemArguments;
use crate::analysis::overview::Overview;
use crate::analysis::status::{self, Summary};
use crate::analysis::step::Step;
use crate::model::{Rank, TaskIndex, name_of};
use crate::text::words::{counted, quoted};

/// `task` is the task that the hover is about, if any. The reason for the stage would repeat on each of those.
pub fn about(overview: &Overview, summary: &Summary, task: Option<TaskIndex>) -> Passage {
    let (cx, status) = (&overview.cx, &summary.status);
    let progress =
        status::progress(cx, summary.counts, cx.plan.tasks.keys()).map(|progress| format!("· {progress}"));
    let mut passage = vec![Paragraph::new(format!("Stage: {}", status.stage), progress.unwrap_or_default())];
    if task.is_none() {
        passage.push(Paragraph::new("Why:", &status.reason));
        passage.extend(status.before.iter().map(|step| Paragraph::new("First:", step)));
    } else if let [only] = &status.before[..] {
        passage.push(Paragraph::new("First:", only));
    } else if !status.before.is_empty() {
        let count = counted(status.before.len(), "thing");
        passage.push(Paragraph::new("First:", format!("{count} to fix, which the hover on a heading lists")));
    }
    passage.extend(next(overview, summary, task).map(|words| Paragraph::new("Next:", words)));
    passage
}

/// What the task needs from a person goes before the plan's own step.
fn next(overview: &Overview, summary: &Summary, task: Option<TaskIndex>) -> Option<String> {
    let cx = &overview.cx;
    let items = ItemArguments::of(cx);
    if let Some(concern) = task.and_then(|task| Concern::of_task(overview, task, &items).pop()) {
        return Some(how_to_settle(overview, concern));
    }
    if let Some(command) = task.and_then(|task| cx.behaviour.command_for(cx, task)) {
        return Some(format!("`{}`", command.replace('`', "'")));
    }
    match Step::of(summary, overview.can_go_on()) {
        Some(Step::TakeTask) => {
            let schedule = &overview.schedule;
            let chosen = task.filter(|task| schedule.startable().contains(task) || cx.is_in_progress(*task));
            let task = chosen.or(schedule.current_task()).or(schedule.ready_to_tick().next())?;
            let (name, item) = (quoted(&overview.title(task)), items.of_task(task));
            if cx.is_in_progress(task) || cx.holder(task).is_some() || overview.is_left_to_tick(task) {
                Some(format!("`planls done {item}`, once {name} is finished"))
            } else if summary.status.rank == Rank::Blocked {
                Some(format!("`planls claim {item}`, to start {name} while other work is blocked"))
            } else {
                Some(format!("`planls claim {item}`, to start {name}"))
            }
        }
        Some(step) => Some(step.words()),
        None if summary.has_work() => {
            Some(how_to_settle(overview, Concern::all(overview).into_iter().next()?))
        }
        None => None,
    }
}

fn how_to_settle(overview: &Overview, mut concern: Concern) -> String {
    // Without its flags a command says what else it needs, and an editor's user is shown none.
    if let Remedy::Edit { flags, .. } = &mut concern.remedy {
        *flags = "";
    }
    let aim = Aim { file: name_of(&overview.cx.place.main).into(), names_file: false, repository: None };
    format!("{} `{}`", concern.advice, concern.remedy.command(&aim).replace('`', "'"))
}
