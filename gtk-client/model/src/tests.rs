use std::time::{Duration, Instant};

use hoilang_common::{
    Reason, Totals,
    api::{Player, Status},
    games::race::Grain,
    protocol::Request,
};
use serde_json::{Value, json};

use super::*;

fn me() -> Player {
    Player::new(1, "An".into(), Status::Online, Totals::default())
}

fn apply(hall: &mut HallState, event: Value) -> Reaction {
    hall.apply(serde_json::from_value(event).unwrap(), false, Instant::now())
}

fn room(host: &str, phase: &str, settings: Value, rival_connected: bool) -> Value {
    let players = json!([{"name": "An", "connected": true}, {"name": "Bình", "connected": rival_connected}]);
    json!({"type": "room", "code": "123456", "game": "nhat_thoc", "host": host, "phase": phase, "settings": settings, "players": players})
}

fn deal(id: &str, sorted: &[usize]) -> Value {
    json!({"type": "deal", "match": id, "grains": [0, 1, 1], "places": [[0.1, 0.1], [0.5, 0.5], [0.9, 0.9]],
        "sorted": sorted, "starts_in_ms": 3000, "ends_in_ms": 13_000})
}

fn racing() -> HallState {
    let mut hall = HallState::new(None, me());
    apply(&mut hall, room("An", "countdown", json!({}), true));
    apply(&mut hall, deal("first", &[]));
    hall
}

#[test]
fn grains_and_a_finish_that_the_hall_missed_are_sent_on() {
    let mut hall = racing();
    let race = hall.race.as_mut().unwrap();
    assert!(race.sort(0, Grain::Paddy).is_some() && race.sort(2, Grain::Rice).is_some());
    assert_eq!((race.sort(2, Grain::Rice), race.sort(1, Grain::Paddy)), (None, None));
    race.finished = true;
    let missed = apply(&mut hall, deal("first", &[0, 1, 99])).requests;
    assert_eq!(missed, [Request::Sort { grain: 2, basket: Grain::Rice }, Request::Finish]);
    assert_eq!(hall.race.as_ref().unwrap().sorting.count(), 3);
    assert_eq!(apply(&mut hall, deal("second", &[])).requests, []);
}

#[test]
fn the_countdown_and_the_clock_round_up() {
    let now = Instant::now();
    let ms = Duration::from_millis;
    let (race, _) = Race::dealt(serde_json::from_value(deal("first", &[])).unwrap(), None, now);
    for (after, phase, left) in [
        (0, RacePhase::Countdown { seconds: 3 }, 10),
        (2999, RacePhase::Countdown { seconds: 1 }, 10),
        (3000, RacePhase::Running, 10),
        (12_999, RacePhase::Running, 1),
        (13_000, RacePhase::Over, 0),
    ] {
        assert_eq!((race.phase(now + ms(after)), race.seconds_left(now + ms(after))), (phase, left));
    }
    assert_eq!((race.next_tick(now + ms(2600)), race.next_tick(now + ms(13_001))), (Some(ms(401)), None));
}

#[test]
fn leaving_without_a_connection_is_told_to_the_next_one() {
    let mut hall = racing();
    hall.leave_room();
    assert!(hall.connected(me(), "123456".parse().ok(), Instant::now()).requests.contains(&Request::LeaveRoom));
    apply(&mut hall, room("An", "playing", json!({}), true));
    apply(&mut hall, deal("first", &[]));
    assert!(hall.room.is_none() && hall.race.is_none());

    apply(&mut hall, json!({"type": "left", "code": "123456"}));
    apply(&mut hall, room("Bình", "waiting", json!({}), true));
    assert!(hall.room.is_some());
}

#[test]
fn a_seat_that_the_hall_no_longer_holds_is_given_up() {
    let mut hall = HallState::new(None, me());
    apply(&mut hall, room("An", "waiting", json!({}), true));
    assert_eq!(hall.connected(me(), None, Instant::now()).notice, Some(Notice::SeatLost));
    assert!(hall.room.is_none());
}

#[test]
fn a_repeated_ending_shows_once() {
    let mut hall = racing();
    let voided = json!({"type": "voided", "match": "first", "reason": "a later release's reason"});
    apply(&mut hall, voided.clone());
    assert_eq!((hall.ending.take(), hall.race.is_none()), (Some(Ending::Voided(Reason::Other)), true));
    apply(&mut hall, voided);
    assert_eq!(hall.ending, None);
}

#[test]
fn start_says_what_it_is_waiting_for() {
    let both = || json!({"grains": 4, "seconds": 10});
    for (event, blocker) in [
        (room("Bình", "waiting", both(), true), Some(StartBlocker::NotHost("Bình".into()))),
        (room("An", "waiting", both(), false), Some(StartBlocker::Players)),
        (room("An", "waiting", json!({}), true), Some(StartBlocker::GrainsAndTime)),
        (room("An", "waiting", json!({"grains": 4}), true), Some(StartBlocker::Time)),
        (room("An", "waiting", both(), true), None),
    ] {
        let mut hall = HallState::new(None, me());
        apply(&mut hall, event);
        assert_eq!(hall.start_blocker(), blocker);
    }
}

#[test]
fn a_replaced_window_has_no_seat_to_give_up() {
    let mut hall = racing();
    apply(&mut hall, json!({"type": "replaced"}));
    assert_eq!(hall.leave_room(), None);
}

/// A game of Caro in which An moves first against `rival`, who is a person unless told otherwise.
fn playing(rival: Value, moves: &[&str]) -> HallState {
    let mut hall = HallState::new(None, me());
    let mut room = room("An", "playing", json!({}), true);
    room["game"] = json!("caro");
    room["players"][1].as_object_mut().unwrap().extend(rival.as_object().unwrap().clone());
    apply(&mut hall, room);
    apply(&mut hall, position(moves));
    hall
}

fn position(moves: &[&str]) -> Value {
    json!({"type": "position", "match": "m", "moves": moves, "first": "An", "to_move": "", "clocks": null, "elapsed_ms": 0, "paused": false})
}

fn moved(ply: usize, text: &str) -> Value {
    json!({"type": "moved", "ply": ply, "move": text, "to_move": "", "clocks": null, "elapsed_ms": 0})
}

#[test]
fn at_one_screen_undone_moves_can_be_redone_until_another_is_made() {
    let mut hall = playing(json!({"shared": true}), &["1,1", "2,2", "3,3"]);
    apply(&mut hall, position(&["1,1"]));
    apply(&mut hall, moved(1, "2,2"));
    assert_eq!(hall.game.as_ref().map(|game| (game.next(), game.can_move())), Some((Some(3), true)));
    apply(&mut hall, moved(2, "4,4"));
    let game = hall.game.unwrap();
    assert_eq!((game.record.moves.join(" "), game.next()), ("1,1 2,2 4,4".to_owned(), None));
}

#[test]
fn agreeing_to_drop_the_moves_after_one_ply_does_not_give_up_those_before_it() {
    let moves = ["1,1", "2,2", "3,3", "4,4", "5,6", "6,5"];
    let mut hall = playing(json!({"shared": true}), &moves);
    hall.game.as_mut().unwrap().may_branch_at = Some(2);
    for (ply, asks) in [(2, false), (1, true)] {
        apply(&mut hall, position(&moves[..ply]));
        assert_eq!(hall.game.as_ref().unwrap().would_branch("9,9"), asks);
    }
}

#[test]
fn against_the_computer_back_skips_its_turns() {
    let game = playing(json!({"computer": 1}), &["1,1", "2,2", "3,3", "4,4"]).game.unwrap();
    assert_eq!((game.previous(), game.rest_from(1)), (Some(2), Some(2)));
}

#[test]
fn online_looking_back_allows_no_move_and_a_takeback_leaves_nothing_to_redo() {
    let mut hall = playing(json!({}), &["1,1", "2,2"]);
    let game = hall.game.as_mut().unwrap();
    assert!(game.can_move());
    game.look_at(0);
    assert!(!game.can_move());
    apply(&mut hall, position(&[]));
    assert_eq!(hall.game.unwrap().next(), None);
}

#[test]
fn a_pending_move_is_sent_again_only_if_the_hall_never_got_it() {
    for (known, again) in [(&[][..], true), (&["1,1"], false)] {
        let mut hall = playing(json!({}), &[]);
        hall.game.as_mut().unwrap().pending = Some((0, "1,1".into()));
        assert_eq!(apply(&mut hall, position(known)).requests.len(), usize::from(again));
        assert_eq!(hall.game.unwrap().pending.is_some(), again);
    }
}

#[test]
fn a_clock_that_runs_out_after_an_undo_keeps_the_undone_moves() {
    let mut hall = playing(json!({"shared": true}), &["1,1", "2,2", "3,3"]);
    apply(&mut hall, position(&["1,1"]));
    let players = json!([{"name": "An", "outcome": "win", "points": 0}]);
    apply(
        &mut hall,
        json!({"type": "result", "match": "m", "game": "caro", "settings": {}, "reason": "timeout", "ranked": false, "players": players}),
    );
    let game = hall.game.unwrap();
    assert_eq!((game.live, game.record.moves.len(), game.record.verdict()), (false, 3, None));
}

#[test]
fn a_player_is_called_back_for_an_invite_a_start_and_their_own_turn_alone() {
    let mut hall = HallState::new(None, me());
    apply(&mut hall, room("An", "waiting", json!({}), true));
    let call = |event: Value| hall.call_for(&serde_json::from_value(event).unwrap());
    let moved = |next: &str| json!({"type": "moved", "ply": 0, "move": "1,1", "to_move": next, "clocks": null, "elapsed_ms": 0});
    let invite = json!({"type": "invited", "invite": "1", "from": "Chi", "game": "caro", "expires_in_ms": 1});
    assert_eq!(call(invite), Some(Call::Invite { from: "Chi".into(), game: Game::Caro }));
    assert_eq!(call(room("An", "countdown", json!({}), true)), Some(Call::Start(Game::NhatThoc)));
    assert_eq!(call(moved("An")), Some(Call::Turn(Game::NhatThoc)));
    assert_eq!([call(moved("Bình")), call(room("An", "waiting", json!({}), false))], [None, None]);
}

#[test]
fn each_second_of_the_countdown_each_grain_and_a_loss_sound_once() {
    let mut hall = racing();
    let mut cues = SoundCues::default();
    let began = Instant::now();
    let mut heard = |hall: &HallState, ms: u64| cues.advance(Some(hall), false, began + Duration::from_millis(ms));
    let countdown: Vec<Cue> = (0..8).flat_map(|nth| heard(&hall, nth * 500)).collect();
    assert_eq!(countdown, [Cue::Countdown, Cue::Countdown, Cue::Countdown, Cue::Go]);
    hall.race.as_mut().unwrap().sort(0, Grain::Paddy);
    assert_eq!((heard(&hall, 4000), heard(&hall, 4001)), (vec![Cue::Grain], vec![]));

    let players =
        json!([{"name": "An", "outcome": "loss", "points": 0}, {"name": "Bình", "outcome": "win", "points": 5}]);
    apply(
        &mut hall,
        json!({"type": "result", "match": "first", "game": "nhat_thoc", "settings": {}, "reason": "finished", "ranked": true, "players": players}),
    );
    assert_eq!((heard(&hall, 5000), heard(&hall, 5001)), (vec![Cue::Loss], vec![]));
}

fn caro_room(phase: &str, base_seconds: u32) -> Value {
    let mut room = room("Bình", phase, json!({"base_seconds": base_seconds}), true);
    room["game"] = "caro".into();
    room
}

fn caro_position(id: &str, moves: &[&str], more: Value) -> Value {
    let mut position = json!({"type": "position", "match": id, "moves": moves, "first": "Bình", "to_move": "Bình",
        "clocks": null, "elapsed_ms": 0, "paused": false});
    position.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    position
}

fn caro_result(id: &str) -> Value {
    let players =
        json!([{"name": "An", "outcome": "loss", "points": 0}, {"name": "Bình", "outcome": "win", "points": 0}]);
    json!({"type": "result", "match": id, "game": "caro", "settings": {}, "reason": "resigned", "ranked": false, "players": players})
}

fn after_a_game() -> HallState {
    let mut hall = HallState::new(None, me());
    for event in [
        caro_room("playing", 0),
        caro_position("last", &["1,1", "2,2"], json!({})),
        caro_result("last"),
        caro_room("waiting", 0),
    ] {
        apply(&mut hall, event);
    }
    hall
}

fn shown_game(hall: &HallState) -> &str {
    hall.game.as_ref().unwrap().id.as_ref().unwrap()
}

#[test]
fn a_game_that_the_player_has_not_agreed_to_waits_behind_the_last_result() {
    for (agreed, base_seconds, shown) in [(false, 0, "last"), (true, 5, "last"), (true, 0, "next")] {
        let mut hall = after_a_game();
        if agreed {
            hall.agree_to_play();
        }
        apply(&mut hall, caro_room("playing", base_seconds));
        apply(&mut hall, caro_position("next", &[], json!({})));
        apply(
            &mut hall,
            json!({"type": "moved", "ply": 0, "move": "9,9", "to_move": "An", "clocks": null, "elapsed_ms": 0}),
        );
        assert_eq!(shown_game(&hall), shown);
        hall.take_up_challenge();
        assert_eq!((shown_game(&hall), &hall.game.as_ref().unwrap().record.moves), ("next", &vec!["9,9".to_owned()]));
    }
}

#[test]
fn a_game_that_ends_while_it_waits_leaves_the_last_result_alone() {
    let mut hall = after_a_game();
    for event in [caro_room("playing", 5), caro_position("next", &[], json!({})), caro_result("next")] {
        apply(&mut hall, event);
    }
    assert!(shown_game(&hall) == "last" && hall.challenge.is_none() && hall.ending.is_none());
}

#[test]
fn a_clock_waits_for_the_sowing_and_a_claim_for_the_stall() {
    let later = |seconds| Instant::now() + Duration::from_secs(seconds);
    let mut hall = HallState::new(None, me());
    apply(&mut hall, caro_room("playing", 60));
    let clocks = json!([{"name": "Bình", "ms": 60_000}, {"name": "An", "ms": 60_000}]);
    apply(&mut hall, caro_position("game", &[], json!({"clocks": clocks, "clock_starts_in_ms": 30_000})));
    assert_eq!(hall.game.as_ref().unwrap().times(later(10)).1, Some([Duration::from_secs(60); 2]));

    apply(&mut hall, caro_position("game", &[], json!({"claimable_in_ms": 600_000})));
    let is_shown = |seconds| hall.game.as_ref().unwrap().stall_countdown(later(seconds)).is_some();
    assert_eq!(
        [is_shown(10), is_shown(61), hall.can_claim(later(500)), hall.can_claim(later(600))],
        [false, true, false, true]
    );
}

#[test]
fn a_run_of_sorts_ends_at_a_slip_or_a_pause_and_the_last_seconds_are_counted_aloud() {
    let mut hall = racing();
    let go = Instant::now() + Duration::from_secs(3);
    let mut cues = SoundCues::default();
    cues.advance(Some(&hall), false, go);
    let race = hall.race.as_mut().unwrap();
    for _ in 0..5 {
        race.extend_run(go);
    }
    assert_eq!([0, 3].map(|later| race.run(go + Duration::from_secs(later))), [5, 0]);
    assert_eq!(cues.advance(Some(&hall), false, go), [Cue::Run]);
    hall.race.as_mut().unwrap().break_run();
    let heard = [0, 4, 5, 5, 6].map(|later| cues.advance(Some(&hall), false, go + Duration::from_secs(later)).len());
    assert_eq!(heard, [0, 0, 1, 0, 1]);
}

#[test]
fn a_remembered_streak_lasts_to_the_end_of_the_next_day() {
    let habit = DailyHabit { hall: PlayingAt::ThisComputer, day: "2026-12-31".into(), streak: 4 };
    assert_eq!(["2026-12-31", "2027-01-01", "2027-01-02"].map(|today| habit.streak_on(today)), [4, 4, 0]);
}

#[test]
fn only_the_lists_in_sight_are_watched_and_a_new_socket_asks_again() {
    let mut model = Model { hall: Some(HallState::new(None, me())), ..Model::default() };
    let players = || Request::WatchPlayers(PlayerList::default().query());
    let mut after = |change: fn(&mut HallState)| {
        change(model.hall.as_mut().unwrap());
        model.watch_requests()
    };
    assert_eq!(after(|_| {}), [players(), Request::WatchLobby]);
    assert_eq!(after(|_| {}), []);
    assert_eq!(after(|hall| drop(apply(hall, room("An", "waiting", json!({}), true)))), [Request::UnwatchLobby]);
    assert_eq!(after(|hall| drop(hall.connected(me(), "123456".parse().ok(), Instant::now()))), [players()]);
    assert_eq!(after(|hall| drop(apply(hall, deal("first", &[])))), [Request::UnwatchPlayers]);
}
