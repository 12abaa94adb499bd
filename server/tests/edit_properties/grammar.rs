//! planls's notation as the manual describes it, written apart from the product's readers.
//!
//! A pattern is tried on one line at a time, and its groups are the notation. Each pattern says where in a
//! line the notation stands, since the same words in a sentence are the writer's.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

pub type Notation = LazyLock<Regex>;

/// The parts that several patterns share.
const PARTS: &[(&str, &str)] = &[
    ("<opening>", r"<bullet>(?:<tag>\*?\s*)*"),
    ("<field>", r"^\s*(?:[-*+]\s*)?[*_]*"),
    ("<bullet>", r"^\s*(?:<sign>\s+)*<sign>\s*"),
    ("<sign>", r"(?:[-*+]|[0-9]+[.)])"),
    ("<heading>", r"^\s*#{1,6}\s"),
    ("<label>", r"^[^\p{L}\p{N}]*"),
    ("<tag>", r"`?\[[^\[\]]*\]`?"),
    ("<rank>", "(?:P[0-9]+|X*[SML])"),
    ("<time>", r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2})?"),
    ("<id>", r"(?:[A-Z]{1,4}-?)?[0-9]+(?:\.[0-9A-Z]+)*(?:-?\p{L})?"),
    ("<parking>", r"(?:\[<aside>[^\]]*\]|\(<aside>[^)]*\)|\*\*<aside>[^*]*\*\*|<aside>:|- <aside>)"),
    ("<aside>", "(?:deferred|postponed|blocked|on hold|future|skip(?:ped)?|cancelled|out of scope|removed)"),
];

fn compile(pattern: &str) -> Regex {
    let mut pattern = pattern.to_owned();
    for (name, part) in PARTS {
        pattern = pattern.replace(name, part);
    }
    Regex::new(&pattern).unwrap()
}

macro_rules! notation {
    ($($name:ident = $pattern:expr;)*) => {
        $(pub static $name: Notation = LazyLock::new(|| compile($pattern));)*
    };
}

notation! {
    ITEM = r"<bullet>(?:\[(?:\s*.?\s*\]|[A-Z]+[\]:\s]|(?i:blocked|claimed)[^\w ])|<time>\s*—)";
    COMMENT = r"(?ms)^ *<!--.*?(?:-->|\z)";
    WRAPPED = r"^\s*(?:[^\s>|#*+-]|\*\S)";
    HEADING = r"^ {0,3}(#{1,6})(?:\s|$)";
    TASK_HEADING = r"<heading>\W*(?:(?:Task|Step|Iteration) |T)?[0-9]";
    BOXED_HEADING = r"<heading>(?:[0-9.\s]*(\[.\])|.*\s(\[.\])\s*$)";
    PHASE_HEADING = r"<heading>\W*(?:Phase|阶段) ?[0-9A-Z]";

    LIST_NUMBER = r"^\s*([0-9]+)[.)]";
    BOX = r"<bullet>(\[\s*(?:.?|WIP|DONE)\s*\]|\[WIP:|✓)";
    LEADING_TAGS = r"<bullet>((?:<tag>\*?\s*)+)";
    // The words of a marker or tag are kept, in brackets behind the title.
    WORDS_IN_TAG = r"(?i)(\[(?:BLOCKED|CLAIMED|WIP)\b[^\]]*\])";
    STARTED = r"<bullet>\[~\]";
    TICK = r"<bullet>\[\s*[xX]\s*\]";
    BLOCKED_TAG = r"(?i)<opening>\[BLOCKED\b";
    RANK = r"(?i)^(\[BLOCKED)|[:,\s](P[0-9]+|selfable|external)\b";
    CLAIM = r"`[^`]*`|(\[CLAIMED:[\w.-]+:<time>(?:[+-][0-9:]{5})?\])";
    ASSIGNEE = r"<bullet>.*(\(@[^\s()]+\))";
    ENTRY_DATE = r"<bullet>(<time>\s*—)";
    COMPLETION_NOTE = r"(\((?:<time> )?completed: \w+\))\s*$";
    REMARK = r"(\((?:BLOCKED|SKIPPED)(?: - .*)?\))\s*$";
    PARKING_MARK = r"(?i)(?:<opening>|<heading>)(?:(?:Task )?<id>[.:]?\s*)?(<parking>)|(<parking>)\s*$|(~~)";
    REASON_LABEL = r"<field>(Blocked|Skipped)[*_]*:";
    REASON_END = r"<field>(?:Blocked|Skipped)[*_]*:.*()$";
    STATUS = r"(?i)<field>Status[*_]*:[*_]*\W*(in progress|not started|[\w-]+)";
    FRONT_MATTER_STATUS = r"^status:\s*(\S*)";
    EMBLEM = r"<heading>.*(✅|COMPLETED?)";
    TITLE_TAGS = r"(`\[<rank>\])|((?:\s*\[<rank>\])+)[^\p{L}\p{N}]*$";
    CHOICE = r"<field>(?:Type|Tier)[*_]*:[*_]*\s*(\S*)";
    DELIVERABLE = r"<field>Expected deliverable[*_]*:\s*(.*\S)";
    LAST_RUN = r"(?:<field>|[-,;] [*_]*)last run[*_]*: *(<time>|\(none\)|never|)";
    DEPENDENCIES = r"(?i)<field>(?:Depends(?: on)?|depends_on|Blocked by)[*_]*:|\(depends on ";
    DEPENDENCY = r"(?i)((?:, | and )?\b(?:(?:Task|Step)s? )?<id>\b(?:, | and )?)|[:,\[] *([\w-]+) *(?:[,\]]|$)";
    REQUIREMENT = r"\b((?:FR|NFR|US|QG|RISK|REQ)-?[0-9]+)\b";
    CITATIONS = r"(?i)<field>Requirements[*_]*:";
    NUMBERED_REQUIREMENT = r"[:,] *([0-9]+(?:\.[0-9]+)*)";
    OWN_ID = r"(?:<opening>|<heading>)[*_]*(?:(?:Task|Step|Iteration|Phase) )?(<id>)\b";
    TITLE_START = r"<bullet><tag>\*?\s*()[*_]*()";
    MENTION = r"\b(T[0-9]+[a-z]?|[0-9]+(?:\.[0-9]+)+)\b|\b(?:Task|Step)s? ([0-9]+)\b";
    NUMBER = r"\b(<id>)\b";
    RANGE = r"\b(<id>\s*(?:[-–]|to|through)\s*<id>)\b";

    PHASE_COUNT = r"<heading>.*(?:\(|[-—–] )([0-9]+) ?/ ?([0-9]+)(?:\s+tasks)?\s+(?:complete|done)";
    TABLE_COUNT = concat!(
        r"(?i)^\s*\|[\s*]*(?:Total(?: Tasks)?|Completed|In Progress|Blocked|Skipped|Not Started|Remaining)",
        r"(?: \([^)]*\))?[\s*]*(?:\|[\s*]*)+([0-9]+)\b\**(?: \(([0-9]+)%\))?",
    );
    STATED_COUNT = r"(?i)<label>(?:Total tasks|Steps|Waves)[*_\s]*:[*_`\s]*([0-9]+)\b";
    LAST_UPDATED = r"(?i)<label>Last Updated[*_]*:[*_]*\s*(<time>)";
    PIPELINE_RUN = r"<label>last full pipeline run: *(<time>(?: \(\w+\))?|\(none\)|never|)";
    QUOTE_END = r"^>.*()$";
    PLACEHOLDER = r"<field>(\(none\))[*_.]*\s*$";
    CHART_STATEMENT = r#"^\s*((?:[\w-]+\s*(?:\["|-->|-\.->|~~~)|style ).*)"#;
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, notation: &Notation) -> bool {
        notation.is_match(self.text)
    }

    /// The places in the file where this line holds `notation`.
    pub fn find(&self, notation: &Notation) -> Vec<Range<usize>> {
        let mut places = Vec::new();
        for found in notation.captures_iter(self.text) {
            for group in found.iter().skip(1).flatten() {
                places.push(self.start + group.start()..self.start + group.end());
            }
        }
        places
    }

    /// The pieces of this line that are `notation`, to be searched in their turn.
    pub fn parts(&self, notation: &Notation) -> Vec<Line<'a>> {
        let part = |place: Range<usize>| Line {
            start: place.start,
            text: &self.text[place.start - self.start..place.end - self.start],
        };
        self.find(notation).into_iter().map(part).collect()
    }

    pub fn indentation(&self) -> usize {
        let mut columns = 0;
        for c in self.text.chars().take_while(|c| c.is_whitespace()) {
            columns += if c == '\t' { 4 - columns % 4 } else { 1 };
        }
        columns
    }

    pub fn heading_level(&self) -> Option<usize> {
        Some(self.find(&HEADING).first()?.len())
    }
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let body = text.trim_start_matches('\u{feff}');
    let mut start = text.len() - body.len();
    let mut lines = Vec::new();
    for text in body.split(['\n', '\r']) {
        lines.push(Line { start, text });
        start += text.len() + 1;
    }
    lines
}
