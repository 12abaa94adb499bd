//! The top-level keys of YAML front matter and of small YAML files, with spans.

use marked_yaml::{LoadError, Marker, Node};

use super::SyntaxError;
use crate::text::{Line, Span, lines, lines_in};

/// The YAML parser recurses, and real front matter is a few lines.
const MAX_BYTES: usize = 8 << 10;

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
    Some(lines.find(is_ruler).map(|closer| Span::new(opener.next, closer.start)).ok_or_else(|| SyntaxError {
        span: Span::new(opener.start, opener.end()),
        message: "The front matter has no closing `---`".into(),
    }))
}

pub fn parse(source: &str, part: Span) -> Result<Vec<Entry>, SyntaxError> {
    if part.len() > MAX_BYTES {
        let message = format!("It is longer than the limit of {} KiB", MAX_BYTES >> 10);
        return Err(SyntaxError { span: Span::at(part.start), message });
    }
    let lines: Vec<Line> = lines_in(source, part).collect();
    let yaml: String = lines.iter().flat_map(|line| [line.text, "\n"]).collect();
    let rest_of_line = |marker: Option<&Marker>| {
        let at = marker.and_then(|marker| Some((lines.get(marker.line().checked_sub(1)?)?, marker.column())));
        let Some((line, column)) = at.or(lines.last().map(|line| (line, 1))) else {
            return Span::at(part.start);
        };
        let column = line.text.char_indices().nth(column.saturating_sub(1)).map_or(0, |(at, _)| at);
        Span::new(line.start + column, line.end())
    };
    let scalar = |node: &marked_yaml::types::MarkedScalarNode| {
        let (rest, text) = (rest_of_line(node.span().start()), node.as_str());
        let span = source[rest]
            .find(text)
            .map_or(rest, |at| Span::new(rest.start + at, rest.start + at + text.len()));
        Scalar { text: text.to_owned(), span }
    };
    let root = match marked_yaml::parse_yaml(0, &yaml) {
        Ok(root) => root,
        // Valid YAML that this parser does not take is not the writer's fault.
        Err(LoadError::UnexpectedAnchor(_) | LoadError::UnexpectedTag(_)) => return Ok(Vec::new()),
        Err(LoadError::ScanError(marker, error)) => {
            return Err(SyntaxError { span: rest_of_line(Some(&marker)), message: error.info().to_owned() });
        }
        Err(_) => {
            let span = lines.first().map_or(Span::at(part.start), |line| Span::new(line.start, line.end()));
            return Err(SyntaxError { span, message: "Expected lines of `key: value`".into() });
        }
    };
    let entries = root.as_mapping().into_iter().flat_map(|mapping| mapping.iter()).map(|(key, value)| {
        let values = match value {
            Node::Scalar(value) => vec![scalar(value)],
            Node::Sequence(values) => values.iter().filter_map(Node::as_scalar).map(scalar).collect(),
            Node::Mapping(_) => Vec::new(),
        };
        Entry { key: scalar(key), values }
    });
    Ok(entries.collect())
}
