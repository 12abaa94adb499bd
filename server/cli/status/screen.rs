//! How much of `status` is shown, so that it fits the terminal.

use console::{Term, measure_text_width, truncate_str};

use super::text;
use crate::commands::status::Status;

/// The lengths of a list that are tried on a terminal, until all fits.
const LIST_LENGTHS: [usize; 6] = [50, 12, 8, 5, 3, 2];
/// The most entries of one kind in text that a program or an agent reads.
const LIST_LENGTH_IN_A_PIPE: usize = 8;
const USUAL_SIZE: (u16, u16) = (24, 80);

#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub rows: usize,
    pub columns: usize,
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// The most entries of one kind.
    pub most: usize,
    /// Finished and idle plans are only counted, and `most` holds for the other plans too.
    pub folds: bool,
    /// Longer lines are shortened, except those with a command.
    pub columns: usize,
}

impl Screen {
    /// `None` where the output goes to a file or a program.
    pub fn of_terminal() -> Option<Self> {
        let terminal = Term::stdout();
        if !terminal.is_term() {
            return None;
        }
        let (rows, columns) = terminal.size_checked().unwrap_or(USUAL_SIZE);
        Some(Self { rows: rows.into(), columns: columns.into() })
    }

    /// How many rows the terminal needs for `text`, as it wraps long lines.
    pub fn rows_for(self, text: &str) -> usize {
        text.lines().map(|line| measure_text_width(line).div_ceil(self.columns).max(1)).sum()
    }
}

impl Layout {
    pub fn cut(self, line: &str) -> String {
        truncate_str(line, self.columns, "…").into_owned()
    }
}

/// The text of `status`, with lists as long as the screen allows.
pub fn fitted(status: &Status, screen: Option<Screen>, shows_all: bool) -> String {
    let Some(screen) = screen.filter(|_| !shows_all) else {
        let most = if shows_all { usize::MAX } else { LIST_LENGTH_IN_A_PIPE };
        return text::of(status, Layout { most, folds: false, columns: usize::MAX });
    };
    let with = |most| text::of(status, Layout { most, folds: true, columns: screen.columns });
    for most in LIST_LENGTHS {
        let text = with(most);
        // The shell's prompt takes the last row.
        if screen.rows_for(&text) < screen.rows {
            return text;
        }
    }
    with(1)
}
