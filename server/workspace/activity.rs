//! What git and the disk say of the work on some plans.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::git_cache::Slot;
use super::{View, Workspace, now};
use crate::analysis::current::{Activities, Activity, Change};
use crate::analysis::status::Summary;
use crate::disk::relative_to;
use crate::git::{self, Checkout, LastCommits};
use crate::model::{Files, Pointer, has_extension};

/// A copy or a checkout writes its files in any order, so those written within this many seconds are equally new.
const ONE_WRITE_SECONDS: i64 = 2;

impl Workspace {
    /// This runs a few git processes for each repository. Where git fails, the times of the files stand in.
    pub fn activities(&self, plans: &[&Summary]) -> Activities {
        let mut activities = by_file_times(&self.view(), plans);
        let mut by_repository: BTreeMap<&Path, Vec<&Summary>> = BTreeMap::new();
        for plan in plans {
            if let Some(top) = git::repository_holding(&plan.root) {
                by_repository.entry(top).or_default().push(plan);
            }
        }
        for (top, plans) in by_repository {
            if let Some(checkout) = Checkout::at(top)
                && let Err(error) = self.add_what_git_knows(&checkout, &plans, &mut activities)
            {
                tracing::debug!("can't tell from git which plan is current: {error:#}");
            }
        }
        activities
    }

    fn add_what_git_knows(
        &self,
        checkout: &Checkout,
        plans: &[&Summary],
        activities: &mut Activities,
    ) -> Result<()> {
        let known = self.store.ledgers.git.refs(checkout);
        let Some(own) = known.own(checkout) else { return Ok(()) };
        let is_main = |name: &String| known.refs.branches.iter().any(|it| it.is_main && it.name == *name);
        let branch = own.branch.clone().filter(|name| !is_main(name));
        for plan in plans {
            activities.entry(plan.root.clone()).or_default().branch = branch.clone();
        }
        let Some(head) = &own.commit else { return Ok(()) };

        let top = &checkout.top;
        let own_path = |plan: &Summary| relative_to(top, watched_path(plan, top));
        let pointer_path = |plan: &Summary| match &plan.status.pointer {
            Some(Pointer::File(file)) if file.starts_with(top) => Some(relative_to(top, file)),
            _ => None,
        };
        let mut paths: Vec<String> = plans.iter().map(|plan| own_path(plan)).collect();
        paths.extend(plans.iter().filter_map(|plan| pointer_path(plan)));
        let slot = Slot::new(checkout, ("last commits", &checkout.own, &paths));
        let commits: LastCommits = slot.get_or_make(head, || git::last_commits(top, head, &paths))?;
        let uncommitted = git::uncommitted(top, &paths)?;
        let history = |path: &str| commits.by_path.get(path).filter(|_| !uncommitted.contains(path));
        for plan in plans {
            let activity = activities.entry(plan.root.clone()).or_default();
            activity.present = commits.head_time;
            let path = own_path(plan);
            if let Some(history) = history(&path) {
                activity.change = Change::Committed;
                activity.time = history.time;
                activity.has_tick = history.has_tick;
                activity.commits_ago = history.commits_ago.clone();
            } else if uncommitted.contains(path.as_str()) {
                activity.change = Change::Uncommitted;
            }
            if let Some(history) = pointer_path(plan).and_then(|path| history(&path)) {
                activity.pointer_commits_ago =
                    Some(history.commits_ago.first().copied().unwrap_or(usize::MAX));
            }
        }
        Ok(())
    }
}

/// A plan whose folder is the whole repository does not own every document in it.
fn watched_path<'a>(plan: &'a Summary, top: &Path) -> &'a Path {
    if plan.root == top { &plan.main } else { &plan.root }
}

fn by_file_times(view: &View, plans: &[&Summary]) -> Activities {
    let present = now().timestamp().as_second();
    let mut times: Vec<(i64, &PathBuf)> =
        plans.iter().map(|plan| (last_saved(view, plan).unwrap_or(present), &plan.root)).collect();
    times.sort_by_key(|&(time, _)| Reverse(time));
    let mut activities = Activities::default();
    let (mut previous, mut shared) = (i64::MAX, i64::MAX);
    for (time, root) in times {
        if previous.saturating_sub(time) > ONE_WRITE_SECONDS {
            shared = time;
        }
        previous = time;
        activities.entry(root.clone()).or_insert(Activity { time: shared, present, ..Activity::default() });
    }
    activities
}

/// The latest time of the file of tasks and of the Markdown in the plan's folder, or else that of the folder.
fn last_saved(view: &View, plan: &Summary) -> Option<i64> {
    let mut files = view.list(&plan.root);
    files.retain(|file| has_extension(file, "md"));
    files.push(plan.main.clone());
    let latest = files.iter().filter_map(|file| view.modified(file)).max();
    Some(latest.or_else(|| view.modified(&plan.root))?.as_second())
}
