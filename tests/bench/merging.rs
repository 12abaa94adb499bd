//! Merges of two branches that each changed a third of the tasks.

use crate::generate::{self, Shape, TASKS};
use crate::median;

/// Ticks and rewords every third task, from the one at `offset`, and adds a task above it.
fn branch(base: &str, offset: usize) -> String {
    let mut text = String::new();
    let mut task = 0;
    for line in base.lines() {
        let is_task = line.starts_with("- [ ]");
        if is_task && task % 3 == offset {
            text += &format!("- [ ] **{}.{task} Document it** `[P1]` `[S]`\n", 9000 + offset);
            text += &line.replace("[ ]", "[x]").replace("Build", "Built");
        } else {
            text += line;
        }
        text += "\n";
        task += usize::from(is_task);
    }
    text
}

fn time(tasks: usize, shape: Shape) -> f64 {
    let project = generate::project(tasks, shape);
    let base = project.read(TASKS);
    let ours = branch(&base, 0);
    project.write("theirs", branch(&base, 1));
    median(5, |_| {
        project.write("ours", &ours);
        project.run(&format!("merge {TASKS} ours theirs {TASKS}")).exits(0);
    })
}

pub fn tenfold() {
    println!("| Shape | 1,000 tasks | 10,000 tasks | Ratio |\n|---|---|---|---|");
    for shape in Shape::ALL {
        let [small, large] = [1000, 10_000].map(|tasks| time(tasks, shape));
        println!("| {} | {small:.0} ms | {large:.0} ms | {:.1} |", shape.name(), large / small);
    }
}
