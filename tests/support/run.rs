//! What a finished process printed, and assertions on it.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use super::assert_contains;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn with_input(mut command: Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.out) {
            Ok(value) => value,
            Err(_) => panic!("no JSON: {}{}", self.out, self.err),
        }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Asserts that standard output holds `part`.
    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert_contains(&self.out, part);
        self
    }

    /// Asserts that standard error holds `part`.
    #[track_caller]
    pub fn complains(self, part: &str) -> Self {
        assert_contains(&self.err, part);
        self
    }

    #[track_caller]
    pub fn says_nothing(self) -> Self {
        assert_eq!(self.out, "");
        assert_eq!(self.err, "");
        self
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().unwrap_or(-1),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
