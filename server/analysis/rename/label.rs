//! Renaming a requirement's label, and with it the labels of its parts.

use super::{approved_main_edits, changed_range};
use crate::analysis::id_range::range_end;
use crate::analysis::left_behind::LeftBehind;
use crate::analysis::navigate::main_source;
use crate::analysis::references::{self, Mentions};
use crate::model::{Cx, FileEdits, Label, Mention};
use crate::syntax::Document;
use crate::text::Edit;
use crate::text::words::split_digits;

pub fn rename(cx: &Cx, old: Label, name: &str, left: &mut LeftBehind) -> Result<Vec<FileEdits>, String> {
    let new = match cx.behaviour.mentions(cx, &Document::from_file(name)).first() {
        Some(mention) if mention.span.len() == name.len() => mention.label,
        _ => return Err(format!("{name} is not a label such as {}-1", old.kind)),
    };
    let written = references::written_labels(cx);
    if new != old {
        require_free(cx, old, new, name)?;
        require_outside_ranges(cx, &written, [old, new])?;
    }
    let mut files = Vec::new();
    for Mentions { source, found } in written {
        let mut edits = Vec::new();
        for mention in found.iter().filter(|mention| is_or_is_part_of(mention.label, old)) {
            let text = &source.doc.as_str()[mention.span];
            let mut replacement =
                if references::is_bare(&source, mention.span) { without_kind(name) } else { name }.to_owned();
            if mention.label != old {
                if new.part != 0 {
                    return Err(format!(
                        "{text} is renamed with this label, so the new name must end in a number"
                    ));
                }
                let (_, part) = split_digits(without_kind(text));
                replacement += part;
            }
            edits.push(Edit::replace(mention.span, replacement));
        }
        let mut mentions = Vec::new();
        for mention in cx.behaviour.mentions(cx, &source.doc) {
            if new != old && is_or_is_part_of(mention.label, old) {
                mentions.push(mention.span);
            }
        }
        let file = FileEdits { source, edits };
        left.add_labels(cx, &file, &mentions, name);
        files.push(file);
    }
    approved_main_edits(cx, &files)?;
    Ok(files)
}

fn is_or_is_part_of(label: Label, whole: Label) -> bool {
    label == whole || label.whole() == whole
}

fn without_kind(label: &str) -> &str {
    label.trim_start_matches(|c: char| !c.is_ascii_digit())
}

fn require_free(cx: &Cx, old: Label, new: Label, name: &str) -> Result<(), String> {
    if (old.kind == Label::STORY) != (new.kind == Label::STORY) {
        return Err("A story and a requirement can't take each other's labels".into());
    }
    let Some(requirements) = cx.behaviour.requirements(cx) else { return Ok(()) };
    let mut others =
        requirements.declared.iter().map(|found| found.mention.label).filter(|&label| label != old);
    if others.any(|label| is_or_is_part_of(label, new)) {
        return Err(format!("Another requirement has the label {name}"));
    }
    Ok(())
}

/// No range, whether a task cites it or it stands in prose, may cover one of `labels`.
fn require_outside_ranges(cx: &Cx, written: &[Mentions<Mention>], labels: [Label; 2]) -> Result<(), String> {
    let covers_one = |first: Label, last: Label| {
        let covers = |&label: &Label| (first..=last).contains(&label) || is_or_is_part_of(first, label);
        first < last && labels.iter().any(covers)
    };
    for cited in &cx.plan.citations {
        if covers_one(cited.first.label, cited.last.label) {
            return Err(changed_range(cx, &main_source(cx), cited.first.span));
        }
    }
    for Mentions { source, found } in written {
        for &first in found {
            if let Some(last) = last_of_range(source.doc.as_str(), first)
                && covers_one(first.label, last)
            {
                return Err(changed_range(cx, source, first.span));
            }
        }
    }
    Ok(())
}

fn last_of_range(text: &str, first: Mention) -> Option<Label> {
    let last = &text[range_end(text, first.span)?];
    let kind = first.label.kind;
    let number = last.strip_prefix(kind).unwrap_or(last).trim_start_matches('-');
    Label::read(kind, number).map(|(label, _)| label)
}
