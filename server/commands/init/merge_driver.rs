//! Makes planls git's merge driver for plans.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use globset::GlobBuilder;

use super::{GitSetting, Rewrite};
use crate::dialects;
use crate::git;
use crate::model::Place;
use crate::text::words::{counted, printable};
use crate::text::{Line, line_ending, lines};
use crate::workspace::Workspace;

const DRIVER_NAME: &str = "planls";
const DRIVER_SETTING: &str = "merge.planls.driver";
/// Where planls is missing or can't start, git would keep only our side, with no marker to show it. No exit code
/// tells that from a conflict, but a conflict changes the file.
const DRIVER: &str = "ours=$(git hash-object --no-filters %A); planls merge %O %A %B %P && exit 0; \
    test \"$ours\" = \"$(git hash-object --no-filters %A)\" || exit 1; \
    git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1";
/// What 0.1.0 wrote. Its attributes were the same in every project, and also took in files that hold no tasks.
const EARLIER_DRIVER: &str = "planls merge %O %A %B %P; code=$?; test $code -le 1 && exit $code; \
    git merge-file -L ours -L base -L theirs %A %O %B || exit 1";
const EARLIER_ATTRIBUTES: &str = include_str!("earlier_attributes.txt");
/// For a project that has no plan yet.
const COMMONEST_PATTERNS: [&str; 2] = ["fix_plan.md", "tasks.md"];

/// The files of a project that planls merges by item.
pub struct TaskFiles {
    /// From the top of the repository.
    names: Vec<String>,
    patterns: BTreeSet<String>,
}

impl TaskFiles {
    pub fn find(workspace: &Workspace, root: &Path) -> Result<Self> {
        let view = workspace.view();
        let mut files = Self { names: Vec::new(), patterns: BTreeSet::new() };
        for name in git::project_files(root)? {
            let path = root.join(&name);
            if name.to_lowercase().ends_with(".md")
                && let Some(place) = view.place_of(&path).filter(|place| place.main == path)
                && !place.is_plain_file
            {
                files.patterns.insert(pattern_for(&place, &name)?);
                files.names.push(name);
            }
        }
        if files.names.is_empty() {
            files.patterns.extend(COMMONEST_PATTERNS.map(str::to_owned));
        }
        Ok(files)
    }

    pub fn attributes(&self) -> Rewrite {
        let patterns = self.patterns.clone();
        Rewrite::new(".gitattributes", move |text| {
            Ok(with_driver(&without_earlier_lines(text), &patterns, line_ending(text)))
        })
    }

    /// Names the plans for which the project or the user has chosen another driver.
    pub fn other_drivers(&self, root: &Path) -> Result<Option<String>> {
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        let mut others = Vec::new();
        for (name, value) in names.iter().zip(git::attribute(root, "merge", &names)?) {
            match value.as_str() {
                DRIVER_NAME | "unspecified" => {}
                "set" => others.push((name, "merge".to_owned())),
                "unset" => others.push((name, "-merge".to_owned())),
                _ => others.push((name, format!("merge={value}"))),
            }
        }
        let Some((name, attribute)) = others.first() else { return Ok(None) };
        let more = match others.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more plan")),
        };
        Ok(Some(format!(
            "Git will not use planls for {}{more}: a line in a .gitattributes file, or in .git/info/attributes, \
             sets `{}`. Remove that line to have planls merge task by task.",
            printable(name),
            printable(attribute)
        )))
    }
}

pub fn configure(root: &Path, dry_run: bool, warnings: &mut Vec<String>) -> Result<Option<GitSetting>> {
    match git::setting(root, DRIVER_SETTING)?.as_deref() {
        None | Some("" | EARLIER_DRIVER) => {}
        Some(DRIVER) => return Ok(None),
        Some(_) => {
            warnings.push(format!(
                "Git's setting {DRIVER_SETTING} holds a command that planls did not write, so it is left as it \
                 is. To replace it, run `git config --unset {DRIVER_SETTING}` and then `planls init --git`."
            ));
            return Ok(None);
        }
    }
    if !dry_run {
        git::set_setting(root, DRIVER_SETTING, DRIVER)?;
    }
    Ok(Some(GitSetting { name: DRIVER_SETTING, value: DRIVER }))
}

/// The dialect's pattern, so that later plans of its kind are covered too, or else the file's own path.
fn pattern_for(place: &Place, name: &str) -> Result<String> {
    let file_name = name.rsplit('/').next().unwrap_or(name);
    let mut fixed_names = dialects::all().iter().flat_map(|dialect| dialect.layout.paths);
    if fixed_names.any(|fixed| fixed.eq_ignore_ascii_case(file_name)) {
        return Ok(file_name.to_owned());
    }
    for &glob in place.dialect.layout.paths {
        let anywhere = format!("**/{glob}");
        if GlobBuilder::new(&anywhere).literal_separator(true).build()?.compile_matcher().is_match(name) {
            // Git anchors a pattern that holds a slash.
            return Ok(match anywhere.strip_suffix("/*.md") {
                Some(folders) if file_name == "plan.md" => format!("{folders}/{file_name}"),
                _ if glob.contains('/') => anywhere,
                _ => glob.to_owned(),
            });
        }
    }
    // A space would end the pattern, so it becomes a wildcard, as do the wildcards themselves.
    let is_special = |c: char| c.is_ascii_whitespace() || c.is_ascii_control() || "*[]\\".contains(c);
    Ok(format!("/{}", name.replace(is_special, "?")))
}

/// Only the whole block is surely planls's own. Any one of its lines may be the user's.
fn without_earlier_lines(attributes: &str) -> String {
    let present: Vec<Line> = lines(attributes).collect();
    for block in present.windows(EARLIER_ATTRIBUTES.lines().count()) {
        if let [first, .., last] = block
            && block.iter().map(|line| line.text).eq(EARLIER_ATTRIBUTES.lines())
        {
            return format!("{}{}", &attributes[..first.start], &attributes[last.next..]);
        }
    }
    attributes.to_owned()
}

/// The last line for a path wins, so the new lines go above those that choose another driver.
fn with_driver(attributes: &str, patterns: &BTreeSet<String>, ending: &str) -> String {
    let own = format!("merge={DRIVER_NAME}");
    let sets_own = |line: &str, pattern: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some(pattern) && words.any(|word| word == own)
    };
    let mut added = String::new();
    for pattern in patterns {
        if !lines(attributes).any(|line| sets_own(line.text, pattern)) {
            added += &format!("{pattern} {own}{ending}");
        }
    }
    let sets_other =
        |word: &str| word != own && word.trim_start_matches('-').split('=').next() == Some("merge");
    let other = lines(attributes)
        .find(|line| !line.text.starts_with('#') && line.text.split_whitespace().skip(1).any(sets_other));
    let (above, below) = attributes.split_at(other.map_or(attributes.len(), |line| line.start));
    let lacks_line_end = other.is_none() && !added.is_empty() && !above.is_empty() && !above.ends_with('\n');
    format!("{above}{}{added}{below}", if lacks_line_end { ending } else { "" })
}
