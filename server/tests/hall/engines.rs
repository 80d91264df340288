//! `hoilang-server engine`, as another program would drive it.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use hoilang_common::games::co_tuong::Move;

/// All that the engine says to a script, after which its input is closed.
fn answers(game: &str, script: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoilang-server"));
    let mut engine = command.args(["engine", game]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn co_tuong_greets_counts_and_answers_in_both_protocols() {
    let stalemated = "position fen 3k5/R8/9/9/9/9/9/9/9/4K4 b\ngo depth 2";
    for (script, wanted) in [
        (
            "uci\r\nisready\r\nposition startpos moves h2e2\r\ngo perft 1".to_owned(),
            ["uciok\nreadyok\n", "searched: 45\n"],
        ),
        (format!("ucci\n{stalemated}\nquit"), ["ucciok\n", "nobestmove\nbye\n"]),
        (format!("uci\n{stalemated}"), ["uciok\n", "bestmove (none)\n"]),
        ("uci\ngo wtime 900 btime 900 winc 0 searchmoves a3a4".to_owned(), ["score cp", "bestmove a3a4\n"]),
        (
            "ucci\nposition fen 3k5/9/9/9/9/9/9/9/9/5K2R b\nbanmoves d9d8\ngo time 900".to_owned(),
            ["depth 1", "bestmove d9e9\n"],
        ),
        (
            "uci\nposition startpos moves h2h8\ngo depth 1".to_owned(),
            ["\"h2h8\" cannot be played", "bestmove (none)\n"],
        ),
        ("uci\nposition fen 9/9\nfly\ngo perft x".to_owned(), ["the FEN cannot be used", "bestmove (none)\n"]),
    ] {
        let said = answers("co-tuong", &script);
        assert!(said.contains(wanted[0]) && said.ends_with(wanted[1]), "{script}\n{said}");
    }
}

#[test]
fn co_tuong_plays_the_shortest_mate_and_does_not_lose_by_perpetual_check() {
    let said = answers("co-tuong", "uci\nposition fen 4k4/9/9/9/9/9/9/9/RR7/3K5 w\ngo depth 12");
    assert!(said.lines().rev().nth(1).unwrap().contains("score mate 2 "), "{said}");
    // Red is lost anyway, and another check on d1 would bring the position up a third time.
    let checks = "3k5/9/9/9/9/9/7rr/9/R8/5K3 w moves a1d1 d9e9 d1e1 e9d9 e1d1 d9e9 d1e1 e9d9";
    let said = answers("co-tuong", &format!("uci\nposition fen {checks}\ngo depth 1"));
    let chosen = said.lines().last().and_then(|line| line.strip_prefix("bestmove ")).unwrap();
    assert!(chosen.parse::<Move>().is_ok() && chosen != "e1d1", "{said}");
}

#[test]
fn an_endless_search_answers_while_it_runs_and_moves_when_stopped() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoilang-server"));
    let mut engine = command.args(["engine", "co-tuong"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    for (order, reply) in [("go infinite", "info depth 1"), ("isready", "readyok"), ("stop", "bestmove ")] {
        writeln!(input, "{order}").unwrap();
        let heard =
            lines.by_ref().map(Result::unwrap).find(|line| line.starts_with(reply) || !line.starts_with("info"));
        let heard = heard.unwrap();
        assert!(heard.starts_with(reply) && !heard.contains("(none)"), "{heard}");
    }
    drop(input);
    assert!(engine.wait().unwrap().success());
}

#[test]
fn caro_follows_gomocups_protocol_under_the_rule_that_it_is_given() {
    // The engine's four lies between two of the other side's marks, and the other side has a four too.
    let board = "BOARD\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n0,0,2\n6,0,2\n0,5,2\n1,5,2\n2,5,2\n3,5,2\nDONE";
    for (script, wanted) in [
        (format!("START 15\r\n{board}\r\nEND\nABOUT"), "OK\n5,0\n"),
        (format!("start 15\nINFO rule 9\nINFO timeout_turn 50\n{board}\nTAKEBACK 4,5\nRESTART"), "OK\n4,5\nOK\nOK\n"),
        ("START 20\nINFO rule 4\nBEGIN".to_owned(), "OK\nERROR renju is not played\n"),
        ("START 99\nTURN 1,1".to_owned(), "ERROR the board must be a square of 5 to 30\nERROR START must come first\n"),
        ("START 9\nTURN 9,0\nFLY".to_owned(), "OK\nERROR 9,0 is taken or off the board\nUNKNOWN \"FLY\"\n"),
    ] {
        assert_eq!(answers("caro", &script), wanted);
    }
}

#[test]
fn co_tuong_counts_in_seconds_when_told_to_and_thinks_on_after_a_ponder_hit() {
    // With 9 s of thought a move, only the depth ends these searches. With 9 ms, the time would.
    for script in [
        "ucci\nsetoption usemillisec false\ngo time 270 depth 6",
        "ucci\ngo ponder time 9000000 depth 6\nponderhit",
        "uci\ngo ponder depth 6\nponderhit",
    ] {
        let said = answers("co-tuong", script);
        assert!(said.contains("info depth 6") && said.matches("bestmove").count() == 1, "{script}\n{said}");
    }
    assert!(answers("co-tuong", "uci\ngo ponder wtime 300 btime 300\nponderhit").contains("bestmove"));
}

#[test]
fn caro_refuses_what_it_does_not_play_with_one_answer() {
    for (script, refusal) in [
        ("INFO rule 2\nBEGIN", "ERROR a continuous game is not played"),
        ("INFO rule 16\nBEGIN", "ERROR rule 16 is not played"),
        ("BOARD\n1,1,3\n2,2,1\nDONE", "ERROR the board could not be read"),
        ("SWAP2BOARD\n7,7\n8,8\n9,9\nDONE", "UNKNOWN \"SWAP2BOARD\""),
    ] {
        assert_eq!(answers("caro", &format!("START 15\n{script}\n")), format!("OK\n{refusal}\n"));
    }
}
