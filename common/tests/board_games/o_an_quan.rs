use hoilang_common::{
    Game,
    games::{
        Position,
        o_an_quan::{Board, End, PITS, Step, Stones},
    },
    rules::{MoveError, Rules, Side, Verdict},
};
use rand::{
    SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::{Value, json};

use crate::settings;

fn after(options: Value, moves: &str) -> Board {
    let Ok(Position::OAnQuan(board)) =
        Position::after(settings(Game::OAnQuan, options).options, moves.split_whitespace())
    else {
        panic!("{moves}")
    };
    board
}

fn sequences(board: &Board, depth: u32) -> usize {
    let follow = |sowing| {
        let mut next = board.clone();
        next.play(sowing).unwrap();
        sequences(&next, depth - 1)
    };
    if depth == 1 { board.legal_moves().len() } else { board.legal_moves().into_iter().map(follow).sum() }
}

/// The citizens and the mandarins, wherever they are.
fn census(stones: &Stones) -> (u8, usize) {
    let holdings = Side::BOTH.map(|side| stones.holding(side));
    let citizens =
        (0..PITS).map(|pit| stones.citizens(pit)).chain(holdings.map(|holding| holding.citizens + holding.gathered));
    let mandarins = (0..PITS).filter(|&pit| stones.has_mandarin(pit)).count();
    (citizens.sum::<u8>() + stones.in_hand(), mandarins + usize::from(holdings[0].mandarins + holdings[1].mandarins))
}

#[test]
fn the_move_sequences_from_the_start_are_as_many_as_is_known() {
    let counts: Vec<usize> = (1..=7).map(|depth| sequences(&after(json!({}), ""), depth)).collect();
    assert_eq!(counts, [10, 80, 664, 5128, 38_476, 278_360, 1_987_420]);
}

#[test]
fn a_known_game_has_its_known_score() {
    let moves = "2+ 7- 3+ 9+ 4- 10- 3- 10+ 2- 7- 4- 8+ 4+ 9- 2+ 10- 4+ 11- 3- 10+ 2+ 8+ 3+";
    let board = after(json!({}), moves);
    assert_eq!((board.scores(), board.verdict()), (Some([46, 14]), Some(Verdict::Win(Side::First))));
    assert_eq!(after(json!({"mandarin_value": 10}), moves).scores().unwrap().iter().sum::<i32>(), 70);
}

#[test]
fn random_games_conserve_their_stones_at_every_step_and_always_end() {
    let mut rng = StdRng::seed_from_u64(8484);
    let mut ends = Vec::new();
    let mut loans = 0;
    let mut spared = 0;
    for game in 0..3000 {
        let young = game % 2 == 0;
        let value = if game % 3 == 0 { 10 } else { 5 };
        let mut board = after(json!({"young_mandarin": young, "mandarin_value": value}), "");
        for ply in 0.. {
            assert!(ply < 2000, "the game does not end");
            // Players who shun captures are the ones who run short of citizens.
            let mut moves = board.legal_moves();
            moves.shuffle(&mut rng);
            let captures = |&sowing: &_| {
                let mut captured = false;
                board.clone().play_watched(sowing, |step, _| captured |= matches!(step, Step::Capture { .. })).unwrap();
                captured
            };
            let Some(sowing) = moves.into_iter().min_by_key(|sowing| game % 5 == 0 && captures(sowing)) else { break };
            let mut before = *board.stones();
            let watch = |step, stones: &Stones| {
                assert_eq!(census(stones), (50, 2));
                match step {
                    Step::Capture { pit, .. } if young && before.has_mandarin(pit) => {
                        assert!(before.citizens(pit) >= 5)
                    }
                    Step::Spare { .. } => spared += usize::from(young),
                    Step::Borrow { .. } => loans += 1,
                    _ => {}
                }
                before = *stones;
            };
            board.play_watched(sowing, watch).unwrap();
        }
        let stones = board.stones();
        let for_nobody =
            [0, 6].map(|pit| i32::from(stones.citizens(pit)) + value * i32::from(stones.has_mandarin(pit)));
        assert_eq!(board.scores().unwrap().iter().chain(&for_nobody).sum::<i32>(), 50 + 2 * value);
        ends.push(board.end().unwrap());
    }
    assert!(loans > 0 && spared > 0 && ends.contains(&End::MandarinsGone) && ends.contains(&End::NoRefill));
}

/// Players who never capture or pass a mandarin pit if they can help it soon shuffle to and fro.
#[test]
fn a_third_occurrence_of_a_position_ends_the_game() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut repetitions = 0;
    for _ in 0..300 {
        let mut board = after(json!({}), "");
        let key = |board: &Board| {
            (
                (0..PITS)
                    .map(|pit| (board.stones().citizens(pit), board.stones().has_mandarin(pit)))
                    .collect::<Vec<_>>(),
                board.mover(),
            )
        };
        let mut seen = vec![key(&board)];
        while board.end().is_none() {
            let is_quiet = |&sowing: &_| {
                let mut quiet = true;
                board
                    .clone()
                    .play_watched(sowing, |step, _| {
                        quiet &= !matches!(step, Step::Capture { .. } | Step::Drop { pit: 0 | 6 })
                    })
                    .unwrap();
                quiet
            };
            let moves = board.legal_moves();
            let sowing = moves.iter().copied().find(is_quiet).or(moves.choose(&mut rng).copied()).unwrap();
            board.play(sowing).unwrap();
            seen.push(key(&board));
            assert!(
                seen.iter().filter(|&earlier| *earlier == key(&board)).count() <= 2,
                "it went on past a third time"
            );
        }
        repetitions += usize::from(board.end() == Some(End::Repetition));
    }
    assert!(repetitions > 0);
}

#[test]
fn a_refused_move_says_why() {
    let mut position = Position::OAnQuan(after(json!({}), "1+"));
    for (text, error) in [
        ("2+", MoveError::NotYourPit),
        ("6-", MoveError::NotYourPit),
        ("12+", MoveError::OffBoard),
        ("7", MoveError::Notation),
        ("+7+", MoveError::Notation),
    ] {
        assert_eq!(position.play(text), Err(error), "{text}");
    }
    let mut position = Position::OAnQuan(after(json!({}), "2+"));
    assert_eq!(position.play("8+"), Err(MoveError::EmptyPit));
}
