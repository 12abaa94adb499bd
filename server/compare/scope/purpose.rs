//! What a heading or a label says about the text below it.

use crate::model::is_optional_heading;
use crate::text::words::{folded, pattern};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Requirements,
    Criteria,
    /// Notes, evidence and background, which ask nothing even where they say "must".
    Commentary,
    /// What is not asked for, or not yet.
    SetAside,
}

impl Purpose {
    pub fn of_heading(heading: &str) -> Option<Self> {
        let name = bare(heading);
        let set_aside = pattern!(
            r"^(removed|non goals?|out of scope|not in scope|could haves?|won t haves?|future (requirements|scope))( requirements| features)?$"
        );
        let requirements = pattern!(
            r"(^| )(requirements|requisitos)$|^(requirement|requisito)( |$)|^(must|should) haves?$|(需求|要件|요구사항)$"
        );
        if set_aside.is_match(&name) || is_optional_heading(heading) {
            Some(Self::SetAside)
        } else if pattern!(r"^scenario( |$)").is_match(&name) || names_criteria(&name) {
            Some(Self::Criteria)
        } else if names_commentary(&name) {
            Some(Self::Commentary)
        } else if requirements.is_match(&name) {
            Some(Self::Requirements)
        } else {
            None
        }
    }

    /// `label` is the name of a field, as in `**Done when**:`.
    pub fn of_label(label: &str) -> Option<Self> {
        let name = bare(label);
        let of_one_task =
            pattern!(r"^(expected( results?| outcomes?)?|must not|qa|verify|independent tests?)$");
        if names_criteria(&name) || of_one_task.is_match(&name) {
            Some(Self::Criteria)
        } else if names_commentary(&name) {
            Some(Self::Commentary)
        } else {
            None
        }
    }
}

/// In lower case, and without a number in front or a remark behind.
fn bare(name: &str) -> String {
    let name = folded(name.split(['(', '（']).next().unwrap_or(name));
    name.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').to_owned()
}

fn names_criteria(name: &str) -> bool {
    pattern!(
        r"(?x) (^|\ ) (acceptance|success|exit|completion|done|test|verification)\ (criteria|criterion|scenarios?) ($|\ for\ )
        | ^ (acceptance(\ tests?)? | criteria | ac | dod | done\ when | definition\ of\ done | success\ metrics
          | measurable\ outcomes | quality\ gates | akzeptanzkriterien ) $
        | ^ crit[eéè]r\w+\ d\w?\ (acep|accep|aceit|éxito|sucesso|succès)
        | ^ (验收|驗收|成功标准|受け入れ|受入|成功基準|完了条件|인수\ |수용\ |критерии\ при)"
    )
    .is_match(name)
}

fn names_commentary(name: &str) -> bool {
    pattern!(
        r"(?x) (^|\ ) (notes? | evidence | status | rationale | clarifications | questions | changelog | history
          | traceability | coverage | mapping | checklist | glossary | assumptions | risks | references | entities) $
        | ^ (why(\ this\ \w+)? | results? | actual | done | completed | (un)?verified | fixed | progress | update
          | reason | (was\ )?blocked | skipped | input | background | context | introduction | overview | summary
          | user\ story | 用户故事 | ユーザーストーリー | execution\ flow | quick\ guidelines | root\ cause | current\ behaviou?r | problem(\ statement)? ) $"
    )
    .is_match(name)
}
