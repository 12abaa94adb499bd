//! What the title, the step and the bullets above a paragraph say about it.

use super::blocks::{Prose, Shape};
use super::evidence::{Expectation, Request};
use super::folder::{self, Folder};
use super::sentences;
use super::wording::{self, Label};
use crate::text::words::{has_listed_word, pattern};

#[derive(Clone)]
pub struct Setting {
    /// What is asked of a command that stands alone here.
    pub request: Request,
    /// The text above says that what follows succeeds.
    pub expects_success: bool,
    /// Nothing here is a check.
    pub is_aside: bool,
    /// The work is a failing test or a text with commands in it, so `Run …` alone makes no check.
    pub needs_clear_words: bool,
    pub folder: Option<Folder>,
}

impl Setting {
    pub const PLAIN: Self = Self {
        request: Request::None,
        expects_success: false,
        is_aside: false,
        needs_clear_words: false,
        folder: None,
    };

    /// What is expected of a command of which nothing else is said.
    pub fn expectation(&self) -> Expectation {
        if self.needs_clear_words {
            Expectation::Failure
        } else if self.expects_success {
            Expectation::Success
        } else {
            Expectation::Unsaid
        }
    }

    /// The setting of all that belongs to a title. Its words are about the work, and seldom about a command.
    pub fn under_title(&self, title: &str) -> Self {
        let words = sentences::masked(title);
        let is_about_checking = wording::is_about_checking(&words) && !wording::speaks_of_writing(&words);
        Self {
            request: if is_about_checking { Request::Run } else { Request::None },
            expects_success: false,
            is_aside: self.is_aside,
            needs_clear_words: self.needs_clear_words
                || wording::is_red_phase(&words)
                || wording::writes_commands(&words)
                || (wording::speaks_of_writing(&words) && wording::names_file_of_commands(title)),
            folder: if is_about_checking {
                folder::anywhere(title).or(self.folder.clone())
            } else {
                self.folder.clone()
            },
        }
    }

    /// The setting of what a step, a bullet or a line with a colon leads in.
    pub fn under(&self, text: &str) -> Self {
        let words = sentences::masked(text);
        let lead = sentences::split(text).pop().unwrap_or_default();
        let lead_words = sentences::masked(lead);
        let label = wording::split_label(&words).map(|(label, _)| label);
        let mut inner = self.under_title(text);
        inner.request = self.under_title(lead).request;
        inner.is_aside |=
            matches!(label, Some(Label::Aside | Label::Expected)) || wording::is_hedged(&lead_words);
        inner.needs_clear_words |= wording::allows_failure(&lead_words) || wording::is_survey(&lead_words);
        inner.expects_success = wording::says_success(&lead_words)
            && !wording::speaks_of_writing(&lead_words)
            && !has_listed_word(&lead_words, "after once")
            && !inner.needs_clear_words;
        if label == Some(Label::Check) {
            inner.request = Request::Check;
            inner.needs_clear_words = wording::allows_failure(&lead_words);
        } else if label == Some(Label::Run) {
            inner.request = Request::Run;
            inner.expects_success |= self.expects_success;
        }
        if pattern!(r"^\W*(?i:in|from|inside)\b").is_match(lead) && inner.request != Request::None {
            inner.folder = folder::at_start(lead).or(inner.folder);
        }
        inner
    }
}

/// The paragraphs that still hold for the one that comes next, the outermost first.
pub struct Leads {
    outermost: Setting,
    open: Vec<Lead>,
}

struct Lead {
    indent: usize,
    shape: Shape,
    setting: Setting,
}

impl Leads {
    pub fn new(outermost: Setting) -> Self {
        Self { outermost, open: Vec::new() }
    }

    pub fn setting(&self) -> &Setting {
        self.open.last().map_or(&self.outermost, |lead| &lead.setting)
    }

    /// Forgets the leads that end above `prose`.
    pub fn advance_to(&mut self, prose: &Prose) {
        while self.open.pop_if(|lead| !lead.reaches(prose)).is_some() {}
    }

    pub fn open(&mut self, prose: &Prose) {
        let setting = match prose.shape {
            Shape::Title => self.setting().under_title(&prose.text),
            _ => self.setting().under(&prose.text),
        };
        self.open.push(Lead { indent: prose.indent, shape: prose.shape, setting });
    }
}

impl Lead {
    fn reaches(&self, prose: &Prose) -> bool {
        match self.shape {
            Shape::Title => true,
            Shape::Step => prose.shape != Shape::Step,
            Shape::Paragraph => {
                prose.indent >= self.indent && matches!(prose.shape, Shape::Bullet | Shape::Box)
            }
            Shape::Box | Shape::Bullet => prose.indent > self.indent,
        }
    }
}
