//! `.ac/plans/<slug>/plan.md`, in any version of `/ac:plan`.

mod read;
mod rules;
mod skeleton;
mod stage;

use std::path::Path;

use read::{Ac, TIERS};

use super::Registered;
use super::shared::locate::{entry_of, has_extension, is_named, lower_name};
use crate::model::{
    Action, Cx, Dialect, DialectCx, Editing, Files, FirstStep, Layout, Marker, Outcome, Place, Plan,
    Presentation, Reader, Role, SkeletonRecipe, Status, Symbols, TaskIndex, Verb, VerbKind, Word, WordKind,
    Workflow, edits,
};
use crate::syntax::{Document, SyntaxError, json};
use crate::text::{Edit, SpanOf};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "ac",
    layout: Layout {
        locate,
        paths: &[".ac/plans/**/*.md", ".ac/plans/*/checkpoint.json"],
        hidden_folders: &[".ac"],
        first_steps: &[FirstStep { sign: ".ac", command: "/ac:plan" }],
        ..Layout::PLAIN
    },
    markers: &[Marker::OPEN, Marker::DONE],
    labels: &[],
    vocabulary: WORDS,
    verbs: &[VerbKind::Release, VerbKind::Done, VerbKind::Reopen, VerbKind::Set],
    skeleton: Some(SkeletonRecipe { slug: skeleton::slug, build: skeleton::skeleton, is_unique: false }),
    rules: &[crate::rules::MARKERS, rules::SHARED],
    companion_rules: &[],
    reader: &Reader { read, rules: &[rules::OWN] },
};

const WORDS: &[Word] = &[
    Word::new(WordKind::Field, "Type", "code, infra or verification"),
    Word::new(WordKind::Field, "Tier", "who runs the step"),
    Word::new(WordKind::Field, "Why this tier", ""),
    Word::new(WordKind::Field, "Files", "what the step changes"),
    Word::new(WordKind::Field, "Description", ""),
    Word::new(WordKind::Field, "References", "path:line"),
    Word::new(WordKind::Field, "Done when", ""),
    Word::new(WordKind::Field, "QA", ""),
    Word::new(WordKind::Field, "Must NOT", ""),
    Word::new(WordKind::Field, "Commands", "for a verification step"),
    Word::new(WordKind::Field, "Evidence", "for a verification step"),
    Word::new(WordKind::Value("Type"), "code", ""),
    Word::new(WordKind::Value("Type"), "infra", ""),
    Word::new(WordKind::Value("Type"), "verification", ""),
    Word::new(WordKind::Value("Tier"), TIERS[0], ""),
    Word::new(WordKind::Value("Tier"), TIERS[1], ""),
    Word::new(WordKind::Value("Tier"), TIERS[2], ""),
    Word::new(WordKind::Value("Tier"), TIERS[3], ""),
    Word::new(
        WordKind::Snippet,
        "- [ ] **Step ${1:1}**: ${2:Title}\n    - **Type**: code\n    - **Tier**: junior\n    - **Why this tier**: $3\n    \
         - **Files**: $4\n    - **Description**: $5\n    - **References**: $6\n    - **Done when**: $7\n    - **QA**: $8\n    \
         - **Must NOT**: $9",
        "step",
    ),
];

type AcCx<'a> = DialectCx<'a, Ac>;

fn locate(path: &Path, files: &dyn Files) -> Option<Place> {
    let entry = entry_of(path, &[".ac", "plans"])?;
    if entry != path || files.is_folder(path) {
        return Some(Place::folder(&DIALECT, &entry, "plan.md", files));
    }
    (has_extension(path, "md") && !lower_name(path).ends_with(".wisdom.md"))
        .then(|| Place::file(&DIALECT, path))
}

/// A single file in `.ac/plans/` is older than any known schema.
fn is_flat(place: &Place) -> bool {
    place.root == place.main && place.main.parent().is_some_and(|folder| is_named(folder, "plans"))
}

fn read(doc: &Document, place: &Place, _: &dyn Files) -> (Plan, Ac) {
    if is_flat(place) { (Plan::default().finish(""), Ac::default()) } else { read::read(doc) }
}

impl Workflow for Ac {
    fn status(&self, cx: &Cx) -> Status {
        stage::status(&cx.with(self))
    }

    /// The open steps of the first wave that has any.
    fn startable(&self, cx: &Cx) -> Vec<TaskIndex> {
        let mut steps = if cx.has("abandoned.md") || cx.has("checkpoint.json") {
            Vec::new()
        } else {
            cx.plan.startable()
        };
        let wave = steps.first().map(|&step| cx.task(step).group);
        steps.retain(|&step| Some(cx.task(step).group) == wave);
        steps
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        is_named(&cx.viewed.path, "checkpoint.json").then(|| json::parse(cx.viewed.doc.as_str()).err())?
    }
}

impl Editing for Ac {
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        match verb {
            Verb::Set { name, value } if name == "tier" => set_tier(&cx.with(self), task, value),
            Verb::Set { .. } => Err(ONLY_TIER.into()),
            _ => edits::apply_to_box(cx, task, verb),
        }
    }

    fn apply_to_plan(&self, _: &Cx, _: &Verb) -> Outcome {
        Err(ONLY_TIER.into())
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let Some(task) = cx.plan.task_at(offset, cx.text) else { return Vec::new() };
        let tiers = tier_actions(cx, task).into_iter().filter(|_| cx.task(task).holds_open());
        edits::box_actions(cx, task).into_iter().chain(tiers).collect()
    }
}

impl Symbols for Ac {}

impl Presentation for Ac {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        let step = &self.steps[task];
        let wave = step.wave.map(|wave| cx.text[wave].to_owned());
        let tier =
            step.get("Tier").map(|tier| format!("tier {}", crate::text::words::excerpt(tier.word(cx.text))));
        Some(wave.into_iter().chain(tier).collect::<Vec<_>>().join(", "))
            .filter(|line| !line.is_empty())
            .into_iter()
            .collect()
    }
}

fn tier_actions(cx: &Cx, task: TaskIndex) -> Vec<Action> {
    TIERS
        .iter()
        .filter_map(|tier| Action::of_verb(cx, &format!("Set tier {tier}"), task, &Verb::set("tier", tier)))
        .collect()
}

const ONLY_TIER: &str = "an ac plan has only a step's `tier` to set; name the step with --item";

fn set_tier(cx: &AcCx, task: TaskIndex, value: &str) -> Outcome {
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
