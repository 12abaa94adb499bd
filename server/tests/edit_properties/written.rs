//! Well-formed plans, whose titles and prose hold planls's own trigger words.

use proptest::prelude::*;
use proptest::sample::select;

use crate::tests::fixture::file;
use crate::tests::properties::Sample;
use crate::text::words::pattern;

/// What planls rewrites where it is a count, a stamp, a tag or a section. In a sentence it is the writer's.
const TRIGGERS: &[&str] = &[
    "the notes",
    "24/7 complete coverage",
    "3/9 tasks complete",
    "5 / 6 done (40%)",
    "Total Tasks: 7",
    "**Steps**: 9",
    "Last Updated: 2026-01-05",
    "last full pipeline run",
    "last full pipeline run: 2026-01-05 10:00 (pm)",
    "last run: 2026-01-05 10:00",
    "period: 3d",
    "(2026-01-05 10:00 completed: me)",
    "2026-01-05 10:00 — old",
    "(none)",
    "[x]",
    "[ ]",
    "[BLOCKED]",
    "[BLOCKED:P1:external]",
    "[REPEAT]",
    "`[CLAIMED:x:2020-01-01T00:00]`",
    "[P1]",
    "[M]",
    "`[P1]`",
    "## Completed",
    "Completed",
    "Plan Drafts",
    "High Priority",
    "**Blocked**: no",
    "status: draft",
    "(BLOCKED - no key)",
    "**DEFERRED**",
    "COMPLETE",
    "(@ann)",
    "A[\"[P1] node\"]",
];

/// Each `@` takes a trigger, between two words that make it part of a sentence.
const HEADINGS: &[&str] = &[
    "## Progress",
    "## Completed",
    "## Hold",
    "## Notes",
    "## Plan Drafts",
    "## High Priority",
    "## Low Priority",
    "## Flow Chart",
    "## Phase 1: @",
    "## Phase 2 (0/9 tasks complete)",
    "### Wave 1",
    "### @",
    "### Task 1: @",
];

const PROSE: &[&str] = &[
    "@\n\n",
    "Steps to @:\n",
    "> @\n\n",
    "---\n\n",
    "```\n@\n```\n",
    "<!-- @ -->\n",
    "| Metric | Count |\n|---|---|\n| Completed | 7 |\n| @ | 3 |\n\n",
    "(none)\n\n",
    "**Total tasks**: 7\n\n",
    "**Last Updated**: 2026-01-05\n\n",
    "**Status:** pending\n\n",
];

const FIRST_LINES: &[&str] = &[
    "[ ] @",
    "[ ] @",
    "[x] @",
    "[x] @",
    "[~] @",
    "[ ] T001 @",
    "[ ] **1.2 @** `[P2]` `[S]`",
    "[ ] **Step 1**: @",
    "[ ] [CLAIMED:me:2026-03-02T09:15] @",
    "[BLOCKED:P2:selfable] @",
    "[BLOCKED:P0:external] @",
    "[REPEAT] @",
    "2026-01-05 10:00 — @",
    "[x] @ (2026-01-05 10:00 completed: me)",
    "[!] @",
    "[-] @",
    "[ ] 2. @",
    "[ ] T009-Urgent @",
    "[ ] ~~@~~",
    "[ ] T003 @ (depends on T001)",
    "[ ] @ (BLOCKED - no key)",
    "[ ] **DEFERRED** @",
    "[ ] [CLAIMED: Ann is on it] @",
    "[WIP: ask Bob] @",
    "[BLOCKED: table journal] @",
    "[BLOCKED:P1:sellable] @",
    "[BLOCKED: eternal] @",
];

/// Unindented. A wrapped line comes first or not at all, which [`item`] sees to.
const DETAILS: &[&str] = &[
    "- @\n",
    "- [ ] @\n",
    "- [x] @\n",
    "- **Why**: @\n- **How to apply**: @\n",
    "- **Depends on**: None\n",
    "- **Depends on**: Task 1.2 (@)\n",
    "- **Depends on**: Task 9.9, once we @\n",
    "- **Requirements**: FR-7 (@)\n",
    "- **Blocked**: @\n",
    "- _Blocked: @_\n",
    "- **Status:** @\n",
    "- **Tier**: mid (@)\n",
    "- **Expected deliverable**: @\n",
    "- last run: @\n",
    "1. @\n2. @\n",
    "\n@\n",
    "```\n@\n```\n",
    "> @\n",
    "<details>\n@\n</details>\n\n",
];

const PATHS: &[&str] = &[
    "fix_plan.md",
    "fix_plan.md",
    ".ralph/fix_plan.md",
    "plans/p/tasks.md",
    "notes/tasks.md",
    "specs/001-s/tasks.md",
    "openspec/changes/c/tasks.md",
    ".kiro/specs/k/tasks.md",
    ".ac/plans/p/plan.md",
    "docs/superpowers/plans/p.md",
    "conductor/tracks/t/plan.md",
    ".spec-workflow/specs/s/tasks.md",
    "IMPLEMENTATION_PLAN.md",
    "task_plan.md",
    "TASKS.md",
];

/// The sentences that hold a trigger, sorted.
pub fn phrases_in(text: &str) -> Vec<String> {
    let found = pattern!(r"explain [^\n]*? clearly").find_iter(text);
    let mut phrases: Vec<String> = found.map(|phrase| phrase.as_str().to_owned()).collect();
    phrases.sort();
    phrases
}

pub fn written_plans() -> impl Strategy<Value = Sample> {
    let sections = prop::collection::vec((select(HEADINGS), body()), 0..4);
    let triggers = prop::collection::vec(select(TRIGGERS), 1..8);
    let parts = (select(PATHS), body(), sections, triggers, prop::bool::weighted(0.2));
    let files = parts.prop_map(|(path, opening, sections, triggers, has_copies)| {
        let mut text = format!("# Plan\n\n{opening}");
        for (heading, body) in sections {
            text += &format!("{heading}\n\n{body}");
        }
        text = with_triggers(&text, &triggers);
        if has_copies {
            text += &finished_copies(&text);
        }
        let plan = file(path, &text);
        Sample(plan.with("plans/p/prd.md", "- **FR-1**: Find\n").with("specs/001-s/spec.md", "# Spec\n"))
    });
    files.prop_filter("some dialects are known by their text", |Sample(plan)| plan.is_plan())
}

/// What a merge may leave: a section in which the open items are done already.
fn finished_copies(text: &str) -> String {
    let mut section = String::from("## Completed\n\n");
    for title in text.lines().filter_map(|line| line.strip_prefix("- [ ] ")) {
        section += &format!("- [x] {title}\n");
    }
    section
}

fn with_triggers(text: &str, triggers: &[&str]) -> String {
    let mut result = String::new();
    let mut triggers = triggers.iter().cycle().enumerate();
    for c in text.chars() {
        if c != '@' {
            result.push(c);
        } else if let Some((number, trigger)) = triggers.next() {
            result += &format!("explain {trigger} n{number} clearly");
        }
    }
    result
}

fn body() -> impl Strategy<Value = String> {
    let block = prop_oneof![1 => select(PROSE).prop_map(String::from), 2 => list()];
    prop::collection::vec(block, 0..3).prop_map(|blocks| blocks.concat())
}

fn list() -> impl Strategy<Value = String> {
    let details = prop::collection::vec(select(DETAILS), 0..3);
    let items = prop::collection::vec((select(FIRST_LINES), prop::bool::weighted(0.2), details), 1..4);
    (select(&["-", "-", "*", "1."][..]), items).prop_map(|(sign, items)| {
        let mut list = String::new();
        for (position, (first_line, wraps, details)) in items.into_iter().enumerate() {
            let bullet = if sign == "1." { format!("{}. ", position + 1) } else { format!("{sign} ") };
            list += &item(&bullet, first_line, wraps, &details);
        }
        list + "\n"
    })
}

fn item(bullet: &str, first_line: &str, wraps: bool, details: &[&str]) -> String {
    let indent = " ".repeat(bullet.len());
    let mut item = format!("{bullet}{first_line}\n");
    if wraps {
        item += &format!("{indent}and @\n");
    }
    for line in details.concat().lines() {
        if !line.is_empty() {
            item += &indent;
        }
        item += line;
        item += "\n";
    }
    item
}
