//! Budgets here count positions and not time, so that no test depends on the machine's speed.

use std::time::Duration;

use hoilang_common::{
    Game,
    games::{BoardSettings, Options, Position},
    rules::{Side, Verdict},
};
use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::*;

fn position(game: Game, settings: Value, moves: &str) -> Position {
    let settings = BoardSettings::of(game).unwrap().merged(settings.as_object().unwrap()).unwrap();
    Position::after(settings.options, moves.split_whitespace()).unwrap()
}

fn reply(position: &Position, level: u8, nodes: u64, seed: u64) -> String {
    analyse(position, level, &Budget { nodes, ..Budget::of(Duration::from_secs(3600)) }, seed).unwrap().best().clone()
}

#[test]
fn every_level_plays_only_legal_moves_and_the_top_one_beats_the_first() {
    for (game, settings) in [
        (Game::Caro, json!({"size": 10, "rule": "exact_blocked"})),
        (Game::OAnQuan, json!({})),
        (Game::CoTuong, json!({})),
    ] {
        for levels in [[5, 1], [1, 5], [2, 3], [4, 2]] {
            let mut position = position(game, settings.clone(), "");
            let mut ply = 0;
            while position.verdict().is_none() {
                position.play(&reply(&position, levels[ply % 2], 2000, ply as u64)).unwrap();
                ply += 1;
            }
            let top = levels.iter().position(|&level| level == 5).map(|at| Verdict::Win(Side::at(at)));
            assert!(top.is_none() || position.verdict() == top, "{game:?} {levels:?}");
        }
    }
}

#[test]
fn the_first_level_sometimes_overlooks_a_plain_threat_and_the_third_does_not() {
    let three = position(Game::Caro, json!({}), "5,5 0,0 6,6 19,0 7,7");
    let blocks = |level| (0..40).filter(|&seed| ["4,4", "8,8"].contains(&&*reply(&three, level, 2000, seed))).count();
    assert!((5..30).contains(&blocks(1)) && blocks(3) == 40, "{} {}", blocks(1), blocks(3));
}

#[test]
fn in_caro_each_rule_decides_what_wins_and_what_must_be_blocked() {
    let gapped_six = "1,1 0,9 2,1 2,9 3,1 4,9 5,1 6,9 6,1";
    let between_two = "0,0 1,0 9,9 2,0 9,11 3,0 6,0 4,0";
    for (rule, moves, spot, wanted) in [
        ("free", gapped_six, "4,1", true),
        ("blocked", gapped_six, "4,1", true),
        ("exact", gapped_six, "4,1", false),
        ("free", between_two, "5,0", true),
        ("exact_blocked", between_two, "5,0", false),
    ] {
        let played = reply(&position(Game::Caro, json!({"rule": rule}), moves), 5, 5000, 1);
        assert_eq!(played == spot, wanted, "{rule} {played}");
    }
}

#[test]
fn in_caro_a_forced_win_by_threes_and_fours_is_won_or_headed_off_under_every_rule() {
    // X has two open twos that cross, and O's marks are far away.
    let forks = "8,8 0,0 9,8 19,0 10,9 0,19 10,10";
    for rule in ["free", "exact", "blocked", "exact_blocked"] {
        let winner_after = |moves: &str| {
            let mut position = position(Game::Caro, json!({"rule": rule}), moves);
            (0..6).map_while(|_| choose_and_play(&mut position)).count();
            position.verdict()
        };
        assert_eq!(winner_after(&format!("{forks} 19,19")), Some(Verdict::Win(Side::First)), "{rule}");
        assert_eq!(winner_after(forks), None, "{rule}");
    }
}

fn choose_and_play(position: &mut Position) -> Option<String> {
    position.verdict().is_none().then(|| position.play(&reply(position, 5, 3000, 1)).unwrap())
}

/// Whether the mover can force a win within so many plies, by trying everything.
fn can_win(position: &Position, mover: Side, plies: u8) -> bool {
    position.legal_moves().iter().any(|text| wins_after(position, text, mover, plies))
}

fn wins_after(position: &Position, text: &str, mover: Side, plies: u8) -> bool {
    let after = |position: &Position, text: &str| {
        let mut next = position.clone();
        next.play(text).map(|_| next).unwrap()
    };
    let next = after(position, text);
    let won = Some(Verdict::Win(mover));
    let still_wins = |reply: Position| reply.verdict() == won || (plies > 2 && can_win(&reply, mover, plies - 2));
    next.verdict()
        .map_or_else(|| next.legal_moves().iter().all(|text| still_wins(after(&next, text))), |v| Some(v) == won)
}

#[test]
fn in_o_an_quan_an_endgame_that_can_be_won_is_kept_won() {
    let mut rng = SmallRng::seed_from_u64(8484);
    let mut endgames = 0;
    while endgames < 60 {
        let mut position = position(Game::OAnQuan, json!({"young_mandarin": endgames % 2 == 0}), "");
        let mut ply = 0;
        while position.verdict().is_none() {
            if ply > 10 && !can_win(&position, Side::at(ply), 2) && can_win(&position, Side::at(ply), 4) {
                assert!(wins_after(&position, &reply(&position, 5, 100_000, 1), Side::at(ply), 4));
                endgames += 1;
            }
            position.play(&position.legal_moves().choose(&mut rng).unwrap().clone()).unwrap();
            ply += 1;
        }
    }
}

#[test]
fn every_line_can_be_played_and_the_top_level_sees_beyond_its_own_move() {
    let budget = Budget { nodes: 20_000, ..Budget::of(Duration::from_secs(3600)) };
    for options in Game::ALL.into_iter().filter_map(Options::of) {
        let mut position = Position::new(options);
        let mut longest = 0;
        for ply in 0..12 {
            let Some(found) = analyse(&position, 5, &budget, ply) else { break };
            let mut ahead = position.clone();
            assert!(found.line().iter().all(|text| ahead.play(text).is_ok()), "{found:?}");
            longest = longest.max(found.line().len());
            position.play(found.best()).unwrap();
        }
        assert!(longest > 1, "{options:?}");
    }
}

#[test]
fn a_score_is_the_movers_and_counts_the_plies_of_a_forced_win() {
    let budget = Budget { nodes: 50_000, ..Budget::of(Duration::from_secs(3600)) };
    let score = |game, settings, moves| analyse(&position(game, settings, moves), 5, &budget, 1).unwrap().score;
    let open_three = "5,5 0,0 6,5 19,0 7,5 0,19";
    assert_eq!(score(Game::Caro, json!({}), open_three).plies_to_win(), Some(3));
    let two_chariots = json!({"fen": "3k5/R8/9/9/9/9/9/9/9/1R2K4 w"});
    assert_eq!(score(Game::CoTuong, two_chariots, "").plies_to_win(), Some(1));
    let a_chariot_up = json!({"fen": "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"});
    assert!(score(Game::CoTuong, a_chariot_up.clone(), "") > Score(300));
    assert!(score(Game::CoTuong, a_chariot_up, "g3g4") < Score(-300));
}

#[test]
fn in_o_an_quan_the_first_level_loses_about_half_its_games_to_random_play() {
    use rand::{SeedableRng, seq::IndexedRandom};

    let mut rng = rand::rngs::SmallRng::seed_from_u64(1);
    let mut lost = 0;
    for game in 0..200 {
        let computer = Side::at(game);
        let mut position = position(Game::OAnQuan, json!({}), "");
        for ply in 0.. {
            let Some(random) = position.legal_moves().choose(&mut rng).cloned() else { break };
            let own = || reply(&position, 1, 100, (1000 * game + ply) as u64);
            position.play(&if Side::at(ply) == computer { own() } else { random }).unwrap();
        }
        lost += usize::from(position.verdict() == Some(Verdict::Win(computer.other())));
    }
    assert!((80..=120).contains(&lost), "{lost} of 200");
}

/// With a million positions to spend, the search finds that the second player is lost even after blocking the four.
#[test]
fn a_second_try_that_loses_at_once_is_wrong_however_deeply_it_is_searched() {
    let options = Options::of(Game::Caro).unwrap();
    let ending =
        |last: &str| Vec::from_iter("9,9 8,9 10,9 9,10 11,9 10,10 12,9".split(' ').chain([last]).map(String::from));
    let mut blunders = Vec::new();
    review::review(options, &ending("0,0"), 7, &Budget::of_nodes(2000), |reviewed| {
        blunders.extend(reviewed.mark.map(|_| reviewed));
        std::ops::ControlFlow::Continue(())
    });
    let is_mended_by = |last| blunders[0].is_mended_by(options, &ending(last), &Budget::of_nodes(1_000_000));
    assert_eq!(["0,0", "0,1", "13,9"].map(is_mended_by), [false, false, true]);
}
