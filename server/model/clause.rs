/// A paragraph, list item, table row or heading of a plan's file, or one entry of its JSON.
#[derive(Clone, Debug, Default)]
pub struct Clause {
    /// Where its first line starts.
    pub start: usize,
    /// Such as `FR-003` or `1.2`.
    pub label: Option<String>,
    /// Its words and line breaks, without a bullet, a box or the label.
    pub text: String,
    /// The name of the section that it stands in.
    pub heading: String,
    /// `None` for text that asks nothing of the work.
    pub kind: Option<ClauseKind>,
    pub has_box: bool,
    pub is_ticked: bool,
    /// The clause's box or section says that it does not apply for now.
    pub is_set_aside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Requirement,
    Criterion,
    /// A line below a task that is not called a criterion, and sets a limit all the same.
    Limit,
}
