//! The files that tell editors and commit hooks which paths can be plans, and the copies that stand in for
//! symbolic links, which not every checkout has. `UPDATE_DOCS=1` writes them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::Value;

use crate::dialects;

const COMMAND: &str = "UPDATE_DOCS=1 cargo test --lib generated";

/// The editors' name for the language of each kind of plan file.
#[derive(Clone, Copy, PartialEq)]
enum Language {
    Markdown,
    Json,
    Yaml,
}

fn language_of(glob: &str) -> Language {
    match glob.rsplit('.').next() {
        Some("md") => Language::Markdown,
        Some("json") => Language::Json,
        Some("yaml" | "yml") => Language::Yaml,
        _ => panic!("no editor is set up for the language of {glob}"),
    }
}

/// Every dialect's paths, sorted.
fn globs() -> BTreeSet<&'static str> {
    let mut globs = BTreeSet::from(dialects::plain_file::NAMES);
    for dialect in dialects::all() {
        assert!(!dialect.layout.paths.is_empty(), "no editor would attach to {}", dialect.name);
        for &glob in dialect.layout.paths {
            let is_portable = glob.chars().all(|c| c.is_ascii_alphanumeric() || "*/.-_@".contains(c));
            assert!(is_portable, "{glob} has a character that editors read differently");
            globs.insert(glob);
        }
    }
    globs
}

/// Hooks and VS Code hand over all Markdown, since a planls.toml can make a plan of any file.
fn globs_beyond_markdown() -> impl Iterator<Item = &'static str> {
    globs().into_iter().filter(|glob| language_of(glob) != Language::Markdown)
}

/// `a.md` becomes `[Aa].[Mm][Dd]`.
fn in_any_case(glob: &str) -> String {
    let mut result = String::new();
    for character in glob.chars() {
        if character.is_ascii_alphabetic() {
            result += &format!("[{}{}]", character.to_ascii_uppercase(), character.to_ascii_lowercase());
        } else {
            result.push(character);
        }
    }
    result
}

fn as_regex(glob: &str) -> String {
    let parts: Vec<String> =
        glob.split("**/").map(|part| part.replace('.', r"\.").replace('*', "[^/]*")).collect();
    parts.join("(.*/)?")
}

fn in_checkout(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn read(file: &str) -> String {
    fs::read_to_string(in_checkout(file)).unwrap().replace('\r', "")
}

#[track_caller]
fn assert_current(file: &str, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(in_checkout(file), text).unwrap();
    }
    assert!(read(file) == text, "{file} is out of date; run {COMMAND}");
}

/// Replaces what lies between `opener` and the next `closer`.
fn replace_between(text: &mut String, opener: &str, closer: &str, content: &str) {
    let start = text.find(opener).unwrap_or_else(|| panic!("no {opener}")) + opener.len();
    let end = start + text[start..].find(closer).unwrap();
    text.replace_range(start..end, content);
}

#[test]
fn neovims_paths_are_current() {
    let mut text = format!("-- Generated from the dialects by `{COMMAND}`.\nreturn {{\n");
    let mut globs = globs();
    globs.extend(dialects::all().iter().flat_map(|dialect| dialect.layout.possible_paths));
    for glob in globs {
        text += &format!("  '**/{}',\n", glob.to_lowercase());
    }
    text += "}\n";
    assert_current("editors/neovim/lua/planls/paths.lua", &text);
}

#[test]
fn helixs_file_types_are_current() {
    let file = "editors/helix/languages.toml";
    let mut text = read(file);
    for (language, grammar) in
        [(Language::Markdown, "markdown"), (Language::Json, "json"), (Language::Yaml, "yaml")]
    {
        let mut list = String::new();
        for glob in globs().into_iter().filter(|glob| language_of(glob) == language) {
            list += &format!("\n  {{ glob = \"{}\" }}, # {glob}", in_any_case(glob));
        }
        replace_between(&mut text, &format!("grammar = \"{grammar}\"\nfile-types = ["), "\n]", &list);
    }
    assert_current(file, &text);
}

#[test]
fn ordinary_markdown_keeps_its_language() {
    let patterns: Vec<String> = globs().into_iter().map(as_regex).collect();
    let taken = Regex::new(&format!("(?i)(^|/)({})$", patterns.join("|"))).unwrap();
    for path in ["docs/design.md", "REVIEW.md", "docs/adr/1.md", "docs/plans/README.md", "specs/api/auth.md"]
    {
        assert!(!taken.is_match(path), "{path}");
    }
    for path in ["plans/a/design.md", "docs/plans/2026-03-02-a.md", "conductor/tracks/a/plan.md"] {
        assert!(taken.is_match(path), "{path}");
    }
}

#[test]
fn vs_codes_paths_are_current() {
    let mut text = format!("// Generated from the dialects by `{COMMAND}`.\n\n");
    text += "/** The plan files that are not Markdown. */\nexport const DATA_FILES: readonly string[] = [\n";
    for glob in globs_beyond_markdown() {
        text += &format!("  '**/{}', // {glob}\n", in_any_case(glob));
    }
    text += "];\n\n/** The names that suggest a plan, unlike `design.md`. */\n";
    text += "export const PLAN_SIGNS: readonly string[] = [\n";
    for glob in globs() {
        let is_telling = glob.starts_with('.') || glob.contains("task") || glob.contains("plan");
        if is_telling && !dialects::plain_file::NAMES.contains(&glob) {
            text += &format!("  '**/{}', // {glob}\n", in_any_case(glob));
        }
    }
    text += "];\n";
    assert_current("editors/vscode/src/paths.ts", &text);
}

#[test]
fn vs_codes_activation_events_are_current() {
    let mut events =
        Vec::from(["markdown", "json", "jsonc", "yaml"].map(|name| format!("onLanguage:{name}")));
    for glob in globs().into_iter().chain(["planls.toml"]) {
        events.push(format!("workspaceContains:**/{glob}"));
    }
    let file = "editors/vscode/package.json";
    let mut manifest: Value = serde_json::from_str(&read(file)).unwrap();
    manifest["activationEvents"] = events.into();
    assert_current(file, &format!("{manifest:#}\n"));
}

#[test]
fn pre_commits_files_are_current() {
    let others: Vec<String> = globs_beyond_markdown().map(as_regex).collect();
    let files = format!(r"(?i)(\.md|(^|/)({}))$", others.join("|"));
    let pattern = Regex::new(&files).unwrap();
    assert!(pattern.is_match("web/ROADMAP.json") && pattern.is_match(".ac/plans/a/checkpoint.json"));
    assert!(!pattern.is_match("package.json") && !pattern.is_match("old-roadmap.json"));

    let file = ".pre-commit-hooks.yaml";
    let mut text = read(file);
    replace_between(&mut text, "\n  files: ", "\n", &files);
    assert_current(file, &text);
}

#[test]
fn the_copies_are_real_files_and_current() {
    for (original, copy) in [
        ("queries/highlights.scm", "editors/neovim/queries/planls/highlights.scm"),
        ("queries/highlights.scm", "editors/helix/queries/plan/highlights.scm"),
        ("LICENSE", "editors/vscode/LICENSE"),
    ] {
        assert!(!in_checkout(copy).is_symlink(), "{copy} is a link");
        assert_current(copy, &read(original));
    }
}
