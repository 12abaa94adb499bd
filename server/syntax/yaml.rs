//! The top-level keys of YAML front matter and of small YAML files, with spans.

use marked_yaml::types::MarkedScalarNode;
use marked_yaml::{LoadError, Marker, Node};

use super::SyntaxError;
use crate::text::{Line, Span, lines, lines_in};

/// The YAML parser recurses, and real front matter is a few lines.
const MAX_KIBIBYTES: usize = 8;
const MAX_BYTES: usize = MAX_KIBIBYTES * 1024;

#[derive(Clone, Debug)]
pub struct Scalar {
    pub text: String,
    pub span: Span,
}

/// A key with its value, or the values of its list.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Scalar,
    pub values: Vec<Scalar>,
}

/// What stands between the `---` lines at the top of a file.
pub fn front_matter(source: &str) -> Option<Result<Span, SyntaxError>> {
    let is_ruler = |line: &Line| line.text.trim_end() == "---";
    let mut lines = lines(source);
    let opener = lines.next().filter(is_ruler)?;
    let Some(closer) = lines.find(is_ruler) else {
        let message = "the front matter has no closing `---`; add that line below it".into();
        return Some(Err(SyntaxError { span: opener.span(), message }));
    };
    Some(Ok(Span::new(opener.next, closer.start)))
}

/// Where the front matter's text ends, or 0 in a file without any.
pub fn end_of_front_matter(source: &str) -> usize {
    match front_matter(source) {
        Some(Ok(matter)) => matter.end,
        _ => 0,
    }
}

pub fn parse(source: &str, part: Span) -> Result<Vec<Entry>, SyntaxError> {
    if part.len() > MAX_BYTES {
        let message = format!("the YAML is longer than the limit of {MAX_KIBIBYTES} KiB");
        return Err(SyntaxError { span: Span::at(part.start), message });
    }
    let input = Input { source, start: part.start, lines: lines_in(source, part).collect() };
    let yaml: String = input.lines.iter().flat_map(|line| [line.text, "\n"]).collect();
    match marked_yaml::parse_yaml(0, &yaml) {
        Ok(root) => Ok(input.entries(&root)),
        // Valid YAML that this parser does not take is not the writer's fault.
        Err(LoadError::UnexpectedAnchor(_) | LoadError::UnexpectedTag(_)) => Ok(Vec::new()),
        Err(LoadError::ScanError(marker, _)) => {
            let message =
                "the YAML is not valid here; check its quotes, colons, brackets and indentation".into();
            Err(SyntaxError { span: input.rest_of_line(Some(&marker)), message })
        }
        Err(_) => {
            let span = input.span_of(input.lines.first());
            Err(SyntaxError { span, message: "the YAML must be lines of the form `key: value`".into() })
        }
    }
}

/// The lines that the parser was given, to turn its places into spans.
struct Input<'a> {
    source: &'a str,
    start: usize,
    lines: Vec<Line<'a>>,
}

impl Input<'_> {
    fn entries(&self, root: &Node) -> Vec<Entry> {
        let Some(mapping) = root.as_mapping() else { return Vec::new() };
        mapping
            .iter()
            .map(|(key, value)| Entry { key: self.scalar(key), values: self.values(value) })
            .collect()
    }

    fn values(&self, node: &Node) -> Vec<Scalar> {
        match node {
            Node::Scalar(value) => vec![self.scalar(value)],
            Node::Sequence(list) => {
                list.iter().filter_map(Node::as_scalar).map(|value| self.scalar(value)).collect()
            }
            Node::Mapping(_) => Vec::new(),
        }
    }

    fn scalar(&self, node: &MarkedScalarNode) -> Scalar {
        let text = node.as_str();
        let rest = self.rest_of_line(node.span().start());
        // A value with escapes, or on several lines, is not written as it reads.
        let span = match self.source[rest].find(text) {
            Some(at) => Span::new(rest.start + at, rest.start + at + text.len()),
            None => rest,
        };
        Scalar { text: text.to_owned(), span }
    }

    /// From the marker on, or else the last line. The parser counts lines and characters from 1.
    fn rest_of_line(&self, marker: Option<&Marker>) -> Span {
        if let Some(marker) = marker
            && let Some(number) = marker.line().checked_sub(1)
            && let Some(line) = self.lines.get(number)
        {
            let column = line.text.char_indices().nth(marker.column().saturating_sub(1));
            return Span::new(line.start + column.map_or(0, |(at, _)| at), line.end());
        }
        self.span_of(self.lines.last())
    }

    fn span_of(&self, line: Option<&Line>) -> Span {
        match line {
            Some(line) => line.span(),
            None => Span::at(self.start),
        }
    }
}
