use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashMap;

use super::PLAN;
use crate::dialects::turbo::{Turbo, TurboCx, siblings};
use crate::model::{DialectRule, Report, Severity};
use crate::text::words::excerpt;

pub static RULE: DialectRule<Turbo> = DialectRule {
    name: "circular-dependency",
    severity: Severity::Error,
    explanation: "Plans, or the outlines that Turbo calls shells, wait for each other through \
        `depends_on`, so none of them can start.",
    example_in: PLAN.beside(&[(".turbo/plans/index.md", "---\nstatus: draft\ndepends_on: [search]\n---\n")]),
    bad: "---\nstatus: draft\ndepends_on: [index]\n---\n",
    good: "---\nstatus: draft\n---\n",
    check,
};

const MOST_SLUGS_SHOWN: usize = 12;
/// A cycle among this many plans is reported in each of them, and a longer one in at least one.
const NEARBY_PLANS: usize = 16;

/// For each slug that a search has reached, the plan that depends on it.
type CameFrom = FxHashMap<String, String>;

fn check(cx: &TurboCx, report: &mut Report) {
    let own = cx.place.slug();
    // The searches share what they have reached, since a plan that did not lead back once never does.
    let mut came_from = CameFrom::default();
    for dependency in &cx.data.front_matter.depends_on {
        if let Some(last) = search_way_back(cx, &own, &dependency.text, &mut came_from) {
            let path = path_to(&last, &came_from);
            report.add(
                dependency.span,
                format!("Circular dependency: {path} → {own}; remove one of these dependencies"),
            );
            return;
        }
    }
}

/// The plan nearest to `first` that depends on `own`.
fn search_way_back(cx: &TurboCx, own: &str, first: &str, came_from: &mut CameFrom) -> Option<String> {
    let mut queue = VecDeque::from([(own.to_owned(), first.to_owned())]);
    while let Some((dependent, slug)) = queue.pop_front() {
        if slug == own {
            return Some(dependent);
        }
        let is_left_to_other = came_from.len() >= NEARBY_PLANS && lot(&slug) > lot(own);
        if came_from.contains_key(&slug) || is_left_to_other {
            continue;
        }
        if let Some(matter) = siblings::front_matter_of(cx, &slug) {
            for next in &matter.depends_on {
                queue.push_back((slug.clone(), next.text.clone()));
            }
        }
        came_from.insert(slug, dependent);
    }
    None
}

/// If every plan of a chain walked all of it, the work would be quadratic. So a far search stops at a plan
/// with a higher lot: most end after a few steps, and the highest plan of a cycle still gets round it.
fn lot(slug: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(slug)
}

fn path_to(last: &str, came_from: &CameFrom) -> String {
    let mut slugs = vec![excerpt(last)];
    let mut slug = last;
    while let Some(dependent) = came_from.get(slug) {
        slugs.push(excerpt(dependent));
        slug = dependent;
    }
    slugs.reverse();
    slugs.truncate(MOST_SLUGS_SHOWN);
    slugs.join(" → ")
}
