//! `init` for the coding agents. `tests/agents` shows that the real ones take what it writes.

use indoc::indoc;
use serde_json::{Value, json};

use crate::support::{Project, each};

const CLAUDE: &str = ".claude/settings.json";
const ALL: &str = "init --git --agent claude --agent codex --agent gemini --agent opencode --agent ralph";
const TASKS: &str = "# Tasks: Search\n\n## Phase 1: Setup\n\n- [ ] T001 Index the notes\n";

fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.commit();
    project
}

fn settings(project: &Project, path: &str) -> Value {
    serde_json::from_str(&project.read(path)).unwrap()
}

#[track_caller]
fn assert_untouched(project: &Project) {
    assert_eq!(project.git("status --porcelain"), "");
    assert!(!project.read(".git/config").contains("planls"));
}

#[test]
fn a_dry_run_shows_what_the_run_does_and_a_second_run_does_nothing() {
    let project = repository(&[("specs/001-search/tasks.md", TASKS), (".ralph/PROMPT.md", "Work.\n")]);
    let preview = project.run(&format!("{ALL} --dry-run --format json")).exits(0).json();
    assert_untouched(&project);

    assert_eq!(project.run(&format!("{ALL} --format json")).exits(0).json(), preview);
    let paths = each(&preview["files"], "path").join(" ");
    assert_eq!(
        paths,
        ".gitattributes .claude/settings.json .mcp.json CLAUDE.md .codex/hooks.json .codex/config.toml AGENTS.md \
         .gemini/settings.json GEMINI.md opencode.json .opencode/plugins/planls.js .ralphrc .ralph/PROMPT.md"
    );
    assert_eq!(project.run(ALL).exits(0).out, "Nothing to set up.\n");
    assert_eq!(project.run("init").exits(0).out, "Nothing to set up.\n");
}

#[test]
fn without_a_flag_it_sets_up_the_agents_that_show() {
    for (sign, agents) in [
        ("README.md", json!([])),
        ("CLAUDE.md", json!(["claude"])),
        (".claude/commands/a.md", json!(["claude"])),
        ("AGENTS.md", json!(["codex"])),
        (".codex", json!([])),
        ("GEMINI.md", json!(["gemini"])),
        ("opencode.jsonc", json!(["opencode"])),
        (".ralphrc", json!(["ralph"])),
    ] {
        let project = repository(&[(sign, "")]);
        assert_eq!(project.run("init --format json").exits(0).json()["agents"], agents, "{sign}");
        assert_eq!(project.run("init --format json").exits(0).json()["changed"], false, "{sign}");
    }
}

#[cfg(unix)]
#[test]
fn the_settings_in_the_home_folder_are_no_sign() {
    let project = Project::new(&[(CLAUDE, "{}")]);
    assert!(project.command("init").env("HOME", &project.root).output().unwrap().status.success());
    assert_eq!(project.read(CLAUDE), "{}");
}

#[test]
fn from_a_folder_of_a_worktree_it_sets_up_that_worktree() {
    let project = repository(&[("CLAUDE.md", "Hello.\n"), ("src/a.rs", ""), (".gitignore", "/cart\n")]);
    project.git("worktree add -q cart");
    let run = project.command("init").current_dir(project.root.join("cart/src")).output().unwrap();
    assert!(run.status.success());
    assert!(project.read("cart/.claude/settings.json").contains("planls hook"));
    assert!(project.read(".git/config").contains("planls merge"));
    assert_eq!(project.git("status --porcelain"), "");
}

#[test]
fn other_settings_keep_their_comments_order_and_indentation() {
    let before = indoc! {r#"
        // Ours.
        {
        \t"theme": "dark", // at night
        \t"mcp": {
        \t\t/* docs */
        \t\t"z": {"type":"remote"},
        \t},
        \t"permission": {
        \t\t"bash": {
        \t\t\t"*": "ask",
        \t\t},
        \t},
        }"#};
    let after = indoc! {r#"
        // Ours.
        {
        \t"theme": "dark", // at night
        \t"mcp": {
        \t\t/* docs */
        \t\t"z": {"type":"remote"},
        \t\t"planls": {
        \t\t\t"type": "local",
        \t\t\t"command": ["planls", "mcp"],
        \t\t},
        \t},
        \t"permission": {
        \t\t"bash": {
        \t\t\t"*": "ask",
        \t\t\t"planls *": "allow",
        \t\t},
        \t\t"planls_*": "allow",
        \t},
        }"#};
    let as_saved = |text: &str| format!("\u{feff}{}", text.replace(r"\t", "\t").replace('\n', "\r\n"));
    let project = repository(&[("opencode.jsonc", &as_saved(before))]);
    project.run("init").exits(0);
    assert_eq!(project.read("opencode.jsonc"), as_saved(after));
}

#[test]
fn a_server_that_the_user_configured_stays_as_it_is() {
    let json = r#"{"mcpServers": {"planls": {"command": "/opt/planls", "args": ["mcp", "--as", "ann"]}}}"#;
    let toml = "mcp_servers.planls.command = '/opt/planls'";
    let project = repository(&[(".mcp.json", json), (".codex/config.toml", toml)]);
    project.run(ALL).exits(0);
    assert_eq!(project.read(".mcp.json"), json);
    assert_eq!(project.read(".codex/config.toml"), toml);
}

#[test]
fn codex_gets_the_server_however_its_table_is_written() {
    for before in [
        "# Mine\r\nmodel = 'x' # fast\r\n\r\n[mcp_servers.docs]\r\ncommand = 'docs'",
        "mcp_servers.docs.command = 'docs'\n",
        "[mcp_servers]\ndocs = { command = 'docs' }\n",
        "mcp_servers = { docs = { command = 'docs' } }\n",
    ] {
        let project = repository(&[(".codex/config.toml", before)]);
        project.run("init").exits(0);
        let after = project.read(".codex/config.toml");
        let config: toml::Table = after.parse().unwrap();
        assert_eq!(config["mcp_servers"]["docs"]["command"].as_str(), Some("docs"));
        assert_eq!(config["mcp_servers"]["planls"]["command"].as_str(), Some("planls"));
        assert!(after.starts_with(before) || before.starts_with("mcp_servers = {"), "{after}");
    }
}

#[test]
fn a_hook_that_was_copied_by_hand_is_widened_and_not_doubled() {
    let ours = json!({"type": "command", "command": "planls hook --format json; exit 0"});
    let by_path = json!({"type": "command", "command": "\"$HOME/bin/planls\" hook", "timeout": 5});
    let other = json!({"type": "command", "command": "prettier"});
    let own_tools = "done status next show list check claim release block skip reopen add";
    let rest = format!("MultiEdit|Bash|PowerShell|mcp__planls__{}", own_tools.replace(' ', "|mcp__planls__"));
    let all = format!("Edit|Write|{rest}");
    for (before, after) in [
        (json!([{"matcher": "Edit|Write", "hooks": [ours]}]), json!([{"matcher": all, "hooks": [ours]}])),
        (
            json!([{"matcher": "Edit|Write", "hooks": [by_path]}]),
            json!([{"matcher": all, "hooks": [by_path]}]),
        ),
        (json!([{"matcher": "*", "hooks": [ours]}]), json!([{"matcher": "*", "hooks": [ours]}])),
        (
            json!([{"matcher": "Edit|Write", "hooks": [other, ours]}]),
            json!([{"matcher": "Edit|Write", "hooks": [other, ours]}, {"matcher": rest, "hooks": [ours]}]),
        ),
        (json!([{"hooks": [other]}]), json!([{"hooks": [other]}, {"matcher": all, "hooks": [ours]}])),
    ] {
        let project = repository(&[(CLAUDE, &json!({"hooks": {"PostToolUse": before}}).to_string())]);
        project.run("init").exits(0);
        assert_eq!(settings(&project, CLAUDE)["hooks"]["PostToolUse"], after);
        assert_eq!(project.run("init").exits(0).out, "Nothing to set up.\n");
    }
}

#[cfg(unix)]
#[test]
fn without_planls_each_hook_succeeds_and_the_one_of_gemini_is_silent() {
    let project = repository(&[]);
    project.run(ALL).exits(0);
    for (path, event) in
        [(CLAUDE, "PreToolUse"), (".codex/hooks.json", "PreToolUse"), (".gemini/settings.json", "BeforeTool")]
    {
        let hook = settings(&project, path)["hooks"][event][0]["hooks"][0].take();
        let mut shell = std::process::Command::new("/bin/sh");
        shell.args(["-c", hook["command"].as_str().unwrap()]).env("PATH", &project.root);
        let run = crate::support::Run::from(shell.output().unwrap()).exits(0);
        assert_eq!(run.out, "");
        // The others do not show what a hook that succeeds writes there.
        assert!(event != "BeforeTool" || run.err.is_empty(), "{}", run.err);
    }
}

#[test]
fn one_file_that_cannot_be_understood_stops_every_write() {
    for (path, text, cause) in [
        (CLAUDE, "{\"a\": 1\n\"b\": 2}", "line 1"),
        (CLAUDE, "[]", "does not hold a JSON object"),
        (CLAUDE, r#"{"hooks": []}"#, "`hooks` is not an object"),
        (CLAUDE, r#"{"hooks": {}, "hooks": {}}"#, "`hooks` twice"),
        (CLAUDE, r#"{"permissions": {"allow": "Bash"}}"#, "`allow` is not a list"),
        (".codex", "", "a folder is needed"),
        (".codex/config.toml", "model = ", "not valid TOML"),
        (".codex/config.toml", "mcp_servers = 1", "not a table"),
        ("GEMINI.md", "<!-- planls:begin -->\nMine.\n", "planls:end"),
        (".opencode/plugins/planls.js", "mine();\n", "that planls did not write"),
        (".ralphrc", "ALLOWED_TOOLS=\"Write,\\\nRead\"\n", "on one line"),
    ] {
        let project = repository(&[(path, text)]);
        let error = project.run(ALL).exits(2).err;
        assert!(error.contains(path) && error.contains(cause), "{error}");
        assert_untouched(&project);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_project() {
    use std::os::unix::fs::symlink;

    let outside = Project::new(&[("notes.md", "Mine.\n")]);
    for (link, target) in [
        (".claude", outside.root.clone()),
        ("CLAUDE.md", outside.root.join("notes.md")),
        (".gitattributes", outside.root.join("notes.md")),
        (".mcp.json", outside.root.join("missing.json")),
        ("AGENTS.md", ".git/config".into()),
    ] {
        let project = Project::new(&[]);
        symlink(target, project.root.join(link)).unwrap();
        project.commit();
        assert!(project.run(ALL).exits(2).err.contains(link));
        assert_untouched(&project);
        assert_eq!(outside.files(), ["notes.md"]);
        assert_eq!(outside.read("notes.md"), "Mine.\n");
    }

    let project = repository(&[("AGENTS.md", "Mine.\n")]);
    symlink("AGENTS.md", project.root.join("CLAUDE.md")).unwrap();
    project.run("init").exits(0);
    assert!(project.root.join("CLAUDE.md").is_symlink());
    assert_eq!(project.read("AGENTS.md").matches("## Plans").count(), 1);
}

#[test]
fn the_passage_fits_the_plans_and_only_it_is_ever_replaced() {
    let project = repository(&[
        ("CLAUDE.md", "# Notes\r\n\r\nMine."),
        ("specs/001-search/tasks.md", TASKS),
        ("examples/fix_plan.md", "- [ ] A sample\n"),
        ("specs/002-`odd`/tasks.md", TASKS),
    ]);
    project.run("init").exits(0);
    let text = project.read("CLAUDE.md");
    assert!(text.starts_with("# Notes\r\n\r\nMine.\r\n\r\n<!-- planls:begin -->\r\n"), "{text}");
    assert!(text.contains("tasks are in `specs/*/tasks.md` (spec-kit).\r\n"), "{text}");
    assert!(text.contains("--after ITEM") && !text.contains("--why"), "{text}");

    project.write("CLAUDE.md", text + "Also mine.");
    project.write("fix_plan.md", "- [ ] Mend the index\n");
    project.run("init").exits(0);
    let text = project.read("CLAUDE.md");
    assert!(
        text.starts_with("# Notes\r\n\r\nMine.\r\n") && text.ends_with("end -->\r\nAlso mine."),
        "{text}"
    );
    assert!(text.contains("`fix_plan.md`") && text.contains("--why"), "{text}");
    assert_eq!(text.matches("## Plans").count(), 1);
}

#[test]
fn the_passage_goes_into_the_file_that_the_agent_already_reads() {
    let gemini = (".gemini/settings.json", r#"{"context": {"fileName": ["RULES.md", "AGENTS.md"]}}"#);
    let shared = ("AGENTS.md", "Mine.\n");
    for (agent, files, written) in [
        ("claude", &[shared][..], "AGENTS.md"),
        ("claude", &[shared, ("CLAUDE.md", "@AGENTS.md\n")], "AGENTS.md"),
        ("claude", &[shared, ("CLAUDE.md", "Mine.\n")], "CLAUDE.md"),
        ("claude", &[(".claude/CLAUDE.md", "Mine.\n")], ".claude/CLAUDE.md"),
        ("opencode", &[("CLAUDE.md", "Mine.\n")], "CLAUDE.md"),
        ("gemini", &[shared, gemini], "AGENTS.md"),
    ] {
        let project = repository(files);
        let report = project.run(&format!("init --agent {agent} --format json")).exits(0).json();
        let mut paths = each(&report["files"], "path");
        paths.retain(|path| path.ends_with(".md"));
        assert_eq!(paths, [written], "{agent}");
    }
}

#[test]
fn a_ralph_loop_keeps_its_tools_and_gains_planls() {
    for (before, after) in [
        ("ALLOWED_TOOLS=\"Write\" # few\r\nA=1", "ALLOWED_TOOLS=\"Write,NEW\" # few\r\nA=1"),
        ("export CLAUDE_ALLOWED_TOOLS='Read'\n", "export CLAUDE_ALLOWED_TOOLS='Read,NEW'\n"),
        ("ALLOWED_TOOLS=Read\nALLOWED_TOOLS=Edit\n", "ALLOWED_TOOLS=Read\nALLOWED_TOOLS=\"Edit,NEW\"\n"),
    ] {
        let project = repository(&[(".ralphrc", before)]);
        project.run("init").exits(0);
        assert_eq!(project.read(".ralphrc"), after.replace("NEW", "Bash(planls *),mcp__planls"));
    }
    let project = repository(&[(".ralphrc", "# ALLOWED_TOOLS=\"Read\"\n")]);
    project.run("init").exits(0);
    assert!(
        project.read(".ralphrc").starts_with("# ALLOWED_TOOLS=\"Read\"\n\nALLOWED_TOOLS=\"Write,Read,Edit,")
    );
}
