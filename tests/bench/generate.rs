//! Plans of seven lines a task that neither planls nor a peer finds fault with.

use indoc::formatdoc;

use crate::support::Project;

pub const TASKS: &str = "plans/big/tasks.md";
pub const LINES_PER_TASK: usize = 7;
/// The line in front of which the faulty item goes.
pub const NEAR_TOP: u64 = 11;
/// An unknown marker for planls, a dead anchor for rumdl and a dead link for marksman.
pub const FAULTY_ITEM: &str = "- [?] **1.0 Faulty** [a](#nowhere) [[nowhere]]\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Phases,
    OneList,
    AllPrior,
}

impl Shape {
    pub const ALL: [Self; 3] = [Self::Phases, Self::OneList, Self::AllPrior];

    pub fn name(self) -> &'static str {
        match self {
            Self::Phases => "20 a phase",
            Self::OneList => "one list",
            Self::AllPrior => "all prior",
        }
    }
}

pub fn plan(tasks: usize, shape: Shape) -> String {
    let phase_length = if shape == Shape::Phases { 20 } else { tasks };
    let mut text = String::from("# Tasks: Generated\n");
    for task in 0..tasks {
        let (phase, position) = (task / phase_length + 1, task % phase_length + 1);
        if position == 1 {
            text += &format!("\n## Phase {phase}: Part {phase}\n\n");
        }
        let depends_on = match shape {
            _ if position == 1 => "None".into(),
            Shape::AllPrior => "All prior tasks".into(),
            _ => format!("Task {phase}.{}", position - 1),
        };
        let requirement = task % 3 + 1;
        text += &formatdoc! {"
            - [ ] **{phase}.{position} Build part {task} of the importer** `[P1]` `[M]`
              - **Depends on**: {depends_on}
              - **Requirements**: FR-{requirement}
              - **Acceptance Criteria**:
                - [ ] It reads the sample file
                - [ ] It reports a broken one
              - **Notes**: Follow the pattern of the exporter.
        "};
    }
    text
}

pub fn add_plan(project: &Project, folder: &str, text: &str) {
    project.write(&format!("{folder}/tasks.md"), text);
    project.write(
        &format!("{folder}/prd.md"),
        "# PRD\n\n- **FR-1**: Read\n- **FR-2**: Check\n- **FR-3**: Report\n",
    );
}

pub fn project(tasks: usize, shape: Shape) -> Project {
    // marksman wants a file that marks the root.
    let project = Project::new(&[(".marksman.toml", "")]);
    add_plan(&project, "plans/big", &plan(tasks, shape));
    project
}
