use indoc::indoc;

use super::fixture::{Fixture, file};
use crate::model::own_checks;

const NONE: [&str; 0] = [];

fn of_each_task(plan: &Fixture) -> Vec<Vec<String>> {
    plan.cx(|cx| cx.plan.tasks.keys().map(|task| own_checks::of(cx, task)).collect())
}

/// The checks of a box with this text.
fn of_box(text: &str) -> Vec<String> {
    of_each_task(&file("tasks.md", &format!("- [ ] {text}\n"))).remove(0)
}

/// The checks of a superpowers task with these steps.
fn of_steps(steps: &str) -> Vec<String> {
    let text = format!("# Shelves\n\n### Task 1: Sort the shelves\n\n{steps}\n");
    of_each_task(&file("docs/superpowers/plans/2026-03-01-shelves.md", &text)).remove(0)
}

#[test]
fn plain_words_name_a_check() {
    for (text, check) in [
        ("Run `npm test`", "npm test"),
        ("T007 [P] [US2] Run `pytest` and confirm it passes", "pytest"),
        ("`cargo test` passes", "cargo test"),
        ("Sort the shelves, then run `go test ./...`", "go test ./..."),
        ("Update the README and run `npm test`", "npm test"),
        ("Run the linter: `make lint`", "make lint"),
        ("Make sure that `npx tsc --noEmit` reports no errors", "npx tsc --noEmit"),
        ("Every suite is green (`./gradlew clean test`)", "./gradlew clean test"),
        ("Run `cargo fmt --check` and fix any failures", "cargo fmt --check"),
        ("Run `cargo test migrate`", "cargo test migrate"),
        ("Run `$ pytest -k 'a #b' # quick`", "pytest -k 'a #b'"),
        ("Sort\n  - Verify: `uv run pytest -q`", "uv run pytest -q"),
        ("Sort\n  - **Done when:** `mix test` is\n    green", "mix test"),
        ("Sort\n  - _Validation: `pnpm --filter server test`_", "pnpm --filter server test"),
        ("Sort\n  - Verify: `grep -q shelf README.md` finds a match", "grep -q shelf README.md"),
        ("Run cargo test --workspace and confirm it passes", "cargo test --workspace"),
        ("Sort\n  - Verify: npm run lint", "npm run lint"),
    ] {
        assert_eq!(of_box(text), [check], "{text}");
    }
}

#[test]
fn an_unknown_program_needs_clear_words() {
    assert_eq!(of_box("Run `./check.sh` and confirm it passes"), ["./check.sh"]);
    assert_eq!(of_box("Run `./shelves.sh` and confirm it passes"), ["./shelves.sh"]);
    assert_eq!(of_box("Run `shelver` and confirm it passes"), ["shelver"]);
    assert_eq!(of_box("`shelver --strict` must pass"), ["shelver --strict"]);
    assert_eq!(of_box("Sort\n  - Verify: `shelver --strict`"), ["shelver --strict"]);
    assert_eq!(of_steps("Run: `shelver`\nExpected: PASS"), ["shelver"]);
    assert_eq!(of_steps("Run: `shelver audit all books`\nExpected: PASS"), ["shelver audit all books"]);
    assert_eq!(of_box("Run `shelver --strict`"), NONE);
    let mixed = "```sh\nshelver --list\npytest\n```\nExpected: a list of books; the tests pass";
    assert_eq!(of_steps(mixed), ["pytest"]);
    assert_eq!(of_steps("Run: `shelver --strict`\nExpected: a list of books"), NONE);
}

#[test]
fn other_commands_are_no_checks() {
    for text in [
        "Run `npm test` and verify it fails",
        "Run `npm test`. It must fail.",
        "Run `npm test` (red)",
        "Run `npm test`; with no sorter yet it fails",
        "Sort\n  - Run `npm test`\n  - Confirm that it fails",
        "Sort\n  Run: `pytest`\n  Expected: No module named shelves",
        "Sort\n  Run: `pytest`\n  Expected: name not found, FAIL",
        "Run `npm test`. Skip this on a laptop.",
        "Write failing tests for the shelves\n  - Run `npm test`",
        "Run `npm run lint` to identify the unused names",
        "Run `npx tsc` and confirm that there are no new errors",
        "Sort\n  - Verify: `grep -r legacy src` finds no match",
        "Sort\n  - Verify: `grep -c legacy a.rs` returns 0",
        "Sort\n  - Verify: `npm test | grep -c Error` returns 2",
        "Run `git push` and confirm it succeeds",
        "Run `npm ci` and confirm it succeeds",
        "Run `npm install && npm test`",
        "Run `./deploy.sh` and confirm it succeeds",
        "Run `python manage.py migrate` and confirm it succeeds",
        "Run `npm run lint:fix`",
        "Run `ruff check --fix`",
        "Run `make fmt test`",
        "`cargo fmt` passes",
        "Run `npm run dev` and confirm it succeeds",
        "Run `jest --watch`",
        "Run `make lint > findings.txt`",
        "Run `pytest <file>`",
        "Run `pytest path/to/test.py`",
        "Run `cargo build/test`",
        "Document that `npm test` must pass",
        "Add a CI job to run `npm test`",
        "Add `npm run lint` to package.json",
        "Implement `shelver check --all`",
        "Create the CI workflow\n  - Run `npm test`",
        "Run `npm test` or `yarn test`",
        "Run `npm test` if there is time",
        "Run a check (e.g. `npm test`)",
        "Sort\n  - Must NOT: run `npm test`",
        "Sort\n  <!-- Run `npm test` -->",
        "Run `npm test` and confirm zero new failures",
        "Run `ruff check` on the sorter",
        "`mypy` passes on the changed files",
        "Ensure `npm run lint` is available",
        "Create `.github/workflows/nightly.yml`. Run `npm test`.",
        "Sort\n  - Verify: `npm run build`; expect error in the view",
        "Sort\n  - Test: `tests/shelves/test-order.sh`",
        "Sort\n  - Verify: `tsc` flags each old name",
        "Sort\n  - Verify: `npm test` passes once T012 is in",
        "Run `python3 scripts/build-index.py`",
        "Run `openspec show add-lint-rules`",
        "`test_shelves` passes",
        "`tests/shelves.py` passes",
        "`sorts the books by title` passes",
    ] {
        assert_eq!(of_box(text), NONE, "{text}");
    }
}

#[test]
fn a_command_keeps_its_folder() {
    for text in [
        "Run `cd web && npm test`",
        "Run `npm test` in `web/`",
        "Run `npm test` from the web directory",
        "In `web/`, run `npm test`",
        "Run the tests in web/: `npm test`",
        "Run `cd web`, then `npm test`",
        "Verify:\n  ```sh\n  cd web\n  npm test\n  ```",
    ] {
        assert_eq!(of_box(text), ["cd web && npm test"], "{text}");
    }
    assert_eq!(of_box("Run `npm test` from the repository root"), ["npm test"]);
    assert_eq!(of_box("Add cases in `web/` and run `npm test`"), ["npm test"]);
    assert_eq!(of_box("Run `npm test` in each package"), NONE);
    assert_eq!(of_steps("Go there:\n```sh\ncd web\n```\nRun `npm test`"), ["cd web && npm test"]);
    let there_and_back = "Run:\n```sh\ncd web && npm test\nnpm run lint\ncd ..\ncargo test\n```";
    assert_eq!(of_steps(there_and_back), ["cd web && npm test", "cd web && npm run lint", "cargo test"]);
}

#[test]
fn only_the_green_steps_of_a_task_count() {
    let steps = indoc! {r"
        - [x] **Step 1: Write the script**

        ```bash
        npm run lint
        ```

        - [x] **Step 2: See it go wrong**

        Run: `pytest -k order`
        Expected: FAIL, since nothing sorts yet

        - [ ] **Step 3: Try again**

        Run: `pytest -k shelf`
        Expected: PASS. If it fails, look at the key.

        - [ ] **Step 4: Everything**

        ```console
        $ pytest -k shelf
        3 passed
        $ mypy \
            --strict shelves  # slow
        ```

        Expected: both pass

        - [ ] **Step 5: Commit**

        ```bash
        git commit -am 'Sort shelves'
        ```
    "};
    assert_eq!(of_steps(steps), ["pytest -k shelf", "mypy --strict shelves"]);
}

#[test]
fn a_quoted_document_and_a_script_hold_no_checks() {
    assert_eq!(of_steps("Write:\n```markdown\n```sh\nls\n```\nRun `npm test`\n```"), NONE);
    assert_eq!(of_steps("Run:\n```sh\nfor a in b; do\n  npm test\ndone\n```\nExpected: PASS"), NONE);
    assert_eq!(of_steps("Run:\n```sh\nexport MODE=slow\nnpm test\n```\nExpected: PASS"), NONE);
    assert_eq!(of_steps("Run:\n```sh\nnpm test\n# This should fail.\n```"), NONE);
}

#[test]
fn a_parent_leaves_the_checks_of_its_subtasks_to_them() {
    let plan = indoc! {"
        - [ ] 1. Shelves
          - [ ] 1.1 Sort them
            - Run `cargo test sort`
          - Verify: `cargo clippy`
    "};
    assert_eq!(
        of_each_task(&file(".kiro/specs/shelves/tasks.md", plan)),
        [["cargo clippy"], ["cargo test sort"]]
    );
}

#[test]
fn each_ralphex_task_has_the_validation_commands() {
    let plan = indoc! {"
        # Shelves

        ## Validation Commands
        - `go vet ./...`
        - `shelver --strict`
        - `go fmt ./...`

        ### Task 1: Sort
        - [x] run `go test ./sort` - must pass before the next task

        ### Task 2: Label
        - [ ] run `go vet ./...`
    "};
    let checks = of_each_task(&file("docs/plans/2026-03-01-shelves.md", plan));
    assert_eq!(checks[0], ["go test ./sort", "go vet ./...", "shelver --strict"]);
    assert_eq!(checks[1], ["go vet ./...", "shelver --strict"]);
}

#[test]
fn an_ac_step_has_the_commands_of_its_fields() {
    let plan = indoc! {"
        # Plan: Shelves
        ## Steps
        - [ ] **Step 1**: Try it all
            - **Type**: verification
            - **Commands**:
                - `cargo test`
                - `shelver --strict`
            - **Done when**: `cargo clippy` is clean; `cargo doc` exits 0
            - **Must NOT**: Run `cargo build`.
    "};
    let expected = ["cargo test", "shelver --strict", "cargo clippy", "cargo doc"];
    assert_eq!(of_each_task(&file(".ac/plans/shelves/plan.md", plan)), [expected]);
}

#[test]
fn a_lifecycle_task_has_the_commands_of_its_criteria() {
    let plan = indoc! {"
        # Tasks: Shelves
        ## Phase 1: Sorting
        - [ ] **Sort the shelves** `[P0]`
          - **Depends on**: None
          - **Acceptance Criteria**:
            - [x] `bun run lint` and `bun test` pass
            - [ ] The page shows `bun run build`
    "};
    let plan = file("plans/shelves/tasks.md", plan).beside("prd.md", "# Shelves\n");
    assert_eq!(of_each_task(&plan), [["bun run lint", "bun test"]]);
}

#[test]
fn an_architext_task_has_the_commands_of_its_counted_items() {
    let roadmap = r#"{"version": 1, "tasks": [{"id": "A", "title": "Sort"}, {"id": "B", "title": "Label"}]}"#;
    let items = r#"{"phases": [{"name": "Work", "tasks": [{"title": "Run `npm run lint`"}]},
        {"name": "Manual", "tasks": [{"title": "Run `npm run e2e`"}]}],
        "tests": {"automated": [{"title": "`npm test` passes"}], "manual": []}}"#;
    let project =
        file(".architext/global/roadmap.json", roadmap).with(".architext/tasks/A_Sort/plan.json", items);
    assert_eq!(of_each_task(&project), [vec!["npm run lint", "npm test"], vec![]]);
}

#[test]
fn broken_markup_gives_no_check() {
    for text in
        ["Run `", "Run ``é` ``` `é", "Run `pytest 'é`", "Run `cd `", "Run:\n  ```\n  \\", "é：`（`。` `"]
    {
        assert_eq!(of_box(text), NONE, "{text}");
    }
}

#[test]
fn spaces_that_do_not_break_are_spaces() {
    assert_eq!(of_box(&"Run `pytest -q` and confirm it passes".replace(' ', "\u{a0}")), ["pytest -q"]);
}
