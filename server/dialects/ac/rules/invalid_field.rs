use jiff::civil::Date;

use super::PLAN;
use crate::dialects::ac::fields::{AcField, TIERS, TYPES};
use crate::dialects::ac::{Ac, AcCx, read};
use crate::model::{DialectRule, Report, Severity};
use crate::rules::causes::{ByCause, report_once};
use crate::text::words::{is_any_word, quoted};
use crate::text::{Edit, Span, SpanOf};

pub static RULE: DialectRule<Ac> = DialectRule {
    name: "invalid-field",
    severity: Severity::Error,
    explanation: "A header, or a step's `Type` or `Tier`, has a value that no version of `/ac:plan` \
        allows.",
    example_in: PLAN,
    bad: "- [ ] **Step 1**: Index\n    - **Tier**: expert\n",
    good: "- [ ] **Step 1**: Index\n    - **Tier**: senior\n",
    check,
};

const CODEBASE_STATES: &[&str] = &["disciplined", "transitional", "legacy", "chaotic", "greenfield"];

fn check(cx: &AcCx, report: &mut Report) {
    for header in &cx.data.headers.all {
        if !header.is_placeholder(cx.text) {
            check_header(cx.text, header, report);
        }
    }
    check_step_field(cx, "Type", &TYPES, report);
    check_step_field(cx, "Tier", &TIERS, report);
}

fn check_header(text: &str, header: &AcField, report: &mut Report) {
    let word = header.word(text);
    match header.name {
        "Steps" | "Waves" if word.parse::<usize>().is_err() => {
            report_value(text, header, "write a whole number", report);
        }
        "Generated" if !starts_with_date(word) => {
            report_value(text, header, "start it with a date such as 2026-03-02", report);
        }
        "Codebase State" => check_choice(text, header, CODEBASE_STATES, report),
        "Complexity" => check_choice(text, header, &["simple", "standard", "complex"], report),
        "Auto mode" | "QA" => check_choice(text, header, &["true", "false"], report),
        _ => {}
    }
}

fn check_step_field(cx: &AcCx, name: &str, allowed: &[&str], report: &mut Report) {
    let mut by_value = ByCause::new();
    for field in read::steps(cx).flat_map(|(_, step)| &step.fields.all) {
        let word = field.word(cx.text);
        if field.name == name && !field.is_placeholder(cx.text) && !is_any_word(word, allowed) {
            by_value.add(word, cx.text.span_of(word));
        }
    }
    for places in by_value.habits_and_slips() {
        report_choice(cx.text, name, places, allowed, report);
    }
}

fn starts_with_date(word: &str) -> bool {
    word.get(.."YYYY-MM-DD".len()).is_some_and(|date| date.parse::<Date>().is_ok())
}

fn report_value(text: &str, field: &AcField, advice: &str, report: &mut Report) {
    report.add(field.value, format!("`{}` is {}; {advice}", field.name, quoted(&text[field.value])));
}

fn check_choice(text: &str, field: &AcField, allowed: &[&str], report: &mut Report) {
    let word = field.word(text);
    if !is_any_word(word, allowed) {
        report_choice(text, field.name, &[text.span_of(word)], allowed, report);
    }
}

fn report_choice(text: &str, name: &str, places: &[Span], allowed: &[&str], report: &mut Report) {
    let span = places[0];
    let message = format!("`{name}` is {}; use one of {}", quoted(&text[span]), allowed.join(", "));
    let finding = report_once(report, places, message);
    let gap = if text[..span.start].ends_with(':') { " " } else { "" };
    for value in allowed {
        finding.offer(format!("Change to {value}"), Edit::replace(span, format!("{gap}{value}")));
    }
}
