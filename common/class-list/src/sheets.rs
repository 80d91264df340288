//! A file as rows of cells.

use std::io::Cursor;

use calamine::{Reader, SheetVisible};
use hoilang_common::record::encoding;

use crate::{ListError, columns::Columns, row::Row};

const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// How `.xlsx` and `.ods` files begin, and how `.xls` files do.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub struct Sheet {
    /// Empty for text.
    pub name: String,
    pub rows: Vec<Row>,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ListError> {
    if WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)) {
        return read_workbook(bytes).map_err(|error| ListError::Unreadable(error.to_string()));
    }
    let text = encoding::decode(bytes);
    if text.contains('\0') {
        return Err(ListError::Unreadable("it holds binary data".to_owned()));
    }
    // Excel's hint at the separator.
    let text = if text.starts_with("sep=") { text.trim_start_matches(|sign| sign != '\n') } else { &text };
    let fitness = |rows: &Vec<Row>| {
        let header = Columns::by_header(rows).ok().flatten().map_or(0, |(at, _)| rows[at].cells.len());
        (header, rows.iter().filter(|row| row.cells.len() > 1).count())
    };
    let rows = SEPARATORS.into_iter().rev().map(|separator| split(text, separator)).max_by_key(fitness);
    Ok(vec![Sheet { name: String::new(), rows: rows.unwrap_or_default() }])
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    // The reader would pass over an empty line without counting it.
    let text = String::from_iter(text.lines().flat_map(|line| [if line.is_empty() { " " } else { line }, "\n"]));
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().zip(1..).filter_map(|(record, number)| Row::of(number, record.iter())).collect()
}

fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for about in workbook.sheets_metadata().to_vec() {
        if about.visible == SheetVisible::Visible && about.typ == calamine::SheetType::WorkSheet {
            let range = workbook.worksheet_range(&about.name)?;
            let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
            let rows = range.rows().zip(first..).filter_map(|(cells, number)| Row::of(number, cells.iter()));
            sheets.push(Sheet { name: about.name, rows: rows.collect() });
        }
    }
    Ok(sheets)
}
