use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::PLAN;
use crate::dialects::turbo::{Turbo, TurboCx, front_matter};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::excerpt;

pub static RULE: DialectRule<Turbo> = DialectRule {
    info: RuleInfo {
        name: "circular-dependency",
        severity: Severity::Error,
        explanation: "Plans or shells wait for each other through `depends_on`, so none of them is ever picked.",
        example: Example::new(
            PLAN,
            "---\nstatus: draft\ndepends_on: [index]\n---\n",
            "---\nstatus: draft\n---\n",
        )
        .beside(&[(".turbo/plans/index.md", "---\nstatus: draft\ndepends_on: [search]\n---\n")]),
    },
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    let own = cx.place.slug();
    let mut came_from: FxHashMap<String, String> = FxHashMap::default();
    for on in &crate::dialects::turbo::front_matter(cx).depends_on {
        let mut queue = VecDeque::from([(on.text.clone(), own.clone())]);
        while let Some((slug, from)) = queue.pop_front() {
            if slug == own {
                let back = std::iter::successors(Some(&from), |slug| came_from.get(*slug));
                let path: Vec<String> =
                    back.map(|slug| excerpt(slug)).collect::<Vec<_>>().into_iter().rev().take(12).collect();
                report.add(
                    on.span,
                    format!("Circular dependency: {} → {own}; remove one link", path.join(" → ")),
                );
                return;
            }
            if let std::collections::hash_map::Entry::Vacant(unseen) = came_from.entry(slug.clone()) {
                let next = front_matter::find(cx, &slug)
                    .map(|(_, matter)| matter.depends_on.clone())
                    .unwrap_or_default();
                queue.extend(next.into_iter().map(|next| (next.text, slug.clone())));
                unseen.insert(from);
            }
        }
    }
}
