//! Reads the names from a class list as schools keep it: a spreadsheet, CSV or bare names.
//!
//! ```
//! let list = hoilang_class_list::read("LỚP 7B\nSTT;Họ đệm;Tên\n1;Trần Văn;An\n".as_bytes(), "7B")?;
//! assert_eq!(list.names[0].as_str(), "Trần Văn An");
//! # Ok::<(), hoilang_class_list::ListError>(())
//! ```

mod columns;
mod pupils;
mod row;
mod sheets;
mod words;

use hoilang_common::{Name, NameError, Search, api::MOST_IMPORTED};

/// In bytes.
pub const LARGEST_FILE: usize = 4 << 20;

/// What was understood.
#[derive(Clone, Debug)]
pub struct ClassList {
    /// In the list's order. Two people may have one name.
    pub names: Vec<Name>,
    /// The text of the rows that are neither a pupil nor the header, such as a title or a signature.
    pub left_out: Vec<String>,
}

/// Rows are counted from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ListError {
    #[error("the file is larger than 4 MiB")]
    TooLarge,
    #[error("the file is not a spreadsheet or text that can be read: {0}")]
    Unreadable(String),
    #[error("it holds no names")]
    NoNames,
    #[error("it has {0} names, and a list has at most {MOST_IMPORTED}")]
    TooMany(usize),
    #[error("it is not clear which column holds the names. Write \"Họ và tên\" or \"Name\" above that one alone")]
    UnclearColumns,
    #[error("it has a list on each of the sheets {}. Name the group after one of them", .0.join(", "))]
    SeveralSheets(Vec<String>),
    #[error("row {row}, {text:?}, is not a name. {cause}")]
    BadName { row: usize, text: String, cause: NameError },
    #[error("row {row} has the number {number} and other details, but no name")]
    MissingName { row: usize, number: String },
}

/// Of several sheets with a list, it reads the one that is named after the `group`.
pub fn read(bytes: &[u8], group: &str) -> Result<ClassList, ListError> {
    if bytes.len() > LARGEST_FILE {
        return Err(ListError::TooLarge);
    }
    let mut lists =
        Vec::from_iter(sheets::read(bytes)?.into_iter().map(|sheet| (sheet.name, pupils::read(&sheet.rows))));
    lists.retain(|(_, list)| !matches!(list, Err(ListError::NoNames)));
    if lists.iter().any(|(sheet, _)| is_named_after(sheet, group)) {
        lists.retain(|(sheet, _)| is_named_after(sheet, group));
    }
    if lists.len() > 1 {
        return Err(ListError::SeveralSheets(lists.into_iter().map(|(sheet, _)| sheet).collect()));
    }
    let list = lists.pop().ok_or(ListError::NoNames)?.1?;
    if list.names.len() > MOST_IMPORTED { Err(ListError::TooMany(list.names.len())) } else { Ok(list) }
}

fn is_named_after(sheet: &str, group: &str) -> bool {
    let own_name = |text: &str| Search::new(text).words().concat().trim_start_matches("lop").to_owned();
    !sheet.is_empty() && own_name(sheet) == own_name(group)
}
