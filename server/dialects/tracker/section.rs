use super::TrackerCx;
use crate::text::words::{folded, pattern};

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

    /// The heading that an edit writes for a missing section.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Completed => "Completed",
            Self::Drafts => "Plan Drafts",
            Self::Hold => "Hold",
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
        // `Completed (newest first)` is the section; `Completed (Loop 9)` is one of many logs.
        let name = title
            .split_once('(')
            .filter(|(_, remark)| !remark.contains(|c: char| c.is_ascii_digit()))
            .map(|(name, _)| folded(name));
        let purpose = match name.as_deref().unwrap_or(&words) {
            "progress" => Some(Purpose::Progress),
            "hold" | "on hold" => Some(Purpose::Hold),
            "completed" => Some(Purpose::Completed),
            "completed tasks" | "completed items" | "completed work" | "done" | "finished" if !schema => {
                Some(Purpose::Completed)
            }
            "plan drafts" => Some(Purpose::Drafts),
            "issue drafts" => Some(Purpose::IssueDrafts),
            "flow chart" | "flowchart" => Some(Purpose::FlowChart),
            "repeat" => Some(Purpose::Repeat),
            "notes" => Some(Purpose::Notes),
            _ => optional.iter().any(|name| folded(name) == words).then_some(Purpose::Optional),
        };
        // `### Completed` under `## Phase 1` is that phase's own business.
        let purpose = purpose.filter(|&purpose| {
            level <= 2
                || above.level < 2
                || matches!(purpose, Purpose::Optional | Purpose::Notes | Purpose::Hold)
        });
        let rank = rank(&words).filter(|_| level > 1);
        Self {
            level,
            purpose: purpose.unwrap_or(above.purpose),
            names_purpose: purpose.is_some(),
            rank: rank.or(above.rank),
            names_rank: rank.is_some(),
        }
    }
}

/// The rank that `High Priority`, `Priority 2: …` or `… (P0)` gives.
fn rank(words: &str) -> Option<u8> {
    let is = |names: &[&str]| {
        names.iter().any(|name| {
            words.contains(&format!("{name} priority"))
                || words.contains(&format!("priority {name}"))
                || words == *name
        })
    };
    if !words.contains("priority")
        && words.contains(' ')
        && !words.split(' ').any(|word| word.len() == 2 && word.starts_with('p'))
    {
        return None;
    }
    let numbered =
        pattern!(r"(^| )(p|priority )([0-9])( |$)").captures(words).and_then(|found| found[3].parse().ok());
    let names: [&[&str]; 4] = [
        &["critical", "urgent", "highest", "top"],
        &["high"],
        &["medium", "normal"],
        &["low", "lower", "lowest"],
    ];
    numbered.or_else(|| (0..).zip(names).find(|(_, names)| is(names)).map(|(rank, _)| rank))
}

pub fn all<'a>(cx: &TrackerCx<'a>) -> &'a [Section] {
    &cx.data.sections
}

pub fn of(cx: &TrackerCx, task: usize) -> Section {
    cx.task(task).group.map_or_else(Section::default, |group| all(cx)[group])
}

/// The first section that names this purpose. A plain `Completed` goes before its variants.
pub fn find(cx: &TrackerCx, purpose: Purpose) -> Option<usize> {
    let named =
        (0..all(cx).len()).filter(|&group| all(cx)[group].names_purpose && all(cx)[group].purpose == purpose);
    named.min_by_key(|&group| {
        !folded(&cx.text[cx.plan.groups[group].name]).eq_ignore_ascii_case(purpose.heading())
    })
}

/// A section with the sections below it.
pub fn extent(cx: &TrackerCx, group: usize) -> crate::text::Span {
    let inner = all(cx)[group + 1..].iter().take_while(|next| next.level > all(cx)[group].level).count();
    cx.plan.groups[group].span.to(cx.plan.groups[group + inner].span)
}
