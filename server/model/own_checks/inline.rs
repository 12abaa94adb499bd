//! The checks among the code spans of a paragraph.

use super::evidence::{self, Expectation, Request};
use super::folder::{self, Folder};
use super::sentences::{self, Series};
use super::setting::Setting;
use super::wording::{self, Label};
use crate::text::Span;
use crate::text::words::{folded, has_listed_word, is_listed, pattern};

/// What may stand between the start of a clause and a command that is its subject.
const SUBJECT_OPENERS: &str =
    "verify ensure confirm check validate sure that and until so full the then run when make";

pub struct Paragraph<'a> {
    pub text: &'a str,
    pub setting: &'a Setting,
    pub is_box: bool,
    /// What an `Expected:` field below it says.
    pub expectation: Expectation,
}

/// A sentence, and what holds for all of its commands.
struct Sentence<'a> {
    text: &'a str,
    /// The text without its code.
    words: &'a str,
    label: Option<Label>,
    expectation: Expectation,
}

/// `folder` is where an earlier `cd` has led.
pub fn checks(paragraph: &Paragraph, folder: &mut Folder) -> Vec<String> {
    let mut checks = Vec::new();
    let marked = sentences::with_commands_marked(paragraph.text);
    let all_words = sentences::masked(&marked);
    let label = wording::split_label(&all_words).map(|(label, _)| label);
    if paragraph.setting.is_aside || matches!(label, Some(Label::Aside | Label::Expected)) {
        return checks;
    }
    let texts = sentences::split(&marked);
    let mut setting = paragraph.setting.clone();
    for (index, text) in texts.iter().enumerate() {
        let words = sentences::masked(text);
        let next = texts.get(index + 1).and_then(|next| expectation_in_remark(next));
        let sentence =
            Sentence { text, words: &words, label, expectation: next.unwrap_or(paragraph.expectation) };
        let is_doubted =
            wording::is_hedged(&words) || wording::allows_failure(&words) || wording::is_survey(&words);
        let all = sentences::series(text);
        for (position, series) in all.iter().enumerate() {
            let before =
                Span::new(position.checked_sub(1).map_or(0, |last| all[last].span.end), series.span.start);
            let after =
                Span::new(series.span.end, all.get(position + 1).map_or(text.len(), |next| next.span.start));
            if wording::writes_commands(&sentence.words[before]) {
                break;
            }
            let (request, expectation) = sentence.says_of(before, after, &setting, paragraph.is_box);
            let place = sentence.folder_of(series, before, after).or(setting.folder.clone());
            for command in &series.commands {
                if folder::is_cd(command) {
                    folder.follow(command);
                } else if !is_doubted && evidence::is_check(command, request, expectation) {
                    checks.extend(place.as_ref().unwrap_or(folder).applied_to(command));
                }
            }
        }
        setting.needs_clear_words |= wording::is_red_phase(&words) || wording::writes_commands(&words);
    }
    checks
}

/// What a sentence such as `It must fail.` says of the command in front of it.
fn expectation_in_remark(sentence: &str) -> Option<Expectation> {
    let words = sentences::masked(sentence);
    let is_remark = pattern!(
        r"(?i)^\W*(expect|it\b|they\b|this\b|should|must|all\b|both\b|confirm|verify|(the |new )*tests?\b)"
    )
    .is_match(&words);
    match Expectation::stated_in(&words) {
        expectation @ (Expectation::Success | Expectation::Failure) if is_remark => Some(expectation),
        _ => None,
    }
}

impl Sentence<'_> {
    /// Reads the words on both sides of a series.
    fn says_of(&self, before: Span, after: Span, setting: &Setting, is_box: bool) -> (Request, Expectation) {
        let (lead, remark) = (&self.words[before], &self.words[after]);
        let is_alternative = pattern!(r"(?i)^[\s,(]*(or\b|/\s*$)|\bor\W*$|(?-i:\bOR\b)").is_match(remark)
            || pattern!(r"(?i)\bor( run| with| just)?[\s:]*$|^\s*/\s*$").is_match(lead);
        if is_alternative {
            return (Request::None, Expectation::Failure);
        }
        let value = wording::split_label(lead).map_or(lead, |(_, value)| value);
        let opens_clause = !has_words(value) || pattern!(r"[;；]\s*$|\bAND\s*$").is_match(lead);
        let is_ordered = wording::last_order(lead).is_some_and(leads_to_command);
        let outer = match self.label {
            Some(Label::Check) => Request::Check,
            Some(Label::Run) => Request::Run,
            _ if is_box && before.start == 0 && !has_words(remark) => setting.request.max(Request::Run),
            _ => setting.request,
        };
        let mut request = Request::None;
        if opens_clause {
            request = outer;
        } else if is_ordered {
            request = Request::Run;
        }
        if request == Request::Check && has_words(remark) {
            request = Request::Run;
        }

        let is_subject = opens_clause || is_ordered || opens_subject(lead);
        let is_said_to_pass = (is_subject && wording::starts_with_success(remark))
            || (is_ordered
                && pattern!(r"(?i)\b(confirm|verify|ensure|sure|check|expect\w*|until|must|should)\b")
                    .is_match(remark)
                && wording::says_success(remark))
            || (wording::says_success(lead) && ends_with_pointer(lead) && !wording::speaks_of_writing(lead));
        let expectation = if self.expectation == Expectation::Failure {
            Expectation::Failure
        } else if is_said_to_pass {
            Expectation::Success
        } else if request == Request::None {
            Expectation::Unsaid
        } else if self.expectation != Expectation::Unsaid {
            self.expectation
        } else if opens_clause && wording::expects_a_match(remark) {
            Expectation::Match
        } else if setting.needs_clear_words && self.label != Some(Label::Check) {
            Expectation::Failure
        } else if setting.expects_success {
            Expectation::Success
        } else {
            Expectation::Unsaid
        };
        (request, expectation)
    }

    fn folder_of(&self, series: &Series, before: Span, after: Span) -> Option<Folder> {
        let order_start =
            wording::last_order(&self.words[before]).map_or(before.start, |order| before.end - order.len());
        let opening = wording::split_label(self.words).map_or(0, |(_, value)| self.words.len() - value.len());
        let sure = folder::at_start(&self.text[after]).or_else(|| folder::at_start(&self.text[opening..]));
        if sure.is_some() {
            return sure;
        }
        let is_argument = |folder: &Folder| match folder {
            Folder::Named(path) => series.commands.iter().any(|command| command.contains(path.as_str())),
            _ => false,
        };
        if let Some(folder) = folder::anywhere(&self.text[order_start..before.end]) {
            return if is_argument(&folder) { None } else { Some(folder) };
        }
        // Further behind the command, a folder may be where it runs or only what it looks at.
        match folder::anywhere(&self.text[after])? {
            folder if folder == Folder::Root || is_argument(&folder) => None,
            _ => Some(Folder::Unclear),
        }
    }
}

/// Ids and tags such as `T012 [P]` are no words.
fn has_words(text: &str) -> bool {
    let text = pattern!(r"\[[^\]]{0,20}\]|\b[A-Za-z-]{0,5}[0-9]\w*").replace_all(text, "");
    text.contains(char::is_alphabetic)
}

/// Whether an order such as `Run the unit tests with` is about the code that follows it.
fn leads_to_command(order: &str) -> bool {
    let words = folded(order);
    let mut rest = words.split(' ').skip_while(|word| is_listed(word, "re")).skip(1);
    let is_direct = rest
        .all(|word| is_listed(word, "the a full final again that sure all both command tests test suite"));
    is_direct
        || (ends_with_pointer(order) && !has_listed_word(order, "mentions lists includes contains says"))
}

fn ends_with_pointer(lead: &str) -> bool {
    pattern!(r"(?i)([:：(—–]|\s-|\b(with|via|using|by running))[\s*_]*$").is_match(lead)
}

fn opens_subject(lead: &str) -> bool {
    let clause = lead.rsplit([',', ';', ':', '—', '(']).next().unwrap_or(lead);
    !has_words(clause)
        || folded(clause).rsplit(' ').next().is_some_and(|word| is_listed(word, SUBJECT_OPENERS))
}
