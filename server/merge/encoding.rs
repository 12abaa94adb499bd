//! The BOM, the line ends and the final newline are merged apart from the text.

use super::Sides;
use crate::text::{BOM, line_ending, lines};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub struct Encoding {
    pub line_ending: &'static str,
    has_bom: bool,
    lacks_final_newline: bool,
}

impl Encoding {
    pub fn merged(texts: Sides<&str>) -> Self {
        let mut endings = texts.map(|text| line_ending(text));
        if !texts.base.contains(LINE_ENDS) {
            endings.base = endings.theirs;
        }
        Self {
            line_ending: endings.agreed_or_ours(),
            has_bom: texts.map(|text| text.starts_with(BOM)).agreed_or_ours(),
            lacks_final_newline: texts.map(|text| lacks_final_newline(text)).agreed_or_ours(),
        }
    }

    /// Without a BOM, and with a final newline. Mixed line ends stay, unless a side converted the file.
    pub fn normalise(&self, text: &str) -> String {
        let text = with_line_ending(text.strip_prefix(BOM).unwrap_or(text), self.line_ending);
        if lacks_final_newline(&text) { text + self.line_ending } else { text }
    }

    pub fn restore(&self, mut text: String) -> String {
        if self.lacks_final_newline
            && let Some(last) = lines(&text).last()
        {
            text.truncate(last.end());
        }
        if self.has_bom {
            text.insert_str(0, BOM);
        }
        text
    }
}

pub fn with_line_ending(text: &str, ending: &str) -> String {
    if line_ending(text) == ending {
        return text.to_owned();
    }
    text.replace("\r\n", "\n").replace(LINE_ENDS, ending)
}

fn lacks_final_newline(text: &str) -> bool {
    !text.is_empty() && !text.ends_with(LINE_ENDS)
}
