//! Who holds a task, for reports.

use super::{Cx, TaskIndex};

pub struct Holder {
    pub owner: String,
    /// Where the claim says on which branch the work is done.
    pub branch: Option<String>,
}

impl Cx<'_> {
    /// The holder of a live claim. `show`, `list` and `status` ask only here.
    pub fn holder(&self, task: TaskIndex) -> Option<Holder> {
        let owner = self.behaviour.claimant(self, task)?;
        Some(Holder { owner, branch: None })
    }
}
