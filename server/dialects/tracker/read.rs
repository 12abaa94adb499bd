//! Reading a tracker's sections and items.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::MARKERS;
use super::item::{self, Blocked, Claim, Item, RankTag};
use super::ralph_loop::{Loop, Tally};
use super::section::{Purpose, Section};
use crate::dialects::shared::boxes;
use crate::dialects::shared::legend::is_legend;
use crate::model::{GroupIndex, Plan, Role, State, Task, TaskIndex};
use crate::syntax::{self, Document, Kind, Mark, NodeIndex, inline};
use crate::text::words::{folded, pattern};
use crate::text::{Span, SpanOf};

pub struct Tracker {
    pub schema: bool,
    pub sections: TiVec<GroupIndex, Section>,
    pub items: TiVec<TaskIndex, Item>,
    pub ralph_loop: Loop,
    pub loop_tally: OnceLock<Tally>,
}

pub fn read(doc: &Document, schema: bool, ralph_loop: Loop) -> (Plan, Tracker) {
    let text = doc.as_str();
    let mut plan = Plan::of(doc);
    let mut tracker = Tracker {
        schema,
        sections: TiVec::new(),
        items: TiVec::new(),
        ralph_loop,
        loop_tally: OnceLock::new(),
    };
    let mut open_sections = Vec::new();
    let mut section = Section::default();
    for (index, node) in doc.nodes().iter_enumerated() {
        match node.kind {
            Kind::Heading(level) if node.depth == 0 => {
                let above = close_sections(&mut open_sections, level);
                let optional = &tracker.ralph_loop.optional;
                section = Section::new(level, &text[node.body()], above, schema, optional);
                open_sections.push(section);
                tracker.sections.push(section);
                plan.open_group(node.body(), node.span().start, text);
            }
            Kind::Item => {
                let Some((mut task, item)) = read_item(doc, index, section.purpose, schema) else { continue };
                task.parent = plan.enclosing(task.span.start);
                task.priority = item.tagged_priority().or(section.rank);
                task.role = role(&plan, &tracker, &task, section.purpose);
                plan.push(task);
                tracker.items.push(item);
            }
            _ => {}
        }
    }
    for (group, section) in plan.groups.iter().zip(&tracker.sections) {
        if section.purpose == Purpose::Notes {
            plan.protected.push(group.span);
        }
    }
    take_ticket_ids(text, &mut plan);
    (plan.finish(doc), tracker)
}

/// `[OPS-4]` in front of a title is its id. A tag that several items have is a label, and stays in their titles.
fn take_ticket_ids(text: &str, plan: &mut Plan) {
    let tag = pattern!(r"^\[(?<id>[A-Z][A-Z][A-Z0-9]*-[0-9]+)\] +(?<title>[^ ].*)");
    let mut by_id: FxHashMap<&str, Vec<_>> = FxHashMap::default();
    for (index, task) in plan.tasks.iter_enumerated() {
        if text[task.title].starts_with('[')
            && let Some(found) = tag.captures(&text[task.title])
            && let (Some(id), Some(title)) = (found.name("id"), found.name("title"))
        {
            by_id.entry(id.as_str()).or_default().push((index, id.as_str(), title.as_str()));
        }
    }
    for bearers in by_id.values() {
        let [(index, id, title)] = bearers[..] else { continue };
        let task = &mut plan.tasks[index];
        task.id = id.into();
        task.id_span = Some(text.span_of(id));
        task.title = text.span_of(title);
    }
}

/// Ends the sections that a heading of `level` ends, and returns the one that it inherits from.
fn close_sections(open_sections: &mut Vec<Section>, level: u8) -> Section {
    open_sections.retain(|section| section.level < level);
    match open_sections.last() {
        Some(&above) if !above.is_title() => above,
        _ => Section::default(),
    }
}

fn role(plan: &Plan, tracker: &Tracker, task: &Task, purpose: Purpose) -> Role {
    if let Some(parent) = task.parent
        && plan.tasks[parent].role == Role::Uncounted
        && !tracker.items[parent].is_entry
    {
        return Role::Uncounted;
    }
    let is_optional = purpose == Purpose::Optional || (tracker.schema && purpose == Purpose::Notes);
    if is_optional && task.role == Role::Required { Role::Optional } else { task.role }
}

/// `None` for a bullet that is only text.
fn read_item(doc: &Document, index: NodeIndex, purpose: Purpose, schema: bool) -> Option<(Task, Item)> {
    let text = doc.as_str();
    let node = &doc.nodes()[index];
    let mut task = Task::at(index, node, State::Unknown);
    let mut item = Item::default();
    if node.mark == Mark::Tag {
        item.blocked = Blocked::read(text, node.marker());
    }
    let word = text[node.marker()].trim_matches(['[', ']']);
    match node.mark {
        Mark::Box(_) => task = boxes::task(doc, index, MARKERS)?,
        Mark::Tag if item.blocked.is_some() => {}
        Mark::Tag if word == "REPEAT" => {
            task.state = State::Open;
            task.role = Role::Uncounted;
            item.is_repeat = true;
        }
        Mark::Tag if word == "DONE" && purpose == Purpose::IssueDrafts => task.state = State::Done,
        _ if schema && purpose == Purpose::Completed && node.depth == 0 => {
            return read_entry(text, task, node.body());
        }
        // These tags stand in place of a box, and leave the state unknown.
        Mark::Tag if boxes::is_state_word(word) || word.eq_ignore_ascii_case("repeat") => {}
        Mark::Tag if Claim::read(text, node.marker()).is_some() => {}
        _ => return None,
    }
    if node.mark == Mark::Tag && is_legend(doc, index) {
        return None;
    }

    let rest = read_leading_tags(text, &text[node.text()], task.state, schema, &mut item);
    read_later_claims(text, rest, &mut item);
    if item.blocked.is_some() {
        task.state = State::Blocked;
    }
    task.title = text.span_of(item::without_own_note(rest));
    Some((task, item))
}

/// Reads the claims, the rank and the blocked tag behind the marker, and returns the rest of `line`.
fn read_leading_tags<'a>(text: &str, line: &'a str, state: State, schema: bool, item: &mut Item) -> &'a str {
    let mut rest = line;
    while let Some(tag) = leading_tag(rest) {
        let span = text.span_of(tag);
        let can_be_blocked = state == State::Open && item.blocked.is_none() && !item.is_repeat;
        if let Some(claim) = Claim::read(text, span) {
            item.claims.push(claim);
        } else if can_be_blocked && let Some(blocked) = Blocked::read(text, span) {
            item.blocked = Some(blocked);
        } else if !schema
            && item.rank.is_none()
            && let Some(rank) = RankTag::read(text, span)
        {
            item.rank = Some(rank);
        } else {
            break;
        }
        rest = rest[tag.len()..].trim_start();
    }
    rest
}

fn leading_tag(line: &str) -> Option<&str> {
    match syntax::marker(line) {
        Some((Mark::Tag, tag)) => Some(tag),
        Some(_) => None,
        None => glued_claim(line),
    }
}

/// A claim that is glued to a title that starts with `(`, and so reads as a link.
fn glued_claim(line: &str) -> Option<&str> {
    let inside = line.strip_prefix("[CLAIMED:")?;
    let closed = inside.trim_start_matches(|c: char| !c.is_whitespace() && !"[]".contains(c));
    let title = closed.strip_prefix(']')?;
    Some(&line[..line.len() - title.len()])
}

/// A claim further on in the title is misplaced, but still holds, so that no other claim overwrites it.
fn read_later_claims(text: &str, title: &str, item: &mut Item) {
    // Most titles hold no bracket, and this search is much the quicker.
    if memchr::memchr(b'[', title.as_bytes()).is_none() {
        return;
    }
    for at in inline::bare_matches(title, "[CLAIMED:") {
        if let Some((_, tag)) = syntax::marker(&title[at..])
            && let Some(claim) = Claim::read(text, text.span_of(tag))
            && claim.held.is_some()
        {
            item.claims.push(claim);
        }
    }
}

/// Reads `2026-03-01 17:30 — Title`, or `Title (2026-03-01)` as the skill's clean-up writes it. An entry without
/// a date is not counted.
fn read_entry(text: &str, mut task: Task, body: Span) -> Option<(Task, Item)> {
    if matches!(folded(&text[body]).as_str(), "none" | "") {
        return None;
    }
    let mut item = Item { is_entry: true, ..Item::default() };
    task.state = State::Done;
    task.marker = Span::at(body.start);
    if let Some(date) = item::leading_date(&text[body])
        && date.has_time
        && let Some(title) = date.rest.trim_start().strip_prefix('—')
    {
        task.title = text.span_of(item::without_own_note(title.trim_start()));
        item.dated = Some(date.at);
    } else if item::leading_date(&text[body]).is_none()
        && let Some(at) = item::completed_at(&text[body]).or_else(|| item::date_in_brackets(&text[body]))
    {
        task.title = text.span_of(item::without_own_note(&text[body]));
        item.dated = Some(at);
    } else {
        task.title = body;
        task.role = Role::Uncounted;
    }
    Some((task, item))
}
