//! A check that fits the project. `init` only names it, since nothing may run that the user has not approved.

use serde_json::Value;

use super::project::Project;

/// A file that shows a build tool, and that tool's way to run the tests.
const TOOLS: [(&str, &str); 10] = [
    ("Cargo.toml", "cargo test"),
    ("go.mod", "go test ./..."),
    ("gradlew", "./gradlew test"),
    ("mvnw", "./mvnw test"),
    ("pom.xml", "mvn test"),
    ("mix.exs", "mix test"),
    ("Package.swift", "swift test"),
    ("deno.json", "deno test"),
    (".rspec", "bundle exec rspec"),
    ("phpunit.xml", "vendor/bin/phpunit"),
];
const NODE_LOCKS: [(&str, &str); 4] = [
    ("pnpm-lock.yaml", "pnpm test"),
    ("yarn.lock", "yarn test"),
    ("bun.lock", "bun run test"),
    ("bun.lockb", "bun run test"),
];
const PYTHON_LOCKS: [(&str, &str); 2] =
    [("uv.lock", "uv run pytest -q"), ("poetry.lock", "poetry run pytest -q")];
const PYTHON_FILES: [&str; 6] =
    ["pytest.ini", "conftest.py", "pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"];

/// The project's own word on how it is tested comes before a tool's default.
pub fn find(project: &Project) -> Option<&'static str> {
    let by_file = |table: &[(&str, &'static str)]| {
        table.iter().find(|(file, _)| project.has_file(file)).map(|(_, command)| *command)
    };
    for (file, command) in [("Makefile", "make test"), ("justfile", "just test")] {
        if project.text_of(file).is_some_and(|text| text.lines().any(|line| line.starts_with("test:"))) {
            return Some(command);
        }
    }
    if has_test_script(project) {
        return Some(by_file(&NODE_LOCKS).unwrap_or("npm test"));
    }
    if let Some(command) = by_file(&TOOLS) {
        return Some(command);
    }
    if PYTHON_FILES.iter().any(|file| project.has_file(file)) {
        return Some(by_file(&PYTHON_LOCKS).unwrap_or("pytest -q"));
    }
    None
}

/// `npm init` writes a test script that only fails.
fn has_test_script(project: &Project) -> bool {
    let package: Value =
        serde_json::from_str(&project.text_of("package.json").unwrap_or_default()).unwrap_or_default();
    package["scripts"]["test"].as_str().is_some_and(|script| !script.contains("no test specified"))
}
