//! Drives the built program. Each test binary uses a part of this.
#![allow(dead_code)]

pub mod agent;
pub mod client;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Arc;

use serde_json::Value;

pub const PLANLS: &str = env!("CARGO_BIN_EXE_planls");

/// A temporary folder in which planls runs.
pub struct Project {
    _folder: Arc<tempfile::TempDir>,
    pub root: PathBuf,
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }
}

/// Splits at spaces, except inside single quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    words
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("planls").tempdir().unwrap();
        let project = Self { root: dunce::canonicalize(folder.path()).unwrap(), _folder: Arc::new(folder) };
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// A folder inside this one, such as a worktree. It need not exist yet.
    pub fn folder(&self, name: &str) -> Self {
        Self { root: self.root.join(name), _folder: self._folder.clone() }
    }

    /// Another folder in the one that holds this [`Self::folder`].
    pub fn sibling(&self, name: &str) -> Self {
        Self { root: self.root.with_file_name(name), _folder: self._folder.clone() }
    }

    pub fn copy_of(source: &Path) -> Self {
        let project = Self::new(&[]);
        for path in files_below(source) {
            project.write(&path, fs::read(source.join(&path)).unwrap());
        }
        project
    }

    pub fn demo() -> Self {
        Self::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/demo"))
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        files_below(&self.root)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PLANLS);
        command.args(words(line)).current_dir(&self.root).envs([
            ("TZ", "UTC"),
            ("PLANLS_OWNER", "me"),
            ("NO_COLOR", "1"),
        ]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Run {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Each finding of `check` as `path:line rule`.
    pub fn check(&self, arguments: &str) -> Vec<String> {
        let finding = |finding: &Value| {
            format!(
                "{}:{} {}",
                finding["path"].as_str().unwrap(),
                finding["line"],
                finding["rule"].as_str().unwrap()
            )
        };
        self.run(&format!("check --format json {arguments}")).json()["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(finding)
            .collect()
    }

    pub fn git(&self, line: &str) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"])
            .args(words(line));
        Run::from(git.current_dir(&self.root).output().unwrap()).exits(0).out
    }

    /// Makes a commit of each list of paths and texts, one a day from noon on 1 January 2020.
    /// It takes one git process for them all, and leaves the files on disk alone.
    pub fn import_history(&self, commits: &[&[(&str, &str)]]) {
        const FIRST_TIME: usize = 1_577_880_000;
        self.git("init -q");
        let branch = self.git("symbolic-ref HEAD");
        let mut stream = String::new();
        for (day, files) in commits.iter().enumerate() {
            let time = FIRST_TIME + day * 24 * 60 * 60;
            stream += &format!("commit {branch}committer test <test@example.com> {time} +0000\ndata 0\n");
            for (path, text) in *files {
                stream += &format!("M 100644 inline {path}\ndata {}\n{text}\n", text.len());
            }
        }
        let mut git = Command::new("git");
        git.args(["fast-import", "--quiet"]).current_dir(&self.root).stdin(Stdio::piped());
        let mut import = git.spawn().unwrap();
        import.stdin.take().unwrap().write_all(stream.as_bytes()).unwrap();
        assert!(import.wait().unwrap().success());
    }

    pub fn commit(&self) {
        self.git("init -q");
        self.git("add -A");
        self.git("commit -q --allow-empty -m change");
    }
}

/// Relative paths, sorted, hidden ones too.
pub fn files_below(root: &Path) -> Vec<String> {
    let entries = ignore::WalkBuilder::new(root)
        .standard_filters(false)
        .build()
        .map(Result::unwrap)
        .filter(|entry| !entry.path().is_dir());
    let mut paths: Vec<String> = entries
        .map(|entry| entry.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect();
    paths.sort();
    paths
}

/// One key of each object in a list.
#[track_caller]
pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap_or_else(|| panic!("no list: {list}"))
        .iter()
        .map(|entry| entry.pointer(&format!("/{key}")).and_then(Value::as_str).unwrap_or("-"))
        .collect()
}
