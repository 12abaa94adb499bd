//! What `--help` shows: the commands by job, and examples.

use clap::{Arg, Command, CommandFactory};

use super::arguments::Arguments;
use super::output::BOLD;
use super::settings;

struct Group {
    heading: &'static str,
    commands: &'static [&'static str],
}

const GROUPS: [Group; 6] = [
    Group { heading: "Find work", commands: &["status", "next", "show", "list", "log", "graph"] },
    Group {
        heading: "Work on a task",
        commands: &["claim", "verify", "done", "release", "block", "unblock", "skip", "reopen"],
    },
    Group {
        heading: "Write and change a plan",
        commands: &["new", "add", "draft", "priority", "set", "renumber", "tidy", "archive"],
    },
    Group { heading: "Check and merge", commands: &["check", "diff", "explain", "restore", "merge"] },
    Group { heading: "Connect editors and agents", commands: &["init", "lsp", "mcp", "hook", "completions"] },
    Group {
        heading: "Replace the scripts of other planning tools",
        commands: &["metrics", "validate", "reconcile"],
    },
];

/// Each command's help shows its own examples.
const EXAMPLES: &[&str] = &[
    "status 001-cart",
    "next --limit 1",
    "show T012",
    "show specs/001-cart/tasks.md:41 --format json",
    "list --state blocked",
    "list --mine",
    "log --since 2026-03-02",
    "log --since main",
    "diff",
    "diff origin/main --strict --format markdown",
    "claim --next --as ann",
    "claim T012",
    "verify T012",
    "verify --since main",
    "done T012",
    "done T012 --unverified --note 'the test server is down'",
    "done 'index the notes' --all",
    "done T012 --criterion 'deleted note'",
    "add 'Cache the totals' --after T012 --depends-on T009",
    "archive 001-cart",
    "block T012 --note 'no API key'",
    "unblock T012",
    "skip T012 --note 'covered by T009'",
    "priority 'retry uploads' P0",
    "new 'Note search' --dialect lifecycle",
    "tidy --only move --dry-run",
    "check --fix",
    "restore tasks.md --from HEAD --task 12,15",
    "explain stale-claim",
];

const FIRST_STEPS: &str = concat!(
    "  planls status          See where the plans stand\n",
    "  planls claim --next    Take the next task that can start\n",
    "  planls show T012       Read it\n",
    "  planls done T012       Tick it\n",
);
const FOOTER: &str = "`planls COMMAND --help` lists a command's flags.\n\
    The exit code is 0 on success, 1 if errors were found or a change was refused,\n\
    and 2 for bad usage or a file that can't be read or written.";

/// The command line's grammar with its help.
pub fn command() -> Command {
    let root = Arguments::command();
    let overview = format!("{}{BOLD}Examples:{BOLD:#}\n{FIRST_STEPS}\n{FOOTER}", grouped_commands(&root));
    root.help_template("{about-with-newline}\n{usage-heading} {usage}{after-help}")
        .after_help(overview)
        .mut_subcommands(settings::add_flags)
        .mut_subcommands(with_examples)
        .mut_subcommands(|command| command.mut_args(with_format_help))
}

/// Nearly every command has `--format`, and means the same by it.
fn with_format_help(argument: Arg) -> Arg {
    let lacks_help = argument.get_id() == "format" && argument.get_help().is_none();
    if lacks_help { argument.help("How to print the result") } else { argument }
}

fn grouped_commands(root: &Command) -> String {
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut text = String::new();
    for group in GROUPS {
        text += &format!("{BOLD}{}:{BOLD:#}\n", group.heading);
        for command in group.commands.iter().filter_map(|name| root.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            text += &format!("  {BOLD}{:width$}{BOLD:#}  {about}", command.get_name());
            for alias in command.get_visible_aliases() {
                text += &format!(" (also `{alias}`)");
            }
            text += "\n";
        }
        text += "\n";
    }
    text
}

fn with_examples(command: Command) -> Command {
    let mut lines = String::new();
    for example in EXAMPLES {
        if example.split(' ').next() == Some(command.get_name()) {
            lines += &format!("\n  planls {example}");
        }
    }
    if lines.is_empty() { command } else { command.after_help(format!("{BOLD}Examples:{BOLD:#}{lines}")) }
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    /// Quoted words become one word.
    fn parse(line: &str) -> Result<Arguments, clap::Error> {
        let line = regex::Regex::new("'[^']*'").unwrap().replace_all(line, "words");
        let matches = command().try_get_matches_from(format!("planls {line}").split(' '))?;
        Arguments::from_arg_matches(&matches)
    }

    fn help_of(name: &str) -> String {
        parse(&format!("{name} --help")).err().unwrap().to_string()
    }

    #[test]
    fn every_command_is_in_one_group() {
        for command in Arguments::command().get_subcommands() {
            let name = command.get_name();
            let groups = GROUPS.iter().filter(|group| group.commands.contains(&name));
            assert_eq!(groups.count(), 1, "put `{name}` in one of the GROUPS of cli/help.rs");
        }
    }

    #[test]
    fn every_example_is_valid() {
        for example in EXAMPLES {
            assert!(parse(example).is_ok(), "{example}");
        }
        assert!(help_of("show").contains("planls show T012"));
    }

    #[test]
    fn every_argument_has_help() {
        for command in command().get_subcommands() {
            for argument in command.get_arguments() {
                assert!(argument.get_help().is_some(), "{command}: {}", argument.get_id());
            }
        }
    }

    #[test]
    fn nothing_is_hidden() {
        for command in command().get_subcommands() {
            assert!(!command.is_hide_set() && command.get_aliases().next().is_none(), "{command}");
            for flag in command.get_arguments() {
                assert!(!flag.is_hide_set() && flag.get_aliases().is_none(), "{command}: {flag}");
            }
        }
    }

    #[test]
    fn a_flag_is_refused_where_it_would_do_nothing() {
        let lines = [
            ("list", "--file a"),
            ("log", "--file a"),
            ("graph", "--file a"),
            ("next", "--dry-run"),
            ("reconcile a --mode target_active", "--format json"),
            ("explain", "--as ann"),
            ("add a", "--as ann"),
            ("hook", "--as ann"),
            ("log", "--claim-ttl 2"),
            ("claim a", "--completed-archive-period weekly"),
            ("done a", "--take-from ann"),
            ("priority a P0", "--take-from ann"),
            ("priority a P0", "--local"),
        ];
        for (line, flag) in lines {
            assert!(parse(line).is_ok(), "{line}");
            let error = parse(&format!("{line} {flag}")).err().expect(flag).to_string();
            let name = flag.split(' ').next().unwrap();
            assert!(error.contains(&format!("unexpected argument '{name}'")), "{error}");
        }
    }

    #[test]
    fn a_flag_in_front_of_its_command_is_pointed_to_its_place() {
        let error = parse("--as ann claim a").err().unwrap().to_string();
        assert!(error.contains("'claim --as' exists"), "{error}");
    }
}
