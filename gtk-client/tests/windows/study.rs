//! The study board, the review and the puzzles.

use std::{fs, path::Path, process::Command};

use hoilang_common::Game;
use hoilang_engines::puzzles::{self, Source};

use crate::support::*;

fn stop(client: &Client, name: &str) {
    client.photograph(&format!("study-{name}"));
    client.has_named_everything();
    client.clips_nothing();
}

fn opening(data: &Path, screen: (i32, i32), language: &str, name: &str, content: impl AsRef<[u8]>) -> Client {
    fs::write(data.join(name), content).unwrap();
    Client::on_screen(screen, data, language, &["--profile", "An", data.join(name).to_str().unwrap()])
}

/// An XQF file from before its encryption: a chariot and two generals, with a comment and a side line.
fn annotated_xqf() -> Vec<u8> {
    let mut bytes =
        [&b"XQ\x0a"[..], &[0; 13], &[1, 255, 255, 255, 40], &[255; 15], &[39], &[255; 11], &[0; 976]].concat();
    for (from, to, flags, comment) in [(0, 0, 0xf0, "Red wins."), (1, 8, 0x0f, "Slow."), (1, 31, 0, "Mate.")] {
        bytes.extend([from + 24, to + 32, flags, 0]);
        bytes.extend((comment.len() as u32).to_le_bytes().into_iter().chain(comment.bytes()));
    }
    bytes
}

#[test]
fn an_annotated_xqf_gets_a_line_and_a_note_and_is_saved_and_reopened_whole() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let mut client = opening(data.path(), (1366, 768), "en", "ending.xqf", annotated_xqf());
    client.hears("Red wins.");
    client.click("X9-6");
    client.sees("Checkmate.");
    client.click("Make this the main line");
    client.click("Previous move");
    client.drag_piece(&client.points(false), "a1a5");
    client.sees("• Study");
    client.fill("Note", "Too <b>slow");
    client.click("Analysis");
    client.sees("loses in");
    stop(&client, "1-tree");

    client.keys("ctrl+s");
    client.choose_file(&data.path().join("mine"), "Save");
    client.hears("The game is saved");
    let saved = || fs::read_to_string(data.path().join("mine.cotuong")).unwrap().replace('\n', " ");
    assert!(saved().contains("{Red wins.} 1. a1d1 {Mate.} (1. a1a8 {Slow.}) (1. a1a5 {Too <b>slow})"), "{}", saved());
    client.click("Delete this move and what follows");
    client.keys("ctrl+s");
    eventually("it was saved in place", || !saved().contains("a1a5"));
    client.click("Undo the last change");
    client.quit();
    client.sees("Save this study?");
    client.click("Save…");
    client.exits();

    let client =
        Client::open(data.path(), "en", &["--profile", "An", data.path().join("mine.cotuong").to_str().unwrap()]);
    client.click("X9.4");
    client.hears("Too <b>slow");
}

#[test]
fn a_lost_game_is_reviewed_and_its_blunder_is_tried_again() {
    let _turn = turn_with_a_core();
    let data = tempfile::tempdir().unwrap();
    let client = opening(data.path(), (800, 600), "en", "lost.caro", "0,0 1,1 1,0 2,1 2,0 3,1 3,0 9,9");
    client.sees("Play on from here");
    client.click_at(client.cell("4,0"));
    client.sees("Five in a row");
    stop(&client, "2-over");
    client.click("Review");
    client.place("Next mistake");
    client.click("Previous move");
    client.sees("Blunder: J10 (loses in 1). Better was E1");
    stop(&client, "3-review");
    client.click("Try again");
    client.sees("Find a better move");
    client.click_at(client.cell("0,1"));
    client.sees("Not that one.");
    client.click_at(client.cell("4,0"));
    client.sees("Yes, that is a good move.");
    stop(&client, "4-retried");
    client.click("Back to the review");

    client.keys("ctrl+shift+s");
    client.choose_file(&data.path().join("lost.psq"), "Save");
    client.sees("The notes and side lines would be left out.");
    client.click("Cancel");
    assert!(!data.path().join("lost.psq").exists());
    client.click("Play on…");
    stop(&client, "5-company");
    client.click("The other side");
    client.click("Start");
    client.sees("Move 9: ");
    client.sees("Your turn");
}

#[test]
fn a_puzzle_of_each_game_is_solved_and_stays_solved() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let say = |key: &str| message("vi", key);
    let mut client = Client::on_screen((800, 600), data.path(), "vi", &["--profile", "An"]);
    client.place(&say("puzzles"));
    stop(&client, "6-home");
    client.click(&say("puzzles"));
    for game in [Game::CoTuong, Game::Caro, Game::OAnQuan] {
        let puzzle = puzzles::of(game).find(|puzzle| puzzle.source == Source::Mined && puzzle.grade == 2).unwrap();
        let record = puzzle.record().unwrap();
        let is_far = (record.ply + record.settings.options.listed(hoilang_common::rules::Side::First).index()) % 2 == 1;
        client.click(game.title());
        client.click(&named("vi", "solve-named", &named("vi", "puzzle-grade", "2")));
        client.sees(&say("your-turn"));
        stop(&client, &format!("7-{game:?}"));
        let mut left = puzzle.solution().len().div_ceil(2);
        for text in puzzle.solution().iter().step_by(2) {
            match game {
                Game::CoTuong => client.drag_piece(&client.points(is_far), text),
                Game::Caro => client.click_at(client.cell_of(puzzles::CARO_SIZE, text)),
                _ => client.sow(text),
            }
            left -= 1;
            client.sees(&if left == 0 { say("attempt-solved") } else { named("vi", "puzzle-task", &left.to_string()) });
            if game == Game::OAnQuan {
                client.click_if_it_can_be(&say("skip"));
            }
        }
        if game == Game::Caro {
            client.focus();
            client.click(&say("next-puzzle"));
            eventually("the board had the focus", || client.cells().contains(&client.focused()));
        }
        client.click(&say("back"));
    }
    client.quit();
    client.exits();
    let client = Client::on_screen((800, 600), data.path(), "vi", &["--profile", "An"]);
    client.click(&say("puzzles"));
    client.sees("1/");
    stop(&client, "8-puzzles");
}

#[test]
fn a_position_of_each_game_is_set_up_by_hand_and_an_impossible_one_is_refused() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let client = Client::on_screen((800, 600), data.path(), "en", &["--profile", "An"]);
    let set_up = |game: &str, has_work: bool| {
        client.sees("Which game would you like to study?");
        client.click(game);
        if has_work {
            client.click("Don’t save");
        }
        client.click("More for this study");
        client.choose_in_popup(&["Set up a position…"]);
        client.sees("Use this position");
    };
    client.click("Study");
    set_up("Cờ tướng", false);
    client.click("Clear");
    client.click("Use this position");
    client.sees("the generals face each other");
    stop(&client, "9-set-up-co-tuong");
    for (piece, point) in [("Black general", "d9"), ("Red chariot", "a1")] {
        client.click(piece);
        client.click_at(client.points(false)(point));
    }
    client.click("Use this position");
    client.click("Analysis");
    client.click("wins in 1 X9-6");
    client.sees("Checkmate.");

    client.keys("ctrl+n");
    set_up("Caro", true);
    ["5,5", "6,5"].into_iter().for_each(|cell| client.click_at(client.cell(cell)));
    client.click("Use this position");
    client.sees("Now X has 2 and O has 0.");
    client.click("O");
    client.click_at(client.cell("9,9"));
    stop(&client, "9-set-up-caro");
    client.click("Use this position");
    client.sees("Next: O");

    client.keys("ctrl+n");
    set_up("Ô ăn quan", true);
    stop(&client, "9-set-up-o-an-quan");
    client.click("Use this position");
    client.sees("wins");
    stop(&client, "9-o-an-quan");
}

#[test]
fn a_collection_is_searched_and_an_outside_engine_analyses_with_its_options() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let games = [("Cám", "7,7 1-0"), ("Lê Văn Đức", "8,8 0-1"), ("Bụt", "9,9 *")];
    let text = games.map(|(name, moves)| format!("[First \"{name}\"]\n1. {moves}\n\n")).concat();
    let client = opening(data.path(), (1366, 768), "en", "club.caro", text);
    client.sees("0–1");
    stop(&client, "a-collection");
    client.fill("Search by player, event or date", "duc");
    client.loses_sight_of("Cám");
    client.click("Open");
    client.sees("Game 2 of 3…");
    client.click("Next game");
    client.sees("Bụt");

    let engine = data.path().join("ong");
    let script = "#!/bin/sh\nx=3\nwhile read -r order; do case $order in \
        START*) echo OK;; 'INFO thread_num 4') x=4;; DONE) echo $x,0;; esac; done";
    // Written by another process, since a file that this one holds open for writing cannot be run.
    Command::new("sh")
        .args(["-c", "printf %s \"$0\" > \"$1\"; chmod +x \"$1\"", script])
        .arg(&engine)
        .status()
        .unwrap();
    client.click("Analyse with: Built-in engine");
    client.click("Another engine…");
    client.choose_file(&engine, "Open");
    client.sees("D1");
    client.click("Analyse with: ong");
    client.click("Options of ong…");
    client.fill("thread_num", "4");
    stop(&client, "b-options");
    client.click("Save");
    client.sees("E1");
    let profile = || fs::read_to_string(data.path().join("hoilang/profiles/An.json")).unwrap_or_default();
    eventually("the options were kept", || profile().contains("thread_num"));
}

#[test]
fn a_match_with_another_person_puts_the_study_away_until_it_is_over() {
    let _turn = turn();
    let hall = Hall::new();
    let client = Client::guest(hall.data(), &hall.address, "An");
    let binh = hall.bot("Bình");
    client.keys("ctrl+e");
    client.sees("Which game would you like to study?");
    client.click("Caro");
    client.click("Analysis");
    client.sees("%");
    binh.ask("create_room", json!({"game": "caro"}));
    binh.ask("invite", json!({"name": "An"}));
    client.click("Accept");
    binh.take(|event| event["type"] == "room" && event["players"].as_array().unwrap().len() == 2);
    client.loses_sight_of("Analysis");
    binh.ask("start", json!({}));
    client.sees("Resign");
    client.keys("ctrl+e");
    client.click("Resign");
    client.click("Keep playing");
    client.sees("Draw?");
    assert!(!client.texts().iter().any(|text| ["Analysis", "Review", "Study"].contains(&text.as_str())));
}
