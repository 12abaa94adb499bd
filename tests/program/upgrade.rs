//! `init` in a project that release 0.1.0 has set up.

use crate::support::{Project, Run};

const EARLIER_FILES: &str = include_str!("../support/init-0.1.0.patch");
const EARLIER_DRIVER: &str = "planls merge %O %A %B %P; code=$?; test $code -le 1 && exit $code; \
    git merge-file -L ours -L base -L theirs %A %O %B || exit 1";
const ATTRIBUTES: &str = ".gitattributes";

fn new_project() -> Project {
    let tasks = "# Tasks: Search\n\n## Phase 1: Setup\n\n- [ ] T001 Index the notes\n";
    let project = Project::new(&[("specs/001-search/tasks.md", tasks)]);
    project.commit();
    project
}

fn earlier_project() -> Project {
    let project = new_project();
    let apply = project.git_command("-c core.autocrlf=false apply --whitespace=nowarn");
    Run::with_input(apply, &EARLIER_FILES.replace('\r', "")).exits(0);
    project.git(&format!("config merge.planls.driver '{EARLIER_DRIVER}'"));
    project
}

#[test]
fn an_upgrade_ends_where_a_first_set_up_does() {
    for ending in ["\n", "\r\n"] {
        let (earlier, fresh) = (earlier_project(), new_project());
        fresh.run("init --git --agent claude,codex,gemini,opencode").exits(0);
        let mut files = fresh.files();
        files.retain(|file| !file.starts_with(".git/") && !file.ends_with(".js"));
        for file in &files {
            earlier.write(file, earlier.read(file).replace('\n', ending));
        }

        assert_eq!(earlier.run("init").exits(0).err, "");
        for file in &files {
            assert_eq!(earlier.read(file), fresh.read(file).replace('\n', ending), "{file}");
        }
        let plugin = ".opencode/plugins/planls.js";
        assert_eq!(earlier.read(plugin), fresh.read(plugin));
        assert_eq!(earlier.read(ATTRIBUTES), format!("tasks.md merge=planls{ending}"));
        assert_eq!(earlier.git("config merge.planls.driver"), fresh.git("config merge.planls.driver"));
        assert_eq!(earlier.run("init").exits(0).out, "Nothing to set up.\n");
    }
}

#[test]
fn the_users_attributes_around_the_block_stay() {
    let project = earlier_project();
    let block = project.read(ATTRIBUTES);
    project.write(ATTRIBUTES, format!("# Mine\nprd.md merge=planls\n{block}*.png binary"));
    project.run("init").exits(0);
    assert_eq!(
        project.read(ATTRIBUTES),
        "# Mine\nprd.md merge=planls\n*.png binary\ntasks.md merge=planls\n"
    );
}

#[test]
fn what_the_user_has_changed_stays() {
    for (file, written, changed) in [
        (ATTRIBUTES, "prd.md merge=planls", "prd.md merge=planls eol=lf"),
        (ATTRIBUTES, "prd.md merge=planls\n", ""),
        (".codex/config.toml", "\"PLANLS_OWNER\"", "\"PLANLS_OWNER\", \"MINE\""),
        (".codex/config.toml", "command = \"planls\"", "command = \"./wrapper\""),
    ] {
        let project = earlier_project();
        let text = project.read(file).replace(written, changed);
        project.write(file, &text);
        project.run("init").exits(0);
        assert_eq!(project.read(file), text);
    }
}

#[test]
fn a_hook_that_the_user_has_changed_stays_and_serves_the_new_event() {
    for (file, stop, command) in [
        (".codex/hooks.json", "Stop", "/opt/planls hook"),
        (".gemini/settings.json", "AfterAgent", "planls hook | tee log"),
    ] {
        let project = earlier_project();
        project.write(file, project.read(file).replace("planls hook", command));
        project.run("init").exits(0);
        let settings: serde_json::Value = serde_json::from_str(&project.read(file)).unwrap();
        assert!(settings["hooks"].get(stop).is_some());
        for groups in settings["hooks"].as_object().unwrap().values() {
            assert_eq!(crate::support::each(groups, "hooks/0/command"), [command]);
        }
    }
}

#[test]
fn a_merge_driver_of_the_users_own_stays() {
    let project = earlier_project();
    project.git("config merge.planls.driver '/opt/planls merge %O %A %B %P'");
    project.run("init").exits(0).complains("planls did not write");
    assert_eq!(project.git("config merge.planls.driver"), "/opt/planls merge %O %A %B %P\n");
}
