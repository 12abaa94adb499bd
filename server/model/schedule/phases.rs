//! The turns of a plan in phases. Where it lets some of them run side by side, each phase is a lane.

use typed_index_collections::TiVec;

use super::turns::{Turn, Turns};
use crate::model::{Cx, TaskIndex};
use crate::text::words::strip_word;
use crate::text::{ListIndex, Span};

/// A plan with more phases runs them in turn, which keeps its schedule linear.
const MOST_LANES: usize = 64;

/// A phase that has tasks.
pub struct Phase {
    /// Empty above the first heading.
    pub name: Span,
    /// From its heading to that of the next phase or other section.
    pub span: Span,
    pub first_task: TaskIndex,
}

/// What a plan says of one phase. Phases are named by their positions.
#[derive(Clone, Default)]
pub struct PhaseOrder {
    /// The phases above that it does not wait for, unless it needs them.
    pub beside: Vec<usize>,
    pub needs: Vec<usize>,
}

pub(super) fn turns(cx: &Cx, read: fn(&Cx, &[Phase]) -> Vec<PhaseOrder>) -> Turns {
    let (mut turns, phases) = turns_and_phases(cx);
    let orders = if phases.len() <= MOST_LANES { read(cx, &phases) } else { Vec::new() };
    let lanes = lanes(&orders);
    let is_one_lane = lanes.iter().enumerate().all(|(phase, earlier)| earlier.len() == phase);
    if is_one_lane {
        return Turns::new(turns, vec![Vec::new()]);
    }
    for turn in &mut turns {
        turn.lane = turn.phase;
    }
    Turns::new(turns, lanes)
}

/// Neighbours with a heading between them, such as a story's tests and its code, share no turn.
fn turns_and_phases(cx: &Cx) -> (TiVec<TaskIndex, Turn>, Vec<Phase>) {
    let mut turns = TiVec::with_capacity(cx.plan.tasks.len());
    let mut phases: Vec<Phase> = Vec::new();
    let mut headings = cx.doc.headings().peekable();
    let mut new_phase = Some((Span::at(0), 0));
    let mut turn = Turn::default();
    for (index, task) in cx.plan.tasks.iter_enumerated() {
        let mut joins_above = turn.is_shared && task.is_parallel;
        while let Some((level, heading)) = headings.next_if(|(_, next)| next.span().start < task.span.start) {
            joins_above = false;
            if starts_phase(level, &cx.text[heading.body()]) {
                end_last(&mut phases, heading.span().start);
                new_phase = Some((heading.body(), heading.span().start));
            }
        }
        if let Some((name, start)) = new_phase.take() {
            phases.push(Phase { name, span: Span::new(start, cx.text.len()), first_task: index });
        }
        if !joins_above {
            turn.number = index.position();
        }
        turn.phase = phases.len() - 1;
        turn.is_shared = task.is_parallel;
        turns.push(turn);
    }
    if let Some((_, heading)) = headings.find(|(level, next)| starts_phase(*level, &cx.text[next.body()])) {
        end_last(&mut phases, heading.span().start);
    }
    (turns, phases)
}

fn starts_phase(level: u8, name: &str) -> bool {
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    level <= 2 || strip_word(name, "phase ").is_some() || strip_word(name, "user story ").is_some()
}

fn end_last(phases: &mut [Phase], offset: usize) {
    if let Some(last) = phases.last_mut() {
        last.span.end = last.span.end.min(offset);
    }
}

/// For each phase, all that it waits for. What a plan states goes first, and outranks its order.
fn lanes(orders: &[PhaseOrder]) -> Vec<Vec<usize>> {
    let mut waiting = Waiting(vec![0; orders.len()]);
    // Of two phases that need each other, the one above goes first.
    for (phase, order) in orders.iter().enumerate().rev() {
        for &needed in &order.needs {
            waiting.add(phase, needed);
        }
    }
    for (phase, order) in orders.iter().enumerate() {
        for above in (0..phase).filter(|above| !order.beside.contains(above)) {
            waiting.add(phase, above);
        }
    }
    let earlier = |phase| (0..orders.len()).filter(|&other| waiting.has(phase, other)).collect();
    (0..orders.len()).map(earlier).collect()
}

/// For each phase, a bit for each phase that it waits for, however indirectly.
struct Waiting(Vec<u64>);

impl Waiting {
    fn has(&self, phase: usize, awaited: usize) -> bool {
        self.0[phase] & (1 << awaited) != 0
    }

    /// Does nothing where that would close a circle.
    fn add(&mut self, phase: usize, awaited: usize) {
        if phase == awaited || self.has(awaited, phase) || self.has(phase, awaited) {
            return;
        }
        let gained = self.0[awaited] | (1 << awaited);
        for other in 0..self.0.len() {
            if other == phase || self.has(other, phase) {
                self.0[other] |= gained;
            }
        }
    }
}
