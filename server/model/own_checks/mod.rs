//! The commands that a task says must pass. A wrong one blocks honest work, so a doubt leaves a command out.

mod blocks;
mod command;
mod evidence;
mod expected;
mod folder;
mod inline;
mod mention;
mod script;
mod sentences;
mod setting;
mod shell;
mod wording;

use rustc_hash::FxHashSet;

use self::blocks::{Block, Fence, Shape};
use self::evidence::{Expectation, Request};
use self::folder::Folder;
use self::inline::Paragraph;
use self::setting::{Leads, Setting};
use super::{Cx, TaskIndex};
use crate::text::words::{excerpt, one_line};
use crate::text::{ListIndex, Span, lines, lines_in};

/// Each command is on one line, and is meant to be run in the root of the checkout.
pub fn of(cx: &Cx, task: TaskIndex) -> Vec<String> {
    let mut checks = Vec::new();
    if cx.task(task).node.is_some() {
        let own_lines = own_spans(cx, task).into_iter().flat_map(|span| lines_in(cx.text, span));
        let mut blocks = blocks::of(own_lines.map(|line| line.text));
        if let Some(Block::Prose(title)) = blocks.first_mut() {
            title.shape = Shape::Title;
        }
        if blocks.iter().any(Block::has_code) {
            checks = in_blocks(&blocks, setting_of(cx, task));
        }
    }
    checks.extend(cx.behaviour.checks_elsewhere(cx, task));
    let mut seen = FxHashSet::default();
    checks.retain(|check| seen.insert(check.clone()));
    checks
}

/// The checks in Markdown that is known to list them.
pub fn in_list(text: &str) -> Vec<String> {
    let setting = Setting { request: Request::Check, ..Setting::PLAIN };
    in_blocks(&blocks::of(lines(text).map(|line| line.text)), setting)
}

/// The checks in a criterion that is a string, not a box.
pub fn in_criterion(text: &str) -> Vec<String> {
    let paragraph = Paragraph {
        text: &sentences::with_commands_marked(&one_line(text)),
        setting: &Setting::PLAIN,
        is_box: true,
        expectation: Expectation::Unsaid,
    };
    inline::checks(&paragraph, &mut Folder::Root)
}

/// The task's text around its sub-tasks.
fn own_spans(cx: &Cx, task: TaskIndex) -> Vec<Span> {
    let whole = cx.task(task).span;
    let mut spans = Vec::new();
    let mut start = whole.start;
    let mut next = task.plus(1);
    while let Some(subtask) = cx.plan.tasks.get(next)
        && subtask.span.start < whole.end
    {
        spans.push(Span::new(start, subtask.span.start.max(start)));
        start = subtask.span.end.clamp(start, whole.end);
        next = cx.plan.tasks.partition_point(|other| other.span.start < start).max(next.plus(1));
    }
    spans.push(Span::new(start, whole.end));
    spans
}

/// `Run the tests` means something else under `Write failing tests`.
fn setting_of(cx: &Cx, index: TaskIndex) -> Setting {
    let task = cx.task(index);
    let mut setting = Setting::PLAIN;
    if let Some(group) = task.group {
        let name = excerpt(&cx.text[cx.plan.groups[group].name]);
        setting.needs_clear_words = wording::is_red_phase(&name);
    }
    match task.parent {
        Some(parent) => setting.under_title(&excerpt(&cx.text[cx.task(parent).title])),
        None => setting,
    }
}

fn in_blocks(blocks: &[Block], outer: Setting) -> Vec<String> {
    let mut checks = Vec::new();
    let mut leads = Leads::new(outer);
    let mut folder = Folder::Root;
    for (block, expectation) in blocks.iter().zip(expected::for_each_block(blocks)) {
        match block {
            Block::Prose(prose) => {
                leads.advance_to(prose);
                let is_box = matches!(prose.shape, Shape::Title | Shape::Box);
                let paragraph =
                    Paragraph { text: &prose.text, setting: leads.setting(), is_box, expectation };
                checks.extend(inline::checks(&paragraph, &mut folder));
                leads.open(prose);
            }
            Block::Fence(fence) => {
                checks.extend(in_fence(fence, leads.setting(), expectation, &folder));
                if !leads.setting().is_aside && !leads.setting().needs_clear_words {
                    script::follow_lasting_cd(fence, &mut folder);
                }
            }
        }
    }
    checks
}

fn in_fence(fence: &Fence, setting: &Setting, stated: Expectation, folder: &Folder) -> Vec<String> {
    let mut checks = Vec::new();
    let is_requested = setting.request != Request::None || setting.expects_success;
    if setting.is_aside || (!is_requested && stated == Expectation::Unsaid) {
        return checks;
    }
    let lines = script::lines(fence, setting.folder.clone().unwrap_or(folder.clone()));
    let expectation = match stated {
        Expectation::Unsaid => setting.expectation(),
        // Among several commands, it is not said which one is meant.
        Expectation::Match if lines.len() > 1 => Expectation::Output,
        Expectation::SomeSuccess if lines.len() > 1 => Expectation::NoComplaint,
        _ => stated,
    };
    for line in lines {
        if evidence::is_check(&line.command, setting.request.max(Request::Run), expectation) {
            checks.extend(line.folder.applied_to(&line.command));
        }
    }
    checks
}
