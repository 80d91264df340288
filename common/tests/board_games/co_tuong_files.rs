use encoding_rs::{BIG5, GBK, WINDOWS_1252};
use hoilang_common::{
    record,
    record::{Format, LONGEST_GAME, MOST_GAMES},
    rules::{Side, Verdict},
};

use crate::read_whole;

const OPENING: &str = "h2e2 h9g7 h0g2 i9h9";

/// Each game's moves, with a bar between games.
fn moves(bytes: impl AsRef<[u8]>) -> String {
    let games = read_whole(bytes.as_ref(), None).map_err(|error| error.to_string());
    games
        .map_or_else(|error| error, |games| games.iter().map(|game| game.moves.join(" ")).collect::<Vec<_>>().join("|"))
}

#[test]
fn a_game_is_found_in_whatever_surrounds_it() {
    for text in [
        "P2-5 M8.7 M2.3 X9-8",
        "1.P2-5 m8.7; 2.M2.3 x9-8;",
        "1) P2-5, M8.7 2) M2.3, X9-8",
        "1/ P2-5 M8.7\n2/ M2.3 X9-8",
        "Ván 1 (2013)\nĐỏ: An\n\n1. P2-5 M8.7\nĐỏ có thể đi M8.7 trước.\n2. M2.3 X9-8\nHết",
        "1. Khai cuộc\n1. P2-5\n1... M8.7\n2. M2.3\n2... X9-8",
        "1.炮二平五马8进72.马二进三车9平8",
        "1956年全国赛\n着法：1、炮二平五　马８进７\n2、马二进三　车９平８\n（红胜）",
        " 1. 炮二平五 *\n    马８进７\n 2. 马二进三 * 车９平８ *\n=====\n欢迎访问 http://example.org/ :( [url]",
        "[Event \"The \"Open\"\"]\n[TimeControl \"40/600\"]\n[Result \"?\"]\n1. Che2 {+0.1/9\nHc7} Hg7 $1 2.\nHg2 Rh9 1-0",
        "1. Che3 Hg8 2. Hg3 Rh10",
        "Nước 1: P2-5 M8.7\nNước 2: M2.3 X9-8 Đỏ ưu\n1 - 0",
        "Đỏ: P2-5\nĐen: M8.7\nĐỏ: M2.3\nĐen: X9-8",
        "[Video HD] Ván hay\n1. P2-5 M8.7 (Đen lên mã; Đỏ đáp) ; 2. M2.3 X9-8",
        "1\nP2-5\nM8.7\n2\nM2.3\nX9-8",
        "| 1 | P2-5 | M8.7 |\n| 2 | M2.3 | X9-8 |",
        "1. P2-5\n2. M8.7\n3. M2.3\n4. X9-8",
        "Sau 1. P2-5 M8.7 là khai cuộc.\n1 - Phao 2 binh 5 Ma 8 tan 7\n2 - M2.3 X9-8",
        "[Event \"x\"]\n第1局\n中炮对三步虎\n第1回合 炮二平五① 马8进7\n一步好棋\n第2回合 马二进三 车9平8 黑方认输",
        "1. H2-E2 (1. B2-E2 (1. C3-C4 {)}) B9-C7) 1... H9-G7 ; h7e7\n2. H0-G2 I9-H9 ½-½",
        "position startpos moves h2e2 h9g7 h0g2 i9h9",
        "1. P2-5 M8.7\n2. M2.3 X9-8\nB7.1 cũng thường được đi ở đây.",
        "1. C2=5 H8+7\n\nH8+7 guards the centre.\n\n2. H2+3 ....\n2 .... R9=8 Both sides are out",
        "1. P2-5 2 M8.7 2. M2.3 1 X9-8",
        "I. Pháo hai bình năm.....M8*7\nII. Mã hai tấn ba Xe chín bình tám",
        "[game]\nFORMAT WXF\nSTART{\n1. P2-5 M8.7\nDIAG{ #1 RED }\n2. M2.3 X9-8\n}END[/game]",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR[] w, h2e2 h9g7 h0g2 i9h9",
        "FORMAT  \tWXF\nGAME    \nRED An ; 1137 ;;\n/*G5*/\n\nSTART{\n 1.  C2.5!  h8+7  !!2.  H2+3  r9.8  !\n}END\n",
    ] {
        assert_eq!(moves(text), OPENING, "{text}");
    }
}

#[test]
fn every_encoding_and_line_end_is_read_with_its_names() {
    let simplified = "[Red \"许银川\"]\n1. 炮二平五 马８进７\n2. 马二进三 车９平８\n";
    let traditional = "[Red \"許銀川\"]\n1. 炮二平五 馬８進７\n2. 馬二進三 車９平８\n";
    let vietnamese = "[Red \"Mai Thanh Minh\"]\n1. P2–5 M8.7\n2. M2.3 X9–8\n";
    let no_chinese_moves = format!("[Event \"全国象棋个人锦标赛\"]\n[Red \"许银川\"]\n{OPENING}");
    let legacy = [(simplified, GBK), (traditional, GBK), (traditional, BIG5), (vietnamese, WINDOWS_1252)];
    for (text, encoding) in legacy.into_iter().chain([(no_chinese_moves.as_str(), GBK)]) {
        for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
            let marked = format!("\u{feff}{text}");
            let mut files = vec![encoding.encode(&text).0.into_owned(), text.clone().into(), marked.clone().into()];
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                files.push(marked.encode_utf16().flat_map(unit).collect());
            }
            for bytes in files {
                assert_eq!(moves(&bytes), OPENING, "{text}");
                assert!(text.contains(&format!("[Red \"{}\"]", read_whole(&bytes, None).unwrap()[0].names[0])));
            }
        }
    }
}

#[test]
fn games_are_told_apart_and_a_damaged_one_spoils_no_other() {
    let puzzle = "3k5/9/9/9/9/9/9/9/R8/4K4";
    for (text, games) in [
        ("P2-5 M8.7 1-0\nVán 2\nB7.1".to_owned(), "h2e2 h9g7|c3c4"),
        ("An - Chi\nh2e2 h9g7\nA calm reply\nh0g2\n\nChi - An\nh2e2 b9c7".to_owned(), "h2e2 h9g7 h0g2|h2e2 b9c7"),
        ("[Site \"https://www.pychess.org/a\"]\n1. Ch5".to_owned(), "h2h4"),
        ("1. g4 g5 2. xg5".to_owned(), "g3g4 g6g5 g4g5"),
        ("4k4/9/9/6P2/9/6P2/9/9/9/3K5 w\n1. P3+1 K5+1 2. P-=2".to_owned(), "g4g5 e9e8 g5h5"),
        ("position startpos moves b1c3 b8e8 a1b1".to_owned(), "b0c2 b7e7 a0b0"),
        ("1. P2-5 M8.7 7. M2.3 X9-8 3. B7.1".to_owned(), "h2e2 h9g7 h0g2 i9h9 c3c4"),
        (format!("Thế cờ: {puzzle} w\n1. X9.1"), "a1a2"),
        ("[Red \"A\"]\nh2e2\n[Red \"B\"]\nb2e2".to_owned(), "h2e2|b2e2"),
        ("1. P2-5 M8.7 2. M2.3\n\nVán 2\n1. B7.1".to_owned(), "h2e2 h9g7 h0g2|c3c4"),
        ("h2e2 1-0\nSee 12. b2e2 at our site\n[Event \"\"]\nc3c4".to_owned(), "h2e2|c3c4"),
        (format!("{puzzle} w\n{puzzle} b - - 0 1 moves d9d8\nFEN: {puzzle} r"), "|d9d8|"),
    ] {
        assert_eq!(moves(&text), games, "{text}");
    }
    for damage in ["h2h9 h2h9", "h2e2 {oops", "h2e2 (b2e2", "[Site Huế]", "[FEN \"9/9\"]"] {
        let games = record::read(format!("[Event \"1\"]\n{damage}\n\n[Event \"2\"]\n{OPENING}").as_bytes(), None);
        let sound: Vec<_> = games.unwrap().into_iter().map(|game| game.whole().ok().map(|game| game.ply)).collect();
        assert_eq!(sound, [None, Some(4)], "{damage}");
    }
}

#[test]
fn a_bad_move_is_named_and_the_game_before_it_is_kept() {
    let two_chariots = "[FEN \"5k3/9/9/9/9/R8/9/R8/9/4K4 w\"]\n";
    let cannon_or_soldier = "[FEN \"5k3/9/9/7P1/9/9/7C1/9/9/4K4 w\"]\n";
    for (text, kept, message) in [
        (
            "1. P2-5 M8.7\n2. M2.4".to_owned(),
            2,
            "line 2: move 3, \"M2.4\", cannot be played: the horse's leg is blocked",
        ),
        (
            "1. C2.5 H8+7 2. C2+1".to_owned(),
            2,
            "line 1: move 3, \"C2+1\", cannot be played: the mover has no such piece",
        ),
        (
            "炮二平五\n马８乎７\n马二进三".to_owned(),
            1,
            "line 2: move 2, \"马8乎7\", cannot be played: it is not a move",
        ),
        ("1. P2-0 M8.7\n2. M2.3".to_owned(), 0, "line 1: move 1, \"P2-0\""),
        ("炮二平五 马8进7\n马二迸三车9平8 车一平二".to_owned(), 2, "line 2: move 3, \"马二迸三车9平8\""),
        ("P2-5 nhầm M2.3".to_owned(), 1, "line 1: move 2, \"nhầm\""),
        (
            "1. P2-5 M8.7\nLên mã. 2. M2.3 X9-8\n3. B7.1 B7.1\n4. M8.7".to_owned(),
            2,
            "line 3: move 3, \"B7.1\", cannot be played: its number",
        ),
        (
            "1. P2-5 M8.7\n2. M2.3 X9-8\nBiến khác\n2. B7.1".to_owned(),
            4,
            "line 4: move 5, \"B7.1\", cannot be played: its number",
        ),
        ("1. P2-5\nM8.7 là nước hay nhất.".to_owned(), 1, "line 2: \"M8.7\" could be the next move, or the start of"),
        ("1. Ch5".to_owned(), 0, "line 1: move 1, \"Ch5\", cannot be played: it could be more than one"),
        ("h2e2 oops h9g7".to_owned(), 1, "line 1: move 2, \"oops\""),
        ("h2e2\nh9g".to_owned(), 1, "line 2: move 2, \"h9g\""),
        ("[Red \"An\"]\n1. oops h9g7\n2. h0g2".to_owned(), 0, "line 2: move 1, \"oops\""),
        (format!("{two_chariots}X9-8"), 0, "line 2: move 1, \"X9-8\", cannot be played: it could be more than one"),
        (format!("{cannon_or_soldier}C2.1"), 0, "line 2: move 1, \"C2.1\", cannot be played: it could be more than"),
    ] {
        let reading = record::read(text.as_bytes(), None).unwrap().remove(0);
        let fault = reading.fault.unwrap().to_string();
        assert!(fault.starts_with(message) && reading.record.ply == kept, "{fault}");
    }
    assert_eq!(moves(format!("[Format \"WXF\"]\n{cannon_or_soldier}C2.1")), "h3i3");
}

#[test]
fn with_black_to_move_a_file_still_lists_red_first() {
    let text = "[Event \"Tết\"]\n[Red \"An\"]\n[Black \"Bình\"]\n[FEN \"3k5/9/9/9/9/9/9/9/R8/4K4 b\"]\n1. Tg4.1 1-0";
    let game = read_whole(text.as_bytes(), None).unwrap().remove(0);
    assert_eq!((&*game.names[0], game.verdict()), ("Bình", Some(Verdict::Win(Side::Second))));
    let written = game.write(Format::Own).unwrap();
    for part in ["[Game \"Chinese Chess\"]\n[Event \"Tết\"]", "[Red \"An\"]", "[Format \"ICCS\"]\n\n1... d9d8\n1-0\n"]
    {
        assert!(written.contains(part), "{written}");
    }
    assert!(game.write(Format::Pgn).unwrap().contains("1... D9-D8"));
}

#[test]
fn a_game_that_went_past_the_rules_opens_whole_with_its_own_result() {
    let game = read_whole(format!("{}0-1", "h0g2 h9g7 g2h0 g7h9 ".repeat(40)).as_bytes(), None).unwrap().remove(0);
    assert_eq!((game.moves.len(), game.verdict()), (160, Some(Verdict::Win(Side::Second))));
}

#[test]
fn what_is_beyond_a_limit_is_refused() {
    assert_eq!(moves(format!("h2e2 {}{}", "(b2e2 ".repeat(20_000), ")".repeat(20_000))), "h2e2");
    assert!(moves("(;)".repeat(MOST_GAMES + 1)).contains("more than 250000 games"));
    assert!(moves("h0g2 h9g7 g2h0 g7h9 ".repeat(LONGEST_GAME / 4 + 1)).contains("longer than 5000 moves"));
}

#[test]
fn a_tag_padded_with_nuls_means_what_it_will_once_it_is_saved() {
    let record = &read_whole(b"[TimeControl \"300+5\0\0\"]\n1. P2-5", None).unwrap()[0];
    assert_eq!((record.settings.base_seconds, record.settings.increment_seconds), (300, 5));
}

#[test]
fn a_fen_that_a_comment_or_a_tag_quotes_does_not_set_the_game_up() {
    let fen = "4k4/9/9/9/9/9/9/9/R8/3K5 w";
    for start in [
        "1. h2e2 {FEN: @}",
        "1. h2e2\n{FEN: @}",
        "1. h2e2 【FEN: @】",
        "1. h2e2 (cf: @)",
        "1. h2e2 ; now: @\n",
        "1. h2e2\n; FEN: @\n",
        "[Event \"Thế: @\"]\n1. h2e2",
    ] {
        assert_eq!(moves(start.replace('@', fen) + " h9g7 2. h0g2 i9h9"), OPENING, "{start}");
    }
    assert_eq!(moves(format!("【局面】：{fen}\n1. a1a2")), "a1a2");
}

#[test]
fn the_marks_of_moves_are_saved_again() {
    let text = "1. P2-5! $1 M8.7 ?? (1... P8-5!? {Ừ}) 2. M2.3 {Hay}\n$14 X9-8";
    let saved = read_whole(text.as_bytes(), None).unwrap()[0].write(Format::Pgn).unwrap();
    assert!(saved.ends_with("1. H2-E2! $1 H9-G7??\n(1... H7-E7!? {Ừ})\n2. H0-G2 $14 {Hay} I9-H9\n*\n"), "{saved}");
    assert_eq!(read_whole(saved.as_bytes(), None).unwrap()[0].write(Format::Pgn).unwrap(), saved);
}
