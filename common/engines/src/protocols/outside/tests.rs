use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use super::*;

/// What a shell script that answers orders with these cases makes of the start of a game.
fn ask(game: Game, cases: &str) -> Result<(OutsideEngine, Vec<Analysis>), EngineFault> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("engine");
    // Written by another process, since a file that this one holds open for writing cannot be run.
    let script = format!("#!/bin/sh\nwhile read -r order; do case $order in {cases} esac; done\n");
    Command::new("sh").args(["-c", "printf %s \"$0\" > \"$1\"", &script]).arg(&path).status().unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o700)).unwrap();
    let engine = OutsideEngine::start(&path, game, &[("Hash".to_owned(), "64\nquit".to_owned())].into())?;
    let lines = engine.analyse(Options::of(game).unwrap(), &[], 2, Duration::from_millis(10), &Stop::default())?;
    Ok((engine, lines))
}

#[test]
fn an_engine_plays_by_each_protocol_and_each_way_of_failing_is_told_apart() {
    let ucci = "ucci) echo 'id name Voi'; echo ucciok;;";
    let uci = "ucci) echo 'Unknown command';; uci) echo uciok;; 'go movetime'*) echo 'bestmove b2e2 ponder h9g7';;";
    let gomocup = "START*) echo OK;; ABOUT) echo 'name=\"Ong\", version=\"1\"';;";
    let plays = |name: &str, text: &str| Ok((name.to_owned(), text.to_owned()));
    for (game, cases, wanted) in [
        (Game::CoTuong, format!("{ucci} stop) echo bestmove h2e2;;"), plays("Voi", "h2e2")),
        (Game::CoTuong, uci.to_owned(), plays("engine", "b2e2")),
        (Game::CoTuong, format!("{ucci} go*) echo bestmove h2h8;;"), Err(EngineFault::Illegal("h2h8".to_owned()))),
        (Game::CoTuong, format!("{ucci} go*) exit 1;;"), Err(EngineFault::Died)),
        (Game::CoTuong, ucci.to_owned(), Err(EngineFault::Hung)),
        (Game::CoTuong, "*) exit;;".to_owned(), Err(EngineFault::NotAnEngine)),
        (Game::Caro, format!("{gomocup} DONE) echo MESSAGE 1,1; echo 9,9;;"), plays("Ong", "9,9")),
        (Game::Caro, format!("{gomocup} DONE) echo 20,9;;"), Err(EngineFault::Illegal("20,9".to_owned()))),
        (Game::Caro, "*) exit;;".to_owned(), Err(EngineFault::NotAnEngine)),
    ] {
        assert_eq!(ask(game, &cases).map(|(engine, lines)| (engine.name, lines[0].best().clone())), wanted, "{cases}");
    }
    let missing = OutsideEngine::start(Path::new("/no/such/engine"), Game::Caro, &Settings::new());
    assert!(matches!(missing, Err(EngineFault::CannotStart(_))));
}

#[test]
fn an_engines_options_are_set_and_its_lines_are_read_as_far_as_they_are_legal() {
    let options =
        "echo 'option name Hash type spin default 16 min 1 max 99'; echo 'option name Clear Hash type button'";
    let lines = "echo 'info multipv 1 score mate 2 pv h2e2 h9g7 a0a9'; echo 'info multipv 2 score cp -30 pv b2e2'";
    let cases = format!(
        "ucci) echo 'Unknown command';; uci) {options}; echo uciok;; quit) exit;; \
         'setoption name Hash value 64 quit') set=1;; go*) [ $set ] && {{ {lines}; }}; echo bestmove h2e2;;"
    );
    let (engine, lines) = ask(Game::CoTuong, &cases).unwrap();
    assert_eq!(engine.offered, [("Hash".to_owned(), "16".to_owned())]);
    assert_eq!((lines[0].line().join(" "), lines[0].score.plies_to_win()), ("h2e2 h9g7".to_owned(), Some(3)));
    assert_eq!((lines[1].best().as_str(), lines[1].score.0), ("b2e2", -30));
}
