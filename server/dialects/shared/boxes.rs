//! Reading that every Markdown dialect shares.

use crate::model::{Cx, Declaration, Marker, Mention, Plan, Rank, Report, State, Status, Task};
use crate::syntax::{Document, Kind, Mark, Node};
use crate::text::words::{counted, folded, is_any_word, pattern};
use crate::text::{Span, SpanOf, line_at};

/// The markers of a list that has one for every state.
pub const FIVE_STATES: &[Marker] = &[
    Marker::OPEN,
    Marker { sign: '~', state: State::Active },
    Marker::DONE,
    Marker { sign: '!', state: State::Blocked },
    Marker { sign: '-', state: State::Skipped },
];

/// Words that people put in place of a box. Any other tag is text.
const STATE_WORDS: [&str; 14] = [
    "wip",
    "done",
    "todo",
    "doing",
    "in progress",
    "in_progress",
    "in-progress",
    "pending",
    "skip",
    "skipped",
    "completed",
    "open",
    "partial",
    "blocked",
];

pub fn is_state_word(tag: &str) -> bool {
    is_any_word(tag.trim_matches(['[', ']']).split(':').next().unwrap_or_default(), &STATE_WORDS)
}

/// Whether the item at `index` explains a marker, such as `- [~] = in progress`.
pub fn is_legend(doc: &Document, index: usize) -> bool {
    let (text, nodes) = (doc.as_str(), doc.nodes());
    let rest = &text[nodes[index].text()];
    let defines = rest.split_whitespace().next() == Some("=");
    if defines || (nodes[index].mark == Mark::Box('P') && !rest.starts_with(char::is_uppercase)) {
        return true;
    }
    if rest.len() > 60 || nodes[index].descendant_count() > 0 {
        return false;
    }
    let intro = nodes[..index]
        .iter()
        .rev()
        .take(10)
        .find(|node| !node.is_item())
        .filter(|intro| intro.body().len() < 40);
    let introduced = intro.is_some_and(|intro| {
        let words = folded(&text[intro.body()]);
        let name = ["task ", "status ", "checkbox "]
            .iter()
            .fold(words.as_str(), |words, lead| words.trim_start_matches(lead));
        matches!(name, "legend" | "key" | "markers" | "notation")
    });
    let names_state = || {
        pattern!(
            r"^(not started|to ?do|open|pending|in progress|wip|started|partial|done|completed?|finished|blocked|skipped|dropped|cancell?ed|deferred|queued)( |$)"
        )
    };
    introduced && names_state().is_match(&folded(rest))
}

/// The task that the item at `index` is, if it has a box or a word in place of one.
pub fn task(doc: &Document, index: usize, markers: &[Marker]) -> Option<Task> {
    let node = &doc.nodes()[index];
    let is_word = || node.mark == Mark::Tag && is_state_word(&doc.as_str()[node.marker()]);
    let state = Marker::state_of(markers, node.mark).or_else(|| is_word().then_some(State::Unknown))?;
    (node.is_item() && !is_legend(doc, index)).then(|| Task::at(index, node, state))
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
        let opens_line = before.len() < 20
            && !before.contains("~~")
            && !before.replace("[x]", "").contains(char::is_alphabetic);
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
    match (cx.plan.in_state(State::Active).next(), cx.behaviour.startable(cx).first()) {
        (Some(active), _) => format!("{} is in progress", cx.name(active)),
        (None, Some(&task)) => format!("{} can start", cx.name(task)),
        _ if unknown > 0 => format!("{} with an unknown marker may be unfinished", counted(unknown, "task")),
        _ if !cx.plan.is_open() => "only optional tasks are open".into(),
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
