//! The text that may still mean an old id or label after a rename or a renumbering.

use super::lookalikes::{Lookalikes, Meaning};
use crate::model::{Cx, FileEdits, Source};
use crate::text::words::pattern;
use crate::text::{Span, any_contains};

/// The user has to visit each place, and can't ask for the list again afterwards.
const MOST_LISTED: usize = 50;

/// The places, each as `1.3 (now 1.2) on line 9`.
#[derive(Default)]
pub struct LeftBehind(Vec<String>);

impl LeftBehind {
    /// Adds the words of a file that equal an id which changes, and that its edits leave as they are.
    pub fn add_ids<'a>(&mut self, cx: &Cx, file: &FileEdits, new_id: impl Fn(&str) -> Option<&'a str>) {
        if !file.source.is_markdown() {
            return;
        }
        let mut settled = edited_spans(file);
        if file.source.path == cx.place.main {
            settled.extend(cx.plan.tasks.iter().filter_map(|task| task.id_span));
            settled.extend(cx.plan.citations.iter().flat_map(|cited| cited.ends()).map(|end| end.span));
        }
        let settled = merged(settled);
        let lookalikes = Lookalikes::new(cx, &file.source.doc);
        for word in pattern!(r"[0-9A-Za-z]+(?:\.[0-9][0-9A-Za-z]*)*").find_iter(file.source.doc.as_str()) {
            let span = Span::new(word.start(), word.end());
            let Some(new) = new_id(word.as_str()).or_else(|| new_id(&word.as_str().to_uppercase())) else {
                continue;
            };
            if !any_contains(&settled, span.start) && lookalikes.may_be_meant(span) {
                self.add(cx, &file.source, span, new);
            }
        }
    }

    /// Adds those of a label's `mentions` that the file's edits leave as they are.
    pub fn add_labels(&mut self, cx: &Cx, file: &FileEdits, mentions: &[Span], new: &str) {
        let edited = merged(edited_spans(file));
        let lookalikes = Lookalikes::new(cx, &file.source.doc);
        for &mention in mentions {
            if !any_contains(&edited, mention.start) && lookalikes.meaning(mention) != Meaning::Other {
                self.add(cx, &file.source, mention, new);
            }
        }
    }

    /// The warning, as a phrase that starts with a verb.
    pub fn caution(mut self) -> Option<String> {
        self.0.dedup();
        let more = self.0.len().saturating_sub(MOST_LISTED);
        self.0.truncate(MOST_LISTED);
        let mut places = self.0.join(", ");
        if more > 0 {
            places += &format!(" and {more} more");
        }
        if places.is_empty() { None } else { Some(format!("may have missed some mentions; check {places}")) }
    }

    fn add(&mut self, cx: &Cx, source: &Source, old: Span, new: &str) {
        let place = source.place_of(old.start, &cx.viewed.path);
        self.0.push(format!("{} (now {new}) on {place}", &source.doc.as_str()[old]));
    }
}

fn edited_spans(file: &FileEdits) -> Vec<Span> {
    file.edits.iter().map(|edit| edit.span).collect()
}

/// The spans in file order, and without those that start inside another.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    spans.dedup_by(|later, earlier| earlier.contains(later.start));
    spans
}
