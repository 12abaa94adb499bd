use super::MARKERS;
use super::item::{self, Blocked, Claim, Item};
use super::ralph_loop::Loop;
use super::section::{Purpose, Section};
use crate::dialects::shared::boxes;
use crate::model::{Plan, Role, State, Task};
use crate::syntax::{self, Document, Kind, Mark, inline};
use crate::text::words::{folded, is_any_word, is_word};
use crate::text::{Span, SpanOf};

pub struct Tracker {
    pub schema: bool,
    /// One for each group.
    pub sections: Vec<Section>,
    /// One for each task.
    pub items: Vec<Item>,
    pub ralph_loop: Loop,
    pub loop_tally: std::sync::OnceLock<super::ralph_loop::Tally>,
}

pub fn is_schema(doc: &Document) -> bool {
    has_schema_heading(doc) || (0..doc.nodes().len()).any(|index| has_both_reasons(doc, index))
}

pub fn has_schema_heading(doc: &Document) -> bool {
    doc.headings().any(|(level, node)| {
        level == 2 && is_any_word(&doc.as_str()[node.body()], &["progress", "plan drafts"])
    })
}

pub fn has_both_reasons(doc: &Document, index: usize) -> bool {
    let text = doc.as_str();
    let has = |name| {
        let mut fields = doc.outline().children(index).filter_map(|node| node.field_name());
        fields.any(|field| is_word(&text[field], name) && text[..field.start].ends_with(['*', '_']))
    };
    doc.nodes()[index].descendant_count() > 1 && has("why") && has("how to apply")
}

pub fn read(doc: &Document, schema: bool, ralph_loop: Loop) -> (Plan, Tracker) {
    let text = doc.as_str();
    let mut plan = Plan::of(doc);
    let (mut sections, mut items, mut above) = (Vec::new(), Vec::new(), Vec::<Section>::new());
    for (index, node) in doc.nodes().iter().enumerate() {
        if let (Kind::Heading(level), 0) = (node.kind, node.depth) {
            while above.pop_if(|section| section.level >= level).is_some() {}
            let parent = above.last().copied().filter(|section| section.level > 1).unwrap_or_default();
            above.push(Section::new(level, &text[node.body()], parent, schema, &ralph_loop.optional));
            sections.extend(above.last().copied());
            plan.open_group(node.body(), node.span().start, text);
        }
        let section = above.last().copied().unwrap_or_default();
        let Some((mut task, item)) =
            node.is_item().then(|| read_item(doc, index, section.purpose, schema)).flatten()
        else {
            continue;
        };
        task.parent = plan.enclosing(task.span.start);
        task.priority = item.blocked.map(|tag| tag.priority()).or(section.rank);
        if task.role == Role::Required
            && (section.purpose == Purpose::Optional || (schema && section.purpose == Purpose::Notes))
        {
            task.role = Role::Optional;
        }
        if task.parent.is_some_and(|parent| {
            plan.tasks[parent].role == Role::Uncounted
                && !items.get(parent).is_some_and(|item: &Item| item.is_entry)
        }) {
            task.role = Role::Uncounted;
        }
        plan.push(task);
        items.push(item);
    }
    let notes = plan.groups.iter().zip(&sections).filter(|(_, section)| section.purpose == Purpose::Notes);
    plan.protected = notes.map(|(group, _)| group.span).collect();
    (plan.finish(text), Tracker { schema, sections, items, ralph_loop, loop_tally: Default::default() })
}

fn read_item(doc: &Document, index: usize, purpose: Purpose, schema: bool) -> Option<(Task, Item)> {
    let (text, node) = (doc.as_str(), &doc.nodes()[index]);
    let (mut task, mut item) = (Task::at(index, node, State::Unknown), Item::default());
    let tag = text[node.marker()].trim_matches(['[', ']']);
    match node.mark {
        Mark::Box(_) => task = boxes::task(doc, index, MARKERS)?,
        Mark::Tag if Blocked::read(text, node.marker()).is_some() => {
            item.blocked = Blocked::read(text, node.marker())
        }
        Mark::Tag if tag == "REPEAT" => {
            (task.state, task.role, item.is_repeat) = (State::Open, Role::Uncounted, true)
        }
        Mark::Tag if tag == "DONE" && purpose == Purpose::IssueDrafts => task.state = State::Done,
        _ if schema && purpose == Purpose::Completed && node.depth == 0 => {
            return entry(text, task, node.body());
        }
        Mark::Tag if boxes::is_state_word(tag) || tag.eq_ignore_ascii_case("repeat") => {}
        Mark::Tag if Claim::read(text, node.marker()).is_some() => {}
        _ => return None,
    }
    if node.mark == Mark::Tag && boxes::is_legend(doc, index) {
        return None;
    }
    let mut rest = &text[node.text()];
    while let Some((Mark::Tag, tag)) = syntax::marker(rest).or_else(|| claim_before_bracket(rest)) {
        let span = text.span_of(tag);
        match (Claim::read(text, span), Blocked::read(text, span)) {
            (Some(claim), _) => item.claims.push(claim),
            (_, Some(tag)) if task.state == State::Open && item.blocked.is_none() && !item.is_repeat => {
                item.blocked = Some(tag)
            }
            _ => break,
        }
        rest = rest[tag.len()..].trim_start();
    }
    // A claim further on still holds; overwriting it would be worse than its place.
    if memchr::memchr(b'[', rest.as_bytes()).is_some() {
        let later = inline::bare_matches(rest, "[CLAIMED:")
            .filter_map(|at| Claim::read(text, text.span_of(syntax::marker(&rest[at..])?.1)));
        item.claims.extend(later.filter(|claim| claim.held.is_some()));
    }
    if item.blocked.is_some() {
        task.state = State::Blocked;
    }
    task.title = text.span_of(&rest[..rest.len() - item::own_note(rest).map_or(0, str::len)]);
    Some((task, item))
}

/// A claim glued to a title that starts with `(` would read as a link.
fn claim_before_bracket(rest: &str) -> Option<(Mark, &str)> {
    let inside = rest.strip_prefix("[CLAIMED:")?;
    let title =
        inside.trim_start_matches(|c: char| !c.is_whitespace() && !"[]".contains(c)).strip_prefix(']')?;
    Some((Mark::Tag, &rest[..rest.len() - title.len()]))
}

fn entry(text: &str, mut task: Task, body: Span) -> Option<(Task, Item)> {
    if matches!(folded(&text[body]).as_str(), "none" | "") {
        return None;
    }
    let dated = item::date_time(&text[body]).filter(|(_, has_time, _)| *has_time);
    let dated = dated.and_then(|(at, _, rest)| Some((at, rest.trim_start().strip_prefix('—')?.trim_start())));
    (task.state, task.marker) = (State::Done, Span::at(body.start));
    task.title = dated.map_or(body, |(_, title)| text.span_of(title));
    task.role = if dated.is_some() { Role::Required } else { Role::Uncounted };
    Some((task, Item { is_entry: true, dated: dated.map(|(at, _)| at), ..Item::default() }))
}
