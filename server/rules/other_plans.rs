//! The faults of a dependency on another plan.

use crate::model::{Action, Cx, ExampleFile, PlanLink, Report, Rule, Severity, shelf};
use crate::text::words::{excerpt, nearest, quoted};
use crate::text::{Edit, Span};

pub static RULES: &[&Rule] = &[&UNKNOWN, &CIRCULAR];

pub static UNKNOWN: Rule = Rule {
    name: "unknown-dependency",
    severity: Severity::Error,
    explanation: "A task or a plan depends on another plan, or on a task of one, that does not exist. It \
        can't start until that is corrected. A plan in the same folder or in its archive can be given by \
        its name; any other plan needs its path.",
    example_in: ExampleFile::at("specs/002-cart/tasks.md")
        .beside(&[("specs/001-auth/tasks.md", "- [ ] T001 Sign in\n")]),
    bad: "- [ ] T001 Keep the cart (depends on 001-auth T007)\n",
    good: "- [ ] T001 Keep the cart (depends on 001-auth T001)\n",
    check: check_unknown,
};

pub static CIRCULAR: Rule = Rule {
    name: "circular-dependency",
    severity: Severity::Error,
    explanation: "Plans, or tasks of several plans, wait for each other, so none of them can start.",
    example_in: ExampleFile::at("specs/002-cart/tasks.md")
        .beside(&[("specs/001-auth/tasks.md", "Depends on: 002-cart\n\n- [ ] T001 Sign in\n")]),
    bad: "Depends on: 001-auth\n\n- [ ] T001 Keep the cart\n",
    good: "- [ ] T001 Keep the cart\n",
    check: check_circular,
};

/// Each search for a circle reads other plans.
const MOST_SEARCHES: usize = 50;

/// A finished task waits for nothing, so what it once needed may be gone.
fn open_links<'a>(cx: &Cx<'a>) -> Vec<&'a PlanLink> {
    let is_open = |link: &PlanLink| match link.task {
        Some(task) => !cx.task(task).is_settled(),
        None => cx.plan.is_open() || cx.plan.tasks.is_empty(),
    };
    cx.plan.links.iter().filter(|link| cx.views(link) && is_open(link)).collect()
}

fn subject(cx: &Cx, link: &PlanLink) -> String {
    match link.task {
        Some(task) => cx.short_name(task),
        None => "This plan".into(),
    }
}

fn check_unknown(cx: &Cx, report: &mut Report) {
    let mut reported: Vec<&str> = Vec::new();
    for link in open_links(cx).into_iter().filter(|link| !cx.link_exists(link)) {
        let subject = subject(cx, link);
        if let Some(other) = cx.linked_plan(link) {
            let other = other.subject.cx(cx.facts);
            let (id, slug) = (excerpt(link.missing_id(&other).unwrap_or_default()), other.place.slug());
            let message = format!(
                "{subject} depends on {id} of {slug}, which has no such task; correct or remove \
                    the dependency"
            );
            report.add(link.span, message);
        } else if !reported.contains(&link.plan.as_str()) {
            reported.push(&link.plan);
            let message = format!(
                "{subject} depends on {}, but no plan beside this one has that name; correct it, or give the \
                 plan's path",
                quoted(&link.plan)
            );
            report.add(link.span, message).offer_with(|| change_to_nearest(cx, &link.plan, link.plan_span));
        }
    }
}

fn change_to_nearest(cx: &Cx, name: &str, span: Span) -> Option<Action> {
    let slug = nearest(name, shelf::slugs_beside(cx.place, cx.facts.files)).filter(|_| cx.views_main())?;
    Some(Action::new(format!("Change to {}", excerpt(&slug)), vec![Edit::replace(span, slug)]))
}

fn check_circular(cx: &Cx, report: &mut Report) {
    for link in open_links(cx).into_iter().take(MOST_SEARCHES) {
        if let Some(way) = cx.cycle_through(link) {
            let way = way.join(" → ");
            report.add(
                link.span,
                format!(
                    "Circular dependency: {} → {way}; remove one of these dependencies",
                    subject(cx, link)
                ),
            );
        }
    }
}
