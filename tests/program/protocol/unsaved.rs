//! A person types while an agent writes the file. The server must know what the editor last loaded or saved.

use serde_json::json;

use super::editor::{Editor, FILE};
use crate::support::{assert_contains, each};

const LOADED: &str = "- [ ] Index\n- [ ] Rank\n";
const TYPED: &str = "- [ ] Index\n- [ ] Rank\n- [ ] Mine\n";
const TICKED: &str = "- [x] Index\n- [ ] Rank\n";
const BOTH: &str = "- [x] Index\n- [ ] Rank\n- [ ] Mine\n";

/// With unsaved text, after an agent has finished the first task.
fn behind() -> Editor {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.set(TYPED);
    editor.project.run("done Index").exits(0);
    editor.client.expect_rules(FILE, &["changed-on-disk"]);
    editor
}

#[test]
fn the_finding_comes_without_an_edit_and_goes_with_the_merge() {
    let mut editor = behind();
    assert_eq!(editor.merged().unwrap(), BOTH);
    assert!(editor.set(BOTH).is_empty());
    assert_eq!(editor.merged(), None);
}

#[test]
fn the_status_counts_and_goes_on_by_the_disk() {
    let mut editor = behind();
    let status = editor.client.request("planls/status", editor.document());
    assert_eq!((&status["done"], &status["total"]), (&json!(1), &json!(3)));
    assert_eq!(status["nextTask"]["range"]["start"]["line"], 1);
}

#[test]
fn the_list_of_plans_goes_by_the_disk_and_points_into_the_buffer() {
    let mut editor = behind();
    editor.project.write(FILE, format!("# Search\n\n{TICKED}"));
    let answer = editor.client.request("planls/plans", json!({}));
    let ready = &answer["plans"][0]["ready"]["tasks"];
    assert_eq!(each(ready, "title"), ["Rank", "Mine"]);
    assert_eq!(ready[0]["location"]["range"]["start"]["line"], 1);
}

#[test]
fn after_a_merge_the_agents_work_can_be_edited_and_only_later_work_is_merged() {
    let mut editor = behind();
    editor.set(BOTH);
    assert!(editor.set("- [ ] Index again\n- [ ] Rank\n- [ ] Mine\n").is_empty());
    editor.project.run("done Rank").exits(0);
    assert_eq!(editor.merged().unwrap(), "- [ ] Index again\n- [x] Rank\n- [ ] Mine\n");
}

#[test]
fn a_merge_that_arrives_after_another_write_lacks_only_that() {
    let mut editor = behind();
    editor.project.write(FILE, "- [ ] Index\n- [x] Rank\n  - reopened Index\n");
    editor.merged().unwrap();
    editor.set(BOTH);
    assert_eq!(editor.merged().unwrap(), "- [ ] Index\n- [x] Rank\n  - reopened Index\n- [ ] Mine\n");
}

#[test]
fn a_save_merges_first_even_with_the_rule_off() {
    assert_eq!(behind().before_save(), BOTH);
    let mut editor = Editor::open(LOADED, LOADED);
    editor.project.write("planls.toml", "[rules]\nchanged-on-disk = \"off\"\n");
    editor.set(TYPED);
    editor.project.write(FILE, TICKED);
    assert_eq!(editor.before_save(), BOTH);
}

#[test]
fn a_save_takes_a_deletion_and_marks_a_conflict() {
    let mut editor =
        Editor::open("- [ ] Crawl\n- [ ] Index\n- [ ] Rank\n", "- [ ] Crawl\n- [ ] Index\n- [ ] Rank\n");
    editor.set("- [ ] Crawl\n- [ ] Index\n- [ ] Rank by date\n");
    editor.project.write(FILE, "- [x] Index\n- [ ] Rank by title\n");
    editor.save();
    let marked =
        "- [x] Index\n<<<<<<< ours\n- [ ] Rank by date\n=======\n- [ ] Rank by title\n>>>>>>> theirs\n";
    assert_eq!(editor.project.read(FILE), marked);
    assert_contains(&editor.message(), "both versions (1 conflict). Search for <<<<<<<");
    assert_eq!(editor.rules(), ["merge-conflict"]);
}

#[test]
fn a_save_merges_another_file_of_the_plan_by_line() {
    let path = "plans/search/prd.md";
    let project = crate::support::Project::new(&[
        (path, "# Search\n\nOne.\n\nTwo.\n"),
        ("plans/search/tasks.md", LOADED),
    ]);
    let mut client = super::editing(&project, path, &project.read(path));
    let typed = "# Search\n\nOne more.\n\nTwo.\n";
    client.change(path, 2, serde_json::Value::Null, typed);
    project.write(path, "# Search\n\nOne.\n\nTen.\n");
    let edits = client.request(
        "textDocument/willSaveWaitUntil",
        json!({ "textDocument": { "uri": client.uri(path) }, "reason": 1 }),
    );
    assert_eq!(crate::support::client::edited(typed, &edits), "# Search\n\nOne more.\n\nTen.\n");
}

#[test]
fn a_file_that_is_empty_for_a_moment_takes_nothing_from_the_buffer() {
    let mut editor = behind();
    editor.project.write(FILE, "");
    assert_eq!(editor.before_save(), BOTH);
}

#[test]
fn an_undo_of_a_saved_merge_is_told_and_can_be_taken_back() {
    let mut editor = behind();
    editor.save();
    assert_eq!(editor.set(TYPED), ["overwritten-work"]);
    assert_contains(&editor.message(), "has overwritten someone else's work: “Index” is done");
    editor.save();
    assert_eq!(editor.project.read(FILE), TYPED);
    editor.set("- [ ] Index\n- [ ] Rank\n- [ ] Mine too\n");
    let restored = editor.merged().unwrap();
    assert_eq!(restored, "- [x] Index\n- [ ] Rank\n- [ ] Mine too\n");
    assert!(editor.set(&restored).is_empty());
}

#[test]
fn an_undo_of_a_reload_is_told_where_the_editor_says_that_it_was_one() {
    let mut editor = Editor::open(LOADED, LOADED);
    editor.project.write(FILE, TICKED);
    editor.set(TICKED);
    editor.set(LOADED);
    editor.client.notify("planls/undo", editor.document());
    assert_eq!(editor.merged().unwrap(), TICKED);
}

#[test]
fn an_editor_that_does_not_wait_for_the_merge_loses_nothing() {
    let mut editor = behind();
    editor.before_save();
    editor.force_save();
    assert_eq!(editor.merged().unwrap(), BOTH);
    assert_eq!(editor.project.read(FILE), BOTH);
}

#[test]
fn a_save_of_a_copy_takes_nothing_from_the_buffer() {
    let mut editor = behind();
    editor.say_saved();
    assert_eq!(editor.before_save(), BOTH);
}

#[test]
fn work_is_put_back_even_if_the_agent_writes_again_before_the_save_is_reported() {
    let mut editor = behind();
    editor.before_save();
    editor.project.write(FILE, TYPED.replace("[ ] Rank", "[x] Rank"));
    editor.say_saved();
    assert_eq!(editor.merged().unwrap(), BOTH.replace("[ ] Rank", "[x] Rank"));
}

#[test]
fn a_byte_that_is_not_utf_8_costs_no_tick() {
    let mut editor = behind();
    editor.project.write(FILE, b"- [x] Index\n  - caf\xe9\n- [ ] Rank\n");
    assert_eq!(editor.before_save(), "- [x] Index\n  - caf\u{fffd}\n- [ ] Rank\n- [ ] Mine\n");
}

#[test]
fn an_undo_is_noticed_after_a_restart() {
    let mut editor = behind();
    editor.save();
    editor.rules();
    editor.restart();
    assert_eq!(editor.set(TYPED), ["overwritten-work"]);
}

#[test]
fn two_forced_saves_are_brought_back_together_with_a_deletion() {
    let loaded = "- [ ] Index\n- [ ] Rank\n- [ ] Show\n";
    let mut editor = Editor::open(loaded, loaded);
    for (typed, written) in [
        ("- [ ] Mine\n", "- [x] Index\n- [ ] Rank\n"),
        ("- [ ] Ours\n", "- [ ] Index\n- [x] Rank\n- [ ] Show\n- [ ] Mine\n"),
    ] {
        editor.project.write(FILE, written);
        editor.set(&format!("{}{typed}", editor.text));
        editor.force_save();
        editor.rules();
    }
    assert_eq!(editor.merged().unwrap(), "- [x] Index\n- [x] Rank\n- [ ] Mine\n- [ ] Ours\n");
}

#[test]
fn settling_a_saved_conflict_is_no_loss_and_merges_with_a_tick_beside_it() {
    let mut editor = Editor::open(LOADED, LOADED);
    let typed = LOADED.replace("Index", "Index notes");
    editor.set(&typed);
    editor.project.write(FILE, LOADED.replace("Index", "Index files"));
    editor.save();
    assert!(editor.set(&typed).is_empty());
    editor.project.run("done Rank").exits(0);
    assert_eq!(editor.before_save(), "- [ ] Index notes\n- [x] Rank\n");
}

#[test]
fn an_editor_that_reloads_each_write_late_ends_up_with_the_last() {
    let mut editor = Editor::open(LOADED, LOADED);
    let last = format!("# Search\n{TICKED}");
    for written in [TICKED, &last] {
        editor.project.write(FILE, written);
        editor.client.ask("hover", FILE, (0, 0));
    }
    editor.set(TICKED);
    editor.change(&last);
    assert!(editor.set(&last.replace("Search", "Find")).is_empty());
    assert_eq!(editor.before_save(), editor.text);
}

#[test]
fn a_save_that_first_moves_the_file_away_is_told_too() {
    let mut editor = behind();
    std::fs::remove_file(editor.project.root.join(FILE)).unwrap();
    editor.rules();
    editor.force_save();
    assert_eq!(editor.merged().unwrap(), BOTH);
}

#[test]
fn a_forced_save_is_told_also_after_a_restart_until_the_work_is_left_out() {
    let mut editor = behind();
    editor.force_save();
    assert_contains(&editor.message(), "“Index” is done");
    editor.restart();
    assert_eq!(editor.rules(), ["overwritten-work"]);
    assert_eq!(editor.merged().unwrap(), BOTH);
    let leave_out = editor.action("leave-out").unwrap();
    editor.client.request("workspace/executeCommand", leave_out["command"].clone());
    assert_eq!(editor.merged(), None);
    editor.rules();
    editor.restart();
    assert_eq!(editor.merged(), None);
}

#[test]
fn after_a_crash_the_stored_base_tells_the_users_edits_from_the_agents() {
    let loaded = "- [x] Crawl\n- [ ] Index\n- [ ] Rank\n- [ ] Show\n";
    let mut editor = Editor::open(loaded, loaded);
    editor.set("- [ ] Crawl\n- [ ] Index\n- [ ] Rank\n");
    editor.project.write(FILE, "- [x] Crawl\n  - by date\n- [ ] Rank\n- [ ] Show\n");
    editor.restart();
    assert_eq!(editor.before_save(), "- [ ] Crawl\n  - by date\n- [ ] Rank\n");
}

#[test]
fn typing_above_beside_and_within_the_changes_keeps_them_on_their_tasks() {
    let mut editor = behind();
    for text in [
        "# Search\n\n- [ ] Index\n- [ ] Rank\n- [ ] Mine\n",
        "# Search\n\n- [ ] Crawl\n- [ ] Index\n- [ ] Rank\n- [ ] Mine\n",
        "# Search\n\n- [ ] Crawl\n- [ ] Index all\n- [ ] Rank\n- [ ] Mine\n",
    ] {
        assert_eq!(editor.set(text), ["changed-on-disk"]);
        for (line, words) in text.lines().enumerate().skip(2) {
            let hover = editor.client.ask("hover", FILE, (line as u64, 8)).to_string();
            assert_eq!(hover.contains("On disk it is done"), words.contains("Index"), "{words}: {hover}");
        }
    }
    assert_eq!(editor.before_save(), "# Search\n\n- [ ] Crawl\n- [x] Index all\n- [ ] Rank\n- [ ] Mine\n");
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
fn with_no_stored_base_unsaved_text_is_no_change_but_a_tick_on_disk_is() {
    assert_eq!(Editor::open(LOADED, "- [x] Index\n- [ ] Mine\n").merged(), None);
    let mut editor = Editor::open("- [x] Index\n- [ ] Theirs\n- [ ] Rank\n", TYPED);
    assert_eq!(editor.before_save(), "- [x] Index\n- [ ] Theirs\n- [ ] Rank\n- [ ] Mine\n");
    let mut editor =
        Editor::open("- [x] Index\n- [x] Rank\n- [ ] Show\n", "- [ ] Index all\n- [ ] Rank\n- [ ] Show it\n");
    assert_eq!(editor.before_save(), "- [x] Index all\n- [x] Rank\n- [ ] Show it\n");
}
