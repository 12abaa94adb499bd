use std::path::Path;

use super::{DIALECT, stage::ARTIFACTS, title};
use crate::dialects::shared::locate::{ends_in, has_extension, is_named, lower_name};
use crate::model::{Files, Place};
use crate::syntax::{Document, Kind, Mark};
use crate::text::{Span, SpanOf, words::strip_word};

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let (name, folder) = (lower_name(path), path.parent()?);
    let in_folder = |root: &Path| Place::folder(&DIALECT, root, "tasks.md", files);
    if name == "tasks.md" {
        if !is_lifecycle(path, files) {
            return None;
        }
        return Some(Place { main: path.to_owned(), ..in_folder(folder) });
    }
    if name.ends_with("tasks.md") {
        return prd_comment(&*files.read(path)?).map(|_| Place::file(&DIALECT, path));
    }
    let root = match () {
        () if ARTIFACTS.contains(&name.as_str()) => folder,
        () if is_named(folder, "adr") && has_extension(path, "md") => folder.parent()?,
        () if is_under_plans(path) && files.is_folder(path) && files.list(path).is_empty() => {
            return Some(in_folder(path));
        }
        () => return None,
    };
    let is_plan =
        files.find(root, "tasks.md").map_or(is_under_plans(root), |tasks| is_lifecycle(&tasks, files));
    is_plan.then(|| in_folder(root))
}

pub fn is_under_plans(root: &Path) -> bool {
    root.parent().is_some_and(|above| {
        (is_named(above, "plans") && !is_named(root, "archive")) || ends_in(above, &["plans", "archive"])
    })
}

fn is_lifecycle(tasks: &Path, files: &dyn Files) -> bool {
    tasks.parent().is_some_and(|folder| files.find(folder, "prd.md").is_some())
        || files.read(tasks).is_some_and(|doc| prd_comment(&doc).is_some() || is_mostly_tagged(&doc))
}

/// The path in a `<!-- PRD: … -->` above the first heading or task.
pub fn prd_comment(doc: &Document) -> Option<Span> {
    let text = doc.as_str();
    let mut opening =
        doc.nodes().iter().take_while(|node| !matches!(node.kind, Kind::Heading(2..) | Kind::Item));
    opening.find_map(|node| {
        let inside = text[node.body()].strip_prefix("<!--")?.trim_start();
        Some(text.span_of(strip_word(inside, "prd:")?.split("-->").next()?.trim()))
    })
}

fn is_mostly_tagged(doc: &Document) -> bool {
    let tasks = doc
        .nodes()
        .iter()
        .filter(|node| node.is_item() && node.depth == 0 && matches!(node.mark, Mark::Box(_)));
    let balance: isize =
        tasks.map(|node| if title::has_both_tags(doc.as_str(), node) { 1 } else { -1 }).sum();
    balance > 0
}
