//! `diff` for a pull request. All that comes from a plan stands in code spans, where it has no effect.

use super::outline::{self, Outline};
use crate::analysis::markdown::as_code;
use crate::commands::diff::ChangeRow;
use crate::disk::shown;
use crate::text::words::excerpt;

/// Together these stay below the 65,536 characters of a comment on GitHub.
const BYTES_OF_SCOPE: usize = 40_000;
const BYTES_OF_PLANS: usize = 5_000;
const BYTES_OF_TASKS: usize = 12_000;
/// One file must not crowd out the others.
const MOST_OF_ONE_FILE: usize = 25;
const MOST_CHARACTERS: usize = 300;
/// Long words are shown from this many characters before the first that differs.
const CHARACTERS_OF_LEAD: usize = 80;

pub fn of(outline: &Outline) -> String {
    let mut text = format!(
        "## Plans\n\nSince {} ({}): {}.\n",
        as_code(outline.revision),
        as_code(outline.base),
        outline.summary
    );
    text += &changes("Changes of scope", &outline.of_scope, BYTES_OF_SCOPE);
    let mut plans = String::new();
    let mut listed = 0;
    for plan in outline.plans {
        let (what, counts) = outline::plan_words(plan);
        let from = plan.from.as_ref().map(|from| format!(", was {}", as_code(from))).unwrap_or_default();
        let line = format!("- {what} {}{from}: {counts}\n", as_code(&shown(&plan.path)));
        if plans.len() + line.len() <= BYTES_OF_PLANS {
            plans += &line;
            listed += 1;
        }
    }
    if !outline.plans.is_empty() {
        text += &format!("\n### Whole plans\n\n{plans}{}", left_out(outline.plans.len() - listed));
    }
    text + &changes("Tasks", &outline.others, BYTES_OF_TASKS)
}

fn changes(heading: &str, rows: &[&ChangeRow], most_bytes: usize) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut text = format!("\n### {heading}\n");
    let mut listed = 0;
    for of_file in rows.chunk_by(|one, next| one.path == next.path) {
        let mut lead = format!("\n{}\n\n", as_code(&shown(&of_file[0].path)));
        for row in of_file.iter().take(MOST_OF_ONE_FILE) {
            let entry = entry(row);
            if text.len() + lead.len() + entry.len() <= most_bytes {
                text += &(std::mem::take(&mut lead) + &entry);
                listed += 1;
            }
        }
    }
    text + &left_out(rows.len() - listed)
}

fn left_out(count: usize) -> String {
    if count == 0 { String::new() } else { format!("\nAnd {count} more, which `planls diff` lists.\n") }
}

fn entry(row: &ChangeRow) -> String {
    let mut text = format!("- **{}**, line {}", outline::kind(row), row.line);
    let name = outline::name(row);
    if !name.is_empty() {
        text += &format!(": {}", as_code(&name));
    }
    if let Some(note) = &row.note {
        text += &format!(" ({})", as_code(&excerpt(note)));
    }
    text += "\n";
    let (before, after) = (outline::before(row), row.after.as_deref());
    let shared = before.unwrap_or_default().chars().zip(after.unwrap_or_default().chars());
    let shared = shared.take_while(|(old, new)| old == new).count();
    let skipped = if shared + CHARACTERS_OF_LEAD > MOST_CHARACTERS { shared - CHARACTERS_OF_LEAD } else { 0 };
    for (label, words) in [("before", before), ("after", after)] {
        if let Some(words) = words {
            text += &format!("  - {label}: {}\n", as_code(&window(words, skipped)));
        }
    }
    text
}

fn window(words: &str, skipped: usize) -> String {
    let mut rest = words.chars().skip(skipped);
    let part: String = rest.by_ref().take(MOST_CHARACTERS).collect();
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{part}{}", dots(skipped > 0), dots(rest.next().is_some()))
}
