//! The sentences in which a plan relates its stories, such as `US2: depends on US1, can run beside US3`.

use regex::{Captures, Match, Regex};

use crate::text::words::{has_listed_word, pattern, split_digits};

/// With one of these, a need may be none.
const HEDGES: &str =
    "may might could optionally optional soft softly ideally preferably recommended if partially or";
/// A range such as `US1-US4` names at most this many.
const LONGEST_RANGE: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Reference<'a> {
    Story(u32),
    Phase(u32),
    Task(&'a str),
    /// The setup or the foundation.
    SharedWork,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Relation {
    Needs,
    Precedes,
    Beside,
    #[default]
    Unclear,
}

pub struct Mention<'a> {
    pub reference: Reference<'a>,
    pub relation: Relation,
    /// It stands in brackets.
    pub is_in_remark: bool,
}

impl Mention<'_> {
    pub fn is_of_task(&self) -> bool {
        matches!(self.reference, Reference::Task(_))
    }
}

#[derive(Default)]
pub struct Sentence<'a> {
    /// The stories or phases that it starts with.
    pub subjects: Vec<Reference<'a>>,
    pub mentions: Vec<Mention<'a>>,
    pub says_independent: bool,
    /// It depends on something that is no story, phase or task by name.
    pub has_unnamed_need: bool,
    /// It has a word for a need or for its absence.
    pub states_order: bool,
    /// It puts its subject first or last, or in the way of stories that it does not name.
    pub may_hold_others: bool,
}

/// Each group is a kind of token. Of two that start at one place the first counts.
fn tokens() -> &'static Regex {
    pattern!(
        r"(?x) (?i-u: \b (?:
          (?<stories> (?: user[\ -]?stor(?:y|ies) | stor(?:y|ies) | us ) [\ -]? [0-9]{1,3} (?: \ ? (?:-|/|&|\+|,|and|to|(?u:–)) \ ? [0-9]{1,2} \b | -us[0-9]{1,2} )* )
        | (?<phases> phases?\ [0-9]{1,3} (?: \ ? (?:-|/|&|\+|,|and|to|(?u:–)) \ ? [0-9]{1,2} \b )* )
        | (?<task> T-?[0-9]{3,}[a-z]? )
        | (?<shared> foundation(?:al|s)? | setup )
        | (?<filler> independently\ (?:testable|tested|verifiable|deployable) | independent\ test )
        | (?<exception> except | other\ than | apart\ from | besides )
        | (?<pivot> (?:must|should|has\ to|goes|comes|lands)\ (?:[a-z]+\ ){0,2}(?:first|last) )
        | (?<passive> (?:prerequisites?|dependency|required|needed|used)\ (?:for|of|by|to) | (?:un)?blocks )
        | (?<independent> independent | no\ (?:[a-z-]+\ )?dependenc(?:y|ies) | (?:not|n't|never)\ (?:depend|need|require)
            | (?:dependencies|depends\ on|prerequisites?) [*:\ ]+ (?:none|nothing) )
        | (?<beside> parallel | alongside | concurrently | either\ order | any\ order )
        | (?<needs> depends?\ (?:only\ )?on | depends | dependent\ on | dependenc(?:y|ies) \** : | prerequisites? | requires? | needs?
            | after | blocked\ by | waits?\ (?:for|on) | once )
        | (?<precedes> before | enables )
        | (?<unclear> builds? | extends? | integrates? | (?:re)?uses? | but | though | however | sequential(?:ly)? )
        ) \b )
        | (?<arrow> -> | → | ─> )
        | (?<open> \( ) | (?<close> \) ) | (?<stop> \ -\ | — | ; | \.\  )"
    )
}

impl<'a> Sentence<'a> {
    /// A line has a further sentence wherever a story starts one.
    pub fn all_in(line: &'a str) -> Vec<Self> {
        let mut sentences = Vec::new();
        let mut start = 0;
        let further = pattern!(
            r"(?i-u)[;.,] (?:and |but |while )?\**((?:user story |us)[0-9]+\** (?:depends|requires|needs|must|can|is|blocks))"
        );
        for found in further.captures_iter(line) {
            let Some(next) = found.get(1) else { continue };
            // In `US1, US2 can start` the comma only joins the subjects.
            let sentence = Self::with_subjects(&line[start..next.start()]);
            if sentence.states_order || !sentence.mentions.is_empty() {
                sentences.push(sentence);
                start = next.start();
            }
        }
        sentences.push(Self::with_subjects(&line[start..]));
        sentences
    }

    fn with_subjects(text: &'a str) -> Self {
        let mut rest = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let mut subjects = Vec::new();
        while let Some(found) = tokens().captures(rest).filter(|found| found.get_match().start() == 0) {
            let named = references(&found);
            if !matches!(named.first(), Some(Reference::Story(_) | Reference::Phase(_) | Reference::Task(_)))
            {
                break;
            }
            subjects.extend(named);
            rest = &rest[found.get_match().end()..];
            let joint =
                pattern!(r"^(?: ?\(P[0-9]\))?(?:[*, /&+(]|and )*").find(rest).map_or(0, |it| it.end());
            let joins_story = pattern!(r"(?i-u)^(?:user stor|us-?[0-9]|phase)").is_match(&rest[joint..]);
            if joins_story {
                rest = &rest[joint..];
            }
        }
        let mut sentence = Self { subjects, ..Self::about_known_story(rest) };
        // `US1 and US2 can run in parallel` relates the subjects to each other.
        if says_beside(rest) && !sentence.mentions.iter().any(Mention::is_of_task) {
            for &reference in &sentence.subjects {
                sentence.mentions.push(Mention {
                    reference,
                    relation: Relation::Beside,
                    is_in_remark: false,
                });
            }
        }
        if sentence.subjects.iter().filter(|it| matches!(it, Reference::Story(_))).count() > 1 {
            sentence.says_independent = false;
        }
        sentence
    }

    pub fn about_known_story(text: &'a str) -> Self {
        let mut reader = SentenceReader { text, ..SentenceReader::default() };
        for found in tokens().captures_iter(text) {
            reader.read(&found);
        }
        let mut sentence = reader.sentence;
        let names_rest =
            pattern!(r"(?i-u)\b(?:previous|prior|earlier|preceding|above|all|P[0-9]) (?:user )?stories");
        sentence.has_unnamed_need |= reader.lacks_object || (!says_beside(text) && names_rest.is_match(text));
        sentence
    }
}

#[derive(Default)]
struct SentenceReader<'a> {
    text: &'a str,
    sentence: Sentence<'a>,
    /// What the last verb says of the stories that follow it.
    relation: Relation,
    /// The relation outside each open bracket.
    outer: Vec<Relation>,
    clause_start: usize,
    /// The clause has a word for a need, and nothing that is needed so far.
    lacks_object: bool,
}

impl<'a> SentenceReader<'a> {
    fn read(&mut self, found: &Captures<'a>) {
        let token = found.get_match();
        let is = |kind| found.name(kind).is_some();
        for reference in references(found) {
            let is_hedged = has_listed_word(&self.text[self.clause_start..token.start()], HEDGES);
            let relation = match self.relation {
                Relation::Needs | Relation::Precedes if is_hedged => Relation::Unclear,
                relation => relation,
            };
            self.sentence.mentions.push(Mention {
                reference,
                relation,
                is_in_remark: !self.outer.is_empty(),
            });
            self.lacks_object = false;
            self.sentence.may_hold_others &= relation != Relation::Precedes;
        }
        if is("open") {
            self.outer.push(self.relation);
        } else if is("close") {
            self.relation = self.outer.pop().unwrap_or(self.relation);
        } else if is("stop") {
            self.sentence.has_unnamed_need |= self.lacks_object;
            (self.relation, self.clause_start, self.lacks_object) = (Relation::Unclear, token.end(), false);
        } else if is("independent") || is("beside") {
            self.read_freeing_word(token, is("independent"));
        } else if is("needs") {
            self.relation = Relation::Needs;
            self.sentence.states_order = true;
            self.lacks_object |= self.outer.is_empty();
        } else if is("exception") {
            (self.relation, self.lacks_object) = (Relation::Unclear, self.outer.is_empty());
        } else if is("pivot") {
            self.sentence.may_hold_others = true;
        } else if is("passive") {
            self.relation = Relation::Precedes;
            self.sentence.may_hold_others = true;
        } else if is("precedes") || is("arrow") {
            self.relation = Relation::Precedes;
        } else if is("unclear") {
            self.relation = Relation::Unclear;
        }
    }

    fn read_freeing_word(&mut self, word: Match, is_independent: bool) {
        let (before, behind) = (&self.text[..word.start()], &self.text[word.end()..]);
        if pattern!(r"(?i-u)(?:not|n't)[a-z ]{0,16}$").is_match(before) {
            self.relation = Relation::Unclear;
            self.sentence.has_unnamed_need = true;
            return;
        }
        self.relation = Relation::Beside;
        self.sentence.states_order = true;
        let is_of_all = pattern!(r"(?i-u)^\** (?:of|on|with) (?:the |all |any )?other").is_match(behind)
            || (is_independent && !pattern!(r"^\** ?[a-z]").is_match(behind))
            || (is_independent && behind.starts_with(" but "));
        let is_about_task = self.sentence.mentions.iter().any(Mention::is_of_task);
        self.sentence.says_independent |= is_of_all && !is_about_task && self.outer.is_empty();
    }
}

fn says_beside(text: &str) -> bool {
    has_listed_word(text, "parallel independent concurrently") && !has_listed_word(text, "not cannot")
}

fn references<'a>(found: &Captures<'a>) -> Vec<Reference<'a>> {
    if let Some(stories) = found.name("stories") {
        numbers(stories.as_str()).into_iter().map(Reference::Story).collect()
    } else if let Some(phases) = found.name("phases") {
        numbers(phases.as_str()).into_iter().map(Reference::Phase).collect()
    } else if let Some(task) = found.name("task") {
        vec![Reference::Task(task.as_str())]
    } else {
        Vec::from_iter(found.name("shared").map(|_| Reference::SharedWork))
    }
}

/// Those of `1, 2` or `3-5`. In `Story 1 - 2FA` the dash makes no range.
fn numbers(list: &str) -> Vec<u32> {
    let mut numbers: Vec<u32> = Vec::new();
    let mut rest = list;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let joint = &rest[..start];
        let (digits, behind) = split_digits(&rest[start..]);
        let number = digits.parse().unwrap_or(0);
        match numbers.last() {
            Some(_) if joint == " - " => break,
            Some(&last) if joint.contains(['-', '–']) || joint.contains("to") => {
                numbers.extend(last + 1..=number.min(last + LONGEST_RANGE));
            }
            _ => numbers.push(number),
        }
        rest = behind;
    }
    numbers
}

pub fn story_numbers(text: &str) -> Vec<u32> {
    let mut found = Vec::new();
    if pattern!(r"(?i-u)stor(?:y|ies)|\bus[ -]?[0-9]").is_match(text) {
        for stories in tokens().captures_iter(text).filter_map(|token| token.name("stories")) {
            found.extend(numbers(stories.as_str()));
        }
    }
    found
}

/// The 3 of `Phase 3: Search`.
pub fn phase_number(heading: &str) -> Option<u32> {
    pattern!(r"(?i-u)\bphase ([0-9]{1,3})\b").captures(heading)?[1].parse().ok()
}

/// `User stories can then proceed in parallel`, or `Each story is independent`.
pub fn says_side_by_side(line: &str) -> bool {
    let words = pattern!(
        r"(?xi-u) \b (?: stories | (?:each|every)\ (?:user\ )?story ) \b
        (?: [a-z*\ ]{0,40} \b (?:in\ parallel | concurrently | in\ any\ order)
          | \ (?:is|are|remain) \ (?:[a-z]+\ )? independent \b )"
    );
    const LIMITS: &str =
        "within tests models marked not never cannot most some except unless but however though";
    let is_taken_back =
        line.contains("~~") || pattern!(r"(?i-u)\bno (?:two )?(?:user )?stories").is_match(line);
    words.is_match(line) && !is_taken_back && !has_listed_word(line, LIMITS) && story_numbers(line).is_empty()
}

/// `The stories must be done in order`.
pub fn says_in_turn(line: &str) -> bool {
    let words = pattern!(
        r"(?xi-u) \b stories \b [a-z*,\ ]{0,40} \b
        (?: sequential(?:ly)? | in\ (?:priority\ )?order | in\ sequence | one\ at\ a\ time
          | (?:not|cannot) [a-z\ ]{0,20} (?:independent|in\ parallel) ) \b"
    );
    words.is_match(line) && !has_listed_word(line, "or can may if add")
}
