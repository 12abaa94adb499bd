//! Renaming a written id or a label, everywhere in its plan.

use super::navigate::{self, Symbol};
use crate::model::{Cx, Label, Source};
use crate::text::words::quoted;
use crate::text::{Edit, Span, apply};

/// What can be renamed at `offset`.
pub fn target(cx: &Cx, offset: usize) -> Result<(Span, Symbol), String> {
    let positional = "This task's id is its position; first apply “Write ids into all titles”";
    match navigate::symbol_at(cx, offset) {
        Some((_, Symbol::Task(task))) if cx.task(task).id_span.is_none() => Err(positional.into()),
        Some((_, Symbol::Task(task))) if cx.task(task).node.is_none() => {
            Err("This id also names the task's folder, which a rename would cut off".into())
        }
        Some((_, Symbol::Label(Label { kind: "", .. }))) => {
            Err("A criterion's number is its position, and can't be renamed".into())
        }
        Some(found) => Ok(found),
        None => Err("Only a written task id or a requirement label can be renamed".into()),
    }
}

pub struct RenamedFile {
    pub source: Source,
    pub edits: Vec<Edit>,
}

pub fn rename(cx: &Cx, offset: usize, name: &str) -> Result<Vec<RenamedFile>, String> {
    let ((_, symbol), name) = (target(cx, offset)?, name.trim());
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c)) {
        return Err(format!("{} is not a valid name", quoted(name)));
    }
    let new_label = match symbol {
        Symbol::Task(task) if cx.plan.graph.find(name).is_some_and(|other| other != task) => {
            return Err(format!("Another task has the id {name}"));
        }
        Symbol::Task(task)
            if cx.plan.graph.duplicates.iter().any(|&other| cx.task(other).id == cx.task(task).id) =>
        {
            return Err("Two tasks have this id; give one a free id first".into());
        }
        Symbol::Task(_) => None,
        Symbol::Label(old) => Some(new_label(cx, old, name)?),
    };
    let mut files: Vec<(Source, Vec<Edit>)> = Vec::new();
    for found in navigate::occurrences(cx, symbol, false) {
        // A story's heading and the end of `FR-1–3` hold only the number.
        let is_bare = new_label.is_some()
            && found.source.doc.as_str()[found.span].starts_with(|c: char| c.is_ascii_digit());
        let edit = Edit::replace(
            found.span,
            if is_bare { name.trim_start_matches(|c: char| !c.is_ascii_digit()) } else { name },
        );
        match files.last_mut().filter(|(source, _)| source.path == found.source.path) {
            Some((_, edits)) => edits.push(edit),
            None => files.push((found.source, vec![edit])),
        }
    }
    let edits = files.iter().find(|(source, _)| source.path == cx.place.main).map(|(_, edits)| edits.clone());
    super::operation::approve(cx, None, edits.clone().unwrap_or_default())?;
    if let Symbol::Task(task) = symbol {
        keeps_meaning(cx, task, name, apply(cx.text, edits.unwrap_or_default()))?;
    }
    Ok(files.into_iter().map(|(source, edits)| RenamedFile { source, edits }).collect())
}

fn new_label(cx: &Cx, old: Label, name: &str) -> Result<Label, String> {
    let mentions = cx.behaviour.mentions(cx, &crate::syntax::Document::from_file(name));
    let Some(new) =
        mentions.first().filter(|mention| mention.span.len() == name.len()).map(|mention| mention.label)
    else {
        return Err(format!("{name} is not a label such as {}-1", old.kind));
    };
    let is_taken = cx.behaviour.requirements(cx).is_some_and(|found| !found.between(new, new).is_empty());
    let mut ranges = cx.plan.citations.iter().filter(|cited| cited.first != cited.last);
    match ranges
        .find(|cited| [old, new].iter().any(|label| (cited.first.label..=cited.last.label).contains(label)))
    {
        _ if new == old => Ok(new),
        _ if new.kind != old.kind && (old.kind == "US" || new.kind == "US") => {
            Err("A story and a requirement can't take each other's labels".into())
        }
        _ if is_taken => Err(format!("Another requirement has the label {name}")),
        Some(range) => Err(format!(
            "That would change what the range on line {} covers; write the range out first",
            cx.line(range.first.span.start)
        )),
        None => Ok(new),
    }
}

/// Reads the renamed plan back: the id must be one, and every range must hold the same tasks.
fn keeps_meaning(cx: &Cx, task: usize, name: &str, text: String) -> Result<(), String> {
    let plan = cx
        .place
        .dialect
        .reader
        .read(&crate::syntax::Document::from_file(text), cx.place, cx.facts.files)
        .plan;
    if plan.graph.find(name) != Some(task) || plan.dependencies.len() != cx.plan.dependencies.len() {
        return Err(format!("{name} is not a task id in {} plans", cx.place.dialect.name));
    }
    let differs = |(old, new): &(&_, &_)| {
        cx.plan.graph.includes(old, task) != plan.graph.includes(new, task)
            || cx.plan.graph.width(old) != plan.graph.width(new)
    };
    match cx.plan.dependencies.iter().zip(&plan.dependencies).find(differs) {
        Some((range, _)) => Err(format!(
            "That would change what the range on line {} covers; write the range out first",
            cx.line(range.span.start)
        )),
        None => Ok(()),
    }
}
