//! The command lines that mend what a comparison found. A plan's text stays one word in them.

use crate::analysis::select;
use crate::model::{Cx, Mend, TaskIndex};
use crate::text::words::shell_word;

/// `path` is the plan's from where the command will run, and `version` names its earlier text.
pub fn command(cx: &Cx, mend: Mend, path: &str, version: &str) -> String {
    let on_item =
        |verb, task| format!("planls {verb} {} --file {}", shell_word(&item(cx, task)), shell_word(path));
    match mend {
        Mend::Restore { line } => restore(path, &[line], version),
        Mend::Reopen(task) => on_item("reopen", task),
        Mend::Verify(task) => on_item("verify", task),
        Mend::Skip(task) => on_item("skip", task) + " --note 'left open when archived'",
    }
}

/// Without `lines`, the command restores the whole file.
pub fn restore(path: &str, lines: &[usize], version: &str) -> String {
    let mut command = format!("planls restore {} --from {version}", shell_word(path));
    if !lines.is_empty() {
        let lines: Vec<String> = lines.iter().map(usize::to_string).collect();
        command += &format!(" --task {}", lines.join(","));
    }
    command
}

/// This ITEM argument still names the task after another of these commands has moved its line.
fn item(cx: &Cx, index: TaskIndex) -> String {
    let task = cx.task(index);
    let has_own_id =
        task.id_span.is_some() && cx.plan.tasks.iter().filter(|other| other.id == task.id).count() == 1;
    if has_own_id { task.id.to_string() } else { select::with_line(cx, index) }
}
