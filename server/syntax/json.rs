//! Strict JSON with the span of every value.

use jsonc_parser::common::Ranged;
use jsonc_parser::{ParseOptions, ParseResult, ast};

use super::SyntaxError;
use super::document::MAX_DEPTH;
use crate::text::words::pattern;
use crate::text::{BOM, Span};

#[derive(Clone, Debug)]
pub struct Json {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number,
    String(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

pub const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Half a surrogate pair, which JavaScript writes and serde refuses, becomes one character of the same width.
pub fn without_lone_surrogates(json: &str) -> String {
    // An escaped backslash, a whole pair, or a half; only the half is captured.
    let escapes = pattern!(r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})");
    let replacement = |found: &regex::Captures| match found.get(1) {
        Some(_) => char::REPLACEMENT_CHARACTER.to_string(),
        None => found[0].to_owned(),
    };
    escapes.replace_all(json, replacement).into_owned()
}

pub fn parse(source: &str) -> Result<Json, SyntaxError> {
    let start = if source.starts_with(BOM) { BOM.len() } else { 0 };
    parse_in(source, Span::new(start, source.len()))
}

/// Parses a part of `source`, such as the inside of a fence.
pub fn parse_in(source: &str, part: Span) -> Result<Json, SyntaxError> {
    match jsonc_parser::parse_to_ast(&source[part], &Default::default(), &STRICT) {
        Ok(ParseResult { value: Some(value), .. }) => convert(value, part.start, 0),
        Ok(_) => Err(SyntaxError { span: Span::at(part.start), message: "the JSON is empty".into() }),
        Err(error) => {
            let start = source.floor_char_boundary(part.start + error.range().start);
            let end = source.ceil_char_boundary(part.start + error.range().end).max(start);
            Err(SyntaxError { span: Span::new(start, end), message: error.kind().to_string() })
        }
    }
}

/// `base` is the offset of the parsed part.
fn convert(value: ast::Value, base: usize, depth: usize) -> Result<Json, SyntaxError> {
    let span = Span::new(base + value.start(), base + value.end());
    if depth > MAX_DEPTH {
        let message = format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels");
        return Err(SyntaxError { span: Span::at(span.start), message });
    }
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
        ast::Value::NumberLit(_) => Value::Number,
        ast::Value::StringLit(literal) => Value::String(literal.value.into_owned()),
        ast::Value::Array(array) => {
            let mut elements = Vec::with_capacity(array.elements.len());
            for element in array.elements {
                elements.push(convert(element, base, depth + 1)?);
            }
            Value::Array(elements)
        }
        ast::Value::Object(object) => {
            let mut members = Vec::with_capacity(object.properties.len());
            for member in object.properties {
                members.push((member.name.into_string(), convert(member.value, base, depth + 1)?));
            }
            Value::Object(members)
        }
    };
    Ok(Json { span, value })
}

impl Json {
    /// Of a repeated key the last counts, as in JavaScript.
    pub fn get(&self, key: &str) -> Option<&Json> {
        let Value::Object(members) = &self.value else { return None };
        members.iter().rev().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.value { Some(text) } else { None }
    }

    pub fn string(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn elements(&self) -> &[Json] {
        if let Value::Array(elements) = &self.value { elements } else { &[] }
    }

    /// The elements of the array at `key`; none where there is no such array.
    pub fn list(&self, key: &str) -> &[Json] {
        self.get(key).map_or(&[], Json::elements)
    }

    /// The narrowest span that shows the value: a string without its quotes, a container's opener.
    pub fn focus(&self) -> Span {
        match &self.value {
            Value::String(text) if !text.is_empty() => Span::new(self.span.start + 1, self.span.end - 1),
            Value::Array(_) | Value::Object(_) => Span::new(self.span.start, self.span.start + 1),
            _ => self.span,
        }
    }
}
