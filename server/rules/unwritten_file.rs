use super::EARLIER;
use crate::model::{
    Cx, ExampleFile, GitQuestion, Mend, Report, Rule, Severity, State, TaskIndex, promised_files,
};
use crate::text::SpanOf;

pub static RULE: Rule = Rule {
    name: "unwritten-file",
    severity: Severity::Warning,
    explanation: "A task has just been ticked, and a file that it says to create does not exist. It is \
        reported by `check --since REV` and by the hook, so old ticks whose files have moved are left \
        alone. So is a file that git ignores, or that another finished task removes or renames.",
    example_in: ExampleFile::at("tasks.md").beside(&[(EARLIER, "- [ ] Create `src/index.rs`\n")]),
    bad: "- [x] Create `src/index.rs`\n",
    good: "- [ ] Create `src/index.rs`\n",
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let Some(earlier) = cx.earlier else { return };
    for (old, &successor) in earlier.pairs.successors.iter_enumerated() {
        let Some(task) = successor else { continue };
        if cx.task(task).state != State::Done || earlier.cx.task(old).state == State::Done {
            continue;
        }
        for path in promised_files::of(cx, task) {
            if is_missing(cx, path) && !is_removed_by_another(cx, task, path) {
                let message = format!(
                    "{} is ticked, but `{path}` does not exist; write it, correct the path, or reopen the task",
                    cx.name(task)
                );
                report.add(cx.text.span_of(path), message).mend = Some(Mend::Reopen(task));
            }
        }
    }
}

/// A plan often gives a path from a package's folder, which only git's list of files can confirm.
fn is_missing(cx: &Cx, path: &str) -> bool {
    let (files, main) = (cx.facts.files, &cx.place.main);
    if files.resolve(main, path).is_some() {
        return false;
    }
    match files.repository(main) {
        Some(_) => files.ask_git(main, GitQuestion::NeverWritten(path.to_owned())).is_some(),
        None => path.contains('/'),
    }
}

fn is_removed_by_another(cx: &Cx, task: TaskIndex, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    for other in cx.plan.in_state(State::Done) {
        let title = cx.raw_title(other);
        if other != task && title.contains(name) && promised_files::speaks_of_removal(title) {
            return true;
        }
    }
    false
}
