//! Where the user is typing, as far as the client tells: from an edit until the cursor leaves, or a save by hand.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tower_lsp::lsp_types as lsp;

use super::{Request, Session};
use crate::analysis::held_back::typed_part;
use crate::lsp::convert;
use crate::lsp::indexer::Job;
use crate::model::Cx;
use crate::text::{Shift, Span, line_at};

/// Several cursors or an action change several places at once. The first ones are enough to tell the cursor's.
const MOST_PLACES: usize = 16;

#[derive(Default)]
pub struct Typist {
    typing: Option<Typing>,
    /// The client sends `planls/cursor`, so the places of its requests need not stand in for the cursor.
    reports_cursor: bool,
    /// The reason of a save comes ahead of it, since `didSave` has none.
    is_save_automatic: bool,
}

struct Typing {
    path: PathBuf,
    /// Where the last edits ended.
    places: Vec<usize>,
    /// Where the typed parts started when they were last worked out.
    part_starts: Vec<usize>,
}

/// One change of a `didChange`, after it was applied.
pub struct Change {
    pub shifts: Vec<Shift>,
    /// Where the user's cursor presumably is. `None` for a reload or a merge, which nobody typed.
    pub place: Option<usize>,
    pub is_only_spacing: bool,
}

impl Change {
    /// `inserted` has taken the place of `removed` at `start`, and so made `text`.
    pub fn new(start: usize, removed: &str, inserted: &str, text: &str) -> Self {
        let end = start + inserted.len();
        // Whole lines that are put above another do not reach into it.
        let is_above_line = inserted.ends_with('\n') && line_at(text, start).start == start;
        let stays_above = is_above_line && !(inserted.trim().is_empty() && line_at(text, end).is_blank());
        Self {
            shifts: Shift::of_edit(start, removed, inserted),
            place: Some(if stays_above {
                start + inserted.trim_end_matches(['\r', '\n']).len()
            } else {
                end
            }),
            is_only_spacing: removed.trim() == inserted.trim(),
        }
    }
}

/// The parameters of `planls/cursor`. Without them the cursor is in no plan.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub text_document: Option<lsp::TextDocumentIdentifier>,
    pub position: Option<lsp::Position>,
}

impl Session {
    /// `affected` are the open files whose findings the changes may alter.
    pub(super) fn note_changes(&mut self, path: &Path, changes: &[Change], affected: &[PathBuf]) {
        let mut places = Vec::new();
        for change in changes {
            for &shift in &change.shifts {
                self.follow_shift(path, shift);
                follow_places(&mut places, shift);
            }
            if places.len() < MOST_PLACES {
                places.extend(change.place);
            }
        }
        if places.is_empty() {
            return self.tell_indexer_of_typing();
        }
        match &mut self.typist.typing {
            Some(typing) if typing.path == path => {
                // A save may trim spaces far from the cursor.
                if changes.iter().all(|change| change.is_only_spacing) {
                    typing.places.truncate(MOST_PLACES);
                } else {
                    typing.places.clear();
                }
                typing.places.append(&mut places);
            }
            _ => {
                self.stop_typing();
                self.typist.typing = Some(Typing { path: path.to_owned(), places, part_starts: Vec::new() });
                self.tell_indexer_of_typing();
            }
        }
        for path in affected {
            if let Some(file) = self.files.get_mut(path) {
                file.held_back.note_keystroke();
            }
        }
    }

    /// What has happened to a file for any other reason must not be taken for the effect of a keystroke.
    pub(super) fn publish_before_keystroke(&mut self) {
        for path in Vec::from_iter(self.unpublished.iter().cloned()) {
            if self.files.get(&path).is_some_and(|file| !file.held_back.is_after_keystroke()) {
                self.unpublished.remove(&path);
                self.publish(&path);
            }
        }
    }

    pub(super) fn stop_typing(&mut self) {
        if self.typist.typing.take().is_none() {
            return;
        }
        for (path, file) in &mut self.files {
            if file.held_back.end_wait() {
                self.unpublished.insert(path.clone());
            }
        }
        self.tell_indexer_of_typing();
    }

    pub fn on_cursor(&mut self, cursor: Cursor) {
        self.typist.reports_cursor = true;
        match (cursor.text_document, cursor.position) {
            (Some(document), Some(position)) if self.is_typing_at(&document.uri, position) => {}
            _ => self.stop_typing(),
        }
    }

    /// Editors send some requests for the cursor's place, which tells where it is.
    pub fn guess_cursor(&mut self, uri: &lsp::Url, position: lsp::Position) {
        if !self.typist.reports_cursor && !self.is_typing_at(uri, position) {
            self.stop_typing();
        }
    }

    pub fn note_reason_of_save(&mut self, reason: lsp::TextDocumentSaveReason) {
        self.typist.is_save_automatic = reason != lsp::TextDocumentSaveReason::MANUAL;
    }

    pub(super) fn stop_typing_if_saved_by_hand(&mut self) {
        if !self.typist.is_save_automatic {
            self.stop_typing();
        }
    }

    pub(super) fn typed_file(&self) -> Option<&PathBuf> {
        Some(&self.typist.typing.as_ref()?.path)
    }

    /// Returns the parts of the viewed file that are being typed.
    pub(super) fn look_at_typing(&mut self, cx: &Cx) -> Vec<Span> {
        let Some(typing) = self.typist.typing.as_mut().filter(|typing| typing.path == cx.viewed.path) else {
            return Vec::new();
        };
        let parts = typed_parts(cx, &typing.places);
        let starts =
            std::mem::replace(&mut typing.part_starts, parts.iter().map(|part| part.start).collect());
        // The line that Enter has opened below a task may turn into the next task.
        if !starts.is_empty() && !starts.iter().any(|&start| is_in_any(&parts, start)) {
            self.release_last_task(&cx.viewed.path);
        }
        parts
    }

    fn release_last_task(&mut self, typed_file: &Path) {
        for (path, file) in &mut self.files {
            if file.held_back.release() && path != typed_file {
                self.unpublished.insert(path.clone());
            }
        }
        self.tell_indexer_of_typing();
    }

    fn is_typing_at(&mut self, uri: &lsp::Url, position: lsp::Position) -> bool {
        let Some(typing) = &self.typist.typing else { return false };
        if convert::path(uri).as_ref() != Some(&typing.path) {
            return false;
        }
        let places = typing.places.clone();
        let is_within =
            |request: &Request| Some(is_in_any(&typed_parts(&request.cx, &places), request.offset(position)));
        self.answer(uri, is_within) == Some(true)
    }

    fn follow_shift(&mut self, path: &Path, shift: Shift) {
        if let Some(file) = self.files.get_mut(path) {
            file.held_back.follow(shift);
        }
        if let Some(typing) = self.typist.typing.as_mut().filter(|typing| typing.path == path) {
            follow_places(&mut typing.places, shift);
            for start in &mut typing.part_starts {
                *start = shift.start(*start);
            }
        }
    }

    fn tell_indexer_of_typing(&self) {
        self.tell_indexer(Job::TypingIn(self.typed_file().cloned()));
    }
}

fn follow_places(places: &mut [usize], shift: Shift) {
    for place in places {
        *place = shift.end(*place);
    }
}

fn typed_parts(cx: &Cx, places: &[usize]) -> Vec<Span> {
    places.iter().map(|&place| typed_part(cx, place)).collect()
}

fn is_in_any(parts: &[Span], offset: usize) -> bool {
    parts.iter().any(|part| part.touches(offset))
}
