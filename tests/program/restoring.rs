//! `restore` and line ends.

use crate::support::Project;

const TASKS: &str = "specs/001-a/tasks.md";
const LF: &str = "\u{feff}# Cart\n\n- [x] T001 Add\n- [ ] T002 Pay\n";

fn crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}

/// Repositories that store LF and check out CRLF, by a setting and by an attribute.
fn crlf_checkouts() -> [Project; 2] {
    let by_setting = Project::new(&[(TASKS, LF)]);
    by_setting.commit();
    by_setting.git("config core.autocrlf true");
    let by_attribute = Project::new(&[(TASKS, LF), (".gitattributes", "/specs/*/tasks.md text eol=crlf\n")]);
    by_attribute.commit();
    [by_setting, by_attribute]
}

#[test]
fn a_restored_file_keeps_its_line_ends() {
    for project in crlf_checkouts() {
        for tasks in ["", "--task 4"] {
            project.write(TASKS, crlf(&LF.replace("- [ ] T002 Pay\n", "")));
            project.run(&format!("restore {TASKS} --from HEAD {tasks}")).exits(0);
            assert_eq!(project.read(TASKS), crlf(LF));
        }
        assert!(project.run(&format!("restore {TASKS} --from HEAD")).out.starts_with("Unchanged"));

        project.write(TASKS, "# Cart\n");
        project.run(&format!("restore {TASKS} --from HEAD")).exits(0);
        assert_eq!(project.read(TASKS), LF);
    }
}

#[test]
fn a_file_that_is_gone_or_empty_gets_the_line_ends_of_a_checkout() {
    for project in crlf_checkouts() {
        std::fs::remove_dir_all(project.root.join("specs/001-a")).unwrap();
        project.folder("specs").run("restore 001-a/tasks.md --from HEAD").exits(0);
        assert_eq!(project.read(TASKS), crlf(LF));

        project.write(TASKS, "");
        project.run(&format!("restore {TASKS} --from HEAD:{TASKS}")).exits(0);
        assert_eq!(project.read(TASKS), crlf(LF));
    }
}

#[test]
fn no_filter_runs_to_find_the_line_ends() {
    let project = Project::new(&[(TASKS, LF), (".gitattributes", "*.md text eol=crlf filter=mark\n")]);
    project.commit();
    project.git("config filter.mark.smudge 'touch ran; cat'");
    project.git("config filter.mark.required true");
    project.write(TASKS, "");
    project.run(&format!("restore {TASKS} --from HEAD")).exits(0);
    assert_eq!(project.read(TASKS), crlf(LF));
    assert!(!project.root.join("ran").exists());
}
