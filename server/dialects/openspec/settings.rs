//! A change's `.openspec.yaml`, and the schema that it or the project names.

use std::path::Path;

use crate::dialects::shared::locate::is_named;
use crate::model::{Cx, Files, Place, PlanLink, Source};
use crate::syntax::{SyntaxError, yaml};
use crate::text::words::pattern;
use crate::text::{BOM, SpanOf};

pub const FILE: &str = ".openspec.yaml";

pub fn skips_specs(cx: &Cx) -> bool {
    let Some(file) = cx.facts.files.source(&cx.place.root, FILE) else { return false };
    let entries = parse(file.doc.as_str()).unwrap_or_default();
    let Some(entry) = entries.iter().find(|entry| entry.key.text == "skip_specs") else { return false };
    entry.values.iter().any(|value| value.text == "true")
}

/// The changes that this one waits for.
pub fn links(change: &Place, files: &dyn Files) -> Vec<PlanLink> {
    let mut links = Vec::new();
    let Some(file) = files.source(&change.root, FILE) else { return links };
    for entry in parse(file.doc.as_str()).unwrap_or_default() {
        if !matches!(entry.key.text.as_str(), "depends_on" | "dependsOn") {
            continue;
        }
        for yaml::Scalar { text: plan, span } in entry.values {
            if !matches!(plan.as_str(), "" | "null" | "~") {
                let companion = Some(file.path.clone());
                links.push(PlanLink { task: None, companion, span, plan, plan_span: span, ids: None });
            }
        }
    }
    links
}

/// The path or glob in `apply.tracks`, where the change follows a schema of the project's own.
///
/// Schemas and configurations hold long prompts, past the limit of the YAML reader, so patterns read them.
pub fn tracked(change: &Path, files: &dyn Files) -> Option<String> {
    let openspec = change.ancestors().find(|folder| is_named(folder, "openspec"))?;
    let schemas = files.find(openspec, "schemas")?;
    let settings = [change.join(FILE), openspec.join("config.yaml"), openspec.join("config.yml")];
    let name = settings.iter().find_map(|path| schema_name(path, files))?;
    let schema = files.source(&files.find(&schemas, &name)?, "schema.yaml")?;
    let text = schema.doc.as_str();
    let apply = pattern!(r"(?mR)^apply:").find(text)?;
    let tracks = pattern!(r#"(?mR)(?:^|[{,])[ \t]*tracks:[ \t]*(?:"([^"]+)"|'([^']+)'|([^\s,}#]+))"#);
    let (_, [path]) = tracks.captures(&text[apply.end()..])?.extract();
    if matches!(path, "null" | "~") { None } else { Some(path.trim_start_matches("./").to_owned()) }
}

fn schema_name(settings: &Path, files: &dyn Files) -> Option<String> {
    let doc = files.read(settings)?;
    let found = pattern!(r#"(?mR)^\u{feff}?schema:[ \t]*["']?([^\s"'#]+)"#).captures(doc.as_str())?;
    Some(found[1].to_owned())
}

pub fn syntax_error(file: &Source) -> Option<SyntaxError> {
    if is_named(&file.path, FILE) { parse(file.doc.as_str()).err() } else { None }
}

fn parse(text: &str) -> Result<Vec<yaml::Entry>, SyntaxError> {
    yaml::parse(text, text.span_of(text.trim_start_matches(BOM)))
}
