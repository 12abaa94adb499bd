//! Numbered phases, and the tasks that each holds.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::model::TaskIndex;
use crate::syntax::inline;
use crate::text::ListIndex;
use crate::text::words::strip_word;

/// The tasks below one heading that has a phase number.
pub struct Phase<'a> {
    pub number: &'a str,
    pub tasks: Range<TaskIndex>,
    /// How many tasks the number has had so far. Two headings may share one.
    pub task_count: usize,
}

#[derive(Default)]
pub struct Phases<'a> {
    by_number: FxHashMap<&'a str, Phase<'a>>,
    /// The number of each heading that has tasks, with its first task, in order.
    starts: Vec<(TaskIndex, &'a str)>,
}

impl<'a> Phases<'a> {
    /// A phase whose first task will be `first`.
    pub fn start(&self, number: &'a str, first: TaskIndex) -> Phase<'a> {
        let task_count = self.by_number.get(number).map_or(0, |earlier| earlier.task_count);
        Phase { number, tasks: first..first, task_count }
    }

    pub fn add(&mut self, mut phase: Phase<'a>) {
        if phase.tasks.is_empty() {
            return;
        }
        self.starts.push((phase.tasks.start, phase.number));
        if let Some(earlier) = self.by_number.get(phase.number) {
            phase.tasks.start = earlier.tasks.start;
        }
        self.by_number.insert(phase.number, phase);
    }

    pub fn tasks_of(&self, number: &str) -> Option<Range<TaskIndex>> {
        self.by_number.get(number).map(|phase| phase.tasks.clone())
    }

    /// The tasks of the phase that `task` is in.
    pub fn around(&self, task: TaskIndex) -> Option<Range<TaskIndex>> {
        let started = self.starts.partition_point(|(first, _)| *first <= task);
        let (_, number) = self.starts[..started].last()?;
        self.tasks_of(number).filter(|tasks| tasks.contains(&task))
    }
}

impl Phase<'_> {
    pub fn add_task(&mut self) {
        self.tasks.end = self.tasks.end.plus(1);
        self.task_count += 1;
    }
}

/// The `2a` of `Phase 2a`, anywhere in `text`.
pub fn phase_number(text: &str) -> Option<&str> {
    for start in memchr::memchr2_iter(b'P', b'p', text.as_bytes()) {
        if !text[..start].ends_with(char::is_alphanumeric)
            && let Some(rest) = strip_word(&text[start..], "phase ")
            && let Some(number) = inline::dotted_number(rest)
        {
            return Some(number);
        }
    }
    None
}
