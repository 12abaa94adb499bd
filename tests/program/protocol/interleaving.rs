//! A person types, an agent writes, the editor saves and reloads, and the server restarts, in any order.

use std::collections::BTreeSet;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::editor::{Editor, FILE};
use crate::support::seeded;

const SESSIONS: usize = 25;
const STEPS: usize = 40;
const TASKS: usize = 12;

struct Session {
    editor: Editor,
    /// The editor reloads a buffer only while it has this text, which it last loaded or saved.
    clean_text: String,
    /// Each task's first word, and each word that either writer added.
    ticked: BTreeSet<String>,
    words: BTreeSet<String>,
    deleted: BTreeSet<String>,
    log: Vec<String>,
}

/// A word that occurs nowhere else, and is like no other.
fn word(number: usize) -> String {
    let [first, second] = [number / 26, number % 26].map(|digit| char::from(b'a' + digit as u8));
    format!("q{first}{second}{second}{first}{second}z")
}

fn name(line: &str) -> String {
    line.split(' ').find(|word| word.starts_with('q')).unwrap_or_default().to_owned()
}

impl Session {
    fn start() -> Self {
        let names: Vec<String> = (0..TASKS).map(word).collect();
        let text: String = names.iter().map(|name| format!("- [ ] Build {name}\n")).collect();
        Self {
            editor: Editor::open(&text, &text),
            clean_text: text,
            ticked: BTreeSet::new(),
            words: BTreeSet::new(),
            deleted: BTreeSet::new(),
            log: Vec::new(),
        }
    }

    /// Ticks a task, or adds a word, a detail or a task. Only the agent deletes.
    fn edited(&mut self, text: &str, is_agent: bool, random: &mut TestRng) -> String {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let tasks: Vec<usize> = (0..lines.len()).filter(|&line| lines[line].starts_with("- [")).collect();
        let line = tasks[random.random_range(0..tasks.len())];
        let new_word = word(TASKS + self.words.len());
        let has_more = lines[line].split(' ').count() > 5
            || lines.get(line + 1).is_some_and(|next| next.starts_with(' '));
        let name = name(&lines[line]);
        match random.random_range(0..7) {
            0..=2 => {
                lines[line] = lines[line].replace("[ ]", "[x]");
                self.ticked.insert(name);
            }
            3 if is_agent
                && !has_more
                && !self.words.contains(&name)
                && !self.ticked.contains(&name)
                && tasks.len() > 2 =>
            {
                lines.remove(line);
                self.deleted.insert(name);
            }
            choice => {
                match choice {
                    4 => lines.insert(line, format!("- [ ] Build {new_word}")),
                    5 => lines.insert(line + 1, format!("  - {new_word}")),
                    _ => lines[line] += &format!(" {new_word}"),
                }
                self.words.insert(new_word);
            }
        }
        lines.join("\n") + "\n"
    }

    fn step(&mut self, random: &mut TestRng) {
        let on_disk = self.editor.project.read(FILE);
        let what = match random.random_range(0..16) {
            0..=4 => {
                let text = self.edited(&self.editor.text.clone(), false, random);
                self.editor.change(&text);
                "type"
            }
            5..=9 => {
                let text = self.edited(&on_disk, true, random);
                self.editor.project.write(FILE, text);
                "agent"
            }
            10 | 11 => {
                self.save();
                "save"
            }
            12 if self.editor.text == self.clean_text => {
                self.editor.change(&on_disk);
                self.clean_text = on_disk;
                "reload"
            }
            13 => {
                self.force_save_and_restore();
                "force and restore"
            }
            _ => {
                self.editor.restart();
                "restart"
            }
        };
        self.log.push(format!(
            "== {what}\n{}-- on disk\n{}",
            self.editor.text,
            self.editor.project.read(FILE)
        ));
    }

    fn save(&mut self) {
        self.editor.save();
        self.clean_text = self.editor.text.clone();
        self.assert_nothing_is_lost();
    }

    /// Nothing can be told of a write that the server never saw, so it gets the time to look.
    fn force_save_and_restore(&mut self) {
        self.editor.rules();
        self.editor.force_save();
        if let Some(restored) = self.editor.merged() {
            self.editor.change(&restored);
        }
        self.save();
    }

    fn assert_nothing_is_lost(&self) {
        let text = self.editor.project.read(FILE);
        let shown = || format!("{}== saved\n{text}", self.log.concat());
        let is_clean = self.log.iter().chain([&text]).all(|text| !text.contains("<<<<<<<"));
        for word in &self.words {
            let count = text.matches(word).count();
            assert!(count == 1 || (count > 1 && !is_clean), "{word} is there {count} times:\n{}", shown());
        }
        for task in &self.ticked {
            assert!(text.contains(&format!("[x] Build {task}")), "{task} lost its tick:\n{}", shown());
        }
        for task in self.deleted.iter().filter(|_| is_clean) {
            assert!(!text.contains(task), "{task} is back:\n{}", shown());
        }
    }
}

#[test]
fn no_tick_and_no_typed_word_is_lost() {
    let (seed, mut random) = seeded();
    println!("to repeat this, set PROPTEST_RNG_SEED={seed}");
    for _ in 0..SESSIONS {
        let mut session = Session::start();
        for _ in 0..STEPS {
            session.step(&mut random);
        }
        session.save();
    }
}
