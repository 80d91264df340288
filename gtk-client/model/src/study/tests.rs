use hoilang_common::record::{self, Format};

use super::*;

fn study(text: &str) -> Study {
    Study::of_file(record::read(text.as_bytes(), Some("caro")).unwrap().remove(0).record)
}

fn moves_text(study: &Study) -> String {
    let text = study.record().write(Format::Own).unwrap();
    text.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_side_line_is_tried_noted_promoted_and_deleted_and_each_step_is_undone() {
    let mut study = study("1. 7,7 8,8 2. 9,9 1-0");
    let mut versions = vec![moves_text(&study)];
    study.go_to(study.previous());
    assert!(!study.play("7,7") && study.play("9,9") && !study.is_unsaved());
    study.go_to(study.previous());
    type Edit = fn(&mut Study);
    let edits: [(Edit, &str); 4] = [
        (|study| _ = study.play("6,6"), "1. 7,7 8,8 2. 9,9 (2. 6,6) 1-0"),
        (
            |study| ["b", "be", "better "].map(|text| study.write_note(study.at(), text))[0],
            "1. 7,7 8,8 2. 9,9 (2. 6,6 {better}) 1-0",
        ),
        (Study::promote, "1. 7,7 8,8 2. 6,6 {better} (2. 9,9) *"),
        (Study::delete, "1. 7,7 8,8 2. 9,9 1-0"),
    ];
    for (edit, wanted) in edits {
        edit(&mut study);
        assert_eq!(moves_text(&study), wanted);
        versions.push(wanted.to_owned());
    }
    for wanted in versions.iter().rev().skip(1) {
        study.undo();
        assert_eq!(moves_text(&study), *wanted);
    }
    assert!(!study.can_undo() && !study.is_unsaved());
    study.redo();
    assert!(study.is_unsaved());
    assert_eq!(study.moves(), ["7,7", "8,8", "6,6"]);
}

#[test]
fn a_plain_game_opens_at_its_end_and_an_explained_one_at_its_start() {
    assert_eq!(study("1. 7,7 8,8").moves().len(), 2);
    assert_eq!(study("1. 7,7 {the middle} 8,8").moves().len(), 0);
}

#[test]
fn play_after_a_resignation_is_a_side_line_and_the_result_stays() {
    let mut study = study("1. 7,7 8,8 0-1");
    assert!(study.decided().is_some() && study.game.can_move() && study.play("9,9"));
    assert_eq!(moves_text(&study), "1. 7,7 8,8 (1... 8,8 2. 9,9) 0-1");
    let reopened = record::read(study.record().write(Format::Own).unwrap().as_bytes(), None).unwrap().remove(0).record;
    assert_eq!(reopened, study.record());
}

#[test]
fn a_position_that_was_set_up_is_unsaved_from_the_start() {
    let record = study("1. 7,7").record();
    let mut own = Study::of_own(record.clone());
    assert!(own.is_unsaved());
    own.mark_saved(&record);
    assert!(!own.is_unsaved());
}
