//! The `Expected:` fields, and which commands each speaks of.

use super::blocks::{Block, Shape};
use super::evidence::Expectation;
use super::sentences;
use super::wording::{self, Label};
use crate::text::words::pattern;

/// For each block, what the next `Expected:` field of its step says.
pub fn for_each_block(blocks: &[Block]) -> Vec<Expectation> {
    let mut expectations = vec![Expectation::Unsaid; blocks.len()];
    let mut below = Expectation::Unsaid;
    for (index, block) in blocks.iter().enumerate().rev() {
        expectations[index] = below;
        let Block::Prose(prose) = block else {
            // Only a failure is taken to hold for more than the nearest fence.
            if below != Expectation::Failure {
                below = Expectation::Unsaid;
            }
            continue;
        };
        if let Some(stated) = expectation_in_field(&prose.text, blocks.get(index + 1)) {
            below = stated;
        } else if prose.shape != Shape::Step && confirms_failure(&prose.text) {
            below = Expectation::Failure;
        } else if matches!(prose.shape, Shape::Step | Shape::Box)
            || (prose.text.contains('`') && below != Expectation::Failure)
        {
            below = Expectation::Unsaid;
        }
    }
    expectations
}

/// Such as `Confirm that it fails`, on a line of its own.
fn confirms_failure(text: &str) -> bool {
    let is_remark =
        pattern!(r"(?i)^\W*(verify|confirm|ensure|make sure|watch|see|it|they|should|must)\b").is_match(text);
    is_remark && !text.contains('`') && wording::is_red_phase(text)
}

fn expectation_in_field(text: &str, next: Option<&Block>) -> Option<Expectation> {
    let (Label::Expected, value) = wording::split_label(text)? else { return None };
    // Advice on what to do about a failure does not expect one.
    let mut said: String =
        sentences::split(value).into_iter().take_while(|sentence| !sentence.starts_with("If ")).collect();
    match next {
        Some(Block::Fence(output)) if value.trim().is_empty() => said = output.lines.join(" "),
        Some(Block::Prose(item)) if value.trim().is_empty() => said.clone_from(&item.text),
        _ => {}
    }
    let label = &text[..text.len() - value.len()];
    let is_conditional =
        pattern!(r"(?i)^[^.;(]*\b(if|unless|currently|on environments|before the)\b").is_match(&said);
    if is_conditional
        || wording::allows_failure(label)
        || wording::is_hedged(label)
        || wording::limits_to_some_files(&said)
    {
        return Some(Expectation::Failure);
    }
    Some(Expectation::stated_in(&said))
}
