//! A plan with everything from outside its text: the time, the settings and the other files.

use std::sync::Arc;

use jiff::SignedDuration;
use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::checks::CheckState;
use super::{Asker, ImpliedOrder, Incoming, RecordCache, Schedule, State, title};
use super::{
    Behaviour, BoundRule, Files, Now, Outcome, Place, Plan, Severity, Source, Task, TaskIndex, Verb, edits,
};
use crate::identity::Pairing;
use crate::syntax::{Document, Node, NodeIndex};
use crate::text::words::{excerpt, one_line, quoted};
use crate::text::{Edit, apply};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ArchivePeriod {
    #[default]
    Monthly,
    Weekly,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub claim_ttl: SignedDuration,
    pub archive_period: ArchivePeriod,
    /// `None` turns a rule off.
    pub severities: FxHashMap<String, Option<Severity>>,
}

impl Settings {
    pub fn is_off(&self, rule: &str) -> bool {
        matches!(self.severities.get(rule), Some(None))
    }

    /// The level that the user gave a rule, if any.
    pub fn severity_of(&self, rule: &str) -> Option<Severity> {
        *self.severities.get(rule)?
    }
}

impl Default for Settings {
    fn default() -> Self {
        let claim_ttl = SignedDuration::from_hours(4);
        Self { claim_ttl, archive_period: ArchivePeriod::default(), severities: FxHashMap::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub now: &'a Now,
    pub owner: &'a str,
    /// The owner whose claims the user may take or end.
    pub take_from: Option<&'a str>,
    pub settings: &'a Settings,
    pub files: &'a dyn Files,
    /// The user vouches for a review that left no file.
    pub reviewed: bool,
    pub asker: Asker,
}

/// A plan as rules, edits and stages see it.
#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub place: &'a Place,
    /// The main file, which `plan` points into.
    pub doc: &'a Arc<Document>,
    pub text: &'a str,
    pub plan: &'a Plan,
    pub behaviour: &'a dyn Behaviour,
    /// The rules for the main file.
    pub rules: &'a [BoundRule],
    /// The file that was asked about: the main file or one of its companions.
    pub viewed: &'a Source,
    pub facts: Facts<'a>,
    pub earlier: Option<&'a Earlier<'a>>,
    /// Only for an editor's buffer that lacks another writer's work.
    pub incoming: Option<&'a Incoming>,
    pub records: &'a RecordCache,
}

/// A [`Cx`] with the data that only one dialect understands. It can stand wherever a `Cx` is wanted.
pub struct DialectCx<'a, D> {
    shared: Cx<'a>,
    pub data: &'a D,
}

impl<'a, D> std::ops::Deref for DialectCx<'a, D> {
    type Target = Cx<'a>;

    fn deref(&self) -> &Cx<'a> {
        &self.shared
    }
}

/// The same plan at a commit or before a tool call, and what became of each of its tasks.
pub struct Earlier<'a> {
    pub revision: &'a str,
    pub cx: Cx<'a>,
    pub pairs: Pairing<TaskIndex>,
    /// The task is now in another file.
    pub moved_away: TiVec<TaskIndex, bool>,
    /// The whole plan has gone to its archive since.
    pub is_newly_archived: bool,
    /// Only the hook gives this, since only it reports a tick whose check has yet to pass.
    pub due_check: Option<DueCheck<'a>>,
}

/// Gives a check of a task that has yet to pass.
pub type DueCheck<'a> = &'a dyn Fn(&Cx, TaskIndex) -> Option<CheckState>;

impl Earlier<'_> {
    /// Each task that is done in `now` and was not, with its earlier self in front.
    pub fn newly_done(&self, now: &Cx) -> Vec<(TaskIndex, TaskIndex)> {
        let mut pairs = Vec::new();
        for (old, &successor) in self.pairs.successors.iter_enumerated() {
            if let Some(task) = successor
                && now.task(task).state == State::Done
                && self.cx.task(old).state != State::Done
            {
                pairs.push((old, task));
            }
        }
        pairs
    }

    pub fn line_of(&self, old: TaskIndex) -> usize {
        self.cx.line_of(old)
    }
}

impl<'a> Cx<'a> {
    pub fn with<D>(&self, data: &'a D) -> DialectCx<'a, D> {
        DialectCx { shared: *self, data }
    }

    /// What can start, and why the rest can't.
    pub fn schedule(&self) -> Schedule<'a> {
        Schedule::of(self, ImpliedOrder::Follow)
    }

    /// The plan as it would be read once `edits` are made.
    pub fn plan_after(&self, edits: &[Edit]) -> Plan {
        let mut doc = Document::clone(self.doc);
        doc.set_text(&apply(self.text, edits.to_vec()));
        self.place.dialect.reader.read(&doc, self.place, self.facts.files).plan
    }

    /// The edits that carry out `verb` on a task, or without one on the plan.
    pub fn apply(&self, task: Option<TaskIndex>, verb: &Verb) -> Outcome {
        let is_supported = self.place.dialect.supports(verb.kind());
        match (task, verb) {
            (Some(task), Verb::Tick { criterion }) => edits::tick_criterion(self, task, criterion),
            (Some(task), Verb::Move(section)) => self.behaviour.move_task(self, task, *section),
            (_, Verb::Add(new)) if is_supported => self.behaviour.add(self, task, new),
            (Some(task), _) => self.apply_guarded(task, verb),
            (None, _) if is_supported => self.behaviour.apply_to_plan(self, verb),
            (None, _) => Err(self.unsupported(verb)),
        }
    }

    /// The refusal of a verb that this dialect has no way to write.
    pub fn unsupported(&self, verb: &Verb) -> String {
        let dialect = self.place.dialect;
        let supported: Vec<&str> = dialect.verbs.iter().map(|verb| verb.name()).collect();
        format!(
            "{} plans do not support `{}`; the commands that they support are {}",
            dialect.name,
            verb.kind().name(),
            supported.join(", ")
        )
    }

    pub fn views_main(&self) -> bool {
        self.viewed.path == self.place.main
    }

    pub fn task(&self, task: TaskIndex) -> &'a Task {
        &self.plan.tasks[task]
    }

    pub fn node(&self, task: TaskIndex) -> &'a Node {
        &self.doc.nodes()[self.node_index(task)]
    }

    pub fn node_index(&self, task: TaskIndex) -> NodeIndex {
        self.task(task).node.expect("a task in Markdown")
    }

    /// A task's title for a report.
    pub fn title(&self, task: TaskIndex) -> String {
        one_line(&self.unescaped_title(task).replace("**", ""))
    }

    pub fn unescaped_title(&self, task: TaskIndex) -> String {
        match &self.task(task).decoded_title {
            Some(decoded) => decoded.to_string(),
            None => edits::unescaped(self.raw_title(task)),
        }
    }

    /// A task's title with its markup, and all the lines that it wraps onto.
    pub fn raw_title(&self, task: TaskIndex) -> &'a str {
        match &self.task(task).decoded_title {
            Some(decoded) => decoded,
            None => &self.text[title::whole(self, task)],
        }
    }

    /// `1.2 “Add the table”` or `task 3 “Add the table”`, for a sentence.
    pub fn name(&self, task: TaskIndex) -> String {
        self.with_noun(task, self.id_and_title(task))
    }

    /// `1.2` or `task 3`, or the title where there is no id, for a sentence.
    pub fn short_name(&self, task: TaskIndex) -> String {
        self.with_noun(task, self.id_or_title(task))
    }

    /// In a sentence, a bare number would read as an amount.
    fn with_noun(&self, task: TaskIndex, name: String) -> String {
        if self.has_bare_number(task) { format!("{} {name}", self.place.dialect.task_noun) } else { name }
    }

    pub fn has_bare_number(&self, task: TaskIndex) -> bool {
        let id = &self.task(task).id;
        !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// `3 “Add the table”`, for JSON, a stored record or a line that can be passed back as an argument.
    pub fn id_and_title(&self, task: TaskIndex) -> String {
        format!("{} {}", excerpt(&self.task(task).id), quoted(&self.unescaped_title(task)))
            .trim_start()
            .to_owned()
    }

    /// The bare id, or the title where there is none.
    pub fn id_or_title(&self, task: TaskIndex) -> String {
        if self.task(task).id.is_empty() { self.id_and_title(task) } else { excerpt(&self.task(task).id) }
    }

    pub fn line(&self, offset: usize) -> usize {
        self.doc.line(offset)
    }

    /// The line that a task starts on.
    pub fn line_of(&self, task: TaskIndex) -> usize {
        self.line(self.task(task).span.start)
    }

    pub fn has(&self, name: &str) -> bool {
        self.facts.files.find(self.place.home(), name).is_some()
    }

    pub fn beside(&self, name: &str) -> Option<Source> {
        self.facts.files.source(self.place.home(), name)
    }

    /// The minute, as plans write it.
    pub fn timestamp(&self) -> String {
        self.facts.now.local().strftime("%Y-%m-%d %H:%M").to_string()
    }
}
