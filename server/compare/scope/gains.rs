//! What the changed Markdown files say that they did not, whether or not they belong to a plan.

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::{self, Block};
use super::traces::MOST_REPORTS;
use super::{Terms, terms_of_blocks};
use crate::identity::Report;
use crate::syntax::Document;
use crate::text::Span;

#[derive(Default)]
pub struct Gains {
    pub(super) terms: FxHashSet<Terms>,
    /// The new ticked lines of the files that are no plans, such as a log of finished work.
    pub(super) reports: Vec<Report>,
}

impl Gains {
    pub fn add(&mut self, before: Option<&Document>, after: &Document, is_plan: bool) {
        let mut known: FxHashMap<Terms, usize> = FxHashMap::default();
        for terms in before.map(terms_of_blocks).unwrap_or_default() {
            *known.entry(terms).or_default() += 1;
        }
        for block in blocks::of(after) {
            let terms = Terms::of(&block.text);
            if let Some(count @ 1..) = known.get_mut(&terms) {
                *count -= 1;
                continue;
            }
            self.terms.insert(terms);
            if block.mark.is_ticked() && !is_plan && self.reports.len() < MOST_REPORTS {
                self.reports.push(Report::of(&after.as_str()[with_details(after, &block)]));
            }
        }
    }
}

fn with_details(doc: &Document, block: &Block) -> Span {
    let own = Span::new(block.start, block.end);
    doc.outline().within(own).first().map_or(own, |item| item.span())
}
