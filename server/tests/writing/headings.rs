//! A dialect whose tasks are headings needs only a reader and a form.

use std::sync::LazyLock;

use indoc::indoc;

use crate::analysis::operation::{self, Operation, Selector};
use crate::dialects;
use crate::model::{
    Cx, Dialect, Editing, Layout, NestedBoxes, NewTask, Place, Plan, Presentation, Rank, Reader, Relation,
    State, Status, Subject, Symbols, Task, TaskForm, Verb, Workflow,
};
use crate::syntax::{Document, Kind};
use crate::tests::fixture::file;
use crate::text::{SpanOf, apply};

static HEADINGS: LazyLock<Dialect> = LazyLock::new(|| Dialect {
    layout: Layout::PLAIN,
    skeleton: None,
    form: TaskForm { nested_boxes: NestedBoxes::Criteria, ..TaskForm::PLAIN },
    reader: &Reader { read: |doc, _, _| (read(doc), Headings), rules: &[] },
    ..*dialects::by_name("checklist").unwrap()
});

struct Headings;

impl Workflow for Headings {
    fn status(&self, _: &Cx) -> Status {
        Status::new("Open", Rank::Ready, "")
    }
}

impl Editing for Headings {}
impl Symbols for Headings {}
impl Presentation for Headings {}

/// `### Task 1: Title`, with the boxes below it.
fn read(doc: &Document) -> Plan {
    let text = doc.as_str();
    let mut plan = Plan::of(doc);
    for (index, node) in doc.nodes().iter_enumerated() {
        if node.kind == Kind::Heading(3) {
            let (id, title) = text[node.text()]["Task ".len()..].split_once(": ").unwrap();
            let (id_span, title) = (Some(text.span_of(id)), text.span_of(title));
            plan.push(Task { id: id.into(), id_span, title, ..Task::at(index, node, State::Open) });
        } else if let Some(task) = plan.tasks.last_mut() {
            task.span.end = node.span().end;
            task.criteria += 1;
        }
    }
    plan.finish(doc)
}

fn after(text: &str, verb: Verb) -> String {
    file("tasks.md", text).cx(|cx| {
        let place = Place { dialect: &HEADINGS, ..cx.place.clone() };
        let subject = Subject::new(place, cx.viewed.clone(), cx.facts.files);
        let operation = Operation { selector: Selector::Item("1".into()), verb };
        apply(text, operation::decide(&subject.cx(cx.facts), &operation).unwrap().edits)
    })
}

#[test]
fn a_task_is_added_as_a_heading_with_a_box_and_renumbered() {
    let before = indoc! {"
        ### Task 1: Add

        - [ ] Store it

        ### Task 2: Pay
    "};
    let added = indoc! {"
        ### Task 1: Add

        - [ ] Store it

        ### Task 3: Count

        - [ ] Count

        ### Task 2: Pay
    "};
    let new = NewTask { title: "Count".into(), ..NewTask::default() };
    assert_eq!(after(before, Verb::Add(new.clone())), added);
    assert_eq!(
        after(added, Verb::Renumber),
        added.replace("2: Pay", "3: Pay").replace("3: Count", "2: Count")
    );
    let under = Verb::Add(NewTask { relation: Relation::Under, ..new });
    assert_eq!(after(before, under), before.replace("it\n", "it\n- [ ] Count\n"));
    assert_eq!(after(before, Verb::Tick { criterion: "store".into() }), before.replace("[ ]", "[x]"));
}

#[test]
fn a_status_line_is_set_where_it_can_be_read_and_else_left_to_the_user() {
    let plan = |status: &str| {
        let text = format!("## Stage 1: A\n**Status**: Complete\n## Stage 2: B\n**Status**: {status}\n");
        crate::tests::fixture::file("IMPLEMENTATION_PLAN.md", &text)
    };
    for (status, done) in
        [("Planned", "Complete"), ("[Not Started]", "[Complete]"), ("❌ Not implemented", "Complete")]
    {
        assert_eq!(plan(status).count(), (1, 2), "{status}");
        assert_eq!(plan(status).verb("2", Verb::DONE).unwrap(), plan(done).text());
    }
    for status in ["Done when QA signs off", "Complete except for tests"] {
        assert_eq!(plan(status).count(), (1, 2), "{status}");
        assert!(plan(status).verb("2", Verb::DONE).unwrap_err().contains("can't read the status line"));
    }
    let skipped = plan("Planned").verb("2", Verb::Skip { note: "no".into() }).unwrap();
    assert_eq!(plan("").rewritten(&skipped).status().stage, "Done");
}
