//! A change's `.openspec.yaml`.

use crate::dialects::shared::locate::is_named;
use crate::model::{Cx, Source};
use crate::syntax::{SyntaxError, yaml};
use crate::text::{BOM, SpanOf};

const FILE: &str = ".openspec.yaml";

pub fn skips_specs(cx: &Cx) -> bool {
    let Some(file) = cx.beside(FILE) else { return false };
    let entries = parse(file.doc.as_str()).unwrap_or_default();
    let Some(entry) = entries.iter().find(|entry| entry.key.text == "skip_specs") else { return false };
    entry.values.iter().any(|value| value.text == "true")
}

pub fn syntax_error(file: &Source) -> Option<SyntaxError> {
    if is_named(&file.path, FILE) { parse(file.doc.as_str()).err() } else { None }
}

fn parse(text: &str) -> Result<Vec<yaml::Entry>, SyntaxError> {
    yaml::parse(text, text.span_of(text.trim_start_matches(BOM)))
}
