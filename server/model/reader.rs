//! Reading a plan. This is the one place where a dialect's own type is hidden, after its rules are bound to it.

use std::sync::Arc;

use super::{Behaviour, Cx, DialectRule, Files, Place, Plan, Report, Rule, RuleInfo, links};
use crate::syntax::Document;

/// Reads a text into the shared model and the dialect's own data, `D`.
pub struct Reader<D: 'static> {
    pub read: fn(&Document, &Place, &dyn Files) -> (Plan, D),
    /// The rules that need that data.
    pub rules: &'static [&'static [&'static DialectRule<D>]],
}

impl<D: Behaviour> Reader<D> {
    /// The reading, and the data for a caller that knows the dialect.
    pub fn read_with_data(&self, doc: &Document, place: &Place, files: &dyn Files) -> (Reading, Arc<D>) {
        let (mut plan, data) = (self.read)(doc, place, files);
        links::read(&mut plan, doc, place, files);
        plan.count_twins_once(doc);
        let data = Arc::new(data);
        let mut rules = Vec::new();
        for &rule in place.dialect.rules.iter().copied().flatten() {
            rules.push(BoundRule::from(rule));
        }
        for &rule in self.rules.iter().copied().flatten() {
            let data = data.clone();
            let check = move |cx: &Cx, report: &mut Report| (rule.check)(&cx.with(&*data), report);
            rules.push(BoundRule { info: rule, check: Arc::new(check) });
        }
        (Reading { plan, rules, behaviour: data.clone() }, data)
    }
}

/// A [`Reader`] of any dialect.
pub trait AnyReader: Sync {
    fn read(&self, doc: &Document, place: &Place, files: &dyn Files) -> Reading;
    fn rules(&self) -> Vec<&'static RuleInfo>;
}

impl<D: Behaviour> AnyReader for Reader<D> {
    fn read(&self, doc: &Document, place: &Place, files: &dyn Files) -> Reading {
        self.read_with_data(doc, place, files).0
    }

    fn rules(&self) -> Vec<&'static RuleInfo> {
        self.rules.iter().copied().flatten().map(|&rule| rule as &RuleInfo).collect()
    }
}

/// One version of a main file, as its dialect understands it.
pub struct Reading {
    pub plan: Plan,
    pub behaviour: Arc<dyn Behaviour>,
    /// The rules for the main file.
    pub rules: Vec<BoundRule>,
}

type Check = dyn Fn(&Cx, &mut Report) + Send + Sync;

/// A rule that has whatever data it needs.
#[derive(Clone)]
pub struct BoundRule {
    pub info: &'static RuleInfo,
    pub check: Arc<Check>,
}

impl From<&'static Rule> for BoundRule {
    fn from(rule: &'static Rule) -> Self {
        Self { info: rule, check: Arc::new(rule.check) }
    }
}
