//! What the files in a task's folder show.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::layout::ProjectPaths;
use super::read::parsed;
use super::schema;
use crate::model::{Cx, TaskIndex, name_of, own_checks};
use crate::syntax::json::{Json, Value};
use crate::syntax::{Derived, Document};
use crate::text::Span;
use crate::text::words::pattern;

/// A phase whose name contains one of these is checked by hand, and not counted.
const MANUAL: [&str; 5] = ["manual", "人工验收", "手动验证", "手動驗證", "人工驗收"];

pub struct Evidence<'a> {
    cx: &'a Cx<'a>,
    /// The entries of the tasks folder, by name.
    folders: BTreeMap<String, PathBuf>,
}

impl<'a> Evidence<'a> {
    pub fn new(cx: &'a Cx<'a>) -> Self {
        let mut folders = BTreeMap::new();
        if let Some(project) = ProjectPaths::above(&cx.place.main, cx.facts.files) {
            for folder in cx.facts.files.list(&project.tasks) {
                folders.insert(name_of(&folder).into_owned(), folder);
            }
        }
        Self { cx, folders }
    }

    pub fn of(&self, task: TaskIndex) -> TaskFiles {
        let Some(folder) = self.folder_of(task) else { return TaskFiles::default() };
        let files = self.cx.facts.files;
        let mut found = TaskFiles {
            spec: files.find(folder, "spec.md"),
            plan: files.find(folder, "plan.json"),
            ..TaskFiles::default()
        };
        if let Some(plan) = &found.plan {
            found.items = files.read(plan).and_then(|doc| doc.derived::<CountedItems>().0);
            if found.items.is_none() {
                found.unreadable = Some(plan.clone());
            }
        }
        if let Some(spec) = &found.spec {
            match files.read(spec) {
                Some(doc) => found.is_stub = pattern!(r"Spec-Status[*: ]+Stub").is_match(doc.as_str()),
                None => found.unreadable = Some(spec.clone()),
            }
        }
        found
    }

    /// The commands that the counted items of the task's `plan.json` say must pass.
    pub fn checks(&self, task: TaskIndex) -> Vec<String> {
        let files = self.cx.facts.files;
        let plan = self.folder_of(task).and_then(|folder| files.read(&files.find(folder, "plan.json")?));
        let Some(plan) = plan else { return Vec::new() };
        plan.derived::<ItemChecks>().0.clone()
    }

    /// As Architext does, this takes the first folder whose name starts with `<ID>_`.
    fn folder_of(&self, task: TaskIndex) -> Option<&Path> {
        let prefix = format!("{}_", self.cx.task(task).id);
        let (name, folder) = self.folders.range(prefix.clone()..).next()?;
        if name.starts_with(&prefix) { Some(folder) } else { None }
    }
}

#[derive(Default)]
pub struct TaskFiles {
    pub spec: Option<PathBuf>,
    pub plan: Option<PathBuf>,
    pub is_stub: bool,
    /// A file that exists, and can't be read or parsed.
    pub unreadable: Option<PathBuf>,
    pub items: Option<PlanItems>,
}

impl TaskFiles {
    pub fn has_both(&self) -> bool {
        self.spec.is_some() && self.plan.is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.has_both()
            && self.unreadable.is_none()
            && self.items.is_some_and(|items| items.are_all_done() && items.fits_schema)
    }

    pub fn summary(&self) -> String {
        let spec = if self.spec.is_some() { "exists" } else { "is missing" };
        let plan = match self.items {
            Some(items) => {
                let remark = if items.manual > 0 { ", not counting the manual ones" } else { "" };
                format!("has {} of {} items done{remark}", items.counted - items.open, items.counted)
            }
            None if self.plan.is_some() => "can't be read".into(),
            None => "is missing".into(),
        };
        format!("spec.md {spec}, and plan.json {plan}")
    }
}

/// The items of one `plan.json`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlanItems {
    pub counted: usize,
    /// How many of the counted items are open.
    pub open: usize,
    pub manual: usize,
    pub first_open: Option<Span>,
    pub fits_schema: bool,
}

impl PlanItems {
    pub fn are_all_done(self) -> bool {
        self.counted > 0 && self.open == 0
    }

    pub fn is_empty(self) -> bool {
        self.counted == 0 && self.manual == 0
    }

    fn of(plan: &Json) -> Self {
        let mut items = Self { fits_schema: schema::PLAN.violations(plan).is_empty(), ..Self::default() };
        for item in counted_items(plan) {
            items.counted += 1;
            if !is_done(item) {
                items.open += 1;
                items.first_open.get_or_insert(item.get("title").unwrap_or(item).focus());
            }
        }
        for phase in plan.list("phases").iter().filter(|phase| is_manual(phase)) {
            items.manual += phase.list("tasks").len();
        }
        if let Some(tests) = plan.get("tests") {
            items.manual += tests.list("manual").len();
        }
        items
    }
}

/// The items of a `plan.json` that are not checked by hand.
fn counted_items(plan: &Json) -> Vec<&Json> {
    let mut items = Vec::new();
    for phase in plan.list("phases").iter().filter(|phase| !is_manual(phase)) {
        items.extend(phase.list("tasks"));
    }
    if let Some(tests) = plan.get("tests") {
        items.extend(tests.list("automated"));
    }
    items
}

fn is_manual(phase: &Json) -> bool {
    let name = phase.string("name").unwrap_or_default().to_lowercase();
    MANUAL.iter().any(|word| name.contains(word))
}

pub fn is_done(item: &Json) -> bool {
    item.get("done").is_some_and(|done| matches!(done.value, Value::Bool(true)))
}

/// `None` for a `plan.json` that is no JSON object.
struct CountedItems(Option<PlanItems>);

impl Derived for CountedItems {
    fn derive(doc: &Document) -> Self {
        match &parsed(doc).json {
            Ok(plan) if matches!(plan.value, Value::Object(_)) => Self(Some(PlanItems::of(plan))),
            _ => Self(None),
        }
    }
}

struct ItemChecks(Vec<String>);

impl Derived for ItemChecks {
    fn derive(doc: &Document) -> Self {
        let Ok(plan) = &parsed(doc).json else { return Self(Vec::new()) };
        let titles = counted_items(plan).into_iter().filter_map(|item| item.string("title"));
        Self(titles.flat_map(own_checks::in_criterion).collect())
    }
}
