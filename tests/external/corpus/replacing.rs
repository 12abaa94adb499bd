//! One side replaces a task by a sibling, and the other ticks it. No tick may move or vanish in a clean merge.

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;
use regex::Regex;

use super::{plans, root, task_lines};
use crate::support::{Project, seeded};

const CASES_OF_A_PLAN: usize = 8;

/// A task's first line.
struct Line<'a> {
    /// The bullet and the box.
    lead: &'a str,
    id: &'a str,
    words: &'a str,
}

impl<'a> Line<'a> {
    fn read(line: &'a str) -> Self {
        static FORM: std::sync::LazyLock<Regex> = std::sync::LazyLock::new(|| {
            Regex::new(r"^(.*?\[.\]\*? *)((?:\**[A-Z]?[0-9][0-9a-z.]*\** )?)(.*)$").unwrap()
        });
        let (_, [lead, id, words]) = FORM.captures(line).unwrap().extract();
        Self { lead, id, words }
    }

    fn with_box(&self, sign: char) -> String {
        let inside = self.lead.find('[').unwrap() + 1;
        let behind = self.lead.rfind(']').unwrap();
        format!("{}{sign}{}{}{}", &self.lead[..inside], &self.lead[behind..], self.id, self.words)
    }
}

pub fn no_tick_moves_or_vanishes() {
    let (seed, mut random) = seeded();
    let project = Project::copy_of(&root());
    let (mut tried, mut wrong) = (0, Vec::new());
    for plan in plans(&project) {
        if !project.root.join(&plan.main_file).is_file() {
            continue;
        }
        let text = project.read(&plan.main_file);
        let tasks: Vec<usize> = task_lines(&text, &plan.dialect).iter().map(|task| task.line).collect();
        for _ in 0..CASES_OF_A_PLAN {
            let Some(case) = Case::pick(&text, &tasks, &mut random) else { continue };
            tried += 1;
            if !case.merges_rightly(&project, &plan.main_file) {
                wrong.push(format!("{}:\n  {}\n  {}", plan.main_file, case.ticked, case.replacement));
            }
        }
    }
    assert!(tried > 250, "only {tried} cases");
    assert!(wrong.is_empty(), "seed {seed}, {} of {tried}:\n{}", wrong.len(), wrong.join("\n"));
}

struct Case {
    base: Vec<String>,
    line: usize,
    ticked: String,
    replacement: String,
}

impl Case {
    /// The sibling is one of the nearest tasks of the same depth. It may lend its id too, and may be new to the plan.
    fn pick(text: &str, tasks: &[usize], random: &mut TestRng) -> Option<Self> {
        let lines: Vec<&str> = text.lines().collect();
        let place = random.random_range(0..tasks.len().max(1));
        let line = *tasks.get(place)?;
        let sibling_line = *tasks.get((place + random.random_range(0..7)).checked_sub(3)?)?;
        let (own, sibling) = (Line::read(lines[line]), Line::read(lines[sibling_line]));
        if own.lead.find('[') != sibling.lead.find('[') || own.words == sibling.words {
            return None;
        }
        let id = if random.random_bool(0.75) { own.id } else { sibling.id };
        let replacement = Line { id, words: sibling.words, ..own }.with_box(' ');
        let mut base: Vec<String> = lines.iter().map(|&line| line.to_owned()).collect();
        base[line] = own.with_box(' ');
        if random.random_bool(0.5) {
            base[sibling_line] = Line { words: "Water the office plants", ..sibling }.with_box(' ');
        }
        Some(Self { base, line, ticked: own.with_box('x'), replacement })
    }

    fn with(&self, line: &str) -> String {
        let mut lines = self.base.clone();
        lines[self.line] = line.to_owned();
        lines.join("\n") + "\n"
    }

    /// A clean merge must have every ticked line of the side that ticked, and no other.
    fn merges_rightly(&self, project: &Project, path: &str) -> bool {
        let (ours, theirs) = (self.with(&self.replacement), self.with(&self.ticked));
        project.write("base", self.with(&self.base[self.line]));
        project.write("ours", ours);
        project.write("theirs", &theirs);
        let report = project.run(&format!("merge base ours theirs '{path}' --format json")).json();
        assert_eq!(report["by_item"], true, "{path}");
        report["clean"] == false || ticked_lines(&project.read("ours")) == ticked_lines(&theirs)
    }
}

fn ticked_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains("[x]") || line.contains("[X]")).collect()
}
