//! What a heading says about the items below it.

use typed_index_collections::TiSlice;

use super::TrackerCx;
use crate::model::{GroupIndex, TaskIndex};
use crate::syntax::Node;
use crate::text::words::{folded, pattern};
use crate::text::{ListIndex, Span};

/// The level of `##`, at which a tracker's sections are written.
pub const MAIN_LEVEL: u8 = 2;

/// The words for P0, P1, P2 and P3.
const RANK_NAMES: [&[&str]; 4] = [
    &["critical", "urgent", "highest", "top"],
    &["high"],
    &["medium", "normal"],
    &["low", "lower", "lowest"],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    Progress,
    #[default]
    Work,
    Optional,
    Hold,
    Completed,
    Drafts,
    IssueDrafts,
    FlowChart,
    Repeat,
    Notes,
}

impl Purpose {
    pub fn is_active(self) -> bool {
        matches!(self, Self::Progress | Self::Work | Self::Optional)
    }

    pub fn holds_unfinished_work(self) -> bool {
        self.is_active() || self == Self::Hold
    }

    /// The heading that an edit writes for a missing section.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Completed => "Completed",
            Self::Drafts => "Plan Drafts",
            Self::Hold => "Hold",
            Self::Work => "Reopened",
            Self::Repeat => "REPEAT",
            _ => "Progress",
        }
    }
}

/// One heading, of any level. It takes the purpose and rank of the one above unless it names its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Section {
    pub level: u8,
    pub purpose: Purpose,
    pub names_purpose: bool,
    pub rank: Option<u8>,
    pub names_rank: bool,
}

impl Section {
    pub fn new(level: u8, title: &str, above: Section, schema: bool, optional: &[String]) -> Self {
        let words = folded(title);
        let mut section = Self { level, names_purpose: false, names_rank: false, ..above };

        let mut purpose = match name_before_remark(title) {
            Some(name) => named_purpose(&folded(name), schema),
            None => named_purpose(&words, schema),
        };
        if purpose.is_none() && optional.iter().any(|name| folded(name) == words) {
            purpose = Some(Purpose::Optional);
        }
        // `### Completed` under `## Phase 1` is that phase's own business.
        let is_nested = level > MAIN_LEVEL && above.level >= MAIN_LEVEL;
        if let Some(purpose) = purpose
            && (!is_nested || matches!(purpose, Purpose::Optional | Purpose::Notes | Purpose::Hold))
        {
            section.purpose = purpose;
            section.names_purpose = true;
        }

        if !section.is_title()
            && let Some(rank) = rank(&words)
        {
            section.rank = Some(rank);
            section.names_rank = true;
        }
        section
    }

    /// Whether its heading is a `#`.
    pub fn is_title(&self) -> bool {
        self.level < MAIN_LEVEL
    }
}

/// `Completed (newest first)` is the section; `Completed (Loop 9)` is one of many logs.
fn name_before_remark(title: &str) -> Option<&str> {
    let (name, remark) = title.split_once('(')?;
    if remark.contains(|c: char| c.is_ascii_digit()) { None } else { Some(name) }
}

fn named_purpose(words: &str, schema: bool) -> Option<Purpose> {
    let purpose = match words {
        "progress" => Purpose::Progress,
        "hold" | "on hold" => Purpose::Hold,
        "completed" => Purpose::Completed,
        "completed tasks" | "completed items" | "completed work" | "done" | "finished" if !schema => {
            Purpose::Completed
        }
        "reopened" => Purpose::Work,
        "plan drafts" => Purpose::Drafts,
        "issue drafts" => Purpose::IssueDrafts,
        "flow chart" | "flowchart" => Purpose::FlowChart,
        "repeat" => Purpose::Repeat,
        "notes" => Purpose::Notes,
        _ => return None,
    };
    Some(purpose)
}

/// The rank that `High Priority`, `Priority 2: …` or `… (P0)` gives.
fn rank(words: &str) -> Option<u8> {
    if !may_name_rank(words) {
        return None;
    }
    if let Some(found) = pattern!(r"(^| )(p|priority )(?<rank>[0-9])( |$)").captures(words) {
        return found["rank"].parse().ok();
    }
    for (rank, names) in (0..).zip(RANK_NAMES) {
        if names.iter().any(|name| names_priority(words, name)) {
            return Some(rank);
        }
    }
    None
}

/// A quick test that spares most headings the pattern.
fn may_name_rank(words: &str) -> bool {
    let is_like_p0 = |word: &str| word.len() == "p0".len() && word.starts_with('p');
    words.contains("priority") || !words.contains(' ') || words.split(' ').any(is_like_p0)
}

fn names_priority(words: &str, name: &str) -> bool {
    words == name
        || words.contains(&format!("{name} priority"))
        || words.contains(&format!("priority {name}"))
}

pub fn all<'a>(cx: &TrackerCx<'a>) -> &'a TiSlice<GroupIndex, Section> {
    &cx.data.sections
}

pub fn of(cx: &TrackerCx, task: TaskIndex) -> Section {
    match cx.task(task).group {
        Some(group) => all(cx)[group],
        None => Section::default(),
    }
}

/// The text of a section's heading.
pub fn name<'a>(cx: &TrackerCx<'a>, group: GroupIndex) -> &'a str {
    &cx.text[cx.plan.groups[group].name]
}

/// A section's heading and what follows it, down to the next heading of any level.
pub fn nodes<'a>(cx: &TrackerCx<'a>, group: GroupIndex) -> &'a [Node] {
    cx.doc.outline().within(cx.plan.groups[group].span)
}

/// The first section that names this purpose. A plain `Completed` goes before its variants.
pub fn find(cx: &TrackerCx, purpose: Purpose) -> Option<GroupIndex> {
    let mut first_variant = None;
    for (group, section) in all(cx).iter_enumerated() {
        if !section.names_purpose || section.purpose != purpose {
            continue;
        }
        if folded(name(cx, group)).eq_ignore_ascii_case(purpose.heading()) {
            return Some(group);
        }
        first_variant = first_variant.or(Some(group));
    }
    first_variant
}

/// A section with the sections below it.
pub fn extent(cx: &TrackerCx, group: GroupIndex) -> Span {
    let level = all(cx)[group].level;
    let inner = all(cx)[group.plus(1)..].iter().take_while(|next| next.level > level).count();
    cx.plan.groups[group].span.to(cx.plan.groups[group.plus(inner)].span)
}
