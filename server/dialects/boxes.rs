//! Reading that every Markdown dialect shares.

use crate::model::{Cx, Declaration, Marker, Mention, Plan, Rank, Report, State, Status, Task};
use crate::syntax::{Document, Kind, Mark, Node};
use crate::text::words::{counted, folded, pattern};
use crate::text::{Span, SpanOf, line_at};

/// Whether the item at `index` explains a marker, such as `- [~] = in progress`.
pub fn is_legend(doc: &Document, index: usize) -> bool {
    let (text, nodes) = (doc.as_str(), doc.nodes());
    let rest = &text[nodes[index].text()];
    if rest.strip_prefix('=').is_some_and(|meaning| meaning.starts_with(char::is_whitespace))
        || (nodes[index].mark == Mark::Box('P') && !rest.starts_with(char::is_uppercase))
    {
        return true;
    }
    if rest.len() > 60 || nodes[index].descendant_count() > 0 {
        return false;
    }
    let intro = nodes[..index].iter().rev().take(10).find(|node| !node.is_item());
    let introduced = intro.is_some_and(|intro| {
        let words = folded(&text[intro.body()][..text[intro.body()].floor_char_boundary(40)]);
        words.split(' ').any(|word| matches!(word, "legend" | "key" | "markers" | "notation"))
            && words.split(' ').count() <= 3
    });
    let names_state = || {
        pattern!(
            r"(?i)^[^a-z]*(not started|to ?do|open|pending|in.progress|wip|started|partial|done|complete|finished|blocked|skipped|dropped|cancel|deferred|queued)"
        )
    };
    introduced && names_state().is_match(rest)
}

/// The task that the item at `index` is, if it has a box.
pub fn task(doc: &Document, index: usize, markers: &[Marker]) -> Option<Task> {
    let node = &doc.nodes()[index];
    let state = Marker::state_of(markers, node.mark).filter(|_| node.is_item() && !is_legend(doc, index))?;
    Some(Task::at(index, node, state))
}

/// Reads a list in which nested boxes are tasks too. `refine` may change a task or drop it.
pub fn read_nested(
    doc: &Document,
    markers: &[Marker],
    mut refine: impl FnMut(&mut Plan, &mut Task) -> bool,
) -> Plan {
    let mut plan = Plan::of(doc);
    for (index, node) in doc.nodes().iter().enumerate() {
        if node.kind == Kind::Heading(2) {
            plan.open_group(node.body(), node.span().start, doc.as_str());
        } else if let Some(mut task) = task(doc, index, markers) {
            task.parent = plan.enclosing(task.span.start);
            if refine(&mut plan, &mut task) {
                plan.push(task);
            }
        }
    }
    plan
}

/// Every label of `kinds` in a file. One that opens its line is defined there.
pub fn declarations(doc: &Document, kinds: &'static [&'static str]) -> Vec<Declaration> {
    let text = doc.as_str();
    let declaration = |mention: Mention| {
        // Bounded, so that a huge line of labels stays linear.
        let window = &text[text.floor_char_boundary(mention.span.start.saturating_sub(24))
            ..text.floor_char_boundary(mention.span.end + 2000)];
        let line = line_at(window, mention.span.start - text.span_of(window).start).text;
        let before = &text[text.span_of(line).start.min(mention.span.start)..mention.span.start];
        let opens_line = before.len() < 20 && !before.replace("[x]", "").contains(char::is_alphabetic);
        let defined = opens_line && !doc.outline().is_verbatim(mention.span.start);
        let node = doc.nodes()[..doc.outline().first_from(mention.span.start + 1)].last();
        let item = node.filter(|node| node.is_item() && node.text().contains(mention.span.start));
        Declaration { mention, body: item.map_or(text.span_of(line), |item| item.wrapped_text()), defined }
    };
    Mention::scan(text, Span::new(0, text.len()), kinds).map(declaration).collect()
}

/// What stands under the first heading whose folded words pass `is_it`, down to the next of its level.
pub fn section(doc: &Document, is_it: impl Fn(&str) -> bool) -> Option<(&Node, Span)> {
    let mut headings = doc.headings();
    let (level, heading) = headings.find(|(_, node)| is_it(&folded(&doc.as_str()[node.body()])))?;
    let end =
        headings.find(|(next, _)| *next <= level).map_or(doc.as_str().len(), |(_, node)| node.span().start);
    Some((heading, Span::new(heading.span().end, end)))
}

/// Where a finding about the whole file stands: on its title, or else its first line.
pub fn title_span(doc: &Document) -> Span {
    let first_line = || {
        crate::text::lines(doc.as_str()).next().map_or(Span::at(0), |line| doc.as_str().span_of(line.text))
    };
    doc.headings()
        .next()
        .map(|(_, node)| node.body())
        .filter(|span| !span.is_empty())
        .unwrap_or_else(first_line)
}

/// Which task is next, in a few words.
pub fn next_up(cx: &Cx) -> String {
    let unknown = cx.plan.counts.of(State::Unknown);
    match (cx.plan.in_state(State::Active).next(), cx.place.dialect.startable(cx).first()) {
        (Some(active), _) => format!("{} is in progress", cx.name(active)),
        (None, Some(&task)) => format!("{} can start", cx.name(task)),
        _ if unknown > 0 => format!("{} with an unknown marker may be unfinished", counted(unknown, "task")),
        _ if !cx.plan.tasks.iter().any(Task::holds_open) => "open tasks are hidden from the count".into(),
        _ => "every open task waits for another".into(),
    }
}

pub fn archived() -> Status {
    Status::new("Archived", Rank::Idle, "the plan is closed")
}

/// Strips bold marks and the punctuation that parts an id from its title.
pub fn bare_title(title: &str) -> &str {
    title
        .trim_start_matches(|c: char| c.is_whitespace() || "*:.)–—-".contains(c))
        .trim_end_matches(['*', ' '])
}

/// One finding for all of `names` that no heading starts with.
pub fn report_missing_sections(cx: &Cx, report: &mut Report, names: &[&str]) {
    let titles: Vec<String> = cx.doc.headings().map(|(_, node)| folded(&cx.text[node.body()])).collect();
    let has = |name: &str| {
        titles.iter().any(|title| {
            title != "context files"
                && title.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(&folded(name))
        })
    };
    let missing: Vec<&str> = names.iter().copied().filter(|name| !has(name)).collect();
    if !missing.is_empty() {
        report.add(
            title_span(cx.doc),
            format!("The plan has no section {}; add what is missing", missing.join(", ")),
        );
    }
}
