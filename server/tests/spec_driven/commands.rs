//! The next command is spelled as the project has it installed.

use super::{openspec, spec_kit};

fn integration(agent: &str, separator: &str) -> String {
    format!(
        r#"{{"integration": "{agent}", "integration_settings": {{"{agent}": {{"invoke_separator": "{separator}"}}}}}}"#
    )
}

#[test]
fn spec_kit_follows_its_integration() {
    for (agent, separator, stage) in [
        ("gemini", ".", "Ready → /speckit.implement"),
        ("claude", "-", "Ready → /speckit-implement"),
        ("codex", "-", "Ready → $speckit-implement"),
    ] {
        let plan =
            spec_kit("- [ ] T001 a\n").with(".specify/integration.json", &integration(agent, separator));
        assert_eq!(plan.stage(), stage);
    }
}

#[test]
fn spec_kits_remarks_have_the_same_spelling() {
    let plan = spec_kit("").with(".specify/integration.json", &integration("claude", "-"));
    assert_eq!(plan.status().reason, "spec.md is written, but plan.md is not");
    assert!(plan.status().notes[0].contains("you can run `/speckit-clarify`"));
}

#[test]
fn an_older_spec_kit_project_is_known_by_its_options() {
    let options = r#"{"ai": "claude", "ai_skills": true}"#;
    let plan = spec_kit("- [ ] T001 a\n").with(".specify/init-options.json", options);
    assert_eq!(plan.stage(), "Ready → /speckit-implement");
}

#[test]
fn unreadable_settings_give_the_usual_spelling() {
    let plan = spec_kit("- [ ] T001 a\n").with(".specify/integration.json", "{");
    assert_eq!(plan.stage(), "Ready → /speckit.implement");
}

#[test]
fn openspec_follows_the_installed_files() {
    for (installed, stage) in [
        (".claude/commands/opsx/apply.md", "Ready → /opsx:apply"),
        (".cursor/commands/opsx-apply.md", "Ready → /opsx-apply"),
        (".github/prompts/opsx-apply.prompt.md", "Ready → /opsx-apply"),
        (".opencode/commands/opsx-apply.md", "Ready → /opsx-apply"),
        (".amazonq/prompts/opsx-apply.md", "Ready → @opsx-apply"),
        (".agents/skills/openspec-apply-change/SKILL.md", "Ready → $openspec-apply-change"),
    ] {
        assert_eq!(openspec("- [ ] 1.1 a\n").with(installed, "").stage(), stage);
    }
}

#[test]
fn openspec_names_continue_and_verify_only_where_they_are_installed() {
    let expanded = |text| {
        openspec(text)
            .with(".claude/commands/opsx/apply.md", "")
            .with(".claude/commands/opsx/continue.md", "")
            .with(".claude/commands/opsx/verify.md", "")
    };
    assert_eq!(openspec("").stage(), "Specifying → /opsx:propose");
    assert_eq!(expanded("").stage(), "Specifying → /opsx:continue");
    assert!(!openspec("- [x] a\n").status().notes[0].contains("verify"));
    assert!(expanded("- [x] a\n").status().notes[0].contains("/opsx:verify"));
}
