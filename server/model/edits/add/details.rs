//! The lines below a new task's title.

use super::spot::Spot;
use crate::model::edits::{box_below, child_prefix, escape_text, field, indent_below};
use crate::model::{Cx, DependencyForm, FieldContent, FieldForm, NewTask, Sign, SignKind, State};
use crate::syntax::{self, Node};
use crate::text::words::{nearest, one_line, pattern, quoted, strip_word};
use crate::text::{SpanOf, line_at};

/// The ids as the plan writes them, each once.
pub fn dependency_ids<'a>(cx: &Cx<'a>, given: &'a [String]) -> Result<Vec<&'a str>, String> {
    let dialect = cx.place.dialect;
    if !given.is_empty() && dialect.form.dependencies.is_none() {
        let advice = cx.advice("order the task with --after", "add the task below the one that it needs");
        return Err(format!("{} plans have no way to write a dependency; {advice}", dialect.name));
    }
    let mut ids = Vec::new();
    for name in given {
        if name.contains('/') && !pattern!(r"^[\w./-]+$").is_match(name.trim()) {
            return Err(format!(
                "{} is not an id; for a task of another plan, write the plan's name and the id, as in 001-cart/T003",
                quoted(name)
            ));
        }
        // `SLUG/ID` is checked when the new task is read back.
        let id = if name.contains('/') { name.trim() } else { written_id(cx, name.trim())? };
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    Ok(ids)
}

/// The `T002` that `t002` or `Task T002` means.
fn written_id<'a>(cx: &Cx<'a>, name: &str) -> Result<&'a str, String> {
    let wanted = strip_word(name, "task ").unwrap_or(name);
    let known = cx.plan.tasks.iter().map(|task| task.id.as_str()).filter(|id| !id.is_empty());
    let found: Vec<&str> = known.clone().filter(|id| id.eq_ignore_ascii_case(wanted)).collect();
    match found[..] {
        [id] => Ok(id),
        [] => match nearest(wanted, known) {
            Some(likely) => Err(format!("no task has the id {}; did you mean {likely}?", quoted(wanted))),
            None => Err(format!("no task has the id {}", quoted(wanted))),
        },
        _ => Err(format!("several tasks have the id {wanted}; run `planls renumber` first")),
    }
}

pub fn write(
    cx: &Cx,
    spot: &Spot,
    new: &NewTask,
    title: &str,
    dependencies: &[&str],
) -> Result<String, String> {
    let form = &cx.place.dialect.form;
    let details = Details {
        cx,
        spot,
        prefix: detail_prefix(cx, spot),
        title,
        why: given_text(cx, cx.advice("--why", "`Why`"), new.why.as_deref())?,
        how: given_text(cx, cx.advice("--how", "`How`"), new.how.as_deref())?,
        dependencies,
    };
    let mut bullets: Vec<String> = form.fields.iter().filter_map(|field| details.field(field)).collect();
    let has_field = |content| form.fields.iter().any(|field| field.content == content);
    if let Some(why) = &details.why
        && !has_field(FieldContent::Why)
    {
        bullets.push(format!("Why: {why}"));
    }
    if let Some(how) = &details.how
        && !has_field(FieldContent::How)
        && !has_field(FieldContent::Description)
    {
        bullets.push(format!("How: {how}"));
    }
    if let Some(DependencyForm::Bullet { opening, closing }) = form.dependencies
        && !dependencies.is_empty()
    {
        bullets.push(format!("{opening}{}{closing}", dependencies.join(", ")));
    }
    let mut lines = String::new();
    let has_only_own_marker = |task| cx.task(task).has_own_marker() && cx.task(task).criteria == 0;
    if spot.is_heading() && !spot.neighbour.is_some_and(has_only_own_marker) {
        // A heading is done when its boxes are, so it needs one.
        lines.push('\n');
        bullets.push(format!("[ ] {title}"));
    }
    for bullet in bullets {
        lines += &format!("{}{bullet}\n", details.prefix);
    }
    if let Some(status) = status_line(cx, spot) {
        lines += &status;
    }
    Ok(lines)
}

/// A line such as `**Status:** pending`, where the neighbour has one below its heading.
fn status_line(cx: &Cx, spot: &Spot) -> Option<String> {
    let neighbour = cx.task(spot.neighbour?);
    let sign = neighbour.heading.as_ref()?.sign(SignKind::Word)?;
    let line = line_at(cx.text, sign.span.start);
    if line.start < neighbour.title.start {
        return None;
    }
    let lead = cx.text[line.start..sign.span.start].trim_start();
    let closing: String = cx.text[sign.span.end..].chars().take_while(|c| "*`".contains(*c)).collect();
    let gap = if syntax::bullet(lead).is_some() { "" } else { "\n" };
    Some(format!("{gap}{lead}{}{closing}\n", Sign::word_like(&cx.text[sign.span], State::Open)))
}

/// The value of a neighbour's field. A remark in brackets or a block below it is about the neighbour alone.
fn inherited(text: &str, field: &Node) -> String {
    let mut value = text.span_of(field.field_value(text));
    if value.start < field.wrapped_text().end {
        value.end = field.wrapped_text().end;
    }
    pattern!(r" \((?:[^()]|\([^()]*\))*\)").replace_all(&one_line(&text[value]), "").into_owned()
}

fn given_text(cx: &Cx, name: &str, text: Option<&str>) -> Result<Option<String>, String> {
    match text {
        Some(text) if text.trim().is_empty() => Err(format!("the text for {name} is empty")),
        Some(text) => Ok(Some(escape_text(cx, text))),
        None => Ok(None),
    }
}

fn detail_prefix(cx: &Cx, spot: &Spot) -> String {
    if spot.is_heading() {
        return "- ".into();
    }
    if let Some(sibling) = spot.neighbour
        && !spot.is_first_child
        && cx.node(sibling).indent().to(cx.node(sibling).bullet()).len() == spot.prefix.len()
    {
        return child_prefix(cx, cx.node_index(sibling));
    }
    format!("{}- ", indent_below(&spot.prefix))
}

struct Details<'a> {
    cx: &'a Cx<'a>,
    spot: &'a Spot,
    /// The indentation and bullet of each line.
    prefix: String,
    title: &'a str,
    why: Option<String>,
    how: Option<String>,
    dependencies: &'a [&'a str],
}

impl Details<'_> {
    /// `None` for a field that is left out.
    fn field(&self, form: &FieldForm) -> Option<String> {
        let cx = self.cx;
        let neighbours_field = self.spot.neighbour.and_then(|task| field(cx, task, &[form.name]));
        let name = self.name_like(neighbours_field, form.name);
        let value = match form.content {
            FieldContent::Why => self.why.clone()?,
            FieldContent::How => self.how.clone()?,
            FieldContent::Description => self.how.as_deref().unwrap_or(self.title).to_owned(),
            FieldContent::Fixed(value) => value.to_owned(),
            FieldContent::Inherited => inherited(cx.text, neighbours_field?),
            FieldContent::Dependencies if !self.dependencies.is_empty() => {
                format!("Task {}", self.dependencies.join(", Task "))
            }
            FieldContent::Dependencies | FieldContent::Criterion if neighbours_field.is_none() => {
                return None;
            }
            FieldContent::Dependencies => "None".to_owned(),
            FieldContent::Criterion => {
                return Some(format!("{name}\n{}", box_below(&self.prefix, self.title)));
            }
        };
        Some(format!("{name} {value}"))
    }

    /// `**Name**:`, unless the neighbour has it in another way.
    fn name_like(&self, neighbours_field: Option<&Node>, name: &str) -> String {
        if let Some(node) = neighbours_field {
            for spelling in [format!("**{name}:**"), format!("{name}:")] {
                if self.cx.text[node.text()].starts_with(&spelling) {
                    return spelling;
                }
            }
        }
        format!("**{name}**:")
    }
}
