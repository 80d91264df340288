//! Comments and side lines in each format that has them. The files are made here from the formats' descriptions.

use hoilang_common::{
    Reason,
    record::{self, Format},
    rules::{Side, Verdict},
};

use crate::{move_text, read_whole};

const ANNOTATED: &str = "{Mở đầu} 1. h2e2 h9g7 {Lên mã} (1... h7e7 2. h0g2 {Thuận pháo} (2. b0c2)) 2. h0g2 1-0";

fn games(bytes: impl AsRef<[u8]>) -> String {
    let games = read_whole(bytes.as_ref(), None).map_err(|error| error.to_string());
    games.map_or_else(|error| error, |games| Vec::from_iter(games.iter().map(move_text)).join(" | "))
}

/// A record of CCBridge's with the usual start. Each move has its flags, its two points and its comment.
fn cbr(moves: &[(u8, u8, u8, &str)]) -> Vec<u8> {
    let mut bytes = vec![0; 2214];
    bytes[..15].copy_from_slice(b"CCBridge Record");
    bytes[1076] = b'A';
    bytes[2076] = 1;
    let ranks = "rnbakabnr..........c.....c.p.p.p.p.p..................P.P.P.P.P.C.....C..........RNBAKABNR";
    for (byte, letter) in bytes[2120..].iter_mut().zip(ranks.chars()) {
        *byte = "RNBAKCP.........rnbakcp".find(letter).filter(|_| letter != '.').map_or(0, |code| 0x11 + code as u8);
    }
    for &(flags, from, to, comment) in moves {
        let text = Vec::from_iter(comment.encode_utf16().flat_map(u16::to_le_bytes));
        bytes.extend([flags | if text.is_empty() { 0 } else { 4 }, 0, from, to]);
        if !text.is_empty() {
            bytes.extend((text.len() as u32).to_le_bytes().into_iter().chain(text));
        }
    }
    bytes
}

#[test]
fn one_annotated_game_is_the_same_in_every_format() {
    let binary = cbr(&[
        (0, 0, 0, "Mở đầu"),
        (0, 70, 67, ""),
        (2, 7, 24, "Lên mã"),
        (1, 88, 69, ""),
        (0, 25, 22, ""),
        (3, 88, 69, "Thuận pháo"),
        (1, 82, 65, ""),
    ]);
    let forum = "[DhtmlXQ][DhtmlXQ_result]红胜[/DhtmlXQ_result][DhtmlXQ_movelist]774770627967[/DhtmlXQ_movelist]
        [DhtmlXQ_move_1_3_2]1927[/DhtmlXQ_move_1_3_2][DhtmlXQ_move_0_2_1]72427967[/DhtmlXQ_move_0_2_1]
        [DhtmlXQ_comment0]Mở đầu[/DhtmlXQ_comment0][DhtmlXQ_comment2]Lên mã[/DhtmlXQ_comment2]
        [DhtmlXQ_comment1_3]Thuận pháo[/DhtmlXQ_comment1_3][/DhtmlXQ]";
    let typed = "Mở đầu\n1. P2-5 M8.7 Lên mã\n(1... P8-5 2. M2.3 (Thuận pháo) (2. M8.7))\n2. M2.3 1-0";
    for bytes in [ANNOTATED.as_bytes(), &binary, forum.as_bytes(), typed.as_bytes()] {
        assert_eq!(games(bytes), ANNOTATED);
    }
    let library = [&b"CCBridgeLibrary\0"[..], &[7; 900], &binary, &[0; 99], &binary].concat();
    assert_eq!(games(library), [ANNOTATED; 2].join(" | "));
    assert_eq!(games(&binary[..binary.len() - 2]), "the file ends too soon");
}

#[test]
fn ccbridges_xml_is_read_with_its_comments() {
    let xml =
        "<?xml version='1.0'?>\n<ChineseChessRecord><Head><Red>An &amp; Chi</Red><RecordResult>2</RecordResult></Head>
        <MoveList><Move value='00-00'><![CDATA[<a>]]></Move><Move value='77-47' end='1'>Pháo đầu</Move></MoveList>";
    assert_eq!(games(format!("{xml}</ChineseChessRecord>")), "{<a>} 1. h2e2 {Pháo đầu} 0-1");
    assert_eq!(games(format!("{xml}</Head>")), "line 3: it is not well-formed XML");
}

#[test]
fn a_side_line_that_cannot_be_played_is_kept_as_text() {
    assert_eq!(games("1. h2e2 (1. b2e2 a0a1 {why} b9c7) h9g7"), "1. h2e2 (1. b2e2 {(a0a1 why b9c7)}) 1... h9g7 *");
    assert_eq!(games("(h2e2) 1. b2e2 (better is h2e2)"), "{h2e2} 1. b2e2 {better is h2e2} *");
}

#[test]
fn a_game_that_is_played_on_differently_keeps_its_old_moves_as_a_side_line() {
    let mut game = read_whole(b"1. h2e2 h9g7 {a} 2. h0g2", None).unwrap().remove(0);
    game.moves[1..].fill("b9c7".into());
    game.moves.pop();
    game.ply = 2;
    assert_eq!(move_text(&game), "1. h2e2 b9c7 (1... h9g7 {a} 2. h0g2) *");
}

#[test]
fn caro_is_read_from_sgf_and_from_letters_and_rows() {
    for (text, wanted) in [
        (
            "(;GM[4]SZ[15]RE[W+R];C[a\\]]B[hh](;W[ig])(;W[gg];B[aa]))\n(;AB[aa][bb]AW[cc])",
            "1. 7,7 {a]} 8,6 (1... 6,6 2. 0,0) 0-1 | 1. 0,0 2,2 2. 1,1 *",
        ),
        ("(;GM[1]SZ[19];B[pd])", "line 1: the tag GM cannot be \"1\""),
        ("(;B[hh]\n;B[hi])", "line 2: the tag B cannot be \"hi\""),
        ("(;B[hh];W[zz])", "move 2, \"25,25\", cannot be played: it is off the board"),
        ("(;B[hh];W[", "the file ends too soon"),
        ("h8i9j10", "1. 7,7 8,6 2. 9,5 *"),
        ("1. J10 K11 {i9} 2. S19", "1. 9,9 10,8 {i9} 2. 18,0 *"),
        ("[Black \"An\"]\n[GameType \"61,20\"]\n1. a1 1-0", "1. 0,19 1-0"),
        ("1. h8 i9 2. g7 h7\n3. h8", "line 2: move 5, \"7,7\", cannot be played: that cell is taken"),
        ("g6g5 h9g7", "line 1: move 1, \"g6g5\", cannot be played: the mover has no such piece there"),
    ] {
        assert_eq!(games(text), wanted, "{text}");
    }
}

#[test]
fn a_psq_keeps_a_result_that_its_moves_do_not_show() {
    let game = read_whole(b"Piskvorky 20x20, 11:11, 0\n10,10,5\nA\nB\n-1\n2,Freestyle\n", None).unwrap().remove(0);
    assert_eq!(game.decision, Some((Verdict::Win(Side::Second), Reason::Other)));
    assert!(game.write(Format::Psq).unwrap().ends_with("2,Freestyle\r\n"));
}

#[test]
fn a_long_reading_tells_how_far_it_is_and_can_be_called_off() {
    let mut shares = Vec::new();
    let reading = record::read_watched("1. h2e2 *\n".repeat(100).as_bytes(), None, |share| {
        shares.push(share);
        if share < 0.5 { std::ops::ControlFlow::Continue(()) } else { std::ops::ControlFlow::Break(()) }
    });
    assert!(reading.is_err() && shares.is_sorted() && shares.len() == 49, "{shares:?}");
}

#[test]
fn a_librarys_preface_is_a_comment_on_the_start() {
    let mut preface = cbr(&[(1, 0, 0, "Lời nói đầu")]);
    preface[2120..2210].fill(0);
    let record = record::read(&preface, None).unwrap().remove(0).whole().unwrap();
    assert_eq!((record.moves.len(), record.tree()[record::ROOT].comment.as_str()), (0, "Lời nói đầu"));
}
