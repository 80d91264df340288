//! One row of a list, tidied.

use unicode_normalization::UnicodeNormalization;

/// A row that has something in it.
pub struct Row {
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn of(number: usize, cells: impl Iterator<Item = impl ToString>) -> Option<Self> {
        let mut cells = Vec::from_iter(cells.map(|cell| tidy(&cell.to_string())));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Self { number, cells })
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.filled()).join(" ")
    }
}

/// With single spaces, composed accents and nothing invisible.
fn tidy(cell: &str) -> String {
    let visible = String::from_iter(cell.nfc().filter(|sign| !matches!(sign, '\u{200b}'..='\u{200f}' | '\u{feff}')));
    Vec::from_iter(visible.split_whitespace()).join(" ")
}
