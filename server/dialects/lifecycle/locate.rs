//! Which files belong to a lifecycle plan.

use std::path::Path;

use super::DIALECT;
use super::tags::Tags;
use crate::dialects::shared::locate::{ends_in, has_extension, is_named, lower_name};
use crate::model::{Files, Place};
use crate::syntax::{Document, Kind, Mark};
use crate::text::words::{pattern, strip_word};
use crate::text::{Span, SpanOf};

const TASKS: &str = "tasks.md";
/// The other files that the skills write.
const ARTIFACTS: [&str; 6] =
    ["prd.md", "design.md", "decisions.md", "review.md", "release-checklist.md", "retro.md"];

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let name = lower_name(path);
    let folder = path.parent()?;
    if name == TASKS {
        if !is_task_list(path, files) {
            return None;
        }
        return Some(Place::new(&DIALECT, folder.to_owned(), path.to_owned()));
    }
    if name.ends_with(TASKS) {
        let doc = files.read(path)?;
        prd_comment(&doc)?;
        return Some(Place::file(&DIALECT, path));
    }
    if ARTIFACTS.contains(&name.as_str()) {
        return plan_in(folder, files);
    }
    if is_named(folder, "adr") && has_extension(path, "md") {
        return plan_in(folder.parent()?, files);
    }
    if is_under_plans(path) && files.is_folder(path) && files.list(path).is_empty() {
        return Some(Place::folder(&DIALECT, path, TASKS, files));
    }
    None
}

/// The plan whose folder is `root`. Its task list decides, or without one where the folder lies.
pub fn plan_in(root: &Path, files: &dyn Files) -> Option<Place> {
    let is_plan = match files.find(root, TASKS) {
        Some(tasks) => is_task_list(&tasks, files),
        None => is_under_plans(root),
    };
    if is_plan { Some(Place::folder(&DIALECT, root, TASKS, files)) } else { None }
}

pub fn is_under_plans(root: &Path) -> bool {
    let Some(above) = root.parent() else { return false };
    (is_named(above, "plans") && !is_named(root, "archive")) || ends_in(above, &["plans", "archive"])
}

fn is_task_list(tasks: &Path, files: &dyn Files) -> bool {
    let Some(folder) = tasks.parent() else { return false };
    let has_prd = files.find(folder, "prd.md").is_some();
    if has_prd && is_under_plans(folder) {
        return true;
    }
    let Some(doc) = files.read(tasks) else { return false };
    // Many projects keep a PRD beside their tasks, so elsewhere the tasks must show the convention too.
    prd_comment(&doc).is_some() || is_mostly_tagged(&doc) || (has_prd && shows_convention(&doc))
}

/// Whether a task has both tags, or a bold field that cites a requirement's label.
fn shows_convention(doc: &Document) -> bool {
    let text = doc.as_str();
    let citation = pattern!(r"^\*\*Requirements?[*:\s]+(?:FR|NFR|US|QG|RISK)-[0-9]");
    doc.nodes().iter().filter(|node| node.is_item()).any(|node| match node.mark {
        Mark::Box(_) => Tags::read(text, node).has_both(),
        _ => node.depth > 0 && citation.is_match(&text[node.body()]),
    })
}

/// The path in a `<!-- PRD: … -->` above the first section or task.
pub fn prd_comment(doc: &Document) -> Option<Span> {
    let text = doc.as_str();
    for node in doc.nodes() {
        if matches!(node.kind, Kind::Heading(2..) | Kind::Item) {
            break;
        }
        if let Some(comment) = text[node.body()].strip_prefix("<!--")
            && let Some(rest) = strip_word(comment.trim_start(), "prd:")
        {
            let path = rest.split("-->").next()?;
            return Some(text.span_of(path.trim()));
        }
    }
    None
}

fn is_mostly_tagged(doc: &Document) -> bool {
    let mut tagged = 0;
    let mut untagged = 0;
    for node in doc.nodes() {
        if !node.is_item() || node.depth > 0 || !matches!(node.mark, Mark::Box(_)) {
            continue;
        }
        if Tags::read(doc.as_str(), node).has_both() {
            tagged += 1;
        } else {
            untagged += 1;
        }
    }
    tagged > untagged
}
