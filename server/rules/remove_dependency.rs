//! The remedy that the rules about dependencies share.

use crate::model::{Action, Cx, Dependency, Target};
use crate::text::words::excerpt;
use crate::text::{Edit, Span};

/// Takes one entry out of a list of dependencies.
pub fn removal(cx: &Cx, dependency: &Dependency) -> Option<Action> {
    let (Target::Id(id) | Target::Decoded(id, _)) = dependency.target else { return None };
    let title = format!("Remove the dependency on {}", excerpt(&cx.text[id]));
    Some(Action::new(title, vec![removing_edit(cx, dependency)?]))
}

/// The comma that joins the entry goes with it. An entry amid other words stays.
fn removing_edit(cx: &Cx, dependency: &Dependency) -> Option<Edit> {
    let entry = dependency.span;
    let list = cx.plan.dependencies_of(dependency.task);
    if list.len() == 1 {
        // A list in JSON may be empty, but a field in Markdown needs a value.
        let is_markdown = cx.task(dependency.task).node.is_some();
        return Some(Edit::replace(entry, if is_markdown { "None" } else { "" }));
    }
    let position = list.iter().position(|other| other.span == entry)?;
    if let Some(previous) = list[..position].last()
        && are_joined(cx.text, previous.span, entry)
    {
        return Some(Edit::delete(Span::new(previous.span.end, entry.end)));
    }
    if let Some(next) = list.get(position + 1)
        && are_joined(cx.text, entry, next.span)
    {
        return Some(Edit::delete(Span::new(entry.start, next.span.start)));
    }
    None
}

fn are_joined(text: &str, first: Span, second: Span) -> bool {
    let Some(gap) = text.get(first.end..second.start) else { return false };
    matches!(gap.trim(), "," | "and" | ", and" | ";" | "&")
}
