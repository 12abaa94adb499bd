//! A write beside programs that take no lock, or keep it, and files that can't be replaced.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Project, Run};

const ROUNDS: usize = 20;
const ITEMS: usize = 8;
/// The manual promises to keep a line that is written this soon after the file was opened.
const GRACE: Duration = Duration::from_millis(2);

/// `done :3` moves the first item away, so doing it twice would finish the next one too.
fn tracker() -> Project {
    let items: String = (0..ITEMS).map(|item| format!("- [ ] Item {item}\n")).collect();
    Project::new(&[("fix_plan.md", &format!("## Progress\n\n{items}\n## Completed\n\n## Notes\n\n"))])
}

fn finished(text: &str) -> Vec<usize> {
    (0..ITEMS).filter(|item| !text.contains(&format!("- [ ] Item {item}\n"))).collect()
}

/// Runs `commands` at once, while `write` is called again and again with a rising number.
fn beside(
    project: &Project,
    commands: &[&str],
    pause: Duration,
    mut write: impl FnMut(&Path, usize) + Send,
) -> Vec<Run> {
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut number = 0;
            while !is_over.load(Ordering::Relaxed) {
                write(&project.root.join("fix_plan.md"), number);
                number += 1;
                thread::sleep(pause);
            }
        });
        let children: Vec<_> = commands.iter().map(|line| project.command(line).spawn().unwrap()).collect();
        let runs = children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect();
        is_over.store(true, Ordering::Relaxed);
        runs
    })
}

#[test]
fn beside_an_appender_each_done_finishes_one_item_and_no_line_is_lost() {
    for round in 0..ROUNDS {
        let project = tracker();
        let writers = 1 + round % 4;
        let mut prompt_lines = Vec::new();
        let runs = beside(&project, &vec!["done :3"; writers], Duration::from_millis(1), |path, number| {
            let line = format!("Note {number}.\n");
            let opened = Instant::now();
            // Windows refuses to open a file in the instant of its replacement.
            let Ok(mut file) = File::options().append(true).open(path) else { return };
            file.write_all(line.as_bytes()).unwrap();
            if opened.elapsed() < GRACE {
                prompt_lines.push(line);
            }
        });
        for run in runs {
            run.exits(0);
        }
        let text = project.read("fix_plan.md");
        assert_eq!(finished(&text), Vec::from_iter(0..writers), "{text}");
        // Windows keeps no handle on the old file, and so promises less.
        if cfg!(unix) {
            for line in prompt_lines {
                assert_eq!(text.matches(&line).count(), 1, "{line}{text}");
            }
        }
    }
}

#[test]
fn beside_a_replacer_no_edit_is_applied_twice() {
    let mut edits_kept = 0;
    for round in 0..ROUNDS {
        let project = tracker();
        let pause = Duration::from_millis(5 + 5 * round as u64);
        let runs = beside(&project, &["done :3"], pause, |path, number| {
            let Ok(text) = fs::read_to_string(path) else { return };
            let saved = path.with_extension("saved");
            fs::write(&saved, format!("{text}Note {number}.\n")).unwrap();
            _ = fs::rename(saved, path);
        });
        let text = project.read("fix_plan.md");
        match (runs[0].code, &finished(&text)[..]) {
            (0, [0]) => edits_kept += 1,
            // The replacer saved an older text over the edit.
            (0, []) => {}
            (2, []) => assert!(runs[0].err.contains("keeps changing"), "{}", runs[0].err),
            (code, _) => panic!("exit code {code}, {}\n{text}", runs[0].err),
        }
        assert!((0..ITEMS).all(|item| text.matches(&format!("Item {item}")).count() == 1), "{text}");
    }
    assert!(edits_kept > 0);
}

#[cfg(unix)]
#[test]
fn a_held_lock_gives_a_message_and_then_a_refusal() {
    let held = [".", "fix_plan.md"].map(|locked| {
        let project = tracker();
        let lock = File::open(project.root.join(locked)).unwrap();
        lock.lock().unwrap();
        let child = project.command("done :3").spawn().unwrap();
        (project, lock, child)
    });
    for (project, _lock, child) in held {
        let message = Run::from(child.wait_with_output().unwrap()).exits(2).err;
        assert!(
            message.starts_with("warning: waiting for another process to unlock fix_plan.md\n"),
            "{message}"
        );
        assert!(
            message.contains("can't write fix_plan.md: another process still holds its lock"),
            "{message}"
        );
        assert!(finished(&project.read("fix_plan.md")).is_empty());
        project.run("done :3 --dry-run").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_file_of_another_user_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const OWNER: u32 = 4001;
    const STRANGER: u32 = 4002;
    let project = tracker();
    let path = project.root.join("fix_plan.md");
    if chown(&path, Some(OWNER), None).is_err() {
        return eprintln!("Skipped: only root can make a file of another user.");
    }
    fs::set_permissions(&project.root, PermissionsExt::from_mode(0o777)).unwrap();
    // The stranger may have no way into the build folder.
    let program = project.root.join("planls");
    assert!(Command::new("cp").arg(crate::support::PLANLS).arg(&program).status().unwrap().success());
    for mode in [0o644, 0o666] {
        fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        let mut done = Command::new(&program);
        done.args(["done", ":3"]).current_dir(&project.root).uid(STRANGER);
        let refusal = Run::from(done.output().unwrap()).exits(2).err;
        assert!(refusal.contains("belongs to another user"), "{refusal}");
    }
    assert!(finished(&project.read("fix_plan.md")).is_empty());
    project.run("done :3").exits(0);
    assert_eq!(path.metadata().unwrap().uid(), OWNER);
    assert_eq!(project.files(), ["fix_plan.md", "planls"]);
}
