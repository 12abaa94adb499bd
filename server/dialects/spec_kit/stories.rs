//! Which stories a plan lets run side by side, and which need another.
//!
//! A plan says that in prose. A story stays in turn unless the words clearly free it.

use super::story_words::{
    Reference, Relation, Sentence, phase_number, says_in_turn, says_side_by_side, story_numbers,
};
use crate::model::{Cx, Label, Phase, PhaseOrder};
use crate::text::words::{folded, has_listed_word};
use crate::text::{Line, lines};

/// A longer line is no statement about order.
const LONGEST_LINE: usize = 1000;
/// A phase with one of these in its name serves all stories, whichever it mentions.
const SHARED_WORK: &str = "foundational foundation foundations polish prerequisites";
const FIELDS: [&str; 7] =
    ["depends on", "depends", "dependencies", "dependency", "prerequisites", "prerequisite", "requires"];

#[derive(Clone, Default)]
struct Story {
    numbers: Vec<u32>,
    is_lane: bool,
    needs: Vec<usize>,
    /// The stories that it is said to run beside.
    beside: Vec<usize>,
    /// A sentence about it says what it starts after, so it needs nothing else.
    has_own_start: bool,
    is_called_independent: bool,
    /// The stories that a sentence ties it to in words that are hedged or can't be read.
    unclear: Vec<usize>,
    has_unnamed_need: bool,
    /// The stories that a remark or one of its tasks mentions.
    mentioned: Vec<usize>,
}

struct Reader<'a> {
    cx: &'a Cx<'a>,
    phases: &'a [Phase],
    stories: Vec<Story>,
    all_are_free: bool,
    all_are_in_turn: bool,
    /// A drawing or a sentence that can't be read orders some stories.
    has_unread_order: bool,
}

pub fn order(cx: &Cx, phases: &[Phase]) -> Vec<PhaseOrder> {
    let stories: Vec<Story> = phases.iter().map(|phase| story_of(cx, phase)).collect();
    if stories.iter().filter(|story| story.is_lane).count() < 2 {
        return Vec::new();
    }
    let mut reader =
        Reader { cx, phases, stories, all_are_free: false, all_are_in_turn: false, has_unread_order: false };
    reader.read_lines();
    reader.orders()
}

/// By its heading, or else by the tag of its first task.
fn story_of(cx: &Cx, phase: &Phase) -> Story {
    let name = &cx.text[phase.name];
    let mut numbers = story_numbers(name);
    if numbers.is_empty() {
        let tags = cx.plan.citations.iter().filter(|cited| cited.task == phase.first_task);
        numbers.extend(
            tags.map(|cited| cited.first.label)
                .filter(|label| label.kind == Label::STORY)
                .map(|label| label.number),
        );
    }
    let is_lane = !numbers.is_empty() && !has_listed_word(name, SHARED_WORK);
    Story { numbers, is_lane, ..Story::default() }
}

impl Reader<'_> {
    fn read_lines(&mut self) {
        let cx = self.cx;
        let mut headings = cx.doc.headings().peekable();
        let mut is_about_order = false;
        for line in lines(cx.text).filter(|line| line.text.len() <= LONGEST_LINE) {
            if let Some((_, heading)) = headings.next_if(|(_, next)| next.span().start < line.next) {
                is_about_order = has_listed_word(&cx.text[heading.body()], "dependencies dependency order");
                continue;
            }
            match self.phases.iter().position(|phase| phase.span.contains(line.start)) {
                Some(phase) if cx.plan.task_at(line.start, cx.text).is_some() => {
                    self.read_mentions(phase, line.text)
                }
                Some(phase) if self.stories[phase].is_lane => self.read_introduction(phase, line.text),
                _ => self.read_statement(&line, is_about_order),
            }
        }
    }

    fn read_mentions(&mut self, phase: usize, text: &str) {
        for number in story_numbers(text) {
            let others = self.other_lanes(Reference::Story(number), phase);
            self.stories[phase].mentioned.extend(others);
        }
    }

    /// A line of a story's own phase. Only a field such as `**Depends on**: US1` is surely about all of it.
    fn read_introduction(&mut self, phase: usize, text: &str) {
        let field = folded(text.split(':').next().unwrap_or(text));
        if FIELDS.contains(&field.as_str()) {
            self.apply(phase, &Sentence::about_known_story(text));
        } else if !has_listed_word(&field, "checkpoint") {
            self.read_mentions(phase, text);
        }
    }

    fn read_statement(&mut self, line: &Line, is_about_order: bool) {
        let is_drawn = self.cx.doc.outline().is_verbatim(line.start);
        if is_drawn {
            self.has_unread_order |= is_about_order && !story_numbers(line.text).is_empty();
        }
        self.all_are_free |= !is_drawn && says_side_by_side(line.text);
        self.all_are_in_turn |= !is_drawn && says_in_turn(line.text);
        // A fence elsewhere holds an example of commands.
        if is_drawn && !is_about_order {
            return;
        }
        for sentence in Sentence::all_in(line.text) {
            if sentence.subjects.is_empty() {
                self.has_unread_order |= is_about_order && sentence.orders_stories;
            }
            let mut subjects: Vec<usize> =
                sentence.subjects.iter().flat_map(|&it| self.phases_of(it)).collect();
            subjects.dedup();
            for phase in subjects {
                if self.stories[phase].is_lane {
                    self.apply(phase, &sentence);
                }
            }
        }
    }

    fn apply(&mut self, phase: usize, sentence: &Sentence) {
        self.stories[phase].is_called_independent |= sentence.says_independent;
        self.stories[phase].has_unnamed_need |= sentence.has_unnamed_need;
        // Once a task is named, the sentence is about that task.
        let mut is_about_task = false;
        for mention in &sentence.mentions {
            let others = self.other_lanes(mention.reference, phase);
            is_about_task |= matches!(mention.reference, Reference::Task(_));
            let story = &mut self.stories[phase];
            match mention.relation {
                Relation::Beside if is_about_task => {}
                Relation::Beside => story.beside.extend(others),
                Relation::Needs if is_about_task && mention.is_in_remark => story.mentioned.extend(others),
                Relation::Needs => {
                    story.has_own_start |= !is_about_task && !mention.is_in_remark;
                    story.needs.extend(others);
                }
                Relation::Precedes => {
                    for other in others {
                        self.stories[other].needs.push(phase);
                    }
                }
                Relation::Unclear if mention.is_in_remark => story.mentioned.extend(others),
                Relation::Unclear => story.unclear.extend(others),
            }
        }
    }

    fn phases_of(&self, reference: Reference) -> Vec<usize> {
        let cx = self.cx;
        let is_meant = |&phase: &usize| match reference {
            Reference::Story(number) => self.stories[phase].numbers.contains(&number),
            Reference::Phase(number) => phase_number(&cx.text[self.phases[phase].name]) == Some(number),
            Reference::Task(id) => cx
                .plan
                .graph
                .find(id)
                .is_some_and(|task| self.phases[phase].span.contains(cx.task(task).span.start)),
            Reference::SharedWork => false,
        };
        (0..self.phases.len()).filter(is_meant).collect()
    }

    fn other_lanes(&self, reference: Reference, own: usize) -> Vec<usize> {
        let mut phases = self.phases_of(reference);
        if phases.contains(&own) {
            return Vec::new();
        }
        phases.retain(|&phase| self.stories[phase].is_lane);
        phases
    }

    fn orders(self) -> Vec<PhaseOrder> {
        let mut orders = Vec::new();
        let mut first_of_run = 0;
        for (phase, story) in self.stories.iter().enumerate() {
            if !story.is_lane {
                first_of_run = phase + 1;
            }
            let mut beside = Vec::from_iter(first_of_run..phase);
            beside.retain(|&above| !self.is_in_turn(phase) && self.runs_beside(phase, above));
            orders.push(PhaseOrder { beside, needs: story.needs.clone() });
        }
        orders
    }

    fn is_in_turn(&self, phase: usize) -> bool {
        let story = &self.stories[phase];
        let is_news = |other: &usize| !story.needs.contains(other);
        let has_hint = story.mentioned.iter().any(|other| *other < phase && is_news(other));
        self.all_are_in_turn
            || story.has_unnamed_need
            || story.unclear.iter().any(is_news)
            || (has_hint && !story.is_called_independent)
    }

    fn runs_beside(&self, phase: usize, above: usize) -> bool {
        let (story, other) = (&self.stories[phase], &self.stories[above]);
        let is_same_story = story.numbers.iter().any(|number| other.numbers.contains(number));
        let is_said = story.has_own_start
            || story.is_called_independent
            || story.beside.contains(&above)
            || other.beside.contains(&phase)
            || (self.all_are_free && !self.has_unread_order);
        is_said && !is_same_story
    }
}
