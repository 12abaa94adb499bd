//! The architecture's invariants, checked on the source.

use std::path::Path;

use regex::Regex;

use crate::dialects;

const LAYERS: [&str; 19] = [
    "text",
    "syntax",
    "identity",
    "model",
    "rules",
    "dialects",
    "compare",
    "merge",
    "analysis",
    "disk",
    "git",
    "github",
    "workspace",
    "claims",
    "checks",
    "commands",
    "lsp",
    "mcp",
    "cli",
];
const PURE_LAYERS: [&str; 9] =
    ["text", "syntax", "identity", "model", "rules", "dialects", "compare", "merge", "analysis"];

/// Matches the modules and the methods of a path that reach the system.
const IO: &str = concat!(
    r"\b(fs|io|env|process|net|tokio|dunce|same_file)::|\bFile::|print(ln)?!",
    r"|\.(exists|try_exists|is_dir|is_file|is_symlink|metadata|symlink_metadata|canonicalize|read_dir|read_link)\(\)",
);

pub struct SourceFile {
    pub path: String,
    pub text: String,
}

/// Every file below a folder of the repository.
pub fn sources(folder: &str) -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    for entry in ignore::Walk::new(root.join(folder)) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let text = std::fs::read_to_string(&path).unwrap();
            files.push(SourceFile { path: path.strip_prefix(root).unwrap().display().to_string(), text });
        }
    }
    assert!(!files.is_empty(), "no source in {folder}");
    files
}

/// Fails with each line of code in a folder of `server/` that matches. Tests and comments may say anything.
#[track_caller]
fn forbid(folder: &str, pattern: &str) {
    let pattern = Regex::new(pattern).unwrap();
    let mut offences = Vec::new();
    for file in sources(&format!("server/{folder}")) {
        if file.path.ends_with("tests.rs") {
            continue;
        }
        for line in file.text.lines().take_while(|line| *line != "mod tests {") {
            if !line.trim_start().starts_with("//") && pattern.is_match(line) {
                offences.push(format!("{}: {}", file.path, line.trim()));
            }
        }
    }
    assert!(offences.is_empty(), "{}", offences.join("\n"));
}

/// Matches a path into a dialect's folder, and a dialect's name as a string.
fn any_dialect() -> String {
    let mut folders = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/server/dialects")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("shared") {
            folders.push(path.file_name().unwrap().to_str().unwrap().to_owned());
        }
    }
    let folders = folders.join("|");
    let names: Vec<&str> = dialects::all().iter().map(|dialect| dialect.name).collect();
    format!(r#"dialects::(\{{.*)?\b({folders})\b|"({})""#, names.join("|"))
}

#[test]
fn imports_point_only_to_lower_layers() {
    for (position, layer) in LAYERS.iter().enumerate() {
        for higher in &LAYERS[position + 1..] {
            forbid(layer, &format!(r"crate::(\{{(.*[ ,])?)?{higher}\b"));
        }
        // It would hide which layer is meant.
        forbid(layer, "super::super");
    }
}

#[test]
fn every_folder_is_a_layer() {
    for file in sources("server") {
        let mut parts = Path::new(&file.path).iter().skip(1);
        let (folder, is_nested) = (parts.next().unwrap().to_str().unwrap(), parts.next().is_some());
        assert!(!is_nested || folder == "tests" || LAYERS.contains(&folder), "add {folder} to LAYERS");
    }
}

#[test]
fn the_layers_up_to_analysis_do_no_io_and_read_no_clock() {
    for layer in PURE_LAYERS {
        forbid(layer, IO);
        forbid(layer, r"::now\(");
    }
}

#[test]
fn commands_do_no_io_of_their_own() {
    forbid("commands", IO);
    forbid("commands", r"\b(read_file|read_text|modified)\b");
}

#[test]
fn git_gh_and_checks_are_each_run_from_one_folder() {
    for layer in LAYERS {
        if !["git", "github", "cli"].contains(&layer) {
            forbid(layer, r"\bprocess::(\{.*)?Command\b");
        }
        // No layer can import `cli`, so the server, the hook's work and the MCP tools have no runner.
        if layer != "cli" {
            forbid(layer, r"\bRunner for\b");
        }
    }
    forbid("cli/hook", r"\bverify::|\bprocess::");
    forbid("cli", r#"new\("(git|gh)"\)"#);
    forbid("github", r#"new\("git"\)"#);
    // An exported runner would let any folder build git's arguments.
    forbid("git/mod.rs", r"pub mod |pub use run::(\*|.*\b(run|answer|output)\b)");
}

#[test]
fn gits_own_files_are_read_only_in_git() {
    for layer in LAYERS.into_iter().filter(|layer| *layer != "git") {
        forbid(layer, r#""(gitdir|commondir|refs/heads|logs/|info/exclude)|join\("(HEAD|config|index)"\)"#);
    }
}

#[test]
fn the_workspace_has_methods_only_in_its_own_folder() {
    for layer in LAYERS.into_iter().filter(|layer| *layer != "workspace") {
        forbid(layer, r"^impl (Workspace|View|Store|Opened)\b");
    }
    // A part of the workspace takes what it needs from its own parent.
    forbid("workspace", "crate::workspace");
}

#[test]
fn each_protocol_stays_in_its_folder_and_clap_in_cli() {
    for layer in LAYERS {
        if layer != "lsp" {
            forbid(layer, "tower_lsp|lsp_types");
        }
        if layer != "mcp" {
            forbid(layer, r"\brmcp\b");
        }
        if layer != "cli" {
            forbid(layer, r"\bclap\b");
        }
    }
}

#[test]
fn shared_code_names_no_dialect() {
    for folder in [
        "text",
        "syntax",
        "identity",
        "model",
        "rules",
        "dialects/shared",
        "compare",
        "merge",
        "analysis",
        "disk",
        "git",
        "claims",
        "lsp",
        "mcp",
    ] {
        forbid(folder, &any_dialect());
    }
}

#[test]
fn the_model_holds_no_tracker_words() {
    forbid("model", r"(?i)tracker|fix.plan|ralph|selfable|CLAIMED:|plan.drafts");
}

#[test]
fn no_value_is_cast_at_run_time() {
    for layer in LAYERS {
        // The payload of a panic has no other type.
        forbid(layer, r"downcast(_ref|_mut)?::<([^&S]|S[^t])");
    }
}

#[test]
fn every_query_compiles_against_the_grammar() {
    for file in sources("queries") {
        let query = tree_sitter::Query::new(&tree_sitter_md::LANGUAGE.into(), &file.text).unwrap();
        assert!(query.pattern_count() > 0, "{}", file.path);
    }
}

#[test]
fn every_pattern_compiles() {
    let literal = Regex::new(r##"pattern!\(\s*r(?:#"(.*)"#|"([^"]*)")"##).unwrap();
    let mut count = 0;
    for file in sources("server") {
        for found in literal.captures_iter(&file.text) {
            let (_, [pattern]) = found.extract();
            assert!(Regex::new(pattern).is_ok(), "{}: {pattern}", file.path);
            count += 1;
        }
    }
    assert!(count > 20);
}
