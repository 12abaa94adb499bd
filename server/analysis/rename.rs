//! Renaming a written id or a label, everywhere in its plan.

use super::navigate::{self, Occurrence, Symbol};
use super::operation;
use crate::model::{ActionId, Cx, Label, Source, TaskIndex};
use crate::syntax::Document;
use crate::text::words::quoted;
use crate::text::{Edit, Span, apply};

pub struct RenamedFile {
    pub source: Source,
    pub edits: Vec<Edit>,
}

/// What can be renamed at `offset`.
pub fn target(cx: &Cx, offset: usize) -> Result<(Span, Symbol), String> {
    let Some((span, symbol)) = navigate::symbol_at(cx, offset) else {
        return Err("Only a written task id or a requirement label can be renamed".into());
    };
    match symbol {
        Symbol::Task(task) if cx.task(task).id_span.is_none() => Err(positional_id(cx, task)),
        Symbol::Task(task) if cx.task(task).node.is_none() => {
            Err("This id also names the task's folder, which a rename would cut off".into())
        }
        Symbol::Label(label) if label.kind.is_empty() => {
            Err("A criterion's number is its position, and can't be renamed".into())
        }
        _ => Ok((span, symbol)),
    }
}

pub fn rename(cx: &Cx, offset: usize, name: &str) -> Result<Vec<RenamedFile>, String> {
    let (_, symbol) = target(cx, offset)?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c)) {
        return Err(format!("{} is not a valid name", quoted(name)));
    }
    match symbol {
        Symbol::Task(task) => rename_task(cx, task, name),
        Symbol::Label(label) => rename_label(cx, label, name),
    }
}

fn positional_id(cx: &Cx, task: TaskIndex) -> String {
    let actions = cx.behaviour.actions(cx, cx.task(task).title.start);
    match actions.iter().find(|action| action.id == ActionId::WriteIds) {
        Some(remedy) => format!("This task's id is its position; first apply {}", quoted(&remedy.title)),
        None => "This task's id is its position; first write it into the task's title".into(),
    }
}

fn rename_task(cx: &Cx, task: TaskIndex, name: &str) -> Result<Vec<RenamedFile>, String> {
    if cx.plan.graph.find(name).is_some_and(|other| other != task) {
        return Err(format!("Another task has the id {name}"));
    }
    if cx.plan.graph.duplicates.iter().any(|&other| cx.task(other).id == cx.task(task).id) {
        return Err("Two tasks have this id; give one a free id first".into());
    }
    let mut files = Vec::new();
    for found in navigate::occurrences(cx, Symbol::Task(task), false) {
        add_edit(&mut files, found, name);
    }
    let edits = approved_main_edits(cx, &files)?;
    require_same_meaning(cx, task, name, apply(cx.text, edits))?;
    Ok(files)
}

/// Reads the renamed plan back: the id must be one, and every range must hold the same tasks.
fn require_same_meaning(cx: &Cx, task: TaskIndex, name: &str, renamed: String) -> Result<(), String> {
    let before = cx.plan;
    let after = cx.place.dialect.reader.read(&Document::from_file(renamed), cx.place, cx.facts.files).plan;
    if after.graph.find(name) != Some(task) || after.dependencies.len() != before.dependencies.len() {
        return Err(format!("{name} is not a task id in {} plans", cx.place.dialect.name));
    }
    for (old, new) in before.dependencies.iter().zip(&after.dependencies) {
        if before.graph.includes(old, task) != after.graph.includes(new, task)
            || before.graph.width(old) != after.graph.width(new)
        {
            return Err(changed_range(cx.line(old.span.start)));
        }
    }
    Ok(())
}

fn rename_label(cx: &Cx, old: Label, name: &str) -> Result<Vec<RenamedFile>, String> {
    let mentions = cx.behaviour.mentions(cx, &Document::from_file(name));
    let new = match mentions.first() {
        Some(mention) if mention.span.len() == name.len() => mention.label,
        _ => return Err(format!("{name} is not a label such as {}-1", old.kind)),
    };
    if new != old {
        require_free_label(cx, old, new, name)?;
    }
    let number = name.trim_start_matches(|c: char| !c.is_ascii_digit());
    let mut files = Vec::new();
    for found in navigate::occurrences(cx, Symbol::Label(old), false) {
        // A heading that spells out the kind, and the end of a range, may hold only the number.
        let is_bare = found.source.doc.as_str()[found.span].starts_with(|c: char| c.is_ascii_digit());
        add_edit(&mut files, found, if is_bare { number } else { name });
    }
    approved_main_edits(cx, &files)?;
    Ok(files)
}

fn require_free_label(cx: &Cx, old: Label, new: Label, name: &str) -> Result<(), String> {
    let is_story = |label: Label| Some(label.kind) == cx.behaviour.story_kind();
    if is_story(old) != is_story(new) {
        return Err("A story and a requirement can't take each other's labels".into());
    }
    if cx.behaviour.requirements(cx).is_some_and(|found| !found.between(new, new).is_empty()) {
        return Err(format!("Another requirement has the label {name}"));
    }
    for cited in &cx.plan.citations {
        let is_range = cited.first != cited.last;
        if is_range && (cited.covers(old) || cited.covers(new)) {
            return Err(changed_range(cx.line(cited.first.span.start)));
        }
    }
    Ok(())
}

fn changed_range(line: usize) -> String {
    format!("That would change what the range on line {line} covers; write the range out first")
}

fn add_edit(files: &mut Vec<RenamedFile>, found: Occurrence, text: &str) {
    let edit = Edit::replace(found.span, text);
    match files.iter_mut().find(|file| file.source.path == found.source.path) {
        Some(file) => file.edits.push(edit),
        None => files.push(RenamedFile { source: found.source, edits: vec![edit] }),
    }
}

fn approved_main_edits(cx: &Cx, files: &[RenamedFile]) -> Result<Vec<Edit>, String> {
    let main = files.iter().find(|file| file.source.path == cx.place.main);
    let edits = main.map(|file| file.edits.clone()).unwrap_or_default();
    Ok(operation::approve(cx, None, edits)?.edits)
}
