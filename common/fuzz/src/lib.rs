//! What must hold of any file at all.

use hoilang_common::games::co_tuong::Notation;
use hoilang_common::record;
use hoilang_common::record::Format;
use hoilang_common::record::Reading;
use hoilang_common::record::Record;

/// Whatever is read can be played, and opens the same once it is saved or its moves are copied.
pub fn check(bytes: &[u8], extension: Option<&str>) {
    for Reading { record, .. } in record::read(bytes, extension).unwrap_or_default() {
        assert!(record.ply <= record.moves.len() && record.position_at(record.moves.len()).is_ok());
        let again = reread(&record.write(Format::Own).expect("every game has a file"));
        assert_eq!((again.settings, &again.moves, again.ply), (record.settings, &record.moves, record.ply));
        assert_eq!((again.verdict(), again.tree()), (record.verdict(), record.tree()));
        if let Ok(sgf) = record.write(Format::Sgf) {
            assert_eq!(reread(&sgf).tree(), record.tree());
        }
        if record.settings.game() == hoilang_common::Game::CoTuong && !record.moves.is_empty() {
            for &notation in Notation::ALL.iter() {
                assert_eq!(reread(&record.move_text(notation)).moves, record.moves);
            }
        }
    }
}

fn reread(text: &str) -> Record {
    match record::read(text.as_bytes(), None).as_deref() {
        Ok([Reading { record, fault: None, .. }]) => record.clone(),
        other => panic!("{text:?} gave {other:?}"),
    }
}
