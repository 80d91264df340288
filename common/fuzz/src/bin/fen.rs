#![no_main]

use hoilang_common::games::co_tuong::Board;
use hoilang_common::games::co_tuong::Layout;
use hoilang_common::rules::Rules;

// What follows the FEN chooses the moves that are played from it.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, choices) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(layout) = fen.parse::<Layout>() else { return };
    let mut board = Board::new(layout);
    let mut file = format!("[FEN \"{layout}\"]");
    assert_eq!(layout.to_string().parse(), Ok(layout));
    for choice in choices.bytes() {
        let Some(&next) = board.legal_moves().iter().cycle().nth(choice.into()) else { break };
        assert_eq!(board.play(next), Ok(()));
        board.warning();
        file += &format!(" {next}");
    }
    hoilang_fuzz::check(file.as_bytes(), None);
});
