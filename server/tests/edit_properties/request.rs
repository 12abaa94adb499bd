//! What was asked of planls, and what came of it. This is all that the invariants get to see.

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    pub text: String,
    pub cursor: usize,
    /// An action's id, such as `done`; for a quick-fix the name of its rule; or a command, such as `tidy move`.
    pub verb: String,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub request: Request,
    pub after: String,
    /// What the change writes to other files.
    pub archived: String,
}

impl Request {
    pub fn is_for_tracker(&self) -> bool {
        self.path.ends_with("fix_plan.md") || self.path.ends_with("IMPLEMENTATION_PLAN.md")
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`{}` at byte {} gives {:?}", self.request.verb, self.request.cursor, self.after)
    }
}
