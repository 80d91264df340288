//! Class lists as people save and type them.

// Clippy allows it in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used)]

use hoilang_class_list::{ListError, read};
use hoilang_common::NameError;
use proptest::prelude::*;
use rust_xlsxwriter::{Format, Workbook};
use unicode_normalization::UnicodeNormalization;

const CLASS: [&str; 3] = ["Trần Văn An", "H'Hen Mlô", "Hồ Thị Ngọc Ánh"];

fn names(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, ListError> {
    Ok(read(bytes.as_ref(), "7B")?.names.iter().map(ToString::to_string).collect())
}

#[test]
fn every_usual_layout_gives_the_same_names() {
    for text in [
        "Trần Văn An\nH'Hen Mlô\nHồ Thị Ngọc Ánh",
        "Trần Văn An, H'Hen Mlô, Hồ Thị Ngọc Ánh",
        "DANH SÁCH LỚP 7B\r\n\r\n  Trần  Văn An\r\nH'HEN MLÔ\r\n\r\nhồ thị ngọc\u{a0}ánh\r\nTổng số: 3\r\n",
        "Tổ một\n1. Trần Văn An\n2) H'Hen Mlô\n3 Hồ Thị Ngọc Ánh\n",
        "- Trần Văn An\n- H'Hen Mlô\n- Hồ Thị Ngọc Ánh\n",
        "STT,Họ và tên\n1,Trần Văn An\n2,H'Hen Mlô\n3,Hồ Thị Ngọc Ánh\n4,\n5,\n",
        "sep=;\nHỌ VÀ TÊN HỌC SINH;Họ tên cha\nTrần Văn An;Trần Ba\nH'Hen Mlô;Y Mlô\nHồ Thị Ngọc Ánh;Hồ Tư\n",
        "Lớp 7B, năm học 2026\n\nTT\tHọ đệm\tTên\tNơi sinh\n1\tTrần Văn\tAn\tHuế, VN\n2\tH'Hen\tMlô\t\n3\tHồ Thị Ngọc\tÁnh\t\n",
        "Tên|Họ|Tên đệm\nAn|Trần|Văn\nMlô|H'Hen|\nÁnh|Hồ|Thị Ngọc\n",
        "STT,Họ và tên,,Nữ\n,Họ đệm,Tên,\n(1),(2),(3),(4)\n1,Trần Văn,An,\n2,H'Hen,Mlô,x\n3,Hồ Thị Ngọc,Ánh,x\n",
        "Họ và tên,Tên\nTrần Văn An,An\nH'Hen Mlô,Mlô\nHồ Thị Ngọc Ánh,Ánh\n",
        "1;Trần Văn;An;02/03/2014;Nam\n2;H'Hen;Mlô;05/06/2014;Nữ\n3;Hồ Thị Ngọc;Ánh;01/01/2014;Nữ\n",
        "No.,Student name\n1,Trần Văn An\n2,H'Hen Mlô\nNo.,Student name\n3,Hồ Thị Ngọc Ánh\n,Giáo viên chủ nhiệm\n,Lê Thị Lan\n",
    ] {
        assert_eq!(names(text).unwrap(), CLASS, "{text}");
        assert_eq!(names(String::from_iter(text.nfd())).unwrap(), CLASS, "{text}");
        let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(names(wide).unwrap(), CLASS, "{text}");
    }
}

#[test]
fn what_is_left_out_is_told() {
    let list = read("LỚP 7B\nSTT,Họ tên\n1,Lê An\n,Tống Sơn\nSĩ số: 2\n,Cô Lan\n".as_bytes(), "").unwrap();
    assert_eq!(Vec::from_iter(list.names.iter().map(|name| name.as_str())), ["Lê An", "Tống Sơn"]);
    assert_eq!(list.left_out, ["LỚP 7B", "Sĩ số: 2", "Cô Lan"]);
}

#[test]
fn an_unclear_list_is_refused_with_its_cause() {
    let lost = ListError::BadName { row: 4, text: "Tr?n An".to_owned(), cause: NameError::Character('?') };
    for (text, error) in [
        ("", ListError::NoNames),
        ("STT,Họ và tên\n", ListError::NoNames),
        ("Lê An,Lê Văn Ba\nVũ Chi,Vũ Văn Tư\n", ListError::UnclearColumns),
        ("Lê An\nVũ, Chi\nĐỗ Dung\n", ListError::UnclearColumns),
        ("STT,Họ tên,STT,Họ tên\n1,Lê An,3,Vũ Chi\n", ListError::UnclearColumns),
        ("Name\nLê An\n\nTr?n An\n", lost),
        ("STT,Họ tên,Nữ\n1,Lê An,\n2,,x\n", ListError::MissingName { row: 3, number: "2".to_owned() }),
        (&"Lê An\n".repeat(201), ListError::TooMany(201)),
    ] {
        assert_eq!(names(text), Err(error), "{text}");
    }
    assert!(matches!(names(b"PK\x03\x04broken"), Err(ListError::Unreadable(_))));
}

fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for &name in sheets {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.merge_range(1, 1, 1, 4, "DANH SÁCH HỌC SINH", &Format::new()).unwrap();
        sheet.write(3, 1, "STT").unwrap();
        sheet.merge_range(3, 2, 3, 3, "Họ và tên", &Format::new()).unwrap();
        for (pupil, row) in CLASS.iter().zip(4..).take(if name.contains("7B") { 3 } else { 1 }) {
            let (family, given) = pupil.rsplit_once(' ').unwrap();
            sheet.write(row, 1, row - 3).unwrap().write_row(row, 2, [family, given]).unwrap();
        }
    }
    workbook.add_worksheet();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_gives_its_one_list_or_the_groups_own() {
    assert_eq!(names(workbook(&["7A", "Lớp 7B"])).unwrap(), CLASS);
    assert_eq!(names(workbook(&["Trang 1"])).unwrap(), CLASS[..1]);
    assert_eq!(names(workbook(&["7A", "7C"])), Err(ListError::SeveralSheets(vec!["7A".into(), "7C".into()])));
    assert_eq!(names(include_bytes!("class.ods")).unwrap(), CLASS);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_names_or_a_cause(text in "((STT|Họ|Tên|Họ và tên|Lê An|1|12\\. |Tổng số|[\",;\t\n ])){0,30}") {
        prop_assert!(names(text).map_or(true, |names| !names.is_empty()));
    }
}
