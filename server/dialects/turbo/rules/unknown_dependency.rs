use super::PLAN;
use crate::dialects::turbo::{Turbo, TurboCx, front_matter};
use crate::model::{Action, DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::Edit;
use crate::text::words::{nearest, quoted};

pub static RULE: DialectRule<Turbo> = DialectRule {
    info: RuleInfo {
        name: "unknown-dependency",
        severity: Severity::Error,
        explanation: "`depends_on` names a slug that no plan or shell has, so it can never be met.",
        example: Example::new(
            PLAN,
            "---\nstatus: draft\ndepends_on: [indx]\n---\n",
            "---\nstatus: draft\ndepends_on: [index]\n---\n",
        )
        .beside(&[(".turbo/plans/index.md", "---\nstatus: done\n---\n")]),
    },
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    for on in crate::dialects::turbo::front_matter(cx)
        .depends_on
        .iter()
        .filter(|on| front_matter::find(cx, &on.text).is_none())
        .cloned()
    {
        report
            .add(on.span, format!("No plan or shell is named {}; correct or remove it", quoted(&on.text)))
            .offer_with(|| {
                let siblings = cx.facts.files.list(cx.place.home());
                let slug = nearest(
                    &on.text,
                    siblings
                        .iter()
                        .filter(|path| **path != cx.place.main)
                        .filter_map(|path| path.file_stem()?.to_str()),
                )?;
                Some(Action::new(format!("Change to {slug}"), vec![Edit::replace(on.span, slug)]))
            });
    }
}
