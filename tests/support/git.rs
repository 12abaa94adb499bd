//! A project as a git repository.

use std::process::Command;

use super::{Project, Run, words};

const SECONDS_PER_DAY: usize = 24 * 60 * 60;

impl Project {
    pub fn git_command(&self, line: &str) -> Command {
        let mut git = Command::new("git");
        for setting in ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"] {
            git.args(["-c", setting]);
        }
        git.args(words(line)).current_dir(&self.root);
        git
    }

    /// What git prints. It must succeed.
    pub fn git(&self, line: &str) -> String {
        Run::from(self.git_command(line).output().unwrap()).exits(0).out
    }

    pub fn commit(&self) {
        self.git("init -q");
        self.git("add -A");
        self.git("commit -q --allow-empty -m change");
    }

    /// Makes a commit of each list of paths and texts, one a day from noon on 1 January 2020.
    /// It takes one git process for them all, and leaves the files on disk alone.
    pub fn import_history(&self, commits: &[&[(&str, &str)]]) {
        const FIRST_TIME: usize = 1_577_880_000;
        self.git("init -q");
        let branch = self.git("symbolic-ref HEAD");
        let mut stream = String::new();
        for (day, files) in commits.iter().enumerate() {
            let time = FIRST_TIME + day * SECONDS_PER_DAY;
            stream += &format!("commit {branch}committer test <test@example.com> {time} +0000\ndata 0\n");
            for (path, text) in *files {
                stream += &format!("M 100644 inline {path}\ndata {}\n{text}\n", text.len());
            }
        }
        Run::with_input(self.git_command("fast-import --quiet"), &stream).exits(0);
    }
}
