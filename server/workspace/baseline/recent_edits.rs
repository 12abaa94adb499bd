//! The buffer's last edits. They identify the editor's own write, where typing went on meanwhile.

use std::collections::VecDeque;
use std::time::SystemTime;

use crate::text::{Edit, Span, has_same_lines};

const MOST_EDITS: usize = 64;

#[derive(Default)]
pub struct RecentEdits(VecDeque<PastEdit>);

struct PastEdit {
    undo: Edit,
    made_at: SystemTime,
}

impl RecentEdits {
    pub fn note(&mut self, span: Span, inserted: &str, removed: String) {
        if self.0.len() == MOST_EDITS {
            self.0.pop_front();
        }
        let undo = Edit::replace(Span::new(span.start, span.start + inserted.len()), removed);
        self.0.push_back(PastEdit { undo, made_at: SystemTime::now() });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether the buffer had the text `earlier` at some time after `since`.
    pub fn led_from(&self, earlier: &str, buffer: &str, since: SystemTime) -> bool {
        let mut text = buffer.to_owned();
        for edit in self.0.iter().rev().take_while(|edit| edit.made_at >= since) {
            text.replace_range(edit.undo.span.range(), &edit.undo.text);
            if has_same_lines(&text, earlier) {
                return true;
            }
        }
        false
    }
}
