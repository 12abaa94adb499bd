//! Which of the tasks that can start is the best.

use rustc_hash::FxHashSet;

use super::{Obstacle, Schedule, Standing, moved_past};
use crate::model::{Cx, TaskIndex, has_extension};
use crate::syntax::inline;
use crate::text::Span;

/// Only this many of the best offers are searched for the files that they name.
const MOST_COMPARED: usize = 100;

impl Schedule<'_> {
    pub(super) fn make_offers(&mut self) {
        let cx = self.cx;
        let mut ready: Vec<TaskIndex> = self.with_standing(Standing::Ready).collect();
        ready.sort_by_key(|&task| cx.task(task).priority.unwrap_or(u8::MAX));
        // Each ready task stays withheld unless the dialect offers it.
        for &task in &ready {
            self.entries[task].standing = Standing::Withheld;
        }
        let mut offers = cx.behaviour.offers(&cx, ready);
        offers.retain(|&task| self.may_offer(task));
        for &task in &offers {
            if !cx.is_in_progress(task) {
                let entry = &mut self.entries[task];
                entry.standing = if entry.is_moved_past { Standing::MovedPast } else { Standing::Ready };
            }
        }
        let left_behind: FxHashSet<TaskIndex> =
            moved_past::down_the_file(&cx, self.turns).into_iter().collect();
        // Leftovers go last. Of those, a task that later work should have waited for is the least likely to be wanted.
        offers.sort_by_key(|&task| {
            let entry = &self.entries[task];
            (entry.minor, entry.is_moved_past, left_behind.contains(&task))
        });
        self.note_shared_files(&offers);
        offers.sort_by_key(|&task| (self.entries[task].minor, self.entries[task].shares_file));
        self.startable = offers;
    }

    /// False for a task that no dialect may offer.
    fn may_offer(&self, task: TaskIndex) -> bool {
        let entry = &self.entries[task];
        // A dialect may offer a parent whole, but only with the sub-tasks that are indented below it.
        let is_parent_by_id = matches!(entry.standing, Standing::Parent | Standing::ReadyToTick)
            && self.cx.plan.subtasks(task).is_empty();
        let is_held_back = matches!(
            entry.obstacle,
            Some(Obstacle::Parked(_) | Obstacle::AlreadyDone(_) | Obstacle::OtherPlan(_))
        );
        !is_parent_by_id
            && !is_held_back
            && !matches!(entry.standing, Standing::Taken(_) | Standing::Finished)
            && !self.cx.is_blocked(task)
            && !self.cx.plan.is_in_conflict(task)
    }

    /// Marks the offers that name a file of work under way, or of a better offer that may run beside them.
    fn note_shared_files(&mut self, offers: &[TaskIndex]) {
        let cx = self.cx;
        let mut taken: FxHashSet<&str> = FxHashSet::default();
        for (task, entry) in self.entries.iter_enumerated() {
            let is_blocked = || cx.holder(task).is_some_and(|holder| holder.is_blocked());
            let is_under_way = match entry.standing {
                Standing::InProgress => true,
                Standing::Taken(held) => held == task && !is_blocked(),
                _ => false,
            };
            if is_under_way {
                taken.extend(named_files(&cx, task));
            }
        }
        for &task in offers.iter().take(MOST_COMPARED) {
            let is_parallel = self.is_parallel(task);
            if (taken.is_empty() && !is_parallel) || cx.is_in_progress(task) {
                continue;
            }
            let files = named_files(&cx, task);
            if files.iter().any(|file| taken.contains(file)) {
                self.entries[task].shares_file = true;
            } else if is_parallel {
                taken.extend(files);
            }
        }
    }
}

/// Leaves out the plan's own documents, which tasks cite and do not change.
fn named_files<'a>(cx: &Cx<'a>, task: TaskIndex) -> Vec<&'a str> {
    let Span { start, end } = cx.task(task).span;
    let mut files = Vec::new();
    for cited in inline::bare_paths(&cx.text[start..end]) {
        let path = cited.path.trim_start_matches("./");
        let is_of_plan = cx.place.root != cx.place.main
            && has_extension(path.as_ref(), "md")
            && cx.facts.files.exists(&cx.place.home().join(path));
        // `Next.js` is a library, and `e.g` no name at all.
        let is_other_word = path.len() < 4 || (path.ends_with(".js") && path.starts_with(char::is_uppercase));
        if !is_of_plan && (cited.is_surely_a_file() || !is_other_word) {
            files.push(path);
        }
    }
    let is_build_file =
        |word: &&str| word.ends_with("file") && word.starts_with(char::is_uppercase) && *word != "Profile";
    files.extend(cx.text[start..end].split(|c: char| !c.is_alphanumeric()).filter(is_build_file));
    files
}
