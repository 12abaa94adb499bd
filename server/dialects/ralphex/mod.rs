//! ralphex: the files in `docs/plans/` whose tasks are headings.

use std::path::Path;
use std::sync::Arc;

use super::shared::headings::{self, Heading, Style};
use super::shared::locate::{ends_in, has_extension, is_named};
use super::shared::{stage, tracking};
use super::{Registered, is_archived};
use crate::model::{
    Cx, Dialect, Editing, Files, Layout, Order, Place, Plan, Presentation, Reader, RecognisedBy, Status,
    Symbols, TaskForm, TaskIndex, VerbKind, Workflow, own_checks,
};
use crate::rules::{MARKERS, PROGRESS, duplicate_task_id, wrong_total};
use crate::syntax::{Derived, Document};
use crate::text::words::{folded, one_line, shell_word, strip_word};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    layout: Layout {
        locate,
        recognised_by: RecognisedBy::FolderContents,
        // Both this tool and superpowers start a plan's name with its date.
        paths: &["docs/plans/20*.md", "docs/plans/*plan.md"],
        possible_paths: &["docs/plans/*.md", "docs/plans/completed/*.md"],
        outer_folders: &["docs"],
        archive: Some(ARCHIVE),
        ..Layout::PLAIN
    },
    order: Order::InTurn,
    verbs: VerbKind::WITHOUT_CLAIM,
    form: TaskForm::HEADINGS,
    rules: &[MARKERS, PROGRESS, &[&duplicate_task_id::RULE, &wrong_total::RULE]],
    ..Dialect::plain("ralphex", &Reader { read, rules: &[] })
};

const PLANS: &[&str] = &["docs", "plans"];
const ARCHIVE: &[&str] = &["docs", "plans", "completed"];
const STYLE: Style = Style { labels: &["task", "iteration"], ..Style::TASKS };
/// The tool's early plans, which are all closed, only number their tasks.
const EARLY_STYLE: Style = Style { takes_numbers: true, ..STYLE };

struct Ralphex;

/// A Markdown file in `docs/plans/` or its archive. Most are no plans.
pub fn document_in_plans(path: &Path, files: &dyn Files) -> Option<Arc<Document>> {
    let folder = path.parent()?;
    let lies_with_plans = ends_in(folder, PLANS) || ends_in(folder, ARCHIVE);
    if lies_with_plans && has_extension(path, "md") && !is_named(path, "tasks.md") {
        files.read(path)
    } else {
        None
    }
}

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let doc = document_in_plans(path, files)?;
    let tasks = find_tasks(&doc, path);
    if tasks.iter().any(|heading| shows_plan(&doc, heading)) {
        Some(Place::file(&DIALECT, path))
    } else {
        None
    }
}

/// A roadmap has iterations too, but no boxes in them.
fn shows_plan(doc: &Document, heading: &Heading) -> bool {
    let words = doc.as_str()[heading.task.span].trim_start_matches(|c: char| !c.is_alphanumeric());
    heading.task.criteria > 0 || (heading.level > 1 && strip_word(words, "task").is_some())
}

fn find_tasks(doc: &Document, path: &Path) -> Vec<Heading> {
    let tasks = headings::find(doc, &STYLE, DIALECT.markers);
    if tasks.is_empty() && is_archived(path) {
        let numbered = headings::find(doc, &EARLY_STYLE, DIALECT.markers);
        if numbered.iter().all(|heading| heading.task.records_state()) {
            return numbered;
        }
    }
    tasks
}

fn read(doc: &Document, place: &Place, _: &dyn Files) -> (Plan, Ralphex) {
    (headings::read_plain(doc, find_tasks(doc, &place.main)), Ralphex)
}

/// `None` where the project shows no sign of the tool, since other tools write such plans too.
fn command(cx: &Cx) -> Option<String> {
    let files = cx.facts.files;
    let project = cx.place.home().parent()?.parent()?;
    let is_ignored =
        files.read(&project.join(".gitignore")).is_some_and(|doc| doc.as_str().contains("ralphex"));
    if !is_ignored && !files.exists(&project.join(".ralphex")) {
        return None;
    }
    let path = one_line(&cx.place.main.strip_prefix(project).ok()?.to_string_lossy());
    Some(format!("ralphex {}", shell_word(&path)))
}

impl Workflow for Ralphex {
    fn status(&self, cx: &Cx) -> Status {
        if is_archived(&cx.place.main) {
            return stage::archived();
        }
        let mut status = if tracking::has_begun(cx) || cx.plan.tasks.is_empty() {
            tracking::tracked(cx)
        } else {
            tracking::untracked_in_series(cx)
        };
        if cx.plan.is_open() {
            status.next = command(cx);
        }
        status
    }

    fn checks_elsewhere(&self, cx: &Cx, _: TaskIndex) -> Vec<String> {
        cx.doc.derived::<ValidationCommands>().0.clone()
    }
}

/// The tool has each task pass the commands of this section.
struct ValidationCommands(Vec<String>);

impl Derived for ValidationCommands {
    fn derive(doc: &Document) -> Self {
        let text = doc.as_str();
        let mut headings = doc.headings().map(|(_, heading)| heading);
        let Some(heading) = headings.find(|heading| folded(&text[heading.body()]) == "validation commands")
        else {
            return Self(Vec::new());
        };
        // The tasks often follow one level deeper, so any heading ends the section.
        let end = headings.next().map_or(text.len(), |next| next.span().start);
        Self(own_checks::in_list(&text[heading.span().end..end]))
    }
}

impl Editing for Ralphex {}
impl Symbols for Ralphex {}
impl Presentation for Ralphex {}
