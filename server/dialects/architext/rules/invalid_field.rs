use super::{ROADMAP, roadmap};
use crate::dialects::architext::schema::{self, Shape, Violation};
use crate::model::{Cx, Report, Rule, Severity};
use crate::text::Edit;
use crate::text::words::excerpt;

pub static RULE: Rule = Rule {
    name: "invalid-field",
    severity: Severity::Error,
    explanation: "A value in `roadmap.json` or `plan.json` has the wrong type, or is not one of those \
    allowed. Architext refuses the whole file.",
    example_in: ROADMAP,
    bad: roadmap!(", \"status\": \"started\""),
    good: roadmap!(", \"status\": \"active\""),
    check,
};

fn check(cx: &Cx, report: &mut Report) {
    let text = cx.viewed.doc.as_str();
    for violation in schema::of_viewed(cx) {
        let Violation::Invalid { span, key, shape } = violation else { continue };
        let holder = if key.is_empty() { "The file".into() } else { format!("`{key}`") };
        let written = excerpt(&text[span]);
        let message =
            format!("{holder} has `{written}`, but Architext expects {}; correct it", shape.describe());
        let finding = report.add(span, message);
        let is_quoted = text[..span.start].ends_with('"');
        if is_quoted && let Shape::OneOf(values) = shape {
            for &value in *values {
                finding.offer(format!("Change to {value}"), Edit::replace(span, value));
            }
        }
    }
}
