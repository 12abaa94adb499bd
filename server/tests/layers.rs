//! The architecture's invariants, checked on the source.

use std::path::Path;

use regex::Regex;

const LAYERS: [&str; 9] =
    ["text", "syntax", "model", "rules", "dialects", "analysis", "workspace", "lsp", "cli"];

/// The lines of a layer's source that match, outside its tests.
fn offences(layer: &str, pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let files = ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("server").join(layer))
        .map(Result::unwrap);
    let sources: Vec<String> = files.filter_map(|entry| std::fs::read_to_string(entry.path()).ok()).collect();
    assert!(!sources.is_empty(), "no source in {layer}");
    let lines = sources.iter().flat_map(|source| source.split("#[cfg(test)]").next().unwrap().lines());
    lines.filter(|line| pattern.is_match(line)).map(|line| format!("{layer}: {line}")).collect()
}

#[test]
fn imports_point_only_to_lower_layers() {
    for (position, layer) in LAYERS.iter().enumerate().take(LAYERS.len() - 1) {
        assert_eq!(
            offences(layer, &format!(r"crate::(\{{|({})\b)|super::super", LAYERS[position + 1..].join("|"))),
            [""; 0]
        );
    }
}

#[test]
fn the_layers_up_to_analysis_do_no_io_and_read_no_clock() {
    for layer in &LAYERS[..6] {
        assert_eq!(
            offences(
                layer,
                r"\b(fs|io|env|process|net|tokio)::|::now\(|print(ln)?!|\.(exists|is_dir|is_file|metadata|canonicalize)\(\)"
            ),
            [""; 0]
        );
    }
}

#[test]
fn only_lsp_names_a_protocol_type() {
    for layer in LAYERS.iter().filter(|layer| **layer != "lsp") {
        assert_eq!(offences(layer, "tower_lsp|lsp_types"), [""; 0]);
    }
}

#[test]
fn every_query_compiles_against_the_grammar() {
    let queries =
        ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("queries")).map(Result::unwrap);
    let sources = queries.filter_map(|entry| std::fs::read_to_string(entry.path()).ok());
    let compiled =
        sources.map(|source| tree_sitter::Query::new(&tree_sitter_md::LANGUAGE.into(), &source).unwrap());
    assert!(compiled.filter(|query| query.pattern_count() > 0).count() >= 2);
}

#[test]
fn every_pattern_compiles() {
    let literal = Regex::new(r##"pattern!\(\s*r(?:#"(.*)"#|"([^"]*)")"##).unwrap();
    let files = ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("server")).map(Result::unwrap);
    let source: String = files.filter_map(|entry| std::fs::read_to_string(entry.path()).ok()).collect();
    let compiled = literal.captures_iter(&source).map(|found| Regex::new(found.extract::<1>().1[0]).unwrap());
    assert!(compiled.count() > 20);
}
