//! The project that is being set up. Its files are named from its root.

use std::path::PathBuf;

use crate::model::Files;
use crate::workspace::View;

pub struct Project {
    pub root: PathBuf,
    pub view: View,
}

impl Project {
    pub fn has(&self, name: &str) -> bool {
        self.view.exists(&self.root.join(name))
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.view.is_file(&self.root.join(name))
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.view.is_folder(&self.root.join(name))
    }

    pub fn text_of(&self, name: &str) -> Option<String> {
        self.view.saved_text(&self.root.join(name)).ok()
    }
}
