//! To read a file of the working tree, git would run the filters that its configuration names. Here it runs none.

use std::path::Path;

use anyhow::{Result, bail};

use super::run::{answer, run};
use crate::text::words::quoted;

pub struct Unfiltered<'a> {
    folder: &'a Path,
    /// These options switch each filter off.
    options: Vec<String>,
}

impl<'a> Unfiltered<'a> {
    pub fn at(folder: &'a Path) -> Result<Self> {
        let query = ["config", "-z", "--name-only", "--get-regexp", r"^filter\."];
        let mut options = Vec::new();
        for key in answer(folder, &query)?.unwrap_or_default().split_terminator('\0') {
            if key.contains('=') {
                bail!(
                    "git's setting {} has `=` in its name, so planls can't stop git from running that filter; \
                     rename the filter",
                    quoted(key)
                );
            }
            options.extend(["-c".to_owned(), format!("{key}=")]);
        }
        Ok(Self { folder, options })
    }

    pub fn run(&self, command: &[&str], input: &str) -> Result<String> {
        let mut arguments: Vec<&str> = self.options.iter().map(String::as_str).collect();
        arguments.extend(command);
        run(self.folder, &arguments, input)
    }
}
