//! Where a finished plan goes.

use std::path::PathBuf;

use super::operation::{self, Decision};
use crate::model::{Cx, State, TaskIndex, Upkeep, UpkeepStep, VerbKind};
use crate::text::words::counted;

pub fn decide(cx: &Cx) -> Result<Decision, String> {
    let dialect = cx.place.dialect;
    let Some(archive) = dialect.layout.archive else {
        let instead = if dialect.supports(VerbKind::Tidy) {
            "`planls tidy` archives their finished tasks"
        } else {
            "a finished one stays where it is"
        };
        return Err(format!("{} plans have no archive folder; {instead}", dialect.name));
    };
    let status = cx.behaviour.status(cx);
    if status.is_archived() {
        return Err(format!("{} is already archived", cx.place.slug()));
    }
    require_finished(cx)?;
    if let Some(whole) = status.whole_counts
        && whole.all_work() - whole.of(State::Done)
            > cx.plan.counts.all_work() - cx.plan.counts.of(State::Done)
    {
        return Err(format!(
            "{} has open tasks in another of its files; finish or skip them first",
            cx.place.slug()
        ));
    }
    let mut decision = operation::approve(cx, None, Vec::new())?;
    if let Some(own) = &dialect.layout.own_archive_command {
        let command = own.command.replace("NAME", &cx.place.slug());
        let has = |name: &str| cx.facts.files.find(&cx.place.root, name).is_some();
        if own.needed_for.is_some_and(has) {
            return Err(format!("run `{command}` instead, which also {}", own.also));
        }
        if own.leaves.is_some_and(|name| !has(name)) {
            decision.caution = Some(format!("only moves the plan; {command} also {}", own.also));
        }
    }
    decision.destination = Some(destination(cx, archive)?);
    Ok(decision)
}

/// The offer for an editor's menu, which is asked for at every move of the cursor.
pub fn offer(cx: &Cx) -> Option<Upkeep> {
    if cx.place.dialect.layout.archive.is_none() || !cx.views_main() || cx.plan.is_open() {
        return None;
    }
    decide(cx).ok()?;
    Some(Upkeep { step: UpkeepStep::Archive, title: "Archive the plan", fixes: None })
}

fn require_finished(cx: &Cx) -> Result<(), String> {
    let name = cx.place.slug();
    let open: Vec<TaskIndex> = cx.plan.tasks.keys().filter(|&task| cx.task(task).is_work_left()).collect();
    if let Some(&first) = open.first() {
        let count = counted(open.len(), "open task");
        return Err(format!(
            "{name} has {count}, starting with {}; finish or skip what is left",
            cx.name(first)
        ));
    }
    if let Some(hidden) = cx.plan.hidden.iter().find(|hidden| hidden.open > 0) {
        return Err(format!(
            "{name} has an unticked checkbox on line {} that planls does not read as a task; tick it or remove it",
            cx.line(hidden.first.start)
        ));
    }
    operation::require_no_conflict(cx)?;
    if cx.plan.tasks.is_empty() {
        return Err(format!("{name} has no tasks, so it is not finished"));
    }
    Ok(())
}

/// `archive` holds the last names of the archive's path, and the first is a folder above the plan.
fn destination(cx: &Cx, archive: &[&str]) -> Result<PathBuf, String> {
    let root = &cx.place.root;
    let outside = || format!("only a plan in `{}/` can be archived", archive[0]);
    // A plan that is one file is archived beside its like, and never out of the middle of another's folder.
    let mut above = root.ancestors().skip(1).take(if *root == cx.place.main { archive.len() - 1 } else { 2 });
    let base =
        above.find(|folder| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(archive[0])));
    let mut path = base.ok_or_else(outside)?.to_owned();
    for name in &archive[1..] {
        path = cx.facts.files.find(&path, name).unwrap_or_else(|| path.join(name));
    }
    let mut name = std::ffi::OsString::new();
    if cx.place.dialect.layout.archive_is_dated {
        name.push(format!("{}-", cx.facts.now.local().date()));
    }
    name.push(root.file_name().ok_or_else(outside)?);
    path.push(&name);
    if cx.facts.files.exists(&path) {
        return Err(format!("the archive already holds {}; rename one of them", name.display()));
    }
    Ok(path)
}
