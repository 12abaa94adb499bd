use ropey::Rope;

use super::{BOM, Span};

/// The unit that columns are counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Chars,
}

/// A line and column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The rope answers positions in logarithmic time; scanners slice the flat copy.
#[derive(Clone, Debug, Default)]
pub struct Text {
    rope: Rope,
    flat: String,
    /// Bytes that no editor shows: the BOM of a file read from disk.
    unseen: usize,
}

impl Text {
    pub fn from_editor(flat: String) -> Self {
        Self { rope: Rope::from_str(&flat), flat, unseen: 0 }
    }

    pub fn from_file(flat: String) -> Self {
        let unseen = if flat.starts_with(BOM) { BOM.len() } else { 0 };
        Self { unseen, ..Self::from_editor(flat) }
    }

    pub fn as_str(&self) -> &str {
        &self.flat
    }

    pub fn replace(&mut self, span: Span, with: &str) {
        let start = self.rope.byte_to_char(span.start);
        self.rope.remove(start..self.rope.byte_to_char(span.end));
        self.rope.insert(start, with);
        self.flat.replace_range(span.range(), with);
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.rope.byte_to_line(offset)
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        let line = self.line_of(offset);
        let start = self.line_start(line);
        Position { line, column: self.units(offset.max(start), encoding) - self.units(start, encoding) }
    }

    /// Positions past the end of a line or the text, or inside a character, move back to a valid one.
    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        if position.line >= self.rope.len_lines() {
            return self.flat.len();
        }
        let start = self.line_start(position.line);
        let line = &self.flat[start..self.rope.line_to_byte(position.line + 1)];
        let end = start + line.trim_end_matches(['\r', '\n']).len();
        let wanted = self.units(start, encoding).saturating_add(position.column);
        let unit = wanted.min(self.units(end, encoding));
        match encoding {
            Encoding::Utf8 => self.flat.floor_char_boundary(unit),
            Encoding::Utf16 => self.rope.char_to_byte(self.rope.utf16_cu_to_char(unit)),
            Encoding::Chars => self.rope.char_to_byte(unit),
        }
    }

    fn line_start(&self, line: usize) -> usize {
        self.rope.line_to_byte(line).max(self.unseen)
    }

    fn units(&self, offset: usize, encoding: Encoding) -> usize {
        match encoding {
            Encoding::Utf8 => offset,
            Encoding::Utf16 => self.rope.char_to_utf16_cu(self.rope.byte_to_char(offset)),
            Encoding::Chars => self.rope.byte_to_char(offset),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_follow_the_encoding() {
        let text = Text::from_editor("a\r\né😀b\rc".into());
        for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Chars, 2)] {
            assert_eq!(text.position(9, encoding), Position { line: 1, column });
            assert_eq!(text.offset(Position { line: 1, column }, encoding), 9);
        }
        assert_eq!(text.position(11, Encoding::Utf16), Position { line: 2, column: 0 });
    }

    #[test]
    fn impossible_positions_are_clamped() {
        let text = Text::from_editor("😀\r\nb".into());
        let offset = |line, column, encoding| text.offset(Position { line, column }, encoding);
        assert_eq!(offset(0, 1, Encoding::Utf16), 0);
        assert_eq!(offset(0, 3, Encoding::Utf8), 0);
        assert_eq!(offset(0, usize::MAX, Encoding::Utf16), 4);
        assert_eq!(offset(9, 0, Encoding::Chars), 7);
    }

    #[test]
    fn the_bom_of_a_file_takes_no_column() {
        let text = Text::from_file("\u{feff}ab".into());
        assert_eq!(text.position(4, Encoding::Utf16).column, 1);
        assert_eq!(text.position(0, Encoding::Utf16).column, 0);
    }
}
