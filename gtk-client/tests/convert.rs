//! `hoilang convert`, with no display.

// Clippy allows this in test functions, but not in the helper that they share.
#![allow(clippy::unwrap_used)]

use std::{fs, process::Command};

use serde_json::{Value, json};

/// What it prints, or else its complaint.
fn convert(name: &str, content: &str, flags: &[&str]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoilang"));
    let output =
        command.current_dir(&folder).env_remove("DISPLAY").args(["convert", name]).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn as_json(name: &str, content: &str, game: &str) -> Value {
    serde_json::from_str(&convert(name, content, &["--to", "json", "--game", game]).unwrap()).unwrap()
}

#[test]
fn a_game_keeps_its_rule_and_verdict_through_psq_and_back() {
    let five = "[Rule \"blocked\"]\n1,0 0,0 2,0 6,0 3,0 2,5 4,0 4,5 5,0";
    let psq = convert("a.caro", five, &["--to", "psq"]).unwrap();
    let pgn = convert("a.psq", &psq, &["--to", "pgn"]).unwrap();
    assert_eq!(as_json("b.caro", &pgn, "1"), as_json("a.caro", five, "1"));
    assert_eq!(as_json("b.caro", &pgn, "1")["verdict"], Value::Null);
    assert_eq!(as_json("b.caro", &pgn.replace("blocked", "free").replace('*', "1-0"), "1")["verdict"], "first");
}

#[test]
fn a_later_game_can_be_chosen_and_a_failure_names_its_cause() {
    assert_eq!(
        as_json("a.oanquan", "1+ *\n2+ *", "2"),
        json!({"game": "o_an_quan", "moves": ["2+"], "verdict": null, "scores": [6, 0]})
    );
    for (content, flags, cause) in [
        ("1+", ["--to", "json", "--game", "2"], "a.oanquan has no game 2"),
        ("1+", ["--to", "psq", "--game", "1"], "only a game of Caro"),
        ("1+\n1+", ["--to", "json", "--game", "1"], "a.oanquan: line 2: move 2"),
    ] {
        let complaint = convert("a.oanquan", content, &flags).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn a_game_of_co_tuong_gives_its_position_and_counts_red_as_first() {
    let mate = "[FEN \"3k5/1r7/9/9/9/9/9/9/r8/4K4 b\"]\n1... 车2进8";
    let cotuong = convert("a.pgn", mate, &["--to", "cotuong"]).unwrap();
    let position = "3k5/9/9/9/9/9/9/9/r8/1r2K4 w - - 1 2";
    assert_eq!(
        as_json("a.cotuong", &cotuong, "1"),
        json!({"game": "co_tuong", "moves": ["b8b0"], "verdict": "second", "position": position})
    );
    assert_eq!(as_json("a.txt", "1. P2-5 M8.9 P5.9 *\n1. B7.1", "2")["moves"], json!(["c3c4"]));
    assert!(convert("a.caro", "1,1", &["--to", "cotuong"]).unwrap_err().contains("only a game of Cờ tướng"));
}
