//! A team works on one plan, and things go wrong at random. After each step, `next` in every checkout must
//! offer what the model calls free.

mod model;
mod world;

use std::collections::BTreeSet;

use model::{Job, Model, Stage};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;
use world::{Kind, Layout, Merge, World, title};

use super::let_a_second_pass;
use crate::support::seeded;

const WORKERS: usize = 3;
/// The simulation goes on for longer, until each of [`EVENTS`] has happened. `PLANLS_STEPS` gives another number.
const LEAST_STEPS: usize = 50;
const EVENTS: [&str; 14] = [
    "done",
    "tick by hand",
    "block",
    "skip",
    "crash",
    "Plain",
    "Squash",
    "Rebase",
    "reject",
    "reopen",
    "revert",
    "rename",
    "gc",
    "rebase",
];

struct Simulation {
    world: World,
    model: Model,
    random: TestRng,
    jobs_started: usize,
    /// The tasks that the main branch has, each with the commits that brought it.
    merged: Vec<(usize, Vec<String>)>,
    log: Vec<String>,
    happened: BTreeSet<String>,
}

fn simulate(layout: Layout, kind: Kind, ref_format: &str) {
    let (seed, mut random) = seeded();
    // Each simulation of one seed takes a course of its own.
    for _ in 0..format!("{layout:?}{kind:?}{ref_format}").len() {
        random.next_u32();
    }
    let (world, model) = (World::new(layout, kind, WORKERS, ref_format), Model::new(WORKERS));
    let (jobs_started, merged, log, happened) = Default::default();
    let mut simulation = Simulation { world, model, random, jobs_started, merged, log, happened };
    simulation.log.push(format!("seed {seed}"));
    let least_steps = std::env::var("PLANLS_STEPS").map_or(LEAST_STEPS, |steps| steps.parse().unwrap());
    while simulation.log.len() < least_steps
        || EVENTS.iter().any(|event| !simulation.happened.contains(*event))
    {
        let worker = simulation.below(WORKERS);
        let event = simulation.step(worker);
        simulation.log.push(format!("{event}: worker {worker}, {:?}", simulation.model.jobs[worker]));
        simulation.world.exchange_claims(worker);
        // A clone learns of a revert or a deleted branch only from git, and of finished work also from the ledger.
        simulation.compare(!["Plain", "Squash", "Rebase"].contains(&&*event));
        simulation.happened.insert(event);
    }
    println!("{} steps", simulation.log.len());
}

impl Simulation {
    fn below(&mut self, end: usize) -> usize {
        self.random.next_u32() as usize % end
    }

    /// What has not happened yet is likelier, so that a short simulation sees everything.
    fn choose(&mut self, events: &[&'static str]) -> &'static str {
        let mut weighted = events.to_vec();
        for event in events.iter().filter(|&event| EVENTS.contains(event) && !self.happened.contains(*event))
        {
            weighted.extend([event; 3]);
        }
        weighted[self.below(weighted.len())]
    }

    fn compare(&self, fetches: bool) {
        let log = self.log.join("\n");
        let lead = self.world.visit_lead();
        assert_eq!(self.world.offered(lead, fetches), self.model.free(None), "on main, after\n{log}");
        for (worker, job) in self.model.jobs.iter().enumerate() {
            let Some(job) = job else { continue };
            let offered = self.world.offered(&self.world.visit(worker, job.number), fetches);
            assert_eq!(offered, self.model.free(Some(job)), "for worker {worker}, after\n{log}");
        }
    }

    fn step(&mut self, worker: usize) -> String {
        let event = match self.below(16) {
            0..=1 if !self.merged.is_empty() => self.revert(),
            2 => self.maintain(worker),
            _ => match self.model.jobs[worker].take() {
                Some(job) if job.stage != Stage::Over => return self.advance(worker, job),
                _ => self.start(worker),
            },
        };
        event.into()
    }

    fn revert(&mut self) -> &'static str {
        let chosen = self.below(self.merged.len());
        let (task, commits) = self.merged.remove(chosen);
        self.world.revert(&commits);
        self.model.change_main(|settled| _ = settled.remove(&task));
        "revert"
    }

    fn maintain(&mut self, worker: usize) -> &'static str {
        let event = self.choose(&["rename", "gc"]);
        if event == "gc" {
            self.world.collect_garbage(worker);
        } else {
            self.world.rename_plan();
            self.model.change_main(|_| {});
        }
        event
    }

    /// A branch may start from a version of the main branch that is out of date.
    fn start(&mut self, worker: usize) -> &'static str {
        let base = self.model.latest().saturating_sub(self.below(3));
        self.jobs_started += 1;
        self.world.start(worker, self.jobs_started, base);
        self.model.jobs[worker] =
            Some(Job { number: self.jobs_started, base, task: None, stage: Stage::Started });
        "start"
    }

    fn advance(&mut self, worker: usize, mut job: Job) -> String {
        let event = match job.stage {
            Stage::Started => "claim",
            Stage::Claimed => {
                self.choose(&["done", "done", "tick by hand", "block", "skip", "crash", "rebase"])
            }
            Stage::Crashed => self.choose(&["release", "reject"]),
            Stage::Settled => self.choose(&["commit", "commit", "commit", "commit", "reject", "reopen"]),
            _ => self.choose(&["Plain", "Squash", "Squash", "Rebase", "reject", "reopen", "rebase"]),
        };
        let is_kept = match event {
            "claim" => self.claim(worker, &mut job),
            "Plain" => self.merge(worker, &mut job, Merge::Plain),
            "Squash" => self.merge(worker, &mut job, Merge::Squash),
            "Rebase" => self.merge(worker, &mut job, Merge::Rebase),
            "release" | "reject" | "reopen" => self.give_up(worker, &mut job, event),
            _ => {
                self.work(worker, &mut job, event);
                true
            }
        };
        if is_kept {
            self.model.jobs[worker] = Some(job);
        } else {
            self.world.discard(worker, job.number);
        }
        event.into()
    }

    /// Each of these returns whether the job's branch is kept.
    fn claim(&mut self, worker: usize, job: &mut Job) -> bool {
        let claim = self.world.visit(worker, job.number).run(&format!("claim --next --as w{worker}"));
        job.task = self.model.free(Some(job)).first().copied();
        match job.task {
            Some(task) => assert!(
                claim.out.contains(title(task)),
                "{}{}\n{}",
                claim.out,
                claim.err,
                self.log.join("\n")
            ),
            None => _ = claim.exits(1),
        }
        job.stage = Stage::Claimed;
        job.task.is_some()
    }

    fn merge(&mut self, worker: usize, job: &mut Job, how: Merge) -> bool {
        let task = job.task.unwrap();
        self.merged.push((task, self.world.merge(worker, job.number, how)));
        self.model.change_main(|settled| _ = settled.insert(task));
        job.stage = Stage::Over;
        self.below(4) > 0
    }

    fn give_up(&mut self, worker: usize, job: &mut Job, event: &str) -> bool {
        let title = title(job.task.unwrap());
        // A claim ends with its worktree. A clone or a shared checkout outlives the job.
        let outlives_job = job.stage == Stage::Crashed && self.world.layout != Layout::Worktrees;
        if event == "release" || outlives_job {
            self.world.visit_lead().run(&format!("release '{title}' --take-from w{worker}")).exits(0);
        } else if event == "reopen" {
            self.world.visit_lead().run(&format!("reopen '{title}'")).exits(0);
            let_a_second_pass();
        }
        job.stage = Stage::Over;
        event == "reopen"
    }

    fn work(&mut self, worker: usize, job: &mut Job, event: &str) {
        let (place, title) = (self.world.visit(worker, job.number), title(job.task.unwrap()));
        let pushes = self.below(2) == 0;
        job.stage = match event {
            "crash" => Stage::Crashed,
            "rebase" => {
                self.world.rebase(worker, job.number);
                job.base = self.model.latest();
                job.stage
            }
            "commit" => {
                self.world.commit(worker, job.number, pushes);
                Stage::Committed
            }
            "tick by hand" => {
                self.world.finish_by_hand(&place, job.base, job.task.unwrap());
                Stage::Settled
            }
            verb => {
                let note = if verb == "done" { "" } else { "--note 'no key'" };
                place.run(&format!("{verb} '{title}' {note} --as w{worker}")).exits(0);
                Stage::Settled
            }
        };
    }
}

#[test]
fn in_worktrees() {
    simulate(Layout::Worktrees, Kind::SpecKit, "files");
}

#[test]
fn in_worktrees_of_a_reftable_repository() {
    simulate(Layout::Worktrees, Kind::Tracker, "reftable");
}

#[test]
fn in_worktrees_that_delete_finished_tasks() {
    simulate(Layout::Worktrees, Kind::Queue, "files");
}

#[test]
fn in_clones() {
    simulate(Layout::Clones, Kind::Tracker, "files");
}

#[test]
fn in_reftable_clones() {
    simulate(Layout::Clones, Kind::SpecKit, "reftable");
}

#[test]
fn on_branches_of_one_checkout() {
    simulate(Layout::Branches, Kind::Tracker, "files");
}

#[test]
fn on_branches_of_one_reftable_checkout() {
    simulate(Layout::Branches, Kind::SpecKit, "reftable");
}
