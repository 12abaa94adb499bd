//! The real repositories of a simulation, and what a team does to them with git.

use super::super::{clones, let_a_second_pass, next};
use super::model::TASKS;
use crate::support::Project;

const TITLES: [&str; TASKS] = [
    "Index the notes",
    "Rank hits by age",
    "Draw a sidebar",
    "Export as PDF",
    "Sync with phones",
    "Encrypt backups",
    "Import old mail",
    "Translate menus",
    "Measure start-up",
    "Sign each release",
    "Prune dead links",
    "Print labels",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Worktrees,
    Clones,
    /// All workers take turns in one checkout.
    Branches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Only the ledger shows its claims.
    SpecKit,
    /// Its claims are also tags in the file.
    Tracker,
    /// A task is finished by deleting it.
    Queue,
}

#[derive(Clone, Copy, Debug)]
pub enum Merge {
    Plain,
    Squash,
    Rebase,
}

pub struct World {
    pub layout: Layout,
    kind: Kind,
    /// The checkout in which the main branch is changed.
    lead: Project,
    /// Each version of the main branch, as its commit and the plan's path in it.
    versions: Vec<(String, String)>,
}

pub fn title(task: usize) -> &'static str {
    TITLES[task]
}

pub fn branch(job: usize) -> String {
    format!("agents/job{job}")
}

impl World {
    pub fn new(layout: Layout, kind: Kind, workers: usize, ref_format: &str) -> Self {
        let mut text = String::from(if kind == Kind::Queue { "# Tasks\n\n## P0\n\n" } else { "" });
        for (number, title) in TITLES.iter().enumerate() {
            let id = if kind == Kind::SpecKit { format!("T{:03} [P] ", number + 1) } else { String::new() };
            // The lines between the tasks let git merge by line.
            text += &format!(
                "- [ ] {id}{title}\n  - Part {number} of the plan\n  - Reviewed as {number}\n\n<!-- {number} -->\n\n"
            );
        }
        let path = path_of(kind, 0);
        let mut lead = Project::new(&[]).folder("first");
        lead.write(&path, text);
        lead.git(&format!("init -q -b main --ref-format={ref_format}"));
        lead.commit();
        if layout == Layout::Clones {
            let mut names = vec!["lead".to_owned()];
            names.extend((0..workers).map(|worker| format!("worker{worker}")));
            for name in &names {
                clones::clone_with(&lead, name, &format!("--ref-format={ref_format}"));
            }
            lead = lead.sibling("lead");
        }
        let mut world = Self { layout, kind, lead, versions: Vec::new() };
        world.note_version(path);
        world
    }

    /// Where a worker is at work on a job. In one checkout, that takes a switch.
    pub fn visit(&self, worker: usize, job: usize) -> Project {
        let place = self.place(worker);
        if self.layout == Layout::Branches {
            self.switch(&branch(job));
        }
        place
    }

    pub fn visit_lead(&self) -> &Project {
        if self.layout == Layout::Branches {
            self.switch("main");
        }
        &self.lead
    }

    /// `version` is the one that the place's branch starts from.
    pub fn finish_by_hand(&self, place: &Project, version: usize, task: usize) {
        let path = &self.versions[version].1;
        let mut lines: Vec<String> = place.read(path).split_inclusive('\n').map(str::to_owned).collect();
        let line = lines.iter().position(|line| line.contains(title(task))).unwrap();
        if self.kind == Kind::Queue {
            lines.drain(line..line + 3);
        } else {
            lines[line] = lines[line].replace("[ ]", "[x]");
        }
        place.write(path, lines.concat());
    }

    pub fn start(&self, worker: usize, job: usize, version: usize) {
        let (name, commit, place) = (branch(job), &self.versions[version].0, self.place(worker));
        if self.layout == Layout::Worktrees && !place.root.exists() {
            self.lead.git(&format!("worktree add -q -b {name} ../worker{worker} {commit}"));
            return;
        }
        self.fetch(&place);
        commit_any(&place);
        place.git(&format!("switch -q -c {name} {commit}"));
    }

    pub fn commit(&self, worker: usize, job: usize, pushes: bool) {
        let place = self.visit(worker, job);
        commit_any(&place);
        if pushes && self.layout == Layout::Clones {
            place.git("push -q -f origin HEAD");
        }
    }

    pub fn rebase(&self, worker: usize, job: usize) {
        let place = self.visit(worker, job);
        self.fetch(&place);
        place.git(&format!("rebase -q --autostash {}", self.versions.last().unwrap().0));
    }

    /// Returns the commits that the main branch has gained, the newest first.
    pub fn merge(&mut self, worker: usize, job: usize, how: Merge) -> Vec<String> {
        let tip = self.visit(worker, job).git("rev-parse HEAD").trim().to_owned();
        let lead = self.visit_lead();
        if self.layout == Layout::Clones {
            lead.git(&format!("fetch -q ../worker{worker} {}", branch(job)));
        }
        match how {
            Merge::Plain => _ = lead.git(&format!("merge -q --no-ff --no-edit {tip}")),
            Merge::Rebase => _ = lead.git(&format!("cherry-pick -x HEAD..{tip}")),
            Merge::Squash => {
                lead.git(&format!("merge -q --squash {tip}"));
                lead.git("commit -q -m squashed");
            }
        }
        let (before, path) = self.versions.last().unwrap().clone();
        let gained = lead.git(&format!("rev-list --first-parent {before}..HEAD"));
        self.note_version(path);
        gained.lines().map(str::to_owned).collect()
    }

    pub fn revert(&mut self, commits: &[String]) {
        self.visit_lead().git(&format!("revert --no-edit -m 1 {}", commits.join(" ")));
        self.note_version(self.versions.last().unwrap().1.clone());
        let_a_second_pass();
    }

    pub fn rename_plan(&mut self) {
        let (old, new) = (&self.versions.last().unwrap().1, path_of(self.kind, self.versions.len()));
        let lead = self.visit_lead();
        lead.write(&new, lead.read(old));
        lead.git(&format!("rm -q {old}"));
        lead.commit();
        self.note_version(new);
    }

    /// Removes a job's branch, with its worktree and whatever is not committed.
    pub fn discard(&self, worker: usize, job: usize) {
        let (name, mut place) = (branch(job), self.visit(worker, job));
        if self.layout == Layout::Worktrees {
            self.lead.git(&format!("worktree remove --force ../worker{worker}"));
            place = self.lead.folder("");
        } else {
            place.git("switch -q --discard-changes main");
        }
        place.git(&format!("branch -q -D {name}"));
        if self.layout == Layout::Clones {
            self.lead.git(&format!("--git-dir=../origin update-ref -d refs/heads/{name}"));
            self.fetch(&place);
        }
    }

    pub fn collect_garbage(&self, worker: usize) {
        let place = if self.layout == Layout::Clones { self.place(worker) } else { self.lead.folder("") };
        place.git("gc -q --prune=now");
    }

    /// What any command of planls does that reaches the remote.
    pub fn exchange_claims(&self, worker: usize) {
        if self.layout == Layout::Clones {
            assert_eq!(self.place(worker).run("status --fetch").exits(0).err, "");
        }
    }

    /// The tasks that `next` offers. A clone that skips `git fetch` has only the ledger to go by.
    pub fn offered(&self, place: &Project, fetches: bool) -> Vec<usize> {
        if self.layout == Layout::Clones {
            if fetches {
                self.fetch(place);
            }
            assert_eq!(place.run("status --fetch").exits(0).err, "");
        }
        next(place).iter().map(|offered| TITLES.iter().position(|title| title == offered).unwrap()).collect()
    }

    fn place(&self, worker: usize) -> Project {
        if self.layout == Layout::Branches {
            return self.lead.folder("");
        }
        self.lead.sibling(&format!("worker{worker}"))
    }

    fn fetch(&self, place: &Project) {
        if self.layout == Layout::Clones {
            place.git("fetch -q --prune");
        }
    }

    fn switch(&self, branch: &str) {
        if self.lead.git("branch --show-current").trim() != branch {
            commit_any(&self.lead);
            self.lead.git(&format!("switch -q {branch}"));
        }
    }

    fn note_version(&mut self, path: String) {
        if self.layout == Layout::Clones {
            self.lead.git("push -q origin main");
        }
        self.versions.push((self.lead.git("rev-parse HEAD").trim().to_owned(), path));
    }
}

fn path_of(kind: Kind, number: usize) -> String {
    match kind {
        Kind::SpecKit => format!("specs/001-notes{number}/tasks.md"),
        Kind::Queue => format!("app{number}/TASKS.md"),
        Kind::Tracker => format!("app{number}/fix_plan.md"),
    }
}

fn commit_any(place: &Project) {
    if !place.git("status --porcelain").is_empty() {
        place.git("commit -q -a -m work");
    }
}
