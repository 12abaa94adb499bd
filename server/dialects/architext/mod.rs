//! Architext's `roadmap.json`, with a `spec.md` and a `plan.json` for each task.

mod evidence;
mod layout;
pub mod reconcile;
mod rules;
mod schema;

use evidence::Evidence;
pub use layout::project_above;

use super::Registered;
use crate::model::{
    Action, Cx, Dependency, Dialect, Editing, Files, Layout, Outcome, Place, Plan, Presentation, Rank,
    Reader, State, Status, Symbols, Target, Task, TaskIndex, Verb, VerbKind, Workflow, edits,
};
use crate::syntax::json::{self, Json};
use crate::syntax::{Derived, Document, SyntaxError};

use crate::text::{Edit, Span};

inventory::submit!(Registered(&DIALECT));

static DIALECT: Dialect = Dialect {
    name: "architext",
    layout: Layout {
        locate: layout::locate,
        paths: &[
            "roadmap.json",
            "architext.json",
            "tasks/*/plan.json",
            "tasks/*_*/spec.md",
            ".architext/**/*.md",
        ],
        hidden_folders: &[".architext"],
        settings_files: &["architext.json"],
        main_is_json: true,
        ..Layout::PLAIN
    },
    markers: &[],
    labels: &[],
    vocabulary: &[],
    verbs: &[VerbKind::Claim, VerbKind::Release, VerbKind::Done, VerbKind::Block, VerbKind::Reopen],
    skeleton: None,
    rules: &[crate::rules::IDS, rules::SCHEMA, rules::EVIDENCE],
    companion_rules: rules::SCHEMA,
    reader: &Reader { read, rules: &[] },
};

const STATUSES: [(&str, State); 4] =
    [("pending", State::Open), ("active", State::Active), ("done", State::Done), ("blocked", State::Blocked)];

struct Architext;

struct ParsedJson(std::sync::Arc<Result<Json, SyntaxError>>);

impl Derived for ParsedJson {
    fn derive(doc: &Document) -> Self {
        Self(json::parse(doc.as_str()).into())
    }
}

fn parsed(doc: &Document) -> std::sync::Arc<Result<Json, SyntaxError>> {
    doc.derived::<ParsedJson>().0.clone()
}

fn status_name(state: State) -> &'static str {
    STATUSES.iter().find(|(_, known)| *known == state).map_or("unknown", |(name, _)| name)
}

fn read_task(json: &Json, plan: &mut Plan) {
    let inside = |value: &Json| value.as_str().map(|_| Span::new(value.span.start + 1, value.span.end - 1));
    let field = |key| json.get(key).and_then(inside);
    let state = STATUSES
        .iter()
        .find(|(name, _)| json.string("status") == Some(name))
        .map_or(State::Unknown, |(_, state)| *state);
    let nowhere = Span::at(json.span.start);
    let task = plan.push(Task {
        span: json.span,
        marker: field("status").unwrap_or(nowhere),
        title: field("title").unwrap_or(nowhere),
        decoded_title: json.string("title").map(Box::from),
        id: json.string("id").unwrap_or_default().into(),
        id_span: field("id"),
        state,
        ..Task::default()
    });
    let named = json.list("deps").iter().filter_map(|on| Some((on, inside(on).filter(|id| !id.is_empty())?)));
    plan.dependencies.extend(named.map(|(on, id)| {
        Dependency::new(task, on.span, Target::Decoded(id, on.as_str().unwrap_or_default().into()))
    }));
}

/// The command for one task, and why.
fn next_command(cx: &Cx, evidence: &Evidence, task: usize) -> (Option<&'static str>, &'static str) {
    let files = evidence.of(task);
    match cx.task(task).state {
        _ if files.is_stub => (Some("/archi.change"), "has only a stub of a spec"),
        State::Done => (Some("/archi.review"), "is done; /archi.change alters it"),
        State::Blocked => (None, "is blocked"),
        State::Unknown => (None, "has no valid status"),
        State::Open if !cx.plan.is_unblocked(task) => (None, "waits for its dependencies"),
        State::Open => (Some("/archi.plan"), "is pending, and its dependencies are done"),
        _ if files.spec.is_none() || files.plan.is_none() => {
            (Some("/archi.plan"), "is active, and lacks spec.md or plan.json")
        }
        _ => (Some("/archi.code"), "is active, with its spec and plan written"),
    }
}

fn read(doc: &Document, _: &Place, _: &dyn Files) -> (Plan, Architext) {
    let mut plan = Plan::default();
    match &*parsed(doc) {
        Ok(roadmap) if schema::is_nested(roadmap) => {
            for phase in roadmap.list("phases") {
                plan.open_group(phase.get("name").unwrap_or(phase).focus(), phase.span.start, doc.as_str());
                phase.list("tasks").iter().for_each(|task| read_task(task, &mut plan));
            }
        }
        Ok(roadmap) => roadmap.list("tasks").iter().for_each(|task| read_task(task, &mut plan)),
        Err(_) => {}
    }
    (plan.finish(doc.as_str()), Architext)
}

impl Workflow for Architext {
    fn status(&self, cx: &Cx) -> Status {
        let plan_more = |stage, reason| Status::new(stage, Rank::Unstarted, reason).then("/archi.plan");
        if cx.text.is_empty() && !cx.facts.files.exists(&cx.place.main) {
            return Status::new("Empty", Rank::Unstarted, "there is no roadmap").then("/archi.init");
        } else if parsed(cx.doc).is_err() {
            return Status::new("Unknown", Rank::Idle, "the roadmap is not valid JSON");
        } else if cx.plan.tasks.is_empty() {
            return plan_more("Empty", "the roadmap has no tasks");
        } else if !cx.plan.is_open() {
            return plan_more("Done", "every task is done");
        }
        let evidence = Evidence::new(cx);
        let (stage, rank) = if cx.plan.counts.of(State::Active) > 0 {
            ("In build", Rank::InBuild)
        } else {
            ("Planning", Rank::Designed)
        };
        let movable = self.startable(cx).first().map(|&task| (task, next_command(cx, &evidence, task)));
        match movable {
            Some((task, (Some(command), reason))) => {
                Status::new(stage, rank, format!("{} {reason}", cx.name(task)))
                    .then(format!("{command} {}", cx.short_name(task)))
            }
            _ => Status::new(stage, rank, "every open task is blocked or waits for another"),
        }
    }

    /// Active tasks first: they are nearest to done.
    fn startable(&self, cx: &Cx) -> Vec<TaskIndex> {
        cx.plan
            .in_state(State::Active)
            .filter(|&task| cx.plan.is_unblocked(task))
            .chain(cx.plan.startable())
            .chain(cx.plan.in_state(State::Active).filter(|&task| !cx.plan.is_unblocked(task)))
            .collect()
    }

    fn syntax_error(&self, cx: &Cx) -> Option<SyntaxError> {
        (!cx.viewed.is_markdown()).then(|| parsed(&cx.viewed.doc).as_ref().clone().err())?
    }
}

impl Editing for Architext {
    /// Changes the one value, and keeps every other byte.
    fn apply_to_task(&self, cx: &Cx, task: TaskIndex, verb: &Verb) -> Outcome {
        let own = cx.task(task);
        let state = match verb {
            Verb::Claim { .. } if matches!(own.state, State::Active | State::Done) => {
                return Err(format!("{} is already {}", cx.name(task), status_name(own.state)));
            }
            Verb::Claim { .. } => State::Active,
            Verb::Done { all, .. } => match Evidence::new(cx).of(task) {
                files if !files.is_complete() && !all && own.state != State::Done => {
                    return Err(format!(
                        "the evidence does not show {} done: {}; finish it, or pass --all",
                        cx.name(task),
                        files.summary()
                    ));
                }
                _ => State::Done,
            },
            Verb::Block { .. } => State::Blocked,
            Verb::Release if own.state != State::Active => own.state,
            Verb::Release | Verb::Reopen => State::Open,
            _ => return Err(cx.unsupported(verb)),
        };
        if own.marker.start == own.span.start {
            return Err(format!("{} has no `status` to change", cx.name(task)));
        }
        Ok((state != own.state).then(|| Edit::replace(own.marker, status_name(state))).into_iter().collect())
    }

    fn actions(&self, cx: &Cx, offset: usize) -> Vec<Action> {
        let block = Verb::Block { note: None, priority: None, waits_on: None };
        let actions = |task| {
            edits::box_actions(cx, task)
                .into_iter()
                .chain(Action::of_verb(cx, "Block", task, &block).filter(|_| cx.task(task).holds_open()))
        };
        cx.plan.task_at(offset, cx.text).into_iter().flat_map(actions).collect()
    }
}

impl Symbols for Architext {
    fn viewed_task(&self, cx: &Cx) -> Option<TaskIndex> {
        let folder = cx.viewed.path.parent()?.file_name()?.to_str()?;
        folder.match_indices('_').find_map(|(end, _)| cx.plan.graph.find(&folder[..end]))
    }
}

impl Presentation for Architext {
    fn describe(&self, cx: &Cx, task: TaskIndex) -> Vec<String> {
        let evidence = Evidence::new(cx);
        let (command, reason) = next_command(cx, &evidence, task);
        let next = command
            .map(|command| format!("; next is `{command} {}`", cx.short_name(task)))
            .unwrap_or_default();
        vec![format!("Evidence: {}", evidence.of(task).summary()), format!("It {reason}{next}")]
    }
}
