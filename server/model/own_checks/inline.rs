//! The checks among the code spans of a paragraph.

use super::evidence::{self, Expectation, Request};
use super::folder::{self, Folder};
use super::mention::Mention;
use super::sentences;
use super::setting::Setting;
use super::wording::{self, Label};
use crate::text::words::pattern;

pub struct Paragraph<'a> {
    pub text: &'a str,
    pub setting: &'a Setting,
    pub is_box: bool,
    /// What an `Expected:` field below it says.
    pub expectation: Expectation,
}

/// What holds for all the commands of a sentence.
struct Sentence<'a> {
    setting: &'a Setting,
    label: Option<Label>,
    is_box: bool,
    expectation: Expectation,
}

/// `folder` is where an earlier `cd` has led.
pub fn checks(paragraph: &Paragraph, folder: &mut Folder) -> Vec<String> {
    let mut checks = Vec::new();
    if paragraph.setting.is_aside || !paragraph.text.contains('`') {
        return checks;
    }
    let label = wording::split_label(&sentences::masked(paragraph.text)).map(|(label, _)| label);
    if matches!(label, Some(Label::Aside | Label::Expected)) {
        return checks;
    }
    let texts = sentences::split(paragraph.text);
    let mut setting = paragraph.setting.clone();
    for (index, text) in texts.iter().enumerate() {
        let words = sentences::masked(text);
        let is_doubted =
            wording::is_hedged(&words) || wording::allows_failure(&words) || wording::is_survey(&words);
        let in_remark = texts.get(index + 1).and_then(|next| expectation_in_remark(next));
        let expectation =
            if is_doubted { Expectation::Failure } else { in_remark.unwrap_or(paragraph.expectation) };
        let sentence = Sentence { setting: &setting, label, is_box: paragraph.is_box, expectation };
        checks.extend(sentence.checks(text, &words, folder));
        setting.needs_clear_words |= wording::is_red_phase(&words)
            || wording::writes_commands(&words)
            || wording::names_file_of_commands(text);
    }
    checks
}

/// What a sentence such as `It must fail.` says of the command in front of it.
fn expectation_in_remark(sentence: &str) -> Option<Expectation> {
    let words = sentences::masked(sentence);
    let remark =
        pattern!(r"(?i)^\W*(expect|(it|they|this|should|must|all|both|confirm|verify|(the |new )*tests?)\b)");
    if pattern!(r"(?i)^\s*([(（]|skip|optional|only if)").is_match(&words) && wording::is_hedged(&words) {
        return Some(Expectation::Failure);
    }
    match Expectation::stated_in(&words) {
        expectation @ (Expectation::Success | Expectation::SomeSuccess | Expectation::Failure)
            if remark.is_match(&words) =>
        {
            Some(expectation)
        }
        _ => None,
    }
}

impl Sentence<'_> {
    /// `words` is `text` without its code.
    fn checks(&self, text: &str, words: &str, folder: &mut Folder) -> Vec<String> {
        let mut checks = Vec::new();
        let value_start = wording::split_label(words).map_or(0, |(_, value)| words.len() - value.len());
        let outer_folder = folder::at_start(&text[value_start..]).or(self.setting.folder.clone());
        for mention in Mention::all(text, words) {
            if mention.is_content() {
                break;
            }
            let request = self.request(&mention);
            let expectation = self.expectation(&mention, request);
            let named_folder = mention.folder().or(outer_folder.clone());
            for command in &mention.commands {
                if folder::is_cd(command) {
                    folder.follow(command);
                } else if evidence::is_check(command, request, expectation) {
                    checks.extend(named_folder.as_ref().unwrap_or(folder).applied_to(command));
                }
            }
        }
        checks
    }

    fn request(&self, mention: &Mention) -> Request {
        if !mention.opens_clause() {
            return if mention.is_ordered() { Request::Run } else { Request::None };
        }
        let request = match self.label {
            Some(Label::Check) => Request::Check,
            Some(Label::Run) => Request::Run,
            _ if self.is_box && mention.is_first && !mention.has_remark() => {
                self.setting.request.max(Request::Run)
            }
            _ => self.setting.request,
        };
        if mention.has_remark() { request.min(Request::Run) } else { request }
    }

    fn expectation(&self, mention: &Mention, request: Request) -> Expectation {
        if self.expectation == Expectation::Failure || mention.is_alternative() || mention.is_incomplete() {
            Expectation::Failure
        } else if mention.is_said_to_pass() {
            Expectation::Success
        } else if request == Request::None {
            Expectation::Unsaid
        } else if self.expectation != Expectation::Unsaid {
            self.expectation
        } else if mention.is_said_to_match() {
            Expectation::Match
        } else if mention.is_said_to_do_something_else() {
            Expectation::Output
        } else if self.label == Some(Label::Check) {
            Expectation::Unsaid
        } else {
            self.setting.expectation()
        }
    }
}
