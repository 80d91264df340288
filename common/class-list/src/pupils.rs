//! Telling the pupils' rows from the titles above them and the signatures below.

use hoilang_common::Name;

use crate::{
    ClassList, ListError,
    columns::{self, Columns},
    row::Row,
    words,
};

/// What a row may be.
struct Candidate<'a> {
    row: &'a Row,
    name: String,
    number: Option<&'a str>,
}

pub fn read(rows: &[Row]) -> Result<ClassList, ListError> {
    let (above, candidates) = match Columns::by_header(rows)? {
        Some((at, columns)) => (&rows[..at], in_columns(&rows[at + 1..], &columns)),
        None => without_header(rows)?,
    };
    let last_numbered = candidates.iter().rposition(|one| one.number.is_some() && !one.name.is_empty());
    let is_footer = |(at, one): (usize, &Candidate<'_>)| Some(at) > last_numbered && words::is_footer(&one.row.text());
    let (body, below) =
        candidates.split_at(candidates.iter().enumerate().position(is_footer).unwrap_or(candidates.len()));

    let mut list = ClassList { names: Vec::new(), left_out: above.iter().map(Row::text).collect() };
    for Candidate { row, name, number } in body {
        match number {
            // Rows that are numbered and still empty, and the row that numbers the columns.
            _ if row.filled().all(words::is_number) && !row.cells.iter().any(|cell| cell.contains('/')) => {}
            Some(number) if name.is_empty() => {
                return Err(ListError::MissingName { row: row.number, number: (*number).to_owned() });
            }
            None if name.is_empty() || words::is_title(name) => list.left_out.push(row.text()),
            _ => list.names.push(name_of(name, row)?),
        }
    }
    list.left_out.extend(below.iter().map(|one| one.row.text()));
    if list.names.is_empty() { Err(ListError::NoNames) } else { Ok(list) }
}

/// A header may come again on each printed page.
fn in_columns<'a>(rows: &'a [Row], columns: &Columns) -> Vec<Candidate<'a>> {
    let candidate = |row: &'a Row| {
        let number = columns.number.map(|column| row.cell(column)).filter(|cell| words::is_number(cell));
        let name = columns.name_in(row);
        Candidate { row, name: split_number(&name).1.to_owned(), number }
    };
    rows.iter().filter(|row| !columns::is_header(row)).map(candidate).collect()
}

/// Gives the rows above the list too.
fn without_header(rows: &[Row]) -> Result<(&[Row], Vec<Candidate<'_>>), ListError> {
    let is_wide = |row: &Row| row.filled().count() > 1;
    if let [only] = rows
        && only.filled().count() > 2
        && !only.text().contains(char::is_numeric)
    {
        return Ok((
            &[],
            only.filled().map(|name| Candidate { row: only, name: name.to_owned(), number: None }).collect(),
        ));
    }
    let wide = Vec::from_iter(rows.iter().filter(|row| is_wide(row) && !words::is_title(&row.text())));
    if 2 * wide.len() >= rows.len() {
        let columns = Columns::by_content(&wide)?;
        let is_listed = |row: &Row| columns.number.map_or(is_wide(row), |column| words::is_number(row.cell(column)));
        let (above, body) = rows.split_at(rows.iter().position(is_listed).unwrap_or(0));
        return Ok((above, in_columns(body, &columns)));
    }
    if wide.iter().any(|row| !words::is_footer(&row.text())) {
        return Err(ListError::UnclearColumns);
    }
    let mut lines = Vec::from_iter(rows.iter().map(|row| {
        let (number, name) = split_number(row.filled().next().unwrap_or_default());
        Candidate { row, name: name.to_owned(), number }
    }));
    let is_numbered = 2 * lines.iter().filter(|line| line.number.is_some()).count() > lines.len();
    let is_listed =
        |line: &Candidate<'_>| if is_numbered { line.number.is_some() } else { !words::is_title(&line.name) };
    let first = lines.iter().position(is_listed).unwrap_or(lines.len());
    Ok((&rows[..first], lines.split_off(first)))
}

/// Takes `12. ` or a bullet off the front.
fn split_number(text: &str) -> (Option<&str>, &str) {
    let (front, name) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_mark = front.chars().all(|sign| sign.is_ascii_digit() || " .)/-–•*+".contains(sign));
    match front.ends_with(|sign: char| sign.is_ascii_digit()) && !name.is_empty() || !is_mark {
        true => (None, text),
        false => (Some(front).filter(|front| words::is_number(front)), name),
    }
}

fn name_of(text: &str, row: &Row) -> Result<Name, ListError> {
    let is_one_case = !text.contains(char::is_lowercase) || !text.contains(char::is_uppercase);
    let spelt = if is_one_case { capitalised(text) } else { text.to_owned() };
    spelt.parse().map_err(|cause| ListError::BadName { row: row.number, text: text.to_owned(), cause })
}

fn capitalised(text: &str) -> String {
    let mut spelt = String::new();
    for sign in text.chars() {
        match spelt.ends_with(char::is_alphabetic) {
            true => spelt.extend(sign.to_lowercase()),
            false => spelt.extend(sign.to_uppercase()),
        }
    }
    spelt
}
