//! What is left of an open task that has no successor. Agents often retell finished work in other words, and
//! then its loss is not sure.

use rustc_hash::FxHashSet;

use super::Terms;
use super::clause_changes::ClauseComparison;
use crate::identity::{Likeness, Report, is_routine};
use crate::model::done_words::CHECK_MARKS;
use crate::model::{Cx, Earlier, State, TaskIndex, is_of_finished_work};
use crate::syntax::Section;
use crate::text::words::pattern;

/// This limit keeps the search quick where thousands of tasks went.
pub const MOST_REPORTS: usize = 300;

pub struct Traces<'a> {
    old: &'a Cx<'a>,
    clauses: &'a ClauseComparison<'a>,
    /// The lines that have a box or a check mark, and are not read as tasks.
    marked_lines: FxHashSet<Terms>,
    /// The headings that still have tasks below them.
    busy_headings: FxHashSet<Terms>,
    /// The headings below which a new line says that all is done.
    closed_headings: FxHashSet<Terms>,
    /// The titles in Completed, of which an open task may have been a stale copy.
    completed: Vec<Terms>,
    finished: Vec<Finished>,
    /// The open tasks that are new or have new words.
    rewritten: Vec<Report>,
    logged: &'a [Report],
}

/// A task that is ticked now, in words that the earlier version did not have.
struct Finished {
    report: Report,
    heading: Terms,
    is_in_completed: bool,
}

impl<'a> Traces<'a> {
    pub fn new(earlier: &'a Earlier, new: &Cx, clauses: &'a ClauseComparison, logged: &'a [Report]) -> Self {
        let mut traces = Self {
            old: &earlier.cx,
            clauses,
            marked_lines: FxHashSet::default(),
            busy_headings: FxHashSet::default(),
            closed_headings: FxHashSet::default(),
            completed: Vec::new(),
            finished: Vec::new(),
            rewritten: Vec::new(),
            logged,
        };
        let mut logs = Section::all(new.doc.headings(), new.text.len());
        logs.retain(|section| is_of_finished_work(&new.text[section.name]));
        for clause in &clauses.new {
            let heading = || Terms::of(&clause.heading);
            let Some(task) = new.plan.task_starting_at(clause.start) else {
                if clause.has_box || clause.text.contains(CHECK_MARKS) {
                    traces.marked_lines.insert(Terms::of(&clause.text));
                }
                if pattern!(r"(?i)^\W*(all )?(completed?|done)\b").is_match(&clause.text) {
                    traces.closed_headings.insert(heading());
                }
                continue;
            };
            traces.busy_headings.insert(heading());
            let is_in_completed =
                new.position(task).is_in_completed || logs.iter().any(|log| log.span.contains(clause.start));
            if new.task(task).state == State::Done && is_in_completed {
                traces.completed.push(Terms::of(new.raw_title(task)));
            }
            let is_retold = match earlier.pairs.predecessors[task] {
                Some(old) => {
                    earlier.pairs.likeness[old] < Likeness::Same && !earlier.cx.task(old).is_settled()
                }
                None => true,
            };
            if is_retold && new.task(task).is_work_left() && traces.rewritten.len() < MOST_REPORTS {
                traces.rewritten.push(Report::of(new.raw_title(task)));
            }
            if is_retold && new.task(task).state == State::Done && traces.finished.len() < MOST_REPORTS {
                let report = Report::of(&new.text[new.task(task).title.start..new.task(task).span.end]);
                traces.finished.push(Finished { report, heading: heading(), is_in_completed });
            }
        }
        traces
    }

    pub fn hold(&self, task: TaskIndex) -> bool {
        let Some(clause) = self.clauses.old_clause_of(self.old.task(task)) else { return false };
        let title = self.old.raw_title(task);
        let is_line_left = !clause.has_box
            || [title, &clause.text].iter().any(|text| self.marked_lines.contains(&Terms::of(text)));
        if is_line_left && self.clauses.is_still_said(&Terms::of(title)) {
            return true;
        }
        if Report::any_includes(&self.rewritten, title) {
            return true;
        }
        // A task that has an id is ticked under that id.
        if self.old.task(task).id_span.is_some() {
            return false;
        }
        let terms = Terms::of(title);
        if !is_routine(title) && self.completed.iter().any(|entry| entry.starts_with(&terms)) {
            return true;
        }
        let heading = Terms::of(&clause.heading);
        let is_section_gone = !self.busy_headings.contains(&heading);
        if is_section_gone && self.closed_headings.contains(&heading) {
            return true;
        }
        let near = self.finished.iter().filter(|it| it.is_in_completed || it.heading.starts_with(&heading));
        let reports: Vec<&Report> = near.map(|finished| &finished.report).chain(self.logged).collect();
        Report::any_is_of(&reports, title)
            || (is_section_gone && Report::any_is_of(&reports, &clause.heading))
    }
}
