use crate::model::done_words::headings::{self, DoneSection};
use crate::model::{Action, Cx, ExampleFile, Report, Rule, Severity, State, edits};
use crate::text::words::{counted, quoted};

pub static RULE: Rule = Rule {
    name: "open-under-done-heading",
    severity: Severity::Warning,
    explanation: "A heading is marked ✅ or COMPLETE, but tasks below it are open. Tasks that are optional \
        or set aside do not count, nor do those under a sub-heading such as \"Follow-ups\". A ✅ is taken \
        as decoration in front of a heading without a number, and in a heading with a word such as \
        \"Checklist\" or \"Goals\".",
    example_in: ExampleFile::at("tasks.md"),
    bad: "## Phase 1: Search ✅ COMPLETE\n\n- [x] Index\n- [ ] Rank\n",
    good: "## Phase 1: Search\n\n- [x] Index\n- [ ] Rank\n",
    check,
};

const RELATED_SHOWN: usize = 10;

fn check(cx: &Cx, report: &mut Report) {
    for section in headings::over_open_tasks(cx) {
        report_section(cx, &section, report);
    }
}

fn report_section(cx: &Cx, section: &DoneSection, report: &mut Report) {
    let open = &section.open_tasks;
    let tasks = counted(open.len(), "open task");
    let name = quoted(&cx.text[section.name]);
    let message =
        format!("{name} is marked done, but it has {tasks}; tick what is finished, or remove the mark");
    let finding = report.add(section.sign, message);
    for &task in open.iter().take(RELATED_SHOWN) {
        finding.relate(cx.task(task).marker, "Still open");
    }
    if open.iter().any(|&task| cx.task(task).is_heading()) {
        return;
    }
    finding.offer_with(|| {
        Action::of_outcome(&format!("Tick {tasks}"), edits::set_states(cx, open, State::Done))
    });
}
