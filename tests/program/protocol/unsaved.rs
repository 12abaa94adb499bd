//! A person types while an agent writes the file. The server must know what the editor last loaded or saved.

use serde_json::{Value, json};

use super::editing;
use crate::support::client::{Client, edited};
use crate::support::{Project, each};

const FILE: &str = "tasks.md";
const LOADED: &str = "- [ ] Index\n- [ ] Rank\n";
const TYPED: &str = "- [ ] Index\n- [ ] Rank\n- [ ] Mine\n";
const TICKED: &str = "- [x] Index\n- [ ] Rank\n";
const BOTH: &str = "- [x] Index\n- [ ] Rank\n- [ ] Mine\n";

struct Editor {
    client: Client,
    project: Project,
    text: String,
    version: i64,
}

impl Editor {
    fn open(on_disk: &str, text: &str) -> Self {
        let project = Project::new(&[(FILE, on_disk)]);
        let client = editing(&project, FILE, text);
        Self { client, project, text: text.into(), version: 1 }
    }

    /// With unsaved text, after an agent has finished the first task.
    fn behind() -> Self {
        let mut editor = Self::open(LOADED, LOADED);
        editor.set(TYPED);
        editor.project.run("done Index").exits(0);
        editor.client.expect_rules(FILE, &["changed-on-disk"]);
        editor
    }

    /// Returns the rules that the new text has findings of.
    fn set(&mut self, text: &str) -> Vec<String> {
        self.text = text.into();
        self.version += 1;
        self.client.change(FILE, self.version, Value::Null, text);
        each(&self.client.diagnostics(FILE, self.version), "code").into_iter().map(String::from).collect()
    }

    /// The text that the merge action would give.
    fn merged(&mut self) -> Option<String> {
        let menu = self.client.ask("codeAction", FILE, (0, 0));
        let action = menu.as_array().unwrap().iter().find(|action| action["data"]["id"] == "merge-disk")?;
        Some(edited(&self.text, &action["edit"]["documentChanges"][0]["edits"]))
    }

    fn document(&self) -> Value {
        json!({ "textDocument": { "uri": self.client.uri(FILE) }, "reason": 1 })
    }

    /// The text that a save would write.
    fn before_save(&mut self) -> String {
        match self.client.request("textDocument/willSaveWaitUntil", self.document()) {
            Value::Null => self.text.clone(),
            edits => edited(&self.text, &edits),
        }
    }

    fn say_saved(&mut self) {
        self.client.notify("textDocument/didSave", self.document());
    }
}

#[test]
fn the_finding_comes_without_an_edit_and_goes_with_the_merge() {
    let mut editor = Editor::behind();
    assert_eq!(editor.merged().unwrap(), BOTH);
    assert!(editor.set(BOTH).is_empty());
    assert_eq!(editor.merged(), None);
}

#[test]
fn the_status_counts_and_goes_on_by_the_disk() {
    let mut editor = Editor::behind();
    let status = editor.client.request("planls/status", editor.document());
    assert_eq!((&status["done"], &status["total"]), (&json!(1), &json!(3)));
    assert_eq!(status["nextTask"]["range"]["start"]["line"], 1);
}

#[test]
fn the_list_of_plans_goes_by_the_disk_and_points_into_the_buffer() {
    let mut editor = Editor::behind();
    editor.project.write(FILE, format!("# Search\n\n{TICKED}"));
    let answer = editor.client.request("planls/plans", json!({}));
    let ready = &answer["plans"][0]["ready"]["tasks"];
    assert_eq!(each(ready, "title"), ["Rank", "Mine"]);
    assert_eq!(ready[0]["location"]["range"]["start"]["line"], 1);
}

#[test]
fn after_a_merge_the_agents_work_can_be_edited_and_only_later_work_is_merged() {
    let mut editor = Editor::behind();
    editor.set(BOTH);
    assert!(editor.set("- [ ] Index again\n- [ ] Rank\n- [ ] Mine\n").is_empty());
    editor.project.run("done Rank").exits(0);
    assert_eq!(editor.merged().unwrap(), "- [ ] Index again\n- [x] Rank\n- [ ] Mine\n");
}

#[test]
fn a_merge_that_arrives_after_another_write_lacks_only_that() {
    let mut editor = Editor::behind();
    editor.project.write(FILE, "- [ ] Index\n- [x] Rank\n  - reopened Index\n");
    editor.merged().unwrap();
    editor.set(BOTH);
    assert_eq!(editor.merged().unwrap(), "- [ ] Index\n- [x] Rank\n  - reopened Index\n- [ ] Mine\n");
}

#[test]
fn undoing_the_merge_brings_the_finding_back_and_a_save_respects_it() {
    let mut editor = Editor::behind();
    editor.set(BOTH);
    assert_eq!(editor.set(TYPED), ["changed-on-disk"]);
    assert_eq!(editor.before_save(), TYPED);
}

#[test]
fn a_save_merges_first() {
    let mut editor = Editor::behind();
    assert_eq!(editor.before_save(), BOTH);
}

#[test]
fn a_save_leaves_a_conflict_or_a_deleted_task_to_the_person() {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.set("- [ ] Index\n- [ ] Rank by date\n");
    for on_disk in ["- [ ] Rank\n", "- [ ] Index\n- [ ] Rank by title\n"] {
        editor.project.write(FILE, on_disk);
        assert!(editor.merged().is_some());
        assert_eq!(editor.before_save(), editor.text);
    }
}

#[test]
fn a_reloaded_task_can_be_reopened() {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.project.run("done Index").exits(0);
    editor.client.expect_rules(FILE, &["changed-on-disk"]);
    assert!(editor.set(TICKED).is_empty());
    assert!(editor.set(LOADED).is_empty());
}

#[test]
fn a_save_is_the_new_base_even_if_an_agent_writes_before_the_server_hears_of_it() {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.set(TYPED);
    editor.project.write(FILE, BOTH);
    editor.say_saved();
    editor.set("- [ ] Index\n- [ ] Rank\n");
    assert_eq!(editor.merged().unwrap(), TICKED);
}

#[test]
fn typing_during_a_save_is_no_change_on_disk() {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.set(TYPED);
    editor.project.write(FILE, TYPED);
    editor.set("- [ ] Index\n- [ ] Rank\n- [ ] Yours\n");
    editor.say_saved();
    assert_eq!(editor.merged(), None);
}

#[test]
fn other_line_ends_a_bom_or_a_missing_file_are_no_change() {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.set(TYPED);
    editor.project.write(FILE, "\u{feff}- [ ] Index\r\n- [ ] Rank");
    assert_eq!(editor.merged(), None);
    std::fs::remove_file(editor.project.root.join(FILE)).unwrap();
    assert_eq!(editor.merged(), None);
    editor.project.write(FILE, TICKED);
    assert_eq!(editor.merged().unwrap(), BOTH);
}

#[test]
fn after_a_restart_unsaved_text_is_no_change_but_a_tick_on_disk_is() {
    assert_eq!(Editor::open(LOADED, "- [x] Index\n- [ ] Mine\n").merged(), None);
    let mut editor = Editor::open("- [x] Index\n- [ ] Theirs\n- [ ] Rank\n", TYPED);
    assert_eq!(editor.merged().unwrap(), "- [x] Index\n- [ ] Theirs\n- [ ] Rank\n- [ ] Mine\n");
    assert_eq!(editor.before_save(), TYPED);
}
