//! The turn-based room: clocks, storing, offers, absences and restarts.

use hoilang_common::{
    ErrorCode::*,
    Outcome,
    Outcome::*,
    Reason,
    games::{BoardSettings, Position},
    protocol::{GameState, Hand, OfferKind, SetPosition},
};
use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

use super::*;
use crate::{
    matches::{HomeRoom, MoveLog, Unfinished},
    play::{MatchAction, RoomTimeouts, Ticket},
    room::Orphan,
};

pub fn room(game: Game, settings: Value, players: &[i64]) -> Bench {
    Bench::seating_for(game, Action::Configure(settings.as_object().unwrap().clone()), players)
}

/// A game of Caro with a minute each and 2 s a move, and its first and second movers.
pub fn caro() -> (Bench, i64, i64) {
    let mut bench = room(Game::Caro, json!({"base_seconds": 60, "increment_seconds": 2}), &[1, 2]);
    bench.ask(1, Action::Start).unwrap();
    bench.store(true);
    let first = bench.log().first as i64 + 1;
    (bench, first, 3 - first)
}

impl Bench {
    pub fn board(&mut self, player: i64, action: MatchAction) -> Result<(), ErrorCode> {
        self.ask(player, Action::Play(action))
    }

    /// Asks, and lets the store do what that sets it to.
    pub fn board_stored(&mut self, player: i64, action: MatchAction) -> Result<(), ErrorCode> {
        self.board(player, action)?;
        self.store(true);
        Ok(())
    }

    pub fn play(&mut self, player: i64, text: &str) -> Result<(), ErrorCode> {
        self.board_stored(player, MatchAction::Play { ply: self.log().moves.len(), text: text.into() })
    }

    pub fn log(&self) -> MoveLog {
        let mut log = MoveLog::default();
        for entry in &self.journal {
            log.apply(entry.clone());
        }
        log
    }

    /// The game as a new connection is shown it.
    pub fn state(&mut self, player: i64) -> GameState {
        self.events(player);
        self.ask(player, Action::Return).unwrap();
        self.events(player)
            .into_iter()
            .find_map(|event| if let Event::Position(state) = event { Some(state) } else { None })
            .unwrap()
    }

    pub fn clocks(&mut self, player: i64) -> Vec<u64> {
        self.state(player).clocks.unwrap().iter().map(|clock| clock.ms).collect()
    }

    pub fn ending(&self, player: i64) -> (Reason, Outcome, u32) {
        let end = self.offered.last().unwrap();
        (end.reason, end.results[player as usize - 1].outcome, end.results[player as usize - 1].points)
    }

    /// Has each side make one move, after which the game counts.
    pub fn begin(&mut self, first: i64) {
        self.play(first, "18,18").unwrap();
        self.play(3 - first, "19,19").unwrap();
    }

    /// Loses all but what is stored.
    fn restart(&mut self) {
        let start = self.started.last().unwrap();
        let game = Unfinished {
            table: None,
            id: format!("match {}", self.started.len()),
            ranked: true,
            room: HomeRoom { code: "123456".parse().unwrap(), listed: true },
            settings: BoardSettings::of(start.game).unwrap().merged(&start.settings).unwrap(),
            entrants: start.entrants.clone(),
            blocks: Vec::new(),
            entries: self.journal.clone(),
        };
        let now = self.epoch + Duration::from_millis(self.now_ms);
        self.machine =
            Machine::reopen(Orphan::Playing(game.into()), now, RoomTimeouts::default(), SmallRng::seed_from_u64(2))
                .unwrap();
        self.job = None;
    }
}

#[test]
fn a_move_is_judged_by_its_ply_then_its_turn_then_the_rules() {
    let (mut bench, x, o) = caro();
    assert_eq!(bench.board(o, MatchAction::Play { ply: 1, text: "nonsense".into() }), Err(StalePly));
    assert_eq!(bench.play(o, "nonsense"), Err(NotYourTurn));
    assert_eq!(bench.play(x, "nonsense"), Err(IllegalMove));
}

#[test]
fn a_move_is_neither_answered_nor_shown_until_it_is_stored_and_that_wait_is_free() {
    let (mut bench, x, o) = caro();
    bench.wait(10_000);
    bench.heard.clear();
    for works in [false, true] {
        bench.board(x, MatchAction::Play { ply: 0, text: "1,1".into() }).unwrap();
        bench.wait(100_000);
        assert!(!bench.answers.contains_key(&Ticket(bench.tickets)) && bench.heard.is_empty());
        bench.store(works);
        assert_eq!(bench.answer(Ticket(bench.tickets)), if works { Ok(()) } else { Err(StorageUnavailable) });
    }
    assert_eq!(bench.clocks(o), [52_000, 60_000]);
}

#[test]
fn a_move_as_the_flag_falls_is_too_late() {
    let (mut bench, x, o) = caro();
    bench.begin(x);
    bench.now_ms += 61_999;
    bench.play(x, "1,1").unwrap();
    bench.now_ms += 62_000;
    assert_eq!(bench.play(o, "2,2"), Err(NotPlaying));
    assert_eq!(bench.ending(x), (Reason::Timeout, Win, 5));
}

#[test]
fn a_draw_needs_consent_and_lapses_when_the_other_side_moves() {
    let (mut bench, x, o) = caro();
    let offer = MatchAction::Offer(OfferKind::Draw);
    let accept = MatchAction::Answer(OfferKind::Draw, true);
    bench.board(x, offer.clone()).unwrap();
    assert_eq!((bench.board(x, accept.clone()), bench.board(x, offer.clone())), (Err(NoSuchOffer), Err(CannotOffer)));
    bench.play(x, "1,1").unwrap();
    bench.play(o, "2,2").unwrap();
    assert_eq!(bench.board(o, accept.clone()), Err(NoSuchOffer));
    bench.board(x, offer).unwrap();
    bench.play(x, "3,3").unwrap();
    bench.board(o, accept).unwrap();
    assert_eq!(bench.ending(o), (Reason::Agreed, Draw, 1));
}

#[test]
fn a_takeback_returns_to_the_askers_last_turn() {
    let (mut bench, x, o) = caro();
    let ask = MatchAction::Offer(OfferKind::Takeback);
    bench.play(x, "1,1").unwrap();
    assert_eq!(bench.board(o, ask.clone()), Err(CannotOffer));
    for (player, text) in [(o, "2,2"), (x, "3,3"), (o, "4,4")] {
        bench.play(player, text).unwrap();
    }
    for (asker, accept, left) in [(o, false, 4), (x, true, 2), (o, true, 1)] {
        bench.board(asker, ask.clone()).unwrap();
        bench.board_stored(3 - asker, MatchAction::Answer(OfferKind::Takeback, accept)).unwrap();
        assert_eq!(bench.state(x).moves.len(), left);
    }
    assert_eq!(bench.board(x, MatchAction::SetPosition(SetPosition::new(Vec::new(), name(1)))), Err(NotALocalGame));
}

#[test]
fn a_rematch_needs_both_and_swaps_the_sides() {
    let (mut bench, x, o) = caro();
    let rematch = MatchAction::Offer(OfferKind::Rematch);
    bench.begin(x);
    bench.board_stored(o, MatchAction::Resign { name: None }).unwrap();
    assert_eq!(bench.ending(x), (Reason::Resigned, Win, 5));
    bench.board_stored(x, rematch.clone()).unwrap();
    assert!(!bench.machine.summary().playing);
    bench.board_stored(o, rematch.clone()).unwrap();
    assert_eq!(bench.state(x).first, name(o));

    bench.begin(o);
    bench.ask(x, Action::Leave).unwrap();
    bench.store(true);
    assert_eq!((bench.ending(o), bench.board(o, rematch)), ((Reason::Resigned, Win, 5), Err(CannotOffer)));
}

#[test]
fn someone_gone_for_a_minute_can_be_claimed_against() {
    let (mut bench, x, o) = caro();
    bench.begin(x);
    bench.drop_connection(o);
    bench.wait(30_000);
    bench.play(x, "1,1").unwrap();
    bench.wait(29_999);
    assert_eq!(bench.board(x, MatchAction::Claim), Err(CannotClaim));
    bench.wait(1);
    bench.board(x, MatchAction::Claim).unwrap();
    assert_eq!(bench.ending(x), (Reason::Claimed, Win, 5));
}

#[test]
fn after_a_restart_no_time_is_charged_to_a_player_until_they_are_back() {
    let (mut bench, x, o) = caro();
    bench.wait(5000);
    bench.play(x, "1,1").unwrap();
    bench.now_ms += 3_600_000;
    bench.restart();
    assert!(bench.state(x).paused);
    bench.wait(600_000);
    assert_eq!(bench.clocks(o), [57_000, 60_000]);
    bench.wait(1000);
    assert_eq!(bench.clocks(x), [57_000, 59_000]);

    bench.restart();
    bench.state(o);
    bench.play(o, "2,2").unwrap();
    bench.wait(600_000);
    assert_eq!(bench.clocks(x), [57_000, 62_000]);

    bench.restart();
    bench.wait(7 * 24 * 3_600_000);
    assert!(bench.closed && bench.voided == ["match 1"]);
}

#[test]
fn a_player_whom_the_hall_cut_off_is_charged_nothing_from_then_until_they_are_back() {
    let (mut bench, x, o) = caro();
    let cut_off = |bench: &mut Bench, player, ms_ago| {
        bench.feed(Input::CutOff(AccountId(player), bench.epoch + Duration::from_millis(bench.now_ms - ms_ago)));
    };
    // The flag is overdue when the news comes.
    bench.now_ms += 61_000;
    cut_off(&mut bench, x, 58_000);
    bench.wait(600_000);
    assert!(bench.state(o).paused);
    assert_eq!(bench.clocks(x), [57_000, 60_000]);

    // The other's absence stops nothing until it is their turn.
    cut_off(&mut bench, o, 0);
    bench.wait(1000);
    bench.play(x, "1,1").unwrap();
    bench.wait(600_000);
    assert_eq!(bench.clocks(o), [58_000, 60_000]);
}

#[test]
fn throws_stay_secret_a_tie_is_thrown_again_and_the_late_are_thrown_for() {
    let mut bench = room(Game::OAnQuan, json!({}), &[1, 2]);
    bench.ask(1, Action::Start).unwrap();
    bench.store(true);
    assert_eq!(bench.play(1, "1+"), Err(NotYourTurn));
    bench.board(1, MatchAction::Throw(Hand::Rock)).unwrap();
    bench.board(1, MatchAction::Throw(Hand::Paper)).unwrap();
    assert!(!serde_json::to_string(&bench.events(2)).unwrap().contains("rock"));
    bench.board(2, MatchAction::Throw(Hand::Rock)).unwrap();
    assert!(
        matches!(&bench.events(2)[..], [Event::Thrown { .. }, Event::Throwing(again)] if again.waiting_for.len() == 2)
    );
    bench.wait(14_999);
    assert!(bench.events(2).is_empty());
    bench.wait(600_000);
    bench.store(true);
    assert_eq!(bench.state(1).moves.len(), 0);
}

#[test]
fn at_one_screen_one_connection_plays_both_sides_and_leaving_is_no_loss() {
    let mut bench = room(Game::Caro, json!({"base_seconds": 10}), &[1]);
    bench.ask(1, Action::ShareScreen { name: None }).unwrap();
    let set = |moves: &[&str]| {
        MatchAction::SetPosition(SetPosition::new(moves.iter().map(|&text| text.into()).collect(), "P1 (2)".into()))
    };
    assert_eq!(bench.board(1, set(&["1,1", "1,1"])), Err(IllegalMove));
    bench.board_stored(1, set(&["1,1"])).unwrap();
    bench.play(1, "2,2").unwrap();
    bench.play(1, "3,3").unwrap();
    bench.board_stored(1, set(&["1,1", "2,2"])).unwrap();
    bench.wait(1000);
    bench.drop_connection(1);
    bench.wait(SEAT_TIMEOUT_MS - 1);
    assert_eq!((bench.state(1).to_move.as_str(), bench.clocks(1)), ("P1 (2)", vec![9000, 10_000]));
    bench.ask(1, Action::Leave).unwrap();
    assert!(bench.closed && bench.offered.is_empty() && bench.voided.len() == 1);
}

#[test]
fn the_computer_answers_a_move_even_after_a_failed_store_and_declines_a_draw() {
    let mut bench = room(Game::Caro, json!({}), &[1]);
    bench.ask(1, Action::AddComputer { level: 1 }).unwrap();
    bench.ask(1, Action::Start).unwrap();
    bench.store(true);
    bench.play(1, "9,9").unwrap();
    let moment = bench.machine.running_match().unwrap().position_to_search().unwrap();
    bench.feed(Input::SearchDone(moment - 1, Some("9,9".to_owned())));
    bench.feed(Input::SearchDone(moment, Some("8,8".to_owned())));
    for works in [false, true] {
        bench.wait(500);
        bench.store(works);
    }
    bench.board(1, MatchAction::Offer(OfferKind::Draw)).unwrap();
    assert_eq!(bench.state(1).moves.len(), 2);
}

#[test]
fn in_any_order_of_events_what_players_are_shown_is_what_is_stored_and_a_game_ends_once() {
    let mut rng = SmallRng::seed_from_u64(8484);
    let mut reasons = Vec::new();
    for run in 0..400 {
        let game = [Game::Caro, Game::OAnQuan][run % 2];
        let mut bench = room(game, json!({"size": 10, "base_seconds": 90}), &[1, 2]);
        let options =
            BoardSettings::of(game).unwrap().merged(json!({"size": 10}).as_object().unwrap()).unwrap().options;
        let mut shown = Vec::new();
        for _ in 0..400 {
            let player = rng.random_range(1..=2);
            let kind = *[OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch].choose(&mut rng).unwrap();
            let text =
                Position::after(options, &shown).unwrap().legal_moves().choose(&mut rng).cloned().unwrap_or_default();
            match rng.random_range(0..200) {
                0..70 => drop(bench.board(player, MatchAction::Play { ply: shown.len(), text })),
                70..140 => bench.store(rng.random_bool(0.9)),
                140..150 => drop(bench.board(player, MatchAction::Throw(*Hand::ALL.choose(&mut rng).unwrap()))),
                150..158 => drop(bench.board(player, MatchAction::Offer(kind))),
                158..168 => drop(bench.board(player, MatchAction::Answer(kind, rng.random()))),
                168..176 => drop(bench.ask(player, Action::Start)),
                176..186 => drop(bench.ask(player, Action::Return)),
                186..190 => bench.now_ms += rng.random_range(0..40_000),
                190..193 => bench.drop_connection(player),
                193..198 => drop(bench.board(player, MatchAction::Claim)),
                198 => drop(bench.board(player, MatchAction::Resign { name: None })),
                _ if rng.random_bool(0.2) => drop(bench.ask(player, Action::Leave)),
                _ => {}
            }
            for (_, event) in std::mem::take(&mut bench.heard) {
                match event {
                    Event::Position(state) => shown = state.moves,
                    Event::Moved(moved) if moved.ply == shown.len() => shown.push(moved.text),
                    Event::Moved(moved) => panic!("move {} came after {} moves", moved.ply, shown.len()),
                    _ => continue,
                }
                assert_eq!(shown, bench.log().moves);
            }
            if bench.closed {
                break;
            }
        }
        while bench.job.is_some() {
            bench.store(true);
        }
        assert_eq!(bench.answers.len() as u64, bench.tickets, "a request was never answered");
        assert!(bench.stored.windows(2).all(|pair| pair[0] != pair[1]));
        for end in &bench.offered {
            assert!(bench.offered.iter().all(|other| other.id != end.id || other == end));
            let points: Vec<u32> = end.results.iter().map(|result| result.points).collect();
            assert!([[5, 0], [0, 5], [1, 1], [0, 0]].iter().any(|allowed| points == allowed), "{end:?}");
            reasons.push(end.reason);
        }
    }
    for reason in [Reason::Finished, Reason::Timeout, Reason::Resigned, Reason::Agreed, Reason::Claimed] {
        assert!(reasons.contains(&reason), "no game ended as {reason:?}");
    }
}
