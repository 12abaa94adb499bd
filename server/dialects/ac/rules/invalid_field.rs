use super::PLAN;
use crate::dialects::ac::read::{self, Field, TIERS};
use crate::dialects::ac::{Ac, AcCx};
use crate::model::{DialectRule, Example, Report, RuleInfo, Severity};
use crate::text::words::{is_any_word, quoted};
use crate::text::{Edit, SpanOf};

pub static RULE: DialectRule<Ac> = DialectRule {
    info: RuleInfo {
        name: "invalid-field",
        severity: Severity::Error,
        explanation: "A header, or a step's `Type` or `Tier`, has a value that no version of `/ac:plan` allows.",
        example: Example::new(
            PLAN,
            "- [ ] **Step 1**: Index\n    - **Tier**: expert\n",
            "- [ ] **Step 1**: Index\n    - **Tier**: senior\n",
        ),
    },
    check,
};

fn check(cx: &AcCx, report: &mut Report) {
    for header in read::headers(cx).all.iter().filter(|header| !header.is_placeholder(cx.text)) {
        let word = header.word(cx.text);
        match header.name {
            "Steps" | "Waves" if word.parse::<usize>().is_err() => {
                report.add(
                    header.value,
                    format!("`{}` is {}; write a whole number", header.name, quoted(&cx.text[header.value])),
                );
            }
            "Generated" if word.get(..10).is_none_or(|date| date.parse::<jiff::civil::Date>().is_err()) => {
                report.add(
                    header.value,
                    format!("`Generated` is {}; write an ISO date or time", quoted(&cx.text[header.value])),
                );
            }
            "Codebase State" => one_of(
                cx,
                report,
                header,
                &["disciplined", "transitional", "legacy", "chaotic", "greenfield"],
            ),
            "Complexity" => one_of(cx, report, header, &["simple", "standard", "complex"]),
            "Auto mode" | "QA" => one_of(cx, report, header, &["true", "false"]),
            _ => {}
        }
    }
    for field in
        read::steps(cx).flat_map(|(_, step)| &step.all).filter(|field| !field.is_placeholder(cx.text))
    {
        match field.name {
            "Type" => one_of(cx, report, field, &["code", "infra", "verification"]),
            "Tier" => one_of(cx, report, field, &TIERS),
            _ => {}
        }
    }
}

fn one_of(cx: &AcCx, report: &mut Report, field: &Field, allowed: &[&str]) {
    let word = field.word(cx.text);
    if !is_any_word(word, allowed) {
        let span = cx.text.span_of(word);
        let finding = report
            .add(span, format!("`{}` is {}; use one of {}", field.name, quoted(word), allowed.join(", ")));
        let gap = if cx.text[..span.start].ends_with(':') { " " } else { "" };
        allowed.iter().for_each(|value| {
            _ = finding.offer(format!("Change to {value}"), Edit::replace(span, format!("{gap}{value}")))
        });
    }
}
