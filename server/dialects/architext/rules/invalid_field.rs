use super::{ROADMAP, roadmap};
use crate::dialects::architext::schema::{self, Shape, Violation};
use crate::model::{Cx, Example, Report, Rule, RuleInfo, Severity};
use crate::text::Edit;

pub static RULE: Rule = Rule {
    info: RuleInfo {
        name: "invalid-field",
        severity: Severity::Error,
        explanation: "A value in `roadmap.json` or `plan.json` has the wrong type, or is not one of those allowed. Architext refuses the whole file.",
        example: Example::new(
            ROADMAP,
            roadmap!(", \"status\": \"started\""),
            roadmap!(", \"status\": \"active\""),
        ),
    },
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let text = cx.viewed.doc.as_str();
    for violation in schema::of_viewed(cx) {
        let Violation::Invalid { span, key, shape } = violation else { continue };
        let place = if key.is_empty() { "The file".into() } else { format!("`{key}`") };
        let finding = report.add(
            span,
            format!(
                "{place} has `{}` where {} belongs; correct it",
                crate::text::words::excerpt(&text[span]),
                shape.describe()
            ),
        );
        if let (Shape::OneOf(values), true) = (shape, text[..span.start].ends_with('"')) {
            values.iter().for_each(|value| {
                _ = finding.offer(format!("Change to {value}"), Edit::replace(span, *value))
            });
        }
    }
}
