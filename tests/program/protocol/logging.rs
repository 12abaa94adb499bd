//! `PLANLS_LOG`.

use serde_json::json;

use crate::support::client::Client;
use crate::support::{Project, Run};

#[test]
fn the_server_logs_each_request_and_analysis_to_standard_error_only() {
    let project = Project::new(&[]);
    let mut command = project.command("lsp");
    command.env("PLANLS_LOG", "debug");
    let mut client = Client::start(command, &project.root, false, json!({}));
    client.open("tasks.md", "- [ ] a\n");
    client.ask("hover", "tasks.md", (0, 6));
    let log = client.stop();
    assert!(log.contains(r#"request{method="textDocument/hover" id=2}"#), "{log}");
    assert!(log.contains(&format!("analysis{{file={}}}", project.root.join("tasks.md").display())), "{log}");
    assert!(!client.unread_methods().contains(&"window/logMessage"));
}

#[test]
fn a_malformed_setting_is_named_and_the_command_goes_on() {
    let project = Project::new(&[("tasks.md", "- [ ] a\n")]);
    let run = Run::from(project.command("check").env("PLANLS_LOG", "planls=loud").output().unwrap());
    assert!(run.exits(0).err.contains("PLANLS_LOG is not valid"));
}
