//! Which findings an editor shows while somebody types.
//!
//! Half-typed text can upset any rule, anywhere in the file. So no rule is singled out: a finding that a keystroke
//! brings waits until the user has left the task, and a finding that was in sight before stays there.

use rustc_hash::FxHashMap;

use crate::model::{Cx, Finding};
use crate::rules::{changed_on_disk, merge_conflict, overwritten_work};
use crate::text::{Shift, Span, line_at};

/// How far a line that is still being written may stand below its task.
const MOST_LINES_BELOW: usize = 2;

/// The line at `offset`, with the whole task that it belongs to or is about to.
pub fn typed_part(cx: &Cx, offset: usize) -> Span {
    let text = cx.viewed.doc.as_str();
    let mut line = line_at(text, text.floor_char_boundary(offset));
    let typed = line.span();
    if !cx.views_main() {
        return typed;
    }
    for _ in 0..=MOST_LINES_BELOW {
        if let Some(outermost) = cx.plan.ancestry(cx.plan.task_at(line.end(), text)).last() {
            let task = cx.task(outermost).span;
            let last_line = line_at(text, text.floor_char_boundary(task.end.saturating_sub(1)));
            return Span::new(line_at(text, task.start).start, last_line.end().max(typed.end));
        }
        let starts_something_else = line.text.starts_with(|c: char| !c.is_whitespace());
        if starts_something_else || line.start == 0 {
            break;
        }
        line = line_at(text, text.floor_char_boundary(line.start - 1));
    }
    typed
}

/// One file's findings as of its last analysis, and which of them the editor shows.
#[derive(Default)]
pub struct HeldBack {
    known: Vec<Known>,
    /// A keystroke, in this file or in one that it depends on, has come since.
    is_after_keystroke: bool,
}

struct Known {
    /// It has no fixes and no related places, and its span follows the edits.
    finding: Finding,
    state: State,
    is_edited: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Shown,
    Waiting,
    /// Its wait is over.
    Due,
    /// It is shown although a keystroke took it away. Many rules are silent while a task can't be read.
    Lingering,
}

/// A rule's name and one end of a span. Typing at one end of a finding leaves the other end where it was.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Start(&'static str, usize),
    End(&'static str, usize),
}

impl Key {
    fn both_of(finding: &Finding) -> [Self; 2] {
        [Self::Start(finding.rule.name, finding.span.start), Self::End(finding.rule.name, finding.span.end)]
    }
}

impl HeldBack {
    pub fn follow(&mut self, shift: Shift) {
        for known in &mut self.known {
            known.is_edited |= known.finding.span.overlaps(shift.replaced);
            known.finding.span = shift.span(known.finding.span);
        }
    }

    pub fn note_keystroke(&mut self) {
        self.is_after_keystroke = true;
    }

    pub fn is_after_keystroke(&self) -> bool {
        self.is_after_keystroke
    }

    /// The user has gone on to type somewhere else. Returns whether any finding was waiting.
    pub fn release(&mut self) -> bool {
        let mut was_waiting = false;
        for known in self.known.iter_mut().filter(|known| known.state == State::Waiting) {
            known.state = State::Due;
            was_waiting = true;
        }
        was_waiting
    }

    /// The user has stopped typing. Returns whether any finding was waiting.
    pub fn end_wait(&mut self) -> bool {
        self.is_after_keystroke = false;
        self.release()
    }

    /// Takes the file's present findings, and returns those to show. `typed` are the parts that are being typed.
    pub fn sift<'a>(&'a mut self, findings: &'a [Finding], typed: &[Span]) -> Vec<&'a Finding> {
        let is_typed = |finding: &Finding| typed.iter().any(|part| part.touches(finding.span.start));
        let is_after_keystroke = std::mem::take(&mut self.is_after_keystroke);
        let mut earlier = std::mem::take(&mut self.known);
        let states = states_by_key(&earlier);
        for finding in findings {
            let waits = match Key::both_of(finding).iter().find_map(|key| states.get(key)) {
                _ if is_about_another_writer(finding) => false,
                Some(State::Shown | State::Lingering) => false,
                Some(State::Waiting) => true,
                Some(State::Due) => is_typed(finding),
                None => is_after_keystroke || is_typed(finding),
            };
            let state = if waits { State::Waiting } else { State::Shown };
            self.known.push(Known { finding: bare_copy(finding), state, is_edited: false });
        }

        // Where the typed text has no fault of its own, a finding that has gone is really fixed.
        if self.known.iter().any(|known| known.state == State::Waiting) {
            let present = states_by_key(&self.known);
            earlier.retain(|old| {
                let is_gone = !Key::both_of(&old.finding).iter().any(|key| present.contains_key(key));
                is_gone && old.may_linger(is_after_keystroke) && !is_typed(&old.finding)
            });
            self.known.extend(earlier.into_iter().map(|old| Known { state: State::Lingering, ..old }));
        }

        let mut shown = Vec::new();
        for (position, known) in self.known.iter().enumerate() {
            if known.state != State::Waiting {
                shown.push(findings.get(position).unwrap_or(&known.finding));
            }
        }
        shown.sort_by_key(|finding| finding.span.start);
        shown
    }
}

impl Known {
    fn may_linger(&self, is_after_keystroke: bool) -> bool {
        let was_taken_by_typing =
            self.state == State::Lingering || (self.state == State::Shown && is_after_keystroke);
        was_taken_by_typing && !self.is_edited && !is_about_another_writer(&self.finding)
    }
}

fn states_by_key(known: &[Known]) -> FxHashMap<Key, State> {
    let mut states = FxHashMap::default();
    for known in known {
        states.extend(Key::both_of(&known.finding).map(|key| (key, known.state)));
    }
    states
}

/// The user must know of these before the next save, also on the task that is being typed.
fn is_about_another_writer(finding: &Finding) -> bool {
    let rules = [&changed_on_disk::RULE, &overwritten_work::RULE, &merge_conflict::RULE];
    rules.into_iter().any(|rule| finding.rule.is(rule))
}

fn bare_copy(finding: &Finding) -> Finding {
    Finding {
        message: finding.message.clone(),
        related: Vec::new(),
        safe_fix: None,
        offers: None,
        ..*finding
    }
}
