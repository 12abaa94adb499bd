//! A dialect's description of itself: all that can be known of it without reading a plan.

use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;

use super::{AnyReader, Files, Order, Place, Rule, RuleInfo, State, TaskForm, VerbKind};
use crate::syntax::Mark;

/// One plan system.
pub struct Dialect {
    pub name: &'static str,
    /// The word that a message puts in front of an id that is a bare number.
    pub task_noun: &'static str,
    pub layout: Layout,
    pub markers: &'static [Marker],
    pub order: Order,
    /// The letters of its requirement labels, such as `FR`.
    pub labels: &'static [&'static str],
    pub vocabulary: &'static [Word],
    pub verbs: &'static [VerbKind],
    /// How `planls add` writes a task.
    pub form: TaskForm,
    /// What `planls new` writes.
    pub skeleton: Option<SkeletonRecipe>,
    /// The rules that need nothing but the shared model. The others belong to the reader.
    pub rules: &'static [&'static [&'static Rule]],
    /// The rules for the plan's other files; they look at [`super::Cx::viewed`].
    pub companion_rules: &'static [&'static Rule],
    pub reader: &'static dyn AnyReader,
}

impl Dialect {
    /// The base of every dialect: open and ticked boxes, and nothing else.
    pub const fn plain(name: &'static str, reader: &'static dyn AnyReader) -> Self {
        Self {
            name,
            task_noun: "task",
            layout: Layout::PLAIN,
            markers: &[Marker::OPEN, Marker::DONE],
            order: Order::Independent,
            labels: &[],
            vocabulary: &[],
            verbs: &[],
            form: TaskForm::PLAIN,
            skeleton: None,
            rules: &[],
            companion_rules: &[],
            reader,
        }
    }

    pub fn supports(&self, verb: VerbKind) -> bool {
        self.verbs.contains(&verb)
    }

    /// Every rule that can report on its files, apart from those that hold everywhere.
    pub fn all_rules(&self) -> Vec<&'static RuleInfo> {
        let mut rules = self.reader.rules();
        for &rule in self.rules.iter().copied().flatten().chain(self.companion_rules) {
            rules.push(rule);
        }
        rules
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Where a dialect's files lie.
pub struct Layout {
    /// The plan that a file or folder belongs to, if it is one of this dialect.
    pub locate: fn(&Path, &dyn Files) -> Option<Place>,
    pub recognised_by: RecognisedBy,
    /// The files that editors and commit hooks hand over. Each glob matches the end of a path in any
    /// letter case; `*` stays within a name, and `**/` crosses folders.
    pub paths: &'static [&'static str],
    /// As `paths`, but most such files are no plans. Only an editor that leaves a file its language uses these.
    #[cfg_attr(not(test), expect(dead_code, reason = "only the generator of the editors' lists reads it"))]
    pub possible_paths: &'static [&'static str],
    /// Folders that a walk enters although they are hidden or ignored, and in which nothing is ignored. Each
    /// is the end of a path.
    pub hidden_folders: &'static [&'static str],
    /// Folders that hold its plans among other things. A walk enters them too, but heeds the ignore rules for
    /// what is inside. In one that is hidden it enters only `hidden_folders`.
    pub outer_folders: &'static [&'static str],
    /// Files that a walk finds although they are ignored.
    pub hidden_files: &'static [&'static str],
    /// Files that say where its plans lie.
    pub settings_files: &'static [&'static str],
    /// The last names of the folder that holds its closed plans.
    pub archive: Option<&'static [&'static str]>,
    /// A plan's name in the archive starts with the day.
    pub archive_is_dated: bool,
    pub own_archive_command: Option<OwnArchiveCommand>,
    /// How a project that has no plan yet starts one. The first that applies counts.
    pub first_steps: &'static [FirstStep],
    pub main_is_json: bool,
    /// Its reader looks at nothing but the main file's text, so all of a plan's files can share one reading.
    pub shares_reading: bool,
}

impl Layout {
    /// The base of every layout: nothing hidden, and nothing recognised.
    pub const PLAIN: Self = Self {
        locate: |_, _| None,
        recognised_by: RecognisedBy::Folder,
        paths: &[],
        possible_paths: &[],
        hidden_folders: &[],
        outer_folders: &[],
        hidden_files: &[],
        settings_files: &[],
        archive: None,
        archive_is_dated: false,
        own_archive_command: None,
        first_steps: &[],
        main_is_json: false,
        shares_reading: false,
    };
}

/// The convention's own way to archive, which does more than move the plan.
pub struct OwnArchiveCommand {
    /// `NAME` stands for the plan's.
    pub command: &'static str,
    /// What else it does, as a phrase that starts with a verb.
    pub also: &'static str,
    /// A plan with this file or folder is left to the command, since after a move it would be too late.
    pub needed_for: Option<&'static str>,
    /// The file that shows that the command has run.
    pub leaves: Option<&'static str>,
}

/// What shows that a file belongs to a dialect. Detection tries the surest sign first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecognisedBy {
    FileName,
    /// A folder that only this system uses.
    Folder,
    /// A folder of a common name, and what is in it.
    FolderContents,
    Text,
    /// The dialect takes what no other dialect wants.
    Elimination,
}

pub struct FirstStep {
    /// A path whose existence shows that the project uses the system.
    pub sign: &'static str,
    pub command: &'static str,
}

/// A box that a dialect defines, and what it means there.
#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub sign: char,
    pub state: State,
}

impl Marker {
    pub const OPEN: Self = Self { sign: ' ', state: State::Open };
    pub const DONE: Self = Self { sign: 'x', state: State::Done };

    /// `None` for a mark that is no box.
    pub fn state_of(markers: &[Marker], mark: Mark) -> Option<State> {
        let Mark::Box(sign) = mark else { return None };
        for marker in markers {
            if marker.sign.eq_ignore_ascii_case(&sign) {
                return Some(marker.state);
            }
        }
        Some(State::Unknown)
    }
}

/// Something that completion offers.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub kind: WordKind,
    pub text: &'static str,
    pub meaning: &'static str,
    /// What a field may be set to.
    pub values: &'static [&'static str],
}

impl Word {
    pub const fn new(kind: WordKind, text: &'static str, meaning: &'static str) -> Self {
        Self { kind, text, meaning, values: &[] }
    }

    pub const fn with_values(self, values: &'static [&'static str]) -> Self {
        Self { values, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// Stands in place of a box.
    Marker,
    /// Stands in a task's first line.
    Tag,
    Field,
    /// One of [`Word::values`].
    Value,
    /// A whole task, with `${1:placeholders}`.
    Snippet,
    /// A field whose value lists task ids.
    IdField,
    /// A field whose value lists requirement labels.
    LabelField,
}

pub struct SkeletonRecipe {
    /// The name of a plan about a topic.
    pub slug: fn(topic: &str) -> String,
    pub build: fn(slug: &str, title: &str, now: &ZonedDateTime) -> Skeleton,
    /// A project has one such plan, so a taken name is not tried again with a number.
    pub is_unique: bool,
}

/// The files of a new plan. Paths are relative to the project's folder.
pub struct Skeleton {
    /// The folder or file whose existence means that the name is taken.
    pub root: PathBuf,
    pub folders: Vec<PathBuf>,
    /// The first is the plan itself.
    pub files: Vec<(PathBuf, String)>,
    /// A line that the repository's `.gitignore` should have.
    pub ignored: Option<&'static str>,
}

impl Skeleton {
    pub fn file(path: impl AsRef<Path>, text: String) -> Self {
        let path = path.as_ref().to_owned();
        Self { root: path.clone(), folders: Vec::new(), files: vec![(path, text)], ignored: None }
    }
}
