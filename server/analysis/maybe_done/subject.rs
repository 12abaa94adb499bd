//! What a commit's subject says of the tasks of one plan.

use super::hedges;
use super::mentions::{self, Fit, Mention};
use crate::analysis::current::name_in;
use crate::identity::shared_percent;
use crate::model::{Cx, Place, TaskIndex};
use crate::text::Span;
use crate::text::words::{folded, is_listed, pattern, split_digits};

/// This bounds the work on a subject that holds a whole message.
const MOST_BYTES: usize = 1000;
/// A range of more tasks than this describes the plan, and not one commit.
const MOST_OF_RANGE: usize = 200;
/// A fix whose subject has this much of a title's wording is the task itself, as in a list of bugs.
const PERCENT_OF_OWN_FIX: usize = 50;
const GENERIC_WORDS: &str = "task tasks plan todo fix implementation";

pub struct CommitSubject<'a> {
    text: &'a str,
    mentions: Vec<Mention>,
    /// The subject without its ids, and without a type and scope such as `feat(cart):`.
    wording: String,
}

pub struct NamedTask {
    pub task: TaskIndex,
    /// How much of its wording the subject shares with the task's title, in percent.
    pub agreement: usize,
    pub is_hedged: bool,
    /// Where the range stands that names it, if one does.
    pub range: Option<Span>,
}

impl<'a> CommitSubject<'a> {
    /// `None` for a subject that has no id.
    pub fn read(text: &'a str) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        let mut mentions = mentions::find(text);
        let mut wording = text.to_owned();
        for mention in mentions.iter().rev() {
            wording.replace_range(mention.span.start..mention.span.end, " ");
        }
        let wording =
            pattern!(r"^[a-z]+(?:\([^)]*\))?!?:|(?i-u:\btasks?\b)").replace_all(&wording, " ").into();
        hedges::drop_asides(text, &mut mentions);
        if mentions.is_empty() { None } else { Some(Self { text, mentions, wording }) }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether it names this plan: by its number, in its scope, or by a name of several words.
    pub fn names_plan(&self, place: &Place) -> bool {
        let name = own_name(place);
        if let Some(number) = self.plan_number()
            && name.starts_with('0')
        {
            return split_digits(&name).0 == number;
        }
        let undated = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let is_in_text = [&name, undated].iter().any(|it| it.contains(['-', '_']) && self.text.contains(it));
        is_in_text || self.labels().iter().any(|label| name_in(label, &name).is_some())
    }

    pub fn names_other_plan(&self, place: &Place) -> bool {
        self.plan_number().is_some() && place.slug().starts_with('0') && !self.names_plan(place)
    }

    /// The number of a plan, as in `feat(004):`, `spec/004` and `004-cart`. The zero tells it from other numbers.
    fn plan_number(&self) -> Option<&'a str> {
        let is_id = |start: usize| self.mentions.iter().any(|mention| mention.span.contains(start));
        let mut numbers = pattern!(r"(?:^|[ (\[/])(0[0-9]{2,3})(?-u:\b)").captures_iter(self.text);
        numbers.find_map(|found| Some(found.get(1).filter(|number| !is_id(number.start()))?.as_str()))
    }

    /// The type and the scope in front, such as `feat` and `cart`.
    fn labels(&self) -> Vec<String> {
        let front = pattern!(r"^(?:\[([^\]]+)\]|([^ :(]+)(?:\(([^)]*)\))?!?:)").captures(self.text);
        front.iter().flat_map(|found| found.iter().skip(1).flatten()).map(|it| folded(it.as_str())).collect()
    }

    pub fn has_kind_of_ids_in(&self, cx: &Cx) -> bool {
        let mut ids = cx.plan.tasks.keys().filter_map(|task| TaskId::of(cx, task));
        ids.any(|id| self.mentions.iter().any(|mention| mention.is_of_kind(id.text)))
    }

    /// An id that several tasks share, or that fits only loosely, counts where the words agree too.
    pub fn tasks_in(&self, cx: &Cx) -> Vec<NamedTask> {
        let ids = Vec::from_iter(cx.plan.tasks.keys().filter_map(|task| Some((task, TaskId::of(cx, task)?))));
        let mut all: Vec<NamedTask> = Vec::new();
        for mention in &self.mentions {
            let fitting = Vec::from_iter(ids.iter().filter(|(_, id)| mention.fit(id.text) != Fit::None));
            if fitting.len() > MOST_OF_RANGE {
                continue;
            }
            let named = Vec::from_iter(fitting.iter().map(|(task, _)| self.about(cx, *task, mention)));
            let words_agree = named.iter().any(|named| named.agreement > 0);
            for (named, (_, id)) in named.into_iter().zip(&fitting) {
                let is_shared = fitting.iter().filter(|(_, other)| other.text == id.text).count() > 1;
                let is_exact = id.is_written && mention.fit(id.text) == Fit::Exact;
                let counts = if is_shared { named.agreement > 0 } else { is_exact || words_agree };
                if counts && all.iter().all(|known| known.task != named.task) {
                    all.push(named);
                }
            }
        }
        all
    }

    fn about(&self, cx: &Cx, task: TaskIndex, mention: &Mention) -> NamedTask {
        let title = cx.profile(task).words();
        let agreement = shared_percent(&self.wording, title);
        let says_more = self.wording.contains(char::is_alphabetic) && agreement < PERCENT_OF_OWN_FIX;
        let is_follow_up = says_more && hedges::is_follow_up(self.text, title);
        NamedTask {
            task,
            agreement,
            is_hedged: is_follow_up
                || hedges::is_hedged(self.text, &format!("{title} {}", own_name(cx.place))),
            range: if mention.is_range() { Some(mention.span) } else { None },
        }
    }
}

/// Empty for a name such as `fix_plan`, which does not say what the work is about.
fn own_name(place: &Place) -> String {
    let slug = place.slug();
    let is_generic = folded(&slug).split(' ').all(|word| is_listed(word, GENERIC_WORDS));
    if is_generic { String::new() } else { slug }
}

/// The id by which an author knows a task.
struct TaskId<'a> {
    text: &'a str,
    /// False for one that only counts the task's position.
    is_written: bool,
}

impl<'a> TaskId<'a> {
    fn of(cx: &Cx<'a>, task: TaskIndex) -> Option<Self> {
        let profile = cx.profile(task);
        let behind_noun =
            || pattern!(r"^[*`\[]*(?i-u:task)[ -]([0-9]+(?:\.[0-9]+)*)(?:[^-0-9]|$)").captures(profile.title);
        // The `S3` of `S3 upload` is a word.
        let code = profile.code.filter(|code| code.is_set_off || code.id.contains(['-', '0']));
        let written = code.map(|code| code.id).or_else(|| Some(behind_noun()?.get(1)?.as_str()));
        let text = written.unwrap_or(&cx.task(task).id);
        if text.contains(|c: char| c.is_ascii_digit()) {
            Some(Self { text, is_written: written.is_some() })
        } else {
            None
        }
    }
}
