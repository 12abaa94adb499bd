//! What the hook tells an agent. It is kept short, since it takes up the agent's context.

use std::path::Path;

use crate::commands::TaskRow;
use crate::commands::hook::{Alarm, Briefing, Remedy};
use crate::disk::relative_to;
use crate::text::words::{excerpt, printable, quoted};

const MOST_SHOWN: usize = 20;
const MOST_CLAIMS: usize = 3;

/// The findings that one command fixes stand together above it.
pub fn report(alarms: &[Alarm]) -> String {
    let mut groups: Vec<Vec<&Alarm>> = Vec::new();
    for alarm in alarms {
        match groups.iter().position(|group| group[0].remedy == alarm.remedy) {
            Some(position) => groups[position].push(alarm),
            None if groups.len() < MOST_SHOWN => groups.push(vec![alarm]),
            None => {}
        }
    }
    let mut text = String::from("planls: this tool call broke a plan.\n");
    if alarms.iter().all(|alarm| alarm.may_be_foreign) {
        text = "planls: a plan broke while this tool call ran. If the call did not do it, leave the plan as it is.\n".into();
    }
    let most_of_group = MOST_SHOWN / groups.len().max(1);
    let mut shown = 0;
    for group in groups {
        for Alarm { path, line, severity, rule, message, .. } in group.iter().take(most_of_group) {
            text += &printable(&format!("{path}:{line}: {}[{rule}]: {message}", severity.name()));
            text += "\n";
            shown += 1;
        }
        text += &printable(&match &group[0].remedy {
            Remedy::Mend(command) => format!("  To fix it: {command}"),
            Remedy::Undo(command) => format!("  Correct it, or undo the call's change: {command}"),
            Remedy::Explain(command) => format!("  To learn how to correct it: {command}"),
        });
        text += "\n";
    }
    if alarms.len() > shown {
        text += &format!("And {} more like these.\n", alarms.len() - shown);
    }
    text
}

/// `None` where there is no work. A title is quoted, since it is the plan's text and no order.
pub fn briefing(briefing: &Briefing, folder: &Path) -> Option<String> {
    let mut text = String::new();
    if briefing.claimed.is_empty() {
        let next = item(briefing.next.as_ref()?, folder);
        if briefing.is_started {
            let handle = briefing.next.as_ref()?.handle;
            text += &format!("planls: this task is in progress: {next}\n");
            text += &format!("`planls show {handle}` prints it, and `planls done {handle}` ticks it.");
        } else {
            text += &format!("planls: the next task is {next}\n");
            text += "If you are asked to work on the plan, `planls claim --next` takes it.";
        }
        return Some(text);
    }
    for claimed in briefing.claimed.iter().take(MOST_CLAIMS) {
        text += &format!("planls: you have claimed {}  ({})\n", item(claimed, folder), claimed.handle);
    }
    if briefing.claimed.len() > MOST_CLAIMS {
        text += &format!("`planls list --mine` shows {} more.\n", briefing.claimed.len() - MOST_CLAIMS);
    }
    Some(
        text + "In these commands, replace ITEM with the name in brackets. `planls show ITEM` prints the task. When you stop work on it, \
        run `planls done ITEM`, `planls block ITEM` or `planls release ITEM`.",
    )
}

/// It asks for no further work, only for the claims to be settled.
pub fn reminder(open: &[TaskRow], folder: &Path) -> String {
    let mut text = String::new();
    for claimed in open.iter().take(MOST_SHOWN) {
        text += &format!("planls: you still hold {}  ({})\n", item(claimed, folder), claimed.handle);
    }
    text + "Nobody else gets a task while you hold it. Replace ITEM with the name in brackets, and run \
        `planls done ITEM` if the work is finished, `planls block ITEM --note 'why'` if it waits for someone, or \
        else `planls release ITEM`. If you will go on with the task after the user answers, keep the claim. Then \
        stop, and take no new task.\n"
}

fn item(item: &TaskRow, folder: &Path) -> String {
    let mut text = format!("{}:{} ", printable(&relative_to(folder, &item.path)), item.line);
    if let Some(id) = &item.id {
        text += &format!("{} ", excerpt(id));
    }
    text + &quoted(&item.title)
}
