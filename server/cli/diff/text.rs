//! `diff` for a terminal. Nothing is left out.

use super::outline::{self, Outline};
use crate::cli::output::{BOLD, DIM, GREEN, RED, section};
use crate::commands::diff::ChangeRow;
use crate::disk::shown;
use crate::text::words::{excerpt, printable};

pub fn of(outline: &Outline) -> String {
    let mut text = format!("Since {} ({}): {}\n", outline.revision, outline.base, outline.summary);
    text += &changes("Changes of scope", &outline.of_scope);
    let mut plans = Vec::new();
    for plan in outline.plans {
        let (what, counts) = outline::plan_words(plan);
        let from = plan.from.as_ref().map(|from| format!(", was {from}")).unwrap_or_default();
        plans.push(format!("{what} {}{from}: {counts}", shown(&plan.path)));
    }
    text += &section("Plans", plans);
    text + &changes("Tasks", &outline.others)
}

fn changes(heading: &str, rows: &[&ChangeRow]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{BOLD}{heading}{BOLD:#}\n");
    for of_file in rows.chunk_by(|one, next| one.path == next.path) {
        text += &format!("  {}\n", shown(&of_file[0].path));
        for row in of_file {
            text += &format!("  {DIM}{:>5}{DIM:#}  {}: {}", row.line, outline::kind(row), outline::name(row));
            if let Some(note) = &row.note {
                text += &format!(" ({})", excerpt(note));
            }
            text += "\n";
            for (sign, style, words) in [('-', RED, outline::before(row)), ('+', GREEN, row.after.as_deref())]
            {
                if let Some(words) = words {
                    text += &format!("         {style}{sign} {}{style:#}\n", printable(words));
                }
            }
        }
    }
    text
}
