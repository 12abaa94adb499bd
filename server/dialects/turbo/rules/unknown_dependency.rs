use super::PLAN;
use crate::dialects::turbo::{Turbo, TurboCx, siblings};
use crate::model::{Action, DialectRule, Report, Severity};
use crate::syntax::yaml::Scalar;
use crate::text::Edit;
use crate::text::words::{nearest, quoted};

pub static RULE: DialectRule<Turbo> = DialectRule {
    name: "unknown-dependency",
    severity: Severity::Error,
    explanation: "`depends_on` names a plan, or an outline that Turbo calls a shell, that does not exist. \
        The plan would wait for it for ever.",
    example_in: PLAN.beside(&[(".turbo/plans/index.md", "---\nstatus: done\n---\n")]),
    bad: "---\nstatus: draft\ndepends_on: [indx]\n---\n",
    good: "---\nstatus: draft\ndepends_on: [index]\n---\n",
    check,
};

fn check(cx: &TurboCx, report: &mut Report) {
    for dependency in &cx.data.front_matter.depends_on {
        if siblings::front_matter_of(cx, &dependency.text).is_none() {
            let name = quoted(&dependency.text);
            let message = format!("No plan or shell (outline) is named {name}; correct or remove it");
            report.add(dependency.span, message).offer_with(|| correction(cx, dependency));
        }
    }
}

fn correction(cx: &TurboCx, dependency: &Scalar) -> Option<Action> {
    let paths = cx.facts.files.list(cx.place.home());
    let others = paths.iter().filter(|path| **path != cx.place.main);
    let slug = nearest(&dependency.text, others.filter_map(|path| path.file_stem()?.to_str()))?;
    Some(Action::new(format!("Change to {slug}"), vec![Edit::replace(dependency.span, slug)]))
}
