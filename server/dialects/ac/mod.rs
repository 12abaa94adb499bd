//! `.ac/plans/<slug>/plan.md`, in any version of `/ac:plan`.

mod read;
mod rules;
mod skeleton;
mod stage;

use std::path::Path;

use read::TIERS;
pub(super) use skeleton::{skeleton, slug};

use super::locate::{entry_of, has_extension, is_named, lower_name};
use crate::model::{
    Action, Cx, Dialect, Files, Outcome, Place, Plan, Role, Rule, Status, Word, WordKind, edits,
};
use crate::syntax::{Document, SyntaxError, json};
use crate::text::{Edit, SpanOf};

const WORDS: &[Word] = &[
    (WordKind::Field, "Type", "code, infra or verification"),
    (WordKind::Field, "Tier", "who runs the step"),
    (WordKind::Field, "Why this tier", ""),
    (WordKind::Field, "Files", "what the step changes"),
    (WordKind::Field, "Description", ""),
    (WordKind::Field, "References", "path:line"),
    (WordKind::Field, "Done when", ""),
    (WordKind::Field, "QA", ""),
    (WordKind::Field, "Must NOT", ""),
    (WordKind::Field, "Commands", "for a verification step"),
    (WordKind::Field, "Evidence", "for a verification step"),
    (WordKind::Value("Type"), "code", ""),
    (WordKind::Value("Type"), "infra", ""),
    (WordKind::Value("Type"), "verification", ""),
    (WordKind::Value("Tier"), TIERS[0], ""),
    (WordKind::Value("Tier"), TIERS[1], ""),
    (WordKind::Value("Tier"), TIERS[2], ""),
    (WordKind::Value("Tier"), TIERS[3], ""),
    (
        WordKind::Skeleton,
        "- [ ] **Step ${1:1}**: ${2:Title}\n    - **Type**: code\n    - **Tier**: junior\n    - **Why this tier**: $3\n    \
         - **Files**: $4\n    - **Description**: $5\n    - **References**: $6\n    - **Done when**: $7\n    - **QA**: $8\n    \
         - **Must NOT**: $9",
        "step",
    ),
];

pub struct Ac;

pub fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let entry = entry_of(path, &[".ac", "plans"])?;
    if entry != path || files.is_folder(path) {
        return Some(Place::folder(&Ac, &entry, "plan.md", files));
    }
    (has_extension(path, "md") && !lower_name(path).ends_with(".wisdom.md")).then(|| Place::file(&Ac, path))
}

/// A single file in `.ac/plans/` is older than any known schema.
fn is_flat(place: &Place) -> bool {
    place.root == place.main && place.main.parent().is_some_and(|folder| is_named(folder, "plans"))
}

impl Dialect for Ac {
    fn name(&self) -> &'static str {
        "ac"
    }

    fn read(&self, doc: &Document, place: &Place, _: &dyn Files) -> Plan {
        if is_flat(place) { Plan::default().finish("", read::Detail::default()) } else { read::read(doc) }
    }

    fn rules(&self) -> Vec<&'static Rule> {
        [crate::rules::MARKERS, rules::ALL].concat()
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        is_named(&cx.viewed.path, "checkpoint.json").then(|| json::parse(cx.viewed.doc.as_str()).err())?
    }

    fn status(&self, cx: &Cx) -> Status {
        stage::status(cx)
    }

    /// The open steps of the first wave that has any.
    fn startable(&self, cx: &Cx) -> Vec<usize> {
        let mut steps = if cx.has("abandoned.md") || cx.has("checkpoint.json") {
            Vec::new()
        } else {
            cx.plan.startable()
        };
        let wave = steps.first().map(|&step| cx.task(step).group);
        steps.retain(|&step| Some(cx.task(step).group) == wave);
        steps
    }

    fn set(&self, cx: &Cx, task: Option<usize>, name: &str, value: &str) -> Outcome {
        let Some(task) = task.filter(|_| name == "tier") else {
            return Err("an ac plan has only a step's `tier` to set; name the step with --item".into());
        };
        match read::step(cx, task).get("Tier") {
            _ if !TIERS.contains(&value) => Err(format!("the tier is one of {}", TIERS.join(", "))),
            _ if cx.task(task).role != Role::Required || read::step(cx, task).is_verification(cx.text) => {
                Err(format!("{} is no worker step, and has no tier", cx.name(task)))
            }
            Some(old) if old.value.is_empty() => Ok(vec![Edit::insert(old.value.end, format!(" {value}"))]),
            Some(old) if old.word(cx.text) == value => Ok(Vec::new()),
            Some(old) => Ok(vec![Edit::replace(cx.text.span_of(old.word(cx.text)), value)]),
            None => Ok(vec![edits::append_children(cx, task, &[format!("**Tier**: {value}")])]),
        }
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let Some(task) = cx.plan.task_at(offset, cx.text) else { return Vec::new() };
        let tiers = tier_actions(cx, task).into_iter().filter(|_| cx.task(task).holds_open());
        edits::box_actions(cx, task).into_iter().chain(tiers).collect()
    }

    fn describe(&self, cx: &Cx, task: usize) -> Vec<String> {
        let step = read::step(cx, task);
        let wave = step.wave.map(|wave| cx.text[wave].to_owned());
        let tier =
            step.get("Tier").map(|tier| format!("tier {}", crate::text::words::excerpt(tier.word(cx.text))));
        Some(wave.into_iter().chain(tier).collect::<Vec<_>>().join(", "))
            .filter(|line| !line.is_empty())
            .into_iter()
            .collect()
    }

    fn words(&self) -> &'static [Word] {
        WORDS
    }
}

fn tier_actions(cx: &Cx, task: usize) -> Vec<Action> {
    TIERS
        .iter()
        .filter_map(|tier| {
            Action::of_outcome(&format!("Set tier {tier}"), Ac.set(cx, Some(task), "tier", tier))
        })
        .collect()
}
