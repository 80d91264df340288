//! Which columns hold the names.

use crate::{
    ListError,
    row::Row,
    words::{self, Heading},
};

/// A header stands among so many of the first rows.
const HEADER_WITHIN: usize = 30;

pub struct Columns {
    pub number: Option<usize>,
    /// The parts of a name, in the order in which it is said.
    pub name: Vec<usize>,
}

impl Columns {
    /// With the header's place among the rows. `None` if there is no header.
    pub fn by_header(rows: &[Row]) -> Result<Option<(usize, Self)>, ListError> {
        let headers = rows.iter().enumerate().take(HEADER_WITHIN).filter(|(_, row)| is_header(row));
        let Some((at, header)) = headers.rev().max_by_key(|(_, row)| row.filled().count()) else { return Ok(None) };
        let mut headed = headings(header);
        headed.sort();
        let number = headed.iter().find(|(heading, _)| *heading == Heading::Number).map(|&(_, column)| column);
        headed.retain(|(heading, _)| *heading != Heading::Number);
        let body = Vec::from_iter(rows[at + 1..].iter().filter(|row| !is_header(row)));
        let name = match headed[..] {
            // One header is often merged over the family name and the given name.
            [(Heading::FullName, full)] if header.cell(full + 1).is_empty() && holds_given_names(&body, full + 1) => {
                vec![full, full + 1]
            }
            [(Heading::FullName | Heading::GivenName, only)] => vec![only],
            [(Heading::FullName, full), .., (Heading::GivenName, given)] if repeats(&body, full, given) => vec![full],
            [(Heading::FullName | Heading::FamilyName, family), (Heading::GivenName, given)]
            | [(Heading::FullName, given), (Heading::FamilyName, family)] => vec![family, given],
            [(Heading::FamilyName, family), (Heading::MiddleName, middle), (Heading::GivenName, given)] => {
                vec![family, middle, given]
            }
            _ => return Err(ListError::UnclearColumns),
        };
        Ok(Some((at, Self { number, name })))
    }

    /// For rows with no header, of which most have several cells.
    pub fn by_content(rows: &[&Row]) -> Result<Self, ListError> {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_words = |cell: &str| cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric);
        let is_name = |&column: &usize| mostly(rows, column, is_words) && !mostly(rows, column, words::is_sex);
        let name = Vec::from_iter((0..width).filter(is_name));
        let number = (0..name.first().copied().unwrap_or(0)).find(|&column| mostly(rows, column, words::is_number));
        match name[..] {
            [] => Err(ListError::NoNames),
            [_] => Ok(Self { number, name }),
            [family, given] if given == family + 1 && holds_given_names(rows, given) => Ok(Self { number, name }),
            _ => Err(ListError::UnclearColumns),
        }
    }

    pub fn name_in(&self, row: &Row) -> String {
        Vec::from_iter(self.name.iter().map(|&column| row.cell(column)).filter(|part| !part.is_empty())).join(" ")
    }
}

fn headings(row: &Row) -> Vec<(Heading, usize)> {
    row.cells.iter().zip(0..).filter_map(|(cell, column)| Some((words::heading(cell)?, column))).collect()
}

/// "Hồ" alone is a pupil's family name.
pub fn is_header(row: &Row) -> bool {
    headings(row).iter().any(|(heading, _)| matches!(heading, Heading::FullName | Heading::GivenName))
}

fn mostly(rows: &[&Row], column: usize, passes: impl Fn(&str) -> bool) -> bool {
    2 * rows.iter().filter(|row| passes(row.cell(column))).count() > rows.len()
}

/// One word each, and not the same few throughout, as a column of sexes or of ethnic groups has.
fn holds_given_names(rows: &[&Row], column: usize) -> bool {
    let rows = Vec::from_iter(rows.iter().copied().filter(|row| row.filled().count() > 1));
    let is_one_word = |cell: &str| !cell.is_empty() && cell.chars().all(char::is_alphabetic);
    let is_all_one = rows.len() > 2 && rows.iter().all(|row| row.cell(column) == rows[0].cell(column));
    mostly(&rows, column, is_one_word) && !mostly(&rows, column, words::is_sex) && !is_all_one
}

/// Whether the given names stand apart only to be sorted by.
fn repeats(rows: &[&Row], full: usize, given: usize) -> bool {
    rows.iter().filter(|row| !row.cell(full).is_empty()).all(|row| {
        let [full, given] = [full, given].map(|column| row.cell(column).to_lowercase());
        full.contains(&given)
    })
}
