//! Drives the built program. Each test binary uses a part of this.
#![allow(dead_code)]

pub mod agent;
pub mod client;
mod git;
mod run;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use proptest::test_runner::{RngAlgorithm, TestRng};
pub use run::Run;
use serde_json::Value;

pub const PLANLS: &str = env!("CARGO_BIN_EXE_planls");
/// What [`Project::check`] gives for a sound project.
pub const NO_FINDINGS: [&str; 0] = [];

/// A temporary folder in which planls runs.
pub struct Project {
    _folder: Arc<tempfile::TempDir>,
    pub root: PathBuf,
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

    pub fn create_folder(&self, path: &str) {
        fs::create_dir(self.root.join(path)).unwrap();
    }

    /// Makes a file look as if it was last written that long ago.
    pub fn set_age(&self, path: &str, age: Duration) {
        let file = File::options().write(true).open(self.root.join(path)).unwrap();
        file.set_modified(SystemTime::now() - age).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PLANLS);
        command.args(words(line)).current_dir(&self.root);
        command.env("TZ", "UTC").env("PLANLS_OWNER", "me").env("NO_COLOR", "1");
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        command.env("XDG_CACHE_HOME", &cache).env("LOCALAPPDATA", &cache);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    /// Runs a `done`, and first writes each file that it asks for, as a worker would have.
    pub fn run_with_files_written(&self, line: &str) -> Run {
        loop {
            let run = self.run(line);
            let Some((before, _)) = run.err.split_once("`, which does not exist") else { return run };
            let path = before.rsplit('`').next().unwrap();
            assert!(!self.root.join(path).exists(), "{}", run.err);
            self.write(path, "");
        }
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Run {
        Run::with_input(self.command(line), input)
    }

    /// Each finding of `check` as `path:line rule`.
    pub fn check(&self, arguments: &str) -> Vec<String> {
        let report = self.run(&format!("check --format json {arguments}")).json();
        let mut findings = Vec::new();
        for finding in report["findings"].as_array().unwrap() {
            let path = finding["path"].as_str().unwrap();
            let rule = finding["rule"].as_str().unwrap();
            findings.push(format!("{path}:{} {rule}", finding["line"]));
        }
        findings
    }
}

/// The seed and its random numbers. `PROPTEST_RNG_SEED` picks another seed.
pub fn seeded() -> (u64, TestRng) {
    let seed: u64 = std::env::var("PROPTEST_RNG_SEED").map_or(1, |seed| seed.parse().unwrap());
    (seed, TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
}

/// Relative paths, sorted, hidden ones too.
pub fn files_below(root: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in ignore::WalkBuilder::new(root).standard_filters(false).build() {
        let path = entry.unwrap().into_path();
        if !path.is_dir() {
            let relative = path.strip_prefix(root).unwrap();
            paths.push(relative.to_str().unwrap().replace('\\', "/"));
        }
    }
    paths.sort();
    paths
}

/// One string of each object in a list, or `-` where it has none. `key` may be a path such as `help/text`.
#[track_caller]
pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    let Some(entries) = list.as_array() else { panic!("no list: {list}") };
    let mut strings = Vec::new();
    for entry in entries {
        match entry.pointer(&format!("/{key}")) {
            Some(Value::String(string)) => strings.push(string.as_str()),
            _ => strings.push("-"),
        }
    }
    strings
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
