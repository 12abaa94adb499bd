//! Blocking and skipping in words, as `(BLOCKED - no key)`, so that a tool that knows only two boxes reads on.

use super::{escape_text, heading, set_states};
use crate::model::parked::{NOTE_SIGN, ends_remark};
use crate::model::{Cx, Outcome, Parked, ParkedKind, SignKind, State, TaskIndex};
use crate::text::words::{pattern, quoted};
use crate::text::{Edit, Span, SpanOf, apply, line_at};

/// `state` is blocked or skipped. A dialect with a box for it gets that too, and the words only for a note.
pub fn park(cx: &Cx, task: TaskIndex, state: State, note: &str) -> Outcome {
    let old_state = cx.task(task).state;
    let is_boxless = cx.task(task).heading.as_ref().is_some_and(|own| own.sign(SignKind::Box).is_none());
    let has_box = has_box_for(cx, state) && !is_boxless;
    if !has_box && old_state.is_finished() {
        return Err(format!("{} is already {}; reopen it first", cx.name(task), old_state.name()));
    }
    let mut edits = set_states(cx, &[task], if has_box { state } else { State::Open })?;
    let old_remark = own_remark(cx, task);
    if !has_box && old_remark.is_none() {
        require_not_parked(cx, task)?;
    }
    let opening = if state == State::Blocked { " (BLOCKED" } else { " (SKIPPED" };
    let reason = kept_in_brackets(escape_text(cx, note));
    let old_remark = old_remark.unwrap_or(Span::at(end_of_title(cx, task)));
    let keeps_old_reason = reason.is_empty() && cx.text[old_remark].starts_with(opening);
    let remark = match reason.as_str() {
        "" if has_box => String::new(),
        "" => format!("{opening})"),
        reason => format!("{opening}{NOTE_SIGN}{reason})"),
    };
    if !keeps_old_reason && cx.text[old_remark] != remark {
        edits.push(Edit::replace(old_remark, remark));
    }
    Ok(edits)
}

/// A remark could contradict the words that the title has already.
fn require_not_parked(cx: &Cx, task: TaskIndex) -> Result<(), String> {
    if let Some(parked) = &cx.task(task).parked
        && !parked.is_by_section
    {
        return Err(format!("{} is already {}; reopen it first", cx.name(task), parked.describe(cx.text)));
    }
    Ok(())
}

pub fn has_box_for(cx: &Cx, state: State) -> bool {
    cx.place.dialect.markers.iter().any(|marker| marker.state == state)
}

/// Opens the box, and removes the words that set the task aside.
pub fn reopen(cx: &Cx, task: TaskIndex) -> Outcome {
    let mut edits = set_states(cx, &[task], State::Open)?;
    edits.append(&mut heading::untick(cx, task));
    if let Some(remark) = own_remark(cx, task) {
        edits.push(Edit::delete(remark));
    } else if edits.is_empty() {
        return unpark(cx, task);
    }
    Ok(edits)
}

/// What [`park`] wrote at the end of the title, with the space before it.
pub fn own_remark(cx: &Cx, task: TaskIndex) -> Option<Span> {
    let end = end_of_title(cx, task);
    let line = &cx.text[line_at(cx.text, end).start..end];
    let remark = pattern!(r" \((?:BLOCKED|SKIPPED)((?: - |\)).*)").captures(line)?;
    let (whole, [rest]) = remark.extract();
    if ends_remark(rest) { Some(cx.text.span_of(whole)) } else { None }
}

/// Removes any words that park a task. They go only where it is plain how far they reach.
pub fn unpark(cx: &Cx, task: TaskIndex) -> Outcome {
    let Some(parked) = &cx.task(task).parked else { return Ok(Vec::new()) };
    let marker = &cx.text[parked.marker];
    let (name, line) = (cx.name(task), cx.line(parked.marker.start));
    if parked.is_by_section {
        return Err(format!(
            "{name} is {} by the heading on line {line}; move it to another section",
            parked.kind.name()
        ));
    }
    if parked.kind == ParkedKind::StruckThrough {
        let tildes = marker.match_indices("~~").map(|(_, signs)| Edit::delete(cx.text.span_of(signs)));
        return Ok(tildes.collect());
    }
    let edits = vec![Edit::delete(with_one_space(cx, task, parked.marker))];
    let by_hand =
        |words| Err(format!("{name} is set aside by {words} on line {line}; remove those words by hand"));
    if !stands_apart(cx, task, parked) {
        return by_hand(quoted(marker));
    }
    let after = cx.plan_after(&edits);
    if let Some(further) = after.tasks.get(task).and_then(|task| task.parked.as_ref())
        && !further.is_by_section
    {
        return by_hand(format!(
            "{} and {}",
            quoted(marker),
            quoted(&apply(cx.text, edits).as_str()[further.marker])
        ));
    }
    // A heading's tick counts only at one of its ends, where removing words may put it.
    if cx.task(task).is_heading() && after.counts != cx.plan.counts {
        return by_hand(quoted(marker));
    }
    Ok(edits)
}

/// `words` in a title, with the space that would be left over without them.
fn with_one_space(cx: &Cx, task: TaskIndex, words: Span) -> Span {
    let start_of_text = cx.node(task).text().start.min(words.start);
    let before = &cx.text[start_of_text..words.start];
    let behind = &cx.text[words.end..];
    if behind.starts_with(' ') && (before.is_empty() || before.ends_with(' ')) {
        Span::new(words.start, words.end + 1)
    } else if before.ends_with(' ')
        && !cx.text[words].ends_with(' ')
        && !behind.starts_with(|c: char| c.is_alphanumeric() || "`\"“([<".contains(c))
    {
        Span::new(words.start - 1, words.end)
    } else {
        words
    }
}

/// Whether the mark opens or closes the title, and no words of it go on outside.
fn stands_apart(cx: &Cx, task: TaskIndex, parked: &Parked) -> bool {
    let is_closed = parked.reason.is_empty() || cx.text[parked.marker].ends_with([')', ']', '*', '_']);
    let behind = cx.text[parked.marker.end..line_at(cx.text, parked.marker.start).end()].trim();
    // The `to M2` of `DEFERRED to M2` is a part of the reason.
    let goes_on = pattern!(r"^(?::|(?:to|on|by|for|from|per|until|pending|because|due) )").is_match(behind);
    let opens_title = parked.marker.start <= cx.task(task).title.start && !goes_on;
    let closes_title = behind.is_empty() || behind.starts_with("`[") || behind.starts_with("(depends on");
    is_closed && (opens_title || closes_title)
}

/// Behind the last line that the title wraps onto, and any tags there.
fn end_of_title(cx: &Cx, task: TaskIndex) -> usize {
    let line = line_at(cx.text, cx.text.span_of(cx.raw_title(task)).end);
    line.start + line.text.trim_end().len()
}

/// The reason as it is, unless its brackets would end the remark early, as those of `a) or (b` would.
fn kept_in_brackets(reason: String) -> String {
    if ends_remark(&format!("{NOTE_SIGN}{reason})")) {
        return reason;
    }
    pattern!(r"\\?([()])").replace_all(&reason, r"\$1").into_owned()
}
