//! The words by which a list's headers, titles and footers are known. They are written without case or accents.

use hoilang_common::Search;

/// What a column holds. The parts of a name are in the order in which it is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    Number,
    FullName,
    FamilyName,
    MiddleName,
    GivenName,
}

/// They may stand before or after a heading: "Họ và tên học sinh", "Student name".
const WHOSE: [&str; 9] =
    ["hoc sinh", "hs", "hoc vien", "sinh vien", "thi sinh", "thanh vien", "student", "pupil", "player"];
const TITLES: [&str; 10] = [
    "danh sach",
    "lop",
    "nam hoc",
    "truong thcs",
    "truong thpt",
    "truong tieu hoc",
    "truong trung hoc",
    "cau lac bo",
    "class",
    "list of",
];
const FOOTERS: [&str; 10] =
    ["tong so", "tong cong", "si so", "giao vien", "gvcn", "nguoi lap", "hieu truong", "ghi chu", "danh sach", "total"];

fn plain(cell: &str) -> String {
    let letters = cell.replace(|sign: char| !sign.is_alphanumeric(), " ");
    Vec::from_iter(Search::new(&letters).words().iter().map(String::as_str).filter(|word| !word.is_empty())).join(" ")
}

pub fn heading(cell: &str) -> Option<Heading> {
    // "Họ và tên (*)"
    let words = plain(cell.split('(').next().unwrap_or_default());
    let without_whose = WHOSE.iter().find_map(|whose| words.strip_suffix(whose).or(words.strip_prefix(whose)));
    Some(match without_whose.map_or(&*words, str::trim).replace(' ', "").as_str() {
        "" if cell == "#" => Heading::Number,
        "" if without_whose.is_some() => Heading::FullName,
        "stt" | "tt" | "sott" | "sothutu" | "no" => Heading::Number,
        "hovaten" | "hoten" | "name" | "names" | "sname" | "fullname" => Heading::FullName,
        "ho" | "hodem" | "holot" | "hovadem" | "hovatendem" | "hotendem" | "hovachulot" | "hovatenlot" | "hochulot"
        | "hovachudem" | "lastname" | "familyname" | "surname" => Heading::FamilyName,
        "dem" | "tendem" | "tenlot" | "chulot" | "middlename" => Heading::MiddleName,
        "ten" | "firstname" | "givenname" | "forename" => Heading::GivenName,
        _ => return None,
    })
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    let words = plain(text) + " ";
    starts.iter().any(|start| words.strip_prefix(start).is_some_and(|rest| rest.starts_with(' ')))
}

pub fn is_title(text: &str) -> bool {
    starts_with_any(text, &TITLES) || text.contains(':') || text.starts_with('#')
}

pub fn is_footer(text: &str) -> bool {
    // The place and date above a signature.
    starts_with_any(text, &FOOTERS) || ["ngay ", "thang "].iter().all(|word| plain(text).contains(word))
}

/// A row's number, as in `12`, `12.` or `(12)`.
pub fn is_number(cell: &str) -> bool {
    cell.contains(|sign: char| sign.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}

pub fn is_sex(cell: &str) -> bool {
    ["nam", "nu", "x", "m", "f", "male", "female"].contains(&plain(cell).as_str())
}
