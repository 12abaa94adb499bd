//! What each verb may do to a file, as the manual says. Whatever is not granted here must stay.

use std::ops::Range;

use super::grammar::*;
use super::request::Request;
use super::subject::task_lines;

#[derive(Default)]
pub struct Leeway {
    /// Text that may be replaced or removed. An empty range is a place where text may be added.
    pub rewritten: Vec<Range<usize>>,
    /// Text whose words must stay in the file, though not in their place.
    pub reworded: Vec<Range<usize>>,
    /// Lines that may go elsewhere in the file, or to an archive.
    pub moved: Vec<Range<usize>>,
}

static COUNTS: &[&Notation] = &[&PHASE_COUNT, &TABLE_COUNT, &STATED_COUNT];

pub fn of(request: &Request) -> Leeway {
    let (file, task) = (&lines(&request.text), &task_lines(request, request.cursor));
    let mut leeway = Leeway::default();
    grant_to_verbs(&mut leeway, request, task, file);
    grant_to_upkeep(&mut leeway, request, file);
    grant_to_quick_fixes(&mut leeway, request, task, file);
    leeway
}

fn grant_to_verbs(leeway: &mut Leeway, request: &Request, task: &[Line], file: &[Line]) {
    match request.verb.as_str() {
        "claim" | "take-over" | "release" | "block" | "skip" | "criterion" => leeway.change_state(task, file),
        "done" | "done --criterion" | "reopen" | "move" | "stamp" => {
            leeway.change_state(task, file);
            leeway.rewrite(task, &[&COMPLETION_NOTE, &ENTRY_DATE, &LAST_RUN]);
            if request.verb == "reopen" {
                leeway.rewrite(&titles(task), &[&PARKING_MARK]);
            }
            leeway.move_in_tracker(request, task, file);
        }
        "done --one-line" => {
            leeway.change_state(task, file);
            leeway.rewrite(task, &[&COMPLETION_NOTE]);
            leeway.move_in_tracker(request, task, file);
            leeway.remove(task.get(1..).unwrap_or_default());
        }
        "priority" => {
            leeway.rewrite_markers(task);
            leeway.rewrite(&titles(task), &[&TITLE_TAGS]);
            leeway.move_in_tracker(request, task, file);
        }
        "set" => {
            leeway.rewrite(&titles(task), &[&TITLE_TAGS]);
            leeway.rewrite(task, &[&CHOICE]);
            leeway.append_to_titles(task);
            leeway.rewrite(front_matter(file), &[&FRONT_MATTER_STATUS]);
        }
        "add" => {
            leeway.rewrite(file, COUNTS);
            leeway.rewrite(file, &[&LAST_UPDATED, &PLACEHOLDER, &TITLE_START]);
            leeway.rewrite(&lines_with(file, &DEPENDENCIES), &[&RANGE]);
        }
        "write-ids" => leeway.rewrite(file, &[&TITLE_START]),
        "renumber" => {
            leeway.rewrite(file, &[&OWN_ID, &MENTION]);
            leeway.rewrite(&lines_with(file, &DEPENDENCIES), &[&RANGE, &NUMBER]);
            // The ids of a Turbo plan's steps are the numbers of its list.
            if request.path.contains(".turbo/") {
                leeway.rewrite(file, &[&LIST_NUMBER]);
            }
        }
        _ => {}
    }
}

fn grant_to_upkeep(leeway: &mut Leeway, request: &Request, file: &[Line]) {
    match request.verb.as_str() {
        "check --fix" => {
            leeway.rewrite(file, COUNTS);
            leeway.rewrite(file, &[&LIST_NUMBER]);
        }
        "tidy move" => {
            for finished in items_with(request, &TICK) {
                leeway.change_state(&finished, &[]);
                leeway.rewrite(&finished, &[&COMPLETION_NOTE]);
                leeway.move_in_tracker(request, &finished, file);
            }
        }
        "tidy priority" => {
            for blocked in items_with(request, &BLOCKED_TAG) {
                leeway.move_in_tracker(request, &blocked, &[]);
            }
        }
        "tidy archive" => {
            for entry in items_with(request, &ENTRY_DATE) {
                leeway.move_in_tracker(request, &entry, &[]);
            }
        }
        "tidy stamp" => leeway.rewrite(file, &[&PIPELINE_RUN, &QUOTE_END]),
        "tidy flowchart" | "flowchart-drift" => leeway.rewrite(file, &[&CHART_STATEMENT]),
        _ => {}
    }
}

fn grant_to_quick_fixes(leeway: &mut Leeway, request: &Request, task: &[Line], file: &[Line]) {
    match request.verb.as_str() {
        "statistics-drift" | "wrong-total" => leeway.rewrite(file, COUNTS),
        "unknown-status-marker" | "done-with-open-criteria" | "title-says-done" => {
            leeway.change_state(task, file);
        }
        "multiple-in-progress" => {
            for started in items_with(request, &STARTED) {
                leeway.change_state(&started, file);
            }
        }
        "invisible-to-loop" => leeway.rewrite(task, &[&LIST_NUMBER, &BOX]),
        "invalid-claim" => {
            leeway.rewrite(&titles(task), &[&CLAIM]);
            leeway.keep_words_of_tags(task);
        }
        "invalid-field" => leeway.rewrite(task, &[&CHOICE]),
        "invalid-draft" => {
            for value in task.iter().flat_map(|line| line.parts(&DELIVERABLE)) {
                let is_description = value.text.contains(' ');
                let leave = if is_description { &mut leeway.reworded } else { &mut leeway.rewritten };
                leave.push(value.start..value.end());
            }
        }
        "duplicate-task-id" => leeway.rewrite(task, &[&OWN_ID, &TITLE_START]),
        "unknown-requirement" => {
            leeway.rewrite(task, &[&REQUIREMENT]);
            leeway.rewrite(&lines_with(task, &CITATIONS), &[&NUMBERED_REQUIREMENT]);
        }
        "unknown-dependency" | "self-dependency" | "circular-dependency" => {
            leeway.rewrite(&lines_with(task, &DEPENDENCIES), &[&DEPENDENCY]);
            leeway.rewrite(&lines_with(front_matter(file), &DEPENDENCIES), &[&DEPENDENCY]);
        }
        "already-done" => leeway.remove(task),
        _ => {}
    }
}

impl Leeway {
    fn rewrite(&mut self, lines: &[Line], notations: &[&Notation]) {
        for line in lines {
            for notation in notations {
                self.rewritten.extend(line.find(notation));
            }
        }
    }

    fn remove(&mut self, lines: &[Line]) {
        self.rewritten.extend(whole(lines));
    }

    fn change_state(&mut self, task: &[Line], file: &[Line]) {
        self.rewrite_markers(task);
        self.rewrite(&titles(task), &[&CLAIM, &ASSIGNEE, &REMARK, &EMBLEM]);
        self.rewrite(task, &[&REASON_LABEL, &REASON_END, &STATUS]);
        self.rewrite(file, COUNTS);
        self.rewrite(file, &[&LAST_UPDATED]);
    }

    fn rewrite_markers(&mut self, task: &[Line]) {
        self.rewrite(task, &[&BOX, &BOXED_HEADING]);
        self.rewrite(&tags_with_words(task), &[&RANK]);
        self.keep_words_of_tags(task);
    }

    fn keep_words_of_tags(&mut self, task: &[Line]) {
        self.reworded.extend(tags_with_words(task).iter().map(|tag| tag.start..tag.end()));
        self.append_to_titles(task);
    }

    /// A remark, note or tag goes behind the last line that a title wraps onto.
    fn append_to_titles(&mut self, task: &[Line]) {
        self.rewritten.extend(titles(task).iter().map(|line| line.end()..line.end()));
    }

    /// An item takes the number of its new place, and the `(none)` there gives way to it.
    fn move_in_tracker(&mut self, request: &Request, item: &[Line], file: &[Line]) {
        if request.is_for_tracker() {
            self.moved.extend(whole(item));
            self.rewrite(item.get(..1).unwrap_or_default(), &[&LIST_NUMBER]);
            self.rewrite(file, &[&PLACEHOLDER]);
        }
    }
}

/// The lines that open an item or a heading, and those that they wrap onto.
fn titles<'a>(task: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut titles = Vec::new();
    let mut is_in_item_title = false;
    for line in task {
        is_in_item_title = line.is(&ITEM) || (is_in_item_title && line.is(&WRAPPED));
        if is_in_item_title || line.is(&HEADING) {
            titles.push(*line);
        }
    }
    titles
}

fn tags_with_words<'a>(task: &[Line<'a>]) -> Vec<Line<'a>> {
    let leading = task.iter().flat_map(|line| line.parts(&LEADING_TAGS));
    leading.flat_map(|tags| tags.parts(&WORDS_IN_TAG)).collect()
}

fn whole(lines: &[Line]) -> Option<Range<usize>> {
    Some(lines.first()?.start..lines.last()?.end())
}

fn lines_with<'a>(file: &[Line<'a>], notation: &Notation) -> Vec<Line<'a>> {
    file.iter().filter(|line| line.is(notation)).copied().collect()
}

fn front_matter<'a>(file: &'a [Line<'a>]) -> &'a [Line<'a>] {
    match file.split_first() {
        Some((first, rest)) if first.text.trim_end() == "---" => {
            rest.split(|line| line.text == "---").next().unwrap_or_default()
        }
        _ => &[],
    }
}

/// The lines of each item that opens with `notation`.
fn items_with<'a>(request: &'a Request, notation: &Notation) -> Vec<Vec<Line<'a>>> {
    let openings = lines_with(&lines(&request.text), notation);
    openings.iter().map(|line| task_lines(request, line.start)).collect()
}
