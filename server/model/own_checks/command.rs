//! What a command line does, as far as its own words show.

use super::shell;
use crate::text::words::{folded, has_listed_word, is_listed, pattern};

const LONGEST_COMMAND: usize = 2000;
/// Only this many of a program's arguments can be its subcommands.
const MOST_SUBCOMMANDS: usize = 5;

/// These programs run the program or script that is named behind them.
const WRAPPERS: &str = "npx bunx uvx pnpx env time timeout xvfb-run bash sh zsh python python3 py node php \
    ruby tsx pwsh uv poetry pipenv pdm hatch bundle";
const CHECKERS: &str = "pytest unittest jest vitest mocha ava rspec phpunit pest phpstan psalm phpcs tox \
    nox bats ctest tsc vue-tsc svelte-check mypy pyright basedpyright eslint oxlint stylelint flake8 pylint \
    rubocop shellcheck golangci-lint staticcheck swiftlint markdownlint markdownlint-cli2 yamllint \
    actionlint hadolint py_compile compileall";
/// With these programs, the subcommand or script says what is done.
const RUNNERS: &str = "npm pnpm yarn bun deno cargo go dotnet swift flutter dart mix composer artisan \
    manage.py turbo nx ng ruff biome playwright cypress zig bazel cabal stack xcodebuild terraform tofu \
    helm openspec rails next vite astro cmake mise docker docker-compose nix";
/// With these programs, each argument is a job of its own.
const TASK_RUNNERS: &str = "make just task rake gradle gradlew mvn mvnw sbt";
const CHECK_WORDS: &str = "test tests check checks lint typecheck tsc verify validate vet clippy analyze \
    analyse nextest e2e smoke detekt";
const BUILD_WORDS: &str = "build compile assemble types coverage";
/// These words turn a check into something else, as in `lint:fix`.
const SPOILERS: &str = "fix write update watch ui open dev install deploy generate";
const OPTIONS_WITH_A_NAME: &str = "--filter -F --workspace --prefix -C --dir --cwd -p -pl --project \
    --tests";
const SEARCHES: &str = "grep egrep rg ag";
const NO_CHECK_PROGRAMS: &str = "rm rmdir mv cp mkdir touch chmod chown ln sed awk tee kill pkill killall \
    sudo ssh scp rsync curl wget http open xdg-open code vim nano less man cat ls find echo printf wc sleep \
    export source set unset eval exec exit read gh brew apt apt-get pip pip3 pipx kubectl psql mysql \
    sqlite3 redis-cli uvicorn gunicorn nodemon storybook tar unzip which tree xargs if for while return \
    assert import let const await";
/// A command may end with these, but they are no check by themselves.
const COMPANIONS: &str = "cd pushd popd head tail echo true";
const NO_CHECK_WORDS: &str = "commit push pull merge rebase checkout install uninstall reinstall add remove \
    rm delete drop prune purge reset clean deploy publish release upload migrate migration makemigrations \
    seed generate gen codegen init create new update upgrade sync tidy get apply destroy setup bootstrap \
    fix write dev serve server runserver start stop restart preview watch up down ui open studio repl shell \
    console login debug bump archive complete lock";
const NO_CHECK_FLAGS: &str = "--fix --fix-only --write --apply --auto-correct --autocorrect --watch \
    --watchAll --ui --interactive -it --headed --debug --pdb --open --update --update-snapshots \
    --updateSnapshot --snapshot-update --update-goldens -update --bless";
const FORMATTERS: &str = "fmt format prettier black isort gofmt gofumpt goimports rustfmt pint swiftformat \
    clang-format php-cs-fixer pre-commit";
const READ_ONLY_FLAGS: &str = "--check --check-only --test --dry-run --verify-no-changes \
    --set-exit-if-changed -check";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    /// A well-known way to test, lint or build.
    Check,
    /// Only the words around it can say that it must succeed.
    Unknown,
    /// A search fails when it finds nothing, which is often what its author wants.
    Search,
    /// The line changes something, does not end, is incomplete or is no command at all.
    NoCheck,
}

pub fn nature(line: &str) -> Nature {
    if line.len() > LONGEST_COMMAND || shell::has_open_quote(line) || is_unfit_as_written(line) {
        return Nature::NoCheck;
    }
    let mut natures = Vec::new();
    for command in shell::simple_commands(line) {
        let words = shell::words(command);
        if !words.first().is_some_and(|program| is_listed(program, COMPANIONS)) {
            natures.push(nature_of_simple(&words));
        }
    }
    // A search in another command's output often looks for its errors.
    if natures.len() > 1 && natures.contains(&Nature::Search) {
        return Nature::NoCheck;
    }
    natures.into_iter().max().unwrap_or(Nature::NoCheck)
}

/// Whether the line has a placeholder, is a piece of a script, stays in the background, or is allowed to fail.
fn is_unfit_as_written(line: &str) -> bool {
    let has_placeholder = pattern!(r"<[\w][^<>]*>|…|path/to|XXX|X\.Y\.Z|NNN|\{\{|\byour[-_]").is_match(line);
    let unquoted = shell::without_quoted_text(line);
    let has_unfit_sign = pattern!(concat!(
        r"(^|[^/])\.\.\.|\s\[\w|\{[\w-]+\}|\w\(|\s(=|==|=>|->|→|\+)\s",
        r"|<<|\|\||[&|\\:,]$|\s&\s|\s>>?\s*([^&/\s]|/[^d])"
    ));
    let has_variable = pattern!(r"\$\{?[A-Za-z_]").is_match(&line.replace("$PWD", "").replace("$HOME", ""));
    has_placeholder || has_variable || has_unfit_sign.is_match(&unquoted)
}

fn nature_of_simple(words: &[&str]) -> Nature {
    let words = &words[words.iter().take_while(|word| shell::is_assignment(word)).count()..];
    let Some(first) = words.first() else { return Nature::NoCheck };
    let has_flag = |flags| words.iter().any(|word| is_listed(word, flags));
    if !is_program(first) || has_flag(NO_CHECK_FLAGS) || has_flag("FILE NAME PATH DIR ID URL") {
        return Nature::NoCheck;
    }
    let [called, arguments @ ..] = unwrapped(words) else { return Nature::NoCheck };
    let program = called.rsplit('/').next().unwrap_or(called);
    let has_changing_short_flag = match program {
        "jest" | "vitest" | "npm" | "pnpm" | "yarn" => has_flag("-u"),
        "rubocop" => has_flag("-a -A"),
        "tsc" => has_flag("-w"),
        _ => false,
    };
    if has_changing_short_flag || is_listed(called, NO_CHECK_PROGRAMS) {
        return Nature::NoCheck;
    }
    if is_listed(program, SEARCHES) {
        return Nature::Search;
    }
    match program {
        "git" if has_flag("diff") && has_flag("--check --exit-code --quiet") => Nature::Check,
        "git" => Nature::NoCheck,
        "test" if *called == "test" => Nature::Unknown,
        "make" if arguments.is_empty() => Nature::Unknown,
        _ if is_listed(program, CHECKERS)
            && arguments.first().is_none_or(|first| !is_listed(first, "watch init")) =>
        {
            Nature::Check
        }
        _ => {
            let is_script = called.contains(['/', '.']) || words.len() > 1 + arguments.len();
            nature_of_call(program, is_script, arguments, has_flag(READ_ONLY_FLAGS))
        }
    }
}

/// The name of a script counts as much as a subcommand, but one that is named for building may write sources.
fn nature_of_call(program: &str, is_script: bool, arguments: &[&str], is_read_only: bool) -> Nature {
    match nature_of_name(program, is_read_only) {
        Nature::NoCheck => Nature::NoCheck,
        Nature::Check if is_listed(program, FORMATTERS) => Nature::Check,
        Nature::Check if is_script && has_listed_word(program, CHECK_WORDS) => Nature::Check,
        _ => nature_of_jobs(program, arguments, is_read_only),
    }
}

/// A name in lower case, or a path to a script. `tests/a.py` and `test_a` name tests.
fn is_program(word: &str) -> bool {
    let is_name = pattern!(r"^[a-z][a-z0-9+-]*(\.[0-9]+)?$").is_match(word);
    let is_path =
        pattern!(r"^(\.\.?/[\w./-]*\w|([\w./-]*/)?\.?bin/[\w.-]+|(scripts?|tools|\.?ci)/[\w/-]+\.sh)$")
            .is_match(word);
    is_name || is_path
}

/// The words from the program on that `npx`, `uv run` or `python -m` runs.
fn unwrapped<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    while let [wrapper, rest @ ..] = words
        && is_listed(wrapper.rsplit('/').next().unwrap_or(wrapper), WRAPPERS)
    {
        let is_own = |word: &&&str| {
            is_listed(word, "run exec -m -y --yes -u")
                || shell::is_assignment(word)
                || word.starts_with(|c: char| c.is_ascii_digit())
        };
        words = &rest[rest.iter().take_while(is_own).count()..];
    }
    words
}

/// Judges a program by its subcommands, or by the scripts or targets that it is given.
fn nature_of_jobs(program: &str, arguments: &[&str], is_read_only: bool) -> Nature {
    let runs_each = is_listed(program, TASK_RUNNERS);
    let is_known = runs_each || is_listed(program, RUNNERS);
    if is_known && arguments.first().is_some_and(|first| is_shorthand(first)) {
        return Nature::NoCheck;
    }
    let mut nature = Nature::Unknown;
    let mut is_subcommand = true;
    for job in jobs(arguments) {
        // A build from nothing is still a build.
        if runs_each && job == "clean" {
            continue;
        }
        // Further back, `add-lint-rules` is the name of a thing.
        let may_be_check = is_subcommand || !job.contains('-');
        match nature_of_name(job, is_read_only) {
            Nature::NoCheck => return Nature::NoCheck,
            _ if program == "npm" && job == "ci" => return Nature::NoCheck,
            Nature::Check if runs_each => nature = Nature::Check,
            // What follows `test` only picks the tests.
            Nature::Check if may_be_check => return if is_known { Nature::Check } else { Nature::Unknown },
            _ => is_subcommand = is_listed(job, "run exec"),
        }
    }
    nature
}

/// The first arguments that are neither options, their values nor paths.
fn jobs<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    let mut jobs = Vec::new();
    let mut is_value = false;
    for &argument in arguments.iter().take_while(|argument| **argument != "--") {
        if !is_value && jobs.len() < MOST_SUBCOMMANDS && pattern!(r"^[\w:][\w:-]*$").is_match(argument) {
            jobs.push(argument);
        }
        is_value = is_listed(argument, OPTIONS_WITH_A_NAME);
    }
    jobs
}

/// Judges a name such as `lint:fix`, `ktlintCheck` or `deploy.sh` by its parts.
fn nature_of_name(name: &str, is_read_only: bool) -> Nature {
    let parts = folded(&pattern!(r"([a-z])([A-Z])").replace_all(name, "$1-$2"));
    let has = |list| has_listed_word(&parts, list);
    if has(FORMATTERS) || is_listed(name, FORMATTERS) {
        return if is_read_only || has("check") { Nature::Check } else { Nature::NoCheck };
    }
    if has(CHECK_WORDS) || has(BUILD_WORDS) || is_listed(name, CHECKERS) {
        // `test-server.sh` and `assembleDebug` start nothing, but `test:watch` does.
        return if has(SPOILERS) { Nature::NoCheck } else { Nature::Check };
    }
    if has(NO_CHECK_WORDS) { Nature::NoCheck } else { Nature::Unknown }
}

/// `cargo build/test` stands for two commands.
fn is_shorthand(argument: &str) -> bool {
    argument.contains('/')
        && argument
            .split('/')
            .take(2)
            .all(|part| is_listed(part, CHECK_WORDS) || is_listed(part, BUILD_WORDS))
}

/// Without an argument or a path, an unknown word is more likely the name of a test or of a job.
pub fn looks_like_a_call(line: &str) -> bool {
    let words = shell::words(line);
    let has_flag_or_path = words.iter().any(|word| word.starts_with('-') || word.contains(['/', '.']));
    let is_known =
        words.first().is_some_and(|first| is_listed(first, RUNNERS) || is_listed(first, TASK_RUNNERS));
    has_flag_or_path || is_known || words.len() == 2
}

/// ``Run `lint` `` leaves out the program that has such a job.
pub fn names_a_job(line: &str) -> bool {
    !line.contains([' ', '/']) && nature_of_name(line, false) == Nature::Check
}
