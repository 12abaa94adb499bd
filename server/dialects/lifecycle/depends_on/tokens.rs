//! Splits the value of `Depends on` into numbers, words and the punctuation that matters.

use crate::syntax::inline;
use crate::text::words::strip_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// `2`, `2a` or `1.3`.
    Number(&'a str),
    Word(&'a str),
    OpeningBracket,
    Comma,
    /// A closing bracket, a semicolon or a line break.
    ClauseEnd,
}

pub struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(value: &'a str) -> Self {
        Self { rest: value }
    }

    /// What is not read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Skips past the first of `ends`, or else everything.
    pub fn skip_past(&mut self, ends: &[char]) {
        self.rest = match self.rest.split_once(ends) {
            Some((_, behind)) => behind,
            None => "",
        };
    }

    /// Takes the `–2.4` or `to Task 2.4` that makes a range of the number just read, and returns its end.
    pub fn range_end(&mut self, first: &str) -> Option<&'a str> {
        let behind_sign = inline::after_range_sign(self.rest)?;
        let behind_keyword = strip_word(behind_sign, "task ").or(strip_word(behind_sign, "phase "));
        let number = behind_keyword.unwrap_or(behind_sign);
        let last = inline::dotted_number(number)?;
        if last.contains('.') != first.contains('.') {
            return None;
        }
        self.rest = &number[last.len()..];
        Some(last)
    }

    fn take_bytes(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let start = self.rest.find(starts_token)?;
        self.rest = &self.rest[start..];
        if let Some(number) = inline::dotted_number(self.rest) {
            return Some(Token::Number(self.take_bytes(number.len())));
        }
        // A version such as `1.2.3rc1` is one word, so that its parts are not tried as ids in turn.
        let is_version = self.rest.starts_with(|c: char| c.is_ascii_digit());
        let ends_word = |c: char| !(c.is_alphanumeric() || (is_version && c == '.'));
        let word_length = self.rest.find(ends_word).unwrap_or(self.rest.len());
        if word_length > 0 {
            return Some(Token::Word(self.take_bytes(word_length)));
        }
        match self.take_bytes(1) {
            "(" => Some(Token::OpeningBracket),
            "," => Some(Token::Comma),
            _ => Some(Token::ClauseEnd),
        }
    }
}

fn starts_token(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '(' | ')' | ',' | ';' | '\n')
}
