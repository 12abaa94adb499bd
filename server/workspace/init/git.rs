//! Makes planls git's merge driver for plans.

use std::path::Path;

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::Adjustment;
use crate::dialects;
use crate::text::line_ending;
use crate::workspace::{Config, Workspace, absolute, git, place};

const ATTRIBUTE: &str = "merge=planls";
const DRIVER_SETTING: &str = "merge.planls.driver";
/// If planls is missing or fails, git would keep only our side, with no marker to show it.
const DRIVER: &str = "planls merge %O %A %B %P; code=$?; test $code -le 1 && exit $code; \
    git merge-file -L ours -L base -L theirs %A %O %B || exit 1";

/// `folder` is any in the repository.
pub fn set_up_git(workspace: &Workspace, folder: &Path, dry_run: bool) -> Result<Vec<Adjustment>> {
    let way_up =
        git::run(folder, &["rev-parse", "--show-cdup"], "").context("the merge driver needs a repository")?;
    let root = absolute(&folder.join(way_up.trim()));
    let mut adjustments = Vec::new();

    let mut patterns = usual_patterns();
    patterns.extend(unusual_plans(workspace, &root, &compile(&patterns)?)?);
    let path = root.join(".gitattributes");
    let (change, ()) =
        workspace.writer(dry_run).update_or_create(&path, |text| Ok((with_driver(text, &patterns), ())))?;
    if change.new != change.old {
        adjustments.push(Adjustment::File { path, change });
    }

    let driver = git::run(&root, &["config", "--default", "", "--get", DRIVER_SETTING], "")?;
    if driver.trim() != DRIVER {
        if !dry_run {
            git::run(&root, &["config", "--local", DRIVER_SETTING, DRIVER], "")?;
        }
        adjustments.push(Adjustment::GitSetting { name: DRIVER_SETTING, value: DRIVER });
    }
    Ok(adjustments)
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
    let listing = git::run(root, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"], "")?;
    let view = workspace.view();
    let mut patterns = Vec::new();
    for name in listing.split('\0') {
        if !name.to_lowercase().ends_with(".md") || usual.is_match(name) {
            continue;
        }
        let path = root.join(name);
        let (config, _) = Config::find_or_default(&path, &view);
        if place(&path, &config, &view).is_some_and(|place| place.main == path) {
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
    let mut words = line.trim_start_matches(crate::text::BOM).split_whitespace();
    words.next() == Some(pattern) && words.any(|word| word == ATTRIBUTE)
}
