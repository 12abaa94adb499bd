//! Makes planls git's merge driver for plans.

use std::path::Path;

use anyhow::Result;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{GitSetting, Rewrite};
use crate::dialects;
use crate::git;
use crate::text::line_ending;
use crate::workspace::Workspace;

const ATTRIBUTE: &str = "merge=planls";
const DRIVER_SETTING: &str = "merge.planls.driver";
/// If planls is missing or fails, git would keep only our side, with no marker to show it.
const DRIVER: &str = "planls merge %O %A %B %P; code=$?; test $code -le 1 && exit $code; \
    git merge-file -L ours -L base -L theirs %A %O %B || exit 1";

pub fn attributes(workspace: &Workspace, root: &Path) -> Result<Rewrite> {
    let mut patterns = usual_patterns();
    patterns.extend(unusual_plans(workspace, root, &compile(&patterns)?)?);
    Ok(Rewrite::new(".gitattributes", move |text| Ok(with_driver(text, &patterns))))
}

pub fn configure(root: &Path, dry_run: bool) -> Result<Option<GitSetting>> {
    if git::setting(root, DRIVER_SETTING)?.as_deref() == Some(DRIVER) {
        return Ok(None);
    }
    if !dry_run {
        git::set_setting(root, DRIVER_SETTING, DRIVER)?;
    }
    Ok(Some(GitSetting { name: DRIVER_SETTING, value: DRIVER }))
}

fn usual_patterns() -> Vec<String> {
    let mut patterns = Vec::new();
    for dialect in dialects::all().iter().filter(|dialect| !dialect.layout.main_is_json) {
        for glob in dialect.layout.paths.iter().filter(|glob| glob.ends_with(".md")) {
            // Git anchors a pattern that holds a slash.
            patterns.push(if glob.contains('/') { format!("**/{glob}") } else { glob.to_string() });
        }
    }
    patterns.sort();
    patterns.dedup();
    patterns
}

fn compile(patterns: &[String]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let anywhere = format!("**/{}", pattern.trim_start_matches("**/"));
        set.add(GlobBuilder::new(&anywhere).literal_separator(true).build()?);
    }
    Ok(set.build()?)
}

/// A pattern for each plan that has a name in other letter case, or one that the configuration gives.
fn unusual_plans(workspace: &Workspace, root: &Path, usual: &GlobSet) -> Result<Vec<String>> {
    let view = workspace.view();
    let mut patterns = Vec::new();
    for name in &git::project_files(root)? {
        if !name.to_lowercase().ends_with(".md") || usual.is_match(name) {
            continue;
        }
        let path = root.join(name);
        if view.place_of(&path).is_some_and(|place| place.main == path) {
            // A space would end the pattern, so it becomes a wildcard, as do the wildcards themselves.
            let is_special = |c: char| c.is_ascii_whitespace() || c.is_ascii_control() || "*[]\\".contains(c);
            patterns.push(format!("/{}", name.replace(is_special, "?")));
        }
    }
    patterns.dedup();
    Ok(patterns)
}

fn with_driver(attributes: &str, patterns: &[String]) -> String {
    let ending = line_ending(attributes);
    let mut text = attributes.to_owned();
    for pattern in patterns {
        if attributes.lines().any(|line| sets_driver(line, pattern)) {
            continue;
        }
        if !text.is_empty() && !text.ends_with('\n') {
            text += ending;
        }
        text += &format!("{pattern} {ATTRIBUTE}{ending}");
    }
    text
}

fn sets_driver(line: &str, pattern: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some(pattern) && words.any(|word| word == ATTRIBUTE)
}
