//! What the files in a task's folder show.

use std::path::PathBuf;

use super::layout::ProjectPaths;
use super::{parsed, schema};
use crate::model::Cx;
use crate::syntax::json::{Json, Value};
use crate::syntax::{Derived, Document};
use crate::text::Span;
use crate::text::words::pattern;

/// A phase whose name contains one of these is checked by hand, and not counted.
const MANUAL: [&str; 5] = ["manual", "人工验收", "手动验证", "手動驗證", "人工驗收"];

/// The items of one `plan.json`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Items {
    pub counted: usize,
    pub open: usize,
    /// With the manual ones.
    pub all: usize,
    pub first_open: Option<Span>,
    pub fits_schema: bool,
}

#[derive(Default)]
pub struct TaskFiles {
    pub spec: Option<PathBuf>,
    pub plan: Option<PathBuf>,
    pub is_stub: bool,
    /// A file that exists, and can't be read or parsed.
    pub unreadable: Option<PathBuf>,
    items: Option<Items>,
}

impl TaskFiles {
    pub fn items(&self) -> Option<Items> {
        self.items
    }

    pub fn has_both(&self) -> bool {
        self.spec.is_some() && self.plan.is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.has_both()
            && self.unreadable.is_none()
            && self.items.is_some_and(|items| items.counted > 0 && items.open == 0 && items.fits_schema)
    }

    pub fn summary(&self) -> String {
        let plan = match (&self.plan, self.items) {
            (None, _) => "plan.json is missing".into(),
            (_, None) => "plan.json can't be read".into(),
            (_, Some(items)) => format!(
                "plan.json has {} of {} counted items done",
                items.counted - items.open,
                items.counted
            ),
        };
        format!("spec.md {}, and {plan}", if self.spec.is_some() { "exists" } else { "is missing" })
    }
}

/// `None` for a `plan.json` that can't be read.
struct CountedItems(Option<Items>);

impl Derived for CountedItems {
    fn derive(doc: &Document) -> Self {
        match &*parsed(doc) {
            Ok(plan) => Self(count(plan)),
            Err(_) => Self(None),
        }
    }
}

pub struct Evidence<'a> {
    cx: &'a Cx<'a>,
    /// The entries of the tasks folder, sorted by name.
    folders: Vec<(String, PathBuf)>,
}

impl<'a> Evidence<'a> {
    pub fn new(cx: &'a Cx<'a>) -> Self {
        let entries = ProjectPaths::above(&cx.place.main, cx.facts.files)
            .map(|layout| cx.facts.files.list(&layout.tasks));
        let mut folders: Vec<_> = entries
            .into_iter()
            .flatten()
            .filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), path)))
            .collect();
        folders.sort();
        Self { cx, folders }
    }

    pub fn of(&self, task: usize) -> TaskFiles {
        let (files, prefix) = (self.cx.facts.files, format!("{}_", self.cx.task(task).id));
        let first = self.folders.get(self.folders.partition_point(|(name, _)| *name < prefix));
        let Some((_, folder)) = first.filter(|(name, _)| name.starts_with(&prefix)) else {
            return TaskFiles::default();
        };
        let [spec, plan] = ["spec.md", "plan.json"].map(|name| files.find(folder, name));
        let spec_doc = spec.as_ref().and_then(|path| files.read(path));
        let items =
            plan.as_ref().and_then(|path| files.read(path)).and_then(|doc| doc.derived::<CountedItems>().0);
        let unreadable =
            spec.clone().filter(|_| spec_doc.is_none()).or(plan.clone().filter(|_| items.is_none()));
        let is_stub = spec_doc.is_some_and(|doc| pattern!(r"Spec-Status[*: ]+Stub").is_match(doc.as_str()));
        TaskFiles { spec, plan, is_stub, unreadable, items }
    }
}

fn count(plan: &Json) -> Option<Items> {
    let is_manual = |phase: &&Json| {
        phase.string("name").is_some_and(|name| MANUAL.iter().any(|word| name.to_lowercase().contains(word)))
    };
    let tests = |kind| plan.get("tests").map_or(&[][..], |tests| tests.list(kind));
    let phases = plan.list("phases");
    let counted: Vec<&Json> = phases
        .iter()
        .filter(|phase| !is_manual(phase))
        .flat_map(|phase| phase.list("tasks"))
        .chain(tests("automated"))
        .collect();
    let open: Vec<_> = counted
        .iter()
        .filter(|item| !matches!(item.get("done").map(|done| &done.value), Some(Value::Bool(true))))
        .collect();
    matches!(plan.value, Value::Object(_)).then(|| Items {
        counted: counted.len(),
        open: open.len(),
        all: phases.iter().map(|phase| phase.list("tasks").len()).sum::<usize>()
            + tests("automated").len()
            + tests("manual").len(),
        first_open: open.first().map(|item| item.get("title").unwrap_or(item).focus()),
        fits_schema: schema::PLAN.violations(plan).is_empty(),
    })
}
