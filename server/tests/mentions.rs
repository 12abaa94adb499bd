//! What a renumbering and a rename do with text that reads like the id which they change.

use super::fixture::{Fixture, file};
use crate::analysis::operation::{self, Operation, Selector};
use crate::analysis::rename::rename;
use crate::model::Verb;
use crate::text::apply;

#[derive(Debug, PartialEq)]
enum Fate {
    Follows,
    StaysWithWarning,
    Stays,
}

/// A plan in which a renumbering turns the id at the cursor from `old` into `new`.
struct Case {
    path: &'static str,
    tasks: &'static str,
    old: &'static str,
    new: &'static str,
}

const LETTERED: Case = Case {
    path: "specs/004-cart/tasks.md",
    tasks: "- [ ] T001 Add\n- [ ] T003$0 Pay\n",
    old: "T003",
    new: "T002",
};
const DOTTED: Case = Case {
    path: "openspec/changes/cart/tasks.md",
    tasks: "## 1. Cart\n- [ ] 1.1 Add\n- [ ] 1.3$0 Pay\n",
    old: "1.3",
    new: "1.2",
};
const WHOLE: Case = Case {
    path: ".kiro/specs/gift-cart/tasks.md",
    tasks: "- [ ] 1. Add\n- [ ] 3$0. Pay\n",
    old: "3",
    new: "2",
};

impl Case {
    /// Each note is tried below the tasks and in another file, with both commands.
    #[track_caller]
    fn expect(&self, fate: &Fate, notes: &[&str]) {
        for note in notes {
            let in_main = file(self.path, &format!("{}\n## Notes\n\n{note}\n", self.tasks));
            let beside = file(self.path, self.tasks).beside("design.md", &format!("{note}\n"));
            for plan in [in_main, beside] {
                for (texts, caution) in [renumbered(&plan), renamed(&plan, self.new)] {
                    let follows =
                        note.contains(self.old) && texts.contains(&note.replace(self.old, self.new));
                    let found = match (follows, &caution) {
                        (true, None) => Fate::Follows,
                        (false, None) => Fate::Stays,
                        (false, Some(_)) => Fate::StaysWithWarning,
                        (true, Some(_)) => panic!("{note} follows, with {caution:?}"),
                    };
                    assert_eq!(&found, fate, "{note}");
                }
            }
        }
    }
}

/// The texts of all changed files as one, and the warning.
fn renumbered(plan: &Fixture) -> (String, Option<String>) {
    let renumber = Operation { selector: Selector::Plan, verb: Verb::Renumber };
    let decision = plan.cx(|cx| operation::decide(cx, &renumber)).unwrap();
    let mut texts = apply(plan.text(), decision.edits);
    texts.extend(decision.companions.into_iter().map(|file| apply(file.source.doc.as_str(), file.edits)));
    (texts, decision.caution)
}

fn renamed(plan: &Fixture, name: &str) -> (String, Option<String>) {
    let renamed = plan.cx(|cx| rename(cx, plan.cursor, name)).unwrap();
    (
        renamed.files.into_iter().map(|file| apply(file.source.doc.as_str(), file.edits)).collect(),
        renamed.caution,
    )
}

#[test]
fn a_sure_mention_follows() {
    let lettered = [
        "After T003, ship.",
        "See T001/T003 and **T003**.",
        "Do T003 in src/cart.rs.",
        "Do T003 in parallel with the search feature.",
        "Keep T003 of the cart spec.",
        "Keep T003 of this plan.",
        "Keep T003 of Phase 2.",
        "Keep T003 in specs/004-cart/tasks.md.",
    ];
    LETTERED.expect(&Fate::Follows, &lettered);
    DOTTED.expect(&Fate::Follows, &["Ship after task 1.3 is done.", "Task 1.3 in the implementation plan."]);
    WHOLE.expect(&Fate::Follows, &["See task 3.", "See task 3 of the gift cart spec."]);
}

#[test]
fn what_may_be_a_mention_stays_and_is_listed() {
    let lettered = [
        "Run `planls done T003`.",
        "The T003-dependent work.",
        "Push branch T003.",
        "After t003.",
        "Keep T003 (billing spec).",
        "Keep billing#T003.",
        "Keep T003 in the billing repo.",
        "Keep T003 from spec review.",
        "Do T003 in one change.",
        "Keep T003 of the original plan.",
    ];
    LETTERED.expect(&Fate::StaysWithWarning, &lettered);
    let dotted =
        ["Ship after 1.3 is done.", "Once 1.3 lands, ship.", "(see 1.3)", "| Pay | 1.3 |", "1.1 → 1.3"];
    DOTTED.expect(&Fate::StaysWithWarning, &dotted);
    let whole = [
        "Ship after 3 is done.",
        "This depends on 3.",
        "See task #3.",
        "See item 3.",
        "See task 3 of the checklist.",
        "See task 3 of the cart spec.",
        "See billing's task 3.",
        "See billing spec task 3.",
    ];
    WHOLE.expect(&Fate::StaysWithWarning, &whole);
}

#[test]
fn what_belongs_to_something_else_stays_in_silence() {
    let lettered = [
        "Work on branch fix/T003-x.",
        "Work on `feature/T003`.",
        "Work on branch T003-add-login.",
        "```sh\ngit switch -c fix/T003-x\n```",
        "See tests/T003.rs.",
        "Keep T003 from feature 001.",
        "Keep T003 and T009 in the user billing plan.",
        "Keep the billing spec's T003.",
    ];
    LETTERED.expect(&Fate::Stays, &lettered);
    let dotted = [
        "Use TLS 1.3 and v1.3.",
        "It needs Python 1.3 or version 1.3.",
        "It takes 1.3 seconds and 1.3 MB.",
        "Runs on macOS 1.3, and on the kernel from 1.3+.",
        "See section 1.3.",
        "**Validates: Requirements 1.1, 1.3**",
        "### 1.3 Storage",
        "Pin `serde = 1.3` and 1.3.2 and 11.3.",
        "See task 1.3 in ../billing/tasks.md.",
    ];
    DOTTED.expect(&Fate::Stays, &dotted);
    let whole = [
        "See task 3 of the billing spec.",
        "See tasks 3 and 4 from the `billing` spec.",
        "See task 3 of the\nbilling spec.",
        "Stop after 3 retries.",
        "Retry the task 3 times.",
        "3. Eat",
    ];
    WHOLE.expect(&Fate::Stays, &whole);
}

#[test]
fn the_warning_gives_each_place_and_the_new_id() {
    let plan = file(DOTTED.path, &format!("{}  - Start after 1.3 is done, not 1.1\n", DOTTED.tasks));
    let plan = plan.beside("design.md", "# Design\nSee 1.3.\n");
    let expected =
        "may have missed some mentions; check 1.3 (now 1.2) on line 4, 1.3 (now 1.2) on line 2 of design.md";
    assert_eq!(renumbered(&plan).1.unwrap(), expected);
    assert_eq!(renamed(&plan, "1.2").1.unwrap(), expected);
}

#[test]
fn a_dependency_on_a_task_of_another_plan_stays() {
    let last = "Ship (depends on T003 of the billing spec)\n";
    let (text, caution) = renumbered(&file(LETTERED.path, &format!("{}- [ ] T009 {last}", LETTERED.tasks)));
    assert!(text.ends_with(last), "{text}");
    assert_eq!(caution, None);
}

#[test]
fn a_label_is_judged_as_an_id_is() {
    let note = "See fix/FR-002-x, FR-002 of the billing spec.\nRun `grep FR-002 log`.\n";
    let plan = file(LETTERED.path, "- [ ] T001 Meet FR-002$0\n").beside("spec.md", "- **FR-002**: Two\n");
    let (texts, caution) = renamed(&plan.beside("plan.md", note), "FR-009");
    assert_eq!(texts, "- **FR-009**: Two\n- [ ] T001 Meet FR-009\n");
    assert!(caution.unwrap().ends_with("check FR-002 (now FR-009) on line 2 of plan.md"));
}
