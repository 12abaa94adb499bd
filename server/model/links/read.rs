//! Finds the other plans in what a plan says that it, or one of its tasks, depends on.
//!
//! That is prose, so a word is a plan's name only if there is such a plan, or if its form leaves no doubt.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::{PlanLink, shelf};
use crate::model::{Files, Place, Plan, TaskIndex};
use crate::syntax::{Document, inline};
use crate::text::words::{folded, is_any_word, is_listed, nearest, pattern, split_digits, strip_word};
use crate::text::{Span, SpanOf, indent_of, lines_in};

/// Only this many bytes of a list, and of the text above the first task, are read.
const LONGEST_LIST: usize = 2000;
const LONGEST_HEAD: usize = 20_000;
const PLAN_NOUNS: [&str; 4] = ["feature", "spec", "plan", "change"];
/// Plans are often named for what they do, as `add-auth` is.
const PLAN_VERBS: &str = "add fix remove refactor implement migrate replace improve";
/// These may stand beside a plan's name in an entry that is about the whole plan.
const FILLERS: &str = "the all of feature spec plan change complete completed completion done merged";

/// Adds the plan's links, and takes back the dependencies that were read into their ids.
pub fn read(plan: &mut Plan, doc: &Document, place: &Place, files: &dyn Files) {
    let is_archived = shelf::is_archived(place);
    if is_archived {
        plan.links.clear();
    }
    let text = doc.as_str();
    let reader = Reader { text, place, files, plan, siblings: OnceCell::new() };
    let mut links = Vec::new();
    for list in lists_above_tasks(doc, plan) {
        links.append(&mut reader.links_in(list, None));
    }
    // Many tasks may have the same words, such as "All prior tasks".
    let mut without_links = FxHashSet::default();
    for &(task, list) in &plan.dependency_texts {
        if !without_links.contains(&text[list]) {
            let mut found = reader.links_in(&text[list], Some(task));
            if found.is_empty() {
                without_links.insert(&text[list]);
            }
            links.append(&mut found);
        }
    }
    if links.is_empty() {
        return;
    }
    plan.dependencies.retain(|on| {
        let first = links.partition_point(|link| link.task < Some(on.task));
        let mut own = links[first..].iter().take_while(|link| link.task == Some(on.task));
        !own.any(|link| link.span.overlaps(on.span))
    });
    if !is_archived {
        plan.links.append(&mut links);
    }
}

/// What stands behind each `Depends on:` above the first task.
fn lists_above_tasks<'a>(doc: &'a Document, plan: &Plan) -> Vec<&'a str> {
    let text = doc.as_str();
    let first_task = plan.tasks.first().map_or(text.len(), |task| task.span.start);
    let head = Span::new(0, first_task.min(text.floor_char_boundary(LONGEST_HEAD)));
    let mut lists = Vec::new();
    // After a bare `Depends on:` the names are the items of a list.
    let mut bullet_indent = None;
    for line in lines_in(text, head).filter(|line| !line.is_blank()) {
        let indent = indent_of(line.text).len();
        let is_item = line.text.trim_start().starts_with(['-', '*', '+']) && !line.text.starts_with("**");
        if is_item && bullet_indent.is_some_and(|least| indent >= least) {
            lists.push(&line.text[indent + 1..]);
            continue;
        }
        bullet_indent = None;
        if let Some(rest) = strip_word(line.text.trim_start_matches([' ', '>', '-', '*', '_']), "depends on")
            && let Some(list) = rest.trim_start_matches(['*', '_']).strip_prefix(':')
            && !doc.outline().is_verbatim(line.start)
        {
            lists.push(list);
            if !list.contains(char::is_alphanumeric) {
                bullet_indent = Some(indent + usize::from(is_item));
            }
        }
    }
    lists
}

struct Reader<'a> {
    text: &'a str,
    place: &'a Place,
    files: &'a dyn Files,
    plan: &'a Plan,
    siblings: OnceCell<Vec<String>>,
}

/// A task's id, or a range of them, with the word beside it that may name its plan.
struct Reference<'a> {
    ids: &'a str,
    name: Option<&'a str>,
    /// The word is joined to the id by a slash, or is introduced as a plan.
    is_marked: bool,
}

impl<'a> Reader<'a> {
    fn links_in(&self, list: &'a str, task: Option<TaskIndex>) -> Vec<PlanLink> {
        let list = &list[..list.floor_char_boundary(LONGEST_LIST)];
        let mut links = Vec::new();
        for clause in list.split(';') {
            links.append(&mut self.links_to_tasks(clause, task));
        }
        let is_of_whole_plans = links.is_empty();
        for address in pattern!(r"\]\(([^)#\s]+)").captures_iter(list).filter_map(|found| found.get(1)) {
            let name = address.as_str().trim_end_matches('/');
            let is_other =
                shelf::find(self.place, name, self.files).is_some_and(|it| it.main != self.place.main);
            if is_other && is_of_whole_plans {
                links.push(self.link(task, name, None, self.text.span_of(name)));
            }
        }
        let without_remarks = pattern!(r"\[[^\]]*\]\([^)]*\)|\([^)]*\)|[,;&]| and | - |—|–").split(list);
        for entry in without_remarks {
            // In `(re)set-up` the bracket is part of a word.
            if let Some(name) = self.whole_plan(entry, task.is_none())
                && !list[..list.span_of(name).start].ends_with(')')
            {
                links.push(self.link(task, name, None, self.text.span_of(name)));
            }
        }
        links
    }

    fn links_to_tasks(&self, clause: &'a str, task: Option<TaskIndex>) -> Vec<PlanLink> {
        let mut references = references(&words(clause));
        for reference in &mut references {
            reference.name = reference.name.filter(|name| self.is_other_plan(name, reference));
        }
        let Some(mut last_name) = references.iter().find_map(|reference| reference.name) else {
            return Vec::new();
        };
        let mut links = Vec::new();
        for Reference { ids, name, .. } in references {
            let span = self.text.span_of(ids);
            if let Some(name) = name {
                last_name = name;
                let name_span = self.text.span_of(name);
                let whole = Span::new(span.start.min(name_span.start), span.end.max(name_span.end));
                links.push(self.link(task, name, Some(ids), whole));
            } else if !self.is_own_earlier_task(ids, task) && is_same_kind(ids, &links, clause) {
                // In `001-auth T002, T003` the name goes for both, unless this plan has a T003 to wait for.
                links.push(self.link(task, last_name, Some(ids), span));
            }
        }
        links
    }

    fn is_own_earlier_task(&self, ids: &str, task: Option<TaskIndex>) -> bool {
        let first = ends_of(ids).map_or(ids, |(first, _)| first);
        self.plan.graph.find(first).is_some_and(|own| Some(own) < task)
    }

    fn is_other_plan(&self, name: &str, reference: &Reference) -> bool {
        if let Some(found) = shelf::find(self.place, name, self.files) {
            return found.main != self.place.main;
        }
        // Behind a package's name, `1.2` is its version.
        let is_surely_a_task = reference.ids.starts_with('T');
        is_numbered(name)
            || name.ends_with(".md") && name.contains("/tasks")
            || (reference.is_marked && is_slug(name) && (is_surely_a_task || name.contains('-')))
            || (name.contains('-') && self.is_slip(name))
    }

    /// The name in an entry that says nothing else, such as `the plan 001-auth`.
    fn whole_plan(&self, entry: &'a str, is_of_plan: bool) -> Option<&'a str> {
        let mut words = words(entry);
        let is_introduced = words.iter().any(|word| is_any_word(word, &PLAN_NOUNS));
        words.retain(|word| !is_listed(&folded(word), FILLERS));
        let [name] = words[..] else { return None };
        let is_number = split_digits(name).1.is_empty();
        if references(&words).len() == 1 || (is_number && !is_introduced && !name.starts_with("00")) {
            return None;
        }
        let is_plan = match shelf::find(self.place, name, self.files) {
            Some(found) => found.main != self.place.main || is_of_plan,
            None if is_numbered(name) || name.ends_with("/tasks.md") => true,
            None if is_slug(name) && name.contains('-') => {
                (is_of_plan && self.is_named_like_plan(name, is_introduced)) || self.is_slip(name)
            }
            None => false,
        };
        if is_plan { Some(name) } else { None }
    }

    /// A package such as `react-router` has the form of a slug too, so the words must speak of a plan.
    fn is_named_like_plan(&self, slug: &str, is_introduced: bool) -> bool {
        if slug.split('-').any(|part| PLAN_NOUNS.contains(&part)) {
            return true;
        }
        let first_word = slug.split('-').next().unwrap_or(slug);
        let is_dated = pattern!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}-").is_match(slug);
        !is_numbered(&self.place.slug()) && (is_introduced || is_dated || is_listed(first_word, PLAN_VERBS))
    }

    fn is_slip(&self, name: &str) -> bool {
        let siblings = self.siblings.get_or_init(|| shelf::slugs_beside(self.place, self.files));
        nearest(name, siblings).is_some()
    }

    fn link(&self, task: Option<TaskIndex>, name: &str, ids: Option<&str>, span: Span) -> PlanLink {
        let ids = ids.and_then(ends_of).map(|(first, last)| (first.to_owned(), last.to_owned()));
        PlanLink {
            task,
            companion: None,
            span,
            plan: name.to_owned(),
            plan_span: self.text.span_of(name),
            ids,
        }
    }
}

/// A version in a remark is no further id of the list.
fn is_same_kind(ids: &str, links: &[PlanLink], clause: &str) -> bool {
    let before = clause[..clause.span_of(ids).start].trim_end_matches([' ', '`', '*']);
    let goes_on = before.ends_with([',', '&']) || before.ends_with(" and") || before.ends_with("ask");
    ids.starts_with('T') || goes_on || (links.is_empty() && before.ends_with("asks"))
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ",()[]`*".contains(c));
    let bare = words.map(|word| word.trim_end_matches(['.', ':', '/']).trim_end_matches("'s"));
    bare.filter(|word| word.contains(char::is_alphanumeric)).collect()
}

fn references<'a>(words: &[&'a str]) -> Vec<Reference<'a>> {
    let mut references = Vec::new();
    for (position, &word) in words.iter().enumerate() {
        if ends_of(word).is_some() {
            let found = name_behind(&words[position + 1..]).or_else(|| name_before(&words[..position]));
            let (name, is_marked) = found.unzip();
            references.push(Reference { ids: word, name, is_marked: is_marked == Some(true) });
        } else if let Some((name, ids)) = word.rsplit_once(['/', '#', ':'])
            && ends_of(ids).is_some()
        {
            let name = Some(name).filter(|name| may_be_name(name));
            references.push(Reference { ids, name, is_marked: true });
        }
    }
    references
}

/// `from feature 001`, and whether the name is introduced as a plan's.
fn name_behind<'a>(behind: &[&'a str]) -> Option<(&'a str, bool)> {
    let [link, rest @ ..] = behind else { return None };
    if !is_any_word(link, &["from", "in", "of"]) {
        return None;
    }
    let rest = rest.strip_prefix(&["the"]).unwrap_or(rest);
    let (name, is_marked) = match rest {
        // `from spec review` names no plan, unless there is one of that name.
        [noun, name, ..] if is_any_word(noun, &PLAN_NOUNS) => (name, name.contains('-')),
        [name, noun, ..] if is_any_word(noun, &PLAN_NOUNS) => (name, true),
        [name, ..] => (name, false),
        [] => return None,
    };
    if may_be_name(name) && !is_small_word(name) { Some((name, is_marked)) } else { None }
}

/// `001-auth` or `plan auth`, perhaps with `Task` behind it.
fn name_before<'a>(before: &[&'a str]) -> Option<(&'a str, bool)> {
    let before = match before {
        [rest @ .., keyword] if is_any_word(keyword, &["task", "tasks"]) => rest,
        _ => before,
    };
    let [rest @ .., name] = before else { return None };
    let is_marked = name.contains('-') && rest.last().is_some_and(|noun| is_any_word(noun, &PLAN_NOUNS));
    // In `T002 from 001-auth, T005` the name is taken.
    let is_taken = rest.iter().rev().take(2).any(|link| is_any_word(link, &["from", "in", "of"]));
    if may_be_name(name) && !is_small_word(name) && !is_taken { Some((name, is_marked)) } else { None }
}

fn may_be_name(word: &str) -> bool {
    let is_short_number = word.len() < 3 && split_digits(word).1.is_empty();
    !is_short_number && word.rsplit('/').next().and_then(ends_of).is_none()
}

fn is_small_word(word: &str) -> bool {
    const WORDS: &str =
        "and or to through after phase phases this our current same implementation original main task";
    is_listed(&word.to_lowercase(), WORDS)
}

/// The first and the last id of `T002`, `T002-T005` or `1.2`.
fn ends_of(word: &str) -> Option<(&str, &str)> {
    let is_id = |id: &str| {
        let has_digits = |number: &str| split_digits(number.trim_start_matches('-')).0.len() >= 3;
        let is_code = id.strip_prefix('T').is_some_and(has_digits) && !id.contains('/');
        is_code || (id.contains('.') && inline::dotted_number(id) == Some(id))
    };
    match word.split_once(['-', '–']) {
        Some((first, last)) if is_id(first) && is_id(last) => Some((first, last)),
        _ if is_id(word) => Some((word, word)),
        _ => None,
    }
}

/// `001` or `001-auth`, but not the `500-row` of a remark.
fn is_numbered(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or(name);
    let (number, rest) = split_digits(name);
    number.len() >= 3 && number.starts_with('0') && (rest.is_empty() || rest.starts_with('-'))
}

fn is_slug(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
}
