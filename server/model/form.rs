//! How a dialect writes a task. The bullet, the bold marks and the width of an id come from the file itself.

#[derive(Clone, Copy)]
pub struct TaskForm {
    /// What stands between the box and the title of a file's first task, such as `T001 `.
    pub first_lead: &'static str,
    pub numbering: Numbering,
    pub nested_boxes: NestedBoxes,
    /// A task's details go on to the next task or heading, however they are indented.
    pub has_unindented_details: bool,
    /// `None` where the convention has no way to say that one task waits for another.
    pub dependencies: Option<DependencyForm>,
    /// The sub-bullets of a new task, in order.
    pub fields: &'static [FieldForm],
    /// A new task takes its neighbour's tags that start like this.
    pub inherited_tags: &'static [&'static str],
    /// The starts of the tags that mean something in a title.
    pub reserved_tags: &'static [&'static str],
}

impl TaskForm {
    /// The base of every form: nested boxes, with no ids and no fields.
    pub const PLAIN: Self = Self {
        first_lead: "",
        numbering: Numbering::Running,
        nested_boxes: NestedBoxes::Tasks,
        has_unindented_details: false,
        dependencies: None,
        fields: &[],
        inherited_tags: &[],
        reserved_tags: &[],
    };

    /// The form of tasks that are headings.
    pub const HEADINGS: Self =
        Self { numbering: Numbering::ByParent, nested_boxes: NestedBoxes::Criteria, ..Self::PLAIN };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    /// One count runs through the file, sub-tasks included.
    Running,
    /// The parts of `2` are `2.1` and `2.2`.
    ByParent,
    /// As [`Self::ByParent`], and the first number is that of the heading.
    ByGroup,
    /// Ids are names, and a new task gets none.
    Named,
}

/// What a box below a task is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NestedBoxes {
    Tasks,
    Criteria,
    Unread,
}

#[derive(Clone, Copy)]
pub enum DependencyForm {
    /// `Title (depends on T001, T002)`.
    BehindTitle,
    /// A sub-bullet with the ids between these.
    Bullet { opening: &'static str, closing: &'static str },
    /// The field whose content is [`FieldContent::Dependencies`].
    Field,
}

pub struct FieldForm {
    pub name: &'static str,
    pub content: FieldContent,
}

impl FieldForm {
    pub const fn new(name: &'static str, content: FieldContent) -> Self {
        Self { name, content }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldContent {
    /// Written where the user gives it.
    Why,
    How,
    /// `Task 1.2, Task 1.3`, or `None` where the neighbour has the field.
    Dependencies,
    /// The neighbour's value, where it has one.
    Inherited,
    /// One open box, where the neighbour has the field.
    Criterion,
    /// Always this.
    Fixed(&'static str),
    /// Always written: how it is done, or else the title.
    Description,
}
