//! Which stories a plan lets run side by side, and which need another.
//!
//! A plan says that in prose. A story stays in turn unless the words clearly free it.

use super::story_words::{
    Mention, Reference, Relation, Sentence, phase_number, says_in_turn, says_side_by_side, story_numbers,
};
use crate::model::{Cx, Label, Phase, PhaseOrder};
use crate::text::words::{folded, has_listed_word, is_listed};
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

/// Where a line outside the phases stands.
#[derive(Default)]
struct Section {
    /// Its heading, or the one above that, is about dependencies.
    is_within_order: bool,
    /// As `is_within_order`, but false in a part on the order within a story or on parallel tasks.
    is_about_order: bool,
    /// The stories that its heading names.
    stories: Vec<usize>,
    /// The indent and the story of the list item that the line is part of.
    last_subjects: Option<(usize, Vec<usize>)>,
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
        let mut section = Section::default();
        for line in lines(cx.text).filter(|line| line.text.len() <= LONGEST_LINE && !line.is_blank()) {
            if let Some((level, heading)) = headings.next_if(|(_, next)| next.span().start < line.next) {
                self.enter(&mut section, level, &cx.text[heading.body()]);
                continue;
            }
            match self.phases.iter().position(|phase| phase.span.contains(line.start)) {
                Some(phase) if cx.plan.task_at(line.start, cx.text).is_some() => {
                    self.read_mentions(phase, line.text);
                }
                Some(phase) if self.stories[phase].is_lane => self.read_introduction(phase, line.text),
                _ => self.read_statement(&line, &mut section),
            }
        }
    }

    fn enter(&self, section: &mut Section, level: u8, name: &str) {
        let is_about_order = has_listed_word(name, "dependencies dependency order");
        if level <= 2 {
            section.is_within_order = is_about_order;
        }
        section.is_about_order =
            is_about_order || (section.is_within_order && !has_listed_word(name, "within parallel"));
        section.stories =
            self.lanes_of(&Vec::from_iter(story_numbers(name).into_iter().map(Reference::Story)));
        section.last_subjects = None;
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
            self.add_needs(phase, &Sentence::about_known_story(text));
        }
    }

    fn read_statement(&mut self, line: &Line, section: &mut Section) {
        let is_drawn = self.cx.doc.outline().is_verbatim(line.start);
        let names_story = !story_numbers(line.text).is_empty();
        self.has_unread_order |= is_drawn && section.is_about_order && names_story;
        self.all_are_free |= !is_drawn && says_side_by_side(line.text);
        self.all_are_in_turn |= !is_drawn && says_in_turn(line.text);
        // A fence elsewhere holds an example of commands.
        if !section.is_about_order && (is_drawn || !(names_story || section.is_within_order)) {
            return;
        }
        let indent = line.text.len() - line.text.trim_start().len();
        section.last_subjects.take_if(|(outer, _)| indent <= *outer);
        for sentence in Sentence::all_in(line.text) {
            let subjects = self.lanes_of(&sentence.subjects);
            if matches!(sentence.subjects.first(), Some(Reference::Task(_))) {
                for phase in subjects {
                    self.add_needs(phase, &sentence);
                }
            } else if !sentence.subjects.is_empty() {
                for &phase in &subjects {
                    self.apply(phase, &sentence);
                }
                section.last_subjects = Some((indent, subjects)).filter(|(_, subjects)| subjects.len() == 1);
            } else if section.is_about_order {
                self.read_without_subject(line.text, &sentence, section);
            }
        }
    }

    /// Such a sentence is about the story of the item or heading above it, and else can't be understood.
    fn read_without_subject(&mut self, line: &str, sentence: &Sentence, section: &Section) {
        let subjects = section.last_subjects.as_ref().map_or(&section.stories, |(_, subjects)| subjects);
        for &phase in subjects {
            self.apply(phase, sentence);
        }
        let words = folded(line);
        let first_word = words.split(' ').find(|word| word.contains(char::is_alphabetic)).unwrap_or_default();
        let mut shared = self.phases.iter().zip(&self.stories).filter(|(_, story)| !story.is_lane);
        let is_of_shared_work = is_listed(first_word, SHARED_WORK)
            || shared.any(|(phase, _)| is_listed(first_word, &folded(&self.cx.text[phase.name])));
        let is_one_choice = first_word == "or";
        let is_ordered = |mention: &Mention| {
            mention.relation != Relation::Beside && matches!(mention.reference, Reference::Story(_))
        };
        self.has_unread_order |= subjects.is_empty()
            && !is_of_shared_work
            && !is_one_choice
            && (sentence.has_unnamed_need || sentence.mentions.iter().any(is_ordered));
    }

    /// Takes only what holds a story back, from a sentence that may be about a part of it.
    fn add_needs(&mut self, phase: usize, sentence: &Sentence) {
        for mention in &sentence.mentions {
            for other in self.other_lanes(mention.reference, phase) {
                match mention.relation {
                    Relation::Needs if mention.is_of_task() && mention.is_in_remark => {
                        self.stories[phase].mentioned.push(other);
                    }
                    Relation::Needs => self.stories[phase].needs.push(other),
                    Relation::Precedes => self.stories[other].needs.push(phase),
                    Relation::Beside | Relation::Unclear => {}
                }
            }
        }
    }

    fn apply(&mut self, phase: usize, sentence: &Sentence) {
        self.add_needs(phase, sentence);
        self.stories[phase].is_called_independent |= sentence.says_independent;
        self.stories[phase].has_unnamed_need |= sentence.has_unnamed_need;
        // Once a task is named, the sentence is about that task.
        let mut is_about_task = false;
        for mention in &sentence.mentions {
            let others = self.other_lanes(mention.reference, phase);
            is_about_task |= mention.is_of_task();
            let story = &mut self.stories[phase];
            match mention.relation {
                Relation::Beside if !is_about_task => story.beside.extend(others),
                Relation::Needs => story.has_own_start |= !is_about_task && !mention.is_in_remark,
                Relation::Unclear if mention.is_in_remark => story.mentioned.extend(others),
                // Whichever of the two needs the other, the lower one stays in turn.
                Relation::Unclear => {
                    for other in others {
                        self.stories[phase.max(other)].unclear.push(phase.min(other));
                    }
                }
                Relation::Beside | Relation::Precedes => {}
            }
        }
        if sentence.may_hold_others && !is_about_task {
            self.stories[phase].has_unnamed_need = true;
            self.has_unread_order = true;
        }
    }

    fn lanes_of(&self, references: &[Reference]) -> Vec<usize> {
        let mut phases: Vec<usize> = references.iter().flat_map(|&it| self.phases_of(it)).collect();
        phases.retain(|&phase| self.stories[phase].is_lane);
        phases.sort_unstable();
        phases.dedup();
        phases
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
