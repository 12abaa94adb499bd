//! What the words right in front of a command and right behind it say.

use super::folder::{self, Folder};
use super::{sentences, wording};
use crate::text::Span;
use crate::text::words::{folded, has_listed_word, is_listed, pattern};

/// What may stand in front of a command that is the subject of `passes`.
const SUBJECT_OPENERS: &str =
    "verify ensure confirm check validate sure that and until so full the then run when make";
/// What may stand between a verb and the command that is its object.
const FILLERS: &str = "the a full final again that sure all both command tests test suite";
/// After more words than these, a colon or a bracket is no longer about what the clause began with.
const LONGEST_LEAD: usize = 12;
/// Success that is spoken of further behind a command than this is that of something else.
const NEAR_BYTES: usize = 60;

/// One command or a series of them, with the words up to the next on each side.
pub struct Mention<'a> {
    pub commands: Vec<&'a str>,
    pub is_first: bool,
    /// The lead and the remark have their code masked.
    lead: &'a str,
    remark: &'a str,
    lead_with_code: &'a str,
    remark_with_code: &'a str,
}

impl<'a> Mention<'a> {
    /// `words` is the sentence without its code.
    pub fn all(sentence: &'a str, words: &'a str) -> Vec<Self> {
        let mut mentions = Vec::new();
        let mut series = sentences::series(sentence).into_iter().peekable();
        let mut start = 0;
        while let Some(own) = series.next() {
            let before = Span::new(start, own.span.start);
            let after = Span::new(own.span.end, series.peek().map_or(sentence.len(), |next| next.span.start));
            mentions.push(Self {
                commands: own.commands,
                is_first: start == 0,
                lead: &words[before],
                remark: &words[after],
                lead_with_code: &sentence[before],
                remark_with_code: &sentence[after],
            });
            start = after.start;
        }
        mentions
    }

    /// The command, and the rest of its sentence, goes into a workflow or a document.
    pub fn is_content(&self) -> bool {
        let is_next_step = pattern!(r"(?i)^[^:]*\b(and|then) run $").is_match(self.lead);
        wording::automates(self.lead) || (wording::writes_commands(self.lead) && !is_next_step)
    }

    pub fn is_alternative(&self) -> bool {
        pattern!(r"(?i)^[\s,(]*(or\b|/\s*$|或)|\bor\W*$|(?-i:\bOR\b)").is_match(self.remark)
            || pattern!(r"(?i)(\bor( run| with| just)?|或)[\s:]*$|^\s*/\s*$").is_match(self.lead)
    }

    /// The words supply its arguments, or ask only that it exists.
    pub fn is_incomplete(&self) -> bool {
        pattern!(
            r"(?i)^\s*(on|against|for (all|each|every)|exists|(is|command) (available|defined|listed|documented))\b"
        )
        .is_match(self.remark)
            || wording::limits_to_some_files(self.remark)
    }

    pub fn opens_clause(&self) -> bool {
        let value = wording::split_label(self.lead).map_or(self.lead, |(_, value)| value);
        !has_words(value) || pattern!(r"([;；]|\bAND)\s*$").is_match(self.lead)
    }

    pub fn has_remark(&self) -> bool {
        has_words(self.remark)
    }

    /// An order such as `Run` or `Run the unit tests with` is about it.
    pub fn is_ordered(&self) -> bool {
        let Some(order) = wording::last_order(self.lead) else { return false };
        let words = folded(order);
        let mut objects = words.split(' ').skip_while(|word| *word == "re").skip(1);
        objects.all(|word| is_listed(word, FILLERS))
            || (points_at_command(order) && !has_listed_word(order, "mentions lists includes contains says"))
    }

    pub fn is_said_to_pass(&self) -> bool {
        let clause = self.lead.rsplit([',', ';', '—']).find(|clause| has_words(clause)).unwrap_or_default();
        let near_remark = &self.remark[..self.remark.floor_char_boundary(NEAR_BYTES)];
        let is_confirmed =
            has_listed_word(self.remark, "confirm verify ensure sure check expect until must should");
        (self.is_subject()
            && !self.remark.trim_start().starts_with('+')
            && wording::starts_with_success(self.remark))
            || (self.is_ordered() && is_confirmed && wording::says_success(near_remark))
            || (points_at_command(clause)
                && wording::says_success(clause)
                && !wording::speaks_of_writing(clause))
    }

    pub fn is_said_to_match(&self) -> bool {
        self.opens_clause() && wording::expects_a_match(self.remark)
    }

    /// Whether the command is the subject of another verb than `passes`, as in `tsc flags each old name`.
    pub fn is_said_to_do_something_else(&self) -> bool {
        let verb = self.remark.split_whitespace().next().unwrap_or_default();
        let is_verb = verb.bytes().all(|byte| byte.is_ascii_lowercase()) && verb.ends_with('s');
        self.opens_clause() && is_verb && !is_listed(verb, "plus as compiles builds works runs completes")
    }

    fn is_subject(&self) -> bool {
        let clause = self.lead.rsplit([',', ';', ':', '—', '(']).next().unwrap_or_default();
        let is_opened =
            folded(clause).rsplit(' ').next().is_some_and(|word| is_listed(word, SUBJECT_OPENERS));
        is_opened || !has_words(clause) || self.is_ordered()
    }

    pub fn folder(&self) -> Option<Folder> {
        if let Some(folder) = folder::at_start(self.remark_with_code) {
            return Some(folder);
        }
        if let Some(order) = wording::last_order(self.lead)
            && !order.contains(';')
            && let Some(folder) = folder::anywhere(&self.lead_with_code[self.lead.len() - order.len()..])
        {
            return if self.has_as_argument(&folder) { None } else { Some(folder) };
        }
        // Further behind the command, a folder may be where it runs or only what it looks at.
        match folder::anywhere(self.remark_with_code)? {
            folder if folder == Folder::Root || self.has_as_argument(&folder) => None,
            _ => Some(Folder::Unclear),
        }
    }

    fn has_as_argument(&self, folder: &Folder) -> bool {
        let Folder::Named(path) = folder else { return false };
        self.commands.iter().any(|command| {
            command.split(' ').any(|word| word.trim_start_matches("./").starts_with(path))
                && command.contains('/')
        })
    }
}

/// Ids and tags such as `T012 [P]` are no words.
fn has_words(text: &str) -> bool {
    pattern!(r"\[[^\]]{0,20}\]|\b[A-Za-z-]{0,5}[0-9]\w*").replace_all(text, "").contains(char::is_alphabetic)
}

/// Whether a short clause ends in a colon, a bracket or a word such as `with`.
fn points_at_command(clause: &str) -> bool {
    pattern!(r"(?i)([:：(—–]|\s-|\b(with|via|using|by running))[\s*_]*$").is_match(clause)
        && clause.split_whitespace().count() <= LONGEST_LEAD
}
