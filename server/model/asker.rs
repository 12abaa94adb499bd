//! Who asks for an edit. A refusal says the same to all, but its advice must be something that they can do.

use super::Cx;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asker {
    /// The command line or an agent's tool.
    #[default]
    Terminal,
    Editor,
}

impl Asker {
    /// A message may name a flag only in the first of these.
    pub fn advice<T>(self, in_terminal: T, in_editor: T) -> T {
        match self {
            Asker::Terminal => in_terminal,
            Asker::Editor => in_editor,
        }
    }
}

impl Cx<'_> {
    pub fn advice<T>(&self, in_terminal: T, in_editor: T) -> T {
        self.facts.asker.advice(in_terminal, in_editor)
    }
}
