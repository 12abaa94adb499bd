use super::fixture::{Fixture, file};

const BODY: &str = "# P\n## context\n## Implementation steps\n1. **First**\n   1. inner\n## Verification\n## Context files\n- `src/a.rs`, `src/gone.rs` - see `self.rs`\n";

fn plan(matter: &str) -> Fixture {
    file(".turbo/plans/p.md", &format!("---\n{matter}\n---\n{BODY}")).with("src/a.rs", "")
}

#[test]
fn stages() {
    let stages = ["draft", "'ready'", "in-progress", "done", "odd"]
        .map(|status| plan(&format!("status: {status}")).stage());
    assert_eq!(
        stages,
        [
            "Draft → /refine-plan p",
            "Ready → /implement-plan p",
            "Ready → /implement-plan p",
            "Done → -",
            "Unknown → -"
        ]
    );
    assert_eq!(plan("status: ready").next(), ["First"]);
    let foreign = file(".turbo/plans/p.md", BODY);
    assert_eq!((foreign.stage(), foreign.findings()), ("Unknown → -".into(), vec![]));
    assert_eq!(file(".turbo/plans/p.md", "- [ ] a\n").dialect(), "checklist");
    assert_eq!(file(".turbo/shells/s.md", "---\ndepends_on: []\n---\n").stage(), "Draft → /pick-next-shell");
    let legacy = file(".turbo/plan.md", BODY);
    assert!(legacy.is_plan() && !legacy.with(".turbo/plans/p.md", "").is_plan());
}

#[test]
fn only_an_open_plan_needs_its_context_files() {
    assert_eq!(plan("status: ready").findings(), ["missing-path src/gone.rs"]);
    assert_eq!(plan("status: done").findings(), [""; 0]);
}

#[test]
fn setting_the_status_changes_one_word() {
    let fixture = plan("date: 2026-03-02\nstatus: \"draft\" # for now");
    assert_eq!(fixture.after("Set status ready"), fixture.text().replace("draft", "ready"));
    assert_eq!(plan("status:").after("Set status done"), plan("status: done").text());
}

#[test]
fn malformed_front_matter_is_one_finding() {
    assert_eq!(
        plan("status: [draft")
            .findings()
            .iter()
            .map(|finding| finding.split(' ').next().unwrap())
            .collect::<Vec<_>>(),
        ["unreadable-file"]
    );
}
