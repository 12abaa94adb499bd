//! Spec Kit, Kiro and OpenSpec.

mod changes;
mod commands;
mod editing;
mod hidden;
mod reading;
mod stages;

use indoc::indoc;

use super::fixture::{Fixture, file};

const NO_FINDINGS: [&str; 0] = [];

fn openspec(text: &str) -> Fixture {
    file("openspec/changes/c/tasks.md", text)
}

fn kiro(text: &str) -> Fixture {
    let requirements = indoc! {"
        ### 要件 1: A
        #### Criteria
        1. WHEN a
        1. WHEN b
        ### 要件 2
        1. WHEN c
    "};
    file(".kiro/specs/k/tasks.md", text).beside("requirements.md", requirements)
}

fn spec_kit(text: &str) -> Fixture {
    let spec = indoc! {"
        ### Historia 1 - Buscar (Prioridad: P1)
        ### Session 2026-01-02
        - **FR-001**: Find
    "};
    file("specs/001-s/tasks.md", text).beside("spec.md", spec)
}
