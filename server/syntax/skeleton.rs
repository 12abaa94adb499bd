//! What the parser is shown: each line cut down to the part that decides block structure.
//!
//! Inline text is where tree-sitter-md spends its time and meets its errors (half-typed tables, NUL,
//! link definitions), so all of it becomes one letter. Every bullet becomes `-`, so that sub-items
//! nest as people mean them to under `10.` or `-[ ]`. A line's shape never depends on another line.

use super::lexer;
use crate::text::{Line, Span, lines_in, words::strip_word};

/// Keeps the parser's own nesting under the 255 levels that its scanner can hold.
const WIDEST_INDENT: usize = 420;
const VERBATIM_TAGS: [&str; 4] = ["pre", "script", "style", "textarea"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Blank,
    Text,
    TableRow,
    Bullet,
    Conflict,
    Other,
}

pub struct SourceLine<'a> {
    pub line: Line<'a>,
    /// The line without indentation or trailing space.
    pub content: &'a str,
    pub indent: usize,
    pub shape: Shape,
}

#[derive(Default)]
pub struct Skeleton<'a> {
    pub text: String,
    pub lines: Vec<SourceLine<'a>>,
    /// For each row of `text`, the first line it stands for: a run of like lines is one row.
    pub rows: Vec<usize>,
}

impl<'a> Skeleton<'a> {
    /// Reads lines from `start` until there are `row_limit` rows or the text ends.
    pub fn new(source: &'a str, start: usize, row_limit: usize) -> Self {
        Self::joining(source, start, row_limit, continues)
    }

    /// Gives a line no row of its own where `continues` says so.
    pub fn joining(
        source: &'a str,
        start: usize,
        row_limit: usize,
        continues: impl Fn(&str, &str, usize) -> bool,
    ) -> Self {
        // A leading blank row keeps `---` at the top of a window from opening front matter.
        let mut skeleton = Self { text: "\n".into(), rows: vec![0], ..Self::default() };
        let mut last_row = 0;
        for line in lines_in(source, Span::new(start, source.len())) {
            let row = skeleton.text.len();
            let content = line.text.trim();
            let indent = indent_width(line.text);
            let shape = write_row(&mut skeleton.text, content, indent);
            let run = skeleton.lines.len() - skeleton.rows.last().copied().unwrap_or(0);
            if continues(&skeleton.text[last_row..row], &skeleton.text[row..], run) {
                skeleton.text.truncate(row);
            } else if skeleton.rows.len() > row_limit {
                skeleton.text.truncate(row);
                break;
            } else {
                last_row = row;
                skeleton.rows.push(skeleton.lines.len());
            }
            skeleton.lines.push(SourceLine { line, content, indent, shape });
        }
        skeleton
    }

    pub fn line_of_row(&self, row: usize) -> usize {
        self.rows.get(row).copied().unwrap_or(self.lines.len())
    }
}

/// Whether the parser can do without `row`, because it can only go on with what the row above began.
/// A run of sibling bullets is cut short, so that an edit in a flat list re-reads little.
fn continues(above: &str, row: &str, run: usize) -> bool {
    const LONGEST_RUN_OF_BULLETS: usize = 32;
    let (above_content, content) = (above.trim_start_matches(' '), row.trim_start_matches(' '));
    let (above_indent, indent) = (above.len() - above_content.len(), row.len() - content.len());
    match (above_content, content) {
        ("\n", "\n") => true,
        ("a\n", "a\n") => indent >= above_indent,
        ("- a\n", "a\n") => indent >= above_indent + 2,
        ("- a\n", "- a\n") => indent == above_indent && run < LONGEST_RUN_OF_BULLETS,
        _ => false,
    }
}

/// The run of backticks or tildes that opens or closes a fence, and the text after it.
pub fn fence(content: &str) -> Option<(&str, &str)> {
    let sign = content.bytes().next().filter(|sign| matches!(sign, b'`' | b'~'))?;
    let (run, info) = content.split_at(content.bytes().take_while(|&byte| byte == sign).count());
    (run.len() >= 3 && !(sign == b'`' && info.contains('`'))).then(|| (run, info.trim()))
}

/// The level and text of a `#` heading.
pub fn heading(content: &str) -> Option<(u8, &str)> {
    let rest = content.trim_start_matches('#');
    let (level, title) = (content.len() - rest.len(), rest.trim_start());
    let spaced = rest.is_empty() || title.len() < rest.len();
    let unclosed = title.trim_end_matches('#');
    let title = if unclosed.ends_with(' ') { unclosed.trim_end() } else { title };
    ((1..=6).contains(&level) && spaced).then_some((level as u8, title))
}

pub fn is_verbatim_tag(content: &str) -> bool {
    tag_name(content).is_some_and(|name| VERBATIM_TAGS.iter().any(|tag| name.eq_ignore_ascii_case(tag)))
}

pub fn closes_verbatim_tag(content: &str) -> bool {
    memchr::memchr_iter(b'<', content.as_bytes()).any(|at| {
        let name = content[at..].strip_prefix("</");
        VERBATIM_TAGS
            .iter()
            .any(|tag| name.and_then(|name| strip_word(name, tag)?.strip_prefix('>')).is_some())
    })
}

fn indent_width(line: &str) -> usize {
    let spaces = line.chars().take_while(|c| c.is_whitespace());
    spaces.fold(0, |width, c| if c == '\t' { width + 4 - width % 4 } else { width + 1 })
}

fn write_row(out: &mut String, content: &str, indent: usize) -> Shape {
    if content.is_empty() || (indent == 0 && is_conflict_marker(content)) {
        out.push('\n');
        return if content.is_empty() { Shape::Blank } else { Shape::Conflict };
    }
    out.extend(std::iter::repeat_n(' ', indent.min(WIDEST_INDENT)));
    let shape = if let Some(rule) = ruler(content) {
        out.push_str(rule);
        Shape::Other
    } else if let Some((_, body)) = lexer::bullet(content) {
        out.push_str("- ");
        // Only a fence may open on a bullet's line: `- <b>` and `- # 3` are text to their writers.
        if !write_fence(out, body) {
            out.push('a');
        }
        Shape::Bullet
    } else if write_fence(out, content) || write_opener(out, content, indent) {
        Shape::Other
    } else {
        out.push('a');
        if content.starts_with('|') { Shape::TableRow } else { Shape::Text }
    };
    if memchr::memchr(b'>', content.as_bytes()).is_some() {
        if content.contains("-->") {
            out.push_str(" -->");
        }
        if closes_verbatim_tag(content) {
            out.push_str(" </pre>");
        }
    }
    out.push('\n');
    shape
}

fn write_fence(out: &mut String, content: &str) -> bool {
    let Some((run, info)) = fence(content) else { return false };
    out.push_str(&run[..run.len().min(200)]);
    if !info.is_empty() {
        out.push('a');
    }
    true
}

fn write_opener(out: &mut String, content: &str, indent: usize) -> bool {
    if heading(content).is_some() {
        out.push_str("# a");
    } else if content.starts_with('>') {
        out.push_str("> a");
    } else if content.starts_with("<!--") {
        out.push_str("<!--");
    } else if is_verbatim_tag(content) {
        out.push_str("<pre>");
    } else if indent >= 2 && tag_name(content).is_some() {
        // The grammar loses a whole item if HTML in it is followed by a blank line and more of the item.
        out.push('a');
    } else if let Some(name) = tag_name(content) {
        let alone = content.find('>') == Some(content.len() - 1);
        out.extend(["<", name, if alone { ">" } else { "> a" }]);
    } else {
        return false;
    }
    true
}

fn tag_name(content: &str) -> Option<&str> {
    let tag = content.strip_prefix('<')?;
    let letters = tag.strip_prefix('/').unwrap_or(tag);
    let rest = letters.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let named = letters.starts_with(|c: char| c.is_ascii_alphabetic()) && letters.len() - rest.len() <= 10;
    (named && (rest.is_empty() || rest.starts_with([' ', '>', '/']))).then(|| &tag[..tag.len() - rest.len()])
}

/// A thematic break, or the underline of a heading.
fn ruler(content: &str) -> Option<&'static str> {
    let sign = content.chars().next().filter(|sign| matches!(sign, '-' | '*' | '_' | '='))?;
    let signs = content.chars().filter(|c| !c.is_whitespace());
    let count = signs.into_iter().try_fold(0, |count, c| (c == sign).then_some(count + 1))?;
    match (sign, count == content.len()) {
        _ if count < 3 => None,
        ('=', solid) => solid.then_some("==="),
        ('-', true) => Some("---"),
        _ => Some("___"),
    }
}

fn is_conflict_marker(content: &str) -> bool {
    let after = ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().find_map(|run| content.strip_prefix(run));
    after.is_some_and(|after| after.is_empty() || after.starts_with(' '))
}
