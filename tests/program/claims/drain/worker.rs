//! One agent's loop. All have the same owner, apart from those that are killed.

use std::path::Path;
use std::process::Command;
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, fs, thread};

use super::plans::{self, Dialect};
use super::{Log, Team};
use crate::support::{PLANLS, Project, Run};

const KILLED_WITH_A_CLAIM: usize = 6;
const KILLED_WHILE_CLAIMING: usize = 7;
/// A worker adds a task after each task whose number is a multiple of this.
const ADDING_INTERVAL: usize = 7;
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Worker<'a> {
    pub team: &'a Team,
    pub place: &'a Project,
    pub number: usize,
}

impl Worker<'_> {
    pub fn run(&self) {
        if self.number >= KILLED_WITH_A_CLAIM {
            return self.die();
        }
        let mut unmerged = 0;
        loop {
            let news = self.log().news;
            let claim = self.place.run("claim --next --format json");
            if claim.code == 0 {
                self.work_on(claim.json()["item"]["title"].as_str().unwrap());
                unmerged += 1;
                if unmerged > self.number % 2 {
                    self.bring_to_trunk();
                    unmerged = 0;
                }
                continue;
            }
            let refusal = claim.exits(1).err;
            assert!(refusal.contains("nothing can start"), "{refusal}");
            unmerged = 0;
            if self.bring_to_trunk() || self.free_work_of_the_killed() {
                continue;
            }
            if !self.text().contains("- [ ]") && !self.text().contains("- [~]") {
                return;
            }
            self.wait_for_news(news, &refusal);
        }
    }

    fn work_on(&self, title: &str) {
        let title = title.split(" (depends").next().unwrap();
        // Half of the workers show their claims on the trunk.
        if self.number % 4 >= 2 && !self.place.git("status --porcelain").is_empty() {
            self.place.git("commit -q -a -m claim");
            self.bring_to_trunk();
        }
        let number: Option<usize> = title.strip_prefix("Build part ").map(|digits| digits.parse().unwrap());
        if let Some(number) = number {
            self.assert_prerequisites_are_merged(number);
        }
        self.log().finished.push(title.to_owned());
        self.place.run(&format!("done '{title}'")).exits(0);
        if let Some(number) = number
            && number.is_multiple_of(ADDING_INTERVAL)
        {
            let title = format!("Paint part {number:04}");
            let reasons = if self.team.dialect == Dialect::Tracker { "--why Rust --how Brush" } else { "" };
            self.place.run(&format!("add '{title}' {reasons}")).exits(0);
            self.log().added.push(title);
        }
        self.place.git("commit -q -a -m work");
    }

    fn assert_prerequisites_are_merged(&self, task: usize) {
        let text = self.text();
        for other in self.team.dialect.prerequisites(task) {
            let line = text.lines().find(|line| line.contains(&plans::title(other))).unwrap();
            assert!(line.to_lowercase().starts_with("- [x]"), "{task} started before {other}:\n{text}");
        }
    }

    /// Whether this worker's plan has changed by it.
    fn bring_to_trunk(&self) -> bool {
        let before = self.text();
        let _turn = self.team.trunk.lock().unwrap_or_else(PoisonError::into_inner);
        let way = if self.number.is_multiple_of(3) { "--rebase" } else { "--no-rebase" };
        self.git_with_driver(&["pull", "-q", "--no-edit", way, self.team.remote, "trunk"]);
        let pushed = self.place.git(&format!("push --porcelain {} HEAD:trunk", self.team.remote));
        if !pushed.contains("[up to date]") {
            self.announce();
        }
        self.text() != before
    }

    fn git_with_driver(&self, arguments: &[&str]) {
        let usual = env::var_os("PATH").unwrap();
        let folders =
            [Path::new(PLANLS).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&usual));
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        git.args(arguments).current_dir(&self.place.root).env("PATH", env::join_paths(folders).unwrap());
        let run = Run::from(git.output().unwrap());
        assert_eq!(run.code, 0, "a conflict: {}{}\n{}", run.out, run.err, self.text());
    }

    fn die(&self) {
        let mut claim =
            self.place.command(&format!("claim --next --as killed{}", self.number)).spawn().unwrap();
        if self.number == KILLED_WHILE_CLAIMING {
            // Any moment will do.
            thread::sleep(Duration::from_millis(u64::from(claim.id() % 100)));
            claim.kill().unwrap();
        }
        claim.wait().unwrap();
        fs::remove_file(self.place.root.join(self.team.dialect.path())).unwrap();
        self.log().killed_branches.push(format!("w{}", self.number));
        self.announce();
    }

    /// Does at once what the lapse of their claims would do in hours.
    fn free_work_of_the_killed(&self) -> bool {
        let killed = self.log().killed_branches.clone();
        let active = self.place.run("list --state active --format json").exits(0).json();
        for item in active["items"].as_array().unwrap() {
            if killed.iter().any(|branch| item["branch"] == **branch) {
                let (path, owner) = (self.team.dialect.path(), item["owner"].as_str().unwrap());
                self.place.run(&format!("release {path}:{} --take-from {owner}", item["line"]));
                self.announce();
                return true;
            }
        }
        false
    }

    fn announce(&self) {
        self.log().news += 1;
        self.team.on_news.notify_all();
    }

    fn wait_for_news(&self, known: usize, refusal: &str) {
        let is_quiet = |log: &mut Log| log.news == known && !log.has_failed;
        let (log, wait) = self.team.on_news.wait_timeout_while(self.log(), PATIENCE, is_quiet).unwrap();
        let has_failed = log.has_failed;
        drop(log);
        assert!(!has_failed, "another worker has failed");
        assert!(!wait.timed_out(), "{refusal}{}", self.text());
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.team.log.lock().unwrap()
    }

    fn text(&self) -> String {
        self.place.read(self.team.dialect.path())
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.log().has_failed |= thread::panicking();
        self.team.on_news.notify_all();
    }
}
