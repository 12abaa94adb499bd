//! The lines of a hover, as Markdown or as plain text.

use crate::analysis::markdown::escaped;

pub type Passage = Vec<Paragraph>;

/// Plain text, in which backticks mark code.
pub struct Paragraph {
    /// The lead is shown in bold, and may be empty.
    lead: String,
    text: String,
}

impl Paragraph {
    pub fn new(lead: impl Into<String>, text: impl Into<String>) -> Self {
        Self { lead: lead.into(), text: text.into() }
    }

    pub fn bare(text: String) -> Self {
        Self::new("", text)
    }

    pub fn plain(&self) -> String {
        format!("{} {}", self.lead, self.text).trim().to_owned()
    }

    pub fn markdown(&self) -> String {
        let mut markdown = escaped(&self.text);
        if !self.lead.is_empty() {
            markdown = format!("**{}** {markdown}", escaped(&self.lead));
        }
        markdown.trim().to_owned()
    }
}
