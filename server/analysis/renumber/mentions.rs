//! What each mention of an id, and each range, becomes.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::TiVec;

use crate::analysis::id_range::{IdRange, letters, range_end};
use crate::analysis::references::Mentions;
use crate::model::{Cx, Source, Target, TaskIndex, id_order, id_run};
use crate::text::{Edit, Span};

pub struct Renumbering<'a> {
    cx: &'a Cx<'a>,
    new_ids: &'a TiVec<TaskIndex, String>,
    /// All the new ids.
    given_out: FxHashSet<&'a str>,
    /// For each old id, its tasks in file order.
    bearers: FxHashMap<&'a str, Vec<TaskIndex>>,
    by_old_id: Vec<TaskIndex>,
    /// Each task's place in the order of the new ids.
    new_ranks: TiVec<TaskIndex, usize>,
    /// The mentions that were guessed at or left, as `T004 on line 9`.
    pub ambiguous: Vec<String>,
}

impl<'a> Renumbering<'a> {
    pub fn new(cx: &'a Cx<'a>, new_ids: &'a TiVec<TaskIndex, String>) -> Self {
        let mut by_old_id: Vec<TaskIndex> =
            cx.plan.tasks.keys().filter(|&task| !cx.task(task).id.is_empty()).collect();
        let mut bearers: FxHashMap<&str, Vec<TaskIndex>> = FxHashMap::default();
        for &task in &by_old_id {
            bearers.entry(&cx.task(task).id).or_default().push(task);
        }
        let mut by_new_id = by_old_id.clone();
        by_old_id.sort_by_cached_key(|&task| id_order(&cx.task(task).id));
        by_new_id.sort_by_cached_key(|&task| id_order(&new_ids[task]));
        let mut new_ranks: TiVec<TaskIndex, usize> = vec![0; new_ids.len()].into();
        for (rank, task) in by_new_id.into_iter().enumerate() {
            new_ranks[task] = rank;
        }
        let given_out = new_ids.iter().map(String::as_str).collect();
        Self { cx, new_ids, given_out, bearers, by_old_id, new_ranks, ambiguous: Vec::new() }
    }

    /// The new id of the first task that has `old` and loses it.
    pub fn changed_id(&self, old: &str) -> Option<&'a str> {
        let mut new_ids = self.bearers.get(old)?.iter().map(|&task| self.new_ids[task].as_str());
        new_ids.find(|&new| new != old)
    }

    /// An edit for each mention that is understood, even where its text stays the same.
    pub fn edits_for(&mut self, mentions: &Mentions<Span>) -> Result<Vec<Edit>, String> {
        let source = &mentions.source;
        let text = source.doc.as_str();
        let mut edits = Vec::new();
        let mut done_to = 0;
        for &first in &mentions.found {
            if first.start < done_to || self.is_definition(source, first) {
                continue;
            }
            let (span, new) = match self.range_from(source, first) {
                Some((last, range)) => (first.to(last), self.new_range(&range, &text[first.end..last.start])),
                None => (first, self.new_id(source, first)?),
            };
            done_to = span.end;
            if let Some(new) = new {
                edits.push(Edit::replace(span, new));
            }
        }
        Ok(edits)
    }

    /// The task whose lines hold `offset`.
    fn task_at(&self, source: &Source, offset: usize) -> Option<TaskIndex> {
        if source.path == self.cx.place.main { self.cx.plan.task_at(offset, self.cx.text) } else { None }
    }

    fn is_definition(&self, source: &Source, id: Span) -> bool {
        self.task_at(source, id.start).is_some_and(|task| self.cx.task(task).id_span == Some(id))
    }

    /// The other end of a range that starts at `first`, and what the range holds.
    fn range_from<'s>(&self, source: &'s Source, first: Span) -> Option<(Span, IdRange<'s>)> {
        let text = source.doc.as_str();
        if let Some(task) = self.task_at(source, first.start) {
            for on in self.cx.plan.dependencies_of(task) {
                match on.target {
                    Target::Between(from, to) if from == first => {
                        return Some((to, IdRange::either_way(&text[from], &text[to])));
                    }
                    Target::Id(id) if id == first => return None,
                    _ => {}
                }
            }
        }
        let last = range_end(text, first)?;
        let range = IdRange::new(&text[first], &text[last])?;
        if range.ascends() { Some((last, range)) } else { None }
    }

    /// The same tasks, as several runs where they are no longer neighbours. `None` where it holds none.
    fn new_range(&self, range: &IdRange, sign: &str) -> Option<String> {
        let old_id = |task: TaskIndex| self.cx.task(task).id.as_str();
        let start = self.by_old_id.partition_point(|&task| id_order(old_id(task)) < id_order(range.first));
        let end = self.by_old_id.partition_point(|&task| id_order(old_id(task)) <= id_order(&range.last));
        let mut tasks = self.by_old_id[start..end].to_vec();
        tasks.retain(|&task| letters(old_id(task)) == letters(range.first));
        // Where the ids are `1.1` and `2.1`, `Tasks 1-2` names their groups, whose numbers stay.
        let depth = |id: &str| id.matches('.').count();
        if tasks.iter().all(|&task| depth(old_id(task)) > depth(range.first)) {
            return None;
        }
        tasks.sort_by_key(|&task| self.new_ranks[task]);
        let mut runs = Vec::new();
        for run in tasks.chunk_by(|&a, &b| self.new_ranks[a] + 1 == self.new_ranks[b]) {
            runs.push(id_run(&self.new_ids[run[0]], sign, &self.new_ids[run[run.len() - 1]]));
        }
        if runs.is_empty() { None } else { Some(runs.join(", ")) }
    }

    /// Of several tasks with one id, a task means the nearest above it, as it did before a merge.
    /// `None` for an id that no task has.
    fn new_id(&mut self, source: &Source, id: Span) -> Result<Option<String>, String> {
        let old = &source.doc.as_str()[id];
        let mentioner = self.task_at(source, id.start);
        let Some(bearers) = self.bearers.get(old) else {
            if !self.given_out.contains(old) {
                return Ok(None);
            }
            let dependencies = mentioner.map(|task| self.cx.plan.dependencies_of(task)).unwrap_or_default();
            if dependencies.iter().any(|on| on.target == Target::Id(id)) {
                let place = self.place(source, id);
                return Err(format!(
                    "the dependency {place} names no task, and would name the wrong one after renumbering; correct it first"
                ));
            }
            self.ambiguous.push(self.place(source, id));
            return Ok(None);
        };
        let meant = match mentioner {
            Some(task) => {
                let above = &bearers[..bearers.partition_point(|&bearer| bearer < task)];
                *above.last().unwrap_or(&bearers[0])
            }
            None => bearers[0],
        };
        if bearers.len() > 1 {
            self.ambiguous.push(self.place(source, id));
        }
        Ok(Some(self.new_ids[meant].clone()))
    }

    fn place(&self, source: &Source, id: Span) -> String {
        format!("{} on {}", &source.doc.as_str()[id], source.place_of(id.start, &self.cx.place.main))
    }
}
