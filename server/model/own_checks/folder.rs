//! The folder that a command runs in.

use super::shell;
use crate::text::words::{has_listed_word, is_listed, pattern};

const LONGEST_FOLDER: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Folder {
    #[default]
    Root,
    Named(String),
    /// The words put it elsewhere, as `in each package` does, and give no path.
    Unclear,
}

impl Folder {
    /// The command as it would be typed in the root.
    pub fn applied_to(&self, command: &str) -> Option<String> {
        let goes_there_itself =
            command.trim_start_matches('(').starts_with("cd ") && !command.starts_with("cd ..");
        match self {
            Folder::Named(path) if !goes_there_itself => Some(format!("cd {path} && {command}")),
            Folder::Unclear if !goes_there_itself => None,
            _ => Some(command.to_owned()),
        }
    }

    /// Follows each `cd` in a line.
    pub fn follow(&mut self, line: &str) {
        if line.starts_with('(') {
            return;
        }
        for command in shell::simple_commands(line) {
            match shell::words(command)[..] {
                ["cd" | "pushd", path] => *self = self.entering(path),
                ["cd" | "pushd" | "popd", ..] => *self = Folder::Unclear,
                _ => {}
            }
        }
    }

    fn entering(&self, path: &str) -> Folder {
        if path.contains("--show-toplevel") {
            return Folder::Root;
        }
        if !path.starts_with("..") {
            return Folder::named(path);
        }
        let Folder::Named(present) = self else {
            return if *self == Folder::Root { Folder::named(path) } else { Folder::Unclear };
        };
        let mut names: Vec<&str> = present.split('/').collect();
        for name in path.split('/').filter(|name| !name.is_empty()) {
            if name == ".." && names.last().is_some_and(|last| *last != "..") {
                names.pop();
            } else {
                names.push(name);
            }
        }
        Folder::named(&names.join("/"))
    }

    fn named(path: &str) -> Folder {
        let path = path.trim_end_matches('/');
        if path.is_empty() || path == "." {
            Folder::Root
        } else if path == "-"
            || path.len() > LONGEST_FOLDER
            || path.contains(['<', '$', '{', '*'])
            || path.contains("path/to")
        {
            Folder::Unclear
        } else {
            Folder::Named(path.to_owned())
        }
    }
}

/// Whether the line does nothing but change the folder.
pub fn is_cd(line: &str) -> bool {
    line.starts_with("cd ") && shell::simple_commands(line).len() == 1
}

/// The place that `text` starts with, as in ``from the `web` folder``. The text has its code.
pub fn at_start(text: &str) -> Option<Folder> {
    // In Chinese the same word puts a command in a folder and a change in a file.
    if pattern!(r"^[^`]{0,20}在 ?`").is_match(text) {
        return Some(Folder::Unclear);
    }
    let start = pattern!(concat!(
        r"(?i)^[\s(*_,—–-]*(?:in|from|inside|within|under|cwd:?|working dir(?:ectory)?[*:]*|cd(?: to| into)?)",
        r"\s+(?:(?:inside|within|the)\s+)*"
    ));
    let place = &text[start.find(text)?.end()..];
    if pattern!(r"(?i)^(\w+[ -])?root\b").is_match(place)
        && !pattern!(r"(?i)^(package|app|crate|module|frontend|backend)|^root of").is_match(place)
    {
        return Some(Folder::Root);
    }
    let shape = pattern!(concat!(
        r"^(?<path>`[^`\s]+`|[\w./-]*[\w/])(?<noun>\s+(?:dir|directory|folder)\b)?",
        r"(?<another>,? (?:and|or) (?:in )?(?:`[^`\s]+`|\S+/))?"
    ));
    let Some(found) = shape.captures(place) else { return Some(Folder::Unclear) };
    let path = found["path"].trim_matches('`');
    if is_listed(path, "order parallel sequence turn full") {
        return None;
    }
    let is_called_a_folder =
        found.name("noun").is_some() && !has_listed_word(path, "each same project that this");
    let is_file = pattern!(r"\w\.\w+$").is_match(path);
    let is_folder = (found["path"].contains(['`', '/']) || is_called_a_folder) && !is_file;
    Some(if is_folder && found.name("another").is_none() { Folder::named(path) } else { Folder::Unclear })
}

/// The first place in `text` that is plainly a folder, as in ``the tests in `web/` ``.
pub fn anywhere(text: &str) -> Option<Folder> {
    let place = pattern!(concat!(
        r"(?i)\b(?:(?:in|from|inside|within|under) (?:the )?",
        r"(?:`?[\w./-]+/(?:`|[\s:),.]|$)|`?[\w./-]+`? (?:dir|directory|folder)\b",
        r"|`[\w-]+(?:/[\w-]+)+`|each\b|both\b)|cwd\b|working dir)"
    ));
    at_start(&text[place.find(text)?.start()..])
}
