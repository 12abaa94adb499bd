//! What in a plan only a person can settle, and the command that settles it.

use serde::Serialize;

use super::handle::ItemArguments;
use super::maybe_done::MaybeDone;
use super::overview::Overview;
use crate::model::{Cx, Hold, Holder, Origin, OriginKind, Storage, TaskIndex, item_state};
use crate::text::words::{counted, duration, excerpt, shell_word};

/// Every list shows the kinds in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttentionKind {
    Blocked,
    Conflict,
    LapsedClaim,
    Unmerged,
    MaybeDone,
}

pub struct Concern {
    pub kind: AttentionKind,
    /// The tasks that the one command settles. A conflict has none.
    pub tasks: Vec<Subject>,
    /// Words that follow "is", such as `blocked (no key)`.
    pub state: String,
    /// When or why to run the command, as the start of a sentence.
    pub advice: &'static str,
    pub remedy: Remedy,
    /// Only the plan's text says so, and that may have been written long ago.
    pub is_only_written: bool,
}

pub struct Subject {
    pub task: TaskIndex,
    pub id: Option<String>,
    /// `T003 “Call the bank”`.
    pub name: String,
}

#[derive(PartialEq)]
pub enum Remedy {
    /// A planls command on the task. `flags` is empty or starts with a space.
    Edit { verb: &'static str, item: String, flags: &'static str },
    /// `planls merge` on the plan's file.
    Merge,
    /// The arguments of a git command.
    Git(String),
}

/// What a command needs to reach the plan from the folder where it is run.
pub struct Aim {
    pub file: String,
    /// False where the command finds the file by itself.
    pub names_file: bool,
    /// The plan's repository, where that is not the folder's.
    pub repository: Option<String>,
}

impl Concern {
    /// In the order of the plan's tasks, behind a conflict.
    pub fn all(overview: &Overview) -> Vec<Self> {
        let cx = &overview.cx;
        let items = ItemArguments::of(cx);
        let mut all = Vec::from_iter(Self::of_conflicts(cx));
        let mut for_git: Vec<Self> = Vec::new();
        for task in cx.plan.tasks.keys() {
            for mut concern in Self::of_task(overview, task, &items) {
                if !matches!(concern.remedy, Remedy::Git(_)) {
                    all.push(concern);
                } else if let Some(same) = for_git.iter_mut().find(|known| known.is_like(&concern)) {
                    same.tasks.append(&mut concern.tasks);
                } else {
                    for_git.push(concern);
                }
            }
        }
        all.append(&mut for_git);
        all
    }

    /// A task whose claim has lapsed may also be maybe done.
    pub fn of_task(overview: &Overview, task: TaskIndex, items: &ItemArguments) -> Vec<Self> {
        let cx = &overview.cx;
        let mut all = Vec::new();
        if cx.task(task).state.is_finished() || cx.plan.is_in_conflict(task) {
            return all;
        }
        let about = About { overview, cx, task, items };
        match cx.last_holder(task) {
            Some(holder) if holder.is_settled() => all.extend(about.settled_elsewhere(&holder)),
            _ if cx.needs_unblocking(task) => all.push(about.blocked()),
            Some(holder) if holder.has_lapsed(cx) => all.push(about.lapsed(&holder)),
            _ => {}
        }
        all.extend(MaybeDone::of(cx, task).map(|mark| about.maybe_done(&mark)));
        all
    }

    fn of_conflicts(cx: &Cx) -> Option<Self> {
        let line = cx.line(cx.plan.conflicts.first()?.start);
        let state = match cx.plan.conflicts.len() {
            1 => format!("in a merge conflict on line {line}"),
            count => format!("in {count} merge conflicts, the first on line {line}"),
        };
        Some(Self {
            kind: AttentionKind::Conflict,
            tasks: Vec::new(),
            state,
            advice: "Fix it by hand, or try",
            remedy: Remedy::Merge,
            is_only_written: false,
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.remedy == other.remedy && self.state == other.state
    }

    /// What the concern is about: the first task, or else the file.
    pub fn subject(&self) -> &str {
        match self.tasks.first() {
            Some(first) => &first.name,
            None => "the plan",
        }
    }

    /// What follows the subject: `and 2 more tasks are finished on branch cart`.
    pub fn predicate(&self) -> String {
        match self.tasks.len() {
            0 | 1 => format!("is {}", self.state),
            count => format!("and {} are {}", counted(count - 1, "more task"), self.state),
        }
    }
}

impl Aim {
    /// `command` is a planls command that takes `--file`.
    pub fn with_file(&self, command: &str) -> String {
        if self.names_file { format!("{command} --file {}", shell_word(&self.file)) } else { command.into() }
    }
}

impl Remedy {
    pub fn command(&self, aim: &Aim) -> String {
        match (self, &aim.repository) {
            (Self::Edit { verb, item, flags }, _) => aim.with_file(&format!("planls {verb} {item}{flags}")),
            (Self::Merge, _) => format!("planls merge {}", shell_word(&aim.file)),
            (Self::Git(arguments), Some(top)) => format!("git -C {} {arguments}", shell_word(top)),
            (Self::Git(arguments), None) => format!("git {arguments}"),
        }
    }
}

/// Makes the concerns of one task.
struct About<'a, 'view, 'plan> {
    overview: &'a Overview<'view>,
    cx: &'a Cx<'a>,
    task: TaskIndex,
    items: &'a ItemArguments<'plan>,
}

impl About<'_, '_, '_> {
    fn blocked(&self) -> Concern {
        let state = match item_state::note(self.cx, self.task) {
            Some(note) => format!("blocked ({})", excerpt(&note)),
            None => "blocked".into(),
        };
        let concern =
            self.concern(AttentionKind::Blocked, state, "When it can go on, run", self.edit("unblock"));
        Concern { is_only_written: true, ..concern }
    }

    fn lapsed(&self, holder: &Holder) -> Concern {
        let now = self.cx.facts.now.timestamp();
        let ago = duration(now.as_second() - holder.until(self.cx).unwrap_or(now).as_second());
        let state = format!("claimed by {}, but the claim lapsed {ago} ago", holder.name());
        self.concern(AttentionKind::LapsedClaim, state, "If that work has stopped, run", self.edit("release"))
    }

    fn settled_elsewhere(&self, holder: &Holder) -> Option<Concern> {
        let Hold::Settled { origin, .. } = &holder.hold else { return None };
        let state = holder.describe(self.cx);
        if holder.is_blocked() {
            return Some(self.concern(
                AttentionKind::Blocked,
                state,
                "To try it again, run",
                self.edit("reopen"),
            ));
        }
        let (advice, remedy) = self.way_to_get(origin);
        Some(self.concern(AttentionKind::Unmerged, state, advice, remedy))
    }

    fn way_to_get(&self, origin: &Origin) -> (&'static str, Remedy) {
        let merge = Remedy::Git(format!("merge {}", shell_word(&origin.name)));
        match (origin.kind, origin.storage) {
            (OriginKind::Stash, _) => ("To find it there, run", Remedy::Git("stash list".into())),
            (_, Storage::OtherClone) => ("Once that clone has pushed it, run", Remedy::Git("fetch".into())),
            (OriginKind::Worktree, _) => {
                ("Commit it to a branch there; to find the folder, run", Remedy::Git("worktree list".into()))
            }
            (_, Storage::Uncommitted) => ("Once it is committed there, run", merge),
            (OriginKind::MainBranch, _) => ("To get it here, run", merge),
            (OriginKind::Branch, _) => ("To accept that work, run", merge),
        }
    }

    fn maybe_done(&self, mark: &MaybeDone) -> Concern {
        let state = format!("maybe done in {}", mark.source());
        let remedy = Remedy::Edit { verb: "done", item: self.items.of_task(self.task), flags: mark.flags() };
        self.concern(AttentionKind::MaybeDone, state, "If it is done, run", remedy)
    }

    fn edit(&self, verb: &'static str) -> Remedy {
        Remedy::Edit { verb, item: self.items.of_task(self.task), flags: "" }
    }

    fn concern(&self, kind: AttentionKind, state: String, advice: &'static str, remedy: Remedy) -> Concern {
        let id = &self.cx.task(self.task).id;
        let subject = Subject {
            task: self.task,
            id: if id.is_empty() { None } else { Some(id.to_string()) },
            name: self.overview.name(self.task),
        };
        Concern { kind, tasks: vec![subject], state, advice, remedy, is_only_written: false }
    }
}
