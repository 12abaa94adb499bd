//! Two sides edit different items of real plans, among repeated titles, paragraphs, rulers, fences and tables.

use std::collections::BTreeMap;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use super::{plans, root, task_lines};
use crate::support::{Project, Run, seeded};

const CASES_OF_A_PLAN: usize = 6;
const MOST_EDITS_OF_A_SIDE: usize = 5;
/// Edits lie among so many items, so that they often touch.
const NEIGHBOURHOOD: usize = 12;

/// What may stand behind an item. `NEW` becomes a word that occurs nowhere else.
const ADDITIONS: &[&str] = &[
    "- [ ] Build NEW\n- [ ] Run the tests\n",
    "- [x] Build NEW\n- [x] Run the tests\n",
    "- [ ] Build NEW\n  - [ ] Run the tests\n",
    "- [ ] Build NEW\n\nThis is about NEW.\n\n",
    "- [ ] Build NEW\n\n```sh\nmake\n```\n\n",
    "- [ ] Build NEW\n\n| Part | State |\n|---|---|\n| api | open |\n\n",
    "- [ ] Build NEW\n\nSee above.\n\n---\n\n",
];
const ENDINGS: &[&str] =
    &["\n---\n\n## Note\n\nNEW was seen.\n", "\n---\n\n## NEW\n\n- [ ] Review\n", "\nNEW\n"];

/// A base item, and what each side makes of it.
const CONFLICTS: &[[&str; 3]] = &[
    ["- [ ] Sort by date\n", "- [ ] Sort by size\n", "- [ ] Sort by name\n"],
    ["- [ ] Sort by date\n", "- [x] Sort by date\n", "- [ ] Sort by date (SKIPPED - not needed)\n"],
    ["- [ ] Sort by date\n", "- [x] Sort by date\n", "- [ ] Sort by size\n"],
    ["- [ ] Sort by date\n", "", "- [ ] Sort by date and size\n"],
    ["- [ ] Renew before 2026-04-01\n", "- [ ] Renew before 2026-03-01\n", "- [ ] Renew before 2026-04-15\n"],
    [
        "- [ ] Sort\n\n```sh\nsort\n```\n\n",
        "- [ ] Sort\n\n```sh\nsort -n\n```\n\n",
        "- [ ] Sort\n\n```sh\nsort -h\n```\n\n",
    ],
];

/// A plan cut into its top-level items, each with its indented lines, and the text between them.
#[derive(Clone)]
struct Pieces {
    texts: Vec<String>,
    items: Vec<usize>,
}

impl Pieces {
    fn of(text: &str) -> Self {
        let boxes: Vec<usize> = task_lines(text, "").iter().map(|task| task.line).collect();
        let lines: Vec<&str> = text.lines().collect();
        let mut pieces = Self { texts: vec![String::new()], items: Vec::new() };
        for (number, line) in lines.iter().enumerate() {
            let is_in_item = pieces.items.last() == Some(&(pieces.texts.len() - 1));
            let next_text = lines[number..].iter().find(|line| !line.trim().is_empty());
            let goes_on = next_text.is_some_and(|next| next.starts_with([' ', '\t']));
            if line.starts_with("- [") && boxes.contains(&number) {
                pieces.items.push(pieces.texts.len());
                pieces.texts.push(String::new());
            } else if is_in_item && !goes_on {
                // Text right below an item is part of it, so that is no place for another.
                if !line.trim().is_empty() && !line.starts_with('#') {
                    pieces.items.pop();
                }
                pieces.texts.push(String::new());
            }
            *pieces.texts.last_mut().unwrap() += &format!("{line}\n");
        }
        pieces
    }
}

struct Case {
    /// The base, ours and theirs.
    versions: [Pieces; 3],
    words: usize,
}

impl Case {
    fn pick(plan: &Pieces, random: &mut TestRng) -> Self {
        let start = random.random_range(0..plan.items.len());
        let mut free: Vec<usize> = plan.items.iter().copied().skip(start).take(NEIGHBOURHOOD).collect();
        let mut case = Self { versions: [plan.clone(), plan.clone(), plan.clone()], words: 0 };
        for &item in &free {
            if random.random_bool(0.3) {
                let addition = case.worded(ADDITIONS, random);
                for version in &mut case.versions {
                    version.texts[item] += &addition;
                }
            }
        }
        let shared = free.swap_remove(random.random_range(0..free.len()));
        for side in [1, 2] {
            for _ in 0..random.random_range(1..=MOST_EDITS_OF_A_SIDE).min(free.len()) {
                let item = free.swap_remove(random.random_range(0..free.len()));
                case.versions[side].texts[item] =
                    case.edited(&case.versions[side].texts[item].clone(), random);
            }
            if random.random_bool(0.4) {
                let addition = case.worded(ADDITIONS, random);
                case.versions[side].texts[shared] += &addition;
            }
            if random.random_bool(0.3) {
                let ending = case.worded(ENDINGS, random);
                case.versions[side].texts.push(ending);
            }
        }
        case
    }

    fn worded(&mut self, choices: &[&str], random: &mut TestRng) -> String {
        self.words += 1;
        let letters = [self.words / 26, self.words % 26].map(|digit| char::from(b'a' + digit as u8));
        let word = format!("zq{0}{1}{0}{1}{1}", letters[0], letters[1]);
        choices[random.random_range(0..choices.len())].replace("NEW", &word)
    }

    fn edited(&mut self, item: &str, random: &mut TestRng) -> String {
        let (first_line, rest) = item.split_once('\n').unwrap();
        match random.random_range(0..7) {
            0 => item.replace("- [ ]", "- [x]"),
            1 => format!("{first_line} {}\n{rest}", self.worded(&["NEW"], random)),
            2 => format!("{first_line}\n  - [ ] Run the tests\n{rest}"),
            3 if !item.ends_with("\n\n") => String::new(),
            4 if !item.ends_with("\n\n") => self.worded(ADDITIONS, random),
            _ => format!("{item}{}", self.worded(ADDITIONS, random)),
        }
    }

    fn texts(&self) -> [String; 3] {
        self.versions.each_ref().map(|version| version.texts.concat())
    }
}

/// How often each line stands under each parent. Digits are left out, since counters and ids are made true.
fn placed_lines(text: &str) -> BTreeMap<(String, String), i64> {
    let mut placed = BTreeMap::new();
    let mut heading = String::new();
    let mut open: Vec<String> = Vec::new();
    let mut last_item = String::new();
    for line in without_digits(text).lines().filter(|line| !line.trim().is_empty()) {
        let indent = |line: &str| line.len() - line.trim_start().len();
        open.retain(|above| indent(above) < indent(line));
        let parent = match open.last() {
            Some(above) => above,
            None if line.starts_with("This is about") => &last_item,
            // A ruler is between sections, and under neither.
            None if line.starts_with('#') || line == "---" => "",
            None => &heading,
        };
        *placed.entry((parent.to_owned(), line.to_owned())).or_default() += 1;
        if line.starts_with('#') {
            heading = line.to_owned();
        } else if line.starts_with("- [") {
            last_item = line.to_owned();
        }
        open.push(line.to_owned());
    }
    placed
}

fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

/// Git's clean merge if it has one, and planls's.
fn merges(project: &Project, path: &str, texts: &[String; 3]) -> (Option<String>, Option<String>) {
    for (name, text) in ["base", "ours", "theirs"].into_iter().zip(texts) {
        project.write(name, text);
    }
    let git = Run::from(project.git_command("merge-file -p ours base theirs").output().unwrap());
    let report = project.run(&format!("merge base ours theirs '{path}' --format json")).json();
    assert_eq!(report["by_item"], true, "{path}");
    let by_git = if git.code == 0 { Some(git.out) } else { None };
    (by_git, if report["clean"] == true { Some(project.read("ours")) } else { None })
}

fn fault(project: &Project, path: &str, texts: &[String; 3], has_counters: bool) -> Option<String> {
    let (by_git, merged) = merges(project, path, texts);
    let Some(merged) = merged else { return Some("a conflict".into()) };
    if let Some(by_git) = by_git
        && by_git != merged
        && !(has_counters && without_digits(&by_git) == without_digits(&merged))
    {
        return Some("not git's result".into());
    }
    let mut balance = BTreeMap::new();
    for (text, sign) in [(&texts[0], 1), (&texts[1], -1), (&texts[2], -1), (&merged, 1)] {
        for (line, count) in placed_lines(text) {
            *balance.entry(line).or_insert(0) += sign * count;
        }
    }
    balance.retain(|_, surplus| *surplus != 0);
    if balance.is_empty() { None } else { Some(format!("lines too many or too few: {balance:?}")) }
}

/// `fault_of` gets each case with its plan's path and dialect.
fn check_all(fault_of: impl Fn(&Project, &str, &str, Case, &mut TestRng) -> Option<(String, [String; 3])>) {
    let (seed, mut random) = seeded();
    let project = Project::copy_of(&root());
    let (mut tried, mut wrong) = (0, Vec::new());
    for plan in plans(&project).iter().filter(|plan| project.root.join(&plan.main_file).is_file()) {
        let pieces = Pieces::of(&project.read(&plan.main_file));
        for _ in 0..if pieces.items.is_empty() { 0 } else { CASES_OF_A_PLAN } {
            tried += 1;
            let case = Case::pick(&pieces, &mut random);
            if let Some((fault, texts)) =
                fault_of(&project, &plan.main_file, &plan.dialect, case, &mut random)
            {
                let folder = format!("{}/merge-{seed}-{tried}", env!("CARGO_TARGET_TMPDIR"));
                for (name, text) in ["base", "ours", "theirs"].into_iter().zip(texts) {
                    project.write(&format!("{folder}/{name}"), text);
                }
                project.write(&format!("{folder}/merged"), project.read("ours"));
                wrong.push(format!("{} in {folder}: {fault}", plan.main_file));
            }
        }
    }
    assert!(tried > 250, "only {tried} cases");
    assert!(wrong.is_empty(), "seed {seed}, {} of {tried}:\n{}", wrong.len(), wrong.join("\n"));
}

pub fn different_items() {
    check_all(|project, path, dialect, case, _| {
        let texts = case.texts();
        Some((fault(project, path, &texts, dialect == "lifecycle")?, texts))
    });
}

pub fn planted_conflicts() {
    check_all(|project, path, _, mut case, random| {
        let items = &case.versions[0].items;
        let item = items[random.random_range(0..items.len())];
        let mut planted = CONFLICTS[random.random_range(0..CONFLICTS.len())];
        planted[1..].rotate_left(random.random_range(0..2));
        for (version, text) in case.versions.iter_mut().zip(planted) {
            version.texts[item].insert_str(0, text);
        }
        let texts = case.texts();
        merges(project, path, &texts).1.map(|_| (format!("{planted:?} is merged"), texts))
    });
}
